//! Home and the archives' pages.

use hapi_archive::{Version, WriteOptions};
use hapi_studio::Studio;
use hapi_testkit::{TestFolder, demo, pack, real_data};
use hapi_vfs::Vfs;

use crate::{Client, open};

#[test]
fn every_link_on_the_demo_leads_to_a_page() {
    let replies = open(demo()).crawl();
    for route in ["/archive?", "/file?", "/picture?", "/sound?", "/problems?", "/definitions?"] {
        assert!(replies.keys().any(|link| link.starts_with(route)), "{route} was not reached");
    }
    for (link, reply) in replies {
        let is_damaged = || reply.text().contains("This file cannot be read");
        assert!(reply.status == 200 || is_damaged(), "{link}: {}", reply.text());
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
    let page = site.get(&home.link("old.ufo")).says(&["TA 3.1c would mount: no", "readme.txt"]);
    site.get(&page.link("readme.txt")).is(200).says(&["does not mount old.ufo", "hello"]);
}

#[test]
fn a_file_that_is_no_archive_still_has_the_would_mount_line() {
    let game = TestFolder::new();
    let site = open(game.file("maps.ufo", b"PK\x03\x04 and the rest of a zip file"));
    site.get("/archive?name=maps.ufo")
        .is(200)
        .says(&["Unpack it", "TA 3.1c would mount: no, a zip"]);
}

#[test]
fn an_archives_page_says_which_members_win_and_can_filter_them() {
    let game = TestFolder::new();
    game.archive("a.ufo", &[("one", "1")]).archive("b.ufo", &[("one", "2"), ("two", "2")]);
    let site = open(&game);
    site.get("/archive?name=b.ufo").says(&["would mount: yes", "one loses to a.ufo", "two wins"]);
    site.get("/archive?name=b.ufo&q=TW").says(&["two wins"]).omits("loses to");
}

#[test]
fn archives_of_one_name_in_a_game_and_its_parent_each_have_a_page() {
    let (game, parent) = (TestFolder::new(), TestFolder::new());
    game.archive("x.ufo", &[("upper", "")]);
    parent.archive("x.ufo", &[("lower", "")]);
    let site = Client::start(Studio::new(Vfs::builder(&game).parent(&parent)));
    site.get("/").says(&["1 x.ufo", "Parent", "2 x.ufo"]);
    site.get("/archive?name=x.ufo").says(&["Position 1", "upper wins"]);
    site.get("/archive?name=x.ufo/2").says(&["Position 2", "lower wins"]);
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
