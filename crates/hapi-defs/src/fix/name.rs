//! What a fix is called, which decides what it can override.

use hapi_archive::{WriteOptions, Writer};
use hapi_vfs::{GamePath, Group, Source, Vfs};

use crate::trial::{archive_named, mount_with};
use crate::{Error, Result};

pub(super) const DEFAULT_NAME: &str = "0-weapon-ids.ufo";

/// A file name, and how many of the game's sources come before an archive that has it.
#[derive(Clone)]
pub(super) struct Ranked {
    pub(super) name: String,
    pub(super) rank: usize,
}

impl Ranked {
    pub(super) fn new(vfs: &Vfs, name: &str) -> Result<Ranked> {
        if archive_named(vfs, name).is_some() {
            return Err(Error::NameTaken(name.to_owned()));
        }
        let empty = Writer::new().to_vec(&WriteOptions::default())?;
        Ok(Ranked { name: name.to_owned(), rank: mount_with(vfs, name, &empty)?.1 })
    }

    /// The default name, with enough `!` before it to sort ahead of every `.ufo` in the game folder.
    pub(super) fn ahead_of_addons(vfs: &Vfs) -> Result<Ranked> {
        let mounted =
            vfs.sources().iter().filter(|source| source.group() == Group::Ufo).map(Source::name);
        let skipped = vfs.skipped().iter().map(|skipped| skipped.relative_path());
        let skipped = skipped.filter(|path| path.has_extension("ufo")).map(GamePath::as_str);
        // No usable name sorts ahead of one that starts with a space.
        let names = mounted
            .chain(skipped)
            .filter(|name| !name.trim_start_matches('!').starts_with(|c| c < '!'));
        let first = names.map(GamePath::new).min();
        let mut name = DEFAULT_NAME.to_owned();
        while first.as_ref().is_some_and(|first| *first <= GamePath::new(&name)) {
            name.insert(0, '!');
        }
        Ranked::new(vfs, &name)
    }
}
