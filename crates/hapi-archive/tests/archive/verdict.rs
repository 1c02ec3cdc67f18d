//! The trailer, files that are not archives, and the "would mount" line.

use std::path::Path;

use hapi_archive::Game::{Kingdoms, TotalAnnihilation};
use hapi_archive::{Archive, Foreign, Game, Refusal, Verdict};
use hapi_testkit::TestFolder;
use hapi_testkit::raw::{Item, TRAILER, V1, V2, set_word};

fn verdict(bytes: impl Into<Vec<u8>>, game: Game) -> Verdict {
    Verdict::of(Archive::from_bytes(bytes.into()).as_ref(), game)
}

fn refusal(bytes: impl Into<Vec<u8>>) -> Option<Refusal> {
    verdict(bytes, TotalAnnihilation).refusal().cloned()
}

fn ending_with(trailer: &[u8]) -> Vec<u8> {
    V1 { key: 0xBF, trailer: trailer.into(), ..V1::of([Item::lz77("a", "text")]) }.bytes()
}

#[test]
fn the_trailer_takes_any_four_bytes_for_a_year_and_any_banner() {
    for trailer in [
        TRAILER,
        b"Copyright \0\xFF?! Cavedog Entertainment",
        &[b"Packed by X. ", TRAILER].concat(),
    ] {
        let verdict = verdict(ending_with(trailer), TotalAnnihilation);
        assert_eq!(verdict.to_string(), "TA 3.1c would mount: yes");
    }
}

#[test]
fn any_other_ending_is_no_trailer() {
    for trailer in [
        &b""[..],
        &TRAILER[..35],
        b"copyright 1997 Cavedog Entertainment",
        b"Copyright 1997 cavedog Entertainment",
        b"Copyright 97 Cavedog Entertainment",
    ] {
        assert_eq!(refusal(ending_with(trailer)), Some(Refusal::TrailerAbsent));
    }
}

#[test]
fn bytes_after_the_trailer_are_counted() {
    for extra in [1, 2, 5000] {
        let bytes = ending_with(&[TRAILER, &vec![b'\n'; extra]].concat());
        assert_eq!(refusal(bytes), Some(Refusal::BytesAfterTrailer(extra as u64)));
    }
}

#[test]
fn a_download_that_broke_off_inside_any_member_is_not_mistaken_for_a_missing_trailer() {
    for last in [Item::stored("b", "the last file"), Item::lz77("b", "the last file")] {
        let items = [Item::zlib("a", "the first"), last, Item::stored("empty", "")];
        let whole = V1 { key: 0xBF, trailer: Vec::new(), ..V1::of(items) }.bytes();
        assert_eq!(refusal(&*whole), Some(Refusal::TrailerAbsent));
        for len in hapi_testkit::raw::word_at(&whole, 8) as usize..whole.len() {
            assert_eq!(refusal(&whole[..len]), Some(Refusal::CutShort), "{len} bytes");
        }
    }
}

#[test]
fn other_files_are_called_what_they_are() {
    for (head, foreign) in [
        (&b""[..], Foreign::Empty),
        (b"HAPI\0\0\x01\0", Foreign::TooShort),
        (&V2::of([]).bytes()[..31], Foreign::TooShort),
        (b"HAPIBANK and the rest of a saved game", Foreign::SavedGame),
        (b"BANK\0\0\x01\0 and the rest of a saved game", Foreign::SavedGame),
        (b"PK\x03\x04", Foreign::Packed("zip")),
        (b"Rar!\x1A\x07", Foreign::Packed("rar")),
        (b"7z\xBC\xAF\x27\x1C", Foreign::Packed("7z")),
        (b"hapi\0\0\x01\0 in the wrong letter case", Foreign::Unknown),
    ] {
        assert_eq!(refusal(head), Some(Refusal::NotAnArchive(foreign)));
    }
}

#[test]
fn each_kind_of_refusal_has_its_code() {
    let with_word = |offset, word| {
        let mut bytes = ending_with(TRAILER);
        set_word(&mut bytes, offset, word);
        refusal(bytes).unwrap().code()
    };
    assert_eq!(with_word(0, 0), "not-an-archive");
    assert_eq!(with_word(4, 0x3_0000), "version");
    assert_eq!(with_word(16, 9999), "bad-directory");
    assert_eq!(refusal(ending_with(b"")).unwrap().code(), "no-trailer");

    let opened = Archive::open(TestFolder::new().join("absent.ufo"));
    assert_eq!(Refusal::from(&opened.unwrap_err()).code(), "open-failed");
}

#[test]
fn version_2_is_for_kingdoms_which_needs_the_trailer_and_a_signature_or_a_switch() {
    let mut bytes = V2::of([]).bytes();
    assert_eq!(refusal(&*bytes), Some(Refusal::KingdomsArchive));
    let unsigned = verdict(&*bytes, Kingdoms);
    assert!(
        unsigned.is_mountable() && unsigned.to_string().contains("-disablecavedogverification")
    );

    set_word(&mut bytes, 28, 32);
    assert_eq!(verdict(&*bytes, Kingdoms).to_string(), "TA: Kingdoms would mount: yes");
    bytes.pop();
    assert_eq!(verdict(bytes, Kingdoms).refusal(), Some(&Refusal::TrailerAbsent));
}

#[test]
fn a_repair_is_an_action_only_for_an_archive_on_the_host() {
    let folder = hapi_testkit::TestFolder::new();
    let path = folder.archive("a.ufo", &[("a", "1")]).join("a.ufo");
    let action = |file| Refusal::TrailerAbsent.remedy(file).action;
    let repair = hapi_archive::Action::Repair { archive: path.clone() };
    assert_eq!(action(Some(&path)), Some(repair));
    assert_eq!(action(Some(Path::new("absent.ufo"))), None);
    assert_eq!(action(None), None);
}
