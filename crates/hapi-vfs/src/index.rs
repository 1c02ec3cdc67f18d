//! The table that leads from a path to its copies, best first. It holds only numbers, and the
//! names stay in the sources' trees.

use std::cmp::Reverse;

use hapi_archive::{Entry, GamePath, Name, PathHash};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry as Slot;

use rayon::prelude::*;

use crate::{Group, Source};

/// One source's copy of a file, in one mount. [`Vfs::by_id`](crate::Vfs::by_id) leads back to it.
///
/// It is the entry's number among those of all sources, which follow each other in mount order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// About how many entries a table is for.
const TABLE_LEN: usize = 1 << 13;

#[derive(Debug)]
pub(crate) struct Index {
    /// For each source, the number of its root entry, where its numbers start.
    starts: Vec<u32>,
    /// The winning copy of each file, and the first of each folder. One path can have both.
    ///
    /// A large mount has several tables, so that each fits the processor's cache and they can be
    /// filled side by side. All that a folder holds is in the same one.
    winners: Vec<HashTable<FileId>>,
    /// For each copy, the number of the next in rank. The list ends at 0, which is a root's number
    /// and so never a copy's.
    runners_up: Vec<u32>,
    is_winner: Vec<bool>,
}

impl Index {
    pub(crate) fn new(sources: &[Source], by_date: bool) -> Index {
        let mut len = 0;
        let start = |source: &Source| {
            len += source.tree().entry_count();
            (len - source.tree().entry_count()) as u32
        };
        let starts = sources.iter().map(start).collect();
        let lowest_first = sources.iter().rev().flat_map(|source| {
            let entries =
                (1..source.tree().entry_count()).map(|index| source.tree().entry_at(index));
            entries.filter(|entry| source.exposes(*entry)).map(move |entry| (source, entry))
        });
        let tables = len.div_ceil(TABLE_LEN).next_power_of_two();
        let (runners_up, is_winner) = (vec![0; len], vec![false; len]);
        let mut index = Index { starts, winners: Vec::new(), runners_up, is_winner };

        let mut shares = vec![Vec::new(); tables];
        let deal = |(source, entry): (&Source, Entry<'_>)| {
            let id = index.id(source, entry);
            index.is_winner[id.0 as usize] = true;
            shares[table_of(entry.folder_hash(), tables)].push((id, entry.path_hash()));
        };
        if by_date {
            let mut copies: Vec<_> = lowest_first.collect();
            copies.sort_by_cached_key(|(source, entry)| (Reverse(tier(source)), entry.modified()));
            copies.into_iter().for_each(deal);
        } else {
            lowest_first.for_each(deal);
        }

        let filled: Vec<_> =
            shares.into_par_iter().map(|share| index.fill(sources, &share)).collect();
        for (table, displacements) in filled {
            index.winners.push(table);
            for [FileId(winner), FileId(displaced)] in displacements {
                index.runners_up[winner as usize] = displaced;
                index.is_winner[displaced as usize] = false;
            }
        }
        index
    }

    /// The table of `copies`, which come from the lowest rank up. With it comes each copy that has
    /// displaced another, and that other.
    fn fill(
        &self,
        sources: &[Source],
        copies: &[(FileId, PathHash)],
    ) -> (HashTable<FileId>, Vec<[FileId; 2]>) {
        let (mut table, mut displacements) = (HashTable::with_capacity(copies.len()), Vec::new());
        let entry_of = |id: FileId| self.resolve(sources, id).1;
        for &(id, hash) in copies {
            let is_same = |&other: &FileId| {
                let other = entry_of(other);
                other.path_hash() == hash && {
                    let entry = entry_of(id);
                    other.is_dir() == entry.is_dir() && has_names(other, entry.names_upward())
                }
            };
            match table.entry(hash.to_u64(), is_same, |&id| entry_of(id).path_hash().to_u64()) {
                Slot::Vacant(slot) => _ = slot.insert(id),
                Slot::Occupied(mut slot) => {
                    displacements.push([id, std::mem::replace(slot.get_mut(), id)])
                }
            }
        }
        (table, displacements)
    }

    /// The winning file at `path`, or with `is_dir` the first folder.
    pub(crate) fn find(&self, sources: &[Source], path: &GamePath, is_dir: bool) -> Option<FileId> {
        let is_match = |id: &FileId| {
            let entry = self.resolve(sources, *id).1;
            entry.is_dir() == is_dir && has_names(entry, path.names().rev())
        };
        let (folder, hash) = path.folder_and_path_hash();
        self.winners[table_of(folder, self.winners.len())].find(hash.to_u64(), is_match).copied()
    }

    /// `first` and every copy that ranks below it, in order.
    pub(crate) fn ranking(&self, first: FileId) -> impl Iterator<Item = FileId> {
        std::iter::successors(Some(first), |id| {
            Some(FileId(self.runners_up[id.0 as usize])).filter(|next| next.0 != 0)
        })
    }

    #[inline]
    pub(crate) fn is_winner(&self, id: FileId) -> bool {
        self.is_winner[id.0 as usize]
    }

    #[inline]
    pub(crate) fn id(&self, source: &Source, entry: Entry<'_>) -> FileId {
        FileId(self.starts[source.priority] + entry.index() as u32)
    }

    pub(crate) fn resolve<'s>(&self, sources: &'s [Source], id: FileId) -> (&'s Source, Entry<'s>) {
        let position = self.starts.partition_point(|&start| start <= id.0) - 1;
        let source = &sources[position];
        (source, source.tree().entry_at((id.0 - self.starts[position]) as usize))
    }
}

/// Which of `tables`, a power of two, is for what `folder` holds.
#[inline]
fn table_of(folder: PathHash, tables: usize) -> usize {
    folder.to_u64() as usize & (tables - 1)
}

fn has_names<'n>(entry: Entry<'_>, mut names_upward: impl Iterator<Item = &'n str>) -> bool {
    entry.names_upward().all(|own| names_upward.next().is_some_and(|name| Name(name) == Name(own)))
        && names_upward.next().is_none()
}

/// Dates decide only between sources of the same tier.
pub(crate) fn tier(source: &Source) -> (usize, bool, bool) {
    (source.layer, !source.is_loose(), source.group == Group::MapPack)
}
