//! `*` and `?` as cmd and PowerShell pass them on: unexpanded.

use hapi_testkit::{Kbot, Run, kbot};

fn with_mods() -> Kbot {
    let kbot = kbot!();
    kbot.work.archive("mod-1.ufo", &[("units/a.fbi", "1"), ("inner.ufo", "")]);
    kbot.work.archive("Mod-2.UFO", &[("units/a.fbi", "2")]).file("other.fbi", "");
    kbot.work.archive("game/totala1.hpi", &[("inner.ufo", ""), ("units/b.fbi", "")]);
    kbot
}

fn run(kbot: &Kbot, line: &str) -> Run {
    kbot.run(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn an_operand_of_any_command_may_have_a_wildcard() {
    let kbot = with_mods();
    run(&kbot, "hpi info *1.ufo").exits(0).prints("mod-1.ufo");
    run(&kbot, "hpi list g*/*.hpi").exits(0).prints("units/b.fbi");
    assert_eq!(run(&kbot, "hpi cat *2.ufo units/a.fbi").exits(0).stdout, "2");
    run(&kbot, "hpi extract --force=true mod-1.??? -t out").exits(0);
    run(&kbot, "hpi pack ou? -t new.ufo").exits(0);
    run(&kbot, "mount archives ga*").exits(0).prints("totala1.hpi");
    run(&kbot, "mount ls units -Cga*").exits(0).prints("b.fbi");
    run(&kbot, "ctx add ga* --alias ta --game totala").exits(0);
}

#[test]
fn a_glob_in_the_game_is_never_matched_against_the_host() {
    let kbot = with_mods();
    run(&kbot, "hpi extract *1.ufo *.fbi -t out").exits(0);
    assert_eq!(kbot.work.read("out/units/a.fbi"), b"1");
    run(&kbot, "hpi list *1.ufo -p *.fbi").exits(0).prints("units/a.fbi");
    run(&kbot, "mount find *.ufo -C game --with *.ufo").exits(0).prints("inner.ufo");

    let piped = kbot.work.read("mod-1.ufo");
    kbot.run_with_input(&["hpi", "extract", "--stream", "*.fbi", "-t", "piped"], piped).exits(0);
    assert_eq!(kbot.work.read("piped/units/a.fbi"), b"1");
}

#[test]
fn several_matches_fill_a_list_or_the_missing_operands_and_nothing_else() {
    let kbot = with_mods();
    for option in ["--with *.ufo", "--with=*.ufo"] {
        let line = format!("mount archives game {option}");
        run(&kbot, &line).exits(0).prints("mod-1.ufo").prints("Mod-2.UFO");
    }
    run(&kbot, "mount diff mod-?.ufo").exits(1).prints("From mod-1.ufo to Mod-2.UFO");
    run(&kbot, "hpi extract *.ufo").exits(2).complains("room for 1: mod-1.ufo, Mod-2.UFO");

    // The second match must not become the folder to write to.
    kbot.work.file("game2/mine", "");
    run(&kbot, "mount flatten game*").exits(2).complains("game* matches 2 names");
}

#[test]
fn a_wildcard_picks_no_target_and_no_hidden_folder_and_takes_brackets_as_they_are() {
    let kbot = with_mods();
    kbot.work.file("parts/.git/config", "").archive("parts/[V] a.ufo", &[("a", "")]);
    run(&kbot, "hpi verify parts/[V]*").exits(0).prints("[V] a.ufo: ok");
    run(&kbot, "hpi repack parts/* -t all.ufo").exits(0);
    assert_eq!(run(&kbot, "hpi list all.ufo").stdout, "a\n");

    let before = kbot.work.read("all.ufo");
    run(&kbot, "hpi pack game --force -t al?.ufo");
    assert!(kbot.work.read("all.ufo") == before);
}

#[test]
fn the_shell_expands_them_too() {
    let run = with_mods().run_with_input(&["mount", "game"], "diff mod-?.ufo\nfind *.fbi\n");
    run.prints("From mod-1.ufo to Mod-2.UFO").prints("units/b.fbi");
}
