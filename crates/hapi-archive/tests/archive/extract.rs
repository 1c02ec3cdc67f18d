//! Extraction never leaves the target, never loses a user's file and never leaves half of one.

use std::fs::{self, File};

use hapi_archive::{
    Access, Archive, ErrorKind, ExtractOptions, ExtractReport, Extraction, Filter, OpenOptions,
};
use hapi_testkit::raw::{Body, Chunk, Item, V1};
use hapi_testkit::{Random, TestFolder};

use crate::support::{CHUNK, Watch, assert_fails, date, filter, on_threads, v1, v2};

fn everything(archive: &Archive) -> Extraction<'_> {
    Extraction::of_tree(archive.tree(), &Filter::default())
}

/// Extracts to `out` in `folder`, so that anything that escapes is still in sight.
fn extract_with(archive: &Archive, folder: &TestFolder, overwrite: bool) -> ExtractReport {
    let options = ExtractOptions { overwrite, verify: true, ..ExtractOptions::default() };
    everything(archive).run(folder.join("out"), &options, &()).unwrap()
}

fn extract(archive: &Archive, folder: &TestFolder) -> ExtractReport {
    extract_with(archive, folder, false)
}

macro_rules! assert_failures {
    ($report:expr, [$($kind:pat),*]) => {
        let report = $report;
        let kinds: Vec<_> = report.failures.iter().map(|error| error.kind()).collect();
        assert!(matches!(kinds[..], [$($kind),*]), "{kinds:?}");
    };
}

fn sample() -> Archive {
    v1([Item::lz77("top", "1"), Item::folder("d", [Item::zlib("inner", "22")])])
}

#[test]
fn case_accents_empty_files_empty_folders_and_dates_are_kept() {
    let inner =
        [Item::zlib(b"Stra\xDFe.TXT", "text").dated(930_000_000), Item::folder("Empty", [])];
    let folder = TestFolder::new();
    let report = extract(&v2([Item::folder("Docs", inner), Item::stored("mask", "")]), &folder);

    assert_eq!((report.written, report.bytes_written, report.failures.len()), (2, 4, 0));
    let expected = ["out/", "out/Docs/", "out/Docs/Empty/", "out/Docs/Straße.TXT", "out/mask"];
    assert_eq!(folder.listing(), expected);
    let modified = fs::metadata(folder.join(expected[3])).unwrap().modified().unwrap();
    assert_eq!((folder.read(expected[3]), modified), (b"text".into(), date(930_000_000)));
}

#[test]
fn a_filter_takes_files_with_only_the_folders_that_they_need() {
    let archive = v1([
        Item::folder("a", [Item::stored("x.fbi", "")]),
        Item::folder("b", [Item::stored("y", "")]),
    ]);
    let folder = TestFolder::new();
    let extraction = Extraction::of_tree(archive.tree(), &filter(&["*.FBI"], &[]));
    assert_eq!(extraction.run(&folder, &ExtractOptions::default(), &()).unwrap().written, 1);
    assert_eq!(folder.listing(), ["a/", "a/x.fbi"]);
}

#[test]
fn a_large_member_is_put_together_from_many_threads() {
    let data = Random(1).noise(19 * CHUNK + 7);
    let (archive, folder) = (v1([Item::zlib("map", &data)]), TestFolder::new());
    assert_eq!(on_threads(4, || extract(&archive, &folder)).written, 1);
    assert!(folder.read("out/map") == data);
    assert_eq!(on_threads(4, || extract(&archive, &folder)).unchanged, 1);
}

#[test]
fn only_the_entry_that_the_game_reads_is_written() {
    let hidden_folder = Item::folder("A", [Item::stored("lost", "")]);
    let archive = v1([Item::stored("a", "old"), hidden_folder, Item::stored("a", "new")]);
    let folder = TestFolder::new();
    assert_eq!(extract(&archive, &folder).shadowed, 2);
    assert_eq!(folder.listing(), ["out/", "out/a"]);
    assert_eq!(folder.read("out/a"), b"new");
}

#[test]
fn no_stored_name_leads_outside_the_target() {
    let folder = TestFolder::new();
    let absolute = folder.join("escaped");
    for name in ["..", ".", "", "../escaped", r"..\escaped", absolute.to_str().unwrap()] {
        let inside = Item::folder(name, [Item::stored("escaped", "")]);
        let archive = v1([Item::stored(name, ""), inside, Item::stored("fine", "")]);
        assert_failures!(
            extract_with(&archive, &folder, true),
            [ErrorKind::UnusableName, ErrorKind::UnusableName]
        );
        assert_eq!(folder.listing(), ["out/", "out/fine"], "{name:?}");
    }
}

#[test]
fn added_paths_that_escape_or_clash_are_failures_and_the_rest_is_written() {
    let (archive, folder) = (sample(), TestFolder::new());
    let mut extraction = Extraction::new();
    for path in ["a", "d/x", "../up", "", "A", "a/below", "D"] {
        extraction.add(&path.into(), archive.tree().file("top").unwrap());
    }
    use ErrorKind::{Clash, UnusableName};
    assert_failures!(
        extraction.run(folder.join("out"), &ExtractOptions::default(), &()).unwrap(),
        [UnusableName, UnusableName, Clash(_), Clash(_), Clash(_)]
    );
    assert_eq!(folder.listing(), ["out/", "out/a", "out/d/", "out/d/x"]);
}

