use std::collections::BTreeMap;

use hapi_defs::{Code, Error, Fix, Obstacle};
use hapi_testkit::seeded;
use hapi_vfs::Profile;
use proptest::prelude::*;

use crate::game::{Game, button, menu, unit};

const CLASH: [(&str, &str); 1] = [("weapons/zap.tdf", "[ZAP]{ID=1;}")];

fn plan(game: &Game, name: Option<&str>) -> Result<Fix, Error> {
    Fix::plan(&game.mount(), name, &())
}

pub fn apply(game: &Game) -> Fix {
    let fix = plan(game, None).unwrap();
    fix.save(game.folder.join(&fix.name), &()).unwrap();
    fix
}

fn moves(fix: &Fix) -> Vec<(&str, u32)> {
    fix.renumbered.iter().map(|moved| (moved.weapon.name.as_str(), moved.new_id)).collect()
}

#[test]
fn only_the_digits_of_the_id_change() {
    let before = b"// caf\xE9 ID=1;\r\n[ZAP]\r\n{ id=7; Id = /*x*/ 001 ; [DAMAGE]{ID=1;} }\r\n[TOP]{ID=255;}\0\0";
    let after = b"// caf\xE9 ID=1;\r\n[ZAP]\r\n{ id=7; Id = /*x*/ 254 ; [DAMAGE]{ID=1;} }\r\n[TOP]{ID=255;}\0\0";
    let game = Game::with_mod(&[("weapons/zap.tdf", before)]);
    assert_eq!(moves(&apply(&game)), [("ZAP", 254)]);
    assert_eq!(game.mount().read("weapons/zap.tdf").unwrap(), after);
    game.is_clean();
    assert!(apply(&game).is_current);
}

#[test]
fn a_fix_is_stale_once_its_mod_is_updated_or_removed() {
    let game = Game::with_mod(&CLASH);
    apply(&game);
    game.archive("mod.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=17;}")]);
    game.finds_only(Code::FixStale, "the clashes that it was made for have changed");
    game.archive("mod.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=1;range=9;}")]);
    let finding = game.finds_only(Code::FixStale, "hides the file in mod.ufo");
    assert_eq!(finding.origin.source, "0-weapon-ids.ufo");
    game.mounted(|builder| builder.without("mod.ufo"))
        .finds_only(Code::FixStale, "overrides nothing");
}

#[test]
fn where_the_loser_cannot_be_overridden_the_other_weapon_moves() {
    let game = Game::new();
    game.archive("ccdata.ccx", &CLASH);
    assert_eq!(moves(&apply(&game)), [("LASER", 255)]);
    game.is_clean();
}

#[test]
fn a_ufos_redefinition_moves_even_if_the_original_cannot() {
    let game = Game::with_mod(&[("weapons/mine.tdf", "[ZAP]{ID=1;name=new;}")]);
    game.archive("ccdata.ccx", &CLASH);
    assert_eq!(moves(&apply(&game)), [("ZAP", 255)]);
    assert_eq!(titles(&game)["ZAP"], "new");
}

#[test]
fn a_clash_between_archives_that_no_ufo_overrides_is_left_and_named() {
    let game = Game::with_mod(&[("weapons/mine.tdf", "[MINE]{ID=1;}")]);
    game.archive("rev31.gp3", &[("weapons/a.tdf", "[A]{ID=9;}")])
        .archive("cc.ccx", &[("weapons/b.tdf", "[B]{ID=9;}")]);
    let fix = apply(&game);
    assert_eq!(moves(&fix), [("MINE", 255)]);
    assert_eq!(
        (fix.unfixed[0].weapon.name.as_str(), fix.unfixed[0].reason),
        ("A", Obstacle::OutOfReach)
    );
    game.finds_only(Code::WeaponIdClash, "A loses");
    assert_eq!(moves(&plan(&game, Some("aa.ccx")).unwrap()), [("MINE", 255), ("B", 254)]);
}

