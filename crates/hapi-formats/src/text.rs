//! The names and text in the game's files.

use std::borrow::Cow;

const LONGEST_EXCERPT: usize = 80;

/// Decodes Windows-1252, in which no byte is invalid.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// The start of `text` on one line, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim_ascii();
    let (start, rest) = text.split_at(text.floor_char_boundary(LONGEST_EXCERPT));
    let words: Vec<&str> = start.split_ascii_whitespace().collect();
    words.join(" ") + if rest.is_empty() { "" } else { "..." }
}
