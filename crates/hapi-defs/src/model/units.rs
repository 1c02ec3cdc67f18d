//! Units: a scan picks the files that the game accepts, and then each unit is read again from the
//! file that its `UnitName` names.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hapi_archive::decode_text;
use hapi_vfs::{File, FileId, GamePath, Profile, Vfs};
use indexmap::IndexMap;

use super::reader::TextReader;
use super::{Text, data_file, first_places};
use crate::folders::data_path;
use crate::tdf::Field;
use crate::{Name, Result, Stops};

const COPYRIGHT_START: &[u8] = b"Copyright ";
const COPYRIGHT_END: &[u8] = b" Humongous Entertainment. All rights reserved.";
const YEAR_LEN: usize = 4;
/// The game keeps the names of units and weapons in 32-byte buffers.
pub(crate) const LONGEST_NAME: usize = 31;
/// The order to build carries this many bytes of a building's name.
pub(crate) const LONGEST_BUILDING_NAME: usize = 16;

/// A `[UNITINFO]` section.
#[derive(Debug)]
pub(crate) struct Unit {
    pub(crate) name: Name,
    pub(crate) text: Text,
    /// What the scan has against it.
    pub(crate) rejections: Vec<Rejection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    Loose,
    Copyright,
    Version,
    /// Too new for the stock game, under a profile with no known ceiling. It counts as loaded.
    VersionInDoubt,
}

/// What the scan finds in a file.
#[derive(Debug)]
pub(crate) enum UnitFile {
    Unit(Unit),
    /// The whole of a file that ends the scan.
    NoUnitInfo(Text),
}

#[derive(Debug)]
pub(crate) struct UnitScan {
    /// Every listed file that can be parsed, in listing order, even past the end of the scan.
    pub(crate) files: Vec<UnitFile>,
    /// For each name, the indexes of the accepted files that give it.
    accepted: IndexMap<Name, Vec<usize>, RandomState>,
    /// For each accepted name, the section in the file that the name leads to.
    read_again: HashMap<Name, Text>,
}

impl UnitScan {
    pub(super) fn load(
        vfs: &Vfs,
        files: &[File<'_>],
        reader: &mut TextReader<'_>,
    ) -> Result<UnitScan> {
        let mut scan = |files: &[File<'_>]| {
            reader
                .read(files, Stops::EveryBattle, |file| UnitFile::new(&file, &vfs.rules().profile))
        };
        let scanned = scan(files)?;
        let mut accepted = IndexMap::<_, Vec<_>, _>::default();
        for (index, unit) in scanned.iter().map_while(UnitFile::unit).enumerate() {
            if unit.is_accepted() {
                accepted.entry(unit.name.clone()).or_default().push(index);
            }
        }

        let named: Vec<(&Name, File<'_>)> = accepted
            .keys()
            .filter_map(|name| Some((name, data_file(vfs, &unit_path(vfs, name))?)))
            .collect();
        // A file that is only in the language's folder is never listed, yet a name can lead to it.
        let listed: foldhash::HashSet<FileId> = files.iter().map(File::id).collect();
        let unlisted =
            named.iter().map(|(_, file)| *file).filter(|file| !listed.contains(&file.id()));
        let unlisted = scan(&first_places(unlisted.collect()))?;
        let units = scanned.iter().chain(&unlisted).filter_map(UnitFile::unit);
        let by_file: HashMap<FileId, &Text> =
            units.map(|unit| (unit.text.file().id(), &unit.text)).collect();
        let read_again = named
            .into_iter()
            .filter_map(|(name, file)| Some((name.clone(), (*by_file.get(&file.id())?).clone())))
            .collect();
        Ok(UnitScan { files: scanned, accepted, read_again })
    }

    /// For each name, the accepted files that give it, and the section that the game then reads.
    pub(crate) fn accepted(&self) -> impl Iterator<Item = (Vec<&Unit>, Option<&Text>)> {
        self.accepted.iter().map(|(name, indexes)| {
            let givers = indexes.iter().filter_map(|&index| self.files[index].unit()).collect();
            (givers, self.read_again.get(name))
        })
    }

    /// The units that the game drops, or never gets to.
    pub(super) fn dropped(&self) -> impl Iterator<Item = &Unit> {
        let units = self.files.iter().filter_map(UnitFile::unit);
        units.filter(|unit| !self.accepted.contains_key(&unit.name))
    }

    /// How many of the game's places they take, copies included.
    pub(crate) fn places_taken(&self) -> usize {
        self.accepted.values().map(Vec::len).sum()
    }
}

impl UnitFile {
    /// `None` for a file with a syntax error, which the game never gets past.
    fn new(file: &Text, profile: &Profile) -> Option<UnitFile> {
        file.document().error().is_none().then(|| match file.child("UNITINFO") {
            Some(section) => UnitFile::Unit(Unit::new(section, profile)),
            None => UnitFile::NoUnitInfo(file.clone()),
        })
    }

    pub(crate) fn unit(&self) -> Option<&Unit> {
        if let UnitFile::Unit(unit) = self { Some(unit) } else { None }
    }
}

impl Unit {
    fn new(text: Text, profile: &Profile) -> Unit {
        let [name, copyright, version] =
            text.section().fields_named(["UnitName", "Copyright", "Version"]);
        let rejections = [
            text.file().source().is_loose().then_some(Rejection::Loose),
            (!copyright.is_some_and(is_right_copyright)).then_some(Rejection::Copyright),
            version.and_then(|version| too_new(version, profile)),
        ];
        Unit {
            name: name.map(short_name).unwrap_or_default(),
            rejections: rejections.into_iter().flatten().collect(),
            text,
        }
    }

    fn is_accepted(&self) -> bool {
        self.rejections.iter().all(|rejection| *rejection == Rejection::VersionInDoubt)
    }
}

/// The file that the game reads a unit's stats from.
pub(crate) fn unit_path(vfs: &Vfs, name: &Name) -> GamePath {
    data_path(&vfs.rules().profile.folders.units, name.as_str(), "fbi")
}

/// As much of a field's value as the game keeps of a unit's name.
pub(crate) fn short_name(field: Field<'_>) -> Name {
    let bytes = field.bytes();
    Name(decode_text(&bytes[..bytes.len().min(LONGEST_NAME)]).into_owned())
}

fn is_right_copyright(field: Field<'_>) -> bool {
    let rest = field.bytes().strip_prefix(COPYRIGHT_START);
    rest.and_then(|rest| rest.strip_suffix(COPYRIGHT_END))
        .is_some_and(|year| year.len() == YEAR_LEN)
}

fn too_new(field: Field<'_>, profile: &Profile) -> Option<Rejection> {
    let version = field.float();
    let (major, minor) = (version.floor(), ((version - version.floor()) * 10.0).floor());
    let (max_major, max_minor) = profile.max_version.unwrap_or(Profile::STOCK_MAX_VERSION);
    let rejection =
        if profile.max_version.is_some() { Rejection::Version } else { Rejection::VersionInDoubt };
    ((major, minor) > (max_major.into(), max_minor.into())).then_some(rejection)
}
