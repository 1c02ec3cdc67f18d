//! A start from Explorer, which gives the program a console window of its own.

use std::io::{BufRead, BufReader, Write};
use std::os::windows::io::FromRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use hapi_testkit::{Kbot, Run, kbot};

use crate::Running;
use crate::start::{installed_at, opened_page, with_game};

const CREATE_NEW_CONSOLE: u32 = 0x10;

fn in_own_window(kbot: &Kbot, operands: &[&str]) -> Command {
    // SAFETY: a null handle owns nothing. Windows replaces it with one to the new console.
    #[allow(unsafe_code)]
    let console = unsafe { Stdio::from_raw_handle(std::ptr::null_mut()) };
    let mut command = kbot.command(operands);
    command.creation_flags(CREATE_NEW_CONSOLE).stdout(console);
    command
}

#[test]
fn a_double_click_opens_the_game_that_the_program_lies_in() {
    let kbot = with_game();
    let program = installed_at(&kbot, "Mes jeux é/kbot");
    let page = opened_page(&kbot, &mut in_own_window(&program, &[]));
    assert!(page.contains("<h1>Mes jeux é</h1>"), "{page}");
}

#[test]
fn a_double_click_outside_any_game_says_what_to_do() {
    let kbot = with_game();
    let program = installed_at(&kbot, "downloads/kbot");
    let page = opened_page(&kbot, &mut in_own_window(&program, &[]));
    assert!(page.contains("Drag your game folder onto kbot.exe"), "{page}");
}

#[test]
fn an_error_stays_in_the_window_until_enter_is_pressed() {
    let kbot = kbot!();
    for operands in [&[r"C:\gone.ufo"][..], &["studio", "gone"]] {
        let mut command = in_own_window(&kbot, operands);
        let mut window =
            Running(command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(window.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().contains("gone"));
        assert!(lines.any(|line| line.contains("press Enter")));
        assert_eq!(window.0.try_wait().unwrap(), None);
        window.0.stdin.take().unwrap().write_all(b"\r\n").unwrap();
        assert_eq!(window.0.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_program_that_takes_the_output_gets_the_help_and_never_waits() {
    let kbot = kbot!();
    let run =
        |operands: &[&str]| Run::of(kbot.command(operands).creation_flags(CREATE_NEW_CONSOLE));
    run(&[]).exits(2).complains("Usage:");
    assert!(!run(&["gone.ufo"]).exits(1).stderr.contains("press Enter"));
}

#[test]
fn in_a_window_that_belongs_to_cmd_it_prints_the_help() {
    let mut cmd = in_own_window(&Kbot::new("cmd"), &["/c", env!("CARGO_BIN_EXE_kbot")]);
    Run::of(cmd.current_dir(std::env::temp_dir())).exits(2).complains("Usage:");
}
