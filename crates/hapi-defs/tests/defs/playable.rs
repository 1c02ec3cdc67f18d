use std::collections::BTreeMap;

use hapi_defs::{Code, Comparison, Playable, Unplayable, flatten_playable};
use hapi_testkit::{TestFolder, pack, seeded};
use hapi_vfs::report::Side;
use hapi_vfs::{Archive, Depth, Filter, FlattenOptions, GamePath, Limits, Vfs};
use proptest::prelude::*;

use crate::archives::damaged;
use crate::game::{Game, unit};

/// Takes the page of COM out of the base game, since Windows reserves the name `com1`.
fn drop_reserved_name(game: &Game) {
    let reserved = GamePath::new("guis/com1.gui");
    let base = Archive::from_bytes(game.folder.read("totala1.hpi")).unwrap();
    if base.tree().files().any(|file| file.path() == reserved) {
        let others = base.tree().files().filter(|file| file.path() != reserved);
        let files: Vec<_> =
            others.map(|file| (file.path().to_string(), file.read().unwrap())).collect();
        game.archive("totala1.hpi", &files);
    }
}

fn flatten(game: &Game, target: &TestFolder, overwrite: bool) -> Playable {
    drop_reserved_name(game);
    let options = FlattenOptions { overwrite, ..FlattenOptions::default() };
    flatten_playable(&game.mount(), target, &options, &()).unwrap()
}

/// Flattens, and asserts that the result has the same files and definitions.
#[track_caller]
fn flatten_faithfully(game: &Game) -> (TestFolder, Playable) {
    let target = TestFolder::new();
    let report = flatten(game, &target, false);
    assert!(
        report.changed_definitions.is_empty() && report.extraction.failures.is_empty(),
        "{report:?}"
    );
    let (a, b) = (game.mount(), Vfs::mount(&target).unwrap());
    let comparison =
        Comparison::new(Side::Game(&a), Side::Game(&b), &Limits::default(), &()).unwrap();
    assert!(comparison.is_empty(), "{comparison:?}");
    (target, report)
}

#[test]
fn definitions_go_in_an_archive_and_the_rest_stays_loose() {
    let game = Game::with_mod(&[
        ("features/urban/cars2.tdf", "[Car]{}"),
        ("features/urban/cars.tdf", "[Car]{}"),
    ]);
    let (target, report) = flatten_faithfully(&game);
    assert_eq!((report.archives, report.definitions), (vec!["definitions-001.ufo".into()], 5));
    assert!(target.join("scripts/com.cob").exists() && !target.join("units").exists());
}

#[test]
fn going_back_to_a_feature_folder_takes_another_archive() {
    let game =
        Game::with_mod(&[("features/all/a.tdf", "[A]{}"), ("features/mine/b.tdf", "[Rock]{}")]);
    assert_eq!(flatten_faithfully(&game).1.archives.len(), 2);
}

#[test]
fn what_was_refused_loose_stays_refused() {
    let game = Game::new();
    game.folder.file("units/tank.fbi", unit("TANK", "")).file("weapons/zap.tdf", "[ZAP]{ID=1;}");
    assert!(flatten_faithfully(&game).0.join("units/tank.fbi").exists());
}

#[test]
fn a_languages_own_units_and_an_archive_inside_an_archive_keep_their_parts() {
    let inner = pack(&[("weapons/zap.tdf", "[ZAP]{ID=9;}")], &Default::default());
    _ = flatten_faithfully(&Game::with_mod(&[
        ("inner.ufo", inner),
        ("units-english/tank.fbi", unit("TANK", "").into()),
    ]));
}

#[test]
fn a_mods_tree_is_still_taken_for_that_mod() {
    let game = Game::new();
    game.archive("TAESC.gp3", &[("unitsE/new.fbi", unit("NEW", ""))]);
    assert_eq!(flatten_faithfully(&game).1.archives, ["TAESC.gp3"]);
}

