//! The table of features in a map's terrain file.

use std::io::{self, Read, Seek, SeekFrom};

use crate::text::decode_text;

/// The most features in one table. A map's cells number them in 16 bits.
pub const MAX_FEATURES: u32 = 1 << 16;

const VERSIONS: [u32; 2] = [0x2000, 0x1020];
const FEATURE_COUNT_WORD: usize = 7;
const FEATURE_OFFSET_WORD: usize = 8;
const INDEX_LEN: usize = 4;
const NAME_LEN: usize = 128;

/// Why a terrain file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// Its first word is not one that the game knows.
    #[error("its version is {0:#x}, and the game knows only 0x2000 and 0x1020")]
    Version(u32),
    /// It ends early.
    #[error("it ends before its table of features does")]
    CutShort,
    /// It is past [`MAX_FEATURES`].
    #[error("it claims {0} kinds of feature, and a map has room for {MAX_FEATURES}")]
    TooManyFeatures(u32),
    /// The reader failed.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for TerrainError {
    fn from(error: io::Error) -> TerrainError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => TerrainError::CutShort,
            _ => TerrainError::Io(error),
        }
    }
}

/// The names of the features that a `.tnt` file uses. Only its header and that table are read.
///
/// ```
/// use hapi_formats::tnt::feature_names;
///
/// let mut terrain = [0x2000_u32, 0, 0, 0, 0, 0, 0, 1, 36, 0].map(u32::to_le_bytes).concat();
/// terrain.extend(b"Tree1".iter().chain(&[0; 123]));
/// assert_eq!(feature_names(std::io::Cursor::new(terrain))?, ["Tree1"]);
/// # Ok::<(), hapi_formats::tnt::TerrainError>(())
/// ```
pub fn feature_names(mut terrain: impl Read + Seek) -> Result<Vec<String>, TerrainError> {
    let mut header = [[0; 4]; FEATURE_OFFSET_WORD + 1];
    terrain.read_exact(header.as_flattened_mut())?;
    let header = header.map(u32::from_le_bytes);
    if !VERSIONS.contains(&header[0]) {
        return Err(TerrainError::Version(header[0]));
    }
    let count = header[FEATURE_COUNT_WORD];
    if count > MAX_FEATURES {
        return Err(TerrainError::TooManyFeatures(count));
    }
    terrain.seek(SeekFrom::Start(header[FEATURE_OFFSET_WORD].into()))?;
    let read_name = |_| {
        let mut record = [0; INDEX_LEN + NAME_LEN];
        terrain.read_exact(&mut record)?;
        let name = &record[INDEX_LEN..];
        Ok(decode_text(&name[..memchr::memchr(0, name).unwrap_or(NAME_LEN)]).into_owned())
    };
    (0..count).map(read_name).collect()
}
