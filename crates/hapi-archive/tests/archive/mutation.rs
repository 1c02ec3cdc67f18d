//! Seeded damage to sound archives. Whatever still opens has to extract and repack safely.

use std::io::Cursor;

use hapi_archive::{Archive, ExtractOptions, Extraction, Filter, Version, Writer};
use hapi_testkit::{Random, TestFolder, fuzz};

use crate::support::{on_threads, open, options};

const ARCHIVES: usize = 300;

fn assert_extracts_inside_and_repacks_the_same(archive: &Archive) {
    let folder = TestFolder::new();
    let extraction = Extraction::of_tree(archive.tree(), &Filter::default());
    extraction.run(folder.join("in/out"), &ExtractOptions::default(), &()).unwrap();
    assert!(folder.listing()[1..].iter().all(|path| path.starts_with("in/out/")));

    let (mut writer, mut bytes) = (Writer::new(), Vec::new());
    writer.merge(&[archive.tree()], &Filter::default()).unwrap();
    if writer.write(Cursor::new(&mut bytes), &options(Version::V1), &()).is_ok() {
        let members = |archive: &Archive| -> Vec<_> {
            archive.tree().files().map(|file| (file.path(), file.read().unwrap())).collect()
        };
        assert!(members(&open(bytes)) == members(archive));
    }
}

#[test]
fn a_damaged_archive_extracts_inside_its_target_and_repacks_to_the_same_members() {
    let (seeds, mut random) = ([fuzz::seeds("v1"), fuzz::seeds("v2")].concat(), Random(2));
    let mutants = std::iter::repeat_with(|| fuzz::mutant(&seeds, &mut random));
    let archives = mutants.take(10 * ARCHIVES).flat_map(fuzz::open_damaged).take(ARCHIVES);
    let tried =
        on_threads(1, || archives.inspect(assert_extracts_inside_and_repacks_the_same).count());
    assert_eq!(tried, ARCHIVES);
}
