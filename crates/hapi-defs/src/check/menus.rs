//! Build menus, and the tables that the game cannot start without.

use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, Vfs};

use super::about_game;
use crate::load::{
    DefinitionFiles, LONGEST_UNIT_NAME, Place, TextReader, Unit, UnitFile, Units, data_file,
    data_path, short_name,
};
use crate::name::Name;
use crate::tdf::{Document, Field, Section};
use crate::{Code, Finding, Result};

const SECTIONS_PER_DOWNLOAD: usize = 5;

/// A unit, as a menu names it.
struct Mention<'a> {
    name: Name,
    place: Place<'a>,
}

enum Entry<'a> {
    Commander(Name),
    /// From `[CANBUILD]`. The game looks there only for the builders that it has.
    Listed {
        builder: Name,
        unit: Mention<'a>,
    },
    Download {
        builder: Mention<'a>,
        unit: Mention<'a>,
    },
    /// The first section of a download file that does not fit, and how many the file has.
    Overflow(Place<'a>, usize),
}

pub(super) fn check<'a>(
    vfs: &'a Vfs,
    files: &DefinitionFiles<'a>,
    units: &Units<'a>,
    reader: &mut TextReader<'_>,
) -> Result<Vec<Finding>> {
    let (gamedata, mut findings) = (&vfs.rules().profile.folders.gamedata, Vec::new());
    let [sides, movement] = ["sidedata", "moveinfo"].map(|name| {
        let file = data_file(vfs, gamedata, name, "tdf");
        if file.is_none() {
            let message = "it is missing or empty; the game stops without it";
            findings.push(about_game(
                vfs,
                Code::GamedataMissing,
                data_path(gamedata, name, "tdf"),
                message,
            ));
        }
        file
    });
    reader.read(movement.as_slice(), |_, _| Vec::<()>::new())?;
    let mut entries = reader.read(sides.as_slice(), side_entries)?;
    let has_menus = !entries.is_empty();
    entries.extend(reader.read(&files.downloads, download_entries)?);

    // A unit that is installed but dropped has a finding of its own.
    let stems = files.units.iter().map(|file| Name::new(file.path().file_stem()));
    let names = units.files.iter().filter_map(UnitFile::unit).map(|unit| unit.name.clone());
    let installed: HashSet<Name> = stems.chain(names).collect();
    let unknown = |mention: &Mention<'_>, role: &str| {
        (!installed.contains(&mention.name)).then(|| {
            Finding::at(
                Code::MenuUnknownUnit,
                mention.place,
                format!("no {role} is named {}", mention.name),
            )
        })
    };
    let mut offered = HashSet::default();
    for entry in &entries {
        match entry {
            Entry::Commander(name) => _ = offered.insert(name),
            Entry::Listed { builder, .. } if !installed.contains(builder) => {}
            Entry::Download { builder, .. } if !installed.contains(&builder.name) => {
                findings.extend(unknown(builder, "builder"));
            }
            Entry::Listed { unit, .. } | Entry::Download { unit, .. } => {
                findings.extend(unknown(unit, "unit"));
                offered.insert(&unit.name);
            }
            Entry::Overflow(place, sections) => {
                let message = format!(
                    "it has {sections} sections and the game has room for {SECTIONS_PER_DOWNLOAD}; the rest overwrite other memory"
                );
                findings.push(Finding::at(Code::DownloadOverflow, *place, message));
            }
        }
    }
    if has_menus {
        let is_left_out = |unit: &&Unit<'_>| !unit.is_commander && !offered.contains(&unit.name);
        findings.extend(units.in_force().map(|(unit, _)| unit).filter(is_left_out).map(|unit| {
            Finding::in_file(
                Code::UnitNotInMenu,
                unit.place.file,
                format!("no builder's menu lists {}", unit.name),
            )
        }));
    }
    Ok(findings)
}

fn mention<'a>(file: File<'a>, field: Field<'_>) -> Mention<'a> {
    Mention { name: short_name(field), place: Place { file, line: field.line() } }
}

fn side_entries<'a>(file: File<'a>, document: &Document<'_>) -> Vec<Entry<'a>> {
    let commanders = document.root().sections().filter_map(|side| side.field("commander"));
    let mut entries: Vec<_> = commanders.map(|field| Entry::Commander(short_name(field))).collect();
    let mut builders = HashSet::default();
    for menu in document.root().section("CANBUILD").iter().flat_map(Section::sections) {
        let builder = Name::new(menu.name());
        if menu.name().chars().count() > LONGEST_UNIT_NAME || !builders.insert(builder.clone()) {
            continue;
        }
        let fields: HashMap<Name, Field<'_>> =
            menu.fields().map(|field| (Name::new(field.key()), field)).collect();
        // The game counts up from 1, and stops at the first gap.
        let listed = (1..).map_while(|number| fields.get(&Name::new(format!("canbuild{number}"))));
        let listed = listed.filter(|field| !field.bytes().is_empty());
        entries.extend(
            listed.map(|&field| Entry::Listed {
                builder: builder.clone(),
                unit: mention(file, field),
            }),
        );
    }
    entries
}

fn download_entries<'a>(file: File<'a>, document: &Document<'_>) -> Vec<Entry<'a>> {
    let sections: Vec<Section<'_>> = document.root().sections().collect();
    let entries = sections.iter().filter_map(|section| {
        let [builder, unit] = section.fields_named(["UNITMENU", "UNITNAME"]);
        Some(Entry::Download { builder: mention(file, builder?), unit: mention(file, unit?) })
    });
    let overflow =
        sections.get(SECTIONS_PER_DOWNLOAD).map(|first| Place { file, line: first.line() });
    entries.chain(overflow.map(|place| Entry::Overflow(place, sections.len()))).collect()
}
