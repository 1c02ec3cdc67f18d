use hapi_defs::{Check, Code, Error, Fix};
use hapi_testkit::TestFolder;
use hapi_vfs::{Profile, Vfs};

use crate::game::{Game, unit};

fn remedy_for(paths: &[&str]) -> String {
    let files: Vec<_> = paths.iter().map(|&path| (path, unit("NEW", ""))).collect();
    Game::with_mod(&files).finds_only(Code::MisplacedFiles, "").remedy.to_string()
}

fn with_work_folder(work: &TestFolder) -> Game {
    Game::new().mounted(|builder| builder.with(work.join("mine")))
}

#[test]
fn a_mod_at_the_wrong_level_gets_one_warning_that_says_what_to_do() {
    assert!(
        remedy_for(&["MyMod/units/a.fbi", "MyMod/units/b.FBI"]).contains("folder MyMod itself")
    );
    assert!(remedy_for(&["new.fbi"]).contains("in a folder named units"));
    assert!(remedy_for(&["units/mine/new.fbi"]).contains("in a folder named units"));
    assert!(remedy_for(&["unitsE/new.fbi"]).contains("escalation executable"));
    assert!(remedy_for(&["inner.ufo"]).contains("Extract it"));
}

#[test]
fn a_mod_unzipped_into_the_game_folder_is_misplaced() {
    let game = Game::new();
    game.folder.file("MyMod/units/new.fbi", unit("NEW", ""));
    assert!(
        game.finds_only(Code::MisplacedFiles, "(1 file)").remedy.advice.contains("folder MyMod")
    );
}

#[test]
fn a_work_folder_that_only_holds_an_archive_is_misplaced() {
    let work = TestFolder::new();
    work.archive("mine/mod.ufo", &[("units/new.fbi", unit("NEW", ""))]);
    let finding = with_work_folder(&work).finds_only(Code::MisplacedFiles, "inside another");
    assert!(finding.remedy.advice.contains("check this file"));
}

#[test]
fn spare_files_translations_and_the_base_game_are_not_misplaced() {
    let tank = unit("TANK", "");
    Game::with_mod(&[("units/tank.fbi", &tank), ("old/tank.fbi", &tank)]).is_clean();
    Game::with_mod(&[("units-german/tank.fbi", &tank)]).is_clean();
    Game::new().archive("totala3.hpi", &[("install/extra.hpi", "")]).is_clean();
    let modded = Game::new().under(Profile::named("escalation").unwrap());
    assert!(!modded.codes().contains(&Code::MisplacedFiles));
}

#[test]
fn each_path_that_the_writer_would_refuse_is_one_error() {
    let (work, long) = (TestFolder::new(), format!("{0}/{0}", "x".repeat(128)));
    for path in ["café.txt", "танк/a.txt", "танк/b.txt", &long, &long[1..].replacen('x', "", 1)]
    {
        work.file(format!("mine/{path}"), "");
    }
    let check = with_work_folder(&work).check();
    assert!(check.findings.iter().all(|finding| finding.code == Code::PathUnpackable));
    let mut paths: Vec<&str> = check.findings.iter().map(|finding| finding.path.as_str()).collect();
    paths.sort_unstable();
    assert_eq!(paths, [&long, "танк"]);
    assert_eq!((check.new_errors, check.new_warnings), (Some(2), Some(0)));
}

#[cfg(unix)]
#[test]
fn a_backslash_in_a_name_cannot_be_packed() {
    let work = TestFolder::new();
    work.file("mine/docs/a\\b.txt", "");
    let finding = with_work_folder(&work).finds_only(Code::PathUnpackable, "holds a separator");
    assert_eq!(finding.path.as_str(), "docs/a/b.txt");
}

#[test]
fn a_folder_with_no_game_is_refused_and_the_nearest_game_is_named() {
    let folder = TestFolder::new();
    let suggestions = || {
        let vfs = Vfs::mount(&folder).unwrap();
        [Check::run(&vfs, &()).err(), Fix::plan(&vfs, None, &()).err()].map(|error| match error {
            Some(Error::NoGame { subfolder, .. }) => subfolder,
            other => panic!("{other:?}"),
        })
    };
    assert_eq!(suggestions(), [None, None]);
    for path in ["Mods/mod.ufo", "Old/TA/totala1.hpi", "TA/totala1.hpi"] {
        folder.archive(path, &[("a", "")]);
    }
    assert_eq!(suggestions(), [Some(folder.join("TA")), Some(folder.join("TA"))]);

    folder.file("features/rocks.tdf", "[Rock]{}");
    assert!(Check::run(&Vfs::mount(&folder).unwrap(), &()).is_ok());
}
