use crate::Result;
use crate::source::Handle;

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

    pub(crate) fn find(file: &mut Handle<'_>) -> Result<Trailer> {
        let mut buffer = Vec::new();
        if Trailer::ends(file.read_tail(LEN as u64, &mut buffer)?) {
            return Ok(Trailer::Present);
        }
        let tail = file.read_tail(SEARCH_LEN, &mut buffer)?;
        let mut ends = memchr::memmem::rfind_iter(tail, SUFFIX).map(|at| at + SUFFIX.len());
        let end = ends.find(|&end| Trailer::ends(&tail[..end]));
        Ok(end.map_or(Trailer::Absent, |end| Trailer::Followed((tail.len() - end) as u64)))
    }

    /// Whether `bytes` end with a line that the game accepts.
    pub(crate) fn ends(bytes: &[u8]) -> bool {
        bytes
            .last_chunk::<LEN>()
            .is_some_and(|line| line.starts_with(PREFIX) && line.ends_with(SUFFIX))
    }
}
