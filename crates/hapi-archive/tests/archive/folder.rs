//! A host folder as a tree.

use hapi_archive::{ErrorKind, Folder, Limit, Limits};
use hapi_testkit::TestFolder;

use crate::support::{assert_fails, contents, date};

fn scan(folder: &TestFolder) -> Folder {
    Folder::scan(folder, Limits::default(), |_| true).unwrap()
}

#[test]
fn names_are_in_upper_cased_order_with_folders_where_they_stand() {
    let folder = TestFolder::new();
    folder.file("a_b", "4").file("Z", "5").file("ab", "2").file("AC/x", "3").file("1", "1");
    assert_eq!(contents(scan(&folder).tree()), ["1=1", "ab=2", "AC/", "AC/x=3", "a_b=4", "Z=5"]);
}

#[test]
fn a_file_has_its_size_date_and_host_path_and_is_found_in_any_case() {
    let folder = TestFolder::new();
    let scanned = scan(folder.file("Units/a.fbi", "text").date("Units/a.fbi", 5000));
    let file = scanned.tree().file(r"UNITS\A.FBI").unwrap();
    assert_eq!((file.size(), file.modified()), (4, Some(date(5000))));
    assert_eq!(file.host_path(), Some(&*folder.join("Units/a.fbi")));
}

#[test]
fn an_accent_stored_apart_is_joined_to_its_letter() {
    let folder = TestFolder::new();
    assert_eq!(contents(scan(folder.file("cafe\u{301}", "1")).tree()), ["café=1"]);
}

#[test]
fn a_rejected_folder_is_not_entered_and_staging_is_never_seen() {
    let folder = TestFolder::new();
    folder.file(".git/config", "").file(".kbot-partial-x/0", "").file("a", "1");
    let mut seen = Vec::new();
    let scanned = Folder::scan(&folder, Limits::default(), |item| {
        seen.push(item.path().to_string());
        !item.is_hidden()
    });
    assert_eq!(contents(scanned.unwrap().tree()), ["a=1"]);
    assert_eq!(seen, [".git", "a"]);
}

#[test]
fn a_root_that_is_absent_or_a_file_fails_the_scan() {
    let folder = TestFolder::new();
    for root in ["absent", "file"] {
        assert_fails!(Folder::open(folder.file("file", "").join(root)), ErrorKind::Io(_));
    }
}

#[test]
fn a_folder_that_is_too_deep_is_a_problem_and_the_rest_is_kept() {
    let folder = TestFolder::new();
    folder.file("a/b/deep", "").file("a/near", "1");
    let scanned = Folder::scan(&folder, Limits::default().with(Limit::Depth, 1), |_| true).unwrap();
    assert_eq!(contents(scanned.tree()), ["a/", "a/near=1"]);
    assert!(matches!(scanned.problems()[0].kind(), ErrorKind::Limit { limit: Limit::Depth, .. }));
}

#[test]
fn a_change_alters_the_fingerprint_and_fails_reads_from_the_old_scan() {
    let folder = TestFolder::new();
    let before = scan(folder.file("d/a", "old").date("d/a", 1000));
    assert_eq!(scan(&folder).fingerprint(), before.fingerprint());

    let edited = scan(folder.file("d/a", "new"));
    assert_ne!(edited.fingerprint(), before.fingerprint());
    assert_ne!(scan(folder.file("d/b", "")).fingerprint(), edited.fingerprint());
    assert_fails!(before.tree().read("d/a"), ErrorKind::Changed);
}

#[test]
#[cfg(target_os = "linux")]
fn folders_that_differ_by_case_merge_and_of_such_files_the_last_wins() {
    let folder = TestFolder::new();
    folder.file("Units/b", "2").file("units/a", "1").file("units/B", "3").file("UNITS", "file");
    let scanned = scan(&folder);
    assert_eq!(
        contents(scanned.tree()),
        ["UNITS=file", "Units/", "Units/a=1", "Units/b=2", "Units/B=3"]
    );
    assert_eq!(scanned.tree().read("units/b").unwrap(), b"3");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_read_as_windows_1252() {
    use std::os::unix::ffi::OsStrExt;

    let folder = TestFolder::new();
    folder.file(std::ffi::OsStr::from_bytes(b"Stra\xDFe/a"), "1");
    assert_eq!(contents(scan(&folder).tree()), ["Straße/", "Straße/a=1"]);
}

#[test]
#[cfg(unix)]
fn links_are_followed() {
    let folder = TestFolder::new();
    folder.file("real/a", "1").link("file", "real/a").link("folder", "real");
    let expected = ["file=1", "folder/", "folder/a=1", "real/", "real/a=1"];
    assert_eq!(contents(scan(&folder).tree()), expected);
}

#[test]
#[cfg(unix)]
fn loops_broken_links_and_pipes_are_problems_and_the_rest_is_kept() {
    use ErrorKind::{Io, NotAFile, SymlinkLoop};

    let folder = TestFolder::new();
    folder.file("x/a", "1").file("y/b", "2").link("x/to-y", "../y").link("y/to-x", "../x");
    folder.link("broken", "absent").link("here", ".").link("itself", "itself").fifo("pipe");
    let scanned = scan(&folder);
    let kinds: Vec<_> = scanned.problems().iter().map(|problem| problem.kind()).collect();
    assert!(
        matches!(kinds[..], [Io(_), SymlinkLoop, Io(_), NotAFile, SymlinkLoop, SymlinkLoop]),
        "{kinds:?}"
    );
    assert_eq!(scanned.tree().files().count(), 4);
}
