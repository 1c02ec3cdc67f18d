//! PCX files: unit pictures and backgrounds.

use std::io;

use crate::image::{Channels, Image};

/// The longest side of a picture, in pixels. The game's own are at most 640 by 480.
pub const MAX_SIDE: u16 = 4096;

/// Two bytes of a file unpack to at most 63.
const MOST_BYTES_FROM_ONE: usize = 32;

/// Why a file cannot be read as a PCX picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PcxError {
    /// It is past [`MAX_SIDE`].
    #[error("a side of it is longer than {MAX_SIDE} pixels")]
    TooLarge,
    /// It is damaged, or is something else.
    #[error("it is not a whole PCX picture: {0}")]
    Damaged(io::Error),
}

/// A decoded PCX file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pcx {
    /// The picture, in the file's own colours.
    pub image: Image,
    /// The size of its palette, unless it is true colour.
    pub colours: Option<u16>,
}

impl Pcx {
    /// Decodes a whole file.
    pub fn decode(file: &[u8]) -> Result<Pcx, PcxError> {
        let mut reader = pcx::Reader::from_mem(file).map_err(PcxError::Damaged)?;
        let (width, height) = reader.dimensions();
        // Rows are padded to a stated length, and a false one would have us skip gigabytes.
        let row_len = reader.header.lane_length;
        if width.max(height).max(row_len) > MAX_SIDE {
            return Err(PcxError::TooLarge);
        }
        if usize::from(row_len) * usize::from(height)
            > file.len().saturating_mul(MOST_BYTES_FROM_ONE)
        {
            return Err(PcxError::Damaged(io::ErrorKind::UnexpectedEof.into()));
        }
        let mut rgb = vec![0; usize::from(width) * usize::from(height) * 3];
        reader.read_rgb_pixels(&mut rgb).map_err(PcxError::Damaged)?;
        let image = Image::new((width.into(), height.into()), Channels::Rgb, rgb);
        Ok(Pcx { image, colours: reader.palette_length() })
    }
}
