use hapi_defs::Code;

use crate::game::{Game, menu, unit};

fn with_canbuild(menus: &str) -> Game {
    Game::with_mod(&[(
        "gamedata/sidedata.tdf",
        format!("[SIDE0]{{commander=COM;}} [CANBUILD]{{{menus}}}"),
    )])
}

#[test]
fn a_unit_has_to_be_in_a_menu_or_be_a_commander() {
    Game::with_mod(&[("units/new.fbi", unit("NEW", ""))]).finds_only(Code::UnitNotInMenu, "NEW");
    Game::with_mod(&[("units/new.fbi", unit("NEW", "Commander=1;"))]).is_clean();
}

#[test]
fn a_builders_list_ends_at_its_first_gap() {
    with_canbuild("[COM]{canbuild1=COM;canbuild3=TANK;}").finds_only(Code::UnitNotInMenu, "TANK");
    with_canbuild("[com]{CanBuild2=tank;canbuild1=;}").is_clean();
}

#[test]
fn only_the_first_list_of_an_installed_builder_counts() {
    with_canbuild("[COM]{} [COM]{canbuild1=TANK;}").finds_only(Code::UnitNotInMenu, "TANK");
    with_canbuild("[GHOST]{canbuild1=TANK;canbuild2=WISP;}")
        .finds_only(Code::UnitNotInMenu, "TANK");
}

#[test]
fn a_menu_entry_has_to_name_installed_units() {
    with_canbuild("[COM]{canbuild1=TANK;canbuild2=WISP;}")
        .finds_only(Code::MenuUnknownUnit, "no unit is named WISP");
    let download = |builder, unit| Game::with_mod(&[("download/x.tdf", menu(builder, unit))]);
    download("COM", "WISP").finds_only(Code::MenuUnknownUnit, "no unit is named WISP");
    download("GHOST", "TANK").finds_only(Code::MenuUnknownUnit, "no builder is named GHOST");
    download("com", "tank").is_clean();
}

#[test]
fn a_sixth_section_overflows_a_download_file() {
    let game =
        |sections| Game::with_mod(&[("download/x.tdf", menu("COM", "TANK").repeat(sections))]);
    game(5).is_clean();
    assert_eq!(game(6).finds_only(Code::DownloadOverflow, "6 sections").line, Some(6));
}

#[test]
fn the_game_needs_its_two_tables() {
    for path in ["gamedata/sidedata.tdf", "gamedata/moveinfo.tdf"] {
        assert_eq!(
            Game::with_mod(&[(path, "")]).finds_only(Code::GamedataMissing, "stops").path.as_str(),
            path
        );
    }
    Game::with_mod(&[("gamedata/sound.tdf", "")]).is_clean();
}

#[test]
fn without_the_base_game_what_it_could_supply_is_one_warning() {
    let files = [
        ("units/boat.fbi", unit("BOAT", "Weapon1=LASER;")),
        ("units/old.fbi", unit("OLD", "Version=4;")),
    ];
    let game = Game::with_mod(&files);
    assert!(
        !game.codes().contains(&Code::NoBaseGame) && game.codes().contains(&Code::UnitMissingModel)
    );
    assert_eq!(
        game.mounted(|builder| builder.without("totala1.hpi")).codes(),
        [Code::UnitVersion, Code::NoBaseGame]
    );
}
