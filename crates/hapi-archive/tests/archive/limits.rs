//! Each limit, exactly at its value and one past it.

use hapi_archive::{
    Archive, Damage, ErrorKind, ExtractOptions, Extraction, Filter, Folder, Limit, Limits,
    OpenOptions, Result, Version, WriteOptions, Writer, verify,
};
use hapi_testkit::TestFolder;
use hapi_testkit::raw::{Item, V1, V2, set_word, word_at};

use crate::support::{VERSIONS, assert_fails, open, raw_bytes, v1, verify_all};

fn open_within(bytes: &[u8], limits: Limits) -> Result<Archive> {
    OpenOptions { limits, ..OpenOptions::default() }.open_bytes(bytes.to_vec())
}

/// Asserts that `job` needs `limit` to be exactly `needed`, and says how to raise it.
#[track_caller]
fn assert_needs<T>(limit: Limit, needed: u64, job: impl Fn(Limits) -> Result<T>) {
    let error =
        assert_fails!(job(Limits::default().with(limit, needed - 1)), ErrorKind::Limit { .. });
    let Some(hapi_archive::Action::RaiseLimit { limit: named, to }) =
        error.remedy().unwrap().action
    else {
        panic!("no value is advised for: {error}");
    };
    assert!(named == limit && to >= needed, "{named} = {to}");
    job(Limits::default().with(limit, needed)).unwrap();
}

fn nested(depth: usize) -> Item {
    (0..depth).fold(Item::stored("f", "deep"), |item, _| Item::folder("d", [item]))
}

#[test]
fn folders_nest_64_deep_by_default() {
    for version in VERSIONS {
        assert_eq!(open(raw_bytes(version, [nested(64)])).tree().entries().count(), 65);
        assert_fails!(
            Archive::from_bytes(raw_bytes(version, [nested(65)])),
            ErrorKind::Limit { limit: Limit::Depth, max: 64, found: 65 }
        );
    }
}

#[test]
fn depth_cannot_be_raised_past_what_the_stack_holds() {
    let limits = Limit::ALL.iter().fold(Limits::default(), |all, &limit| all.with(limit, u64::MAX));
    for version in VERSIONS {
        let deepest = open_within(&raw_bytes(version, [nested(512)]), limits).unwrap();
        Writer::new().merge(&[deepest.tree()], &Filter::default()).unwrap();
        assert_fails!(
            open_within(&raw_bytes(version, [nested(513)]), limits),
            ErrorKind::Limit { .. }
        );
    }
}

#[test]
fn entries_count_files_and_folders() {
    for version in VERSIONS {
        let bytes = raw_bytes(version, [nested(2), Item::stored("a", "")]);
        assert_needs(Limit::Entries, 4, |limits| open_within(&bytes, limits));
    }
    let folder = TestFolder::new();
    folder.file("d/d/f", "").file("a", "");
    assert_needs(Limit::Entries, 4, |limits| Folder::scan(&folder, limits, |_| true));
}

#[test]
fn a_name_with_its_folders_may_have_1024_bytes_by_default() {
    for version in VERSIONS {
        let bytes =
            |len| raw_bytes(version, [Item::folder("d", [Item::stored("n".repeat(len), "")])]);
        open(bytes(1022));
        assert_fails!(
            Archive::from_bytes(bytes(1023)),
            ErrorKind::Limit { limit: Limit::NameLength, max: 1024, found: 1025 }
        );
    }
}

#[test]
fn directory_size_bounds_the_stored_directory() {
    let bytes = V1::of([nested(3)]).bytes();
    assert_needs(Limit::DirectorySize, word_at(&bytes, 8).into(), |limits| {
        open_within(&bytes, limits)
    });
    let bytes = V2::of([nested(3)]).bytes();
    assert_needs(Limit::DirectorySize, 4 * 20 + 24, |limits| open_within(&bytes, limits));
}

#[test]
fn directory_size_bounds_a_block_before_it_is_decoded() {
    let mut bytes = V2 { compressed_blocks: true, ..V2::of([]) }.bytes();
    let decoded_len = word_at(&bytes, 8) as usize + 11;
    set_word(&mut bytes, decoded_len, 256 << 20);
    assert_fails!(Archive::from_bytes(bytes.clone()), ErrorKind::BadDirectory(_));
    set_word(&mut bytes, decoded_len, (256 << 20) + 1);
    assert_fails!(Archive::from_bytes(bytes), ErrorKind::Limit { limit: Limit::DirectorySize, .. });
}

