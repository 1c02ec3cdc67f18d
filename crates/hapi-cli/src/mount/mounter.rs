use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use hapi_archive::OpenOptions;
use hapi_context::{Advisor, Audience, Contexts, Live, Snapshot};
use hapi_vfs::{Access, Builder, Error, GamePath, Limits, Vfs};

use super::{MountOptions, Typed};
use crate::ui;

/// Where a command gets its game from.
pub struct Mounter {
    options: MountOptions,
    typed: Typed,
    limits: Limits,
    /// The shell's game. A one-shot command has none.
    live: Option<Live>,
    /// Where relative paths in the game start.
    current_folder: GamePath,
}

impl Mounter {
    pub fn new(options: MountOptions, typed: Typed, limits: Limits) -> Mounter {
        Mounter { options, typed, limits, live: None, current_folder: GamePath::default() }
    }

    /// Mounts the game now, and serves every later command from it as it changes on disk.
    pub fn keep_open(&mut self) -> Result<()> {
        let live = Live::new(self.options.builder(None, self.limits)?);
        live.current()?;
        self.live = Some(live);
        Ok(())
    }

    /// The game in the folder that `operand` or the options name, with its reports. In the shell,
    /// those are kept from one command to the next.
    pub fn snapshot(&self, operand: Option<&Path>) -> Result<Arc<Snapshot>> {
        if let (Some(live), None) = (&self.live, operand) {
            self.advise_for(None);
            return Ok(live.current()?);
        }
        let snapshot = Arc::new(Snapshot::from(self.builder(operand)?.mount()?));
        if self.live.is_none() {
            // The process ends with the command, and the system frees a large mount much faster.
            std::mem::forget(Arc::clone(&snapshot));
        }
        Ok(snapshot)
    }

    /// The mount of that [`snapshot`](Self::snapshot), for a command that needs no report.
    pub fn mount(&self, operand: Option<&Path>) -> Result<Vfs> {
        Ok(self.snapshot(operand)?.vfs().clone())
    }

    /// For a command that mounts a variation of that game.
    pub fn builder(&self, operand: Option<&Path>) -> Result<Builder> {
        self.advise_for(operand);
        let builder = match (&self.live, operand) {
            (Some(live), None) => live.current()?.vfs().to_builder(),
            (Some(_), Some(folder)) => self.options.apply(Vfs::builder(folder), self.limits),
            (None, _) => self.options.builder(operand, self.limits)?,
        };
        Ok(builder.access(self.access()))
    }

    /// For a command that may replace one of the game's archives, which Windows forbids while that
    /// is mapped.
    pub fn builder_for_writing(&self, operand: Option<&Path>) -> Result<Builder> {
        Ok(self.builder(operand)?.access(Access::Positional))
    }

    /// The folder at `name`, or else the context of that name, with the mount options applied.
    pub fn named(&self, name: &Path) -> Result<Builder> {
        Ok(self.with_options(folder_or_context(name)?))
    }

    /// The same as it is installed, for a game other than the one that the options are about.
    pub fn other_game(&self, name: &Path) -> Result<Vfs> {
        Ok(folder_or_context(name)?.limits(self.limits).access(Access::Positional).mount()?)
    }

    /// `builder` with the mount options applied.
    pub fn with_options(&self, builder: Builder) -> Builder {
        self.options.apply(builder, self.limits).access(self.access())
    }

    /// How to open an archive that is not part of a game.
    pub fn open_options(&self) -> OpenOptions {
        OpenOptions { access: self.access(), limits: self.limits }
    }

    /// Makes advised commands name the same game as the command in hand.
    fn advise_for(&self, operand: Option<&Path>) {
        let audience = if self.live.is_some() { Audience::Shell } else { Audience::Terminal };
        let invocation = self.typed.with(&self.options, operand);
        ui::set_advisor(Advisor { audience, invocation });
    }

    /// Mapping is faster, but an archive that is rewritten under a mapping would kill the shell.
    fn access(&self) -> Access {
        if self.live.is_some() { Access::Positional } else { Access::Mapped }
    }

    /// Whether the game folder is settled, so that no operand names it.
    ///
    /// The current context does not settle it: `flatten GAME`, with its target forgotten, would write the
    /// context's files into that game.
    pub fn has_folder(&self) -> bool {
        self.live.is_some() || self.options.dir.is_some() || self.options.context.is_some()
    }

    /// The path in the game that the user means.
    pub fn resolve(&self, path: &str) -> GamePath {
        let is_absolute = path.starts_with(['/', '\\']);
        let start = if is_absolute { "" } else { self.current_folder.as_str() };
        let typed = GamePath::new(path);
        let mut names: Vec<&str> = start.split_terminator('/').collect();
        for name in typed.names() {
            if name == ".." { _ = names.pop() } else { names.push(name) }
        }
        GamePath::new(names.join("/"))
    }

    /// Makes `path` the folder where relative paths start, spelled as the game has it.
    pub fn change_folder(&mut self, path: &str) -> Result<()> {
        let path = self.resolve(path);
        let Some(parent) = path.parent() else {
            self.current_folder = path;
            return Ok(());
        };
        let vfs = self.mount(None)?;
        let siblings = vfs.read_dir(parent).unwrap_or_default();
        let folder = siblings.iter().find(|entry| entry.is_dir() && entry.path() == path);
        self.current_folder = folder.ok_or(Error::FolderNotFound(path))?.path();
        Ok(())
    }
}

fn folder_or_context(name: &Path) -> Result<Builder> {
    if name.is_dir() {
        return Ok(Vfs::builder(name));
    }
    let contexts = Contexts::load()?;
    let Some(alias) = name.to_str().filter(|alias| contexts.has(alias)) else {
        bail!("{}: there is no such folder or context", name.display());
    };
    Ok(contexts.lineage(alias)?.builder()?)
}
