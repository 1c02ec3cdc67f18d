//! The SQSH header, scrambling and the payload's checksum.

use std::fs;

use hapi_codec::{ChunkHeader, Codec, Decoder, Error, Keystream};
use hapi_testkit::raw::{self, Chunk};
use hapi_testkit::{Random, real_data};

use crate::decode;

/// `04 61 62 00 00`, which is "ab" in LZ77, scrambled to bytes that add up to 0xD5.
const AB: &[u8] = b"SQSH\x02\x01\x01\x05\0\0\0\x02\0\0\0\xD5\0\0\0\x04\x61\x62\x06\x08";

#[test]
fn a_chunk_written_out_in_full_gives_its_fields_and_its_data() {
    let header = ChunkHeader {
        codec: Codec::Lz77,
        scrambled: true,
        payload_len: 5,
        decoded_len: 2,
        checksum: 0xD5,
    };
    assert_eq!(ChunkHeader::parse(AB, Keystream::NONE), Ok(header));
    assert_eq!(decode(AB).unwrap().0, b"ab");
    assert_eq!(Chunk::lz77("ab").bytes(), AB);
}

#[test]
fn the_version_byte_and_slack_after_the_payload_are_ignored() {
    let mut chunk = [AB, b"slack"].concat();
    chunk[4] = 99;
    assert_eq!(decode(&chunk).unwrap().0, b"ab");
}

#[test]
fn any_flag_but_zero_means_scrambled() {
    let data = Random(4).noise(1000);
    for scrambled in [0, 1, 2, 0x80, 0xFF] {
        assert_eq!(decode(&Chunk { scrambled, ..Chunk::lz77(&data) }.bytes()).unwrap().0, data);
    }
}

#[test]
fn the_checksum_is_taken_over_the_scrambled_bytes() {
    let mut chunk = AB.to_vec();
    raw::set_word(&mut chunk, 15, 0x04 + 0x61 + 0x62);
    assert_eq!(decode(&chunk), Err(Error::Checksum { expected: 0xC7, found: 0xD5 }));
}

#[test]
fn the_checksum_wraps_at_32_bits() {
    let mut chunk = Chunk { scrambled: 0, ..Chunk::lz77("ab") };
    chunk.payload.extend(vec![0xFF; 17 << 20]);
    assert_eq!(decode(&chunk.bytes()).unwrap().0, b"ab");
}

#[test]
fn a_wrong_marker_or_method_is_named() {
    assert_eq!(decode(&[b"sqsh", &AB[4..]].concat()), Err(Error::Marker(*b"sqsh")));
    for method in [0, 3, 0xFF] {
        let chunk = Chunk { method, ..Chunk::lz77("ab") };
        assert_eq!(decode(&chunk.bytes()), Err(Error::UnknownCodec(method)));
    }
}

#[test]
fn a_chunk_cut_anywhere_is_truncated() {
    for len in 0..AB.len() {
        let expected = if len < ChunkHeader::LEN { ChunkHeader::LEN } else { AB.len() } as u64;
        assert_eq!(decode(&AB[..len]), Err(Error::Truncated { expected, found: len as u64 }));
    }
}

#[test]
fn an_lz77_chunk_must_decode_to_exactly_its_declared_length() {
    let declaring = |decoded_len| decode(&Chunk { decoded_len, ..Chunk::lz77("abc") }.bytes());
    assert_eq!(declaring(4), Err(Error::TooShort { expected: 4, found: 3 }));
    assert_eq!(declaring(2), Err(Error::TooLong { expected: 2 }));
}

#[test]
fn a_length_that_is_only_claimed_costs_no_memory() {
    for chunk in [Chunk::lz77("abc"), Chunk::zlib("abc")] {
        let (chunk, mut out) = (Chunk { decoded_len: u32::MAX, ..chunk }.bytes(), Vec::new());
        let result = Decoder::default().decode(&chunk, Keystream::NONE, &mut out);
        assert_eq!(result, Err(Error::TooShort { expected: u32::MAX as usize, found: 3 }));
        assert!(out.capacity() < 4 << 20, "{} bytes were reserved", out.capacity());
    }
}

#[test]
fn a_decoder_carries_nothing_over_from_a_good_or_a_broken_chunk() {
    let mut random = Random(5);
    let (mut decoder, mut out) = (Decoder::default(), Vec::new());
    for _ in 0..200 {
        let len = 1 + random.below(6000);
        let data = random.noise(len);
        let mut chunk = if random.below(2) == 0 { Chunk::lz77(&data) } else { Chunk::zlib(&data) };
        let is_broken = random.below(3) == 0;
        if is_broken {
            chunk.payload.truncate(len / 2);
        }
        let decoded = decoder.decode(&chunk.bytes(), Keystream::NONE, &mut out);
        assert_eq!(decoded.ok().map(|ok| &out[ok.range]), (!is_broken).then_some(&data[..]));
    }
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn a_chunk_from_cavedogs_packer_decodes() {
    let read = |name| fs::read(real_data().join("vectors").join(name)).unwrap();
    let stored = read("armflak.table-and-chunk.bin");
    let chunk = &stored[4..][..raw::word_at(&stored, 0) as usize];
    assert_eq!(decode(chunk), Ok((read("armflak.tdf"), None)));
}
