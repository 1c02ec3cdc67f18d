//! Maps that the game cannot start, and features that hide each other.

use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::fast::RandomState;
use hapi_vfs::{File, Progress, Vfs};
use indexmap::IndexMap;
use rayon::prelude::*;

use crate::load::{Feature, Features, TextReader, data_file, data_path};
use crate::name::Name;
use crate::tnt::{self, TerrainError};
use crate::words::list;
use crate::{Code, Error, Finding, Result};

/// The most feature names that one check reads from all the maps' tables.
pub const MAX_MAP_FEATURES: usize = 10_000_000;

/// The `.ota` files that are maps. An empty one only hides another.
pub(super) fn load<'a>(files: &[File<'a>], reader: &mut TextReader<'_>) -> Result<Vec<File<'a>>> {
    reader.read(files, |file, _| (file.size() > 0).then_some(file).into_iter().collect())
}

pub(super) fn check(
    vfs: &Vfs,
    maps: &[File<'_>],
    features: &Features<'_>,
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let names_read = AtomicUsize::new(0);
    let by_map = maps.par_iter().map(|&map| {
        progress.proceed()?;
        let findings = check_map(vfs, map, features, &names_read);
        if names_read.load(Ordering::Relaxed) > MAX_MAP_FEATURES {
            return Err(Error::TooManyMapFeatures);
        }
        Ok(findings)
    });
    let by_map: Vec<Vec<Finding>> = by_map.collect::<Result<_>>()?;
    Ok(by_map.into_iter().flatten().chain(duplicates(features)).collect())
}

fn check_map(
    vfs: &Vfs,
    map: File<'_>,
    features: &Features<'_>,
    names_read: &AtomicUsize,
) -> Vec<Finding> {
    let Some(terrain) = data_file(vfs, "maps", map.name(), "tnt") else {
        let message = format!(
            "it needs {}; the map cannot start without it",
            data_path("maps", map.name(), "tnt")
        );
        return vec![Finding::in_file(Code::MapMissingTerrain, map, message)];
    };
    let split = (terrain.source().priority() != map.source().priority()).then(|| {
        let message = format!("its terrain comes from {}", terrain.source().name());
        Finding::in_file(Code::MapSplitSources, map, message)
    });
    split.into_iter().chain(check_terrain(terrain, features, names_read)).collect()
}

fn check_terrain(
    terrain: File<'_>,
    features: &Features<'_>,
    names_read: &AtomicUsize,
) -> Option<Finding> {
    let opened = terrain.entry().open().map_err(|error| TerrainError::Io(error.into()));
    match opened.and_then(tnt::feature_names) {
        Err(TerrainError::Io(error)) => Some(Finding::unreadable(terrain, &error.into())),
        Err(error) => Some(Finding::in_file(
            Code::CorruptFile,
            terrain,
            format!("{error}; the game stops at this map"),
        )),
        Ok(names) => {
            names_read.fetch_add(names.len(), Ordering::Relaxed);
            let names = names.into_iter().map(Name::new);
            let missing: Vec<Name> =
                names.filter(|name| !features.in_force.contains_key(name)).collect();
            (!missing.is_empty()).then(|| {
                let message =
                    format!("nothing defines {}; the game stops at this map", list(&missing));
                Finding::in_file(Code::MapMissingFeature, terrain, message)
            })
        }
    }
}

/// One finding for each pair of files, since a copied file repeats dozens of features.
fn duplicates(features: &Features<'_>) -> Vec<Finding> {
    let mut pairs =
        IndexMap::<(File<'_>, File<'_>), (&Feature<'_>, Vec<&Name>), RandomState>::default();
    for lost in &features.duplicates {
        let winner = features.in_force[&lost.name].place;
        let files = (lost.place.file, winner.file);
        pairs.entry(files).or_insert((lost, Vec::new())).1.push(&lost.name);
    }
    let finding = |(first, names): (&Feature<'_>, Vec<&Name>)| {
        let winner = features.in_force[&first.name].place;
        let message = format!("{winner} is listed first, and wins {}", list(&names));
        Finding::at(Code::FeatureDuplicate, first.place, message)
    };
    pairs.into_values().map(finding).collect()
}
