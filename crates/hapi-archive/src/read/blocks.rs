//! Decoding the block of a member in which a position lies. Nothing here borrows from a tree.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use hapi_codec::{ChunkHeader, Decoder, FileChecksum, ZlibQuirk};

use super::chunk::Chunk;
use super::stream::Stream;
use crate::layout::{Extent, Storage};
use crate::source::Handle;
use crate::{Damage, Result};

/// A version 2 chunk that decodes to more than this is streamed, and a smaller one is held whole.
const LARGEST_WHOLE_CHUNK: u64 = 2 << 20;

/// One member's data, and the block of it that was decoded last.
pub(crate) struct Blocks {
    handle: Handle,
    extent: Extent,
    /// Where each chunk starts in the archive, then where the last ends. `None` if stored.
    chunk_offsets: Option<Arc<[u64]>>,
    stream: Option<Box<Stream>>,
    /// The version 2 checksum of the file's first bytes, and how many those are.
    summed: (FileChecksum, u64),
    /// The part of the file that `buffers.decoded` holds, and from which offset on.
    loaded: Range<u64>,
    loaded_at: usize,
    buffers: Buffers,
    pub(super) quirks: BTreeSet<ZlibQuirk>,
}

#[derive(Default)]
struct Buffers {
    decoder: Decoder,
    stored: Vec<u8>,
    decoded: Vec<u8>,
}

thread_local! {
    /// Most members are small, and making buffers would cost more than decoding them.
    static SPARE_BUFFERS: Cell<Option<Buffers>> = const { Cell::new(None) };
}

impl Blocks {
    pub(super) fn new(handle: Handle, extent: Extent) -> Result<Blocks> {
        let mut blocks = Blocks::unlocated(handle, extent);
        blocks.chunk_offsets =
            chunk_offsets(&mut blocks.handle, extent, &mut blocks.buffers.stored)?;
        if extent.size == 0 {
            blocks.add_to_checksum(0, 0..0)?;
        }
        Ok(blocks)
    }

    /// The same member through another handle, without reading its size table again.
    pub(super) fn fork(&self, handle: Handle) -> Blocks {
        let mut blocks = Blocks::unlocated(handle, self.extent);
        blocks.chunk_offsets.clone_from(&self.chunk_offsets);
        blocks
    }

    fn unlocated(handle: Handle, extent: Extent) -> Blocks {
        Blocks {
            handle,
            extent,
            chunk_offsets: None,
            stream: None,
            summed: Default::default(),
            loaded: 0..0,
            loaded_at: 0,
            buffers: SPARE_BUFFERS.try_with(Cell::take).ok().flatten().unwrap_or_default(),
            quirks: BTreeSet::new(),
        }
    }

    /// The decoded size of the member.
    pub(super) fn size(&self) -> u64 {
        self.extent.size
    }

    /// Makes sure that the block which holds `position` is decoded.
    #[inline]
    pub(super) fn load(&mut self, position: u64) -> Result<()> {
        while !self.loaded.contains(&position) {
            self.loaded = 0..0;
            let loaded = self.decode_towards(position).and_then(|(start, range)| {
                self.add_to_checksum(start, range.clone()).map(|()| (start, range))
            });
            // A stream that has failed starts over, so that another read gets the same error.
            let (start, range) = loaded.inspect_err(|_| self.stream = None)?;
            (self.loaded, self.loaded_at) = (start..start + range.len() as u64, range.start);
        }
        Ok(())
    }

    /// The bytes from `position` to the end of the block, which has to be [loaded](Self::load).
    #[inline]
    pub(super) fn bytes_from(&self, position: u64) -> &[u8] {
        let index = |position| self.loaded_at + (position - self.loaded.start) as usize;
        &self.buffers.decoded[index(position)..index(self.loaded.end)]
    }

