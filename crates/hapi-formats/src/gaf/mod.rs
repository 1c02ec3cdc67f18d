//! GAF files: named sequences of sprites.

mod cut;
mod error;
mod frame;

use std::borrow::Cow;

pub use cut::cut;
pub use error::{FrameFault, GafError, MAX_FRAMES, MAX_ROWS, MAX_SIDE};
pub use frame::{Frame, Storage};

use crate::record::{self, halves, record, table, words};
use crate::text::is_same_name;

/// How many ticks, the unit of a frame's duration, make a second.
pub const TICKS_PER_SECOND: u16 = 30;

const VERSION: u32 = 0x0001_0100;
const TRUE_COLOUR_VERSION: u32 = 0x0001_0101;
const HEADER_LEN: usize = 12;
const ENTRY_LEN: usize = 40;
const NAME_AT: usize = 8;
const SLOT_LEN: usize = 8;

/// A GAF file. Frames are read only when they are asked for.
#[derive(Clone, Debug)]
pub struct Gaf<'a> {
    sequences: Vec<Sequence<'a>>,
}

impl<'a> Gaf<'a> {
    /// Reads the header and the table of sequences. An empty file has no sequences.
    pub fn parse(file: &'a [u8]) -> Result<Gaf<'a>, GafError> {
        if file.is_empty() {
            return Ok(Gaf { sequences: Vec::new() });
        }
        let [version, count] = words(record::<HEADER_LEN>(file, 0).ok_or(GafError::NoHeader)?);
        if version == TRUE_COLOUR_VERSION {
            return Err(GafError::TrueColour);
        }
        // The game reads only the low half of the count, as a signed number.
        let offsets = usize::try_from(count as i16).ok();
        let offsets = offsets.and_then(|count| table::<4>(file, HEADER_LEN, count));
        let offsets = offsets.ok_or(GafError::TooManySequences(count as u16))?;
        // The game ignores the version, and some of its own files have 0 there. But where there is no
        // sequence to read, nothing else tells a GAF from a file of another kind.
        if offsets.is_empty() && ![VERSION, 0].contains(&version) {
            return Err(GafError::NotAGaf);
        }

        let read = |(number, offset): (usize, &[u8; 4])| {
            Sequence::read(file, u32::from_le_bytes(*offset) as usize)
                .ok_or(GafError::SequenceCutShort(number))
        };
        let sequences: Vec<_> = offsets.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        let slots: usize = sequences.iter().map(Sequence::frame_count).sum();
        if slots > file.len() / SLOT_LEN {
            return Err(GafError::Overlapping);
        }
        if slots > MAX_FRAMES {
            return Err(GafError::TooManyFrames(slots));
        }
        Ok(Gaf { sequences })
    }

    /// Every sequence, in the file's order.
    pub fn sequences(&self) -> impl ExactSizeIterator<Item = Sequence<'a>> + Clone + '_ {
        self.sequences.iter().copied()
    }

    /// The first sequence of that name, ignoring ASCII case as the game does.
    pub fn sequence(&self, name: &str) -> Option<Sequence<'a>> {
        self.sequences().find(|sequence| is_same_name(&*sequence.name(), name))
    }
}

/// One entry of a GAF file: a named list of frames.
#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    file: &'a [u8],
    entry: &'a [u8; ENTRY_LEN],
    slots: &'a [[u8; SLOT_LEN]],
}

impl<'a> Sequence<'a> {
    fn read(file: &'a [u8], offset: usize) -> Option<Sequence<'a>> {
        let entry = record::<ENTRY_LEN>(file, offset)?;
        let [frame_count] = halves(entry);
        Some(Sequence { file, entry, slots: table(file, offset + ENTRY_LEN, frame_count.into())? })
    }

    /// The name that definitions know it by. It may be empty, and may hold any character.
    pub fn name(&self) -> Cow<'a, str> {
        record::name(&self.entry[NAME_AT..])
    }

    /// Whether it starts again after its last frame.
    pub fn loops(&self) -> bool {
        self.entry[2] != 0
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.slots.len()
    }

    /// For how many ticks each frame is shown. A stored 0 lasts one tick.
    pub fn durations(&self) -> impl ExactSizeIterator<Item = u16> + use<'a> {
        self.slots.iter().map(|slot| halves::<3>(slot)[2].max(1))
    }

    /// Each frame, once it is known to lie within the file.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Result<Frame<'a>, GafError>> + use<'a> {
        let sequence = *self;
        self.slots.iter().enumerate().map(move |(number, slot)| {
            let [offset] = words(slot);
            Frame::read(sequence.file, offset as usize).map_err(|fault| GafError::Frame {
                sequence: sequence.name().into_owned(),
                number,
                fault,
            })
        })
    }

    /// Checks that every frame lies within the file, without drawing any.
    pub fn validate(&self) -> Result<(), GafError> {
        self.frames().try_for_each(|frame| frame.map(drop))
    }
}

impl std::fmt::Debug for Sequence<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sequence({:?}, {} frames)", self.name(), self.frame_count())
    }
}
