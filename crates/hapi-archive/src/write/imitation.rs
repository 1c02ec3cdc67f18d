//! The options that write a new archive in the manner of an old one.

use super::chunk::encode_chunk;
use crate::{Archive, Entry, Method, WriteOptions};

impl WriteOptions {
    /// The usual options, but with the version, the method and the closing text of `archive`.
    pub fn like(archive: &Archive) -> WriteOptions {
        let usual = WriteOptions::new(archive.version());
        let method = match archive.method() {
            // With nothing in it that would shrink, an archive does not show its author's choice.
            Method::Stored if !could_shrink(archive, &usual) => usual.method,
            method => method,
        };
        WriteOptions { method, trailer: archive.closing_text().or(usual.trailer), ..usual }
    }
}

/// Whether compression would shrink the first block of the archive's largest file.
fn could_shrink(archive: &Archive, options: &WriteOptions) -> bool {
    let largest = archive.tree().files().max_by_key(Entry::size).and_then(|file| file.open().ok());
    largest.is_some_and(|mut file| {
        file.peek().is_ok_and(|start| {
            encode_chunk(start, options, vec![0; size_of::<u32>()]).len() < start.len()
        })
    })
}
