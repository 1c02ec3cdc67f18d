//! Writes a large PNG in bands, which are drawn and compressed side by side.
//!
//! Each band is deflated on its own and ends on a whole byte, so the bands join into one zlib
//! stream. Only a few are in memory at a time.

use std::io::{self, Write};
use std::ops::Range;

use png::chunk::IDAT;
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use crate::draw::DrawError;

/// About how many bytes of pixels go in a band.
const BAND_LEN: usize = 1 << 20;
/// Even a small picture has this many bands, so that every core gets some.
const FEWEST_BANDS: u32 = 8;
const BANDS_PER_THREAD: usize = 8;
const MOST_BANDS_AT_ONCE: usize = 64;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An empty deflate block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
/// A negative number of bits asks for deflate without a header or a checksum.
const RAW_WINDOW_BITS: i32 = -15;
/// Level 1 has only fixed codes. It saves a third of the time, and makes the file half as large again.
const LEVEL: i32 = 2;
const NO_FILTER: u8 = 0;
const SUB_FILTER: u8 = 1;

/// A picture whose rows can be painted in any order.
pub(super) trait Rows: Sync {
    /// The colours that its bytes stand for, or `None` if a pixel is its red, green and blue.
    fn palette(&self) -> Option<&[u8]>;

    fn paint(&self, y: u32, row: &mut [u8]);
}

struct Band {
    deflated: Vec<u8>,
    checksum: u32,
    len: u64,
}

pub(super) fn write_png(
    (width, height): (u32, u32),
    picture: &impl Rows,
    out: impl Write,
) -> Result<(), DrawError> {
    let mut encoder = png::Encoder::new(out, width, height);
    let mut colour_type = png::ColorType::Rgb;
    if let Some(palette) = picture.palette() {
        encoder.set_palette(palette);
        colour_type = png::ColorType::Indexed;
    }
    encoder.set_color(colour_type);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(IDAT, &ZLIB_HEADER)?;

    let row_len = width as usize * colour_type.samples();
    let step = (BAND_LEN.div_ceil(row_len) as u32).min(height.div_ceil(FEWEST_BANDS));
    let tops: Vec<u32> = (0..height).step_by(step as usize).collect();
    let mut checksum = adler32(1, &[]);
    for tops in
        tops.chunks((BANDS_PER_THREAD * rayon::current_num_threads()).min(MOST_BANDS_AT_ONCE))
    {
        let band = |&top: &u32| Band::new(picture, top..(top + step).min(height), row_len);
        for band in tops.par_iter().map(band).collect::<io::Result<Vec<Band>>>()? {
            writer.write_chunk(IDAT, &band.deflated)?;
            checksum = adler32_combine(checksum, band.checksum, band.len);
        }
    }
    writer.write_chunk(IDAT, &[&LAST_BLOCK[..], &checksum.to_be_bytes()].concat())?;
    Ok(writer.finish()?)
}

impl Band {
    fn new(picture: &impl Rows, rows: Range<u32>, row_len: usize) -> io::Result<Band> {
        // Tiles repeat, which deflate finds. Averaged colours do not, but are near their neighbours.
        let is_indexed = picture.palette().is_some();
        let (filter, strategy) = if is_indexed {
            (NO_FILTER, Strategy::Default)
        } else {
            (SUB_FILTER, Strategy::HuffmanOnly)
        };
        let mut pixels = vec![filter; rows.len() * (1 + row_len)];
        for (y, row) in rows.zip(pixels.chunks_mut(1 + row_len)) {
            picture.paint(y, &mut row[1..]);
            if !is_indexed {
                subtract_left_neighbours(row[1..].as_chunks_mut().0);
            }
        }

        let config =
            DeflateConfig { window_bits: RAW_WINDOW_BITS, strategy, ..DeflateConfig::new(LEVEL) };
        let mut stream = Deflate::new_with_config(config);
        let mut deflated = vec![0; zlib_rs::compress_bound(pixels.len()) + 64];
        let status = stream.compress(&pixels, &mut deflated, DeflateFlush::SyncFlush);
        status.map_err(|error| io::Error::other(error.as_str()))?;
        deflated.truncate(stream.total_out() as usize);
        deflated.shrink_to_fit();
        Ok(Band { deflated, checksum: adler32(1, &pixels), len: pixels.len() as u64 })
    }
}

fn subtract_left_neighbours(pixels: &mut [[u8; 3]]) {
    let mut left = [0; 3];
    for pixel in pixels {
        let difference = std::array::from_fn(|channel| pixel[channel].wrapping_sub(left[channel]));
        left = std::mem::replace(pixel, difference);
    }
}
