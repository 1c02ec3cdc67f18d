use hapi_archive::{Method, Version};
use hapi_testkit::raw::{Item, TRAILER, V1, V2};

use crate::{Hpi, sample, with_archive, with_sample};

#[test]
fn a_missing_or_misplaced_trailer_is_repaired_in_place() {
    for trailer in [Vec::new(), [TRAILER, b"\n"].concat()] {
        let kbot = with_archive(V1 { trailer, ..sample() }.bytes());
        let before = kbot.members("a.ufo");
        kbot.hpi("repack a.ufo -t a.ufo").exits(0).prints("TA 3.1c would mount: yes");
        assert!(kbot.work.read("a.ufo").ends_with(TRAILER));
        assert_eq!((kbot.members("a.ufo"), kbot.work.listing()), (before, vec!["a.ufo".into()]));
    }
}

#[test]
fn a_folder_of_edits_updates_an_archive_without_reordering_it() {
    let kbot = with_sample();
    kbot.work.file("edits/units/zeus.fbi", "edit").file("edits/units/added.fbi", "new");
    kbot.hpi("repack edits a.ufo -t a.ufo").exits(0);
    assert_eq!(
        kbot.members("a.ufo")[..3],
        ["Units/ZEUS.fbi=edit", "Units/arm.FBI=arm", "Units/added.fbi=new"]
    );
}

#[test]
fn the_first_input_wins_a_merge_and_exclusions_apply_to_archives() {
    let kbot = with_sample();
    kbot.work.archive("b.ufo", &[("READ.ME", "first"), (".keep", "")]);
    kbot.hpi("repack b.ufo a.ufo -t c.ufo --exclude units").exits(0);
    assert_eq!(kbot.members("c.ufo"), ["READ.ME=first", ".keep=", "maps/[V] Map.ota=map"]);
}

#[test]
fn the_version_the_method_and_the_dates_are_kept_unless_told_otherwise() {
    let kbot = with_archive(V2::of([Item::lz77("a", [b'x'; 500]).dated(1234)]).bytes());
    let repack = |options: &str| {
        kbot.hpi(&format!("repack a.ufo -t b.ufo{options}")).exits(0);
        assert_eq!(kbot.members("b.ufo"), kbot.members("a.ufo"));
        let archive = kbot.archive("b.ufo");
        let date = archive.listing(&Default::default()).entries[0].date;
        (archive.version(), archive.method(), date)
    };
    assert_eq!(repack(""), (Version::V2, Method::Lz77, Some(1234)));
    assert_eq!(repack(" --method zlib --date 99"), (Version::V2, Method::Zlib, Some(99)));
    assert_eq!(repack(" --format v1"), (Version::V1, Method::Lz77, None));
}

#[test]
fn a_damaged_member_leaves_the_input_as_it_was_until_it_is_excluded_or_replaced() {
    let bytes = V1::of([Item::lz77("fine", "1"), Item::damaged("bad")]).bytes();
    let kbot = with_archive(bytes.clone());
    kbot.hpi("repack a.ufo -t a.ufo").exits(1).complains("a.ufo: bad: damaged");
    assert_eq!((kbot.work.read("a.ufo"), kbot.work.listing()), (bytes, vec!["a.ufo".into()]));

    kbot.hpi("repack a.ufo -t b.ufo --exclude bad").exits(0);
    kbot.work.file("edits/bad", "2");
    kbot.hpi("repack edits a.ufo -t c.ufo").exits(0);
    assert_eq!(
        [kbot.members("b.ufo"), kbot.members("c.ufo")].concat(),
        ["fine=1", "fine=1", "bad=2"]
    );
}

#[test]
fn a_target_and_an_input_are_required() {
    with_sample().hpi("repack a.ufo").exits(2);
    with_sample().hpi("repack -t b.ufo").exits(2);
}
