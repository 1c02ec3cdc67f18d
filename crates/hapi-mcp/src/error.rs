use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use hapi_context::{Advisor, Audience, remedy_of};

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a server could not start, or a tool could not answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No tool has that name.
    #[error("no tool is named \"{0}\"")]
    UnknownTool(String),
    /// The arguments do not fit the tool.
    #[error("wrong arguments: {0}")]
    Arguments(String),
    /// A path, with its links followed, is in none of the registered folders.
    #[error(
        "{}: leads outside the folders that this server may touch; vfs_game_data lists them",
        .0.display()
    )]
    Outside(PathBuf),
    /// No game folder fits the call.
    #[error("{0}")]
    NoGame(String),
    /// Two game folders were given one name.
    #[error("two game folders are named \"{0}\"; name them apart as NAME=PATH")]
    DuplicateGame(String),
    /// Even one page of the reply is past the bound.
    #[error("the reply would have {0} bytes, which is too many; ask for less")]
    ReplyTooLarge(usize),
    /// A picture is past the bound for one that is shown.
    #[error("the picture has {0} bytes, which is too many to show; set output to write it")]
    PictureTooLarge(usize),
    /// The job needs the whole game, and this link of it leads outside the registered folders.
    #[error(
        "{}: the game follows this link, but it leads outside the folders that this server may \
         touch, so nothing was written; register its target with --mount",
        .0.display()
    )]
    Withheld(PathBuf),
    /// The host refused something at this path or address.
    #[error("{subject}: {cause}")]
    Host {
        /// The path or address.
        subject: String,
        /// The host's answer.
        cause: io::Error,
    },
    /// The contexts could not be read.
    #[error(transparent)]
    Contexts(#[from] hapi_context::Error),
    /// The conversation with the client broke down.
    #[error("the MCP connection failed: {0}")]
    Connection(String),
    /// An archive could not be read or extracted from.
    #[error(transparent)]
    Archive(#[from] hapi_archive::Error),
    /// A game folder could not be mounted or read.
    #[error(transparent)]
    Vfs(#[from] hapi_vfs::Error),
    /// The definitions could not be loaded.
    #[error(transparent)]
    Defs(#[from] hapi_defs::Error),
    /// A stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// The message and what to do about it, as a client is shown them.
    pub fn explained(&self) -> String {
        let remedy = match self {
            Error::Archive(cause) => remedy_of(cause),
            Error::Vfs(cause) => remedy_of(cause),
            Error::Defs(cause) => remedy_of(cause),
            Error::Io(cause) | Error::Host { cause, .. } => remedy_of(cause),
            _ => None,
        };
        let advisor = assistant();
        match remedy.map(|remedy| (advisor.step(&remedy), remedy)) {
            None => self.to_string(),
            Some((None, remedy)) => format!("{self}\n{remedy}"),
            Some((Some(step), remedy)) => format!("{self}\n{remedy}\n{step}"),
        }
    }

    pub(crate) fn in_argument<E: Display>(name: &str) -> impl Fn(E) -> Error {
        move |cause| Error::Arguments(format!("{name}: {cause}"))
    }

    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
        |cause| Error::Host { subject: path.display().to_string(), cause }
    }
}

/// What words a remedy's action for a client, when no game is known.
pub(crate) fn assistant() -> Advisor {
    Advisor { audience: Audience::Assistant, ..Advisor::default() }
}
