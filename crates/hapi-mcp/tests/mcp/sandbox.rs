//! Nothing outside the registered folders is read or written.

use hapi_mcp::{Error, Server};
use serde_json::{Value, json};

use crate::Fixture;

const OUTSIDE: &str = "leads outside";

fn overwrite(output: impl serde::Serialize) -> Value {
    json!({"path": "Mod.ufo", "entry": "units/armcom.fbi", "output": output, "overwrite": true})
}

#[test]
fn a_path_outside_is_refused_whether_or_not_it_exists() {
    let fixture = Fixture::new();
    fixture.disk.archive("game-2/a.ufo", &[("a", "")]);
    for path in ["private/hidden.ufo", "private/gone.ufo", "game-2/a.ufo"] {
        for path in [json!(fixture.disk.join(path)), json!(format!("../{path}"))] {
            fixture.refuses("hpi_list", json!({"path": path}), OUTSIDE);
        }
    }
    fixture.refuses("vfs_read", json!({"path": "../private/diary.txt"}), "no such file");
}

#[test]
fn no_output_lands_outside() {
    let fixture = Fixture::new();
    for output in ["../private/diary.txt", r"..\private\diary.txt", "new/../../private/diary.txt"] {
        fixture.refuses("hpi_extract_file", overwrite(output), OUTSIDE);
    }
    fixture.refuses("hpi_extract_file", overwrite(fixture.disk.join("made/a.txt")), OUTSIDE);
    assert_eq!(fixture.disk.read("private/diary.txt"), b"secret");
    assert!(!fixture.disk.join("made").exists() && !fixture.disk.join("game/new").exists());
}

#[test]
fn a_server_with_no_folders_touches_nothing() {
    let fixture = Fixture::new();
    let arguments = json!({"path": fixture.disk.join("game/Mod.ufo")});
    assert!(matches!(Server::default().call("hpi_info", arguments), Err(Error::Outside(_))));
}

#[cfg(unix)]
mod links {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::column;

    fn link(fixture: &Fixture, link: &str, target: &str) {
        symlink(fixture.disk.join(target), fixture.disk.join(link)).unwrap();
    }

    #[test]
    fn what_is_behind_a_link_to_outside_is_not_even_listed() {
        let fixture = Fixture::new();
        let everything = || fixture.call("vfs_find", json!({"query": "*"}));
        let before = everything();
        link(&fixture, "game/diary.txt", "private/diary.txt");
        link(&fixture, "game/folder", "private");
        link(&fixture, "game/hidden.ufo", "private/hidden.ufo");
        let after = everything();
        assert_eq!((&after["hits"], &after["withheld"]["count"]), (&before["hits"], &json!(3)));
        for path in ["diary.txt", "folder/diary.txt", "units/hidden.fbi"] {
            fixture.refuses("vfs_read", json!({"path": path}), "no such file");
        }
        for path in ["hidden.ufo", "folder/hidden.ufo"] {
            fixture.refuses("hpi_list", json!({"path": path}), OUTSIDE);
        }
    }

    #[test]
    fn a_link_into_a_registered_folder_is_followed_but_not_out_again() {
        let fixture = Fixture::new();
        link(&fixture, "game/mine", "work");
        link(&fixture, "work/diary.txt", "private/diary.txt");
        let list = fixture.call("vfs_list", json!({"path": "mine"}));
        assert_eq!(column(&list["entries"], "name"), ["notes.txt"]);
    }

    #[test]
    fn a_link_that_is_turned_outward_stops_being_followed() {
        let fixture = Fixture::new();
        link(&fixture, "game/a.txt", "work/notes.txt");
        assert_eq!(fixture.call("vfs_read", json!({"path": "a.txt"}))["content"], "notes");
        fs::remove_file(fixture.disk.join("game/a.txt")).unwrap();
        link(&fixture, "game/a.txt", "private/diary.txt");
        fixture.refuses("vfs_read", json!({"path": "a.txt"}), "no such file");
    }

    #[test]
    fn no_output_is_written_through_a_link() {
        let fixture = Fixture::new();
        link(&fixture, "game/folder", "private");
        link(&fixture, "game/dangling", "private/new");
        link(&fixture, "game/diary.txt", "private/diary.txt");
        fixture.refuses("hpi_extract_file", overwrite("folder/diary.txt"), OUTSIDE);
        fixture.refuses("hpi_extract_file", overwrite("dangling/a.txt"), "symbolic link");
        fixture.call("hpi_extract_file", overwrite("diary.txt"));
        assert_eq!(fixture.disk.read("private/diary.txt"), b"secret");
        assert!(!fixture.disk.join("private/new").exists());
    }
}
