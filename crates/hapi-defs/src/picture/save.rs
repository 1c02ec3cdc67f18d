use std::io::{self, BufWriter, Write};
use std::path::Path;

use hapi_archive::Existing;

use crate::{Error, Result};

/// Saves the picture that `draw` writes as a host file. If anything fails, nothing changes.
pub fn save<T>(
    path: &Path,
    existing: Existing,
    draw: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let mut fault_of_input = None;
    let saved = hapi_archive::save_with(path, existing, |file| {
        let mut out = BufWriter::new(file);
        match draw(&mut out) {
            Ok(drawn) => Ok(out.flush().map(|()| drawn)?),
            Err(Error::Vfs(hapi_vfs::Error::Archive(error))) => Err(error),
            Err(error) => {
                fault_of_input = Some(error);
                Err(io::Error::from(io::ErrorKind::InvalidData).into())
            }
        }
    });
    saved.map_err(|error| fault_of_input.unwrap_or_else(|| error.into()))
}
