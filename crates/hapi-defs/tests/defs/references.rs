//! What a definition needs, and what uses it.

use hapi_defs::{Code, Definitions, Kind, Severity, UsedBy};
use hapi_testkit::assets::{gaf, model, tnt};

use crate::game::{Game, settings, unit};

fn game() -> Game {
    let game = Game::with_unit(&unit("NEW", "Corpse=dead;Weapon1=ZAP;Weapon2=ZAP;"));
    let features = "[dead]{object=new;featuredead=heap;}\n[heap]{featuredead=dead;object=heap;}";
    let files: [(&str, Vec<u8>); 6] = [
        ("weapons/zap.tdf", "[ZAP]{ID=2;explosiongaf=fx;explosionart=nuke1;}".into()),
        ("features/new.tdf", features.into()),
        ("objects3d/new.3do", model(&["steel"])),
        ("textures/metals.gaf", gaf(&["steel"])),
        ("maps/isle.ota", settings("[features]{[f]{Featurename=dead;XPos=1;ZPos=1;}}")),
        ("maps/isle.tnt", tnt(&["Rock"])),
    ];
    game.archive("parts.ufo", &files);
    game
}

fn tree(game: &Definitions, kind: Kind, name: &str) -> Vec<String> {
    let needs = game.needs(game.get(kind, name).unwrap(), &()).unwrap().needs;
    let line = |need: &hapi_defs::Need| {
        let source = need
            .location
            .as_ref()
            .filter(|_| need.resolved)
            .map_or("missing", |found| &found.origin.source);
        format!("{}{} {source}", " ".repeat(need.depth - 1), need.name)
    };
    needs.iter().map(line).collect()
}

fn users(report: hapi_defs::Result<UsedBy>) -> Vec<String> {
    report.unwrap().used_by.iter().map(|user| format!("{} {}", user.kind, user.name)).collect()
}

#[test]
fn a_units_needs_are_a_tree_with_each_thing_once() {
    assert_eq!(
        tree(&game().definitions(), Kind::Units, "new"),
        [
            "objects3d/NEW.3do parts.ufo",
            " steel parts.ufo",
            "scripts/NEW.cob totala1.hpi",
            "dead parts.ufo",
            " heap parts.ufo",
            "  objects3d/heap.3do missing",
            "ZAP parts.ufo",
            " anims/fx.gaf#nuke1 totala1.hpi",
            "unitpics/NEW.pcx missing",
            "anims/NEW_gadget.gaf#NEW missing",
        ]
    );
}

#[test]
fn a_map_needs_the_features_of_its_terrain_and_of_its_schemas() {
    let tree = tree(&game().definitions(), Kind::Maps, "isle");
    assert_eq!(tree[..3], ["maps/isle.tnt parts.ufo", "Rock totala1.hpi", "dead parts.ufo"]);
}

#[test]
fn a_builder_needs_its_own_pages_and_not_what_it_builds() {
    let tree = tree(&game().definitions(), Kind::Units, "com");
    assert!(tree.contains(&"guis/com1.gui totala1.hpi".into()) && !tree.concat().contains("TANK"));
}

#[test]
fn a_definition_is_used_by_what_names_it_and_a_unit_by_its_builders() {
    let installed = game();
    let game = installed.definitions();
    assert_eq!(
        users(game.used_by(Kind::Features, "DEAD", &())),
        ["unit NEW", "feature heap", "map isle"]
    );
    assert_eq!(users(game.used_by(Kind::Features, "rock", &())), ["map isle"]);
    assert_eq!(users(game.used_by(Kind::Units, "new", &())), ["unit COM"]);
    assert_eq!(users(game.used_by(Kind::Units, "com", &())), ["side SIDE0"]);
    assert!(game.used_by(Kind::Weapons, "nothing", &()).is_err());
}

