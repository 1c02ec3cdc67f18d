use std::fs::File;
use std::time::UNIX_EPOCH;

use hapi_archive::{Key, Method, Version};
use hapi_testkit::raw::{TRAILER, word_at};
use hapi_testkit::{Kbot, Random, Run, kbot};
use serde_json::json;

use crate::{Hpi, args};

/// A folder `mod` with one file that compresses.
fn with_mod() -> Kbot {
    let kbot = kbot!();
    kbot.work.file("mod/a", Random(1).compressible(5000)).date("mod/a", 1000);
    kbot
}

/// Packs `mod` as `m.ufo`, checks the file's bytes, and returns the archive's.
#[track_caller]
fn pack(kbot: &Kbot, options: &str) -> Vec<u8> {
    kbot.hpi(format!("pack mod -t m.ufo {options}").trim_end()).exits(0);
    assert!(kbot.archive("m.ufo").tree().read("a").unwrap() == kbot.work.read("mod/a"));
    kbot.work.read("m.ufo")
}

#[test]
fn entries_go_in_upper_cased_name_order_with_empty_files_and_folders() {
    let kbot = kbot!();
    kbot.work.file("mod/a_b", "3").file("mod/Z/mask", "").file("mod/ab", "1").file("mod/AC", "2");
    std::fs::create_dir(kbot.work.join("mod/empty")).unwrap();
    let run = kbot.hpi("pack mod -t new/m.ufo").exits(0).prints("Packed 4 files into new/m.ufo");
    assert_eq!(run.prints("%)").prints("TA 3.1c would mount: yes").stderr, "");
    assert_eq!(kbot.members("new/m.ufo"), ["ab=1", "AC=2", "a_b=3", "Z/mask="]);
    assert!(kbot.archive("new/m.ufo").tree().get("empty").unwrap().is_dir());
}

#[test]
fn the_version_the_method_and_the_key_follow_the_options() {
    let kbot = with_mod();
    for (options, expected) in [
        ("", (Version::V1, Method::Lz77, 0xBF)),
        ("--method zlib --compression 9 --key 0x7d", (Version::V1, Method::Zlib, 0x7D)),
        ("--method none --key 0", (Version::V1, Method::Stored, 0)),
        ("--best --key 125", (Version::V1, Method::Lz77, 125)),
        ("--format v2", (Version::V2, Method::Zlib, 0)),
        ("--format V2 --method LZ77 --compression 0", (Version::V2, Method::Lz77, 0)),
    ] {
        assert!(pack(&kbot, options).ends_with(TRAILER));
        let archive = kbot.archive("m.ufo");
        let Key(key) = archive.header().key();
        assert_eq!((archive.version(), archive.method(), key), expected, "{options}");
    }
}

#[test]
fn more_effort_gives_a_smaller_archive_and_threads_change_nothing() {
    let kbot = with_mod();
    let zlib = |effort| pack(&kbot, &format!("--method zlib {effort}")).len();
    assert!(
        zlib("--compression 9") < zlib("--compression 1")
            && zlib("--best") < zlib("--compression 1")
    );
    assert!(pack(&kbot, "-j 1") == pack(&kbot, "-j 4"));
}

#[test]
fn chunks_are_scrambled_unless_that_is_turned_off() {
    let kbot = with_mod();
    for (option, flag) in [("", 1), ("--encode-chunks", 1), ("--encode-chunks=false", 0)] {
        let bytes = pack(&kbot, &format!("--key 0 {option}"));
        assert_eq!(bytes[word_at(&bytes, 8) as usize + 4 + 6], flag, "{option}");
    }
}

#[test]
fn the_trailer_can_be_changed_or_with_a_warning_left_off() {
    let (kbot, text) = (with_mod(), "My mod. Copyright 2001 Cavedog Entertainment");
    kbot.run(&["hpi", "pack", "mod", "-t", "m.ufo", "--trailer", text])
        .exits(0)
        .prints("mount: yes");
    assert!(kbot.work.read("m.ufo").ends_with(text.as_bytes()));
    let run = kbot.hpi("pack mod -t m.ufo --no-trailer").exits(0);
    run.prints("TA 3.1c would mount: no").complains("warning: without its trailer");
}

#[test]
fn wrong_options_exit_2_and_write_nothing() {
    let kbot = with_mod();
    for options in [
        "--key 255",
        "--key 256",
        "--format v2 --key 1",
        "--format v3",
        "--method zip",
        "--compression 10",
        "--compression 5 --best",
        "--trailer mine",
        "--date yesterday",
        "--date 1969-12-31",
        "-j 0",
    ] {
        kbot.hpi(&format!("pack mod -t m.ufo {options}")).exits(2);
    }
    kbot.hpi("pack mod --json").exits(2);
    assert_eq!(kbot.work.listing(), ["mod/", "mod/a"]);
}

#[test]
fn version_2_dates_come_from_the_flag_then_the_environment_then_the_files() {
    let kbot = with_mod();
    for (option, epoch, expected) in [
        ("", "", 1000),
        ("", "2000", 2000),
        (" --date 3000", "2000", 3000),
        (" --date 1970-01-02", "", 86_400),
        (" --date 1970-01-02T01:00:00+01:00", "", 86_400),
    ] {
        let mut command = kbot.command(&args(&format!("pack mod -t m.hpi --format v2{option}")));
        Run::of(command.env("SOURCE_DATE_EPOCH", epoch))
            .exits(0)
            .prints("-disablecavedogverification");
        let date = kbot.archive("m.hpi").tree().file("a").unwrap().modified().unwrap();
        assert_eq!(date.duration_since(UNIX_EPOCH).unwrap().as_secs(), expected, "{option}");
    }
}

