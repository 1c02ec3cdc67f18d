//! Saving replaces the target in one step, or leaves it as it was.

use std::fs;

use hapi_archive::{
    Archive, ErrorKind, Filter, Folder, Progress, Result, TargetFault, Tree, Version, WriteOptions,
    WriteReport, WriteWarning, Writer,
};
use hapi_testkit::TestFolder;
use hapi_testkit::raw::Item;

use crate::support::{CHUNK, Watch, assert_fails, contents, on_threads, options, v1};

fn save(tree: &Tree, folder: &TestFolder, progress: &dyn Progress) -> Result<WriteReport> {
    let mut writer = Writer::new();
    writer.merge(&[tree], &Filter::default())?;
    writer.save(folder.join("mod.ufo"), &WriteOptions::default(), progress)
}

/// Saves over an old file, which has to come through untouched and with nothing beside it.
#[track_caller]
fn save_in_vain(tree: &Tree, progress: &dyn Progress) -> Result<WriteReport> {
    let folder = TestFolder::new();
    let result = save(tree, folder.file("mod.ufo", "old"), progress);
    assert_eq!((folder.listing(), folder.read("mod.ufo")), (vec!["mod.ufo".into()], b"old".into()));
    result
}

#[test]
fn an_archive_can_be_saved_over_itself() {
    let folder = TestFolder::new();
    let path = folder.archive("mod.ufo", &[("z", "1"), ("a", "2")]).join("mod.ufo");
    save(Archive::open(&path).unwrap().tree(), &folder, &()).unwrap();
    assert_eq!(contents(Archive::open(&path).unwrap().tree()), ["z=1", "a=2"]);
    assert_eq!(folder.listing(), ["mod.ufo"]);
}

#[test]
fn the_old_archive_is_whole_at_every_step_and_a_killed_runs_leavings_are_removed() {
    let folder = TestFolder::new();
    folder
        .file("mod.ufo", "old")
        .file(".kbot-partial-x/lock", "")
        .file(".kbot-partial-x/0", "half");
    let watch = Watch::new(|_| folder.read("mod.ufo") != b"old");
    save(v1([Item::stored("a", vec![0; 3 * CHUNK])]).tree(), &folder, &watch).unwrap();
    assert_eq!(folder.listing(), ["mod.ufo"]);
}

#[test]
fn cancelling_keeps_the_old_archive() {
    let archive = v1([Item::stored("a", "text")]);
    assert_fails!(save_in_vain(archive.tree(), &Watch::new(|_| true)), ErrorKind::Cancelled);
}

#[test]
fn a_damaged_member_is_named_and_keeps_the_old_archive() {
    let archive = v1([Item::lz77("fine", "text"), Item::damaged("bad")]);
    let error = assert_fails!(save_in_vain(archive.tree(), &()), ErrorKind::Damaged(_));
    assert_eq!(error.member().unwrap().as_str(), "bad");
}

#[test]
fn an_input_that_changes_or_cannot_be_opened_is_named_and_keeps_the_old_archive() {
    for len in [10, 2 * CHUNK] {
        let input = TestFolder::new();
        let scanned = Folder::open(input.file("a", vec![1; len])).unwrap();
        input.file("a", vec![2; len + 1]);
        assert_fails!(save_in_vain(scanned.tree(), &()), ErrorKind::Changed);

        fs::remove_file(input.join("a")).unwrap();
        let error = assert_fails!(save_in_vain(scanned.tree(), &()), ErrorKind::Io(_));
        assert_eq!(error.file(), Some(&*input.join("a")));
    }
}

#[test]
#[cfg(unix)]
fn a_file_of_4_gib_is_refused_without_being_read() {
    let input = TestFolder::new();
    fs::File::create(input.join("sparse")).unwrap().set_len(1 << 32).unwrap();
    let scanned = Folder::open(&input).unwrap();
    assert_fails!(
        save_in_vain(scanned.tree(), &Watch::new(|_| true)),
        ErrorKind::Pack(hapi_archive::PackFault::TooLarge)
    );
}

