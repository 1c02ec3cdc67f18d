//! The files of a game that hold some text.

use std::sync::atomic::{AtomicUsize, Ordering};

use aho_corasick::AhoCorasick;
use hapi_archive::{Limit, decode_text, encode_text};
use hapi_vfs::{File, GamePath, Origin, Pattern, Progress, Vfs};
use memchr::{memchr, memchr_iter, memrchr};
use rayon::prelude::*;

use crate::presence::ensure_game;
use crate::{Error, Result};

/// The most lines that a search may find.
pub const MAX_MATCHING_LINES: usize = 1_000_000;

/// How many bytes of a long line are kept on each side of the text.
const CONTEXT: usize = 120;

/// The winning files that hold some text, in any letter case, sorted by path.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Grep {
    /// How many files were searched.
    pub searched: usize,
    /// Those that hold the text.
    pub files: Vec<MatchingFile>,
    /// What could not be read, and so was not searched.
    pub problems: Vec<hapi_archive::Error>,
}

/// One file that holds the text.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MatchingFile {
    /// Its path.
    pub path: GamePath,
    /// Its source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// The lines that hold it. A binary file, such as a model that names a texture, has none.
    pub lines: Vec<MatchingLine>,
}

/// One line that holds the text.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MatchingLine {
    /// Its number, from 1.
    pub line: usize,
    /// The line, trimmed. A long one is cut to what is around the text.
    pub text: String,
}

impl Grep {
    /// Searches the files that `glob` matches, or all, on all cores. The text is found in the game's
    /// own encoding and in UTF-8.
    pub fn new(
        vfs: &Vfs,
        text: &str,
        glob: Option<&Pattern>,
        progress: &dyn Progress,
    ) -> Result<Grep> {
        ensure_game(vfs)?;
        let spellings = encode_text(text).into_iter().chain([text.as_bytes().into()]);
        let searcher = AhoCorasick::builder().ascii_case_insensitive(true).build(spellings);
        let searcher = searcher.ok().filter(|_| !text.is_empty()).ok_or(Error::NothingToFind)?;
        let files: Vec<File<'_>> =
            glob.map_or_else(|| vfs.files().collect(), |glob| vfs.find(glob));
        let total = files.iter().map(File::size).sum();
        vfs.limits().check(Limit::TotalSize, total)?;
        progress.start(total);

        let lines_found = AtomicUsize::new(0);
        let search = |file: &File<'_>| {
            progress.proceed()?;
            let found = file.entry().read().map(|bytes| matching_lines(&searcher, &bytes));
            progress.advance(file.size());
            let lines = found.iter().flatten().map(Vec::len).sum();
            if lines_found.fetch_add(lines, Ordering::Relaxed) + lines > MAX_MATCHING_LINES {
                return Err(Error::TooManyMatches);
            }
            Ok(found)
        };
        let found: Vec<_> = files.par_iter().with_max_len(16).map(search).collect::<Result<_>>()?;

        let mut grep =
            Grep { searched: 0, files: Vec::new(), problems: vfs.problems().cloned().collect() };
        for (file, found) in files.iter().zip(found) {
            grep.searched += usize::from(found.is_ok());
            match found {
                Ok(Some(lines)) => grep.files.push(MatchingFile {
                    path: file.path(),
                    origin: file.source().origin(),
                    lines,
                }),
                Ok(None) => {}
                Err(problem) => grep.problems.push(problem),
            }
        }
        grep.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(grep)
    }
}

/// `None` if the text is not there at all.
fn matching_lines(searcher: &AhoCorasick, bytes: &[u8]) -> Option<Vec<MatchingLine>> {
    searcher.find(bytes)?;
    // Some text files are padded with zeros at their end.
    let text = &bytes[..memchr(0, bytes).unwrap_or(bytes.len())];
    if bytes[text.len()..].iter().any(|&byte| byte != 0) {
        return Some(Vec::new());
    }
    let (mut lines, mut rest, mut line) = (Vec::new(), text, 1);
    while let Some(found) = searcher.find(rest).filter(|_| lines.len() <= MAX_MATCHING_LINES) {
        let start = memrchr(b'\n', &rest[..found.start()]).map_or(0, |newline| newline + 1);
        let end =
            memchr(b'\n', &rest[found.end()..]).map_or(rest.len(), |offset| found.end() + offset);
        line += memchr_iter(b'\n', &rest[..start]).count();
        let shown =
            &rest[start.max(found.start().saturating_sub(CONTEXT))..end.min(found.end() + CONTEXT)];
        lines.push(MatchingLine { line, text: decode_text(shown.trim_ascii()).into_owned() });
        line += memchr_iter(b'\n', &rest[start..end]).count();
        rest = &rest[end..];
    }
    Some(lines)
}
