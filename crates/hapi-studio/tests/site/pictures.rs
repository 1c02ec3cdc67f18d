//! Sprites, models and terrain as files, and the caching of pictures.

use hapi_archive::WriteOptions;
use hapi_testkit::assets::{
    Frame, Pixels, Sequence, Terrain, gaf, gaf_of, grey_palette, model, pcx, tnt,
};
use hapi_testkit::raw::{Item, V2};
use hapi_testkit::{TestFolder, pack};

use crate::open;

fn game(files: &[(&str, Vec<u8>)]) -> TestFolder {
    let game = TestFolder::new();
    game.archive("a.ufo", files).file("palettes/palette.pal", grey_palette());
    game
}

fn square(grey: u8) -> Vec<u8> {
    gaf_of(&[Sequence::new("square", [Frame::filled(2, 2, grey)])])
}

#[test]
fn each_sequence_of_a_gaf_is_animated() {
    let blink = Sequence::new("blink", [5, 6].map(|grey| Frame::filled(2, 2, grey).ticks(15)));
    let sprites = gaf_of(&[Sequence::new("<none>", []), blink.looping()]);
    let game = game(&[("a.GAF", sprites), ("bare.gaf", gaf(&[])), ("bad.gaf", vec![9; 40])]);
    let site = open(&game);
    let page =
        site.get("/file?path=a.gaf").says(&["&lt;none&gt; 0 frames", "blink 2 frames, 1.0 s"]);
    let frames = Pixels::frames(&site.get(&page.link("/picture")).is(200).body);
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.grey(0, 0))), [5, 6]);
    site.get("/file?path=bare.gaf").is(200).says(&["No sequences"]);
    site.get("/file?path=bad.gaf").is(422).says(&["Hex", "This picture cannot be shown"]);
}

#[test]
fn a_model_and_terrain_are_drawn_with_what_they_are_made_of() {
    let game = game(&[
        ("objects3d/m.3do", model(&["steel", "rust"])),
        ("textures/t.gaf", gaf(&["steel"])),
        ("m.tnt", tnt(&["Oak"])),
    ]);
    let site = open(&game);
    let page = site.get("/file?path=objects3d/m.3do").says(&[
        "base 2 faces",
        "steel textures/t.gaf",
        "rust missing",
    ]);
    assert_eq!(site.get(&page.link("/picture")).pixels().at(256, 256)[3], 255);
    site.get("/file?path=textures/t.gaf").says(&["Used by", "m.3do"]);
    let page = site.get("/file?path=m.tnt").says(&["512 × 512 pixels", "Oak × 1, not defined"]);
    assert_eq!(site.get(&page.link("/picture")).pixels().grey(200, 200), Terrain::GROUND);
}

#[test]
fn layering_shows_each_copy_beside_the_winner_even_from_an_archive_that_is_not_mounted() {
    let game = game(&[("s.gaf", square(1))]);
    let unmountable = WriteOptions { trailer: None, ..WriteOptions::default() };
    game.archive("b.hpi", &[("s.gaf", square(2))])
        .file("c.ufo", pack(&[("s.gaf", square(3))], &unmountable));
    let site = open(&game);
    for (rival, expected) in [("", [1, 2]), ("c.ufo", [1, 3])] {
        let mut links = site.get(&format!("/file?path=s.gaf&view=layering&source={rival}")).links();
        links.retain(|link| link.starts_with("/picture"));
        let greys =
            Vec::from_iter(links[..2].iter().map(|link| site.get(link).pixels().grey(0, 0)));
        assert_eq!(greys, expected);
    }
}

#[test]
fn a_browser_keeps_a_picture_until_the_game_changes() {
    let game = game(&[("s.gaf", square(1))]);
    let site = open(&game);
    let first = site.get("/picture?path=s.gaf");
    assert_eq!(first.header("cache-control"), Some("private, no-cache"));
    let tag = first.header("etag").unwrap();
    let head = "GET /picture?path=s.gaf HTTP/1.1\r\nHost: localhost\r\nSec-Fetch-Dest: image";
    let embedded = || site.send(&format!("{head}\r\nIf-None-Match: {tag}"));
    assert!(embedded().is(304).body.is_empty());

    game.file("s.gaf", square(2));
    assert_eq!(site.get("/file?path=s.gaf").header("cache-control"), Some("no-store"));
    assert_eq!(embedded().pixels().grey(0, 0), 2);
}

#[test]
fn kingdoms_has_its_jpegs_and_the_sprites_whose_palette_is_known_but_no_maps() {
    let (game, jpeg) = (TestFolder::new(), [0xFF, 0xD8, 0xFF, 0xE0]);
    let files = [
        Item::stored("a.jpg", jpeg),
        Item::stored("known.gaf", square(1)),
        Item::stored("known.pcx", pcx(1, 1, [9, 8, 7])),
        Item::stored("other.gaf", square(1)),
        Item::stored("m.tnt", [&[0, 0x40][..], &[0; 98]].concat()),
    ];
    let site = open(game.file("a.hpi", V2::of(files).bytes()));
    let picture = |path: &str| site.get(&site.get(&format!("/file?path={path}")).link("/picture"));
    assert_eq!(picture("a.jpg").header("content-type"), Some("image/jpeg"));
    assert_eq!(picture("known.gaf").pixels().at(0, 0), [9, 8, 7, 255]);
    let other = site.get("/file?path=other.gaf").says(&["Its palette is not known", "square"]);
    assert!(!other.html().contains("/picture"));
    site.get("/file?path=m.tnt").is(422).says(&["cannot be shown", "Kingdoms"]);
}

#[test]
fn terrain_that_loses_is_shown_with_its_own_settings() {
    let files = |planet| {
        let settings = format!("[GlobalHeader] {{ planet={planet}; }}");
        [("maps/m.tnt", tnt(&[])), ("maps/m.ota", settings.into_bytes())]
    };
    let game = game(&files("Mars"));
    let site = open(game.archive("b.hpi", &files("Moon")));
    site.get("/file?path=maps/m.tnt").says(&["Planet Mars"]);
    site.get("/file?path=maps/m.tnt&source=b.hpi").says(&["Planet Moon"]);
}
