//! `kbot mcp` over stdio.

use std::fs;

use hapi_testkit::Kbot;
use serde_json::{Value, json};

use crate::{run, two_contexts, two_games};

/// The responses to `lines`, after the handshake.
fn converse(kbot: &Kbot, args: &[&str], lines: &str) -> Vec<Value> {
    let client = json!({"name": "test", "version": "1"});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let hello = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello});
    let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let input = format!("{hello}\n{ready}\n{lines}\n");
    let run = kbot.run_with_input(&[&["mcp"], args].concat(), input).exits(0);
    run.stdout.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn request(kbot: &Kbot, args: &[&str], method: &str, params: &Value) -> Value {
    let request = json!({"jsonrpc": "2.0", "id": 2, "method": method, "params": params});
    converse(kbot, args, &request.to_string()).remove(0)
}

/// A tool's JSON, or the text of its error.
fn call(kbot: &Kbot, args: &[&str], tool: &str, arguments: &Value) -> Result<Value, String> {
    let params = json!({"name": tool, "arguments": arguments});
    let result = &request(kbot, args, "tools/call", &params)["result"];
    let text = result["content"][0]["text"].as_str().unwrap();
    if result["isError"] == true {
        Err(text.into())
    } else {
        Ok(serde_json::from_str(text).unwrap())
    }
}

fn game_names(kbot: &Kbot, args: &[&str]) -> Vec<Value> {
    let reply = call(kbot, args, "vfs_game_data", &json!({})).unwrap();
    reply["game_data"].as_array().unwrap().iter().map(|game| game["name"].clone()).collect()
}

#[test]
fn every_tool_and_argument_is_described_and_those_that_write_say_so() {
    let response = request(&two_games(), &[], "tools/list", &json!({}));
    let tools = response["result"]["tools"].as_array().unwrap();
    let manual = include_str!("../../../../docs/mcp.md");
    let writers =
        ["hpi_extract_file", "gaf_export", "tnt_preview", "vfs_manifest", "vfs_lift", "vfs_fix"];
    assert_eq!(tools.len(), 24);
    for tool in tools {
        assert!(tool["description"].as_str().is_some_and(|text| !text.is_empty()), "{tool}");
        let mut arguments = tool["inputSchema"]["properties"].as_object().unwrap().values();
        assert!(arguments.all(|argument| argument["description"].is_string()), "{tool}");
        let name = tool["name"].as_str().unwrap();
        assert_eq!(tool["annotations"]["readOnlyHint"], !writers.contains(&name));
        assert!(manual.contains(&format!("\n| `{name}`")), "{name}");
    }
}

#[test]
fn with_no_options_it_serves_the_contexts_with_their_parents() {
    let kbot = two_contexts();
    let read = |arguments| call(&kbot, &[], "vfs_read", &arguments).unwrap()["content"].clone();
    assert_eq!(read(json!({"path": "units/armcom.fbi"})), "stock commander");
    assert_eq!(read(json!({"path": "units/armcom.fbi", "game_data": "mymod"})), "modded commander");
    assert_eq!(read(json!({"path": "units/armpw.fbi", "game_data": "mymod"})), "stock peewee");
    assert_eq!(call(&kbot, &[], "ctx_list", &json!({})).unwrap()["contexts"][0]["alias"], "mymod");
    assert_eq!(call(&kbot, &[], "ctx_current", &json!({})).unwrap()["game"], "totala");
}

#[test]
fn another_game_does_not_stand_in_for_a_context_whose_folder_is_gone() {
    let kbot = two_contexts();
    run(&kbot, "ctx use mymod").exits(0);
    fs::remove_dir_all(kbot.work.join("mod")).unwrap();
    assert!(call(&kbot, &[], "vfs_list", &json!({})).unwrap_err().contains("mymod"));
    assert_eq!(game_names(&kbot, &[]), ["ta"]);
}

