use std::io::Cursor;

use hapi_defs::Code;
use hapi_defs::tnt::{MAX_FEATURES, TerrainError, feature_names};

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
