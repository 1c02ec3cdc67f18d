use crate::path::is_usable_name;
use crate::tree::name_tree::NameTree;
use crate::{Entry, ErrorKind, GamePath, Result, Tree};

/// What is to be written at one path of an archive or of a host folder.
pub(crate) enum Content<'a> {
    Folder,
    Entry(Entry<'a>),
    /// A tree of one file, so that bytes in memory are read as any other file is.
    Bytes(Box<Tree>),
}

impl<'a> Content<'a> {
    pub(crate) fn of_entry(entry: Entry<'a>) -> Content<'a> {
        if entry.is_dir() { Content::Folder } else { Content::Entry(entry) }
    }

    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Result<Content<'a>> {
        Ok(Content::Bytes(Box::new(Tree::of_bytes(bytes)?)))
    }

    pub(crate) fn is_folder(&self) -> bool {
        matches!(self, Content::Folder)
    }

    /// The file, or `None` for a folder.
    pub(crate) fn file(&self) -> Option<Entry<'_>> {
        match self {
            Content::Folder => None,
            Content::Entry(entry) => Some(*entry),
            Content::Bytes(tree) => tree.root().children().next(),
        }
    }
}

impl<'a> AsRef<Content<'a>> for Content<'a> {
    fn as_ref(&self) -> &Content<'a> {
        self
    }
}

impl<'a, T: AsRef<Content<'a>>> NameTree<T> {
    /// Puts `content` at `path`, with the folders that lead there. It replaces nothing. `node` makes
    /// what the tree holds for each.
    pub(crate) fn place(
        &mut self,
        path: &GamePath,
        content: Content<'a>,
        node: impl Fn(Content<'a>) -> T,
    ) -> Result<(), ErrorKind> {
        if path.as_str().is_empty() || !path.names().all(is_usable_name) {
            return Err(ErrorKind::UnusableName);
        }
        let mut names = path.names();
        let file_name = if content.is_folder() { None } else { names.next_back() };
        let folder =
            self.make_folders(names, |old| old.as_ref().is_folder(), || node(Content::Folder));
        let placed = folder.and_then(|folder| {
            let Some(name) = file_name else { return Ok(folder) };
            self.child(folder, name)
                .map_or_else(|| Ok(self.push(folder, name, node(content)).0), Err)
        });
        placed.map(drop).map_err(|other| ErrorKind::Clash(self.path(other)))
    }
}
