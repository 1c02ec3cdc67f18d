//! The codec against the format's rules and a plain reference, through its public API.

mod checksum;
mod chunk;
mod cipher;
mod encode;
mod lz77;
mod zlib;

use hapi_codec::{Decoder, Error, Keystream, ZlibQuirk};

/// Decodes a chunk that is in the clear, into a buffer that is not blank.
fn decode(chunk: &[u8]) -> Result<(Vec<u8>, Option<ZlibQuirk>), Error> {
    let mut out = vec![0xAA; 100];
    let decoded = Decoder::default().decode(chunk, Keystream::NONE, &mut out)?;
    Ok((out[decoded.range].into(), decoded.quirk))
}
