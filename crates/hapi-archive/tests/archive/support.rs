//! Short ways to say what most of these tests say.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use hapi_archive::{
    Archive, Filter, Limits, Progress, Result, Tree, Verification, Version, WriteOptions,
};
use hapi_testkit::raw::{Item, V1, V2};

/// Asserts that a result is an error whose kind matches the pattern, and gives that error.
macro_rules! assert_fails {
    ($result:expr, $kind:pat) => {{
        let error = $result.map(drop).expect_err("it should fail");
        assert!(matches!(error.kind(), $kind), "{error:?}");
        error
    }};
}
pub(crate) use assert_fails;

pub const VERSIONS: [Version; 2] = [Version::V1, Version::V2];

/// What a full version 1 chunk decodes to.
pub const CHUNK: usize = 1 << 16;

/// An archive built byte by byte. Version 1 is under the cipher.
pub fn raw_bytes(version: Version, items: impl IntoIterator<Item = Item>) -> Vec<u8> {
    match version {
        Version::V1 => V1 { key: 0xBF, ..V1::of(items) }.bytes(),
        Version::V2 => V2::of(items).bytes(),
    }
}

#[track_caller]
pub fn open(bytes: Vec<u8>) -> Archive {
    Archive::from_bytes(bytes).unwrap()
}

#[track_caller]
pub fn v1(items: impl IntoIterator<Item = Item>) -> Archive {
    open(raw_bytes(Version::V1, items))
}

#[track_caller]
pub fn v2(items: impl IntoIterator<Item = Item>) -> Archive {
    open(raw_bytes(Version::V2, items))
}

/// Every entry in order: `folder/`, or `path=text` for a file.
#[track_caller]
pub fn contents(tree: &Tree) -> Vec<String> {
    let describe = |entry: hapi_archive::Entry<'_>| match entry.is_dir() {
        true => format!("{}/", entry.path()),
        false => format!("{}={}", entry.path(), String::from_utf8(entry.read().unwrap()).unwrap()),
    };
    tree.entries().map(describe).collect()
}

pub fn verify_all(archive: &Archive) -> Result<Verification<'_>> {
    let files: Vec<_> = archive.tree().files().collect();
    hapi_archive::verify(&files, &Limits::default(), &())
}

pub fn filter(include: &[&str], exclude: &[&str]) -> Filter {
    let parse = |globs: &[&str]| globs.iter().map(|glob| glob.parse().unwrap()).collect();
    Filter { include: parse(include), exclude: parse(exclude) }
}

pub fn date(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
}

/// The usual options, with a date that does not depend on the clock.
pub fn options(version: Version) -> WriteOptions {
    WriteOptions { dates: hapi_archive::Dates::Fill(date(1000)), ..WriteOptions::new(version) }
}

pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}

/// Runs a check after every step of a job, and cancels the job once the check says so.
pub struct Watch<F> {
    pub total: AtomicU64,
    pub done: AtomicU64,
    cancels: F,
}

impl<F: Fn(u64) -> bool + Sync> Watch<F> {
    /// `cancels` is given the number of bytes done.
    pub fn new(cancels: F) -> Watch<F> {
        Watch { total: 0.into(), done: 0.into(), cancels }
    }
}

impl<F: Fn(u64) -> bool + Sync> Progress for Watch<F> {
    fn start(&self, total_bytes: u64) {
        self.total.store(total_bytes, Ordering::Relaxed);
    }

    fn advance(&self, bytes: u64) {
        self.done.fetch_add(bytes, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        (self.cancels)(self.done.load(Ordering::Relaxed))
    }
}
