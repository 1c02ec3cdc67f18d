use hapi_testkit::assets::{self, Face, Frame, Piece, Pixels, Sequence, Terrain};
use hapi_testkit::{Kbot, kbot};
use serde_json::json;

use crate::{picture, run, settings, with_game};

/// A map of 16 by 16 cells with a tree, a wreck and a feature that nothing defines. Its schema adds
/// another tree.
fn isle() -> Kbot {
    let mut terrain = Terrain::flat(16, 16).naming(&["Tree", "Wreck", "Ghost"]);
    terrain.place(1, 1, 0).place(4, 1, 1).place(8, 1, 2);
    let added = "[features]{[feature0]{Featurename=TREE;XPos=1;ZPos=3;}}";
    let art =
        |name, colour| Sequence::new(name, [Frame::filled(2, 2, colour), Frame::filled(9, 9, 99)]);
    let shadow = Sequence::new("shade", [Frame::filled(4, 1, 0)]);
    let wreck = Piece::square("base", 2, 0).with(Face::textured("rust", &[0, 1, 2, 3]));
    let definitions =
        "[Tree]{filename=trees;seqname=oak;seqnameshad=shade;shadtrans=1;} [Wreck]{object=wreck;}";
    with_game(&[
        ("maps/Isle.tnt", terrain.bytes()),
        ("maps/isle.OTA", settings(&[(200, 100)], added)),
        ("features/all.tdf", definitions.into()),
        ("anims/trees.gaf", assets::gaf_of(&[art("oak", 200), art("ash", 210), shadow])),
        ("objects3d/wreck.3do", assets::model_of(&wreck)),
        ("textures/metals.gaf", assets::gaf_of(&[art("rust", 150)])),
    ])
}

#[test]
fn describe_gives_the_sizes_heights_players_and_commonest_features() {
    let kbot = kbot!();
    let mut terrain =
        Terrain { sea_level: 9, ..Terrain::flat(4, 6).naming(&["Rock", "Tree", "Spare"]) };
    terrain.place(0, 0, 1).place(1, 2, 1).place(3, 2, 0).place(3, 3, Terrain::VOID).heights[5] = 70;
    kbot.work.file("isle.tnt", terrain.bytes()).file("ISLE.ota", settings(&[(1, 1), (2, 2)], ""));
    assert_eq!(
        run(&kbot, "tnt describe isle.tnt").exits(0).stdout,
        "isle.tnt
  Title        Isle
  Description  Small
  Planet       Green
  Players      2
  Settings     ISLE.ota
  Version      0x2000
  Size         4 by 6 cells, 64 by 96 pixels
  Heights      0 to 70, with the sea at 9
  Tiles        1
  Voids        1 cell
  Minimap      stored
  Features     3, of 3 kinds

Schemas
  #  Type       Starts  Added features
  0  Network 1       2               0

Commonest features
  2  Tree
  1  Rock
"
    );
    assert_eq!(run(&kbot, "tnt describe ISLE.ota --json").exits(0).json()["max_height"], 70);
    let features = run(&kbot, "tnt features isle.tnt").exits(0).json();
    assert_eq!(
        [&features["map"], &features["width_px"], &features["height_px"]],
        [&json!("isle"), &json!(64), &json!(96)]
    );
    assert_eq!(
        features["placements"][1],
        json!({"name": "Tree", "cell_x": 1, "cell_y": 2, "pixel_x": 16, "pixel_y": 32})
    );
}

#[test]
fn image_is_the_bare_ground_whole_cropped_or_reduced() {
    let kbot = isle();
    assert_eq!(
        picture(&kbot, "tnt image isle -C game").extent_of(Terrain::GROUND),
        Some([0, 0, 256, 256])
    );
    assert_eq!(picture(&kbot, "tnt image isle -C game --crop 200,0,99,9").size, (56, 9));
    run(&kbot, "tnt image isle -C game --crop 0,0,200,100 --max-size 50 -t a.png")
        .exits(0)
        .prints("50 by 25 pixels");
    assert_eq!(
        Pixels::of(&kbot.work.read("a.png")).extent_of(Terrain::GROUND),
        Some([0, 0, 50, 25])
    );

    run(&kbot, "tnt image isle -C game -t a.png").exits(1).complains("--force");
    run(&kbot, "tnt image isle -C game --crop 300,0,9,9 -t b.png")
        .exits(1)
        .complains("256 by 256 pixels");
    assert!(!kbot.work.join("b.png").exists());
    for slip in ["--crop 1,2,3", "--crop 0,0,0,9", "--max-size 0"] {
        run(&kbot, &format!("tnt image isle -C game {slip}")).exits(2);
    }
}

