//! The outer cipher of version 1 archives.

/// The cipher and the scrambling both repeat after this many bytes.
pub(crate) const PERIOD: usize = 256;

/// The key byte of a version 1 header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub u8);

impl Key {
    /// No cipher.
    pub const NONE: Key = Key(0);
    /// The key of Cavedog's own archives.
    pub const RETAIL: Key = Key(0xBF);

    /// The byte that is mixed into the data, or `None` for the keys that mean no cipher.
    ///
    /// ```
    /// use hapi_codec::Key;
    /// assert_eq!(Key::RETAIL.effective(), Some(0xFE));
    /// assert_eq!(Key(0xFF).effective(), None);
    /// ```
    pub fn effective(self) -> Option<u8> {
        (!matches!(self.0, 0x00 | 0xFF)).then(|| self.0.rotate_left(2))
    }

    /// The keystream for data that starts at `offset` in the archive.
    pub fn at(self, offset: u64) -> Keystream {
        Keystream { key: self.effective(), phase: offset as u8 }
    }
}

/// The cipher from one position in an archive onwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystream {
    key: Option<u8>,
    phase: u8,
}

impl Keystream {
    /// Leaves data as it is.
    pub const NONE: Keystream = Keystream { key: None, phase: 0 };

    /// Encrypts or decrypts `data`; the cipher is its own inverse.
    pub fn apply(self, data: &mut [u8]) {
        if self.key.is_none() {
            return;
        }
        let mask = self.mask();
        for block in data.chunks_mut(PERIOD) {
            block.iter_mut().zip(&mask).for_each(|(byte, mask)| *byte ^= mask);
        }
    }

    pub(crate) fn skip(self, len: usize) -> Keystream {
        Keystream { phase: self.phase.wrapping_add(len as u8), ..self }
    }

    /// One period of the keystream.
    pub(crate) fn mask(self) -> [u8; PERIOD] {
        match self.key {
            Some(key) => std::array::from_fn(|i| key ^ self.phase.wrapping_add(i as u8)),
            None => [0; PERIOD],
        }
    }
}
