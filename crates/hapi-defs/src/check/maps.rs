//! Maps that the game does not list or cannot start, and features that hide each other.

use foldhash::fast::RandomState;
use hapi_formats::ota::{self, SchemaKind};
use hapi_vfs::Depth;
use indexmap::IndexMap;

use super::units::lacks_section;
use crate::folders::{MAPS, data_path};
use crate::model::{data_file, first_places, listed};
use crate::words::{count, excerpt};
use crate::{Code, Definition, Definitions, Displaced, Finding, Place, Reason, Stops};

pub(super) fn check(game: &Definitions, maps: &[Definition]) -> Vec<Finding> {
    // What follows a syntax error is missing only because of that.
    let parsed = maps.iter().filter(|map| map.text.document().error().is_none());
    let mut findings: Vec<Finding> = parsed.flat_map(unplayable).collect();
    let headless = game.loaded.headless_maps.iter();
    findings.extend(
        headless.map(|file| {
            lacks_section(Code::MapNoHeader, file, ota::HEADER).stopping(Stops::MapList)
        }),
    );
    findings.extend(without_settings(game));
    findings.extend(duplicate_features(game));
    findings
}

/// What keeps a map from being played, by its settings alone. A mission is opened by its campaign.
fn unplayable(map: &Definition) -> Vec<Finding> {
    let schemas = ota::schemas(map.section());
    let at =
        |code, line, message: String| Finding::at(code, Place::at(map.text.file(), line), message);
    let network: Vec<_> =
        schemas.iter().filter(|schema| schema.kind == SchemaKind::Network).collect();
    let Some(first) = network.first() else {
        let (line, fault) = match schemas.first() {
            _ if schemas.iter().any(|schema| schema.kind == SchemaKind::Mission) => {
                return Vec::new();
            }
            Some(first) => (first.section.line(), "no schema has a Type that the game knows"),
            None => (map.line, "it has no [Schema 0]"),
        };
        return vec![at(Code::MapNoSchema, line, format!("{fault}, so the map never appears"))];
    };

    let mut findings = Vec::new();
    if map.name.contains('.') {
        let message =
            format!("it is listed, but the game then opens {}", data_path(MAPS, &map.name, "ota"));
        findings.push(Finding::at(Code::MapDottedName, map.text.file(), message));
    }
    let starts: Vec<_> = network.iter().map(|schema| schema.starts()).collect();
    if starts.iter().all(Vec::is_empty) {
        let message = "no network schema has a start position, so the map cannot be played";
        findings.push(at(Code::MapNoStart, first.section.line(), message.into()));
    }
    for (schema, starts) in network.iter().zip(starts) {
        if let Some((missing, start)) =
            (1..).zip(starts).find(|(number, start)| start.number != *number)
        {
            let message = format!(
                "[Schema {}] has StartPos{} and no StartPos{missing}",
                schema.number, start.number
            );
            findings.push(at(Code::MapStartGap, start.line, message));
        }
    }
    findings
}

fn without_settings(game: &Definitions) -> impl Iterator<Item = Finding> {
    let terrains = first_places(listed(game.vfs(), MAPS, Depth::TopLevel, "tnt"));
    terrains.into_iter().filter(|terrain| terrain.size() > 0).filter_map(|terrain| {
        let settings = data_path(MAPS, terrain.name(), "ota");
        data_file(game.vfs(), &settings).is_none().then(|| {
            let message = format!("there is no {settings}, so the map never appears");
            Finding::at(Code::MapMissingSettings, terrain, message).unless_base_supplies()
        })
    })
}

/// One finding for each pair of files, since a copied file repeats dozens of features.
fn duplicate_features(game: &Definitions) -> Vec<Finding> {
    let mut pairs = IndexMap::<_, Vec<(&Displaced, &Definition)>, RandomState>::default();
    for winner in &game.features {
        for lost in winner.displaced.iter().filter(|lost| lost.reason == Reason::ListedLater) {
            pairs
                .entry((lost.text.file().id(), winner.text.file().id()))
                .or_default()
                .push((lost, winner));
        }
    }
    pairs.sort_unstable_keys();
    let finding = |mut losses: Vec<(&Displaced, &Definition)>| {
        losses.sort_by_key(|(lost, _)| lost.line);
        let (first, winner) = losses[0];
        let mut message =
            format!("{} is listed first, and wins {}", winner.text.place(), excerpt(&first.name));
        if losses.len() > 1 {
            message += &format!(" and {}", count(losses.len() - 1, "other feature"));
        }
        Finding {
            names: losses.iter().map(|(lost, _)| lost.name.clone()).collect(),
            subjects: losses.iter().map(|&(_, winner)| winner.into()).collect(),
            ..Finding::at(Code::FeatureDuplicate, first.text.place(), message)
                .against(winner.text.place())
        }
    };
    pairs.into_values().map(finding).collect()
}