#[test]
fn preview_draws_sprites_shadows_models_added_features_outlines_and_starts() {
    let kbot = isle();
    let ran = run(&kbot, "tnt preview isle -C game -t isle.png").exits(0);
    ran.prints("3 features with art, and 1 start of schema 0")
        .complains("1 feature, shown as outlines: Ghost (1)");
    let pixels = Pixels::of(&kbot.work.read("isle.png"));
    assert_eq!(pixels.extent_of(200), Some([16, 16, 2, 34]));
    assert_eq!(pixels.extent_of(20), Some([18, 14, 53, 35]));
    assert_eq!(pixels.extent_of(150), Some([62, 14, 4, 4]));
    assert_eq!(pixels.extent_of(170), Some([128, 16, 16, 16]));
    assert_eq!(pixels.extent_of(0), Some([191, 91, 19, 19]));

    assert_eq!(
        picture(&kbot, "tnt preview isle -C game --no-start-markers --schema 0").extent_of(0),
        None
    );
    run(&kbot, "tnt preview isle -C game --schema 1")
        .exits(1)
        .complains("no schema 1; it has 1 schema");
}

#[test]
fn preview_draws_the_definition_in_force() {
    let kbot = isle();
    kbot.work.archive(
        "ash.ufo",
        &[("features/mine.tdf", "[tree]{filename=trees;seqname=ash;animtrans=1;}")],
    );
    let pixels = picture(&kbot, "tnt preview isle -C game --with ash.ufo");
    assert_eq!((pixels.extent_of(200), pixels.extent_of(125)), (None, Some([16, 16, 2, 34])));
}

#[test]
fn without_a_game_every_feature_is_outlined_and_a_bad_ota_is_named() {
    let kbot = kbot!();
    kbot.work.file("isle.tnt", assets::tnt(&["Tree"])).file("isle.ota", "[Other]{}");
    let ran = run(&kbot, "tnt preview isle.tnt").exits(0);
    ran.complains("without a game folder").complains("Tree (1)").complains("no [GlobalHeader]");
}

#[test]
fn heightmap_and_minimap_are_small_pictures() {
    let kbot = kbot!();
    let mut terrain =
        Terrain { minimap: Some((252, vec![255; 252 * 252])), ..Terrain::flat(34, 24) };
    terrain.heights[1] = 51;
    kbot.work
        .file("a.tnt", terrain.bytes())
        .file("b.tnt", Terrain { minimap: None, ..terrain }.bytes());
    let (plain, stretched) =
        (picture(&kbot, "tnt heightmap a.tnt"), picture(&kbot, "tnt heightmap a.tnt --normalize"));
    assert_eq!((plain.size, plain.grey(1, 0), stretched.grey(1, 0)), ((34, 24), 51, 255));
    assert_eq!(picture(&kbot, "tnt minimap a.tnt").extent_of(255), Some([0, 0, 252, 126]));
    let sampled = picture(&kbot, "tnt minimap b.tnt");
    assert_eq!((sampled.size, sampled.at(251, 125)), ((252, 126), [0x07, 0x5F, 0x2F, 255]));
}

#[test]
fn every_command_refuses_a_map_of_kingdoms_by_name() {
    let kbot = kbot!();
    kbot.work.file("isle.tnt", Terrain { version: 0x4000, ..Terrain::flat(2, 2) }.bytes());
    for command in ["describe", "features", "image", "preview", "heightmap", "minimap", "lint"] {
        let ran = run(&kbot, &format!("tnt {command} isle.tnt")).exits(1);
        assert_eq!(ran.complains("isle.tnt: ").complains("TA: Kingdoms").stdout, "");
    }
}
