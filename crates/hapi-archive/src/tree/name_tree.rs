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
    /// The index of its [`Children`]. Every node that has none shares the first.
    children: u32,
    /// Siblings form a ring, so that one link reaches both ends of the list.
    next_sibling: NodeId,
    value: T,
}

/// Each folder has its own table. Names are added and looked up a folder at a time, so the table
/// in use stays in the processor's cache however large the tree is.
#[derive(Default)]
struct Children {
    last: Option<NodeId>,
    by_name: HashTable<NodeId>,
}

/// Names in the order they were added, with lookup by the game's rules.
pub(crate) struct NameTree<T> {
    nodes: Vec<Node<T>>,
    names: String,
    children: Vec<Children>,
}

impl<T> NameTree<T> {
    pub(crate) fn new(root: T) -> NameTree<T> {
        let (hash, parent, next_sibling) = (PathHash::ROOT, NodeId::ROOT, NodeId::ROOT);
        let root = Node { name_end: 0, hash, parent, children: 0, next_sibling, value: root };
        NameTree { nodes: vec![root], names: String::new(), children: vec![Children::default()] }
    }

    pub(crate) fn reserve(&mut self, nodes: usize, name_bytes: usize) {
        self.nodes.reserve(nodes);
        self.names.reserve(name_bytes);
    }

    /// Makes room for `count` more children of `parent`.
    pub(crate) fn reserve_children(&mut self, parent: NodeId, count: usize) {
        let children = self.own_children(parent);
        self.children[children].by_name.reserve(count, |id| self.nodes[id.index()].hash.to_u64());
    }

    /// The index of the [`Children`] that are `parent`'s alone.
    #[inline]
    fn own_children(&mut self, parent: NodeId) -> usize {
        let index = &mut self.nodes[parent.index()].children;
        if *index == 0 {
            *index = self.children.len() as u32;
            self.children.push(Children::default());
        }
        *index as usize
    }

    /// Adds a last child, and returns it with the sibling whose name it takes over, if any.
    #[inline]
    pub(crate) fn push(
        &mut self,
        parent: NodeId,
        name: &str,
        value: T,
    ) -> (NodeId, Option<NodeId>) {
        let (id, hash) = (NodeId(self.nodes.len() as u32), self.hash(parent).join(name));
        let siblings = self.own_children(parent);
        let NameTree { nodes, names, children } = self;
        let Children { last, by_name } = &mut children[siblings];
        let next_sibling = last.replace(id).map_or(id, |previous| {
            std::mem::replace(&mut nodes[previous.index()].next_sibling, id)
        });
        names.push_str(name);
        let name_end = names.len() as u32;
        nodes.push(Node { name_end, hash, parent, children: 0, next_sibling, value });

        let is_same = |&other: &NodeId| has_name(nodes, names, other, name);
        match by_name.entry(hash.to_u64(), is_same, |id| nodes[id.index()].hash.to_u64()) {
            Slot::Occupied(mut slot) => (id, Some(std::mem::replace(slot.get_mut(), id))),
            Slot::Vacant(slot) => (*slot.insert(id).get(), None),
        }
    }

    /// The last child of that name.
    pub(crate) fn child(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        let is_same = |&id: &NodeId| has_name(&self.nodes, &self.names, id, name);
        let hash = self.hash(parent).join(name).to_u64();
        self.children_of(parent).by_name.find(hash, is_same).copied()
    }

    fn children_of(&self, id: NodeId) -> &Children {
        &self.children[self.nodes[id.index()].children as usize]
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
        self.children_of(id).last.map(|last| self.nodes[last.index()].next_sibling)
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

fn has_name<T>(nodes: &[Node<T>], names: &str, id: NodeId, wanted: &str) -> bool {
    Name(name(nodes, names, id)) == Name(wanted)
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
