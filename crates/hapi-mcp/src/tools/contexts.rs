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
        let contexts = server.contexts()?;
        let all = Vec::from_iter(contexts.by_alias.values());
        Ok(json!({"count": all.len(), "current": contexts.current, "contexts": all}))
    }
}

/// Gives the alias, folder and game of the context that the user has in use.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Current {}

impl Tool for Current {
    const NAME: &str = "ctx_current";

    fn run(self, server: &Server) -> Result<Value> {
        let mut contexts = server.contexts()?;
        let current = contexts.current.and_then(|alias| contexts.by_alias.remove(&alias));
        current.ok_or_else(|| Error::Contexts("no context is in use; see `kbot ctx`".into()))
    }
}
