use std::io::Cursor;

use hapi_defs::tnt::{MAX_FEATURES, TerrainError, feature_names};
use hapi_defs::{Check, Code, Error, MAX_ASSET_NAMES, Stops};
use hapi_testkit::assets::{Terrain, tnt};
use hapi_testkit::raw::{Item, V1, set_word, word_at};

use crate::game::{Game, settings};

fn with_map(settings: &[u8], terrain: &[u8]) -> Game {
    Game::with_mod(&[("maps/St Elmo.ota", settings), ("MAPS/st elmo.TNT", terrain)])
}

fn with_terrain(bytes: &[u8]) -> Game {
    with_map(&settings(""), bytes)
}

fn with_schemas(schemas: &str) -> Game {
    with_map(format!("[GlobalHeader]{{{schemas}}}").as_bytes(), &tnt(&[]))
}

fn schema(number: u32, kind: &str, starts: &[u32]) -> String {
    let starts: String =
        starts.iter().map(|start| format!("[s]{{specialwhat=StartPos{start};}}")).collect();
    format!("[Schema {number}]{{Type={kind};[specials]{{{starts}}}}}")
}

fn placed(feature: &str, x: i32) -> String {
    format!("[feature]{{Featurename={feature};XPos={x};ZPos=1;}}")
}

#[test]
fn a_map_needs_terrain_of_the_same_name() {
    let finding = Game::with_mod(&[("maps/isle.ota", settings(""))])
        .finds_only(Code::MapMissingTerrain, "maps/isle.tnt");
    assert_eq!(finding.stops, Some(Stops::ThisMap));
    with_terrain(&tnt(&[])).is_clean();
}

#[test]
fn terrain_needs_settings_unless_an_empty_file_hides_them_on_purpose() {
    Game::with_mod(&[("maps/reef.tnt", tnt(&["Coral"]))])
        .finds_only(Code::MapMissingSettings, "maps/reef.ota");
    let game = with_map(b"", &tnt(&["Coral"]));
    game.is_clean();
    assert_eq!(game.check().loaded.unwrap().maps, 0);
}

#[test]
fn settings_with_no_header_lock_out_every_map() {
    let finding =
        with_map(b"[Header]{}", &tnt(&[])).finds_only(Code::MapNoHeader, "locks out every map");
    assert_eq!(finding.stops, Some(Stops::MapList));
    let marked = [&b"\xEF\xBB\xBF"[..], &settings("")].concat();
    assert!(with_map(&marked, &tnt(&[])).check().findings[0].message.contains("byte-order mark"));
}

#[test]
fn a_dot_in_the_name_makes_the_game_open_another_map() {
    let named = |settings: &[u8]| {
        Game::with_mod(&[("maps/Isle v1.2.ota", settings), ("maps/Isle v1.2.tnt", &tnt(&[]))])
    };
    named(&settings("")).finds_only(Code::MapDottedName, "opens maps/Isle v1.ota");
    named(format!("[GlobalHeader]{{{}}}", schema(0, "Easy", &[])).as_bytes()).is_clean();
}

#[test]
fn a_map_needs_a_schema_zero_of_a_known_type() {
    with_schemas("").finds_only(Code::MapNoSchema, "no [Schema 0]");
    with_schemas(&schema(1, "Network 1", &[1])).finds_only(Code::MapNoSchema, "no [Schema 0]");
    with_schemas(&schema(0, "Network", &[1])).finds_only(Code::MapNoSchema, "Type");
    with_schemas(&schema(0, "Hard", &[])).is_clean();
}

#[test]
fn some_network_schema_has_to_have_a_start() {
    let empty = schema(0, "Network 1", &[]);
    with_schemas(&(empty.clone() + &schema(1, "Easy", &[1])))
        .finds_only(Code::MapNoStart, "start position");
    with_schemas(&(empty + &schema(1, "Network 2", &[1]))).is_clean();
}

#[test]
fn starts_may_repeat_and_may_not_skip_a_number() {
    with_schemas(&schema(0, "Network 1", &[1, 2, 4])).finds_only(Code::MapStartGap, "no StartPos3");
    with_schemas(&schema(0, "Network 1", &[2, 1, 2, 3])).is_clean();
}

#[test]
fn every_name_in_the_terrains_table_has_to_be_defined_and_all_are_listed() {
    with_terrain(&tnt(&["ROCK"])).is_clean();
    let missing = ["A", "B", "C", "D", "E", "F", "G", "H"];
    let finding = with_terrain(&tnt(&[&missing[..], &["Rock"]].concat()))
        .finds_only(Code::MapMissingFeature, "F, G and H");
    assert_eq!(
        (finding.names, finding.stops),
        (missing.map(String::from).into(), Some(Stops::ThisMap))
    );
}

#[test]
fn a_feature_that_many_maps_lack_is_one_finding() {
    let game = with_terrain(&tnt(&["Coral"]));
    game.archive(
        "reef.ufo",
        &[("maps/reef.ota", settings("")), ("maps/reef.tnt", tnt(&["coral"]))],
    );
    assert_eq!(game.finds_only(Code::MapMissingFeature, "every map that uses it").also.len(), 1);
}

