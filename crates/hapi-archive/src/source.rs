//! Bytes read at offsets, from memory, a mapping or a host file.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use memmap2::Mmap;

use crate::{Damage, ErrorKind, Result};

/// How an archive on disk is read. Neither way keeps the file open between reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    /// Read at offsets. If another program changes the archive, reads fail with
    /// [`ErrorKind::Changed`], and never give wrong bytes.
    #[default]
    Positional,
    /// Map the archive into memory at its first read, which saves a copy. This is for short runs
    /// only: nothing may write to the archive meanwhile. On Unix a truncation kills the process,
    /// and on Windows the mapping blocks the writer.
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
        }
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

    pub(crate) fn open(&self) -> Result<Handle<'_>> {
        Ok(Handle::File { file: File::open(&self.path)?, position: 0, stamp: &self.stamp })
    }

    fn map(&self) -> Result<Mmap> {
        let file = File::open(&self.path)?;
        ensure_unchanged(&file, &self.stamp)?;
        map(&file)
    }
}

fn map(file: &File) -> Result<Mmap> {
    // SAFETY: a mapping is sound while nothing writes to the file. That is the stated condition of
    // `Access::Mapped`, and no other program can reach the file of `Source::spool`.
    #[allow(unsafe_code)]
    Ok(unsafe { Mmap::map(file) }?)
}

fn ensure_unchanged(file: &File, stamp: &Stamp) -> Result<()> {
    if Stamp::of(&file.metadata()?) == *stamp { Ok(()) } else { Err(ErrorKind::Changed.into()) }
}

/// Where an archive's bytes are.
pub(crate) enum Source {
    Memory(Box<dyn AsRef<[u8]> + Send + Sync>),
    Positional(HostFile),
    Mapped(HostFile, OnceLock<Mmap>),
}

impl Source {
    /// Copies a stream to a nameless temporary file, so that it can be read at offsets.
    pub(crate) fn spool(stream: impl Read) -> Result<Source> {
        // Offsets have 32 bits, so this is more than any archive.
        const LONGEST: u64 = 1 << 32;
        let mut file = tempfile::tempfile()?;
        if io::copy(&mut stream.take(LONGEST), &mut file)? == LONGEST {
            return Err(ErrorKind::TooLarge.into());
        }
        Ok(Source::Memory(Box::new(map(&file)?)))
    }

    pub(crate) fn host_file(&self) -> Option<&HostFile> {
        match self {
            Source::Memory(_) => None,
            Source::Positional(file) | Source::Mapped(file, _) => Some(file),
        }
    }

    pub(crate) fn open(&self) -> Result<Handle<'_>> {
        match self {
            Source::Memory(bytes) => Ok(Handle::Slice((**bytes).as_ref())),
            Source::Positional(file) => file.open(),
            Source::Mapped(file, mapping) => Ok(Handle::Slice(match mapping.get() {
                Some(mapping) => mapping,
                None => file.map().map(|new| mapping.get_or_init(|| new))?,
            })),
        }
    }
}

/// One reader's own access to a [`Source`], so that readers never wait for each other.
pub(crate) enum Handle<'a> {
    Slice(&'a [u8]),
    File { file: File, position: u64, stamp: &'a Stamp },
}

impl Handle<'_> {
    pub(crate) fn len(&self) -> u64 {
        match self {
            Handle::Slice(bytes) => bytes.len() as u64,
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
            Handle::Slice(bytes) => Ok(&bytes[offset as usize..end as usize]),
            Handle::File { file, position, stamp } => {
                if buffer.len() < len as usize {
                    buffer.resize(len as usize, 0);
                }
                let buffer = &mut buffer[..len as usize];
                if std::mem::replace(position, u64::MAX) != offset {
                    file.seek(SeekFrom::Start(offset))?;
                }
                let read = file.read_exact(buffer);
                // Checking afterwards also catches a change made during the read.
                ensure_unchanged(file, stamp)?;
                read?;
                *position = end;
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
        if let Handle::Slice(bytes) = self {
            buffer.clear();
            buffer.extend_from_slice(&bytes[offset as usize..][..len as usize]);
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
