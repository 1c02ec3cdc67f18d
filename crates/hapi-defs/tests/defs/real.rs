//! Third-party mods and maps.

use std::fs;
use std::process::Command;

use hapi_archive::{Filter, Folder, WriteOptions, Writer};
use hapi_defs::{Check, Code, Definitions, flatten_playable};
use hapi_testkit::{TestFolder, real_data};
use hapi_vfs::report::Conflicts;
use hapi_vfs::{FlattenOptions, Profile, Vfs};

fn folder_of(archives: &[&str]) -> TestFolder {
    let folder = TestFolder::new();
    for name in archives {
        folder.file(name, fs::read(real_data().join("archives/ta").join(name)).unwrap());
    }
    folder
}

#[test]
#[ignore = "needs KBOT_REAL_DATA"]
fn xubor_gives_321_units_and_no_error() {
    let (unpacked, game) = (TestFolder::new(), TestFolder::new());
    let mut tar = Command::new("tar");
    tar.arg("-xf")
        .arg(real_data().join("assets.tar.xz"))
        .arg("assets/xubor")
        .current_dir(&unpacked);
    assert!(tar.status().unwrap().success());
    let (files, mut writer) = (Folder::open(unpacked.join("assets/xubor")).unwrap(), Writer::new());
    writer.merge(&[files.tree()], &Filter::default()).unwrap();
    writer.save(game.join("rev31.gp3"), &WriteOptions::default(), &()).unwrap();

    let vfs = Vfs::mount(&game).unwrap();
    let check = Check::run(&vfs, &()).unwrap();
    assert_eq!((check.loaded.unwrap().units, check.errors), (321, 0));
    let codes: Vec<Code> = check.groups().map(|group| group[0].code).collect();
    assert_eq!(
        codes,
        [Code::NoBaseGame, Code::TdfSwallowedText, Code::WeaponRedefined, Code::FeatureDuplicate]
    );
    let playable =
        flatten_playable(&vfs, TestFolder::new().path(), &FlattenOptions::default(), &()).unwrap();
    assert!(playable.changed_definitions.is_empty());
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
