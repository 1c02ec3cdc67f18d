use std::fs;
use std::path::Path;

use hapi_defs::Code;
use hapi_testkit::kbot;
use serde_json::json;

use crate::{mount, with_demo};

#[test]
fn defs_shows_the_winner_and_what_it_displaced() {
    let kbot = with_demo();
    let report = mount(&kbot, "defs Features carscar05 -C game --json").exits(0).json();
    let [scar] = &report["definitions"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        [&scar["name"], &scar["file"], &scar["source"]],
        ["CarScar05", "features/urban/cars2.tdf", "worlds.hpi"]
    );
    assert_eq!(scar["displaced"][0]["file"], "features/urban/cars.tdf");
    mount(&kbot, "defs units ARM* -C game").exits(0).prints("6 units in force under profile 3.1c");
}

#[test]
fn defs_finds_a_lost_weapon_under_its_rival_and_fails_for_a_dropped_unit() {
    let kbot = with_demo();
    mount(&kbot, "defs weapons skate_gun -C game")
        .exits(0)
        .prints("DEMO_CANNON")
        .prints("over SKATE_GUN");
    mount(&kbot, "defs units CORHARE -C game")
        .exits(1)
        .complains("(FastTanks.ufo), but the game refuses its Copyright");
    mount(&kbot, "defs sounds -C game").exits(2);
}

#[test]
fn defs_names_the_skipped_archive_that_holds_a_missing_unit() {
    let run = mount(&with_demo(), "defs units armswift -C game --json")
        .exits(1)
        .complains("units/ARMSWIFT.fbi is in Gunship.ufo, which is not mounted");
    assert_eq!(run.json()["definitions"], json!([]));
}

#[test]
fn defs_takes_a_title_where_no_name_matches() {
    let kbot = kbot!();
    let weapons = "[ZAP]{ID=1;name=Bolt;} [GUN]{ID=2;name=Zapper;}";
    kbot.work.archive("mod.ufo", &[("weapons/x.tdf", weapons)]);
    mount(&kbot, "defs weapons zapper").exits(0).prints("GUN").prints("1 weapon");
    mount(&kbot, "defs weapons zap*").exits(0).prints("Bolt").prints("1 weapon");
}

#[test]
fn defs_outside_a_game_says_how_to_name_one() {
    mount(&kbot!(), "defs units").exits(1).complains("no game here").complains("-C");
    mount(&with_demo(), "defs units game").exits(1).complains("game, which holds .hpi files");
}

#[test]
fn check_gives_each_finding_a_place_a_message_and_a_remedy() {
    let kbot = with_demo();
    mount(&kbot, "check game")
        .exits(1)
        .prints("error[unit-copyright]")
        .prints("units/CORHARE.fbi:9 (FastTanks.ufo)")
        .prints("kbot mount fix game")
        .prints("it mounts after all the others")
        .prints("9 errors, 7 warnings");
    let report = mount(&kbot, "check game --code weapon-id-clash --json").exits(1).json();
    let [clash] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    let keys = ["code", "severity", "path", "source", "line"].map(|key| &clash[key]);
    assert_eq!(
        json!(keys),
        json!(["weapon-id-clash", "error", "weapons/skate.tdf", "Hovercraft.ufo", 3])
    );
    assert!(["message", "remedy", "source_path"].iter().all(|key| clash[key].is_string()));
    mount(&kbot, "check game --code nope").exits(2).complains("weapon-id-clash");
}

#[test]
fn warnings_alone_do_not_fail_a_check() {
    let kbot = kbot!();
    kbot.work.archive("mod.ufo", &[("weapons/x.tdf", "[ZAP\x1b]{}")]);
    mount(&kbot, "check").exits(0).prints("0 errors, 2 warnings").prints("ZAP\\u{1b} has no ID");
}

#[test]
fn a_folder_of_500_mods_fits_on_a_screen() {
    let kbot = kbot!();
    for number in 0..500 {
        let weapon = (format!("weapons/{number}.tdf"), format!("[W{number}]{{ID=1;}}"));
        kbot.work.archive(format!("mod{number:03}.ufo"), &[(&weapon.0, weapon.1)]);
    }
    let run = mount(&kbot, "check")
        .exits(1)
        .prints("and 491 more, in mod008.ufo (1)")
        .prints("and 487 other");
    assert!(run.stdout.lines().count() < 40, "{}", run.stdout);
    mount(&kbot, "check --all").prints("mod498.ufo");
}

