//! The tools that show sprites and maps.

use hapi_mcp::Server;
use hapi_testkit::assets::{Frame, Pixels, Sequence, Terrain, gaf, gaf_of, grey_palette, pcx, tnt};
use serde_json::{Value, json};

use crate::{Fixture, column};

const SETTINGS: &str = "[GlobalHeader] { missionname=Isle; numplayers=2;
    [Schema 0] { Type=Network 1; [specials] { [special0] { specialwhat=StartPos1; XPos=200; ZPos=200; } } } }";

/// A game with a tree, its sprites, and a map that has the tree and a feature with no definition.
fn island() -> Fixture {
    let fixture = Fixture::new();
    let burning = [7, 8].map(|grey| Frame::filled(3, 2, grey).ticks(15));
    let sequences =
        [Sequence::new("Tree", [Frame::filled(4, 4, 200)]), Sequence::new("Burn", burning)];
    let files = [
        ("palettes/palette.pal", grey_palette()),
        ("anims/Trees.gaf", gaf_of(&sequences)),
        ("features/green/trees.tdf", "[Tree] { filename=trees; seqname=tree; }".into()),
        ("maps/The Isle.tnt", tnt(&["Tree", "Rock"])),
        ("maps/The Isle.ota", SETTINGS.into()),
    ];
    fixture.disk.archive("game/totala1.hpi", &files);
    fixture
}

fn shown(fixture: &Fixture, tool: &str, arguments: Value) -> Vec<Pixels> {
    let picture = fixture.server.reply(tool, arguments).unwrap().picture.unwrap();
    assert_eq!(picture.media_type, "image/png");
    Pixels::frames(&picture.bytes)
}

/// Bytes that do not compress.
fn noise(len: usize) -> Vec<u8> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    std::iter::successors(Some(1), next).map(|state| (state >> 24) as u8).take(len).collect()
}

#[test]
fn sprites_are_found_by_path_or_bare_name_and_listed_under_both_sets_of_keys() {
    let fixture = island();
    for path in [r"ANIMS\trees.gaf", "trees.gaf", "trees"] {
        let list = fixture.call("gaf_list", json!({"path": path, "offset": 1}));
        assert_eq!(
            json!([list["path"], list["source"], list["total_sequences"]]),
            json!(["anims/Trees.gaf", "totala1.hpi", 2])
        );
        let expected = json!([{"number": 1, "index": 1, "name": "Burn", "frames": 2, "loops": false,
            "duration_ticks": 30, "duration_sec": 1.0, "duration_seconds": 1.0}]);
        assert_eq!(list["sequences"], expected);
    }
    fixture.refuses("gaf_list", json!({"path": "gone.gaf"}), "the game has no .gaf file");
}

#[test]
fn a_sequence_is_shown_by_its_number_or_name_in_the_palette_that_is_asked_for() {
    let fixture = island();
    for sequence in [json!(1), json!(1.0), json!("burn")] {
        let frames = shown(&fixture, "gaf_export", json!({"path": "trees", "sequence": sequence}));
        assert_eq!(Vec::from_iter(frames.iter().map(|own| own.grey(0, 0))), [7, 8]);
    }
    fixture.disk.file("work/own.gaf", gaf(&["a"])).file("work/red.pcx", pcx(1, 1, [255, 0, 0]));
    let arguments = json!({"path": "../work/own.gaf", "palette": "../work/red.pcx"});
    assert_eq!(shown(&fixture, "gaf_export", arguments)[0].at(0, 0), [255, 0, 0, 255]);
    fixture.refuses("gaf_export", json!({"path": "trees", "sequence": 2}), "it has 2 sequences");
    fixture.refuses("gaf_export", json!({"path": "trees", "sequence": -1}), "sequence");
    fixture.refuses("gaf_export", json!({"path": "trees", "format": "bmp"}), "gif or png");
}

