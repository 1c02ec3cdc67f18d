//! What `diff` says of multiplayer and of values, from folders and from manifests.

use hapi_archive::Existing;
use hapi_defs::{Comparison, MAX_MANIFEST_LEN, Manifest, ManifestFault, Operand};
use hapi_testkit::{TestFolder, assets, seeded};
use hapi_vfs::report::Side;
use hapi_vfs::{Archive, Filter, Limits};
use proptest::prelude::*;

use crate::game::{Game, menu, page, settings, unit};

/// The first version of the format, for the plain game with one loose file. It has to stay readable.
const VERSION_1: &str = include_str!("manifest-1.json");

fn compare(a: &Game, b: &Game) -> Comparison {
    Comparison::new(Side::Game(&a.mount()), Side::Game(&b.mount()), &Limits::default(), &())
        .unwrap()
}

fn json(game: &Game) -> String {
    Manifest::of(&game.mount(), false, &()).unwrap().to_json()
}

fn sent(game: &Game) -> Manifest {
    Manifest::from_json(json(game).as_bytes()).unwrap()
}

fn verdict(report: &Comparison) -> Vec<String> {
    report.multiplayer.iter().map(|own| format!("{} {}: {}", own.kind, own.name, own.why)).collect()
}

fn verdict_on(files: &[(&str, &str)]) -> Vec<String> {
    verdict(&compare(&Game::new(), &Game::with_mod(files)))
}

#[test]
fn each_part_of_a_units_checksums_is_named() {
    let com = unit("COM", "Weapon1=LASER; // A comment.");
    assert_eq!(verdict_on(&[("units/com.fbi", &com)]), ["unit COM: its .fbi differs"]);
    assert_eq!(verdict_on(&[("scripts/com.cob", "x")]), ["unit COM: its .cob script differs"]);
    assert_eq!(verdict_on(&[("guis/comet.gui", "x")]), ["unit COM: its .gui pages differ"]);
    assert_eq!(
        verdict_on(&[("download/tank.tdf", "[A]{}")]),
        ["unit TANK: its download file differs"]
    );
    assert_eq!(
        verdict_on(&[("weapons/base.tdf", "[LASER]{ID=1; }")]),
        ["unit COM: its Weapon1 LASER differs"]
    );
    assert_eq!(
        verdict_on(&[("units/new.fbi", &unit("NEW", ""))]),
        ["unit NEW: only the second loads it"]
    );
    assert!(verdict_on(&[("objects3d/com.3do", "x"), ("features/all/rocks.tdf", "")]).is_empty());
}

#[test]
fn the_same_files_in_another_order_do_not_match() {
    let [a, b] = [["a.ufo", "b.ufo"], ["b.ufo", "a.ufo"]].map(|[first, second]| {
        let game = Game::new();
        game.archive(first, &[("weapons/one.tdf", "[LASER]{ID=1;range=1;}")]);
        game.archive(second, &[("weapons/two.tdf", "[LASER]{ID=1;range=2;}")]);
        game
    });
    let report = compare(&a, &b);
    assert!(report.files.is_empty() && report.definitions.is_empty() && !report.is_empty());
    assert_eq!(verdict(&report), ["unit COM: its Weapon1 LASER differs"]);
}

#[test]
fn a_map_matches_by_its_header_and_its_terrain() {
    let with_map = |extra, terrain| {
        Game::with_mod(&[("maps/a.ota", settings(extra)), ("maps/a.tnt", terrain)])
    };
    let plain = with_map("", assets::tnt(&["Rock"]));
    let verdict_on = |extra, terrain| verdict(&compare(&plain, &with_map(extra, terrain)));
    assert_eq!(
        verdict_on("wind=1;", assets::tnt(&["Tree"])),
        ["map a: its .ota and its .tnt differ"]
    );
    assert_eq!(verdict_on("", b"junk".into()), ["map a: its .tnt cannot be read"]);

    let bare = Game::with_mod(&[("maps/a.ota", settings(""))]);
    assert!(compare(&bare, &bare).is_empty());
    assert_eq!(verdict(&compare(&plain, &bare)), ["map a: its .tnt differs"]);
}

#[test]
fn values_are_compared_between_games_and_between_archives() {
    let version = |fields| Game::with_mod(&[("units/new.fbi", unit("NEW", fields))]);
    let (old, new) = (
        version("MaxDamage=250;Same=1;Gone=;[S]{a=1;}"),
        version("same = 1;maxdamage=300;[S]{a=2;}"),
    );
    let changes =
        |report: Comparison| Vec::from_iter(report.fields.iter().map(ToString::to_string));
    let expected = ["NEW Gone (empty) > (none)", "NEW MaxDamage 250 > 300", "NEW S.a 1 > 2"];
    assert_eq!(changes(compare(&old, &new)), expected);
    let [a, b] = [&old, &new].map(|game| Archive::open(game.folder.join("mod.ufo")).unwrap());
    let (a, b, limits) = (Side::Archive(&a).into(), Side::Archive(&b).into(), Limits::default());
    assert_eq!(
        changes(Comparison::filtered(a, b, &Filter::default(), &limits, &()).unwrap()),
        expected
    );
    let filter = Filter { exclude: vec!["units".parse().unwrap()], ..Filter::default() };
    assert!(Comparison::filtered(a, b, &filter, &limits, &()).unwrap().is_empty());
}

#[test]
fn two_work_folders_have_values_and_no_verdict() {
    let [a, b] = ["1", "2"].map(|value| {
        let folder = TestFolder::new();
        folder.file("units/new.fbi", unit("NEW", &format!("MaxDamage={value};")));
        Game { builder: hapi_vfs::Vfs::builder(&folder), folder }
    });
    let report = compare(&a, &b);
    assert_eq!(
        (report.fields[0].to_string().as_str(), report.multiplayer_checked),
        ("NEW MaxDamage 1 > 2", false)
    );
}

