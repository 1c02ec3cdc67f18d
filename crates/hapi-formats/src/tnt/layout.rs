//! All of a terrain file but its pictures.

use std::io::{Read, Seek};

use super::error::{MAX_SIDE, TerrainError};
use super::header::{self, Header, Version};
use super::{CELL_SIDE, TILE_SIDE};
use crate::image::{Channels, Image};

/// From here up, a cell's feature value places nothing.
const FIRST_MARK: u16 = 0xFFFB;
const FIRST_EARLY_MARK: u8 = 0xFC;
const VOID: u16 = 0xFFFC;
const NOTHING: u16 = 0xFFFF;

/// The shape of a map: its heights, its features, and which tile goes where.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) header: Header,
    grid: Vec<u8>,
    cells: Vec<u8>,
    name_table: Vec<u8>,
    names: Vec<String>,
    has_minimap: bool,
}

impl Layout {
    /// Reads all but the pixels of the tiles and the minimap, which are most of the file.
    ///
    /// Every table has to lie within the file, and every number within its table.
    pub fn read(mut terrain: impl Read + Seek) -> Result<Layout, TerrainError> {
        let header = Header::read(&mut terrain)?;
        if header.width.max(header.height) > MAX_SIDE {
            return Err(TerrainError::TooLarge(header.width, header.height));
        }
        // This is the order of the parts in real files, so a compressed one is decoded once.
        header.itself().check()?;
        let grid = header.tile_grid().read(&mut terrain)?;
        let cells = header.cells().read(&mut terrain)?;
        header.tiles().check()?;
        let name_table = header.feature_names().read(&mut terrain)?;
        let has_minimap = header.minimap(&mut terrain)?.is_some();

        let names = header::names_in(&name_table);
        let layout = Layout { header, grid, cells, name_table, names, has_minimap };
        layout.check_numbers()?;
        Ok(layout)
    }

    fn check_numbers(&self) -> Result<(), TerrainError> {
        let count = self.header.tile_count;
        if let Some(number) = self.tile_numbers().max().filter(|&top| u32::from(top) >= count) {
            return Err(TerrainError::UnknownTile { number, count });
        }
        let count = self.names.len();
        // This is negative for a value from `count` up to the marks, and compiles to vector code.
        let sign = |value: i32| !(value - count as i32) & (value - i32::from(FIRST_MARK));
        if self.feature_values().fold(0, |signs, value| signs | sign(i32::from(value))) < 0 {
            let number = self.placements().map(|(.., number)| number as u16).fold(0, u16::max);
            return Err(TerrainError::UnknownFeature { number, count });
        }
        Ok(())
    }

    /// The names in its table of features, placed or not.
    pub fn feature_names(&self) -> &[String] {
        &self.names
    }

    /// Its width and height.
    pub fn size_in_cells(&self) -> (u32, u32) {
        (self.header.width, self.header.height)
    }

    /// The width and height of its picture: a whole number of tiles, margins included.
    pub fn size_in_pixels(&self) -> (u32, u32) {
        (self.header.width / 2 * TILE_SIDE, self.header.height / 2 * TILE_SIDE)
    }

    /// The width and height, in pixels, of the part that the game shows.
    pub fn visible_size(&self) -> (u32, u32) {
        self.header.visible_size()
    }

    /// The first word of the file: 0x2000 or 0x1020.
    pub fn version(&self) -> u16 {
        u16::from_le_bytes([self.header.raw[0], self.header.raw[1]])
    }

    /// The height under which ground is under water.
    pub fn sea_level(&self) -> u8 {
        self.header.sea_level
    }

    /// How many tiles it stores.
    pub fn tile_count(&self) -> u32 {
        self.header.tile_count
    }

    /// Whether it stores a minimap.
    pub fn has_minimap(&self) -> bool {
        self.has_minimap
    }

    /// Whether the game leaves out the features of the map's OTA, as it does for version 0x1020.
    pub fn ignores_ota_features(&self) -> bool {
        self.header.ignores_ota_features()
    }

