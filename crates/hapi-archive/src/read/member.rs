//! The ways to read an [`Entry`].

use crate::layout::{Extent, Storage};
use crate::source::Handle;
use crate::tree::{Backing, Layout};
use crate::{Entry, ErrorKind, Key, Limit, Method, Reader, Result};

impl<'a> Entry<'a> {
    /// How it is stored. This reads the first chunk's header, since that is what picks the codec.
    pub fn method(&self) -> Result<Method> {
        if self.is_compressed() && self.size() > 0 {
            self.extent().method(&mut self.handle(true)?).map_err(|error| self.blame(error))
        } else {
            Ok(Method::Stored)
        }
    }

    /// Starts to stream the decoded bytes. No read gives a mix of an archive's old and new bytes.
    pub fn open(&self) -> Result<Reader<'a>> {
        Reader::new(*self, self.extent().is_one_chunk())
    }

    /// All the decoded bytes, up to [`Limit::MemberSize`].
    pub fn read(&self) -> Result<Vec<u8>> {
        self.tree()
            .limits
            .check(Limit::MemberSize, self.size())
            .map_err(|error| self.blame(error))?;
        self.read_with(|mut reader| {
            let mut bytes = Vec::new();
            while let Some(block) = reader.next_block()? {
                // Growing by what was decoded keeps a false size from costing memory.
                bytes
                    .try_reserve(block.len())
                    .map_err(|cause| self.blame(std::io::Error::from(cause)))?;
                bytes.extend_from_slice(block);
            }
            Ok(bytes)
        })?
    }

    /// What `read` makes of the decoded bytes. This is quicker than [`open`](Self::open) for a
    /// [mapped](crate::Access::Mapped) archive, which is checked for changes only once, at the end.
    pub fn read_with<T>(&self, read: impl FnOnce(Reader<'a>) -> T) -> Result<T> {
        let made = read(Reader::new(*self, true)?);
        if !self.extent().is_one_chunk() {
            self.ensure_unchanged()?;
        }
        Ok(made)
    }

    /// Whether two files decode to the same bytes. Neither is held in memory whole.
    pub fn has_same_bytes(&self, other: &Entry<'_>) -> Result<bool> {
        if self.size() != other.size() {
            return Ok(false);
        }
        let (mut ours, mut theirs) = (self.open()?, other.open()?);
        loop {
            let (a, b) = (ours.peek()?, theirs.peek()?);
            let len = a.len().min(b.len());
            if len == 0 || a[..len] != b[..len] {
                return Ok(len == 0);
            }
            ours.skip(len);
            theirs.skip(len);
        }
    }

    pub(crate) fn extent(&self) -> Extent {
        let storage = match self.details() {
            Some(details) if details.stored_len != 0 => Storage::OneChunk(details.stored_len),
            _ if self.record().layout == Layout::Chunked && self.size() > 0 => Storage::Chunks,
            _ => Storage::Plain,
        };
        let key =
            if let Backing::Archive { key, .. } = self.tree().backing { key } else { Key::NONE };
        let checksum = self.details().map(|details| details.checksum);
        Extent { key, offset: self.offset(), size: self.size(), storage, checksum }
    }

    /// Access to the bytes that hold a file.
    ///
    /// With `may_map` they may come from a mapping, which another program can rewrite unnoticed. A
    /// single chunk's checksum shows that. For any other file, the caller has to call
    /// [`ensure_unchanged`](Self::ensure_unchanged) before it passes the bytes on.
    pub(crate) fn handle(&self, may_map: bool) -> Result<Handle> {
        /// Mapped pages count as the process's memory, so a larger member is read instead.
        const LARGEST_MAPPED: u64 = 16 << 20;
        let handle = match (&self.tree().backing, self.own_host_file()) {
            (_, Some(file)) => file.open(),
            (Backing::Archive { source, .. }, _) if self.is_file() => {
                source.open(may_map && self.size() <= LARGEST_MAPPED)
            }
            _ => Err(ErrorKind::NotAFile.into()),
        };
        handle.map_err(|error| self.blame(error))
    }

    /// Fails if its archive is mapped and has been rewritten. Other reads check that as they go.
    pub(crate) fn ensure_unchanged(&self) -> Result<()> {
        let Backing::Archive { source, .. } = &self.tree().backing else { return Ok(()) };
        source.ensure_mapping_is_current().map_err(|error| self.blame(error))
    }
}
