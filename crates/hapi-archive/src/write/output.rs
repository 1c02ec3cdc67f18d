use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use hapi_codec::Key;

use crate::{PackFault, Result};

/// The game takes offsets as signed.
const MAX_LEN: u64 = i32::MAX as u64;
const BUFFER_LEN: usize = 1 << 18;

/// The archive being written: it applies the cipher and keeps the size within the game's reach.
pub(super) struct Output<W: Write> {
    sink: BufWriter<W>,
    key: Key,
    position: u32,
}

impl<W: Write + Seek> Output<W> {
    pub(super) fn new(sink: W, key: Key) -> Output<W> {
        Output { sink: BufWriter::with_capacity(BUFFER_LEN, sink), key, position: 0 }
    }

    pub(super) fn position(&self) -> u32 {
        self.position
    }

    pub(super) fn seek(&mut self, position: u32) -> Result<()> {
        self.sink.seek(SeekFrom::Current(i64::from(position) - i64::from(self.position)))?;
        self.position = position;
        Ok(())
    }

    /// Encrypts `bytes` in place, and writes them.
    pub(super) fn write(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.key.at(self.position.into()).apply(bytes);
        self.write_clear(bytes)
    }

    pub(super) fn write_clear(&mut self, bytes: &[u8]) -> Result<()> {
        let end = self.end_after(bytes.len() as u64)?;
        self.sink.write_all(bytes)?;
        self.position = end;
        Ok(())
    }

    /// Where `len` more bytes would end. It fails if that is out of the game's reach.
    pub(super) fn end_after(&self, len: u64) -> Result<u32> {
        let end = u64::from(self.position) + len;
        if end > MAX_LEN { Err(PackFault::TooLarge.into()) } else { Ok(end as u32) }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_stops_one_byte_short_of_two_gibibytes() {
        let mut output = Output::new(io::empty(), Key::NONE);
        output.seek((1 << 31) - 2).unwrap();
        output.write_clear(&[0]).unwrap();
        assert!(matches!(
            output.write_clear(&[0]).unwrap_err().kind(),
            crate::ErrorKind::Pack(PackFault::TooLarge)
        ));
    }
}
