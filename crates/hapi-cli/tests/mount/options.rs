//! The options that say what to mount.

use super::*;

fn mount_order(kbot: &Kbot, args: &str) -> String {
    let report = mount(kbot, &format!("archives --json {args}")).exits(0).json();
    column(&report["mount_order"], "name").join(" ")
}

#[test]
fn the_folder_is_the_operand_or_the_option_or_the_current_one() {
    let kbot = with_game();
    kbot.work.archive("here.ufo", &[("a", "")]);
    assert_eq!(mount_order(&kbot, "game"), "mod.ufo base.hpi");
    assert_eq!(mount_order(&kbot, "--dir game"), "mod.ufo base.hpi");
    assert_eq!(mount_order(&kbot, "-j 1"), "here.ufo");
    mount(&kbot, "archives game -C game").exits(2).complains("once");
}

#[test]
fn a_game_folder_given_to_a_command_that_takes_none_gets_a_tip() {
    let kbot = with_game();
    mount(&kbot, "which a.txt game").exits(2).complains("put -C before it");
    assert!(!mount(&kbot, "which a.txt b.txt").exits(2).stderr.contains("-C"));
}

#[test]
fn a_folder_that_is_missing_or_an_archive_is_an_error() {
    let kbot = with_game();
    mount(&kbot, "archives nowhere").exits(1).complains("nowhere");
    mount(&kbot, "archives game --disc nowhere").exits(1).complains("nowhere");
    mount(&kbot, "archives game --with nowhere.ufo").exits(1).complains("nowhere.ufo");
    mount(&kbot, "archives game --without nowhere.ufo").exits(1).complains("nowhere.ufo");
    mount(&kbot, "archives game/mod.ufo").exits(1).complains("name the folder");
}

#[test]
fn with_without_and_disc_change_the_mount_and_not_the_folder() {
    let kbot = with_game();
    kbot.work.archive("new.ccx", &[("a", "")]).archive("cd/a.hpi", &[("a", "")]).file("work/a", "");
    let args = "game --with new.ccx --with work --without MOD.UFO --disc cd";
    assert_eq!(mount_order(&kbot, args), "new.ccx work.ufo base.hpi a.hpi");
    assert_eq!(mount_order(&kbot, "game"), "mod.ufo base.hpi");
}

#[test]
fn a_skipped_archive_outside_the_game_folder_is_shown_by_its_host_path() {
    let kbot = with_game();
    kbot.work.file("downloads/new.ufo", "");
    mount(&kbot, "archives game --with downloads/new.ufo").exits(0).prints("  downloads/new.ufo\n");
}

#[test]
fn the_game_the_order_the_profile_and_the_first_scan_can_be_chosen() {
    let kbot = kbot!();
    for name in ["a.hpi", "b.hpi", "rev31.gp3", "TAESC.gp3"] {
        kbot.work.archive(name, &[("a", "")]);
    }
    kbot.work.file("unitsE/a.fbi", "");
    mount(&kbot, "archives").prints("profile escalation (TAESC.gp3 is present)");
    assert_eq!(mount_order(&kbot, "--profile 3.1c"), "rev31.gp3 a.hpi b.hpi");
    assert_eq!(mount_order(&kbot, "--game takingdoms"), "TAESC.gp3 rev31.gp3 b.hpi a.hpi");
    assert_eq!(mount_order(&kbot, "--game takingdoms --order newest"), "a.hpi b.hpi");

    for slot in 3..=11 {
        kbot.work.archive(format!("m{slot:02}.hpi"), &[("a", "")]);
    }
    mount(&kbot, "archives --first-scan").exits(0).prints("  m11.hpi\n").prints("[mount-limit]");
}

#[test]
fn a_diff_of_two_archives_obeys_the_limits() {
    let (kbot, diff) = (with_game(), "diff game/base.hpi game/base.hpi");
    mount(&kbot, diff).exits(0);
    mount(&kbot, &format!("{diff} --limit entries=1")).exits(1).complains("entries limit");
    mount(&kbot, &format!("{diff} --limit total-size=1")).exits(1).complains("total-size limit");
}
