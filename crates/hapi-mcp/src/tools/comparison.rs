//! How two games differ, and the manifest that stands in for a game that is elsewhere.

use std::path::{Path, PathBuf};

use hapi_defs::{Comparison, MAX_MANIFEST_LEN, ManifestFault, Opened};
use hapi_vfs::{Filter, Vfs};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{ensure_whole, note_withheld};
use super::host::{ClientPath, is_not_found};
use super::{Call, Tool, given, merged};
use crate::game::Mount;
use crate::page::Paging;
use crate::{Error, Result};

/// Compares two games, archives or manifests: the units and maps that will not match in
/// multiplayer, the values that changed, and then the files. `same` is the verdict.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Diff {
    /// The first, named as `b` is. Leave it out for the game of `game_data`.
    a: Option<ClientPath>,
    /// The second: the name of a game, or the path of a game folder, an archive or a manifest.
    b: ClientPath,
    /// Globs for the files and folders to leave out, with what they define.
    exclude: Option<Vec<String>>,
}

/// One of the two things that are compared.
struct Side {
    opened: Opened,
    /// The path, if it is a manifest.
    manifest: Option<PathBuf>,
    withheld: Vec<PathBuf>,
}

impl Side {
    fn of_game(mount: &Mount) -> Side {
        let opened = Opened::Game(mount.snapshot.vfs().clone());
        Side { opened, manifest: None, withheld: mount.withheld.clone() }
    }

    fn named(call: &Call<'_>, name: &ClientPath) -> Result<Side> {
        if call.server.game(Some(name.as_ref())).is_err() {
            match name.locate(call) {
                Ok(at) if at.real_path.is_file() => return Side::of_file(call, at.real_path),
                Err(error) if !is_not_found(&error) => return Err(error),
                _ => {}
            }
        }
        Ok(Side::of_game(&*name.game(call)?))
    }

    fn of_file(call: &Call<'_>, path: PathBuf) -> Result<Side> {
        let opened = Opened::file(&path, &call.open_options())?;
        let manifest = matches!(opened, Opened::Manifest(_)).then_some(path);
        Ok(Side { opened, manifest, withheld: Vec::new() })
    }

    fn leave_out_manifest_of(&mut self, other: &Side) -> Result<()> {
        if let (Opened::Game(vfs), Some(manifest)) = (&mut self.opened, &other.manifest) {
            *vfs = without(vfs, manifest)?;
        }
        Ok(())
    }
}

/// A manifest that is saved in the game folder is no part of the game.
fn without(vfs: &Vfs, manifest: &Path) -> Result<Vfs> {
    Ok(vfs.to_builder().ignore(manifest).mount()?)
}

impl Tool for Diff {
    const NAME: &str = "vfs_diff";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let globs = self.exclude.iter().flatten().filter_map(|glob| given(Some(glob)));
        let exclude = globs.map(|glob| glob.parse().map_err(Error::in_argument("exclude")));
        let filter = Filter { exclude: exclude.collect::<Result<_>>()?, ..Filter::default() };
        let mut a = match given(self.a) {
            Some(name) => Side::named(call, &name)?,
            None => Side::of_game(&*call.mount()?),
        };
        let mut b = Side::named(call, &self.b)?;
        a.leave_out_manifest_of(&b)?;
        b.leave_out_manifest_of(&a)?;

        let (old, new) = (a.opened.operand(), b.opened.operand());
        let report = Comparison::filtered(old, new, &filter, &call.server.limits, &())?;
        let lists =
            ["multiplayer", "fields", "definitions", "added", "removed", "changed", "problems"];
        let mut reply = call.window.page_lists(&report, &lists);
        let withheld = [a.withheld, b.withheld].concat();
        reply["same"] = json!(withheld.is_empty().then(|| report.is_empty()));
        Ok(note_withheld(&withheld, reply))
    }
}

/// Describes the game in a small file, with names and checksums and no game content, for a friend
/// to compare with theirs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    /// The file to write, such as `mine.json`, in a registered folder.
    output: ClientPath,
    /// Replace the output if it exists with other contents.
    overwrite: Option<bool>,
}

impl Tool for Manifest {
    const NAME: &str = "vfs_manifest";
    const IS_READ_ONLY: bool = false;

    fn run(self, call: &Call<'_>) -> Result<Value> {
        call.ask_mount(|mount| {
            ensure_whole(mount)?;
            let vfs = match self.output.existing(call) {
                Ok(earlier) => without(mount.snapshot.vfs(), &earlier)?,
                Err(error) if is_not_found(&error) => mount.snapshot.vfs().clone(),
                Err(error) => return Err(error),
            };
            let manifest = hapi_defs::Manifest::of(&vfs, false, &())?;
            let (text, problems) = (manifest.to_json(), manifest.problems());
            if text.len() as u64 > MAX_MANIFEST_LEN {
                let (path, fault) = (self.output.unchecked(call)?, ManifestFault::TooLarge);
                return Err(hapi_defs::Error::Manifest { path, fault }.into());
            }
            let report = json!({
                "size": text.len(),
                "files": manifest.file_count(),
                "problems": problems[..problems.len().min(Paging::NARROW.usual)],
                "problems_total": problems.len(),
            });
            let written = self
                .output
                .write(call, self.overwrite, None, |plan, at| plan.add_bytes(at, text))?;
            Ok(merged(merged(report, json!({"written": written["output"]})), written))
        })
    }
}
