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
        .finds_only(Code::FeatureDuplicate, "wins a and 5 other features");
}

#[test]
fn a_duplicate_on_the_same_line_is_found() {
    Game::with_mod(&[("features/one.tdf", "[a]{} [A]{}")])
        .finds_only(Code::FeatureDuplicate, "wins A");
}

/// NEW leaves the corpse `dead`, and `features` defines what follows from it.
fn with_corpse(features: &str) -> Game {
    let game = Game::with_unit(&crate::game::unit("NEW", "Corpse=dead;"));
    game.archive("wrecks.ufo", &[("features/corpses/new.tdf", features)]);
    game
}

#[test]
fn a_finding_shows_the_chain_that_leads_to_it_and_points_at_its_last_line() {
    let game = with_corpse("[dead]{featuredead=heap;}\n[heap]{\nobject=rubble;}");
    let finding = game.finds_only(Code::FeatureMissingModel, "at every battle");
    assert_eq!(
        finding.chain.join(" > "),
        "NEW > Corpse dead > featuredead heap > objects3d/rubble.3do"
    );
    assert_eq!((finding.path.as_str(), finding.line), ("features/corpses/new.tdf", Some(3)));
}

#[test]
fn what_a_feature_turns_into_has_to_be_defined() {
    for key in ["featuredead", "featurereclamate", "featureburnt"] {
        with_corpse(&format!("[dead]{{{key}=smudge;}}"))
            .finds_only(Code::FeatureMissingRemains, "smudge");
        with_corpse(&format!("[dead]{{{key}=;}}"))
            .finds_only(Code::FeatureMissingRemains, "is empty");
        with_corpse(&format!("[dead]{{{key}=rock;}}")).is_clean();
    }
}

#[test]
fn a_feature_that_nothing_reaches_is_never_a_finding() {
    with_corpse("[dead]{} [unused]{featuredead=none;object=none;}").is_clean();
}

#[test]
fn a_chain_may_loop_or_be_very_long() {
    with_corpse("[dead]{featuredead=heap;} [heap]{featuredead=dead;featureburnt=heap;}").is_clean();

    let steps: String =
        (0..20_000).map(|step| format!("[f{step}]{{featuredead=f{};}}\n", step + 1)).collect();
    let finding = with_corpse(&format!("[dead]{{featuredead=f0;}}{steps}"))
        .finds_only(Code::FeatureMissingRemains, "f20000");
    assert_eq!(finding.chain[..3], ["NEW", "...", "featuredead f19993"]);
}

#[test]
fn a_feature_with_no_sprite_is_only_invisible() {
    let finding = with_corpse("[dead]{filename=fx;seqname=wreck;}")
        .finds_only(Code::FeatureMissingArt, "invisible");
    assert!(!finding.is_error());
    with_corpse("[dead]{filename=fx;seqname=nuke1;}").is_clean();
    with_corpse("[dead]{object=tank;filename=fx;seqname=wreck;}").is_clean();
}

#[test]
fn a_finding_says_which_override_removed_the_name() {
    let game = Game::with_unit(&crate::game::unit("NEW", "Corpse=Rock;"));
    game.archive("mask.ufo", &[("features/all/rocks.tdf", "")]);
    game.finds_only(Code::UnitMissingCorpse, "(totala1.hpi), but mask.ufo overrides that file");
}
