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
    /// The filter's exclusions that leave out no file of either, and so may be misspelt.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub unmatched_exclusions: Vec<String>,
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
        let unmatched = filter.unmatched_exclusions(a.paths().chain(b.paths())).into_iter();
        let unmatched_exclusions = unmatched.map(|pattern| pattern.as_str().to_owned()).collect();
        let comparison = if let (Operand::Files(a), Operand::Files(b)) = (a, b) {
            Comparison::of_files(a, b, filter, limits, progress)?
        } else {
            let (a, b) = (a.manifest(limits, progress)?, b.manifest(limits, progress)?);
            let mut files = Diff::of_digests(&a.files, &b.files, filter);
            files.problems = [a.problems(), b.problems()].concat();
            Comparison::of_summaries(files, a.loaded.clone().zip(b.loaded.clone()), filter)
        };
        Ok(Comparison { unmatched_exclusions, ..comparison })
    }

    fn of_files(
        a: Side<'_>,
        b: Side<'_>,
        filter: &Filter,
        limits: &Limits,
        progress: &dyn Progress,
    ) -> Result<Comparison> {
        let files = Diff::filtered(a, b, filter, limits, progress)?;
        let (Some(old), Some(new)) = (load(a, limits, progress)?, load(b, limits, progress)?)
        else {
            return Ok(Comparison::of_summaries(files, None, filter));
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
        Ok(Comparison { fields, ..Comparison::of_summaries(files, summaries, filter) })
    }

    fn of_summaries(files: Diff, both: Option<(Summary, Summary)>, filter: &Filter) -> Comparison {
        let (mut a, mut b) = both.unwrap_or_default();
        let multiplayer_checked =
            a.checksums.iter().chain(&b.checksums).any(|((kind, _), _)| *kind == Kind::Units);
        // A name that is left out of one side must not look as if only the other had it.
        for left_out in [&a, &b].map(|side| side.defined_in(|file| !filter.matches(file))) {
            a.leave_out(&left_out);
            b.leave_out(&left_out);
        }
        Comparison {
            multiplayer_checked,
            multiplayer: multiplayer::mismatches(a.checksums, b.checksums),
            fields: Vec::new(),
            definitions: definitions::changes(a.targets, b.targets),
            files,
            unmatched_exclusions: Vec::new(),
        }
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
    fn paths(self) -> Box<dyn Iterator<Item = GamePath> + 'a> {
        match self {
            Operand::Files(Side::Game(vfs)) => Box::new(vfs.files().map(|file| file.path())),
            Operand::Files(Side::Archive(archive)) => {
                Box::new(archive.tree().files().map(|file| file.path()))
            }
            Operand::Manifest(manifest) => {
                Box::new(manifest.files.iter().map(|file| file.path.clone()))
            }
        }
    }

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