#[test]
fn an_export_is_a_gif_unless_told_otherwise_and_replaces_nothing_unasked() {
    let fixture = island();
    for (output, format, start) in
        [("a.out", "", "GIF"), ("b.PNG", "", "PNG"), ("c.gif", "PNG", "PNG")]
    {
        let arguments = json!({"path": "trees", "output": output, "format": format});
        assert!(fixture.server.reply("gaf_export", arguments).unwrap().picture.is_none());
        let bytes = fixture.disk.read(format!("game/{output}"));
        assert!(String::from_utf8_lossy(&bytes[..4]).contains(start), "{output}");
    }
    let mut again = json!({"path": "trees", "output": "a.out", "sequence": 1});
    fixture.refuses("gaf_export", again.clone(), "set overwrite");
    again["overwrite"] = true.into();
    assert_eq!(fixture.call("gaf_export", again)["name"], "Burn");

    fixture.disk.file("game/own.gaf", gaf(&["a"]));
    let onto_itself = json!({"path": "own", "output": "OWN.gaf", "overwrite": true});
    fixture.refuses("gaf_export", onto_itself, "other than the input");
}

#[test]
fn an_animation_that_is_too_large_to_show_can_still_be_written() {
    let (fixture, pixels) = (island(), noise(1 << 20));
    let frame = Frame::raw(&Vec::from_iter(pixels.chunks(1024)));
    fixture.disk.file("game/big.gaf", gaf_of(&[Sequence::new("big", [frame])]));
    fixture.refuses("gaf_export", json!({"path": "big"}), "set output");
    fixture.call("gaf_export", json!({"path": "big", "output": "big.png"}));
    assert_eq!(Pixels::of(&fixture.disk.read("game/big.png")).size, (1024, 1024));
}

#[test]
fn a_map_is_described_under_both_sets_of_keys() {
    let fixture = island();
    let map = fixture.call("tnt_describe", json!({"path": "the isle.tnt"}));
    let facts = ["title", "width_cells", "attr_width", "tile_width", "pixel_width", "placements"];
    assert_eq!(json!(facts.map(|key| &map[key])), json!(["Isle", 32, 32, 16, 512, 2]));
    assert_eq!(map["top_features"], map["features"]);

    let mut terrain = Terrain::flat(2, 2);
    (terrain.heights, terrain.sea_level) = (vec![0, 10, 20, 31], 20);
    fixture.disk.file("work/slope.tnt", terrain.bytes());
    let map = fixture.call("tnt_describe", json!({"path": fixture.disk.join("work/slope.tnt")}));
    assert_eq!(json!([map["height_mean"], map["cells_below_sealevel"]]), json!([15.25, 2]));
}

#[test]
fn a_preview_is_shown_reduced_and_written_at_full_size() {
    let fixture = island();
    let reply = fixture.call("tnt_preview", json!({"path": "the isle", "schema": 0.0}));
    let counts = ["sprites_painted", "sprites_missing", "start_positions", "sister_ota_found"];
    assert_eq!(json!(counts.map(|key| &reply[key])), json!([1, 1, 1, true]));
    let corner = json!({"path": "the isle", "crop": [0, 0, 30.0, 20], "schema": -1});
    let corner = &shown(&fixture, "tnt_preview", corner)[0];
    assert_eq!((corner.size, corner.extent_of(200).map(|own| own[2])), ((30, 20), Some(4)));
    fixture.refuses("tnt_preview", json!({"path": "the isle", "schema": 1}), "no schema 1");

    fixture.disk.file("game/wide.tnt", Terrain::flat(128, 2).bytes());
    assert_eq!(shown(&fixture, "tnt_preview", json!({"path": "wide"}))[0].size, (1024, 16));
    fixture.call("tnt_preview", json!({"path": "wide", "output": "../work/wide.png"}));
    assert_eq!(Pixels::of(&fixture.disk.read("work/wide.png")).size, (2048, 32));
}

