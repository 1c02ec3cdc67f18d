use hapi_defs::Code;
use hapi_testkit::TestFolder;
use hapi_vfs::report::{Conflict, Conflicts};

use crate::archives::damaged;
use crate::game::{Game, unit};

fn summary(conflicts: &[Conflict]) -> Vec<String> {
    let line = |conflict: &Conflict| {
        format!("{} > {} {:?}", conflict.winner.source, conflict.loser.source, conflict.paths)
    };
    conflicts.iter().map(line).collect()
}

fn novelty(game: &Game) -> Vec<(Code, Option<bool>)> {
    game.check().findings.iter().map(|finding| (finding.code, finding.new)).collect()
}

#[test]
fn conflicts_are_grouped_by_winner_and_loser_and_leave_out_equal_copies() {
    let game =
        Game::with_mod(&[("b", "1"), ("A", "1"), ("same", "1"), ("scripts/com.cob", "Script")]);
    game.archive("zzz.ufo", &[("a", "2"), ("b", "22"), ("same", "1")]);
    let report = Conflicts::new(&game.mount(), &()).unwrap();
    let expected =
        [r#"mod.ufo > zzz.ufo ["A", "b"]"#, r#"mod.ufo > totala1.hpi ["scripts/com.cob"]"#];
    assert_eq!(summary(&report.conflicts), expected);
    assert!(report.identical_copies == 1 && report.preflight.is_none());
}

#[test]
fn a_copy_that_cannot_be_compared_is_a_conflict_and_a_problem() {
    let game = Game::with_mod(&[("a", vec![7; 500])]);
    game.folder.file("zzz.ufo", damaged(&[("a", vec![7; 500])]));
    let report = Conflicts::new(&game.mount(), &()).unwrap();
    assert_eq!((report.conflicts.len(), report.problems.len()), (1, 1));
}

#[test]
fn a_work_folder_is_placed_as_a_ufo_and_told_what_it_wins_and_loses() {
    let work = TestFolder::new();
    work.file("mine/units/tank.fbi", unit("TANK", "MaxDamage=9;"))
        .file("mine/a", "mine")
        .file("mine/b", "mine");
    let game = Game::new().mounted(|builder| builder.with(work.join("mine")));
    game.archive("ccdata.ccx", &[("a", "theirs")]);

    let check = game.check();
    assert_eq!(check.findings, []);
    let by_conflicts = Conflicts::new(&game.mount(), &()).unwrap().preflight;
    for preflight in [check.preflight.unwrap(), by_conflicts.unwrap()] {
        let [added] = &preflight.additions[..] else { panic!("{preflight:?}") };
        let place = &added.placement;
        assert_eq!(
            (place.position, place.after.as_deref(), place.before.as_deref()),
            (2, Some("ccdata.ccx"), Some("totala1.hpi"))
        );
        assert_eq!((added.files, added.winning_files, added.replaces), (3, 2, false));
        assert_eq!(summary(&added.loses), [r#"ccdata.ccx > mine.ufo ["a"]"#]);
        assert_eq!(summary(&added.overrides), [r#"mine.ufo > totala1.hpi ["units/tank.fbi"]"#]);
    }
}

#[test]
fn findings_are_new_if_the_addition_causes_them_in_any_source() {
    let game = Game::with_mod(&[("weapons/zap.tdf", "[ZAP]{ID=9;} [NONE]{}")]);
    game.folder.file("old.ufo", damaged(&[("a", vec![7; 500])]));
    assert_eq!(novelty(&game), [(Code::CorruptFile, None), (Code::WeaponNoId, None)]);

    let downloads = TestFolder::new();
    downloads.archive("zzz.ufo", &[("weapons/zip.tdf", "[ZIP]{ID=9;}")]);
    let game = game.mounted(|builder| builder.with(downloads.join("zzz.ufo")));
    let expected = [
        (Code::CorruptFile, Some(false)),
        (Code::WeaponIdClash, Some(true)),
        (Code::WeaponNoId, Some(false)),
    ];
    assert_eq!(novelty(&game), expected);
}

#[test]
fn an_installed_mod_answers_for_its_own_findings() {
    let game = Game::with_mod(&[("weapons/zap.tdf", "[NONE]{}")]);
    let path = game.folder.join("mod.ufo");
    let game = game.mounted(|builder| builder.with(path));
    assert_eq!(novelty(&game), [(Code::WeaponNoId, Some(true))]);
    assert!(game.check().preflight.unwrap().additions[0].replaces);
}

#[test]
fn an_added_hpi_pushes_the_tenth_past_its_slot_and_a_ufo_does_not() {
    let pushed = |name: &str| {
        let downloads = TestFolder::new();
        downloads.archive(name, &[("a", "")]);
        let game = Game::new().mounted(|builder| builder.with(downloads.join(name)));
        (0..10).for_each(|number| _ = game.archive(&format!("z{number}.hpi"), &[("a", "")]));
        let origins = game.check().preflight.unwrap().pushed_past_slot_ten;
        origins.into_iter().map(|origin| origin.source).collect::<Vec<_>>()
    };
    assert_eq!(pushed("mod.hpi"), ["z8.hpi"]);
    assert!(pushed("mod.ufo").is_empty() && pushed("zz.hpi").is_empty());
}

#[test]
fn an_addition_that_would_not_mount_is_an_error() {
    let downloads = TestFolder::new();
    downloads.archive("mod.gp3", &[("a", "")]);
    let game = Game::new().mounted(|builder| builder.with(downloads.join("mod.gp3")));
    assert_eq!(novelty(&game), [(Code::ArchiveSkipped, Some(true))]);
    assert_eq!(game.check().preflight.unwrap().skipped_additions[0].reason, "revision");
}

#[test]
fn an_unmended_mod_is_still_blamed_once_it_is_installed() {
    // The weapon that loses is the base game's, so the finding is in a file of another source.
    let (game, downloads) = (Game::new(), TestFolder::new());
    let files = [("weapons/zap.tdf", "[ZAP]{ID=1;}")];
    game.archive("zap.hpi", &files);
    downloads.archive("ZAP.hpi", &files);
    let game = game.mounted(|builder| builder.with(downloads.join("ZAP.hpi")));
    assert_eq!(game.finds_only(Code::WeaponIdClash, "LASER loses").origin.source, "totala1.hpi");
    assert_eq!(game.check().new_errors, Some(1));
}

#[test]
fn an_update_that_loses_to_its_old_version_is_told_so() {
    let (game, downloads) = (Game::new(), TestFolder::new());
    game.archive("mymod-1.0.ufo", &[("units/tank.fbi", unit("TANK", "MaxDamage=1;"))]);
    downloads.archive("mymod-1.1.ufo", &[("units/tank.fbi", unit("TANK", "MaxDamage=2;"))]);
    let game = game.mounted(|builder| builder.with(downloads.join("mymod-1.1.ufo")));
    assert_eq!(novelty(&game), [(Code::AddonOverridden, Some(true))]);
}

#[test]
fn a_modder_is_told_a_free_id_and_not_to_make_a_fix() {
    let work = TestFolder::new();
    work.file("mine/weapons/zap.tdf", "[ZAP]{ID=1;}");
    let game = Game::new().mounted(|builder| builder.with(work.join("mine")));
    let remedy = game.finds_only(Code::WeaponIdClash, "ZAP").remedy;
    assert_eq!((&*remedy.advice, remedy.action), ("Give ZAP a free ID, such as 255.", None));
}
