use hapi_testkit::kbot;
use hapi_testkit::raw::{Item, TRAILER, V1, V2};
use serde_json::json;

use crate::{Hpi, args, sample, with_archive, with_sample};

#[test]
fn info_shows_the_key_the_counts_and_the_verdict() {
    let run = with_sample().hpi("info a.ufo").exits(0);
    let run = run.prints("0xBF (mixed in as 0xFE)").prints("4 in 3 folders, 3 compressed");
    assert!(run.stdout.ends_with("\nTA 3.1c would mount: yes\n") && run.stderr.is_empty());
}

#[test]
fn the_json_has_every_documented_key() {
    let bytes = sample().bytes();
    let expected = json!({
        "archive": "a.ufo", "file_size": bytes.len(), "version": 65536, "format": "v1",
        "directory_size": hapi_testkit::raw::word_at(&bytes, 8), "directory_offset": 20,
        "decrypt_key": 0xBF, "total_files": 4, "compressed_files": 3, "unreachable_files": 0,
        "total_folders": 3, "uncompressed_size": 15,
        "game_mount": {
            "mountable": true, "line": "TA 3.1c would mount: yes", "header_key": 0xBF,
            "effective_key": 0xFE, "encrypted": true, "trailer_valid": true,
        },
    });
    assert_eq!(with_archive(bytes).hpi("info a.ufo --json").exits(0).json(), expected);
}

#[test]
fn an_archive_that_the_game_ignores_exits_0_with_the_reason_and_the_remedy() {
    let kbot = with_archive(V1 { trailer: [TRAILER, b"\r\n"].concat(), ..sample() }.bytes());
    let run = kbot.hpi("info a.ufo").exits(0).prints("TA 3.1c would mount: no, ");
    run.prints("followed by 2 extra bytes").prints("\n  kbot hpi repack a.ufo -t a.ufo\n");
    let mount = &kbot.hpi("info a.ufo --json").exits(0).json()["game_mount"];
    assert_eq!((&mount["mountable"], &mount["reason"]), (&json!(false), &json!("no-trailer")));
}

#[test]
fn version_2_gets_a_verdict_from_each_game() {
    let kbot = with_archive(V2::of([Item::zlib("a", "text")]).bytes());
    let run = kbot.hpi("info a.ufo").exits(0).prints("TA 3.1c would mount: no");
    run.prints("TA: Kingdoms would mount: yes, if started with -disablecavedogverification");
    assert_eq!(kbot.hpi("info a.ufo --json").json()["kingdoms_mount"]["mountable"], true);
}

#[test]
fn info_and_list_read_stdin_when_asked_to_or_given_no_path() {
    for (command, expected) in [("info", "would mount: yes"), ("list", "read.me")] {
        for operand in [" -", " --stream", ""] {
            let line = format!("{command}{operand}");
            kbot!().run_with_input(&args(&line), sample().bytes()).exits(0).prints(expected);
        }
        kbot!()
            .run_with_input(&args(command), "PK\x03\x04")
            .exits(1)
            .complains("stdin: a zip file");
        with_sample().hpi(&format!("{command} a.ufo --stream")).exits(2).complains("not both");
    }
}

#[test]
fn every_command_names_a_file_that_it_cannot_read_and_the_cause() {
    let kbot = kbot!();
    kbot.work.file("save.ufo", "HAPIBANK").file("cut.ufo", &sample().bytes()[..30]);
    for (name, cause) in
        [("save.ufo", "a saved game"), ("cut.ufo", "damaged directory"), ("absent.ufo", "")]
    {
        for line in ["info @", "list @", "extract @", "cat @ a", "verify @", "repack @ -t b.ufo"] {
            let run = kbot.hpi(&line.replace('@', name)).exits(1);
            assert_eq!(run.complains(&format!("error: {name}: {cause}")).stdout, "");
        }
    }
    assert_eq!(kbot.work.listing(), ["cut.ufo", "save.ufo"]);
}

#[test]
fn a_refusal_names_the_limit_and_the_flag_that_raises_it() {
    let deep = (0..65).fold(Item::stored("f", ""), |item, _| Item::folder("d", [item]));
    let kbot = with_archive(V1::of([deep]).bytes());
    kbot.hpi("info a.ufo").exits(1).complains("depth limit of 64").complains("--limit depth=128");
    kbot.hpi("info a.ufo --limit depth=65").exits(0);
    kbot.hpi("info a.ufo --limit deep=65").exits(2);
}
