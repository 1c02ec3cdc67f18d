//! PCX members, converted to PNG for the browser.

use std::fmt::Display;

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use hapi_archive::Entry;

use crate::failure::{Failure, Result};
use crate::html::Size;
use crate::routes;
use crate::site::Site;

/// The game's own pictures are at most 640 by 480.
const LONGEST_SIDE: u16 = 4096;
const LARGEST_FILE: u64 = 64 << 20;

pub struct Picture {
    pub width: u16,
    pub height: u16,
    /// The size of its palette, unless it is true colour.
    pub colours: Option<u16>,
    rgb: Vec<u8>,
}

impl Picture {
    pub fn decode(file: Entry<'_>) -> Result<Picture> {
        if file.size() > LARGEST_FILE {
            return Err(unshowable(format_args!("It is larger than {}.", Size(LARGEST_FILE))));
        }
        let bytes = file.read()?;
        let damaged = |error| unshowable(format_args!("It is not a whole PCX picture: {error}."));
        let mut reader = pcx::Reader::from_mem(&bytes).map_err(damaged)?;
        let (width, height) = reader.dimensions();
        // Rows are padded to an even length, and a false one would have us skip gigabytes.
        if width.max(height).max(reader.header.lane_length) > LONGEST_SIDE {
            return Err(unshowable(format_args!("A side is longer than {LONGEST_SIDE} pixels.")));
        }
        let mut rgb = vec![0; usize::from(width) * usize::from(height) * 3];
        reader.read_rgb_pixels(&mut rgb).map_err(damaged)?;
        Ok(Picture { width, height, colours: reader.palette_length(), rgb })
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width.into(), self.height.into());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        writer.finish()?;
        Ok(bytes)
    }
}

pub fn png(site: &Site, route: &routes::Picture, _: &HeaderMap) -> Result<Response> {
    let picture = Picture::decode(site.snapshot()?.copy(&route.path, &route.source)?)?;
    let png = picture.to_png().map_err(Failure::bug)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png).into_response())
}

fn unshowable(cause: impl Display) -> Failure {
    Failure::bad_data("This picture cannot be shown", cause)
}
