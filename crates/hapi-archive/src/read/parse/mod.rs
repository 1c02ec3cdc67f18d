//! Reading directories. Both versions end in the same tree.

pub(crate) mod v1;
pub(crate) mod v2;

use std::borrow::Cow;

use crate::layout::Record;
use crate::source::Handle;
use crate::{DirectoryFault, Limit, Limits, Result, decode_text};

/// Part of a directory, in which every offset is checked.
#[derive(Clone, Copy)]
struct Block<'a>(&'a [u8]);

impl<'a> Block<'a> {
    /// A list of `count` records. The offset of an empty list means nothing.
    #[inline]
    fn records<R: Record>(
        self,
        what: &'static str,
        offset: u32,
        count: u32,
    ) -> Result<impl Iterator<Item = R> + use<'a, R>> {
        let rest = self.0.get(offset as usize..).unwrap_or_default();
        if rest.len() / R::LEN < count as usize {
            return Err(self.out_of_range(what, offset).into());
        }
        Ok(rest.chunks_exact(R::LEN).take(count as usize).filter_map(R::parse))
    }

    #[inline]
    fn record<R: Record>(self, what: &'static str, offset: u32) -> Result<R> {
        let record = self.0.get(offset as usize..).and_then(R::parse);
        Ok(record.ok_or(self.out_of_range(what, offset))?)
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

/// Reads a stored part of the directory, once it is known to be in the file and within the limit.
fn read_block(file: &mut Handle, offset: u32, len: u32, limits: &Limits) -> Result<Vec<u8>> {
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
