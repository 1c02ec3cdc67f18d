use hapi_defs::{Code, Kind, Reason, Severity};
use hapi_vfs::Profile;

use crate::game::{COPYRIGHT, Game, menu, open_profile, unit};

fn with_fields(fields: &str) -> Game {
    Game::with_unit(&unit("NEW", fields))
}

#[test]
fn a_loose_unit_is_dropped_and_hides_the_archived_one() {
    let game = Game::new();
    game.folder.file("units/TANK.FBI", unit("TANK", ""));
    assert_eq!(game.unit_names(), ["COM"]);
    game.finds_only(Code::UnitLoose, "hides the copy in totala1.hpi");
}

#[test]
fn only_the_top_level_is_scanned() {
    let game = Game::with_mod(&[("units/old/new.fbi", unit("NEW", ""))]);
    game.folder.file("units/backup/tank.fbi", "");
    assert_eq!(game.unit_names(), ["COM", "TANK"]);
    assert_eq!(game.codes(), [Code::MisplacedFiles; 2]);
}

#[test]
fn the_copyright_has_to_be_exact_but_for_its_year() {
    for year in ["2024", "????", "19 7"] {
        with_fields(&format!("COPYRIGHT = {} ;", COPYRIGHT.replace("1997", year))).is_clean();
    }
    for (right, wrong) in
        [("1997", "97"), ("Humongous", "Cavedog"), ("All", "all"), ("reserved.", "reserved")]
    {
        let game = with_fields(&format!("Copyright={};", COPYRIGHT.replace(right, wrong)));
        assert_eq!(game.unit_names(), ["COM", "TANK"]);
        assert_eq!(game.finds_only(Code::UnitCopyright, wrong).line, Some(5));
    }
    Game::with_unit("[UNITINFO]{UnitName=NEW;}").finds_only(Code::UnitCopyright, "no Copyright");
}

#[test]
fn a_version_above_3_1_is_dropped() {
    for version in ["1", "2.9", "3.1", "3.19", "beta"] {
        with_fields(&format!("Version={version};")).is_clean();
    }
    for version in ["3.2", "4", "1e9"] {
        let game = with_fields(&format!("Version={version};"));
        assert_eq!(game.unit_names(), ["COM", "TANK"]);
        assert!(game.finds_only(Code::UnitVersion, "above 3.1").is_error());
    }
}

#[test]
fn tenths_are_rounded_down_in_doubles() {
    // In doubles, (4.3 - 4) * 10 is just under 3.
    let profile = || Profile { max_version: Some((4, 2)), ..Profile::default() };
    with_fields("Version=4.3;").under(profile()).is_clean();
    with_fields("Version=4.4;").under(profile()).finds_only(Code::UnitVersion, "above 4.2");
}

#[test]
fn a_new_version_is_only_a_warning_where_the_ceiling_is_not_known() {
    let game = with_fields("Version=9.9;").under(open_profile());
    assert_eq!(game.finds_only(Code::UnitVersion, "stock game").severity, Severity::Warning);
    assert_eq!(game.unit_names(), ["COM", "NEW", "TANK"]);
}

#[test]
fn a_file_with_no_unitinfo_loses_every_later_unit() {
    for (text, words) in [("", "it is empty"), ("[UNIT]{}", "no [UNITINFO]")] {
        let game =
            Game::with_mod(&[("units/tank.fbi", unit("TANK", "").as_str()), ("units/x.fbi", text)]);
        assert_eq!(game.unit_names(), ["TANK"]);
        assert!(game.finds_only(Code::UnitNoUnitinfo, words).message.contains("1 later file"));
    }
    Game::with_unit(&format!("[OTHER]{{}} {}", unit("NEW", "").replace("UNITINFO", "UnitInfo")))
        .is_clean();
}

