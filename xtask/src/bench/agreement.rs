//! A fast wrong answer does not count.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use hapi_archive::{Archive, Entry, Folder, Tree};

/// Fails unless `output`, a folder or an archive, holds the same files as the folder `expected`.
pub fn ensure_same_files(output: &Path, expected: &Path) -> Result<()> {
    let expected = Folder::open(expected)?;
    if output.is_dir() {
        compare(Folder::open(output)?.tree(), expected.tree())
    } else {
        compare(Archive::open(output)?.tree(), expected.tree())
    }
}

fn compare(found: &Tree, expected: &Tree) -> Result<()> {
    let (found, expected) = (by_path(found), by_path(expected));
    ensure!(found.len() == expected.len(), "it has {} files, not {}", found.len(), expected.len());
    for ((found_path, found), (path, expected)) in found.iter().zip(&expected) {
        ensure!(
            found_path == path && found.has_same_bytes(expected)?,
            "it differs at {}",
            expected.path()
        );
    }
    Ok(())
}

/// Tools differ in letter case and in what they make of the code page, so neither counts.
fn by_path(tree: &Tree) -> BTreeMap<String, Entry<'_>> {
    let key = |file: Entry<'_>| {
        file.path().as_str().replace(|c: char| !c.is_ascii(), "").to_ascii_lowercase()
    };
    tree.files().map(|file| (key(file), file)).collect()
}
