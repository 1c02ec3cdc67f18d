//! What the game's loaders make of a game folder.

use std::collections::BTreeMap;

use hapi_defs::{Code, Definition, Kind, Selection, Severity};
use hapi_vfs::Pattern;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::host::ClientPath;
use super::{Call, Tool, advised, given, optional_word};
use crate::page::Paging;
use crate::{Error, Result};

/// Lists the features, weapons, units or maps that Total Annihilation would load, each with its file, its
/// source, and the definitions that it displaced. `absent` has those that are installed but lost.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Defs {
    /// What to list.
    #[schemars(extend("enum" = Kind::ALL))]
    kind: String,
    /// Only this name, or those that match this glob, in any case. A displaced name counts too.
    name: Option<String>,
    /// Keys whose values to give, such as `BuildCostMetal` or `weapon1.damage.default`.
    fields: Option<Vec<String>>,
}

impl Tool for Defs {
    const NAME: &str = "vfs_defs";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let kind: Kind = self.kind.parse().map_err(Error::in_argument("kind"))?;
        let name = self.name.unwrap_or_default().parse().map_err(Error::in_argument("name"))?;
        call.ask(|game| {
            let all = game.require_definitions(&())?;
            let (found, absent) = (all.find(kind, &name), all.find_absent(kind, &name));
            let describe = |definition: &&Definition| {
                let mut reply = json!(definition);
                for keys in self.fields.iter().flatten() {
                    reply["values"][keys] = json!(all.value(definition, keys));
                }
                reply
            };
            let page = call.window.page(&found, describe);
            let reply = json!({
                "total": found.len(),
                "absent": absent[..absent.len().min(Paging::NARROW.usual)],
                "absent_total": absent.len(),
                "unreadable_files": all.problems.len(),
            });
            Ok(page.into_reply("definitions", reply))
        })
    }
}

/// Finds the faults that would stop the game or cost it content, errors first, each with its remedy. `by_code`
/// counts all errors and warnings, whatever the filters.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Check {
    /// Leave out the warnings, of which even a stock install has some.
    errors_only: Option<bool>,
    /// Only findings of this code, such as `weapon-id-clash`.
    code: Option<String>,
    /// Only findings whose path matches this glob.
    path: Option<String>,
    /// Only findings that an archive of this name, or matching this glob, has a part in.
    source: Option<String>,
    /// Also list the notes: oddities that the retail game has too.
    notes: Option<bool>,
    /// Also list what is held back because the base game is missing.
    held_back: Option<bool>,
    /// A mod's archive or work folder, to check as if it were installed. Its findings are `new`.
    with: Option<ClientPath>,
}

impl Tool for Check {
    const NAME: &str = "vfs_check";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let source: Option<Pattern> = optional_word("source", self.source.as_deref())?;
        let mut selection = Selection {
            codes: Vec::from_iter(optional_word::<Code>("code", self.code.as_deref())?),
            severity: (self.errors_only == Some(true)).then_some(Severity::Error),
            path: optional_word("path", self.path.as_deref())?,
            notes: self.notes == Some(true),
            held_back: self.held_back == Some(true),
            sources: Vec::new(),
        };
        call.ask_mount(|installed| {
            let (mut advisor, mut with_mod) = (call.game()?.advisor(), None);
            if let Some(addition) = given(self.with) {
                let addition = addition.existing(call)?;
                with_mod = Some(installed.with(&addition)?);
                advisor.invocation.game = advisor.invocation.game.word("--with").path(addition);
            }
            let game = with_mod.as_deref().unwrap_or(&installed.snapshot);
            if let Some(source) = &source {
                selection.sources = Selection::sources_named(game.vfs(), source)?;
            }
            let report = game.check(&())?;
            let mut by_code = BTreeMap::<&str, usize>::new();
            for group in report.groups() {
                *by_code.entry(group[0].code.name()).or_default() += group.len();
            }
            let found = report.select(&selection);
            let page = call.window.page(&found, |found| advised(&advisor, found, &found.remedy));
            let reply = json!({
                "game": report.game,
                "profile": report.profile,
                "loaded": report.loaded,
                "errors": report.errors,
                "warnings": report.warnings,
                "notes": report.notes,
                "held_back": report.held_back,
                "new_errors": report.new_errors,
                "new_warnings": report.new_warnings,
                "preflight": report.preflight,
                "by_code": by_code,
                "total": found.len(),
            });
            Ok(page.into_reply("findings", reply))
        })
    }
}
