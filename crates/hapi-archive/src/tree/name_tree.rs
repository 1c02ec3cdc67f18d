//! The arena behind every tree of names: archives, folders, and the plans for writing either.

use std::ops::{Index, IndexMut};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry as Slot;

use crate::{GamePath, Name, PathHash};

/// A node's place in its tree. A parent's is always lower than its children's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(pub(crate) u32);

impl NodeId {
    pub(crate) const ROOT: NodeId = NodeId(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

struct Node<T> {
    /// The name is `names[previous node's name_end..name_end]`.
    name_end: u32,
    hash: PathHash,
    parent: NodeId,
    /// The root is nobody's child, so it stands for "none".
    last_child: NodeId,
    /// Siblings form a ring, so that one link reaches both ends of the list.
    next_sibling: NodeId,
    value: T,
}

/// Names in the order they were added, with lookup by the game's rules.
pub(crate) struct NameTree<T> {
    nodes: Vec<Node<T>>,
    names: String,
    by_name: HashTable<NodeId>,
}

impl<T> NameTree<T> {
    pub(crate) fn new(root: T) -> NameTree<T> {
        let none = NodeId::ROOT;
        let root = Node {
            name_end: 0,
            hash: PathHash::ROOT,
            parent: none,
            last_child: none,
            next_sibling: none,
            value: root,
        };
        NameTree { nodes: vec![root], names: String::new(), by_name: HashTable::new() }
    }

    pub(crate) fn reserve(&mut self, nodes: usize, name_bytes: usize) {
        self.nodes.reserve(nodes);
        self.names.reserve(name_bytes);
        self.by_name.reserve(nodes, |id| self.nodes[id.index()].hash.to_u64());
    }

    /// Adds a last child, and returns it with the sibling whose name it takes over, if any.
    #[inline]
    pub(crate) fn push(
        &mut self,
        parent: NodeId,
        name: &str,
        value: T,
    ) -> (NodeId, Option<NodeId>) {
        let id = NodeId(self.nodes.len() as u32);
        let hash = self.hash(parent).join(name);
        let next_sibling = match std::mem::replace(&mut self.nodes[parent.index()].last_child, id) {
            NodeId::ROOT => id,
            previous => std::mem::replace(&mut self.nodes[previous.index()].next_sibling, id),
        };
        self.names.push_str(name);
        let name_end = self.names.len() as u32;
        self.nodes.push(Node {
            name_end,
            hash,
            parent,
            last_child: NodeId::ROOT,
            next_sibling,
            value,
        });

        let NameTree { nodes, names, by_name } = self;
        let is_same = |&other: &NodeId| is_child(nodes, names, other, parent, name);
        match by_name.entry(hash.to_u64(), is_same, |id| nodes[id.index()].hash.to_u64()) {
            Slot::Occupied(mut slot) => (id, Some(std::mem::replace(slot.get_mut(), id))),
            Slot::Vacant(slot) => (*slot.insert(id).get(), None),
        }
    }

    /// The last child of that name.
    pub(crate) fn child(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        let hash = self.hash(parent).join(name).to_u64();
        self.by_name.find(hash, |&id| is_child(&self.nodes, &self.names, id, parent, name)).copied()
    }

    pub(crate) fn find(&self, path: &GamePath) -> Option<NodeId> {
        path.names().try_fold(NodeId::ROOT, |parent, name| self.child(parent, name))
    }

    /// The number of nodes, the root included.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Every name, end to end.
    pub(crate) fn all_names(&self) -> &str {
        &self.names
    }

    /// Every node but the root, parents before their children.
    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + use<T> {
        (1..self.nodes.len() as u32).map(NodeId)
    }

    pub(crate) fn name(&self, id: NodeId) -> &str {
        name(&self.nodes, &self.names, id)
    }

    pub(crate) fn hash(&self, id: NodeId) -> PathHash {
        self.nodes[id.index()].hash
    }

    pub(crate) fn parent(&self, id: NodeId) -> NodeId {
        self.nodes[id.index()].parent
    }

    /// The names from `id` up to the root.
    pub(crate) fn names_upward(&self, id: NodeId) -> impl Iterator<Item = &str> + Clone {
        std::iter::successors(Some(id), |&id| Some(self.parent(id)))
            .take_while(|&id| id != NodeId::ROOT)
            .map(|id| self.name(id))
    }

    pub(crate) fn path(&self, id: NodeId) -> GamePath {
        let mut names: Vec<&str> = self.names_upward(id).collect();
        names.reverse();
        GamePath::verbatim(names.join("/"))
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// Everything below `top` in order, entering each folder where it stands.
    pub(crate) fn walk(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.first_child(top), move |&id| {
            self.first_child(id).or_else(|| {
                std::iter::successors(Some(id), |&id| Some(self.parent(id)))
                    .take_while(|&id| id != top)
                    .find_map(|id| self.next_sibling(id))
            })
        })
    }

    fn first_child(&self, id: NodeId) -> Option<NodeId> {
        let last = self.nodes[id.index()].last_child;
        (last != NodeId::ROOT).then(|| self.nodes[last.index()].next_sibling)
    }

    fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        let next = self.nodes[id.index()].next_sibling;
        (next > id).then_some(next)
    }

    /// The folder at the end of `names`, made where missing. A node that is in the way is the error.
    pub(crate) fn make_folders<'n>(
        &mut self,
        mut names: impl Iterator<Item = &'n str>,
        is_folder: impl Fn(&T) -> bool,
        folder: impl Fn() -> T,
    ) -> Result<NodeId, NodeId> {
        names.try_fold(NodeId::ROOT, |parent, name| match self.child(parent, name) {
            Some(id) if is_folder(&self[id]) => Ok(id),
            Some(id) => Err(id),
            None => Ok(self.push(parent, name, folder()).0),
        })
    }
}

fn name<'t, T>(nodes: &[Node<T>], names: &'t str, id: NodeId) -> &'t str {
    let name_end = |index: usize| nodes[index].name_end as usize;
    &names[name_end(id.index().saturating_sub(1))..name_end(id.index())]
}

fn is_child<T>(nodes: &[Node<T>], names: &str, id: NodeId, parent: NodeId, wanted: &str) -> bool {
    nodes[id.index()].parent == parent && Name(name(nodes, names, id)) == Name(wanted)
}

impl<T> Index<NodeId> for NameTree<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.nodes[id.index()].value
    }
}

impl<T> IndexMut<NodeId> for NameTree<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id.index()].value
    }
}
