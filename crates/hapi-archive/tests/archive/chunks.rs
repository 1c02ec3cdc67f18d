//! The data of version 1 members: size tables, chunk lengths and damage.

use hapi_archive::{Archive, Damage, ErrorKind, Limits, Method, ZlibQuirk, verify};
use hapi_testkit::Random;
use hapi_testkit::raw::{Body, Chunk, Item, V1, set_word};

use crate::support::{CHUNK, Watch, assert_fails, on_threads, open, v1, verify_all};

/// An archive whose one file, `a`, claims to be `size` long.
fn of_chunks(size: usize, chunks: impl IntoIterator<Item = Vec<u8>>) -> Archive {
    v1([Item::new("a", vec![0; size], Body::Chunks(chunks.into_iter().collect()))])
}

#[test]
fn files_around_the_length_of_a_chunk_read_whole() {
    for len in [1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK] {
        let data = Random(1).noise(len);
        let archive =
            v1([Item::stored("s", &data), Item::lz77("l", &data), Item::zlib("z", &data)]);
        for (file, method) in
            archive.tree().files().zip([Method::Stored, Method::Lz77, Method::Zlib])
        {
            assert!(file.read().unwrap() == data, "{len} bytes, {method}");
            assert_eq!(file.method().unwrap(), method);
        }
    }
}

#[test]
fn chunks_are_found_through_the_table_past_any_slack_and_may_differ_in_codec() {
    let data = Random(2).noise(CHUNK + 5);
    for slack in [1, 5 * CHUNK] {
        let first = [Chunk::zlib(&data[..CHUNK]).bytes(), vec![0xEE; slack]].concat();
        let last = Chunk { scrambled: 0, ..Chunk::lz77(&data[CHUNK..]) }.bytes();
        assert!(of_chunks(data.len(), [first, last]).tree().read("a").unwrap() == data);
    }
}

#[test]
fn a_chunk_that_does_not_fill_its_place_is_damage_and_not_padding() {
    let chunks = [Chunk::zlib(vec![1; CHUNK - 1]).bytes(), Chunk::zlib([1; 6]).bytes()];
    assert_fails!(
        of_chunks(CHUNK + 5, chunks).tree().read("a"),
        ErrorKind::Damaged(Damage::ChunkLength { number: 1, expected: 65_536, found: 65_535 })
    );
    assert_fails!(
        of_chunks(5, [Chunk::lz77("four").bytes()]).tree().read("a"),
        ErrorKind::Damaged(Damage::ChunkLength { number: 1, expected: 5, found: 4 })
    );
}

#[test]
fn a_last_chunk_that_is_too_long_is_trimmed_only_within_64_kib() {
    let read = |len| of_chunks(3, [Chunk::lz77(vec![b'x'; len]).bytes()]).tree().read("a");
    assert_eq!(read(4).unwrap(), b"xxx");
    assert_eq!(read(CHUNK).unwrap(), b"xxx");
    assert_fails!(read(CHUNK + 1), ErrorKind::Damaged(Damage::ChunkLength { .. }));
}

#[test]
fn a_payload_may_be_longer_than_its_data_but_not_without_bound() {
    let read = |padding| {
        let mut chunk = Chunk::lz77("abc");
        chunk.payload.extend(vec![0; padding]);
        of_chunks(3, [chunk.bytes()]).tree().read("a")
    };
    assert_eq!(read(3 * CHUNK).unwrap(), b"abc");
    assert_fails!(read(4 * CHUNK), ErrorKind::Damaged(Damage::OversizedPayload { .. }));
}

#[test]
fn a_payload_may_not_run_past_its_length_in_the_table() {
    let mut chunk = Chunk::lz77("abc").bytes();
    chunk.pop();
    assert_fails!(of_chunks(3, [chunk]).tree().read("a"), ErrorKind::Damaged(Damage::Chunk { .. }));
}

