//! The names, paths and IDs that are free in the target, and that a lift has yet to take.

use foldhash::HashSet;
use hapi_vfs::{GamePath, Profile, Vfs};

use crate::model::{LONGEST_BUILDING_NAME, LONGEST_NAME, data_file, unit_path};
use crate::trial::archive_named;
use crate::{Definitions, Name};

pub(super) struct Room<'a> {
    target: &'a Definitions,
    paths: HashSet<GamePath>,
    ids: HashSet<u32>,
}

impl<'a> Room<'a> {
    pub(super) fn new(target: &'a Definitions) -> Room<'a> {
        Room { target, paths: HashSet::default(), ids: HashSet::default() }
    }

    pub(super) fn profile(&self) -> &'a Profile {
        &self.target.vfs().rules().profile
    }

    /// A path in `folder` that is as like `name` as it can be.
    pub(super) fn take_path(&mut self, folder: &str, name: &str, extension: &str) -> GamePath {
        let mut paths = variants(&plain(name)).map(|name| format!("{folder}/{name}.{extension}"));
        let vfs: &Vfs = self.target.vfs();
        let is_free =
            |path: &GamePath| data_file(vfs, path).is_none() && !self.paths.contains(path);
        let path = paths.by_ref().map(GamePath::new).find(is_free).expect("the variants never end");
        self.paths.insert(path.clone());
        path
    }

    /// Keeps [`take_path`](Self::take_path) off a path that is used as it is.
    pub(super) fn reserve(&mut self, path: &GamePath) -> bool {
        self.paths.insert(path.clone())
    }

    /// Takes `id` if it is free.
    pub(super) fn take_id(&mut self, id: u32) -> bool {
        self.target.loaded.weapons.is_free(id, self.profile()) && self.ids.insert(id)
    }

    pub(super) fn take_any_id(&mut self) -> Option<u32> {
        self.target.free_weapon_ids().find(|&id| self.ids.insert(id))
    }
}

/// `name`, then `name_2`, `name_3` and so on, each short enough for the game to keep whole.
pub(super) fn variants(name: &str) -> impl Iterator<Item = String> + use<> {
    let name = name.to_owned();
    std::iter::once(name.clone()).chain((2_u64..).map(move |number| {
        let ending = format!("_{number}");
        name.chars().take(LONGEST_NAME - ending.len()).chain(ending.chars()).collect()
    }))
}

/// A name like `name` that no unit file has, short enough for a building.
///
/// A builder's multiplayer checksum covers every page whose name starts with its own, so its copy
/// gets a name that starts otherwise.
pub(super) fn free_unit_name(vfs: &Vfs, name: &str) -> String {
    let pages = format!("{}/{name}1.gui", vfs.rules().profile.folders.guis);
    let name = &if vfs.exists(pages) { format!("ALT{name}") } else { name.to_owned() };
    let start: String =
        plain(name).to_ascii_uppercase().chars().take(LONGEST_BUILDING_NAME - 2).collect();
    let is_free = |name: &String| {
        data_file(vfs, &unit_path(vfs, &Name(name.clone()))).is_none()
            && archive_named(vfs, &format!("{name}.ufo")).is_none()
    };
    (2_u64..).map(|number| format!("{start}{number}")).find(is_free).expect("the numbers never end")
}

/// `name` with `new` in place of the `old` that it starts with.
pub(super) fn with_prefix(name: &str, old: &str, new: &str) -> Option<String> {
    Name(name).strip_prefix(old).map(|rest| format!("{new}{rest}"))
}

pub(super) fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

/// A name that is safe for a file anywhere. The game would cut one at a dot.
fn plain(name: &str) -> String {
    let letters = name.chars().take(LONGEST_NAME).map(|own| if is_plain(own) { own } else { '_' });
    Some(letters.collect::<String>()).filter(|name| !name.is_empty()).unwrap_or_else(|| "_".into())
}
