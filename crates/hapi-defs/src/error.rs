use std::path::{Path, PathBuf};

use crate::{Action, Kind, MAX_ASSET_NAMES, MAX_FIELDS, MAX_RECORDS, MAX_TOTAL_TEXT, Remedy};

/// The result of this crate's operations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a whole job failed. One bad file never fails a job; it is a [`Finding`](crate::Finding).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The job needs the loaders' rules, and the game is Kingdoms.
    #[error("this is a TA: Kingdoms folder, and only Total Annihilation's loaders are known")]
    Kingdoms,
    /// No archive is mounted, and there is no definition.
    #[error("{}: there is no game here{}", folder.display(), where_to_look(subfolder.as_deref()))]
    NoGame {
        /// The folder that was given.
        folder: PathBuf,
        /// The nearest one below it that holds `.hpi` files.
        subfolder: Option<PathBuf>,
    },
    /// The game is past [`MAX_TOTAL_TEXT`].
    #[error("the definition files hold {0} bytes, which is past the limit of {max} MiB", max = MAX_TOTAL_TEXT >> 20)]
    TooMuchText(u64),
    /// The game is past [`MAX_RECORDS`].
    #[error(
        "the definition files are past the limit of {MAX_RECORDS} definitions and menu entries"
    )]
    TooManyRecords,
    /// The game is past [`MAX_FIELDS`].
    #[error("the definition files are past the limit of {MAX_FIELDS} fields and sections")]
    TooManyFields,
    /// The game is past [`MAX_ASSET_NAMES`].
    #[error("the maps, models and sprites are past the limit of {MAX_ASSET_NAMES} names in all")]
    TooManyAssetNames,
    /// No definition in force has the name.
    #[error("the game loads no {} named {name}{}", kind.noun(), whereabouts.iter().map(|words| format!("; {words}")).collect::<String>())]
    NotDefined {
        /// What was looked for.
        kind: Kind,
        /// The name or the pattern.
        name: String,
        /// Where one is installed, and why the game does not load it.
        whereabouts: Option<String>,
    },
    /// Several definitions have the title that was given for one.
    #[error("several are called {title}; name one of {}", names.join(", "))]
    SharedTitle {
        /// The title.
        title: String,
        /// Their names.
        names: Vec<String>,
    },
    /// No archive has the name.
    #[error("the game folder has no archive named {0}")]
    NoSuchSource(String),
    /// The game would not mount a fix under this name.
    #[error("the game would not mount an archive named {0}; end the name in .ufo")]
    NameNotMounted(String),
    /// A fix under this name would not override what it has to.
    #[error("{name} would lose to {rival}, whose files it has to override; {suggestion} would win")]
    NameLoses {
        /// The name that was asked for.
        name: String,
        /// An archive that comes before it.
        rival: String,
        /// A name that comes before that.
        suggestion: String,
    },
    /// A fix under this name would take the place of an archive.
    #[error("the game folder already has an archive named {0}; choose another name")]
    NameTaken(String),
    /// Mounted, a fix does not do what was planned.
    #[error("the fix does not hold when mounted, so it was not written: {0}")]
    Unproven(String),
    /// A file gives no picture.
    #[error("{file}: {fault}")]
    Picture {
        /// Its path, or the name that was given for it.
        file: String,
        /// Why not.
        fault: crate::picture::Fault,
    },
    /// A mount, a read or a write failed.
    #[error(transparent)]
    Vfs(#[from] hapi_vfs::Error),
}

impl Error {
    /// What to do about it, where the cause does not say.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Error::Vfs(error) => Some(error.remedy()?.widen()),
            Error::NoGame { subfolder: None, .. } => Some(Remedy::by(
                "Name the folder that holds the game's .hpi files.",
                Action::NameGameFolder,
            )),
            _ => None,
        }
    }
}

fn where_to_look(subfolder: Option<&Path>) -> String {
    match subfolder {
        Some(folder) => format!("; try {}, which holds .hpi files", folder.display()),
        None => String::new(),
    }
}

impl From<hapi_archive::Error> for Error {
    fn from(error: hapi_archive::Error) -> Error {
        Error::Vfs(error.into())
    }
}
