//! Paths past 260 characters, and names in another letter case.

use crate::{run, with_mod};

/// A relative path that is too long for the plain calls of Windows.
fn long_path() -> String {
    vec!["n".repeat(60); 5].join(r"\")
}

#[test]
fn a_long_path_is_written_replaced_and_read_and_is_shown_as_it_was_typed() {
    let (kbot, long) = (with_mod(), long_path());
    for (code, line) in [
        (0, r"hpi pack mod -t LONG\m.ufo"),
        (0, r"hpi repack LONG\m.ufo game\mod.ufo -t LONG\m.ufo"),
        (0, r"hpi verify LONG\*.ufo"),
        (0, r"hpi extract LONG\m.ufo -t LONG"),
        (1, r"hpi extract game\mod.ufo -t LONG"),
        (0, r"hpi extract game\mod.ufo -t LONG --force"),
        (0, r"mount archives LONG --json"),
        (0, r"mount flatten LONG LONG\flat"),
        (0, r"ctx add LONG\flat\.. --alias long --game totala"),
        (0, r"ctx list"),
        (1, r"hpi pack mod -t LONG\m.ufo\inside.ufo"),
    ] {
        let run = run(&kbot, &line.replace("LONG", &long)).exits(code);
        assert!(!(run.stdout + &run.stderr).contains(r"\?\"), "{line}");
    }
    assert_eq!(kbot.work.read(format!(r"{long}\flat\units\a.fbi")), b"old");
}

#[test]
#[cfg(feature = "mcp")]
fn mcp_replies_show_a_long_path_plainly() {
    use serde_json::json;

    let (kbot, folder) = (with_mod(), long_path());
    let archive =
        kbot.work.file(format!(r"{folder}\bad.ufo"), "junk").join(&folder).join("bad.ufo");
    let client = json!({"name": "test", "version": "1"});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let hello = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello});
    let call = json!({"name": "hpi_info", "arguments": {"path": archive}});
    let call = json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call});
    let run = kbot
        .run_with_input(&["mcp", "--mount", "."], format!("{hello}\n{call}\n"))
        .prints("bad.ufo");
    assert!(!run.stdout.contains(r"\?\"), "{}", run.stdout);
}

#[test]
fn a_name_in_another_case_is_the_same_file() {
    let kbot = with_mod();
    // Only because the target is an input may its files be dropped.
    run(&kbot, "hpi repack MOD GAME/Mod.UFO -t game/MOD.ufo").exits(0);
    kbot.work.archive("MOD.UFO", &[("units/b.fbi", "")]);
    assert_eq!(
        run(&kbot, "mount find *.fbi -C game --with MOD.UFO").exits(0).stdout.trim(),
        "units/b.fbi"
    );

    // The second run must not pack the result of the first.
    run(&kbot, "hpi pack mod -t mod/own.ufo").exits(0);
    run(&kbot, "hpi pack Mod -t MOD/OWN.UFO").exits(0);
    assert_eq!(run(&kbot, "hpi list mod/own.ufo").stdout, "units/a.fbi\n");
    run(&kbot, "mount flatten game GAME").exits(1);
}

#[test]
fn two_members_that_only_windows_takes_for_one_do_not_overwrite_each_other() {
    let kbot = with_mod();
    kbot.work.archive("twins.ufo", &[("É.txt", "1"), ("é.txt", "2")]);
    run(&kbot, "hpi extract twins.ufo -t out --force").exits(1).complains("é.txt");
    assert_eq!(kbot.work.read("out/É.txt"), b"1");
}
