//! What `hpi_extract_file` does about a file that is in its way, and about a damaged member.

use std::fs;

use hapi_archive::{Method, Version, WriteOptions};
use hapi_testkit::pack;
use serde_json::{Value, json};

use crate::Fixture;

fn replace(output: &str) -> Value {
    json!({"path": "Mod.ufo", "entry": "units/armcom.fbi", "output": output, "overwrite": true})
}

#[test]
fn a_name_in_another_case_is_the_same_file_as_it_is_to_the_game() {
    let fixture = Fixture::new();
    fixture.disk.file("work/Units/TANK.FBI", "old");
    let (before, mut arguments) = (fixture.disk.listing(), replace("../work/units/tank.fbi"));
    arguments["overwrite"] = false.into();
    fixture.refuses("hpi_extract_file", arguments, "set overwrite");
    fixture.call("hpi_extract_file", replace("../work/units/tank.fbi"));
    assert_eq!(fixture.disk.read("work/Units/TANK.FBI"), b"modded commander");
    assert_eq!(fixture.disk.listing(), before);
}

#[test]
fn the_archive_is_not_replaced_under_another_spelling() {
    let fixture = Fixture::new();
    fixture.refuses("hpi_extract_file", replace("MOD.UFO"), "other than the input");
    let mut below = replace("OLD/Unused.ufo");
    below["path"] = "unused.ufo".into();
    fixture.refuses("hpi_extract_file", below, "other than the input");
}

#[test]
fn a_read_only_file_is_kept() {
    let fixture = Fixture::new();
    let path = fixture.disk.join("work/notes.txt");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    fixture.refuses("hpi_extract_file", replace("../work/notes.txt"), "read-only");
    assert_eq!(fixture.disk.read("work/notes.txt"), b"notes");
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private() {
    use std::os::unix::fs::PermissionsExt;

    let fixture = Fixture::new();
    let path = fixture.disk.join("work/notes.txt");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    fixture.call("hpi_extract_file", replace("../work/notes.txt"));
    assert_eq!(fixture.disk.read("work/notes.txt"), b"modded commander");
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn nothing_is_written_where_a_later_run_would_sweep_it_away() {
    let fixture = Fixture::new();
    fixture.refuses("hpi_extract_file", replace(".kbot-partial-x/a.fbi"), "unfinished files");
    assert!(!fixture.disk.join("game/.kbot-partial-x").exists());
}

#[test]
fn a_stored_member_with_one_flipped_bit_is_neither_written_nor_read() {
    let mut fixture = Fixture::new();
    let options =
        WriteOptions { version: Version::V2, method: Method::Stored, ..WriteOptions::default() };
    let mut bytes = pack(&[("a.txt", "a line of text")], &options);
    let start = bytes.windows(6).position(|text| text == b"a line").unwrap();
    bytes[start] ^= 1;
    fixture.disk.file("kingdoms/data.hpi", bytes);
    let game = fixture.disk.join("kingdoms");
    fixture.server.add_game("tak", hapi_vfs::Vfs::builder(&game), [&game]).unwrap();

    let arguments =
        json!({"game_data": "tak", "path": "data.hpi", "entry": "a.txt", "output": "out.txt"});
    fixture.refuses("hpi_extract_file", arguments, "checksum");
    assert!(!game.join("out.txt").exists());
    fixture.refuses("vfs_read", json!({"game_data": "tak", "path": "a.txt"}), "checksum");
    fixture.refuses(
        "vfs_read",
        json!({"game_data": "tak", "path": "a.txt", "limit": 4}),
        "checksum",
    );
}
