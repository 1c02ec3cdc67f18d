//! What a map's maker would want to know, though the game loads the map.

use foldhash::HashSet;
use hapi_formats::ota::{Schema, SchemaKind, Start};
use hapi_formats::tnt::{CELL_SIDE, Layout, TILE_SIDE, Terrain};

use super::input::Input;
use super::map::Map;
use super::preview::Population;
use super::remark::{Remark, Rule};
use crate::tdf::Section;
use crate::words::count;
use crate::{Definition, Definitions, Name, Result};

/// How near a start its metal should be, in tiles.
const METAL_REACH: u32 = 24;
/// From this `SurfaceMetal` on, any ground is worth mining. Most maps have under 6.
const METAL_WORLD: i32 = 16;
/// The game has four types of network schema and room for ten players, so twice as many is ample.
const MOST_SCHEMAS: usize = 8;
const MOST_STARTS: usize = 20;
/// What the game's list of maps shows.
const LISTED_KEYS: [&str; 5] =
    ["missionname", "missiondescription", "planet", "numplayers", "size"];

const START_OFF_MAP: Rule = Rule {
    code: "start-off-map",
    title: "Starts outside the playable area",
    remedy: "Move the start inside. The last 32 pixels on the right and 128 at the bottom are out of play.",
};
const START_ON_VOID: Rule = Rule {
    code: "start-on-void",
    title: "Starts on ground that nothing may enter",
    remedy: "Move the start, or clear the void.",
};
const START_NO_METAL: Rule = Rule {
    code: "start-no-metal",
    title: "Starts with no metal nearby",
    remedy: "Put a metal deposit near the start, unless the map is meant to be poor.",
};
const TOO_FEW_STARTS: Rule = Rule {
    code: "too-few-starts",
    title: "Fewer starts than the map says it has players",
    remedy: "Add start positions, or correct numplayers.",
};
const BLANK_SETTING: Rule = Rule {
    code: "blank-setting",
    title: "Settings that describe the map, and are blank",
    remedy: "Fill them in, so that players know what they are choosing.",
};
const UNUSED_TILES: Rule = Rule {
    code: "unused-tiles",
    title: "Tiles that the map never shows",
    remedy: "Have the map editor drop them. Each takes a kilobyte.",
};
const DUPLICATE_TILES: Rule = Rule {
    code: "duplicate-tiles",
    title: "Tiles that are stored twice",
    remedy: "Have the map editor merge them. Each takes a kilobyte.",
};
const NO_MINIMAP: Rule = Rule {
    code: "no-minimap",
    title: "Terrain with no minimap",
    remedy: "Have the map editor make one.",
};

/// Advice, and what could not be looked at.
#[derive(Default)]
pub(super) struct Advice {
    pub remarks: Vec<Remark>,
    pub unchecked: Vec<String>,
}

impl Advice {
    pub fn on_terrain(&mut self, file: &Input<'_>, terrain: &Terrain) {
        let total = count(terrain.layout().tile_count() as usize, "tile");
        let spare = [
            (UNUSED_TILES, terrain.unused_tiles(), "never shows"),
            (DUPLICATE_TILES, terrain.duplicate_tiles(), "repeats"),
        ];
        for (rule, tiles, verb) in spare.into_iter().filter(|&(_, tiles, _)| tiles > 0) {
            self.remarks.push(rule.at(file, None, format!("of its {total}, it {verb} {tiles}")));
        }
        if !terrain.layout().has_minimap() {
            self.remarks.push(NO_MINIMAP.at(file, None, "it stores no minimap".into()));
        }
    }

