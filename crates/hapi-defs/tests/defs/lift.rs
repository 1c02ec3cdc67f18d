use hapi_archive::Existing;
use hapi_defs::formats::gaf::Gaf;
use hapi_defs::{Action, Code, Error, Kind, Lift, LiftOptions, Omission};
use hapi_testkit::assets;

use crate::game::{Game, button, menu, page, settings, unit};

type Files = Vec<(&'static str, Vec<u8>)>;

const GUN: &str =
    "[GUN] // The good one.\r\n{ ID=9; explosiongaf=boom; explosionart=big; soundhit=bang; }";

/// PEE has a gun and a wreck in shared files, and the second button of COM.
fn big_mod(fields: &str, extra: Files) -> Game {
    let mut files: Files = vec![
        (
            "units/pee.fbi",
            unit("PEE", &format!("Objectname=PEE;Weapon1=GUN;Corpse=pee_dead;{fields}")).into(),
        ),
        ("scripts/pee.cob", "its script".into()),
        ("objects3d/pee.3do", assets::model(&["steel"])),
        ("objects3d/pee_dead.3do", assets::model(&[])),
        ("textures/all.gaf", assets::gaf(&["wood", "steel"])),
        ("anims/boom.gaf", assets::gaf(&["small", "big"])),
        ("anims/pee_gadget.gaf", assets::gaf(&["PEE"])),
        ("sounds/bang.wav", "bang".into()),
        ("weapons/all.tdf", format!("[OTHER]{{ID=8;}}\r\n{GUN}\r\n[LAST]{{ID=7;}}").into()),
        ("features/all/dead.tdf", "[x]{} [pee_dead]{object=pee_dead;featuredead=Rock;}".into()),
        ("download/all.tdf", menu("COM", "PEE").into()),
    ];
    files.retain(|(path, _)| extra.iter().all(|(own, _)| own != path));
    files.extend(extra);
    files.retain(|(_, bytes)| bytes != b"gone");
    Game::with_mod(&files)
}

fn plan(
    source: &Game,
    kind: Kind,
    names: &[&str],
    options: LiftOptions<'_>,
) -> Result<Lift, Error> {
    Lift::plan(&source.definitions(), kind, names, "lifted.ufo", options, &())
}

fn lift_for(
    source: &Game,
    target: &Game,
    names: &[&str],
    options: LiftOptions<'_>,
) -> Result<Lift, Error> {
    let (path, options) = (
        target.folder.join("lifted.ufo"),
        LiftOptions { target: Some(&target.mount()), ..options },
    );
    let lift = Lift::plan(&source.definitions(), Kind::Units, names, &path, options, &())?;
    lift.save(path, Existing::Replace)?;
    Ok(lift)
}

fn lift_pee(source: &Game, target: &Game) -> Lift {
    lift_for(source, target, &["pee"], LiftOptions::default()).unwrap()
}

fn paths(lift: &Lift) -> Vec<String> {
    lift.files.iter().map(|path| path.as_str().to_lowercase()).collect()
}

fn value(game: &Game, unit: &str, keys: &str) -> Option<String> {
    let definitions = game.definitions();
    Some(definitions.value(definitions.get(Kind::Units, unit)?, keys)?.into_owned())
}

fn entries(game: &Game, path: &str) -> Vec<String> {
    let bytes = game.mount().read(path).unwrap();
    let gaf = Gaf::parse(&bytes).unwrap();
    gaf.sequences().inspect(|own| own.validate().unwrap()).map(|own| own.name().into()).collect()
}

#[test]
fn it_takes_what_the_target_lacks_with_sections_cut_out_unchanged() {
    let (source, target) = (big_mod("", vec![]), Game::new());
    let expected = [
        "anims/boom.gaf",
        "anims/pee_gadget.gaf",
        "download/pee.tdf",
        "features/lifted/pee_dead.tdf",
        "objects3d/pee.3do",
        "objects3d/pee_dead.3do",
        "scripts/pee.cob",
        "sounds/bang.wav",
        "textures/lifted.gaf",
        "units/pee.fbi",
        "weapons/gun.tdf",
    ];
    assert_eq!(paths(&lift_pee(&source, &target)), expected);
    assert_eq!(target.mount().read_to_string("weapons/gun.tdf").unwrap(), format!("{GUN}\r\n"));
    assert_eq!(
        target.mount().read("units/pee.fbi").unwrap(),
        source.mount().read("units/pee.fbi").unwrap()
    );
    assert_eq!(entries(&target, "textures/lifted.gaf"), ["steel"]);
    target.is_clean();
    assert_eq!(paths(&lift_pee(&source, &target)), expected, "a second run replaces the first");
}

#[test]
fn with_no_target_it_takes_everything() {
    let lift = plan(&big_mod("", vec![]), Kind::Units, &["P*"], LiftOptions::default()).unwrap();
    assert!(paths(&lift).contains(&"features/lifted/rock.tdf".into()));
    assert_eq!(lift.buttons[0].slot.to_string(), "MENU=2, BUTTON=1");
}

#[test]
fn it_makes_way_for_the_targets_names_ids_buttons_and_sprites() {
    let target = Game::with_mod(&[
        ("weapons/gun.tdf", "[GUN]{ID=9;name=theirs;}".into()),
        ("anims/boom.gaf", assets::gaf(&["theirs"])),
        ("units/new.fbi", unit("NEW", "Weapon1=GUN;").into()),
        ("download/pee.tdf", menu("COM", "NEW").into()),
    ]);
    let lift = lift_pee(&big_mod("", vec![]), &target);
    assert_eq!(value(&target, "PEE", "Weapon1").unwrap(), "GUN_2");
    assert_eq!(value(&target, "PEE", "Weapon1.ID").unwrap(), "255");
    assert_eq!(value(&target, "PEE", "Weapon1.explosiongaf").unwrap(), "boom_lifted");
    assert_eq!(entries(&target, "anims/boom_lifted.gaf"), ["big"]);
    assert_eq!(value(&target, "NEW", "Weapon1.name").unwrap(), "theirs");
    assert_eq!(lift.buttons[0].slot.button, 2);
    target.is_clean();
}

#[test]
fn a_weapon_that_differs_only_in_its_id_is_the_targets() {
    let target = Game::with_mod(&[
        ("weapons/own.tdf", GUN.replace("ID=9", "id=40").into()),
        ("anims/boom.gaf", assets::gaf(&["big"])),
    ]);
    assert!(
        !paths(&lift_pee(&big_mod("", vec![]), &target))
            .iter()
            .any(|path| path.starts_with("weapons"))
    );
}

#[test]
fn a_weapon_that_has_no_id_of_its_own_comes_back() {
    for gun in ["[GUN]{ID=1;}", "[GUN]{ID=300;}", "[GUN]{}"] {
        let (source, target) = (big_mod("", vec![("weapons/all.tdf", gun.into())]), Game::new());
        lift_pee(&source, &target);
        assert_eq!(value(&target, "PEE", "Weapon1.ID").unwrap(), "255");
    }
}

#[test]
fn a_movement_class_that_the_target_lacks_is_written_into_the_unit() {
    let classes = "[CLASS0]{name=LEGS;FootprintX=2;MaxSlope=30;}";
    let source = big_mod(
        "MaxSlope=9; MovementClass=legs; MinWaterDepth=4;",
        vec![("gamedata/moveinfo.tdf", classes.into())],
    );
    let target = Game::new();
    assert_eq!(lift_pee(&source, &target).left_behind[0].reason, Omission::Inlined);
    let values = ["FootprintX", "MaxSlope", "MinWaterDepth", "MovementClass"]
        .map(|key| value(&target, "PEE", key));
    assert_eq!(values, [Some("2".into()), Some("30".into()), None, None]);
    target.is_clean();
}

#[test]
fn a_pages_own_unit_gets_an_entry_with_its_picture_on_a_builder_that_the_target_has() {
    let source = big_mod(
        "",
        vec![
            ("download/all.tdf", "gone".into()),
            ("anims/pee_gadget.gaf", "gone".into()),
            ("units/lab.fbi", unit("LAB", "Objectname=NEW;").into()),
            ("scripts/lab.cob", "script".into()),
            ("guis/lab1.gui", page(&["TANK", "PEE"], 6).into()),
            ("anims/lab1.gaf", assets::gaf(&["TANK", "PEE"])),
            ("download/lab.tdf", menu("COM", "LAB").into()),
        ],
    );
    let target = Game::new();
    assert!(lift_pee(&source, &target).buttons[0].stands_in);
    assert_eq!(entries(&target, "anims/pee_gadget.gaf"), ["PEE"]);
    target.is_clean();

    let together = lift_for(&source, &target, &["PEE", "LAB"], LiftOptions::default()).unwrap();
    assert_eq!(Vec::from_iter(together.buttons.iter().map(|own| &own.unit)), ["LAB"]);
    assert_eq!(target.definitions().menu("LAB").unwrap().offered().count(), 2);
    target.is_clean();
}

#[test]
fn an_entry_that_misses_its_page_gives_a_free_button() {
    for (menu, at) in [(2, 6), (1, 0), (9, 0)] {
        let source = big_mod("", vec![("download/all.tdf", button("COM", menu, at, "PEE").into())]);
        let target = Game::new();
        let alone = plan(&source, Kind::Units, &["PEE"], LiftOptions::default()).unwrap();
        for lift in [alone, lift_pee(&source, &target)] {
            assert_eq!(lift.buttons[0].slot.to_string(), "MENU=2, BUTTON=1");
        }
        target.is_clean();
    }
}

#[test]
fn an_entry_keeps_its_button_on_a_larger_page_that_only_the_target_has() {
    let source = big_mod("", vec![("download/all.tdf", button("NEW", 2, 9, "PEE").into())]);
    let target = Game::with_unit(&unit("NEW", ""));
    target.archive("pages.ufo", &[("guis/new1.gui", page(&[], 12))]);
    assert_eq!(lift_pee(&source, &target).buttons[0].slot.to_string(), "MENU=2, BUTTON=9");
}

#[test]
fn what_the_source_lacks_stops_it_unless_it_may_be_incomplete() {
    let (source, target) =
        (big_mod("", vec![("objects3d/pee_dead.3do", "gone".into())]), Game::new());
    let error = lift_for(&source, &target, &["PEE"], LiftOptions::default()).unwrap_err();
    assert!(
        error.to_string().ends_with("lacks model objects3d/pee_dead.3do, for pee_dead"),
        "{error}"
    );
    let lift = lift_for(
        &source,
        &target,
        &["PEE"],
        LiftOptions { incomplete: true, ..LiftOptions::default() },
    );
    assert_eq!(lift.unwrap().fatal_lacks(), 1);
    target.finds_only(Code::FeatureMissingModel, "pee_dead.3do");
}

#[test]
fn an_archive_that_would_add_an_error_is_refused() {
    let target = Game::with_mod(&[("features/x/own.tdf", "[pee_dead]{object=nowhere;}")]);
    let refusal = lift_for(&big_mod("", vec![]), &target, &["PEE"], LiftOptions::default());
    assert!(matches!(refusal, Err(Error::Unproven(why)) if why.contains("nowhere")));
}

#[test]
fn a_unit_that_the_target_has_is_never_overridden() {
    let source = big_mod("", vec![("units/tank.fbi", unit("TANK", "Name=Better;").into())]);
    let lift = |names| lift_for(&source, &Game::new(), names, LiftOptions::default());
    assert_eq!(lift(&["COM"]).unwrap().files, []);
    let new_name = "TANK2".into();
    assert_eq!(
        lift(&["TANK"]).unwrap_err().remedy().unwrap().action,
        Some(Action::LiftAs { new_name })
    );
    assert_eq!(lift(&["TANK", "PEE"]).unwrap().left_behind[0].reason, Omission::NameTaken);
}

#[test]
fn a_namesake_that_differs_only_in_what_it_needs_is_not_taken_for_the_same() {
    let (source, target) =
        (Game::with_mod(&[("weapons/base.tdf", "[LASER]{ID=1;range=9;}")]), Game::new());
    let lift = lift_for(&source, &target, &["COM"], LiftOptions::default());
    assert!(
        matches!(lift, Err(Error::AlreadyThere { free_name: Some(name), .. }) if name == "ALTCOM2")
    );
}

#[test]
fn another_wreck_of_the_same_name_is_used_and_named() {
    let target = Game::with_mod(&[("features/x/own.tdf", "[pee_dead]{metal=1;}")]);
    let left = &lift_pee(&big_mod("", vec![]), &target).left_behind[0];
    assert_eq!((left.name.as_str(), left.reason), ("pee_dead", Omission::Differs));
}

#[test]
fn it_takes_the_place_of_no_archive_but_an_addon_at_its_own_path() {
    let (source, target) = (big_mod("", vec![]), Game::with_mod(&[("readme.txt", "")]));
    let options = LiftOptions { target: Some(&target.mount()), ..LiftOptions::default() };
    source.archive("totala2.hpi", &[("sounds/other.wav", "other")]);
    for path in [
        "mod.ufo".into(),
        target.folder.join("totala1.hpi"),
        source.folder.join("mod.ufo"),
        source.folder.join("totala2.hpi"),
    ] {
        let lift = Lift::plan(&source.definitions(), Kind::Units, &["PEE"], path, options, &());
        assert!(matches!(lift, Err(Error::NameTaken(_))));
    }
}

#[test]
fn a_copy_under_another_name_has_its_own_files_and_buttons() {
    let game = big_mod("", vec![("guis/pee1.gui", page(&["TANK"], 6).into())]);
    let options = LiftOptions { rename: Some("WEE"), ..LiftOptions::default() };
    let expected = [
        "anims/wee_gadget.gaf",
        "download/wee.tdf",
        "guis/wee1.gui",
        "scripts/wee.cob",
        "units/wee.fbi",
    ];
    assert_eq!(paths(&lift_for(&game, &game, &["PEE"], options).unwrap()), expected);
    assert_eq!(entries(&game, "anims/wee_gadget.gaf"), ["WEE"]);
    game.is_clean();

    let bad_name = LiftOptions { rename: Some("../a.b"), ..options };
    assert!(matches!(lift_for(&game, &game, &["PEE"], bad_name), Err(Error::BadUnitName(_))));
    assert!(matches!(lift_for(&game, &game, &["*"], options), Err(Error::RenameNeedsOneUnit)));
}

/// Follows the remedy of the finding with this code, and removes the add-on as it says.
fn follow_remedy(game: &Game, code: Code) {
    let finding = game.check().findings.into_iter().find(|own| own.code == code).unwrap();
    let Some(Action::Lift { unit, new_name, from, .. }) = finding.remedy.action else {
        panic!("{finding:?}")
    };
    let options =
        LiftOptions { rename: Some(&new_name), from: Some(&from), ..LiftOptions::default() };
    lift_for(game, game, &[&unit], options).unwrap();
    let again = game.check().findings.into_iter().find(|finding| finding.code == code).unwrap();
    assert!(again.remedy.action.is_none() && again.remedy.advice.starts_with(&new_name));
    std::fs::remove_file(game.folder.join(from)).unwrap();
    game.is_clean();
}

fn rival(name: &str, file: &str) -> [(String, Vec<u8>); 7] {
    [
        (format!("units/{file}.fbi"), unit(name, "Name=Rival;Weapon1=GUN;Corpse=pee_dead;").into()),
        (format!("scripts/{name}.cob"), "another script".into()),
        (format!("objects3d/{name}.3do"), assets::model(&[])),
        (format!("download/{name}.tdf"), button("COM", 3, 0, name).into()),
        ("weapons/rival.tdf".into(), "[GUN]{ID=3;name=rival;}".into()),
        ("features/rival/dead.tdf".into(), "[pee_dead]{}".into()),
        ("readme.txt".into(), "hello".into()),
    ]
}

#[test]
fn two_authors_of_one_unit_name_both_get_their_unit() {
    let game = big_mod("", vec![]);
    follow_remedy(game.archive("a.ufo", &rival("PEE", "pee")), Code::AddonOverridden);
    assert_eq!(value(&game, "PEE", "Weapon1.name").unwrap(), "rival");
    assert_eq!(value(&game, "PEE2", "Weapon1.soundhit").unwrap(), "bang");
    assert_eq!(value(&game, "PEE2", "Corpse.object").unwrap(), "PEE2_dead");
    assert_eq!(game.mount().read("scripts/pee2.cob").unwrap(), b"its script");
    assert_eq!(game.mount().read("objects3d/pee2.3do").unwrap(), assets::model(&["steel"]));
}

#[test]
fn another_unit_of_the_advised_name_is_not_taken_for_the_copy() {
    let game = big_mod("", vec![("units/pee2.fbi", unit("PEE2", "Name=Other;").into())]);
    let findings = game.archive("a.ufo", &rival("PEE", "pee")).check().findings;
    let lost = findings.iter().find(|finding| finding.code == Code::AddonOverridden).unwrap();
    assert!(
        matches!(&lost.remedy.action, Some(Action::Lift { new_name, .. }) if new_name == "PEE3")
    );
}

#[test]
fn a_unit_name_in_a_file_of_another_name_is_lifted_too() {
    let game = big_mod("", vec![]);
    follow_remedy(game.archive("z.ufo", &rival("PEE", "other")), Code::UnitDuplicateName);
    assert_eq!(value(&game, "PEE2", "Weapon1.name").unwrap(), "rival");
    assert_eq!(game.mount().read("scripts/pee2.cob").unwrap(), b"another script");
}

#[test]
fn two_authors_of_one_weapon_name_both_get_their_weapon() {
    let game = big_mod("", vec![]);
    let mut files = rival("FOE", "foe");
    files[5].1 = "[foe_dead]{}".into();
    files[0].1 = unit("FOE", "Weapon1=GUN;").into();
    follow_remedy(game.archive("z.ufo", &files), Code::WeaponRedefined);
    assert_eq!(value(&game, "FOE", "Weapon1.name").unwrap(), "rival");
    assert_eq!(value(&game, "PEE2", "Weapon1.soundhit").unwrap(), "bang");
}

#[test]
fn a_map_comes_with_its_features_and_their_shadows() {
    let source = Game::with_mod(&[
        ("maps/Isle One.ota", settings("")),
        ("maps/Isle One.tnt", assets::tnt(&["Tree", "Rock"])),
        (
            "features/green/trees.tdf",
            "[Tree]{filename=trees;seqname=oak;seqnameshad=oakshad;} [Bush]{}".into(),
        ),
        ("anims/trees.gaf", assets::gaf(&["elm", "oak", "oakshad"])),
    ]);
    let target = Game::with_mod(&[("anims/trees.gaf", assets::gaf(&["elm"]))]);
    let lift = plan(
        &source,
        Kind::Maps,
        &["isle one"],
        LiftOptions { target: Some(&target.mount()), ..LiftOptions::default() },
    )
    .unwrap();
    assert_eq!(
        paths(&lift),
        [
            "anims/trees_lifted.gaf",
            "features/lifted/tree.tdf",
            "maps/isle one.ota",
            "maps/isle one.tnt"
        ]
    );
    lift.save(target.folder.join("lifted.ufo"), Existing::Keep).unwrap();
    assert_eq!(entries(&target, "anims/trees_lifted.gaf"), ["oak", "oakshad"]);
    target.is_clean();
}

#[test]
fn another_terrain_of_the_same_name_is_named() {
    let source =
        Game::with_mod(&[("maps/a.ota", settings("")), ("maps/a.tnt", assets::tnt(&["Rock"]))]);
    let target = Game::with_mod(&[("maps/a.tnt", assets::tnt(&[]))]);
    let options = LiftOptions { target: Some(&target.mount()), ..LiftOptions::default() };
    let left = &plan(&source, Kind::Maps, &["a"], options).unwrap().left_behind[0];
    assert_eq!((left.name.as_str(), left.reason), ("maps/a.tnt", Omission::Differs));
}

#[test]
fn a_pattern_does_not_bring_the_weapon_that_took_the_id_of_a_match() {
    let source = Game::with_mod(&[("weapons/zap.tdf", "[ZAP]{ID=1;}")]);
    let error = plan(&source, Kind::Weapons, &["ZA*"], LiftOptions::default()).unwrap_err();
    assert!(error.to_string().contains("takes its ID"), "{error}");
}

#[test]
fn a_dot_file_is_not_handed_on() {
    let source = big_mod("", vec![("features/all/dead.tdf", "gone".into())]);
    source.folder.file("features/.old/dead.tdf", "[pee_dead]{}");
    assert!(matches!(
        plan(&source, Kind::Units, &["PEE"], LiftOptions::default()),
        Err(Error::Incomplete(_))
    ));
}

#[test]
fn dot_files_alone_are_not_taken_for_something_that_the_target_has() {
    let source = Game::new();
    source.folder.file("features/.old/trees.tdf", "[oak]{} [olive]{}");
    let lift = plan(&source, Kind::Features, &["o*"], LiftOptions::default());
    assert!(matches!(lift, Err(Error::DotFile(_))));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_game_folder_is_followed_only_on_request() {
    let (source, home) = (big_mod("", vec![]), hapi_testkit::TestFolder::new());
    home.file("bang.wav", "a secret");
    std::os::unix::fs::symlink(&home, source.folder.join("sounds")).unwrap();
    let lift = |follow_links| {
        plan(&source, Kind::Units, &["PEE"], LiftOptions { follow_links, ..LiftOptions::default() })
    };
    assert!(lift(false).unwrap_err().to_string().contains("outside"));
    assert!(lift(true).is_ok());
}
