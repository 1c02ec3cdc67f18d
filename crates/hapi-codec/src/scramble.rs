//! The scrambling of SQSH payloads, and the checksum that is taken over the scrambled bytes.

use fearless_simd::{Level, dispatch};

use crate::cipher::{Keystream, PERIOD};

/// What each position of a period is scrambled with. All zeros leaves a payload as it is.
fn pattern(scrambled: bool) -> [u8; PERIOD] {
    if scrambled { std::array::from_fn(|index| index as u8) } else { [0; PERIOD] }
}

/// Decrypts and unscrambles `stored` into `plain` in one pass, and returns its checksum.
pub(crate) fn unscramble(
    stored: &[u8],
    cipher: Keystream,
    scrambled: bool,
    plain: &mut [u8],
) -> u32 {
    let (mask, pattern) = (cipher.mask(), pattern(scrambled));
    let (stored_periods, stored_rest) = stored.as_chunks::<PERIOD>();
    let (plain_periods, plain_rest) = plain.as_chunks_mut::<PERIOD>();
    // The compiler unrolls whole periods, with the widest vectors that this processor has.
    dispatch!(Level::new(), _ => {
        let mut checksum = unscramble_period(stored_rest, &mask, &pattern, plain_rest);
        for (stored, plain) in stored_periods.iter().zip(plain_periods) {
            checksum = checksum.wrapping_add(unscramble_period(stored, &mask, &pattern, plain));
        }
        checksum
    })
}

#[inline(always)]
fn unscramble_period(
    stored: &[u8],
    mask: &[u8; PERIOD],
    pattern: &[u8; PERIOD],
    plain: &mut [u8],
) -> u32 {
    // One period cannot overflow 16 bits, and narrow lanes are faster.
    let mut sum = 0u16;
    for (((stored, plain), mask), index) in stored.iter().zip(plain).zip(mask).zip(pattern) {
        let byte = stored ^ mask;
        sum += u16::from(byte);
        *plain = byte.wrapping_sub(*index) ^ index;
    }
    sum.into()
}

/// Adds the next `stored` bytes of a payload, which are under no cipher, to the checksum `sum`.
pub fn sum_payload(sum: u32, stored: &[u8]) -> u32 {
    let sum_period = |period: &[u8]| period.iter().map(|&byte| u16::from(byte)).sum::<u16>().into();
    stored.chunks(PERIOD).map(sum_period).fold(sum, u32::wrapping_add)
}

/// Scrambles `payload` in place if asked to, and returns its checksum.
#[cfg(feature = "encode")]
pub(crate) fn scramble(payload: &mut [u8], scrambled: bool) -> u32 {
    let pattern = pattern(scrambled);
    let scramble_period = |period: &mut [u8]| {
        let mut sum = 0u16;
        for (byte, index) in period.iter_mut().zip(&pattern) {
            *byte = (*byte ^ index).wrapping_add(*index);
            sum += u16::from(*byte);
        }
        u32::from(sum)
    };
    payload.chunks_mut(PERIOD).map(scramble_period).fold(0, u32::wrapping_add)
}
