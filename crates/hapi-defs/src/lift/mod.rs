//! One archive that brings some units or maps to another game.

mod buttons;
mod cargo;
mod gather;
mod needs;
mod proof;
mod report;
mod room;
mod roots;

use std::path::Path;

use hapi_archive::{Existing, save_bytes};
use hapi_vfs::{GamePath, Group, Progress, Vfs};

use self::gather::{Gathering, Renaming};
pub use self::report::{Carried, GivenButton, Lack, LeftBehind, Omission};
use self::roots::{Donor, without_rivals};
use crate::model::{LONGEST_BUILDING_NAME, LONGEST_NAME};
use crate::naming::is_plain;
use crate::presence::ensure_game;
use crate::shareable::Shareable;
use crate::trial::{archive_named, ensure_slots_known, is_same_file, mount_with};
use crate::{Definition, Definitions, Error, Finding, Kind, Result, Severity};

/// How to lift.
#[derive(Clone, Copy, Debug, Default)]
pub struct LiftOptions<'a> {
    /// The game that the archive is for. What that has is left out, and nothing of it is overridden.
    /// With none, everything is taken.
    pub target: Option<&'a Vfs>,
    /// Another name for the one unit that is lifted.
    pub rename: Option<&'a str>,
    /// The name or path of an add-on of the source whose own definitions are meant, even where they
    /// lose to another's. The archive then works with or without that add-on.
    pub from: Option<&'a str>,
    /// Go on even if the source lacks something that is needed.
    pub incomplete: bool,
    /// Take loose files that a link takes outside their game folder.
    pub follow_links: bool,
}

/// An archive with some definitions and what they need, planned and proven but not yet written.
///
/// ```
/// use hapi_defs::{Definitions, Kind, Lift, LiftOptions, vfs::Vfs};
///
/// # let game_folder = hapi_testkit::demo();
/// let vfs = Vfs::mount(game_folder)?;
/// let options = LiftOptions { target: Some(&vfs), rename: Some("MYCOM"), ..LiftOptions::default() };
/// let game = Definitions::load(&vfs, &())?;
/// let lift = Lift::plan(&game, Kind::Units, &["ARMCOM"], "mycom.ufo", options, &())?;
/// assert!(lift.files.contains(&"units/mycom.fbi".into()));
/// # Ok::<(), hapi_defs::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Lift {
    /// Its definitions: those that were asked for, and then what they need.
    pub carried: Vec<Carried>,
    /// Its download entries.
    pub buttons: Vec<GivenButton>,
    /// Its files. With none, the target has all that was asked for.
    pub files: Vec<GamePath>,
    /// What is needed, and in neither game.
    pub lacking: Vec<Lack>,
    /// What the source has, and the archive does not.
    pub left_behind: Vec<LeftBehind>,
    /// The warnings that it adds to the target, besides the findings on what is lacking.
    pub findings: Vec<Finding>,
    #[cfg_attr(feature = "serde", serde(skip))]
    archive: Vec<u8>,
}

