//! What only a Unix folder can hold.

use std::os::unix::fs::symlink;
use std::process::Command;

use hapi_vfs::archive::ErrorKind;

use super::*;

#[test]
fn a_linked_archive_mounts_under_the_links_name_and_its_changes_are_seen() {
    let (folder, store) = (game(&["m.ufo"]), game(&["z.bin"]));
    symlink(store.join("z.bin"), folder.join("a.ufo")).unwrap();
    let vfs = mount(&folder);
    assert_eq!(source_names(&vfs), ["disk", "a.ufo", "m.ufo"]);
    assert_eq!(texts(&vfs, SHARED), ["z.bin", "m.ufo"]);

    store.file("z.bin", "");
    assert!(vfs.is_stale());
}

#[test]
fn a_linked_work_folder_keeps_the_links_name() {
    let (folder, work) = (TestFolder::new(), TestFolder::new());
    work.file("checkout/a.txt", "");
    symlink("checkout", work.join("mod")).unwrap();
    let vfs = Vfs::builder(&folder).with(work.join("mod")).mount().unwrap();
    assert_eq!(source_names(&vfs), ["disk", "mod.ufo"]);
}

#[test]
fn a_pipe_or_a_broken_link_is_skipped_or_reported_without_a_wait() {
    let folder = game(&["z.ufo"]);
    for extension in ["ufo", "txt"] {
        let named = |stem| folder.join(format!("{stem}.{extension}"));
        assert!(Command::new("mkfifo").arg(named("pipe")).status().unwrap().success());
        symlink("nowhere", named("broken")).unwrap();
        symlink(named("loop"), named("loop")).unwrap();
    }
    let vfs = mount(&folder);
    let skipped = ["broken.ufo", "loop.ufo", "pipe.ufo"].map(|name| (name, "open-failed"));
    assert_eq!(skip_codes(&vfs), skipped);
    assert_eq!(vfs.problems().count(), 3);
    assert_eq!(paths(vfs.files()), [SHARED]);
    assert!(!vfs.is_stale());
}

#[test]
fn links_to_folders_are_followed_until_they_loop() {
    let folder = TestFolder::new();
    folder.file("a/one.txt", "").file("b/two.txt", "");
    symlink("../b", folder.join("a/to-b")).unwrap();
    symlink("../a", folder.join("b/to-a")).unwrap();
    let vfs = mount(&folder);
    assert_eq!(paths(vfs.files()), ["a/one.txt", "a/to-b/two.txt", "b/to-a/one.txt", "b/two.txt"]);
    let loops = vfs.problems().filter(|problem| matches!(problem.kind(), ErrorKind::SymlinkLoop));
    assert_eq!(loops.count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn host_names_that_are_not_utf_8_are_read_as_windows_1252() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let (outer, name) = (TestFolder::new(), |bytes| OsStr::from_bytes(bytes));
    outer.file(name(b"\xFF/Stra\xDFe.ufo"), signed("archive")).file(name(b"\xFF/caf\xE9"), "loose");
    let vfs = Vfs::mount(outer.join(name(b"\xFF"))).unwrap();
    assert_eq!(source_names(&vfs), ["disk", "Straße.ufo"]);
    assert_eq!(texts(&vfs, SHARED), ["archive"]);
    assert_eq!(texts(&vfs, "café"), ["loose"]);
}

#[test]
#[cfg(target_os = "linux")]
fn folders_that_differ_only_by_case_merge() {
    let folder = TestFolder::new();
    folder.file("Units/b", "").file("units/a", "").file("UNITS/c", "");
    let vfs = mount(&folder);
    let names: Vec<_> = vfs.read_dir("units").unwrap().iter().map(|entry| entry.name()).collect();
    assert_eq!(names, ["a", "b", "c"]);
}
