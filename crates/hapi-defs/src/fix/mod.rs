//! One new archive that gives clashing weapons IDs of their own.

mod plan;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use hapi_archive::{Archive, WriteOptions, Writer};
use hapi_vfs::{File, GamePath, Group, Origin, Progress, Source, Vfs};

use self::plan::{Plan, last, plan};
use crate::model::{Fate, Weapon, WeaponTable};
use crate::presence::ensure_game;
use crate::{Definitions, Error, Kind, Name, Result};

/// How the name of a fix ends, unless the user chose another.
const NAME_ENDING: &str = "weapon-ids.ufo";

/// An archive that resolves weapon ID clashes, planned and proven but not yet written.
///
/// ```no_run
/// use hapi_defs::{Fix, vfs::Vfs};
///
/// let vfs = Vfs::mount("C:/Games/TA")?;
/// let fix = Fix::plan(&vfs, None, &())?;
/// if !fix.renumbered.is_empty() {
///     fix.save(vfs.root().join(&fix.name), &())?;
/// }
/// # Ok::<(), hapi_defs::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Fix {
    /// The file name that it needs in the game folder.
    pub name: String,
    /// The weapons that it gives new IDs. With none, there is nothing to write.
    pub renumbered: Vec<Renumbered>,
    /// The files that it overrides. Some may be unchanged, and there only to keep the load order.
    pub files: Vec<GamePath>,
    /// The weapons that stay lost.
    pub unfixed: Vec<Unfixed>,
    #[cfg_attr(feature = "serde", serde(skip))]
    writer: Writer<'static>,
}

/// A weapon as it is installed.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ClashingWeapon {
    /// Its name.
    pub name: String,
    /// Its ID.
    pub id: u32,
    /// Its file.
    pub file: GamePath,
    /// That file's source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
}

/// A weapon that a [`Fix`] moves to a free ID.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Renumbered {
    /// The weapon.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub weapon: ClashingWeapon,
    /// Its new ID.
    pub new_id: u32,
}

/// A weapon that a [`Fix`] cannot bring back.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Unfixed {
    /// The weapon.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub weapon: ClashingWeapon,
    /// Why not.
    pub reason: Obstacle,
}

/// Why a weapon stays lost. It displays as the cause and what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Obstacle {
    /// It and a rival come from archives that the fix cannot override.
    OutOfReach,
    /// Every ID is taken.
    NoFreeId,
}

impl Fix {
    /// Plans the archive, mounts it from memory, and checks that it brings back the lost weapons
    /// and changes nothing else. With no `name`, it picks one that comes before every `.ufo`.
    pub fn plan(vfs: &Vfs, name: Option<&str>, progress: &dyn Progress) -> Result<Fix> {
        let game = Definitions::load(vfs, progress)?;
        ensure_game(vfs)?;
        let (weapons, profile) = (&game.loaded.weapons, &vfs.rules().profile);
        let suggestion = winning_name(vfs);
        let name = name.unwrap_or(&suggestion);
        let own_rank = rank(vfs, name)?;
        let best_rank = own_rank.min(rank(vfs, &suggestion)?);

        let plan = plan(weapons, profile, |file| file.source().priority() >= best_rank);
        if let Some(file) = plan.files.iter().find(|file| file.source().priority() < own_rank) {
            let (name, rival) = (name.to_owned(), file.source().name().to_owned());
            return Err(Error::NameLoses { name, rival, suggestion });
        }
        let describe = |index: usize| ClashingWeapon::of(&weapons.all[index]);
        let fix = Fix {
            name: name.to_owned(),
            renumbered: plan
                .moves
                .iter()
                .map(|(family, new_id)| Renumbered {
                    weapon: describe(last(family)),
                    new_id: *new_id,
                })
                .collect(),
            files: plan.files.iter().map(File::path).collect(),
            unfixed: plan
                .stuck
                .iter()
                .map(|&(index, reason)| Unfixed { weapon: describe(index), reason })
                .collect(),
            writer: pack(weapons, &plan)?,
        };
        if !fix.renumbered.is_empty() {
            fix.prove(&game, progress)?;
        }
        Ok(fix)
    }

    /// Writes the archive. It fails if anything is at `path`.
    pub fn save(&self, path: impl AsRef<Path>, progress: &dyn Progress) -> Result<()> {
        self.writer.save_new(path, &WriteOptions::default(), progress)?;
        Ok(())
    }

