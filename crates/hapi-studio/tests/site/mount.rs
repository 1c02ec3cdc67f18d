//! Home and the archives' pages.

use hapi_archive::{Version, WriteOptions};
use hapi_studio::Studio;
use hapi_testkit::raw::{Item, V1};
use hapi_testkit::{TestFolder, demo, pack, real_data};
use hapi_vfs::Vfs;

use crate::{Client, open, unit};

#[test]
fn every_link_on_the_demo_leads_to_a_page() {
    let replies = open(demo()).crawl();
    for route in [
        "/archive?",
        "/file?",
        "/picture?",
        "/sound?",
        "/problems?",
        "/definitions?",
        "/thumbnail?",
    ] {
        assert!(replies.keys().any(|link| link.starts_with(route)), "{route} was not reached");
    }
    for (link, reply) in replies {
        let is_damaged = || reply.text().contains("This file cannot be read");
        let is_incomplete = || reply.text().contains("The archive would be incomplete");
        assert!(reply.status == 200 || is_damaged() || is_incomplete(), "{link}: {}", reply.text());
    }
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn every_link_on_real_kingdoms_archives_leads_to_a_page() {
    let site = open(real_data().join("archives/kingdoms"));
    site.get("/").says(&["TA: Kingdoms", "TAK Enhanced.hpi"]);
    for (link, reply) in site.crawl() {
        assert_eq!(reply.status, 200, "{link}: {}", reply.text());
    }
}

#[test]
fn home_stacks_the_sources_by_group_with_the_share_that_wins() {
    let game = TestFolder::new();
    game.archive("base.hpi", &[("a", "1"), ("b", "1"), ("c", "1")])
        .archive("mod.ufo", &[("a", "2"), ("b", "2")])
        .file("a", "3");
    let stack = "loose files disk 1 of 1 .ufo 1 mod.ufo 1 of 2 .hpi 2 base.hpi 1 of 3";
    open(&game).get("/").is(200).says(&["Files 3", "with 3 copies overridden", stack]);
}

#[test]
fn a_skipped_archive_has_its_reason_its_remedy_and_a_page_of_members() {
    let game = TestFolder::new();
    let options = WriteOptions { trailer: None, ..WriteOptions::default() };
    game.file("old.ufo", pack(&[("readme.txt", "hello")], &options));
    let site = open(&game);
    let home = site.get("/").says(&["old.ufo no-trailer", "trailer is absent", "kbot hpi repack"]);
    let page = site.get(&home.link("old.ufo")).says(&["does not mount it", "readme.txt"]);
    site.get(&page.link("readme.txt")).is(200).says(&["does not mount it", "hello"]);
}

#[test]
fn a_file_that_is_no_archive_still_has_a_verdict() {
    let game = TestFolder::new();
    let site = open(game.file("maps.ufo", b"PK\x03\x04 and the rest of a zip file"));
    site.get("/archive?name=maps.ufo").is(200).says(&["does not mount it", "a zip", "Unpack it"]);
}

#[test]
fn an_archives_page_says_which_members_win_and_can_filter_them() {
    let game = TestFolder::new();
    game.archive("a.ufo", &[("one", "1")]).archive("b.ufo", &[("one", "2"), ("two", "2")]);
    let site = open(&game);
    site.get("/archive?name=b.ufo").says(&["mounts it", "one loses to a.ufo", "two wins"]);
    site.get("/archive?name=b.ufo&q=TW").says(&["two wins"]).omits("loses to");
}

#[test]
fn archives_of_one_name_in_a_game_and_its_parent_each_have_a_page() {
    let (game, parent) = (TestFolder::new(), TestFolder::new());
    game.archive("x.ufo", &[("upper", "")]);
    parent.archive("x.ufo", &[("lower", "")]);
    let site = Client::start(Studio::new(Vfs::builder(&game).parent(&parent)));
    let home = site.get("/").says(&["1 x.ufo", "Parent", "2 x.ufo"]);
    site.get("/archive?name=x.ufo").says(&["Position 1", "upper wins"]);
    let lower = home.links().into_iter().rfind(|link| link.contains("x.ufo")).unwrap();
    site.get(&lower).says(&["Position 2", "lower wins"]);
}

#[test]
fn a_kingdoms_folder_has_its_own_verdict_and_no_definitions() {
    let game = TestFolder::new();
    game.file("data.hpi", pack(&[("a", "1")], &WriteOptions::new(Version::V2)));
    let site = open(&game);
    site.get("/archive?name=data.hpi").says(&["TA: Kingdoms would mount: yes", "Date (UTC)"]);
    site.get("/problems").is(200).says(&["only the archives are checked"]);
    site.get("/definitions").is(200).says(&["only Total Annihilation's loaders are known"]);
}

#[test]
fn a_long_stack_and_a_long_list_of_skipped_archives_are_paged_apart() {
    let game = TestFolder::new();
    for index in 0..120 {
        game.archive(format!("m{index:03}.ufo"), &[("a", "")]).file(format!("z{index:03}.ufo"), "");
    }
    let site = open(&game);
    site.get("/").says(&["m098.ufo", "1–100 of 121", "z019.ufo"]).omits("m099").omits("z020");
    site.get("/?page=2&skipped=999").says(&["m099.ufo", "m119.ufo", "z119.ufo", "101–120 of 120"]);
}

#[test]
fn pages_follow_changes_on_disk() {
    let root = TestFolder::new();
    root.archive("game/a.ufo", &[("notes.txt", "old")]);
    let site = open(root.join("game"));
    site.get("/file?path=notes.txt").says(&["1 old"]);
    site.get("/problems").says(&["0 errors"]);

    root.archive("game/a.ufo", &[("notes.txt", "newer")]).file("game/b.ufo", "junk");
    site.get("/file?path=notes.txt").says(&["1 newer"]);
    site.get("/problems").says(&["1 error", "b.ufo"]);

    std::fs::remove_dir_all(root.join("game")).unwrap();
    site.get("/").is(422).says(&["The game folder cannot be mounted"]);
}

#[test]
fn a_sound_archive_that_this_game_skips_gets_one_answer() {
    let game = TestFolder::new();
    let site = open(game.archive("rev30.gp3", &[("a", "")]));
    let page = site.get("/archive?name=rev30.gp3").says(&["does not mount it", "rev31.gp3"]);
    assert!(!page.omits("would mount").html().contains("good"));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_case_or_in_bytes_that_are_not_utf8_keep_pages_of_their_own() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    for names in [[b"a\xE4.ufo", b"a\xF6.ufo"], [b"AB.ufo", b"ab.ufo"]] {
        let (game, names) = (TestFolder::new(), names.map(|name| OsStr::from_bytes(name)));
        game.archive(names[0], &[("first", "")]).archive(names[1], &[("second", "")]);
        let site = open(&game);
        let page_of = |file: &str| site.get(&format!("/file?path={file}")).link("/archive?");
        let (first, second) = (page_of("first"), page_of("second"));
        site.get(&first).says(&["first wins"]).omits("second");
        site.get(&second).says(&["second wins"]).omits("first");

        std::fs::remove_file(game.join(names[0])).unwrap();
        site.get(&first).is(404);
        site.get(&second).says(&["second wins"]);
    }
}

#[test]
fn an_archives_page_lists_only_the_members_in_use_or_only_the_overridden() {
    let game = TestFolder::new();
    game.archive("a.ufo", &[("one", "1")]).archive("b.ufo", &[("one", "2"), ("two", "2")]);
    let site = open(&game);
    let page = site.get("/archive?name=b.ufo").says(&["All 2 In use 1 Overridden 1"]);
    site.get(&page.link("show=used")).says(&["two wins"]).omits("loses to");
    site.get("/archive?name=b.ufo&show=Overridden").says(&["one loses to"]).omits("two wins");
}

#[test]
fn a_winner_that_the_game_cannot_use_is_never_plain_green() {
    let root = TestFolder::new();
    let site = open(&root);
    root.file("a.ufo", V1::of([Item::damaged("bad.txt")]).bytes()).file("units/t.fbi", unit("t"));
    for (address, badge) in [
        ("/archive?name=disk", "t.fbi wins, with 1 error"),
        ("/archive?name=a.ufo", "bad.txt wins, with 1 error"),
        ("/file?path=units/t.fbi", "the winning copy, with 1 error"),
        ("/file?path=bad.txt&view=layering", "a.ufo wins, with 1 error"),
    ] {
        assert!(!site.get(address).says(&[badge]).html().contains("badge good"), "{address}");
    }
}
