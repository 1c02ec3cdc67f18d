//! What a definition needs, and what uses it.

use std::mem;

use hapi_defs::{Kind, Name};
use hapi_vfs::GamePath;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, Tool, optional_word};
use crate::page::Paging;
use crate::{Error, Result};

/// Lists every file and definition that a unit, weapon, feature or map needs, with where each comes
/// from, and says which are missing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Needs {
    /// What it is.
    #[schemars(extend("enum" = Kind::ALL))]
    kind: String,
    /// Its name, in any case.
    name: String,
}

impl Tool for Needs {
    const NAME: &str = "vfs_needs";
    const PAGING: Option<Paging> = Some(Paging::WIDE);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let kind = self.kind.parse().map_err(Error::in_argument("kind"))?;
        call.ask(|game| {
            let all = game.require_definitions(&())?;
            let mut report = all.needs(all.require(kind, &self.name)?, &())?;
            let needs = mem::take(&mut report.needs);
            let mut reply = json!(report);
            reply["total"] = needs.len().into();
            reply["missing"] = needs.iter().filter(|need| !need.resolved).count().into();
            Ok(call.window.page(&needs, |need| need).into_reply("needs", reply))
        })
    }
}

/// Lists what refers to a unit, weapon, feature, map or file, such as the builders of a unit.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct UsedBy {
    /// What it is: `units`, `weapons`, `features`, `maps` or, if left out, `file`.
    kind: Option<String>,
    /// Its name or, for a file, its path in the game.
    name: String,
}

impl Tool for UsedBy {
    const NAME: &str = "vfs_used_by";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let kind = self.kind.as_deref().filter(|&kind| Name(kind) != Name("file"));
        let kind = optional_word::<Kind>("kind", kind)?;
        call.ask(|game| {
            let all = game.require_definitions(&())?;
            let mut report = match kind {
                Some(kind) => all.used_by(kind, &self.name, &())?,
                None => all.used_by_file(&GamePath::new(&self.name), &())?,
            };
            let users = mem::take(&mut report.used_by);
            let mut reply = json!(report);
            reply["total"] = users.len().into();
            Ok(call.window.page(&users, |user| user).into_reply("used_by", reply))
        })
    }
}
