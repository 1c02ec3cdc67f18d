//! The parts that messages are made of. Each is short, however long its input.

use std::fmt::Display;

pub(crate) use hapi_formats::excerpt;

const LONGEST_LIST: usize = 4;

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
