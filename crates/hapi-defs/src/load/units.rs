//! Units: a scan picks the files that the game accepts, and then each unit is read again from the
//! file that its `UnitName` names.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hapi_archive::decode_text;
use hapi_vfs::{File, Profile};
use indexmap::IndexMap;

use super::{Place, TextReader};
use crate::Result;
use crate::name::Name;
use crate::tdf::{Document, Field, Flaw, Section};
use crate::words::excerpt;

const COPYRIGHT_START: &[u8] = b"Copyright ";
const COPYRIGHT_END: &[u8] = b" Humongous Entertainment. All rights reserved.";
const YEAR_LEN: usize = 4;
/// The game keeps a unit's names in 32-byte buffers.
pub(crate) const LONGEST_UNIT_NAME: usize = 31;
const WEAPON_KEYS: [&str; 5] = ["Weapon1", "Weapon2", "Weapon3", "ExplodeAs", "SelfDestructAs"];

/// A `[UNITINFO]` section.
pub(crate) struct Unit<'a> {
    pub(crate) name: Name,
    pub(crate) title: Option<String>,
    pub(crate) place: Place<'a>,
    pub(crate) name_line: u32,
    pub(crate) model: (Name, u32),
    /// Each weapon that it names, with the line that does.
    pub(crate) weapons: Vec<(Name, u32)>,
    pub(crate) is_commander: bool,
    /// What the scan has against it.
    pub(crate) rejections: Vec<(Rejection, u32)>,
}

pub(crate) enum Rejection {
    Loose,
    /// The start of the line that it has instead.
    Copyright(Option<String>),
    /// Its version, as spelled.
    Version(String),
    /// Too new for the stock game, under a profile with no known ceiling. It counts as loaded.
    VersionInDoubt(String),
}

/// What the scan finds in a file.
pub(crate) enum UnitFile<'a> {
    Unit(Unit<'a>),
    /// The file that ends the scan, and the flaw that hides its section, if one does.
    NoUnitInfo(File<'a>, Option<Flaw>),
}

pub(crate) struct Units<'a> {
    /// Every file that can be parsed, in listing order, even past the end of the scan.
    pub(crate) files: Vec<UnitFile<'a>>,
    /// For each name, the indexes of the accepted files that give it.
    accepted: IndexMap<Name, Vec<usize>, RandomState>,
    by_file_stem: HashMap<Name, usize>,
}

impl<'a> Units<'a> {
    pub(crate) fn load(
        files: &[File<'a>],
        profile: &Profile,
        reader: &mut TextReader<'_>,
    ) -> Result<Units<'a>> {
        let files = reader.read(files, |file, document| {
            UnitFile::new(file, document, profile).into_iter().collect()
        })?;
        let mut accepted = IndexMap::<_, Vec<_>, _>::default();
        for (index, unit) in files.iter().map_while(UnitFile::unit).enumerate() {
            if unit.is_accepted() {
                accepted.entry(unit.name.clone()).or_default().push(index);
            }
        }
        let stem = |(index, file): (usize, &UnitFile<'_>)| {
            Some((Name::new(file.unit()?.place.file.path().file_stem()), index))
        };
        let by_file_stem = files.iter().enumerate().filter_map(stem).collect();
        Ok(Units { files, accepted, by_file_stem })
    }

    /// For each name, the unit as the game has it in the end, and the accepted files that give it.
    pub(crate) fn in_force(&self) -> impl Iterator<Item = (&Unit<'a>, Vec<&Unit<'a>>)> {
        self.accepted.iter().map(|(name, indexes)| {
            let givers: Vec<_> =
                indexes.iter().filter_map(|&index| self.files[index].unit()).collect();
            (self.in_file_named(name).unwrap_or(givers[0]), givers)
        })
    }

