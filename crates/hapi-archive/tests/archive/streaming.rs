//! Version 2 members that are too large to be decoded in one piece.

use std::io::{BufRead, Read, Seek, SeekFrom};

use hapi_archive::{Damage, Error, ErrorKind, Method, Version, WriteOptions, ZlibQuirk};
use hapi_testkit::raw::{Body, Chunk, Item};
use hapi_testkit::{Random, pack};

use crate::support::{assert_fails, open, options, v2, verify_all};

const LEN: usize = (2 << 20) + 12_345;

fn with_chunk(data: &[u8], chunk: Vec<u8>) -> hapi_archive::Archive {
    v2([Item::new("a", data, Body::Chunks(vec![chunk]))])
}

#[test]
fn either_codec_is_read_in_small_blocks_and_seeks_both_ways() {
    let mut data = Random(1).compressible(LEN);
    data[1 << 20..2 << 20].fill(0);
    for method in [Method::Lz77, Method::Zlib] {
        let archive = open(pack(&[("a", &data)], &WriteOptions { method, ..options(Version::V2) }));
        let mut reader = archive.tree().file("a").unwrap().open().unwrap().into_owned();
        drop(archive);
        let mut read = Vec::new();
        while let block @ [_, ..] = reader.fill_buf().unwrap() {
            let len = block.len();
            assert!(len <= 1 << 20);
            read.extend_from_slice(block);
            reader.consume(len);
        }
        assert!(read == data, "{method}");
        for position in [5, LEN - 9, 700_000] {
            let mut bytes = [0; 9];
            reader.seek(SeekFrom::Start(position as u64)).unwrap();
            reader.read_exact(&mut bytes).unwrap();
            assert_eq!(bytes, data[position..][..9]);
        }
    }
}

#[test]
fn a_streamed_chunk_has_the_flaws_that_a_small_one_has() {
    type Spoil = fn(&mut Vec<u8>);
    let flaws: [(Spoil, _); 4] = [
        (|_| {}, None),
        (|stream| stream.truncate(stream.len() - 4), Some(ZlibQuirk::MissingAdler)),
        (|stream| *stream.last_mut().unwrap() ^= 1, Some(ZlibQuirk::WrongAdler)),
        (|stream| stream.push(0), Some(ZlibQuirk::TrailingBytes)),
    ];
    let data = vec![7; LEN];
    let quirk_of = |data, chunk: Chunk| {
        let archive = with_chunk(data, chunk.bytes());
        let found = verify_all(&archive).unwrap();
        assert!(found.damaged.is_empty(), "{found:?}");
        found.quirks.first().map(|(_, quirk)| *quirk)
    };
    let sound = Chunk::zlib(&data);
    for (spoil, expected) in flaws {
        let mut chunk = sound.clone();
        spoil(&mut chunk.payload);
        assert_eq!(quirk_of(&data, chunk), expected);
    }
    let overlong = Chunk { decoded_len: LEN as u32 - 1, ..sound };
    assert_eq!(quirk_of(&data[1..], overlong), Some(ZlibQuirk::LongerThanDeclared));
}

#[test]
fn a_streamed_chunk_that_is_damaged_fails_every_time() {
    let data = vec![7; LEN];
    let (zlib, lz77) = (Chunk::zlib(&data), Chunk::lz77(&data));
    let cut = |chunk: &Chunk, len| {
        Chunk { payload: chunk.payload[..chunk.payload.len() - len].to_vec(), ..*chunk }.bytes()
    };
    let mut flipped = zlib.bytes();
    flipped[LEN / 2] ^= 1;
    let overlong = Chunk { decoded_len: LEN as u32, ..Chunk::lz77(vec![7; LEN + 1]) };
    for chunk in [flipped, cut(&zlib, 100), cut(&lz77, 3), overlong.bytes()] {
        let archive = with_chunk(&data, chunk);
        let mut reader = archive.tree().file("a").unwrap().open().unwrap().into_owned();
        for _ in 0..2 {
            let read = reader.read_to_end(&mut Vec::new()).map_err(Error::from);
            let error = assert_fails!(read, ErrorKind::Damaged(Damage::Chunk { .. }));
            assert_eq!(error.member(), Some(&"a".into()));
        }
    }
    let other = with_chunk(&vec![8; LEN], zlib.bytes());
    assert_fails!(other.tree().read("a"), ErrorKind::Damaged(Damage::FileChecksum { .. }));
}
