use hapi_testkit::kbot;

use crate::{mount, with_demo};

#[test]
fn fix_writes_one_archive_after_which_the_clash_is_gone() {
    let kbot = with_demo();
    mount(&kbot, "fix game --dry-run").exits(0).prints("Would write");
    assert!(!kbot.work.join("game/0-weapon-ids.ufo").exists());
    mount(&kbot, "fix game").exits(0).prints("0-weapon-ids.ufo, which renumbers 1 weapon");
    assert_eq!(
        mount(&kbot, "defs weapons SKATE_GUN -C game --json").json()["definitions"][0]["id"],
        255
    );
    mount(&kbot, "fix game").exits(0).prints("nothing to write");
}

#[test]
fn fix_refuses_a_name_that_would_lose_and_a_file_that_exists() {
    let kbot = with_demo();
    mount(&kbot, "fix game -t game/zzz.ufo").exits(1).complains("would lose to Hovercraft.ufo");
    assert!(!kbot.work.join("game/zzz.ufo").exists());
    mount(&kbot, "fix game -t Clash.ufo").exits(0).complains("has to go in the game folder");
    mount(&kbot, "fix game -t Clash.ufo").exits(0);
    kbot.work.file("Clash.ufo", "something else");
    mount(&kbot, "fix game -t Clash.ufo").exits(1).complains("Clash.ufo: this file exists");
}

#[test]
fn a_fix_for_other_mods_than_those_installed_stays_out_of_the_game_folder() {
    let kbot = with_demo();
    kbot.work.archive("mine.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=2;}")]);
    for (change, target) in [("--with mine.ufo", "0.ufo"), ("--without balance.ufo", "1.ufo")] {
        mount(&kbot, &format!("fix game {change}")).exits(2).complains("--dry-run, or -t FILE");
        mount(&kbot, &format!("fix game {change} --dry-run")).exits(0).prints("Would write");
        mount(&kbot, &format!("fix game {change} -t {target}")).exits(0).prints("Wrote");
    }
    assert!(!kbot.work.join("game/0-weapon-ids.ufo").exists());
}

#[test]
fn fix_fails_on_what_it_cannot_fix_and_says_why() {
    let kbot = kbot!();
    kbot.work.archive("cc.ccx", &[("weapons/x.tdf", "[ZAP]{ID=1;} [ZIP]{ID=1;}")]);
    mount(&kbot, "fix").exits(1).prints("Still lost").prints("ZAP").prints("loses to every .ccx");
    assert_eq!(mount(&kbot, "fix --json").json()["unfixed"][0]["reason"], "out-of-reach");
}

#[test]
fn a_playable_tree_is_the_same_game_and_a_plain_one_says_that_it_is_not() {
    let kbot = with_demo();
    let run = mount(&kbot, "flatten game play --playable")
        .exits(0)
        .prints("51 definitions, none changed");
    assert!(!run.stderr.contains("not for playing"));
    mount(&kbot, "diff game play").exits(0);
    assert_eq!(mount(&kbot, "flatten game play --playable --json").exits(0).json()["written"], 0);

    let run = mount(&kbot, "flatten game flat").exits(0);
    assert!(run.stderr.lines().last().unwrap().contains("not for playing"));
    mount(&kbot, "diff game flat").exits(1).prints("feature CarScar05");
    assert!(
        !mount(&kbot, "flatten game sounds -p *.wav").exits(0).stderr.contains("not for playing")
    );
}

#[test]
fn a_playable_flatten_fails_if_a_definition_changed() {
    mount(&with_demo(), "flatten game play --playable --exclude weapons")
        .exits(1)
        .prints("3 definitions changed");
}

#[test]
fn a_playable_flatten_names_what_else_in_the_target_the_game_would_load() {
    let kbot = with_demo();
    kbot.work.archive("play/rev31.gp3", &[("weapons/lasers.tdf", "[DEMO_LASER]{ID=1;range=1;}")]);
    kbot.work.file("play/objects3d/old.3do", "left over");
    let run = mount(&kbot, "flatten game play --playable")
        .exits(1)
        .prints("weapon DEMO_LASER")
        .prints("weapons/lasers.tdf (rev31.gp3)")
        .prints("objects3d/old.3do (disk)");
    assert!(!run.stdout.contains("none changed"));
}

#[test]
#[cfg(unix)]
fn a_playable_flatten_packs_nothing_from_behind_a_link_that_leads_outside() {
    let kbot = with_demo();
    kbot.work.file("secret.txt", "[Secret]{}").file("game/features/a.tdf", "");
    kbot.work.link("game/features/secret.tdf", "../../secret.txt");
    mount(&kbot, "flatten game play --playable").exits(1).complains("--follow-links");
    mount(&kbot, "defs features secret -C play").exits(1);
}

#[test]
fn a_folder_with_no_game_is_not_called_playable() {
    let kbot = kbot!();
    kbot.work.file("empty/notes.txt", "no game");
    mount(&kbot, "flatten empty play --playable").exits(1).complains("there is no game here");
}
