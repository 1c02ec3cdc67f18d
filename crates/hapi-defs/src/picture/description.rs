//! What a map holds, in figures.

use std::cmp::Reverse;

use hapi_formats::ota;
use hapi_formats::tnt::{CELL_SIDE, Layout};

use super::input::Input;
use super::map::Map;
use crate::Result;
use crate::tdf::Section;

/// The sizes, heights, players and features of a map.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MapDescription {
    /// Its file name without the extension.
    pub map: String,
    /// The path of its terrain.
    pub file: String,
    /// The path of its `.ota`, if it has one.
    pub ota: Option<String>,
    /// Why the game cannot use that file, if it cannot.
    pub ota_fault: Option<String>,
    /// Its `missionname`.
    pub title: Option<String>,
    /// Its `missiondescription`.
    pub description: Option<String>,
    /// Its `planet`.
    pub planet: Option<String>,
    /// Its `numplayers`, as it is written.
    pub players: Option<String>,
    /// 0x2000 or 0x1020.
    pub version: u16,
    /// Its width in cells.
    pub width_cells: u32,
    /// Its height in cells.
    pub height_cells: u32,
    /// Its width in pixels, margins included.
    pub width_px: u32,
    /// Its height in pixels, margins included.
    pub height_px: u32,
    /// How many tiles it stores.
    pub tiles: u32,
    /// The height of the water.
    pub sea_level: u8,
    /// The height of its lowest cell.
    pub min_height: u8,
    /// The height of its highest cell.
    pub max_height: u8,
    /// The mean height of its cells.
    pub mean_height: f64,
    /// How many cells are lower than the water.
    pub cells_under_water: usize,
    /// How many cells nothing may enter.
    pub voids: usize,
    /// Whether it stores a minimap.
    pub has_minimap: bool,
    /// The schemas that the game finds.
    pub schemas: Vec<SchemaSummary>,
    /// Each name in the terrain's table, the commonest first.
    pub features: Vec<FeatureCount>,
}

/// One schema of a map.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SchemaSummary {
    /// The number in its name.
    pub number: usize,
    /// Its `Type`.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub kind: Option<String>,
    /// How many players it has a start for.
    pub starts: usize,
    /// How many features it adds.
    pub features: usize,
}

/// How often a kind of feature is on a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FeatureCount {
    /// Its name.
    pub name: String,
    /// How many there are.
    pub count: usize,
}

/// Every feature that a map's terrain places.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Placements {
    /// Its file name without the extension.
    pub map: String,
    /// Its width in pixels.
    pub width_px: u32,
    /// Its height in pixels.
    pub height_px: u32,
    /// One for each cell that holds a feature, row by row.
    pub placements: Vec<Placement>,
}

/// A cell that holds a feature.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Placement {
    /// The feature's name.
    pub name: String,
    /// The cell's column.
    pub cell_x: u32,
    /// The cell's row.
    pub cell_y: u32,
    /// The cell's left edge.
    pub pixel_x: u32,
    /// The cell's top edge.
    pub pixel_y: u32,
}

impl Map<'_> {
    /// What it holds.
    pub fn describe(&self) -> Result<MapDescription> {
        let (layout, settings) = (self.read(Layout::read)?, self.read_settings()?);
        let value = |section: Section<'_>, key| Some(section.field(key)?.value().into_owned());
        let setting = |key| value(settings.header()?, key).filter(|value| !value.is_empty());
        let summary = |schema: &ota::Schema<'_>| SchemaSummary {
            number: schema.number,
            kind: value(schema.section, "Type"),
            starts: schema.starts().len(),
            features: schema.features().count(),
        };
        let mut counts = vec![0; layout.feature_names().len()];
        layout.placements().for_each(|(.., kind)| counts[kind] += 1);
        let ((width_cells, height_cells), (width_px, height_px)) =
            (layout.size_in_cells(), layout.size_in_pixels());
        let (min_height, max_height) = layout.height_range();
        let total_height: f64 = layout.heights().map(f64::from).sum();
        Ok(MapDescription {
            map: self.terrain.stem(),
            file: self.terrain.to_string(),
            ota: self.settings.as_ref().map(Input::to_string),
            ota_fault: settings.fault(),
            title: setting("missionname"),
            description: setting("missiondescription"),
            planet: setting("planet"),
            players: setting("numplayers"),
            version: layout.version(),
            width_cells,
            height_cells,
            width_px,
            height_px,
            tiles: layout.tile_count(),
            sea_level: layout.sea_level(),
            min_height,
            max_height,
            mean_height: total_height / layout.heights().len().max(1) as f64,
            cells_under_water: layout.heights().filter(|&own| own < layout.sea_level()).count(),
            voids: layout.voids().count(),
            has_minimap: layout.has_minimap(),
            schemas: settings.schemas().iter().map(summary).collect(),
            features: FeatureCount::commonest_first(
                layout.feature_names().iter().cloned().zip(counts),
            ),
        })
    }

    /// The features in its terrain, before the game has dropped any.
    pub fn placements(&self) -> Result<Placements> {
        let layout = self.read(Layout::read)?;
        let placement = |(cell_x, cell_y, kind): (u32, u32, usize)| Placement {
            name: layout.feature_names()[kind].clone(),
            cell_x,
            cell_y,
            pixel_x: cell_x * CELL_SIDE,
            pixel_y: cell_y * CELL_SIDE,
        };
        let (width_px, height_px) = layout.size_in_pixels();
        let placements = layout.placements().map(placement).collect();
        Ok(Placements { map: self.terrain.stem(), width_px, height_px, placements })
    }
}

impl FeatureCount {
    pub(super) fn commonest_first(
        counts: impl Iterator<Item = (String, usize)>,
    ) -> Vec<FeatureCount> {
        let mut counts: Vec<_> = counts.map(|(name, count)| FeatureCount { name, count }).collect();
        counts.sort_by_key(|feature| Reverse(feature.count));
        counts
    }
}
