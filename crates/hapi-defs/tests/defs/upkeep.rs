//! `fix` over time: it keeps up one archive of its own, and no other.

use std::collections::BTreeMap;
use std::fs;

use hapi_defs::{Code, Error, Fix, Kind, Slot, tdf};
use hapi_testkit::seeded;
use proptest::prelude::*;

use crate::fix::apply;
use crate::game::{Game, button, page, unit};

const ZAP: [(&str, &str); 1] = [("weapons/zap.tdf", "[ZAP]{ID=1;}")];
/// What the fix for that is, in the form that has no seal.
const UNSEALED: [(&str, &str); 1] = [("weapons/zap.tdf", "[ZAP]{ID=255;}")];
const UPDATE: &str = "[ZAP]{ID=1;range=9;}";

fn file_names(game: &Game) -> Vec<String> {
    let entries = fs::read_dir(&game.folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|own| own.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn id_of(game: &Game, weapon: &str) -> Option<u32> {
    game.definitions().get(Kind::Weapons, weapon)?.id
}

#[test]
fn a_fix_follows_an_update_and_goes_with_the_last_clash() {
    let game = Game::with_mod(&ZAP);
    apply(&game);
    game.archive("mod.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=1;range=9;}")]);
    assert!(!apply(&game).is_current);
    assert_eq!(game.mount().read("weapons/zap.tdf").unwrap(), b"[ZAP]{ID=255;range=9;}");
    assert_eq!(file_names(&game), ["0-weapon-ids.ufo", "mod.ufo", "totala1.hpi"]);

    fs::remove_file(game.folder.join("mod.ufo")).unwrap();
    assert!(apply(&game).is_empty());
    assert_eq!(file_names(&game), ["totala1.hpi"]);
}

#[test]
fn a_renamed_fix_keeps_its_name_while_that_wins() {
    let game = Game::with_mod(&ZAP);
    fs::rename(game.folder.join(apply(&game).name), game.folder.join("clashes.ufo")).unwrap();
    assert!(apply(&game).is_current);
    apply(game.archive("all.ufo", &[("weapons/zip.tdf", "[ZIP]{ID=1;}")]));
    assert_eq!(file_names(&game), ["0-weapon-ids.ufo", "all.ufo", "mod.ufo", "totala1.hpi"]);
    assert_eq!((id_of(&game, "ZAP"), id_of(&game, "ZIP")), (Some(255), Some(254)));
}

#[test]
fn unsealed_fixes_are_taken_over_with_their_ids() {
    let game = Game::with_mod(&ZAP);
    game.archive("new.ufo", &[("weapons/zip.tdf", "[ZIP]{ID=1;}")]);
    game.archive("0-weapon-ids.ufo", &[("weapons/zip.tdf", "[ZIP]{ID=255;}")]);
    game.archive("!0-weapon-ids.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=254;}")]);
    assert_eq!(apply(&game).replaces.len(), 2);
    assert_eq!(file_names(&game), ["0-weapon-ids.ufo", "mod.ufo", "new.ufo", "totala1.hpi"]);
    assert_eq!((id_of(&game, "ZAP"), id_of(&game, "ZIP")), (Some(254), Some(255)));
}

#[test]
fn an_unsealed_fix_that_may_hold_a_users_work_is_kept_aside() {
    for (name, update) in
        [("0-weapon-ids.ufo", UPDATE), ("fixed.ufo", UPDATE), ("fixed.ufo", ZAP[0].1)]
    {
        let game = Game::with_mod(&[("weapons/zap.tdf", update)]);
        let old = game.archive(name, &UNSEALED).folder.read(name);
        apply(&game);
        assert_eq!(game.folder.read(format!("{name}.bak")), old);
        assert_eq!(file_names(&game).len(), 4);
        game.is_clean();
    }
}

#[test]
fn an_archive_that_only_looks_like_a_fix_is_left_alone() {
    let seal = Game::with_mod(&ZAP);
    apply(&seal);
    let seal = seal.mount().read_to_string("kbot-fix.txt").unwrap();
    let lookalikes: [&[(&str, &str)]; 3] = [
        &[("weapons/own.tdf", "[OWN]{ID=77;}")],
        &[("weapons/own.tdf", "[OWN]{ID=255;}"), ("readme.txt", "mine")],
        &[("kbot-fix.txt", &seal), ("weapons/own.tdf", "[OWN]{ID=255;}")],
    ];
    for files in lookalikes {
        let game = Game::with_mod(&ZAP);
        let own = game.archive("0-weapon-ids.ufo", files).folder.read("0-weapon-ids.ufo");
        assert_eq!(apply(&game).name, "!0-weapon-ids.ufo");
        assert_eq!(game.folder.read("0-weapon-ids.ufo"), own);
    }
}

#[test]
fn a_users_own_patch_of_an_id_is_left_alone() {
    let game = Game::with_mod(&ZAP);
    assert!(
        apply(game.archive("a-patch.ufo", &[("weapons/zap.tdf", "[ZAP]{ID=120;}")])).is_current
    );
}

#[test]
fn a_fix_that_is_packed_anew_is_still_known() {
    let game = Game::with_mod(&[("weapons/z.tdf", "[Z]{ID=1;}"), ("weapons/a.tdf", "[A]{ID=1;}")]);
    let name = apply(&game).name;
    let vfs = game.mount();
    let files = ["weapons/a.tdf", "kbot-fix.txt", "weapons/z.tdf"]
        .map(|path| (path, vfs.read(path).unwrap()));
    assert_eq!(apply(game.archive(&name, &files)).replaces[0].kept_as, None);
}

