//! The game as its loaders leave it. Every report on definitions is a query on this one model.

mod assets;
mod catalog;
mod definition;
mod fields;
mod files;
mod menus;
mod reader;
mod search;
mod tables;
mod text;
mod units;
mod weapons;

use std::sync::Arc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hapi_formats::ota;
use hapi_vfs::{FileId, Progress, Vfs};
use indexmap::IndexSet;

pub use self::assets::MAX_ASSET_NAMES;
pub(crate) use self::assets::{Assets, TEAM_COLOURS, terrain_fault, texture_files};
use self::catalog::{Catalog, named_sections};
pub use self::definition::{Definition, Displaced, Reason};
pub use self::fields::{Value, values};
pub(crate) use self::fields::{all_fields, have_same_fields};
pub(crate) use self::files::{
    DefinitionFiles, data_file, filled_file, first_places, has_extension, last_places, listed,
    translated,
};
pub use self::menus::{Area, Button, Claim, Download, Menu, Page, Slot};
pub(crate) use self::menus::{Landing, Loss, Menus, page_path};
use self::reader::TextReader;
pub use self::reader::{MAX_FIELDS, MAX_RECORDS, MAX_TOTAL_TEXT};
pub use self::search::Absent;
use self::tables::Tables;
pub use self::text::Text;
pub(crate) use self::units::{
    LONGEST_BUILDING_NAME, LONGEST_NAME, Rejection, Unit, UnitFile, UnitScan, short_name, unit_path,
};
pub(crate) use self::weapons::{Fate, Weapon, WeaponTable};
use crate::{Finding, Kind, Name, Result, Stops};

/// The features, weapons, units, maps and build menus that the game would load.
///
/// It keeps its mount and the text of every definition. Models, sprites and terrain are read when
/// a query first needs them, and what was learned is kept.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Definitions {
    /// Sorted by name.
    pub features: Vec<Definition>,
    /// Sorted by ID.
    pub weapons: Vec<Definition>,
    /// Sorted by name.
    pub units: Vec<Definition>,
    /// Sorted by name.
    pub maps: Vec<Definition>,
    /// The files that cannot be read to their end. The game would stop there; these lists go on.
    pub problems: Vec<Finding>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) loaded: Arc<Loaded>,
}

/// All that the loaders learned on the way, losers included.
#[derive(Debug)]
pub(crate) struct Loaded {
    vfs: Vfs,
    /// For each kind, its names in the order of its definitions.
    names: [IndexSet<Name, RandomState>; Kind::ALL.len()],
    absent: Vec<Absent>,
    absent_by_name: HashMap<(Kind, Name), usize>,
    pub(crate) weapons: WeaponTable,
    pub(crate) units: UnitScan,
    /// The whole of each `.ota` that is not empty, can be parsed, and has no header.
    pub(crate) headless_maps: Vec<Text>,
    pub(crate) tables: Tables,
    pub(crate) menus: Menus,
    pub(crate) assets: Assets,
    /// The places where the game swallows text.
    pub(crate) flaws: Vec<Finding>,
    /// The files that were decoded for their text.
    pub(crate) decoded: HashSet<FileId>,
}

impl Definitions {
    /// Runs the game's loaders, on all cores. It fails for Kingdoms, whose loaders are not known.
    pub fn load(vfs: &Vfs, progress: &dyn Progress) -> Result<Definitions> {
        Definitions::load_files(vfs, &DefinitionFiles::of(vfs)?, progress)
    }

    /// Loads only what bears on weapon IDs and buttons.
    pub(crate) fn load_without_maps(vfs: &Vfs, progress: &dyn Progress) -> Result<Definitions> {
        let (features, maps, campaigns) = Default::default();
        let files = DefinitionFiles { features, maps, campaigns, ..DefinitionFiles::of(vfs)? };
        Definitions::load_files(vfs, &files, progress)
    }

    /// Loads only the features, which is all that drawing a map takes.
    pub(crate) fn load_features(vfs: &Vfs, progress: &dyn Progress) -> Result<Definitions> {
        let features = DefinitionFiles::of(vfs)?.features;
        Definitions::load_files(vfs, &DefinitionFiles { features, ..Default::default() }, progress)
    }

    fn load_files(
        vfs: &Vfs,
        files: &DefinitionFiles<'_>,
        progress: &dyn Progress,
    ) -> Result<Definitions> {
        let reader = &mut TextReader::new(vfs, progress);
        let feature_sections = reader.read(&files.features, Stops::EveryBattle, |file| {
            named_sections(Kind::Features, &file)
        })?;
        let weapon_table = WeaponTable::load(&files.weapons, &vfs.rules().profile, reader)?;
        let unit_scan = UnitScan::load(vfs, &files.units, reader)?;
        let mut map_files = reader.read(&files.maps, Stops::MapList, Some)?;
        let map_sections = map_files.iter().flat_map(|file| named_sections(Kind::Maps, file));
        reader.read(&files.campaigns, Stops::ThisCampaign, |_| None::<()>)?;
        let tables = Tables::load(vfs, reader)?;

        let mut absent = Vec::new();
        let mut finish = |catalog: Catalog, files| {
            catalog.finish(files, reader).map(|(in_force, gone)| {
                absent.extend(gone);
                in_force
            })
        };
        let features =
            finish(Catalog::of_first(Kind::Features, feature_sections), &files.features)?;
        let weapons = finish(Catalog::of_weapons(&weapon_table), &files.weapons)?;
        let units = finish(Catalog::of_units(&unit_scan), &files.units)?;
        let maps = finish(Catalog::of_first(Kind::Maps, map_sections.collect()), &files.maps)?;
        let menus = Menus::load(vfs, &files.downloads, &units, &unit_scan, &tables, reader)?;

        // An empty `.ota` is skipped, so mods use one to hide a map.
        map_files.retain(|file| {
            file.file().size() > 0
                && file.document().error().is_none()
                && file.child(ota::HEADER).is_none()
        });
        let names = [&features, &weapons, &units, &maps]
            .map(|all| all.iter().map(|definition| Name(definition.name.clone())).collect());
        let absent_keys = absent.iter().map(|gone| (gone.kind, Name(gone.lost.name.clone())));
        let (problems, flaws) = reader.findings.drain(..).partition(Finding::is_error);
        let loaded = Loaded {
            vfs: vfs.clone(),
            names,
            // In reverse, so that the first of a name stays.
            absent_by_name: absent_keys.zip(0..absent.len()).rev().collect(),
            absent,
            weapons: weapon_table,
            units: unit_scan,
            headless_maps: map_files,
            tables,
            menus,
            assets: Assets::default(),
            flaws,
            decoded: std::mem::take(&mut reader.decoded),
        };
        Ok(Definitions { features, weapons, units, maps, problems, loaded: Arc::new(loaded) })
    }

    /// The mount that it was loaded from.
    pub fn vfs(&self) -> &Vfs {
        &self.loaded.vfs
    }

    /// All of one kind.
    pub fn of(&self, kind: Kind) -> &[Definition] {
        match kind {
            Kind::Features => &self.features,
            Kind::Weapons => &self.weapons,
            Kind::Units => &self.units,
            Kind::Maps => &self.maps,
        }
    }

    /// The weapon IDs that are still free, with those that every build has room for first.
    pub fn free_weapon_ids(&self) -> impl Iterator<Item = u32> {
        self.loaded.weapons.free_ids(&self.vfs().rules().profile)
    }
}
