//! A new GAF file made of some sequences of others.

use std::collections::HashMap;

use super::{
    ENTRY_LEN, Frame, GafError, HEADER_LEN, NAME_AT, SLOT_LEN, Sequence, Storage, VERSION,
};

/// Where a frame's record has the offset of its pixels or layers.
const DATA_OFFSET_AT: usize = 16;
/// Only frames that overlap could make a cut so much larger than any real file.
const MAX_LEN: usize = 1 << 30;

/// A file that holds each sequence under the name beside it, with its frames as they are stored.
/// Names are cut to the 31 bytes that an entry has room for.
pub fn cut(sequences: &[(Sequence<'_>, &[u8])]) -> Result<Vec<u8>, GafError> {
    let count = i16::try_from(sequences.len()).map_err(|_| GafError::TooManySequences(u16::MAX))?;
    let mut out = Output::default();
    out.bytes.extend([VERSION, count as u32, 0].iter().flat_map(|word| word.to_le_bytes()));
    out.bytes.resize(HEADER_LEN + 4 * sequences.len(), 0);
    for (number, (sequence, name)) in sequences.iter().enumerate() {
        let entry = out.append(&sequence.entry[..NAME_AT]);
        out.point(HEADER_LEN + 4 * number, entry);
        out.append(&name[..name.len().min(ENTRY_LEN - NAME_AT - 1)]);
        out.bytes.resize(entry + ENTRY_LEN, 0);
        let slots = out.append(sequence.slots.as_flattened());
        for (index, frame) in sequence.frames().enumerate() {
            let record = out.frame(&frame?);
            out.point(slots + SLOT_LEN * index, record);
            if out.bytes.len() > MAX_LEN {
                return Err(GafError::Overlapping);
            }
        }
    }
    Ok(out.bytes)
}

#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    /// Where each stretch of the originals' pixels has gone, so that what they share stays shared.
    pixels: HashMap<*const [u8], usize>,
}

impl Output {
    /// Appends a frame, and returns its offset.
    ///
    /// On loading, the game turns each offset that it meets into an address, in place. It would do
    /// that twice to a shared record or table of layers, so every use gets a copy of its own.
    fn frame(&mut self, frame: &Frame<'_>) -> usize {
        let record = self.append(frame.record);
        let data = if frame.storage == Storage::Layered {
            let table = self.append(frame.data);
            for (index, layer) in frame.layers().iter().enumerate() {
                let layer = self.frame(layer);
                self.point(table + 4 * index, layer);
            }
            table
        } else {
            *self.pixels.entry(frame.data).or_insert_with(|| {
                self.bytes.extend(frame.data);
                self.bytes.len() - frame.data.len()
            })
        };
        self.point(record + DATA_OFFSET_AT, data);
        record
    }

    fn append(&mut self, piece: &[u8]) -> usize {
        self.bytes.extend(piece);
        self.bytes.len() - piece.len()
    }

    fn point(&mut self, at: usize, to: usize) {
        self.bytes[at..at + 4].copy_from_slice(&(to as u32).to_le_bytes());
    }
}
