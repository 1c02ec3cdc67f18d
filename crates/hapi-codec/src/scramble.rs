//! The scrambling of SQSH payloads, and the checksum that is taken over the scrambled bytes.

use crate::cipher::{Keystream, PERIOD};

/// What each position of a period is scrambled with. All zeros leaves a payload as it is.
fn pattern(scrambled: bool) -> &'static [u8; PERIOD] {
    const RAMP: [u8; PERIOD] = {
        let mut ramp = [0; PERIOD];
        let mut i = 0;
        while i < PERIOD {
            ramp[i] = i as u8;
            i += 1;
        }
        ramp
    };
    if scrambled { &RAMP } else { &[0; PERIOD] }
}

/// Decrypts and unscrambles `stored` into `plain` in one vectorised pass, and returns its checksum.
pub(crate) fn unscramble(
    stored: &[u8],
    cipher: Keystream,
    scrambled: bool,
    plain: &mut [u8],
) -> u32 {
    let (mask, pattern) = (cipher.mask(), pattern(scrambled));
    let mut checksum = 0u32;
    for (stored, plain) in stored.chunks(PERIOD).zip(plain.chunks_mut(PERIOD)) {
        // One period cannot overflow 16 bits, and narrow lanes are faster.
        let mut sum = 0u16;
        for (((stored, plain), mask), i) in stored.iter().zip(plain).zip(&mask).zip(pattern) {
            let byte = stored ^ mask;
            sum += u16::from(byte);
            *plain = byte.wrapping_sub(*i) ^ i;
        }
        checksum = checksum.wrapping_add(sum.into());
    }
    checksum
}

/// Scrambles `payload` in place if asked to, and returns its checksum.
pub(crate) fn scramble(payload: &mut [u8], scrambled: bool) -> u32 {
    let mut checksum = 0u32;
    for block in payload.chunks_mut(PERIOD) {
        for (byte, i) in block.iter_mut().zip(pattern(scrambled)) {
            *byte = (*byte ^ i).wrapping_add(*i);
            checksum = checksum.wrapping_add((*byte).into());
        }
    }
    checksum
}
