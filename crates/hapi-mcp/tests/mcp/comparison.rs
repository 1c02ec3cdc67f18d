//! Comparing games, archives and manifests.

use std::fs;

use serde_json::json;

use crate::{Fixture, column};

/// The demo, and in `work/friend` a copy that lacks `FastTanks.ufo`.
fn with_friend() -> Fixture {
    let mut fixture = Fixture::demo();
    fs::remove_file(fixture.copy_demo("work/friend").disk.join("work/friend/FastTanks.ufo"))
        .unwrap();
    let friend = fixture.disk.join("work/friend");
    fixture.server.add_game("friend", hapi_vfs::Vfs::builder(&friend), [&friend]).unwrap();
    fixture.server.set_default_game("ta");
    fixture
}

#[test]
fn a_game_gives_the_same_multiplayer_verdict_by_name_by_folder_and_by_manifest() {
    let fixture = with_friend();
    fixture.call("vfs_manifest", json!({"game_data": "friend", "output": "../friend.json"}));
    let by_name = fixture.call("vfs_diff", json!({"b": "friend"}));
    assert!(by_name["same"] == false && by_name["totals"]["multiplayer"] != 0, "{by_name}");
    assert_eq!(fixture.call("vfs_diff", json!({"a": "ta", "b": "../work/friend"})), by_name);
    let by_manifest = fixture.call("vfs_diff", json!({"b": "../work/friend.json"}));
    assert_eq!(by_manifest["multiplayer"], by_name["multiplayer"]);
    assert_eq!(fixture.call("vfs_diff", json!({"b": "friend", "exclude": ["*"]}))["same"], true);
    fixture.refuses("vfs_diff", json!({"b": "freind"}), "ta, friend. Nor is it a path");
    fixture.refuses("vfs_diff", json!({"b": ""}), "a path is empty");
}

#[test]
fn two_archives_are_compared_by_their_values_with_each_list_paged() {
    let fixture = Fixture::new();
    let weapons = |range| format!("[A] {{ ID=1; range={range}; }} [B] {{ ID=2; range={range}; }}");
    fixture.disk.archive("game/Mod.ufo", &[("weapons/a.tdf", weapons(1))]);
    fixture.disk.archive("work/new.ufo", &[("weapons/a.tdf", weapons(2))]);
    let page = |offset| {
        let arguments =
            json!({"a": "MOD.UFO", "b": "../work/new.ufo", "limit": 1, "offset": offset});
        let reply = fixture.call("vfs_diff", arguments);
        json!([
            column(&reply["fields"], "name"),
            column(&reply["changed"], "path"),
            reply["next_offset"]
        ])
    };
    assert_eq!(
        [page(0), page(1)],
        [json!([["A"], ["weapons/a.tdf"], 1]), json!([["B"], [], null])]
    );
}

#[test]
fn a_manifest_in_the_game_folder_is_no_part_of_the_game() {
    let fixture = Fixture::new();
    let write = |overwrite| json!({"output": "mine.json", "overwrite": overwrite});
    assert_eq!(fixture.call("vfs_manifest", write(false))["unchanged"], false);
    assert_eq!(fixture.call("vfs_manifest", write(false))["unchanged"], true);
    assert_eq!(fixture.call("vfs_diff", json!({"b": "mine.json"}))["same"], true);
    fixture.disk.file("game/new.txt", "");
    assert_eq!(
        column(&fixture.call("vfs_diff", json!({"a": "mine.json", "b": "ta"}))["added"], "path"),
        ["new.txt"]
    );
    fixture.refuses("vfs_manifest", write(false), "set overwrite");
    fixture.call("vfs_manifest", write(true));
    fixture.refuses("vfs_diff", json!({"b": "../work/notes.txt"}), "manifest");
}

#[test]
fn nothing_outside_is_compared_and_no_manifest_lands_there() {
    let fixture = Fixture::new();
    for path in ["../private", "../private/hidden.ufo", "../private/gone"] {
        fixture.refuses("vfs_diff", json!({"b": path}), "leads outside");
    }
    fixture.refuses("vfs_manifest", json!({"output": "../private/a.json"}), "leads outside");
}

#[cfg(unix)]
#[test]
fn a_game_with_a_withheld_link_gets_no_verdict_and_no_manifest() {
    let fixture = Fixture::new();
    fixture.disk.link("work/hidden.ufo", fixture.disk.join("private/hidden.ufo"));
    let reply = fixture.call("vfs_diff", json!({"b": "../work"}));
    assert_eq!((reply["same"].is_null(), &reply["withheld"]["count"]), (true, &json!(1)));
    assert_eq!(column(&reply["added"], "path"), ["notes.txt"]);
    fixture.disk.link("game/hidden.ufo", fixture.disk.join("private/hidden.ufo"));
    fixture.refuses("vfs_manifest", json!({"output": "a.json"}), "nothing was written");
}
