use crate::{Random, raw};

/// One of `originals`, with up to three small changes.
pub fn mutant(originals: &[Vec<u8>], random: &mut Random) -> Vec<u8> {
    let mut bytes = originals[random.below(originals.len())].clone();
    for _ in 0..=random.below(3) {
        if bytes.len() > 5 {
            mutate(&mut bytes, random);
        }
    }
    bytes
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.below(bytes.len() - 4);
    match random.below(14) {
        0 => bytes.truncate(at + 5),
        1 => _ = bytes.remove(at),
        2..=5 => bytes[at] ^= 1 << random.below(8),
        6..=8 => bytes[at] = random.bits() as u8,
        9 => raw::set_word(bytes, at, [0, 1, 1 << 16, 1 << 31, u32::MAX][random.below(5)]),
        // In text, this is what moves punctuation about.
        10..=11 => bytes.insert(at, bytes[random.below(bytes.len())]),
        _ => {
            let offset = random.below(bytes.len());
            raw::set_word(bytes, at, offset as u32);
        }
    }
}

/// Gives each chunk its checksum, or nearly every change to a payload would stop there.
pub(super) fn fix_checksums(bytes: &mut [u8]) {
    let headers: Vec<usize> = memchr::memmem::find_iter(bytes, b"SQSH").collect();
    // From the last, because one chunk can lie in the payload of another.
    for at in headers.into_iter().rev() {
        let Some(rest) = bytes.get(at + 19..) else { continue };
        if let Some(payload) = rest.get(..raw::word_at(bytes, at + 7) as usize) {
            raw::set_word(bytes, at + 15, raw::payload_checksum(payload));
        }
    }
}
