//! What can be wrong with a GAF file.

/// The longest side of a frame, in pixels. The game's own largest are 640 by 480.
pub const MAX_SIDE: u16 = 4096;

/// The most rows of pixels in all the layers of one frame.
pub const MAX_ROWS: usize = 4 * MAX_SIDE as usize;

/// The most frames in one file. Frames can share their rows, so checking one can cost [`MAX_ROWS`]
/// steps however few bytes it adds.
pub const MAX_FRAMES: usize = 1 << 16;

/// Why a GAF file, or a part of one, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GafError {
    /// It is shorter than a header.
    #[error("it is too short to be a GAF file")]
    NoHeader,
    /// It has neither a version that real files have, nor any sequence.
    #[error("it is not a GAF file")]
    NotAGaf,
    /// It has version 0x00010101.
    #[error("it is a true-colour GAF of the TA3D remake, which Total Annihilation cannot read")]
    TrueColour,
    /// The table of sequences passes the end of the file.
    #[error("it claims {0} sequences and has no room for them, so it is cut short or is no GAF")]
    TooManySequences(u16),
    /// The sequence of this number passes the end of the file.
    #[error("its sequence {0} passes the end of the file, so it is cut short or is no GAF")]
    SequenceCutShort(usize),
    /// Its sequences list more frames than it has room to list.
    #[error("its sequences overlap each other")]
    Overlapping,
    /// It is past [`MAX_FRAMES`].
    #[error("it has {0} frames, and the limit is {MAX_FRAMES}")]
    TooManyFrames(usize),
    /// One frame is at fault.
    #[error("frame {number} of its sequence {sequence:?} {fault}")]
    Frame {
        /// The name of the sequence.
        sequence: String,
        /// The frame's place in the sequence, from 0.
        number: usize,
        /// What is wrong with it.
        fault: FrameFault,
    },
}

/// What is wrong with a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameFault {
    /// Its record or its pixels pass the end of the file.
    #[error("passes the end of the file")]
    CutShort,
    /// One of its layers has layers.
    #[error("has layers within a layer")]
    NestedLayers,
    /// It is past [`MAX_SIDE`].
    #[error("is {0} by {1} pixels, and the limit is {MAX_SIDE} a side")]
    TooLarge(u16, u16),
    /// Its layers are past [`MAX_ROWS`], or hold more pixels than the largest frame does.
    #[error("has layers that add up to more than {MAX_SIDE} by {MAX_SIDE} pixels")]
    LayersTooLarge,
    /// It is stored as in a TAF file.
    #[error("has the 16-bit pixels of a TA: Kingdoms TAF file, which cannot be drawn")]
    SixteenBit,
}
