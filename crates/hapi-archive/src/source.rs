//! Bytes read at offsets, from memory, a mapping or a host file.

use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use memmap2::Mmap;

use crate::{Damage, ErrorKind, PackFault, Result};

/// How an archive on disk is read. Neither way keeps the file open between reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    /// Read at offsets. If another program changes the archive, reads fail with
    /// [`ErrorKind::Changed`], and never give wrong bytes.
    #[default]
    Positional,
    /// Map the archive into memory at its first read, which saves a copy. This is for short runs
    /// only. A rewrite is still noticed, but on Unix a truncation kills the process, and on Windows
    /// the mapping blocks the writer.
    Mapped,
}

/// What tells one state of a host file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub(crate) len: u64,
    pub(crate) modified: Option<SystemTime>,
    /// Catches a writer that restores the modification time.
    #[cfg(unix)]
    changed: (i64, i64),
    /// Catches a file that was put in its place within one tick of the clock.
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    pub(crate) fn of(metadata: &Metadata) -> Stamp {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Stamp {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
            #[cfg(unix)]
            inode: metadata.ino(),
        }
    }

    fn ensure_current(&self, metadata: &Metadata) -> Result<()> {
        if Stamp::of(metadata) == *self { Ok(()) } else { Err(ErrorKind::Changed.into()) }
    }
}

/// A host file as it was when we first saw it.
#[derive(Debug)]
pub(crate) struct HostFile {
    pub(crate) path: PathBuf,
    pub(crate) stamp: Stamp,
}

impl HostFile {
    pub(crate) fn new(path: &Path) -> Result<HostFile> {
        // Opening a pipe would wait for its writer, so look first.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(ErrorKind::NotAFile.into());
        }
        Ok(HostFile { path: path.to_owned(), stamp: Stamp::of(&metadata) })
    }

    pub(crate) fn open(&self) -> Result<Handle> {
        let file = BufReader::with_capacity(0, File::open(&self.path)?);
        Ok(Handle::File { file, position: Some(0), stamp: self.stamp })
    }

    fn map(&self) -> Result<Mmap> {
        let file = File::open(&self.path)?;
        self.stamp.ensure_current(&file.metadata()?)?;
        map(&file)
    }
}

fn map(file: &File) -> Result<Mmap> {
    // SAFETY: a mapping is sound while nothing writes to the file. That is the stated condition of
    // `Access::Mapped`, and no other program can reach the file of `Source::spool`.
    #[allow(unsafe_code)]
    Ok(unsafe { Mmap::map(file) }?)
}

/// Bytes in memory or in a mapping, which any number of readers keep alive.
pub(crate) type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Where an archive's bytes are.
pub(crate) enum Source {
    Memory(SharedBytes),
    Positional(HostFile),
    Mapped(HostFile, OnceLock<Arc<Mmap>>),
}

impl Source {
    /// Copies a stream to a nameless temporary file, so that it can be read at offsets.
    pub(crate) fn spool(stream: impl Read) -> Result<Source> {
        // Offsets have 32 bits, so this is more than any archive.
        const LONGEST: u64 = 1 << 32;
        let mut file = tempfile::tempfile()?;
        if io::copy(&mut stream.take(LONGEST), &mut file)? == LONGEST {
            return Err(PackFault::TooLarge.into());
        }
        Ok(Source::Memory(Arc::new(map(&file)?)))
    }

    pub(crate) fn host_file(&self) -> Option<&HostFile> {
        match self {
            Source::Memory(_) => None,
            Source::Positional(file) | Source::Mapped(file, _) => Some(file),
        }
    }

    /// A handle, which uses the mapping only if `may_map`.
    pub(crate) fn open(&self, may_map: bool) -> Result<Handle> {
        match self {
            Source::Memory(bytes) => Ok(Handle::Bytes(Arc::clone(bytes))),
            Source::Mapped(file, mapping) if may_map => {
                let mapping = match mapping.get() {
                    Some(mapping) => mapping,
                    None => file.map().map(|new| mapping.get_or_init(|| Arc::new(new)))?,
                };
                Ok(Handle::Bytes(mapping.clone()))
            }
            Source::Positional(file) | Source::Mapped(file, _) => file.open(),
        }
    }

    /// Fails if a mapped archive has changed, so that what was read from it may be torn.
    pub(crate) fn ensure_mapping_is_current(&self) -> Result<()> {
        match self {
            Source::Mapped(file, _) => file.stamp.ensure_current(&fs::metadata(&file.path)?),
            Source::Memory(_) | Source::Positional(_) => Ok(()),
        }
    }
}

/// One reader's own access to a [`Source`], so that readers never wait for each other.
pub(crate) enum Handle {
    Bytes(SharedBytes),
    File {
        file: BufReader<File>,
        /// Unknown after a failure.
        position: Option<u64>,
        stamp: Stamp,
    },
}

impl Handle {
    /// The same handle, for many small reads that follow each other.
    #[cfg(feature = "write")]
    pub(crate) fn reading_ahead(self) -> Handle {
        const AHEAD: usize = 1 << 16;
        let Handle::File { file, stamp, .. } = self else { return self };
        Handle::File {
            file: BufReader::with_capacity(AHEAD, file.into_inner()),
            position: None,
            stamp,
        }
    }

    pub(crate) fn len(&self) -> u64 {
        match self {
            Handle::Bytes(bytes) => (**bytes).as_ref().len() as u64,
            Handle::File { stamp, .. } => stamp.len,
        }
    }

    /// The `len` bytes at `offset`. `buffer` is used only if they are not in memory already.
    pub(crate) fn read<'b>(
        &'b mut self,
        offset: u64,
        len: u64,
        buffer: &'b mut Vec<u8>,
    ) -> Result<&'b [u8]> {
        let end = offset + len;
        if end > self.len() {
            return Err(Damage::CutShort { end, len: self.len() }.into());
        }
        match self {
            Handle::Bytes(bytes) => Ok(&(**bytes).as_ref()[offset as usize..end as usize]),
            Handle::File { file, position, stamp } => {
                if buffer.len() < len as usize {
                    buffer.resize(len as usize, 0);
                }
                let buffer = &mut buffer[..len as usize];
                match position.take() {
                    Some(at) if at == offset => {}
                    Some(at) => file.seek_relative(offset.cast_signed() - at.cast_signed())?,
                    None => _ = file.seek(SeekFrom::Start(offset))?,
                }
                let was_read_ahead = file.buffer().len() >= buffer.len().max(1);
                let read = file.read_exact(buffer);
                // Checking afterwards also catches a change made during the read.
                if !was_read_ahead {
                    stamp.ensure_current(&file.get_ref().metadata()?)?;
                }
                read?;
                *position = Some(end);
                Ok(buffer)
            }
        }
    }

    /// Like [`read`](Self::read), but always into `buffer`, so that the bytes can be decrypted.
    pub(crate) fn copy<'b>(
        &mut self,
        offset: u64,
        len: u64,
        buffer: &'b mut Vec<u8>,
    ) -> Result<&'b mut [u8]> {
        self.read(offset, len, buffer)?;
        if let Handle::Bytes(bytes) = self {
            buffer.clear();
            buffer.extend_from_slice(&(**bytes).as_ref()[offset as usize..][..len as usize]);
        }
        Ok(&mut buffer[..len as usize])
    }

    /// The last `len` bytes, or all if there are fewer.
    pub(crate) fn read_tail<'b>(
        &'b mut self,
        len: u64,
        buffer: &'b mut Vec<u8>,
    ) -> Result<&'b [u8]> {
        let start = self.len().saturating_sub(len);
        self.read(start, self.len() - start, buffer)
    }
}
