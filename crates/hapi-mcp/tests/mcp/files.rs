//! The tools that look at a mounted game.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use hapi_vfs::Vfs;
use serde_json::json;

use crate::{Fixture, column};

#[test]
fn game_data_gives_the_mount_order_and_what_is_skipped() {
    let fixture = Fixture::new();
    let game = &fixture.call("vfs_game_data", json!({}))["game_data"][0];
    assert_eq!((&game["name"], &game["is_default"]), (&json!("ta"), &json!(true)));
    assert_eq!(column(&game["mount_order"], "name"), ["Mod.ufo", "totala1.hpi"]);
    assert_eq!(column(&game["skipped_archives"], "reason"), ["subdirectory"]);

    let game = &fixture.call("vfs_game_data", json!({"limit": 1}))["game_data"][0];
    assert_eq!(column(&game["mount_order"], "name"), ["Mod.ufo"]);
    assert_eq!((&game["mounted"], &game["next_offset"]), (&json!(2), &json!(1)));
}

#[test]
fn of_several_games_none_is_picked_by_chance() {
    let mut fixture = Fixture::new();
    let work = fixture.disk.join("work");
    fixture.server.add_game("work", Vfs::builder(&work), [&work]).unwrap();
    assert!(fixture.server.add_game("work", Vfs::builder(&work), [&work]).is_err());
    fixture.refuses("vfs_list", json!({}), "one of ta, work");
    fixture.refuses("vfs_list", json!({"game_data": "typo"}), "there are ta, work");
    fixture.server.set_default_game("work");
    assert_eq!(column(&fixture.call("vfs_list", json!({}))["entries"], "name"), ["notes.txt"]);
    assert_eq!(fixture.call("vfs_list", json!({"game_data": "ta"}))["count"], 3);

    fs::remove_dir_all(work).unwrap();
    let games = &fixture.call("vfs_game_data", json!({}))["game_data"];
    assert!(games[0]["error"].is_null() && games[1]["error"].is_string());
}

#[test]
fn find_takes_a_name_a_glob_or_part_of_a_path_and_puts_whole_matches_first() {
    let fixture = Fixture::new();
    fixture.disk.file("game/backup/armcom.fbi.old", "");
    let find = |query: &str| fixture.call("vfs_find", json!({"query": query}))["hits"].clone();
    let both = ["units/armcom.fbi", "backup/armcom.fbi.old"];
    assert_eq!(column(&find("ARMCOM.fbi"), "virtual_path"), both);
    assert_eq!(column(&find(r"units\*.FBI"), "source"), ["Mod.ufo"]);
    assert_eq!(column(&find("[v] two"), "virtual_path"), ["maps/[V] Two Words.ota"]);
    assert_eq!(find("nothing"), json!([]));
}

#[test]
fn long_lists_come_in_pages_that_lose_nothing() {
    let fixture = Fixture::new();
    let names: Vec<String> = (0..2500).map(|number| format!("many/{number:0>200}.txt")).collect();
    let files: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), "")).collect();
    fixture.disk.archive("game/many.ufo", &files);

    let first = fixture.call("vfs_find", json!({"query": "many/"}));
    assert_eq!((&first["total"], &first["returned"]), (&json!(2500), &json!(50)));
    let greedy = fixture.server.call("vfs_find", json!({"query": "*", "limit": 1_000_000}));
    assert!(greedy.unwrap().len() < 140_000);

    let (hits, _) = fixture.pages("vfs_find", json!({"query": "*.txt", "limit": 1000}), "hits");
    assert_eq!(column(&hits.into(), "virtual_path"), names);
    for (tool, path) in [("vfs_list", "many"), ("hpi_list", "many.ufo")] {
        let (entries, pages) = fixture.pages(tool, json!({"path": path}), "entries");
        assert!(entries.len() == 2500 && pages > 3, "{tool}");
    }
    assert_eq!(fixture.call("vfs_list", json!({"offset": u64::MAX}))["returned"], 0);
}

#[test]
fn stat_gives_every_copy() {
    let stat = Fixture::new().call("vfs_stat", json!({"path": r"UNITS\armcom.fbi"}));
    assert_eq!((&stat["active_source"], &stat["size"]), (&json!("Mod.ufo"), &json!(16)));
    assert_eq!(column(&stat["layers"], "source"), ["Mod.ufo", "totala1.hpi"]);
    assert_eq!(column(&stat["skipped_copies"], "name"), ["unused.ufo"]);
}

#[test]
fn read_gives_text_in_the_games_code_page() {
    let fixture = Fixture::new();
    fixture.disk.file("game/a.txt", b"Stra\xDFe");
    let read = fixture.call("vfs_read", json!({"path": "a.txt"}));
    assert_eq!((&read["content"], &read["next_offset"]), (&json!("Straße"), &json!(null)));
    assert_eq!(fixture.call("vfs_read", json!({"path": "a.txt", "offset": 99}))["content"], "");
    fixture.refuses("vfs_read", json!({"path": "units"}), "is a folder");
}