#[test]
fn directory_size_bounds_the_names_when_entries_share_one() {
    let mut items = vec![Item::stored("a", ""); 20];
    items[0].name = vec![b'n'; 1000];
    let mut bytes = V1::of(items).bytes();
    let long_name = word_at(&bytes, 28);
    (1..20).for_each(|index| set_word(&mut bytes, 28 + 9 * index, long_name));
    assert_needs(Limit::DirectorySize, 20_000, |limits| open_within(&bytes, limits));
}

#[test]
fn directory_size_bounds_the_paths_when_entries_share_a_folder() {
    let bytes = V1::of([Item::folder([b'd'; 998], vec![Item::stored("a", ""); 20])]).bytes();
    assert_needs(Limit::DirectorySize, 20_998, |limits| open_within(&bytes, limits));
}

#[test]
fn member_size_bounds_what_is_held_whole_and_not_what_is_streamed() {
    for version in VERSIONS {
        let bytes = raw_bytes(version, [Item::zlib("a", [7; 100])]);
        assert_needs(Limit::MemberSize, 100, |limits| {
            open_within(&bytes, limits)?.tree().read("a")
        });
        let archive = open_within(&bytes, Limits::default().with(Limit::MemberSize, 1)).unwrap();
        let mut reader = archive.tree().file("a").unwrap().open().unwrap();
        assert_eq!(std::io::copy(&mut reader, &mut std::io::sink()).unwrap(), 100);
    }
}

#[test]
fn passing_a_limit_is_not_reported_as_the_games_refusal() {
    let bytes = V1::of([Item::stored("a", ""), Item::stored("b", "")]).bytes();
    let opened = open_within(&bytes, Limits::default().with(Limit::Entries, 1));
    let verdict = hapi_archive::Verdict::of(opened.as_ref(), Default::default());
    let line =
        "TA 3.1c would mount: unknown, kbot did not read it, as 2 is past its entries limit of 1";
    assert_eq!(verdict.to_string(), line);
    let raise = hapi_archive::Action::RaiseLimit { limit: Limit::Entries, to: 8_000_000 };
    assert_eq!(verdict.remedy().unwrap().action, Some(raise));
}

#[test]
fn total_size_bounds_verifying_writing_and_extracting_before_any_of_it_is_done() {
    let archive = v1([Item::lz77("a", [1; 60]), Item::stored("b", [2; 40])]);
    let files: Vec<_> = archive.tree().files().collect();
    assert_needs(Limit::TotalSize, 100, |limits| verify(&files, &limits, &()));

    let mut writer = Writer::new();
    writer.merge(&[archive.tree()], &Filter::default()).unwrap();
    assert_needs(Limit::TotalSize, 100, |limits| {
        writer.to_vec(&WriteOptions { limits, ..WriteOptions::new(Version::V1) })
    });

    let folder = TestFolder::new();
    assert_needs(Limit::TotalSize, 100, |limits| {
        assert!(folder.listing().is_empty());
        let options = ExtractOptions { limits, ..ExtractOptions::default() };
        Extraction::of_tree(archive.tree(), &Filter::default()).run(
            folder.join("out"),
            &options,
            &(),
        )
    });
}

#[test]
fn a_small_archive_may_claim_64_gib_by_default_and_is_found_out_without_the_memory() {
    let claiming = |count: usize| {
        let mut bytes = V1::of(vec![Item::lz77("a", "a"); count]).bytes();
        for index in 0..count {
            let record = word_at(&bytes, 28 + 9 * index + 4) as usize;
            set_word(&mut bytes, record + 4, 1 << 31);
        }
        open(bytes)
    };
    let within = claiming(32);
    let damaged = verify_all(&within).unwrap().damaged;
    assert_eq!(damaged.len(), 32);
    assert!(matches!(damaged[0].1.kind(), ErrorKind::Damaged(Damage::CutShort { .. })));
    assert_fails!(verify_all(&claiming(33)), ErrorKind::Limit { limit: Limit::TotalSize, .. });
}
