//! Parents, discs, and archives that are added or left out.

use hapi_vfs::{Archive, Error};

use super::*;

#[test]
fn a_game_folder_lies_whole_above_its_parents() {
    let (folder, parent, grandparent) = (game(&["z.hpi"]), game(&["rev31.gp3"]), game(&["a.ufo"]));
    parent.file(SHARED, "loose");
    let vfs = Vfs::builder(&folder).parent(&parent).parent(&grandparent).mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["z.hpi", "loose", "rev31.gp3", "a.ufo"]);
    assert_eq!(reasons(&vfs, SHARED)[0], "a game folder comes before its parent");
    assert_eq!(vfs.sources().iter().map(Source::layer).collect::<Vec<_>>(), [0, 0, 1, 1, 2, 2]);
}

#[test]
fn each_game_folder_has_ten_slots_of_its_own() {
    let (folder, parent) = (TestFolder::new(), game(&["z.hpi"]));
    for slot in 1..=10 {
        folder.file(format!("m{slot}.hpi"), v1([]));
    }
    let vfs = Vfs::builder(&folder).parent(&parent).first_scan(true).mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["z.hpi"]);
}

#[test]
fn a_parent_or_disc_inside_the_game_folder_is_not_also_loose() {
    let folder = game(&["base/a.hpi", "cd/b.hpi"]);
    folder.file("base/notes.txt", "");
    let builder = Vfs::builder(&folder).parent(folder.join("base")).disc(folder.join("cd"));
    let vfs = builder.mount().unwrap();
    assert_eq!(paths(vfs.files()), [SHARED, "notes.txt"]);
    assert_eq!(skip_codes(&vfs), []);
}

#[test]
fn a_disc_gives_only_its_top_level_hpi_files() {
    let (folder, disc) = (TestFolder::new(), game(&["a.HPI", "b.ufo", "data/c.hpi"]));
    disc.file("setup.exe", "").file("bad.hpi", "");
    let vfs = Vfs::builder(&folder).disc(&disc).mount().unwrap();
    assert_eq!(source_names(&vfs), ["disk", "a.HPI"]);
    assert_eq!(paths(vfs.files()), [SHARED]);
    assert_eq!(skip_codes(&vfs), [("bad.hpi", "not-an-archive")]);
    assert!(!vfs.skipped()[0].is_in_game_folder());
}

#[test]
fn an_added_archive_takes_its_place_by_name_and_replaces_its_namesake() {
    let (folder, downloads) = (game(&["a.ufo", "c.ufo", "d.ufo"]), game(&["b.ufo", "c.ufo"]));
    let builder = Vfs::builder(&folder).with(downloads.join("c.ufo")).with(downloads.join("b.ufo"));
    let vfs = builder.mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["a.ufo", "b.ufo", "c.ufo", "d.ufo"]);
    assert_eq!(vfs.sources().iter().filter(|source| source.is_added()).count(), 2);
}

#[test]
fn an_added_archive_obeys_the_same_rules() {
    let (folder, downloads) = (TestFolder::new(), game(&["a.hpi", "mod.gp3"]));
    for slot in 0..10 {
        folder.file(format!("m{slot}.hpi"), v1([]));
    }
    let builder = Vfs::builder(&folder).first_scan(true).with(downloads.join("a.hpi"));
    let vfs = builder.with(downloads.join("mod.gp3")).mount().unwrap();
    assert_eq!(skip_codes(&vfs), [("m9.hpi", "mount-limit"), ("mod.gp3", "revision")]);
}

#[test]
fn a_work_folder_counts_as_a_ufo_of_its_name_without_its_dot_files() {
    let (folder, work) = (game(&["a.ufo", "z.ufo"]), TestFolder::new());
    work.file("my.mod/shared.txt", "work").file("my.mod/.git/HEAD", "").file("my.mod/d/in.ufo", "");
    for spelling in ["my.mod", "my.mod/", "my.mod/d/.."] {
        let vfs = Vfs::builder(&folder).with(work.join(spelling)).mount().unwrap();
        assert_eq!(source_names(&vfs), ["disk", "a.ufo", "my.mod.ufo", "z.ufo"]);
        assert_eq!(paths(vfs.files_of(&vfs.sources()[2])), ["d/in.ufo", SHARED]);
    }
}

#[test]
fn an_archive_in_memory_mounts_under_the_name_given() {
    let (folder, archive) = (game(&["a.ufo"]), Archive::from_bytes(signed("memory")).unwrap());
    let vfs = Vfs::builder(&folder).with_archive("z.ccx", archive).mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["memory", "a.ufo"]);
    assert!(!vfs.is_stale());
}

#[test]
fn an_archive_that_is_left_out_frees_its_slot() {
    let folder = game(&["z.hpi"]);
    for slot in 0..10 {
        folder.file(format!("m{slot}.hpi"), signed("early"));
    }
    let vfs = Vfs::builder(&folder).first_scan(true).without("M0.HPI").mount().unwrap();
    assert_eq!(source_names(&vfs)[1..].first(), Some(&"m1.hpi"));
    assert_eq!(source_names(&vfs).last(), Some(&"z.hpi"));
    assert_eq!(skip_codes(&vfs), []);
}

#[test]
fn leaving_out_a_mods_first_archive_returns_to_the_stock_profile() {
    let folder = game(&["rev31.gp3", "TAESC.gp3"]);
    folder.file("unitsE/a.fbi", "");
    let vfs = Vfs::builder(&folder).without("TAESC.gp3").mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["rev31.gp3"]);
}

#[test]
fn naming_an_archive_twice_leaves_it_out_once() {
    let folder = game(&["a.ufo", "b.ufo"]);
    let vfs = Vfs::builder(&folder).without("a.ufo").without("A.ufo").mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["b.ufo"]);
}

#[test]
fn leaving_out_an_archive_that_is_not_there_is_an_error() {
    let folder = game(&["a.ufo"]);
    assert!(matches!(Vfs::builder(&folder).without("b.ufo").mount(), Err(Error::NoSuchArchive(_))));
}

#[test]
fn an_absent_name_can_be_allowed_and_is_then_listed() {
    let folder = game(&["a.ufo", "c.ufo"]);
    let builder = Vfs::builder(&folder).without("b.ufo").without("A.ufo").allow_absent(true);
    let vfs = builder.mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["c.ufo"]);
    assert_eq!(vfs.absent(), ["b.ufo".into()]);
}
