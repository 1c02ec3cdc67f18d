use hapi_archive::Archive;
use hapi_defs::Comparison;
use hapi_vfs::Limits;
use hapi_vfs::report::{Difference, Side};

use crate::game::Game;

fn compare(a: Side<'_>, b: Side<'_>) -> Comparison {
    Comparison::new(a, b, &Limits::default(), &()).unwrap()
}

fn paths(differences: &[Difference]) -> Vec<&str> {
    differences.iter().map(|difference| difference.path.as_str()).collect()
}

#[test]
fn paths_are_added_removed_or_changed_with_their_sources() {
    let ours = Game::with_mod(&[("ours", "1"), ("both", "1"), ("scripts/com.cob", "SCRIPT")]);
    let theirs = Game::with_mod(&[("theirs", "1"), ("BOTH", "1")]);
    let files = compare(Side::Game(&ours.mount()), Side::Game(&theirs.mount())).files;
    assert_eq!(
        [&files.added, &files.removed, &files.changed].map(|list| paths(list)),
        [["theirs"], ["ours"], ["scripts/com.cob"]]
    );
    let sources = [&files.changed[0].a, &files.changed[0].b]
        .map(|copy| copy.as_ref().unwrap().origin.source.as_str());
    assert_eq!(sources, ["mod.ufo", "totala1.hpi"]);
}

#[test]
fn equal_files_in_another_order_change_a_definition() {
    let (zap, zip) = (("weapons/zap.tdf", "[ZAP]{ID=9;}"), ("weapons/zip.tdf", "[ZIP]{ID=9;}"));
    let (ours, theirs, renamed) =
        (Game::with_mod(&[zap, zip]), Game::with_mod(&[zip, zap]), Game::new());
    let report = compare(Side::Game(&ours.mount()), Side::Game(&theirs.mount()));
    assert!(report.files.is_empty() && !report.is_empty());
    assert_eq!(
        report.definitions[0].to_string(),
        "weapon ZAP: not loaded -> ID 9 in weapons/zap.tdf (mod.ufo)"
    );

    renamed.archive("other.ccx", &[zap, zip]);
    assert!(compare(Side::Game(&ours.mount()), Side::Game(&renamed.mount())).is_empty());
}

#[test]
fn an_archive_is_compared_by_its_own_files() {
    let game = Game::with_mod(&[("extra", "1")]);
    let base = Archive::open(game.folder.join("totala1.hpi")).unwrap();
    assert!(compare(Side::Archive(&base), Side::Archive(&base)).is_empty());
    assert_eq!(
        paths(&compare(Side::Archive(&base), Side::Game(&game.mount())).files.added),
        ["extra"]
    );
}
