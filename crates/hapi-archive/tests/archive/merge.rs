//! Merging archives and folders: whose bytes, in what order, with what dates.

use std::io::Cursor;

use hapi_archive::{
    Archive, Dates, ErrorKind, Filter, Folder, Tree, Version, WriteOptions, WriteWarning, Writer,
};
use hapi_testkit::TestFolder;
use hapi_testkit::raw::Item;

use crate::support::{assert_fails, contents, date, filter, open, options, v1, v2};

fn merge_with(trees: &[&Tree], options: &WriteOptions) -> (Archive, Vec<WriteWarning>) {
    let (mut writer, mut bytes) = (Writer::new(), Vec::new());
    writer.merge(trees, &Filter::default()).unwrap();
    let report = writer.write(Cursor::new(&mut bytes), options, &()).unwrap();
    (open(bytes), report.warnings)
}

fn merged(trees: &[&Tree]) -> Vec<String> {
    contents(merge_with(trees, &WriteOptions::default()).0.tree())
}

/// A folder of files that all hold `text`.
fn folder_of(name: &str, files: &[&str], text: &str) -> Item {
    Item::folder(name, files.iter().map(|file| Item::lz77(file, text)))
}

#[test]
fn one_archive_keeps_its_order_duplicates_and_odd_names() {
    let archive = v1([
        folder_of("z", &["cars2", "cars", "CARS2"], "1"),
        Item::stored("..", "2"),
        folder_of("Z", &["b"], "3"),
        Item::folder("empty", []),
        Item::zlib("a", "4"),
    ]);
    assert_eq!(merged(&[archive.tree()]), contents(archive.tree()));
}

#[test]
fn the_first_archive_to_hold_a_path_gives_its_bytes_and_its_place() {
    let first = v1([folder_of("units", &["z", "m"], "first")]);
    let second = v2([folder_of("UNITS", &["a", "M", "m"], "second"), Item::stored("top", "")]);
    assert_eq!(
        merged(&[first.tree(), second.tree()]),
        ["units/", "units/z=first", "units/m=first", "units/a=second", "top="]
    );
}

#[test]
fn what_a_hidden_folder_holds_stays_hidden() {
    let first = v1([folder_of("d", &["a"], "1")]);
    let second = v1([folder_of("d", &["hidden"], "2"), folder_of("d", &["b"], "2")]);
    assert_eq!(merged(&[first.tree(), second.tree()]), ["d/", "d/a=1", "d/b=2"]);
}

#[test]
fn a_folders_file_takes_the_place_of_the_entry_that_it_replaces() {
    let (archive, edits) = (v1([folder_of("d", &["z", "m", "b"], "old")]), TestFolder::new());
    let edits = (Folder::open(edits.file("D/M", "edit").file("D/a", "new")).unwrap(), edits);
    assert_eq!(
        merged(&[edits.0.tree(), archive.tree()]),
        ["d/", "d/z=old", "d/m=edit", "d/b=old", "d/a=new"]
    );
    assert_eq!(merged(&[archive.tree(), edits.0.tree()])[2], "d/m=old");
}

#[test]
fn an_edit_replaces_the_duplicate_that_the_game_reads() {
    let (archive, edits) =
        (v1([Item::stored("a", "1"), Item::stored("a", "2")]), TestFolder::new());
    let scanned = Folder::open(edits.file("a", "edit")).unwrap();
    assert_eq!(merged(&[scanned.tree(), archive.tree()]), ["a=1", "a=edit"]);
}

#[test]
fn a_file_in_one_input_and_a_folder_in_another_is_refused() {
    let (file, folder) = (v1([Item::stored("x", "")]), v1([folder_of("X", &["a"], "")]));
    for trees in [[file.tree(), folder.tree()], [folder.tree(), file.tree()]] {
        assert_fails!(Writer::new().merge(&trees, &Filter::default()), ErrorKind::Clash(_));
    }
}

#[test]
fn excluded_files_and_folders_are_left_out() {
    let archive = v1([folder_of("old", &["a"], ""), folder_of("d", &["a.BAK", "b"], "")]);
    let mut writer = Writer::new();
    writer.merge(&[archive.tree()], &filter(&[], &["old", "*.bak"])).unwrap();
    assert_eq!(
        contents(open(writer.to_vec(&WriteOptions::default()).unwrap()).tree()),
        ["d/", "d/b="]
    );
}

#[test]
fn converting_to_version_2_never_changes_what_a_path_leads_to() {
    let archive = v1([folder_of("x", &["a"], ""), Item::stored("X", "file")]);
    let (converted, _) = merge_with(&[archive.tree()], &options(Version::V2));
    assert_eq!(converted.tree().read("x").unwrap(), b"file");
}

#[test]
fn feature_files_that_cannot_keep_their_order_are_warned_about() {
    let features = |items: Vec<Item>| v1([Item::folder("Features", items)]);
    let first = features(vec![folder_of("urban", &["a"], ""), Item::stored("b", "")]);
    let second = features(vec![folder_of("urban", &["c"], "")]);
    let warnings = |trees: &[&Tree], version| merge_with(trees, &options(version)).1;

    assert_eq!(warnings(&[first.tree()], Version::V1), []);
    let moved = |path: &str| [WriteWarning::FeatureOrder(path.into())];
    assert_eq!(warnings(&[first.tree(), second.tree()], Version::V1), moved("features/b"));
    assert_eq!(warnings(&[first.tree()], Version::V2), moved("features/urban/a"));
}

#[test]
fn dates_come_from_the_source_unless_one_is_given() {
    let (kingdoms, host) = (v2([Item::stored("a", "same").dated(100)]), TestFolder::new());
    host.archive("old.ufo", &[("b", "same")]).date("old.ufo", 200);
    host.file("loose/c", "same").date("loose/c", 300);
    let (old, loose) = (Archive::open(host.join("old.ufo")), Folder::open(host.join("loose")));
    let (old, loose) = (old.unwrap(), loose.unwrap());
    for (dates, expected) in [
        (Dates::FromSource, [100, 200, 300]),
        (Dates::Fill(date(7)), [100, 7, 7]),
        (Dates::Fixed(date(7)), [7, 7, 7]),
        (Dates::Fixed(date(1 << 33)), [u32::MAX.into(); 3]),
    ] {
        let options = WriteOptions { dates, ..WriteOptions::new(Version::V2) };
        let (archive, _) = merge_with(&[kingdoms.tree(), old.tree(), loose.tree()], &options);
        let found: Vec<_> = archive.tree().files().filter_map(|file| file.modified()).collect();
        assert_eq!(found, expected.map(date), "{dates:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn files_that_differ_by_case_are_both_stored_and_the_warning_tells_them_apart() {
    let folder = TestFolder::new();
    let scanned = Folder::open(folder.file("Units/a", "1").file("units/a", "2")).unwrap();
    let (archive, warnings) = merge_with(&[scanned.tree()], &WriteOptions::default());
    assert_eq!(contents(archive.tree()), ["Units/", "Units/a=1", "Units/a=2"]);
    assert_eq!(
        warnings[0].to_string(),
        "Units/a and units/a have the same name to the game; both are stored, and it reads units/a"
    );
}

#[test]
#[cfg(unix)]
fn a_host_name_with_a_backslash_is_refused() {
    let folder = TestFolder::new();
    let scanned = Folder::open(folder.file(r"units\a.fbi", "")).unwrap();
    assert!(matches!(scanned.problems()[0].kind(), ErrorKind::UnusableName));
    assert_fails!(
        Writer::new().merge(&[scanned.tree()], &Filter::default()),
        ErrorKind::UnusableName
    );
}
