//! The game's three loaders. Each keeps what lost as well as what won, and borrows the mount.

mod features;
mod files;
mod text;
mod units;
mod weapons;

use std::fmt;

use hapi_vfs::File;

pub(crate) use self::features::{Feature, Features};
pub(crate) use self::files::{
    DefinitionFiles, data_file, data_path, first_places, last_places, listed,
};
pub(crate) use self::text::TextReader;
pub use self::text::{MAX_RECORDS, MAX_TOTAL_TEXT};
pub(crate) use self::units::{LONGEST_UNIT_NAME, Rejection, Unit, UnitFile, Units, short_name};
pub(crate) use self::weapons::{Fate, Id, Weapon, Weapons};

/// A line of a file. It displays as the file and its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place<'a> {
    pub(crate) file: File<'a>,
    pub(crate) line: u32,
}

impl<'a> Place<'a> {
    /// Another line of the same file.
    pub(crate) fn on(self, line: u32) -> Place<'a> {
        Place { line, ..self }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} ({})", self.file.path(), self.line, self.file.source().name())
    }
}
