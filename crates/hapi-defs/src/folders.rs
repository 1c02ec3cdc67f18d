//! The folders that no profile renames, and how the game makes paths in its folders.

use hapi_vfs::GamePath;

use crate::Name;

pub(crate) const CAMPAIGNS: &str = "camps";
pub(crate) const FEATURES: &str = "features";
pub(crate) const MAPS: &str = "maps";
pub(crate) const TEXTURES: &str = "textures";

/// The path that the game makes of a name. It cuts the name at its last dot, if it has one.
pub(crate) fn data_path(folder: &str, name: &str, extension: &str) -> GamePath {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    GamePath::new(format!("{folder}/{stem}.{extension}"))
}

/// Whether `name` is that of `folder`, or of its copy for any language.
pub(crate) fn is_in_any_language(name: &str, folder: &str) -> bool {
    Name(name).strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}
