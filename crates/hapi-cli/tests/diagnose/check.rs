//! What `check` lists, what it counts, and what it takes as its operand.

use hapi_testkit::kbot;
use serde_json::{Value, json};

use crate::{mount, with_demo};

/// The demo's faulty mods, left out.
const BASE: &str = "--without Dragons.hpi --without Gunship.ufo --without MapPack.ufo --without Walls.ufo \
                    --without FastTanks.ufo --without Hovercraft.ufo --without Balance.ufo";

fn codes(report: &Value) -> Vec<&str> {
    let findings = report["findings"].as_array().unwrap();
    findings.iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}

#[test]
fn the_demos_base_game_has_no_error_and_fail_on_says_what_counts() {
    let kbot = with_demo();
    mount(&kbot, &format!("check game {BASE}")).exits(0).prints("0 errors");
    mount(&kbot, &format!("check game {BASE} --fail-on warning")).exits(1);
    mount(&kbot, "check game --fail-on new").exits(2).complains("--with");

    kbot.work.file("fine/readme.txt", "").file("bad/weapons/zap.tdf", "[ZAP]{ID=1;}");
    mount(&kbot, "check game --with fine").exits(1);
    mount(&kbot, "check game --with fine --fail-on new").exits(0);
    mount(&kbot, "check game --with bad --fail-on new").exits(1);
}

#[test]
fn a_finding_says_what_stops_and_shows_its_chain() {
    let report = mount(&with_demo(), "check game --code feature-missing-model --json").json();
    let finding = &report["findings"][0];
    assert_eq!(finding["stops"], "every-battle");
    assert_eq!(
        finding["chain"],
        json!([
            "CORBOAR",
            "Corpse CORBOAR_dead",
            "featuredead CORBOAR_heap",
            "objects3d/bigscrap.3do"
        ])
    );
}

#[test]
fn notes_stay_out_of_the_text_and_the_json_unless_they_are_asked_for() {
    let kbot = with_demo();
    kbot.work.archive("game/Parked/old.ufo", &[("readme.txt", "")]);
    for flags in ["--all", "--json"] {
        assert!(!mount(&kbot, &format!("check game {flags}")).stdout.contains("old.ufo"));
        mount(&kbot, &format!("check game {flags} --notes")).prints("Parked/old.ufo");
    }
}

#[test]
fn source_lists_what_an_archive_has_a_part_in_and_refuses_an_unknown_name() {
    let kbot = with_demo();
    let report = mount(&kbot, "check game --source hovercraft --json").json();
    assert_eq!(codes(&report), ["weapon-id-clash", "map-missing-feature", "button-clash"]);
    mount(&kbot, "check game --source typo.ufo").exits(1).complains("no archive named typo.ufo");
}

#[test]
fn a_mod_as_the_operand_is_checked_in_the_game_that_is_at_hand() {
    let kbot = with_demo();
    kbot.work.archive("zap.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=1;}")]);
    kbot.work.file("work/weapons/zap.tdf", "[ZAP]{ID=1;}");
    for line in ["check zap.ufo -C game", "check work -C game"] {
        let run = mount(&kbot, line).exits(1).prints("would mount as").prints("New: 1 error");
        assert!(
            !run.stdout.contains("loose") && !run.stdout.contains("mount fix"),
            "{}",
            run.stdout
        );
    }
    mount(&kbot, "check game/FastTanks.ufo")
        .prints("in place of the one installed")
        .prints("CORHARE");

    kbot.run(&["ctx", "add", "game", "--alias", "ta", "--game", "totala"]).exits(0);
    mount(&kbot, "check work").prints("Give ZAP a free ID");
}

#[test]
fn a_mod_with_no_game_at_hand_is_checked_on_its_own_and_says_what_is_held_back() {
    let kbot = kbot!();
    kbot.work.file("work/weapons/zap.tdf", "[ZAP]{ID=1;model=shell;}");
    let run = mount(&kbot, "check work")
        .exits(0)
        .complains("on its own")
        .prints("--held-back lists them");
    assert!(!run.stdout.contains("shell.3do"));
    mount(&kbot, "check work --held-back")
        .exits(0)
        .prints("held back: error[weapon-missing-model]");
}

#[test]
fn every_missing_feature_of_a_map_is_in_the_json() {
    let kbot = with_demo();
    let names = ["A", "B", "C", "D", "E", "F", "G", "H"];
    kbot.work.archive("game/a.ufo", &[("maps/Reed Delta.tnt", hapi_testkit::assets::tnt(&names))]);
    let report = mount(&kbot, "check game --code map-missing-feature --json").json();
    assert_eq!(report["findings"][0]["names"], json!(names));
}

#[test]
fn an_installed_mod_that_is_not_mended_still_has_its_new_errors() {
    let kbot = with_demo();
    kbot.work.file("zap/weapons/zap.tdf", "[ZAP]{ID=1;}");
    let new_errors = || mount(&kbot, "check game --with zap --json").json()["new_errors"].clone();
    assert_eq!(new_errors(), 1);
    kbot.run(&["hpi", "pack", "zap", "-t", "game/ZAP.ufo"]).exits(0);
    assert_eq!(new_errors(), 1);
}
