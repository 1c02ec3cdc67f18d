//! The tables under `gamedata`: sides, movement classes, sounds and meteors.

use foldhash::fast::RandomState;
use hapi_vfs::{GamePath, Vfs};
use indexmap::IndexMap;

use super::reader::TextReader;
use super::{Text, filled_file};
use crate::folders::data_path;
use crate::tdf::Field;
use crate::{Name, Result, Stops};

const MAX_SIDES: usize = 5;
const MOVEMENT_CLASSES: usize = 32;

pub(crate) type ByName = IndexMap<Name, Text, RandomState>;

#[derive(Debug)]
pub(crate) struct Tables {
    /// The whole of `sidedata.tdf`.
    pub(crate) side_data: Option<Text>,
    /// By section name, from `SIDE0` to the first gap.
    pub(crate) sides: ByName,
    pub(crate) movement_classes: ByName,
    pub(crate) sound_categories: ByName,
    /// The whole of `allsound.tdf`.
    all_sounds: Option<Text>,
    /// `[Default]` of `meteor.tdf`.
    pub(crate) meteors: Option<Text>,
}

impl Tables {
    pub(super) fn load(vfs: &Vfs, reader: &mut TextReader<'_>) -> Result<Tables> {
        let mut table = |name: &str, stops| -> Result<Option<Text>> {
            let file = filled_file(vfs, &table_path(vfs, name));
            Ok(reader.read(file.as_slice(), stops, Some)?.pop())
        };
        let side_data = table("sidedata", Stops::Start)?;
        let movement = table("moveinfo", Stops::EveryBattle)?;
        let sounds = table("sound", Stops::EveryBattle)?;
        let all_sounds = table("allsound", Stops::Start)?;
        let meteors = table("meteor", Stops::EveryBattle)?;
        // Nothing in these is needed here, but a syntax error in one stops the game.
        table("los", Stops::EveryBattle)?;
        table("version", Stops::Start)?;
        table("translate", Stops::Start)?;

        let sides =
            (0..MAX_SIDES).map_while(|number| side_data.as_ref()?.child(&format!("SIDE{number}")));
        let classes = (0..MOVEMENT_CLASSES)
            .filter_map(|number| movement.as_ref()?.child(&format!("CLASS{number}")));
        let section_name = |text: &Text| Some(Name(text.section().name().into_owned()));
        Ok(Tables {
            sides: first_of_each(sides, section_name),
            movement_classes: first_of_each(classes, |class| {
                Some(Name(class.section().field("name")?.value().into_owned()))
            }),
            sound_categories: first_of_each(sounds.iter().flat_map(Text::children), section_name),
            meteors: meteors.and_then(|file| file.child("Default")),
            side_data,
            all_sounds,
        })
    }

    /// What the names of the interface files of a unit's side start with. A unit of no known side
    /// gets the first side's.
    pub(crate) fn name_prefix(&self, unit: Option<&Text>) -> Option<String> {
        let value = |text: &Text, key| Some(Name(text.section().field(key)?.value().into_owned()));
        let wanted = unit.and_then(|unit| value(unit, "Side"));
        let named = self.sides.values().find(|side| value(side, "name") == wanted);
        let side = named.or(self.sides.values().next())?;
        Some(value(side, "nameprefix")?.0)
    }

    /// Each field of `allsound.tdf` that names a sound, with that file.
    pub(crate) fn interface_sounds(&self) -> impl Iterator<Item = (&Text, Field<'_>)> {
        self.all_sounds.iter().flat_map(|file| {
            let fields = file.section().sections().filter_map(|entry| entry.field("sound"));
            fields.map(move |field| (file, field))
        })
    }
}

fn table_path(vfs: &Vfs, name: &str) -> GamePath {
    data_path(&vfs.rules().profile.folders.gamedata, name, "tdf")
}

fn first_of_each(
    sections: impl Iterator<Item = Text>,
    name: impl Fn(&Text) -> Option<Name>,
) -> ByName {
    let mut by_name = ByName::default();
    for section in sections {
        if let Some(name) = name(&section) {
            by_name.entry(name).or_insert(section);
        }
    }
    by_name
}
