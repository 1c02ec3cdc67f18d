//! Each reason that an archive is not mounted.

use hapi_testkit::raw::{TRAILER, V2, set_word, word_at};
use hapi_vfs::{Group, Limit, Limits, Skipped};

use super::*;

/// Checks that `bytes` as `a.ufo` are skipped, and that the mount goes on without them.
#[track_caller]
fn assert_skipped(bytes: impl AsRef<[u8]>, code: &str, detail: &str, remedy: &str) {
    let folder = game(&["b.ufo"]);
    folder.file("a.ufo", bytes);
    let vfs = mount(&folder);
    assert_eq!(skip_codes(&vfs), [("a.ufo", code)]);
    assert_eq!(texts(&vfs, SHARED), ["b.ufo"]);
    let skipped = &vfs.skipped()[0];
    assert!(skipped.reason().to_string().contains(detail), "{}", skipped.reason());
    assert!(skipped.remedy().advice.contains(remedy), "{}", skipped.remedy());
}

fn with_trailer(trailer: &[u8]) -> Vec<u8> {
    V1 { trailer: trailer.into(), ..V1::of([Item::stored(SHARED, "a.ufo")]) }.bytes()
}

#[test]
fn a_file_that_is_no_archive_is_named_for_what_it_is() {
    let padded = |start: &[u8]| [start, &[0; 64]].concat();
    assert_skipped("", "not-an-archive", "empty", "again");
    assert_skipped("HAPI\0\0", "not-an-archive", "too short", "again");
    assert_skipped(padded(b"<html>"), "not-an-archive", "does not start with", "again");
    assert_skipped(padded(b"HAPIBANK"), "not-an-archive", "saved game", ".sav");
    assert_skipped(padded(b"PK\x03\x04"), "not-an-archive", "zip", "Unpack");
    assert_skipped(padded(b"Rar!\x1A\x07"), "not-an-archive", "rar", "Unpack");
    assert_skipped(padded(b"7z\xBC\xAF\x27\x1C"), "not-an-archive", "7z", "Unpack");
}

#[test]
fn only_version_1_mounts() {
    assert_skipped(V2::of([Item::stored(SHARED, "")]).bytes(), "version", "Kingdoms", "convert it");
    let mut bytes = signed("");
    set_word(&mut bytes, 4, 0x0003_0000);
    assert_skipped(bytes, "version", "0x00030000", "again");
}

#[test]
fn the_trailer_must_be_exact_and_last() {
    assert_skipped(with_trailer(b""), "no-trailer", "absent", "Repair");
    assert_skipped(with_trailer(&TRAILER.to_ascii_lowercase()), "no-trailer", "absent", "Repair");
    let followed = with_trailer(&[TRAILER, b"\r\n"].concat());
    assert_skipped(followed, "no-trailer", "followed by 2 extra bytes", "Repair");
}

#[test]
fn the_trailer_may_have_any_year_and_a_banner() {
    let folder = TestFolder::new();
    folder.file("a.ufo", with_trailer(b"Made by me. Copyright \0?\xFF! Cavedog Entertainment"));
    assert_eq!(texts(&mount(&folder), SHARED), ["a.ufo"]);
}

#[test]
fn a_download_that_broke_off_is_not_sent_for_repair() {
    let bytes = with_trailer(b"");
    assert_skipped(&bytes[..bytes.len() - 1], "no-trailer", "cut short", "again");
}

#[test]
fn a_directory_out_of_range_in_a_cycle_or_shared_is_refused() {
    // Where the root's two entries point to their nodes.
    let (first, second) = (32, 41);
    let sound = V1::of([Item::folder("a", [Item::stored("x", "")]), Item::folder("b", [])]).bytes();
    for node in [0x00FF_FFFF, 20, word_at(&sound, first)] {
        let mut bytes = sound.clone();
        set_word(&mut bytes, second, node);
        assert_skipped(bytes, "bad-directory", "damaged directory", "may crash");
    }
}

#[test]
fn no_damage_to_one_archive_stops_the_mount() {
    let sound = V1::of([Item::folder("a", [Item::lz77("x", "text")])]).bytes();
    let folder = game(&["z.ufo"]);
    for at in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[at] ^= 0xFF;
        folder.file(format!("cut{at}.ufo"), &sound[..at]).file(format!("flip{at}.ufo"), flipped);
    }
    let vfs = mount(&folder);
    assert_eq!(texts(&vfs, SHARED), ["z.ufo"]);
    assert!(!source_names(&vfs).iter().any(|name| name.starts_with("cut")));
    assert_eq!(vfs.sources().len() + vfs.skipped().len(), 2 * sound.len() + 2);
}

#[test]
fn a_sound_archive_is_skipped_for_its_name_or_place() {
    let folder = game(&["Backup/deep/a.ufo", "rev30.gp3", "z.hpi"]);
    for slot in 1..=10 {
        folder.file(format!("m{slot}.hpi"), v1([]));
    }
    let vfs = Vfs::builder(&folder).first_scan(true).mount().unwrap();
    assert_eq!(
        skip_codes(&vfs),
        [
            ("Backup/deep/a.ufo", "subdirectory"),
            ("rev30.gp3", "revision"),
            ("z.hpi", "mount-limit")
        ]
    );
    assert!(!vfs.exists(SHARED));
    assert!(vfs.skipped().iter().all(|skip| skip.tree().unwrap().get(SHARED).is_some()));
}

#[test]
fn an_archive_has_one_standing_which_goes_by_its_name_and_place_too() {
    let folder = game(&["rev31.gp3", "rev30.gp3", "old/a.ufo"]);
    folder.archive("deep.ufo", &[("a/b/c/d", "")]);
    let limits = Limits::default().with(Limit::Depth, 2);
    let vfs = Vfs::builder(&folder).limits(limits).mount().unwrap();
    let ids = vfs.sources().iter().map(Source::id).chain(vfs.skipped().iter().map(Skipped::id));
    let answers: Vec<_> = ids.filter_map(|id| Some(vfs.standing(id)?.mounts)).collect();
    assert_eq!(answers, [Some(true), None, Some(false), Some(false)]);
    assert_eq!(
        vfs.standing(vfs.skipped()[2].id()).unwrap().to_string(),
        "Total Annihilation does not mount it: the game mounts rev31.gp3 and no other .gp3"
    );
}

#[test]
fn an_archive_past_one_of_our_limits_keeps_its_slot() {
    let folder = game(&["z.hpi"]);
    for slot in 0..10 {
        folder.archive(format!("m{slot}.hpi"), &[("a/b/c/d", "")]);
    }
    let limits = Limits::default().with(Limit::Depth, 2);
    let vfs = Vfs::builder(&folder).limits(limits).mount().unwrap();
    assert_eq!((vfs.sources()[1].group(), vfs.problems().count()), (Group::LateHpi, 10));
}
