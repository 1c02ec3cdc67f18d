//! What is not mounted, and the advice that goes with it.

use hapi_testkit::raw::{Item, V1};

use super::*;

/// A zip file with one stored member, built by hand.
fn zip_of(name: &str, bytes: &[u8]) -> Vec<u8> {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    let crc = !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let (size, name_len) = (bytes.len() as u32, name.len() as u32);
    let fields: Vec<u8> = words(&[0, 0x0021_0000, crc, size, size, name_len]);
    let member = [b"PK\x03\x04\x0A\0", &fields[..], name.as_bytes(), bytes].concat();
    let entry = [b"PK\x01\x02\x0A\0\x0A\0", &fields[..], &[0; 14], name.as_bytes()].concat();
    let end = words(&[0x0605_4B50, 0, 0x0001_0001, entry.len() as u32, member.len() as u32]);
    [member, entry, end, vec![0; 2]].concat()
}

fn archive_of(files: usize) -> Vec<u8> {
    V1::of((0..files).map(|number| Item::stored(format!("{number}.txt"), ""))).bytes()
}

#[test]
fn a_zip_and_a_misnamed_archive_are_listed_and_with_takes_the_zip() {
    let kbot = with_game();
    kbot.work.archive("game/Hover.ufo.txt", &[("units/a.fbi", "hover")]);
    kbot.work.file("game/CoolMod.zip", zip_of("Cool.ufo", &kbot.work.read("game/Hover.ufo.txt")));
    (mount(&kbot, "archives game").exits(0).prints("3 not mounted"))
        .prints("holds Cool.ufo")
        .prints("rename it to Hover.ufo");
    mount(&kbot, "which units/a.fbi -C game").prints("Hover.ufo.txt");
    assert_eq!(mount(&kbot, "cat units/a.fbi -C game --with game/CoolMod.zip").stdout, "hover");
}

#[test]
fn one_of_our_limits_is_not_called_the_games_refusal() {
    let kbot = with_game();
    kbot.work.archive("game/deep.ufo", &[("a/b/c/d/e.txt", "")]);
    let run = mount(&kbot, "archives game --limit depth=3").exits(0);
    assert!(!run.prints("the game may").prints("--limit depth=").stdout.contains("Remove"));
    mount(&kbot, "flatten game out --limit depth=3").exits(1).complains("deep.ufo");
}

#[test]
fn skipped_archives_count_against_the_entries_limit() {
    let kbot = with_game();
    for name in ["a", "b", "c"] {
        kbot.work.file(format!("game/Backup/{name}.ufo"), archive_of(60));
    }
    let run = mount(&kbot, "which 0.txt -C game --limit entries=100 --json");
    let report = run.complains("did not look inside 2 skipped archives").json();
    assert_eq!(column(&report["skipped_copies"], "name"), ["a.ufo"]);
    assert_eq!(column(&report["not_searched"], "source"), ["b.ufo", "c.ufo"]);
}

#[test]
fn a_mod_is_detected_by_its_first_archive_together_with_its_folders() {
    for (archive, folder, profile) in [
        ("ProTA.gp3", "weaponP", "prota"),
        ("ProTA.gp3", "DownloadsP", "prota-4.5"),
        ("ProTA.gp3", "weapons", "3.1c"),
        ("may31.gp3", "downloadsM", "mayhem-10.9.2"),
    ] {
        let kbot = with_game();
        kbot.work.archive(format!("game/{archive}"), &[(&format!("{folder}/a.tdf"), "")]);
        assert_eq!(mount(&kbot, "archives game --json").json()["profile"], profile);

        let stock = mount(&kbot, "archives game --profile 3.1c --json").json();
        let skipped = stock["skipped_archives"].as_array().unwrap();
        let skipped = skipped.iter().find(|skipped| skipped["name"] == archive).unwrap();
        match profile {
            "3.1c" => assert!(skipped["remedy"].as_str().unwrap().contains("leave it as it is")),
            _ => assert_eq!(skipped["action"]["profile"], profile),
        }
    }
}

#[test]
fn with_and_disc_take_wildcards() {
    let kbot = with_game();
    kbot.work.archive("new/a.ufo", &[("a", "")]).archive("new/b.UFO", &[("b", "")]);
    kbot.work.archive("cd1/c.hpi", &[("c", "")]).archive("cd2/d.hpi", &[("d", "")]);
    let report = mount(&kbot, "archives game --with new/*.ufo --disc cd? --json").json();
    let names = ["a.ufo", "b.UFO", "mod.ufo", "base.hpi", "c.hpi", "d.hpi"];
    assert_eq!(column(&report["mount_order"], "name"), names);
}

#[test]
fn a_language_is_a_plain_word() {
    let kbot = with_game();
    mount(&kbot, "stats game --language German").exits(0);
    mount(&kbot, "stats game --language ../x").exits(2).complains("such as german");
}
