//! Writing the merged tree to the host.

use hapi_vfs::archive::{ErrorKind, ExtractReport, Folder};
use hapi_vfs::{Error, Filter, FlattenOptions};

use super::*;

fn flatten(vfs: &Vfs, options: &FlattenOptions) -> (Vec<String>, ExtractReport) {
    let target = TestFolder::new();
    let report = vfs.flatten(&target, options, &()).unwrap();
    let written = Folder::open(&target).unwrap();
    (written.tree().files().map(|file| file.path().to_string()).collect(), report)
}

fn mixed_case() -> TestFolder {
    let folder = TestFolder::new();
    folder.file("Units/Loose.FBI", "").file("Docs/TotalA.exe", "");
    folder.file("a.ufo", v1([Item::folder("UNITS", [Item::lz77("Stored.fbi", "stored")])]));
    folder
}

#[test]
fn every_file_is_written_in_lower_case_unless_asked_otherwise() {
    let folder = mixed_case();
    let (written, _) = flatten(&mount(&folder), &FlattenOptions::default());
    assert_eq!(written, ["docs/totala.exe", "units/loose.fbi", "units/stored.fbi"]);

    let keep_case = FlattenOptions { keep_case: true, ..Default::default() };
    let (written, _) = flatten(&mount(&folder), &keep_case);
    assert_eq!(written, ["Docs/TotalA.exe", "Units/Loose.FBI", "Units/Stored.fbi"]);
}

#[test]
fn a_filter_selects_and_excludes() {
    let globs = |glob: &str| vec![glob.parse().unwrap()];
    let filter = Filter { include: globs("*.FBI"), exclude: globs("loose*") };
    let options = FlattenOptions { filter, ..Default::default() };
    assert_eq!(flatten(&mount(&mixed_case()), &options).0, ["units/stored.fbi"]);
}

#[test]
fn where_a_file_and_a_folder_share_a_path_the_first_is_written_and_the_other_reported() {
    let (file, subfolder) = (Item::stored("x", ""), Item::folder("X", [Item::stored("y", "")]));
    for (first, second, expected) in [(&file, &subfolder, "x"), (&subfolder, &file, "x/y")] {
        let folder = TestFolder::new();
        folder.file("a.ufo", v1([first.clone()])).file("b.ufo", v1([second.clone()]));
        let (written, report) = flatten(&mount(&folder), &FlattenOptions::default());
        assert_eq!(written, [expected]);
        let [failure] = &report.failures[..] else { panic!("{report:?}") };
        assert!(matches!(failure.kind(), ErrorKind::Clash(_)), "{failure}");
    }
}

#[test]
fn no_folder_is_flattened_into_itself() {
    let (folder, parent, work) = (game(&["a.ufo"]), TestFolder::new(), TestFolder::new());
    let vfs = Vfs::builder(&folder).parent(&parent).with(&work).mount().unwrap();
    for target in [folder.join("."), parent.join(""), work.join("")] {
        let result = vfs.flatten(&target, &FlattenOptions::default(), &());
        assert!(matches!(result, Err(Error::TargetIsSource(_))), "{result:?}");
    }
}

#[test]
fn an_ignored_target_inside_a_work_folder_is_not_flattened_again() {
    let (folder, work) = (game(&["a.ufo"]), TestFolder::new());
    let target = work.join("out");
    let builder = Vfs::builder(&folder).with(&work).ignore(&target);
    for expected in [(1, 0), (0, 1)] {
        let report = builder.mount().unwrap().flatten(&target, &Default::default(), &()).unwrap();
        assert_eq!((report.written, report.unchanged), expected);
    }
}
