//! Laying out the directory of each version.
//!
//! It is laid out before any data is compressed, so that a bad name fails at once. The file
//! records are filled in afterwards.

use std::io::{Seek, Write};

use super::data::{Placement, encode_chunk};
use super::output::Output;
use super::plan::Plan;
use crate::format::{v1, v2};
use crate::name_tree::NodeId;
use crate::{Effort, Entry, Header, Method, Result, Version, WriteOptions};

pub(super) struct Directory<'a> {
    options: &'a WriteOptions,
    /// In version 1, everything from the start of the archive; in version 2, the directory block.
    records: Vec<u8>,
    /// The names block of version 2.
    names: Vec<u8>,
    /// The files in stored order.
    pub(super) files: Vec<Entry<'a>>,
    /// Where in `records` each of those files has its data offset.
    file_fields: Vec<usize>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(plan: &'a Plan<'_>, options: &'a WriteOptions) -> Result<Directory<'a>> {
        let mut directory = Directory {
            options,
            records: Vec::new(),
            names: vec![0],
            files: Vec::new(),
            file_fields: Vec::new(),
        };
        match options.version {
            Version::V1 => {
                directory.reserve(v1::HEADER_LEN);
                directory.lay_out_v1(plan, NodeId::ROOT)?;
            }
            Version::V2 => {
                let root = directory.reserve(v2::FOLDER_LEN);
                directory.lay_out_v2(plan, NodeId::ROOT, root)?;
            }
        }
        Ok(directory)
    }

    /// As Cavedog's packer does: the node, its entries, then each entry's name and node or record.
    fn lay_out_v1(&mut self, plan: &'a Plan<'_>, folder: NodeId) -> Result<()> {
        let children = plan.children(folder, Version::V1);
        let node = self.reserve(v1::NODE_LEN);
        let entries = self.reserve(children.len() * v1::ENTRY_LEN);
        self.set(node, [children.len(), entries]);
        for (&child, entry) in children.iter().zip((entries..).step_by(v1::ENTRY_LEN)) {
            let name = self.records.len();
            plan.push_name(child, &mut self.records)?;
            self.set(entry, [name, self.records.len()]);
            if let Some(file) = plan.file(child) {
                let record = self.reserve(v1::FILE_LEN);
                self.files.push(file);
                self.file_fields.push(record);
            } else {
                self.records[entry + 8] = v1::FOLDER_FLAG;
                self.lay_out_v1(plan, child)?;
            }
        }
        Ok(())
    }

    /// Fills in all but the name of the folder record at `record`.
    fn lay_out_v2(&mut self, plan: &'a Plan<'_>, folder: NodeId, record: usize) -> Result<()> {
        let children = plan.children(folder, Version::V2);
        let (files, subfolders) =
            children.split_at(children.partition_point(|&child| plan.file(child).is_some()));
        let first_subfolder = self.reserve(subfolders.len() * v2::FOLDER_LEN);
        let first_file = self.reserve(files.len() * v2::FILE_LEN);
        self.set(record + 4, [first_subfolder, subfolders.len(), first_file, files.len()]);

        let file_records = (first_file..).step_by(v2::FILE_LEN).take(files.len());
        for (&child, record) in
            children.iter().zip(file_records.chain((first_subfolder..).step_by(v2::FOLDER_LEN)))
        {
            self.set(record, [self.names.len()]);
            plan.push_name(child, &mut self.names)?;
            if let Some(file) = plan.file(child) {
                self.files.push(file);
                self.file_fields.push(record + 4);
            } else {
                self.lay_out_v2(plan, child, record)?;
            }
        }
        Ok(())
    }

    /// Holds the place of what comes before the data.
    pub(super) fn write_placeholder<W: Write + Seek>(&self, output: &mut Output<W>) -> Result<()> {
        match self.options.version {
            Version::V1 => output.write_clear(&self.records),
            Version::V2 => output.write_clear(&[0; v2::HEADER_LEN]),
        }
    }

    /// Writes the directory and the header, given where each of the files went. The output is at
    /// the end of the data before, and at the end of the archive after.
    pub(super) fn write<W: Write + Seek>(
        mut self,
        placements: &[Placement],
        output: &mut Output<W>,
    ) -> Result<()> {
        let options = self.options;
        for (index, &Placement { offset, compressed_len, checksum }) in
            placements.iter().enumerate()
        {
            let (file, fields) = (self.files[index], self.file_fields[index]);
            self.set(fields, [offset as usize, file.size() as usize]);
            match options.version {
                Version::V1 => {
                    self.records[fields + 8] =
                        if compressed_len == 0 { Method::Stored } else { options.method } as u8
                }
                Version::V2 => self.set(
                    fields + 8,
                    [compressed_len, options.dates.of(file), checksum].map(|word| word as usize),
                ),
            }
        }

        let (header, rest) = match options.version {
            Version::V1 => {
                let directory_size = self.records.len() as u32;
                let header =
                    Header::V1 { directory_size, key: options.key, start: v1::HEADER_LEN as u32 };
                (header, &mut self.records[v1::HEADER_LEN..])
            }
            Version::V2 => {
                let (names_offset, names_len) = write_block(&self.names, options, output)?;
                let (directory_offset, directory_len) =
                    write_block(&self.records, options, output)?;
                (
                    Header::V2 {
                        directory_offset,
                        directory_len,
                        names_offset,
                        names_len,
                        signature_offset: 0,
                    },
                    &mut [][..],
                )
            }
        };
        let end = output.position();
        output.seek(0)?;
        output.write_clear(&header.to_bytes())?;
        output.write(rest)?;
        output.seek(end)
    }

    /// Appends `len` zeros to the records, and returns their offset.
    fn reserve(&mut self, len: usize) -> usize {
        self.records.resize(self.records.len() + len, 0);
        self.records.len() - len
    }

    fn set<const N: usize>(&mut self, offset: usize, words: [usize; N]) {
        for (field, word) in self.records[offset..].as_chunks_mut().0.iter_mut().zip(words) {
            *field = (word as u32).to_le_bytes();
        }
    }
}

/// Writes a version 2 block as one zlib chunk, and returns its offset and length.
fn write_block<W: Write + Seek>(
    block: &[u8],
    options: &WriteOptions,
    output: &mut Output<W>,
) -> Result<(u32, u32)> {
    let options = WriteOptions { method: Method::Zlib, effort: Effort::Default, ..options.clone() };
    let (offset, chunk) = (output.position(), encode_chunk(block, &options, 0));
    output.write_clear(&chunk)?;
    Ok((offset, chunk.len() as u32))
}
