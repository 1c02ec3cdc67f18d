//! Seeded damage to sound archives. Whatever still opens has to extract and repack safely.

use std::io::Cursor;

use hapi_archive::{
    Archive, ErrorKind, ExtractOptions, Extraction, Filter, PackFault, Version, Writer,
};
use hapi_testkit::{Random, TestFolder, fuzz};

use crate::support::{on_threads, open, options};

const ARCHIVES: usize = 300;

/// Returns whether it was repacked. That is skipped only for a damaged member or an overlong path.
fn assert_extracts_inside_and_repacks_the_same(archive: &Archive) -> bool {
    let folder = TestFolder::new();
    let extraction = Extraction::of_tree(archive.tree(), &Filter::default());
    _ = extraction.run(folder.join("in/out"), &ExtractOptions::default(), &()).unwrap();
    assert!(folder.listing()[1..].iter().all(|path| path.starts_with("in/out/")));

    let (mut writer, mut bytes) = (Writer::new(), Vec::new());
    writer.merge(&[archive.tree()], &Filter::default()).unwrap();
    if let Err(error) = writer.write(Cursor::new(&mut bytes), &options(Version::V1), &()) {
        let is_too_long = matches!(error.kind(), ErrorKind::Pack(PackFault::PathTooLong(_)));
        assert!(is_too_long || archive.tree().files().any(|file| file.read().is_err()), "{error}");
        return false;
    }
    let members = |archive: &Archive| -> Vec<_> {
        archive.tree().files().map(|file| (file.path(), file.read().unwrap())).collect()
    };
    assert!(members(&open(bytes)) == members(archive));
    true
}

#[test]
fn a_damaged_archive_extracts_inside_its_target_and_repacks_to_the_same_members() {
    let (seeds, mut random) = ([fuzz::seeds("v1"), fuzz::seeds("v2")].concat(), Random(2));
    let mutants = std::iter::repeat_with(|| fuzz::mutant(&seeds, &mut random));
    let archives = mutants.take(10 * ARCHIVES).flat_map(fuzz::open_damaged).take(ARCHIVES);
    let repacked: Vec<bool> = on_threads(1, || {
        archives.map(|archive| assert_extracts_inside_and_repacks_the_same(&archive)).collect()
    });
    let skipped = repacked.iter().filter(|was_repacked| !**was_repacked).count();
    assert_eq!(repacked.len(), ARCHIVES);
    assert!(skipped <= ARCHIVES * 3 / 4, "{skipped} of {ARCHIVES} round trips were skipped");
}
