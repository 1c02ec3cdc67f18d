//! Downloads that were never unpacked, and archives saved under another name.

use std::io::{Cursor, Write};

use hapi_vfs::archive::ErrorKind;
use hapi_vfs::{Error, Limit, Limits, SkipReason};
use zip::write::SimpleFileOptions;

use super::*;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let deflated =
        SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated);
    for (name, bytes) in files {
        zip.start_file(*name, deflated).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn cool_mod() -> Vec<u8> {
    zipped(&[
        ("readme.txt", b"hello"),
        ("Cool/Cool.ufo", &signed("zipped")),
        ("__MACOSX/Cool/._Cool.ufo", b"resource fork"),
    ])
}

#[test]
fn a_package_is_listed_until_its_archives_are_installed_and_stays_a_loose_file() {
    let folder = TestFolder::new();
    folder.file("CoolMod.ZIP", cool_mod()).file("old/CoolMod.zip", cool_mod());
    folder.file("photos.zip", zipped(&[("a.png", b"")])).file("fake.rar", "no package");
    folder.file("mod.7z", b"7z\xBC\xAF\x27\x1C").file("cut.zip", &cool_mod()[..60]);
    let details = |vfs: &Vfs| -> Vec<String> {
        vfs.skipped().iter().map(|own| format!("{}: {}", own.name(), own.reason())).collect()
    };
    let vfs = mount(&folder);
    assert_eq!(
        details(&vfs),
        [
            "CoolMod.ZIP: the game does not look inside a zip file, and this one holds Cool.ufo",
            "cut.zip: the game does not look inside a zip file, and this one may hold archives",
            "mod.7z: the game does not look inside a 7z file, and this one may hold archives",
        ]
    );
    assert!(vfs.is_file("coolmod.zip") && !vfs.is_stale());

    folder.file("cool.ufo", signed("an older release"));
    assert_eq!(details(&mount(&folder)).len(), 3);
    folder.file("cool.ufo", signed("zipped"));
    assert_eq!(details(&mount(&folder)).len(), 2);
}

#[test]
fn only_a_real_archive_counts_as_misnamed() {
    let folder =
        game(&["Hover.ufo.txt", "Tank.UFO (1)", "b.ufo", "b.ufo.zip", "b.ufo.OFF", "data.bin"]);
    folder.file("Hover.ufo.readme", "text");
    let vfs = mount(&folder);
    let advice: Vec<_> = vfs.skipped().iter().map(|own| own.remedy().advice).collect();
    assert_eq!(
        skip_codes(&vfs),
        ["b.ufo.zip", "Hover.ufo.txt", "Tank.UFO (1)"].map(|name| (name, "extension"))
    );
    assert!(advice[0].contains("b.ufo already") && advice[1].contains("rename it to Hover.ufo."));
    assert_eq!(texts(&vfs, SHARED), ["b.ufo"]);
}

#[test]
fn an_added_zip_stands_for_its_archives() {
    let (folder, downloads) = (game(&["a.ufo", "Cool.ufo"]), TestFolder::new());
    downloads.file("mod.zip", cool_mod());
    let vfs = Vfs::builder(&folder).with(downloads.join("mod.zip")).mount().unwrap();
    assert_eq!(
        (texts(&vfs, SHARED), skip_codes(&vfs)),
        (vec!["a.ufo".into(), "zipped".into()], vec![])
    );
    assert!(!vfs.is_stale());
}

#[test]
fn a_zip_that_is_too_large_ambiguous_or_damaged_is_not_mounted() {
    let folder = TestFolder::new();
    let with = |bytes: &[u8], limits| {
        let path = folder.file("in/mod.zip", bytes).join("in/mod.zip");
        Vfs::in_memory().with(path).limits(limits).mount()
    };
    let small = Limits::default().with(Limit::MemberSize, 1500);
    let large = with(&zipped(&[("a.ufo", &[0; 1000]), ("b.ufo", &[0; 1000])]), small);
    assert!(matches!(large, Err(Error::Archive(e)) if matches!(e.kind(), ErrorKind::Limit { .. })));
    let twice = with(&zipped(&[("en/a.ufo", b""), ("de/A.ufo", b"")]), small);
    assert!(matches!(twice, Err(Error::RepeatedInZip { .. })));
    assert!(matches!(with(&cool_mod()[..60], small), Err(Error::Unreachable { .. })));

    let mut flipped = zipped(&[("a.ufo", &signed("a"))]);
    flipped[60] ^= 1;
    assert_eq!(skip_codes(&with(&flipped, small).unwrap()), [("a.ufo", "open-failed")]);
}

#[test]
fn an_empty_archive_file_is_told_apart() {
    let folder = TestFolder::new();
    folder.file("a.ufo", "").file("b.ufo", "HAPI");
    let vfs = mount(&folder);
    let reasons = vfs.skipped().iter().map(|skipped| skipped.reason());
    assert_eq!(reasons.map(SkipReason::is_empty_file).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_zip_of_thousands_of_archives_mounts_and_one_past_the_limit_is_refused() {
    let (folder, archive) = (TestFolder::new(), signed("a"));
    let with_archives = |count: usize| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for number in 0..count {
            zip.start_file(format!("{number}.ufo"), stored).unwrap();
            zip.write_all(&archive).unwrap();
        }
        folder.file("units.zip", zip.finish().unwrap().into_inner());
        Vfs::in_memory().with(folder.join("units.zip")).mount()
    };
    assert_eq!(with_archives(2_000).unwrap().copies(SHARED).len(), 2_000);
    let error = with_archives(10_001).unwrap_err().to_string();
    assert!(error.ends_with("units.zip: it holds more than 10,000 archives; unpack it"), "{error}");
}
