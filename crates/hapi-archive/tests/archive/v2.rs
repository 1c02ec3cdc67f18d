//! Version 2: its blocks, records, chunks, dates and checksums.

use hapi_archive::{Archive, Damage, DirectoryFault, ErrorKind, Method};
use hapi_testkit::Random;
use hapi_testkit::raw::{Body, Chunk, Item, V2, set_word, word_at, words};

use crate::support::{CHUNK, assert_fails, contents, date, open, v2, verify_all};

/// Where the first file record is, from the start of the directory block.
const FIRST_FILE: usize = 20;

fn sample() -> V2 {
    let inner = [Item::zlib("z", "2"), Item::folder("empty", [])];
    V2::of([Item::folder("d", inner), Item::lz77("m", "1"), Item::stored("a", "")])
}

const SAMPLE: [&str; 5] = ["m=1", "a=", "d/", "d/z=2", "d/empty/"];

/// The archive with one word of its directory block changed.
fn patched(archive: &V2, offset: usize, word: u32) -> Vec<u8> {
    let mut bytes = archive.bytes();
    let directory = word_at(&bytes, 8) as usize;
    set_word(&mut bytes, directory + offset, word);
    bytes
}

#[test]
fn blocks_are_raw_or_chunks_and_files_come_before_subfolders() {
    for compressed_blocks in [false, true] {
        assert_eq!(contents(open(V2 { compressed_blocks, ..sample() }.bytes()).tree()), SAMPLE);
    }
}

#[test]
fn the_names_block_may_run_into_the_directory_block() {
    for compressed_blocks in [false, true] {
        let mut bytes = V2 { compressed_blocks, ..sample() }.bytes();
        let names_len = word_at(&bytes, 20);
        set_word(&mut bytes, 20, names_len + 9);
        assert_eq!(contents(open(bytes).tree()), SAMPLE);
    }
}

#[test]
fn a_first_offset_means_nothing_when_its_count_is_zero() {
    for field in [4, 12] {
        assert_eq!(open(patched(&V2::of([]), field, u32::MAX)).tree().entries().count(), 0);
    }
}

#[test]
fn a_member_is_raw_or_one_chunk_of_any_size() {
    let data = [b"SQSH".into(), Random(1).noise(3 * CHUNK)].concat();
    let archive = v2([Item::stored("s", &data), Item::lz77("l", &data), Item::zlib("z", &data)]);
    for (file, method) in archive.tree().files().zip([Method::Stored, Method::Lz77, Method::Zlib]) {
        assert!(file.read().unwrap() == data, "{method}");
        assert_eq!(file.method().unwrap(), method);
    }
    assert!(verify_all(&archive).unwrap().damaged.is_empty());
}

#[test]
fn a_chunk_must_declare_the_size_of_its_member() {
    for text in ["ab", "abcd"] {
        let archive = v2([Item::new("a", "abc", Body::Chunks(vec![Chunk::zlib(text).bytes()]))]);
        assert_fails!(archive.tree().read("a"), ErrorKind::Damaged(Damage::ChunkLength { .. }));
    }
}

#[test]
fn dates_are_unsigned_unix_times_and_zero_is_none() {
    let archive =
        v2([0, 930_000_000, u32::MAX].map(|seconds| Item::stored("a", "").dated(seconds)));
    let dates: Vec<_> = archive.tree().files().map(|file| file.modified()).collect();
    assert_eq!(dates, [None, Some(date(930_000_000)), Some(date(u32::MAX.into()))]);
}

#[test]
fn a_wrong_file_checksum_fails_verify_and_a_read() {
    for item in [Item::stored("a", "abc"), Item::zlib("a", "abc")] {
        let archive = open(patched(&V2::of([item]), FIRST_FILE + 20, 7));
        assert_fails!(archive.tree().read("a"), ErrorKind::Damaged(_));
        assert_fails!(
            Err::<(), _>(verify_all(&archive).unwrap().damaged.remove(0).1),
            ErrorKind::Damaged(Damage::FileChecksum { expected: 7, found: 0x6725_6026 })
        );
    }
}

#[test]
fn every_offset_and_count_in_the_header_and_the_directory_is_checked() {
    let in_header = [8, 12, 16, 20].map(|field| {
        let mut bytes = sample().bytes();
        set_word(&mut bytes, field, u32::MAX);
        bytes
    });
    let in_directory = [4, 8, 12, 16, FIRST_FILE].map(|field| patched(&sample(), field, u32::MAX));
    for bytes in in_header.into_iter().chain(in_directory) {
        assert_fails!(
            Archive::from_bytes(bytes),
            ErrorKind::BadDirectory(DirectoryFault::OutOfRange { .. })
        );
    }
}

#[test]
fn a_folder_that_holds_itself_is_refused() {
    assert_fails!(
        Archive::from_bytes(patched(&sample(), 4, 0)),
        ErrorKind::BadDirectory(DirectoryFault::SharedNode(0))
    );
}

#[test]
fn folders_cannot_multiply_one_list_of_files() {
    let items = [vec![Item::stored("f", ""); 50], vec![Item::folder("d", []); 50]].concat();
    let mut bytes = V2::of(items).bytes();
    let first_folder = word_at(&bytes, 8) as usize + FIRST_FILE + 50 * 24;
    for folder in bytes[first_folder..].chunks_mut(20).take(50) {
        folder[12..].copy_from_slice(&words(&[FIRST_FILE as u32, 50]));
    }
    assert_fails!(
        Archive::from_bytes(bytes),
        ErrorKind::BadDirectory(DirectoryFault::SharedEntries)
    );
}

#[test]
fn a_block_that_does_not_decode_is_a_bad_directory() {
    assert_fails!(
        Archive::from_bytes(patched(&V2 { compressed_blocks: true, ..sample() }, 15, 0)),
        ErrorKind::BadDirectory(DirectoryFault::Block(_))
    );
}
