use super::{Chunk, Item, TRAILER, append, append_name, put, words};

/// A version 2 archive: the header, the data, the names block, the directory block, the trailer.
#[derive(Clone, Debug)]
pub struct V2 {
    /// The root's entries. The format lists a folder's files apart from its subfolders.
    pub items: Vec<Item>,
    /// Whether the two blocks are chunks.
    pub compressed_blocks: bool,
    /// What follows the blocks.
    pub trailer: Vec<u8>,
}

impl V2 {
    /// An unsigned archive with raw blocks and a valid trailer.
    pub fn of(items: impl IntoIterator<Item = Item>) -> V2 {
        V2 { items: items.into_iter().collect(), compressed_blocks: false, trailer: TRAILER.into() }
    }

    /// The whole file.
    pub fn bytes(&self) -> Vec<u8> {
        let mut parts = Parts { out: vec![0; 32], names: Vec::new(), directory: vec![0; 20] };
        parts.folder(0, b"", &self.items);
        let Parts { mut out, mut names, mut directory } = parts;
        if self.compressed_blocks {
            names = Chunk::lz77(names).bytes();
            directory = Chunk::zlib(directory).bytes();
        }
        let (names_at, directory_at) = (append(&mut out, &names), append(&mut out, &directory));
        let blocks = [directory_at, directory.len() as u32, names_at, names.len() as u32];
        let header = [b"HAPI".into(), words(&[0x0002_0000]), words(&blocks), words(&[32, 0])];
        put(&mut out, 0, &header.concat());
        out.extend(&self.trailer);
        out
    }
}

/// The checksum that the directory holds for a file.
pub fn file_checksum(data: &[u8]) -> u32 {
    let indexed = || data.iter().enumerate().map(|(index, &byte)| (index as u8, byte));
    u32::from_le_bytes([
        data.iter().fold(0, |sum, &byte| sum.wrapping_add(byte)),
        data.iter().fold(0, |xor, &byte| xor ^ byte),
        indexed().fold(0, |sum, (index, byte)| sum.wrapping_add(byte ^ index)),
        indexed().fold(0, |xor, (index, byte)| xor ^ byte.wrapping_add(index)),
    ])
}

struct Parts {
    out: Vec<u8>,
    names: Vec<u8>,
    directory: Vec<u8>,
}

impl Parts {
    /// Fills in the folder record at `record`, and appends all below it.
    fn folder(&mut self, record: usize, name: &[u8], items: &[Item]) {
        let name = append_name(&mut self.names, name);
        let (folders, files): (Vec<_>, Vec<_>) =
            items.iter().partition(|item| item.children().is_some());
        let first_file = self.directory.len() as u32;
        files.iter().for_each(|file| self.file(file));
        let first_folder = append(&mut self.directory, &vec![0; 20 * folders.len()]);
        let fields = [name, first_folder, folders.len() as u32, first_file, files.len() as u32];
        put(&mut self.directory, record, &words(&fields));
        for (index, folder) in folders.iter().enumerate() {
            let children = folder.children().unwrap_or_default();
            self.folder(first_folder as usize + 20 * index, &folder.name, children);
        }
    }

    fn file(&mut self, file: &Item) {
        let name = append_name(&mut self.names, &file.name);
        let chunk = file.chunks(usize::MAX).map(|chunks| chunks.concat());
        let offset = append(&mut self.out, chunk.as_ref().unwrap_or(&file.data));
        let (size, stored_size) = (file.data.len() as u32, chunk.unwrap_or_default().len() as u32);
        let checksum = file_checksum(&file.data);
        self.directory.extend(words(&[name, offset, size, stored_size, file.date, checksum]));
    }
}
