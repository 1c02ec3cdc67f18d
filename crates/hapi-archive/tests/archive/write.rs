//! What the writer makes, for every option, and what it refuses to make.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use hapi_archive::{
    Effort, ErrorKind, Key, Limit, Limits, Method, OpenOptions, PackFault, Trailer, Version,
    WriteOptions, WriteReport, Writer,
};
use hapi_testkit::raw::{self, Item, V1, word_at};
use hapi_testkit::{Random, pack, seeded};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{
    CHUNK, VERSIONS, Watch, assert_fails, contents, on_threads, open, options, verify_all,
};

const METHODS: [Method; 3] = [Method::Stored, Method::Lz77, Method::Zlib];

fn write(writer: &Writer<'_>, options: &WriteOptions) -> (Vec<u8>, WriteReport) {
    let mut bytes = Vec::new();
    let report = writer.write(Cursor::new(&mut bytes), options, &()).unwrap();
    (bytes, report)
}

fn writer_of<'a>(files: impl IntoIterator<Item = Vec<u8>>) -> Writer<'a> {
    let mut writer = Writer::new();
    for (index, bytes) in files.into_iter().enumerate() {
        writer.add_bytes(index.to_string(), bytes).unwrap();
    }
    writer
}

fn try_path(path: &str, version: Version) -> hapi_archive::Result<Vec<u8>> {
    let mut writer = Writer::new();
    writer.add_bytes(path, "")?;
    writer.to_vec(&options(version))
}

#[test]
fn version_1_is_laid_out_as_cavedogs_packer_does_with_empty_files_and_folders_kept() {
    let mut writer = Writer::new();
    writer.add_bytes("z/Straße", "text").unwrap();
    writer.add_dir("z/one").unwrap();
    writer.add_dir("two").unwrap();
    writer.add_bytes("Z/mask", "").unwrap();
    let inner =
        [Item::stored(b"Stra\xDFe", "text"), Item::folder("one", []), Item::stored("mask", "")];
    let expected = V1 { key: 0xBF, ..V1::of([Item::folder("z", inner), Item::folder("two", [])]) };
    assert_eq!(writer.to_vec(&WriteOptions::default()).unwrap(), expected.bytes());
}

#[test]
fn every_chunk_but_the_last_is_full_and_decodes_in_the_plain_ring() {
    let data = Random(1).compressible(2 * CHUNK + 1);
    let options = WriteOptions { key: Key::NONE, scramble: false, ..WriteOptions::default() };
    let bytes = pack(&[("a", &data)], &options);
    let table = word_at(&bytes, 39) as usize;
    assert_eq!(bytes[47], 1, "the method");

    let mut rest = &bytes[table + 12..];
    for (index, part) in data.chunks(CHUNK).enumerate() {
        let chunk = rest.split_off(..word_at(&bytes, table + 4 * index) as usize).unwrap();
        assert_eq!((&chunk[..7], word_at(chunk, 11)), (&b"SQSH\x02\x01\0"[..], part.len() as u32));
        assert!(raw::lz77::decode(&chunk[19..]).bytes == part);
    }
    assert_eq!(rest, raw::TRAILER);
}

#[test]
fn version_2_has_the_header_of_the_format_and_no_signature() {
    let bytes = pack(&[("a", "abc")], &options(Version::V2));
    assert_eq!([4, 24, 28].map(|offset| word_at(&bytes, offset)), [0x2_0000, 32, 0]);
    assert!(bytes[32..].starts_with(b"abc") && bytes.ends_with(raw::TRAILER));
}

#[test]
fn a_file_that_does_not_shrink_is_stored_and_leaves_nothing_behind() {
    let mut random = Random(2);
    let files = [random.noise(500), random.noise(3 * CHUNK + 1), Vec::new()];
    let writer = writer_of(files);
    for version in VERSIONS {
        let [stored, lz77, zlib] =
            METHODS.map(|method| write(&writer, &WriteOptions { method, ..options(version) }));
        assert!(lz77.0 == stored.0 && zlib.0 == stored.0, "{version}");
        assert_eq!(lz77.1.stored_files, 3);
    }
}

