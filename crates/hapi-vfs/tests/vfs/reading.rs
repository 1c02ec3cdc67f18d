//! The methods that follow `std::fs`.

use std::io::{Read, Seek, SeekFrom};
use std::time::{Duration, SystemTime};

use hapi_testkit::raw::V2;
use hapi_vfs::{Access, Builder, DirEntry, Error, LiveVfs, Skipped};

use super::*;

#[test]
fn a_path_takes_any_ascii_case_and_either_separator() {
    let folder = TestFolder::new();
    folder.file("a.ufo", v1([Item::folder("Units", [Item::lz77("ArmCom.fbi", "stored")])]));
    folder.file("UNITS/Loose.fbi", "loose");
    let vfs = mount(&folder);
    for path in ["units/armcom.fbi", r"UNITS\ARMCOM.FBI", "/units//./armcom.fbi"] {
        assert_eq!(vfs.read(path).unwrap(), b"stored");
    }
    assert_eq!(vfs.read(r"units\LOOSE.fbi").unwrap(), b"loose");
}

#[test]
fn names_and_text_are_windows_1252_and_accents_keep_their_case() {
    let folder = TestFolder::new();
    folder.file(
        "a.ufo",
        v1([Item::stored(b"caf\xE9", b"Stra\xDFe"), Item::stored(b"\xE9t\xE9", "")]),
    );
    folder.file("e\u{301}te\u{301}", "as macOS spells it");
    let vfs = mount(&folder);
    assert_eq!(vfs.read_to_string("CAFé").unwrap(), "Straße");
    assert!(!vfs.exists("CAFÉ"));
    assert_eq!(texts(&vfs, "été"), ["as macOS spells it", ""]);
}

#[test]
fn no_path_leads_out_of_the_game_folder() {
    let outer = TestFolder::new();
    outer.file("outside.txt", "").file("game/units/a.fbi", "");
    let vfs = Vfs::mount(outer.join("game")).unwrap();
    for path in
        ["../outside.txt", "units/../../outside.txt", outer.join("outside.txt").to_str().unwrap()]
    {
        assert!(matches!(vfs.read(path), Err(Error::NotFound(_))), "{path}");
    }
}

#[test]
fn errors_tell_a_folder_from_nothing() {
    let folder = TestFolder::new();
    let vfs = mount(folder.file("units/a.fbi", ""));
    assert!(matches!(vfs.read("units"), Err(Error::IsADirectory(_))));
    assert!(matches!(vfs.metadata("units/b.fbi"), Err(Error::NotFound(_))));
    assert!(vfs.exists("") && vfs.metadata("").unwrap().is_dir());
}

#[test]
fn a_damaged_winner_is_an_error_and_no_lower_copy_stands_in() {
    let folder = game(&["b.ufo"]);
    folder.file("a.ufo", v1([Item::damaged(SHARED)]));
    let message = mount(&folder).read(SHARED).unwrap_err().to_string();
    assert!(["a.ufo", SHARED, "checksum"].iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn metadata_gives_the_decoded_size_and_any_date() {
    let folder = game(&["a.hpi"]);
    let version_2 = V2::of([Item::zlib("dated", "12345").dated(900)]).bytes();
    folder.file("b.hpi", &version_2).file("c.hpi", &version_2).file("loose", "123");
    let vfs = mount(&folder);
    let facts = |path| vfs.metadata(path).map(|data| (data.len(), data.modified())).unwrap();
    assert_eq!(facts(SHARED), (5, None));
    assert_eq!(facts("dated"), (5, Some(SystemTime::UNIX_EPOCH + Duration::from_secs(900))));
    assert_eq!(facts("loose"), (3, folder.join("loose").metadata().unwrap().modified().ok()));
}

#[test]
fn find_gives_each_winner_once_in_path_order() {
    let folder = TestFolder::new();
    folder.file("z.fbi", "").file("a.txt", "");
    folder.file(
        "a.ufo",
        v1([Item::stored("Z.FBI", ""), Item::folder("u", [Item::stored("b.FBI", "")])]),
    );
    assert_eq!(paths(mount(&folder).find(&"*.fbi".parse().unwrap())), ["u/b.FBI", "z.fbi"]);
}

#[test]
fn many_threads_seek_in_one_file_at_once() {
    let data: Vec<u8> = (0..200_000_u32).map(|at| (at % 251) as u8).collect();
    let folder = TestFolder::new();
    folder.file("a.ufo", v1([Item::zlib("big", &data)]));
    for access in [Access::Positional, Access::Mapped] {
        let vfs = Vfs::builder(&folder).access(access).mount().unwrap();
        std::thread::scope(|scope| {
            for start in [0, 65_530, 131_072, 199_900] {
                let (vfs, expected) = (&vfs, &data[start..][..100]);
                scope.spawn(move || {
                    let (mut reader, mut bytes) = (vfs.open("big").unwrap(), [0; 100]);
                    reader.seek(SeekFrom::Start(start as u64)).unwrap();
                    reader.read_exact(&mut bytes).unwrap();
                    assert_eq!(bytes, expected);
                });
            }
        });
    }
}

/// These types can be shared between threads.
const _: fn() = || {
    fn shareable<T: Send + Sync>() {}
    shareable::<(Vfs, LiveVfs, Builder, Error, Source, Skipped, File<'_>, DirEntry<'_>)>();
};

#[test]
fn an_owned_reader_outlives_its_mount_and_moves_to_another_thread() {
    use std::io::{Read, Seek, SeekFrom};

    let folder = game(&["long-name.ufo"]);
    let mut reader = mount(&folder).file(SHARED).unwrap().into_owned().open().unwrap();
    let read_the_rest = move || {
        let mut text = String::new();
        reader.seek(SeekFrom::Start(5)).and_then(|_| reader.read_to_string(&mut text)).unwrap();
        text
    };
    assert_eq!(std::thread::spawn(read_the_rest).join().unwrap(), "name.ufo");
}
