//! The user's named game folders.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, Tool};
use crate::{Error, Result};

/// Lists the user's contexts, which are named game folders, and the folders that this server was
/// started on. `vfs_game_data` tells which of them it may open.
#[derive(Deserialize, JsonSchema)]
pub(super) struct List {}

impl Tool for List {
    const NAME: &str = "ctx_list";
    const IS_ABOUT_A_GAME: bool = false;

    fn run(self, call: &Call<'_>) -> Result<Value> {
        Ok(json!(call.server.contexts()?))
    }
}

/// Gives the alias, folder and game of the context that the user has in use.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Current {}

impl Tool for Current {
    const NAME: &str = "ctx_current";
    const IS_ABOUT_A_GAME: bool = false;

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let listing = call.server.contexts()?;
        let current =
            listing.contexts.iter().find(|own| Some(&own.alias) == listing.current.as_ref());
        let why = || listing.problem.clone().unwrap_or("no context is in use".into());
        Ok(json!(current.ok_or_else(|| Error::NoGame(why()))?))
    }
}