    fn prove(&self, before: &Definitions, progress: &dyn Progress) -> Result<()> {
        let after =
            Definitions::load(&mount_with(before.vfs(), &self.name, &self.writer)?, progress)?;
        let new_ids: HashMap<Name, u32> = self
            .renumbered
            .iter()
            .map(|moved| (Name(moved.weapon.name.clone()), moved.new_id))
            .collect();
        for change in before.changes_to(&after) {
            let is_planned = match (&change.a, &change.b) {
                (None, Some(_)) => true,
                (Some(old), Some(new)) => {
                    old.file == new.file
                        && new.id == new_ids.get(&Name(change.name.clone())).copied()
                }
                (_, None) => false,
            };
            if change.kind != Kind::Weapons || !is_planned {
                return Err(Error::Unproven(change.to_string()));
            }
        }
        let excused: HashSet<Name> =
            self.unfixed.iter().map(|lost| Name(lost.weapon.name.clone())).collect();
        let mut lost =
            after.loaded.weapons.iter().filter(|(_, fate)| matches!(fate, Fate::Lost(_)));
        match lost.find(|(weapon, _)| !excused.contains(&weapon.name)) {
            Some((weapon, _)) => Err(Error::Unproven(format!("{} is still lost", weapon.name))),
            None => Ok(()),
        }
    }
}

/// Whether an archive is taken for a fix.
pub(crate) fn is_fix(source: &Source) -> bool {
    Name(source.name()).strip_suffix(NAME_ENDING).is_some()
}

/// The default name, with enough `!` before it to sort ahead of every `.ufo` in the game folder.
fn winning_name(vfs: &Vfs) -> String {
    let mounted =
        vfs.sources().iter().filter(|source| source.group() == Group::Ufo).map(Source::name);
    let skipped = vfs.skipped().iter().map(|skipped| skipped.relative_path().as_str());
    // No usable name sorts ahead of one that starts with a space.
    let names = mounted
        .chain(skipped)
        .filter(|name| !name.trim_start_matches('!').starts_with(|c| c < '!'));
    let first = names.map(GamePath::new).min();
    let mut name = format!("0-{NAME_ENDING}");
    while first.as_ref().is_some_and(|first| *first <= GamePath::new(&name)) {
        name.insert(0, '!');
    }
    name
}

/// How many of the mount's sources would come before an archive of this name.
fn rank(vfs: &Vfs, name: &str) -> Result<usize> {
    let mounted = vfs.sources().iter().filter(|source| source.layer() == 0 && !source.is_loose());
    if mounted.map(Source::name).any(|own| own.eq_ignore_ascii_case(name)) {
        return Err(Error::NameTaken(name.to_owned()));
    }
    let trial = mount_with(vfs, name, &Writer::new())?;
    let own = trial
        .sources()
        .iter()
        .find(|source| source.is_added() && source.name() == GamePath::new(name).as_str());
    own.map(Source::priority).ok_or_else(|| Error::NameNotMounted(name.to_owned()))
}

fn mount_with(vfs: &Vfs, name: &str, writer: &Writer<'_>) -> Result<Vfs> {
    let archive = Archive::from_bytes(writer.to_vec(&WriteOptions::default())?)?;
    Ok(vfs.vary().with_archive(name, archive).mount()?)
}

fn pack(weapons: &WeaponTable, plan: &Plan<'_>) -> Result<Writer<'static>> {
    // For each file, by offset: the end of an ID's digits, and the ID to put there.
    let mut edits = HashMap::<File<'_>, BTreeMap<usize, (usize, u32)>>::default();
    for (family, new_id) in &plan.moves {
        for weapon in family.iter().map(|&index| &weapons.all[index]) {
            let edit = weapon
                .id_field()
                .map(|id| id.int_range())
                .map(|range| (range.start, (range.end, *new_id)));
            edits.entry(weapon.text.file()).or_default().extend(edit);
        }
    }
    let mut writer = Writer::new();
    for &file in &plan.files {
        let (original, mut edited, mut copied) = (file.read()?, Vec::new(), 0);
        for (start, (end, new_id)) in edits.remove(&file).unwrap_or_default() {
            edited.extend_from_slice(&original[copied..start]);
            edited.extend_from_slice(new_id.to_string().as_bytes());
            copied = end;
        }
        edited.extend_from_slice(&original[copied..]);
        writer.add_bytes(file.path(), edited)?;
    }
    Ok(writer)
}

impl ClashingWeapon {
    fn of(weapon: &Weapon) -> ClashingWeapon {
        ClashingWeapon {
            name: weapon.name.as_str().to_owned(),
            id: weapon.slot().unwrap_or_default(),
            file: weapon.text.file().path(),
            origin: weapon.text.file().source().origin(),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Obstacle::OutOfReach => {
                "The new archive cannot override these or their rivals: a .ufo loses to every .ccx and .gp3. Remove one of the two archives, or change the ID inside it."
            }
            Obstacle::NoFreeId => "Every weapon ID is taken. Remove some weapons, or use a patch with room for more.",
        })
    }
}