#[test]
fn options_take_the_place_of_the_contexts() {
    let kbot = two_contexts();
    let list = |path: Value| call(&kbot, &["--mount", "mod"], "hpi_list", &json!({"path": path}));
    assert_eq!(list("mod.ufo".into()).unwrap()["total"], 1);
    assert!(list(json!(kbot.work.join("base/totala1.hpi"))).unwrap_err().contains("outside"));
}

#[test]
fn commas_and_equals_signs_split_unless_they_are_in_a_folders_name() {
    let kbot = two_games();
    kbot.work.file("a=b, c/readme.txt", "");
    assert_eq!(game_names(&kbot, &["--game-data", "ta=base,mod"]), ["ta", "mod"]);
    assert_eq!(game_names(&kbot, &["--game-data", "ta=base,"]), ["ta"]);
    let args = ["--game-data", "a=b, c", "--game-data", "again=a=b, c"];
    assert_eq!(game_names(&kbot, &args), ["a=b, c", "again"]);
}

#[test]
fn a_bad_folder_or_address_stops_it_from_starting() {
    let kbot = two_games();
    run(&kbot, "mcp --game-data gone").exits(1).complains("gone");
    run(&kbot, "mcp --mount mod/mod.ufo").exits(1).complains("mod.ufo");
    run(&kbot, "mcp --game-data base --http 99999").exits(1).complains("cannot listen on 99999");
}

#[test]
fn a_bad_or_overlong_line_gets_an_error_and_the_next_is_answered() {
    let lines = [
        "{not json",
        &"x".repeat(3 << 20),
        r#"{"jsonrpc": "1.0", "id": 7, "method": "ping"}"#,
        "",
        r#"{"jsonrpc": "2.0", "id": 8, "method": "ping"}"#,
    ];
    let responses = converse(&two_games(), &[], &lines.join("\r\n"));
    let outcomes = responses.iter().map(|own| json!([own["id"], own["error"]["code"]]));
    let expected = json!([[null, -32700], [null, -32600], [7, -32600], [8, null]]);
    assert_eq!(Value::from_iter(outcomes), expected);
    assert!(responses[1]["error"]["message"].as_str().unwrap().contains("1048576 bytes"));
}

#[test]
fn it_starts_when_the_current_context_has_been_deleted() {
    let kbot = two_games();
    let ta = json!({"path": kbot.work.join("base"), "game": "totala"});
    kbot.home.file(".kbot", json!({"current": "gone", "contexts": {"ta": ta}}).to_string());
    assert_eq!(game_names(&kbot, &[]), ["ta"]);
    assert_eq!(call(&kbot, &[], "ctx_list", &json!({})).unwrap()["count"], 1);
    for tool in ["ctx_current", "vfs_list"] {
        assert!(call(&kbot, &[], tool, &json!({})).unwrap_err().contains("gone"));
    }
}

#[test]
fn the_context_tools_show_the_folders_of_game_data() {
    let (kbot, args) = (two_contexts(), ["--game-data", "extra=mod"]);
    let listing = call(&kbot, &args, "ctx_list", &json!({})).unwrap();
    assert_eq!((&listing["count"], &listing["current"]), (&json!(3), &json!("extra")));
    let current = call(&kbot, &args, "ctx_current", &json!({})).unwrap();
    assert!(current["path"].as_str().unwrap().ends_with("mod"));
}

#[test]
fn a_findings_command_names_its_game_from_any_folder() {
    let kbot = two_contexts();
    kbot.work.archive("mod/w.ufo", &[("weapons/a.tdf", "[A] { ID=7; }")]);
    kbot.work.archive("mod/x.ufo", &[("weapons/b.tdf", "[B] { ID=7; }")]);
    let command = |args: &[&str]| {
        let arguments = json!({"game_data": "mymod", "code": "weapon-id-clash"});
        let reply = call(&kbot, args, "vfs_check", &arguments).unwrap();
        reply["findings"][0]["step"]["text"].as_str().unwrap().to_owned()
    };
    assert_eq!(command(&[]), "kbot mount fix --context mymod");
    assert!(command(&["--game-data", "mymod=mod"]).trim_end_matches('"').ends_with("/mod"));
}
