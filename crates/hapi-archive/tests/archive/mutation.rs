//! Seeded damage to sound archives. Whatever comes of it, every way of reading has to agree.

use std::collections::BTreeSet;
use std::io::{self, Cursor};

use hapi_archive::{
    Archive, Damage, ErrorKind, ExtractOptions, Extraction, Filter, Game, Key, Method, Version,
    WriteOptions, Writer,
};
use hapi_testkit::raw::{self, Item, V1, V2};
use hapi_testkit::{Random, TestFolder, pack};

use crate::support::{VERSIONS, on_threads, open, options, verify_all};

const ROUNDS: usize = 6000;

/// Archives without a cipher: from our writer for real compression, and built byte by byte for raw
/// directory blocks and odd names.
fn originals() -> Vec<Vec<u8>> {
    let mut random = Random(1);
    let files = [
        ("d/a", random.compressible(600)),
        ("d/e/b", random.noise(20)),
        ("two chunks", [random.compressible(300), vec![0; 65_536]].concat()),
    ];
    let inner = [
        Item::lz77("a", "one"),
        Item::zlib("A", "two"),
        Item::folder("..", [Item::stored("b", "")]),
    ];
    let items = [Item::folder("d", inner), Item::stored("c", "three")];
    let mut originals = vec![V1::of(items.clone()).bytes(), V2::of(items).bytes()];
    for version in VERSIONS {
        for (method, count) in [(Method::Lz77, 2), (Method::Zlib, 3)] {
            let options =
                WriteOptions { method, key: Key::NONE, scramble: false, ..options(version) };
            originals.push(pack(&files[..count], &options));
        }
    }
    originals
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.below(bytes.len() - 4);
    match random.below(12) {
        0 => bytes.truncate(at + 5),
        1 => _ = bytes.remove(at),
        2..=5 => bytes[at] ^= 1 << random.below(8),
        6..=8 => bytes[at] = random.bits() as u8,
        9 => raw::set_word(bytes, at, [0, 1, 1 << 16, 1 << 31, u32::MAX][random.below(5)]),
        _ => {
            let offset = random.below(bytes.len());
            raw::set_word(bytes, at, offset as u32);
        }
    }
}

/// Without this, nearly every change to a payload would stop at its checksum.
fn fix_checksums(bytes: &mut [u8]) {
    let headers: Vec<usize> = memchr::memmem::find_iter(bytes, b"SQSH").collect();
    for at in headers {
        let Some(rest) = bytes.get(at + 19..) else { continue };
        if let Some(payload) = rest.get(..raw::word_at(bytes, at + 7) as usize) {
            let sum = payload.iter().map(|&byte| u32::from(byte)).sum();
            raw::set_word(bytes, at + 15, sum);
        }
    }
}

/// A name for how far the damage got, to prove that the decoders are reached.
fn stage(kind: &ErrorKind) -> &'static str {
    use hapi_codec::Error::{TooLong, TooShort, Unterminated};
    match kind {
        ErrorKind::BadDirectory(_) => "directory",
        ErrorKind::Damaged(Damage::FileChecksum { .. }) => "file checksum",
        ErrorKind::Damaged(Damage::Chunk { cause: TooLong { .. } | Unterminated, .. }) => "lz77",
        ErrorKind::Damaged(Damage::Chunk { cause: TooShort { .. }, .. }) => "short output",
        _ => "other",
    }
}

fn assert_reads_agree(archive: &Archive, stages: &mut BTreeSet<&str>) {
    assert_eq!(archive.listing(&Filter::default()).total, archive.info().total_files);
    _ = archive.verdict(Game::Kingdoms);
    let found = verify_all(archive).unwrap();
    stages.extend(found.damaged.iter().map(|(_, error)| stage(error.kind())));
    for file in archive.tree().files() {
        let damage = found.damaged.iter().find(|(damaged, _)| damaged.index() == file.index());
        let is_readable = damage.is_none_or(|(_, error)| stage(error.kind()) == "file checksum");
        let expected = is_readable.then_some(file.size());
        assert_eq!(file.read().ok().map(|bytes| bytes.len() as u64), expected);
        assert_eq!(
            file.open().ok().and_then(|mut from| io::copy(&mut from, &mut io::sink()).ok()),
            expected
        );

        let resolved = archive.tree().get(file.path()).map(|entry| entry.index());
        assert_eq!(resolved == Some(file.index()), file.is_visible());
    }
}

fn assert_extracts_inside_and_repacks_the_same(archive: &Archive) {
    let folder = TestFolder::new();
    let extraction = Extraction::of_tree(archive.tree(), &Filter::default());
    extraction.run(folder.join("in/out"), &ExtractOptions::default(), &()).unwrap();
    assert!(folder.listing()[1..].iter().all(|path| path.starts_with("in/out/")));

    let (mut writer, mut bytes) = (Writer::new(), Vec::new());
    writer.merge(&[archive.tree()], &Filter::default()).unwrap();
    if writer.write(Cursor::new(&mut bytes), &options(Version::V1), &()).is_ok() {
        let members = |archive: &Archive| -> Vec<_> {
            archive.tree().files().map(|file| (file.path(), file.read().unwrap())).collect()
        };
        assert!(members(&open(bytes)) == members(archive));
    }
}

#[test]
fn no_damage_panics_escapes_or_reads_differently_from_one_call_to_the_next() {
    let (originals, mut random, mut stages) = (originals(), Random(2), BTreeSet::new());
    on_threads(1, || {
        for round in 0..ROUNDS {
            let mut bytes = originals[random.below(originals.len())].clone();
            for _ in 0..=random.below(3) {
                if bytes.len() > 5 {
                    mutate(&mut bytes, &mut random);
                }
            }
            fix_checksums(&mut bytes);
            match Archive::from_bytes(bytes) {
                Err(error) => _ = stages.insert(stage(error.kind())),
                Ok(archive) => {
                    assert_reads_agree(&archive, &mut stages);
                    if round % 10 == 0 {
                        assert_extracts_inside_and_repacks_the_same(&archive);
                    }
                }
            }
        }
    });
    assert_eq!(
        Vec::from_iter(stages),
        ["directory", "file checksum", "lz77", "other", "short output"]
    );
}
