//! A terrain file with the pixels of its tiles.

use std::collections::HashSet;
use std::io::{Read, Seek};

use super::header::TILE_LEN;
use super::{Layout, TILE_SIDE, TerrainError};

/// The grid numbers tiles in 16 bits, so any after these are never drawn.
const REACHABLE_TILES: u64 = 1 << 16;
const SIDE: usize = TILE_SIDE as usize;

/// All that it takes to draw a map's ground.
#[derive(Clone, Debug)]
pub struct Terrain {
    layout: Layout,
    tiles: Vec<u8>,
}

impl Terrain {
    /// Reads the [`Layout`] and the tiles.
    pub fn read(mut terrain: impl Read + Seek) -> Result<Terrain, TerrainError> {
        let layout = Layout::read(&mut terrain)?;
        let tiles = layout.header.tiles().first(REACHABLE_TILES * TILE_LEN as u64);
        Ok(Terrain { tiles: tiles.read(&mut terrain)?, layout })
    }

    /// All but its pixels.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How many of its tiles are nowhere in the grid.
    pub fn unused_tiles(&self) -> usize {
        let used: HashSet<u16> = self.layout.tile_numbers().collect();
        self.layout.tile_count() as usize - used.len()
    }

    /// How many of its tiles have the same pixels as an earlier one.
    pub fn duplicate_tiles(&self) -> usize {
        let tiles = self.tiles.as_chunks::<TILE_LEN>().0;
        tiles.len() - tiles.iter().collect::<HashSet<_>>().len()
    }

    /// Fills `row` with the pixels of row `y`, from `left` on. They must lie within the map.
    pub(crate) fn paint_row(&self, left: usize, y: usize, row: &mut [u8]) {
        let (tile_rows, _) = self.tiles.as_chunks::<SIDE>();
        let numbers = self.layout.grid_row(y / SIDE)[left / SIDE..].iter();
        let mut pieces = numbers
            .map(|&number| &tile_rows[usize::from(u16::from_le_bytes(number)) * SIDE + y % SIDE]);

        let (head, rest) = row.split_at_mut((left.next_multiple_of(SIDE) - left).min(row.len()));
        let (whole, tail) = rest.as_chunks_mut::<SIDE>();
        if !head.is_empty()
            && let Some(piece) = pieces.next()
        {
            head.copy_from_slice(&piece[left % SIDE..][..head.len()]);
        }
        whole.iter_mut().zip(&mut pieces).for_each(|(out, piece)| *out = *piece);
        if let Some(piece) = pieces.next() {
            tail.copy_from_slice(&piece[..tail.len()]);
        }
    }
}
