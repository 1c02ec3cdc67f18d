//! One error type, which says where a failure happened. Its causes are grouped by operation.

mod read;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

pub use self::read::{Damage, DirectoryFault};
pub use self::write::{PackFault, TargetFault};
use crate::words::host_path;
use crate::{Action, Foreign, GamePath, Limit, Limits, Remedy};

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
    BadDirectory(#[from] DirectoryFault),
    /// A member's data cannot be read.
    #[error("damaged: {0}")]
    Damaged(#[from] Damage),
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
    #[error("a symbolic link leads outside the folder, to {}", host_path(.0))]
    LinkLeadsOutside(PathBuf),
    /// Links to folders lead to this link by more than this many paths.
    #[error("symbolic links lead here by more than {0} paths; remove some of them")]
    LinksMultiply(usize),
    /// A name is empty, `.` or `..`, or holds a separator.
    #[error("a name in this path is empty, \".\" or \"..\", or holds a separator")]
    UnusableName,
    /// Two inputs need the same path, or one needs a file where the other needs a folder.
    #[error("cannot exist beside {0}, which has the same name")]
    Clash(GamePath),
    /// A file with other bytes is where this one belongs.
    #[error("exists with other contents, and was kept")]
    WouldOverwrite,
    /// Something that is never replaced or followed is in the way.
    #[error("{0} is in the way; move it and try again")]
    Obstructed(&'static str),
    /// A host file cannot be written or replaced.
    #[error("{0}")]
    Target(#[from] TargetFault),
    /// Some input cannot go into an archive.
    #[error("{0}")]
    Pack(#[from] PackFault),
    /// A glob is malformed.
    #[error("{0}")]
    Pattern(&'static str),
    /// [`Progress::is_cancelled`](crate::Progress::is_cancelled) asked to stop.
    #[error("interrupted")]
    Cancelled,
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
            ErrorKind::Limit { limit, max, found } => limit.remedy(max, found),
            ErrorKind::Pack(PackFault::LinkToHidden(_)) => {
                Remedy::new("Remove the link, or put a copy of what is to be shared in its place.")
            }
            ErrorKind::LinkLeadsOutside(_) | ErrorKind::Pack(PackFault::LinkToExcluded(_)) => {
                Remedy::by(
                    "Remove the link, or take what it leads to as well.",
                    Action::FollowLinks,
                )
            }
            ErrorKind::Target(TargetFault::InUse) => {
                Remedy::new("Close the game, or whichever program uses the file, and try again.")
            }
            ErrorKind::Target(TargetFault::WouldLose { .. }) => Remedy::by(
                "To update the archive, merge into it, with itself as the last input. Otherwise \
                 choose another target, or replace it all the same.",
                Action::Overwrite,
            ),
            ErrorKind::WouldOverwrite
            | ErrorKind::Target(TargetFault::NotAnArchive | TargetFault::Unreadable(_)) => {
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

    /// Names `target`, unless the error is about an input already.
    pub(crate) fn or_at(self, target: &Path) -> Error {
        if self.member().is_some() { self } else { self.in_file(Some(target)) }
    }

    /// Whether the host has refused to make a file because something has its name.
    pub(crate) fn is_name_taken(&self) -> bool {
        matches!(self.kind(), ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::AlreadyExists)
    }

    pub(crate) fn in_member(mut self, member: GamePath) -> Error {
        self.0.member.get_or_insert(member);
        self
    }
}

impl Limits {
    /// Fails with [`ErrorKind::Limit`] if `value` is past the limit.
    #[inline]
    pub fn check(&self, limit: Limit, value: u64) -> Result<()> {
        let max = self.get(limit);
        if value > max { Err(ErrorKind::Limit { limit, max, found: value }.into()) } else { Ok(()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", host_path(file))?;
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
        error.serialize_field("file", &self.file().map(host_path))?;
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

/// Lets `?` turn the fault of one operation into an [`Error`].
macro_rules! from_faults {
    ($($fault:ty),*) => {$(
        impl From<$fault> for Error {
            fn from(fault: $fault) -> Error {
                ErrorKind::from(fault).into()
            }
        }
    )*};
}
from_faults!(Damage, DirectoryFault, PackFault, TargetFault);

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