#[test]
fn an_error_names_the_member_the_chunk_and_the_cause() {
    let chunks = [Chunk::zlib(vec![0; CHUNK]).bytes(), b"JUNK".repeat(9)];
    let error = of_chunks(CHUNK + 1, chunks).tree().read("a").unwrap_err();
    assert_eq!(error.to_string(), r#"a: damaged: chunk 2: the marker is "JUNK", not "SQSH""#);
}

#[test]
fn data_that_is_cut_anywhere_says_so() {
    for item in [Item::stored("a", "some text"), Item::lz77("a", "some text")] {
        let whole = V1 { trailer: Vec::new(), ..V1::of([item]) }.bytes();
        for len in 48..whole.len() {
            let archive = open(whole[..len].into());
            assert_fails!(archive.tree().read("a"), ErrorKind::Damaged(Damage::CutShort { .. }));
        }
    }
}

#[test]
fn offsets_are_unsigned() {
    let mut bytes = V1::of([Item::stored("a", "12")]).bytes();
    set_word(&mut bytes, 39, u32::MAX);
    assert_fails!(
        open(bytes).tree().read("a"),
        ErrorKind::Damaged(Damage::CutShort { end: 0x1_0000_0001, .. })
    );
}

#[test]
fn the_method_is_found_without_reading_the_size_table() {
    // The table of a file this large has 1,024 entries, and all but one of them are noise.
    let chunks = vec![[Random(3).noise(4 * 1023), Chunk::zlib("a").bytes()].concat()];
    let mut bytes = V1::of([Item::new("a", "a", Body::Chunks(chunks))]).bytes();
    set_word(&mut bytes, 43, 1024 * CHUNK as u32);
    assert_eq!(open(bytes).method(), Method::Zlib);
}

#[test]
fn verify_names_each_damaged_member_and_each_quirk_in_order() {
    let mut chunk = Chunk::zlib("map");
    chunk.payload.truncate(chunk.payload.len() - 4);
    let quirky = Item::new("quirky", "map", Body::Chunks(vec![chunk.bytes()]));
    let archive = v1([Item::damaged("z"), quirky, Item::damaged("a"), Item::lz77("a", "fine")]);

    let found = verify_all(&archive).unwrap();
    let damaged: Vec<_> = found.damaged.iter().map(|(file, _)| file.name()).collect();
    let quirks: Vec<_> = found.quirks.iter().map(|(file, quirk)| (file.name(), *quirk)).collect();
    assert_eq!((damaged, quirks), (vec!["z", "a"], vec![("quirky", ZlibQuirk::MissingAdler)]));
    assert_eq!(archive.tree().read("quirky").unwrap(), b"map");
}

#[test]
fn verify_reaches_every_chunk_of_a_member_that_is_spread_over_threads() {
    let sound = Chunk::zlib(vec![0; CHUNK]).bytes();
    for broken in [0, 7, 8, 19] {
        let mut chunks = vec![sound.clone(); 20];
        chunks[broken][100] ^= 1;
        let archive = of_chunks(20 * CHUNK, chunks);
        let found = on_threads(3, || verify_all(&archive).unwrap());
        assert!(found.damaged[0].1.to_string().contains(&format!("chunk {}:", broken + 1)));
    }
}

#[test]
fn verify_counts_every_byte_once_and_can_be_cancelled() {
    let archive = v1([Item::stored("a", vec![0; 3 * CHUNK]), Item::lz77("b", "small")]);
    let files: Vec<_> = archive.tree().files().collect();
    let watch = Watch::new(|_| false);
    let bytes = verify(&files, &Limits::default(), &watch).unwrap().bytes;
    assert_eq!([bytes, watch.total.into_inner(), watch.done.into_inner()], [3 * 65_536 + 5; 3]);
    assert_fails!(
        verify(&files, &Limits::default(), &Watch::new(|done| done > 0)),
        ErrorKind::Cancelled
    );
}
