//! Numbers as people read them.

pub use indicatif::BinaryBytes as Size;
use indicatif::HumanCount;

/// `1,024`.
pub fn number(value: usize) -> HumanCount {
    HumanCount(value as u64)
}

/// `1 file`, `1,024 files`.
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

/// `65.7%`, or a dash for a part of nothing.
pub fn percent(part: u64, whole: u64) -> String {
    if whole == 0 { "-".into() } else { format!("{:.1}%", part as f64 * 100.0 / whole as f64) }
}