#[test]
fn a_manifest_holds_no_content_no_host_path_and_no_dot_file() {
    let game = Game::with_unit(&unit("NEW", "Name=Secret;"));
    game.folder.file(".git/config", "x").file("features/.old/a.tdf", "[Secret]{}");
    game.folder.file("maps/.Secret.ota", settings(""));
    let text = json(&game);
    assert!(text.contains("new.fbi") && !text.contains("Secret") && !text.contains("config"));
    assert!(!text.contains(game.folder.join("").file_name().unwrap().to_str().unwrap()));
}

#[test]
fn the_first_version_stays_readable_even_after_an_editor_has_saved_it() {
    let game = Game::new();
    game.folder.file("notes.txt", "hello");
    let stored =
        Manifest::from_json(format!("\u{FEFF}{}", VERSION_1.replace(",\"", ",\r\n\"")).as_bytes())
            .unwrap();
    let report =
        Comparison::new(&stored, Side::Game(&game.mount()), &Limits::default(), &()).unwrap();
    assert!(
        report.multiplayer_checked
            && report.multiplayer.is_empty()
            && report.definitions.is_empty()
    );
    assert!(
        report.files.changed.iter().all(|own| !own.path.has_extension("txt"))
            && report.files.identical > 5
    );
}

#[test]
fn a_large_manifest_is_compressed_and_a_cut_one_refused() {
    let files: Vec<_> = (0..20_000)
        .map(|number| (format!("sounds/sound{number}.wav"), number.to_string()))
        .collect();
    let (game, outbox) = (Game::new(), TestFolder::new());
    let (vfs, path) = (game.archive("big.hpi", &files).mount(), outbox.join("big.json"));
    assert!(Manifest::of(&vfs, false, &()).unwrap().save(&path, Existing::Keep).unwrap() < 500_000);
    let stored = Manifest::open(&path).unwrap();
    assert!(
        Comparison::new(&stored, Side::Game(&vfs), &Limits::default(), &()).unwrap().is_empty()
    );
    outbox.file("big.json", &outbox.read("big.json")[..9000]);
    assert!(
        Manifest::open(path)
            .unwrap_err()
            .to_string()
            .contains("big.json: this manifest is damaged")
    );
}

#[test]
fn a_newer_damaged_or_huge_manifest_is_refused_by_name() {
    let fault = |text: &str| Manifest::from_json(text.as_bytes()).unwrap_err();
    assert_eq!(fault(r#"{"format":"kbot-manifest","version":2}"#), ManifestFault::Newer(2));
    assert!(matches!(fault(&VERSION_1[..200]), ManifestFault::Damaged(_)));
    assert!(matches!(fault(&VERSION_1.replace("notes", "nodes")), ManifestFault::Damaged(_)));
    assert_eq!(fault(r#"{"name":"another program's"}"#), ManifestFault::Foreign);
    let huge = vec![0; MAX_MANIFEST_LEN as usize + 1];
    assert_eq!(Manifest::from_json(&huge).unwrap_err(), ManifestFault::TooLarge);
}

/// An install with some of the things that matter in multiplayer, each in one of a few versions.
fn install(choices: &[(usize, usize, u8)]) -> Game {
    let (game, mut archives) = (Game::new(), [const { std::collections::BTreeMap::new() }; 3]);
    for &(archive, what, version) in choices {
        let (path, bytes): (_, Vec<u8>) = match what {
            0 => (
                "units/new.fbi",
                unit("NEW", &format!("ExplodeAs=LASER;Weapon{version}=LASER;")).into(),
            ),
            1 => ("scripts/com.cob", vec![version; 9]),
            2 => ("guis/new1.gui", page(&[], 6 + usize::from(version)).into()),
            3 => ("download/new.tdf", menu(["COM", "TANK"][usize::from(version)], "NEW").into()),
            4 => ("weapons/one.tdf", format!("[LASER]{{ID=1;range={version};}}").into()),
            5 => ("weapons/two.tdf", format!("[LASER]{{ID=2;range={version};}}").into()),
            6 => ("maps/a.ota", settings(&format!("wind={version};"))),
            7 => ("maps/a.tnt", assets::tnt(&[["Rock", "Tree"][usize::from(version)]])),
            _ => ("sounds/a.wav", vec![version]),
        };
        archives[archive].insert(path, bytes);
    }
    let [loose, first, second] = archives.map(Vec::from_iter);
    loose.iter().for_each(|(path, bytes)| _ = game.folder.file(path, bytes));
    game.archive("a.ufo", &first).archive("b.ufo", &second);
    game
}

fn summary(report: &Comparison) -> impl PartialEq + std::fmt::Debug + use<> {
    let files = [&report.files.added, &report.files.removed, &report.files.changed];
    let files = files.map(|list| Vec::from_iter(list.iter().map(|own| own.path.clone())));
    (verdict(report), Vec::from_iter(report.definitions.iter().map(ToString::to_string)), files)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn manifests_give_the_verdict_that_folders_give(
        [shared, a, b] in prop::array::uniform3(prop::collection::vec((0..3_usize, 0..9_usize, 0..2_u8), 0..7))
    ) {
        let (a, b) = (install(&[&shared[..], &a].concat()), install(&[shared, b].concat()));
        let (expected, theirs, mount) = (summary(&compare(&a, &b)), sent(&b), a.mount());
        for ours in [Operand::from(&sent(&a)), Side::Game(&mount).into()] {
            let report = Comparison::new(ours, &theirs, &Limits::default(), &()).unwrap();
            prop_assert!(summary(&report) == expected, "{:?} {:?}", summary(&report), expected);
        }
    }
}
