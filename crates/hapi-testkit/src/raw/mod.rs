//! Archives and chunks built byte by byte, with none of the code under test.
//!
//! Nothing is checked, sorted or merged, so these can be as odd or as broken as a test needs.
//!
//! ```
//! use hapi_testkit::raw::{Item, V1};
//!
//! let items = [Item::folder("units", [Item::lz77("a.fbi", "old"), Item::stored("A.FBI", "new")])];
//! let archive = hapi_archive::Archive::from_bytes(V1 { key: 0xBF, ..V1::of(items) }.bytes())?;
//! assert_eq!(archive.tree().read("units/a.fbi")?, b"new");
//! # Ok::<(), hapi_archive::Error>(())
//! ```

mod chunk;
mod item;
pub mod lz77;
mod v1;
mod v2;

pub use chunk::{Chunk, payload_checksum, zlib_stream};
pub use item::{Body, Item};
pub use v1::{V1, cipher};
pub use v2::{V2, file_checksum};

/// What both games look for at the end of an archive.
pub const TRAILER: &[u8] = b"Copyright 1997 Cavedog Entertainment";

/// The bytes of little-endian words.
pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The little-endian word at `offset`.
pub fn word_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*bytes[offset..].first_chunk().expect("a whole word"))
}

/// Overwrites the little-endian word at `offset`.
pub fn set_word(bytes: &mut [u8], offset: usize, word: u32) {
    put(bytes, offset, &word.to_le_bytes());
}

fn put(bytes: &mut [u8], offset: usize, part: &[u8]) {
    bytes[offset..][..part.len()].copy_from_slice(part);
}

/// Appends `part`, and returns its offset.
pub(crate) fn append(bytes: &mut Vec<u8>, part: &[u8]) -> u32 {
    let offset = bytes.len() as u32;
    bytes.extend(part);
    offset
}

fn append_name(bytes: &mut Vec<u8>, name: &[u8]) -> u32 {
    append(bytes, &[name, &[0]].concat())
}
