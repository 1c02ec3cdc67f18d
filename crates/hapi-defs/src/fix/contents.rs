//! What goes into a fix, and its bytes.

use foldhash::HashMap;
use hapi_archive::{WriteOptions, Writer};
use hapi_vfs::{File, GamePath, Vfs};

use super::seal;
use crate::rewrite::{Edits, NewEntry, download_files};
use crate::{Result, Text};

/// The start of the name of each download file that a fix adds, as opposed to overrides.
pub(crate) const OWN_FILES: &str = "kbot-fix";

#[derive(Default)]
pub(super) struct Contents<'a> {
    /// The files that it overrides, in load order.
    pub(super) copies: Vec<File<'a>>,
    pub(super) entries: Vec<NewEntry<'a>>,
    edits: HashMap<File<'a>, Edits>,
}

impl<'a> Contents<'a> {
    /// Changes the digits of a field, in the copy of its file.
    pub(super) fn set(&mut self, section: &'a Text, key: &str, number: u32) {
        if let Some(field) = section.section().field(key) {
            self.edits.entry(section.file()).or_default().replace(field.int_range(), number);
        }
    }

    pub(super) fn files(&self, vfs: &Vfs) -> Result<Vec<(GamePath, Vec<u8>)>> {
        let mut files = Vec::new();
        for file in &self.copies {
            let original = file.read()?;
            let edited = self.edits.get(file).map(|edits| edits.apply(&original));
            files.push((file.path(), edited.unwrap_or(original)));
        }
        let folder = &vfs.rules().profile.folders.download;
        let paths = (1..).map(|number| GamePath::new(format!("{folder}/{OWN_FILES}{number}.tdf")));
        files.extend(paths.filter(|path| !vfs.exists(path)).zip(download_files(&self.entries)));
        Ok(files)
    }
}

/// A sealed archive of `files`, in their order.
pub(super) fn pack(files: Vec<(GamePath, Vec<u8>)>) -> Result<Vec<u8>> {
    let mut writer = Writer::new();
    writer.add_bytes(seal::PATH, seal::of(&files))?;
    files.into_iter().try_for_each(|(path, bytes)| writer.add_bytes(path, bytes))?;
    Ok(writer.to_vec(&WriteOptions::default())?)
}