#[test]
fn a_fix_settles_even_if_a_unit_has_two_entries_that_move() {
    let entries = button("COM", 3, 0, "NEW") + &button("COM", 2, 0, "NEW");
    let game = Game::with_mod(&[("units/new.fbi", unit("NEW", "")), ("download/a.tdf", entries)]);
    game.archive("z.ufo", &[("download/z.tdf", button("COM", 3, 0, "COM"))]);
    game.archive("pages.ufo", &[("guis/com2.gui", page(&["TANK"], 6))]);
    assert!(apply(&game).buttons.len() > 2 && apply(&game).is_current);
}

#[test]
fn a_fix_stays_while_a_weapon_file_cannot_be_read() {
    let game = Game::with_mod(&ZAP);
    apply(&game);
    game.archive("mod.ufo", &[("weapons/zap.tdf", " ".repeat(tdf::MAX_LEN + 1))]);
    assert!(matches!(Fix::plan(&game.mount(), None, &()), Err(Error::Unread(_))));
}

/// One version of an add-on, whose unit and weapon are named after it.
#[derive(Clone, Debug)]
struct Addon {
    id: u8,
    /// For each entry, its builder, page and button.
    entries: Vec<(usize, u32, u32)>,
}

const BUILDERS: [&str; 2] = ["COM", "TANK"];

fn install(game: &Game, name: &str, Addon { id, entries }: &Addon, version: usize) {
    let entry =
        |&(builder, menu, at): &(usize, u32, u32)| button(BUILDERS[builder], menu, at, name);
    let entries = entries.iter().map(entry).collect::<String>() + &format!("// {version}");
    let files = [
        (format!("units/{name}.fbi"), unit(name, &format!("Objectname=NEW;Weapon1={name};"))),
        (format!("scripts/{name}.cob"), "script".into()),
        (format!("weapons/{name}.tdf"), format!("[{name}]{{ID={id};name={version};}}")),
        (format!("download/{name}.tdf"), entries),
    ];
    game.archive(&format!("{name}.ufo"), &files);
}

fn addons() -> impl Strategy<Value = Addon> {
    let entries = prop::collection::btree_map(0..2_usize, (2..4_u32, 0..2_u32), 1..3);
    (prop_oneof![1..4_u8, 254..=255_u8], entries).prop_map(|(id, entries)| Addon {
        id,
        entries: entries.into_iter().map(|(builder, (menu, at))| (builder, menu, at)).collect(),
    })
}

fn given_ids(fix: &Fix) -> BTreeMap<String, u32> {
    fix.renumbered.iter().map(|own| (own.weapon.name.clone(), own.new_id)).collect()
}

fn given_slots(fix: &Fix) -> BTreeMap<(String, String), Slot> {
    let key = |own: &hapi_defs::MovedButton| (own.button.builder.clone(), own.button.unit.clone());
    fix.buttons.iter().map(|own| (key(own), own.new_slot)).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn one_fix_keeps_every_addon_working_as_they_come_change_and_go(
        steps in prop::collection::vec((0..8_u8, prop::option::weighted(0.8, addons())), 1..14)
    ) {
        let (game, mut installed) = (Game::new(), BTreeMap::new());
        let (mut ids, mut slots) = (BTreeMap::new(), BTreeMap::new());
        for (version, (number, addon)) in steps.into_iter().enumerate() {
            let name = format!("U{number}");
            if let Some(addon) = addon {
                install(&game, &name, &addon, version);
                installed.insert(name, (addon, version));
            } else if installed.remove(&name).is_some() {
                fs::remove_file(game.folder.join(format!("{name}.ufo"))).unwrap();
            }
            let (fix, loaded) = (apply(&game), game.definitions());

            prop_assert_eq!(file_names(&game).len(), 1 + installed.len() + usize::from(!fix.is_empty()));
            prop_assert!(fix.is_complete());
            prop_assert!(game.codes().iter().all(|code| *code == Code::BuildListFull), "{:?}", game.codes());
            for (name, (addon, version)) in &installed {
                let title = loaded.get(Kind::Weapons, name).and_then(|own| own.title.clone());
                prop_assert_eq!(title, Some(version.to_string()));
                let entries = loaded.vfs().read_to_string(format!("download/{name}.tdf")).unwrap();
                prop_assert_eq!(entries.rsplit(' ').next().unwrap(), version.to_string());
                for &(builder, ..) in &addon.entries {
                    let mut offered = loaded.menu(BUILDERS[builder]).unwrap().offered();
                    prop_assert!(offered.any(|claim| claim.unit.as_str() == name));
                }
            }

            let all = || installed.values().map(|(addon, _)| addon);
            for (weapon, id) in given_ids(&fix) {
                let kept = ids.get(&weapon).filter(|&&old| all().all(|own| u32::from(own.id) != old));
                prop_assert_eq!(kept.unwrap_or(&id), &id);
            }
            for (key, slot) in given_slots(&fix) {
                let is_claimed = |old: &&Slot| all().flat_map(|own| &own.entries).any(|&(builder, menu, at)| {
                    (BUILDERS[builder], menu, at) == (&key.0, old.menu.into(), old.button.into())
                });
                prop_assert_eq!(slots.get(&key).filter(|old| !is_claimed(old)).unwrap_or(&slot), &slot);
            }
            (ids, slots) = (given_ids(&fix), given_slots(&fix));
        }
    }
}
