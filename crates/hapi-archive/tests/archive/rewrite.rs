//! What has to survive, or be noticed, when one archive becomes another.

use hapi_archive::{
    Archive, Damage, ErrorKind, ExtractOptions, Extraction, Filter, Foreign, Method, WriteOptions,
    Writer,
};
use hapi_testkit::TestFolder;
use hapi_testkit::raw::{Item, TRAILER, V1, V2};

use crate::support::{VERSIONS, assert_fails, open, v1};

/// A version 2 archive whose one stored member no longer has its checksum.
fn rotten() -> Archive {
    let mut bytes = V2::of([Item::stored("a", "healthy")]).bytes();
    let at = bytes.windows(7).position(|window| window == b"healthy").unwrap();
    bytes[at] = b'w';
    open(bytes)
}

#[test]
fn a_wrong_file_checksum_is_never_replaced_by_a_right_one() {
    let archive = rotten();
    let mut writer = Writer::new();
    writer.merge(&[archive.tree()], &Filter::default()).unwrap();
    for version in VERSIONS {
        assert_fails!(
            writer.to_vec(&WriteOptions::new(version)),
            ErrorKind::Damaged(Damage::FileChecksum { .. })
        );
    }
}

#[test]
fn every_extraction_minds_a_wrong_file_checksum() {
    let archive = rotten();
    let failures = [false, true].map(|verify| {
        let options = ExtractOptions { verify, ..ExtractOptions::default() };
        let extraction = Extraction::of_tree(archive.tree(), &Filter::default());
        extraction.run(TestFolder::new(), &options, &()).unwrap().failures.len()
    });
    assert_eq!(failures, [1, 1]);
}

#[test]
fn options_like_an_archive_keep_its_banner_and_year_but_no_junk() {
    let line = "Copyright 1998 Cavedog Entertainment";
    let trailer_after = |tail: &[&[u8]]| {
        let raw = V1 { trailer: tail.concat(), ..V1::of([Item::stored("a", "plain text")]) };
        WriteOptions::like(&open(raw.bytes())).trailer.unwrap()
    };
    assert_eq!(
        trailer_after(&[b"By Jo\xEB\r\n", line.as_bytes(), b"\r\n"]),
        format!("By Joë\r\n{line}")
    );
    assert_eq!(trailer_after(&[b"\x01junk", line.as_bytes()]), line);
    assert_eq!(trailer_after(&[]).as_bytes(), TRAILER);
}

#[test]
fn an_archive_counts_as_stored_only_if_it_could_have_been_compressed() {
    let method = |data: &str| WriteOptions::like(&v1([Item::stored("a", data)])).method;
    assert_eq!(method("tiny"), Method::Lz77);
    assert_eq!(method(&"text ".repeat(100)), Method::Stored);
}

#[test]
fn an_archive_that_powershell_redirected_is_recognised() {
    let text = V1::of([]).bytes().into_iter().flat_map(|byte| [byte, 0]);
    let bytes: Vec<u8> = [0xFF, 0xFE].into_iter().chain(text).collect();
    assert_fails!(Archive::from_bytes(bytes), ErrorKind::NotAnArchive(Foreign::SavedAsText));
}

#[test]
fn names_that_only_windows_takes_for_one_never_overwrite_each_other() {
    let archive = v1([Item::stored(b"\xC9", "upper"), Item::stored(b"\xE9", "lower")]);
    let (target, options) =
        (TestFolder::new(), ExtractOptions { overwrite: true, ..ExtractOptions::default() });
    let report = Extraction::of_tree(archive.tree(), &Filter::default())
        .run(&target, &options, &())
        .unwrap();
    assert_eq!(target.read("É"), b"upper");
    assert_eq!(report.failures.len() + report.not_portable.len(), 1);
}
