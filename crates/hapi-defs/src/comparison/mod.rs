//! How two games differ: for multiplayer, in what the loaders make of them, and in their files.

mod definitions;
mod fields;
mod manifest;
mod multiplayer;
#[cfg(feature = "serde")]
mod opened;
#[cfg(feature = "serde")]
mod stored;

use std::borrow::Cow;

use foldhash::HashSet;
use hapi_archive::OpenOptions;
use hapi_vfs::report::{Diff, Side};
use hapi_vfs::{Archive, Filter, Game, GamePath, Limits, Progress, Vfs};

pub use self::definitions::{Change, Target};
pub use self::fields::FieldChange;
use self::manifest::Summary;
pub use self::manifest::{MAX_MANIFEST_LEN, Manifest, ManifestFault};
pub use self::multiplayer::Mismatch;
#[cfg(feature = "serde")]
pub use self::opened::Opened;
use crate::{Definitions, Kind, Result};

/// One of the two things that a [`Comparison`] compares.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    /// A game or an archive.
    Files(Side<'a>),
    /// A game that is elsewhere.
    Manifest(&'a Manifest),
}

/// The differences between two games, archives or manifests.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Comparison {
    /// Whether both are Total Annihilation installs and one loads a unit, so that `multiplayer` is a
    /// verdict.
    pub multiplayer_checked: bool,
    /// The units and maps that will not match in a game between the two.
    pub multiplayer: Vec<Mismatch>,
    /// The values that differ in definitions that both have. A manifest has no values.
    pub fields: Vec<FieldChange>,
    /// Between two installs or two archives, the names that lead to different definitions. Equal
    /// files can still give these, by their order or by being loose.
    pub definitions: Vec<Change>,
    /// The paths that differ.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub files: Diff,
}

impl Comparison {
    /// Compares every file and, for Total Annihilation, every definition.
    pub fn new<'a>(
        a: impl Into<Operand<'a>>,
        b: impl Into<Operand<'a>>,
        limits: &Limits,
        progress: &dyn Progress,
    ) -> Result<Comparison> {
        Comparison::filtered(a.into(), b.into(), &Filter::default(), limits, progress)
    }

    /// Like [`new`](Self::new), without the paths that `filter` leaves out, or what they define.
    pub fn filtered(
        a: Operand<'_>,
        b: Operand<'_>,
        filter: &Filter,
        limits: &Limits,
        progress: &dyn Progress,
    ) -> Result<Comparison> {
        if let Some(name) = misspelt(a, b) {
            return Err(hapi_vfs::Error::NoSuchArchive(name.clone()).into());
        }
        let (Operand::Files(a), Operand::Files(b)) = (a, b) else {
            let (a, b) = (a.manifest(limits, progress)?, b.manifest(limits, progress)?);
            let mut files = Diff::of_digests(&a.files, &b.files, filter);
            files.problems = [a.problems(), b.problems()].concat();
            return Ok(Comparison::of_installs(
                files,
                a.loaded.clone().zip(b.loaded.clone()),
                filter,
            ));
        };
        let files = Diff::filtered(a, b, filter, limits, progress)?;
        let (Some(old), Some(new)) = (load(a, limits, progress)?, load(b, limits, progress)?)
        else {
            return Ok(Comparison::of_installs(files, None, filter));
        };
        let summaries = match (a, b) {
            (Side::Game(_), Side::Game(_)) => {
                Some((Summary::of(&old, progress)?, Summary::of(&new, progress)?))
            }
            (Side::Archive(a), Side::Archive(b)) => {
                Some((Summary::of_archive(&old, a), Summary::of_archive(&new, b)))
            }
            _ => None,
        };
        let fields = fields::changes(&old, &new, filter);
        Ok(Comparison { fields, ..Comparison::of_installs(files, summaries, filter) })
    }

    fn of_installs(files: Diff, both: Option<(Summary, Summary)>, filter: &Filter) -> Comparison {
        let mut checksums = both.iter().flat_map(|(a, b)| a.checksums.iter().chain(&b.checksums));
        let (multiplayer_checked, fields) =
            (checksums.any(|((kind, _), _)| *kind == Kind::Units), Vec::new());
        let (multiplayer, definitions) = both.map_or_else(Default::default, |(mut a, mut b)| {
            let targets = a.targets.iter().chain(&b.targets);
            let left_out = targets.filter(|(_, target)| !filter.matches(&target.file));
            let left_out: HashSet<_> = left_out.map(|(key, _)| key.clone()).collect();
            for side in [&mut a, &mut b] {
                side.targets.retain(|(key, _)| !left_out.contains(key));
                side.checksums.retain(|(key, _)| !left_out.contains(key));
            }
            (
                multiplayer::mismatches(a.checksums, b.checksums),
                definitions::changes(a.targets, b.targets),
            )
        });
        Comparison { multiplayer_checked, multiplayer, fields, definitions, files }
    }

    /// Whether the two are known to be the same.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
            && self.multiplayer.is_empty()
            && self.fields.is_empty()
            && self.definitions.is_empty()
    }
}

/// An archive that was to be left out, and that no game among the two has.
fn misspelt<'a>(a: Operand<'a>, b: Operand<'a>) -> Option<&'a GamePath> {
    let games = [a, b]
        .map(|side| if let Operand::Files(Side::Game(vfs)) = side { Some(vfs) } else { None });
    let absent = || games.into_iter().flatten().map(Vfs::absent);
    absent().flatten().find(|name| absent().all(|names| names.contains(name)))
}

/// What the loaders make of a game, or of an archive by itself.
fn load(side: Side<'_>, limits: &Limits, progress: &dyn Progress) -> Result<Option<Definitions>> {
    let vfs = match side {
        Side::Game(vfs) => Some(vfs.clone()),
        Side::Archive(archive) => alone(archive, limits)?,
    };
    let vfs = vfs.filter(|vfs| vfs.rules().game == Game::TotalAnnihilation);
    vfs.map(|vfs| Definitions::load(&vfs, progress)).transpose()
}

/// A game of one archive, if it is a file that the game would mount.
fn alone(archive: &Archive, limits: &Limits) -> Result<Option<Vfs>> {
    let Some(path) = archive.tree().host_path() else { return Ok(None) };
    let archive = OpenOptions { limits: *limits, ..OpenOptions::default() }.open(path)?;
    let vfs = Vfs::in_memory().limits(*limits).with_archive("alone.ufo", archive).mount()?;
    Ok(Some(vfs).filter(|vfs| !vfs.sources().is_empty()))
}

impl<'a> Operand<'a> {
    fn manifest(self, limits: &Limits, progress: &dyn Progress) -> Result<Cow<'a, Manifest>> {
        Ok(match self {
            Operand::Manifest(manifest) => Cow::Borrowed(manifest),
            Operand::Files(Side::Game(vfs)) => {
                // Nothing can leak from a manifest that is never written.
                let follow_links = true;
                Cow::Owned(Manifest::of(vfs, follow_links, progress)?)
            }
            Operand::Files(Side::Archive(archive)) => {
                Cow::Owned(Manifest::of_archive(archive, limits, progress)?)
            }
        })
    }
}

impl<'a> From<Side<'a>> for Operand<'a> {
    fn from(side: Side<'a>) -> Operand<'a> {
        Operand::Files(side)
    }
}

impl<'a> From<&'a Manifest> for Operand<'a> {
    fn from(manifest: &'a Manifest) -> Operand<'a> {
        Operand::Manifest(manifest)
    }
}
