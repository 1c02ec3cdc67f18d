//! What a check makes of bad text.

use hapi_defs::{Check, Code, Error, tdf};
use hapi_testkit::raw::{Item, V1};
use hapi_vfs::Profile;

use crate::game::{Game, unit};

#[test]
fn a_syntax_error_is_one_finding_and_the_rest_still_loads() {
    let game = Game::with_mod(&[("weapons/mine.tdf", "[ZAP]{ID=9;}\n[ZIP]{\nID=10;")]);
    let finding = game.finds_only(Code::TdfSyntax, "no `}` ends `[ZIP]`");
    assert_eq!((finding.path.as_str(), finding.line), ("weapons/mine.tdf", Some(2)));
    assert_eq!(finding.origin.source, "mod.ufo");
    let definitions = game.definitions();
    assert_eq!((definitions.weapons.len(), definitions.problems), (3, vec![finding]));
}

#[test]
fn every_kind_of_file_that_the_loaders_parse_is_checked() {
    for path in [
        "features/a/b/c.TDF",
        "units/x.fbi",
        "download/x.tdf",
        "maps/x.ota",
        "gamedata/moveinfo.tdf",
        "gamedata/sidedata.tdf",
        "gamedata/sound.tdf",
        "gamedata/allsound.tdf",
        "gamedata/los.tdf",
        "gamedata/meteor.tdf",
        "gamedata/version.tdf",
        "gamedata/translate.tdf",
        "camps/arm.tdf",
        "guis/com1.gui",
        "guis/com2.gui",
        "guis/armdl.gui",
        "guis/armmain2.gui",
        "guis/armgen.gui",
    ] {
        assert_eq!(Game::with_mod(&[(path, "[broken")]).codes()[0], Code::TdfSyntax, "{path}");
    }
}

#[test]
fn text_that_the_game_never_opens_is_not_checked() {
    let game = Game::with_mod(&[
        ("weapons/old/x.tdf", "["),
        ("units/x.txt", "["),
        ("gamedata/unitview.tdf", "["),
        ("guis/score.gui", "["),
        ("guis/com3.gui", "["),
        ("camps/useonly/x.tdf", "["),
    ]);
    game.archive("zzz.hpi", &[("weapons/base.tdf", "[")]).is_clean();
}

#[test]
fn swallowed_text_is_a_warning_that_names_what_is_lost() {
    let game = Game::with_unit(&unit("NEW", "MaxDamage=5\r\nSide=ARM;"));
    let finding = game.finds_only(
        Code::TdfSwallowedText,
        "`MaxDamage` has no semicolon, so the game misses `Side=ARM`",
    );
    assert_eq!((finding.line, finding.is_error()), (Some(5), false));
}

#[test]
fn utf_16_is_named_as_the_cause_of_its_syntax_error() {
    let text: Vec<u8> = "\u{FEFF}[ZAP]{ID=9;}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let finding =
        Game::with_mod(&[("weapons/mine.tdf", text)]).finds_only(Code::TdfSyntax, "UTF-16");
    assert!(finding.remedy.advice.contains("ANSI"));
}

#[test]
fn a_file_past_the_size_limit_is_a_finding() {
    let game = Game::new();
    game.folder.file("features/big.tdf", vec![b' '; tdf::MAX_LEN + 1]);
    game.finds_only(Code::TdfUnchecked, "past the limit of 8 MiB");
}

#[test]
fn a_game_past_the_limit_on_definitions_is_refused() {
    let text = "[]{}".repeat(tdf::MAX_SECTIONS);
    let files: Vec<_> = (0..11).map(|number| (format!("features/{number}.tdf"), &text)).collect();
    let game = Game::new();
    game.archive("bomb.ufo", &files);
    assert!(matches!(Check::run(&game.mount(), &()), Err(Error::TooManyRecords)));
}

#[test]
fn a_game_past_the_limit_on_fields_is_refused() {
    let text = "=;".repeat(tdf::MAX_LEN / 2);
    let game = Game::new();
    for number in 0..=hapi_defs::MAX_FIELDS / (tdf::MAX_LEN / 2) {
        game.folder.file(format!("features/{number}.tdf"), &text);
    }
    assert!(matches!(Check::run(&game.mount(), &()), Err(Error::TooManyFields)));
}

#[test]
#[cfg(unix)]
fn a_game_past_the_limit_on_text_is_refused() {
    let folder = hapi_testkit::TestFolder::new();
    for number in 0..hapi_defs::MAX_TOTAL_TEXT / tdf::MAX_LEN as u64 {
        let path = format!("features/{number}.tdf");
        let sparse = std::fs::File::create(folder.file(&path, "").join(&path)).unwrap();
        sparse.set_len(tdf::MAX_LEN as u64).unwrap();
    }
    let vfs = hapi_vfs::Vfs::mount(folder.file("features/one more byte.tdf", " ")).unwrap();
    assert!(matches!(Check::run(&vfs, &()), Err(Error::TooMuchText(_))));
}

#[test]
fn a_definition_under_a_long_path_counts_for_more() {
    let check = |folder: String| {
        let text = "[]{}".repeat(tdf::MAX_SECTIONS);
        let files: Vec<_> = (0..6).map(|n| (format!("features/{folder}/{n}.tdf"), &text)).collect();
        Check::run(&Game::new().archive("bomb.ufo", &files).mount(), &()).map(drop)
    };
    let room = 128 - "features//0.tdf".len();
    check("d".repeat(room)).unwrap();
    assert!(matches!(check("d".repeat(room + 1)), Err(Error::TooManyRecords)));
}

#[test]
fn a_name_stored_twice_opens_its_last_copy_and_gives_two_units() {
    let twice = |folder, name, text: &str| {
        Item::folder(folder, [Item::stored(name, "["), Item::stored(name, text)])
    };
    let folders = [
        twice("features", "x.tdf", "[Tree]{}"),
        twice("weapons", "x.tdf", "[ZAP]{ID=9;}"),
        twice("units", "tank.fbi", &unit("TANK", "")),
    ];
    let game = Game::new();
    game.folder.file("mod.ufo", V1::of(folders).bytes());
    game.is_clean();
    game.under(Profile { max_units: Some(2), ..Profile::default() })
        .finds_only(Code::UnitLimit, "3 units");
}
