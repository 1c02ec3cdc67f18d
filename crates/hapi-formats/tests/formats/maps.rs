use std::io::Cursor;

use hapi_formats::draw::{self, Art, DrawError, Feature, MAX_MODELS, Rect, Scene, Tally, View};
use hapi_formats::tdf::Document;
use hapi_formats::{ota, tnt};
use hapi_testkit::Random;
use hapi_testkit::assets::{Frame, Pixels, Terrain};

use crate::models::{figure, slab};
use crate::{greys, sprite};

type Placement = (u32, u32, usize);

fn read(terrain: &Terrain) -> tnt::Terrain {
    tnt::Terrain::read(Cursor::new(terrain.bytes())).unwrap()
}

fn kinds(definitions: &[&str]) -> Vec<Feature> {
    definitions
        .iter()
        .map(|text| Feature::of(Document::parse(text.as_bytes()).unwrap().root()))
        .collect()
}

/// 8 by 8 cells, with those features in its own cells.
fn map(own: &[Placement]) -> Terrain {
    let mut terrain = Terrain::flat(8, 8).naming(&["a", "b", "c"]);
    own.iter().for_each(|&(x, y, kind)| _ = terrain.place(x as usize, y as usize, kind as u16));
    terrain
}

fn placed(terrain: &Terrain, definitions: &[&str], added: &[Placement]) -> Vec<Placement> {
    draw::place(read(terrain).layout(), &kinds(definitions), added).unwrap()
}

fn picture(scene: &Scene<'_>) -> Pixels {
    let mut png = Vec::new();
    scene.write_png(&mut png).unwrap();
    Pixels::of(&png)
}

fn preview(terrain: &Terrain, definitions: &[&str], art: &[Art]) -> (Pixels, Tally) {
    let (placed, terrain, palette) = (placed(terrain, definitions, &[]), read(terrain), greys());
    let mut scene = Scene::new(&terrain, &palette, View::default()).unwrap();
    let tally = scene.add_features(&kinds(definitions), &placed, |kind| art.get(kind).cloned());
    (picture(&scene), tally.unwrap())
}

fn reduced_to(side: u32) -> View {
    View { crop: None, max_size: side.try_into().ok() }
}

fn plain(frame: Frame) -> Art {
    Art::Sprite { body: sprite(frame), shadow: None }
}

const SQUARE: &str = "footprintx=2;footprintz=2;";

#[test]
fn every_pixel_of_any_crop_comes_from_its_tile() {
    let mut random = Random(1);
    let tiles: Vec<[u8; 1024]> =
        (0..5).map(|_| std::array::from_fn(|_| random.bits() as u8)).collect();
    let grid: Vec<u16> = (0..12).map(|_| random.below(5) as u16).collect();
    let terrain =
        read(&Terrain { tiles: tiles.clone(), grid: grid.clone(), ..Terrain::flat(9, 6) });
    let palette = greys();
    let crops = [(0, 0, 128, 96), (33, 5, 7, 40), (31, 31, 66, 2), (100, 90, 999, 999)];
    for (x, y, width, height) in crops {
        let view =
            View { crop: Some(Rect { x: x as i32, y: y as i32, width, height }), max_size: None };
        let pixels = picture(&Scene::new(&terrain, &palette, view).unwrap());
        assert_eq!(pixels.size, (width.min(128 - x), height.min(96 - y)));
        for (index, pixel) in (0..).zip(&pixels.rgba) {
            let [x, y] =
                [x + index % pixels.size.0, y + index / pixels.size.0].map(|at| at as usize);
            assert_eq!(
                pixel[0],
                tiles[usize::from(grid[y / 32 * 4 + x / 32])][y % 32 * 32 + x % 32]
            );
        }
    }
}

