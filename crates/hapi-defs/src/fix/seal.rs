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

/// The seal of an archive, if it has one that fits.
pub(super) fn read(archive: &Tree) -> Option<String> {
    let seal = archive.get(PATH)?;
    let others = || archive.files().filter(|file| file.index() != seal.index());
    let size: u64 = archive.files().map(|file| file.size()).sum();
    if size > MAX_TOTAL_TEXT || !others().all(|file| file.path().has_extension("tdf")) {
        return None;
    }
    let files = others().map(|file| Some((file.path(), file.read().ok()?)));
    let expected = last_line(&files.collect::<Option<Vec<_>>>()?);
    String::from_utf8(seal.read().ok()?).ok().filter(|text| text.ends_with(&expected))
}

fn last_line(files: &[(GamePath, Vec<u8>)]) -> String {
    let mut hasher = XxHash3_64::new();
    for (path, bytes) in files {
        hasher.write(format!("{} {}\n", path.clone().into_lowercase(), bytes.len()).as_bytes());
        hasher.write(bytes);
    }
    format!("contents {:016x}\r\n", hasher.finish())
}
