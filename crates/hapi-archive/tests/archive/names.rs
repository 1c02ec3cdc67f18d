//! Which entry a path leads to, and which paths a glob selects.

use hapi_archive::Visibility::{Shadowed, UnusableName, Visible};
use hapi_archive::{ErrorKind, GamePath, Pattern, Visibility, Writer};
use hapi_testkit::raw::Item;

use crate::support::{VERSIONS, assert_fails, filter, open, options, raw_bytes, v1};

fn visibilities(archive: &hapi_archive::Archive) -> Vec<Visibility> {
    archive.tree().entries().map(|entry| entry.visibility()).collect()
}

#[test]
fn a_query_ignores_ascii_case_and_takes_either_separator() {
    for version in VERSIONS {
        let archive =
            open(raw_bytes(version, [Item::folder("Units", [Item::stored("Arm.FBI", "")])]));
        for query in ["Units/Arm.FBI", r"UNITS\arm.fbi", "/units//arm.fbi", r".\units\ARM.fbi"] {
            let file = archive.tree().file(query).unwrap();
            assert_eq!(file.path().as_str(), "Units/Arm.FBI");
            assert_eq!(file.path_hash(), GamePath::new(query).path_hash());
        }
        for query in ["arm.fbi", "units", "", "units/../units/arm.fbi", "units/arm.fbi/x"] {
            assert_fails!(archive.tree().file(query), ErrorKind::NotFound);
        }
    }
}

#[test]
fn only_ascii_letters_are_folded() {
    let names: [&[u8]; 4] = [b"\xE9", b"\xC9", b"[", b"{"];
    let archive = v1(names.map(|name| Item::stored(name, name)));
    for (query, name) in ["é", "É", "[", "{"].into_iter().zip(names) {
        assert_eq!(archive.tree().read(query).unwrap(), name);
    }
    assert_eq!(archive.tree().read("e\u{301}").unwrap(), b"\xE9");
}

#[test]
fn every_byte_of_a_name_is_shown_found_and_written_back() {
    let name: Vec<u8> = (1..=u8::MAX).filter(|byte| !b"/\\".contains(byte)).collect();
    let archive = v1([Item::stored(&name, "found")]);
    let file = archive.tree().files().next().unwrap();
    assert!(file.name().contains("€\u{81}‚") && file.name().ends_with("þÿ"));
    assert_eq!(archive.tree().read(file.name()).unwrap(), b"found");

    let mut writer = Writer::new();
    writer.add_file(file.name(), file).unwrap();
    let mut written = writer.to_vec(&options(VERSIONS[0])).unwrap();
    hapi_testkit::raw::cipher(&mut written, 0xBF);
    assert_eq!(written[37..][..name.len()], name);
}

#[test]
fn the_last_entry_of_a_name_wins() {
    for version in VERSIONS {
        let items = [Item::stored("a", "1"), Item::stored("A", "2"), Item::stored("a", "3")];
        let archive = open(raw_bytes(version, items));
        assert_eq!(archive.tree().read("A").unwrap(), b"3");
        assert_eq!(visibilities(&archive), [Shadowed, Shadowed, Visible]);
    }
}

#[test]
fn a_file_and_a_folder_hide_each_other() {
    let (file, folder) = (Item::stored("x", ""), Item::folder("X", [Item::stored("a", "")]));
    let archive = v1([folder.clone(), file.clone()]);
    assert!(archive.tree().get("x").unwrap().is_file() && archive.tree().get("x/a").is_none());
    assert_eq!(visibilities(&archive), [Shadowed, Shadowed, Visible]);

    let archive = v1([file, folder]);
    assert!(archive.tree().get("x").unwrap().is_dir() && archive.tree().get("x/a").is_some());
}

#[test]
fn duplicate_folders_do_not_merge() {
    for version in VERSIONS {
        let folders = ["old", "new"].map(|name| Item::folder("d", [Item::stored(name, "")]));
        let archive = open(raw_bytes(version, folders));
        assert!(archive.tree().get("d/old").is_none() && archive.tree().get("d/new").is_some());
    }
}

#[test]
fn an_unusable_name_is_listed_with_all_below_it_but_never_resolved() {
    for name in ["", ".", "..", "a/b", r"a\b", "/"] {
        let archive = v1([Item::stored(name, ""), Item::folder(name, [Item::stored("c", "")])]);
        assert_eq!(visibilities(&archive), [UnusableName; 3], "{name:?}");
        assert!(archive.tree().file(name).is_err() && archive.tree().root().child(name).is_none());
        assert!(archive.tree().get(format!("{name}/c")).is_none());
    }
}

#[test]
fn a_glob_matches_the_last_name_or_with_a_separator_the_whole_path() {
    for (glob, path, expected) in [
        ("*.FBI", "units/deep/arm.fbi", true),
        ("arm???.fbi", "units/ARMCOM.fbi", true),
        ("units", "units/arm.fbi", false),
        (r"UNITS\*", "units/arm.fbi", true),
        ("units/*", "units/deep/arm.fbi", false),
        ("units/**", "units/deep/arm.fbi", true),
        ("**/*.fbi", "arm.fbi", true),
        ("/arm.fbi", "units/arm.fbi", false),
        ("*", ".git", true),
        ("[a-c]*", "Boat", true),
        ("é*", "École", false),
        ("maps/[V] Map.ota", "MAPS/[v] map.ota", true),
        ("[V Map.ota", "maps/[V Map.ota", true),
        ("[[]V]*", "maps/[V] Map.ota", true),
        ("arm**", "units/armcom.fbi", true),
        ("[^b]*", "b.fbi", false),
        ("[^b]*", "a.fbi", true),
        ("", "units/arm.fbi", true),
    ] {
        let pattern: Pattern = glob.parse().unwrap();
        assert_eq!(pattern.matches(&path.into()), expected, "{glob} on {path}");
    }
}

#[test]
fn a_filter_leaves_out_what_an_excluded_folder_holds_and_knows_its_unused_globs() {
    let filter = filter(&["*.fbi", "*.none"], &["old"]);
    let paths = ["units/a.fbi", "units/OLD/a.fbi", "units/a.tdf"].map(GamePath::new);
    assert_eq!(paths.each_ref().map(|path| filter.matches(path)), [true, false, false]);
    let unmatched: Vec<_> =
        filter.unmatched(paths.into_iter()).into_iter().map(Pattern::as_str).collect();
    assert_eq!(unmatched, ["*.none"]);
}
