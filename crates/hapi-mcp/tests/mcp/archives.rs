//! The tools that open one archive.

use serde_json::{Value, json};

use crate::{Fixture, column};

fn extract(output: impl serde::Serialize) -> Value {
    json!({"path": "totala1.hpi", "entry": r"units\armcom.fbi", "output": output})
}

#[test]
fn list_gives_the_verdict_and_the_matching_entries() {
    let list = Fixture::new().call("hpi_list", json!({"path": "totala1.hpi", "pattern": "*.FBI"}));
    assert_eq!(list["game_mount"], "TA 3.1c would mount: yes");
    assert_eq!((&list["total"], &list["matched"]), (&json!(2), &json!(1)));
    assert_eq!(column(&list["entries"], "path"), ["units/ARMCOM.fbi"]);
}

#[test]
fn an_archive_is_found_by_its_path_or_by_its_name_in_any_case() {
    let fixture = Fixture::new();
    let whole = fixture.disk.join("game/old/unused.ufo");
    for path in [whole.to_str().unwrap(), r"old\unused.ufo", "OLD/Unused.ufo", "unused.UFO"] {
        let info = fixture.call("hpi_info", json!({"path": path}));
        assert_eq!(info["uncompressed_size"], "never mounted".len(), "{path}");
        assert_eq!(
            (&info["version"], &info["game_mount"]["mountable"]),
            (&json!(65536), &json!(false))
        );
    }
    fixture.disk.archive("game/older/unused.ufo", &[("a", "")]);
    fixture.refuses("hpi_info", json!({"path": "unused.ufo"}), "give the whole path");
    fixture.refuses("hpi_info", json!({"path": "gone.ufo"}), "gone.ufo");
    fixture.refuses("hpi_info", json!({"path": "old"}), "old");
}

#[test]
fn extract_writes_the_file_and_the_folders_above_it() {
    let fixture = Fixture::new();
    let reply = fixture.call("hpi_extract_file", extract(fixture.disk.join("work/new/a.fbi")));
    assert_eq!(
        (&reply["entry"], &reply["bytes_written"]),
        (&json!("units/ARMCOM.fbi"), &json!(15))
    );
    assert_eq!(fixture.disk.read("work/new/a.fbi"), b"stock commander");
    fixture.call("hpi_extract_file", extract(r"out\b.fbi"));
    assert_eq!(fixture.disk.read("game/out/b.fbi"), b"stock commander");
}

#[test]
fn extract_replaces_a_file_only_when_asked() {
    let fixture = Fixture::new();
    let mut arguments = extract("../work/notes.txt");
    fixture.refuses("hpi_extract_file", arguments.clone(), "set overwrite");
    assert_eq!(fixture.disk.read("work/notes.txt"), b"notes");
    arguments["overwrite"] = true.into();
    fixture.call("hpi_extract_file", arguments);
    assert_eq!(fixture.disk.read("work/notes.txt"), b"stock commander");
    assert_eq!(fixture.call("hpi_extract_file", extract("../work/notes.txt"))["unchanged"], true);
}

#[test]
fn extract_never_replaces_its_own_archive_or_a_folder() {
    let fixture = Fixture::new();
    for (output, cause) in
        [("totala1.hpi", "other than the input"), ("old", "a folder"), ("new/", "name a file")]
    {
        let mut arguments = extract(output);
        arguments["overwrite"] = true.into();
        fixture.refuses("hpi_extract_file", arguments, cause);
    }
}

#[test]
fn a_sound_archive_that_this_game_skips_is_not_said_to_mount() {
    let fixture = Fixture::new();
    fixture.disk.archive("game/rev30.gp3", &[("a", "")]).archive("work/rev30.gp3", &[("a", "")]);
    let verdict = |path| fixture.call("hpi_info", json!({"path": path}))["game_mount"].clone();
    assert_eq!(verdict("rev30.gp3".into())["mountable"], false);
    assert_eq!(verdict(fixture.disk.join("work/rev30.gp3"))["mountable"], true);
    let listing = fixture.call("hpi_list", json!({"path": "rev30.gp3"}));
    assert!(listing["game_mount"].as_str().unwrap().contains("does not mount it"));
}

#[test]
fn an_errors_remedy_names_the_tools_argument_and_no_flag() {
    let fixture = Fixture::new();
    let output = fixture.disk.join("work/notes.txt");
    let arguments = json!({"path": "Mod.ufo", "entry": "units/armcom.fbi", "output": output});
    let message = fixture.server.call("hpi_extract_file", arguments).unwrap_err().explained();
    assert!(message.ends_with("set overwrite") && !message.contains("--"), "{message}");
}
