//! A finished picture in memory.

use std::fmt;

use png::ColorType;

use crate::Palette;

/// Pixels, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: (u32, u32),
    channels: Channels,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channels {
    Grey = 1,
    Rgb = 3,
    Rgba = 4,
}

impl Image {
    /// PNG has no picture without pixels, so such a one becomes a single transparent pixel.
    pub(crate) fn new(size: (u32, u32), channels: Channels, bytes: Vec<u8>) -> Image {
        debug_assert_eq!(bytes.len(), size.0 as usize * size.1 as usize * channels as usize);
        if bytes.is_empty() {
            return Image { size: (1, 1), channels: Channels::Rgba, bytes: vec![0; 4] };
        }
        Image { size, channels, bytes }
    }

    pub(crate) fn from_indices(size: (u32, u32), indices: &[u8], palette: &Palette) -> Image {
        let bytes = indices.iter().flat_map(|&index| palette.colour(index)).collect();
        Image::new(size, Channels::Rgb, bytes)
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The red, green, blue and opacity of each pixel.
    pub fn pixels(&self) -> impl ExactSizeIterator<Item = [u8; 4]> {
        self.bytes.chunks_exact(self.channels as usize).map(|pixel| match *pixel {
            [red, green, blue, opacity] => [red, green, blue, opacity],
            [red, green, blue] => [red, green, blue, u8::MAX],
            _ => [pixel[0], pixel[0], pixel[0], u8::MAX],
        })
    }

    /// It as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.0, self.size.1);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_color(match self.channels {
            Channels::Grey => ColorType::Grayscale,
            Channels::Rgb => ColorType::Rgb,
            Channels::Rgba => ColorType::Rgba,
        });
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.bytes)?;
            writer.finish()
        });
        written.expect("an image has pixels, and as many bytes as its size says");
        file
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} by {}, {:?})", self.size.0, self.size.1, self.channels)
    }
}
