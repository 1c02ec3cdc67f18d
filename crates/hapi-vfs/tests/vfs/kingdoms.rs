//! The two orders of TA: Kingdoms.

use hapi_testkit::raw::V2;
use hapi_vfs::report::Archives;
use hapi_vfs::{Game, Order};

use super::*;

/// Version 2 archives, each with its own name in [`SHARED`] at the given date.
fn dated(archives: &[(&str, u32)]) -> TestFolder {
    let folder = TestFolder::new();
    for (name, date) in archives {
        folder.file(name, V2::of([Item::stored(SHARED, name).dated(*date)]).bytes());
    }
    folder
}

fn overlay(folder: &TestFolder) -> Vfs {
    Vfs::builder(folder).order(Order::Overlay).mount().unwrap()
}

fn newest(folder: &TestFolder) -> Vfs {
    Vfs::builder(folder).order(Order::Newest).mount().unwrap()
}

#[test]
fn in_the_overlay_order_the_later_archive_overrides_whatever_the_dates() {
    let folder =
        dated(&[("data.hpi", 9), ("IPData.hpi", 8), ("a.ccx", 7), ("a.gp3", 6), ("a.ufo", 5)]);
    let vfs = overlay(&folder);
    assert_eq!(texts(&vfs, SHARED), ["a.ufo", "a.gp3", "a.ccx", "IPData.hpi", "data.hpi"]);
    assert_eq!(reasons(&vfs, SHARED)[3], "among .hpi files, the last name in the alphabet wins");
}

#[test]
fn dates_decide_and_archive_order_breaks_ties() {
    let folder = dated(&[("a.hpi", 1), ("c.hpi", 5), ("a.ufo", 5), ("z.ufo", 9), ("a.ccx", 99)]);
    let vfs = newest(&folder);
    assert_eq!(texts(&vfs, SHARED), ["z.ufo", "c.hpi", "a.ufo", "a.hpi"]);
    assert_eq!(
        reasons(&vfs, SHARED)[..2],
        ["the newest date wins", "their dates are equal, and the earlier archive wins a tie"]
    );
}

#[test]
fn a_loose_file_beats_any_date_and_a_game_folder_beats_its_parent() {
    let (folder, parent) = (dated(&[("a.hpi", u32::MAX - 1)]), dated(&[("b.hpi", u32::MAX)]));
    folder.file(SHARED, "loose");
    let vfs = Vfs::builder(&folder).parent(&parent).order(Order::Newest).mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["loose", "a.hpi", "b.hpi"]);
}

#[test]
fn either_version_mounts_with_no_trailer_and_version_1_counts_as_oldest() {
    let folder = TestFolder::new();
    folder.file("a.hpi", V1 { trailer: vec![], ..V1::of([Item::stored(SHARED, "1")]) }.bytes());
    let version_2 = V2 { trailer: vec![], ..V2::of([Item::stored(SHARED, "2").dated(1)]) };
    folder.file("b.hpi", version_2.bytes()).file("c.hpi", "no archive");
    let vfs = Vfs::builder(&folder).game(Game::Kingdoms).order(Order::Newest).mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["2", "1"]);
    assert_eq!(skip_codes(&vfs), [("c.hpi", "not-an-archive")]);
}

#[test]
fn a_map_pack_answers_only_under_kmap() {
    let folder = dated(&[("data.hpi", 1)]);
    let pack = [Item::folder("KMap", [Item::stored("a.tnt", "map")]), Item::stored("b.txt", "")];
    folder.file("Maps/a.KMP", V2::of(pack).bytes());
    for vfs in [mount(&folder), newest(&folder)] {
        assert_eq!(paths(vfs.files()), [SHARED, "KMap/a.tnt"]);
        assert!(!vfs.exists("b.txt"));
        let names: Vec<_> = vfs.read_dir("").unwrap().iter().map(|entry| entry.name()).collect();
        assert_eq!(names, ["KMap", "Maps", SHARED]);
    }
}

#[test]
fn the_report_counts_the_paths_on_which_the_orders_disagree() {
    for (date_of_b, disagreements) in [(1, 1), (3, 0)] {
        let folder = dated(&[("a.hpi", 2), ("b.hpi", date_of_b)]);
        folder.file("loose.txt", "");
        for (vfs, order) in [(overlay(&folder), Order::Overlay), (newest(&folder), Order::Newest)] {
            let report = Archives::new(&vfs);
            assert_eq!(
                (report.order, report.order_disagreements),
                (Some(order), Some(disagreements))
            );
        }
    }
}

#[test]
fn the_default_is_the_overlay_order_unless_a_winner_is_strictly_older() {
    for (date_of_b, order, winner) in
        [(1, Order::Newest, "a.hpi"), (2, Order::Overlay, "b.hpi"), (3, Order::Overlay, "b.hpi")]
    {
        let folder = dated(&[("a.hpi", 2), ("b.hpi", date_of_b)]);
        let vfs = mount(&folder);
        assert_eq!((vfs.order().unwrap().order, &*texts(&vfs, SHARED)[0]), (order, winner));
        assert_eq!(vfs.file(SHARED).unwrap().dispute().is_some(), date_of_b < 3);
    }
}

#[test]
fn an_archive_with_no_dates_contradicts_nothing() {
    let folder = dated(&[("a.hpi", 2), ("b.hpi", 3)]);
    folder.file("mod.ufo", signed("version 1"));
    assert_eq!(texts(&mount(&folder), SHARED)[0], "version 1");
}

#[test]
fn a_dispute_names_an_archive_that_the_order_in_force_skips_by_its_id() {
    let vfs = newest(&dated(&[("a.hpi", 2), ("b.ccx", 3)]));
    let dispute = &vfs.disputes()[0];
    assert_eq!(vfs.skipped_archive(dispute.overlay.origin.id).unwrap().name(), "b.ccx");
    assert_eq!(vfs.source(dispute.newest.as_ref().unwrap().origin.id).unwrap().name(), "a.hpi");
}
