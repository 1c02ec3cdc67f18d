//! The two archives that kbot makes up: units or maps for another game, and the fix for clashes.
//! Each tool only plans, unless it is asked to write.

use hapi_defs::{Kind, LiftOptions};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{ensure_whole, note_withheld};
use super::host::ClientPath;
use super::{Call, Tool, advised, given, merged};
use crate::page::Paging;
use crate::{Error, Result};

/// The name that a lift is planned under when it has no output.
const PLANNED_NAME: &str = "lifted.ufo";

/// Packs units or maps with all that they need into one archive, to install in another game. With no
/// `output`, it gives the plan and writes nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Lift {
    /// What they are.
    #[schemars(extend("enum" = Kind::ALL))]
    kind: String,
    /// Their names or titles, or globs, in any case.
    names: Vec<String>,
    /// The game that it is for, by its name or its folder. What that has is left out, and nothing of
    /// it is overridden. Without this, everything is taken, and may override the game it goes into.
    r#for: Option<ClientPath>,
    /// Another name for the one unit, with its files and buttons.
    r#as: Option<String>,
    /// Take them as this archive has them, even where it loses to another. Without `for`, the result
    /// is then for this same game.
    from: Option<String>,
    /// Go on even if this game lacks something that is needed.
    incomplete: Option<bool>,
    /// The .ufo to write, in a registered folder. A relative path starts at the game folder, where
    /// the game would mount it.
    output: Option<ClientPath>,
    /// Replace the output if it exists with other contents.
    overwrite: Option<bool>,
}

impl Tool for Lift {
    const NAME: &str = "vfs_lift";
    const IS_READ_ONLY: bool = false;
    const PAGING: Option<Paging> = Some(Paging::WIDE);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let kind = self.kind.parse().map_err(Error::in_argument("kind"))?;
        let names = Vec::from_iter(self.names.iter().map(String::as_str));
        if names.is_empty() {
            return Err(Error::Arguments("names: name at least one".into()));
        }
        let (output, from) = (given(self.output), given(self.from.as_deref()));
        let path = output.as_ref().map_or(Ok(PLANNED_NAME.into()), |path| path.unchecked(call))?;
        let install = given(self.r#for).map(|name| name.game(call)).transpose()?;
        let source = call.mount()?;
        let target = install.as_ref().or(from.map(|_| &source));
        let options = LiftOptions {
            target: target.map(|target| target.snapshot.vfs()),
            rename: given(self.r#as.as_deref()),
            from,
            incomplete: self.incomplete == Some(true),
            follow_links: false,
        };
        let game = source.snapshot.require_definitions(&())?;
        let lift = hapi_defs::Lift::plan(game, kind, &names, path, options, &())?;

        let (mut reply, advisor) = (json!(lift), call.advisor());
        reply["findings"] =
            lift.findings.iter().map(|own| advised(&advisor, own, &own.remedy)).collect();
        let lists = ["carried", "buttons", "files", "lacking", "left_behind", "findings"];
        let mut reply = call.window.page_lists(reply, &lists);
        let both = || install.iter().chain([&source]);
        if let Some(output) = output.filter(|_| !lift.files.is_empty()) {
            both().try_for_each(|mount| ensure_whole(mount))?;
            reply = merged(
                reply,
                output.write(call, self.overwrite, None, |plan, at| {
                    plan.add_bytes(at, lift.as_bytes())
                })?,
            );
        }
        reply["written"] = reply["output"].clone();
        Ok(note_withheld(&Vec::from_iter(both().flat_map(|own| own.withheld.clone())), reply))
    }
}

/// Plans one archive that gives clashing weapons free IDs and clashing units free buttons, and changes
/// no mod. It writes nothing unless `write` is set.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Fix {
    /// Put the archive in the game folder, in place of the earlier fixes under `replaces`. Every
    /// player in a game needs the same one, so ask the user first.
    write: Option<bool>,
}

impl Tool for Fix {
    const NAME: &str = "vfs_fix";
    const IS_READ_ONLY: bool = false;
    const PAGING: Option<Paging> = Some(Paging::WIDE);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        call.ask_mount(|mount| {
            let (vfs, fix) = (mount.snapshot.vfs(), mount.snapshot.fix(&())?);
            let lists =
                ["renumbered", "buttons", "files", "unfixed", "unfixed_buttons", "replaces"];
            let mut reply = call.window.page_lists(fix, &lists);
            let (target, is_wanted) =
                (vfs.root().join(&fix.name), self.write == Some(true) && !fix.is_current);
            if is_wanted {
                // This also keeps the archive from being written through a link to outside.
                ensure_whole(mount)?;
                call.server.sandbox.writable(&target)?;
                fix.save(&target, &())?;
            }
            reply["written"] =
                json!((is_wanted && !fix.is_empty()).then(|| target.to_string_lossy()));
            Ok(reply)
        })
    }
}
