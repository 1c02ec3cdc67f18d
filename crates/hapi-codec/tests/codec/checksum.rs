use hapi_codec::FileChecksum;
use hapi_testkit::{Random, raw};

#[test]
fn the_reference_gives_the_published_value() {
    assert_eq!(raw::file_checksum(b"abc"), 0x6725_6026);
}

#[test]
fn the_file_checksum_does_not_depend_on_how_the_data_is_cut() {
    let data = Random(1).noise(70_001);
    for piece_len in [1, 7, 255, 256, 257, 4099, data.len()] {
        let mut checksum = FileChecksum::default();
        for piece in data.chunks(piece_len) {
            checksum.update(piece);
            checksum.update(&[]);
        }
        assert_eq!(checksum.value(), raw::file_checksum(&data), "pieces of {piece_len}");
    }
}
