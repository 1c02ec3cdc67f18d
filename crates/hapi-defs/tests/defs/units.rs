use hapi_defs::{Code, Kind, Reason, Severity, Stops};
use hapi_testkit::assets;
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
    assert!(findings.iter().all(|finding| finding.code != Code::TdfSwallowedText));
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
    let finding = game.finds_only(Code::UnitMissingScript, "scripts/BOAT.cob");
    assert_eq!((finding.severity, finding.stops), (Severity::Error, Some(Stops::ThisUnit)));
    game.folder.file("Scripts/boat.COB", "script");
    game.is_clean();
}

#[test]
fn each_weapon_field_has_to_name_a_weapon_or_be_empty() {
    for key in ["Weapon1", "weapon2", "Weapon3"] {
        with_fields(&format!("{key}=ZAP;")).finds_only(Code::UnitMissingWeapon, "the weapon ZAP");
        with_fields(&format!("{key}=laser;")).is_clean();
    }
    with_fields("Weapon1=;Weapon4=ZAP;").is_clean();
    with_fields("ExplodeAs=ZAP;Weapon1=ZAP;Weapon2=zap;")
        .finds_only(Code::UnitMissingWeapon, "ZAP");
}

#[test]
fn an_unknown_explosion_is_a_note() {
    for key in ["ExplodeAs", "SelfDestructAs"] {
        let game = with_fields(&format!("{key}=BOOM;"));
        game.is_clean();
        assert!(game.notes(Code::UnitMissingExplosion)[0].contains("BOOM"));
        assert!(with_fields(&format!("{key}=LASER;")).notes(Code::UnitMissingExplosion).is_empty());
    }
}

#[test]
fn a_weapon_that_is_lost_to_a_clash_is_one_finding_with_the_units_that_miss_it() {
    let game = with_fields("Weapon1=ZAP;");
    game.archive("zap.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=1;}")]);
    let finding = game.finds_only(Code::WeaponIdClash, "ZAP loses");
    assert_eq!(finding.also[0].to_string(), "units/new.fbi:5 (mod.ufo)");
}

#[test]
fn a_corpse_has_to_be_defined_even_if_its_name_is_empty() {
    let finding =
        with_fields("Corpse=new_dead;").finds_only(Code::UnitMissingCorpse, "at every battle");
    assert_eq!(
        (finding.line, finding.chain),
        (Some(5), vec!["NEW".to_owned(), "Corpse new_dead".into()])
    );
    with_fields("Corpse=;").finds_only(Code::UnitMissingCorpse, "`Corpse` is empty");
    with_fields("Corpse=ROCK;").is_clean();
}

#[test]
fn a_unit_that_the_game_drops_loads_nothing() {
    with_fields("Version=4;Corpse=none;Objectname=none;").finds_only(Code::UnitVersion, "drops it");
}

#[test]
fn a_web_page_that_was_saved_as_a_model_stops_every_battle() {
    let page = "<!DOCTYPE html><html><head><title>404 Not Found</title></head><body></body></html>";
    let finding = Game::with_mod(&[("objects3d/tank.3do", page)])
        .finds_only(Code::CorruptFile, "every battle");
    assert_eq!(finding.chain, ["TANK", "objects3d/TANK.3do"]);
    Game::with_mod(&[("objects3d/unused.3do", page)]).is_clean();
}

#[test]
fn a_name_is_cut_at_its_last_dot() {
    let files =
        [("units/new.v2.fbi", unit("NEW.V2", "")), ("download/n.tdf", menu("COM", "NEW.V2"))];
    Game::with_mod(&files).finds_only(Code::UnitNameMismatch, "no units/NEW.fbi");

    let files =
        [("units/tank.v2.fbi", unit("TANK.V2", "")), ("download/n.tdf", menu("COM", "TANK.V2"))];
    Game::with_mod(&files).finds_only(Code::UnitNameMismatch, "reads TANK from units/tank.fbi");
}

#[test]
fn a_movement_class_is_found_by_name_among_the_first_32() {
    with_fields("MovementClass=tracks;").is_clean();
    with_fields("MovementClass=CLASS0;").finds_only(Code::UnitMissingMovementClass, "its own keys");
    let with_class = |number: u32| {
        let game = with_fields("MovementClass=WHEELS;");
        game.archive(
            "a.ufo",
            &[("gamedata/moveinfo.tdf", format!("[CLASS{number}]{{name=WHEELS;}}"))],
        );
        game
    };
    with_class(31).is_clean();
    with_class(32).finds_only(Code::UnitMissingMovementClass, "WHEELS");
}

#[test]
fn a_sound_category_and_its_sounds_are_notes() {
    let game = with_fields("SoundCategory=TANKS;");
    game.is_clean();
    assert_eq!(
        game.notes(Code::SoundMissing),
        ["nothing defines the sound category TANKS, so nothing is heard"]
    );

    let table = "[TANKS]{ok1=yes;ok1text=Yes sir;select1=hi;} [TANKS]{ok1=second;}";
    game.archive("a.ufo", &[("gamedata/sound.tdf", table), ("sounds/hi.wav", "sound")]);
    assert_eq!(game.notes(Code::SoundMissing), ["sounds/yes.wav is missing, so nothing is heard"]);
    assert!(with_fields("SoundCategory=None;").notes(Code::SoundMissing).is_empty());
}

#[test]
fn a_missing_texture_is_a_note() {
    let game = Game::with_mod(&[("objects3d/tank.3do", assets::model(&["steel", "rust"]))]);
    game.archive("a.ufo", &[("textures/mine.gaf", assets::gaf(&["STEEL"]))]).is_clean();
    let notes = game.notes(Code::ModelMissingTexture);
    assert!(matches!(&notes[..], [only] if only.contains("texture rust")), "{notes:?}");
}

#[test]
fn only_a_unit_with_a_download_entry_needs_a_picture_of_its_own_for_its_button() {
    let game = with_fields("");
    let pictures = ["com", "tank", "new"].map(|name| (format!("unitpics/{name}.pcx"), "picture"));
    assert_eq!(game.notes(Code::UnitMissingPicture).len(), 4);
    let notes = game.archive("a.ufo", &pictures).notes(Code::UnitMissingPicture);
    assert!(matches!(&notes[..], [only] if only.contains("anims/NEW_gadget.gaf")), "{notes:?}");
    game.archive("b.ufo", &[("anims/new_gadget.gaf", assets::gaf(&["new"]))]);
    assert_eq!(game.notes(Code::UnitMissingPicture), [""; 0]);
}

#[test]
fn a_building_cannot_have_a_name_of_over_16_letters() {
    let game = |len: usize, fields: &str| {
        let name = "B".repeat(len);
        let text = unit(&name, &format!("Objectname=tank;{fields}"));
        let game = Game::with_mod(&[("download/b.tdf", menu("COM", &name))]);
        game.archive(
            "b.ufo",
            &[
                (format!("units/{name}.fbi"), text),
                (format!("scripts/{name}.cob"), "script".into()),
            ],
        );
        game
    };
    game(17, "BMcode=0;").finds_only(Code::UnitNameTooLong, "cannot be placed");
    game(17, "BMcode=1;").is_clean();
    game(16, "BMcode=0;").is_clean();
}
