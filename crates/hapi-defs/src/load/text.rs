//! Reading many text files on all cores, within limits. What is wrong with one becomes a finding.

use std::sync::atomic::{AtomicUsize, Ordering};

use hapi_vfs::{File, Progress};
use rayon::prelude::*;

use super::Place;
use crate::tdf::{self, Document, Flaw, SyntaxError, SyntaxErrorKind};
use crate::{Code, Error, Finding, Result};

/// The most bytes of definition text that one job reads.
pub const MAX_TOTAL_TEXT: u64 = 512 << 20;
/// The most definitions, menu entries and text findings that one job keeps.
pub const MAX_RECORDS: usize = 1_000_000;
/// Reports repeat a file's path for each record, so a record counts once for every so many bytes of it.
const PATH_LEN_PER_RECORD: usize = 128;

pub(crate) struct TextReader<'p> {
    progress: &'p dyn Progress,
    bytes: u64,
    records: AtomicUsize,
    pub(crate) findings: Vec<Finding>,
}

impl<'p> TextReader<'p> {
    pub(crate) fn new(progress: &'p dyn Progress) -> TextReader<'p> {
        TextReader { progress, bytes: 0, records: AtomicUsize::new(0), findings: Vec::new() }
    }

    /// What `extract` makes of each file that can be read, in order. A file with a syntax error is
    /// handed over as far as it goes, so that one mistake does not look like many.
    pub(crate) fn read<'a, T: Send>(
        &mut self,
        files: &[File<'a>],
        extract: impl Fn(File<'a>, &Document<'_>) -> Vec<T> + Sync,
    ) -> Result<Vec<T>> {
        self.bytes += files.iter().filter(|file| fits(file)).map(File::size).sum::<u64>();
        if self.bytes > MAX_TOTAL_TEXT {
            return Err(Error::TooMuchText(self.bytes));
        }
        let read_one = |&file: &File<'a>| {
            self.progress.proceed()?;
            let (records, findings) = match fits(&file).then(|| file.entry().read()) {
                None => {
                    (Vec::new(), vec![unread(Place { file, line: 1 }, &SyntaxErrorKind::TooLong)])
                }
                Some(Err(error)) => (Vec::new(), vec![Finding::unreadable(file, &error)]),
                Some(Ok(bytes)) => {
                    let document = Document::parse_partly(&bytes);
                    (extract(file, &document), faults(file, &document))
                }
            };
            let weight = file.path().as_str().len().div_ceil(PATH_LEN_PER_RECORD);
            let kept = (records.len() + findings.len()) * weight;
            if self.records.fetch_add(kept, Ordering::Relaxed) + kept > MAX_RECORDS {
                return Err(Error::TooManyRecords);
            }
            Ok((records, findings))
        };
        let results: Vec<_> =
            files.par_iter().with_max_len(32).map(read_one).collect::<Result<_>>()?;
        let mut all = Vec::with_capacity(results.iter().map(|(records, _)| records.len()).sum());
        for (records, findings) in results {
            all.extend(records);
            self.findings.extend(findings);
        }
        Ok(all)
    }
}

fn fits(file: &File<'_>) -> bool {
    file.size() <= tdf::MAX_LEN as u64
}

fn faults(file: File<'_>, document: &Document<'_>) -> Vec<Finding> {
    let cause = document.error().and_then(|error| error.cause.as_ref());
    let swallowed = |flaw: &Flaw| {
        Finding::at(Code::TdfSwallowedText, Place { file, line: flaw.line }, flaw.to_string())
            .with_remedy(flaw.kind.remedy())
    };
    let flaws = document.flaws().iter().filter(|flaw| Some(*flaw) != cause).map(swallowed);
    flaws.chain(document.error().map(|error| syntax_error(file, error))).collect()
}

fn syntax_error(file: File<'_>, error: &SyntaxError) -> Finding {
    let place = Place { file, line: error.line };
    match &error.cause {
        _ if error.kind.is_limit() => unread(place, &error.kind),
        Some(flaw) => Finding::at(
            Code::TdfSyntax,
            place.on(flaw.line),
            format!("{flaw}; the game stops with a parse error"),
        )
        .with_remedy(flaw.kind.remedy()),
        None => Finding::at(
            Code::TdfSyntax,
            place,
            format!("{}; the game stops with a parse error", error.kind),
        ),
    }
}

fn unread(place: Place<'_>, limit: &SyntaxErrorKind) -> Finding {
    Finding::at(Code::TdfSyntax, place, format!("{limit}, so it was not read to its end"))
}