#[test]
fn identical_files_are_stored_once_unless_told_not_to() {
    let kbot = with_mod();
    kbot.work.file("mod/copy", kbot.work.read("mod/a"));
    kbot.hpi("pack mod -t m.ufo").exits(0).prints("1 sharing");
    assert!(
        pack(&kbot, "--method none").len() + 5000 == pack(&kbot, "--method none --no-share").len()
    );
}

#[test]
fn dot_files_excluded_files_and_the_target_are_left_out_and_counted() {
    let kbot = kbot!();
    kbot.work
        .file("mod/a", "1")
        .file("mod/.git/x", "2")
        .file("mod/b.BAK", "")
        .file("mod/m.ufo", "old");
    let line = "pack mod -t mod/m.ufo --exclude *.bak";
    let run = kbot.hpi(&format!("{line} -v")).exits(0).prints("1 left out (dot-files");
    run.prints("a\nPacked 1 file ").prints("    b.BAK\n").prints("1 left out (the target itself)");

    let report = kbot.hpi(&format!("{line} --json")).exits(0).json();
    let expected = json!({
        "archive": "mod/m.ufo", "files": 1, "stored_files": 1, "shared_files": 0,
        "uncompressed_size": 1, "file_size": kbot.work.read("mod/m.ufo").len(), "warnings": [],
        "copied_files": 0, "overridden": [], "dropped": [],
        "game_mount": {"mountable": true, "line": "TA 3.1c would mount: yes"},
        "left_out": {"hidden": [".git"], "excluded": ["b.BAK"], "inputs": [], "target": ["m.ufo"]},
    });
    assert_eq!(report, expected);

    kbot.hpi(&format!("{line} --hidden")).exits(0);
    assert_eq!(kbot.members("mod/m.ufo"), [".git/x=2", "a=1"]);
}

#[test]
fn without_a_target_stdout_gets_the_archive_alone_even_inside_the_folder() {
    let kbot = with_mod();
    let expected = pack(&kbot, "");
    assert!(
        kbot.hpi("pack mod -v").exits(0).complains("Packed 1 file into stdout").bytes == expected
    );

    let redirected = File::create(kbot.work.join("mod/m.ufo")).unwrap();
    Run::of(kbot.command(&args("pack mod")).stdout(redirected)).exits(0);
    assert!(kbot.work.read("mod/m.ufo") == expected);
}

#[test]
fn a_hpi_is_advised_to_be_a_ufo() {
    with_mod().hpi("pack mod -t m.hpi").exits(0).complains("better shipped as a .ufo");
}

#[test]
#[cfg(target_os = "linux")]
fn files_that_differ_by_case_are_both_packed_and_the_one_that_counts_is_named() {
    let kbot = kbot!();
    kbot.work.file("mod/Units/A", "1").file("mod/units/a", "2");
    kbot.hpi("pack mod -t m.ufo").exits(0).complains("it reads units/a");
    assert_eq!(kbot.members("m.ufo"), ["Units/A=1", "Units/a=2"]);
}

#[test]
fn bad_input_exits_1_with_the_cause_and_keeps_the_old_archive_until_it_is_excluded() {
    let fails = |cause, spoil: &dyn Fn(&Kbot)| {
        let kbot = with_mod();
        kbot.work.file("m.ufo", "old").file("mod/bad/fine", "");
        spoil(&kbot);
        let before = kbot.work.listing();
        kbot.hpi("pack mod -t m.ufo").exits(1).complains("bad").complains(cause);
        assert_eq!((kbot.work.listing(), kbot.work.read("m.ufo")), (before, b"old".into()));
        pack(&kbot, "--exclude bad");
    };
    fails("Windows-1252", &|kbot| _ = kbot.work.file("mod/bad/карта", ""));
    fails("255", &|kbot| _ = kbot.work.file(format!("mod/bad/{}", "n".repeat(252)), ""));
    #[cfg(unix)]
    {
        fails("symbolic link leads back", &|kbot| _ = kbot.work.link("mod/bad/loop", ".."));
        fails("No such file", &|kbot| _ = kbot.work.link("mod/bad/broken", "absent"));
        fails("leads outside", &|kbot| _ = kbot.work.link("mod/bad/out", "../.."));
        fails("not a regular file", &|kbot| _ = kbot.work.fifo("mod/bad/pipe"));
    }
}

#[test]
fn a_file_in_place_of_the_folder_points_to_repack() {
    let kbot = with_mod();
    kbot.hpi("pack mod/a -t m.ufo").exits(1).complains("kbot hpi repack");
    kbot.hpi("pack absent -t m.ufo").exits(1).complains("absent");
}

#[test]
#[cfg(unix)]
fn a_link_is_packed_if_it_stays_inside_or_if_asked_for() {
    let kbot = kbot!();
    kbot.work.file("private", "secret").file("mod/a", "1").link("mod/b", "a").link("alias", "mod");
    kbot.hpi("pack alias -t m.ufo").exits(0);
    kbot.work.link("mod/c", "../private");
    for line in ["pack mod -t m.ufo", "pack mod", "repack m.ufo mod -t m.ufo"] {
        let run = kbot.hpi(line).exits(1).complains("mod/c: ").complains("--follow-links");
        assert_eq!(run.stdout, "");
    }
    assert_eq!(kbot.members("m.ufo"), ["a=1", "b=1"]);
    kbot.hpi("pack mod -t m.ufo --follow-links").exits(0);
    assert_eq!(kbot.members("m.ufo"), ["a=1", "b=1", "c=secret"]);
}
