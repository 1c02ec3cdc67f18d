use hapi_codec::Key;

use super::{Record, v1, v2};
use crate::{ErrorKind, Foreign, Result, Version};

/// An archive's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The 20 bytes of version 1.
    V1 {
        /// The offset at which the directory ends.
        directory_size: u32,
        /// The cipher's key.
        key: Key,
        /// The offset of the root node.
        start: u32,
    },
    /// The 32 bytes of version 2.
    V2 {
        /// Where the directory block starts.
        directory_offset: u32,
        /// The stored length of the directory block.
        directory_len: u32,
        /// Where the names block starts.
        names_offset: u32,
        /// The stored length of the names block.
        names_len: u32,
        /// Where Cavedog's signature starts, or 0 if there is none.
        signature_offset: u32,
    },
}

impl Header {
    /// The version that the header belongs to.
    pub fn version(&self) -> Version {
        match self {
            Header::V1 { .. } => Version::V1,
            Header::V2 { .. } => Version::V2,
        }
    }

    /// The cipher's key. Version 2 has no cipher.
    pub fn key(&self) -> Key {
        match self {
            Header::V1 { key, .. } => *key,
            Header::V2 { .. } => Key::NONE,
        }
    }

    /// Whether it has Cavedog's signature, which only version 2 can have.
    pub fn is_signed(&self) -> bool {
        matches!(self, Header::V2 { signature_offset: 1.., .. })
    }

    /// The version in words: `1 (Total Annihilation)`.
    pub fn describe_version(&self) -> String {
        let number = if self.version() == Version::V1 { 1 } else { 2 };
        format!("{number} ({})", self.version().game())
    }

    /// A label and words for the key of version 1, or for the signature of version 2.
    pub fn describe_protection(&self) -> (&'static str, String) {
        match (self, self.key().effective()) {
            (Header::V1 { key, .. }, Some(byte)) => {
                ("Key", format!("{:#04X} (mixed in as {byte:#04X})", key.0))
            }
            (Header::V1 { key, .. }, None) => ("Key", format!("{:#04X} (no cipher)", key.0)),
            _ if self.is_signed() => ("Signature", "present, not checked".into()),
            _ => ("Signature", "none".into()),
        }
    }

    /// Reads the header from the first bytes of a file.
    pub(crate) fn parse(head: &[u8]) -> Result<Header> {
        if let Some(foreign) = Foreign::detect(head) {
            return Err(ErrorKind::NotAnArchive(foreign).into());
        }
        let too_short = || ErrorKind::NotAnArchive(Foreign::TooShort);
        let v1::HeaderRecord { version, directory_size, key, start, .. } =
            Record::parse(head).ok_or_else(too_short)?;
        if version == Version::V1 as u32 {
            return Ok(Header::V1 { directory_size, key: Key(key as u8), start });
        }
        if version != Version::V2 as u32 {
            return Err(ErrorKind::UnknownVersion(version).into());
        }
        let record = v2::HeaderRecord::parse(head).ok_or_else(too_short)?;
        Ok(Header::V2 {
            directory_offset: record.directory_offset,
            directory_len: record.directory_len,
            names_offset: record.names_offset,
            names_len: record.names_len,
            signature_offset: record.signature_offset,
        })
    }
}
