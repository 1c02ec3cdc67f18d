use std::io::{self, BufRead, IsTerminal, Write};

use hapi_archive::{Error, ErrorKind, Reader, decode_text};

use super::{delivered, escape, is_interrupted};

/// How much is written between looks at Ctrl-C.
const STEP_LEN: usize = 1 << 16;

/// Streams a file to stdout: exactly into a pipe or a file, and as harmless text to a terminal.
pub fn print_file(file: Reader<'_>) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        return print_bytes(file);
    }
    let (mut stdout, mut ends_line) = (io::stdout().lock(), true);
    let printed = for_each_step(file, |bytes| {
        ends_line = bytes.ends_with(b"\n");
        decode_text(bytes).replace('\r', "").split_inclusive(['\n', '\t']).try_for_each(|piece| {
            let text = piece.trim_end_matches(['\n', '\t']);
            write!(stdout, "{}{}", escape(text), &piece[text.len()..])
        })
    });
    if !ends_line {
        writeln!(stdout)?;
    }
    printed
}

/// Streams bytes to stdout as they are.
pub fn print_bytes(source: impl BufRead) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    delivered(for_each_step(source, |bytes| stdout.write_all(bytes)).and_then(|()| stdout.flush()))
}

fn for_each_step(
    mut source: impl BufRead,
    mut write: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    while let block @ [_, ..] = source.fill_buf()? {
        if is_interrupted() {
            return Err(Error::from(ErrorKind::Cancelled).into());
        }
        let len = block.len().min(STEP_LEN);
        write(&block[..len])?;
        source.consume(len);
    }
    Ok(())
}
