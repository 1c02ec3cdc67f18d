use std::fmt;

use crate::Result;
use crate::source::Handle;
use crate::words::count;

const PREFIX: &[u8] = b"Copyright ";
const SUFFIX: &[u8] = b" Cavedog Entertainment";
const YEAR_LEN: usize = 4;
const LEN: usize = PREFIX.len() + YEAR_LEN + SUFFIX.len();

/// How far from the end a misplaced trailer is looked for.
const SEARCH_LEN: u64 = 1 << 16;

/// The copyright line that an archive must end with, or the game silently ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailer {
    /// The archive ends with it.
    Present,
    /// It is there, with this many bytes after it.
    Followed(u64),
    /// It is not there.
    Absent,
}

impl Trailer {
    /// The line of Cavedog's first archives.
    pub const RETAIL: &str = "Copyright 1997 Cavedog Entertainment";

    pub(crate) fn find(file: &mut Handle) -> Result<Trailer> {
        let mut buffer = Vec::new();
        if Trailer::ends(file.read_tail(LEN as u64, &mut buffer)?) {
            return Ok(Trailer::Present);
        }
        let tail = file.read_tail(SEARCH_LEN, &mut buffer)?;
        let mut ends = memchr::memmem::rfind_iter(tail, SUFFIX).map(|at| at + SUFFIX.len());
        let end = ends.find(|&end| Trailer::ends(&tail[..end]));
        Ok(end.map_or(Trailer::Absent, |end| Trailer::Followed((tail.len() - end) as u64)))
    }

    /// The line, with what lies between `content_end` and it if that is text.
    #[cfg(feature = "write")]
    pub(crate) fn text(self, file: &mut Handle, content_end: u64) -> Option<String> {
        let end = match self {
            Trailer::Present => file.len(),
            Trailer::Followed(extra) => file.len() - extra,
            Trailer::Absent => return None,
        };
        let len = end.saturating_sub(content_end).clamp(LEN as u64, SEARCH_LEN);
        let bytes = file.read(end - len, len, &mut Vec::new()).ok()?.to_vec();
        let is_text =
            bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
        Some(crate::decode_text(&bytes[if is_text { 0 } else { bytes.len() - LEN }..]).into_owned())
    }

    /// Whether `bytes` end with a line that the game accepts.
    pub(crate) fn ends(bytes: &[u8]) -> bool {
        bytes
            .last_chunk::<LEN>()
            .is_some_and(|line| line.starts_with(PREFIX) && line.ends_with(SUFFIX))
    }
}

impl fmt::Display for Trailer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Trailer::Present => f.write_str("present"),
            Trailer::Followed(len) => {
                write!(f, "followed by {}", count(len as usize, "extra byte"))
            }
            Trailer::Absent => f.write_str("absent"),
        }
    }
}
