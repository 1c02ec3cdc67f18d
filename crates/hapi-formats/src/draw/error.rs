//! Why something cannot be drawn.

use std::io;

use super::rect::Rect;
use crate::gaf::GafError;

/// The longest side of the picture of a sprite, an animation or a model, in pixels.
pub const MAX_SIDE: u32 = 4096;

/// The most pixels that are painted for one animation, one model, or the features of one map.
pub const MAX_PIXELS: u64 = 1 << 30;

/// Why something cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// It is past [`MAX_SIDE`].
    #[error("its picture would be {0} by {1} pixels, and the limit is {MAX_SIDE} a side")]
    TooLarge(u32, u32),
    /// It is past [`MAX_PIXELS`].
    #[error("drawing it would paint more than {MAX_PIXELS} pixels")]
    TooManyPixels,
    /// The sequence of this name has nothing to draw.
    #[error("its sequence {0:?} has no frames")]
    NoFrames(String),
    /// The map is less than one tile wide or high.
    #[error("it has no tiles to draw")]
    NoTiles,
    /// The part that was asked for is outside the map.
    #[error("it is {} by {} pixels, so no part of it is at {}, {}", .map.width, .map.height, .crop.x, .crop.y)]
    CropOutside {
        /// What was asked for.
        crop: Rect,
        /// The whole map.
        map: Rect,
    },
    /// A frame cannot be read.
    #[error(transparent)]
    Gaf(#[from] GafError),
    /// The picture could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl DrawError {
    pub(super) fn check_size(area: Rect) -> Result<Rect, DrawError> {
        let fits = area.width.max(area.height) <= MAX_SIDE;
        if fits { Ok(area) } else { Err(DrawError::TooLarge(area.width, area.height)) }
    }

    pub(super) fn check_pixels(counts: impl IntoIterator<Item = u64>) -> Result<(), DrawError> {
        let fits = counts.into_iter().fold(0, u64::saturating_add) <= MAX_PIXELS;
        if fits { Ok(()) } else { Err(DrawError::TooManyPixels) }
    }
}

impl From<png::EncodingError> for DrawError {
    fn from(error: png::EncodingError) -> DrawError {
        DrawError::Io(match error {
            png::EncodingError::IoError(error) => error,
            other => io::Error::other(other),
        })
    }
}

impl From<gif::EncodingError> for DrawError {
    fn from(error: gif::EncodingError) -> DrawError {
        DrawError::Io(match error {
            gif::EncodingError::Io(error) => error,
            other => io::Error::other(other),
        })
    }
}
