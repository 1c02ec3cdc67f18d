use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use hapi_vfs::{Access, Builder, GamePath, Limits, Vfs};

use super::options::MountOptions;
use crate::ctx;

/// Where a command gets its game from.
pub struct Mounter {
    options: MountOptions,
    limits: Limits,
}

impl Mounter {
    pub fn new(options: MountOptions, limits: Limits) -> Mounter {
        Mounter { options, limits }
    }

    /// The game in the folder that `operand` or the options name.
    pub fn mount(&self, operand: Option<&Path>) -> Result<Arc<Vfs>> {
        Ok(Arc::new(self.builder(operand)?.mount()?))
    }

    /// For a command that mounts a variation of that game.
    pub fn builder(&self, operand: Option<&Path>) -> Result<Builder> {
        Ok(self.options.builder(operand, self.limits)?.access(Access::Mapped))
    }

    /// The folder at `name`, or else the context of that name, with the mount options applied.
    #[allow(dead_code)]
    pub fn named(&self, name: &Path) -> Result<Builder> {
        let builder = if name.is_dir() {
            Vfs::builder(name)
        } else {
            let contexts = ctx::load()?;
            let Some(alias) = name.to_str().filter(|alias| contexts.has(alias)) else {
                bail!("{}: there is no such folder or context", name.display());
            };
            contexts.lineage(alias)?.builder()?
        };
        Ok(self.options.apply(builder, self.limits).access(Access::Mapped))
    }

    /// Whether the game folder is settled, so that no operand names it.
    pub fn has_folder(&self) -> bool {
        self.options.dir.is_some()
    }

    /// The path in the game that the user means.
    pub fn resolve(&self, path: &str) -> GamePath {
        GamePath::new(path)
    }
}
