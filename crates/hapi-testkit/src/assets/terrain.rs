use super::padded;
use crate::raw::{append, words};

/// The contents of a TNT file. Grids run row by row.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// 0x2000 or 0x1020.
    pub version: u32,
    /// Its width and height in cells.
    pub size: [usize; 2],
    /// The height of the water.
    pub sea_level: u8,
    /// The height of each cell.
    pub heights: Vec<u8>,
    /// The feature value of each cell.
    pub features: Vec<u16>,
    /// The table of features.
    pub names: Vec<String>,
    /// The number of the tile for each square of four cells.
    pub grid: Vec<u16>,
    /// The pixels of each tile.
    pub tiles: Vec<[u8; 1024]>,
    /// The width and the pixels of the minimap.
    pub minimap: Option<(usize, Vec<u8>)>,
}

impl Terrain {
    /// The colour of the one tile, and of the minimap, of flat terrain.
    pub const GROUND: u8 = 40;
    /// The feature value of a void.
    pub const VOID: u16 = 0xFFFC;

    /// Bare ground of height 0, with a small minimap.
    pub fn flat(width: usize, height: usize) -> Terrain {
        Terrain {
            version: 0x2000,
            size: [width, height],
            sea_level: 0,
            heights: vec![0; width * height],
            features: vec![0xFFFF; width * height],
            names: Vec::new(),
            grid: vec![0; (width / 2) * (height / 2)],
            tiles: vec![[Terrain::GROUND; 1024]],
            minimap: Some((8, vec![Terrain::GROUND; 64])),
        }
    }

    /// Sets the table of features.
    pub fn naming(self, names: &[&str]) -> Terrain {
        Terrain { names: names.iter().map(|&name| name.into()).collect(), ..self }
    }

    /// Sets the feature value of a cell.
    pub fn place(&mut self, x: usize, y: usize, value: u16) -> &mut Terrain {
        self.features[y * self.size[0] + x] = value;
        self
    }

    /// The file, with its parts in the order that real ones have.
    pub fn bytes(&self) -> Vec<u8> {
        let is_early = self.version == 0x1020;
        let cell = |(&height, feature): (&u8, &u16)| match feature.to_le_bytes() {
            [low, _] if is_early => vec![height, 0, low, 0, 0, 0, 0, 0],
            [low, high] => vec![height, low, high, 0],
        };
        let name = |name: &String| [vec![0; 4], padded(name, 128)].concat();
        let minimap = |(width, pixels): &(usize, Vec<u8>)| {
            [&words(&[*width as u32, (pixels.len() / width) as u32])[..], pixels].concat()
        };
        let parts: [Vec<u8>; 5] = [
            self.grid.iter().flat_map(|number| number.to_le_bytes()).collect(),
            self.heights.iter().zip(&self.features).flat_map(cell).collect(),
            self.tiles.concat(),
            self.names.iter().flat_map(name).collect(),
            self.minimap.iter().flat_map(minimap).collect(),
        ];

        let mut file = vec![0; 64];
        let [grid, cells, tiles, names, minimap] = parts.map(|part| append(&mut file, &part));
        let [width, height] = self.size.map(|side| side as u32);
        let mut header = vec![self.version, width, height, grid, cells, tiles];
        header.extend([self.tiles.len() as u32, self.names.len() as u32, names]);
        header.push(self.sea_level.into());
        header.extend(vec![0; if is_early { 4 } else { 0 }]);
        header.extend([minimap, self.minimap.is_some().into()]);
        file[..4 * header.len()].copy_from_slice(&words(&header));
        file
    }
}
