//! Streaming and seeking from each source of bytes, and files that change under a reader.

use std::fs;
use std::io::{self, BufRead, Read, Seek, SeekFrom};

use hapi_archive::{Access, Archive, Error, ErrorKind, OpenOptions, Version};
use hapi_testkit::raw::{Body, Chunk, Item};
use hapi_testkit::{Random, TestFolder};

use crate::support::{CHUNK, VERSIONS, assert_fails, raw_bytes, v1};

fn data() -> Vec<u8> {
    Random(1).noise(2 * CHUNK + 100)
}

fn of_every_method(version: Version, data: &[u8]) -> Vec<u8> {
    raw_bytes(version, [Item::stored("s", data), Item::lz77("l", data), Item::zlib("z", data)])
}

fn from_every_source(folder: &TestFolder, bytes: &[u8]) -> [Archive; 4] {
    let path = folder.file("a.ufo", bytes).join("a.ufo");
    let with = |access| OpenOptions { access, ..OpenOptions::default() };
    [
        Archive::from_bytes(bytes.to_vec()),
        with(Access::Positional).open(&path),
        with(Access::Mapped).open(&path),
        OpenOptions::default().open_stream(bytes),
    ]
    .map(Result::unwrap)
}

/// Makes the same random moves in `reader` and in a cursor over `data`.
fn assert_acts_as_a_cursor(mut reader: impl Read + Seek, data: &[u8], random: &mut Random) {
    let mut cursor = io::Cursor::new(data);
    for _ in 0..30 {
        let near_a_boundary = random.below(4) * CHUNK + random.below(8);
        let delta = random.below(2 * CHUNK) as i64 - CHUNK as i64;
        let targets = [
            SeekFrom::Start(near_a_boundary.saturating_sub(4) as u64),
            SeekFrom::Current(delta),
            SeekFrom::End(delta),
        ];
        let target = targets[random.below(3)];
        assert_eq!(reader.seek(target).ok(), cursor.seek(target).ok());

        let len = [0, 9, CHUNK as u64 + 9][random.below(3)];
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        reader.by_ref().take(len).read_to_end(&mut ours).unwrap();
        Read::by_ref(&mut cursor).take(len).read_to_end(&mut theirs).unwrap();
        assert!(ours == theirs, "{len} bytes after {target:?}");
    }
}

#[test]
fn every_source_and_method_reads_and_seeks_as_a_cursor_does_on_many_threads_at_once() {
    let data = &data();
    for version in VERSIONS {
        let folder = TestFolder::new();
        for archive in from_every_source(&folder, &of_every_method(version, data)) {
            std::thread::scope(|scope| {
                for file in archive.tree().files() {
                    scope.spawn(move || {
                        assert!(file.read().unwrap() == *data);
                        let mut random = Random(file.index() as u64);
                        assert_acts_as_a_cursor(file.open().unwrap(), data, &mut random);
                    });
                }
            });
        }
    }
}

#[test]
fn a_seek_out_of_range_fails_and_one_past_the_end_reads_nothing() {
    let archive = v1([Item::lz77("a", "one\ntwo")]);
    let mut reader = archive.tree().file("a").unwrap().open().unwrap();
    assert_eq!(reader.seek(SeekFrom::End(-8)).unwrap_err().kind(), io::ErrorKind::InvalidInput);
    reader.seek(SeekFrom::Start(u64::MAX)).unwrap();
    assert_eq!(reader.read(&mut [0; 4]).unwrap(), 0);
    assert!(reader.seek(SeekFrom::Current(1)).is_err());
    reader.rewind().unwrap();
    assert_eq!(reader.lines().map(Result::unwrap).collect::<Vec<_>>(), ["one", "two"]);
}

#[test]
fn a_damaged_chunk_fails_every_read_of_it_and_no_read_of_another() {
    let chunks = vec![b"JUNK".repeat(9), Chunk::lz77("tail").bytes()];
    let archive = v1([Item::new("a", vec![0; CHUNK + 4], Body::Chunks(chunks))]);
    let mut reader = archive.tree().file("a").unwrap().open().unwrap();
    for _ in 0..2 {
        let error = reader.fill_buf().unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
        assert!(matches!(Error::from(error).kind(), ErrorKind::Damaged(_)));
        reader.seek(SeekFrom::End(-4)).unwrap();
        assert_eq!(reader.fill_buf().unwrap(), b"tail");
        reader.rewind().unwrap();
    }
}

#[test]
fn files_are_compared_by_their_decoded_bytes() {
    let mut other = data();
    let one = Archive::from_bytes(of_every_method(Version::V1, &other)).unwrap();
    let same = Archive::from_bytes(of_every_method(Version::V2, &other)).unwrap();
    *other.last_mut().unwrap() ^= 1;
    let different = Archive::from_bytes(of_every_method(Version::V2, &other)).unwrap();
    for file in one.tree().files() {
        assert!(same.tree().files().all(|other| file.has_same_bytes(&other).unwrap()));
        assert!(different.tree().files().all(|other| !file.has_same_bytes(&other).unwrap()));
    }
}

#[test]
fn an_archive_truncated_or_rewritten_under_a_reader_gives_an_error_and_no_wrong_bytes() {
    let bytes = raw_bytes(Version::V1, [Item::stored("a", data())]);
    let same_length = raw_bytes(Version::V1, [Item::stored("a", vec![0; data().len()])]);
    for replacement in [&bytes[..100], &same_length] {
        let folder = TestFolder::new();
        let path = folder.file("a.ufo", &bytes).date("a.ufo", 1000).join("a.ufo");
        let archive = Archive::open(&path).unwrap();
        let mut reader = archive.tree().file("a").unwrap().open().unwrap();
        reader.read_exact(&mut [0; CHUNK]).unwrap();

        fs::write(&path, replacement).unwrap();
        assert_fails!(reader.fill_buf().map_err(Error::from), ErrorKind::Changed);
        let error = assert_fails!(archive.tree().read("a"), ErrorKind::Changed);
        assert_eq!(error.file(), Some(&*path));
    }
}

#[test]
fn an_open_archive_does_not_hold_its_file() {
    for access in [Access::Positional, Access::Mapped] {
        let folder = TestFolder::new();
        let path = folder.archive("a.ufo", &[("a", "old")]).join("a.ufo");
        let archive = OpenOptions { access, ..OpenOptions::default() }.open(&path).unwrap();
        fs::remove_file(&path).unwrap();
        assert_fails!(archive.tree().read("a"), ErrorKind::Io(_));
        folder.archive("a.ufo", &[("a", "newer")]);
        assert_fails!(archive.tree().read("a"), ErrorKind::Changed);
    }
}

#[test]
fn an_endless_stream_of_something_else_is_refused_at_once() {
    assert_fails!(OpenOptions::default().open_stream(io::repeat(b'y')), ErrorKind::NotAnArchive(_));
}

#[test]
fn a_folder_or_a_pipe_is_refused_without_waiting() {
    let folder = TestFolder::new();
    assert_fails!(Archive::open(&folder), ErrorKind::NotAFile);
    #[cfg(unix)]
    assert_fails!(Archive::open(folder.fifo("a.ufo").join("a.ufo")), ErrorKind::NotAFile);
}

#[test]
fn an_entry_equals_only_itself_even_if_another_archive_has_the_same_bytes() {
    let [ours, theirs] = [(); 2].map(|()| v1([Item::stored("a", "1"), Item::stored("b", "1")]));
    let file = ours.tree().get("a");
    assert_eq!(file, ours.tree().get("A"));
    assert_ne!(file, ours.tree().get("b"));
    assert_ne!(file, theirs.tree().get("a"));
}
