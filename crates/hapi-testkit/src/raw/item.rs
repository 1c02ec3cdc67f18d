use super::Chunk;

/// An entry of a directory, in either version.
#[derive(Clone, Debug)]
pub struct Item {
    /// The stored bytes of the name.
    pub name: Vec<u8>,
    /// What the file decodes to, which gives its size and its version 2 checksum.
    pub data: Vec<u8>,
    /// What is stored.
    pub body: Body,
    /// The version 2 date, in Unix time.
    pub date: u32,
}

/// What an [`Item`] stores.
#[derive(Clone, Debug)]
pub enum Body {
    /// A folder's entries, in order.
    Folder(Vec<Item>),
    /// The data as it is.
    Stored,
    /// LZ77 chunks, cut as the version asks.
    Lz77,
    /// zlib chunks, cut as the version asks.
    Zlib,
    /// These bytes for each chunk, whatever the data is.
    Chunks(Vec<Vec<u8>>),
}

impl Item {
    /// A folder.
    pub fn folder(name: impl AsRef<[u8]>, items: impl IntoIterator<Item = Item>) -> Item {
        Item::new(name, [], Body::Folder(items.into_iter().collect()))
    }

    /// A file that is not compressed.
    pub fn stored(name: impl AsRef<[u8]>, data: impl AsRef<[u8]>) -> Item {
        Item::new(name, data, Body::Stored)
    }

    /// A file in LZ77 chunks.
    pub fn lz77(name: impl AsRef<[u8]>, data: impl AsRef<[u8]>) -> Item {
        Item::new(name, data, Body::Lz77)
    }

    /// A file in zlib chunks.
    pub fn zlib(name: impl AsRef<[u8]>, data: impl AsRef<[u8]>) -> Item {
        Item::new(name, data, Body::Zlib)
    }

    /// A file that is listed, but whose chunk has a wrong checksum.
    pub fn damaged(name: impl AsRef<[u8]>) -> Item {
        let mut chunk = Chunk::lz77("damaged").bytes();
        chunk[15] ^= 1;
        Item::new(name, "damaged", Body::Chunks(vec![chunk]))
    }

    /// Any entry, with no date.
    pub fn new(name: impl AsRef<[u8]>, data: impl AsRef<[u8]>, body: Body) -> Item {
        Item { name: name.as_ref().into(), data: data.as_ref().into(), body, date: 0 }
    }

    /// The same entry with a version 2 date.
    pub fn dated(self, date: u32) -> Item {
        Item { date, ..self }
    }

    pub(super) fn children(&self) -> Option<&[Item]> {
        if let Body::Folder(items) = &self.body { Some(items) } else { None }
    }

    /// The chunks for every `chunk_len` bytes, or `None` if it has no chunks.
    pub(super) fn chunks(&self, chunk_len: usize) -> Option<Vec<Vec<u8>>> {
        let parts = self.data.chunks(chunk_len);
        match &self.body {
            Body::Folder(_) | Body::Stored => None,
            Body::Lz77 => Some(parts.map(|part| Chunk::lz77(part).bytes()).collect()),
            Body::Zlib => Some(parts.map(|part| Chunk::zlib(part).bytes()).collect()),
            Body::Chunks(chunks) => Some(chunks.clone()),
        }
    }
}
