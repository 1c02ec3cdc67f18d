use foldhash::HashSet;
use hapi_codec::{ChunkHeader, Decoder, Keystream};

use super::{Block, read_block};
use crate::layout::Record;
use crate::layout::v2::{FileRecord, FolderRecord};
use crate::source::Handle;
use crate::tree::{Item, Layout, Parent, TreeBuilder};
use crate::{DirectoryFault, Limit, Limits, Result};

/// Reads the directory block or the names block, which is one chunk or else raw.
pub(crate) fn block(file: &mut Handle, offset: u32, len: u32, limits: &Limits) -> Result<Vec<u8>> {
    let stored = read_block(file, offset, len, limits)?;
    if !stored.starts_with(&ChunkHeader::MARKER) {
        return Ok(stored);
    }
    let header = ChunkHeader::parse(&stored, Keystream::NONE).map_err(DirectoryFault::Block)?;
    limits.check(Limit::DirectorySize, header.decoded_len.into())?;
    let mut block = Vec::new();
    let decoded = Decoder::default()
        .decode(&stored, Keystream::NONE, &mut block)
        .map_err(DirectoryFault::Block)?;
    block.truncate(decoded.range.end);
    block.drain(..decoded.range.start);
    Ok(block)
}

pub(crate) fn parse(
    directory: &[u8],
    names: &[u8],
    limits: Limits,
) -> Result<(TreeBuilder, Vec<FileRecord>)> {
    let mut tree = TreeBuilder::new(limits);
    tree.reserve(directory.len() / FileRecord::LEN, names.len());
    let mut parser = Parser {
        directory: Block(directory),
        names: Block(names),
        tree,
        details: Vec::new(),
        seen: HashSet::default(),
    };
    parser.folder(Parent::ROOT, 0)?;
    Ok((parser.tree, parser.details))
}

struct Parser<'a> {
    directory: Block<'a>,
    names: Block<'a>,
    tree: TreeBuilder,
    details: Vec<FileRecord>,
    seen: HashSet<u32>,
}

impl Parser<'_> {
    fn folder(&mut self, parent: Parent, offset: u32) -> Result<()> {
        if !self.seen.insert(offset) {
            return Err(DirectoryFault::SharedNode(offset).into());
        }
        let FolderRecord { first_subfolder, subfolder_count, first_file, file_count, .. } =
            self.directory.record("a folder", offset)?;

        let files =
            self.directory.records::<FileRecord>("a list of files", first_file, file_count)?;
        self.tree.reserve_in(parent, file_count);
        for file in files {
            if self.details.len() * FileRecord::LEN >= self.directory.0.len() {
                return Err(DirectoryFault::SharedEntries.into());
            }
            let item = Item::new(Layout::Detailed, self.details.len() as u32, file.size);
            self.tree.add_file(parent, &self.names.name(file.name)?, item)?;
            self.details.push(file);
        }

        let subfolders =
            self.directory.records("a list of folders", first_subfolder, subfolder_count)?;
        for (index, FolderRecord { name, .. }) in subfolders.enumerate() {
            let child = self.tree.add_folder(parent, &self.names.name(name)?)?;
            self.folder(child, first_subfolder + (index * FolderRecord::LEN) as u32)?;
        }
        Ok(())
    }
}