#[test]
fn a_folder_or_a_read_only_file_is_not_replaced() {
    let folder = TestFolder::new();
    assert_fails!(save(v1([]).tree(), folder.file("mod.ufo/a", ""), &()), ErrorKind::NotAFile);

    let folder = TestFolder::new();
    let path = folder.file("mod.ufo", "old").join("mod.ufo");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_fails!(save(v1([]).tree(), &folder, &()), ErrorKind::Target(TargetFault::ReadOnly));
    assert_eq!(folder.read("mod.ufo"), b"old");
}

#[test]
#[cfg(unix)]
fn a_link_to_the_target_stays_a_link_and_its_mode_is_kept() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TestFolder::new();
    let real = folder.file("real", "old").link("mod.ufo", "real").join("real");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    save(v1([]).tree(), &folder, &()).unwrap();
    assert!(folder.join("mod.ufo").is_symlink() && folder.read("real").starts_with(b"HAPI"));
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn saving_as_new_makes_folders_and_replaces_nothing() {
    let folder = TestFolder::new();
    let save_new = |path| Writer::new().save_new(folder.join(path), &WriteOptions::default(), &());
    save_new("new/mod.ufo").unwrap();
    folder.file("mine.ufo", "mine");
    assert_fails!(save_new("mine.ufo"), ErrorKind::WouldOverwrite);
    assert_eq!(folder.listing(), ["mine.ufo", "new/", "new/mod.ufo"]);
    assert_eq!(folder.read("mine.ufo"), b"mine");
}

#[test]
fn an_extension_that_would_serve_a_mod_badly_is_warned_about() {
    let folder = TestFolder::new();
    for (name, version, expected) in [
        ("a.UFO", Version::V1, None),
        ("a.HPI", Version::V1, Some(WriteWarning::BetterAsUfo)),
        ("b.hpi", Version::V2, None),
        ("a.zip", Version::V1, Some(WriteWarning::UnscannedExtension)),
    ] {
        let report = Writer::new().save(folder.join(name), &options(version), &()).unwrap();
        assert_eq!(report.warnings, Vec::from_iter(expected), "{name}");
    }
}

#[test]
fn a_target_that_another_program_writes_meanwhile_is_kept() {
    for old in ["mod.ufo", "other"] {
        let folder = TestFolder::new();
        folder.file(old, "old");
        let watch = Watch::new(|_| folder.file("mod.ufo", "theirs").listing().is_empty());
        let saved = on_threads(1, || save(v1([Item::stored("a", "1")]).tree(), &folder, &watch));
        assert_fails!(saved, ErrorKind::Target(TargetFault::Changed));
        assert_eq!(folder.read("mod.ufo"), b"theirs");
    }
}

#[test]
#[cfg(unix)]
fn nobody_else_can_enter_the_staging_folder() {
    use std::os::unix::fs::MetadataExt;

    let folder = TestFolder::new();
    let staging_mode = |_: &_| Ok(std::fs::metadata(folder.join(&folder.listing()[0]))?.mode());
    let mode = hapi_archive::save_with(folder.join("a"), Default::default(), staging_mode);
    assert_eq!(mode.unwrap() & 0o077, 0);
}

#[test]
#[cfg(windows)]
fn a_target_that_is_held_open_as_the_game_holds_it_is_said_to_be_in_use() {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ_AND_WRITE: u32 = 3;
    let folder = TestFolder::new();
    let path = folder.file("mod.ufo", "old").join("mod.ufo");
    let _game =
        std::fs::File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(path).unwrap();
    let saved = save(v1([]).tree(), &folder, &());
    assert_fails!(saved, ErrorKind::Target(TargetFault::InUse));
    assert_eq!(folder.listing(), ["mod.ufo"]);
}

#[test]
fn a_file_that_is_kept_is_no_failure_if_it_already_has_the_bytes() {
    let (folder, bytes) = (TestFolder::new(), vec![7; 100_000]);
    let save = |bytes: &[u8]| {
        let write = |mut file: &std::fs::File| Ok(std::io::Write::write_all(&mut file, bytes)?);
        hapi_archive::save_with(folder.join("a.png"), Default::default(), write)
    };
    save(&bytes).unwrap();
    save(&bytes).unwrap();
    for other in [&bytes[1..], &[&bytes[1..], &[8]].concat()] {
        assert_fails!(save(other), ErrorKind::WouldOverwrite);
    }
    assert_eq!((folder.listing(), folder.read("a.png")), (vec!["a.png".into()], bytes));
}