#[test]
fn a_reduced_picture_averages_keeps_its_shape_and_is_never_enlarged() {
    let stripes = std::array::from_fn(|index| [100, 200][index % 2]);
    let terrain = read(&Terrain {
        tiles: vec![stripes, [255; 1024]],
        grid: vec![0, 1],
        ..Terrain::flat(4, 2)
    });
    let palette = greys();
    let at_most = |side| picture(&Scene::new(&terrain, &palette, reduced_to(side)).unwrap());
    let half = at_most(32);
    assert_eq!(
        (half.extent_of(150), half.extent_of(255)),
        (Some([0, 0, 16, 16]), Some([16, 0, 16, 16]))
    );
    assert_eq!(
        (at_most(1).size, at_most(8).grey(7, 3), at_most(999).size),
        ((1, 1), 255, (64, 32))
    );
}

#[test]
fn a_crop_outside_the_map_and_a_map_with_no_tiles_are_refused() {
    let write = |terrain, crop| {
        Scene::new(&read(&terrain), &greys(), View { crop, max_size: None }).map(drop)
    };
    let outside = Rect { x: 64, y: 0, width: 9, height: 9 };
    assert!(matches!(
        write(Terrain::flat(4, 4), Some(outside)),
        Err(DrawError::CropOutside { .. })
    ));
    assert!(matches!(write(Terrain::flat(1, 4), None), Err(DrawError::NoTiles)));
}

#[test]
fn a_feature_is_dropped_if_it_leaves_the_map_or_meets_a_void_or_an_indestructible_one() {
    let mut terrain = map(&[(0, 0, 1), (1, 1, 0), (4, 4, 0), (6, 0, 2), (5, 2, 2)]);
    terrain.place(5, 5, Terrain::VOID);
    let definitions = [SQUARE, &format!("{SQUARE}indestructible=1;"), "footprintx=3;footprintz=1;"];
    assert_eq!(placed(&terrain, &definitions, &[]), [(0, 0, 1), (5, 2, 2)]);
}

#[test]
fn a_later_feature_removes_all_that_it_overlaps_and_the_schema_comes_last() {
    let terrain = map(&[(0, 0, 0), (2, 0, 0), (1, 1, 0), (4, 4, 0)]);
    assert_eq!(placed(&terrain, &[SQUARE; 3], &[(3, 3, 1)]), [(1, 1, 0), (3, 3, 1)]);
}

#[test]
fn a_schema_gives_the_middle_of_a_model_and_the_early_version_ignores_it() {
    let definitions = ["footprintx=3;footprintz=2;object=wreck;", SQUARE, ""];
    let added = [(4, 4, 0), (0, 0, 0), (1, 1, 1), (99, 1, 2)];
    assert_eq!(placed(&map(&[]), &definitions, &added), [(1, 1, 1), (3, 3, 0)]);
    assert_eq!(placed(&Terrain { version: 0x1020, ..map(&[]) }, &definitions, &added), []);
}

#[test]
fn low_features_come_first_then_row_by_row_without_the_last_row_and_column() {
    let terrain = map(&[(3, 0, 0), (7, 1, 1), (5, 2, 1), (1, 4, 0), (2, 7, 1)]);
    let order = placed(&terrain, &["height=10;", "height=9;", ""], &[(0, 2, 1)]);
    assert_eq!(order, [(0, 2, 1), (5, 2, 1), (3, 0, 0), (1, 4, 0)]);
}

#[test]
fn only_so_many_models_fit() {
    let terrain = Terrain { features: vec![0; 64 * 64], ..Terrain::flat(64, 64).naming(&["a"]) };
    assert_eq!(placed(&terrain, &["object=wreck;"], &[]).len(), MAX_MODELS / 64 * 63);
}

#[test]
fn a_sprite_goes_to_the_middle_of_its_footprint_lifted_by_the_corners_of_its_cell() {
    let mut terrain = map(&[(2, 3, 0)]);
    [(26, 10), (27, 20), (34, 30), (35, 43)]
        .iter()
        .for_each(|&(cell, height)| terrain.heights[cell] = height);
    let (pixels, tally) = preview(
        &terrain,
        &["footprintx=3;footprintz=1;"],
        &[plain(Frame::filled(4, 5, 200).origin(1, 2))],
    );
    assert_eq!(pixels.extent_of(200), Some([32 + 24 - 1, 48 + 8 - (103 >> 3) - 2, 4, 5]));
    assert_eq!(tally.drawn, 1);
}

