//! `kbot hpi`, run as a user runs it.

mod extract;
mod faults;
mod info;
mod list;
mod losses;
mod output;
mod pack;
mod real;
mod repack;
mod slips;
mod verify;
mod wildcards;

use std::ffi::OsStr;

use hapi_archive::{Archive, Entry};
use hapi_testkit::raw::{Item, V1};
use hapi_testkit::{Kbot, Run, kbot};

/// The arguments of `kbot hpi`, from a line that has no spaces inside any of them.
fn args(line: &str) -> Vec<&OsStr> {
    std::iter::once("hpi").chain(line.split(' ')).map(OsStr::new).collect()
}

trait Hpi {
    /// Runs `kbot hpi` with the [`args`] of `line`.
    fn hpi(&self, line: &str) -> Run;

    /// An archive in the working folder, read into memory.
    fn archive(&self, name: &str) -> Archive;

    /// The files of an archive in stored order, each as `path=text`.
    fn members(&self, name: &str) -> Vec<String> {
        let text = |file: Entry<'_>| String::from_utf8(file.read().unwrap()).unwrap();
        self.archive(name)
            .tree()
            .files()
            .map(|file| format!("{}={}", file.path(), text(file)))
            .collect()
    }
}

impl Hpi for Kbot {
    fn hpi(&self, line: &str) -> Run {
        self.run(&args(line))
    }

    fn archive(&self, name: &str) -> Archive {
        Archive::from_bytes(self.work.read(name)).unwrap()
    }
}

/// Four files, not in name order.
fn sample() -> V1 {
    let units = [Item::lz77("ZEUS.fbi", "zeus"), Item::zlib("arm.FBI", "arm")];
    let maps = [Item::stored("[V] Map.ota", "map"), Item::folder("empty", [])];
    let items =
        [Item::folder("Units", units), Item::folder("maps", maps), Item::lz77("read.me", "hello")];
    V1 { key: 0xBF, ..V1::of(items) }
}

/// The binary in a folder that holds `bytes` as `a.ufo`.
fn with_archive(bytes: Vec<u8>) -> Kbot {
    let kbot = kbot!();
    kbot.work.file("a.ufo", bytes);
    kbot
}

fn with_sample() -> Kbot {
    with_archive(sample().bytes())
}
