use hapi_testkit::assets::{self, Face, Frame, Piece, Pixels, Sequence};
use hapi_testkit::{Kbot, kbot};

use crate::{picture, run, with_game};

fn tank() -> Kbot {
    let quad = |texture| Face::textured(texture, &[0, 1, 2, 3]);
    let turret = Piece { offset: [0, 2, -1], ..Piece::square("turret", 1, 0).with(quad("lost")) };
    let base = Piece { children: vec![turret], ..Piece::square("base", 4, 0).with(quad("Steel")) };
    let steel = |colour| assets::gaf_of(&[Sequence::new("steel", [Frame::filled(2, 2, colour)])]);
    with_game(&[
        ("objects3d/tank.3do", assets::model_of(&base)),
        ("textures/logos.gaf", steel(10)),
        ("textures/metals.gaf", steel(120)),
    ])
}

#[test]
fn describe_shows_the_tree_of_pieces_and_where_each_texture_comes_from() {
    assert_eq!(
        run(&tank(), "3do describe tank -C game").exits(0).stdout,
        "objects3d/tank.3do: 2 pieces, 2 faces and 2 textures
  Piece     Vertices  Faces     X     Y      Z
  base             4      1  0.00  0.00   0.00
    turret         4      1  0.00  2.00  -1.00

Textures
  Steel  textures/metals.gaf  totala1.hpi
  lost   missing
"
    );
    assert_eq!(run(&tank(), "3do describe tank -C game --json").json()["pieces"][1]["parent"], 0);
}

#[test]
fn preview_is_a_portrait_or_the_view_from_overhead() {
    let kbot = tank();
    run(&kbot, "3do preview tank -C game --max-size 40").exits(0).complains("lacks 1 texture");
    let portrait = Pixels::of(&kbot.work.read("tank.png"));
    assert_eq!((portrait.size, portrait.at(0, 0)[3], portrait.at(20, 24)[3]), ((40, 40), 0, 255));
    run(&kbot, "3do preview tank -C game").exits(1).complains("--force");

    let overhead = picture(&kbot, "3do preview tank -C game --overhead -t -");
    assert_eq!(
        (overhead.extent_of(120), overhead.extent_of(0xD1)),
        (Some([0, 0, 8, 8]), Some([3, 1, 2, 2]))
    );
}

#[test]
fn numbers_out_of_range_are_warnings_and_what_is_no_model_is_an_error() {
    let kbot = kbot!();
    let odd =
        Piece { plate: Some(7), ..Piece::square("base", 1, 0).with(Face::flat(1, &[0, 1, 9])) };
    kbot.work.file("odd.3do", assets::model_of(&odd)).file("page.3do", "<html>".repeat(20));
    run(&kbot, "3do describe odd.3do")
        .exits(0)
        .complains("is face 7")
        .complains("a corner that it lacks");
    run(&kbot, "3do preview page.3do").exits(1).complains("page.3do: it is not a 3DO model");
}
