//! Total Annihilation's mount order.

use std::io;

use hapi_testkit::raw::V2;
use hapi_vfs::{Basis, Error, Game, Group, Limit, Limits, Profile};

use super::*;

#[test]
fn every_step_of_the_order_has_its_place_and_its_reason() {
    let folder = game(&["a.hpi", "z.hpi", "B.ufo", "a.ufo", "z.ccx", "rev31.gp3"]);
    for slot in 2..=10 {
        folder.file(format!("m{slot}.hpi"), v1([]));
    }
    folder.file("Shared.TXT", "loose");
    let (first, second) = (game(&["y.hpi"]), game(&["x.hpi"]));
    let vfs = Vfs::builder(&folder).disc(&first).disc(&second).mount().unwrap();

    assert_eq!(
        texts(&vfs, SHARED),
        ["loose", "rev31.gp3", "z.ccx", "a.ufo", "B.ufo", "a.hpi", "y.hpi", "x.hpi", "z.hpi"]
    );
    assert_eq!(
        reasons(&vfs, SHARED),
        [
            "loose files come before every archive",
            "rev31.gp3 comes before every other archive",
            "every .ccx comes before any .ufo",
            "a.ufo comes before B.ufo in name order",
            "every .ufo comes before any .hpi",
            "the first ten .hpi come before any disc .hpi",
            "its disc comes first",
            "every disc .hpi comes before any .hpi past slot ten",
        ]
    );
    assert_eq!(vfs.sources().last().unwrap().group(), Group::LateHpi);
}

#[test]
fn an_empty_file_masks_the_copies_below_it() {
    let folder = game(&["b.ufo"]);
    folder.file("a.ufo", signed(""));
    assert_eq!(texts(&mount(&folder), SHARED), ["", "b.ufo"]);
}

#[test]
fn a_folder_does_not_mask_a_file_of_its_name() {
    let folder = game(&["b.ufo"]);
    folder.file("a.ufo", v1([Item::folder(SHARED, [Item::stored("inner", "inner")])]));
    let vfs = mount(&folder);
    assert_eq!(texts(&vfs, SHARED), ["b.ufo"]);
    assert_eq!(texts(&vfs, "shared.txt/inner"), ["inner"]);
    assert!(vfs.is_dir(SHARED) && vfs.metadata(SHARED).unwrap().is_file());
}

#[test]
fn a_loose_archive_is_no_file_of_the_game_but_a_stored_one_is() {
    let folder = game(&["a.ufo", "old/b.hpi", "rev30.gp3"]);
    folder.file("c.ufo", v1([Item::stored("inner.ufo", signed("inner"))]));
    let vfs = mount(&folder);
    assert_eq!(paths(vfs.files()), [SHARED, "inner.ufo"]);
    assert_eq!(texts(&vfs, SHARED), ["a.ufo"]);
}

#[test]
fn a_longer_extension_or_a_folder_is_not_an_archive() {
    let vfs = mount(&game(&["a.ufo_off", "b.hpi2", "c.ufo/notes.txt"]));
    assert_eq!(source_names(&vfs), ["disk"]);
    assert_eq!(skip_codes(&vfs), []);
    assert_eq!(paths(vfs.files()), ["a.ufo_off", "b.hpi2", "c.ufo/notes.txt"]);
}

#[test]
fn the_game_is_kingdoms_only_when_version_2_archives_are_the_majority() {
    let folder = game(&["a.hpi"]);
    let version_2 = V2::of([]).bytes();
    folder.file("b.hpi", &version_2).file("old/c.hpi", &version_2);
    assert_eq!(mount(&folder).rules().game, Game::TotalAnnihilation);

    folder.file("c.hpi", &version_2);
    assert_eq!(mount(&folder).rules().game, Game::Kingdoms);
    let chosen = Vfs::builder(&folder).game(Game::TotalAnnihilation).mount().unwrap();
    assert_eq!(source_names(&chosen), ["disk", "a.hpi"]);
}

#[test]
fn one_mods_first_archive_picks_its_profile_and_two_pick_none() {
    let folder = game(&["rev31.gp3", "taesc.GP3", "old/ProTA.gp3"]);
    folder.file("unitsE/a.fbi", "").archive("p.ufo", &[("weaponP/a.tdf", "")]);
    let vfs = mount(&folder);
    assert_eq!(vfs.rules().profile.name, "escalation");
    assert_eq!(texts(&vfs, SHARED), ["taesc.GP3"]);

    folder.file("ProTA.gp3", signed(""));
    let vfs = mount(&folder);
    assert!(matches!(vfs.rules().profile_basis, Basis::SeveralMods(_)));
    assert_eq!(texts(&vfs, SHARED), ["rev31.gp3"]);
    assert!(
        vfs.skipped().last().unwrap().remedy().action
            == Some(hapi_vfs::Action::UseProfile { profile: "escalation".into() })
    );
}

#[test]
fn a_profiles_first_archive_may_have_any_extension() {
    let folder = game(&["a.ccx", "Total.mod"]);
    let profile = Profile { first_archive: "total.MOD".into(), ..Profile::default() };
    let vfs = Vfs::builder(&folder).profile(profile).mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["Total.mod", "a.ccx"]);
    assert!(!vfs.exists("Total.mod"));
}

#[test]
fn a_folder_that_is_missing_or_a_file_fails_the_mount() {
    let folder = game(&["a.ufo"]);
    let (missing, game) = (folder.join("missing"), || Vfs::builder(&folder));
    for builder in [
        Vfs::builder(&missing),
        game().parent(&missing),
        game().disc(&missing),
        game().with(&missing),
    ] {
        let error = builder.mount().unwrap_err();
        assert!(matches!(&error, Error::Unreachable { path, .. } if *path == missing), "{error}");
        assert_eq!(io::Error::from(error).kind(), io::ErrorKind::NotFound);
    }
    assert!(matches!(Vfs::mount(folder.join("a.ufo")), Err(Error::NotADirectory(_))));
}

#[test]
fn the_entries_limit_covers_the_whole_game() {
    let folder = game(&["a.ufo", "b.ufo", "c.ufo"]);
    let within =
        |entries| Vfs::builder(&folder).limits(Limits::default().with(Limit::Entries, entries));
    assert!(within(3).mount().is_ok());
    assert!(within(2).mount().unwrap_err().to_string().contains("entries limit of 2"));
}
