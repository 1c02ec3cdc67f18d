//! `lift`, `manifest`, `grep`, and `fix` and `diff` when they are run again.

use crate::{mount, with_demo};

#[test]
fn fix_keeps_up_its_archive() {
    let kbot = with_demo();
    mount(&kbot, "fix game").exits(0).prints("renumbers 1 weapon and moves 1 button");
    mount(&kbot, "fix game").exits(0).prints("is up to date");
    std::fs::remove_file(kbot.work.join("game/Hovercraft.ufo")).unwrap();
    mount(&kbot, "fix game -n").exits(0).prints("Would remove the earlier fix");
    mount(&kbot, "fix game").exits(0).prints("Removed the earlier fix");
    assert!(!kbot.work.join("game/0-weapon-ids.ufo").exists());
}

#[test]
fn the_advised_lift_runs_as_shown() {
    let kbot = with_demo();
    let report = mount(&kbot, "check game --code addon-overridden");
    let advised = report.stdout.lines().find_map(|line| line.trim().strip_prefix("kbot mount "));
    mount(&kbot, &advised.unwrap().replace('"', "")).exits(0);
    mount(&kbot, "defs units CORMULE2 -C game").exits(0).prints("CORMULE2.ufo");
}

#[test]
fn a_lift_replaces_its_archive_only_with_force_and_names_what_is_in_its_way() {
    let kbot = with_demo();
    let lift =
        |rest: &str| mount(&kbot, &format!("lift unit {rest} -C game --for game -t game/own.ufo"));
    lift("ARMLARK").exits(0).prints("nothing to write");
    assert_eq!(lift("ARMLARK --as OWN --json").exits(0).json()["carried"][0]["new_name"], "OWN");
    lift("ARMLARK --as OWN").exits(0);
    lift("CORMULE --as OWN").exits(1).complains("--force");
    lift("CORMULE --as OWN --force").exits(0);
    lift("ARMLARK --as CORMULE -f").exits(1).complains("has another unit named CORMULE");
    lift("ARMLARK CORMULE --as TWO").exits(2).complains("only one unit");
    mount(&kbot, "lift unit CORBOAR -C game -t boar.ufo").exits(1).complains("add --incomplete");
    mount(&kbot, "lift unit ARMLARK -C game -t lark.zip")
        .exits(1)
        .complains("end the name in .ufo");
}

#[test]
fn a_manifest_stands_in_for_its_folder_even_from_inside_it() {
    let kbot = with_demo();
    for _ in 0..2 {
        mount(&kbot, "manifest game -t game/mine.json").exits(0);
    }
    mount(&kbot, "diff game game/mine.json").exits(0).prints("are the same");
    let report = mount(&kbot, "diff game game/mine.json --without Balance.ufo --json").json();
    assert_eq!(report["multiplayer"][0]["why"], "its .fbi differs");
    kbot.work.file("notes.txt", "neither of the two");
    mount(&kbot, "diff game notes.txt")
        .exits(1)
        .complains("notes.txt: this is no archive and no manifest");
}

#[test]
fn grep_prints_lines_and_fails_when_there_are_none() {
    let kbot = with_demo();
    assert_eq!(
        mount(&kbot, "grep [skate_gun] -C game").exits(0).stdout,
        "weapons/skate.tdf:1: [SKATE_GUN]\n"
    );
    mount(&kbot, "grep no-such-text -C game").exits(1).complains("the text is in none of");
}

#[test]
fn diff_warns_of_an_exclusion_that_matches_nothing() {
    let kbot = with_demo();
    mount(&kbot, "manifest game -t mine.json").exits(0);
    for pair in ["game game", "mine.json mine.json", "game/totala1.hpi game/totala1.hpi"] {
        let run = mount(&kbot, &format!("diff {pair} --exclude wepons --exclude gamedata"));
        assert!(!run.exits(0).complains("wepons").stderr.contains("gamedata"));
    }
}

#[test]
fn a_work_folder_is_lifted_from_as_an_addition_to_a_game() {
    let kbot = with_demo();
    kbot.work.file("work/weapons/zap.tdf", "[ZAP]{ID=77;}");
    mount(&kbot, "lift weapon ZAP -C work -t zap.ufo").exits(1).complains("--with");
    mount(&kbot, "lift weapon ZAP -C game --with work -t zap.ufo").exits(0).prints("1 weapon");
}

#[test]
fn the_addon_to_lift_from_may_be_given_by_its_path() {
    let line = "lift unit CORMULE --as MULE --from game/FastTanks.ufo -C game -t mule.ufo";
    mount(&with_demo(), line).exits(0).prints("1 unit");
}
