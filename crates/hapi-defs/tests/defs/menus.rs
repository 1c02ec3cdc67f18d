use hapi_defs::{Action, Code, Slot};
use hapi_testkit::TestFolder;
use hapi_vfs::Profile;

use crate::game::{Game, button, menu, page, side, unit};

/// With the unit NEW, and these files.
fn with_new(files: &[(&str, String)]) -> Game {
    let game = Game::with_mod(&[("units/new.fbi", unit("NEW", ""))]);
    game.archive("menus.ufo", files);
    game
}

fn with_entries(entries: &[String]) -> Game {
    with_new(&[("download/new.tdf", entries.concat())])
}

/// The files of a unit whose one button is at that place on COM.
fn add_on(name: &str, menu: u32, number: u32) -> [(String, String); 3] {
    [
        (format!("units/{name}.fbi"), unit(name, "Objectname=tank;")),
        (format!("scripts/{name}.cob"), "script".into()),
        (format!("download/{name}.tdf"), button("COM", menu, number, name)),
    ]
}

fn with_canbuild(list: &str) -> Game {
    Game::with_mod(&[(
        "gamedata/sidedata.tdf",
        side("commander=COM;") + &format!("[CANBUILD]{{{list}}}"),
    )])
}

fn tanks(count: usize) -> String {
    (1..=count).map(|number| format!("canbuild{number}=TANK;")).collect()
}

#[test]
fn a_unit_has_to_have_a_button_or_be_a_commander() {
    with_new(&[]).finds_only(Code::UnitNotInMenu, "NEW");
    Game::with_mod(&[("units/new.fbi", unit("NEW", "Commander=1;"))]).is_clean();
}

#[test]
fn buttons_come_from_a_builders_pages_up_to_the_first_that_is_missing_or_empty() {
    let new = || page(&["new"], 6);
    with_new(&[("guis/com2.gui", new())]).is_clean();
    with_new(&[("guis/tank1.gui", new())]).is_clean();
    with_new(&[("guis/com3.gui", new())]).finds_only(Code::UnitNotInMenu, "NEW");
    with_new(&[("guis/com2.gui", String::new()), ("guis/com3.gui", new())])
        .finds_only(Code::UnitNotInMenu, "NEW");
    with_new(&[("guis/ghost1.gui", new())]).finds_only(Code::UnitNotInMenu, "NEW");
}

#[test]
fn a_gadget_that_is_named_like_a_control_builds_nothing() {
    let game = |gadget: &str| {
        let [file, script, _] = add_on("BUILDER", 0, 0);
        let game = Game::with_mod(&[("guis/com2.gui", page(&[gadget], 6))]);
        game.archive("b.ufo", &[file, script]);
        game
    };
    game("BUILDER").finds_only(Code::UnitNotInMenu, "BUILDER");
    game("Builder").is_clean();
}

#[test]
fn canbuild_puts_no_button_on_the_screen_and_a_button_needs_no_canbuild() {
    let game = with_canbuild("[COM]{canbuild1=NEW;}");
    game.is_clean();
    game.archive("new.ufo", &[("units/new.fbi", unit("NEW", ""))])
        .finds_only(Code::UnitNotInMenu, "NEW");
}

#[test]
fn the_last_entry_listed_keeps_a_button() {
    let game = Game::new();
    game.archive("a.ufo", &add_on("ANT", 3, 0)).archive("b.ufo", &add_on("BEE", 3, 0));
    let finding = game.finds_only(Code::ButtonClash, "ANT loses its only button on COM");
    assert_eq!(
        (finding.path.as_str(), &finding.remedy.action),
        ("download/ANT.tdf", &Some(Action::Fix))
    );
    assert_eq!(finding.rival.unwrap().origin.source, "b.ufo");
    game.archive("b.ufo", &add_on("BEE", 3, 1)).is_clean();
}

#[test]
fn forty_add_ons_on_six_buttons_lose_thirty_four() {
    let game = Game::new();
    for number in 0..40 {
        game.archive(&format!("{number}.ufo"), &add_on(&format!("U{number}"), 3, number % 6));
    }
    assert_eq!(game.codes().iter().filter(|code| **code == Code::ButtonClash).count(), 34);
    assert!(!game.codes().contains(&Code::UnitNotInMenu));
}

#[test]
fn a_loser_with_another_button_on_that_builder_loses_nothing() {
    with_entries(&[button("COM", 3, 0, "TANK"), button("COM", 3, 0, "NEW")]).is_clean();
    with_entries(&[button("COM", 3, 0, "NEW"), button("com", 3, 0, "new")]).is_clean();
    with_entries(&[
        button("TANK", 2, 0, "NEW"),
        button("COM", 3, 0, "NEW"),
        button("COM", 3, 0, "TANK"),
    ])
    .finds_only(Code::ButtonClash, "NEW loses its only button on COM");
}

#[test]
fn a_modder_is_told_a_free_button_and_not_to_make_a_fix() {
    let work = TestFolder::new();
    add_on("ANT", 2, 1).iter().for_each(|(path, text)| _ = work.file(format!("ant/{path}"), text));
    let game = Game::with_unit(&unit("NEW", "")).mounted(|builder| builder.with(work.join("ant")));
    let remedy = game.finds_only(Code::ButtonClash, "ANT").remedy;
    assert_eq!(
        (&*remedy.advice, remedy.action),
        ("Give ANT a free button, such as MENU=2, BUTTON=2 on COM.", None)
    );
}

