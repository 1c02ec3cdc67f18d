use hapi_testkit::kbot;
use hapi_testkit::raw::{Item, V1};
use serde_json::json;

use crate::{Hpi, args, sample, with_archive, with_sample};

#[test]
fn everything_goes_to_the_folder_named_extracted() {
    let kbot = with_sample();
    kbot.hpi("extract a.ufo").exits(0).prints("Wrote 4 files (15 B) in extracted");
    let below = [
        "",
        "Units/",
        "Units/ZEUS.fbi",
        "Units/arm.FBI",
        "maps/",
        "maps/[V] Map.ota",
        "maps/empty/",
        "read.me",
    ];
    assert_eq!(kbot.work.listing()[1..], below.map(|path| format!("extracted/{path}")));
    assert_eq!(kbot.work.read("extracted/Units/arm.FBI"), b"arm");
}

#[test]
fn the_glob_and_the_patterns_add_up_and_verbose_lists_the_files() {
    let kbot = with_sample();
    let run = kbot.run(&["hpi", "extract", "a.ufo", "[v] map.ota", "-p", "z*", "-v", "-t", "x/y"]);
    run.exits(0).prints("Units/ZEUS.fbi\nmaps/[V] Map.ota\nWrote 2 files");
    assert_eq!(kbot.work.read("x/y/maps/[V] Map.ota"), b"map");
}

#[test]
fn a_pattern_that_matches_nothing_exits_1_and_the_others_are_still_written() {
    let kbot = with_sample();
    kbot.hpi("extract a.ufo units").exits(1).complains(r#"a whole folder "units/**""#);
    assert_eq!(kbot.work.listing(), ["a.ufo"]);
    kbot.hpi("extract a.ufo -p *.none -p *.me")
        .exits(1)
        .complains("*.none")
        .prints("Wrote 1 file ");
}

#[test]
fn stdin_is_read_only_when_asked_for_and_may_be_followed_by_a_glob() {
    for (line, files) in
        [("- *.fbi", 2), ("--stream *.fbi", 2), ("--stream - *.fbi", 2), ("--stream", 4)]
    {
        let run = kbot!().run_with_input(&args(&format!("extract {line}")), sample().bytes());
        run.exits(0).prints(&format!("Wrote {files} files"));
    }
    kbot!()
        .run_with_input(&args("extract"), sample().bytes())
        .exits(2)
        .complains("name an archive");
}

#[test]
fn an_edited_file_is_kept_and_exits_1_until_it_is_forced() {
    let kbot = with_sample();
    kbot.hpi("extract a.ufo -t out").exits(0);
    kbot.hpi("extract a.ufo -t out").exits(0).prints("4 already there");

    kbot.work.file("out/read.me", "mine");
    kbot.hpi("extract a.ufo -t out").exits(1).complains("read.me").complains("--force");
    assert_eq!(kbot.work.read("out/read.me"), b"mine");
    kbot.hpi("extract a.ufo -t out -f").exits(0).prints("Wrote 1 file ");
    assert_eq!(kbot.work.read("out/read.me"), b"hello");
}

#[test]
fn damaged_and_unsafe_members_are_named_and_the_others_are_written() {
    let items = [
        Item::damaged("bad"),
        Item::stored("../up", ""),
        Item::stored("ok", "1"),
        Item::stored("ok", "22"),
    ];
    let kbot = with_archive(V1::of(items).bytes());
    let run = kbot.hpi("extract a.ufo -t out --json").exits(1).complains("a.ufo: bad: damaged");
    let report = run.complains("a.ufo: ../up: ").complains("passed over 1 member").json();
    assert_eq!(kbot.work.listing(), ["a.ufo", "out/", "out/ok"]);

    let counts = ["written", "bytes_written", "unchanged", "shadowed"].map(|key| &report[key]);
    assert_eq!(json!(counts), json!([1, 2, 0, 1]));
    let failure = &report["failures"][1];
    assert_eq!(json!([failure["file"], failure["member"]]), json!(["a.ufo", "bad"]));
    assert!(failure["cause"].as_str().unwrap().contains("checksum"));
}

#[test]
fn a_job_past_the_total_size_writes_nothing() {
    let kbot = with_sample();
    kbot.hpi("extract a.ufo --limit total-size=14").exits(1).complains("total-size limit");
    assert_eq!(kbot.work.listing(), ["a.ufo"]);
    kbot.hpi("extract a.ufo --limit total-size=15 -j 1").exits(0);
}
