//! The paths and weapon names that are free in the target, and that a lift has yet to take.

use foldhash::HashSet;
use hapi_vfs::{GamePath, Profile, Vfs};

use crate::model::data_file;
use crate::naming::{plain, variants};
use crate::{Definitions, Name};

pub(super) struct Room<'a> {
    target: &'a Vfs,
    /// Those that the lift has taken.
    paths: HashSet<GamePath>,
    /// Those of the target, in force or not, and those that the lift has taken.
    weapon_names: HashSet<Name>,
}

impl<'a> Room<'a> {
    pub(super) fn new(target: &'a Definitions) -> Room<'a> {
        let weapon_names =
            target.loaded.weapons.all.iter().map(|weapon| weapon.name.clone()).collect();
        Room { target: target.vfs(), paths: HashSet::default(), weapon_names }
    }

    pub(super) fn profile(&self) -> &'a Profile {
        &self.target.rules().profile
    }

    /// A path in `folder` that is as like `name` as it can be.
    pub(super) fn take_path(&mut self, folder: &str, name: &str, extension: &str) -> GamePath {
        let path_of = |name| GamePath::new(format!("{folder}/{name}.{extension}"));
        let take = |path: &GamePath| data_file(self.target, path).is_none() && self.reserve(path);
        variants(&plain(name)).map(path_of).find(take).expect("the variants never end")
    }

    /// Takes a path as it is, unless the lift has taken it already.
    pub(super) fn reserve(&mut self, path: &GamePath) -> bool {
        self.paths.insert(path.clone())
    }

    /// Takes a name for a weapon, if it is free.
    pub(super) fn take_weapon_name(&mut self, name: &str) -> bool {
        self.weapon_names.insert(Name(name.to_owned()))
    }
}