#[test]
fn an_entry_over_a_pages_own_unit_is_one_warning() {
    let finding =
        with_entries(&[button("COM", 2, 0, "NEW")]).finds_only(Code::ButtonReplaced, "of TANK");
    assert_eq!(finding.rival.unwrap().to_string(), "guis/com1.gui:5 (totala1.hpi)");
    with_entries(&[button("COM", 2, 0, "TANK"), menu("COM", "NEW")]).is_clean();
}

#[test]
fn an_entry_with_no_menu_is_never_shown_and_takes_nothing() {
    let for_the_computer = "[ENTRY]{UNITMENU=COM;UNITNAME=TANK;BUTTON=1;}".to_owned();
    with_entries(&[menu("COM", "NEW"), for_the_computer, button("COM", 0, 99, "TANK")]).is_clean();
    with_entries(&[button("COM", 0, 1, "NEW")]).finds_only(Code::UnitNotInMenu, "NEW");
}

#[test]
fn an_entry_has_to_land_on_a_page_and_on_one_of_its_own_buttons() {
    with_entries(&[button("COM", 8, 5, "NEW")]).is_clean();
    with_entries(&[button("COM", 9, 0, "NEW")]).finds_only(Code::ButtonOffPage, "MENU=9");
    with_entries(&[button("COM", 3, 6, "NEW")])
        .finds_only(Code::ButtonOffPage, "past the 6 buttons");

    let twelve =
        |path, entry| with_new(&[(path, page(&["TANK"], 12)), ("download/new.tdf", entry)]);
    twelve("guis/com1.gui", button("COM", 2, 11, "NEW")).is_clean();
    twelve("guis/com1.gui", button("COM", 3, 11, "NEW"))
        .finds_only(Code::ButtonOffPage, "6 buttons");
    twelve("guis/armdl.gui", button("COM", 3, 11, "NEW")).is_clean();
}

#[test]
fn an_entry_has_to_name_installed_units_and_an_unknown_unit_still_takes_its_button() {
    let download = |entry| Game::with_mod(&[("download/x.tdf", entry)]);
    download(menu("COM", "WISP")).finds_only(Code::MenuUnknownUnit, "no unit is named WISP");
    let finding = download(menu("GHOST", "TANK").repeat(3))
        .finds_only(Code::MenuUnknownUnit, "no builder is named GHOST");
    assert_eq!(finding.also.len(), 2);
    download(menu("com", "tank")).is_clean();
    assert_eq!(
        with_entries(&[menu("COM", "NEW"), menu("COM", "WISP")]).codes(),
        [Code::ButtonClash, Code::MenuUnknownUnit]
    );
}

#[test]
fn a_sixth_section_overflows_a_download_file() {
    let game =
        |sections| Game::with_mod(&[("download/x.tdf", menu("COM", "TANK").repeat(sections))]);
    game(5).is_clean();
    assert_eq!(game(6).finds_only(Code::DownloadOverflow, "6 sections").line, Some(6));
}

#[test]
fn an_empty_download_file_is_a_warning() {
    Game::with_mod(&[("download/x.tdf", "")]).finds_only(Code::DownloadEmpty, "Wine");
    Game::with_mod(&[("download/x.tdf", "// nothing")]).is_clean();
}

#[test]
fn the_stock_game_has_room_for_30_known_units_in_a_list() {
    let overflowing = || with_canbuild(&format!("[COM]{{{}}}", tanks(31)));
    assert!(overflowing().finds_only(Code::BuildListOverflow, "31 units").is_error());
    overflowing().under(Profile::named("3.9.02").unwrap()).is_clean();
    with_canbuild(&format!("[COM]{{{}canbuild31=WISP;canbuild33=TANK;}}", tanks(30))).is_clean();
    with_canbuild(&format!("[GHOST]{{{0}}} [COM]{{}} [COM]{{{0}}}", tanks(31))).is_clean();
}

#[test]
fn download_entries_past_a_full_list_keep_their_buttons() {
    let game = |listed| {
        let game = with_canbuild(&format!("[COM]{{{}}}", tanks(listed)));
        game.archive("ant.ufo", &add_on("ANT", 3, 0));
        game
    };
    assert!(!game(30).finds_only(Code::BuildListFull, "ANT").is_error());
    game(29).is_clean();
}

#[test]
fn an_unknown_unit_in_a_list_is_a_note() {
    let game = with_canbuild("[COM]{canbuild1=WISP;}");
    game.is_clean();
    assert_eq!(game.notes(Code::BuildListUnknownUnit), ["the game loads no unit named WISP"]);
}

#[test]
fn free_slots_come_from_a_builders_pages_and_then_from_new_ones() {
    let definitions = Game::with_unit(&unit("NEW", "")).definitions();
    let free: Vec<Slot> = definitions.menu("com").unwrap().free_slots().collect();
    assert_eq!((free[0], free[4]), (Slot { menu: 2, button: 2 }, Slot { menu: 3, button: 0 }));
    assert_eq!(free.len(), 7 * 6 - 2);
}
