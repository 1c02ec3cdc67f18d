//! The game ignores zlib's status, so only the bytes that a stream yields count.

use hapi_codec::{Codec, Effort, Encoder, Error, ZlibQuirk};
use hapi_testkit::Random;
use hapi_testkit::raw::Chunk;

use crate::decode;

/// Data with a chunk for it: uncompressed blocks, and really compressed ones. The largest is past
/// what the decoder allocates at first.
fn samples() -> impl Iterator<Item = (Vec<u8>, Chunk)> {
    [2, 300, 65_536, 1_200_000].into_iter().flat_map(|len| {
        let (data, mut encoded) = (Random(8).compressible(len), Vec::new());
        Encoder::default().encode(&data, Codec::Zlib, Effort::Default, false, &mut encoded);
        let plain = Chunk { scrambled: 0, ..Chunk::zlib(&data) };
        let compressed = Chunk { payload: encoded.split_off(19), ..plain.clone() };
        [(data.clone(), plain), (data, compressed)]
    })
}

#[track_caller]
fn assert_overlooked(quirk: Option<ZlibQuirk>, spoil: impl Fn(&mut Chunk)) {
    for (data, mut chunk) in samples() {
        spoil(&mut chunk);
        let (bytes, found) = decode(&chunk.bytes()).unwrap();
        assert_eq!(found, quirk, "{} bytes", data.len());
        assert!(bytes == data[..chunk.decoded_len as usize], "{} bytes", data.len());
    }
}

#[test]
fn a_sound_stream_has_no_quirk() {
    assert_overlooked(None, |_| {});
}

#[test]
fn a_stream_from_zlib_itself_decodes() {
    let payload = b"\x78\x9c\xcb\x48\xcd\xc9\xc9\x07\x00\x06\x2c\x02\x15".into();
    let chunk = Chunk { payload, ..Chunk::zlib("hello") };
    assert_eq!(decode(&chunk.bytes()), Ok((b"hello".into(), None)));
}

#[test]
fn a_missing_adler_is_overlooked() {
    for missing in [1, 4] {
        assert_overlooked(Some(ZlibQuirk::MissingAdler), |chunk| {
            chunk.payload.truncate(chunk.payload.len() - missing)
        });
    }
}

#[test]
fn a_wrong_adler_is_overlooked() {
    assert_overlooked(Some(ZlibQuirk::WrongAdler), |chunk| *chunk.payload.last_mut().unwrap() ^= 1);
}

#[test]
fn trailing_bytes_are_overlooked() {
    for count in [1, 40] {
        assert_overlooked(Some(ZlibQuirk::TrailingBytes), |chunk| {
            chunk.payload.extend(vec![0; count])
        });
    }
}

#[test]
fn a_stream_longer_than_declared_is_cut_to_length() {
    assert_overlooked(Some(ZlibQuirk::LongerThanDeclared), |chunk| chunk.decoded_len -= 1);
    assert_overlooked(Some(ZlibQuirk::LongerThanDeclared), |chunk| chunk.decoded_len /= 2);
}

#[test]
fn a_stream_that_yields_too_little_is_never_padded() {
    for (data, mut chunk) in samples() {
        let longer = Chunk { decoded_len: chunk.decoded_len + 1, ..chunk.clone() };
        let error = Error::TooShort { expected: data.len() + 1, found: data.len() };
        assert_eq!(decode(&longer.bytes()).err(), Some(error));

        chunk.payload.truncate(chunk.payload.len() / 3);
        assert!(matches!(decode(&chunk.bytes()), Err(Error::TooShort { .. })));
    }
}

#[test]
fn a_payload_without_a_zlib_header_yields_nothing() {
    let mut chunk = Chunk::zlib("abc");
    chunk.payload.drain(..2);
    assert_eq!(decode(&chunk.bytes()), Err(Error::TooShort { expected: 3, found: 0 }));
}
