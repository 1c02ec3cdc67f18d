use std::ops::{Range, RangeInclusive};

use hapi_codec::ChunkHeader;

use crate::layout::{CHUNK_LEN, Extent, Storage};
use crate::source::Handle;
use crate::{Damage, Method, Result};

/// A chunk's place in its archive and in its file.
pub(super) struct Chunk {
    /// Which of the file's chunks it is, from 1.
    pub(super) number: u64,
    pub(super) stored: Range<u64>,
    pub(super) archive_len: u64,
    /// What its header may declare. A file's last chunk may hold more than the file needs.
    pub(super) decoded_len: RangeInclusive<u64>,
}

impl Chunk {
    /// The most stored bytes that a chunk of this size may have. Without a bound, many small entries
    /// could share one vast chunk, and each would read all of it.
    fn longest(&self) -> u64 {
        2 * (self.decoded_len.end() + CHUNK_LEN)
    }

    /// How much of it is in the archive and worth reading.
    pub(super) fn readable_len(&self) -> u64 {
        self.stored.end.min(self.archive_len).saturating_sub(self.stored.start).min(self.longest())
    }

    /// Fails unless the header was read, and its lengths suit this place.
    pub(super) fn check(
        &self,
        header: Result<ChunkHeader, hapi_codec::Error>,
    ) -> Result<ChunkHeader> {
        let (header, number) = (header.map_err(|cause| self.damage(cause))?, self.number);
        let found = header.decoded_len.into();
        if !self.decoded_len.contains(&found) {
            let expected = *self.decoded_len.start();
            return Err(Damage::ChunkLength { number, expected, found }.into());
        }
        let (needed, readable) = (header.chunk_len(), self.readable_len());
        if needed <= readable {
            Ok(header)
        } else if readable == self.longest() {
            Err(Damage::OversizedPayload { number, len: header.payload_len }.into())
        } else {
            let cause = hapi_codec::Error::Truncated { expected: needed, found: readable };
            Err(self.damage(cause).into())
        }
    }

    pub(super) fn damage(&self, cause: hapi_codec::Error) -> Damage {
        match cause {
            hapi_codec::Error::Truncated { .. } if self.stored.end > self.archive_len => {
                Damage::CutShort { end: self.stored.end, len: self.archive_len }
            }
            cause => Damage::Chunk { number: self.number, cause },
        }
    }
}

impl Extent {
    /// How the file is stored, going by the header of its first chunk.
    ///
    /// The size table is passed over: a listing would read a long one for each entry that shares it.
    pub(crate) fn method(&self, handle: &mut Handle) -> Result<Method> {
        if self.storage == Storage::Plain {
            return Ok(Method::Stored);
        }
        let (start, mut buffer) = (self.offset + self.table_len(), Vec::new());
        let bytes = handle.read(start, ChunkHeader::LEN as u64, &mut buffer)?;
        let header = ChunkHeader::parse(bytes, self.key.at(start));
        Ok(header.map_err(|cause| Damage::Chunk { number: 1, cause })?.codec.into())
    }
}