#[test]
fn with_a_work_folder_check_and_conflicts_are_a_preflight() {
    let kbot = with_demo();
    kbot.work
        .file("mine/weapons/lasers.tdf", "[DEMO_LASER]{ID=1;}")
        .file("mine/weapons/zap.tdf", "[ZAP]{}");
    kbot.work.file("mine/sounds/ready.wav", "quiet");
    for (command, code) in [("check", 1), ("conflicts", 0)] {
        mount(&kbot, &format!("{command} game --with mine"))
            .exits(code)
            .prints("mine.ufo would mount as archive 7 of 20 (.ufo), after Hovercraft.ufo")
            .prints("2 of its 3 files win their path")
            .prints("It loses to rev31.gp3 on 1 file")
            .prints("It overrides totala1.hpi on 1 file");
    }
    let run = mount(&kbot, "check game --with mine")
        .prints("ZAP has no ID")
        .prints("New: 0 errors, 2 warnings");
    assert!(!run.stdout.contains("unit-copyright"));
    let report = mount(&kbot, "check game --with mine --json").json();
    assert_eq!([&report["new_errors"], &report["new_warnings"]], [0, 2]);
    assert!(mount(&kbot, "check game --json").json().get("new_errors").is_none());
}

#[test]
fn check_and_fix_in_the_games_parent_name_the_game() {
    let kbot = with_demo();
    for command in ["check", "fix"] {
        mount(&kbot, command)
            .exits(1)
            .complains("no game here")
            .complains("game, which holds .hpi");
    }
}

#[test]
fn a_preflight_names_the_hpi_that_loses_its_slot() {
    let kbot = with_demo();
    kbot.work.archive("mod.hpi", &[("readme.txt", "hello")]);
    mount(&kbot, "conflicts game --with mod.hpi")
        .exits(0)
        .prints("totala2.hpi would be pushed past");
}

#[test]
fn conflicts_are_grouped_by_winner_and_loser() {
    let kbot = with_demo();
    mount(&kbot, "conflicts game").exits(0).prints("Balance.ufo overrides FastTanks.ufo on 1 file");
    mount(&kbot, "conflicts game").prints("7 copies of 5 files overridden");
    let first = &mount(&kbot, "conflicts game --json").json()["conflicts"][0];
    assert_eq!(
        [&first["winner"]["source"], &first["loser"]["source"], &first["paths"][0]],
        ["rev31.gp3", "Balance.ufo", "units/ARMCOM.fbi"]
    );
}

#[test]
fn diff_takes_folders_contexts_and_archives() {
    let kbot = with_demo();
    kbot.run(&["ctx", "add", "game", "--alias", "ours", "--game", "totala"]).exits(0);
    mount(&kbot, "diff ours game").exits(0).prints("are the same");
    mount(&kbot, "diff game/Balance.ufo game/FastTanks.ufo")
        .exits(1)
        .prints("Balance.ufo -> FastTanks.ufo");
    let report = mount(&kbot, "diff game/rev31.gp3 ours --json").exits(1).json();
    assert_eq!(
        [&report["removed"], &report["changed"], &report["identical"]],
        [&json!([]), &json!([]), &json!(3)]
    );
    mount(&kbot, "diff game nowhere").exits(1).complains("no such folder or context");
}

#[test]
fn a_profile_file_drives_the_mount_and_the_loaders() {
    let kbot = with_demo();
    kbot.work.file("mine.toml", "first_archive = 'mine.gp3'\n[folders]\nweapons = 'guns'\n");
    kbot.work.archive("game/mine.gp3", &[("guns/x.tdf", "[ZAP]{ID=1;}")]);
    mount(&kbot, "defs weapons -C game --profile mine.toml")
        .exits(0)
        .prints("1 weapon in force under profile mine");
    kbot.work.file("bad.toml", "\nweapons = 'guns'");
    mount(&kbot, "check game --profile bad.toml")
        .exits(2)
        .complains("line 2: unknown field `weapons`");
    mount(&kbot, "check game --profile nope").exits(2).complains("escalation");
}

#[test]
fn the_manual_lists_every_code_with_its_severity() {
    let manual =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/findings.md"))
            .unwrap();
    for code in Code::ALL {
        let rows = ["", "\\*"].map(|star| format!("| `{code}`{star} | {} |", code.severity()));
        assert!(rows.iter().any(|row| manual.contains(row)), "{code}");
    }
}

#[test]
fn diff_leaves_out_an_archive_that_only_one_side_has() {
    let kbot = hapi_testkit::kbot!();
    kbot.work
        .archive("a/base.hpi", &[("x", "1")])
        .archive("b/base.hpi", &[("x", "1")])
        .archive("b/mine.ufo", &[("x", "2")]);
    mount(&kbot, "diff a b").exits(1);
    mount(&kbot, "diff a b --without mine.ufo").exits(0).prints("are the same");
    mount(&kbot, "diff a b --without typo.ufo").exits(1).complains("cannot leave out typo.ufo");
}
