use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::{Action, Foreign, GamePath, Limit, Remedy};

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with the host file and the member that it concerns.
#[derive(Clone, Debug)]
pub struct Error(Box<Context>);

#[derive(Clone, Debug)]
struct Context {
    file: Option<PathBuf>,
    member: Option<GamePath>,
    kind: Arc<ErrorKind>,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The host refused.
    #[error("{0}")]
    Io(io::Error),
    /// The path is a folder, a pipe or a device.
    #[error("not a regular file")]
    NotAFile,
    /// The file is something other than an archive.
    #[error("{0}")]
    NotAnArchive(Foreign),
    /// The header's version is neither 1 nor 2.
    #[error("unknown archive version {0:#010x}")]
    UnknownVersion(u32),
    /// The directory cannot be read.
    #[error("damaged directory: {0}")]
    BadDirectory(DirectoryFault),
    /// A member's data cannot be read.
    #[error("damaged: {0}")]
    Damaged(Damage),
    /// The input asks for more than a [`Limit`] allows.
    #[error("{found} is past the {limit} limit of {max}")]
    Limit {
        /// Which limit.
        limit: Limit,
        /// Its value.
        max: u64,
        /// The first value seen past it.
        found: u64,
    },
    /// No file has that path.
    #[error("no such file")]
    NotFound,
    /// Another program has changed the file since it was opened.
    #[error("changed since it was opened; try again")]
    Changed,
    /// A symbolic link leads back to a folder that holds it.
    #[error("a symbolic link leads back to a folder that holds it")]
    SymlinkLoop,
    /// A symbolic link in a folder that is to be packed leads to this path outside it.
    #[error("a symbolic link leads outside the folder, to {}", .0.display())]
    LinkLeadsOutside(PathBuf),
    /// A symbolic link in a folder that is to be packed leads to this dot-file, or into one.
    #[error("a symbolic link leads to {0}, and dot-files are not packed")]
    LinkToHidden(GamePath),
    /// A symbolic link in a folder that is to be packed leads to this excluded path.
    #[error("a symbolic link leads to {0}, which is excluded")]
    LinkToExcluded(GamePath),
    /// Links to folders lead to this link by more than this many paths.
    #[error("symbolic links lead here by more than {0} paths; remove some of them")]
    LinksMultiply(usize),
    /// A name is empty, `.` or `..`, or holds a separator.
    #[error("a name in this path is empty, \".\" or \"..\", or holds a separator")]
    UnusableName,
    /// Windows cannot give a file this name.
    #[error("Windows reserves this name, or a character in it")]
    ReservedName,
    /// Two inputs need the same path, or one needs a file where the other needs a folder.
    #[error("cannot exist beside {0}, which has the same name")]
    Clash(GamePath),
    /// A file with other bytes is where this one belongs.
    #[error("exists with other contents, and was kept")]
    WouldOverwrite,
    /// Something that is never replaced or followed is in the way.
    #[error("{0} is in the way; move it and try again")]
    Obstructed(&'static str),
    /// A written file does not read back as it should.
    #[error("does not read back as it was written")]
    Mismatch,
    /// A name has a character that the game's code page lacks.
    #[error("the name has a character outside Windows-1252, which the game cannot read; rename it")]
    Unencodable,
    /// A path is too long for the game.
    #[error("the path has {0} bytes, and the game allows 255; shorten it")]
    PathTooLong(usize),
    /// A member or the whole archive is too large for the game.
    #[error(
        "too large: an archive must stay under 2 GiB, and a member under 4 GiB; split the input"
    )]
    TooLarge,
    /// The options cannot give an archive that the game reads.
    #[error("{0}")]
    InvalidOption(&'static str),
    /// A glob is malformed.
    #[error("{0}")]
    Pattern(&'static str),
    /// [`Progress::is_cancelled`](crate::Progress::is_cancelled) asked to stop.
    #[error("interrupted")]
    Cancelled,
}

/// What is wrong with a directory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DirectoryFault {
    /// A record lies outside the file or the directory.
    #[error("{what} at offset {offset} runs past the end, at {end}")]
    OutOfRange {
        /// The kind of record.
        what: &'static str,
        /// Where it starts.
        offset: u64,
        /// Where the space for it ends.
        end: u64,
    },
    /// Two folders have the same node, or one holds itself.
    #[error("the folder at offset {0} holds itself or is listed twice")]
    SharedNode(u32),
    /// Folders list more entries than there is room for.
    #[error("its folders share their entries")]
    SharedEntries,
    /// A compressed block of a version 2 directory does not decode.
    #[error("a block does not decode: {0}")]
    Block(hapi_codec::Error),
}

