//! A map with its features and starts, as a game would show it.

use std::io::Write;

use foldhash::HashMap;
use hapi_formats::draw::{self, Feature, Scene, View};
use hapi_formats::ota::{self, Schema};
use hapi_formats::tnt::{Layout, Terrain};
use hapi_vfs::Progress;

use super::description::FeatureCount;
use super::fault::Fault;
use super::map::Map;
use crate::{Definition, Definitions, Kind, Name, Result};

/// What to show in a preview.
#[derive(Clone, Copy, Debug, Default)]
pub struct PreviewOptions {
    /// The part of the map, and the size.
    pub view: View,
    /// The schema whose starts and features are shown. By default, that of a full multiplayer game.
    pub schema: Option<usize>,
    /// Leave the starts unmarked.
    pub hide_starts: bool,
}

/// What a preview shows. The counts are for the whole map, whatever part of it was drawn.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Preview {
    /// The picture's width.
    pub width: u32,
    /// The picture's height.
    pub height: u32,
    /// The schema, unless the map has none.
    pub schema: Option<usize>,
    /// How many starts are marked.
    pub starts: usize,
    /// How many features are drawn with their art.
    pub drawn: usize,
    /// The features that are only outlined, since they have no definition or no art.
    pub outlined: Vec<FeatureCount>,
    /// Why the game cannot use the map's `.ota`, if it cannot.
    pub ota_fault: Option<String>,
}

/// The features that the game would put on a map.
pub(super) struct Population<'a> {
    /// The name of each kind, and its definition in force.
    pub kinds: Vec<(String, Option<&'a Definition>)>,
    pub rules: Vec<Feature>,
    /// Each one's cell and kind, in the order of drawing.
    pub placed: Vec<draw::Placement>,
}

impl Map<'_> {
    /// Writes it as a PNG, with each feature as the definition in force in `game` makes it look.
    pub fn preview(
        &self,
        game: &Definitions,
        options: &PreviewOptions,
        out: impl Write,
    ) -> Result<Preview> {
        self.draw(game, &self.read(Terrain::read)?, options, out)
    }

    /// Like [`preview`](Self::preview), for a caller that has not loaded the game. It loads only
    /// the features.
    pub fn preview_alone(
        &self,
        options: &PreviewOptions,
        out: impl Write,
        progress: &dyn Progress,
    ) -> Result<Preview> {
        let (terrain, game) = rayon::join(
            || self.read(Terrain::read),
            || Definitions::load_features(self.pictures.vfs(), progress),
        );
        self.draw(&game?, &terrain?, options, out)
    }

    fn draw(
        &self,
        game: &Definitions,
        terrain: &Terrain,
        options: &PreviewOptions,
        out: impl Write,
    ) -> Result<Preview> {
        let settings = self.read_settings()?;
        let schemas = settings.schemas();
        let schema = match options.schema {
            None => ota::usual_schema(&schemas),
            Some(wanted) => Some(*schemas.get(wanted).ok_or_else(|| {
                self.terrain.blame(Fault::NoSuchSchema { wanted, total: schemas.len() })
            })?),
        };
        let Population { kinds, rules, placed } = self.populate(game, terrain.layout(), schema)?;
        let starts =
            schema.filter(|_| !options.hide_starts).map(|it| it.starts()).unwrap_or_default();

        let (palette, blame) = (self.pictures.palette()?, |error| self.terrain.blame(error));
        let mut scene = Scene::new(terrain, &palette, options.view).map_err(blame)?;
        let art = |kind: usize| self.pictures.feature_art(kinds[kind].1?);
        let tally = scene.add_features(&rules, &placed, art).map_err(blame)?;
        scene.add_starts(&starts);
        let (width, height) = scene.write_png(out).map_err(blame)?;

        let outlined = kinds.into_iter().map(|(name, _)| name).zip(tally.outlined);
        Ok(Preview {
            width,
            height,
            schema: schema.map(|schema| schema.number),
            starts: starts.len(),
            drawn: tally.drawn,
            outlined: FeatureCount::commonest_first(outlined.filter(|&(_, count)| count > 0)),
            ota_fault: settings.fault(),
        })
    }

    pub(super) fn populate<'g>(
        &self,
        game: &'g Definitions,
        layout: &Layout,
        schema: Option<Schema<'_>>,
    ) -> Result<Population<'g>> {
        let mut names = layout.feature_names().to_vec();
        let mut positions: HashMap<Name, usize> =
            names.iter().cloned().map(Name).zip(0..).collect();
        let mut added = Vec::new();
        for ota::Placement { name, cell: (x, y), .. } in schema.iter().flat_map(Schema::features) {
            let kind = *positions.entry(Name(name.value().into_owned())).or_insert_with(|| {
                names.push(name.value().into_owned());
                names.len() - 1
            });
            added.push((x, y, kind));
        }
        let definitions: Vec<_> = names.iter().map(|name| game.get(Kind::Features, name)).collect();
        let rule =
            |definition: &Option<&Definition>| definition.map(|it| Feature::of(it.section()));
        let rules: Vec<Feature> =
            definitions.iter().map(rule).map(Option::unwrap_or_default).collect();
        let placed =
            draw::place(layout, &rules, &added).map_err(|error| self.terrain.blame(error))?;
        Ok(Population { kinds: names.into_iter().zip(definitions).collect(), rules, placed })
    }
}
