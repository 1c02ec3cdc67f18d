//! The user's named game folders.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Tool;
use crate::{Error, Result, Server};

/// Lists the user's contexts, which are named game folders. `vfs_game_data` tells which folders
/// this server may open.
#[derive(Deserialize, JsonSchema)]
pub(super) struct List {}

impl Tool for List {
    const NAME: &str = "ctx_list";

    fn run(self, server: &Server) -> Result<Value> {
        Ok(json!(server.contexts()?.listing()))
    }
}

/// Gives the alias, folder and game of the context that the user has in use.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Current {}

impl Tool for Current {
    const NAME: &str = "ctx_current";

    fn run(self, server: &Server) -> Result<Value> {
        let listing = server.contexts()?.listing();
        let current =
            listing.contexts.iter().find(|own| Some(&own.alias) == listing.current.as_ref());
        let why = || listing.problem.clone().unwrap_or("no context is in use".into());
        Ok(json!(current.ok_or_else(|| Error::NoGame(why()))?))
    }
}
