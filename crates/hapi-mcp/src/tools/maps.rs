//! One map, installed or not. Each reply also has its facts under the Go tool's keys.

use std::num::NonZeroU32;

use hapi_defs::picture::{
    FeatureCount, FileKind, Input, Level, PreviewOptions, Rect, Remark, View,
};
use hapi_defs::{Definition, Definitions, Kind};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::host::ClientPath;
use super::pictures::{AssetPath, Drawn};
use super::{Call, Tool, advised, given, merged};
use crate::page::Paging;
use crate::{Picture, Result};

/// The longest side of a preview that is shown, and not written.
const SHOWN_SIDE: u32 = 1024;
/// How many features are under `top_features`.
const TOP_FEATURES: usize = 10;

fn total(features: &[FeatureCount]) -> usize {
    features.iter().map(|feature| feature.count).sum()
}

/// The map in force that has this `terrain`, if there is one.
fn installed<'a>(game: &'a Definitions, terrain: &Input<'_>) -> Option<&'a Definition> {
    let Input::Game(file) = terrain else { return None };
    let path = file.path();
    game.get(Kind::Maps, path.file_stem()).filter(|map| map.file.parent() == path.parent())
}

/// Describes a map: its sizes, heights, players and schemas, and its features, commonest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Describe {
    path: AssetPath,
}

impl Tool for Describe {
    const NAME: &str = "tnt_describe";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        self.path.ask(call, FileKind::Map, |game, input| {
            let map = game.pictures().map(input.clone()).describe()?;
            let placed = map.features.iter().filter(|feature| feature.count > 0);
            let go_keys = json!({
                "id_version": map.version,
                "attr_width": map.width_cells,
                "attr_height": map.height_cells,
                "tile_width": map.width_cells / 2,
                "tile_height": map.height_cells / 2,
                "pixel_width": map.width_px,
                "pixel_height": map.height_px,
                "unique_tiles": map.tiles,
                "height_min": map.min_height,
                "height_max": map.max_height,
                "height_mean": map.mean_height,
                "cells_below_sealevel": map.cells_under_water,
                "feature_table_size": map.features.len(),
                "placements": total(&map.features),
                "top_features": Vec::from_iter(placed.take(TOP_FEATURES)),
            });
            Ok(merged(call.window.page_lists(map, &["features"]), go_keys))
        })
    }
}

/// Draws a map with its features and numbered starts as a PNG, to look at or to keep as a file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Preview {
    path: AssetPath,
    /// The schema whose starts are marked, from 0. Leave it out for that of a full multiplayer game.
    schema: Option<i64>,
    /// The longest side in pixels. A picture that is shown has at most 1024; a file is full size.
    max_size: Option<u32>,
    /// Only this part, in pixels of the full-size map: x, y, width and height.
    crop: Option<[u16; 4]>,
    /// The file to write, in a registered folder. Leave it out to be shown the picture.
    output: Option<ClientPath>,
    /// Replace the output if it exists with other contents.
    overwrite: Option<bool>,
}

impl Tool for Preview {
    const NAME: &str = "tnt_preview";
    const IS_READ_ONLY: bool = false;

    fn run(self, call: &Call<'_>) -> Result<Value> {
        let output = given(self.output);
        let most = if output.is_some() { u32::MAX } else { SHOWN_SIDE };
        let mut side = self.max_size.filter(|&side| side > 0).unwrap_or(most).min(most);
        // To the Go tool, a negative number is no schema in particular.
        let schema = self.schema.and_then(|number| number.try_into().ok());
        let crop = self.crop.map(|[x, y, width, height]| Rect {
            x: x.into(),
            y: y.into(),
            width: width.into(),
            height: height.into(),
        });
        self.path.ask(call, FileKind::Map, |game, input| {
            let map = game.pictures().map(input.clone());
            // This comes first, so that a map of Kingdoms is refused as that.
            let has_ota = map.describe()?.ota.is_some();
            let game = game.definitions(&())?;
            let (preview, bytes) = loop {
                let (view, mut bytes) =
                    (View { crop, max_size: NonZeroU32::new(side) }, Vec::new());
                let options = PreviewOptions { view, schema, hide_starts: false };
                let preview = map.preview(game, &options, &mut bytes)?;
                if output.is_some() || bytes.len() <= Picture::MAX_LEN {
                    break (preview, bytes);
                }
                side = side * 3 / 4;
            };
            let delivered = Drawn { input, extension: "png", bytes }.deliver(
                call,
                output.as_ref(),
                self.overwrite,
            )?;
            let go_keys = json!({
                "sprites_painted": preview.drawn,
                "sprites_missing": total(&preview.outlined),
                "start_positions": preview.starts,
                "sister_ota_found": has_ota,
                "overlay_applied": true,
            });
            Ok(merged(merged(json!(preview), delivered), go_keys))
        })
    }
}

/// Checks one map against the game, whether or not it is installed, and gives advice on its starts,
/// settings and tiles. `unchecked` says what could not be checked.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Lint {
    path: AssetPath,
    /// Its settings, if they are not in the .ota file of the same name beside it.
    ota_path: Option<AssetPath>,
    /// Set this to false to leave out the advice on the .ota file.
    quality: Option<bool>,
    /// Only identical tiles are found, so a number above 0 just adds a line to `unchecked`.
    similarity: Option<f64>,
}

impl Tool for Lint {
    const NAME: &str = "tnt_lint";
    const PAGING: Option<Paging> = Some(Paging::NARROW);

    fn run(self, call: &Call<'_>) -> Result<Value> {
        self.path.ask(call, FileKind::Map, |game, input| {
            let (all, map) = (game.definitions(&())?, game.pictures().map(input.clone()));
            let mut lint = match given(self.ota_path) {
                Some(path) => {
                    let settings = path.find(call, game.pictures(), FileKind::MapSettings)?;
                    map.with_settings(settings).lint(all)?
                }
                None => match installed(all, input).map(|map| game.lint(map)).transpose()? {
                    Some(Some(kept)) => kept.clone(),
                    _ => map.lint(all)?,
                },
            };
            if self.similarity.is_some_and(|threshold| threshold > 0.0) {
                lint.unchecked.push("tiles that are similar, and not identical".into());
            }
            let is_wanted = |own: &&Remark| {
                self.quality != Some(false)
                    || own.severity != Level::Advice
                    || own.path == input.to_string()
            };
            let (found, advisor) =
                (Vec::from_iter(lint.findings.iter().filter(is_wanted)), call.advisor());
            let page = call.window.page(&found, |own| advised(&advisor, own, &own.remedy));
            Ok(page
                .into_reply("findings", merged(json!(lint), json!({"issue_count": found.len()}))))
        })
    }
}
