//! `defs` with fields, `needs` and `used-by`.

use hapi_testkit::kbot;
use serde_json::json;

use crate::{mount, with_demo};

#[test]
fn the_json_of_defs_has_the_fields_that_the_game_finds() {
    let kbot = kbot!();
    let text = "[ZAP]{ID=1;Range=1;RANGE=2;[Damage]{Default=5;}[DAMAGE]{default=6;}}";
    kbot.work.archive("mod.ufo", &[("weapons/x.tdf", text)]);
    let report = mount(&kbot, "defs weapon zap --json --fields damage.default").exits(0).json();
    let zap = &report["definitions"][0];
    assert_eq!(zap["fields"], json!({"id": "1", "range": "2", "damage": {"default": "5"}}));
    assert_eq!(zap["values"], json!({"damage.default": "5"}));
    mount(&kbot, "defs weapon zap").prints("Damage.Default");
    mount(&kbot, "defs weapons --fields rnage")
        .exits(0)
        .complains("none of these weapons has rnage");
}

#[test]
fn csv_keeps_text_from_being_a_formula_and_numbers_as_numbers() {
    let kbot = kbot!();
    kbot.work
        .archive("mod.ufo", &[("weapons/x.tdf", &b"[ZAP]{ID=1;name==1+1, \"\xDF\";turn=-5;}"[..])]);
    assert_eq!(
        mount(&kbot, "defs weapons --fields turn,none --csv").exits(0).stdout,
        "\u{FEFF}name,title,id,turn,none,file,line,source\nZAP,\"'=1+1, \"\"ß\"\"\",1,-5,,weapons/x.tdf,1,mod.ufo\n"
    );
}

#[test]
fn defs_finds_a_title_with_a_slash_and_a_name_that_an_override_removed() {
    let kbot = kbot!();
    kbot.work.archive("base.hpi", &[("weapons/x.tdf", "[RAY]{ID=2;} [RAYGUN]{ID=3;}")]);
    kbot.work.archive("mod.ufo", &[("weapons/x.tdf", "[RAYGUN]{ID=3;name=Radar/Sonar Jammer;}")]);
    mount(&kbot, "defs weapons Radar*").exits(0).prints("RAYGUN");
    let removal = "RAY is in weapons/x.tdf:1 (base.hpi), but mod.ufo overrides that file";
    mount(&kbot, "defs weapons ray").exits(1).complains(removal);
    mount(&kbot, "defs weapons ray*").exits(0).prints(removal);
}

#[test]
fn needs_fails_only_if_the_game_would_stop() {
    let kbot = with_demo();
    mount(&kbot, "needs unit armcom -C game").exits(0).prints(", 0 missing");
    mount(&kbot, "needs unit corskate -C game").exits(0).prints("missing (warning)");
    let report = mount(&kbot, "needs units CORBOAR -C game --json").exits(1).json();
    let missing =
        report["needs"].as_array().unwrap().iter().find(|need| need["resolved"] == false).unwrap();
    assert_eq!([&missing["kind"], &missing["name"]], ["model", "objects3d/bigscrap.3do"]);
    mount(&kbot, "needs unit -C game").exits(2);
    mount(&kbot, "needs unit nobody -C game").exits(1).complains("no unit named nobody");
}

#[test]
fn used_by_takes_definitions_and_files_and_names_builders() {
    let kbot = with_demo();
    mount(&kbot, "used-by unit corskate -C game").exits(0).prints("CORCOM").prints("on page 2");
    mount(&kbot, "used-by feature reeds -C game").prints("Reed Delta").prints("does not have");
    let report = mount(&kbot, r"used-by file Objects3D\armcom.3DO -C game --json").exits(0).json();
    assert_eq!([&report["used_by"][0]["kind"], &report["used_by"][0]["name"]], ["unit", "ARMCOM"]);
}

#[test]
fn no_two_columns_of_csv_share_a_heading() {
    let kbot = kbot!();
    kbot.work.archive("mod.ufo", &[("weapons/x.tdf", "[ZAP]{ID=1;name=Zap;range=5;}")]);
    assert_eq!(
        mount(&kbot, "defs weapons --fields Name,range,RANGE --csv").exits(0).stdout,
        "name,title,id,fields.Name,range,file,line,source\nZAP,Zap,1,Zap,5,weapons/x.tdf,1,mod.ufo\n"
    );
}

#[test]
fn an_empty_report_says_if_there_is_no_game_or_nothing_is_loaded() {
    let kbot = kbot!();
    mount(&kbot, "conflicts").exits(1).complains("there is no game here");
    kbot.work.file("weapons/zap.tdf", "[ZAP]{ID=1;}");
    mount(&kbot, "defs weapons").exits(0).complains("1 weapon installed and not loaded");
    mount(&kbot, "defs weapons *").exits(1).complains("only from an archive");
}
