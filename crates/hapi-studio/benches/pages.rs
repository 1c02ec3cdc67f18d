//! How long each page takes over HTTP, once the first check has run.
//!
//! `KBOT_BENCH_GAME` names the game folder; the default is the demo.

#[expect(dead_code, reason = "the tests look at more of a reply")]
#[path = "../tests/site/client.rs"]
mod client;

use std::path::PathBuf;
use std::sync::LazyLock;

use client::Client;
use divan::Bencher;
use hapi_studio::Studio;
use hapi_testkit::{TestFolder, demo};
use hapi_vfs::{File, Vfs};

struct Game {
    vfs: Vfs,
    site: Client,
}

static GAME: LazyLock<Game> = LazyLock::new(|| {
    let folder = folder();
    Game {
        vfs: Vfs::mount(&folder).unwrap(),
        site: Client::start(Studio::new(Vfs::builder(folder))),
    }
});

fn folder() -> PathBuf {
    std::env::var_os("KBOT_BENCH_GAME").map_or_else(demo, PathBuf::from)
}

fn main() {
    divan::Divan::default().sample_count(30).sample_size(1).config_with_args().main();
}

fn time(bencher: Bencher<'_, '_>, site: &Client, address: &str) {
    for warm_up in ["/problems", "/definitions", address] {
        assert_eq!(site.get(warm_up).status, 200, "{warm_up}");
    }
    bencher.bench_local(|| site.get(address));
}

fn address(page: &str, query: &[(&str, &str)]) -> String {
    format!("{page}?{}", serde_urlencoded::to_string(query).unwrap())
}

/// The winner with the highest `score`, so that each view gets its hardest case.
fn hardest<K: Ord>(extension: &str, score: fn(&File<'_>) -> K) -> String {
    let files = GAME.vfs.files().filter(|file| file.path().has_extension(extension));
    let file = files.max_by_key(score).unwrap_or_else(|| panic!("the game has no .{extension}"));
    file.path().to_string()
}

#[divan::bench(args = [
    "/", "/files", "/files?q=a", "/files?q=*.fbi", "/problems", "/definitions",
    "/definitions?kind=weapons", "/definitions?kind=features&q=e", "/definitions?kind=features",
    "/definitions?sort=maxdamage", "/definitions?kind=maps",
])]
fn list(bencher: Bencher<'_, '_>, address: &str) {
    time(bencher, &GAME.site, address);
}

/// The first of a gallery: its page, or its thumbnail.
#[divan::bench(args = ["units", "weapons", "features", "maps"], consts = [false, true])]
fn first_of<const THUMBNAIL: bool>(bencher: Bencher<'_, '_>, kind: &str) {
    let start = if THUMBNAIL { "/thumbnail" } else { "/definitions" };
    let links = GAME.site.get(&address("/definitions", &[("kind", kind)])).links();
    let first = links.iter().find(|link| link.starts_with(start) && link.contains("&name="));
    time(bencher, &GAME.site, first.unwrap());
}

#[divan::bench]
fn largest_folder(bencher: Bencher<'_, '_>) {
    let folders = GAME.vfs.sources().iter().flat_map(|source| source.tree().entries());
    let path = folders.max_by_key(|folder| folder.children().count()).unwrap().path();
    time(bencher, &GAME.site, &address("/files", &[("path", path.as_str())]));
}

#[divan::bench]
fn largest_archive(bencher: Bencher<'_, '_>) {
    let source = GAME.vfs.sources().iter().max_by_key(|source| source.tree().entry_count());
    time(bencher, &GAME.site, &address("/archive", &[("name", source.unwrap().name())]));
}

#[divan::bench(args = ["tdf", "tnt", "pcx", "wav", "gaf", "3do"])]
fn largest_file(bencher: Bencher<'_, '_>, extension: &str) {
    let path = hardest(extension, |file| file.size());
    time(bencher, &GAME.site, &address("/file", &[("path", &path)]));
}

#[divan::bench]
fn largest_picture(bencher: Bencher<'_, '_>) {
    let page = GAME.site.get(&address("/file", &[("path", &hardest("pcx", |file| file.size()))]));
    let picture = page.links().into_iter().find(|link| link.starts_with("/picture"));
    time(bencher, &GAME.site, &picture.unwrap());
}

#[divan::bench(args = ["fbi", "tdf"])]
fn layering(bencher: Bencher<'_, '_>, extension: &str) {
    let path = hardest(extension, |file| (file.overridden().count(), file.size()));
    time(bencher, &GAME.site, &address("/file", &[("path", &path), ("view", "layering")]));
}

#[divan::bench]
fn export(bencher: Bencher<'_, '_>) {
    let work = TestFolder::new();
    for file in GAME.vfs.files().filter(|file| file.path().has_extension("fbi")).take(100) {
        work.file(file.path().as_str(), [file.read().unwrap(), b"// edited".to_vec()].concat());
    }
    time(bencher, &Client::start(Studio::new(Vfs::builder(folder())).workspace(&work)), "/export");
}
