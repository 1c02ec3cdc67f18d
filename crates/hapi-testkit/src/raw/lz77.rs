//! LZ77 streams token by token, and the plain ring decoder that the fast one is held to.

/// The length of the ring.
pub const RING_LEN: usize = 4096;

/// What one flag of a tag byte stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// One byte.
    Literal(u8),
    /// Bytes from the ring.
    Match {
        /// Where they start, from 1 to 4,095.
        position: usize,
        /// How many, from 2 to 17.
        len: usize,
    },
}

/// The stream for `tokens`, with its terminator.
pub fn stream(tokens: impl IntoIterator<Item = Token>) -> Vec<u8> {
    let terminator = Token::Match { position: 0, len: 2 };
    let mut stream = Vec::new();
    let mut tag = 0;
    for (index, token) in tokens.into_iter().chain([terminator]).enumerate() {
        if index % 8 == 0 {
            tag = stream.len();
            stream.push(0);
        }
        match token {
            Token::Literal(byte) => stream.push(byte),
            Token::Match { position, len } => {
                stream[tag] |= 1 << (index % 8);
                stream.extend(((position << 4 | (len - 2)) as u16).to_le_bytes());
            }
        }
    }
    stream
}

/// What the ring decoder made of a stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decoding {
    /// Everything that was decoded, even if the stream then broke off.
    pub bytes: Vec<u8>,
    /// The length of the stream through its terminator, if it has one.
    pub end: Option<usize>,
    /// Whether a match read a part of the ring that had not been written yet.
    pub read_initial_zeros: bool,
}

/// Decodes one byte at a time through a real ring, as the game does.
pub fn decode(stream: &[u8]) -> Decoding {
    let mut decoding = Decoding::default();
    decoding.end = decoding.run(stream);
    decoding
}

impl Decoding {
    fn run(&mut self, stream: &[u8]) -> Option<usize> {
        let mut ring = [None; RING_LEN];
        let mut input = stream.iter().copied();
        loop {
            let tag = input.next()?;
            for flag in 0..8 {
                if tag >> flag & 1 == 0 {
                    self.push(&mut ring, input.next()?);
                    continue;
                }
                let word = usize::from(u16::from_le_bytes([input.next()?, input.next()?]));
                let (position, len) = (word >> 4, (word & 15) + 2);
                if position == 0 {
                    return Some(stream.len() - input.len());
                }
                for source in position..position + len {
                    let byte = ring[source % RING_LEN];
                    self.read_initial_zeros |= byte.is_none();
                    self.push(&mut ring, byte.unwrap_or(0));
                }
            }
        }
    }

    fn push(&mut self, ring: &mut [Option<u8>; RING_LEN], byte: u8) {
        self.bytes.push(byte);
        // The first byte goes to position 1.
        ring[self.bytes.len() % RING_LEN] = Some(byte);
    }
}
