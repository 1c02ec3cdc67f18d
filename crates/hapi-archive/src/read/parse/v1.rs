use foldhash::HashSet;
use hapi_codec::Key;

use super::{Block, read_block};
use crate::layout::Record;
use crate::layout::v1::{EntryRecord, FOLDER_FLAG, FileRecord, FolderRecord, HeaderRecord};
use crate::source::Handle;
use crate::tree::{Item, Layout, Parent, TreeBuilder};
use crate::{DirectoryFault, Limits, Method, Result};

/// A guess at the length of a name, to size the tree once.
const USUAL_NAME_LEN: usize = 10;

pub(crate) fn parse(
    file: &mut Handle,
    size: u32,
    key: Key,
    start: u32,
    limits: Limits,
) -> Result<TreeBuilder> {
    // Offsets count from the start of the file, so the header is read along.
    let mut bytes = read_block(file, 0, size, &limits)?;
    key.at(HeaderRecord::LEN as u64).apply(bytes.get_mut(HeaderRecord::LEN..).unwrap_or_default());

    let mut tree = TreeBuilder::new(limits);
    tree.reserve(
        bytes.len() / (EntryRecord::LEN + FileRecord::LEN + USUAL_NAME_LEN),
        bytes.len() / 2,
    );
    let mut parser = Parser { directory: Block(&bytes), tree, seen: HashSet::default() };
    parser.folder(Parent::ROOT, start)?;
    Ok(parser.tree)
}

struct Parser<'a> {
    directory: Block<'a>,
    tree: TreeBuilder,
    seen: HashSet<u32>,
}

impl Parser<'_> {
    fn folder(&mut self, parent: Parent, offset: u32) -> Result<()> {
        if !self.seen.insert(offset) {
            return Err(DirectoryFault::SharedNode(offset).into());
        }
        let folder: FolderRecord = self.directory.record("a folder", offset)?;
        let count = folder.entry_count.max(0).cast_unsigned();
        let entries = self.directory.records("a list of entries", folder.first_entry, count)?;
        self.tree.reserve_in(parent, count);
        for EntryRecord { name, record, flags } in entries {
            if self.tree.len() * EntryRecord::LEN >= self.directory.0.len() {
                return Err(DirectoryFault::SharedEntries.into());
            }
            let name = self.directory.name(name)?;
            if flags & FOLDER_FLAG != 0 {
                let folder = self.tree.add_folder(parent, &name)?;
                self.folder(folder, record)?;
            } else {
                let file: FileRecord = self.directory.record("a file record", record)?;
                let is_stored = file.method == Method::Stored as u8;
                let layout = if is_stored { Layout::Stored } else { Layout::Chunked };
                self.tree.add_file(parent, &name, Item::new(layout, file.offset, file.size))?;
            }
        }
        Ok(())
    }
}
