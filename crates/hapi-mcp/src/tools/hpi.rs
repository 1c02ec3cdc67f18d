//! One archive, mounted or not.

use hapi_archive::{Archive, Game, GamePath, Member};
use hapi_vfs::{Pattern, Standing};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::host::{ClientPath, Located};
use super::{Call, Tool, optional_word};
use crate::Result;
use crate::page::Paging;

/// An archive: its file name, its path from the game folder, or its whole path.
#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
struct ArchivePath(ClientPath);

/// An open archive, and where it was found.
struct Opened {
    archive: Archive,
    at: Located,
}

impl ArchivePath {
    fn open(&self, call: &Call<'_>) -> Result<Opened> {
        let at = self.0.locate(call)?;
        Ok(Opened { archive: call.open_options().open(&at.real_path)?, at })
    }
}

impl Opened {
    /// Whether the game mounts it, if it is one of the game's archives and its name or its place
    /// gives another answer than its bytes do.
    fn standing(&self, call: &Call<'_>) -> Option<(Game, Standing)> {
        let mount = call.mount().ok()?;
        let vfs = mount.snapshot.vfs();
        let mounted = vfs.sources().iter().map(|source| (source.id(), source.path()));
        let mut all = mounted.chain(vfs.skipped().iter().map(|own| (own.id(), own.path())));
        let name = GamePath::from_file_name(&self.at.path);
        let (id, _) = all.find(|(_, path)| {
            GamePath::from_file_name(path) == name
                && call.server.sandbox.existing(path).is_ok_and(|real| real == self.at.real_path)
        })?;
        let (game, standing) = (vfs.rules().game, vfs.standing(id)?);
        (standing.mounts != Some(self.archive.verdict(game).is_mountable()))
            .then_some((game, standing))
    }

    fn name_in(&self, mut reply: Value) -> Value {
        reply["archive"] = self.at.path.to_string_lossy().into();
        reply
    }
}

/// Gives an archive's header and counts, and whether the game mounts it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Info {
    path: ArchivePath,
}

impl Tool for Info {
    const NAME: &str = "hpi_info";

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let opened = self.path.open(call)?;
        let info = opened.archive.info();
        let mut reply = json!(info);
        let remedy = match opened.standing(call) {
            Some((game, Standing { mounts, line, remedy, .. })) => {
                let key = if game == Game::Kingdoms { "kingdoms_mount" } else { "game_mount" };
                (reply[key]["mountable"], reply[key]["line"]) = (mounts.into(), line.into());
                remedy.iter().for_each(|remedy| reply[key]["remedy"] = json!(remedy.advice));
                remedy
            }
            None => {
                let verdict = info.kingdoms_mount.as_ref().unwrap_or(&info.game_mount.verdict);
                verdict.remedy().map(|remedy| remedy.widen())
            }
        };
        if let Some(step) = remedy.and_then(|remedy| call.advisor().step(&remedy)) {
            reply["step"] = json!(step);
        }
        Ok(opened.name_in(reply))
    }
}

/// Lists the files of one archive (.hpi, .ufo, .ccx, .gp3 or .kmp) in stored order.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    path: ArchivePath,
    /// A glob that ignores case, such as `*.fbi` or `features/**/*.tdf`.
    pattern: Option<String>,
}

impl Tool for List {
    const NAME: &str = "hpi_list";
    const PAGING: Option<Paging> = Some(Paging::WIDE);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let pattern = optional_word::<Pattern>("pattern", self.pattern.as_deref())?;
        let opened = self.path.open(call)?;
        // `Archive::listing` would read every member's method again for each page.
        let mut files = Vec::from_iter(opened.archive.tree().files());
        let total = files.len();
        files.retain(|file| pattern.as_ref().is_none_or(|pattern| pattern.matches(&file.path())));
        let page = call.window.page(&files, |&file| Member::from(file));
        let on_its_own = || opened.archive.verdict(Game::TotalAnnihilation).to_string();
        let verdict = opened.standing(call).map_or_else(on_its_own, |(_, standing)| standing.line);
        let reply = json!({"game_mount": verdict, "total": total, "matched": files.len()});
        Ok(page.into_reply("entries", opened.name_in(reply)))
    }
}

/// Writes one file of an archive to disk. A file that is already there with other contents is kept,
/// unless `overwrite` is set. To look at a file, `vfs_read` needs no copy.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ExtractFile {
    path: ArchivePath,
    /// The file's path in the archive, such as `units/armcom.fbi`.
    entry: String,
    /// The file to write, in a registered folder. A relative path starts at the game folder, where
    /// the game reads loose files ahead of every archive.
    output: ClientPath,
    /// Replace the output if it exists with other contents.
    overwrite: Option<bool>,
}

impl Tool for ExtractFile {
    const NAME: &str = "hpi_extract_file";
    const IS_READ_ONLY: bool = false;

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let opened = self.path.open(call)?;
        let entry = opened.archive.tree().file(&self.entry)?;
        let mut reply =
            self.output.write(call, self.overwrite, Some(&opened.at.path), |plan, path| {
                plan.add(path, entry)
            })?;
        reply["entry"] = json!(entry.path());
        Ok(opened.name_in(reply))
    }
}