    /// Each cell that holds a feature, row by row: its x, its y, and a position in the names.
    pub fn placements(&self) -> impl Iterator<Item = (u32, u32, usize)> {
        let placed = self.feature_values().enumerate().filter(|&(_, value)| value < FIRST_MARK);
        placed.map(|(index, value)| {
            let (x, y) = self.cell_at(index);
            (x, y, value.into())
        })
    }

    /// The x and y of each cell that nothing may enter.
    pub fn voids(&self) -> impl Iterator<Item = (u32, u32)> {
        let voids = self.feature_values().enumerate().filter(|&(_, value)| value == VOID);
        voids.map(|(index, _)| self.cell_at(index))
    }

    /// The height at the top-left corner of each cell, row by row.
    pub fn heights(&self) -> impl ExactSizeIterator<Item = u8> {
        self.cells.iter().copied().step_by(self.header.cell_len())
    }

    /// The height at the top-left corner of a cell. Past an edge, it is that of the edge.
    pub fn height(&self, x: u32, y: u32) -> u8 {
        let (width, height) = self.size_in_cells();
        let index = y.min(height.saturating_sub(1)) * width + x.min(width.saturating_sub(1));
        self.cells.get(index as usize * self.header.cell_len()).copied().unwrap_or(0)
    }

    /// The height of the ground at a pixel, between the corners of its cell.
    pub fn ground(&self, x: u32, z: u32) -> u8 {
        let between = |near, far, at| near * (CELL_SIDE - at % CELL_SIDE) + far * (at % CELL_SIDE);
        let [a, b, c, d] = self.corner_heights(x / CELL_SIDE, z / CELL_SIDE).map(u32::from);
        (between(between(a, b, x), between(c, d, x), z) / CELL_SIDE.pow(2)) as u8
    }

    /// The heights at a cell's top left, top right, bottom left and bottom right.
    pub(crate) fn corner_heights(&self, x: u32, y: u32) -> [u8; 4] {
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|(x, y)| self.height(x, y))
    }

    /// One grey pixel for each cell. `normalize` stretches the heights from black to white.
    pub fn heightmap(&self, normalize: bool) -> Image {
        let (low, high) = if normalize { self.height_range() } else { (0, u8::MAX) };
        let span = u16::from(high - low).max(1);
        let greys = self.heights().map(|height| (u16::from(height - low) * 255 / span) as u8);
        Image::new(self.size_in_cells(), Channels::Grey, greys.collect())
    }

    /// The lowest and the highest of its heights.
    pub fn height_range(&self) -> (u8, u8) {
        (self.heights().min().unwrap_or(0), self.heights().max().unwrap_or(0))
    }

    /// The tile numbers of one row of the grid, as they are stored.
    pub(super) fn grid_row(&self, row: usize) -> &[[u8; 2]] {
        let len = self.header.width as usize / 2;
        &self.grid.as_chunks().0[row * len..][..len]
    }

    /// The number of the tile at each place in the grid, row by row.
    pub fn tile_numbers(&self) -> impl ExactSizeIterator<Item = u16> {
        self.grid.as_chunks().0.iter().copied().map(u16::from_le_bytes)
    }

    /// The header, the cells and the table of features as they are stored. These are what the
    /// players of a game must have alike.
    pub fn checksummed_parts(&self) -> [&[u8]; 3] {
        [&self.header.raw, &self.cells, &self.name_table]
    }

    fn cell_at(&self, index: usize) -> (u32, u32) {
        (index as u32 % self.header.width, index as u32 / self.header.width)
    }

    /// Each cell's feature value, as version 0x2000 would store it.
    fn feature_values(&self) -> impl Iterator<Item = u16> {
        // One half of the chain is empty. Each has a fixed stride, which compiles to a tight loop.
        let (retail, early): (&[u8], &[u8]) = match self.header.version {
            Version::Retail => (&self.cells, &[]),
            Version::Early => (&[], &self.cells),
        };
        let retail =
            retail.as_chunks().0.iter().map(|&cell| (u32::from_le_bytes(cell) >> 8) as u16);
        let early = early.as_chunks::<8>().0.iter().map(|cell| match cell[2] {
            FIRST_EARLY_MARK.. => NOTHING,
            number => number.into(),
        });
        retail.chain(early)
    }
}
