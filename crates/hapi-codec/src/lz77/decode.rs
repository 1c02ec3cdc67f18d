use super::{MIN_MATCH, RING_LEN, ring_position};
use crate::Error;

/// Decodes `stream` to the start of `out`, and returns the decoded length.
pub fn decode(stream: &[u8], out: &mut [u8]) -> Result<usize, Error> {
    let too_long = Error::TooLong { expected: out.len() };
    let mut input = stream.iter().copied();
    let mut next = || input.next().ok_or(Error::Unterminated);
    let mut written = 0;
    loop {
        let tag = next()?;
        for flag in 0..8 {
            if tag >> flag & 1 == 0 {
                let literal = next()?;
                *out.get_mut(written).ok_or(too_long.clone())? = literal;
                written += 1;
                continue;
            }
            let token = usize::from(u16::from_le_bytes([next()?, next()?]));
            if token >> 4 == 0 {
                return Ok(written);
            }
            let distance = (ring_position(written) + RING_LEN - 1 - (token >> 4)) % RING_LEN + 1;
            let end = written + (token & 15) + MIN_MATCH;
            if end > out.len() {
                return Err(too_long);
            }
            for index in written..end {
                out[index] = index.checked_sub(distance).map_or(0, |source| out[source]);
            }
            written = end;
        }
    }
}
