use foldhash::HashSet;
use hapi_codec::Key;

use super::{Block, field, read_block};
use crate::format::v1::{ENTRY_LEN, FILE_LEN, FOLDER_FLAG, HEADER_LEN, NODE_LEN};
use crate::source::Handle;
use crate::tree::{Layout, Parent, Record, TreeBuilder};
use crate::{DirectoryFault, Limits, Method, Result};

/// A guess at the length of a name, to size the tree once.
const USUAL_NAME_LEN: usize = 10;

pub(crate) fn parse(
    file: &mut Handle<'_>,
    size: u32,
    key: Key,
    start: u32,
    limits: Limits,
) -> Result<TreeBuilder> {
    // Offsets count from the start of the file, so the header is read along.
    let mut bytes = read_block(file, 0, size, &limits)?;
    key.at(HEADER_LEN as u64).apply(bytes.get_mut(HEADER_LEN..).unwrap_or_default());

    let mut tree = TreeBuilder::new(limits);
    tree.reserve(bytes.len() / (ENTRY_LEN + FILE_LEN + USUAL_NAME_LEN), bytes.len() / 2);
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
        let node = self.directory.record::<NODE_LEN>("a folder", offset)?;
        let count = field(node, 0).cast_signed().max(0).cast_unsigned();
        for entry in
            self.directory.records::<ENTRY_LEN>("a list of entries", field(node, 1), count)?
        {
            if self.tree.len() * ENTRY_LEN >= self.directory.0.len() {
                return Err(DirectoryFault::SharedEntries.into());
            }
            let name = self.directory.name(field(entry, 0))?;
            if entry[8] & FOLDER_FLAG != 0 {
                let folder = self.tree.add_folder(parent, &name)?;
                self.folder(folder, field(entry, 1))?;
            } else {
                let file = self.directory.record::<FILE_LEN>("a file record", field(entry, 1))?;
                let layout =
                    if file[8] == Method::Stored as u8 { Layout::Stored } else { Layout::Chunked };
                self.tree.add_file(
                    parent,
                    &name,
                    Record::new(layout, field(file, 0), field(file, 1)),
                )?;
            }
        }
        Ok(())
    }
}
