//! Finding a game folder that nobody has named.

use std::fs;
use std::path::Path;

use crate::{GamePath, Profile};

/// The programs and the base archives of the two games. Just any archive would not do, since a
/// download folder has those too.
const MARKS: [&str; 4] = ["TotalA.exe", "totala1.hpi", "Kingdoms.exe", "data.hpi"];

/// The nearest game folder that `path` lies in, at any depth. Only the folders that `path` spells
/// out are looked at, and nothing is mounted.
///
/// ```
/// # let game_folder = hapi_testkit::demo();
/// let program = game_folder.join("tools/kbot.exe");
/// assert_eq!(hapi_vfs::game_folder_of(&program), Some(game_folder.as_path()));
/// ```
pub fn game_folder_of(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| names_in(folder).any(|name| marks_a_game(&name)))
}

/// Whether a host folder has `.hpi` files at its top, as a game folder does. It is far cheaper to
/// ask this than to mount a folder that is something else.
pub fn holds_archives(folder: &Path) -> bool {
    names_in(folder).any(|name| name.has_extension("hpi"))
}

fn names_in(folder: &Path) -> impl Iterator<Item = GamePath> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| GamePath::from_file_name(&entry.path()))
}

fn marks_a_game(name: &GamePath) -> bool {
    MARKS.into_iter().any(|mark| *name == GamePath::new(mark))
        || name.has_extension("gp3") && Profile::built_in().any(|profile| profile.starts_with(name))
}
