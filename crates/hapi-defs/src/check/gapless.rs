//! A reader that decodes what its user skips, so that one pass both parses a file and verifies it.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

pub(super) struct Gapless<R> {
    reader: R,
    /// Everything before this offset has been decoded. `None` once a gap has proved damaged.
    sound_len: Option<u64>,
}

impl<R: BufRead + Seek> Gapless<R> {
    pub(super) fn new(reader: R) -> Gapless<R> {
        Gapless { reader, sound_len: Some(0) }
    }

    /// Decodes whatever is left before `end`, and tells whether all of that is sound.
    pub(super) fn reaches(&mut self, end: u64) -> bool {
        while let Some(start) = self.sound_len.filter(|&len| len < end) {
            let block =
                self.reader.seek(SeekFrom::Start(start)).and_then(|_| self.reader.fill_buf());
            let block = block.ok().filter(|block| !block.is_empty());
            self.sound_len = block.map(|block| start + block.len() as u64);
        }
        self.sound_len.is_some()
    }
}

impl<R: BufRead + Seek> Read for Gapless<R> {
    /// Damage in a gap is no error here, since the user did not ask for those bytes.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let position = self.reader.stream_position()?;
        self.reaches(position + 1);
        self.reader.seek(SeekFrom::Start(position))?;
        self.reader.read(buffer)
    }
}

impl<R: Seek> Seek for Gapless<R> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.reader.seek(target)
    }
}
