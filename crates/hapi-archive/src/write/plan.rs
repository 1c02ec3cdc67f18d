//! Which entries the archive will have, and in what order.

use rayon::prelude::*;

use crate::layout::MAX_PATH_LEN;
use crate::path::encode_text;
use crate::tree::Backing;
use crate::tree::content::Content;
use crate::tree::name_tree::{NameTree, NodeId};
use crate::words::host_path;
use crate::{
    Entry, Error, ErrorKind, Filter, GamePath, Overridden, PackFault, Result, Tree, Version,
    WriteWarning,
};

/// The one folder that the game lists with its subfolders.
const RECURSIVELY_LISTED: &str = "features";

pub(super) struct Slot<'a> {
    content: Content<'a>,
    /// The lowest rank supplies the content.
    rank: usize,
}

pub(super) struct Plan<'a> {
    pub(super) nodes: NameTree<Slot<'a>>,
    next_rank: usize,
    /// The files that another input has taken the place of.
    losers: Vec<(NodeId, Entry<'a>)>,
}

impl<'a> Plan<'a> {
    pub(super) fn new() -> Plan<'a> {
        Plan {
            nodes: NameTree::new(Slot { content: Content::Folder, rank: 0 }),
            next_rank: 0,
            losers: Vec::new(),
        }
    }

    /// The file at `id`, or `None` for a folder.
    pub(super) fn file(&self, id: NodeId) -> Option<Entry<'_>> {
        self.nodes[id].content.file()
    }

    pub(super) fn add(&mut self, path: &GamePath, content: Content<'a>) -> Result<()> {
        let rank = self.take_ranks(1);
        let placed = self.nodes.place(path, content, |content| Slot { content, rank });
        placed.map_err(|kind| Error::from(kind).in_member(path.clone()))
    }

    pub(super) fn merge(&mut self, trees: &[&'a Tree], filter: &Filter) -> Result<()> {
        if let Some(problem) = trees.iter().find_map(|tree| tree.problems().first()) {
            return Err(problem.clone());
        }
        let mut ranked: Vec<(usize, &Tree)> =
            (self.take_ranks(trees.len())..).zip(trees.iter().copied()).collect();
        // Archives are placed first, so that a folder's file takes the place of what it replaces.
        ranked.sort_by_key(|(_, tree)| is_host_folder(tree));
        ranked
            .into_iter()
            .try_for_each(|(rank, tree)| self.merge_folder(NodeId::ROOT, tree.root(), rank, filter))
    }

    fn merge_folder(
        &mut self,
        parent: NodeId,
        folder: Entry<'a>,
        rank: usize,
        filter: &Filter,
    ) -> Result<()> {
        let first_own = self.nodes.len();
        for entry in folder.children().filter(|entry| admits(filter, *entry)) {
            let mut slot = Slot { content: Content::of_entry(entry), rank };
            // A tree's own duplicates are all kept, as it had them.
            let id =
                match self.nodes.child(parent, entry.name()).filter(|id| id.index() < first_own) {
                    None => self.nodes.push(parent, entry.name(), slot).0,
                    Some(_) if !entry.is_visible() => continue,
                    Some(id) if self.nodes[id].is_folder() != entry.is_dir() => {
                        return Err(entry.blame(ErrorKind::Clash(self.nodes.path(id))));
                    }
                    Some(id) => {
                        if rank < self.nodes[id].rank {
                            std::mem::swap(&mut self.nodes[id], &mut slot);
                        }
                        if let Content::Entry(loser) = slot.content {
                            self.losers.push((id, loser));
                        }
                        id
                    }
                };
            if entry.is_dir() {
                self.merge_folder(id, entry, rank, filter)?;
            }
        }
        Ok(())
    }

    fn take_ranks(&mut self, count: usize) -> usize {
        self.next_rank += count;
        self.next_rank - count
    }

    /// A folder's entries in the order that `version` stores them.
    pub(super) fn children(&self, folder: NodeId, version: Version) -> Vec<NodeId> {
        let mut children: Vec<NodeId> = self.nodes.children(folder).collect();
        if version == Version::V2 {
            // Version 2 stores folders after files, and the last entry of a name wins. So a folder
            // that a file shadows is dropped, or it would come to shadow that file.
            children.retain(|&id| {
                !self.nodes[id].is_folder() || self.nodes[self.winner(id)].is_folder()
            });
            children.sort_by_key(|&id| self.nodes[id].is_folder());
        }
        children
    }

    /// Every file below `folder`, in the order that `version` stores them.
    pub(super) fn files(&self, folder: NodeId, version: Version) -> Vec<NodeId> {
        let expand =
            |id| if self.nodes[id].is_folder() { self.files(id, version) } else { vec![id] };
        self.children(folder, version).into_iter().flat_map(expand).collect()
    }

    /// The entry that the game finds under the name of `id`.
    fn winner(&self, id: NodeId) -> NodeId {
        self.nodes.child(self.nodes.parent(id), self.nodes.name(id)).unwrap_or(id)
    }

    /// Appends the name of `id` as it is stored.
    pub(super) fn push_name(&self, id: NodeId, block: &mut Vec<u8>) -> Result<()> {
        let fail = |fault: PackFault| Error::from(fault).in_member(self.nodes.path(id));
        let path_len =
            self.nodes.names_upward(id).map(|name| name.chars().count() + 1).sum::<usize>() - 1;
        if path_len > MAX_PATH_LEN {
            return Err(fail(PackFault::PathTooLong(path_len)));
        }
        block.extend_from_slice(
            &encode_text(self.nodes.name(id)).ok_or_else(|| fail(PackFault::Unencodable))?,
        );
        block.push(0);
        Ok(())
    }

    /// The files that a merge has dropped, unless the one in their place has the same bytes.
    pub(super) fn overridden(&self) -> Vec<Overridden> {
        let describe = |&(id, loser): &(NodeId, Entry<'_>)| {
            let winner = self.file(id)?;
            // One that cannot be read is not known to be the same.
            let is_same = winner.has_same_bytes(&loser).unwrap_or(false);
            let source =
                |file: Entry<'_>| file.tree().host_path().map_or("memory".into(), host_path);
            (!is_same).then(|| Overridden {
                path: self.nodes.path(id),
                kept: source(winner),
                dropped: source(loser),
            })
        };
        self.losers.par_iter().filter_map(describe).collect()
    }

    pub(super) fn warnings(&self, version: Version) -> Vec<WriteWarning> {
        let hidden = self.nodes.ids().filter(|&id| self.winner(id) != id);
        let same_name = hidden.map(|id| WriteWarning::SameName {
            read: self.source_path(self.winner(id)),
            hidden: self.source_path(id),
        });
        same_name.chain(self.first_moved_feature(version).map(WriteWarning::FeatureOrder)).collect()
    }

    /// The path of `id` as its source spells it, which tells `Units/a` from `units/a` after their
    /// folders have merged.
    fn source_path(&self, id: NodeId) -> GamePath {
        let on_host = self.file(id).and_then(|file| {
            file.own_host_file()?.path.strip_prefix(file.tree().host_path()?).ok()?.to_str()
        });
        on_host.map_or_else(|| self.nodes.path(id), GamePath::new)
    }

    /// The first feature file from an archive that is stored after one that it used to precede.
    /// Nodes are numbered in the inputs' listing order, so its number is lower than the one before.
    fn first_moved_feature(&self, version: Version) -> Option<GamePath> {
        let mut files = self.files(self.nodes.child(NodeId::ROOT, RECURSIVELY_LISTED)?, version);
        files.retain(|&id| matches!(self.nodes[id].content, Content::Entry(entry) if !is_host_folder(entry.tree())));
        files.windows(2).find(|pair| pair[0] > pair[1]).map(|pair| self.nodes.path(pair[1]))
    }
}

impl<'a> AsRef<Content<'a>> for Slot<'a> {
    fn as_ref(&self) -> &Content<'a> {
        &self.content
    }
}

impl Slot<'_> {
    pub(super) fn is_folder(&self) -> bool {
        self.content.is_folder()
    }
}

fn is_host_folder(tree: &Tree) -> bool {
    matches!(tree.backing, Backing::Folder { .. })
}

/// Whether a walk keeps `entry`. It enters every folder that is not excluded.
fn admits(filter: &Filter, entry: Entry<'_>) -> bool {
    if filter.include.is_empty() && filter.exclude.is_empty() {
        return true;
    }
    if entry.is_dir() { !filter.excludes(&entry.path()) } else { filter.matches(&entry.path()) }
}