    /// Decodes the block that holds `position` or, in a stream, the next on the way there. It
    /// returns where the block starts in the file, and where it is in the buffer.
    fn decode_towards(&mut self, position: u64) -> Result<(u64, Range<usize>)> {
        let Extent { key, offset, size, .. } = self.extent;
        let block_len = self.extent.block_len();
        let block = position / block_len;
        let start = block * block_len;
        let len = block_len.min(size - start);
        let Some(offsets) = &self.chunk_offsets else {
            let bytes = self.handle.copy(offset + start, len, &mut self.buffers.decoded)?;
            key.at(offset + start).apply(bytes);
            return Ok((start, 0..len as usize));
        };
        let chunk = Chunk {
            number: block + 1,
            stored: offsets[block as usize]..offsets[block as usize + 1],
            archive_len: self.handle.len(),
            decoded_len: len..=block_len,
        };
        let Buffers { decoder, stored, decoded } = &mut self.buffers;
        if block_len > LARGEST_WHOLE_CHUNK {
            let stream = match &mut self.stream {
                Some(stream) => stream,
                none => none.insert(Box::new(Stream::open(chunk, &mut self.handle, stored)?)),
            };
            let block = stream.next_towards(position, &mut self.handle, stored, decoded)?;
            self.quirks.extend(stream.quirk());
            return Ok(block);
        }

        let bytes = self.handle.read(chunk.stored.start, chunk.readable_len(), stored)?;
        let cipher = key.at(chunk.stored.start);
        chunk.check(ChunkHeader::parse(bytes, cipher))?;
        let found = decoder.decode(bytes, cipher, decoded).map_err(|cause| chunk.damage(cause))?;
        self.quirks.extend(found.quirk);
        Ok((start, found.range.start..found.range.start + len as usize))
    }

    /// Sums a block of a version 2 file, if all before it are summed. The last block is handed out
    /// only if the checksum is right.
    fn add_to_checksum(&mut self, start: u64, range: Range<usize>) -> Result<()> {
        let (mut checksum, summed_len) = self.summed;
        let Some(expected) = self.extent.checksum.filter(|_| start == summed_len) else {
            return Ok(());
        };
        let end = start + range.len() as u64;
        checksum.update(&self.buffers.decoded[range]);
        if end == self.extent.size && checksum.value() != expected {
            return Err(Damage::FileChecksum { expected, found: checksum.value() }.into());
        }
        self.summed = (checksum, end);
        Ok(())
    }
}

impl Drop for Blocks {
    fn drop(&mut self) {
        // This fails only while the thread ends, when the buffers are of no more use.
        _ = SPARE_BUFFERS.try_with(|spare| spare.set(Some(std::mem::take(&mut self.buffers))));
    }
}

/// Where each chunk of a member starts, then where the last ends. A stored member has none.
fn chunk_offsets(
    handle: &mut Handle,
    extent: Extent,
    buffer: &mut Vec<u8>,
) -> Result<Option<Arc<[u64]>>> {
    let start = extent.offset;
    Ok(match extent.storage {
        Storage::Plain => None,
        Storage::OneChunk(len) => Some(Arc::new([start, start + u64::from(len)])),
        Storage::Chunks => {
            let table = handle.copy(start, extent.table_len(), buffer)?;
            extent.key.at(start).apply(table);
            let lengths = table.as_chunks().0.iter().map(|len| u64::from(u32::from_le_bytes(*len)));
            let mut offset = start;
            let offsets = std::iter::once(extent.table_len()).chain(lengths).map(|len| {
                offset += len;
                offset
            });
            Some(offsets.collect())
        }
    })
}

/// The length of a member's data in the archive, with its size table.
pub(crate) fn stored_len(handle: &mut Handle, extent: Extent) -> Result<u64> {
    let offsets = chunk_offsets(handle, extent, &mut Vec::new())?;
    Ok(offsets.as_deref().and_then(<[u64]>::last).map_or(extent.size, |end| end - extent.offset))
}