/// What is wrong with a member's data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The data lies past the end of the archive.
    #[error("its data runs to byte {end}, but the archive has only {len}")]
    CutShort {
        /// Where the data should end.
        end: u64,
        /// The archive's length.
        len: u64,
    },
    /// A chunk does not decode.
    #[error("chunk {number}: {cause}")]
    Chunk {
        /// Which chunk, from 1.
        number: u64,
        /// The codec's finding.
        cause: hapi_codec::Error,
    },
    /// A chunk's header declares a length that does not fit its place in the file.
    #[error("chunk {number}: it declares {found} bytes, expected {expected}")]
    ChunkLength {
        /// Which chunk, from 1.
        number: u64,
        /// The length of its place.
        expected: u64,
        /// The declared length.
        found: u64,
    },
    /// A chunk's payload is far longer than any packer needs for its data.
    #[error("chunk {number}: its payload of {len} bytes is far longer than its data")]
    OversizedPayload {
        /// Which chunk, from 1.
        number: u64,
        /// The payload's length.
        len: u32,
    },
    /// The decoded bytes do not have the checksum in a version 2 directory.
    #[error("the file checksum is {found:#010x}, expected {expected:#010x}")]
    FileChecksum {
        /// The directory's value.
        expected: u32,
        /// The data's value.
        found: u32,
    },
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The host file concerned: an archive, a loose file, or a file being written.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The member concerned.
    pub fn member(&self) -> Option<&GamePath> {
        self.0.member.as_ref()
    }

    /// What to do about it, where the cause does not say.
    pub fn remedy(&self) -> Option<Remedy> {
        Some(match *self.kind() {
            ErrorKind::Limit { limit, .. } => {
                Remedy::by("If you trust the input, raise the limit.", Action::RaiseLimit { limit })
            }
            ErrorKind::LinkToHidden(_) => {
                Remedy::new("Remove the link, or put a copy of what is to be shared in its place.")
            }
            ErrorKind::LinkLeadsOutside(_) | ErrorKind::LinkToExcluded(_) => Remedy::by(
                "Remove the link, or take what it leads to as well.",
                Action::FollowLinks,
            ),
            ErrorKind::WouldOverwrite => {
                Remedy::by("Choose another target, or replace what is there.", Action::Overwrite)
            }
            _ => return None,
        })
    }

    /// An error about `file`, as for `map_err` on an [`io::Result`].
    pub(crate) fn at<E: Into<Error>>(file: &Path) -> impl Fn(E) -> Error {
        move |cause| cause.into().in_file(Some(file))
    }

    /// Names the file, unless a more exact one is named already.
    pub(crate) fn in_file(mut self, file: Option<&Path>) -> Error {
        self.0.file = self.0.file.or_else(|| file.map(Path::to_owned));
        self
    }

    pub(crate) fn in_member(mut self, member: GamePath) -> Error {
        self.0.member.get_or_insert(member);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(member) = self.member() {
            write!(f, "{member}: ")?;
        }
        self.kind().fmt(f)
    }
}

impl std::error::Error for Error {}

#[cfg(feature = "serde")]
impl serde::Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut error = serializer.serialize_struct("Error", 3)?;
        error.serialize_field("file", &self.file().map(Path::to_string_lossy))?;
        error.serialize_field("member", &self.member())?;
        error.serialize_field("cause", &self.kind().to_string())?;
        error.end()
    }
}

impl From<ErrorKind> for Error {
    #[cold]
    fn from(kind: ErrorKind) -> Error {
        Error(Box::new(Context { file: None, member: None, kind: Arc::new(kind) }))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        error.downcast().unwrap_or_else(|error| ErrorKind::Io(error).into())
    }
}

impl From<DirectoryFault> for Error {
    fn from(fault: DirectoryFault) -> Error {
        ErrorKind::BadDirectory(fault).into()
    }
}

impl From<Damage> for Error {
    fn from(damage: Damage) -> Error {
        ErrorKind::Damaged(damage).into()
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> io::Error {
        let kind = match error.kind() {
            ErrorKind::Io(cause) => cause.kind(),
            ErrorKind::NotFound => io::ErrorKind::NotFound,
            ErrorKind::NotAnArchive(_)
            | ErrorKind::UnknownVersion(_)
            | ErrorKind::BadDirectory(_)
            | ErrorKind::Damaged(_) => io::ErrorKind::InvalidData,
            _ => io::ErrorKind::Other,
        };
        io::Error::new(kind, error)
    }
}
