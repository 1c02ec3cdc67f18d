//! What the game's loaders make of a game folder.

use std::collections::BTreeMap;

use hapi_defs::{Code, Finding, Kind};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, Tool, optional_glob};
use crate::page::Paging;
use crate::{Error, Result};

/// Lists the features, weapons or units that Total Annihilation would load, each with its file, its
/// source, and the definitions that it displaced.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Defs {
    /// What to list.
    #[schemars(extend("enum" = Kind::ALL))]
    kind: String,
    /// Only this name, or those that match this glob, in any case. A displaced name counts too.
    name: Option<String>,
}

impl Tool for Defs {
    const NAME: &str = "vfs_defs";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let kind: Kind = self.kind.parse().map_err(Error::in_argument("kind"))?;
        let name = optional_glob(self.name.as_deref())?;
        call.ask(|game| {
            let all = game.definitions(&())?;
            let found = name
                .as_ref()
                .map_or_else(|| all.of(kind).iter().collect(), |name| all.find(kind, name));
            let page = call.window.page(&found, |found| found);
            let reply = json!({"total": found.len(), "unreadable_files": all.problems.len()});
            Ok(page.into_reply("definitions", reply))
        })
    }
}

/// Finds the faults that would stop the game or cost it content, errors first, each with its remedy. `by_code`
/// counts all findings, whatever the filters.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Check {
    /// Leave out the warnings, of which even a stock install has some.
    errors_only: Option<bool>,
    /// Only findings of this code, such as `weapon-id-clash`.
    code: Option<String>,
    /// Only findings whose path matches this glob.
    path: Option<String>,
}

impl Tool for Check {
    const NAME: &str = "vfs_check";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let code = self.code.filter(|code| !code.is_empty()).map(|code| code.parse::<Code>());
        let code = code.transpose().map_err(Error::in_argument("code"))?;
        let path = optional_glob(self.path.as_deref())?;
        let is_wanted = |finding: &&Finding| {
            (finding.is_error() || self.errors_only != Some(true))
                && code.is_none_or(|code| finding.code == code)
                && path.as_ref().is_none_or(|path| path.matches(&finding.path))
        };
        call.ask(|game| {
            let report = game.check(&())?;
            let mut by_code = BTreeMap::<&str, usize>::new();
            for group in report.groups() {
                *by_code.entry(group[0].code.name()).or_default() += group.len();
            }
            let found: Vec<&Finding> = report.findings.iter().filter(is_wanted).collect();
            let registered = call.game()?;
            let page = call.window.page(&found, |found| registered.advised(found, &found.remedy));
            let reply = json!({
                "game": report.game,
                "profile": report.profile,
                "loaded": report.loaded,
                "errors": report.errors,
                "warnings": report.warnings,
                "by_code": by_code,
                "total": found.len(),
            });
            Ok(page.into_reply("findings", reply))
        })
    }
}
