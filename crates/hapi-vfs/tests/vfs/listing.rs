//! The order in which the game's loaders meet files.

use hapi_vfs::{Depth, Error};

use super::*;

fn file(name: &str) -> Item {
    Item::stored(name, name)
}

fn listed(folder: &TestFolder, depth: Depth) -> Vec<String> {
    paths(mount(folder).listing("F", depth))
}

#[test]
fn loose_files_come_by_upper_cased_name_then_each_archive_in_stored_order() {
    let folder = TestFolder::new();
    folder.file("f/a_b", "").file("f/ab", "").file("f/B", "");
    folder.file("a.hpi", v1([Item::folder("f", [file("0")])]));
    folder.file("z.ufo", v1([Item::folder("f", [file("cars2.tdf"), file("cars.tdf")])]));
    assert_eq!(
        listed(&folder, Depth::TopLevel),
        ["f/ab", "f/a_b", "f/B", "f/cars2.tdf", "f/cars.tdf", "f/0"]
    );
}

#[test]
fn a_subfolder_is_entered_where_it_stands() {
    let folder = TestFolder::new();
    folder.file("f/a", "").file("f/b/inner", "").file("f/c", "");
    let stored = [file("z"), Item::folder("b", [file("y")]), file("x")];
    folder.file("a.ufo", v1([Item::folder("f", stored)]));
    assert_eq!(
        listed(&folder, Depth::Recursive),
        ["f/a", "f/b/inner", "f/c", "f/z", "f/b/y", "f/x"]
    );
    assert_eq!(listed(&folder, Depth::TopLevel), ["f/a", "f/c", "f/z", "f/x"]);
}

#[test]
fn an_override_takes_the_place_of_the_overriding_source() {
    let folder = TestFolder::new();
    folder.file("a.hpi", v1([Item::folder("f", [file("a"), file("b"), file("c")])]));
    folder.file("a.ufo", v1([Item::folder("F", [file("C")])]));
    assert_eq!(listed(&folder, Depth::TopLevel), ["F/C", "f/a", "f/b"]);
}

#[test]
fn a_name_stored_twice_is_listed_twice_and_both_open_the_last() {
    let folder = TestFolder::new();
    folder.file("a.ufo", v1([Item::folder("f", [file("a"), file("b"), file("A")])]));
    let vfs = mount(&folder);
    let listing = vfs.listing("f", Depth::TopLevel);
    let read: Vec<_> = listing.iter().map(|file| file.read_to_string().unwrap()).collect();
    assert_eq!(read, ["A", "b", "A"]);
    assert_eq!(paths(vfs.files()), ["f/b", "f/A"]);
}

#[test]
fn folders_stored_twice_do_not_merge() {
    let folder = TestFolder::new();
    folder
        .file("a.ufo", v1([Item::folder("f", [file("lost")]), Item::folder("F", [file("kept")])]));
    assert_eq!(paths(mount(&folder).listing("", Depth::Recursive)), ["F/kept"]);
}

#[test]
fn names_that_no_path_leads_to_are_left_out() {
    let folder = TestFolder::new();
    let stored = [file(""), file("a/b"), Item::folder("..", [file("up")]), file("ok")];
    folder.file("a.ufo", v1([Item::folder("f", stored)]));
    assert_eq!(listed(&folder, Depth::Recursive), ["f/ok"]);
    assert_eq!(mount(&folder).read_dir("f").unwrap().len(), 1);
}

#[test]
fn read_dir_merges_the_sources_and_sorts_folders_first() {
    let folder = TestFolder::new();
    folder.file("f/b", "loose").file("f/z/inner", "");
    let stored =
        [file("c"), file("B"), Item::folder("Z", []), Item::folder("empty", []), file("a")];
    folder.file("a.ufo", v1([Item::folder("F", stored)]));
    let vfs = mount(&folder);
    let entries = vfs.read_dir("f").unwrap();
    let rows: Vec<_> = entries
        .iter()
        .map(|entry| (entry.name(), entry.is_dir(), entry.metadata().len()))
        .collect();
    assert_eq!(
        rows,
        [("empty", true, 0), ("z", true, 0), ("a", false, 1), ("b", false, 5), ("c", false, 1)]
    );
}

#[test]
fn a_missing_folder_is_empty_to_the_game_and_an_error_to_read_dir() {
    let vfs = mount(&game(&["a.ufo"]));
    for path in ["missing", SHARED] {
        assert_eq!(vfs.listing(path, Depth::Recursive), []);
        assert!(matches!(vfs.read_dir(path), Err(Error::FolderNotFound(_))));
    }
}

/// Past some tens of thousands of entries, the index is split by folder.
#[test]
fn a_large_mount_finds_and_ranks_every_copy() {
    let archive = |folder_name: &str, step| {
        v1((0..40).map(|number| {
            let files = (0..1_000).step_by(step).map(|number| file(&number.to_string()));
            Item::folder(format!("{folder_name}{number}"), files)
        }))
    };
    let folder = TestFolder::new();
    folder.file("a.hpi", archive("f", 1)).file("a.ufo", archive("F", 10));
    let vfs = mount(&folder);
    assert_eq!(vfs.files().count(), 40_000);
    for file in vfs.files() {
        let copies = vfs.copies(file.path());
        let sources: Vec<&str> = copies.iter().map(|copy| copy.source().name()).collect();
        assert_eq!(sources, ["a.ufo", "a.hpi"][usize::from(!file.name().ends_with('0'))..]);
    }
    assert_eq!(vfs.read_dir("f39").unwrap().len(), 1_000);
}
