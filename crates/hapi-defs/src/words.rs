//! The parts that messages are made of. Each is short, however long its input.

use std::fmt::Display;

const LONGEST_EXCERPT: usize = 80;
const LONGEST_LIST: usize = 4;

/// The start of `text`, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim_ascii();
    let (start, rest) = text.split_at(text.floor_char_boundary(LONGEST_EXCERPT));
    let words: Vec<&str> = start.split_ascii_whitespace().collect();
    words.join(" ") + if rest.is_empty() { "" } else { "..." }
}

/// `1 unit`, `2 units`.
pub(crate) fn count(value: usize, noun: &str) -> String {
    format!("{value} {noun}{}", if value == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b, c, d and 7 more`.
pub(crate) fn list(items: &[impl Display]) -> String {
    let mut shown: Vec<String> = items.iter().take(LONGEST_LIST).map(ToString::to_string).collect();
    if items.len() > LONGEST_LIST {
        shown.push(format!("{} more", items.len() - LONGEST_LIST));
    }
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
