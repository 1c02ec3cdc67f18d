//! Numbers as people read them.

pub use indicatif::BinaryBytes as Size;

/// `65.7%`, or a dash for a part of nothing.
pub fn percent(part: u64, whole: u64) -> String {
    if whole == 0 { "-".into() } else { format!("{:.1}%", part as f64 * 100.0 / whole as f64) }
}
