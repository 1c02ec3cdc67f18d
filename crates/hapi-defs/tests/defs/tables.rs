//! The tables and files that the executable asks for by name.

use hapi_defs::{Code, Selection, Stops};
use hapi_testkit::assets::gaf;

use crate::game::{EFFECTS, Game, side, unit};

fn with_sides(text: &str) -> Game {
    Game::with_mod(&[("gamedata/sidedata.tdf", text)])
}

#[test]
fn the_game_needs_its_two_tables() {
    for path in ["gamedata/sidedata.tdf", "gamedata/moveinfo.tdf"] {
        let finding = &Game::with_mod(&[(path, "")]).check().findings[0];
        assert_eq!((finding.code, finding.path.as_str()), (Code::GamedataMissing, path));
    }
    Game::with_mod(&[("gamedata/sound.tdf", "")]).is_clean();
}

#[test]
fn the_game_needs_its_sprites_and_fonts() {
    let sprites =
        ["fx", "igtitles", "vismasks", "fog", "cursors"].map(|name| format!("anims/{name}.gaf"));
    for path in sprites.iter().map(String::as_str).chain(["fonts/comix.fnt", "fonts/smlfont.fnt"]) {
        let finding =
            Game::with_mod(&[(path, "")]).finds_only(Code::GameFileMissing, "is empty in mod.ufo");
        assert_eq!(finding.path.as_str(), path);
    }
    Game::with_mod(&[("anims/logos.gaf", ""), ("fonts/other.fnt", "")]).is_clean();
}

#[test]
fn fx_has_to_hold_each_built_in_effect() {
    for missing in EFFECTS {
        let rest: Vec<&str> = EFFECTS.into_iter().filter(|name| *name != missing).collect();
        Game::with_mod(&[("anims/fx.gaf", gaf(&rest))]).finds_only(Code::GameFileMissing, missing);
    }
}

#[test]
fn a_side_needs_each_of_its_readouts() {
    let text = side("commander=COM;").replace("[METAL0]{}", "").replace("[RELOAD3]{}", "");
    let finding =
        with_sides(&text).finds_only(Code::SideIncomplete, "lacks [RELOAD3] and [METAL0]");
    assert_eq!(finding.stops, Some(Stops::Start));
}

#[test]
fn sides_are_read_up_to_the_first_gap_and_five_at_most() {
    let whole = |count: usize| -> String {
        (0..count)
            .map(|number| side("commander=COM;").replace("SIDE0", &format!("SIDE{number}")))
            .collect()
    };
    with_sides(&(whole(1) + "[SIDE1]{commander=COM;}")).finds_only(Code::SideIncomplete, "[SIDE1]");
    with_sides(&(whole(1) + "[SIDE2]{}")).is_clean();
    with_sides(&(whole(5) + "[SIDE5]{}")).is_clean();
}

#[test]
fn a_sides_font_and_interface_have_to_exist_if_it_names_them() {
    with_sides(&side("commander=COM;font=console;"))
        .finds_only(Code::GameFileMissing, "fonts/console.fnt");
    with_sides(&side("commander=COM;intgaf=armint;"))
        .finds_only(Code::GameFileMissing, "anims/armint.gaf");
    with_sides(&side("commander=COM;font=comix;intgaf=fog;")).is_clean();
}

#[test]
fn a_commander_has_to_be_a_unit_that_the_game_accepts() {
    assert_eq!(with_sides(&side("commander=BOSS;")).codes()[0], Code::SideMissingCommander);
    assert_eq!(with_sides(&side("")).codes()[0], Code::SideMissingCommander);
    let dropped = Game::with_mod(&[("units/com.fbi", unit("COM", "Version=9;"))]);
    assert_eq!(dropped.finds_only(Code::UnitVersion, "drops it").stops, Some(Stops::ThisSide));
}

#[test]
fn the_default_meteors_need_a_weapon_and_four_figures() {
    let with_meteors =
        |fields: &str| Game::with_mod(&[("gamedata/meteor.tdf", format!("[Default]{{{fields}}}"))]);
    let whole =
        "MeteorWeapon=LASER;MeteorRadius=1;MeteorDensity=0.5;MeteorDuration=1;MeteorInterval=1;";
    with_meteors(whole).is_clean();
    with_meteors(&whole.replace("MeteorWeapon", "Other"))
        .finds_only(Code::MeteorIncomplete, "MeteorWeapon");
    with_meteors(&whole.replace("0.5", "0")).finds_only(Code::MeteorIncomplete, "MeteorDensity");
}

#[test]
fn without_the_base_game_what_it_could_supply_is_held_back_and_can_be_listed() {
    let files = [
        ("units/boat.fbi", unit("BOAT", "Weapon1=LASER;")),
        ("units/old.fbi", unit("OLD", "Version=4;")),
        ("scripts/boat.cob", String::new()),
    ];
    let game = Game::with_mod(&files);
    assert!(
        !game.codes().contains(&Code::NoBaseGame) && game.codes().contains(&Code::UnitMissingModel)
    );

    let game = game.mounted(|builder| builder.without("totala1.hpi"));
    assert_eq!(game.codes(), [Code::UnitVersion, Code::UnitMissingScript, Code::NoBaseGame]);
    let check = game.check();
    let all = check.select(&Selection { held_back: true, ..Selection::default() });
    let held: Vec<Code> =
        all.iter().filter(|finding| finding.held_back).map(|finding| finding.code).collect();
    assert_eq!(held.len(), check.held_back);
    assert!(held.contains(&Code::UnitMissingModel) && held.contains(&Code::UnitMissingWeapon));
}
