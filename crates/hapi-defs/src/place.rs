//! Where something is in a game.

use std::fmt::{self, Display};

use hapi_vfs::{File, GamePath, Origin};

/// A file, or a line of one. It displays as the path, the line and the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    /// The copy of the file.
    pub file: File<'a>,
    /// The line, from 1.
    pub line: Option<u32>,
}

/// A [`Place`] that a report can keep. It displays as the path, the line and the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub file: GamePath,
    /// Its source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
    /// The line, from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub line: Option<u32>,
}

impl<'a> Place<'a> {
    pub(crate) fn at(file: File<'a>, line: u32) -> Place<'a> {
        Place { file, line: Some(line) }
    }
}

impl<'a> From<File<'a>> for Place<'a> {
    fn from(file: File<'a>) -> Place<'a> {
        Place { file, line: None }
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Location::from(*self).fmt(f)
    }
}

impl From<Place<'_>> for Location {
    fn from(Place { file, line }: Place<'_>) -> Location {
        Location { file: file.path(), origin: file.source().origin(), line }
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))?;
        write!(f, " ({})", self.origin.source)
    }
}
