use hapi_testkit::assets::{self, Terrain};
use hapi_testkit::{Kbot, kbot};
use serde_json::json;

use crate::{run, settings, with_game};

const FEATURES: &str = "[Ore]{metal=50;indestructible=1;filename=ore;seqname=ore;} [Scrap]{metal=50;filename=ore;seqname=ore;}";

/// 128 by 32 cells, with a deposit in the top left corner.
fn terrain() -> Terrain {
    let mut terrain = Terrain::flat(128, 32).naming(&["Ore", "Scrap"]);
    terrain.place(0, 0, 0).place(100, 0, 1);
    terrain
}

/// A game that has the map `isle`, and the host files `mine.tnt` and `mine.ota` with the same bytes.
fn with_map(terrain: &Terrain, ota: &[u8]) -> Kbot {
    let kbot = with_game(&[
        ("features/ore.tdf", FEATURES.into()),
        ("anims/ore.gaf", assets::gaf(&["ore"])),
        ("maps/isle.tnt", terrain.bytes()),
        ("maps/isle.ota", ota.into()),
        ("maps/broken.ota", "[GlobalHeader]{}".into()),
    ]);
    kbot.work.file("mine.tnt", terrain.bytes()).file("mine.ota", ota);
    kbot
}

/// The codes, which have to be the same whether or not the map is installed.
#[track_caller]
fn codes(terrain: &Terrain, ota: &[u8], exit: i32) -> Vec<String> {
    let kbot = with_map(terrain, ota);
    let [installed, guest] = ["isle", "mine.tnt"].map(|name| {
        let lint = run(&kbot, &format!("tnt lint {name} -C game --json")).exits(exit).json();
        let findings = lint["findings"].as_array().unwrap().iter();
        findings.map(|finding| finding["code"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    });
    assert_eq!(installed, guest);
    installed
}

#[test]
fn a_sound_map_is_clear_whatever_is_wrong_with_the_rest_of_the_game() {
    let kbot = with_map(&terrain(), &settings(&[(768, 0)], ""));
    assert_eq!(
        run(&kbot, "tnt lint isle -C game").exits(0).stdout,
        "isle: 0 errors, 0 warnings and 0 pieces of advice.\n"
    );
}

#[test]
fn advice_on_starts_is_no_failure() {
    let mut terrain = terrain();
    terrain.place(2, 2, Terrain::VOID);
    let one = |start, rest| codes(&terrain, &settings(&[start], rest), 0);
    assert_eq!([one((-1, 0), ""), one((9, 384), "")], [["start-off-map"]; 2]);
    assert_eq!(one((40, 40), ""), ["start-on-void"]);
    assert_eq!([one((769, 0), ""), one((1600, 0), "")], [["start-no-metal"]; 2]);
    assert!(one((1600, 0), "SurfaceMetal=255;").is_empty());
    assert!(one((1600, 0), "[features]{[a]{Featurename=Ore;XPos=90;ZPos=3;}}").is_empty());
}

#[test]
fn advice_on_settings_and_tiles_is_no_failure() {
    let terrain = Terrain { tiles: vec![[1; 1024]; 2], minimap: None, ..terrain() };
    let ota = String::from_utf8(settings(&[(9, 9)], "")).unwrap();
    let ota = ota.replace("numplayers=1", "numplayers=2, 4").replace("planet=Green", "planet=");
    let expected =
        ["blank-setting", "duplicate-tiles", "no-minimap", "too-few-starts", "unused-tiles"];
    assert_eq!(codes(&terrain, ota.as_bytes(), 0), expected);
}

#[test]
fn the_findings_of_the_check_are_a_failure() {
    let sound = settings(&[(9, 9)], "");
    assert_eq!(codes(&terrain().naming(&["Ore", "Ghost"]), &sound, 1), ["map-missing-feature"]);
    assert_eq!(codes(&terrain(), &settings(&[], ""), 1), ["map-no-start"]);
    assert_eq!(codes(&terrain(), b"[Other]{}", 1), ["map-no-header"]);
    assert_eq!(codes(&Terrain { tiles: Vec::new(), ..terrain() }, &sound, 1), ["corrupt-file"]);
}

#[test]
fn a_map_on_the_host_is_not_mistaken_for_its_installed_namesake() {
    let kbot = with_map(&terrain(), &settings(&[(9, 9)], ""));
    kbot.work.file("isle.tnt", terrain().bytes()).file("startless.ota", settings(&[], ""));
    let alone = run(&kbot, "tnt lint isle.tnt -C game").exits(0);
    alone.prints("  isle.tnt\n      there is no maps/isle.ota").prints("1 warning");
    run(&kbot, "tnt lint isle -C game --ota startless.ota").exits(1).prints("  startless.ota:2\n");
    run(&kbot, "tnt lint isle -C game --ota lost.ota")
        .exits(1)
        .complains("lost.ota: there is no such file");
}

#[test]
fn without_a_game_it_says_what_it_could_not_check() {
    let kbot = kbot!();
    kbot.work.file("mine.tnt", terrain().bytes()).file("mine.ota", settings(&[(9, 9)], ""));
    let ran = run(&kbot, "tnt lint mine.tnt").exits(0);
    ran.prints("what the base game might supply")
        .prints("whether there is metal")
        .prints("in what was checked");
}

#[test]
fn ci_writes_sarif() {
    let kbot = with_map(&terrain(), &[]);
    kbot.work.file("my maps/a#.tnt", terrain().naming(&["Ore", "{Ghost}"]).bytes());
    kbot.work.file("my maps/a#.ota", settings(&[(-9, 9)], ""));
    let log = kbot.run(&["tnt", "lint", "my maps/a#.tnt", "-C", "game", "--ci"]).exits(1).json();
    let (rules, results) = (&log["runs"][0]["tool"]["driver"]["rules"], &log["runs"][0]["results"]);
    assert_eq!(
        [&log["version"], &rules[1]["id"], &results[0]["level"]],
        ["2.1.0", "start-off-map", "error"]
    );
    assert!(results[0]["message"]["text"].as_str().unwrap().contains("{{Ghost}}"));
    let place =
        json!({"artifactLocation": {"uri": "my%20maps/a%23.ota"}, "region": {"startLine": 3}});
    assert_eq!(
        (&results[1]["level"], &results[1]["locations"][0]["physicalLocation"]),
        (&json!("note"), &place)
    );
}