#[test]
fn a_shadow_goes_under_its_sprite_and_a_blended_one_lets_the_ground_through() {
    let shadow = Some(sprite(Frame::filled(3, 1, 0)).blended());
    let art = [
        Art::Sprite { body: sprite(Frame::filled(1, 1, 200)), shadow: shadow.clone() },
        Art::Sprite { body: sprite(Frame::filled(1, 1, 200)).blended(), shadow },
    ];
    let (pixels, _) = preview(&map(&[(1, 1, 0), (1, 2, 1)]), &["", ""], &art);
    let row = |y| [16, 17, 18, 19].map(|x| pixels.grey(x, y));
    assert_eq!(
        (row(16), row(32)),
        ([200, 20, 20, Terrain::GROUND], [110, 20, 20, Terrain::GROUND])
    );
}

#[test]
fn an_upright_feature_covers_a_later_low_one_and_both_are_clipped_to_the_map() {
    let art = [plain(Frame::filled(200, 50, 1).origin(30, 30)), plain(Frame::filled(9, 200, 2))];
    let (pixels, _) = preview(&map(&[(0, 0, 0), (1, 1, 1)]), &["height=20;", ""], &art);
    assert_eq!(
        (pixels.extent_of(1), pixels.extent_of(2)),
        (Some([0, 0, 128, 20]), Some([16, 20, 9, 108]))
    );
}

#[test]
fn a_model_stands_on_the_ground_with_a_shadow_unless_it_is_under_water() {
    let on = |sea_level| {
        let mut terrain = Terrain { sea_level, ..map(&[(2, 2, 0)]) };
        terrain.heights[3 * 8 + 3] = 20;
        preview(&terrain, &[&format!("{SQUARE}object=x;")], &[Art::Model(figure(&slab(2, 8, 200)))])
            .0
    };
    let dry = on(20);
    assert_eq!(
        (dry.extent_of(200), dry.extent_of(20)),
        (Some([46, 32, 4, 4]), Some([53, 34, 4, 4]))
    );
    let (wading, sunk) = (on(21), on(29));
    assert_eq!((wading.extent_of(200), wading.extent_of(20)), (Some([46, 32, 4, 4]), None));
    assert_eq!(sunk.extent_of(117), Some([46, 32, 4, 4]));
}

#[test]
fn a_feature_with_no_art_is_outlined_and_counted() {
    let (pixels, tally) = preview(&map(&[(1, 2, 1)]), &["", "footprintx=3;footprintz=2;"], &[]);
    assert_eq!(
        (pixels.extent_of(170), pixels.grey(30, 40)),
        (Some([16, 32, 48, 32]), Terrain::GROUND)
    );
    assert_eq!((tally.drawn, tally.outlined), (0, vec![0, 1]));
}

#[test]
fn a_start_is_marked_on_the_ground_and_stays_legible_in_a_reduced_picture() {
    let text = b"[Schema 0]{[specials]{[s]{specialwhat=StartPos1;XPos=64;ZPos=80;}}}";
    let document = Document::parse(text).unwrap();
    let (terrain, palette) = (read(&Terrain { heights: vec![40; 64], ..map(&[]) }), greys());
    let marked = |view| {
        let mut scene = Scene::new(&terrain, &palette, view).unwrap();
        scene.add_starts(&ota::schemas(document.root())[0].starts());
        picture(&scene)
    };
    let full = marked(View::default());
    assert_eq!(full.extent_of(0), Some([64 - 9, 60 - 9, 19, 19]));
    assert_eq!([63, 64, 65].map(|x| full.grey(x, 60)), [255, 0, 255]);
    let half = marked(reduced_to(64));
    assert_eq!(half.extent_of(0), Some([32 - 9, 30 - 9, 19, 19]));
}

#[test]
fn an_outline_can_still_be_seen_in_a_reduced_picture() {
    let (terrain, palette) = (read(&map(&[])), greys());
    let mut scene = Scene::new(&terrain, &palette, reduced_to(8)).unwrap();
    scene.add_features(&[Feature::default()], &[(3, 2, 0)], |_| None).unwrap();
    assert_eq!(picture(&scene).extent_of(170), Some([3, 2, 1, 1]));
}
