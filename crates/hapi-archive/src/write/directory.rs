//! Laying out the directory of each version.
//!
//! It is laid out before any data is compressed, so that a bad name fails at once. The file
//! records are filled in afterwards.

use std::io::{Seek, Write};

use super::chunk::encode_chunk;
use super::output::Output;
use super::plan::Plan;
use super::sink::Placement;
use crate::layout::{MARKER, Record, v1, v2};
use crate::tree::name_tree::NodeId;
use crate::{Effort, Entry, Method, Result, Version, WriteOptions};

pub(super) struct Directory<'a> {
    options: &'a WriteOptions,
    /// In version 1, everything from the start of the archive; in version 2, the directory block.
    records: Vec<u8>,
    /// The names block of version 2.
    names: Vec<u8>,
    /// The files in stored order.
    pub(super) files: Vec<Entry<'a>>,
    /// For each of those files, the offsets of its record and of its name.
    file_records: Vec<(u32, u32)>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(plan: &'a Plan<'_>, options: &'a WriteOptions) -> Result<Directory<'a>> {
        let mut directory = Directory {
            options,
            records: Vec::new(),
            names: vec![0],
            files: Vec::new(),
            file_records: Vec::new(),
        };
        match options.version {
            Version::V1 => {
                directory.reserve::<v1::HeaderRecord>(1);
                directory.lay_out_v1(plan, NodeId::ROOT)?;
            }
            Version::V2 => {
                let root = directory.reserve::<v2::FolderRecord>(1);
                directory.lay_out_v2(plan, NodeId::ROOT, root, 0)?;
            }
        }
        Ok(directory)
    }

    /// Follows Cavedog's packer: the folder's record, its entries, then each one's name and record.
    fn lay_out_v1(&mut self, plan: &'a Plan<'_>, folder: NodeId) -> Result<()> {
        let children = plan.children(folder, Version::V1);
        let at = self.reserve::<v1::FolderRecord>(1);
        let first_entry = self.reserve::<v1::EntryRecord>(children.len());
        self.set(at, v1::FolderRecord { entry_count: children.len() as i32, first_entry });
        for (&child, at) in children.iter().zip((first_entry..).step_by(v1::EntryRecord::LEN)) {
            let name = self.records.len() as u32;
            plan.push_name(child, &mut self.records)?;
            let (record, file) = (self.records.len() as u32, plan.file(child));
            let flags = if file.is_some() { 0 } else { v1::FOLDER_FLAG };
            self.set(at, v1::EntryRecord { name, record, flags });
            if let Some(file) = file {
                self.reserve::<v1::FileRecord>(1);
                self.files.push(file);
                self.file_records.push((record, name));
            } else {
                self.lay_out_v1(plan, child)?;
            }
        }
        Ok(())
    }

    /// Fills in the folder's record, which is `at` that offset, and lays out what it holds.
    fn lay_out_v2(&mut self, plan: &'a Plan<'_>, folder: NodeId, at: u32, name: u32) -> Result<()> {
        let children = plan.children(folder, Version::V2);
        let (files, subfolders) =
            children.split_at(children.partition_point(|&child| plan.file(child).is_some()));
        let record = v2::FolderRecord {
            name,
            first_subfolder: self.reserve::<v2::FolderRecord>(subfolders.len()),
            subfolder_count: subfolders.len() as u32,
            first_file: self.reserve::<v2::FileRecord>(files.len()),
            file_count: files.len() as u32,
        };
        self.set(at, record);

        let file_places = (record.first_file..).step_by(v2::FileRecord::LEN).take(files.len());
        let folder_places = (record.first_subfolder..).step_by(v2::FolderRecord::LEN);
        for (&child, at) in children.iter().zip(file_places.chain(folder_places)) {
            let name = self.names.len() as u32;
            plan.push_name(child, &mut self.names)?;
            if let Some(file) = plan.file(child) {
                self.files.push(file);
                self.file_records.push((at, name));
            } else {
                self.lay_out_v2(plan, child, at, name)?;
            }
        }
        Ok(())
    }

    /// Holds the place of what comes before the data.
    pub(super) fn write_placeholder<W: Write + Seek>(&self, output: &mut Output<W>) -> Result<()> {
        match self.options.version {
            Version::V1 => output.write_clear(&self.records),
            Version::V2 => output.write_clear(&[0; v2::HeaderRecord::LEN]),
        }
    }

    /// Writes the directory and the header, given where each of the files went. The output is at
    /// the end of the data before, and at the end of the archive after.
    pub(super) fn write<W: Write + Seek>(
        mut self,
        placements: &[Placement],
        output: &mut Output<W>,
    ) -> Result<()> {
        for (index, placement) in placements.iter().enumerate() {
            self.fill_in_file(index, placement);
        }
        let options = self.options;
        let (marker, version) = (u32::from_le_bytes(*MARKER), options.version as u32);
        let header_len = match options.version {
            Version::V1 => {
                let (directory_size, start) =
                    (self.records.len() as u32, v1::HeaderRecord::LEN as u32);
                let key = options.key.0.into();
                self.set(0, v1::HeaderRecord { marker, version, directory_size, key, start });
                v1::HeaderRecord::LEN
            }
            Version::V2 => {
                let (names_offset, names_len) = write_block(&self.names, options, output)?;
                let (directory_offset, directory_len) =
                    write_block(&self.records, options, output)?;
                let header = v2::HeaderRecord {
                    marker,
                    version,
                    directory_offset,
                    directory_len,
                    names_offset,
                    names_len,
                    first_data: v2::HeaderRecord::LEN as u32,
                    signature_offset: 0,
                };
                // The blocks are written, so only the header is left for the start of the archive.
                self.records = vec![0; v2::HeaderRecord::LEN];
                self.set(0, header);
                v2::HeaderRecord::LEN
            }
        };
        let (end, (header, rest)) = (output.position(), self.records.split_at_mut(header_len));
        output.seek(0)?;
        output.write_clear(header)?;
        output.write(rest)?;
        output.seek(end)
    }

    fn fill_in_file(&mut self, index: usize, placement: &Placement) {
        let Placement { offset, len, method, checksum, .. } = *placement;
        let (file, (at, name)) = (self.files[index], self.file_records[index]);
        let size = file.size() as u32;
        match self.options.version {
            Version::V1 => self.set(at, v1::FileRecord { offset, size, method: method as u8 }),
            Version::V2 => {
                let stored_len = if method == Method::Stored { 0 } else { len };
                let date = self.options.dates.of(file);
                self.set(at, v2::FileRecord { name, offset, size, stored_len, date, checksum });
            }
        }
    }

    /// Appends room for `count` records, and returns its offset.
    fn reserve<R: Record>(&mut self, count: usize) -> u32 {
        let offset = self.records.len();
        self.records.resize(offset + count * R::LEN, 0);
        offset as u32
    }

    fn set(&mut self, offset: u32, record: impl Record) {
        record.write(&mut self.records[offset as usize..]);
    }
}

/// Writes a version 2 block as one zlib chunk, and returns its offset and length.
fn write_block<W: Write + Seek>(
    block: &[u8],
    options: &WriteOptions,
    output: &mut Output<W>,
) -> Result<(u32, u32)> {
    let options = WriteOptions { method: Method::Zlib, effort: Effort::Default, ..options.clone() };
    let (offset, chunk) = (output.position(), encode_chunk(block, &options, Vec::new()));
    output.write_clear(&chunk)?;
    Ok((offset, chunk.len() as u32))
}