#[test]
fn lint_takes_other_settings_and_the_go_tools_switches() {
    let fixture = island();
    let lint = |mut arguments: Value| {
        arguments["path"] = "the isle.tnt".into();
        fixture.call("tnt_lint", arguments)
    };
    let has = |lint: &Value, code| column(&lint["findings"], "code").contains(&code);
    assert!(has(&lint(json!({})), "too-few-starts"));
    fixture.disk.file("work/solo.ota", SETTINGS.replace("numplayers=2", "numplayers=1"));
    assert!(!has(&lint(json!({"ota_path": "../work/solo.ota"})), "too-few-starts"));
    fixture
        .disk
        .file("game/maps/The Isle.tnt", Terrain { minimap: None, ..Terrain::flat(32, 32) }.bytes());
    let tiles = lint(json!({"quality": false, "similarity": 1.0}));
    assert!(!has(&tiles, "too-few-starts") && has(&tiles, "no-minimap"), "{tiles}");
    assert!(tiles["unchecked"].to_string().contains("similar"));
}

#[test]
fn a_file_on_disk_needs_no_game() {
    let mut fixture = island();
    fixture.disk.file("work/a.gaf", gaf(&["a"])).file("work/a.tnt", tnt(&["Rock"]));
    fixture.server = Server::default();
    fixture.server.add_folder(fixture.disk.join("work")).unwrap();
    assert_eq!(fixture.call("gaf_export", json!({"path": "a.gaf"}))["source"], "disk");
    assert_eq!(fixture.call("tnt_preview", json!({"path": "a.tnt"}))["sprites_missing"], 1);
    assert_eq!(fixture.call("tnt_lint", json!({"path": "a.tnt"}))["map"], "a");
}

#[test]
fn no_picture_is_read_from_outside_or_written_there() {
    let fixture = island();
    fixture.disk.file("private/a.gaf", gaf(&["a"])).file("private/a.ota", SETTINGS);
    let outside = fixture.disk.join("private/a.gaf");
    for (tool, arguments) in [
        ("gaf_list", json!({"path": outside})),
        ("gaf_list", json!({"path": "../private/a.gaf"})),
        ("gaf_export", json!({"path": "trees", "palette": outside})),
        ("gaf_export", json!({"path": "trees", "output": outside, "overwrite": true})),
        ("tnt_describe", json!({"path": "../private/a.ota"})),
        ("tnt_preview", json!({"path": "the isle", "output": "../private/a.png"})),
        ("tnt_lint", json!({"path": "the isle", "ota_path": "../private/a.ota"})),
    ] {
        fixture.refuses(tool, arguments, "leads outside");
    }
    // A relative path never starts at the server's own current folder.
    fixture.refuses("gaf_list", json!({"path": "Cargo.toml"}), "no such file");
}

#[cfg(unix)]
#[test]
fn no_file_beside_a_map_or_a_kingdoms_gaf_is_read_through_a_link_to_outside() {
    let mut fixture = island();
    let disk = &fixture.disk;
    disk.file("private/a.ota", SETTINGS)
        .file("private/a.tnt", tnt(&[]))
        .file("private/a.pcx", pcx(1, 1, [9; 3]));
    disk.file("work/a.tnt", tnt(&[])).link("work/A.OTA", disk.join("private/a.ota"));
    disk.file("work/b.ota", SETTINGS).link("work/b.tnt", disk.join("private/a.tnt"));
    disk.file("work/c.gaf", gaf(&["a"])).link("work/c.pcx", disk.join("private/a.pcx"));
    let kingdoms = hapi_vfs::Vfs::builder(disk.join("game")).game(hapi_vfs::Game::Kingdoms);
    fixture.server.add_game("tak", kingdoms, [disk.join("game")]).unwrap();
    for (tool, game, path) in [
        ("tnt_describe", "ta", "a.tnt"),
        ("tnt_preview", "ta", "b.ota"),
        ("gaf_export", "tak", "c.gaf"),
    ] {
        let arguments = json!({"game_data": game, "path": format!("../work/{path}")});
        fixture.refuses(tool, arguments, "leads outside");
    }
}
