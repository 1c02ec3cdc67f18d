use hapi_defs::{Code, Kind, Reason, Severity, Stops};
use hapi_testkit::assets::gaf;
use hapi_vfs::Profile;

use crate::game::{EFFECTS, Game, open_profile};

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
    with_weapons("[ZAP]{id=2;}").is_clean();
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

#[test]
fn another_language_reads_its_own_copy() {
    let game = Game::with_mod(&[("weapons-german/base.tdf", "[LASER]{ID=7;}")]);
    let game = game.mounted(|builder| builder.language("German".parse().unwrap()));
    assert_eq!(lookup(&game, "LASER"), Some((7, "mod.ufo".into())));
}

#[test]
fn a_real_weapon_in_slot_zero_never_fires() {
    with_weapons("[ZAP]{ID=0;}").finds_only(Code::WeaponIdZero, "stands for no weapon");
    with_weapons("[NoWeapon]{ID=0;}").is_clean();
}

#[test]
fn a_name_of_32_bytes_may_be_cut() {
    let named = |len| with_weapons(&format!("[{}]{{ID=2;}}", "W".repeat(len)));
    named(32).finds_only(Code::WeaponNameTooLong, "over 31");
    named(31).is_clean();
}

#[test]
fn each_pair_of_art_keys_stops_the_battles_that_read_it() {
    let pairs =
        [("", Stops::EveryBattle), ("water", Stops::NonLavaBattles), ("lava", Stops::LavaBattles)];
    for (prefix, stops) in pairs {
        let with_art = |file, entry| {
            with_weapons(&format!(
                "[ZAP]{{ID=2;\n{prefix}explosiongaf={file};\n{prefix}explosionart={entry};}}"
            ))
        };
        let finding =
            with_art("fx", "zap").finds_only(Code::WeaponMissingArt, "has no entry named `zap`");
        assert_eq!((finding.stops, finding.line), (Some(stops), Some(3)));
        let finding =
            with_art("zap", "zap").finds_only(Code::WeaponMissingArt, "anims/zap.gaf is missing");
        assert_eq!(finding.line, Some(2));
        with_art("FX.gaf", "Explode2").is_clean();
        with_weapons(&format!("[ZAP]{{ID=2;{prefix}explosiongaf=none;}}")).is_clean();
    }
}

#[test]
fn a_weapon_that_loses_its_id_still_has_its_art_loaded() {
    let game = with_weapons("[ZAP]{ID=1;explosiongaf=none;explosionart=none;}");
    assert_eq!(game.codes(), [Code::WeaponIdClash, Code::WeaponMissingArt]);
}

#[test]
fn one_missing_file_is_one_finding_however_many_weapons_need_it() {
    let weapon = |id| format!("[W{id}]{{ID={id};explosiongaf=boom;explosionart=boom{id};}}\n");
    let finding = with_weapons(&(2..42).map(weapon).collect::<String>())
        .finds_only(Code::WeaponMissingArt, "boom.gaf");
    assert_eq!((finding.line, finding.also.len(), finding.names.len()), (Some(1), 39, 40));
}

#[test]
fn a_mod_that_overrides_sprites_with_fewer_is_the_cause_of_what_goes_missing() {
    let game = Game::with_mod(&[("anims/fx.gaf", gaf(&EFFECTS[2..]))]);
    let finding = game.finds_only(Code::GameFileMissing, "lacks its alfboom1 and h2oboom2");
    assert_eq!(
        (finding.path.as_str(), finding.origin.source.as_str()),
        ("anims/fx.gaf", "mod.ufo")
    );
    Game::with_mod(&[("anims/fx.gaf", gaf(&EFFECTS))]).is_clean();
}

#[test]
fn sprites_that_are_cut_short_are_one_finding() {
    let mut sprites = gaf(&["boom"]);
    sprites.pop();
    let game = with_weapons("[ZAP]{ID=2;explosiongaf=boom;explosionart=boom;}");
    game.archive("art.ufo", &[("anims/boom.gaf", &sprites)])
        .finds_only(Code::CorruptFile, "every battle");
    Game::with_mod(&[("textures/boom.gaf", &sprites)]).finds_only(Code::CorruptFile, "");
    Game::with_mod(&[("anims/unused.gaf", &sprites[..]), ("textures/empty.gaf", &[])]).is_clean();
}

#[test]
fn weapons_share_room_for_255_sounds_with_the_interface() {
    let game = |sounds: usize| {
        let weapon = |id| format!("[W{id}]{{ID={id};soundstart=s{id};soundhit=S{id}.wav;}}\n");
        let game = with_weapons(&(2..2 + sounds).map(weapon).collect::<String>());
        game.archive(
            "a.ufo",
            &[("gamedata/allsound.tdf", "[A]{sound=a;} [B]{sound=b;} [C]{sound=s2;}")],
        );
        game
    };
    game(253).is_clean();
    assert_eq!(game(254).finds_only(Code::SoundLimit, "256 sounds").line, Some(254));
    assert_eq!(game(3).notes(Code::SoundMissing).len(), 3);
}
