use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use camino::{Utf8Path, Utf8PathBuf};
use hapi_vfs::{Game, Limit};

/// The result of an operation on contexts.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the contexts could not be read, changed or mounted, or a setting could not be understood.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No context has this alias.
    #[error("no context is named \"{alias}\"; {}", alternatives(known))]
    Unknown {
        /// The alias that was asked for.
        alias: String,
        /// Those that exist.
        known: Vec<String>,
    },
    /// The text cannot be an alias.
    #[error("an alias is one word, with no slash, other than \"none\"")]
    UnfitAlias,
    /// The text names no game.
    #[error("the game is \"{0}\", not totala, takingdoms or custom")]
    UnknownGame(String),
    /// The text is not a name and a number.
    #[error("expected NAME=N, as in entries=8000000; N is a plain number, in bytes for a size")]
    UnfitLimit,
    /// The text names no limit.
    #[error("the limits are {}", Limit::ALL.map(Limit::name).join(", "))]
    UnknownLimit,
    /// A context cannot be deleted while others are layered above it.
    #[error(
        "\"{alias}\" is the parent of {}; first give each another parent, or none, with `kbot ctx set-parent`",
        children.join(", ")
    )]
    IsParent {
        /// The context to be deleted.
        alias: String,
        /// Those above it.
        children: Vec<String>,
    },
    /// These aliases lead from parent to parent, back to one of them.
    #[error("parents cannot form a cycle: {}", .0.join(" -> "))]
    Cycle(Vec<String>),
    /// A chain of parents holds both games.
    #[error("\"{}\" ({}) cannot be layered above \"{}\" ({})", above.0, above.1, below.0, below.1)]
    MixedGames {
        /// The upper context's alias and game.
        above: (String, Game),
        /// The lower one's.
        below: (String, Game),
    },
    /// A context's folder has gone.
    #[error("there is no folder \"{0}\"; {remedy}", remedy = how_to_mend(.0))]
    NoFolder(Utf8PathBuf),
    /// What was given as a game folder is a file.
    #[error("not a folder; name the folder that holds the archives")]
    NotAFolder,
    /// A folder's path cannot be stored in JSON.
    #[error("a context's path must be Unicode; rename the folder")]
    PathNotUnicode,
    /// The host has no home folder for this user.
    #[error("there is no home folder to keep contexts in")]
    NoHome,
    /// Something else, such as a pipe, stands where a file belongs.
    #[error("{} is not a regular file; move it out of the way", .0.display())]
    NotAFile(PathBuf),
    /// The file of contexts may not be changed.
    #[error("the file is read-only")]
    ReadOnly,
    /// A settings file is in a legacy code page.
    #[error("the text is not UTF-8; save it as UTF-8")]
    NotUtf8,
    /// The file of contexts is not the JSON that it should be.
    #[error(
        "{0}; the file was left as it is: mend it or delete it, and in a path write each backslash twice"
    )]
    Damaged(serde_json::Error),
    /// The host refused something.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One of the others, with the file, setting or context that it is about.
    #[error("{subject}: {cause}")]
    About {
        /// What it is about.
        subject: String,
        /// What went wrong.
        cause: Box<Error>,
    },
}

impl Error {
    pub(crate) fn about(self, subject: impl Display) -> Error {
        Error::About { subject: subject.to_string(), cause: self.into() }
    }
}

fn alternatives(known: &[String]) -> String {
    match known {
        [] => "add one with `kbot ctx add`".into(),
        _ => format!("the contexts are {}", known.join(", ")),
    }
}

fn how_to_mend(folder: &Utf8Path) -> &'static str {
    // JSON reads the "\t" of "C:\ta" as a tab.
    if folder.as_str().contains(char::is_control) {
        "in .kbot, write each backslash twice"
    } else {
        "name a folder with --dir, or mend the context with `kbot ctx add --replace`"
    }
}
