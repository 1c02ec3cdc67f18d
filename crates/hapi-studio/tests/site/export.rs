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

#[cfg(unix)]
#[test]
fn a_link_to_a_dot_folder_is_not_exported_and_every_cause_is_named() {
    let root = folders();
    let site = start(root.link("tanks/docs", ".git").file("tanks/танк.txt", ""), |game| game);
    site.get("/export").says(&["cannot be packed", "docs"]).says(&["танк.txt"]).omits("Download");
    site.get("/export/download").is(422);
    site.get("/with-mod/download?path=docs/config").is(404);
}

#[test]
fn a_mods_faults_stay_new_once_it_is_installed() {
    let root = folders();
    root.file("tanks/units/t.fbi", unit("t").replace("Humongous", "Cavedog"));
    let site = start(&root, |game| game);
    root.file("game/tanks.ufo", site.get("/export/download").is(200).body);
    site.get("/export").says(&["An archive of this name is installed", "New errors 1"]);
}

#[test]
fn its_links_lead_to_pages_that_have_the_mod() {
    let root = folders();
    root.file("tanks/units/t.fbi", unit("t").replace("Humongous", "Cavedog"));
    let site = start(&root, |game| game);
    let page = site.get("/export");
    site.get(&page.link("t.fbi")).is(200).says(&["With your mod", "From tanks.ufo", "Cavedog"]);
    let layering = site.get(&page.link("won.txt")).says(&["tanks.ufo wins", "− base", "+ mine"]);
    let is_shared = |link: &str| ["/export", "/icon.svg", "/studio.css", "/"].contains(&link);
    for link in layering.links().iter().filter(|link| !is_shared(link)) {
        assert!(link.starts_with("/with-mod/"), "{link}");
        site.get(link).is(200);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_packing_warning_is_shown() {
    let root = folders();
    root.file("tanks/LOST.txt", "").file("tanks/WON.txt", "");
    start(&root, |game| game).get("/export").says(&[
        "Packing gives 2 warnings",
        "LOST.txt",
        "WON.txt",
    ]);
}

#[test]
fn a_work_folder_that_has_gone_is_not_blamed_on_the_game_folder() {
    let root = folders();
    let site = start(&root, |game| game);
    std::fs::remove_dir_all(root.join("tanks")).unwrap();
    site.get("/export").is(422).says(&["The work folder", "tanks"]).omits("game folder");
    site.get("/").is(200);
}
