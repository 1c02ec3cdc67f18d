//! Sprites, models and terrain, built byte by byte without the parsers that are under test.

mod gaf;
mod model;
mod pixels;
mod terrain;

pub use gaf::{Frame, Sequence, gaf_of};
pub use model::{Face, Piece, model_of};
pub use pixels::Pixels;
pub use terrain::Terrain;

/// A GAF file with a sequence of one small frame for each name.
pub fn gaf(entries: &[&str]) -> Vec<u8> {
    let sequence = |name: &&str| Sequence::new(name, [Frame::raw(&[&[1, 2], &[3, 4]])]);
    gaf_of(&entries.iter().map(sequence).collect::<Vec<_>>())
}

/// A model of one piece, `base`, with a square for each texture.
pub fn model(textures: &[&str]) -> Vec<u8> {
    let faces = textures.iter().map(|name| Face::textured(name, &[0, 1, 2, 3])).collect();
    model_of(&Piece { faces, ..Piece::square("base", 8, 0) })
}

/// Flat terrain of 32 by 32 cells that names the features, and places each once if there is room.
/// They go on every other cell of every other row, from the top left.
pub fn tnt(features: &[&str]) -> Vec<u8> {
    let mut terrain = Terrain::flat(32, 32).naming(features);
    for number in 0..features.len().min(16 * 16) {
        terrain.place(number % 16 * 2, number / 16 * 2, number as u16);
    }
    terrain.bytes()
}

/// A PCX picture of one colour, which is entry 1 of its palette. Every other entry is black.
pub fn pcx(width: u16, height: u16, colour: [u8; 3]) -> Vec<u8> {
    let mut file = vec![10, 5, 1, 8];
    file.extend([0, 0, width - 1, height - 1].map(u16::to_le_bytes).concat());
    file.resize(65, 0);
    file.push(1);
    file.extend(width.to_le_bytes());
    file.resize(128, 0);
    file.extend(vec![1; usize::from(width) * usize::from(height)]);
    [&file[..], &[12, 0, 0, 0], &colour, &[0; 762]].concat()
}

/// A palette file in which each index is the grey of that level.
pub fn grey_palette() -> Vec<u8> {
    (0..=u8::MAX).flat_map(|level| [level, level, level, 0]).collect()
}

fn padded(name: &str, len: usize) -> Vec<u8> {
    name.bytes().chain(std::iter::repeat(0)).take(len).collect()
}
