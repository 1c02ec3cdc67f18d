//! Remedies that a program can carry out.

use std::path::PathBuf;

/// What a user can do about a finding.
pub type Remedy = hapi_archive::Remedy<Action>;

/// What a program can do about a finding.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum Action {
    /// Plan and save a [`Fix`](crate::Fix) for the game that was checked.
    Fix,
    /// [Lift](crate::Lift) a unit out of an add-on in which it loses, under another name.
    Lift {
        /// The unit.
        unit: String,
        /// A name that is free.
        new_name: String,
        /// The add-on's file name.
        from: String,
        /// The archive to write.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hapi_archive::serialize_path"))]
        target: PathBuf,
    },
    /// Lift again, though something is missing.
    LiftIncomplete,
    /// Lift again, under a name that is free.
    LiftAs {
        /// That name.
        new_name: String,
    },
    /// Run the job again with a mod as an addition to a game folder, which the user has yet to name.
    CheckWithGame {
        /// The mod's archive or work folder.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hapi_archive::serialize_path"))]
        addition: PathBuf,
    },
    /// Run the job again on a game folder, which the user has yet to name.
    NameGameFolder,
    /// Something to do with the mount, or with one archive.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Mount(hapi_vfs::Action),
}

impl From<hapi_vfs::Action> for Action {
    fn from(action: hapi_vfs::Action) -> Action {
        Action::Mount(action)
    }
}

impl From<hapi_archive::Action> for Action {
    fn from(action: hapi_archive::Action) -> Action {
        Action::Mount(action.into())
    }
}
