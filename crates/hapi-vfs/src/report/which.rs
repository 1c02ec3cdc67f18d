use hapi_archive::GamePath;
use rayon::prelude::*;

use super::SkippedArchive;
use crate::{File, Game, Group, Order, Origin, Result, Skipped, Vfs};

/// Every copy of one path, and why the winner wins.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Which {
    /// The path, as the winner spells it.
    pub virtual_path: GamePath,
    /// The source that the game reads. `None` if only skipped archives hold the path.
    pub active_source: Option<String>,
    /// That source's host path.
    pub active_source_path: Option<String>,
    /// The winner's size.
    pub size: Option<u64>,
    /// The order in use, for Kingdoms.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub order: Option<Order>,
    /// The mounted copies, the winner first.
    pub layers: Vec<Layer>,
    /// The copies in archives that are not mounted.
    pub skipped_copies: Vec<SkippedCopy>,
}

/// A mounted copy of a path.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Layer {
    /// Its source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// The source's step of the mount order.
    pub group: Group,
    /// Its rank among the copies; the winner's is 0.
    pub priority: usize,
    /// Its size.
    pub size: u64,
    /// The rule by which the winner beats it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub loses_because: Option<String>,
}

/// A copy of a path in an archive that is not mounted.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SkippedCopy {
    /// The archive, and why it is skipped.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub archive: SkippedArchive,
    /// The copy's size.
    pub size: u64,
}

impl Which {
    /// Looks for `path` everywhere. It fails only if not even a skipped archive holds it.
    pub fn new(vfs: &Vfs, path: impl AsRef<str>) -> Result<Which> {
        let path = GamePath::new(path);
        let copy_in = |skipped: &Skipped| {
            Some(SkippedCopy {
                size: skipped.tree()?.file(&path).ok()?.size(),
                archive: skipped.into(),
            })
        };
        let skipped_copies: Vec<SkippedCopy> =
            vfs.skipped().par_iter().filter_map(copy_in).collect();
        let winner =
            if skipped_copies.is_empty() { Some(vfs.file(&path)?) } else { vfs.get(&path) };
        let layer = |(priority, copy): (usize, File<'_>)| Layer {
            origin: copy.source().origin(),
            group: copy.source().group(),
            priority,
            size: copy.size(),
            loses_because: winner
                .filter(|winner| *winner != copy)
                .map(|winner| winner.why_it_beats(&copy)),
        };
        let (active_source, active_source_path) = winner
            .map(|winner| winner.source().origin())
            .map(|origin| (origin.source, origin.source_path))
            .unzip();
        Ok(Which {
            layers: vfs.copies(&path).into_iter().enumerate().map(layer).collect(),
            virtual_path: winner.map_or(path, |winner| winner.path()),
            active_source,
            active_source_path,
            size: winner.map(|winner| winner.size()),
            order: (vfs.rules().game == Game::Kingdoms).then_some(vfs.rules().order),
            skipped_copies,
        })
    }
}
