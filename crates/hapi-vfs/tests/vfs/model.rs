//! Random game folders, mounted by the library and by a naive model that searches as the game does.

use std::collections::{BTreeMap, BTreeSet};

use hapi_testkit::raw::{Body, V2};
use hapi_vfs::{Depth, Game, Order};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// Few enough to collide often, and picked so that upper and lower case sort them differently.
const NAMES: &[&str] = &["a", "A", "ab", "A_", "b", "B"];
const STEMS: &[&str] = &[
    "a", "AB", "a_b", "Z", "_", "rev31", "REV31", "m1", "M10", "m2", "c", "D", "e", "F", "g",
    "old/a",
];
const EXTENSIONS: &[&str] = &["hpi", "HPI", "hpi", "hpi", "hpi", "hpi", "ufo", "Ufo", "ccx", "gp3"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Sound,
    NoTrailer,
    Version2,
    Garbage,
}

#[derive(Clone, Debug)]
struct Packed {
    name: String,
    state: State,
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
struct Install {
    loose: Vec<Item>,
    archives: Vec<Packed>,
    disc: Vec<Packed>,
}

fn items() -> impl Strategy<Value = Vec<Item>> {
    let file = (select(NAMES), any::<u64>(), 0..4_u32)
        .prop_map(|(name, data, date)| Item::stored(name, data.to_le_bytes()).dated(date));
    let folder = |inner| {
        (select(NAMES), vec(inner, 0..4)).prop_map(|(name, items)| Item::folder(name, items))
    };
    vec(file.prop_recursive(2, 8, 3, folder), 0..4)
}

fn archives(most: usize) -> impl Strategy<Value = Vec<Packed>> {
    let state = prop_oneof![
        9 => Just(State::Sound),
        1 => Just(State::NoTrailer),
        2 => Just(State::Version2),
        1 => Just(State::Garbage),
    ];
    let source = (select(STEMS), select(EXTENSIONS), state, items()).prop_map(
        |(stem, extension, state, items)| Packed {
            name: format!("{stem}.{extension}"),
            state,
            items,
        },
    );
    vec(source, 0..most).prop_map(|mut sources| {
        sources.sort_by_key(|source| source.name.to_ascii_uppercase());
        sources.dedup_by_key(|source| source.name.to_ascii_uppercase());
        for source in &mut sources {
            as_stored(&mut source.items, source.state);
        }
        sources
    })
}

/// Version 2 stores a folder's files before its subfolders, and version 1 stores no dates.
fn as_stored(items: &mut [Item], state: State) {
    if state == State::Version2 {
        items.sort_by_key(|item| children(item).is_some());
    }
    for item in items {
        item.date *= u32::from(state == State::Version2);
        if let Body::Folder(inner) = &mut item.body {
            as_stored(inner, state);
        }
    }
}

/// Windows holds one entry of a name, and lists them by upper-cased name.
fn as_on_windows(items: &mut Vec<Item>) {
    items.sort_by_key(key);
    items.dedup_by_key(|item| key(item));
    for item in items {
        if let Body::Folder(inner) = &mut item.body {
            as_on_windows(inner);
        }
    }
}

fn install() -> impl Strategy<Value = Install> {
    (items(), archives(60), archives(4)).prop_map(|(mut loose, archives, disc)| {
        as_on_windows(&mut loose);
        Install { loose, archives, disc }
    })
}

fn key(item: &Item) -> String {
    String::from_utf8_lossy(&item.name).to_ascii_uppercase()
}

fn children(item: &Item) -> Option<&[Item]> {
    if let Body::Folder(items) = &item.body { Some(items) } else { None }
}

fn write_loose(folder: &TestFolder, prefix: &str, items: &[Item]) {
    for item in items {
        let path = format!("{prefix}{}", String::from_utf8_lossy(&item.name));
        match children(item) {
            Some(inner) => write_loose(folder, &format!("{path}/"), inner),
            None => _ = folder.file(path, &item.data),
        }
    }
}

fn write_archives(sources: &[Packed]) -> TestFolder {
    let folder = TestFolder::new();
    for Packed { name, state, items } in sources.iter().cloned() {
        let bytes = match state {
            State::Sound => v1(items),
            State::NoTrailer => V1 { trailer: vec![], ..V1::of(items) }.bytes(),
            State::Version2 => V2::of(items).bytes(),
            State::Garbage => b"garbage".into(),
        };
        folder.file(name, bytes);
    }
    folder
}

/// The top-level archives that a wildcard finds and that open, by upper-cased name.
fn scan<'a>(sources: &'a [Packed], ending: &str, opens: fn(State) -> bool) -> Vec<&'a Packed> {
    let matches = |name: &str| !name.contains('/') && name.to_ascii_lowercase().ends_with(ending);
    sources.iter().filter(|source| matches(&source.name) && opens(source.state)).collect()
}

fn annihilation_order(install: &Install, first_scan: bool) -> Vec<&Packed> {
    let opens = |state| state == State::Sound;
    let found = |ending| scan(&install.archives, ending, opens);
    let mut slots = found(".hpi");
    let late = slots.split_off(slots.len().min(10));
    let disc = scan(&install.disc, ".hpi", opens);
    let late = if first_scan { vec![] } else { late };
    [found("rev31.gp3"), found(".ccx"), found(".ufo"), slots, disc, late].concat()
}

