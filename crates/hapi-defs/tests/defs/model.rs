//! Definitions, their fields, and finding them.

use hapi_defs::{Error, Kind, Reason};

use crate::game::{Game, settings, unit};

#[test]
fn a_definition_gives_the_section_in_force_where_a_file_repeats_a_name() {
    let text = "[ZAP]{ID=2;range=1;} [ZAP]{ID=2;range=2;} [Bush]{}";
    let game = Game::with_mod(&[
        ("weapons/zap.tdf", text),
        ("features/f.tdf", "[Bush]{metal=1;} [Bush]{metal=2;}"),
    ]);
    let game = game.definitions();
    assert_eq!(game.get(Kind::Weapons, "zap").unwrap().value("RANGE").unwrap(), "2");
    assert_eq!(game.get(Kind::Features, "bush").unwrap().value("metal").unwrap(), "1");
}

#[test]
fn a_dotted_key_leads_through_references_and_subsections() {
    let game =
        Game::with_unit(&unit("NEW", "Weapon1=ZAP;Corpse=dead;MovementClass=TRACKS;Side=ZAP;"));
    let weapon = "[ZAP]{ID=2;[DAMAGE]{default=5;default=7;tank.v2=9;}}";
    game.archive(
        "a.ufo",
        &[
            ("weapons/zap.tdf", weapon),
            ("features/f.tdf", "[dead]{featuredead=heap;} [heap]{metal=3;}"),
        ],
    );
    let game = game.definitions();
    let value = |keys| game.value(game.get(Kind::Units, "new").unwrap(), keys).map(String::from);
    assert_eq!(value("weapon1.damage.default").unwrap(), "7");
    assert_eq!(value("weapon1.damage.tank.v2").unwrap(), "9");
    assert_eq!(value("corpse.featuredead.metal").unwrap(), "3");
    assert_eq!(value("movementclass.name").unwrap(), "TRACKS");
    assert_eq!(
        [value("weapon2.range"), value("side.id"), value("weapon1.damage")],
        [None, None, None]
    );
}

#[test]
fn a_map_is_defined_by_its_header() {
    let text = String::from_utf8(settings("")).unwrap().replacen('{', "{missionname=The Isle;", 1);
    let game = Game::with_mod(&[("maps/Isle.ota", text)]).definitions();
    let map = game.require(Kind::Maps, "the isle").unwrap();
    assert_eq!(
        (map.name.as_str(), game.value(map, "schema 0.type").unwrap().as_ref()),
        ("Isle", "Network 1")
    );
}

#[test]
fn a_glob_matches_a_title_that_has_a_slash() {
    let game = Game::with_mod(&[("weapons/jam.tdf", "[JAM]{ID=2;name=Radar/Sonar Jammer;}")])
        .definitions();
    assert_eq!(game.find(Kind::Weapons, &"Radar*".parse().unwrap())[0].name, "JAM");
}

#[test]
fn a_name_that_an_override_removed_is_found_with_what_removed_it() {
    let game = Game::with_mod(&[("weapons/base.tdf", "[OTHER]{ID=1;}")]).definitions();
    let [absent] = game.find_absent(Kind::Weapons, &"las*".parse().unwrap())[..] else { panic!() };
    assert_eq!(absent.lost.reason, Reason::FileOverridden);
    assert_eq!(
        game.require(Kind::Weapons, "laser").unwrap_err().to_string(),
        "the game loads no weapon named laser; LASER is in weapons/base.tdf:1 (totala1.hpi), but \
         mod.ufo overrides that file with one that lacks it"
    );
}

#[test]
fn every_way_of_losing_a_definition_is_told_apart() {
    let game = Game::with_mod(&[
        ("weapons/mine.tdf", "[ZAP]{ID=1;} [NOID]{}".to_owned()),
        ("units/old.fbi", unit("OLD", "Version=9;")),
        ("units/x.fbi", String::new()),
    ]);
    game.folder.file("weapons/loose.tdf", "[LOOSE]{ID=9;}");
    let game = game.definitions();
    let reasons = |kind| {
        game.absent(kind)
            .map(|absent| (absent.lost.name.as_str(), absent.lost.reason))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        reasons(Kind::Weapons),
        [("ZAP", Reason::SameId), ("NOID", Reason::NoSlot), ("LOOSE", Reason::Loose)]
    );
    assert_eq!(
        reasons(Kind::Units),
        [("OLD", Reason::Refused), ("COM", Reason::PastScan), ("TANK", Reason::PastScan)]
    );
}

#[test]
fn a_title_that_several_have_is_refused_with_their_names() {
    let text = "[A]{ID=2;name=Gun;} [B]{ID=3;name=Gun;}";
    let game = Game::with_mod(&[("weapons/guns.tdf", text)]).definitions();
    assert!(
        matches!(game.require(Kind::Weapons, "gun"), Err(Error::SharedTitle { names, .. }) if names == ["A", "B"])
    );
}
