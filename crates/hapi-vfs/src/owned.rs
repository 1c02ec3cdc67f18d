//! Files and readers that keep their mount alive, for a struct field or another thread.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use hapi_archive::Reader;

use crate::{File, FileId, Result, Vfs};

/// A [`File`] that borrows nothing.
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

    /// Starts to stream its bytes.
    pub fn open(self) -> Result<OwnedReader> {
        ReaderCell::try_new(self, |owned| owned.file().open()).map(OwnedReader)
    }
}

self_cell::self_cell!(
    struct ReaderCell {
        owner: OwnedFile,
        #[not_covariant]
        dependent: Reader,
    }
    impl {Debug}
);

/// A [`Reader`] that borrows nothing, from [`OwnedFile::open`].
#[derive(Debug)]
pub struct OwnedReader(ReaderCell);

impl OwnedReader {
    /// The file that it reads.
    pub fn file(&self) -> File<'_> {
        self.0.borrow_owner().file()
    }
}

impl Read for OwnedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.with_dependent_mut(|_, reader| reader.read(buffer))
    }
}

impl BufRead for OwnedReader {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.with_dependent_mut(|_, reader| reader.fill_buf())
    }

    fn consume(&mut self, len: usize) {
        self.0.with_dependent_mut(|_, reader| reader.consume(len));
    }
}

impl Seek for OwnedReader {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.0.with_dependent_mut(|_, reader| reader.seek(target))
    }
}
