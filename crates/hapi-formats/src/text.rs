//! The names and text in the game's files. Nothing else in this crate knows the code page, or
//! which letters are alike.

use std::borrow::Cow;

const LONGEST_EXCERPT: usize = 80;

/// Decodes Windows-1252, in which no byte is invalid.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// Whether the game takes two names for one. It ignores the case of A to Z, and of no other letter.
#[inline]
pub(crate) fn is_same_name(a: impl AsRef<[u8]>, b: impl AsRef<[u8]>) -> bool {
    a.as_ref().eq_ignore_ascii_case(b.as_ref())
}

/// The spelling that all [equal](is_same_name) names share, to match on or to use as a key.
pub(crate) fn folded(name: &str) -> String {
    name.to_ascii_lowercase()
}

/// The start of `text` on one line, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim_ascii();
    let (start, rest) = text.split_at(text.floor_char_boundary(LONGEST_EXCERPT));
    let words: Vec<&str> = start.split_ascii_whitespace().collect();
    words.join(" ") + if rest.is_empty() { "" } else { "..." }
}
