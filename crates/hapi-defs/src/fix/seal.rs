//! The file by which a fix is known, whatever its archive is called.
//!
//! It ends in a hash of the archive's other files. So an archive that a user has changed, or has
//! merged a fix into, is not taken for one, and is never replaced.

use std::hash::Hasher;

use hapi_archive::Tree;
use hapi_vfs::GamePath;
use twox_hash::XxHash3_64;

use crate::MAX_TOTAL_TEXT;

pub(super) const PATH: &str = "kbot-fix.txt";

const NOTICE: &str = "kbot made this archive, to give free IDs and buttons to add-ons that clash.\r\n\
                      It makes it anew whenever it fixes this game. To undo the fix, delete it.\r\n\r\n";

/// The seal for an archive of these files.
pub(super) fn of(files: &[(GamePath, Vec<u8>)]) -> String {
    format!("{NOTICE}{}", last_line(files))
}

/// Whether an archive has a seal that fits.
pub(super) fn fits(archive: &Tree) -> bool {
    let Some(seal) = archive.get(PATH) else { return false };
    let others = || archive.files().filter(|file| file.index() != seal.index());
    let size: u64 = archive.files().map(|file| file.size()).sum();
    if size > MAX_TOTAL_TEXT || !others().all(|file| file.path().has_extension("tdf")) {
        return false;
    }
    let files: Option<Vec<_>> =
        others().map(|file| Some((file.path(), file.read().ok()?))).collect();
    files
        .zip(seal.read().ok())
        .is_some_and(|(files, text)| text.ends_with(last_line(&files).as_bytes()))
}

/// The order of the files makes no difference, so a fix that is only packed anew is still known.
fn last_line(files: &[(GamePath, Vec<u8>)]) -> String {
    let (mut files, mut hasher) = (Vec::from_iter(files), XxHash3_64::new());
    files.sort_unstable_by_key(|(path, _)| path);
    for (path, bytes) in files {
        hasher.write(format!("{} {}\n", path.clone().into_lowercase(), bytes.len()).as_bytes());
        hasher.write(bytes);
    }
    format!("contents {:016x}\r\n", hasher.finish())
}
