use std::io::{self, BufRead, IsTerminal, Write};

use hapi_archive::{Reader, decode_text};

use super::page::escape;

/// Streams a file to stdout: exactly into a pipe or a file, and as harmless text to a terminal.
pub fn print_file(mut file: Reader<'_>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let is_terminal = stdout.is_terminal();
    let mut ends_line = true;
    while let block @ [.., last] = file.fill_buf()? {
        if is_terminal {
            for piece in decode_text(block).replace('\r', "").split_inclusive(['\n', '\t']) {
                let text = piece.trim_end_matches(['\n', '\t']);
                write!(stdout, "{}{}", escape(text), &piece[text.len()..])?;
            }
            ends_line = *last == b'\n';
        } else {
            stdout.write_all(block)?;
        }
        let len = block.len();
        file.consume(len);
    }
    if !ends_line {
        writeln!(stdout)?;
    }
    stdout.flush()
}