#[test]
fn a_second_run_writes_nothing_and_a_different_archive_is_kept_unless_forced() {
    let game = Game::new();
    let (target, first) = flatten_faithfully(&game);
    let second = flatten(&game, &target, false).extraction;
    assert_eq!((second.written, second.unchanged), (0, first.extraction.written));

    target.file("definitions-001.ufo", "mine");
    let kept = flatten(&game, &target, false);
    assert_eq!((kept.extraction.failures.len(), kept.changed_definitions.len()), (1, 4));
    assert_eq!(target.read("definitions-001.ufo"), b"mine");
    assert!(flatten(&game, &target, true).changed_definitions.is_empty());
}

#[test]
fn a_damaged_definition_is_reported_and_the_rest_are_packed() {
    let (game, target) = (Game::new(), TestFolder::new());
    game.folder.file("mod.ufo", damaged(&[("weapons/bad.tdf", vec![b' '; 500])]));
    assert_eq!(game.codes(), [Code::CorruptFile]);
    let report = flatten(&game, &target, false);
    assert_eq!((report.extraction.failures.len(), report.packed_files), (1, 4));
}

#[test]
fn a_plain_tree_is_unplayable_only_if_it_holds_such_files() {
    let game = Game::with_mod(&[("features/z.tdf", "[Rock]{}")]);
    let only = |glob: &str| {
        Unplayable::of(
            &game.mount(),
            &Filter { include: vec![glob.parse().unwrap()], exclude: Vec::new() },
        )
    };
    assert_eq!(only("*"), Some(Unplayable::RefusedLoose(3)));
    assert_eq!(only("features/**"), Some(Unplayable::FeatureOrder));
    assert_eq!((only("features/all/*"), only("*.cob")), (None, None));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn features_are_listed_in_their_old_order(
        files in prop::collection::vec((0..3_u8, "([ab]/){0,2}[1-4]"), 1..14)
    ) {
        let mut archives = BTreeMap::<_, Vec<_>>::new();
        for (archive, stem) in files {
            let (members, file) = (archives.entry(archive).or_default(), (format!("features/{stem}.tdf"), "[F]{}"));
            members.extend((!members.contains(&file)).then_some(file));
        }
        let game = Game::new();
        archives.iter().for_each(|(number, members)| _ = game.archive(&format!("{number}.ufo"), members));
        let order = |vfs: Vfs| -> Vec<GamePath> {
            vfs.listing("features", Depth::Recursive).iter().map(|file| file.path()).collect()
        };
        let (target, _) = flatten_faithfully(&game);
        prop_assert_eq!(order(Vfs::mount(&target).unwrap()), order(game.mount()));
    }
}

#[test]
fn an_older_loose_copy_that_would_hide_a_packed_file_is_a_failure() {
    let (game, target) = (Game::new(), TestFolder::new());
    target.file("features/all/rocks.tdf", "[Rock]{metal=1;}");
    let report = flatten(&game, &target, true);
    assert_eq!(foreign(&report), ["features/all/rocks.tdf (disk)"]);
    assert!(!report.is_faithful() && report.changed_definitions[0].name == "Rock");
}

fn foreign(report: &Playable) -> Vec<String> {
    report.foreign_files.iter().map(ToString::to_string).collect()
}

#[test]
fn an_archive_in_the_target_with_other_values_is_a_change() {
    let (game, target) = (Game::new(), TestFolder::new());
    target.archive("rev31.gp3", &[("weapons/base.tdf", "[LASER]{ID=1;range=9;}")]);
    let report = flatten(&game, &target, false);
    assert_eq!(foreign(&report), ["weapons/base.tdf (rev31.gp3)"]);
    assert!(!report.is_faithful() && report.changed_definitions[0].name == "LASER");
}

#[test]
fn the_leftovers_of_a_removed_mod_are_named_and_a_saved_game_is_not() {
    let (game, target) = (Game::with_mod(&[("anims-english/fx.gaf", "art")]), TestFolder::new());
    target.file("savegame/one.sav", "").file("TotalA.exe", "");
    assert!(flatten(&game, &target, false).is_faithful());

    let report = flatten(&game.mounted(|builder| builder.without("mod.ufo")), &target, true);
    assert_eq!(foreign(&report), ["anims-english/fx.gaf (disk)"]);
}
