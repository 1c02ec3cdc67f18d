//! The `ctx` commands, and contexts as the defaults of `mount`.

use std::fs;

use hapi_testkit::Run;
use serde_json::json;

use crate::{run, two_contexts, two_games};

#[test]
fn the_first_context_added_becomes_current() {
    let kbot = two_contexts();
    let listing = run(&kbot, "ctx --json").exits(0).json();
    assert_eq!((&listing["count"], &listing["current"]), (&json!(2), &json!("ta")));
    assert_eq!(listing["contexts"][0]["parent"], "ta");
    assert_eq!(listing["contexts"][1]["game"], "totala");
    run(&kbot, "ctx list").exits(0).prints("*  ta");
}

#[test]
fn a_path_is_stored_from_the_root() {
    let kbot = two_games();
    run(&kbot, "ctx add ./mod/../base/ --alias ta --game totala").exits(0);
    let printed = run(&kbot, "ctx path").exits(0).stdout;
    assert!(!printed.contains(".."), "{printed}");
    assert!(same_file::is_same_file(printed.trim_end(), kbot.work.join("base")).unwrap());
}

#[test]
fn add_refuses_a_missing_folder_a_file_a_bad_alias_and_a_taken_one() {
    let kbot = two_contexts();
    run(&kbot, "ctx add gone --alias a --game totala").exits(1).complains("gone");
    run(&kbot, "ctx add mod/mod.ufo --alias a --game totala").exits(1).complains("not a folder");
    run(&kbot, "ctx add mod --alias a/b --game totala").exits(2).complains("one word");
    run(&kbot, "ctx add mod --alias none --game totala").exits(2);
    run(&kbot, "ctx add mod --alias ta --game totala").exits(1).complains("--replace");
    run(&kbot, "ctx add mod --alias ta --game totala --replace").exits(0);
    assert!(run(&kbot, "ctx path --alias ta").stdout.trim_end().ends_with("mod"));
}

#[test]
fn mount_takes_a_named_folder_then_the_context_then_the_current_folder() {
    let kbot = two_contexts();
    run(&kbot, "mount cat units/armcom.fbi -C mod").exits(0).prints("modded");
    run(&kbot, "mount cat units/armcom.fbi").exits(0).prints("stock");
    run(&kbot, "ctx set-parent mymod none").exits(0);
    run(&kbot, "ctx rm ta").exits(0);
    kbot.work.file("here.txt", "the current folder");
    run(&kbot, "mount cat here.txt").exits(0).prints("the current folder");
    run(&kbot, "ctx path").exits(1).complains("no context is current");
}

#[test]
fn a_context_is_layered_whole_above_its_parent() {
    let kbot = two_contexts();
    kbot.work.file("base/units/armcom.fbi", "loose in the parent");
    run(&kbot, "ctx use mymod").exits(0);
    run(&kbot, "mount cat units/armcom.fbi").exits(0).prints("modded");
    run(&kbot, "mount cat units/armpw.fbi").exits(0).prints("stock peewee");
}

#[test]
fn a_context_gives_the_game_and_the_profile_unless_options_do() {
    let kbot = two_games();
    let rule = |options: &str, key: &str| {
        run(&kbot, &format!("mount archives --json{options}")).exits(0).json()[key].clone()
    };
    run(&kbot, "ctx add base --alias a --game totala --version ProTA").exits(0);
    assert_eq!(rule("", "profile"), "prota");
    assert_eq!(rule(" --profile zero", "profile"), "zero");
    run(&kbot, "ctx add base --alias a --game totala --version gog --replace").exits(0);
    assert_eq!(rule("", "profile"), "3.1c");

    run(&kbot, "ctx add base --alias k --game takingdoms").exits(0);
    run(&kbot, "ctx add mod --alias a --game custom --parent k --replace").exits(0);
    assert_eq!(rule("", "discovery"), "all-archives");
    assert_eq!(rule(" --game totala", "discovery"), "game-order");
}

#[test]
fn the_environment_overrides_the_current_context_and_never_falls_back() {
    let kbot = two_contexts();
    let cat = |alias: &str| {
        Run::of(kbot.command(&["mount", "cat", "units/armcom.fbi"]).env("KBOT_CONTEXT", alias))
    };
    cat(" mymod ").exits(0).prints("modded");
    cat("").exits(0).prints("stock");
    cat("typo").exits(1).complains("KBOT_CONTEXT: no context is named \"typo\"");
}

#[test]
fn parents_must_exist_and_form_no_cycle() {
    let kbot = two_contexts();
    let before = kbot.home.read(".kbot");
    run(&kbot, "ctx set-parent ta gone").exits(1).complains("no context is named \"gone\"");
    run(&kbot, "ctx set-parent ta ta").exits(1).complains("ta -> ta");
    run(&kbot, "ctx set-parent ta mymod").exits(1).complains("ta -> mymod -> ta");
    run(&kbot, "ctx delete ta").exits(1).complains("the parent of mymod");
    assert_eq!(kbot.home.read(".kbot"), before);
}

#[test]
fn games_do_not_mix_even_by_way_of_a_descendant() {
    let kbot = two_contexts();
    run(&kbot, "ctx add base --alias k --game takingdoms").exits(0);
    run(&kbot, "ctx add mod --alias top --game totala --parent mymod").exits(0);
    run(&kbot, "ctx set-parent k ta").exits(1).complains("cannot be layered");
    run(&kbot, "ctx set-parent mymod k").exits(1).complains("\"top\"");
    run(&kbot, "ctx add base --alias ta --game takingdoms --replace").exits(1);
}

#[test]
fn a_context_whose_folder_is_gone_is_named_in_the_error() {
    let kbot = two_contexts();
    fs::remove_dir_all(kbot.work.join("base")).unwrap();
    run(&kbot, "mount ls").exits(1).complains("context \"ta\": there is no folder");
}

#[test]
fn here_switches_to_a_known_folder_and_needs_a_terminal_for_a_new_one() {
    let kbot = two_contexts();
    Run::of(kbot.command(&["ctx", "here"]).current_dir(kbot.work.join("mod"))).exits(0);
    assert_eq!(run(&kbot, "ctx --json").json()["current"], "mymod");
    run(&kbot, "ctx here").exits(1).complains("kbot ctx add");
}

#[test]
fn a_version_that_is_no_profile_is_said_to_be_only_a_label() {
    let kbot = two_games();
    run(&kbot, "ctx add base --alias a --game totala --version gog")
        .exits(0)
        .complains("no profile");
    let added = run(&kbot, "ctx add base --alias b --game totala --version ProTA").exits(0);
    assert!(!added.stderr.contains("profile"), "{}", added.stderr);
}

#[test]
fn an_option_picks_another_context_but_not_beside_a_folder() {
    let kbot = two_contexts();
    run(&kbot, "mount cat units/armcom.fbi --context mymod").exits(0).prints("modded");
    run(&kbot, "mount ls --context mymod -C base").exits(2).complains("not both");
}
