use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

/// A picture as an independent decoder reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// Its width and height.
    pub size: (u32, u32),
    /// The red, green, blue and opacity of each pixel, row by row.
    pub rgba: Vec<[u8; 4]>,
    /// For a frame of an animation, its duration as a fraction of a second.
    pub delay: Option<(u16, u16)>,
}

impl Pixels {
    /// The first picture of a PNG file.
    pub fn of(png: &[u8]) -> Pixels {
        Pixels::frames(png).remove(0)
    }

    /// Every picture of a PNG file, whose checksums all have to be right.
    pub fn frames(png: &[u8]) -> Vec<Pixels> {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.ignore_checksums(false);
        decoder.set_transformations(Transformations::ALPHA);
        let mut reader = decoder.read_info().expect("a PNG header");
        let count = reader.info().animation_control.map_or(1, |control| control.num_frames);
        let frame = |_| {
            let mut bytes = vec![0; reader.output_buffer_size().expect("a size")];
            let info = reader.next_frame(&mut bytes).expect("a whole picture");
            let rgba = match info.color_type {
                ColorType::Rgba => bytes.as_chunks().0.to_vec(),
                _ => bytes.chunks(2).map(|grey| [grey[0], grey[0], grey[0], grey[1]]).collect(),
            };
            let delay = reader.info().frame_control.map(|it| (it.delay_num, it.delay_den));
            Pixels { size: (info.width, info.height), rgba, delay }
        };
        let frames = (0..count).map(frame).collect();
        reader.finish().expect("a whole file");
        frames
    }

    /// One pixel.
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.size.0);
        self.rgba[(y * self.size.0 + x) as usize]
    }

    /// The red of one pixel. Under [`grey_palette`](super::grey_palette), that is its index.
    pub fn grey(&self, x: u32, y: u32) -> u8 {
        self.at(x, y)[0]
    }

    /// The left, top, width and height of the least rectangle around the opaque pixels of a grey.
    pub fn extent_of(&self, grey: u8) -> Option<[u32; 4]> {
        let found = (0..).zip(&self.rgba).filter(|(_, pixel)| **pixel == [grey, grey, grey, 255]);
        let (xs, ys): (Vec<u32>, Vec<u32>) =
            found.map(|(index, _)| (index % self.size.0, index / self.size.0)).unzip();
        let (left, top) = (*xs.iter().min()?, *ys.iter().min()?);
        Some([left, top, xs.iter().max()? + 1 - left, ys.iter().max()? + 1 - top])
    }
}
