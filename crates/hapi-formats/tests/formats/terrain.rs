use std::io::{self, Cursor, Read, Seek, SeekFrom};

use hapi_formats::tnt::{self, Layout, Minimap, TerrainError};
use hapi_testkit::assets::{self, Terrain};
use hapi_testkit::raw::set_word;

use crate::greys;

fn layout(terrain: &Terrain) -> Result<Layout, TerrainError> {
    Layout::read(Cursor::new(terrain.bytes()))
}

/// Counts the bytes that are read.
struct Metered(Cursor<Vec<u8>>, usize);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|len| self.1 += len)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn only_values_below_the_marks_place_a_feature() {
    let mut terrain = Terrain::flat(4, 2).naming(&["Rock", "Tree"]);
    terrain.features = vec![0xFFFB, Terrain::VOID, 0xFFFD, 1, 0xFFFE, 0, 0xFFFF, 0xFFFF];
    let layout = layout(&terrain).unwrap();
    assert_eq!(layout.placements().collect::<Vec<_>>(), [(3, 0, 1), (1, 1, 0)]);
    assert_eq!(layout.voids().collect::<Vec<_>>(), [(1, 0)]);
    assert_eq!(layout.feature_names(), ["Rock", "Tree"]);
    assert!(!layout.ignores_ota_features());
}

#[test]
fn the_early_version_has_wider_cells_no_voids_and_its_minimap_elsewhere() {
    let mut terrain = Terrain { version: 0x1020, ..Terrain::flat(2, 2).naming(&["Rock"]) };
    (terrain.heights, terrain.features) = (vec![1, 2, 3, 4], vec![0xFC, 0xFF, 0, 0xFE]);
    let layout = layout(&terrain).unwrap();
    assert_eq!(layout.placements().collect::<Vec<_>>(), [(0, 1, 0)]);
    assert_eq!(layout.heights().collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert!(
        layout.voids().next().is_none() && layout.ignores_ota_features() && layout.has_minimap()
    );
}

#[test]
fn a_file_that_is_cut_anywhere_says_which_part_is_cut() {
    let file = Terrain::flat(4, 4).naming(&["Rock"]).bytes();
    let cause = |len| Layout::read(Cursor::new(&file[..len])).unwrap_err().to_string();
    let mut causes: Vec<String> = (0..file.len()).map(cause).collect();
    causes.dedup();
    let parts = [
        "header",
        "grid of tiles",
        "table of cells",
        "table of tiles",
        "table of features",
        "minimap",
    ];
    assert_eq!(causes, parts.map(|part| format!("it ends before its {part} does")));
}

#[test]
fn numbers_past_their_tables_vast_sizes_and_kingdoms_are_refused() {
    let cause = |change: fn(&mut Terrain)| {
        let mut terrain = Terrain::flat(4, 4).naming(&["Rock"]);
        change(&mut terrain);
        layout(&terrain).unwrap_err().to_string()
    };
    assert_eq!(cause(|it| it.grid[3] = 1), "it uses tile number 1, and has only 1 tiles");
    assert_eq!(
        cause(|it| it.features[5] = 1),
        "it places feature number 1, and names only 1 features"
    );
    assert!(cause(|it| it.size[0] = 1 << 31).contains("the limit is 4096 a side"));
    assert!(cause(|it| it.version = 0x4000).contains("Kingdoms"));

    let mut file = assets::tnt(&[]);
    set_word(&mut file, 28, tnt::MAX_FEATURES + 1);
    assert!(matches!(Layout::read(Cursor::new(file)), Err(TerrainError::TooManyFeatures(_))));
}

#[test]
fn the_checksummed_parts_are_the_stored_bytes() {
    let file = Terrain::flat(2, 2).naming(&["Rock"]).bytes();
    let layout = Layout::read(Cursor::new(&file)).unwrap();
    assert_eq!(layout.checksummed_parts(), [&file[..64], &file[66..82], &file[1106..1238]]);
}

#[test]
fn neither_the_layout_nor_the_minimap_reads_the_tiles() {
    let file = Terrain { tiles: vec![[0; 1024]; 100], ..Terrain::flat(16, 16) }.bytes();
    let mut reader = Metered(Cursor::new(file), 0);
    Layout::read(&mut reader).unwrap();
    assert_eq!(std::mem::take(&mut reader.1), 64 + 128 + 1024 + 8);
    Minimap::read(&mut reader).unwrap();
    assert!(reader.1 <= 64 + 8 + 64);
}

#[test]
fn a_minimap_is_cropped_by_the_shape_of_the_map_and_not_by_its_padding() {
    let size = |width, height| {
        let minimap = Some((252, vec![0x64; 252 * 252]));
        let file = Terrain { minimap, ..Terrain::flat(width, height) }.bytes();
        Minimap::read(Cursor::new(file)).unwrap().unwrap().image(&greys()).size()
    };
    assert_eq!([size(66, 72), size(64, 64), size(34, 108)], [(252, 252), (252, 227), (80, 252)]);
    let without = Terrain { minimap: None, ..Terrain::flat(2, 2) }.bytes();
    assert!(Minimap::read(Cursor::new(without)).unwrap().is_none());
}

#[test]
fn heights_belong_to_corners_and_make_a_grey_picture() {
    let layout = layout(&Terrain { heights: vec![10, 26, 42, 90], ..Terrain::flat(2, 2) }).unwrap();
    assert_eq!(
        [(0, 0), (4, 0), (8, 8), (99, 99)].map(|(x, z)| layout.ground(x, z)),
        [10, 14, 42, 90]
    );
    let greys =
        |normalize| layout.heightmap(normalize).pixels().map(|it| it[0]).collect::<Vec<_>>();
    assert_eq!((greys(false), greys(true)), (vec![10, 26, 42, 90], vec![0, 51, 102, 255]));
}

#[test]
fn unused_and_duplicate_tiles_are_counted() {
    let tiles = vec![[1; 1024], [2; 1024], [1; 1024], [3; 1024]];
    let file = Terrain { tiles, grid: vec![0, 2], ..Terrain::flat(4, 2) }.bytes();
    let terrain = tnt::Terrain::read(Cursor::new(file)).unwrap();
    assert_eq!((terrain.unused_tiles(), terrain.duplicate_tiles()), (2, 1));
}
