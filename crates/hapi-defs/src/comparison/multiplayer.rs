//! The checksums by which the game decides that two players have the same unit or map.
//!
//! They are good for comparing installs. They need not be the game's own numbers, since the analyses
//! disagree on where a section's text ends.

use std::collections::BTreeMap;

use foldhash::HashMap;
use hapi_archive::FileChecksum;
use hapi_formats::ota::{self, SchemaKind};
use hapi_formats::tnt::Layout;
use hapi_vfs::{Depth, File, Progress};
use rayon::prelude::*;

use super::definitions::{Key, pair_up};
use crate::folders::data_path;
use crate::model::{data_file, listed};
use crate::reference::UNIT_WEAPONS;
use crate::words::list;
use crate::{Category, Definition, Definitions, Kind, Name, Result, Subject};

/// The part of a unit that is compared by itself. All others are compared as their XOR.
const UNIT_FILE: &str = "file";

/// What goes into the checksums of one unit or map, by a name that a user knows it by.
/// A part that cannot be read has no value.
pub(super) type Parts = BTreeMap<String, Option<u32>>;

/// A unit that would be switched off in a game between two installs, or a map that they cannot play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Mismatch {
    /// Which of the two it is.
    pub kind: Category,
    /// Its name.
    pub name: String,
    /// What differs.
    pub why: String,
}

/// Every unit, and every map that can be played over a network.
pub(super) fn checksums(game: &Definitions, progress: &dyn Progress) -> Result<Vec<(Key, Parts)>> {
    let vfs = game.vfs();
    let mut pages = listed(vfs, &vfs.rules().profile.folders.guis, Depth::TopLevel, "gui");
    pages.sort_by_key(|page| Name(page.name()));
    // In reverse, so that the first of a name stays.
    let weapons = game.loaded.weapons.all.iter().rev();
    let weapons =
        weapons.map(|weapon| (&weapon.name, checksum(weapon.text.section().body()))).collect();
    let is_networked = |map: &&Definition| {
        ota::schemas(map.section()).iter().any(|schema| schema.kind == SchemaKind::Network)
    };
    let all: Vec<_> = game.units.iter().chain(game.maps.iter().filter(is_networked)).collect();
    let parts = |definition: &&Definition| {
        progress.proceed()?;
        let parts = match definition.kind {
            Kind::Units => of_unit(game, definition, &pages, &weapons),
            _ => of_map(game, definition),
        };
        Ok(((definition.kind, Name(definition.name.clone())), parts))
    };
    all.par_iter().with_max_len(4).map(parts).collect()
}

/// `pages` are sorted by name.
fn of_unit(
    game: &Definitions,
    unit: &Definition,
    pages: &[File<'_>],
    weapons: &HashMap<&Name, u32>,
) -> Parts {
    let (vfs, name, profile) = (game.vfs(), unit.name.as_str(), &game.vfs().rules().profile);
    let xor = |files: &[File<'_>]| {
        files.iter().try_fold(0, |sum, file| Some(sum ^ checksum(&file.read().ok()?)))
    };
    let script =
        Subject::new(Category::Script, name, profile).path.and_then(|path| data_file(vfs, &path));
    let download = data_file(vfs, &data_path(&profile.folders.download, name, "tdf"));
    let pages = &pages[pages.partition_point(|page| Name(page.name()) < Name(name))..];
    let own_pages =
        pages.iter().take_while(|page| Name(page.name()).strip_prefix(name).is_some()).count();
    let files = [
        (UNIT_FILE, xor(&[unit.text.file()])),
        ("script", xor(script.as_slice())),
        ("pages", xor(&pages[..own_pages])),
        ("download", xor(download.as_slice())),
    ];
    let named = UNIT_WEAPONS.into_iter().filter_map(|key| {
        let weapon = Name(unit.value(key)?.into_owned());
        Some((
            format!("{key} {}", weapon.as_str().to_ascii_uppercase()),
            Some(*weapons.get(&weapon)?),
        ))
    });
    let all = files.into_iter().map(|(part, value)| (part.to_owned(), value)).chain(named);
    all.filter(|(_, value)| *value != Some(0)).collect()
}

fn of_map(game: &Definitions, map: &Definition) -> Parts {
    let of_terrain = |file: File<'_>| {
        let layout = Layout::read(file.open().ok()?).ok()?;
        Some(layout.checksummed_parts().into_iter().fold(0, |sum, part| sum ^ checksum(part)))
    };
    let terrain = game.terrain_of(map).path.and_then(|path| data_file(game.vfs(), &path));
    // Two installs that both lack the file do not differ in it.
    let terrain = terrain.map_or(Some(0), of_terrain);
    let settings = Some(checksum(map.section().body()));
    [("settings".into(), settings), ("terrain".into(), terrain)].into()
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut checksum = FileChecksum::default();
    checksum.update(bytes);
    checksum.value()
}

/// Units first, each by name.
pub(super) fn mismatches(a: Vec<(Key, Parts)>, b: Vec<(Key, Parts)>) -> Vec<Mismatch> {
    let mismatch = |((kind, Name(name)), sides): (Key, [Option<Parts>; 2])| {
        let why = match sides {
            [Some(a), Some(b)] => difference(a, b)?,
            [Some(_), None] => "only the first loads it".into(),
            [None, _] => "only the second loads it".into(),
        };
        Some(Mismatch { kind: kind.into(), name, why })
    };
    pair_up(a, b).into_iter().filter_map(mismatch).collect()
}

fn difference(a: Parts, b: Parts) -> Option<String> {
    let values = |parts: &Parts| {
        let sum = parts.values().try_fold(0, |sum, value| Some(sum ^ (*value)?))?;
        Some((parts.get(UNIT_FILE).copied(), sum))
    };
    if values(&a).is_some() && values(&a) == values(&b) {
        return None;
    }
    let pairs = pair_up(a, b);
    if let Some((part, _)) = pairs.iter().find(|(_, sides)| sides.contains(&Some(None))) {
        return Some(format!("{} cannot be read", describe(part)));
    }
    let mut parts: Vec<_> =
        pairs.iter().filter(|(_, [a, b])| a != b).map(|(part, _)| part).collect();
    parts.sort_by_key(|part| *part != UNIT_FILE);
    let verb = if parts.len() == 1 && parts[0] != "pages" { "differs" } else { "differ" };
    Some(format!("{} {verb}", list(parts.into_iter().map(|part| describe(part)))))
}

fn describe(part: &str) -> String {
    match part {
        UNIT_FILE => "its .fbi".into(),
        "script" => "its .cob script".into(),
        "pages" => "its .gui pages".into(),
        "download" => "its download file".into(),
        "settings" => "its .ota".into(),
        "terrain" => "its .tnt".into(),
        weapon => format!("its {weapon}"),
    }
}
