//! The game that a picture takes its files, colours and definitions from.

use std::path::{Path, PathBuf};

use anyhow::Result;
use hapi_context::Contexts;
use hapi_defs::Definitions;
use hapi_defs::picture::Pictures;
use hapi_vfs::{Access, Limits, Vfs, holds_archives};

use crate::mount::MountOptions;
use crate::ui::Job;

#[derive(Debug, clap::Args)]
pub struct GameOptions {
    /// A .pal or .pcx file with the colours [default: the game's, or else Total Annihilation's own]
    #[arg(long, global = true, value_name = "PAL|PCX")]
    palette: Option<PathBuf>,
    #[command(flatten)]
    mount: MountOptions,
}

/// The options, ready to be mounted.
pub struct Game {
    pub options: GameOptions,
    pub limits: Limits,
}

impl Game {
    /// The game that was named, or the current folder if that is one, or else an empty game.
    pub fn pictures(&self) -> Result<Pictures> {
        let mount = &self.options.mount;
        let has_game = mount.dir.is_some()
            || mount.context.is_some()
            || Contexts::load()?.active()?.is_some()
            || holds_archives(Path::new("."));
        let builder = match has_game {
            true => mount.builder(None, self.limits)?,
            false => mount.apply(Vfs::in_memory(), self.limits),
        };
        let pictures = Pictures::new(&builder.access(Access::Mapped).mount()?);
        Ok(match &self.options.palette {
            Some(palette) => pictures.with_palette(palette)?,
            None => pictures,
        })
    }

    /// For a report on `file` alone, which needs the game only if that is where the file is.
    pub fn pictures_to_find(&self, file: &Path) -> Result<Pictures> {
        if file.is_file() { Ok(Pictures::new(&Vfs::in_memory().mount()?)) } else { self.pictures() }
    }
}

pub fn definitions(pictures: &Pictures) -> Result<Definitions> {
    Ok(Definitions::load(pictures.vfs(), &Job::new("Loading"))?)
}

/// Whether there is a game to take textures and features from.
pub fn is_mounted(pictures: &Pictures) -> bool {
    pictures.vfs().files().next().is_some()
}
