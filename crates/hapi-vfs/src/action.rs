/// What a user can do about a fault in a game folder.
pub type Remedy = hapi_archive::Remedy<Action>;

/// What a program can do about a fault in a game folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum Action {
    /// Mount again under a built-in profile.
    UseProfile {
        /// The profile's name.
        profile: String,
    },
    /// Something to do with one archive or folder.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Archive(hapi_archive::Action),
}

impl From<hapi_archive::Action> for Action {
    fn from(action: hapi_archive::Action) -> Action {
        Action::Archive(action)
    }
}
