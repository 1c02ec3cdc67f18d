//! A new GAF file made of some sequences of others.

use std::collections::HashMap;

use super::{ENTRY_LEN, Frame, GafError, HEADER_LEN, NAME_AT, SLOT_LEN, Sequence, Storage};

const VERSION: u32 = 0x0001_0100;
/// Where a frame's record has the offset of its pixels or layers.
const DATA_OFFSET_AT: usize = 16;
/// Only frames that partly overlap could make a cut so much larger than any real file.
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
    /// Where each piece of the originals has gone, so that what they share stays shared.
    placed: HashMap<*const [u8], usize>,
}

impl Output {
    fn frame(&mut self, frame: &Frame<'_>) -> usize {
        if let Some(&record) = self.placed.get(&std::ptr::from_ref(frame.record.as_slice())) {
            return record;
        }
        let (record, data) = (self.place(frame.record), self.place(frame.data));
        self.point(record + DATA_OFFSET_AT, data);
        if frame.storage == Storage::Layered {
            for (index, layer) in frame.layers().iter().enumerate() {
                let layer = self.frame(layer);
                self.point(data + 4 * index, layer);
            }
        }
        record
    }

    fn place(&mut self, piece: &[u8]) -> usize {
        let at = *self.placed.entry(piece).or_insert(self.bytes.len());
        if at == self.bytes.len() { self.append(piece) } else { at }
    }

    fn append(&mut self, piece: &[u8]) -> usize {
        self.bytes.extend(piece);
        self.bytes.len() - piece.len()
    }

    fn point(&mut self, at: usize, to: usize) {
        self.bytes[at..at + 4].copy_from_slice(&(to as u32).to_le_bytes());
    }
}