#[test]
fn identical_files_share_their_data_unless_told_not_to() {
    let data = Random(3).noise(CHUNK + 10);
    let nearly = [&data[..CHUNK + 9], &[!data[CHUNK + 9]]].concat();
    let files = [data.clone(), nearly, data.clone(), Vec::new(), Vec::new(), data.clone()];
    let writer = writer_of(files.clone());
    for version in VERSIONS {
        for (share, shared_files) in [(true, 2), (false, 0)] {
            let (bytes, report) = write(&writer, &WriteOptions { share, ..options(version) });
            assert_eq!(
                (report.shared_files, bytes.len() / CHUNK),
                (shared_files, 4 - shared_files)
            );
            assert!(open(bytes).tree().files().map(|file| file.read().unwrap()).eq(files.clone()));
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_counts_each_byte_once() {
    // Enough for several batches, with a file that shrinks and one that does not across their ends.
    let mut random = Random(4);
    let small: Vec<_> = (0..200).map(|index| random.compressible(index * 20 + 1)).collect();
    let large = [small.concat().repeat(17), random.noise(CHUNK).repeat(90)];
    let files = [&small[..100], &large, &small[100..]].concat();
    let writer = writer_of(files.clone());
    for version in VERSIONS {
        let options = WriteOptions { effort: Effort::Level(1), ..options(version) };
        let alone = on_threads(1, || writer.to_vec(&options).unwrap());
        let (watch, mut shared) = (Watch::new(|_| false), Vec::new());
        let report = on_threads(5, || writer.write(Cursor::new(&mut shared), &options, &watch));
        assert!(alone == shared, "{version}");
        assert_eq!(
            [watch.total.into_inner(), watch.done.into_inner()],
            [report.unwrap().uncompressed_size; 2]
        );
        assert!(
            open(alone)
                .tree()
                .files()
                .zip(&files)
                .all(|(file, data)| file.read().unwrap() == *data)
        );
    }
}

#[test]
fn an_archive_starts_wherever_its_sink_stands() {
    let writer = writer_of([Random(5).compressible(CHUNK + 1)]);
    let (expected, _) = write(&writer, &WriteOptions::default());
    let mut sink = Cursor::new(b"before".to_vec());
    sink.set_position(6);
    writer.write(&mut sink, &WriteOptions::default(), &()).unwrap();
    assert!(sink.into_inner() == [b"before", &expected[..]].concat());
}

#[test]
fn a_sink_that_fills_up_is_an_error() {
    let written =
        writer_of([vec![1; 10]]).write(Cursor::new([0; 60]), &WriteOptions::default(), &());
    let error = io::Error::from(written.unwrap_err());
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn a_path_may_have_255_stored_bytes() {
    for version in VERSIONS {
        try_path(&format!("d/{}", "é".repeat(253)), version).unwrap();
        assert_fails!(
            try_path(&format!("d/{}", "n".repeat(254)), version),
            ErrorKind::Pack(PackFault::PathTooLong(256))
        );
    }
}

#[test]
fn a_name_outside_windows_1252_is_refused_by_name() {
    for version in VERSIONS {
        let error = assert_fails!(
            try_path("карты/a.ota", version),
            ErrorKind::Pack(PackFault::Unencodable)
        );
        assert_eq!(error.member().unwrap().as_str(), "карты");
    }
}

#[test]
fn a_path_that_is_unusable_or_taken_is_refused_and_changes_nothing() {
    let mut writer = Writer::new();
    writer.add_bytes("d/a", "1").unwrap();
    for path in ["", "/", "new/../b", "new/a\0b"] {
        assert_fails!(writer.add_bytes(path, ""), ErrorKind::UnusableName);
    }
    for path in ["D/A", "d", "d/a/b"] {
        assert_fails!(writer.add_bytes(path, ""), ErrorKind::Clash(_));
    }
    assert_fails!(writer.add_dir("d/a"), ErrorKind::Clash(_));
    assert_eq!(contents(open(write(&writer, &WriteOptions::default()).0).tree()), ["d/", "d/a=1"]);
}

#[test]
fn key_0xff_and_a_trailer_that_the_game_would_not_accept_are_refused() {
    let with_trailer =
        |text: String| WriteOptions { trailer: Some(text), ..WriteOptions::default() };
    for options in [
        WriteOptions { key: Key(0xFF), ..WriteOptions::default() },
        with_trailer("My mod".into()),
        with_trailer(format!("{}\n", Trailer::RETAIL)),
        with_trailer(format!("Я {}", Trailer::RETAIL)),
    ] {
        assert_fails!(Writer::new().to_vec(&options), ErrorKind::Pack(PackFault::InvalidOption(_)));
    }
}

prop_compose! {
    fn any_options()(
        version in select(&VERSIONS[..]),
        method in select(&METHODS[..]),
        effort in prop_oneof![Just(Effort::Default), Just(Effort::Best), (1..=9u8).prop_map(Effort::Level)],
        key in prop_oneof![Just(0), 1..0xFFu8],
        (scramble, share) in any::<(bool, bool)>(),
        trailer in prop::option::of("(Mod é)?Copyright [0-9]{4} Cavedog Entertainment"),
    ) -> WriteOptions {
        WriteOptions { method, effort, key: Key(key), scramble, share, trailer, ..options(version) }
    }
}

/// Few seeds and few lengths, so that some files come out identical.
fn any_data() -> impl Strategy<Value = Vec<u8>> {
    let len = select(&[0, 1, 30, 300, 300, 4096, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK][..]);
    (0..2u64, len).prop_map(|(seed, len)| match seed {
        0 => Random(seed).noise(len),
        _ => Random(seed).compressible(len),
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_files_with_any_options_read_back(
        mut files in prop::collection::btree_map(r"([aé]/){0,3}[a-c€ ]{1,3}\.x", any_data(), 0..7),
        options in any_options(),
    ) {
        if (options.method, options.effort) == (Method::Zlib, Effort::Best) {
            // Zopfli would take seconds.
            files.values_mut().for_each(|data| data.truncate(500));
        }
        let mut writer = Writer::new();
        files.iter().rev().try_for_each(|(path, data)| writer.add_bytes(path, &**data))?;
        let (bytes, report) = write(&writer, &options);
        let archive = open(bytes);

        let stored = || archive.tree().files();
        let read: BTreeMap<_, _> = stored().map(|file| (file.path().to_string(), file.read().unwrap())).collect();
        prop_assert!(read == files);
        prop_assert!(stored().map(|file| file.path()).eq(writer.files(options.version)));
        prop_assert!(stored().all(|file| [Method::Stored, options.method].contains(&file.method().unwrap())));
        let found = verify_all(&archive)?;
        prop_assert!(found.damaged.is_empty() && found.quirks.is_empty());

        let info = archive.info();
        prop_assert_eq!(report.file_size, info.file_size);
        prop_assert_eq!(report.files - report.stored_files, info.compressed_files);
        prop_assert_eq!(report.game_mount.is_mountable(), options.trailer.is_some());
        prop_assert_eq!(report.game_mount, info.kingdoms_mount.unwrap_or(info.game_mount.verdict));
    }
}

#[test]
fn a_large_version_2_file_is_compressed_without_being_held_whole() {
    const LEN: usize = 7_000_000;
    let files = [Random(1).compressible(70_000).repeat(100), Random(2).noise(LEN), vec![7; 100]];
    let items =
        (0..).zip(&files).map(|(name, bytes): (u8, _)| Item::stored(name.to_string(), bytes));
    let limits = Limits::default().with(Limit::MemberSize, LEN as u64 - 1);
    let source =
        OpenOptions { limits, ..OpenOptions::default() }.open_bytes(V1::of(items).bytes()).unwrap();
    for method in [Method::Lz77, Method::Zlib] {
        let mut writer = Writer::new();
        writer.merge(&[source.tree()], &Default::default()).unwrap();
        let (bytes, _) = write(&writer, &WriteOptions { method, ..WriteOptions::new(Version::V2) });
        let archive = open(bytes);
        let members = || archive.tree().files();
        assert!(members().map(|file| file.read().unwrap()).eq(files.iter().cloned()));
        assert_eq!(
            Vec::from_iter(members().map(|file| file.method().unwrap())),
            [method, Method::Stored, method]
        );
    }
}
