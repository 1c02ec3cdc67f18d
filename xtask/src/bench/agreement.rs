//! A fast wrong answer does not count.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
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

/// Fails unless each PNG in the folder `expected` has the pixels of its namesake in `output`.
pub fn ensure_same_pictures(output: &Path, expected: &Path) -> Result<()> {
    for entry in fs::read_dir(expected)? {
        let name = entry?.file_name();
        let is_same = pixels(&output.join(&name))? == pixels(&expected.join(&name))?;
        ensure!(is_same, "it differs at {}", name.display());
    }
    Ok(())
}

/// A picture's width, and the colour and opacity of each pixel.
fn pixels(path: &Path) -> Result<(u32, Vec<u8>)> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::EXPAND | png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let width = reader.next_frame(&mut pixels)?.width;
    Ok((width, pixels))
}
