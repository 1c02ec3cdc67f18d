use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use hapi_vfs::{Access, Builder, GamePath, Limits, Vfs};

use super::options::MountOptions;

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

    /// Whether the game folder is settled, so that no operand names it.
    pub fn has_folder(&self) -> bool {
        self.options.dir.is_some()
    }

    /// The path in the game that the user means.
    pub fn resolve(&self, path: &str) -> GamePath {
        GamePath::new(path)
    }
}
