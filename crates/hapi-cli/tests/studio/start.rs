//! `kbot PATH`, which is also what Explorer runs when something is dropped on the program.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use hapi_testkit::{Kbot, kbot};

use crate::{Running, fetch};

/// A browser that only writes down its address. The rename shows that it has finished.
const BROWSER: (&str, &str) = if cfg!(windows) {
    ("browser.bat", "@>\"%~dp0part\" echo %*\r\n@ren \"%~dp0part\" opened\r\n")
} else {
    ("browser", "cd \"$(dirname \"$0\")\" && echo \"$1\" >part && mv part opened\n")
};

/// The page that `command` opens in the browser.
pub fn opened_page(kbot: &Kbot, command: &mut Command) -> String {
    let (browser, opened) = (kbot.home.join(BROWSER.0), kbot.home.join("opened"));
    kbot.home.file(BROWSER.0, if cfg!(unix) { "#!/bin/sh\n" } else { "" }.to_owned() + BROWSER.1);
    #[cfg(unix)]
    fs::set_permissions(&browser, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let mut studio =
        Running(command.env("BROWSER", browser).stderr(Stdio::null()).spawn().unwrap());
    for _ in 0..6000 {
        if let Ok(url) = fs::read_to_string(&opened) {
            fs::remove_file(opened).unwrap();
            return fetch(url.trim().trim_matches('"'));
        }
        assert_eq!(studio.0.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("no browser was started");
}

/// Puts the program at `place` in the working folder, as a player who unzips it there does.
pub fn installed_at(kbot: &Kbot, place: &str) -> Kbot {
    let program = kbot.work.join(place).with_extension(std::env::consts::EXE_EXTENSION);
    fs::create_dir_all(program.parent().unwrap()).unwrap();
    // A child that another test forks during a copy would hold it open, and Linux could not run it.
    #[cfg(unix)]
    hapi_testkit::Run::of(Command::new("cp").arg(env!("CARGO_BIN_EXE_kbot")).arg(&program))
        .exits(0);
    #[cfg(windows)]
    fs::copy(env!("CARGO_BIN_EXE_kbot"), &program).unwrap();
    Kbot::new(program.to_str().unwrap())
}

pub fn with_game() -> Kbot {
    let kbot = kbot!();
    kbot.work.archive("Mes jeux é/TOTALA1.HPI", &[("base.txt", "")]);
    kbot.work.archive("Mes jeux é/Backup/old.ufo", &[("old.txt", "")]);
    kbot.work.archive("downloads/new.hpi", &[("new.txt", "")]);
    kbot.work.archive("downloads/other.ufo", &[("other.txt", "")]);
    kbot
}

fn page_for(kbot: &Kbot, operands: &[&str]) -> String {
    opened_page(kbot, kbot.command(operands).stdout(Stdio::null()))
}

#[test]
fn a_folder_opens_as_the_game() {
    let page = page_for(&with_game(), &["Mes jeux é"]);
    assert!(page.contains("<h1>Mes jeux é</h1>") && page.contains("TOTALA1.HPI"), "{page}");
}

#[test]
fn an_archive_in_a_game_opens_on_its_page_there() {
    let page = page_for(&with_game(), &["Mes jeux é/Backup/old.ufo"]);
    assert!(page.contains("old.txt") && page.contains("does not mount it"), "{page}");
}

#[test]
fn an_archive_elsewhere_opens_alone_and_its_folder_is_not_taken_for_a_game() {
    let kbot = with_game();
    let page = page_for(&kbot, &["Mes jeux é/../downloads/new.hpi"]);
    assert!(page.contains("new.txt") && page.contains("would mount it"), "{page}");
    let page = page_for(&kbot, &["downloads/*"]);
    assert!(page.contains("No game folder") && page.contains("other.ufo"), "{page}");
}

#[test]
fn archives_from_elsewhere_join_the_game_that_the_program_lies_in() {
    let kbot = with_game();
    let mut command = installed_at(&kbot, "Mes jeux é/tools/kbot").command(&["downloads/*"]);
    let page = opened_page(&kbot, command.current_dir(&kbot.work).stdout(Stdio::null()));
    assert!(page.contains("TOTALA1.HPI") && page.contains("other.ufo"), "{page}");
}

#[test]
fn without_a_browser_it_still_serves_at_the_address_that_it_prints() {
    let kbot = with_game();
    let mut command = kbot.command(&["Mes jeux é"]);
    command.env("BROWSER", kbot.home.join("absent")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut studio = Running(command.spawn().unwrap());
    let url = BufReader::new(studio.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut complaints = BufReader::new(studio.0.stderr.take().unwrap()).lines();
    assert!(complaints.any(|line| line.unwrap().contains("open it yourself")));
    assert!(fetch(&url).contains("TOTALA1.HPI"));
}

#[test]
fn commands_and_slips_are_answered_as_ever() {
    let kbot = with_game();
    kbot.work.file("hpi/a", "").file("lst", "");
    kbot.run(&[""; 0]).exits(2).complains("Usage:");
    kbot.run(&["mont", "Mes jeux é"]).exits(2).complains("'mount'");
    kbot.run(&["hpi"]).exits(2).complains("Usage:");
    kbot.run(&["hpi", "lst"]).exits(2).complains("'list'");
    kbot.run(&["games/TA"]).exits(1).complains("games/TA: there is no such file");
    kbot.run(&["./downloads", "--port", "1"]).exits(2).complains("kbot studio");
}
