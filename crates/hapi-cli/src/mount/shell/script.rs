//! The shell with commands piped in.

use std::io::{self, BufRead, Read};

use anyhow::{Result, ensure};

use super::Shell;
use crate::status::Status;
use crate::ui;

const MAX_LINE_LEN: usize = 1 << 16;

/// Answers each line as it comes, so that another program can hold a conversation.
pub fn run(mut shell: Shell) -> Result<Status> {
    let mut bytes = Vec::new();
    for number in 1_u64.. {
        bytes.clear();
        io::stdin().lock().take(MAX_LINE_LEN as u64 + 1).read_until(b'\n', &mut bytes)?;
        ensure!(bytes.len() <= MAX_LINE_LEN, "line {number} has over {MAX_LINE_LEN} bytes");
        let (line, is_malformed) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
        ensure!(!is_malformed, "line {number} is not UTF-8; save the commands as UTF-8");
        if bytes.is_empty() || shell.run_line(line.trim()).is_break() {
            break;
        }
        // Ctrl-C is meant for the script, whichever of its jobs happened to catch it.
        ensure!(!ui::is_interrupted(), "stopped after line {number}");
    }
    Ok(Status::failure_if(shell.has_failed))
}
