use hapi_defs::{Code, Kind, Reason, Severity};
use hapi_vfs::Profile;

use crate::game::{Game, open_profile};

fn with_weapons(text: &str) -> Game {
    Game::with_mod(&[("weapons/mine.tdf", text)])
}

/// The ID and source of the weapon that a name leads to.
fn lookup(game: &Game, name: &str) -> Option<(u32, String)> {
    let definitions = game.definitions();
    definitions
        .get(Kind::Weapons, name)
        .map(|weapon| (weapon.id.unwrap(), weapon.origin.source.clone()))
}

#[test]
fn the_last_one_loaded_keeps_an_id_so_the_mod_loses() {
    let game = with_weapons("[ZAP]{\nID=1;}");
    assert_eq!(lookup(&game, "ZAP"), None);
    let lost = &game.definitions().weapons[0].displaced[0];
    assert_eq!((lost.name.as_str(), lost.reason), ("ZAP", Reason::SameId));
    let finding = game.finds_only(Code::WeaponIdClash, "ZAP loses ID 1 to LASER");
    assert_eq!((finding.origin.source.as_str(), finding.line), ("mod.ufo", Some(2)));
    with_weapons("[ZAP]{ID=2;}").is_clean();
}

#[test]
fn repeating_both_name_and_id_redefines_a_weapon_and_loses_none() {
    let game = with_weapons("[laser]{ID=1;}");
    assert_eq!(lookup(&game, "LASER"), Some((1, "totala1.hpi".into())));
    game.finds_only(Code::WeaponRedefined, "which loads later");
    Game::with_mod(&[("weapons/base.tdf", "[LASER]{ID=1;}")]).is_clean();
}

#[test]
fn a_name_leads_to_the_lowest_slot_that_holds_it() {
    assert_eq!(lookup(&with_weapons("[LASER]{ID=0;}"), "laser"), Some((0, "mod.ufo".into())));
    let game = with_weapons("[LASER]{ID=2;}");
    assert_eq!(lookup(&game, "laser"), Some((1, "totala1.hpi".into())));
    game.finds_only(Code::WeaponRedefined, "which has ID 1");
}

#[test]
fn a_weapon_that_loses_one_slot_and_keeps_another_is_not_lost() {
    let game = with_weapons("[ZAP]{ID=1;}\n[ZAP]{ID=7;}");
    assert_eq!(lookup(&game, "ZAP"), Some((7, "mod.ufo".into())));
    game.finds_only(Code::WeaponRedefined, "which has ID 7");
}

#[test]
fn a_weapon_with_no_id_is_out_of_reach() {
    for text in ["[ZAP]{}", "[ZAP]{ID=-1;}", "[ZAP]{[DAMAGE]{ID=5;}}"] {
        let game = with_weapons(text);
        assert_eq!(lookup(&game, "ZAP"), None);
        game.finds_only(Code::WeaponNoId, "ZAP has no ID");
    }
    with_weapons("[ZAP]{id=0;}").is_clean();
}

#[test]
fn an_id_out_of_range_is_an_error() {
    with_weapons("[ZAP]{ID=255;}").is_clean();
    assert!(
        with_weapons("[ZAP]{ID=256;}")
            .finds_only(Code::WeaponIdRange, "outside 0 to 255")
            .is_error()
    );
    with_weapons("[ZAP]{ID=-2;}").finds_only(Code::WeaponIdRange, "ID -2");
}

#[test]
fn a_profile_raises_the_range_or_leaves_it_in_doubt() {
    with_weapons("[ZAP]{ID=256;}").under(Profile::named("3.9.02").unwrap()).is_clean();
    let game = with_weapons("[ZAP]{ID=256;}").under(open_profile());
    assert_eq!(game.finds_only(Code::WeaponIdRange, "stock game").severity, Severity::Warning);
    assert_eq!(lookup(&game, "ZAP"), Some((256, "mod.ufo".into())));
}

#[test]
fn a_missing_model_stops_the_game() {
    with_weapons("[ZAP]{ID=2;model=shell;}")
        .finds_only(Code::WeaponMissingModel, "objects3d/shell.3do");
    with_weapons("[ZAP]{ID=2;model=;}").is_clean();
    with_weapons("[ZAP]{ID=2;model=TANK;}").is_clean();
    with_weapons("[ZAP]{ID=2;model=tank.3DO;}").is_clean();
}

#[test]
fn a_loose_file_is_ignored_yet_hides_the_archived_one() {
    let game = with_weapons("[ZAP]{ID=2;}");
    game.folder.file("Weapons/MINE.tdf", "[ZAP]{ID=2;}");
    assert_eq!(lookup(&game, "ZAP"), None);
    game.finds_only(Code::WeaponLoose, "hides the copy in mod.ufo");
}

#[test]
fn a_loose_file_that_loses_nothing_is_no_finding() {
    let game = Game::new();
    game.folder.file("weapons/empty.tdf", "").file("weapons/old/mine.tdf", "[ZAP]{ID=1;}");
    game.is_clean();
}

#[test]
fn the_languages_own_copy_is_read_in_place_of_a_listed_file() {
    let game = Game::with_mod(&[
        ("weapons-english/base.tdf", "[LASER]{ID=5;}"),
        ("weapons-english/unlisted.tdf", "[ZAP]{ID=6;}"),
        ("weapons-german/base.tdf", "[LASER]{ID=7;}"),
    ]);
    assert_eq!((lookup(&game, "LASER"), lookup(&game, "ZAP")), (Some((5, "mod.ufo".into())), None));
}
