//! The data behind `archives`, `stats` and `which`.

use hapi_vfs::report::{Archives, Diff, Side, Stats, Tally, Which};
use hapi_vfs::{Error, Filter, Group, Limits, Precedence};

use super::*;

fn folder() -> TestFolder {
    let folder = game(&["a.ufo", "old/b.ufo"]);
    let members =
        [Item::stored(SHARED, "123"), Item::stored("A.PCX", "1234567"), Item::stored("bare", "1")];
    folder.file("b.hpi", v1(members)).file("loose.TXT", "12");
    folder.file("old/c.ufo", v1([Item::stored("only-old.txt", "")]));
    folder
}

#[test]
fn archives_counts_the_files_that_each_source_offers_and_wins() {
    let report = Archives::new(&mount(&folder()));
    let rows: Vec<_> = (report.mount_order.iter())
        .map(|row| (row.position, row.name.as_str(), row.counts.files, row.counts.winning_files))
        .collect();
    assert_eq!(rows, [(1, "a.ufo", 1, 1), (2, "b.hpi", 3, 2)]);
    assert_eq!((report.loose[0].counts.files, report.skipped_archives.len()), (1, 2));
}

#[test]
fn stats_sums_winners_by_type_with_the_largest_first() {
    let stats = Stats::new(&mount(&folder()));
    assert_eq!(stats.total, Tally { files: 4, bytes: 15 });
    assert_eq!(stats.overridden, Tally { files: 1, bytes: 3 });
    assert_eq!(stats.by_source[2].overridden, stats.overridden);
    let types: Vec<_> =
        stats.by_type.iter().map(|kind| (kind.extension.as_str(), kind.tally.files)).collect();
    assert_eq!(types, [("pcx", 1), ("txt", 2), ("", 1)]);
}

#[test]
fn which_gives_mounted_and_skipped_copies() {
    let which = Which::new(&mount(&folder()), "SHARED.txt").unwrap();
    assert_eq!(
        (which.virtual_path.as_str(), which.active_source.as_deref()),
        (SHARED, Some("a.ufo"))
    );
    let layers: Vec<_> =
        which.layers.iter().map(|layer| (layer.size, layer.loses_because.clone())).collect();
    assert_eq!(layers, [(5, None), (3, Some(Precedence::Group(Group::Ufo, Group::Hpi)))]);
    assert_eq!(which.skipped_copies[0].archive.relative_path, "old/b.ufo");
}

#[test]
fn which_fails_only_if_not_even_a_skipped_archive_has_the_path() {
    let folder = folder();
    let vfs = mount(&folder);
    let which = Which::new(&vfs, "only-old.txt").unwrap();
    assert_eq!((which.active_source, which.layers.len(), which.skipped_copies.len()), (None, 0, 1));
    assert!(matches!(Which::new(&vfs, "nowhere.txt"), Err(Error::NotFound(_))));
}

#[test]
fn a_diff_lists_saved_games_last_and_can_leave_paths_out() {
    let (empty, folder) = (mount(&TestFolder::new()), TestFolder::new());
    folder.file("SAVEGAME/1.sav", "").file("units/a.fbi", "").file("z.log", "");
    let (vfs, limits) = (mount(&folder), Limits::default());
    let filter = Filter { exclude: vec!["*.log".parse().unwrap()], ..Filter::default() };
    let diff = Diff::filtered(Side::Game(&empty), Side::Game(&vfs), &filter, &limits, &()).unwrap();
    let added: Vec<_> = diff.added.iter().map(|added| added.path.as_str()).collect();
    assert_eq!(added, ["units/a.fbi", "SAVEGAME/1.sav"]);
    assert_eq!(diff.added[0].b.as_ref().unwrap().file, vfs.get("units/a.fbi").map(|it| it.id()));
}