#[test]
fn ids_past_the_stock_range_are_the_last_to_be_used() {
    let taken: String = (2..255).map(|id| format!("[W{id}]{{ID={id};}}")).collect();
    let game = Game::with_mod(&[("weapons/mine.tdf", taken + "[ZAP]{ID=1;} [ZIP]{ID=1;}")]);
    assert_eq!(
        moves(&apply(&game.under(Profile::named("3.9.02").unwrap()))),
        [("ZAP", 255), ("ZIP", 256)]
    );
}

#[test]
fn with_every_id_taken_nothing_moves() {
    let game =
        Game::with_mod(&CLASH).under(Profile { max_weapon_id: Some(1), ..Profile::default() });
    let fix = apply(&game);
    assert_eq!((fix.renumbered.len(), fix.unfixed[0].reason), (0, Obstacle::NoFreeId));
}

#[test]
fn a_file_comes_along_unchanged_to_keep_a_redefinition_in_order() {
    let game = Game::new();
    game.archive(
        "a.ufo",
        &[("weapons/a.tdf", "[GUN]{ID=9;name=old;}"), ("weapons/apart.tdf", "[FAR]{ID=8;}")],
    );
    game.archive("b.ufo", &[("weapons/b.tdf", "[GUN]{ID=9;name=new;} [ZAP]{ID=1;}")]);
    assert_eq!(apply(&game).files, ["weapons/a.tdf".into(), "weapons/b.tdf".into()]);
    assert_eq!(titles(&game)["GUN"], "new");
}

#[test]
fn the_default_name_comes_before_every_ufo_and_takes_no_files_place() {
    let game = Game::new();
    assert_eq!(plan(game.archive("mod.ufo", &CLASH), None).unwrap().name, "0-weapon-ids.ufo");
    game.folder.file("0-WEAPON-IDS.ufo", "not an archive");
    assert_eq!(plan(&game, None).unwrap().name, "!0-weapon-ids.ufo");
    assert_eq!(apply(game.archive("!!first.ufo", &CLASH)).name, "!!0-weapon-ids.ufo");
}

#[test]
fn a_name_that_would_lose_not_mount_or_replace_is_refused() {
    let game = Game::with_mod(&CLASH);
    assert!(
        matches!(plan(&game, Some("zzz.ufo")), Err(Error::NameLoses { rival, .. }) if rival == "mod.ufo")
    );
    assert!(matches!(plan(&game, Some("aaa.hpi")), Err(Error::NameLoses { .. })));
    assert!(matches!(plan(&game, Some("aaa.zip")), Err(Error::NameNotMounted(_))));
    assert!(matches!(plan(&game, Some("MOD.ufo")), Err(Error::NameTaken(_))));
    assert_eq!(moves(&plan(&game, Some("aaa.ufo")).unwrap()), [("ZAP", 255)]);
}

#[test]
fn saving_never_replaces_a_file() {
    let game = Game::with_mod(&CLASH);
    game.folder.file("keep.txt", "mine");
    assert!(plan(&game, None).unwrap().save(game.folder.join("keep.txt"), &()).is_err());
    assert_eq!(game.folder.read("keep.txt"), b"mine");
}

/// An add-on with the unit `name`, on the buttons that `entries` give.
fn addon(game: &Game, archive: &str, name: &str, entries: &str) {
    let files = [
        (format!("units/{name}.fbi"), unit(name, "Objectname=NEW;")),
        (format!("scripts/{name}.cob"), "script".into()),
        (format!("download/{name}.tdf"), entries.into()),
    ];
    game.archive(archive, &files);
}

fn offered(game: &Game) -> Vec<String> {
    let definitions = game.definitions();
    definitions.menu("COM").unwrap().offered().map(|claim| claim.unit.to_string()).collect()
}

