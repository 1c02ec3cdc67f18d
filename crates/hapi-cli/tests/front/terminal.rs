//! The shell and `ctx here` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use hapi_testkit::Kbot;
use nix::pty::{Winsize, openpty};

use crate::{interrupt, run, two_contexts, two_games};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const UP: &str = "\x1B[A";
const CTRL_A: &str = "\x01";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<u8>,
}

impl Terminal {
    fn start(mut command: Command) -> Terminal {
        let size = Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let side = || pty.slave.try_clone().unwrap();
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        let child = command.stdin(side()).stdout(side()).stderr(side()).spawn().unwrap();
        let keyboard = File::from(pty.master);
        let screen = std::io::BufReader::new(keyboard.try_clone().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            screen.bytes().map_while(Result::ok).try_for_each(|b| sender.send(b))
        });
        Terminal { child, keyboard, output }
    }

    fn shell(kbot: &Kbot) -> Terminal {
        let mut terminal = Terminal::start(kbot.command(&["mount", "base"]));
        terminal.until("kbot:/> ");
        terminal
    }

    fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// All that appears up to and including `text`.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        let mut shown = Vec::new();
        while !shown.ends_with(text.as_bytes()) {
            let Ok(byte) = self.output.recv_timeout(PATIENCE) else {
                panic!("{text:?} did not follow {:?}", String::from_utf8_lossy(&shown));
            };
            shown.push(byte);
        }
        String::from_utf8(shown).unwrap()
    }

    /// Types a line, and waits for `result` and the next prompt.
    #[track_caller]
    fn enter(&mut self, keys: &str, result: &str) {
        self.press(keys).press("\r").until(result);
        self.until("> ");
    }

    fn exits(&mut self, code: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(code));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[test]
fn tab_completes_commands_options_and_paths_in_any_case() {
    let kbot = two_games();
    let mut shell = Terminal::shell(&kbot);
    shell.enter("ca\tUN\ta\tp\t", "stock peewee");
    shell.enter("whi\tunits\\armc\t--j\t", "\"active_source\"");
    shell.enter("archives mo\t", "mod.ufo");
    shell.press("cd u\t\r").until("kbot:/units> ");
    shell.press("cat arm\t\t").until("ARMCOM.fbi  armpw.fbi");
}

#[test]
fn tab_quotes_names_with_spaces() {
    let kbot = two_games();
    kbot.work.file("base/my maps/a one.txt", "first").file("base/my maps/a two.txt", "second");
    let mut shell = Terminal::shell(&kbot);
    shell.enter("cat maps/t\t", "a map");
    shell.enter("cat my\t\tt\t", "second");
}

#[test]
fn lines_can_be_edited_and_recalled_in_a_later_run() {
    let kbot = two_games();
    let mut shell = Terminal::shell(&kbot);
    shell.enter(&format!("units/armpw.fbi{CTRL_A}cat "), "stock peewee");
    shell.enter(UP, "stock peewee");
    shell.press(CTRL_D).exits(0);
    Terminal::shell(&kbot).enter(UP, "stock peewee");
}

#[test]
fn neither_ctrl_c_nor_a_failure_ends_the_shell() {
    let kbot = two_games();
    let mut shell = Terminal::shell(&kbot);
    shell.press("exit").until("exit");
    shell.press(CTRL_C).until("kbot:/> ");
    shell.enter("cat gone", "no such file");
    shell.press("quit\r").exits(0);
}

#[test]
fn ctrl_c_stops_a_long_cat_and_not_the_shell() {
    let kbot = two_games();
    let long = File::create(kbot.work.join("base/long.txt")).unwrap();
    long.set_len(1 << 28).unwrap();
    let mut shell = Terminal::shell(&kbot);
    shell.press("cat long.txt\r").until(r"\u{0}");
    interrupt(&shell.child);
    shell.until("interrupted");
    shell.until("kbot:/> ");
    shell.enter("cat units/armpw.fbi", "stock peewee");
}

#[test]
fn names_and_files_cannot_send_the_terminal_commands() {
    let kbot = two_games();
    kbot.work.file("base/z\x1B]0;title\x07/a.txt", "").file("base/a.txt", "\x1B]0;title\x07end");
    let mut shell = Terminal::shell(&kbot);
    let shown = shell.press("cat \t\t").until("units/") + &shell.until("> cat ");
    let shown = shown + &shell.press("a.txt\r").until("end");
    assert!(!shown.contains("\x1B]"), "{shown:?}");
}

#[test]
fn here_asks_again_until_it_has_a_usable_alias() {
    let kbot = two_contexts();
    kbot.work.file("My TA (2)/readme.txt", "");
    let mut command = kbot.command(&["ctx", "here"]);
    command.current_dir(kbot.work.join("My TA (2)"));
    let mut here = Terminal::start(command);
    here.until("Alias [my-ta-2]: ");
    here.press("ta\r").until("taken");
    here.press("\r").until("[totala]: ");
    here.press("\rprota\r\r").until("is the current context");
    here.exits(0);
    assert_eq!(run(&kbot, "mount archives --json").exits(0).json()["profile"], "prota");
}
