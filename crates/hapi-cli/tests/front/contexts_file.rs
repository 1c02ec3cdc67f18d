//! `~/.kbot` as other tools, editors and accidents leave it.

use std::fs;
use std::process::Stdio;

use hapi_testkit::Kbot;
use serde_json::{Value, json};

use crate::{run, two_contexts, two_games};

const ADD: &str = "ctx add mod --alias new --game totala";

fn saved(kbot: &Kbot) -> Value {
    serde_json::from_slice(&kbot.home.read(".kbot")).unwrap()
}

#[test]
fn unknown_keys_survive_at_every_level() {
    let kbot = two_games();
    let workspaces = json!([{"name": "w", "path": "/w"}]);
    let contexts = json!({"ta": {"path": "/old", "game": "totala", "colour": "red"}});
    kbot.home.file(".kbot", json!({"contexts": contexts, "workspaces": workspaces}).to_string());
    run(&kbot, "ctx add base --alias ta --game totala --replace").exits(0);
    assert_eq!(saved(&kbot)["workspaces"], workspaces);
    assert_eq!(saved(&kbot)["contexts"]["ta"]["colour"], "red");
}

#[test]
fn an_empty_file_holds_no_contexts() {
    for text in ["", "\r\n", "\u{FEFF}", "{}", r#"{"current": null, "contexts": null}"#] {
        let kbot = two_games();
        kbot.home.file(".kbot", text);
        assert_eq!(run(&kbot, "ctx --json").exits(0).json()["count"], 0);
        run(&kbot, ADD).exits(0);
        assert_eq!(saved(&kbot)["current"], "new");
    }
}

#[test]
fn the_file_reads_alike_however_an_editor_saves_it() {
    let kbot = two_games();
    kbot.work.file("Spiele für mich/note.txt", "found");
    let context =
        json!({"Path": kbot.work.join("Spiele für mich"), "Game": "TotalA", "parent": ""});
    let text = format!("{:#}", json!({"Current": "é", "CONTEXTS": {"é": context}}));
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let wide: [Vec<u8>; 2] = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for bytes in [text.as_bytes(), marked.as_bytes(), &wide[0], &wide[1]] {
        kbot.home.file(".kbot", bytes);
        run(&kbot, "mount cat note.txt").exits(0).prints("found");
    }
}

