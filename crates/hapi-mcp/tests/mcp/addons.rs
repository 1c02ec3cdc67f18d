//! Lifting units out of a game, and fixing its clashes.

use serde_json::json;

use crate::{Fixture, column};

#[test]
fn a_lift_is_only_planned_until_it_has_an_output() {
    let fixture = Fixture::demo();
    let before = fixture.disk.listing();
    let mut arguments = json!({"kind": "unit", "names": ["armcom"], "as": "MYCOM", "for": "ta"});
    let plan = fixture.call("vfs_lift", arguments.clone());
    assert_eq!(
        (&plan["carried"][0]["new_name"], &plan["written"]),
        (&json!("MYCOM"), &json!(null))
    );
    assert_eq!(fixture.disk.listing(), before);

    arguments["output"] = "../work/notes.txt".into();
    fixture.refuses("vfs_lift", arguments.clone(), "notes.txt");
    assert_eq!(fixture.disk.read("work/notes.txt"), b"notes");
    arguments["output"] = "../private/mine.ufo".into();
    fixture.refuses("vfs_lift", arguments.clone(), "leads outside");
    arguments["output"] = "mine.ufo".into();
    assert!(
        fixture.call("vfs_lift", arguments.clone())["written"]
            .as_str()
            .unwrap()
            .ends_with("mine.ufo")
    );
    let units = fixture.call("vfs_defs", json!({"kind": "units", "name": "mycom"}));
    assert_eq!(column(&units["definitions"], "source"), ["mine.ufo"]);
    assert_eq!(fixture.call("vfs_lift", arguments)["unchanged"], true);
}

#[test]
fn a_lift_writes_nothing_for_a_game_that_has_it_all() {
    let fixture = Fixture::demo();
    let lift =
        |target| json!({"kind": "units", "names": ["ARMCOM"], "for": target, "output": "a.ufo"});
    fixture.copy_demo("work/other");
    assert_eq!(fixture.call("vfs_lift", lift("../work/other"))["files"], json!([]));
    assert!(!fixture.disk.join("game/a.ufo").exists());
    fixture.refuses("vfs_lift", lift("../private"), "leads outside");
    fixture.refuses("vfs_lift", json!({"kind": "units", "names": []}), "at least one");
}

#[test]
fn a_fix_is_only_planned_until_it_is_to_be_written() {
    let fixture = Fixture::demo();
    let clashes = || fixture.call("vfs_check", json!({"code": "weapon-id-clash"}))["total"].clone();
    let (before, plan) = (fixture.disk.listing(), fixture.call("vfs_fix", json!({})));
    assert!(plan["totals"]["renumbered"] != 0 && plan["written"].is_null() && clashes() != 0);
    assert_eq!(fixture.disk.listing(), before);

    let done = fixture.call("vfs_fix", json!({"write": true}));
    assert!(done["written"].as_str().unwrap().ends_with(plan["name"].as_str().unwrap()));
    assert_eq!((&done["renumbered"], clashes()), (&plan["renumbered"], json!(0)));
    let again = fixture.call("vfs_fix", json!({"write": true}));
    assert_eq!((&again["is_current"], &again["written"]), (&json!(true), &json!(null)));
    assert_eq!(fixture.disk.listing().len(), before.len() + 1);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_from_a_game_with_a_withheld_link() {
    let fixture = Fixture::demo();
    let name = fixture.call("vfs_fix", json!({}))["name"].as_str().unwrap().to_owned();
    fixture.disk.link(format!("game/{name}"), fixture.disk.join("private/diary.txt"));
    assert_eq!(fixture.call("vfs_fix", json!({}))["withheld"]["count"], 1);
    fixture.refuses("vfs_fix", json!({"write": true}), "nothing was written");
    let lift =
        json!({"kind": "units", "names": ["ARMCOM"], "as": "MINE", "for": "ta", "output": "a.ufo"});
    fixture.refuses("vfs_lift", lift, "nothing was written");
    assert_eq!(fixture.disk.read("private/diary.txt"), b"secret");
}
