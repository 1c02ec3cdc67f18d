//! The schemas of an OTA file: who starts where on a map, and which features are added to it.

use std::collections::{BTreeMap, HashMap};

use crate::tdf::{Field, Section};
use crate::text::folded;

const START_PREFIX: &str = "startpos";

/// The section of an OTA file that holds everything else.
pub const HEADER: &str = "GlobalHeader";

/// The schemas that the game finds in a `[GlobalHeader]`: from `Schema 0` to the first gap.
pub fn schemas(header: Section<'_>) -> Vec<Schema<'_>> {
    let mut by_name = HashMap::new();
    for section in header.sections() {
        by_name.entry(folded(&section.name())).or_insert(section);
    }
    let schema = |number| {
        let section = *by_name.get(&format!("schema {number}"))?;
        Some(Schema { number, section, kind: SchemaKind::of(section) })
    };
    (0..).map_while(schema).collect()
}

/// The schema of a full multiplayer game: the first network schema with the most starts. A map
/// with no network schema gives its first.
pub fn usual_schema<'a>(schemas: &[Schema<'a>]) -> Option<Schema<'a>> {
    let network = schemas.iter().rev().filter(|schema| schema.kind == SchemaKind::Network);
    network.max_by_key(|schema| schema.starts().len()).or(schemas.first()).copied()
}

/// One way to set a map up.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Schema<'a> {
    /// The number in its name.
    pub number: usize,
    /// All that it holds.
    pub section: Section<'a>,
    /// What its `Type` makes it.
    pub kind: SchemaKind,
}

/// The kind of game that a schema is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchemaKind {
    /// `Easy`, `Medium` or `Hard`.
    Mission,
    /// `Network 1` to `Network 4`.
    Network,
    /// Any other type, or none. The game never picks it.
    Other,
}

impl SchemaKind {
    fn of(schema: Section<'_>) -> SchemaKind {
        match schema.field("Type").map(|field| folded(&field.value())).as_deref() {
            Some("easy" | "medium" | "hard") => SchemaKind::Mission,
            Some("network 1" | "network 2" | "network 3" | "network 4") => SchemaKind::Network,
            _ => SchemaKind::Other,
        }
    }
}

/// Where a player starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The player, from 1.
    pub number: u32,
    /// Pixels from the left edge.
    pub x: i16,
    /// Pixels from the top edge.
    pub z: i16,
    /// The line of its `specialwhat`.
    pub line: u32,
}

/// A feature that a schema adds to the map.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placement<'a> {
    /// Its `Featurename`.
    pub name: Field<'a>,
    /// Its x and z in cells: the corner of a sprite's footprint, or the middle of a model's.
    pub cell: (u32, u32),
}

impl<'a> Schema<'a> {
    /// The start of each player, in the order of their numbers. The first of a number counts.
    pub fn starts(&self) -> Vec<Start> {
        let mut starts = BTreeMap::new();
        let mut unnumbered = 1..;
        for special in self.entries("specials") {
            let [what, x, z] = special.fields_named(["specialwhat", "XPos", "ZPos"]);
            let Some(what) = what else { continue };
            let text = folded(&what.value());
            let Some(suffix) = text.strip_prefix(START_PREFIX) else { continue };
            let digits = suffix.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            let number = match digits {
                "" => unnumbered.next().unwrap_or(u32::MAX),
                _ => digits.parse().unwrap_or(u32::MAX).max(1),
            };
            let [x, z] = [x, z].map(|field| field.map_or(0, |field| field.int() as i16));
            starts.entry(number).or_insert(Start { number, x, z, line: what.line() });
        }
        starts.into_values().collect()
    }

    /// The features that it adds. One without a name, or with a missing or negative coordinate,
    /// is left out, as it is by the game.
    pub fn features(&self) -> impl Iterator<Item = Placement<'a>> + use<'a> {
        self.entries("features").filter_map(|entry| {
            let [name, x, z] = entry.fields_named(["Featurename", "XPos", "ZPos"]);
            let [x, z] = [x?, z?].map(|field| u32::try_from(field.int()).ok());
            Some(Placement { name: name.filter(|name| !name.bytes().is_empty())?, cell: (x?, z?) })
        })
    }

    fn entries(&self, list: &str) -> impl Iterator<Item = Section<'a>> + use<'a> {
        self.section.section(list).into_iter().flat_map(|list| list.sections())
    }
}