#[test]
fn a_chain_from_a_map_breaks_only_the_maps_that_use_it() {
    let game = with_terrain(&tnt(&["Palm"]));
    game.archive("trees.ufo", &[("features/palm.tdf", "[Palm]{featureburnt=Stump;}")]);
    let finding = game.finds_only(Code::FeatureMissingRemains, "Stump");
    assert_eq!(
        (finding.stops, finding.chain.join(" > ")),
        (Some(Stops::SomeMaps), "St Elmo > Palm > featureburnt Stump".into())
    );
}

#[test]
fn a_feature_that_a_schema_places_has_to_be_defined_unless_the_game_drops_the_entry() {
    let placing = |entry: String| settings(&format!("[features]{{{entry}}}"));
    let finding = with_map(&placing(placed("Coral", 1)), &tnt(&[]))
        .finds_only(Code::MapMissingFeature, "Coral");
    assert_eq!((finding.path.as_str(), finding.line), ("maps/St Elmo.ota", Some(3)));
    with_map(&placing(placed("Rock", 1) + &placed("Coral", -1)), &tnt(&[])).is_clean();
    let old = Terrain { version: 0x1020, ..Terrain::flat(4, 4) };
    with_map(&placing(placed("Coral", 1)), &old.bytes()).is_clean();
}

#[test]
fn a_map_has_room_for_2048_features_with_models() {
    let game = |feature: &str, added: usize| {
        let cells = (0..2048).map(|cell| (cell % 64, cell / 64));
        let mut terrain = Terrain::flat(64, 64).naming(&[feature]);
        cells.for_each(|(x, y)| _ = terrain.place(x, y, 0));
        let game = with_map(
            &settings(&format!("[features]{{{}}}", placed("Hut", 1).repeat(added))),
            &terrain.bytes(),
        );
        game.archive("huts.ufo", &[("features/hut.tdf", "[Hut]{object=tank;}")]);
        game
    };
    game("Hut", 1).finds_only(Code::MapModelLimit, "2,049 features");
    game("Hut", 0).is_clean();
    game("Rock", 1).is_clean();
}

#[test]
fn a_map_that_is_packed_a_folder_too_high_or_too_low_is_misplaced() {
    for folder in ["", "Isle/maps/", "maps/Isle/"] {
        let game = Game::new();
        game.archive(
            "isle.ufo",
            &[(format!("{folder}isle.ota"), settings("")), (format!("{folder}isle.tnt"), tnt(&[]))],
        );
        game.finds_only(Code::MisplacedFiles, "maps/*.ota");
    }
    Game::with_mod(&[("maps-german/isle.ota", settings(""))]).is_clean();
}

#[test]
fn the_two_files_of_a_map_can_come_from_different_sources() {
    let game = with_terrain(&tnt(&[]));
    game.archive("zzz.ufo", &[("maps/St Elmo.ota", settings(""))]).is_clean();
    game.archive("aaa.ufo", &[("maps/St Elmo.ota", settings(""))])
        .finds_only(Code::MapSplitSources, "from mod.ufo");
}

#[test]
fn terrain_that_the_game_cannot_read_is_one_finding() {
    let whole = Terrain::flat(4, 4).naming(&["Rock"]);
    let kingdoms = Terrain { version: 0x4000, ..whole.clone() };
    with_terrain(&kingdoms.bytes()).finds_only(Code::CorruptFile, "its version is 0x4000");
    with_terrain(&whole.clone().place(1, 1, 1).bytes())
        .finds_only(Code::CorruptFile, "feature number 1");
    with_terrain(&Terrain { grid: vec![0, 0, 0, 999], ..whole.clone() }.bytes())
        .finds_only(Code::CorruptFile, "tile number 999");
    let bytes = whole.bytes();
    for len in [10, 100, bytes.len() - 1] {
        assert_eq!(
            with_terrain(&bytes[..len]).finds_only(Code::CorruptFile, "ends before").stops,
            Some(Stops::ThisMap)
        );
    }
}

#[test]
fn a_false_count_of_features_is_refused_before_any_is_read() {
    let mut bytes = tnt(&[]);
    bytes[28..32].copy_from_slice(&(MAX_FEATURES + 1).to_le_bytes());
    assert!(matches!(feature_names(Cursor::new(bytes)), Err(TerrainError::TooManyFeatures(_))));
}

#[test]
fn maps_that_share_one_vast_table_are_refused() {
    let maps = MAX_ASSET_NAMES / MAX_FEATURES as usize + 1;
    let files =
        |extension, bytes| (0..maps).map(move |n| Item::stored(format!("{n}.{extension}"), bytes));
    let mut items: Vec<Item> =
        files("tnt", &[][..]).chain(files("ota", b"[GlobalHeader]{}")).collect();
    let names: Vec<String> = (0..MAX_FEATURES).map(|number| number.to_string()).collect();
    items[0].data = tnt(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut bytes = V1::of([Item::folder("maps", items)]).bytes();
    let entries = word_at(&bytes, word_at(&bytes, 32) as usize + 4) as usize;
    let record = word_at(&bytes, entries + 4);
    (1..maps).for_each(|index| set_word(&mut bytes, entries + 9 * index + 4, record));

    let folder = hapi_testkit::TestFolder::new();
    let vfs = hapi_vfs::Vfs::mount(folder.file("bomb.ufo", bytes)).unwrap();
    assert!(matches!(Check::run(&vfs, &()), Err(Error::TooManyAssetNames)));
}
