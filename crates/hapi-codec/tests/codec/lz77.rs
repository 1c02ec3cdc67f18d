//! The LZ77 decoder: each rule, then any stream against the plain ring decoder.

use hapi_codec::{Error, lz77};
use hapi_testkit::fuzz::assert_agrees_with_the_ring;
use hapi_testkit::raw::lz77::Token::{self, Literal, Match};
use hapi_testkit::raw::lz77::{self as ring, RING_LEN};
use hapi_testkit::{Random, seeded};
use proptest::prelude::*;

/// Decodes at most `room` bytes into a buffer that is not blank.
fn decode_into(stream: &[u8], room: usize) -> Result<Vec<u8>, Error> {
    let mut out = vec![0xAA; room + RING_LEN];
    lz77::decode(stream, room, &mut out).map(|range| out[range].into())
}

#[track_caller]
fn assert_decodes(stream: &[u8], expected: &[u8]) {
    assert_eq!(decode_into(stream, expected.len()).unwrap(), expected);
    assert_agrees_with_the_ring(stream);
}

fn literals(bytes: &[u8]) -> impl Iterator<Item = Token> {
    bytes.iter().copied().map(Literal)
}

/// A match from `distance` bytes back, once `written` bytes are out.
fn match_behind(written: usize, distance: usize, len: usize) -> Token {
    Match { position: ((written + 1 + RING_LEN - distance) % RING_LEN).max(1), len }
}

#[test]
fn flags_run_from_the_lowest_bit_and_the_ring_is_written_from_position_one() {
    assert_decodes(&[0b0010_1000, b'a', b'b', b'c', 0x20, 0x00, b'd', 0, 0], b"abcbcd");
}

#[test]
fn position_zero_ends_the_stream_whatever_its_length_and_whatever_follows() {
    assert_decodes(&[0b1, 0x00, 0x00], b"");
    assert_decodes(&[0b10, b'a', 0x0F, 0x00, b'x'], b"a");
    assert_decodes(&[&[0b10, b'a', 0x00, 0x00], &[0x55; 300][..]].concat(), b"a");
}

#[test]
fn a_match_may_overlap_what_it_writes() {
    assert_decodes(&ring::stream([Literal(b'a'), Match { position: 1, len: 17 }]), &[b'a'; 18]);
}

#[test]
fn a_match_may_read_the_initial_zeros_and_wrap_from_them_into_the_data() {
    let tokens = literals(b"ab").chain([Match { position: 4094, len: 6 }]);
    assert_decodes(&ring::stream(tokens), b"ab\0\0\0ab\0");
}

#[test]
fn a_match_at_the_write_position_reads_a_whole_ring_back() {
    let data = Random(6).noise(RING_LEN + 9);
    let tokens = literals(&data).chain([Match { position: 10, len: 17 }]);
    assert_decodes(&ring::stream(tokens), &[&data, &data[9..26]].concat());
}

#[test]
fn a_stream_cut_anywhere_is_unterminated() {
    let tokens =
        (0..400).map(|i| if i % 3 == 0 { Match { position: 1, len: 9 } } else { Literal(7) });
    let stream = ring::stream(tokens);
    for len in 0..stream.len() {
        assert_eq!(decode_into(&stream[..len], 4000), Err(Error::Unterminated), "{len} bytes");
    }
}

#[test]
fn a_full_last_tag_still_needs_a_terminator() {
    assert_eq!(decode_into(b"\0abcdefgh", 20), Err(Error::Unterminated));
    assert_decodes(b"\0abcdefgh\x01\0\0", b"abcdefgh");
}

#[test]
fn the_densest_stream_decodes() {
    assert_agrees_with_the_ring(&ring::stream([Match { position: 1, len: 17 }; 8000]));
}

#[test]
fn every_short_distance_and_length_decodes_at_the_start_the_middle_and_the_end() {
    let data = Random(7).noise(RING_LEN + 300);
    for (before, after) in [(3, 300), (300, 300), (300, 0), (RING_LEN - 4, 200)] {
        for (distance, len) in (1..=34).flat_map(|d| (2..=17).map(move |len| (d, len))) {
            let copy = [match_behind(before, distance, len)];
            let tokens = literals(&data[..before]).chain(copy).chain(literals(&data[..after]));
            let stream = ring::stream(tokens);
            let expected = ring::decode(&stream).bytes;
            let decoded = decode_into(&stream, expected.len());
            assert!(decoded == Ok(expected), "{len} bytes from {distance} back, at {before}");
        }
    }
}

/// A stream for at least `len` bytes, in which `share` tokens of 8 are matches.
fn random_stream(random: &mut Random, len: usize, share: usize) -> Vec<u8> {
    let (mut tokens, mut written) = (Vec::new(), 0);
    while written < len {
        if random.below(8) >= share {
            tokens.push(Literal(random.bits() as u8));
            written += 1;
            continue;
        }
        let distance = match random.below(4) {
            0 => 1 + random.below(20),
            1 => RING_LEN - random.below(20),
            _ => 1 + random.below(RING_LEN),
        };
        let len = 2 + random.below(16);
        tokens.push(match_behind(written, distance, len));
        written += len;
    }
    ring::stream(tokens)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn arbitrary_bytes_decode_as_in_the_ring(seed: u64, len in 0..6000usize) {
        assert_agrees_with_the_ring(&Random(seed).noise(len));
    }

    #[test]
    fn well_formed_streams_decode_as_in_the_ring_whole_padded_and_cut(
        seed: u64,
        len in prop_oneof![6 => 0..400usize, 6 => 3900..9000usize, 1 => 60_000..200_000usize],
        share in 0..=8usize,
    ) {
        let mut random = Random(seed);
        let stream = random_stream(&mut random, len, share);
        assert_agrees_with_the_ring(&stream);
        assert_agrees_with_the_ring(&stream[..random.below(stream.len())]);
        assert_agrees_with_the_ring(&[stream, random.noise(100)].concat());
    }
}
