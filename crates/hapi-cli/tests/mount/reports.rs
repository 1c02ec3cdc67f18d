//! `archives`, `stats` and `which`.

use hapi_testkit::demo;
use serde_json::json;

use super::*;

#[test]
fn archives_shows_what_is_mounted_what_is_not_why_and_what_to_do() {
    let run = mount(&with_game(), "archives game").exits(0);
    assert_eq!(
        run.stdout,
        "\
game: Total Annihilation, profile 3.1c (the default)
2 archives mounted, 1 not mounted

Mounted (the game reads each file from the first source that has it)
  #  Source    Group        Files  In use
     disk      loose files      1       1
  1  mod.ufo   .ufo             1       1
  2  base.hpi  .hpi             2       1

Not mounted
  old/mod.ufo
      why: it is in a subfolder, and the game looks only at the top level [subdirectory]
      fix: To have it mounted, move it to the game folder itself.
"
    );
    assert_eq!(run.stderr, "");
}

#[test]
fn archives_as_json_has_the_documented_keys() {
    let report = mount(&with_game(), "archives game --json").exits(0).json();
    assert_eq!((&report["discovery"], &report["game"]), (&json!("game-order"), &json!("totala")));
    let path = std::path::Path::new("game").join("base.hpi");
    assert_eq!(
        report["mount_order"][1],
        json!({"position": 2, "name": "base.hpi", "path": path, "version": "v1", "group": "hpi",
               "layer": 0, "added": false, "files": 2, "winning_files": 1})
    );
    let skipped = &report["skipped_archives"];
    assert_eq!(column(skipped, "reason"), ["subdirectory"]);
    assert!(["name", "path", "detail", "remedy"].iter().all(|key| skipped[0][key].is_string()));
}

#[test]
fn the_demo_marks_the_archives_past_the_tenth_slot() {
    let run = Run::of(kbot!().command(&["mount", "archives"]).arg(demo())).exits(0);
    let marked = |row: &&String| row.contains("past slot ten") && row.ends_with('*');
    assert_eq!(rows(&run).iter().filter(marked).count(), 3);
    run.prints("ship mods as .ufo").prints("[no-trailer]");
}

#[test]
fn an_archive_with_no_file_in_use_is_pointed_out() {
    let kbot = with_game();
    kbot.work.archive("game/z.ufo", &[("units/a.fbi", "")]);
    let run = mount(&kbot, "archives game").exits(0);
    assert!(rows(&run).contains(&"2 z.ufo .ufo 1 0 wholly overridden".into()), "{}", run.stdout);
}

#[test]
fn archives_with_the_same_fault_share_one_explanation() {
    let kbot = kbot!();
    kbot.work.file("a.ufo", "").file("b.ufo", "");
    let run = mount(&kbot, "archives").exits(0).prints("  a.ufo\n  b.ufo\n");
    assert_eq!(run.stdout.matches("why:").count(), 1);
}

#[test]
fn a_folder_with_no_archive_gets_a_hint() {
    mount(&kbot!(), "archives").exits(0).prints("Is this the folder");
}

#[test]
fn stats_counts_by_source_and_type_and_then_shows_the_mount() {
    let kbot = with_game();
    let run = mount(&kbot, "stats game").exits(0).prints("3 files (12 B) in the game");
    for row in ["base.hpi 1 1 B 1 4 B", ".fbi 2 7 B", "old/mod.ufo"] {
        assert!(rows(&run).contains(&row.into()), "{row}:\n{}", run.stdout);
    }
    let stats = mount(&kbot, "stats game --json").json();
    assert_eq!(stats["total"], json!({"files": 3, "bytes": 12}));
    assert_eq!(column(&stats["mount_order"], "name"), ["mod.ufo", "base.hpi"]);
}

#[test]
fn which_shows_every_copy_and_why_the_winner_wins() {
    let kbot = with_game();
    let run = mount(&kbot, r"which UNITS\A.FBI -C game").exits(0).prints("old/mod.ufo");
    assert_eq!(
        rows(&run)[1..3],
        ["wins mod.ufo 6 B", "loses base.hpi 4 B every .ufo comes before any .hpi"]
    );
    let which = mount(&kbot, "which units/a.fbi -C game --json").json();
    assert_eq!((&which["active_source"], &which["size"]), (&json!("mod.ufo"), &json!(6)));
    assert_eq!(column(&which["layers"], "source"), ["mod.ufo", "base.hpi"]);
    assert_eq!(which["layers"][1]["priority"], 1);
}

#[test]
fn which_fails_but_explains_when_only_a_skipped_archive_has_the_file() {
    let run = mount(&with_game(), "which units/gone.fbi -C game").exits(1);
    run.prints("is in no mounted source").prints("[subdirectory]");
}