#[test]
fn a_damaged_file_is_explained_and_never_overwritten() {
    let cases: [(&[u8], &str); 6] = [
        (b"{\n\"current\": \"ta\",\n}", "line 3"),
        (b"{\"contexts\": {\"ta\": {\"pa", "EOF"),
        (b"[]", "expected an object"),
        (br#"{"contexts": {"ta": "C:/TA"}}"#, "expected an object with \"path\""),
        (br#"{"contexts": {"ta": {"path": "C:\Games"}}}"#, "each backslash twice"),
        (b"{\"contexts\": {\"ta\": {\"path\": \"C:/f\xFCr\"}}}", "save it as UTF-8"),
    ];
    let kbot = two_games();
    for (bytes, cause) in cases {
        kbot.home.file(".kbot", bytes);
        for line in [ADD, "ctx list", "mount ls"] {
            run(&kbot, line).exits(1).complains(".kbot").complains(cause);
        }
        assert_eq!(kbot.home.read(".kbot"), bytes);
        run(&kbot, "mount ls -C base").exits(0);
    }
}

#[test]
fn a_single_backslash_that_happens_to_be_valid_json_is_explained() {
    let kbot = two_games();
    kbot.home.file(".kbot", r#"{"current": "ta", "contexts": {"ta": {"path": "C:\ta"}}}"#);
    run(&kbot, "mount ls").exits(1).complains("each backslash twice");
}

#[test]
fn a_current_alias_that_names_nothing_is_an_error_until_another_is_picked() {
    let kbot = two_contexts();
    let mut edited = saved(&kbot);
    edited["current"] = "TA".into();
    kbot.home.file(".kbot", edited.to_string());
    run(&kbot, "mount ls").exits(1).complains("no context is named \"TA\"");
    run(&kbot, "ctx list").exits(0).prints("mymod").complains("warning");
    run(&kbot, "ctx use ta").exits(0);
    run(&kbot, "mount ls").exits(0).prints("units/");
}

#[test]
fn simultaneous_writers_lose_no_update() {
    let kbot = two_games();
    let start = |number: usize| {
        let alias = format!("game{number}");
        let args = ["ctx", "add", "base", "--game", "totala", "--alias", &alias];
        kbot.command(&args).stderr(Stdio::null()).spawn().unwrap()
    };
    let writers: Vec<_> = (0..16).map(start).collect();
    writers.into_iter().for_each(|mut writer| assert!(writer.wait().unwrap().success()));
    assert_eq!(run(&kbot, "ctx --json").json()["count"], 16);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let kbot = two_contexts();
    let (path, before) = (kbot.home.join(".kbot"), kbot.home.read(".kbot"));
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    run(&kbot, ADD).exits(1).complains("read-only");
    assert_eq!(kbot.home.read(".kbot"), before);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use hapi_testkit::Run;

    use super::*;

    /// Runs [`ADD`] where no file may grow, after the shell commands in `setup`.
    fn add_without_room(kbot: &Kbot, setup: &str) -> Run {
        let script = format!("ulimit -c 0; ulimit -f 0; {setup} exec \"$0\" {ADD}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kbot")]);
        Run::of(shell.current_dir(&kbot.work).env("HOME", kbot.home.path()))
    }

    #[test]
    fn a_write_that_fails_leaves_the_file_whole() {
        let kbot = two_contexts();
        let before = kbot.home.read(".kbot");
        add_without_room(&kbot, "trap '' XFSZ;").exits(1).complains("nothing was changed");
        assert_eq!(kbot.home.read(".kbot"), before);
        assert!(!kbot.home.join(".kbot.new").exists());
    }

    #[test]
    fn a_kill_in_mid_write_leaves_the_file_whole_and_the_next_run_clears_up() {
        let kbot = two_contexts();
        let before = kbot.home.read(".kbot");
        assert_eq!(add_without_room(&kbot, "").code, None);
        assert_eq!(kbot.home.read(".kbot"), before);
        assert!(kbot.home.join(".kbot.new").exists());
        run(&kbot, ADD).exits(0);
        assert!(!kbot.home.join(".kbot.new").exists());
    }

    #[test]
    fn a_new_file_is_private() {
        let metadata = fs::metadata(two_contexts().home.join(".kbot")).unwrap();
        assert_eq!(metadata.permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_link_is_written_through_even_before_its_target_exists() {
        let kbot = two_games();
        fs::create_dir(kbot.home.join("dotfiles")).unwrap();
        symlink("dotfiles/kbot.json", kbot.home.join(".kbot")).unwrap();
        run(&kbot, ADD).exits(0);
        run(&kbot, "ctx add base --alias ta --game totala").exits(0);
        assert!(kbot.home.join(".kbot").is_symlink());
        assert_eq!(saved(&kbot)["contexts"].as_object().unwrap().len(), 2);
    }

    #[test]
    fn a_loop_of_links_and_a_pipe_are_refused() {
        let kbot = two_games();
        let path = kbot.home.join(".kbot");
        symlink(".kbot", &path).unwrap();
        run(&kbot, ADD).exits(1).complains("symbolic links");
        fs::remove_file(&path).unwrap();
        kbot.home.fifo(".kbot");
        run(&kbot, ADD).exits(1).complains("not a regular file");
        fs::rename(&path, kbot.home.join(".kbot.lock")).unwrap();
        run(&kbot, ADD).exits(1).complains(".kbot.lock is not a regular file");
    }
}