#[test]
fn an_entry_that_loses_its_button_moves_to_a_free_one() {
    let game = Game::new();
    addon(&game, "a.ufo", "A", &menu("COM", "A"));
    addon(&game, "b.ufo", "B", &menu("COM", "B"));
    assert_eq!(apply(&game).buttons[0].new_slot.to_string(), "MENU=2, BUTTON=2");
    assert_eq!(game.mount().read_to_string("download/a.tdf").unwrap(), button("COM", 2, 2, "A"));
    assert_eq!(offered(&game), ["TANK", "B", "A"]);
    game.is_clean();

    addon(&game, "a.ufo", "A", &button("TANK", 2, 0, "A"));
    game.finds_only(Code::FixStale, "hides the file in a.ufo");
}

#[test]
fn an_entry_over_a_pages_own_unit_makes_way() {
    let game = Game::new();
    addon(&game, "a.ufo", "A", &button("COM", 2, 0, "A"));
    apply(&game);
    assert_eq!(offered(&game), ["TANK", "A"]);
    game.is_clean();
}

#[test]
fn a_loser_that_cannot_be_overridden_gets_a_second_entry() {
    let game = Game::new();
    addon(&game, "a.ccx", "A", &menu("COM", "A"));
    addon(&game, "b.ufo", "B", &menu("COM", "B"));
    assert_eq!(apply(&game).files, []);
    assert_eq!(offered(&game), ["TANK", "B", "A"]);
    game.is_clean();
    assert!(game.mounted(|builder| builder.without("a.ccx")).codes().contains(&Code::FixStale));
}

#[test]
fn a_file_comes_along_unchanged_to_keep_a_button_with_its_holder() {
    let game = Game::new();
    addon(&game, "a.ufo", "A", &(button("COM", 2, 3, "A") + &button("COM", 2, 4, "A")));
    addon(&game, "b.ufo", "B", &(button("COM", 2, 3, "B") + &button("TANK", 2, 0, "B")));
    addon(&game, "c.ufo", "C", &button("TANK", 2, 0, "C"));
    assert_eq!(apply(&game).files, ["download/a.tdf".into(), "download/b.tdf".into()]);
    assert_eq!(offered(&game), ["TANK", "B", "A"]);
}

#[test]
fn a_full_builder_is_named() {
    let game = Game::new();
    for number in 0..43 {
        let name = format!("U{number:02}");
        addon(&game, &format!("{name}.ufo"), &name, &menu("COM", &name));
    }
    let fix = apply(&game);
    assert_eq!((fix.buttons.len(), fix.unfixed_buttons.len(), offered(&game).len()), (40, 2, 42));
}

fn titles(game: &Game) -> BTreeMap<String, String> {
    game.definitions()
        .weapons
        .into_iter()
        .map(|weapon| (weapon.name, weapon.title.unwrap_or_default()))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_weapon_stays_as_it_was_or_comes_back_or_is_named(
        sections in prop::collection::vec((0..4_usize, 0..6_u8, 0..7_u8, 1..5_u8), 1..20)
    ) {
        let mut archives = BTreeMap::<_, BTreeMap<_, String>>::new();
        for (serial, (archive, file, name, id)) in sections.into_iter().enumerate() {
            let files = archives.entry(["cc.ccx", "a.ufo", "b.ufo", "z.hpi"][archive]).or_default();
            *files.entry(format!("weapons/{file}.tdf")).or_default() += &format!("[W{name}]{{ID={id};name={serial};}}");
        }
        let game = Game::new();
        archives.into_iter().for_each(|(name, files)| _ = game.archive(name, &Vec::from_iter(files)));

        let before = titles(&game);
        let fix = apply(&game);
        let after = titles(&game);
        prop_assert!(before.iter().all(|(name, title)| after.get(name) == Some(title)));
        prop_assert!(fix.unfixed.iter().all(|lost| !after.contains_key(&lost.weapon.name)));
        prop_assert_eq!(fix.unfixed.is_empty(), !game.codes().contains(&Code::WeaponIdClash));
        prop_assert!(fix.unfixed.iter().all(|lost| lost.weapon.origin.source == "cc.ccx"));
    }
}
