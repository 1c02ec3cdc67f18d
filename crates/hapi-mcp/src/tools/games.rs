//! The registered game folders.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::call::note_withheld;
use super::{Call, Tool, advised};
use crate::Result;
use crate::game::{Game, Mount};
use crate::page::{Paging, Window};

/// Lists the game folders that this server knows, or only `game_data`. Each comes with its archives
/// in mount order, highest priority first, and those that the game skips, with the reason and the
/// remedy.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GameData {}

impl Tool for GameData {
    const NAME: &str = "vfs_game_data";
    const PAGING: Option<Paging> = Some(Paging::WIDE);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let server = call.server;
        let games: Vec<&Game> = match call.game_name {
            Some(_) => vec![call.game()?],
            None => server.games.iter().collect(),
        };
        let window = call.window.shared_by(games.len());
        let describe = |game: &Game| {
            // One folder that has gone does not hide the others.
            let mut reply = match game.mount(&server.sandbox) {
                Ok(mount) => archives(game, &mount, window),
                Err(error) => json!({"error": error.explained()}),
            };
            reply["name"] = game.name.as_str().into();
            reply["is_default"] = server.game(None).is_ok_and(|own| own.name == game.name).into();
            reply
        };
        Ok(json!({
            "count": games.len(),
            "game_data": Vec::from_iter(games.into_iter().map(describe)),
            "folders": Vec::from_iter(server.sandbox.folders().map(|path| path.to_string_lossy())),
        }))
    }
}

/// The `archives` report, with its lists paged side by side.
fn archives(game: &Game, mount: &Mount, window: Window) -> Value {
    let (report, advisor) = (mount.snapshot.archives(), game.advisor());
    let mut reply = json!(report);
    let skipped = report.skipped_archives.iter();
    reply["skipped_archives"] = skipped.map(|own| advised(&advisor, own, &own.remedy)).collect();
    reply["mounted"] = report.mount_order.len().into();
    reply["skipped"] = report.skipped_archives.len().into();
    let lists = ["mount_order", "skipped_archives", "disputes", "problems"];
    note_withheld(&mount.withheld, window.page_lists(reply, &lists))
}
