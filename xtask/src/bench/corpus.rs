//! The assets that the headline rows work on.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use hapi_archive::{Entry, ExtractOptions, Extraction, Folder, GamePath};
use xtask::assets::Kind;

/// Writes about 100 MB in 5,700 files, in roughly the mix of a large mod.
pub fn generate(target: &Path) -> Result<()> {
    let mix = [
        ("units", "txt", Kind::Text, 2_000, 3_000),
        ("objects3d", "3do", Kind::Model, 2_000, 12_000),
        ("anims", "gaf", Kind::Picture, 850, 24_000),
        ("sounds", "wav", Kind::Sound, 850, 38_000),
        ("maps", "tnt", Kind::Picture, 7, 2_200_000),
    ];
    for (folder, extension, kind, count, mean_len) in mix {
        fs::create_dir_all(target.join(folder))?;
        for index in 0..count {
            let len = mean_len * (1 + index * 7 % 19) / 10;
            fs::write(
                target.join(format!("{folder}/asset{index}.{extension}")),
                kind.bytes(index as u64, len),
            )?;
        }
    }
    Ok(())
}

pub fn copy(source: &Path, target: &Path) -> Result<()> {
    copy_files(Folder::open(source)?.tree().files(), &GamePath::default(), target)
}

/// Copies `files` to below `prefix` in `target`.
pub fn copy_files<'a>(
    files: impl Iterator<Item = Entry<'a>>,
    prefix: &GamePath,
    target: &Path,
) -> Result<()> {
    let mut extraction = Extraction::new();
    files.for_each(|file| extraction.add(&prefix.join(file.path()), file));
    let failures = extraction.run(target, &ExtractOptions::default(), &())?.failures;
    ensure!(failures.is_empty(), "{}", failures[0]);
    Ok(())
}