    /// The unit in the file that `name` leads to, whether or not the scan accepts it.
    pub(crate) fn in_file_named(&self, name: &Name) -> Option<&Unit<'a>> {
        self.files[*self.by_file_stem.get(name)?].unit()
    }

    /// How many names are in force.
    pub(crate) fn len(&self) -> usize {
        self.accepted.len()
    }

    /// How many of the game's places they take, copies included.
    pub(crate) fn places_taken(&self) -> usize {
        self.accepted.values().map(Vec::len).sum()
    }
}

impl<'a> UnitFile<'a> {
    /// `None` for a file with a syntax error, which the game never gets past.
    fn new(file: File<'a>, document: &Document<'_>, profile: &Profile) -> Option<UnitFile<'a>> {
        document.error().is_none().then(|| match document.root().section("UNITINFO") {
            Some(section) => UnitFile::Unit(Unit::new(file, section, profile)),
            None => UnitFile::NoUnitInfo(
                file,
                document.flaws().iter().find(|flaw| flaw.is_structural).cloned(),
            ),
        })
    }

    pub(crate) fn unit(&self) -> Option<&Unit<'a>> {
        if let UnitFile::Unit(unit) = self { Some(unit) } else { None }
    }
}

impl<'a> Unit<'a> {
    fn new(file: File<'a>, section: Section<'_>, profile: &Profile) -> Unit<'a> {
        let [name, title, model, commander, copyright, version] = section.fields_named([
            "UnitName",
            "Name",
            "Objectname",
            "Commander",
            "Copyright",
            "Version",
        ]);
        let line_of =
            |field: Option<Field<'_>>| field.map_or_else(|| section.line(), |field| field.line());
        let name_in = |field: Option<Field<'_>>| field.map(short_name).unwrap_or_default();
        let weapons = section.fields_named(WEAPON_KEYS).into_iter().flatten();
        let weapons = weapons.filter(|field| !field.bytes().is_empty());
        let rejections = [
            (file.source().is_loose().then_some(Rejection::Loose), None),
            (wrong_copyright(copyright), copyright),
            (version.and_then(|version| too_new(version, profile)), version),
        ];
        Unit {
            name: name_in(name),
            title: title.map(|field| field.value().into_owned()),
            place: Place { file, line: section.line() },
            name_line: line_of(name),
            model: (name_in(model.or(name)), line_of(model.or(name))),
            weapons: weapons.map(|field| (Name::new(field.value()), field.line())).collect(),
            is_commander: commander.is_some_and(|field| field.int() & 1 == 1),
            rejections: rejections
                .into_iter()
                .filter_map(|(rejection, field)| Some((rejection?, line_of(field))))
                .collect(),
        }
    }

    pub(crate) fn is_accepted(&self) -> bool {
        self.rejections
            .iter()
            .all(|(rejection, _)| matches!(rejection, Rejection::VersionInDoubt(_)))
    }
}

/// As much of a field's value as the game keeps of a unit's name.
pub(crate) fn short_name(field: Field<'_>) -> Name {
    let bytes = field.bytes();
    Name::new(decode_text(&bytes[..bytes.len().min(LONGEST_UNIT_NAME)]))
}

fn wrong_copyright(field: Option<Field<'_>>) -> Option<Rejection> {
    let year = field
        .and_then(|field| field.bytes().strip_prefix(COPYRIGHT_START)?.strip_suffix(COPYRIGHT_END));
    let is_right = year.is_some_and(|year| year.len() == YEAR_LEN);
    (!is_right).then(|| Rejection::Copyright(field.map(|field| excerpt(&field.value()))))
}

fn too_new(field: Field<'_>, profile: &Profile) -> Option<Rejection> {
    let version = field.float();
    let (major, minor) = (version.floor(), ((version - version.floor()) * 10.0).floor());
    let (max_major, max_minor) = profile.max_version.unwrap_or(Profile::STOCK_MAX_VERSION);
    let rejection =
        if profile.max_version.is_some() { Rejection::Version } else { Rejection::VersionInDoubt };
    ((major, minor) > (max_major.into(), max_minor.into()))
        .then(|| rejection(excerpt(&field.value())))
}
