//! Checked access to the little-endian records that the binary formats are made of.

use std::borrow::Cow;

use crate::text::decode_text;

/// The `count` records of `LEN` bytes that start at `offset`, if the file holds them all.
///
/// The offset of an empty table is never followed, so it may be anything.
pub(crate) fn table<const LEN: usize>(
    file: &[u8],
    offset: usize,
    count: usize,
) -> Option<&[[u8; LEN]]> {
    if count == 0 {
        return Some(&[]);
    }
    file.get(offset..)?.as_chunks().0.get(..count)
}

/// The record of `LEN` bytes at `offset`, if the file holds it.
pub(crate) fn record<const LEN: usize>(file: &[u8], offset: usize) -> Option<&[u8; LEN]> {
    file.get(offset..)?.first_chunk()
}

/// The 16-bit fields of a record.
pub(crate) fn halves<const COUNT: usize>(record: &[u8]) -> [u16; COUNT] {
    let (fields, _) = record.as_chunks();
    std::array::from_fn(|index| u16::from_le_bytes(fields[index]))
}

/// The 32-bit fields of a record.
pub(crate) fn words<const COUNT: usize>(record: &[u8]) -> [u32; COUNT] {
    let (fields, _) = record.as_chunks();
    std::array::from_fn(|index| u32::from_le_bytes(fields[index]))
}

/// The name in a field, which ends at a NUL if there is one. What follows is often junk.
pub(crate) fn name(field: &[u8]) -> Cow<'_, str> {
    decode_text(&field[..memchr::memchr(0, field).unwrap_or(field.len())])
}