#[test]
fn names_that_windows_reserves_are_refused_there_and_noted_elsewhere() {
    let archive = v1(["aux.fbi", "c:x", "dot."].map(|name| Item::stored(name, "")));
    let report = extract(&archive, &TestFolder::new());
    let expected = if cfg!(windows) { (0, 0, 3) } else { (3, 3, 0) };
    assert_eq!((report.written, report.not_portable.len(), report.failures.len()), expected);
}

#[test]
fn a_name_that_the_host_refuses_fails_alone() {
    let (long, folder) = ("n".repeat(300), TestFolder::new());
    let inner = [Item::stored(&long, ""), Item::stored("fine", "")];
    let archive = v1([Item::folder(&long, [Item::stored("a", "")]), Item::folder("d", inner)]);
    assert_failures!(extract(&archive, &folder), [ErrorKind::Io(_), ErrorKind::Io(_)]);
    assert_eq!(folder.listing(), ["out/", "out/d/", "out/d/fine"]);
}

#[test]
fn an_edited_file_is_kept_unless_overwriting_is_asked_for() {
    let (archive, folder) = (sample(), TestFolder::new());
    for edit in ["23", "longer", ""] {
        folder.file("out/top", "1").file("out/d/inner", edit).file("out/d/mine", "");
        let report = extract(&archive, &folder);
        assert_eq!((report.unchanged, folder.read("out/d/inner")), (1, edit.into()));
        assert_eq!(report.failures[0].file(), Some(&*folder.join("out/d/inner")));
        assert_failures!(report, [ErrorKind::WouldOverwrite]);

        assert_eq!(extract_with(&archive, &folder, true).written, 1);
        assert_eq!(folder.read("out/d/inner"), b"22");
        assert_eq!(folder.listing(), ["out/", "out/d/", "out/d/inner", "out/d/mine", "out/top"]);
    }
}

#[test]
fn a_damaged_member_leaves_no_file_replaces_none_and_stops_no_other() {
    let chunks = vec![Chunk::zlib(vec![0; CHUNK]).bytes(), b"JUNK".repeat(9)];
    let half = |name| Item::new(name, vec![0; CHUNK + 1], Body::Chunks(chunks.clone()));
    let archive =
        v1([half("new"), half("old"), Item::folder("d", [half("a"), Item::lz77("b", "")])]);
    let folder = TestFolder::new();
    folder.file("out/old", "mine");
    use ErrorKind::Damaged;
    assert_failures!(extract_with(&archive, &folder, true), [Damaged(_), Damaged(_), Damaged(_)]);
    assert_eq!(folder.listing(), ["out/", "out/d/", "out/d/b", "out/old"]);
    assert_eq!(folder.read("out/old"), b"mine");
}

#[test]
fn a_file_never_replaces_a_folder_nor_a_folder_a_file() {
    let folder = TestFolder::new();
    folder.file("out/top/mine", "").file("out/d", "mine");
    assert_failures!(
        extract_with(&sample(), &folder, true),
        [ErrorKind::Obstructed("a file"), ErrorKind::Obstructed("a folder")]
    );
    assert_eq!(folder.listing(), ["out/", "out/d", "out/top/", "out/top/mine"]);
}

#[test]
fn a_target_that_is_a_file_fails_the_run() {
    let folder = TestFolder::new();
    let target = folder.file("out", "mine").join("out");
    assert_fails!(
        everything(&sample()).run(target, &ExtractOptions::default(), &()),
        ErrorKind::Obstructed("a file")
    );
}

#[test]
#[cfg(unix)]
fn nothing_is_written_through_a_link_inside_the_target() {
    for file_target in ["../outside/file", "../outside/absent"] {
        let folder = TestFolder::new();
        folder.file("outside/file", "mine").file("out/other", "");
        folder.link("out/d", "../outside").link("out/top", file_target);
        use ErrorKind::Obstructed;
        assert_failures!(extract(&sample(), &folder), [Obstructed(_), Obstructed(_)]);
        assert_failures!(extract_with(&sample(), &folder, true), [Obstructed("a symbolic link")]);

        assert_eq!(folder.listing()[4..], ["outside/", "outside/file"]);
        assert_eq!([folder.read("outside/file"), folder.read("out/top")], [&b"mine"[..], b"1"]);
    }
}

#[test]
fn overwriting_leaves_the_other_names_of_a_hard_link_alone() {
    let folder = TestFolder::new();
    folder.file("out/top", "mine");
    fs::hard_link(folder.join("out/top"), folder.join("outside")).unwrap();
    assert_failures!(extract_with(&sample(), &folder, true), []);
    assert_eq!([folder.read("outside"), folder.read("out/top")], [&b"mine"[..], b"1"]);
}

