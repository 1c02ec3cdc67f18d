use super::name_tree::{NameTree, NodeId};
use super::{Backing, Item, Layout, Tree, TreeId};
use crate::path::{holds_separator, is_navigation};
use crate::{Limit, Limits, Result, Visibility};

/// A folder of a tree under construction.
#[derive(Clone, Copy)]
pub(crate) struct Parent {
    id: NodeId,
    depth: u64,
    path_len: u64,
}

impl Parent {
    pub(crate) const ROOT: Parent = Parent { id: NodeId::ROOT, depth: 0, path_len: 0 };
}

/// Applies the limits and the game's name rules, whatever the entries come from.
pub(crate) struct TreeBuilder {
    nodes: NameTree<Item>,
    limits: Limits,
    /// Reports spell out every path, however few bytes the names share in the archive.
    path_bytes: u64,
    hides_folders: bool,
}

impl TreeBuilder {
    pub(crate) fn new(limits: Limits) -> TreeBuilder {
        TreeBuilder {
            nodes: NameTree::new(Item::FOLDER),
            limits,
            path_bytes: 0,
            hides_folders: false,
        }
    }

    pub(crate) fn reserve(&mut self, entries: usize, name_bytes: usize) {
        self.nodes.reserve(entries.min(self.limits.get(Limit::Entries) as usize), name_bytes);
    }

    /// Makes room for the entries that a folder claims to have.
    pub(crate) fn reserve_in(&mut self, folder: Parent, entries: u32) {
        // Every folder on the way down could claim the whole directory.
        const MOST_BELIEVED: u32 = 50_000;
        self.nodes.reserve_children(folder.id, entries.min(MOST_BELIEVED) as usize);
    }

    /// The number of entries added.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len() - 1
    }

    #[inline]
    pub(crate) fn add_file(&mut self, parent: Parent, name: &str, record: Item) -> Result<()> {
        self.add(parent, name, record).map(drop)
    }

    pub(crate) fn add_folder(&mut self, parent: Parent, name: &str) -> Result<Parent> {
        self.limits.check(Limit::Depth, parent.depth + 1)?;
        let id = self.add(parent, name, Item::FOLDER)?;
        Ok(Parent {
            id,
            depth: parent.depth + 1,
            path_len: parent.path_len + name.len() as u64 + 1,
        })
    }

    #[inline]
    fn add(&mut self, parent: Parent, name: &str, record: Item) -> Result<NodeId> {
        self.limits.check(Limit::Entries, self.nodes.len() as u64)?;
        let path_len = parent.path_len + name.len() as u64;
        self.limits.check(Limit::NameLength, path_len)?;
        self.path_bytes += path_len;
        self.limits.check(Limit::DirectorySize, self.path_bytes)?;
        let (id, earlier) = self.nodes.push(parent.id, name, record);
        if is_navigation(name) {
            self.hide(id, Visibility::UnusableName);
        } else if let Some(earlier) = earlier {
            self.hide(earlier, Visibility::Shadowed);
        }
        Ok(id)
    }

    /// Notes that the entry added last is reached through a link that leads outside.
    pub(crate) fn mark_last_outside(&mut self) {
        let last = NodeId(self.len() as u32);
        self.nodes[last].is_outside = true;
    }

    fn hide(&mut self, id: NodeId, visibility: Visibility) {
        self.nodes[id].visibility = visibility;
        self.hides_folders |= self.nodes[id].layout == Layout::Folder;
    }

    pub(crate) fn finish(mut self, backing: Backing) -> Tree {
        // One search of all the names nearly always saves one for each.
        if holds_separator(self.nodes.all_names()) {
            for id in self.nodes.ids() {
                if holds_separator(self.nodes.name(id)) {
                    self.hide(id, Visibility::UnusableName);
                }
            }
        }
        let TreeBuilder { mut nodes, limits, hides_folders, .. } = self;
        if hides_folders {
            for id in nodes.ids() {
                nodes[id].visibility = nodes[id].visibility.max(nodes[nodes.parent(id)].visibility);
            }
        }
        Tree { id: TreeId::new(), nodes, backing, limits }
    }
}
