//! What all the commands owe to a terminal and to a pipe.

use hapi_testkit::raw::{Item, V1};
use hapi_testkit::{Kbot, Run, kbot};

use crate::{Hpi, args, with_archive, with_sample};

fn run_into_a_closed_pipe(kbot: &Kbot, line: &str) -> Run {
    let (_, writer) = std::io::pipe().unwrap();
    Run::of(kbot.command(&args(line)).stdout(writer))
}

#[test]
fn every_help_page_shows_an_example() {
    for command in ["info", "list", "extract", "cat", "verify", "pack", "repack"] {
        let run = kbot!().hpi(&format!("{command} --help")).exits(0);
        run.prints("Example").prints(&format!("\n  kbot hpi {command} "));
    }
}

#[test]
fn control_characters_in_names_are_escaped_in_text_and_kept_in_json() {
    let name = b"a\x1b[2J\n\x9d";
    let kbot = with_archive(V1::of([Item::damaged(name)]).bytes());
    for line in
        ["list a.ufo", "list a.ufo -v", "verify a.ufo", "extract a.ufo -v", "repack a.ufo -t b.ufo"]
    {
        let run = kbot.hpi(line);
        let text = run.stdout + &run.stderr;
        assert!(text.contains(r"a\u{1b}[2J\n\u{9d}"), "{line}: {text}");
        assert!(!text.contains(['\x1b', '\u{9d}']), "{line}: {text:?}");
    }
    assert_eq!(kbot.hpi("list a.ufo --json").json()["entries"][0]["path"], "a\x1b[2J\n\u{9d}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let kbot = with_sample();
    kbot.work.file("mod/a", "");
    for line in
        ["info a.ufo", "list a.ufo", "list a.ufo --json", "cat a.ufo read.me", "verify a.ufo"]
    {
        assert_eq!(run_into_a_closed_pipe(&kbot, line).exits(0).stderr, "", "{line}");
    }
    assert!(!run_into_a_closed_pipe(&kbot, "pack mod").exits(0).stderr.contains("error"));
}

#[test]
fn a_closed_pipe_neither_stops_the_work_nor_hides_a_failure() {
    let kbot = with_sample();
    kbot.work.file("bad.ufo", V1::of([Item::damaged("bad")]).bytes());
    run_into_a_closed_pipe(&kbot, "extract a.ufo -v").exits(0);
    assert_eq!(kbot.work.read("extracted/read.me"), b"hello");
    for line in ["extract bad.ufo", "verify a.ufo bad.ufo", "verify bad.ufo --json"] {
        run_into_a_closed_pipe(&kbot, line).exits(1).complains("damaged");
    }
}
