//! Where a picture goes.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hapi_archive::Existing;
use hapi_defs::picture::{self, Image};

use crate::hpi::names_a_file;
use crate::status::UsageError;
use crate::ui;

#[derive(Debug, clap::Args)]
pub struct Output {
    /// The file to write, or - for stdout
    #[arg(short, long, value_name = "FILE")]
    pub target: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(short, long)]
    force: bool,
}

impl Output {
    /// Names the target, unless the user has.
    pub fn or_named(self, stem: &str, extension: &str) -> Output {
        Output {
            target: self.target.or_else(|| Some(format!("{stem}.{extension}").into())),
            ..self
        }
    }

    fn file(&self) -> Option<&Path> {
        self.target.as_deref().filter(|path| names_a_file(path))
    }

    /// Sends on the picture that `draw` writes. If it goes to a file, prints what `describe` says.
    pub fn write<T>(
        &self,
        draw: impl FnOnce(&mut dyn Write) -> hapi_defs::Result<T>,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<T> {
        let Some(path) = self.file() else {
            let advice =
                "a picture cannot go to a terminal; name a file with --target, or redirect stdout";
            ensure!(!io::stdout().is_terminal(), UsageError::new(advice));
            let drawn = draw(&mut Stdout)?;
            Stdout.flush()?;
            return Ok(drawn);
        };
        let drawn = picture::save(path, Existing::replace_if(self.force), draw)?;
        ui::print(|page| {
            page.line(format_args!("Wrote {}: {}", path.display(), describe(&drawn)))
        })?;
        Ok(drawn)
    }

    pub fn write_image(&self, image: &Image) -> Result<()> {
        let draw = |out: &mut dyn Write| {
            Ok(out.write_all(&image.to_png()).map_err(hapi_archive::Error::from)?)
        };
        self.write(draw, |()| pixels(image.size()))
    }
}

/// `640 by 480 pixels`.
pub fn pixels((width, height): (u32, u32)) -> String {
    format!("{width} by {height} pixels")
}

/// Stdout, on which a reader that has left is no failure.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        ui::delivered(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        ui::delivered(io::stdout().flush())
    }
}
