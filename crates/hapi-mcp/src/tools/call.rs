//! One call of a tool, with the arguments that many tools share.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use hapi_archive::OpenOptions;
use hapi_context::{Advisor, Snapshot};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{given, merged};
use crate::error::assistant;
use crate::game::{Game, Mount};
use crate::page::{Paging, Window};
use crate::{Error, Picture, Result, Server};

/// The most withheld links that a reply names.
const MAX_WITHHELD: usize = 20;

pub(super) struct Call<'a> {
    pub(super) server: &'a Server,
    /// The `game_data` argument.
    pub(super) game_name: Option<String>,
    pub(super) window: Window,
    /// What the tool has drawn for the client to look at.
    pub(super) picture: Cell<Option<Picture>>,
}

impl<'a> Call<'a> {
    /// Takes the shared arguments, and leaves the tool's own.
    pub(super) fn new(
        server: &'a Server,
        paging: Option<Paging>,
        arguments: &mut Map<String, Value>,
    ) -> Result<Call<'a>> {
        arguments.values_mut().for_each(make_whole);
        let game_name = given(take::<String>(arguments, "game_data")?);
        let window = match paging {
            Some(paging) => paging.window(take(arguments, "offset")?, take(arguments, "limit")?),
            None => Window::default(),
        };
        Ok(Call { server, game_name, window, picture: Cell::new(None) })
    }

    /// The JSON Schema properties of the shared arguments.
    pub(super) fn schema(paging: Option<Paging>) -> Vec<(&'static str, Value)> {
        let game = "The name of a game folder, from `vfs_game_data`. Leave it out for the default.";
        let mut properties =
            vec![("game_data", json!({"type": ["string", "null"], "description": game}))];
        if let Some(Paging { unit, usual, most }) = paging {
            let number = |text: String| json!({"type": ["integer", "null"], "minimum": 0, "description": text});
            let offset = format!("How many {unit} to pass over: the last reply's `next_offset`.");
            let limit = format!("The most {unit} to return: {usual} unless given, up to {most}.");
            properties.extend([("offset", number(offset)), ("limit", number(limit))]);
        }
        properties
    }

    pub(super) fn game(&self) -> Result<&'a Game> {
        self.server.game(self.game_name.as_deref())
    }

    pub(super) fn mount(&self) -> Result<Arc<Mount>> {
        self.game()?.mount(&self.server.sandbox)
    }

    /// What words a remedy's action, so that a command in it names the call's game, if it has one.
    pub(super) fn advisor(&self) -> Advisor {
        self.game().map_or_else(|_| assistant(), Game::advisor)
    }

    pub(super) fn open_options(&self) -> OpenOptions {
        OpenOptions { limits: self.server.limits, ..OpenOptions::default() }
    }

    /// Runs `answer` on the game. Its reply gains the order that picks Kingdoms' winners, and the
    /// links that were left out because they lead outside the sandbox.
    pub(super) fn ask(&self, answer: impl FnOnce(&Snapshot) -> Result<Value>) -> Result<Value> {
        self.ask_mount(|mount| answer(&mount.snapshot))
    }

    /// Like [`ask`](Self::ask), for an answer that has to know what is withheld.
    pub(super) fn ask_mount(&self, answer: impl FnOnce(&Mount) -> Result<Value>) -> Result<Value> {
        let mount = self.mount()?;
        let reply = merged(answer(&mount)?, json!(mount.snapshot.vfs().order()));
        Ok(note_withheld(&mount.withheld, reply))
    }
}

fn take<T: DeserializeOwned>(arguments: &mut Map<String, Value>, name: &str) -> Result<Option<T>> {
    let value = arguments.remove(name).unwrap_or_default();
    serde_json::from_value(value).map_err(Error::in_argument(name))
}

/// JSON Schema counts 2.0 as an integer, and some clients send every number that way.
fn make_whole(value: &mut Value) {
    if let Value::Array(items) = value {
        items.iter_mut().for_each(make_whole);
    } else if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0) {
        *value = (whole as i64).into();
    }
}

/// Fails if a part of the game is withheld. What is made from the rest, for the game or for a
/// friend, could be wrong.
pub(super) fn ensure_whole(mount: &Mount) -> Result<()> {
    mount.withheld.first().map_or(Ok(()), |link| Err(Error::Withheld(link.clone())))
}

pub(super) fn note_withheld(withheld: &[PathBuf], mut reply: Value) -> Value {
    if !withheld.is_empty() {
        let links = withheld.iter().take(MAX_WITHHELD).map(|link| link.to_string_lossy());
        reply["withheld"] = json!({
            "count": withheld.len(),
            "links": Vec::from_iter(links),
            "reason": "The game follows these links, but they lead outside the registered folders, \
                       so this reply leaves them out. Register their targets with --mount.",
        });
    }
    reply
}