    pub fn on_header(&mut self, file: &Input<'_>, header: Section<'_>, schemas: &[Schema<'_>]) {
        let is_blank = |key: &&str| header.field(key).is_none_or(|field| field.bytes().is_empty());
        let blank: Vec<&str> = LISTED_KEYS.into_iter().filter(is_blank).collect();
        if let Some(first) = blank.first() {
            let line = header.field(first).map_or(header.line(), |field| field.line());
            self.remarks.push(BLANK_SETTING.at(
                file,
                Some(line),
                format!("it gives no {}", blank.join(", ")),
            ));
        }

        let Some(field) = header.field("numplayers") else { return };
        let value = field.value();
        let numbers = value
            .split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|it| it.parse::<usize>().ok());
        let starts = network(schemas).map(|schema| schema.starts().len()).max();
        if let Some((players, starts)) =
            numbers.max().zip(starts).filter(|(players, starts)| players > starts)
        {
            let message = format!(
                "numplayers goes up to {players}, and no schema has more than {}",
                count(starts, "start")
            );
            self.remarks.push(TOO_FEW_STARTS.at(file, Some(field.line()), message));
        }
    }

    pub fn on_starts(
        &mut self,
        map: &Map<'_>,
        game: &Definitions,
        layout: &Layout,
        schemas: &[Schema<'_>],
    ) -> Result<()> {
        let Some(file) = &map.settings else { return Ok(()) };
        let voids: HashSet<(u32, u32)> = layout.voids().collect();
        let mut in_doubt = 0;
        for schema in network(schemas).take(MOST_SCHEMAS) {
            let population = map.populate(game, layout, Some(*schema))?;
            let is_metal_world =
                schema.section.field("SurfaceMetal").is_some_and(|it| it.int() >= METAL_WORLD);
            for start in schema.starts().into_iter().take(MOST_STARTS) {
                let name = format!("StartPos{} of [Schema {}]", start.number, schema.number);
                let (rule, fault) = match position(start, layout) {
                    None => (START_OFF_MAP, "is outside the playable area".into()),
                    Some((x, z)) if voids.contains(&(x / CELL_SIDE, z / CELL_SIDE)) => {
                        (START_ON_VOID, "is on a void".into())
                    }
                    Some(_) if is_metal_world => continue,
                    Some(point) => match has_metal_near(point, &population) {
                        Some(true) => continue,
                        Some(false) => {
                            (START_NO_METAL, format!("has no metal within {METAL_REACH} tiles"))
                        }
                        None => {
                            in_doubt += 1;
                            continue;
                        }
                    },
                };
                let message = format!("{name}, at {}, {}, {fault}", start.x, start.z);
                self.remarks.push(rule.at(file, Some(start.line), message));
            }
        }
        if in_doubt > 0 {
            let starts = count(in_doubt, "start");
            self.unchecked.push(format!(
                "whether there is metal near {starts}, since features there have no definition"
            ));
        }
        Ok(())
    }
}

fn network<'a>(schemas: &'a [Schema<'a>]) -> impl Iterator<Item = &'a Schema<'a>> {
    schemas.iter().filter(|schema| schema.kind == SchemaKind::Network)
}

/// Where a start is, if that is within the part of the map that is in play.
fn position(start: Start, layout: &Layout) -> Option<(u32, u32)> {
    let (width, height) = layout.visible_size();
    let within = |at: i16, length| u32::try_from(at).ok().filter(|&at| at < length);
    within(start.x, width).zip(within(start.z, height))
}

/// It is `None` if the answer depends on features that have no definition.
fn has_metal_near((x, z): (u32, u32), population: &Population<'_>) -> Option<bool> {
    let is_deposit = |feature: &Definition| {
        let is_metal =
            feature.value("category").is_some_and(|category| Name(category) == Name("metal"));
        feature.text.int("metal") > 0 && (is_metal || feature.text.int("indestructible") != 0)
    };
    let is_near = |&&(cell_x, cell_z, _): &&(u32, u32, usize)| {
        let [across, down] =
            [x.abs_diff(cell_x * CELL_SIDE), z.abs_diff(cell_z * CELL_SIDE)].map(u64::from);
        across.pow(2) + down.pow(2) <= u64::from(METAL_REACH * TILE_SIDE).pow(2)
    };
    let near: HashSet<usize> =
        population.placed.iter().filter(is_near).map(|&(.., kind)| kind).collect();
    let definitions = || near.iter().map(|&kind| population.kinds[kind].1);
    let has_deposit = definitions().flatten().any(is_deposit);
    (has_deposit || definitions().all(|definition| definition.is_some())).then_some(has_deposit)
}
