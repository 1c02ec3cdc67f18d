//! Terrain that is damaged, that comes from another source than its map, or that places too much.

use hapi_formats::draw::MAX_MODELS;
use hapi_formats::ota::{self, Schema};
use hapi_formats::tnt::{Layout, TerrainError};
use hapi_vfs::{File, Progress};
use rayon::prelude::*;

use super::gapless::Gapless;
use super::outcome::Outcome;
use crate::model::{data_file, terrain_fault};
use crate::words::count;
use crate::{Code, Definition, Definitions, Finding, Kind, Resolution, Result, Stops};

/// Larger terrain is left to the search for damage, which uses all cores and can be cancelled.
const LARGEST_DECODED_WHOLE: u64 = 32 << 20;

/// How much of each file of terrain is decoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// What the rules look at.
    Layout,
    /// The pictures between those parts too, which spares the search for damage a second pass.
    Whole,
}

pub(super) fn check(
    game: &Definitions,
    maps: &[Definition],
    reading: Reading,
    progress: &dyn Progress,
) -> Result<Outcome> {
    let by_map = maps.par_iter().with_max_len(1).map(|map| {
        progress.proceed()?;
        check_map(game, map, reading)
    });
    let mut all = Outcome::default();
    by_map.collect::<Result<Vec<_>>>()?.into_iter().for_each(|outcome| all.add(outcome));
    Ok(all)
}

fn check_map(game: &Definitions, map: &Definition, reading: Reading) -> Result<Outcome> {
    let (subject, mut outcome) = (game.terrain_of(map), Outcome::default());
    // Terrain that is missing, or has no header, is a reference that fails.
    let Some(terrain) = subject.path.as_ref().and_then(|path| data_file(game.vfs(), path)) else {
        return Ok(outcome);
    };
    let layout = read(terrain, reading, &mut outcome);
    if let Ok(layout) = &layout {
        game.loaded.assets.learn_terrain(terrain, layout)?;
    }
    if !matches!(game.inspect(terrain, &subject)?, Resolution::File(_)) {
        return Ok(outcome);
    }

    if terrain.source().id() != map.origin.id {
        let message = format!("its terrain comes from {}", terrain.source().name());
        outcome.findings.push(
            Finding::at(Code::MapSplitSources, map.text.file(), message).against(terrain.into()),
        );
    }
    outcome.findings.extend(match layout {
        Ok(layout) => too_many_models(game, terrain, &layout, &ota::schemas(map.section())),
        Err(error) => Some(
            Finding::at(Code::CorruptFile, terrain, terrain_fault(error)).stopping(Stops::ThisMap),
        ),
    });
    Ok(outcome)
}

/// Reads the layout, and notes in `outcome` if that has proved the whole file sound.
fn read(
    terrain: File<'_>,
    reading: Reading,
    outcome: &mut Outcome,
) -> Result<Layout, TerrainError> {
    let is_worth_it =
        terrain.source().archive().is_some() && terrain.size() <= LARGEST_DECODED_WHOLE;
    let read = terrain.entry().read_with(|reader| {
        if reading == Reading::Layout || !is_worth_it {
            return Layout::read(reader);
        }
        let mut reader = Gapless::new(reader);
        let layout = Layout::read(&mut reader)?;
        outcome.decoded.extend(reader.reaches(terrain.size()).then(|| terrain.id()));
        Ok(layout)
    });
    read.map_err(std::io::Error::from)?
}

fn too_many_models(
    game: &Definitions,
    terrain: File<'_>,
    layout: &Layout,
    schemas: &[Schema<'_>],
) -> Option<Finding> {
    let has_model = |name: &str| {
        game.get(Kind::Features, name).is_some_and(|feature| feature.field("object").is_some())
    };
    let table: Vec<bool> = layout.feature_names().iter().map(|name| has_model(name)).collect();
    let in_terrain = if table.contains(&true) {
        layout.placements().filter(|&(.., index)| table[index]).count()
    } else {
        0
    };
    let added = schemas.iter().filter(|_| !layout.ignores_ota_features());
    let added = added
        .map(|schema| schema.features().filter(|placed| has_model(&placed.name.value())).count());
    let models = in_terrain + added.max().unwrap_or(0);
    (models > MAX_MODELS).then(|| {
        let message = format!(
            "it places {} with models, and the game places only {MAX_MODELS}",
            count(models, "feature")
        );
        Finding::at(Code::MapModelLimit, terrain, message)
    })
}
