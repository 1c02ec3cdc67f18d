//! The encoders, held to what the game and other readers need of a writer.

use hapi_codec::{Codec, Decoder, Effort, Encoder, Keystream, PiecewiseEncoder};
use hapi_testkit::fuzz::assert_lz77_keeps_the_rules;
use hapi_testkit::raw::Chunk;
use hapi_testkit::{Random, seeded};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use proptest::prelude::*;

/// Every effort, and levels that have to be clamped.
fn efforts() -> impl Iterator<Item = Effort> {
    (0..=10).map(Effort::Level).chain([Effort::Default, Effort::Best])
}

const SHAPES: usize = 6;

/// Data that tempts an encoder: zeros match the blank ring, and the periods put the best source at
/// position 0 or just out of reach.
fn sample(shape: usize, len: usize, random: &mut Random) -> Vec<u8> {
    let mut repeat = |period| random.noise(period).into_iter().cycle().take(len).collect();
    match shape {
        0 => vec![0; len],
        1 => repeat(4095),
        2 => repeat(4096),
        3 => random.noise(len),
        4 => random.noise(len).iter().map(|byte| byte % 2).collect(),
        _ => random.compressible(len),
    }
}

fn chunk(encoder: &mut Encoder, data: &[u8], codec: Codec, effort: Effort) -> Vec<u8> {
    let mut chunk = Vec::new();
    encoder.encode(data, codec, effort, false, &mut chunk);
    chunk
}

#[test]
fn lz77_keeps_the_rules_at_every_short_length() {
    let mut random = Random(9);
    for (len, shape) in (0..=40).flat_map(|len| [0, 3, 4].map(|shape| (len, shape))) {
        let data = sample(shape, len, &mut random);
        efforts().for_each(|effort| assert_lz77_keeps_the_rules(&data, effort));
    }
}

#[test]
fn lz77_keeps_the_rules_around_the_length_of_the_ring() {
    let mut random = Random(10);
    for len in (4094..=4099).chain([4113, 8191, 8193, 8210]) {
        for shape in 0..SHAPES {
            let data = sample(shape, len, &mut random);
            efforts().for_each(|effort| assert_lz77_keeps_the_rules(&data, effort));
        }
    }
}

#[test]
fn lz77_keeps_the_rules_around_and_far_past_the_length_of_a_chunk() {
    let mut random = Random(11);
    for (turn, effort) in efforts().enumerate() {
        for shape in 0..SHAPES {
            let len = [65_535, 65_536, 65_537, 65_560][(turn + shape) % 4];
            assert_lz77_keeps_the_rules(&sample(shape, len, &mut random), effort);
        }
        assert_lz77_keeps_the_rules(&random.compressible(300_000), effort);
    }
}

#[test]
fn both_codecs_shrink_repetitive_data_and_best_is_no_larger_than_the_default() {
    let data = Random(12).compressible(6000);
    for codec in [Codec::Lz77, Codec::Zlib] {
        let len = |effort| chunk(&mut Encoder::default(), &data, codec, effort).len();
        assert!(efforts().all(|effort| len(effort) < data.len()), "{codec:?}");
        assert!(len(Effort::Best) <= len(Effort::Default), "{codec:?}");
    }
}

#[test]
fn zlib_streams_satisfy_a_strict_inflater_from_another_library() {
    let mut random = Random(13);
    for (turn, effort) in efforts().enumerate() {
        // Zopfli would take seconds over the long ones.
        let lengths = [0, 1, 300, 4097, 65_536, 300_000];
        let lengths = &lengths[..if effort == Effort::Best { 4 } else { lengths.len() }];
        for (index, &len) in lengths.iter().enumerate() {
            let data = sample((turn + index) % SHAPES, len, &mut random);
            let chunk = chunk(&mut Encoder::default(), &data, Codec::Zlib, effort);
            assert!(
                decompress_to_vec_zlib(&chunk[19..]).unwrap() == data,
                "{len} bytes at {effort:?}"
            );
            assert!(crate::decode(&chunk) == Ok((data, None)), "{len} bytes at {effort:?}");
        }
    }
}