#[test]
fn read_gives_a_large_binary_file_exactly_in_bounded_pages() {
    let fixture = Fixture::new();
    let bytes: Vec<u8> = (0..200_000_u32).map(|index| (index % 251) as u8).collect();
    fixture.disk.archive("game/big.ufo", &[("big.tnt", &bytes)]);
    let (mut read, mut offset) = (Vec::new(), json!(7));
    while !offset.is_null() {
        let page = fixture
            .call("vfs_read", json!({"path": "big.tnt", "offset": offset, "limit": 1e9 as u64}));
        assert!(page["encoding"] == "base64" && page["returned"].as_u64() <= Some(65_536));
        read.extend(BASE64_STANDARD.decode(page["content"].as_str().unwrap()).unwrap());
        offset = page["next_offset"].clone();
    }
    assert_eq!(read, bytes[7..]);
}

#[test]
fn answers_follow_changes_on_disk() {
    let fixture = Fixture::new();
    let read = || fixture.call("vfs_read", json!({"path": "units/armcom.fbi"}))["content"].clone();
    assert_eq!(read(), "modded commander");
    fixture.disk.archive("game/Mod.ufo", &[("units/armcom.fbi", "rewritten")]);
    assert_eq!(read(), "rewritten");
    fixture.disk.file("game/Mod.ufo", "");
    assert_eq!(read(), "stock commander");
}

#[test]
fn wrong_arguments_are_named() {
    let fixture = Fixture::new();
    fixture.refuses("vfs_stat", json!({}), "missing field `path`");
    fixture.refuses("vfs_list", json!({"folder": "units"}), "unknown field `folder`");
    fixture.refuses("vfs_list", json!({"limit": -1}), "-1");
    fixture.refuses("vfs_dance", json!({}), "no tool is named");
}

#[test]
fn stat_takes_a_bare_name_and_answers_not_found() {
    let fixture = Fixture::new();
    fixture.disk.file("game/zold/armcom.fbi", "");
    let reply = fixture.call("vfs_stat", json!({"path": "ARMCOM.FBI"}));
    assert_eq!(reply["active_source"], "Mod.ufo");
    assert_eq!(reply["alternatives"], json!(["zold/armcom.fbi"]));
    for path in ["nothing.fbi", "maps/armcom.fbi"] {
        assert_eq!(fixture.call("vfs_stat", json!({"path": path}))["not_found"], true);
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let fixture = Fixture::new();
    let arguments = json!({"path": "units/armcom.fbi", "offset": 1.0, "limit": 2.0});
    assert_eq!(fixture.call("vfs_read", arguments)["content"], "od");
    fixture.refuses("vfs_list", json!({"limit": 2.5}), "limit");
    fixture.refuses("vfs_list", json!({"limit": -1}), "limit");
}

#[test]
fn a_winner_in_kingdoms_comes_with_the_order_its_date_and_any_dispute() {
    use hapi_testkit::raw::{Item, V2};

    let mut fixture = Fixture::new();
    let dated = |date| V2::of([Item::stored("saber.fbi", "text").dated(date)]).bytes();
    let folder = fixture.disk.file("tak/a.hpi", dated(20)).file("tak/b.hpi", dated(10)).join("tak");
    fixture.server.add_game("tak", hapi_vfs::Vfs::builder(&folder), [&folder]).unwrap();
    for (tool, key, value, at) in [
        ("vfs_find", "query", "saber", "/hits/0"),
        ("vfs_list", "path", "", "/entries/0"),
        ("vfs_read", "path", "saber.fbi", ""),
    ] {
        let reply = fixture.call(tool, json!({key: value, "game_data": "tak"}));
        assert_eq!((&reply["order"], &reply["order_disagreements"]), (&json!("newest"), &json!(1)));
        let file = reply.pointer(at).unwrap();
        assert_eq!((&file["source"], &file["date"]), (&json!("a.hpi"), &json!(20)), "{tool}");
        assert_eq!(file["dispute"]["overlay"]["source"], "b.hpi", "{tool}");
    }
}

#[test]
fn grep_searches_the_winning_files_and_pages_by_lines() {
    let fixture = Fixture::new();
    fixture
        .disk
        .file("game/a.txt", "Commander\nno\ncommander\ncommander")
        .file("game/b.bin", "\0commander");
    let page = |offset| {
        let reply =
            fixture.call("vfs_grep", json!({"text": "COMMANDER", "limit": 2, "offset": offset}));
        assert_eq!((&reply["total"], &reply["total_files"]), (&json!(5), &json!(3)));
        let files = reply["files"].as_array().unwrap().iter();
        json!([
            Vec::from_iter(files.map(|own| (&own["path"], column(&own["lines"], "text")))),
            reply["next_offset"]
        ])
    };
    assert_eq!(page(0), json!([[["a.txt", ["Commander", "commander"]]], 2]));
    assert_eq!(page(2), json!([[["a.txt", ["commander"]], ["b.bin", []]], 4]));
    assert_eq!(page(4), json!([[["units/armcom.fbi", ["modded commander"]]], null]));
    assert_eq!(page(9), json!([[], null]));
    assert_eq!(
        fixture.call("vfs_grep", json!({"text": "commander", "pattern": "*.fbi"}))["total"],
        1
    );
    fixture.refuses("vfs_grep", json!({"text": ""}), "text");
}
