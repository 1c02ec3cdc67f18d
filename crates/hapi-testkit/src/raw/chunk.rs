use super::{lz77, words};

/// The fields of a SQSH chunk. The payload's length and checksum follow from them.
#[derive(Clone, Debug)]
pub struct Chunk {
    /// 1 for LZ77, 2 for zlib.
    pub method: u8,
    /// Anything but 0 scrambles the payload.
    pub scrambled: u8,
    /// What the header claims.
    pub decoded_len: u32,
    /// The compressed stream, not yet scrambled.
    pub payload: Vec<u8>,
}

impl Chunk {
    /// `data` as LZ77 literals, scrambled.
    pub fn lz77(data: impl AsRef<[u8]>) -> Chunk {
        let data = data.as_ref();
        let payload = lz77::stream(data.iter().copied().map(lz77::Token::Literal));
        Chunk { method: 1, scrambled: 1, decoded_len: data.len() as u32, payload }
    }

    /// `data` as a [`zlib_stream`], scrambled.
    pub fn zlib(data: impl AsRef<[u8]>) -> Chunk {
        let data = data.as_ref();
        let payload = zlib_stream(data);
        Chunk { method: 2, scrambled: 1, decoded_len: data.len() as u32, payload }
    }

    /// The header and the payload.
    pub fn bytes(&self) -> Vec<u8> {
        let mut payload = self.payload.clone();
        if self.scrambled != 0 {
            for (index, byte) in payload.iter_mut().enumerate() {
                *byte = (*byte ^ index as u8).wrapping_add(index as u8);
            }
        }
        let fields = words(&[payload.len() as u32, self.decoded_len, payload_checksum(&payload)]);
        [b"SQSH", &[2, self.method, self.scrambled][..], &fields, &payload].concat()
    }
}

/// The checksum that a chunk's header holds for its stored payload.
pub fn payload_checksum(payload: &[u8]) -> u32 {
    payload.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

/// An RFC 1950 stream that holds `data` in uncompressed blocks.
pub fn zlib_stream(data: &[u8]) -> Vec<u8> {
    let mut stream = vec![0x78, 0x01];
    let mut rest = data;
    loop {
        let len = u16::try_from(rest.len()).unwrap_or(u16::MAX);
        let block = rest.split_off(..usize::from(len)).expect("no more than is left");
        stream.push(rest.is_empty().into());
        stream.extend([len.to_le_bytes(), (!len).to_le_bytes()].as_flattened());
        stream.extend(block);
        if rest.is_empty() {
            stream.extend(adler32(data).to_be_bytes());
            return stream;
        }
    }
}

fn adler32(data: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let (low, high) = data.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % MODULUS;
        (low, (high + low) % MODULUS)
    });
    high << 16 | low
}
