//! Profile files as Windows editors and people save them.

use hapi_testkit::Run;

use crate::{mount, with_game};

const PROFILE: &str = "# Noël\nfirst_archive = 'mine.gp3'\n[folders]\nweapons = 'guns'\n";

fn weapons_under(profile: impl AsRef<[u8]>) -> Run {
    let kbot = with_game();
    kbot.work.file("mine.toml", profile).archive("game/mine.gp3", &[("guns/a.tdf", "[A]{ID=1;}")]);
    mount(&kbot, "defs weapons -C game --profile mine.toml")
}

#[test]
fn line_ends_byte_order_marks_case_and_padding_change_nothing() {
    let marked = format!("\u{FEFF}{}", PROFILE.replace('\n', "\r\n"));
    let utf_16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let padded = PROFILE.replace("guns", r" GUNS\ ").replace("mine.gp3", "Mine.GP3 ");
    for profile in [marked.into_bytes(), utf_16, padded.into_bytes()] {
        weapons_under(profile).exits(0).prints("1 weapon in force");
    }
}

#[test]
fn what_cannot_be_a_profile_is_refused_with_its_cause() {
    weapons_under(b"# No\xEBl").exits(2).complains("save it as UTF-8");
    weapons_under(PROFILE.replace("guns", "")).exits(2).complains("line 4: expected a folder");
    weapons_under("max_version = '3.1'").exits(2).complains("no quotes");
    weapons_under(" ".repeat(1 << 20)).exits(0);
    weapons_under(" ".repeat((1 << 20) + 1)).exits(2).complains("1 MiB");
}

#[test]
#[cfg(unix)]
fn a_pipe_is_refused_without_a_wait() {
    let kbot = with_game();
    kbot.work.fifo("mine.toml");
    mount(&kbot, "stats game --profile mine.toml").exits(2).complains("not a regular file");
}
