//! Commands that a user could type by mistake, or in the manner of another system.

use hapi_testkit::raw::{TRAILER, V1};

use crate::{Hpi, sample, with_archive, with_sample};

#[test]
fn pack_keeps_what_it_was_hardly_meant_to_replace() {
    let kbot = with_sample();
    kbot.work.file("mod/a.txt", "a").file("notes.txt", "mine").file("nothing/.git", "");
    let before = kbot.work.read("a.ufo");
    kbot.hpi("pack mod -t notes.txt").exits(1).complains("not an archive");
    kbot.hpi("pack nothing -t a.ufo").exits(1).complains("would lose 4 of its 4 files");
    kbot.hpi("pack mod -t out/").exits(1).complains("this is a folder");
    assert_eq!((kbot.work.read("notes.txt"), kbot.work.read("a.ufo")), (b"mine".to_vec(), before));
}

#[test]
fn a_dash_as_the_target_is_stdout() {
    let kbot = with_sample();
    kbot.work.file("mod/a.txt", "a");
    assert!(kbot.hpi("pack mod -t -").exits(0).bytes.ends_with(TRAILER));
    assert!(!kbot.work.join("-").exists());
}

#[test]
fn a_name_that_the_game_passes_over_gets_a_warning() {
    let kbot = with_sample();
    kbot.hpi("repack a.ufo -t mine.gp3").exits(0).complains("no other .gp3");
    kbot.hpi("repack a.ufo -t map.kmp").exits(0).complains("only if renamed");
    assert_eq!(kbot.hpi("repack a.ufo -t REV31.gp3").exits(0).stderr, "");
}

#[test]
fn an_input_archive_inside_an_input_folder_is_not_packed_as_a_file() {
    let kbot = with_sample();
    kbot.hpi("repack . a.ufo -t new.ufo").exits(0).prints("1 left out (inputs of their own)");
    assert_eq!(kbot.members("new.ufo"), kbot.members("a.ufo"));
}

#[test]
fn a_repair_keeps_the_authors_banner() {
    let banner = b"By Jo. Copyright 1998 Cavedog Entertainment";
    let kbot = with_archive(V1 { trailer: [&banner[..], b"\n"].concat(), ..sample() }.bytes());
    kbot.hpi("repack a.ufo -t a.ufo").exits(0);
    assert!(kbot.work.read("a.ufo").ends_with(banner));
}

#[test]
fn wildcards_that_the_shell_left_alone_are_expanded() {
    let kbot = with_sample();
    kbot.work.file("B.UFO", kbot.work.read("a.ufo"));
    kbot.hpi("verify *.ufo").exits(0).prints("a.ufo: ok").prints("B.UFO: ok");
    kbot.hpi("verify *.ccx").exits(1).complains("*.ccx");
}

#[test]
fn a_pattern_that_ends_in_a_separator_selects_a_folder() {
    let kbot = with_sample();
    assert_eq!(kbot.hpi(r"list a.ufo -p units\").stdout, "Units/ZEUS.fbi\nUnits/arm.FBI\n");
}

#[test]
#[cfg(windows)]
fn a_quotation_mark_that_windows_left_in_a_path_is_pointed_out() {
    with_sample().hpi("info a.ufo\"").exits(1).complains("backslash before a closing one");
}

#[test]
fn a_switch_takes_a_value_as_in_the_go_tool() {
    let kbot = with_sample();
    kbot.work.file("out/read.me", "mine");
    kbot.hpi("extract a.ufo -t out --force=maybe").exits(2);
    kbot.hpi("extract a.ufo -t out --force=false").exits(1);
    kbot.hpi("extract a.ufo -t out --verbose=0 --force=true").exits(0);
    assert_eq!(kbot.work.read("out/read.me"), b"hello");

    kbot.work.file("out/long", "text ".repeat(100));
    let pack = |option| kbot.hpi(&format!("pack out --encode-chunks={option}")).exits(0).bytes;
    assert!(pack("0") == pack("false") && pack("1") == pack("true") && pack("0") != pack("1"));
}

#[test]
fn an_exclude_with_an_unset_variable_for_its_folder_removes_nothing() {
    let kbot = with_sample();
    let before = kbot.work.read("a.ufo");
    for glob in ["/", r"\", "./"] {
        kbot.hpi(&format!("repack a.ufo -t a.ufo --exclude {glob}")).exits(1).complains("nothing");
        assert_eq!(kbot.work.read("a.ufo"), before);
    }
}
