use super::{Body, Item, TRAILER, append, append_name, put, set_word, words};

/// A version 1 archive, laid out as Cavedog's packer does: the root node is at 20, and its entries
/// follow at 28.
#[derive(Clone, Debug)]
pub struct V1 {
    /// The header's key word.
    pub key: u32,
    /// The root's entries.
    pub items: Vec<Item>,
    /// What follows the data, in the clear.
    pub trailer: Vec<u8>,
}

impl V1 {
    /// An archive with no cipher and a valid trailer.
    pub fn of(items: impl IntoIterator<Item = Item>) -> V1 {
        V1 { key: 0, items: items.into_iter().collect(), trailer: TRAILER.into() }
    }

    /// The whole file.
    pub fn bytes(&self) -> Vec<u8> {
        let mut out = [b"HAPI", &words(&[0x0001_0000, 0, self.key, 20])[..]].concat();
        let mut files = Vec::new();
        node(&self.items, &mut out, &mut files);
        let directory_size = out.len() as u32;
        set_word(&mut out, 8, directory_size);
        for (record, file) in files {
            let offset = append(&mut out, &stored(file));
            set_word(&mut out, record as usize, offset);
        }
        cipher(&mut out, self.key as u8);
        out.extend(&self.trailer);
        out
    }
}

/// Encrypts or decrypts everything after the header of `archive`.
pub fn cipher(archive: &mut [u8], key: u8) {
    if key != 0 && key != 0xFF {
        for (offset, byte) in archive.iter_mut().enumerate().skip(20) {
            *byte ^= key.rotate_left(2) ^ offset as u8;
        }
    }
}

/// Appends a folder's node and all below it, notes each file's record, and returns the offset.
fn node<'a>(items: &'a [Item], out: &mut Vec<u8>, files: &mut Vec<(u32, &'a Item)>) -> u32 {
    let entries = out.len() + 8;
    let offset = append(out, &words(&[items.len() as u32, entries as u32]));
    out.resize(entries + 9 * items.len(), 0);
    for (index, item) in items.iter().enumerate() {
        let name = append_name(out, &item.name);
        let target = match item.children() {
            Some(children) => node(children, out, files),
            None => {
                let record = append(out, &words(&[0, item.data.len() as u32]));
                out.push(match item.body {
                    Body::Stored => 0,
                    Body::Zlib => 2,
                    _ => 1,
                });
                files.push((record, item));
                record
            }
        };
        put(out, entries + 9 * index, &words(&[name, target]));
        out[entries + 9 * index + 8] = item.children().is_some().into();
    }
    offset
}

fn stored(file: &Item) -> Vec<u8> {
    let Some(chunks) = file.chunks(1 << 16) else { return file.data.clone() };
    let lengths: Vec<u32> = chunks.iter().map(|chunk| chunk.len() as u32).collect();
    [words(&lengths), chunks.concat()].concat()
}
