//! The header of a terrain file, and where it says that the other parts are.

use std::io::{Read, Seek, SeekFrom};

use super::CELL_SIDE;
use super::error::{MAX_FEATURES, Part, TerrainError};
use crate::record::{self, words};

pub(super) const TILE_LEN: usize = 1024;
const HEADER_LEN: usize = 64;
/// The header as far as the offset of the feature names.
const LEAST_HEADER_LEN: usize = 36;
const NAME_RECORD_LEN: usize = 132;
const NAME_AT: usize = 4;
const MINIMAP_HEADER_LEN: u64 = 8;
const HAS_MINIMAP_FLAG: u32 = 1;
const RIGHT_MARGIN: u32 = 32;
const BOTTOM_MARGIN: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    /// 0x2000, which every released map has.
    Retail,
    /// 0x1020, from before the game's release.
    Early,
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub raw: [u8; HEADER_LEN],
    pub version: Version,
    pub width: u32,
    pub height: u32,
    pub tile_count: u32,
    pub sea_level: u8,
    grid_at: u32,
    cells_at: u32,
    tiles_at: u32,
    feature_count: u32,
    names_at: u32,
    minimap_at: Option<u32>,
    file_len: u64,
}

impl Header {
    pub fn read(terrain: &mut (impl Read + Seek)) -> Result<Header, TerrainError> {
        let file_len = terrain.seek(SeekFrom::End(0))?;
        let len = file_len.min(HEADER_LEN as u64) as usize;
        if len < LEAST_HEADER_LEN {
            return Err(TerrainError::CutShort(Part::Header));
        }
        let mut raw = [0; HEADER_LEN];
        terrain.rewind()?;
        terrain.read_exact(&mut raw[..len])?;

        let words: [u32; 16] = words(&raw);
        let [version, width, height, grid_at, cells_at, tiles_at, tile_count, ..] = words;
        let [_, _, _, _, _, _, _, feature_count, names_at, sea_level, ..] = words;
        let (version, minimap_at, flags) = match version {
            0x2000 => (Version::Retail, words[10], words[11]),
            0x1020 => (Version::Early, words[14], words[15]),
            0x4000 => return Err(TerrainError::Kingdoms),
            other => return Err(TerrainError::Version(other)),
        };
        if feature_count > MAX_FEATURES {
            return Err(TerrainError::TooManyFeatures(feature_count));
        }
        Ok(Header {
            raw,
            version,
            width,
            height,
            tile_count,
            sea_level: sea_level as u8,
            grid_at,
            cells_at,
            tiles_at,
            feature_count,
            names_at,
            minimap_at: (flags & HAS_MINIMAP_FLAG != 0).then_some(minimap_at),
            file_len,
        })
    }

    pub fn ignores_ota_features(&self) -> bool {
        self.version == Version::Early
    }

    pub fn cell_len(&self) -> usize {
        match self.version {
            Version::Retail => 4,
            Version::Early => 8,
        }
    }

    pub fn itself(&self) -> Span {
        self.span(Part::Header, 0, HEADER_LEN as u64)
    }

    pub fn tile_grid(&self) -> Span {
        let tiles = u64::from(self.width / 2) * u64::from(self.height / 2);
        self.span(Part::TileGrid, self.grid_at.into(), 2 * tiles)
    }

    pub fn cells(&self) -> Span {
        let cells = u64::from(self.width) * u64::from(self.height);
        self.span(Part::Cells, self.cells_at.into(), cells.saturating_mul(self.cell_len() as u64))
    }

    pub fn tiles(&self) -> Span {
        self.span(Part::Tiles, self.tiles_at.into(), u64::from(self.tile_count) * TILE_LEN as u64)
    }

    /// The width and height, in pixels, of the part that the game shows.
    pub fn visible_size(&self) -> (u32, u32) {
        let pixels = |cells: u32, margin| cells.saturating_mul(CELL_SIDE).saturating_sub(margin);
        (pixels(self.width, RIGHT_MARGIN), pixels(self.height, BOTTOM_MARGIN))
    }

    pub fn feature_names(&self) -> Span {
        let len = u64::from(self.feature_count) * NAME_RECORD_LEN as u64;
        self.span(Part::FeatureNames, self.names_at.into(), len)
    }

    /// The stored minimap's width and height and the place of its pixels, if there is one.
    pub fn minimap(
        &self,
        terrain: &mut (impl Read + Seek),
    ) -> Result<Option<([u32; 2], Span)>, TerrainError> {
        let Some(at) = self.minimap_at.map(u64::from) else { return Ok(None) };
        let [width, height] =
            words(&self.span(Part::Minimap, at, MINIMAP_HEADER_LEN).read(terrain)?);
        let len = u64::from(width) * u64::from(height);
        let pixels = self.span(Part::Minimap, at + MINIMAP_HEADER_LEN, len);
        pixels.check()?;
        Ok(Some(([width, height], pixels)))
    }

    fn span(&self, part: Part, offset: u64, len: u64) -> Span {
        let fits = len == 0 || offset.saturating_add(len) <= self.file_len;
        Span { part, offset, len, fits }
    }
}

/// Where a part of the file is said to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    part: Part,
    offset: u64,
    len: u64,
    fits: bool,
}

impl Span {
    pub fn check(self) -> Result<(), TerrainError> {
        if self.fits { Ok(()) } else { Err(TerrainError::CutShort(self.part)) }
    }

    /// No more than the first `len` bytes of it.
    pub fn first(self, len: u64) -> Span {
        Span { len: self.len.min(len), ..self }
    }

    pub fn read(self, terrain: &mut (impl Read + Seek)) -> Result<Vec<u8>, TerrainError> {
        self.check()?;
        let mut bytes = vec![0; self.len as usize];
        if self.len > 0 {
            terrain.seek(SeekFrom::Start(self.offset))?;
            terrain.read_exact(&mut bytes)?;
        }
        Ok(bytes)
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
    let header = Header::read(&mut terrain)?;
    Ok(names_in(&header.feature_names().read(&mut terrain)?))
}

/// What [`Layout::ignores_ota_features`](super::Layout::ignores_ota_features) says of a `.tnt`
/// file. Only its header is read.
pub fn ignores_ota_features(mut terrain: impl Read + Seek) -> Result<bool, TerrainError> {
    Ok(Header::read(&mut terrain)?.ignores_ota_features())
}

/// The names in a table of features.
pub(super) fn names_in(table: &[u8]) -> Vec<String> {
    let (records, _) = table.as_chunks::<NAME_RECORD_LEN>();
    records.iter().map(|record| record::name(&record[NAME_AT..]).into_owned()).collect()
}
