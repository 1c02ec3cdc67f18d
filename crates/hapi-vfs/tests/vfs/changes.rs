//! What a long-lived program sees when the game folder changes under it.

use std::fs;
use std::io::Read;
use std::sync::Arc;
use std::time::SystemTime;

use hapi_vfs::archive::ErrorKind;
use hapi_vfs::{Error, LiveVfs};

use super::*;

#[track_caller]
fn assert_changed(vfs: &Vfs, path: &str) {
    let result = vfs.read(path);
    assert!(
        matches!(&result, Err(Error::Archive(error)) if matches!(error.kind(), ErrorKind::Changed)),
        "{result:?}"
    );
}

#[test]
fn every_kind_of_change_in_every_layer_makes_a_mount_stale() {
    type Change = fn(&TestFolder);
    let changes: [(&str, Change); _] = [
        ("new archive", |all| _ = all.file("game/b.ufo", signed(""))),
        ("rewritten archive", |all| _ = all.file("game/a.ufo", signed("longer than before"))),
        ("removed archive", |all| fs::remove_file(all.join("game/a.ufo")).unwrap()),
        ("renamed archive", |all| {
            fs::rename(all.join("game/a.ufo"), all.join("game/c.ufo")).unwrap()
        }),
        ("edited loose file", |all| _ = all.file("game/units/deep/a.fbi", "edited")),
        ("parent", |all| _ = all.file("parent/new.txt", "")),
        ("disc", |all| _ = all.file("disc/new.hpi", "")),
        ("work folder", |all| _ = all.file("work/new.txt", "")),
        ("added archive", |all| _ = all.file("added.ufo", "")),
        ("removed game", |all| fs::remove_dir_all(all.join("game")).unwrap()),
    ];
    for (name, change) in changes {
        let all = game(&["game/a.ufo", "parent/a.ufo", "disc/a.hpi", "work/a.txt", "added.ufo"]);
        all.file("game/units/deep/a.fbi", "");
        let builder =
            Vfs::builder(all.join("game")).parent(all.join("parent")).disc(all.join("disc"));
        let vfs = builder.with(all.join("work")).with(all.join("added.ufo")).mount().unwrap();
        assert!(!vfs.is_stale(), "{name}");
        change(&all);
        assert!(vfs.is_stale(), "{name}");
    }
}

#[test]
fn a_change_in_an_ignored_folder_does_not_count() {
    let folder = TestFolder::new();
    folder.file("out/a.txt", "");
    let vfs = Vfs::builder(&folder).ignore(folder.join("out")).mount().unwrap();
    folder.file("out/b.txt", "");
    assert!(!vfs.is_stale() && !vfs.exists("out"));
}

#[test]
fn a_snapshot_refuses_to_read_what_has_changed_and_still_reads_the_rest() {
    let folder = game(&["a.ufo"]);
    folder.file("edited.txt", "old").file("same.txt", "same");
    let vfs = mount(&folder);
    folder.file("a.ufo", signed("longer than before")).file("edited.txt", "newer");
    assert_changed(&vfs, SHARED);
    assert_changed(&vfs, "edited.txt");
    assert_eq!(vfs.read("same.txt").unwrap(), b"same");
}

#[test]
fn a_rewrite_of_the_same_length_is_noticed_by_its_date() {
    let folder = game(&["a.ufo"]);
    let file = fs::File::options().write(true).open(folder.join("a.ufo"));
    file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let vfs = mount(&folder);
    folder.file("a.ufo", signed("A.UFO"));
    assert_changed(&vfs, SHARED);
    assert!(vfs.is_stale());
}

#[test]
fn a_truncation_in_the_middle_of_a_stream_is_an_error() {
    let folder = TestFolder::new();
    folder.file("a.ufo", v1([Item::zlib("big", vec![7; 3_000_000])]));
    let vfs = mount(&folder);
    let mut reader = vfs.open("big").unwrap();
    reader.read_exact(&mut [0; 10]).unwrap();
    folder.file("a.ufo", "");
    let error = reader.read_to_end(&mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("changed"), "{error}");
}

#[test]
fn a_live_mount_is_reused_until_something_changes() {
    let folder = game(&["b.ufo"]);
    folder.file("bad.ufo", "");
    let live = LiveVfs::new(Vfs::builder(&folder));
    let first = live.current().unwrap();
    assert!(Arc::ptr_eq(&first, &live.current().unwrap()));

    folder.file("a.ufo", signed("new"));
    assert_eq!(texts(&live.current().unwrap(), SHARED), ["new", "b.ufo"]);
    assert_eq!(texts(&first, SHARED), ["b.ufo"]);
}

#[test]
fn a_live_mount_recovers_from_a_missing_folder_and_a_half_written_archive() {
    let outer = TestFolder::new();
    let live = LiveVfs::new(Vfs::builder(outer.join("game")));
    assert!(live.current().is_err());

    let bytes = signed("whole");
    outer.file("game/a.ufo", &bytes[..30]);
    assert_eq!(live.current().unwrap().skipped().len(), 1);
    outer.file("game/a.ufo", bytes);
    assert_eq!(texts(&live.current().unwrap(), SHARED), ["whole"]);
}
