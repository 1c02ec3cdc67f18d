use hapi_defs::{Error, Grep, MAX_MATCHING_LINES};

use crate::game::Game;

fn found(game: &Game, text: &str, glob: Option<&str>) -> Vec<String> {
    let glob = glob.map(|glob| glob.parse().unwrap());
    let files = Grep::new(&game.mount(), text, glob.as_ref(), &()).unwrap().files;
    let describe = |file: hapi_defs::MatchingFile| {
        let lines = file.lines.iter().map(|line| format!(" {}:{}", line.line, line.text));
        format!("{}{}", file.path, lines.collect::<String>())
    };
    files.into_iter().map(describe).collect()
}

#[test]
fn only_winning_files_are_searched_in_any_case_and_each_line_comes_once() {
    let game = Game::with_mod(&[("weapons/base.tdf", "\r\n[ZAP] // zap\r\n{}\r\n\tzAp\0\0")]);
    assert_eq!(found(&game, "Zap", None), ["weapons/base.tdf 2:[ZAP] // zap 4:zAp"]);
    assert_eq!(found(&game, "laser", None), ["units/com.fbi 5:Weapon1=LASER;"]);
    assert!(found(&game, "laser", Some("*.tdf")).is_empty());
}

#[test]
fn accents_are_found_in_both_encodings_and_binary_files_have_no_lines() {
    let files: [(&str, &[u8]); 3] =
        [("a", b"caf\xE9"), ("b", "café".as_bytes()), ("c", b"\0caf\xE9")];
    let found = found(&Game::with_mod(&files), "CAFé", None);
    assert_eq!((&found[0][..], &found[1][..5], &found[2][..]), ("a 1:café", "b 1:c", "c"));
}

#[test]
fn a_long_line_is_cut_around_the_text_and_no_text_is_an_error() {
    let game = Game::with_mod(&[("a", format!("{0}needle{0}", "x".repeat(9000)))]);
    assert_eq!(found(&game, "needle", None), [format!("a 1:{0}needle{0}", "x".repeat(120))]);
    assert!(matches!(Grep::new(&game.mount(), "", None, &()), Err(Error::NothingToFind)));
}

#[test]
fn a_search_that_finds_too_many_lines_fails() {
    let game = Game::with_mod(&[("a", "~\n".repeat(MAX_MATCHING_LINES + 1))]);
    assert!(matches!(Grep::new(&game.mount(), "~", None, &()), Err(Error::TooManyMatches)));
}
