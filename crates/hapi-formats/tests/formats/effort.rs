//! Small files that would take very long to draw.

use std::io::Cursor;

use hapi_formats::draw::{self, Animation, DrawError, Feature, Figure};
use hapi_formats::gaf::Gaf;
use hapi_formats::model::Model;
use hapi_formats::tnt::Layout;
use hapi_testkit::assets::{self, Face, Frame, Piece, Sequence, Terrain};

use crate::greys;

#[test]
fn an_animation_of_too_many_large_pictures_is_refused() {
    let blank = Frame::run_length(4096, &[&[][..]; 4096]);
    let with_frames = |count| {
        let file = assets::gaf_of(&[Sequence::new("a", vec![blank.clone(); count])]);
        Animation::new(Gaf::parse(&file).unwrap().sequence("a").unwrap()).map(drop)
    };
    with_frames(32).unwrap();
    assert!(matches!(with_frames(33), Err(DrawError::TooManyPixels)));
}

#[test]
fn a_model_of_too_many_large_faces_is_refused() {
    let faces = vec![Face::flat(1, &[0, 1, 2, 3]); 70];
    let file = assets::model_of(&Piece { faces, ..Piece::square("base", 2000, 0) });
    let figure = Figure::new(&Model::parse(&file).unwrap(), |_| None);
    assert!(matches!(figure.sprite(None, &greys()), Err(DrawError::TooManyPixels)));
}

#[test]
fn a_map_with_too_many_large_features_is_refused() {
    let layout = Layout::read(Cursor::new(Terrain::flat(256, 256).bytes())).unwrap();
    let mut vast = Feature::default();
    vast.footprint = (256, 256);
    let placed = draw::place(&layout, &[vast], &vec![(0, 0, 0); (1 << 14) + 1]);
    assert!(matches!(placed, Err(DrawError::TooManyPixels)));
}
