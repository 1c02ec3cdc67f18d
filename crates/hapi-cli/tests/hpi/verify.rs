use hapi_testkit::raw::{Body, Chunk, Item, V1};
use serde_json::json;

use crate::{Hpi, sample, with_archive, with_sample};

#[test]
fn a_sound_archive_is_one_line() {
    assert_eq!(with_sample().hpi("verify a.ufo").exits(0).stdout, "a.ufo: ok, 4 files, 15 B\n");
}

#[test]
fn each_damaged_member_is_named_and_the_other_archives_are_still_verified() {
    let kbot = with_sample();
    kbot.work.file(
        "b.ufo",
        V1::of([Item::damaged("x"), Item::lz77("y", "1"), Item::damaged("z")]).bytes(),
    );
    let run = kbot.hpi("verify absent b.ufo a.ufo").exits(1);
    let run = run.complains("b.ufo: x: damaged: chunk 1: the checksum").complains("b.ufo: z: ");
    run.prints("b.ufo: 2 of 3 files damaged\na.ufo: ok");

    let report = kbot.hpi("verify absent b.ufo a.ufo --json").exits(1).json();
    let [absent, damaged, sound] = [0, 1, 2].map(|index| &report["archives"][index]);
    assert_eq!(json!([absent["ok"], damaged["ok"], sound["ok"]]), json!([false, false, true]));
    assert!(absent["error"].is_string());
    assert_eq!(damaged["damaged"][1]["member"], "z");
    assert_eq!(json!([sound["archive"], sound["files"], sound["bytes"]]), json!(["a.ufo", 4, 15]));
}

#[test]
fn a_flaw_that_the_game_overlooks_is_mentioned_and_repack_mends_it() {
    let text = "map ".repeat(100);
    let mut chunk = Chunk::zlib(&text);
    chunk.payload.truncate(chunk.payload.len() - 4);
    let kbot = with_archive(
        V1::of([Item::new("a.tnt", &text, Body::Chunks(vec![chunk.bytes()]))]).bytes(),
    );
    kbot.hpi("verify a.ufo").exits(0).prints("no Adler-32, which the game overlooks: a.tnt");
    let quirks = || kbot.hpi("verify a.ufo --json").exits(0).json()["archives"][0]["quirks"].take();
    assert_eq!(quirks(), json!({"a zlib stream has no Adler-32": ["a.tnt"]}));

    kbot.hpi("repack a.ufo -t a.ufo").exits(0);
    assert_eq!((quirks(), kbot.members("a.ufo")), (json!({}), vec![format!("a.tnt={text}")]));
}

#[test]
fn a_sound_archive_that_the_game_would_ignore_says_so() {
    let kbot = with_archive(V1 { trailer: Vec::new(), ..sample() }.bytes());
    kbot.hpi("verify a.ufo").exits(0).prints("a.ufo: ok").prints("TA 3.1c would mount: no");
    let report = kbot.hpi("verify a.ufo --json").json();
    assert_eq!(report["archives"][0]["game_mount"]["reason"], "no-trailer");
}
