use foldhash::HashSet;
use hapi_codec::{ChunkHeader, Decoder, Keystream};

use super::{Block, field, read_block};
use crate::format::v2::{FILE_LEN, FOLDER_LEN};
use crate::source::Handle;
use crate::tree::{Details, Layout, Parent, Record, TreeBuilder};
use crate::{DirectoryFault, Limit, Limits, Result};

/// Reads the directory block or the names block, which is one chunk or else raw.
pub(crate) fn block(
    file: &mut Handle<'_>,
    offset: u32,
    len: u32,
    limits: &Limits,
) -> Result<Vec<u8>> {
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
) -> Result<(TreeBuilder, Vec<Details>)> {
    let mut tree = TreeBuilder::new(limits);
    tree.reserve(directory.len() / FILE_LEN, names.len());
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
    details: Vec<Details>,
    seen: HashSet<u32>,
}

impl Parser<'_> {
    fn folder(&mut self, parent: Parent, offset: u32) -> Result<()> {
        if !self.seen.insert(offset) {
            return Err(DirectoryFault::SharedNode(offset).into());
        }
        let folder = self.directory.record::<FOLDER_LEN>("a folder", offset)?;
        let [first_subfolder, subfolder_count, first_file, file_count] =
            [1, 2, 3, 4].map(|index| field(folder, index));

        for file in self.directory.records::<FILE_LEN>("a list of files", first_file, file_count)? {
            if self.details.len() * FILE_LEN >= self.directory.0.len() {
                return Err(DirectoryFault::SharedEntries.into());
            }
            let [name, offset, size, stored_len, date, checksum] =
                std::array::from_fn(|index| field(file, index));
            let record = Record::new(Layout::Detailed, self.details.len() as u32, size);
            self.tree.add_file(parent, &self.names.name(name)?, record)?;
            self.details.push(Details { offset, stored_len, date, checksum });
        }

        let subfolders = self.directory.records::<FOLDER_LEN>(
            "a list of folders",
            first_subfolder,
            subfolder_count,
        )?;
        for (index, subfolder) in subfolders.iter().enumerate() {
            let child = self.tree.add_folder(parent, &self.names.name(field(subfolder, 0))?)?;
            self.folder(child, first_subfolder + (index * FOLDER_LEN) as u32)?;
        }
        Ok(())
    }
}
