use std::io::Cursor;

use hapi_defs::tnt::{MAX_FEATURES, TerrainError, feature_names};
use hapi_defs::{Check, Code, Error, MAX_MAP_FEATURES};
use hapi_testkit::raw::{Item, V1, set_word, word_at};

use crate::game::{Game, terrain};

const SETTINGS: &[u8] = b"[GlobalHeader]{}";

fn with_terrain(bytes: &[u8]) -> Game {
    Game::with_mod(&[("maps/St. Elmo.ota", SETTINGS), ("MAPS/st. elmo.TNT", bytes)])
}

#[test]
fn a_map_needs_terrain_of_the_same_name() {
    Game::with_mod(&[("maps/isle.ota", SETTINGS)])
        .finds_only(Code::MapMissingTerrain, "maps/isle.tnt");
    with_terrain(&terrain(0x2000, &[])).is_clean();
}

#[test]
fn an_empty_ota_and_terrain_on_its_own_are_not_maps() {
    let game = Game::with_mod(&[
        ("maps/isle.ota", Vec::new()),
        ("maps/reef.tnt", terrain(0x2000, &["Coral"])),
    ]);
    game.is_clean();
    assert_eq!(game.check().loaded.unwrap().maps, 0);
}

#[test]
fn every_feature_of_a_map_has_to_be_defined() {
    with_terrain(&terrain(0x2000, &["ROCK"])).is_clean();
    with_terrain(&terrain(0x1020, &["Coral", "Rock", "Kelp"]))
        .finds_only(Code::MapMissingFeature, "Coral and Kelp");
}

#[test]
fn the_two_files_of_a_map_can_come_from_different_sources() {
    let game = with_terrain(&terrain(0x2000, &[]));
    game.archive("zzz.ufo", &[("maps/St. Elmo.ota", SETTINGS)]).is_clean();
    game.archive("aaa.ufo", &[("maps/St. Elmo.ota", SETTINGS)])
        .finds_only(Code::MapSplitSources, "from mod.ufo");
}

#[test]
fn terrain_that_the_game_cannot_read_is_corrupt() {
    with_terrain(&terrain(0x4000, &[])).finds_only(Code::CorruptFile, "its version is 0x4000");
    with_terrain(&terrain(0x2000, &["Rock"])[..100]).finds_only(Code::CorruptFile, "ends before");
}

#[test]
fn a_false_count_of_features_is_refused_before_any_is_read() {
    let mut bytes = terrain(0x2000, &[]);
    bytes[28..32].copy_from_slice(&(MAX_FEATURES + 1).to_le_bytes());
    assert!(matches!(feature_names(Cursor::new(bytes)), Err(TerrainError::TooManyFeatures(_))));
}

#[test]
fn maps_that_share_one_vast_table_are_refused() {
    let maps = MAX_MAP_FEATURES / MAX_FEATURES as usize + 1;
    let files =
        |extension, bytes| (0..maps).map(move |n| Item::stored(format!("{n}.{extension}"), bytes));
    let mut items: Vec<Item> = files("tnt", &[][..]).chain(files("ota", SETTINGS)).collect();
    items[0].data = terrain(0x2000, &vec![""; MAX_FEATURES as usize]);
    let mut bytes = V1::of([Item::folder("maps", items)]).bytes();
    let entries = word_at(&bytes, word_at(&bytes, 32) as usize + 4) as usize;
    let record = word_at(&bytes, entries + 4);
    (1..maps).for_each(|index| set_word(&mut bytes, entries + 9 * index + 4, record));

    let folder = hapi_testkit::TestFolder::new();
    let vfs = hapi_vfs::Vfs::mount(folder.file("bomb.ufo", bytes)).unwrap();
    assert!(matches!(Check::run(&vfs, &()), Err(Error::TooManyMapFeatures)));
}
