//! The host files that a client names: finding one to read, and writing one.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use camino::Utf8PathBuf;
use hapi_archive::{ErrorKind, ExtractOptions, Extraction, GamePath};
use hapi_vfs::Vfs;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use crate::game::{Game, Mount};
use crate::{Error, Result, Server};

/// A whole path, or one from the game folder.
#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct ClientPath(#[schemars(with = "String")] Utf8PathBuf);

impl AsRef<str> for ClientPath {
    fn as_ref(&self) -> &str {
        self.0.as_str()
    }
}

/// Something that exists in a registered folder.
pub(super) struct Located {
    /// As the user knows it.
    pub(super) path: PathBuf,
    /// With its links followed.
    pub(super) real_path: PathBuf,
}

impl ClientPath {
    pub(super) fn is_relative(&self) -> bool {
        self.0.is_relative()
    }

    /// The path from the root. A relative one starts at the game folder or, with no game at all, at
    /// the first registered folder. Whether it may be touched is yet to be checked.
    pub(super) fn unchecked(&self, call: &Call<'_>) -> Result<PathBuf> {
        if self.as_ref().is_empty() {
            return Err(Error::Arguments("a path is empty".into()));
        }
        if !self.is_relative() {
            return Ok(self.0.clone().into());
        }
        let start = match call.server.sandbox.folders().next() {
            Some(folder) if call.server.games.is_empty() => Some(folder),
            _ => call.game()?.folder(),
        };
        let start = start.ok_or_else(|| Error::Outside(self.0.clone().into()))?;
        Ok(start.join(self.0.as_str().replace('\\', "/")))
    }

    /// The real path of what is there.
    pub(super) fn existing(&self, call: &Call<'_>) -> Result<PathBuf> {
        call.server.sandbox.existing(&self.unchecked(call)?)
    }

    /// What is there, or else the game's archive of this name.
    pub(super) fn locate(&self, call: &Call<'_>) -> Result<Located> {
        let (sandbox, path) = (&call.server.sandbox, self.unchecked(call)?);
        match sandbox.existing(&path) {
            Err(error) if is_not_found(&error) && self.is_relative() => {
                let path = self.archive_of_game(call)?.ok_or(error)?;
                Ok(Located { real_path: sandbox.existing(&path)?, path })
            }
            real_path => Ok(Located { path, real_path: real_path? }),
        }
    }

    /// The registered game of this name, or else the game in this folder.
    pub(super) fn game(&self, call: &Call<'_>) -> Result<Arc<Mount>> {
        let Server { sandbox, limits, .. } = call.server;
        match call.server.game(Some(self.as_ref())) {
            Ok(game) => game.mount(sandbox),
            Err(unknown) => {
                let folder = self.existing(call).map_err(|error| {
                    if is_not_found(&error) {
                        Error::NoGame(format!("{unknown}. Nor is it a path: {error}"))
                    } else {
                        error
                    }
                })?;
                Game::new("", Vfs::builder(&folder).limits(*limits), vec![folder]).mount(sandbox)
            }
        }
    }

    /// The one archive of the game, its parents and their subfolders that has this name in any case.
    fn archive_of_game(&self, call: &Call<'_>) -> Result<Option<PathBuf>> {
        let Ok(mount) = call.mount() else { return Ok(None) };
        let name = GamePath::new(self.0.as_str());
        let is_named = |path: &Path| GamePath::from_file_name(path) == name;
        let mounted =
            mount.snapshot.vfs().sources().iter().filter(|source| source.archive().is_some());
        let skipped = mount.snapshot.vfs().skipped().iter();
        let skipped = skipped.filter(|own| is_named(own.path()) || *own.relative_path() == name);
        let found: Vec<&Path> = (mounted.map(|source| source.path()).filter(|path| is_named(path)))
            .chain(skipped.map(|skipped| skipped.path()))
            .collect();
        match found[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.to_owned())),
            [first, second, ..] => Err(Error::Arguments(format!(
                "{name} could be {} or {}; give the whole path",
                first.display(),
                second.display()
            ))),
        }
    }

    /// Writes the one file that `add` puts at the path that it is given, and says what was done.
    /// The host file that it is made from, if any, is never replaced.
    pub(super) fn write<'a>(
        &self,
        call: &Call<'_>,
        overwrite: Option<bool>,
        made_from: Option<&Path>,
        add: impl FnOnce(&mut Extraction<'a>, &GamePath),
    ) -> Result<Value> {
        let (sandbox, output) = (&call.server.sandbox, self.unchecked(call)?);
        let (folder, below) = sandbox.writable(&output)?;
        // An extraction takes a name in another letter case for the same file.
        let is_output = |real: PathBuf| {
            let from_folder = real.strip_prefix(&folder).map(Path::to_string_lossy);
            from_folder.is_ok_and(|path| GamePath::new(path) == below)
                || sandbox.existing(&output).is_ok_and(|own| own == real)
        };
        let input = made_from.and_then(|path| sandbox.existing(path).ok());
        if input.is_some_and(is_output) || self.0.as_str().ends_with(['/', '\\']) {
            return Err(Error::Arguments("output must name a file, other than the input".into()));
        }

        let mut extraction = Extraction::new();
        add(&mut extraction, &below);
        let (overwrite, limits) = (overwrite == Some(true), call.server.limits);
        let options = ExtractOptions { overwrite, verify: false, limits };
        let mut report = extraction.run(folder, &options, &())?;
        match report.failures.pop() {
            Some(failure) if matches!(failure.kind(), ErrorKind::UnusableName) => {
                Err(Error::Outside(output))
            }
            Some(failure) => Err(failure.into()),
            None => Ok(json!({
                "output": output.to_string_lossy(),
                "bytes_written": report.bytes_written,
                "unchanged": report.unchanged > 0,
            })),
        }
    }
}

pub(super) fn is_not_found(error: &Error) -> bool {
    matches!(error, Error::Host { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
}
