use hapi_codec::{Codec, Decoder, Effort, Encoder, Error, Key, Keystream, ZlibQuirk, lz77};

use super::Outcomes;
use super::mutate::fix_checksums;
use crate::raw::Chunk;
use crate::raw::lz77::{self as ring, RING_LEN};

/// Zopfli takes a second over what the other encoders do in a millisecond.
const LONGEST_FOR_ZOPFLI: usize = 32;

/// An LZ77 stream, against the plain ring decoder.
pub fn lz77(stream: &[u8]) -> Outcomes {
    [if assert_agrees_with_the_ring(stream) { "sound" } else { "lz77" }].into()
}

/// A chunk, which has to decode the same in the clear as under the cipher into a used buffer.
pub fn sqsh(input: &[u8]) -> Outcomes {
    let mut chunk = input.to_vec();
    fix_checksums(&mut chunk);
    let mut decoder = Decoder::default();
    let clear = decode(&mut decoder, &chunk, Keystream::NONE, Vec::new());
    if let Ok((bytes, _)) = &clear {
        assert_eq!(bytes.len(), crate::raw::word_at(&chunk, 11) as usize, "the declared length");
    }

    let cipher = Key::RETAIL.at(chunk.len() as u64);
    cipher.apply(&mut chunk);
    assert!(decode(&mut decoder, &chunk, cipher, dirty()) == clear, "the second time differs");
    [match clear {
        Ok((_, None)) => "sound",
        Ok((_, Some(_))) => "zlib quirk",
        Err(error) => outcome(&error),
    }]
    .into()
}

/// Data to encode and decode again, after one byte that chooses the codec and the effort.
pub fn encode(input: &[u8]) -> Outcomes {
    let Some((&choice, data)) = input.split_first() else { return Outcomes::new() };
    let codec = if choice & 0x10 == 0 { Codec::Lz77 } else { Codec::Zlib };
    let effort = match choice & 0x0F {
        level @ 0..=10 => Effort::Level(level),
        11 if codec == Codec::Lz77 || data.len() <= LONGEST_FOR_ZOPFLI => Effort::Best,
        _ => Effort::Default,
    };
    let mut encoder = Encoder::default();
    let [fresh, reused] = [(); 2].map(|()| {
        let mut chunk = Vec::new();
        encoder.encode(data, codec, effort, choice & 0x20 != 0, &mut chunk);
        chunk
    });
    assert!(fresh == reused, "a used encoder gives other bytes");
    let decoded = decode(&mut Decoder::default(), &fresh, Keystream::NONE, dirty());
    assert!(decoded == Ok((data.into(), None)), "other bytes: {codec:?} at {effort:?}");
    if codec == Codec::Zlib {
        return ["zlib"].into();
    }
    assert_lz77_keeps_the_rules(data, effort);
    ["lz77"].into()
}

/// Holds the decoder to the ring decoder with exact, spare and too little room, and in a chunk.
///
/// Returns whether the stream has a terminator.
#[track_caller]
pub fn assert_agrees_with_the_ring(stream: &[u8]) -> bool {
    let decode_into = |room, mut out| lz77::decode(stream, room, &mut out).map(|at| out[at].into());
    let ring::Decoding { bytes, end, .. } = ring::decode(stream);
    let expected = end.map(|_| bytes.clone()).ok_or(Error::Unterminated);
    let used = || vec![0xAA; bytes.len() + RING_LEN];
    for spare in [1, 5000] {
        assert!(decode_into(bytes.len() + spare, used()) == expected, "{spare} spare bytes");
    }
    for out in [Vec::new(), vec![0x55; bytes.len() + 100_000]] {
        assert!(decode_into(usize::MAX, out) == expected, "no bound");
    }
    assert!(decode_into(bytes.len(), used()).ok() == expected.clone().ok(), "exact room");
    for room in [1, 18, 300].into_iter().filter_map(|missing| bytes.len().checked_sub(missing)) {
        let error = decode_into(room, used()).expect_err("too little room");
        assert!(end.is_none() || error == Error::TooLong { expected: room }, "{error:?}");
    }
    let chunk =
        Chunk { decoded_len: bytes.len() as u32, payload: stream.into(), ..Chunk::lz77("") };
    let decoded = decode(&mut Decoder::default(), &chunk.bytes(), Keystream::NONE, used());
    assert!(decoded.ok().map(|(bytes, _)| bytes) == expected.ok(), "in a chunk");
    end.is_some()
}

/// Holds the LZ77 encoder to what the game needs.
///
/// A match at position 0 would end the stream early, and one past the end would lengthen the data.
#[track_caller]
pub fn assert_lz77_keeps_the_rules(data: &[u8], effort: Effort) {
    let mut stream = Vec::new();
    lz77::Encoder::default().encode(data, effort, &mut stream);
    let decoding = ring::decode(&stream);
    let case = format!("{} bytes at {effort:?}", data.len());
    assert!(decoding.bytes == data, "other bytes: {case}");
    assert_eq!(decoding.end, Some(stream.len()), "the terminator is not last: {case}");
    assert!(!decoding.read_initial_zeros, "it reads the initial zeros: {case}");
}

pub(super) fn outcome(error: &Error) -> &'static str {
    match error {
        Error::TooLong { .. } | Error::Unterminated => "lz77",
        Error::TooShort { .. } => "short output",
        _ => "other",
    }
}

fn dirty() -> Vec<u8> {
    vec![0xAA; 2 * RING_LEN]
}

fn decode(
    decoder: &mut Decoder,
    chunk: &[u8],
    cipher: Keystream,
    mut out: Vec<u8>,
) -> Result<(Vec<u8>, Option<ZlibQuirk>), Error> {
    let decoded = decoder.decode(chunk, cipher, &mut out)?;
    Ok((out[decoded.range].into(), decoded.quirk))
}
