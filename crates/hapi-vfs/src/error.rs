use std::io;
use std::path::{Path, PathBuf};

use hapi_archive::GamePath;

use crate::Remedy;

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a mount or a read failed. A bad archive never fails a mount; it is [`Skipped`](crate::Skipped).
///
/// ```
/// # let game_folder = hapi_testkit::demo();
/// # let vfs = hapi_vfs::Vfs::mount(game_folder)?;
/// use std::io;
///
/// use hapi_vfs::Error;
///
/// let error = vfs.read("units/nothing.fbi").unwrap_err();
/// assert!(matches!(error, Error::NotFound(_)));
/// assert_eq!(io::Error::from(error).kind(), io::ErrorKind::NotFound);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No source holds a file at this path.
    #[error("{0}: no such file in the game")]
    NotFound(GamePath),
    /// No source holds a folder at this path.
    #[error("{0}: no such folder in the game")]
    FolderNotFound(GamePath),
    /// A file was asked for, and the path is a folder.
    #[error("{0}: is a folder")]
    IsADirectory(GamePath),
    /// A folder or an archive that the caller named cannot be reached.
    #[error("{}: {cause}", path.display())]
    Unreachable {
        /// What the caller named.
        path: PathBuf,
        /// The host's answer.
        cause: io::Error,
    },
    /// A game folder or a disc that the caller named is a file, such as an archive.
    #[error("{}: is a file; name the folder that holds the archives", .0.display())]
    NotADirectory(PathBuf),
    /// An archive to be left out is not there.
    #[error("cannot leave out {0}: the game folder has no archive of that name")]
    NoSuchArchive(GamePath),
    /// A zip file to be added holds several archives of one name, in different folders.
    #[error("{}: holds more than one {name}; unpack it, and name the one you mean", zip.display())]
    RepeatedInZip {
        /// The zip file.
        zip: PathBuf,
        /// The archives' file name.
        name: GamePath,
    },
    /// The target of a flatten is one of the folders being flattened.
    #[error("{}: cannot flatten a game folder into itself; choose another target", .0.display())]
    TargetIsSource(PathBuf),
    /// An archive or a host file could not be read or written.
    #[error(transparent)]
    Archive(#[from] hapi_archive::Error),
}

impl Error {
    /// What to do about it, where the cause does not say.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Error::Archive(error) => Some(error.remedy()?.widen()),
            _ => None,
        }
    }

    /// For `map_err`, on a path that the caller named.
    pub(crate) fn unreachable(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Unreachable { path: path.to_owned(), cause }
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> io::Error {
        let kind = match error {
            Error::Archive(error) => return error.into(),
            Error::NotFound(_) | Error::FolderNotFound(_) | Error::NoSuchArchive(_) => {
                io::ErrorKind::NotFound
            }
            Error::IsADirectory(_) => io::ErrorKind::IsADirectory,
            Error::NotADirectory(_) => io::ErrorKind::NotADirectory,
            Error::Unreachable { ref cause, .. } => cause.kind(),
            Error::TargetIsSource(_) | Error::RepeatedInZip { .. } => io::ErrorKind::InvalidInput,
        };
        io::Error::new(kind, error)
    }
}