fn kingdoms_order(install: &Install, order: Order) -> Vec<&Packed> {
    let found = |ending| scan(&install.archives, ending, |state| state != State::Garbage);
    if order == Order::Newest {
        return [found(".hpi"), found(".ufo")].concat();
    }
    let mut groups = [".hpi", ".ccx", ".gp3", ".ufo"].map(found);
    for group in &mut groups {
        group.sort_by_key(|source| source.name.to_ascii_lowercase());
    }
    groups.concat().into_iter().rev().collect()
}

/// The last entry of each name wins, whether it is a file or a folder.
fn look_up<'a>(items: &'a [Item], path: &str) -> Option<&'a Item> {
    let (name, rest) = path.split_once('/').map_or((path, None), |(name, rest)| (name, Some(rest)));
    let item = items.iter().rfind(|item| key(item) == name)?;
    match rest {
        Some(rest) => look_up(children(item)?, rest),
        None => children(item).is_none().then_some(item),
    }
}

/// The path of every stored file, in stored order, whether or not it can be opened.
fn stored_paths(items: &[Item]) -> Vec<String> {
    let paths_of = |item: &Item| match children(item) {
        Some(inner) => {
            stored_paths(inner).iter().map(|path| format!("{}/{path}", key(item))).collect()
        }
        None => vec![key(item)],
    };
    items.iter().flat_map(paths_of).collect()
}

/// Every path that the game meets in a recursive listing, the first time that it does.
fn listed_paths(items: &[Item]) -> Vec<String> {
    let paths_of = |listed: &Item| {
        let opened = items.iter().rfind(|item| key(item) == key(listed)).unwrap_or(listed);
        match (children(listed), children(opened)) {
            (None, None) => vec![key(listed)],
            (Some(_), Some(inner)) => {
                listed_paths(inner).iter().map(|path| format!("{}/{path}", key(listed))).collect()
            }
            _ => vec![],
        }
    };
    first_of_each(items.iter().flat_map(paths_of))
}

fn first_of_each(paths: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    paths.filter(|path| seen.insert(path.clone())).collect()
}

fn assert_agrees(vfs: &Vfs, install: &Install, archives: &[&Packed], by_date: bool) {
    let names: Vec<&str> = archives.iter().map(|source| source.name.as_str()).collect();
    assert_eq!(source_names(vfs)[1..], names);

    let trees: Vec<&[Item]> = [&install.loose]
        .into_iter()
        .chain(archives.iter().map(|source| &source.items))
        .map(Vec::as_slice)
        .collect();
    let all = install.archives.iter().chain(&install.disc).map(|source| &source.items);
    let probes: BTreeSet<String> =
        all.chain([&install.loose]).flat_map(|items| stored_paths(items)).collect();
    let mut winners = BTreeMap::new();
    for path in probes {
        let mut expected: Vec<(usize, &Item)> = (0..)
            .zip(&trees)
            .filter_map(|(place, items)| Some((place, look_up(items, &path)?)))
            .collect();
        if by_date {
            expected.sort_by_key(|&(place, item)| (place != 0, u32::MAX - item.date));
        }
        let expected: Vec<_> =
            expected.iter().map(|(place, item)| (*place, item.data.clone())).collect();
        let copies = vfs.copies(path.to_ascii_lowercase());
        let actual: Vec<_> =
            copies.iter().map(|copy| (copy.source().priority(), copy.read().unwrap())).collect();
        assert_eq!(actual, expected, "{path}");
        winners.extend(expected.first().map(|(place, _)| (path, *place)));
    }

    let upper = |file: File<'_>| file.path().as_str().to_ascii_uppercase();
    let mut files: Vec<String> = vfs.files().map(upper).collect();
    files.sort();
    assert!(files.iter().eq(winners.keys()), "{files:?}");

    let winners = &winners;
    let listing = trees.iter().enumerate().flat_map(|(place, items)| {
        listed_paths(items).into_iter().filter(move |path| winners[path] == place)
    });
    let actual = first_of_each(vfs.listing("", Depth::Recursive).into_iter().map(upper));
    assert_eq!(actual, listing.collect::<Vec<_>>());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(31),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn total_annihilation_agrees_with_the_model(install in install(), first_scan: bool) {
        let (folder, disc) = (write_archives(&install.archives), write_archives(&install.disc));
        write_loose(&folder, "", &install.loose);
        let builder = Vfs::builder(&folder).game(Game::TotalAnnihilation).disc(&disc);
        let vfs = builder.first_scan(first_scan).mount().unwrap();
        assert_agrees(&vfs, &install, &annihilation_order(&install, first_scan), false);
    }

    #[test]
    fn kingdoms_agrees_with_the_model(install in install(), by_date: bool) {
        let order = if by_date { Order::Newest } else { Order::Overlay };
        let folder = write_archives(&install.archives);
        write_loose(&folder, "", &install.loose);
        let vfs = Vfs::builder(&folder).game(Game::Kingdoms).order(order).mount().unwrap();
        assert_agrees(&vfs, &install, &kingdoms_order(&install, order), by_date);
        assert_eq!(vfs.sources().len() - 1 + vfs.skipped().len(), install.archives.len());
    }
}
