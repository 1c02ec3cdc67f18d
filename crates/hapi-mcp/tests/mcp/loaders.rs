//! The tools that run the game's loaders.

use serde_json::json;

use crate::{Fixture, column};

/// A game in which `LASER` takes the ID of `ZAP`.
fn clash() -> Fixture {
    let fixture = Fixture::new();
    fixture.disk.archive("game/Mod.ufo", &[("weapons/mine.tdf", "[ZAP] { ID=7; }")]);
    let stock = "[LASER] { ID=7; } [ROCKET] { ID=8; } [BOMB] { ID=9; }";
    fixture.disk.archive("game/totala1.hpi", &[("weapons/stock.tdf", stock)]);
    fixture
}

#[test]
fn defs_pages_the_definitions_and_finds_one_by_a_name_it_displaced() {
    let fixture = clash();
    let (all, pages) =
        fixture.pages("vfs_defs", json!({"kind": "weapons", "limit": 2}), "definitions");
    assert_eq!((column(&all.into(), "name"), pages), (vec!["LASER", "ROCKET", "BOMB"], 2));
    let found = fixture.call("vfs_defs", json!({"kind": "weapons", "name": "za*"}));
    assert_eq!(column(&found["definitions"], "name"), ["LASER"]);
    assert_eq!(column(&found["definitions"][0]["displaced"], "source"), ["Mod.ufo"]);
    fixture.refuses("vfs_defs", json!({"kind": "sounds"}), "features");
}

#[test]
fn check_filters_its_findings_and_counts_them_all() {
    let fixture = clash();
    let check = |arguments| fixture.call("vfs_check", arguments);
    let errors = check(json!({"errors_only": true}));
    assert_eq!(column(&errors["findings"], "code"), ["weapon-id-clash"]);
    assert_eq!(errors["by_code"], json!({"no-base-game": 1, "weapon-id-clash": 1}));
    assert_eq!(column(&check(json!({"path": "palettes/*"}))["findings"], "code"), ["no-base-game"]);
    assert_eq!(check(json!({"code": "no-base-game"}))["total"], 1);
    fixture.refuses("vfs_check", json!({"code": "typo"}), "code");
}

#[test]
fn what_was_worked_out_is_forgotten_when_the_folder_changes() {
    let fixture = clash();
    let counts = || {
        let weapons = fixture.call("vfs_defs", json!({"kind": "weapons"}))["total"].clone();
        (weapons, fixture.call("vfs_check", json!({}))["errors"].clone())
    };
    assert_eq!(counts(), (json!(3), json!(1)));
    fixture.disk.archive("game/Mod.ufo", &[("weapons/mine.tdf", "[ZAP] { ID=200; }")]);
    assert_eq!(counts(), (json!(4), json!(0)));
}

#[cfg(unix)]
#[test]
fn the_loaders_read_nothing_through_a_link_to_outside() {
    let fixture = clash();
    fixture.disk.file("private/rocks.tdf", "[SECRET] {}");
    let (private, link) = (fixture.disk.join("private"), fixture.disk.join("game/features"));
    std::os::unix::fs::symlink(private, link).unwrap();
    let features = fixture.call("vfs_defs", json!({"kind": "features"}));
    assert_eq!((&features["total"], &features["withheld"]["count"]), (&json!(0), &json!(1)));
}

#[test]
fn defs_gives_chosen_fields_and_says_what_became_of_a_lost_name() {
    let arguments = json!({"kind": "weapons", "name": "zap", "fields": ["id", "range"]});
    let reply = clash().call("vfs_defs", arguments);
    assert_eq!(reply["definitions"][0]["values"], json!({"id": "7", "range": null}));
    assert_eq!(column(&reply["absent"], "name"), ["ZAP"]);
}

#[test]
fn needs_and_used_by_follow_a_reference_both_ways() {
    let fixture = clash();
    fixture.disk.archive("game/guns.ufo", &[("weapons/g.tdf", "[GUN] { ID=20; model=shell; }")]);
    let needs = fixture.call("vfs_needs", json!({"kind": "weapons", "name": "gun"}));
    assert_eq!((&needs["missing"], &needs["needs"][0]["resolved"]), (&json!(1), &json!(false)));
    let users = fixture.call("vfs_used_by", json!({"name": "objects3d/shell.3do"}));
    assert_eq!(column(&users["used_by"], "name"), ["GUN"]);
}

#[test]
fn check_preflights_a_mod_but_only_inside_the_sandbox() {
    let fixture = clash();
    fixture.disk.file("work/mine/weapons/new.tdf", "[DART] { ID=8; }");
    let arguments =
        json!({"with": fixture.disk.join("work/mine"), "source": "mine", "errors_only": true});
    let reply = fixture.call("vfs_check", arguments);
    assert_eq!((&reply["new_errors"], &reply["total"]), (&json!(1), &json!(1)));
    assert_eq!(reply["preflight"]["additions"][0]["source"], "mine.ufo");
    fixture.refuses(
        "vfs_check",
        json!({"with": fixture.disk.join("private/hidden.ufo")}),
        "outside",
    );
}

#[test]
fn a_long_list_inside_a_finding_is_cut_and_counted() {
    let fixture = clash();
    let copyright = "Copyright 1997 Humongous Entertainment. All rights reserved.";
    let unit = |number| {
        let fields = format!("UnitName=u{number}; Objectname=gone; Copyright={copyright};");
        (format!("units/u{number}.fbi"), format!("[UNITINFO] {{ {fields} }}"))
    };
    let units = Vec::from_iter((0..1200).map(unit));
    let files = Vec::from_iter(units.iter().map(|(path, text)| (path.as_str(), text)));
    fixture.disk.archive("game/units.ufo", &files);
    let arguments = json!({"code": "unit-missing-model", "held_back": true});
    let finding = &fixture.call("vfs_check", arguments)["findings"][0];
    assert_eq!(finding["also"].as_array().unwrap().len(), 1000);
    assert_eq!(finding["also_total"], 1199);
}

#[test]
fn a_folder_with_no_game_is_not_said_to_have_no_definitions() {
    let mut fixture = Fixture::new();
    let work = fixture.disk.join("work");
    fixture.server.add_game("work", hapi_vfs::Vfs::builder(&work), [&work]).unwrap();
    for (tool, arguments) in [
        ("vfs_defs", json!({"game_data": "work", "kind": "units"})),
        ("vfs_needs", json!({"game_data": "work", "kind": "units", "name": "armcom"})),
        ("vfs_used_by", json!({"game_data": "work", "kind": "file", "name": "notes.txt"})),
    ] {
        fixture.refuses(tool, arguments, "--game-data");
    }
}

#[test]
fn a_preflight_follows_the_mod_as_it_is_edited_or_swapped() {
    let fixture = clash();
    let new_errors = |folder: &str, weapon: &str| {
        fixture.disk.file(format!("{folder}/weapons/new.tdf"), weapon);
        fixture.call("vfs_check", json!({"with": fixture.disk.join(folder)}))["new_errors"].clone()
    };
    assert_eq!(new_errors("work/mine", "[DART] { ID=8; }"), 1);
    assert_eq!(new_errors("work/mine", "[DART] { ID=108; }"), 0);
    assert_eq!(new_errors("work/other", "[DART] { ID=9; }"), 1);
}
