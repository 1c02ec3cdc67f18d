use std::cmp::Reverse;

use foldhash::HashMap;
use hapi_archive::{GamePath, Name};

use super::Archives;
use crate::{File, Origin, Vfs};

/// Counts and sizes of the files that the game can read.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Stats {
    /// The files that win.
    pub total: Tally,
    /// The copies that lose.
    pub overridden: Tally,
    /// The same for each source, in mount order.
    pub by_source: Vec<SourceStats>,
    /// The files that win by extension, the largest total first.
    pub by_type: Vec<TypeStats>,
    /// The mount order and the skipped archives.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub archives: Archives,
}

/// A number of files, and their decoded size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Tally {
    /// How many.
    pub files: usize,
    /// How large.
    pub bytes: u64,
}

impl Tally {
    fn add(&mut self, file: &File<'_>) {
        self.files += 1;
        self.bytes += file.size();
    }
}

/// What one source contributes.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SourceStats {
    /// The source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// Its files that win.
    pub winning: Tally,
    /// Its files that lose.
    pub overridden: Tally,
}

/// The winning files with one extension.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TypeStats {
    /// In lower case, without the dot. It is empty for files with none.
    pub extension: String,
    /// Their count and size.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: Tally,
}

impl Stats {
    /// Counts the mount. It reads no member.
    pub fn new(vfs: &Vfs) -> Stats {
        let (mut total, mut overridden, mut by_source) =
            (Tally::default(), Tally::default(), Vec::new());
        let mut by_type = HashMap::<Name<&str>, Tally>::default();
        for source in vfs.sources() {
            let mut own = SourceStats {
                origin: source.origin(),
                winning: Tally::default(),
                overridden: Tally::default(),
            };
            for file in vfs.files_of(source) {
                if file.is_winner() {
                    let extension = file.entry().extension().unwrap_or_default();
                    by_type.entry(Name(extension)).or_default().add(&file);
                    own.winning.add(&file);
                    total.add(&file);
                } else {
                    own.overridden.add(&file);
                    overridden.add(&file);
                }
            }
            by_source.push(own);
        }
        let row = |(extension, tally)| TypeStats {
            extension: GamePath::new(extension).into_lowercase().to_string(),
            tally,
        };
        let mut by_type: Vec<_> = by_type.into_iter().map(row).collect();
        by_type.sort_by_cached_key(|stats| (Reverse(stats.tally.bytes), stats.extension.clone()));
        Stats { total, overridden, by_source, by_type, archives: Archives::new(vfs) }
    }
}
