//! Reading many text files on all cores, within limits. What is wrong with one becomes a finding.

use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashSet;
use hapi_vfs::{File, FileId, Progress, Vfs};
use rayon::prelude::*;

use super::Text;
use crate::tdf::{self, Document, Flaw, SyntaxError, SyntaxErrorKind};
use crate::{Code, Error, Finding, Place, Result, Severity, Stops};

/// The most bytes of definition text in one game.
pub const MAX_TOTAL_TEXT: u64 = 512 << 20;
/// The most fields and sections in that text.
pub const MAX_FIELDS: usize = 16_000_000;
/// The most definitions, menu entries and text findings in one game.
pub const MAX_RECORDS: usize = 1_000_000;
/// Reports repeat a file's path for each record, so a record counts once for every so many bytes of it.
const PATH_LEN_PER_RECORD: usize = 128;

pub(super) struct TextReader<'a> {
    vfs: &'a Vfs,
    progress: &'a dyn Progress,
    bytes: u64,
    fields: AtomicUsize,
    records: AtomicUsize,
    pub(super) findings: Vec<Finding>,
    /// The files that it has decoded, or tried to.
    pub(super) decoded: HashSet<FileId>,
}

impl<'a> TextReader<'a> {
    pub(super) fn new(vfs: &'a Vfs, progress: &'a dyn Progress) -> TextReader<'a> {
        TextReader {
            vfs,
            progress,
            bytes: 0,
            fields: AtomicUsize::new(0),
            records: AtomicUsize::new(0),
            findings: Vec::new(),
            decoded: HashSet::default(),
        }
    }

    pub(super) fn vfs(&self) -> &'a Vfs {
        self.vfs
    }

    /// What `extract` makes of each file that can be read, in order. `stops` says when the game
    /// parses these files.
    ///
    /// A file with a syntax error is handed over as far as it goes, so that one mistake does not
    /// look like many.
    pub(super) fn read<T: Send, Records: IntoIterator<Item = T>>(
        &mut self,
        files: &[File<'_>],
        stops: Stops,
        extract: impl Fn(Text) -> Records + Sync,
    ) -> Result<Vec<T>> {
        self.bytes += files.iter().filter(|file| fits(file)).map(File::size).sum::<u64>();
        if self.bytes > MAX_TOTAL_TEXT {
            return Err(Error::TooMuchText(self.bytes));
        }
        let read_one = |&file: &File<'_>| {
            self.progress.proceed()?;
            let (records, findings) = match fits(&file).then(|| file.entry().read()) {
                None => (Vec::new(), vec![unread(Place::at(file, 1), &SyntaxErrorKind::TooLong)]),
                Some(Err(error)) => (Vec::new(), vec![Finding::unreadable(file, &error)]),
                Some(Ok(bytes)) => {
                    let document = Document::from_vec(bytes);
                    if add(&self.fields, document.item_count()) > MAX_FIELDS {
                        return Err(Error::TooManyFields);
                    }
                    let findings = faults(file, &document, stops);
                    let text = Text::new(self.vfs, file.id(), document);
                    (extract(text).into_iter().collect(), findings)
                }
            };
            let weight = file.path().as_str().len().div_ceil(PATH_LEN_PER_RECORD);
            self.count_records((records.len() + findings.len()) * weight)?;
            Ok((records, findings))
        };
        let results: Vec<(Vec<T>, Vec<Finding>)> =
            files.par_iter().with_max_len(32).map(read_one).collect::<Result<_>>()?;
        self.decoded.extend(files.iter().map(File::id));
        let mut all = Vec::with_capacity(results.iter().map(|(records, _)| records.len()).sum());
        for (records, findings) in results {
            all.extend(records);
            self.findings.extend(findings);
        }
        Ok(all)
    }

    /// Like [`read`](Self::read), for files that the game never opens. Their faults harm nobody.
    pub(super) fn read_unopened<T: Send>(
        &mut self,
        files: &[File<'_>],
        extract: impl Fn(Text) -> Vec<T> + Sync,
    ) -> Result<Vec<T>> {
        let (findings, decoded) = (self.findings.len(), std::mem::take(&mut self.decoded));
        let records = self.read(files, Stops::EveryBattle, extract);
        self.findings.truncate(findings);
        self.decoded = decoded;
        records
    }

    /// Counts records that are worked out from the text, and not read straight from it.
    pub(super) fn count_records(&self, records: usize) -> Result<()> {
        if add(&self.records, records) > MAX_RECORDS { Err(Error::TooManyRecords) } else { Ok(()) }
    }
}

/// Adds to a total that threads share, and returns the sum.
pub(super) fn add(total: &AtomicUsize, amount: usize) -> usize {
    total.fetch_add(amount, Ordering::Relaxed) + amount
}

fn fits(file: &File<'_>) -> bool {
    file.size() <= tdf::MAX_LEN as u64
}

fn faults(file: File<'_>, document: &Document<'_>, stops: Stops) -> Vec<Finding> {
    let cause = document.error().and_then(|error| error.cause.as_ref());
    // The retail game's own pages have such flaws.
    let severity = if stops == Stops::ThisPage { Severity::Note } else { Severity::Warning };
    let swallowed = |flaw: &Flaw| Finding {
        severity,
        ..Finding::of_flaw(Code::TdfSwallowedText, file, flaw, flaw)
    };
    let flaws = document.flaws().iter().filter(|flaw| Some(*flaw) != cause).map(swallowed);
    flaws.chain(document.error().map(|error| syntax_error(file, error, stops))).collect()
}

fn syntax_error(file: File<'_>, error: &SyntaxError, stops: Stops) -> Finding {
    let place = Place::at(file, error.line);
    match &error.cause {
        _ if error.kind.is_limit() => unread(place, &error.kind),
        Some(flaw) => Finding::of_flaw(Code::TdfSyntax, file, flaw, flaw).stopping(stops),
        None => Finding::at(Code::TdfSyntax, place, &error.kind).stopping(stops),
    }
}

/// The limit is ours and not the game's, so nothing is said of what the game would do.
fn unread(place: Place<'_>, limit: &SyntaxErrorKind) -> Finding {
    Finding::at(Code::TdfUnchecked, place, format!("{limit}, so kbot did not read it to its end"))
}
