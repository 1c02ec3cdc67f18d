use hapi_defs::{Code, Kind, Reason};

use crate::game::Game;

fn file_of(game: &Game, name: &str) -> String {
    game.definitions().get(Kind::Features, name).unwrap().file.to_string()
}

#[test]
fn the_first_in_stored_order_wins_and_not_the_first_by_name() {
    let game = Game::with_mod(&[
        ("features/urban/cars2.tdf", "[CarScar05]{}"),
        ("features/urban/cars.tdf", "[CarScar04]{}\n[CARSCAR05]{}"),
    ]);
    let definitions = game.definitions();
    let scar = definitions.get(Kind::Features, "carscar05").unwrap();
    assert_eq!(scar.file.as_str(), "features/urban/cars2.tdf");
    let [lost] = &scar.displaced[..] else { panic!("{scar:?}") };
    assert_eq!(
        (lost.file.as_str(), lost.line, lost.reason),
        ("features/urban/cars.tdf", 2, Reason::ListedLater)
    );
    game.finds_only(Code::FeatureDuplicate, "features/urban/cars2.tdf:1 (mod.ufo) is listed first");
}

#[test]
fn loose_files_are_loaded_and_come_first() {
    let game = Game::new();
    game.folder.file("features/zzz.tdf", "[rock]{}");
    assert_eq!(file_of(&game, "Rock"), "features/zzz.tdf");
}

#[test]
fn an_override_takes_the_overriding_sources_place() {
    let game = Game::with_mod(&[("features/mine.tdf", "[Rock]{}")]);
    assert_eq!(file_of(&game, "Rock"), "features/mine.tdf");
    game.archive("rev31.gp3", &[("features/all/rocks.tdf", "[Rock]{}")]);
    assert_eq!(file_of(&game, "Rock"), "features/all/rocks.tdf");
}

#[test]
fn an_overridden_file_is_displaced_but_no_duplicate() {
    let game = Game::with_mod(&[("features/all/rocks.tdf", "[Rock]{Description=Big;}")]);
    game.is_clean();
    let rock = &game.definitions().features[0];
    assert_eq!(rock.title.as_deref(), Some("Big"));
    assert_eq!(
        (rock.displaced[0].origin.source.as_str(), rock.displaced[0].reason),
        ("totala1.hpi", Reason::FileOverridden)
    );
}

#[test]
fn an_empty_file_hides_the_features_of_its_path() {
    let game = Game::with_mod(&[("features/all/rocks.tdf", "")]);
    game.is_clean();
    assert!(game.definitions().features.is_empty());
}

#[test]
fn a_copied_file_is_one_finding() {
    let text = "[a]{} [b]{} [c]{} [d]{} [e]{} [f]{}";
    Game::with_mod(&[("features/one.tdf", text), ("features/two.tdf", text)])
        .finds_only(Code::FeatureDuplicate, "a, b, c, d and 2 more");
}

#[test]
fn a_duplicate_on_the_same_line_is_found() {
    Game::with_mod(&[("features/one.tdf", "[a]{} [A]{}")])
        .finds_only(Code::FeatureDuplicate, "wins A");
}
