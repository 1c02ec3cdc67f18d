use std::sync::Arc;

use hapi_formats::Palette;
use hapi_formats::draw::{DrawError, Figure, Rect, Sprite, Texture};
use hapi_formats::model::{Model, ModelError};
use hapi_testkit::assets::{self, Face, Frame, Piece};
use hapi_testkit::raw::{set_word, word_at};

use crate::{from_frame, greys, rows};

const QUAD: [u16; 4] = [0, 1, 2, 3];
const CHILD_AT: usize = 48;

/// The only texture is `checks`, whose third corner is the key.
pub fn figure(root: &Piece) -> Figure {
    let checks = Arc::new(from_frame(Frame::raw(&[&[1, 2], &[4, Frame::KEY]]), Texture::of));
    Figure::new(&Model::parse(&assets::model_of(root)).unwrap(), |name| {
        (name == "checks").then(|| checks.clone())
    })
}

pub fn slab(half_side: i32, height: i32, colour: u8) -> Piece {
    Piece::square("slab", half_side, height).with(Face::flat(colour, &QUAD))
}

fn drawn(root: &Piece) -> Sprite {
    figure(root).sprite(None, &greys()).unwrap()
}

#[test]
fn pieces_come_depth_first_and_textures_once_each() {
    let piece = |name, children| Piece { children, ..Piece::square(name, 1, 0) };
    let root =
        piece("base", vec![piece("turret", vec![piece("gun", vec![])]), piece("wheel", vec![])]);
    let model = Model::parse(&assets::model_of(&root)).unwrap();
    let pieces: Vec<_> = model.pieces().iter().map(|it| (it.name.as_str(), it.parent)).collect();
    assert_eq!(pieces, [("base", None), ("turret", Some(0)), ("gun", Some(1)), ("wheel", Some(0))]);

    let model = Model::parse(&assets::model(&["Steel", "", "STEEL", "rust"])).unwrap();
    assert_eq!(model.texture_names().collect::<Vec<_>>(), ["Steel", "rust"]);
}

#[test]
fn what_is_no_model_is_refused() {
    let page = "<!DOCTYPE html><html><body><h1>404: there is no such file here</h1></body></html>";
    assert_eq!(Model::parse(page.as_bytes()).unwrap_err(), ModelError::NotAModel);
    assert_eq!(Model::parse(&[]).unwrap_err(), ModelError::Empty);
    let mut file = assets::model(&["a"]);
    set_word(&mut file, 4, u32::MAX);
    assert_eq!(Model::parse(&file).unwrap_err(), ModelError::CutShort("a table of vertices"));
}

#[test]
fn a_cycle_is_refused() {
    let mut file = assets::model_of(&Piece { children: vec![slab(1, 0, 1)], ..Piece::default() });
    let child = word_at(&file, CHILD_AT);
    set_word(&mut file, child as usize + CHILD_AT, child);
    assert_eq!(Model::parse(&file).unwrap_err(), ModelError::Cycle);
}

#[test]
fn faces_that_all_share_one_vast_list_are_refused() {
    let faces = vec![Face::flat(1, &[]); 500];
    let mut file = assets::model_of(&Piece { faces, ..Piece::default() });
    let faces_at = word_at(&file, 40) as usize;
    (0..500).for_each(|face| set_word(&mut file, faces_at + 32 * face + 4, 4000));
    assert_eq!(Model::parse(&file).unwrap_err(), ModelError::Overlapping);
}

#[test]
fn a_point_appears_at_minus_x_and_z_less_half_its_height() {
    let child = Piece { offset: [10, 2, 20], ..slab(1, 4, 7) };
    let root = Piece { offset: [1, 2, 1], children: vec![child], ..Piece::default() };
    assert_eq!(drawn(&root).area(), Rect { x: -12, y: 16, width: 2, height: 2 });
}

#[test]
fn a_texture_goes_clockwise_from_its_top_left_and_is_opaque() {
    let square = Piece::square("base", 2, 0).with(Face::textured("checks", &QUAD));
    assert_eq!(rows(&drawn(&square)), ["1 1 2 2", "1 1 2 2", "4 4 9 9", "4 4 9 9"]);
    let turned = Piece::square("base", 1, 0).with(Face::textured("checks", &[1, 2, 3, 0]));
    assert_eq!(rows(&drawn(&turned)), ["4 1", "9 2"]);
}

