//! The binary formats and their drawing, on files that are built byte by byte.

mod effort;
mod gaf;
mod maps;
mod models;
mod ota;
mod palettes;
mod terrain;

use hapi_formats::Palette;
use hapi_formats::draw::Sprite;
use hapi_formats::gaf::{Frame, Gaf};
use hapi_testkit::assets::{self, Sequence};

/// The palette in which a pixel's grey is its index.
fn greys() -> Palette {
    Palette::from_pal(&assets::grey_palette()).unwrap()
}

/// What `make` gives for a frame, once it has been through a file.
fn from_frame<T>(frame: assets::Frame, make: impl Fn(&Frame<'_>) -> T) -> T {
    let file = assets::gaf_of(&[Sequence::new("only", [frame])]);
    make(&Gaf::parse(&file).unwrap().sequence("only").unwrap().frames().next().unwrap().unwrap())
}

fn sprite(frame: assets::Frame) -> Sprite {
    from_frame(frame, Sprite::of)
}

/// Each row of a sprite's greys: `.` is transparent, and `~` follows a half-transparent one.
fn rows(sprite: &Sprite) -> Vec<String> {
    let image = sprite.image(&greys()).unwrap();
    let show = |[grey, _, _, opacity]: [u8; 4]| match opacity {
        0 => ".".into(),
        255 => grey.to_string(),
        _ => format!("{grey}~"),
    };
    let pixels: Vec<String> = image.pixels().map(show).collect();
    pixels.chunks(image.size().0 as usize).map(|row| row.join(" ")).collect()
}
