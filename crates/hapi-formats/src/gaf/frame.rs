//! One picture of a sequence, and the layers that it is made of.

use super::error::{FrameFault, MAX_ROWS, MAX_SIDE};
use crate::record::{halves, record, table, words};

pub(super) const RECORD_LEN: usize = 24;
const SIXTEEN_BIT_METHODS: [u8; 2] = [4, 5];

/// How the pixels of a frame are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// One byte a pixel. Those equal to the key are transparent.
    Raw,
    /// Runs of pixels. Only the gaps between them are transparent.
    RunLength,
    /// Other frames, drawn one over another.
    Layered,
}

/// A frame whose pixels are known to lie within the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Its width in pixels. Layers may reach outside it.
    pub width: u16,
    /// Its height in pixels.
    pub height: u16,
    /// The pixel that lands on the point where it is drawn, which may be far outside it.
    pub origin: [i16; 2],
    /// The colour that is transparent in a raw frame.
    pub key: u8,
    /// How its pixels are stored.
    pub storage: Storage,
    /// Whether, as a layer, it is blended with what lies under it.
    pub blend: bool,
    pub(super) record: &'a [u8; RECORD_LEN],
    pub(super) data: &'a [u8],
    layers: Vec<Frame<'a>>,
}

impl<'a> Frame<'a> {
    pub(super) fn read(file: &'a [u8], offset: usize) -> Result<Frame<'a>, FrameFault> {
        let mut frame = Frame::read_without_layers(file, offset)?;
        if frame.storage == Storage::Layered {
            let (mut rows, mut pixels) = (0, 0);
            for offset in frame.data.as_chunks().0 {
                let layer = Frame::read_without_layers(file, u32::from_le_bytes(*offset) as usize)?;
                rows += usize::from(layer.height);
                pixels += usize::from(layer.height) * usize::from(layer.width);
                let is_too_large = rows > MAX_ROWS || pixels > usize::from(MAX_SIDE).pow(2);
                match layer.storage {
                    Storage::Layered => return Err(FrameFault::NestedLayers),
                    _ if is_too_large => return Err(FrameFault::LayersTooLarge),
                    _ => frame.layers.push(layer),
                }
            }
        }
        Ok(frame)
    }

    /// What there is to draw, bottom first: its layers, or else the frame itself.
    pub fn layers(&self) -> &[Frame<'a>] {
        if self.storage == Storage::Layered { &self.layers } else { std::slice::from_ref(self) }
    }

    /// Calls `visit` with the x, the y and the colours of each opaque run of a layer.
    pub(crate) fn for_each_run(&self, mut visit: impl FnMut(usize, usize, &[u8])) {
        let width = usize::from(self.width);
        match self.storage {
            Storage::Raw => {
                for (y, row) in self.data.chunks(width.max(1)).enumerate() {
                    let mut x = 0;
                    for run in row.split(|&colour| colour == self.key) {
                        visit(x, y, run);
                        x += run.len() + 1;
                    }
                }
            }
            Storage::RunLength => {
                let mut rest = self.data;
                for y in 0..self.height.into() {
                    let [len] = halves(rest);
                    let commands;
                    (commands, rest) = rest[2..].split_at(len.into());
                    decode_row(commands, width, |x, run| visit(x, y, run));
                }
            }
            Storage::Layered => {}
        }
    }

    fn read_without_layers(file: &'a [u8], offset: usize) -> Result<Frame<'a>, FrameFault> {
        let record = record::<RECORD_LEN>(file, offset).ok_or(FrameFault::CutShort)?;
        let [width, height, origin_x, origin_y] = halves(record);
        let [_, _, flags, _, data_offset] = words(record);
        let [key, method, layer_count, blend] = flags.to_le_bytes();
        if width.max(height) > MAX_SIDE {
            return Err(FrameFault::TooLarge(width, height));
        }

        let data_offset = data_offset as usize;
        let (storage, len) = if layer_count > 0 {
            (Storage::Layered, Some(4 * usize::from(layer_count)))
        } else if method == 0 {
            (Storage::Raw, Some(usize::from(width) * usize::from(height)))
        } else if SIXTEEN_BIT_METHODS.contains(&method) {
            return Err(FrameFault::SixteenBit);
        } else {
            (Storage::RunLength, length_of_rows(file, data_offset, height))
        };
        let data = len.and_then(|len| table::<1>(file, data_offset, len));
        Ok(Frame {
            width,
            height,
            origin: [origin_x as i16, origin_y as i16],
            key,
            storage,
            blend: blend != 0,
            record,
            data: data.ok_or(FrameFault::CutShort)?.as_flattened(),
            layers: Vec::new(),
        })
    }
}

/// How many bytes `rows` rows of runs take. Each row starts with its own length.
fn length_of_rows(file: &[u8], offset: usize, rows: u16) -> Option<usize> {
    let skip_row =
        |at: usize, _| Some(at + 2 + usize::from(u16::from_le_bytes(*record(file, at)?)));
    Some((0..rows).try_fold(offset, skip_row)? - offset)
}

/// Follows the commands of one row until they, or the row, run out.
fn decode_row(mut commands: &[u8], width: usize, mut visit: impl FnMut(usize, &[u8])) {
    const SKIP: u8 = 1;
    const REPEAT: u8 = 2;
    const LONGEST_RUN: usize = 64;
    let mut x = 0;
    while x < width
        && let Some(&command) = commands.split_off_first()
    {
        if command & SKIP != 0 {
            x += usize::from(command >> 1);
            continue;
        }
        let len = (usize::from(command >> 2) + 1).min(width - x);
        if command & REPEAT == 0 {
            let copied;
            (copied, commands) = commands.split_at(len.min(commands.len()));
            visit(x, copied);
        } else if let Some(&colour) = commands.split_off_first() {
            visit(x, &[colour; LONGEST_RUN][..len]);
        }
        x += len;
    }
}
