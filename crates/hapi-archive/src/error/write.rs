//! Why something cannot be packed, or cannot be written to its target.

use crate::GamePath;
use crate::words::{count, number};

/// Why some input cannot go into an archive.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackFault {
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
    /// A symbolic link leads to this dot-file, or into one.
    #[error("a symbolic link leads to {0}, and dot-files are not packed")]
    LinkToHidden(GamePath),
    /// A symbolic link leads to this excluded path.
    #[error("a symbolic link leads to {0}, which is excluded")]
    LinkToExcluded(GamePath),
    /// This glob was to remove files from an archive, and matches none.
    #[error("nothing matches \"{0}\", which was to be excluded")]
    IdleExclude(String),
    /// The options cannot give an archive that the game reads.
    #[error("{0}")]
    InvalidOption(&'static str),
}

/// Why a host file was not written, or not replaced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TargetFault {
    /// Windows cannot give a file this name.
    #[error("Windows reserves this name, or a character in it")]
    ReservedName,
    /// A name in the path is one that marks unfinished work, which a later run would remove.
    #[error("names that start with .kbot-partial- are kept for unfinished files")]
    StagingName,
    /// A written file does not read back as it should.
    #[error("does not read back as it was written")]
    Mismatch,
    /// The file that is there is read-only.
    #[error("the file is read-only")]
    ReadOnly,
    /// The new file cannot be given the owner and the group of the one that is there.
    #[error("replacing the file would change its owner or group, so it was kept")]
    OtherOwner,
    /// Another program holds the file that is there.
    #[error("another program has the file open, as the game does while it runs")]
    InUse,
    /// Another program has written the target since the job began.
    #[error("another program changed it meanwhile, so it was kept; try again")]
    Changed,
    /// The target of an archive is a folder.
    #[error("this is a folder; name the archive itself, such as mymod.ufo")]
    IsFolder,
    /// The target of an archive is some other kind of file.
    #[error("this is not an archive, so it was kept")]
    NotAnArchive,
    /// The archive that is there cannot be opened, for this reason.
    #[error("what replacing it would lose is unknown, so it was kept: {0}")]
    Unreadable(String),
    /// The archive that is there has too many files that the new one lacks.
    #[error(
        "replacing it would lose {} of its {}, such as {first}, so it was kept",
        number(*.lost),
        count(*.total, "file")
    )]
    WouldLose {
        /// How many would be lost.
        lost: usize,
        /// How many it has.
        total: usize,
        /// The first that would be lost.
        first: GamePath,
    },
}
