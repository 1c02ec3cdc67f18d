//! Making up names that the game can use.

use hapi_vfs::Vfs;

use crate::Name;
use crate::model::{LONGEST_BUILDING_NAME, LONGEST_NAME, data_file, page_path, unit_path};
use crate::trial::archive_named;

/// `name`, then `name_2`, `name_3` and so on, each short enough for the game to keep whole.
pub(crate) fn variants(name: &str) -> impl Iterator<Item = String> + use<> {
    let name = name.to_owned();
    std::iter::once(name.clone()).chain((2_u64..).map(move |number| {
        let ending = format!("_{number}");
        name.chars().take(LONGEST_NAME - ending.len()).chain(ending.chars()).collect()
    }))
}

/// The names to try for a copy of `unit`, in order. Each is short enough for a building.
///
/// A builder's multiplayer checksum covers every page whose name starts with its own, so its copy
/// gets a name that starts otherwise.
pub(crate) fn copy_names(vfs: &Vfs, unit: &str) -> impl Iterator<Item = Name> + use<> {
    let prefix = if vfs.exists(page_path(vfs, unit, 1)) { "ALT" } else { "" };
    let mut start = format!("{prefix}{}", plain(unit).to_ascii_uppercase());
    start.truncate(LONGEST_BUILDING_NAME - 2);
    (2_u64..).map(move |number| Name(format!("{start}{number}")))
}

/// The first of those that no unit file and no add-on has.
pub(crate) fn free_unit_name(vfs: &Vfs, unit: &str) -> String {
    let is_free = |name: &Name| {
        data_file(vfs, &unit_path(vfs, name)).is_none()
            && archive_named(vfs, &format!("{name}.ufo")).is_none()
    };
    copy_names(vfs, unit).find(is_free).expect("the names never end").0
}

/// `name` with `new` in place of the `old` that it starts with.
pub(crate) fn with_prefix(name: &str, old: &str, new: &str) -> Option<String> {
    Name(name).strip_prefix(old).map(|rest| format!("{new}{rest}"))
}

pub(crate) fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

/// A name that is safe for a file anywhere. The game would cut one at a dot.
pub(crate) fn plain(name: &str) -> String {
    let letters =
        name.chars().take(LONGEST_NAME).map(|letter| if is_plain(letter) { letter } else { '_' });
    Some(letters.collect::<String>()).filter(|name| !name.is_empty()).unwrap_or_else(|| "_".into())
}
