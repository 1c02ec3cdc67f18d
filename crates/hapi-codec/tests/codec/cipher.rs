use hapi_codec::{Decoder, Key};
use hapi_testkit::Random;
use hapi_testkit::raw::{self, Chunk};

#[test]
fn the_key_is_rotated_left_by_two_bits() {
    for (key, effective) in [(0xA6, 0x9A), (0x7D, 0xF5), (0xBF, 0xFE)] {
        assert_eq!(Key(key).effective(), Some(effective));
    }
}

#[test]
fn keys_0x00_and_0xff_mean_no_cipher() {
    for key in [Key(0x00), Key(0xFF)] {
        let mut data = *b"plain";
        key.at(77).apply(&mut data);
        assert_eq!((key.effective(), &data), (None, b"plain"));
    }
}

#[test]
fn every_key_mixes_in_the_low_byte_of_the_file_offset() {
    let mut random = Random(2);
    let plain = random.noise(1500);
    for key in 0..=u8::MAX {
        let mut encrypted = plain.clone();
        raw::cipher(&mut encrypted, key);
        let start = 20 + random.below(600);
        let part = start..start + random.below(800);
        Key(key).at(start as u64).apply(&mut encrypted[part.clone()]);
        assert_eq!(encrypted[part.clone()], plain[part], "key {key:#x}");
    }
}

#[test]
fn a_chunk_decodes_under_the_cipher_at_any_offset() {
    let data = Random(3).noise(700);
    let (mut decoder, mut out) = (Decoder::default(), Vec::new());
    for chunk in [Chunk::lz77(&data), Chunk { scrambled: 0, ..Chunk::zlib(&data) }] {
        for offset in 20..300 {
            let mut archive = [vec![0; offset], chunk.bytes()].concat();
            raw::cipher(&mut archive, 0xBF);
            let cipher = Key::RETAIL.at(offset as u64);
            let decoded = decoder.decode(&archive[offset..], cipher, &mut out).unwrap();
            assert_eq!(out[decoded.range], data, "offset {offset}");
        }
    }
}
