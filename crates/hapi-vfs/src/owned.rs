use hapi_archive::Reader;

use crate::{File, FileId, Result, Vfs};

/// A [`File`] that keeps its mount alive, for a struct field or another thread.
///
/// ```
/// # let game_folder = hapi_testkit::demo();
/// let commander = hapi_vfs::Vfs::mount(game_folder)?.file("units/armcom.fbi")?.into_owned();
/// let text = std::thread::spawn(move || commander.file().read_to_string()).join().unwrap()?;
/// assert!(text.starts_with("[UNITINFO]"));
/// # Ok::<(), hapi_vfs::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnedFile {
    vfs: Vfs,
    id: FileId,
}

impl File<'_> {
    /// The same copy, keeping the mount alive. This is as cheap as cloning an `Arc`.
    pub fn into_owned(self) -> OwnedFile {
        OwnedFile { vfs: self.vfs.clone(), id: self.id() }
    }
}

impl OwnedFile {
    /// The file, with all its methods.
    pub fn file(&self) -> File<'_> {
        self.vfs.by_id(self.id)
    }

    /// Starts to stream its bytes. The reader borrows nothing either.
    pub fn open(&self) -> Result<Reader<'static>> {
        Ok(self.file().open()?.into_owned())
    }
}
