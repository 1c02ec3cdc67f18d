//! Numbers and host paths as people read them, for the messages of this crate and of those above it.

use std::path::Path;

/// `value` with a comma between thousands: `1,024`.
pub fn number(value: usize) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", number(thousands), value % 1000),
    }
}

/// `value` and a noun whose plural ends in `s`.
///
/// ```
/// use hapi_archive::words::count;
///
/// assert_eq!([count(1, "file"), count(1_024_005, "file")], ["1 file", "1,024,005 files"]);
/// ```
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

/// A host path, without the `\\?\` that Windows puts before one that it has resolved.
///
/// ```
/// use hapi_archive::words::host_path;
///
/// assert_eq!(host_path(r"\\?\C:\TA".as_ref()), r"C:\TA");
/// assert_eq!(host_path(r"\\?\UNC\server\TA".as_ref()), r"\\server\TA");
/// ```
pub fn host_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => text.strip_prefix(r"\\?\").unwrap_or(&text).to_owned(),
    }
}
