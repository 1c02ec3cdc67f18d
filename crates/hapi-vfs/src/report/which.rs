use hapi_archive::{ErrorKind, GamePath};

use super::SkippedArchive;
use crate::{Date, Dispute, File, FileId, Group, OrderInForce, Origin, Precedence, Result, Vfs};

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
    /// For Kingdoms, the order that picks the winners.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub order: Option<OrderInForce>,
    /// What each of Kingdoms' two orders picks, if they disagree.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub dispute: Option<Dispute>,
    /// The mounted copies, the winner first.
    pub layers: Vec<Layer>,
    /// The copies in archives that are not mounted.
    pub skipped_copies: Vec<SkippedCopy>,
    /// The skipped archives that were not looked into, because that would pass a limit.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub not_searched: Vec<Origin>,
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
    /// Its date, in a Kingdoms folder.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub date: Option<Date>,
    /// Which copy of the mount it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub file: FileId,
    /// The rule by which the winner beats it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub loses_because: Option<Precedence>,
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
    /// Looks for `path` everywhere. It fails only if it is known that not even a skipped archive
    /// holds it.
    pub fn new(vfs: &Vfs, path: impl AsRef<str>) -> Result<Which> {
        let path = GamePath::new(path);
        let (mut skipped_copies, mut not_searched) = (Vec::new(), Vec::new());
        for skipped in vfs.skipped() {
            match skipped.open().map(|tree| tree.file(&path)) {
                Ok(Ok(copy)) => {
                    skipped_copies.push(SkippedCopy { archive: skipped.into(), size: copy.size() })
                }
                Err(error) if matches!(error.kind(), ErrorKind::Limit { .. }) => {
                    not_searched.push(skipped.origin())
                }
                _ => {}
            }
        }
        let winner = if skipped_copies.is_empty() && not_searched.is_empty() {
            Some(vfs.file(&path)?)
        } else {
            vfs.get(&path)
        };
        let layer = |(priority, copy): (usize, File<'_>)| Layer {
            origin: copy.source().origin(),
            group: copy.source().group(),
            priority,
            size: copy.size(),
            date: copy.date(),
            file: copy.id(),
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
            dispute: vfs.dispute(&path).cloned(),
            virtual_path: winner.map_or(path, |winner| winner.path()),
            active_source,
            active_source_path,
            size: winner.map(|winner| winner.size()),
            order: vfs.order(),
            not_searched,
            skipped_copies,
        })
    }
}
