//! Reading directories. Both versions end in the same tree.

pub(crate) mod v1;
pub(crate) mod v2;

use std::borrow::Cow;

use crate::source::Handle;
use crate::{DirectoryFault, Limit, Limits, Result, decode_text};

/// Part of a directory, in which every offset is checked.
#[derive(Clone, Copy)]
struct Block<'a>(&'a [u8]);

impl<'a> Block<'a> {
    /// `count` records of `LEN` bytes. The offset of an empty list means nothing.
    #[inline]
    fn records<const LEN: usize>(
        self,
        what: &'static str,
        offset: u32,
        count: u32,
    ) -> Result<&'a [[u8; LEN]]> {
        if count == 0 {
            return Ok(&[]);
        }
        let records =
            self.0.get(offset as usize..).and_then(|rest| rest.as_chunks().0.get(..count as usize));
        Ok(records.ok_or(self.out_of_range(what, offset))?)
    }

    #[inline]
    fn record<const LEN: usize>(self, what: &'static str, offset: u32) -> Result<&'a [u8; LEN]> {
        Ok(&self.records(what, offset, 1)?[0])
    }

    #[inline]
    fn name(self, offset: u32) -> Result<Cow<'a, str>> {
        let rest = self.0.get(offset as usize..).unwrap_or_default();
        let len = memchr::memchr(0, rest).ok_or(self.out_of_range("a name", offset))?;
        Ok(decode_text(&rest[..len]))
    }

    fn out_of_range(self, what: &'static str, offset: u32) -> DirectoryFault {
        DirectoryFault::OutOfRange { what, offset: offset.into(), end: self.0.len() as u64 }
    }
}

/// The little-endian word that is field number `index` of a record.
#[inline]
fn field<const LEN: usize>(record: &[u8; LEN], index: usize) -> u32 {
    u32::from_le_bytes(record.as_chunks().0[index])
}

/// Reads a stored part of the directory, once it is known to be in the file and within the limit.
fn read_block(file: &mut Handle<'_>, offset: u32, len: u32, limits: &Limits) -> Result<Vec<u8>> {
    let (offset, len) = (u64::from(offset), u64::from(len));
    if offset + len > file.len() {
        return Err(
            DirectoryFault::OutOfRange { what: "the directory", offset, end: file.len() }.into()
        );
    }
    limits.check(Limit::DirectorySize, len)?;
    let mut block = Vec::new();
    file.copy(offset, len, &mut block)?;
    Ok(block)
}