#[test]
#[cfg(unix)]
fn the_target_itself_may_be_a_link_and_a_pipe_in_it_is_not_opened() {
    let folder = TestFolder::new();
    folder.file("real/other", "").fifo("real/top").link("out", "real");
    assert_failures!(extract(&sample(), &folder), [ErrorKind::Obstructed(_)]);
    assert_eq!(folder.read("real/d/inner"), b"22");
}

#[test]
fn what_a_killed_run_left_is_removed_and_what_a_live_one_holds_is_not() {
    let folder = TestFolder::new();
    folder.file("out/.kbot-partial-dead/lock", "").file("out/.kbot-partial-dead/0", "half");
    folder.file("out/.kbot-partial-killed-while-clearing-up/0", "half");
    let lock = File::open(
        folder.file("out/.kbot-partial-live/lock", "").join("out/.kbot-partial-live/lock"),
    );
    lock.as_ref().unwrap().lock().unwrap();
    assert_failures!(extract(&v1([]), &folder), []);
    assert_eq!(
        folder.listing(),
        ["out/", "out/.kbot-partial-live/", "out/.kbot-partial-live/lock"]
    );
}

#[test]
fn a_file_has_no_name_until_it_is_whole_and_running_again_finishes_a_cancelled_run() {
    let data = vec![7; 3 * CHUNK];
    let archive = v1([Item::stored("a", &data), Item::folder("d", [Item::stored("b", &data)])]);
    for chunks in 0..6 {
        let folder = TestFolder::new();
        fs::create_dir(folder.join("out")).unwrap();
        let watch = Watch::new(|done| {
            for found in
                ["out/a", "out/d/b"].map(|path| fs::read(folder.join(path))).iter().flatten()
            {
                assert!(*found == data, "a partial file has its final name");
            }
            done >= chunks * CHUNK as u64
        });
        let run =
            || everything(&archive).run(folder.join("out"), &ExtractOptions::default(), &watch);
        assert_fails!(on_threads(1, run), ErrorKind::Cancelled);
        assert_eq!(folder.listing(), ["out/", "out/a"][..if chunks < 3 { 1 } else { 2 }]);

        assert_failures!(extract(&archive, &folder), []);
        assert_eq!(folder.listing(), ["out/", "out/a", "out/d/", "out/d/b"]);
    }
}

#[test]
fn a_folder_that_appears_meanwhile_is_filled_and_its_files_are_kept() {
    let archive = v1([Item::folder("d", [Item::stored("a", "new"), Item::stored("b", "new")])]);
    let folder = TestFolder::new();
    let watch = Watch::new(|_| {
        folder.file("out/d/a", "mine");
        false
    });
    let run = || everything(&archive).run(folder.join("out"), &ExtractOptions::default(), &watch);
    let report = on_threads(1, run).unwrap();
    assert_eq!(report.failures.len(), 1);
    assert_eq!([folder.read("out/d/a"), folder.read("out/d/b")], [&b"mine"[..], b"new"]);
}

#[test]
fn a_target_that_does_not_exist_appears_whole_or_not_at_all() {
    let (archive, folder) = (sample(), TestFolder::new());
    let run =
        |watch| everything(&archive).run(folder.join("out"), &ExtractOptions::default(), watch);
    let (cancelling, watching) =
        (Watch::new(|done| done > 0), Watch::new(|_| folder.join("out").exists()));
    assert_fails!(run(&cancelling), ErrorKind::Cancelled);
    assert_eq!(folder.listing(), [""; 0]);
    assert_eq!(run(&watching).unwrap().written, 2);
    assert_eq!(folder.listing(), ["out/", "out/d/", "out/d/inner", "out/top"]);
}

#[test]
fn files_that_an_identical_run_writes_meanwhile_count_as_already_there() {
    for target in ["out/other", "elsewhere"] {
        let (archive, folder) = (sample(), TestFolder::new());
        folder.file(target, "");
        let watch = Watch::new(|done| {
            if done > 0 {
                folder.file("out/top", "1").file("out/d/inner", "22");
            }
            false
        });
        let run =
            || everything(&archive).run(folder.join("out"), &ExtractOptions::default(), &watch);
        let report = on_threads(1, run).unwrap();
        assert_eq!(report.unchanged + report.written, 2);
        assert_failures!(report, []);
    }
}

#[test]
fn nothing_from_a_mapped_archive_that_is_rewritten_meanwhile_gets_its_name() {
    let bytes = V1::of([Item::stored("a", vec![1; 2 * CHUNK])]).bytes();
    for target in ["out/other", "elsewhere"] {
        let folder = TestFolder::new();
        folder.file(target, "").file("a.ufo", &bytes);
        let options = OpenOptions { access: Access::Mapped, ..OpenOptions::default() };
        let archive = options.open(folder.join("a.ufo")).unwrap();
        let watch = Watch::new(|done| {
            if done > 0 {
                folder.date("a.ufo", 1000);
            }
            false
        });
        let run = everything(&archive).run(folder.join("out"), &ExtractOptions::default(), &watch);
        assert_fails!(run, ErrorKind::Changed);
        assert!(!folder.join("out/a").exists());
    }
}