#[test]
fn a_file_is_used_by_what_names_it_or_anything_in_it() {
    let installed = game();
    let game = installed.definitions();
    let of_file = |path: &str| game.used_by_file(&path.into(), &());
    assert_eq!(users(of_file("objects3d/new.3do")), ["unit NEW", "feature dead"]);
    assert_eq!(users(of_file("weapons/zap.tdf")), ["unit NEW", "unit NEW"]);
    assert_eq!(users(of_file("textures/metals.gaf")), ["model objects3d/new.3do"]);
    assert_eq!(users(of_file("units/new.fbi")), ["unit COM"]);
    assert_eq!(users(of_file("anims/fx.gaf")), ["game the game", "weapon ZAP"]);
    assert!(!of_file("objects3d/heap.3do").unwrap().resolved);
    assert!(of_file("objects3d/nothing.3do").is_err());
}

#[test]
fn a_finding_concerns_each_definition_that_needs_what_it_is_about() {
    let installed = game();
    let (game, check) = (installed.definitions(), installed.check());
    let codes = |kind, name| {
        let needs = game.needs(game.get(kind, name).unwrap(), &()).unwrap();
        let concerns = needs.concerns();
        check
            .findings
            .iter()
            .filter(|finding| concerns(finding))
            .map(|finding| finding.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(codes(Kind::Units, "new"), [Code::FeatureMissingModel]);
    assert_eq!(codes(Kind::Maps, "isle"), [Code::FeatureMissingModel]);
    assert_eq!(codes(Kind::Units, "tank"), []);
}

#[test]
fn a_map_that_cannot_be_read_is_named_as_a_possible_user() {
    let game = game();
    game.archive("a.ufo", &[("maps/isle.tnt", "no map")]);
    let report = game.definitions().used_by(Kind::Features, "rock", &()).unwrap();
    assert!(report.used_by.is_empty() && report.unreadable[0].file.as_str() == "maps/isle.tnt");
}

#[test]
fn a_need_is_as_severe_as_its_worst_use() {
    let game = Game::with_unit(&unit("NEW", "Corpse=dead;Weapon1=ZAP;"));
    game.archive(
        "parts.ufo",
        &[
            ("features/dead.tdf", "[dead]{filename=fx;seqname=gone;}"),
            ("weapons/zap.tdf", "[ZAP]{ID=2;explosiongaf=fx;explosionart=gone;}"),
        ],
    );
    let game = game.definitions();
    let needs = game.needs(game.get(Kind::Units, "new").unwrap(), &()).unwrap().needs;
    let art = needs.iter().find(|need| need.name == "anims/fx.gaf#gone").unwrap();
    assert_eq!(art.severity, Some(Severity::Error));
}

#[test]
fn a_weapon_that_loses_its_id_still_uses_its_model() {
    let game = Game::with_mod(&[("weapons/zap.tdf", "[ZAP]{ID=1;model=new;}")]).definitions();
    assert_eq!(users(game.used_by_file(&"objects3d/new.3do".into(), &())), ["weapon ZAP"]);
}

#[test]
fn a_weapon_uses_the_units_in_its_damage_and_does_not_need_them() {
    let weapon = "[ZAP]{ID=2;[DAMAGE]{default=1;\ntank=9;}}";
    let game = Game::with_mod(&[("weapons/zap.tdf", weapon)]).definitions();
    let report = game.used_by(Kind::Units, "TANK", &());
    assert_eq!(report.as_ref().unwrap().used_by[1].location.as_ref().unwrap().line, Some(2));
    assert_eq!(users(report), ["unit COM", "weapon ZAP"]);
    assert!(game.used_by(Kind::Units, "default", &()).is_err());
    assert!(tree(&game, Kind::Weapons, "zap").is_empty());
}

#[test]
fn the_games_own_tables_use_sounds_and_a_weapon() {
    let game = Game::with_mod(&[
        ("gamedata/allsound.tdf", "[Click]{sound=click;}"),
        ("gamedata/meteor.tdf", "[Default]{MeteorWeapon=LASER;}"),
        ("sounds/click.wav", "click"),
    ]);
    let game = game.definitions();
    assert_eq!(users(game.used_by_file(&"sounds/click.wav".into(), &())), ["game the game"]);
    assert_eq!(users(game.used_by(Kind::Weapons, "laser", &())), ["game the game", "unit COM"]);
}
