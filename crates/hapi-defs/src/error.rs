//! Why a whole job fails.

use std::path::{Path, PathBuf};

use crate::model::{LONGEST_BUILDING_NAME, LONGEST_NAME};
use crate::{
    Action, Kind, Lack, MAX_ASSET_NAMES, MAX_FIELDS, MAX_MATCHING_LINES, MAX_RECORDS,
    MAX_TOTAL_TEXT, ManifestFault, Remedy,
};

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
        /// The folder that was taken for the game, if it has one loose and has no archive at all.
        work_folder: Option<PathBuf>,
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
    /// The game would not mount a new archive under this name.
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
    /// A new archive under this name would take the place of one that is needed.
    #[error("the game folder already has an archive named {0}; choose another name")]
    NameTaken(String),
    /// A file of weapons or of download entries cannot be read.
    #[error("{} ({}) cannot be read, so it is not known which IDs and buttons are free: {}", .0.path, .0.origin.source, .0.message)]
    Unread(Box<crate::Finding>),
    /// An add-on was named as the one to lift from, and does not define the name.
    #[error("{archive} defines no {} named {name}", kind.noun())]
    NotInArchive {
        /// The add-on.
        archive: String,
        /// What was looked for.
        kind: Kind,
        /// The name.
        name: String,
    },
    /// A fix would take the place of a file that is no fix.
    #[error("{}: this file exists, and is no fix; choose another name", .0.display())]
    NotAFix(PathBuf),
    /// Mounted, a new archive does not do what was planned.
    #[error("the archive does not hold when mounted, so it was not written: {0}")]
    Unproven(String),
    /// The game to lift from lacks something that is needed.
    #[error("the game to lift from lacks {}", summary(.0))]
    Incomplete(Vec<Lack>),
    /// The game to lift for has another definition of this name.
    #[error("the game that it is for has another {} named {name}", kind.noun())]
    AlreadyThere {
        /// What it is.
        kind: Kind,
        /// The name.
        name: String,
        /// For one unit that has not been given another name yet, a name that is free.
        free_name: Option<String>,
    },
    /// What was asked for is in a file whose name starts with a dot.
    #[error("{0} is a dot-file, which is never handed on")]
    DotFile(hapi_vfs::GamePath),
    /// A new name was given for something other than one unit.
    #[error("only one unit at a time can be given another name")]
    RenameNeedsOneUnit,
    /// The game could not use this name for a unit.
    #[error(
        "{0} is no usable name for a unit; use 1 to {LONGEST_NAME} letters, digits, _ and -, or at most {LONGEST_BUILDING_NAME} for a building"
    )]
    BadUnitName(String),
    /// A lifted weapon has no room.
    #[error("the game that it is for has no weapon ID left for {0}; lift fewer units")]
    NoFreeId(String),
    /// A file is no manifest that can be read.
    #[error("{}: {fault}", path.display())]
    Manifest {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: ManifestFault,
    },
    /// There is no text to search for.
    #[error("the text to search for is empty")]
    NothingToFind,
    /// A search is past [`MAX_MATCHING_LINES`].
    #[error(
        "over {MAX_MATCHING_LINES} lines hold the text; search for more of it, or in fewer files"
    )]
    TooManyMatches,
    /// A host file could not be read or removed.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: std::io::Error,
    },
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
    pub(crate) fn at(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        |cause| Error::Io { path: path.to_owned(), cause }
    }

    /// What to do about it, where the cause does not say.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Error::Vfs(error) => Some(error.remedy()?.widen()),
            Error::NoGame { subfolder: None, .. } => Some(Remedy::by(
                "Name the folder that holds the game's .hpi files.",
                Action::NameGameFolder,
            )),
            Error::NotDefined { work_folder: Some(folder), .. } => Some(Remedy::by(
                "If this is a mod's work folder, give it as an addition to the game.",
                Action::CheckWithGame { addition: folder.clone() },
            )),
            Error::Incomplete(_) => Some(Remedy::by(
                "Install what is missing, or lift the rest without it.",
                Action::LiftIncomplete,
            )),
            Error::AlreadyThere { free_name: Some(new_name), .. } => Some(Remedy::by(
                "Lift it under another name.",
                Action::LiftAs { new_name: new_name.clone() },
            )),
            _ => None,
        }
    }
}

fn summary(lacks: &[Lack]) -> String {
    const SHOWN: usize = 5;
    let rest = (lacks.len() > SHOWN).then(|| format!("{} more", lacks.len() - SHOWN));
    lacks.iter().take(SHOWN).map(Lack::to_string).chain(rest).collect::<Vec<_>>().join("; ")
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
