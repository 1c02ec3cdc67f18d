//! The header, cipher and directory of version 1.

use hapi_archive::{Archive, DirectoryFault, ErrorKind, Header, Key, Method};
use hapi_testkit::raw::{self, Item, TRAILER, V1, set_word, word_at, words};

use crate::support::{assert_fails, contents, open, v1};

/// Offsets in an archive whose root holds one entry with a one-letter name.
const ROOT: usize = 20;
const ENTRY: usize = 28;
const TARGET: usize = 39;

fn one_file() -> Vec<u8> {
    V1::of([Item::lz77("a", "text")]).bytes()
}

fn assemble(start: u32, directory: &[&[u8]], data: &[u8]) -> Vec<u8> {
    let directory = directory.concat();
    let header = words(&[0x1_0000, 20 + directory.len() as u32, 0xA6, start]);
    let mut bytes = [b"HAPI", &header[..], &directory, data].concat();
    raw::cipher(&mut bytes, 0xA6);
    [&bytes, TRAILER].concat()
}

#[test]
fn the_directory_tables_chunks_and_stored_files_are_all_under_the_cipher() {
    let items =
        [Item::folder("d", [Item::lz77("a", "1"), Item::zlib("b", "2")]), Item::stored("c", "3")];
    for key in [0x00, 0x01, 0x7D, 0xA6, 0xBF, 0xFE, 0xFF] {
        let archive = open(V1 { key, ..V1::of(items.clone()) }.bytes());
        assert_eq!(contents(archive.tree()), ["d/", "d/a=1", "d/b=2", "c=3"], "key {key:#x}");
    }
}

#[test]
fn only_the_low_byte_of_the_key_counts() {
    for key in [0x1234_56BF, 0x100, 0xFFFF_FFFF] {
        let archive = open(V1 { key, ..V1::of([Item::lz77("a", "1")]) }.bytes());
        assert_eq!(archive.header().key(), Key(key as u8));
        assert_eq!(contents(archive.tree()), ["a=1"]);
    }
}

#[test]
fn names_and_records_may_lie_before_the_root_and_files_may_share_data() {
    let name_and_record: [&[u8]; 3] = [b"a\0b\0", &words(&[59, 2]), &[0]];
    let entries: [&[u8]; 4] = [&words(&[20, 24]), &[0], &words(&[22, 24]), &[0]];
    let directory = [&name_and_record[..], &entries, &[&words(&[2, 33])]].concat().concat();
    let archive = open(assemble(51, &[&directory], b"hi"));
    assert_eq!(archive.header(), Header::V1 { directory_size: 59, key: Key(0xA6), start: 51 });
    assert_eq!(contents(archive.tree()), ["a=hi", "b=hi"]);
}

#[test]
fn a_zero_or_negative_count_is_an_empty_folder_whatever_its_offset() {
    for count in [0, -1, i32::MIN] {
        let archive = open(assemble(20, &[&words(&[count as u32, u32::MAX])], b""));
        assert_eq!(archive.tree().entries().count(), 0);
    }
}

#[test]
fn only_the_lowest_flag_bit_makes_a_folder() {
    for (item, flags, expected) in
        [(Item::stored("a", "1"), 0xFE, "a=1"), (Item::folder("a", []), 0xFF, "a/")]
    {
        let mut bytes = V1::of([item]).bytes();
        bytes[ENTRY + 8] = flags;
        assert_eq!(contents(open(bytes).tree()), [expected]);
    }
}

#[test]
fn any_method_but_zero_means_chunks_and_the_chunk_picks_the_codec() {
    for method in [1, 2, 3, 0xFF] {
        let mut bytes = one_file();
        bytes[TARGET + 8] = method;
        let archive = open(bytes);
        assert_eq!(contents(archive.tree()), ["a=text"]);
        assert_eq!(archive.tree().file("a").unwrap().method().unwrap(), Method::Lz77);
    }
}

#[test]
fn an_empty_file_has_no_table_and_its_offset_means_nothing() {
    for item in [Item::stored("a", ""), Item::lz77("a", "")] {
        let mut bytes = V1::of([item]).bytes();
        set_word(&mut bytes, TARGET, u32::MAX);
        assert_eq!(contents(open(bytes).tree()), ["a="]);
    }
}

#[test]
fn stored_order_enters_each_folder_where_it_stands() {
    let inner = [Item::stored("z", "2"), Item::folder("empty", []), Item::stored("a", "3")];
    let archive = v1([Item::stored("m", "1"), Item::folder("d", inner), Item::stored("b", "4")]);
    assert_eq!(contents(archive.tree()), ["m=1", "d/", "d/z=2", "d/empty/", "d/a=3", "b=4"]);
    let below: Vec<_> = archive.tree().get("d").unwrap().walk().map(|entry| entry.name()).collect();
    assert_eq!(below, ["z", "empty", "a"]);
}

#[test]
fn every_offset_and_count_in_the_directory_is_checked() {
    let end = word_at(&one_file(), 8);
    for field in [16, ROOT, ROOT + 4, ENTRY, ENTRY + 4] {
        for value in [end, i32::MAX as u32] {
            let mut bytes = one_file();
            set_word(&mut bytes, field, value);
            assert_fails!(
                Archive::from_bytes(bytes),
                ErrorKind::BadDirectory(DirectoryFault::OutOfRange { .. })
            );
        }
    }
}

#[test]
fn a_directory_size_that_is_too_small_or_past_the_file_is_refused() {
    for size in [0, 19, 20, TARGET as u32 - 1, TARGET as u32 + 8, 1000, u32::MAX] {
        let mut bytes = one_file();
        set_word(&mut bytes, 8, size);
        assert_fails!(Archive::from_bytes(bytes), ErrorKind::BadDirectory(_));
    }
}

#[test]
fn a_folder_that_holds_itself_or_shares_a_node_is_refused() {
    let sound = V1::of([Item::folder("a", []), Item::folder("b", [])]).bytes();
    for node in [ROOT as u32, word_at(&sound, ENTRY + 4)] {
        let mut bytes = sound.clone();
        set_word(&mut bytes, ENTRY + 9 + 4, node);
        assert_fails!(
            Archive::from_bytes(bytes),
            ErrorKind::BadDirectory(DirectoryFault::SharedNode(_))
        );
    }
}

#[test]
fn folders_cannot_multiply_one_list_of_entries() {
    let full = Item::folder("a", vec![Item::stored("f", ""); 50]);
    let mut bytes = V1::of([vec![full], vec![Item::folder("b", []); 50]].concat()).bytes();
    let list = word_at(&bytes, word_at(&bytes, ENTRY + 4) as usize + 4);
    for index in 1..=50 {
        let node = word_at(&bytes, ENTRY + 9 * index + 4) as usize;
        bytes[node..][..8].copy_from_slice(&words(&[50, list]));
    }
    assert_fails!(
        Archive::from_bytes(bytes),
        ErrorKind::BadDirectory(DirectoryFault::SharedEntries)
    );
}

#[test]
fn info_counts_what_the_directory_holds() {
    let archive = v1([Item::folder("d", [Item::lz77("a", "12"), Item::stored("A", "345")])]);
    let info = archive.info();
    assert_eq!((info.total_files, info.compressed_files, info.unreachable_files), (2, 1, 1));
    assert_eq!((info.total_folders, info.uncompressed_size, info.version), (1, 5, 0x1_0000));
    assert_eq!((info.game_mount.header_key, info.game_mount.effective_key), (0xBF, 0xFE));
    assert!(info.kingdoms_mount.is_none());
}