impl Lift {
    /// Plans the archive that is to be saved at `path`, for each of `names`, which may be titles or
    /// patterns. It then mounts that over the target, and fails if that adds an error or changes a
    /// definition.
    pub fn plan(
        source: &Definitions,
        kind: Kind,
        names: &[&str],
        path: impl AsRef<Path>,
        options: LiftOptions<'_>,
        progress: &dyn Progress,
    ) -> Result<Lift> {
        ensure_game(source.vfs())?;
        let from = options.from.map(|from| GamePath::from_file_name(from.as_ref()));
        let from = from.as_ref().map(GamePath::as_str);
        let alone = from.map(|from| without_rivals(source, from, progress)).transpose()?;
        let game = alone.as_ref().unwrap_or(source);
        let favourite = from.and_then(|from| archive_named(game.vfs(), from));
        let donor = Donor { game, favourite };
        let roots = donor.select(kind, names)?;
        let renaming = options.rename.map(|new| renaming(&roots, new)).transpose()?;
        let (path, archive_name) = (path.as_ref(), GamePath::from_file_name(path.as_ref()));
        let file_name = archive_name.as_str();
        // Only an add-on may be replaced, and not one that holds what is lifted.
        let not_addons = game.vfs().sources().iter().filter(|source| source.group() != Group::Ufo);
        let holders = roots.iter().map(|root| donor.text_of(root).file().source());
        if not_addons.chain(holders).any(|source| is_same_file(source.path(), path)) {
            return Err(Error::NameTaken(file_name.to_owned()));
        }
        let target = Definitions::load(&target_of(game.vfs(), options.target, path)?, progress)?;
        ensure_slots_known(&target)?;

        let shareable = Shareable::of(game.vfs(), options.follow_links)?;
        let mut gathering =
            Gathering::new(donor, &target, renaming, archive_name.file_stem(), shareable);
        gathering.take_roots(&roots)?;
        gathering.follow(progress)?;
        let mut lacking: Vec<Lack> = gathering.lacking.values().cloned().collect();
        lacking.sort_by_key(|lack| lack.severity);
        let faults = lacking.iter().filter(|lack| lack.severity != Severity::Note);
        if !options.incomplete && faults.clone().next().is_some() {
            return Err(Error::Incomplete(faults.cloned().collect()));
        }
        gathering.give_ids()?;

        let mounted = |archive: &[u8]| {
            Definitions::load(&mount_with(target.vfs(), file_name, archive)?.0, progress)
        };
        let buttons = match kind {
            Kind::Units => {
                gathering.give_buttons(&mounted(&gathering.cargo.pack_menus(progress)?)?)?
            }
            _ => Vec::new(),
        };
        let Gathering { cargo, carried, left_behind, .. } = gathering;
        let archive = cargo.pack(progress)?;
        let findings = proof::prove(&target, &mounted(&archive)?, &carried, &lacking, progress)?;
        let mut left_behind = Vec::from_iter(left_behind);
        left_behind.sort_by_key(|left| left.reason);
        Ok(Lift { carried, buttons, files: cargo.paths(), lacking, left_behind, findings, archive })
    }

    /// How many of the things that are lacking would stop the game.
    pub fn fatal_lacks(&self) -> usize {
        self.lacking.iter().filter(|lack| lack.severity == Severity::Error).count()
    }

    /// The archive.
    pub fn as_bytes(&self) -> &[u8] {
        &self.archive
    }

    /// Writes the archive.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<()> {
        Ok(save_bytes(path, &self.archive, existing)?)
    }
}

fn renaming<'a>(roots: &[&'a Definition], new: &'a str) -> Result<Renaming<'a>> {
    let is_building = roots.iter().any(|unit| unit.text.int("BMcode") == 0);
    let longest = if is_building { LONGEST_BUILDING_NAME } else { LONGEST_NAME };
    let is_usable = (1..=longest).contains(&new.len()) && new.chars().all(is_plain);
    match roots {
        _ if !is_usable => Err(Error::BadUnitName(new.to_owned())),
        [unit] if unit.kind == Kind::Units => Ok(Renaming { old: &unit.name, new }),
        _ => Err(Error::RenameNeedsOneUnit),
    }
}

/// The target without the add-on that is to be replaced at `path`, or else an empty game.
fn target_of(source: &Vfs, target: Option<&Vfs>, path: &Path) -> Result<Vfs> {
    let Some(target) = target else {
        return Ok(Vfs::in_memory().profile(source.rules().profile.clone()).mount()?);
    };
    ensure_game(target)?;
    match archive_named(target, GamePath::from_file_name(path).as_str()) {
        Some(earlier) if earlier.group() == Group::Ufo && is_same_file(earlier.path(), path) => {
            Ok(target.vary().without(earlier.id()).mount()?)
        }
        Some(other) => Err(Error::NameTaken(other.name().to_owned())),
        None => Ok(target.clone()),
    }
}
