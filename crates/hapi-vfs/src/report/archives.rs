use hapi_archive::{Archive, Error, Game, Version};

use crate::{Basis, Dispute, Group, Order, Remedy, SkipReason, Skipped, Source, SourceId, Vfs};

/// What is mounted, in which order, and what is not.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Archives {
    /// The game folder.
    pub base_path: String,
    /// The game whose rules apply.
    pub game: Game,
    /// Why that game.
    pub game_basis: Basis,
    /// The profile's name, for Total Annihilation.
    pub profile: Option<String>,
    /// Why that profile.
    pub profile_basis: Option<Basis>,
    /// The order in use, for Kingdoms.
    pub order: Option<Order>,
    /// Why that order.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub order_basis: Option<Basis>,
    /// For Kingdoms, on how many paths the other order picks another copy.
    pub order_disagreements: Option<usize>,
    /// Those paths.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub disputes: Vec<Dispute>,
    /// How archives were picked.
    pub discovery: Discovery,
    /// The loose files of the game folder, then of each parent.
    pub loose: Vec<LooseFiles>,
    /// The mounted archives, highest priority first.
    pub mount_order: Vec<MountedArchive>,
    /// The others.
    pub skipped_archives: Vec<SkippedArchive>,
    /// Loose files and folders that could not be read.
    pub problems: Vec<Error>,
}

/// How a game picks its archives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Discovery {
    /// By Total Annihilation's steps, slots and trailer check.
    GameOrder,
    /// Every archive that can be read.
    AllArchives,
}

/// How much of a source the game uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FileCounts {
    /// The files that it offers.
    pub files: usize,
    /// Those that the game reads from it.
    pub winning_files: usize,
}

/// The loose files of one game folder.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LooseFiles {
    /// Which source of the mount it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub id: SourceId,
    /// The folder.
    pub path: String,
    /// How many there are, and how many win.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub counts: FileCounts,
}

/// One archive of the mount order.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MountedArchive {
    /// Which source of the mount it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub id: SourceId,
    /// Its place among the archives, from 1.
    pub position: usize,
    /// Its file name.
    pub name: String,
    /// Its host path.
    pub path: String,
    /// Its version. A work folder counts as its game's.
    pub version: Version,
    /// Its step of the mount order.
    pub group: Group,
    /// 0 for the game folder, 1 for its parent, and so on.
    pub layer: usize,
    /// Whether it is only mounted as if it were in the folder.
    pub added: bool,
    /// How many files it has, and how many win.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub counts: FileCounts,
    /// What a user should know about its place.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub note: Option<&'static str>,
}

/// One archive that is not mounted.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SkippedArchive {
    /// Which source of the mount it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub id: SourceId,
    /// Its file name.
    pub name: String,
    /// Its path from the top of its game folder.
    pub relative_path: String,
    /// Its host path.
    pub path: String,
    /// Whether it is in the game folder itself: not added, not on a disc, and not in a parent.
    pub in_game_folder: bool,
    /// The [`code`](crate::SkipReason::code) of the reason.
    pub reason: &'static str,
    /// The reason.
    pub detail: SkipReason,
    /// What to do.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub remedy: Remedy,
}

impl From<&Skipped> for SkippedArchive {
    fn from(skipped: &Skipped) -> SkippedArchive {
        SkippedArchive {
            id: skipped.id(),
            name: skipped.name().to_owned(),
            relative_path: skipped.relative_path().to_string(),
            path: skipped.origin().source_path,
            in_game_folder: skipped.is_in_game_folder(),
            reason: skipped.reason().code(),
            detail: skipped.reason().clone(),
            remedy: skipped.remedy(),
        }
    }
}

const LATE_HPI_NOTE: &str = "Past the tenth .hpi, so it mounts after all the others. That is normal for the \
                             game's own archives; ship mods as .ufo.";

impl Archives {
    /// Describes the mount. It reads no member.
    pub fn new(vfs: &Vfs) -> Archives {
        let rules = vfs.rules();
        let is_kingdoms = rules.game == Game::Kingdoms;
        let (loose, archives): (Vec<&Source>, Vec<&Source>) =
            vfs.sources().iter().partition(|source| source.is_loose());
        let loose_files = |source: &Source| LooseFiles {
            id: source.id(),
            path: source.origin().source_path,
            counts: count(vfs, source),
        };
        let mounted = |(position, source): (usize, &Source)| MountedArchive {
            id: source.id(),
            position,
            name: source.name().to_owned(),
            path: source.origin().source_path,
            version: source.archive().map_or(rules.game.into(), Archive::version),
            group: source.group(),
            layer: source.layer(),
            added: source.is_added(),
            counts: count(vfs, source),
            note: (source.group() == Group::LateHpi).then_some(LATE_HPI_NOTE),
        };
        Archives {
            base_path: vfs.root().to_string_lossy().into_owned(),
            game: rules.game,
            game_basis: rules.game_basis.clone(),
            profile: (!is_kingdoms).then(|| rules.profile.name.clone()),
            profile_basis: (!is_kingdoms).then(|| rules.profile_basis.clone()),
            order: is_kingdoms.then_some(rules.order),
            order_basis: is_kingdoms.then(|| rules.order_basis.clone()),
            order_disagreements: is_kingdoms.then(|| vfs.disputes().len()),
            disputes: vfs.disputes().to_vec(),
            discovery: if is_kingdoms { Discovery::AllArchives } else { Discovery::GameOrder },
            loose: loose.into_iter().map(loose_files).collect(),
            mount_order: (1..).zip(archives).map(mounted).collect(),
            skipped_archives: vfs.skipped().iter().map(SkippedArchive::from).collect(),
            problems: vfs.sources().iter().flat_map(Source::problems).cloned().collect(),
        }
    }
}

pub(super) fn count(vfs: &Vfs, source: &Source) -> FileCounts {
    vfs.files_of(source).fold(FileCounts::default(), |counts, file| FileCounts {
        files: counts.files + 1,
        winning_files: counts.winning_files + usize::from(file.is_winner()),
    })
}
