//! Reading a large version 2 member, which is a single chunk, in little memory.

use std::ops::Range;

use hapi_codec::{ChunkHeader, ChunkStream, Keystream, ZlibQuirk};

use super::chunk::Chunk;
use crate::Result;
use crate::source::Handle;

/// A chunk that is being decoded from its start. Going back means starting over.
pub(super) struct Stream {
    chunk: Chunk,
    header: ChunkHeader,
    decoder: ChunkStream,
}

impl Stream {
    /// Tests the chunk's checksum first, so that no damaged byte is handed out.
    pub(super) fn open(chunk: Chunk, handle: &mut Handle, buffer: &mut Vec<u8>) -> Result<Stream> {
        let len = chunk.readable_len().min(ChunkHeader::LEN as u64);
        let head = handle.read(chunk.stored.start, len, buffer)?;
        let header = chunk.check(ChunkHeader::parse(head, Keystream::NONE))?;
        let stream = Stream { chunk, header, decoder: ChunkStream::new(header) };

        let mut found = 0;
        for piece in header.payload_pieces() {
            found = hapi_codec::sum_payload(found, stream.read(piece, handle, buffer)?);
        }
        if found != header.checksum {
            let cause = hapi_codec::Error::Checksum { expected: header.checksum, found };
            return Err(stream.chunk.damage(cause).into());
        }
        Ok(stream)
    }

    /// Decodes the next block on the way to `position`. It returns where the block starts in the
    /// file, and where it is in `decoded`.
    pub(super) fn next_towards(
        &mut self,
        position: u64,
        handle: &mut Handle,
        stored: &mut Vec<u8>,
        decoded: &mut Vec<u8>,
    ) -> Result<(u64, Range<usize>)> {
        if position < self.decoder.decoded_len() {
            self.decoder = ChunkStream::new(self.header);
        }
        let start = self.decoder.decoded_len();
        let block = self.step(handle, stored, decoded)?;
        // The last bytes are handed out only once the stream is known to end as it should.
        let mut spare = Vec::new();
        while self.decoder.decoded_len() == self.header.decoded_len.into()
            && !self.decoder.is_done()
        {
            self.step(handle, stored, &mut spare)?;
        }
        Ok((start, block))
    }

    pub(super) fn quirk(&self) -> Option<ZlibQuirk> {
        self.decoder.quirk()
    }

    fn step(
        &mut self,
        handle: &mut Handle,
        stored: &mut Vec<u8>,
        decoded: &mut Vec<u8>,
    ) -> Result<Range<usize>> {
        if let Some(piece) = self.decoder.wanted() {
            let bytes = self.read(piece, handle, stored)?;
            self.decoder.feed(bytes);
        }
        Ok(self.decoder.decode(decoded).map_err(|cause| self.chunk.damage(cause))?)
    }

    fn read<'b>(
        &self,
        piece: Range<u64>,
        handle: &'b mut Handle,
        buffer: &'b mut Vec<u8>,
    ) -> Result<&'b [u8]> {
        handle.read(self.chunk.stored.start + piece.start, piece.end - piece.start, buffer)
    }
}
