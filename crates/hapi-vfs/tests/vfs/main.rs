//! The library, on game folders in temporary directories.

mod changes;
mod flatten;
#[cfg(unix)]
mod host;
mod kingdoms;
mod layers;
mod listing;
mod model;
mod mounting;
mod reading;
mod reports;
mod skipping;
mod strays;
mod variations;

use hapi_testkit::TestFolder;
use hapi_testkit::raw::{Item, V1};
use hapi_vfs::{File, Source, Vfs};

/// The path that every archive of [`game`] holds.
const SHARED: &str = "shared.txt";

/// A folder of hand-built archives, each with its own name in [`SHARED`].
fn game(archives: &[&str]) -> TestFolder {
    let folder = TestFolder::new();
    for name in archives {
        folder.file(name, signed(name));
    }
    folder
}

/// A version 1 archive with `text` in [`SHARED`].
fn signed(text: &str) -> Vec<u8> {
    v1([Item::stored(SHARED, text)])
}

fn v1(items: impl IntoIterator<Item = Item>) -> Vec<u8> {
    V1 { key: 0xBF, ..V1::of(items) }.bytes()
}

#[track_caller]
fn mount(folder: &TestFolder) -> Vfs {
    Vfs::mount(folder).unwrap()
}

fn source_names(vfs: &Vfs) -> Vec<&str> {
    vfs.sources().iter().map(Source::name).collect()
}

fn skip_codes(vfs: &Vfs) -> Vec<(&str, &str)> {
    vfs.skipped().iter().map(|skip| (skip.relative_path().as_str(), skip.reason().code())).collect()
}

fn paths<'a>(files: impl IntoIterator<Item = File<'a>>) -> Vec<String> {
    files.into_iter().map(|file| file.path().to_string()).collect()
}

/// The text of each copy of `path`, the winner first.
fn texts(vfs: &Vfs, path: &str) -> Vec<String> {
    vfs.copies(path).iter().map(|copy| copy.read_to_string().unwrap()).collect()
}

/// Why each copy of `path` beats the next.
fn reasons(vfs: &Vfs, path: &str) -> Vec<String> {
    vfs.copies(path).windows(2).map(|pair| pair[0].why_it_beats(&pair[1]).to_string()).collect()
}
