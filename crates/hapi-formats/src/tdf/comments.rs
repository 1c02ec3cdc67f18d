//! The game's first pass, which turns comments into spaces wherever they are.

use std::borrow::Cow;

use memchr::{memchr, memmem};

use super::FlawKind;

/// The text with its comments blanked and its line ends kept, and the offset of the first comment
/// that takes in more than its author meant.
pub(super) fn blank(original: &[u8]) -> (Cow<'_, [u8]>, Option<(usize, FlawKind)>) {
    let (mut text, mut runaway, mut next) = (Cow::Borrowed(original), None, 0);
    while let Some(start) = memchr(b'/', &original[next..]).map(|found| next + found) {
        let rest = &original[start..];
        let len = match rest {
            [_, b'/', ..] => {
                let len = memchr(b'\n', rest).unwrap_or(rest.len());
                if memchr(b'\r', rest[..len].trim_ascii_end()).is_some() {
                    runaway.get_or_insert((start, FlawKind::BareCarriageReturn));
                }
                len
            }
            [_, b'*', inside @ ..] => memmem::find(inside, b"*/").map_or_else(
                || {
                    runaway.get_or_insert((start, FlawKind::UnclosedComment));
                    // The game blanks one byte behind the one it looks at, so the last survives.
                    (rest.len() - 1).max(2)
                },
                |found| found + 4,
            ),
            _ => {
                next = start + 1;
                continue;
            }
        };
        next = start + len;
        for byte in &mut text.to_mut()[start..next] {
            *byte = if *byte == b'\n' { b'\n' } else { b' ' };
        }
    }
    (text, runaway)
}
