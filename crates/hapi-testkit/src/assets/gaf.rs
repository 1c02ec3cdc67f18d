use super::padded;
use crate::raw::{append, set_word, words};

/// An entry of a GAF file.
#[derive(Clone, Debug)]
pub struct Sequence {
    name: String,
    frames: Vec<Frame>,
    loops: bool,
}

impl Sequence {
    /// A sequence that plays once.
    pub fn new(name: &str, frames: impl IntoIterator<Item = Frame>) -> Sequence {
        Sequence { name: name.into(), frames: frames.into_iter().collect(), loops: false }
    }

    /// Makes it start again after its last frame.
    pub fn looping(self) -> Sequence {
        Sequence { loops: true, ..self }
    }
}

/// A frame or a layer. Its origin is its top-left corner, and it lasts two ticks.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    size: [u16; 2],
    origin: [i16; 2],
    ticks: u16,
    compressed: bool,
    blend: bool,
    data: Vec<u8>,
    layers: Vec<Frame>,
}

impl Frame {
    /// The index that is transparent in a raw frame.
    pub const KEY: u8 = 9;

    fn sized(width: usize, height: usize) -> Frame {
        Frame { size: [width as u16, height as u16], ticks: 2, ..Frame::default() }
    }

    /// Rows of palette indices.
    pub fn raw(rows: &[&[u8]]) -> Frame {
        Frame { data: rows.concat(), ..Frame::sized(rows[0].len(), rows.len()) }
    }

    /// A raw rectangle of one colour.
    pub fn filled(width: usize, height: usize, colour: u8) -> Frame {
        Frame { data: vec![colour; width * height], ..Frame::sized(width, height) }
    }

    /// Rows of run-length commands. Each is given its length here.
    pub fn run_length(width: usize, rows: &[&[u8]]) -> Frame {
        let with_length = |row: &&[u8]| [&(row.len() as u16).to_le_bytes(), *row].concat();
        let data = rows.iter().flat_map(with_length).collect();
        Frame { data, compressed: true, ..Frame::sized(width, rows.len()) }
    }

    /// Layers, under a record that claims to be one pixel.
    pub fn layered(layers: impl IntoIterator<Item = Frame>) -> Frame {
        Frame { layers: layers.into_iter().collect(), ..Frame::sized(1, 1) }
    }

    /// Sets its origin.
    pub fn origin(self, x: i16, y: i16) -> Frame {
        Frame { origin: [x, y], ..self }
    }

    /// Sets its duration.
    pub fn ticks(self, ticks: u16) -> Frame {
        Frame { ticks, ..self }
    }

    /// Sets its blend byte.
    pub fn blended(self) -> Frame {
        Frame { blend: true, ..self }
    }

    fn write(&self, file: &mut Vec<u8>) -> u32 {
        let layers: Vec<u32> = self.layers.iter().map(|layer| layer.write(file)).collect();
        let mut record = self.size.map(u16::to_le_bytes).concat();
        record.extend(self.origin.map(i16::to_le_bytes).concat());
        record.extend([Frame::KEY, self.compressed.into(), layers.len() as u8, self.blend.into()]);
        record.extend(words(&[0, file.len() as u32 + 24, 0xDEAD_BEEF]));
        append(file, &[record, words(&layers), self.data.clone()].concat())
    }
}

/// A GAF file: the header, then each sequence followed by its frames.
pub fn gaf_of(sequences: &[Sequence]) -> Vec<u8> {
    let mut file = words(&[0x0001_0100, sequences.len() as u32, 0]);
    file.resize(12 + 4 * sequences.len(), 0);
    for (number, sequence) in sequences.iter().enumerate() {
        let count_and_loops = sequence.frames.len() as u32 | u32::from(sequence.loops) << 16;
        let at = append(&mut file, &words(&[count_and_loops, 0]));
        set_word(&mut file, 12 + 4 * number, at);
        file.extend(padded(&sequence.name, 32));
        file.extend(sequence.frames.iter().flat_map(|frame| words(&[0, frame.ticks.into()])));
        for (slot, frame) in sequence.frames.iter().enumerate() {
            let frame_at = frame.write(&mut file);
            set_word(&mut file, at as usize + 40 + 8 * slot, frame_at);
        }
    }
    file
}
