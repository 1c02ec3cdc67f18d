//! Export mod.

use hapi_archive::{Archive, Game, Version};
use hapi_studio::Studio;
use hapi_testkit::TestFolder;
use hapi_vfs::{Builder, Vfs};

use crate::{Client, open, unit};

fn folders() -> TestFolder {
    let root = TestFolder::new();
    root.archive("game/rev31.gp3", &[("lost.txt", "patch")])
        .archive("game/base.hpi", &[("won.txt", "base")])
        .file("game/junk.ufo", "junk")
        .file("tanks/lost.txt", "mine")
        .file("tanks/won.txt", "mine")
        .file("tanks/.git/config", "private");
    root
}

fn start(root: &TestFolder, rules: fn(Builder) -> Builder) -> Client {
    Client::start(Studio::new(rules(Vfs::builder(root.join("game")))).workspace(root.join("tanks")))
}

#[test]
fn the_preflight_shows_the_place_the_contests_and_only_new_findings() {
    let root = folders();
    let site = start(&root, |game| game);
    site.get("/export").is(200).omits("junk.ufo").says(&[
        "Position 2 of 3 archives",
        "Files that lose 1",
        "New errors 0",
        "lost.txt loses to rev31.gp3",
        "won.txt overrides base.hpi",
    ]);
    root.file("tanks/units/t.fbi", unit("t").replace("Humongous", "Cavedog"));
    site.get("/export").says(&["New errors 1", "unit-copyright", "t.fbi"]);
    site.get("/").omits("tanks.ufo");
}

#[test]
fn the_download_holds_the_folder_without_dot_files_and_mounts() {
    let root = folders();
    let reply = start(&root, |game| game).get("/export/download").is(200);
    assert!(reply.header("content-disposition").unwrap().ends_with("tanks.ufo"));
    assert!(!root.join("game/tanks.ufo").exists() && !root.join("tanks.ufo").exists());

    let vfs = Vfs::mount(root.file("game/tanks.ufo", reply.body).join("game")).unwrap();
    let winner = vfs.file("won.txt").unwrap();
    assert_eq!(winner.read().unwrap(), b"mine");
    let names: Vec<&str> = vfs.files_of(winner.source()).map(|file| file.name()).collect();
    assert_eq!(names, ["lost.txt", "won.txt"]);
}

#[test]
fn a_mod_for_kingdoms_is_packed_as_version_2() {
    let root = folders();
    let reply = start(&root, |game| game.game(Game::Kingdoms)).get("/export/download");
    assert_eq!(Archive::from_bytes(reply.is(200).body).unwrap().version(), Version::V2);
}

#[test]
fn a_name_that_no_archive_can_hold_is_refused_with_the_cause() {
    let root = folders();
    let site = start(root.file("tanks/танк.txt", ""), |game| game);
    site.get("/export").says(&["cannot be packed", "танк.txt"]).omits("Download");
    site.get("/export/download").is(422).says(&["танк.txt"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_all_be_read_is_refused_with_the_cause() {
    let root = folders();
    std::os::unix::fs::symlink("gone", root.join("tanks/link.fbi")).unwrap();
    let site = start(&root, |game| game);
    site.get("/export").says(&["cannot be packed", "link.fbi"]).omits("Download");
    site.get("/export/download").is(422).says(&["link.fbi"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_outside_is_not_exported() {
    let root = folders();
    root.file("private", "secret").link("tanks/link.txt", "../private");
    start(&root, |game| game).get("/export/download").is(422).says(&["leads outside"]);
}

#[test]
fn without_a_workspace_the_page_says_how_to_name_one() {
    let game = TestFolder::new();
    let site = open(&game);
    site.get("/export").is(200).says(&["--workspace FOLDER"]);
    site.get("/export/download").is(404).says(&["--workspace FOLDER"]);
}