#[test]
fn the_higher_surface_wins_whichever_comes_first() {
    for children in [vec![slab(2, 0, 5), slab(1, 2, 6)], vec![slab(1, 2, 6), slab(2, 0, 5)]] {
        let root = Piece { children, ..Piece::default() };
        assert_eq!(rows(&drawn(&root)), ["5 6 6 5", "5 6 6 5", "5 5 5 5", "5 5 5 5"]);
    }
}

#[test]
fn only_the_lowest_bit_of_the_flags_makes_a_face_flat() {
    let face = |flags| Face { colour: 7, flags, ..Face::textured("checks", &QUAD) };
    assert_eq!(rows(&drawn(&Piece::square("base", 1, 0).with(face(0xCDCD_CDCD)))), ["7 7", "7 7"]);
    assert_eq!(rows(&drawn(&Piece::square("base", 1, 0).with(face(0xCDCD_CDCC)))), ["1 2", "4 9"]);
}

#[test]
fn an_unknown_texture_is_a_flat_colour() {
    let square = Piece::square("base", 1, 0).with(Face::textured("lost", &QUAD));
    assert_eq!(rows(&drawn(&square)), ["209 209", "209 209"]);
}

#[test]
fn back_faces_plates_lines_textured_triangles_and_stray_corners_are_not_drawn() {
    let faces = [
        Face::flat(1, &[3, 2, 1, 0]),
        Face::flat(1, &[0, 2]),
        Face::flat(1, &[0, 1, 2, 99]),
        Face::textured("checks", &[0, 1, 2]),
        Face::textured("", &QUAD),
    ];
    for face in faces {
        assert_eq!(drawn(&Piece::square("base", 4, 0).with(face.clone())).painted(), 0, "{face:?}");
    }
    assert_eq!(drawn(&Piece { plate: Some(0), ..slab(4, 0, 1) }).painted(), 0);
    assert_eq!(drawn(&Piece { plate: Some(1), ..slab(4, 0, 1) }).painted(), 64);
}

#[test]
fn a_shadow_moves_right_and_up_by_a_quarter_of_the_height_and_five_pixels_right() {
    let shadow = figure(&slab(1, 8, 7)).shadow().unwrap();
    assert_eq!(shadow.area(), Rect { x: 6, y: -3, width: 2, height: 2 });
    assert_eq!(rows(&shadow), ["0~ 0~", "0~ 0~"]);
}

#[test]
fn water_halves_a_colour_and_adds_blue() {
    let mut file = assets::grey_palette();
    file[4..7].copy_from_slice(&[100, 100, 150]);
    let palette = Palette::from_pal(&file).unwrap();
    let under = |level| {
        let sprite = figure(&slab(1, 4, 200)).sprite(Some(level), &palette).unwrap();
        sprite.image(&palette).unwrap().pixels().next().unwrap()
    };
    assert_eq!((under(5), under(4)), ([100, 100, 150, 255], [200, 200, 200, 255]));
}

#[test]
fn a_portrait_fits_a_model_of_any_size_into_a_transparent_square() {
    for half_side in [1, 20_000] {
        let image = figure(&slab(half_side, 0, 100)).portrait(32, &greys()).unwrap();
        let opacity: Vec<u8> = image.pixels().map(|pixel| pixel[3]).collect();
        assert_eq!((image.size(), opacity[0], opacity[16 * 32 + 16]), ((32, 32), 0, 255));
    }
    let nothing = figure(&Piece::default()).portrait(4, &greys()).unwrap();
    assert!(nothing.pixels().all(|pixel| pixel[3] == 0));
}

#[test]
fn a_vast_model_is_refused_at_the_size_of_the_game() {
    let refused = figure(&slab(20_000, 0, 1)).sprite(None, &greys());
    assert!(matches!(refused, Err(DrawError::TooLarge(40_000, 40_000))));
}
