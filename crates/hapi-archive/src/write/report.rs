use std::fmt;

use crate::{Extension, GamePath, PackFault, Verdict, Version};

/// What a [`Writer`](crate::Writer) wrote.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct WriteReport {
    /// Files in the archive.
    pub files: usize,
    /// Those that are stored as they are.
    pub stored_files: usize,
    /// Those that use the data of an identical one.
    pub shared_files: usize,
    /// Those whose stored bytes were copied from an input archive, and not compressed again.
    pub copied_files: usize,
    /// The decoded size of all files.
    pub uncompressed_size: u64,
    /// The archive's length.
    pub file_size: u64,
    /// Whether the game of that version would mount it.
    pub game_mount: Verdict,
    /// What the author should know.
    pub warnings: Vec<WriteWarning>,
    /// The files that a merge dropped for an earlier input's copy with other bytes.
    pub overridden: Vec<Overridden>,
}

/// A path at which two inputs of a merge have different files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Overridden {
    /// The path in the archive.
    pub path: GamePath,
    /// The archive or folder whose file was written.
    pub kept: String,
    /// The one whose file was not.
    pub dropped: String,
}

/// Something about a written archive that may not be what its author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteWarning {
    /// Two entries of one folder have the same name to the game. Both are stored.
    SameName {
        /// The one that the game reads.
        read: GamePath,
        /// The one that it never reads.
        hidden: GamePath,
    },
    /// No single tree can list the inputs' feature files in their old order, which decides between
    /// features of the same name. This is the first file that moved.
    FeatureOrder(GamePath),
    /// The archive is named `.hpi`, which gives a mod the lowest priority.
    BetterAsUfo,
    /// The game looks for no archives with this name's extension.
    UnscannedExtension,
    /// The archive is a `.gp3` that the stock game does not mount.
    OtherRevision,
    /// This glob was to exclude files, and matches none.
    IdleExclude(String),
}

impl WriteWarning {
    pub(super) fn about_name(name: &GamePath, version: Version) -> Option<WriteWarning> {
        match (Extension::of(name), version) {
            (None, _) | (Some(Extension::Kmp), Version::V1) => {
                Some(WriteWarning::UnscannedExtension)
            }
            (Some(Extension::Hpi), Version::V1) => Some(WriteWarning::BetterAsUfo),
            (Some(Extension::Gp3), Version::V1) if *name != GamePath::new("rev31.gp3") => {
                Some(WriteWarning::OtherRevision)
            }
            _ => None,
        }
    }
}

impl fmt::Display for WriteWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WriteWarning::SameName { read, hidden } => {
                write!(f, "{hidden} and {read} have the same name to the game; both are stored, and it reads {read}")
            }
            WriteWarning::FeatureOrder(path) => write!(
                f,
                "one archive cannot keep the inputs' listing order, and {path} now comes later; if two files define \
                 the same feature, compare the features in force before and after"
            ),
            WriteWarning::IdleExclude(glob) => PackFault::IdleExclude(glob.clone()).fmt(f),
            WriteWarning::BetterAsUfo => f.write_str(
                "a mod is better shipped as a .ufo: every .ufo overrides a .hpi, and only ten .hpi files mount at first",
            ),
            WriteWarning::UnscannedExtension => {
                f.write_str("the game does not look for this extension, so it mounts only if renamed to .ufo")
            }
            WriteWarning::OtherRevision => f.write_str(
                "the game mounts rev31.gp3 and no other .gp3, so this needs a mod's own executable, or the name .ufo",
            ),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for WriteWarning {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
