//! Third-party mods and maps.

use std::fs;

use hapi_defs::{Check, Code, Definitions};
use hapi_testkit::{TestFolder, real_data};
use hapi_vfs::report::Conflicts;
use hapi_vfs::{Profile, Vfs};

fn folder_of(archives: &[&str]) -> TestFolder {
    let folder = TestFolder::new();
    for name in archives {
        folder.file(name, fs::read(real_data().join("archives/ta").join(name)).unwrap());
    }
    folder
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn the_two_mymaps_archives_conflict_on_one_maps_settings() {
    let folder = folder_of(&["mymaps_v1.hpi", "mymaps_v2.hpi"]);
    let report = Conflicts::new(&Vfs::mount(&folder).unwrap(), &()).unwrap();
    let [conflict] = &report.conflicts[..] else { panic!("{report:?}") };
    assert_eq!(
        (conflict.winner.source.as_str(), &conflict.paths[..]),
        ("mymaps_v1.hpi", &["maps/bar.ota".into()][..])
    );
    assert_eq!(report.identical_copies, 3);
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn the_unit_of_tademo_is_found_only_under_escalation() {
    let folder = folder_of(&["TADEMO.ufo"]);
    let units = |profile| {
        let vfs = Vfs::builder(&folder).profile(Profile::named(profile).unwrap()).mount().unwrap();
        Definitions::load(&vfs, &())
            .unwrap()
            .units
            .into_iter()
            .map(|unit| unit.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(units("escalation"), ["ZZZ"]);
    assert!(units("3.1c").is_empty());
    let findings = Check::run(&Vfs::mount(&folder).unwrap(), &()).unwrap().findings;
    let misplaced = findings.iter().find(|finding| finding.code == Code::MisplacedFiles);
    assert!(misplaced.unwrap().remedy.advice.contains("escalation executable"));
}
