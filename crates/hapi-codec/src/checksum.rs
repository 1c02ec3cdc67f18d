/// The checksum that a version 2 directory holds for each file, taken over its decoded bytes.
///
/// ```
/// let mut checksum = hapi_codec::FileChecksum::default();
/// checksum.update(b"ab");
/// checksum.update(b"c");
/// assert_eq!(checksum.value(), 0x6725_6026);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct FileChecksum {
    lanes: [u8; 4],
    index: u8,
}

impl FileChecksum {
    /// Takes in the next bytes of the file.
    pub fn update(&mut self, data: &[u8]) {
        let [mut sum, mut xor, mut indexed_sum, mut indexed_xor] = self.lanes;
        let mut index = self.index;
        for &byte in data {
            sum = sum.wrapping_add(byte);
            xor ^= byte;
            indexed_sum = indexed_sum.wrapping_add(byte ^ index);
            indexed_xor ^= byte.wrapping_add(index);
            index = index.wrapping_add(1);
        }
        *self = FileChecksum { lanes: [sum, xor, indexed_sum, indexed_xor], index };
    }

    /// The checksum of the bytes so far.
    pub fn value(&self) -> u32 {
        u32::from_le_bytes(self.lanes)
    }
}