#[test]
fn a_byte_order_mark_is_named_as_the_cause_of_a_missing_unitinfo() {
    let findings = Game::with_unit(&format!("\u{FEFF}{}", unit("NEW", ""))).check().findings;
    assert_eq!(findings[0].code, Code::UnitNoUnitinfo);
    assert!(
        findings[0].message.contains("byte-order mark")
            && findings[0].remedy.advice.contains("ANSI")
    );
}

#[test]
fn a_unit_whose_name_leads_to_no_file_has_no_stats() {
    let game = Game::with_mod(&[
        ("units/new2.fbi", unit("NEW", "")),
        ("download/n.tdf", menu("COM", "NEW")),
    ]);
    assert_eq!(game.finds_only(Code::UnitNameMismatch, "no units/NEW.fbi").line, Some(3));
    Game::with_unit(&unit("new", "")).is_clean();
}

#[test]
fn two_files_with_one_name_give_the_unit_of_the_file_so_named() {
    let game = Game::with_mod(&[("units/supertank.fbi", unit("TANK", "Weapon1=NEVER_READ;"))]);
    game.finds_only(Code::UnitDuplicateName, "a copy of units/tank.fbi");
    let definitions = game.definitions();
    let tank = definitions.get(Kind::Units, "tank").unwrap();
    assert_eq!(
        (tank.file.as_str(), tank.displaced[0].reason),
        ("units/tank.fbi", Reason::OtherFile)
    );
}

#[test]
fn there_is_room_for_511_units() {
    let game = |extra: usize| {
        let files = (0..extra).map(|number| {
            (format!("units/u{number}.fbi"), unit(&format!("U{number}"), "Objectname=tank;"))
        });
        let game = Game::new();
        game.archive("many.ufo", &files.collect::<Vec<_>>());
        game
    };
    let severity = |game: Game| {
        game.check()
            .findings
            .iter()
            .find(|finding| finding.code == Code::UnitLimit)
            .map(|finding| finding.severity)
    };
    assert_eq!(severity(game(509)), None);
    assert_eq!(severity(game(510)), Some(Severity::Error));
    assert_eq!(severity(game(510).under(open_profile())), Some(Severity::Warning));
    assert_eq!(severity(game(510).under(Profile::named("3.9.02").unwrap())), None);
}

#[test]
fn the_model_is_named_by_objectname_or_else_by_unitname() {
    with_fields("Objectname=tank;").is_clean();
    with_fields("Objectname=boat;").finds_only(Code::UnitMissingModel, "objects3d/boat.3do");
    Game::with_mod(&[("objects3d/tank.3do", "")])
        .finds_only(Code::UnitMissingModel, "objects3d/TANK.3do");
}

#[test]
fn the_script_is_named_by_unitname_alone() {
    let files = [
        ("units/boat.fbi", unit("BOAT", "Objectname=tank;")),
        ("download/b.tdf", menu("COM", "BOAT")),
    ];
    let game = Game::with_mod(&files);
    game.finds_only(Code::UnitMissingScript, "scripts/BOAT.cob");
    game.folder.file("Scripts/boat.COB", "script");
    game.is_clean();
}

#[test]
fn each_weapon_field_has_to_name_a_weapon_or_be_empty() {
    for key in ["Weapon1", "weapon2", "Weapon3", "ExplodeAs", "SelfDestructAs"] {
        with_fields(&format!("{key}=ZAP;"))
            .finds_only(Code::UnitMissingWeapon, "no weapon is named ZAP");
        with_fields(&format!("{key}=laser;")).is_clean();
    }
    with_fields("Weapon1=;Weapon4=ZAP;").is_clean();
    with_fields("Weapon1=ZAP;Weapon2=zap;").finds_only(Code::UnitMissingWeapon, "ZAP");
}

#[test]
fn a_missing_weapon_points_to_the_clash_that_lost_it() {
    let game = with_fields("Weapon1=ZAP;");
    game.archive("zap.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=1;}")]);
    assert_eq!(game.codes(), [Code::WeaponIdClash, Code::UnitMissingWeapon]);
    assert!(
        game.check().findings[1].message.contains("installed but not loaded (weapon-id-clash)")
    );
}