#[test]
fn a_chunk_is_appended_with_the_header_and_scrambling_of_the_format() {
    let data = Random(14).compressible(3000);
    for (codec, method) in [(Codec::Lz77, 1), (Codec::Zlib, 2)] {
        let payload = chunk(&mut Encoder::default(), &data, codec, Effort::Default).split_off(19);
        for scrambled in [0, 1] {
            let mut out = b"before".to_vec();
            Encoder::default().encode(&data, codec, Effort::Default, scrambled == 1, &mut out);
            let expected = Chunk { method, scrambled, decoded_len: 3000, payload: payload.clone() };
            assert_eq!(out, [b"before".to_vec(), expected.bytes()].concat());
        }
    }
}

#[test]
fn a_chunk_that_is_encoded_in_pieces_of_any_length_decodes_whole() {
    let mut random = Random(17);
    let cases = [
        (Codec::Lz77, Effort::Default, 200_000),
        (Codec::Lz77, Effort::Best, 70_000),
        (Codec::Zlib, Effort::Default, 200_000),
        (Codec::Zlib, Effort::Best, 200),
    ];
    for ((codec, effort, len), shape) in
        cases.into_iter().flat_map(|case| (0..SHAPES).map(move |shape| (case, shape)))
    {
        let data = sample(shape, len, &mut random);
        let (mut encoder, mut payload) =
            (PiecewiseEncoder::new(codec, effort, shape % 2 == 0), Vec::new());
        let mut rest = &data[..];
        while !rest.is_empty() {
            let most = [2, 20, 5000, 90_000][random.below(4)];
            payload.extend(
                encoder.push(rest.split_off(..random.below(most).min(rest.len())).unwrap()),
            );
        }
        let (header, end) = encoder.finish();
        let (chunk, mut out) = ([&header[..], &payload, &end].concat(), Vec::new());
        let decoded = Decoder::default().decode(&chunk, Keystream::NONE, &mut out).unwrap();
        assert!(
            out[decoded.range] == data && decoded.quirk.is_none(),
            "{codec:?}, {effort:?}, {shape}"
        );
    }
}

/// The match finder numbers its blocks, and runs out of numbers after 32,767.
#[test]
fn an_encoder_gives_the_same_bytes_however_long_it_has_been_in_use() {
    let (text, mut encoder) = (Random(16).compressible(300), Encoder::default());
    let mut encode = |data: &[u8]| chunk(&mut encoder, data, Codec::Lz77, Effort::Default);
    let first = encode(&text);
    (0..32_766).for_each(|_| _ = encode(b"filler"));
    assert_eq!([encode(&text), encode(&text)], [first.clone(), first]);
}

#[test]
fn a_reused_encoder_gives_the_same_bytes_as_a_fresh_one() {
    let (mut random, mut reused) = (Random(15), Encoder::default());
    let efforts: Vec<Effort> = efforts().collect();
    // Parts of one text, so that anything left from the last part would look like a match.
    let text = random.compressible(140_000);
    for turn in 0..300 {
        let codec = [Codec::Lz77, Codec::Zlib][random.below(2)];
        let effort = efforts[random.below(efforts.len())];
        let longest = match (codec, effort) {
            (Codec::Zlib, Effort::Best) => 300,
            _ => [20, 5000, 5000, 130_000][random.below(4)],
        };
        let data = &text[random.below(3) * 100..][..random.below(longest)];
        let fresh = chunk(&mut Encoder::default(), data, codec, effort);
        let again = chunk(&mut reused, data, codec, effort);
        assert!(again == fresh, "turn {turn}: {} bytes, {codec:?}, {effort:?}", data.len());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn lz77_keeps_the_rules_on_any_mixture(
        seed: u64,
        parts in prop::collection::vec((0..SHAPES, 0..4500usize), 1..5),
        effort in prop::sample::select(efforts().collect::<Vec<_>>()),
    ) {
        let mut random = Random(seed);
        let parts = parts.into_iter().map(|(shape, len)| sample(shape, len, &mut random));
        assert_lz77_keeps_the_rules(&parts.collect::<Vec<_>>().concat(), effort);
    }
}
