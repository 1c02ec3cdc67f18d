//! `flatten`.

use hapi_testkit::raw::{Item, V1};

use super::*;

#[test]
fn the_target_is_an_operand_or_an_option() {
    for args in ["game out", "game -t out", "-C game out", "-C game --target out"] {
        let kbot = with_game();
        let run = mount(&kbot, &format!("flatten {args} --verify")).exits(0);
        run.prints("verified 3 files").complains("1 archive");
        assert_eq!(kbot.work.read("out/units/a.fbi"), b"modded");
        assert_eq!(kbot.work.read("out/readme.txt"), b"loose");
    }
    mount(&with_game(), "flatten game").exits(2).complains("name the folder to write to");
}

#[test]
fn an_edited_file_is_kept_without_force() {
    let kbot = with_game();
    mount(&kbot, "flatten game out").exits(0);
    kbot.work.file("out/units/a.fbi", "edited");
    mount(&kbot, "flatten game out").exits(1).prints("2 already there").complains("--force");
    assert_eq!(kbot.work.read("out/units/a.fbi"), b"edited");
    mount(&kbot, "flatten game out --force").exits(0);
    assert_eq!(kbot.work.read("out/units/a.fbi"), b"modded");
}

#[test]
fn a_damaged_member_is_named_and_the_rest_are_written() {
    let kbot = with_game();
    let members = [Item::damaged("bad.txt"), Item::lz77("good.txt", "good")];
    kbot.work.file("game/a.ufo", V1::of(members).bytes());
    mount(&kbot, "flatten game out").exits(1).complains("a.ufo").complains("bad.txt");
    assert_eq!(kbot.work.read("out/good.txt"), b"good");
    assert!(!kbot.work.join("out/bad.txt").exists());
}

#[test]
fn a_damaged_archive_does_not_change_the_exit_code() {
    let kbot = with_game();
    kbot.work.file("game/a.ufo", "HAPI, and then nothing of use");
    let report = mount(&kbot, "flatten game out --json").exits(0).complains("2 archives").json();
    assert_eq!(report["written"], 3);
}

#[test]
fn no_stored_name_leads_outside_the_target() {
    let kbot = with_game();
    let climbers = [
        Item::folder("..", [Item::stored("escaped", "")]),
        Item::stored("../escaped", ""),
        Item::stored(r"..\escaped", ""),
    ];
    kbot.work.file("game/a.ufo", V1::of(climbers).bytes());
    mount(&kbot, "flatten game out").exits(0).prints("3 files");
    assert!(!kbot.work.join("escaped").exists());
}

#[test]
fn paths_that_cannot_all_exist_are_reported() {
    let kbot = with_game();
    kbot.work.archive("game/z.hpi", &[("units", "a file"), ("aux.txt", "a device")]);
    let run = mount(&kbot, "flatten game out").exits(1);
    run.complains("cannot exist beside units").complains("aux.txt").complains("Windows");
    assert_eq!(kbot.work.read("out/units/b.fbi"), b"b");
}

#[test]
fn flattening_into_the_game_folder_does_not_copy_its_own_result() {
    let kbot = with_game();
    mount(&kbot, "flatten game game/flat").exits(0);
    mount(&kbot, "flatten game game/flat").exits(0).prints("0 files").prints("3 already there");
    mount(&kbot, "flatten game game").exits(1).complains("into itself");
}

#[test]
fn patterns_select_files_and_one_that_matches_nothing_fails() {
    let kbot = with_game();
    let report = mount(&kbot, "flatten game out -p *.fbi --exclude b.* --json").exits(0).json();
    assert_eq!(report["written"], 1);
    assert_eq!(kbot.work.read("out/units/a.fbi"), b"modded");
    mount(&kbot, "flatten game out -p *.tnt").exits(1).complains("no file matches");
    mount(&kbot, "flatten game out --exclude typo").exits(0).complains("nothing matches \"typo\"");
}
