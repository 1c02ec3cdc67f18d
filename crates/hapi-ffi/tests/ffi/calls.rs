//! Each helper passes strings that outlive its call, and frees what it gets exactly once.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice, thread};

use hapi::*;
use hapi_testkit::raw::{Item, V1};
use hapi_testkit::{TestFolder, demo};
use serde_json::Value;

type Outcome<T> = Result<T, (HapiCode, String)>;

fn string(pointer: *const c_char) -> String {
    // SAFETY: The tests pass only strings from the library, while their owner lives.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

fn call<T>(
    function: impl FnOnce(Option<&mut MaybeUninit<T>>) -> Option<Box<HapiError>>,
) -> Outcome<T> {
    let mut out = MaybeUninit::uninit();
    match function(Some(&mut out)).as_deref() {
        // SAFETY: A call that succeeds has written its result.
        None => Ok(unsafe { out.assume_init() }),
        error => Err((hapi_error_code(error), string(hapi_error_message(error)))),
    }
}

fn code<T>(outcome: Outcome<T>) -> HapiCode {
    outcome.map_or_else(|(code, _)| code, |_| HapiCode::Ok)
}

fn pointers(strings: &[&CStr]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

fn mount(folder: impl AsRef<std::path::Path>, options: &[&CStr]) -> Outcome<Box<HapiVfs>> {
    let folder = CString::new(folder.as_ref().to_str().unwrap()).unwrap();
    // SAFETY: See the top of the file.
    call(|out| unsafe { hapi_mount(folder.as_ptr(), pointers(options).as_ptr(), out) })
        .map(Option::unwrap)
}

fn take(mut bytes: HapiBytes) -> Vec<u8> {
    // SAFETY: See the top of the file. The second free finds the value empty.
    unsafe {
        let copy = slice::from_raw_parts(bytes.data, bytes.len).to_vec();
        hapi_bytes_free(Some(&mut bytes));
        hapi_bytes_free(Some(&mut bytes));
        copy
    }
}

fn read(vfs: &HapiVfs, path: &CStr) -> Outcome<Vec<u8>> {
    // SAFETY: See the top of the file.
    call(|out| unsafe { hapi_read(Some(vfs), path.as_ptr(), out) }).map(take)
}

fn report(vfs: &HapiVfs, name: &CStr, arguments: &[&CStr]) -> Outcome<Value> {
    let arguments = pointers(arguments);
    // SAFETY: See the top of the file.
    let json =
        call(|out| unsafe { hapi_report(Some(vfs), name.as_ptr(), arguments.as_ptr(), out) });
    Ok(serde_json::from_slice(&take(json?)).unwrap())
}

fn game() -> TestFolder {
    let folder = TestFolder::new();
    let units = [
        Item::stored("z.fbi", b"caf\xE9"),
        Item::folder("old", [Item::stored("x.fbi", "")]),
        Item::stored("a.fbi", "base"),
    ];
    folder.file("base.hpi", V1::of([Item::folder("units", units)]).bytes());
    folder.archive("mod.ufo", &[("units/a.fbi", "modded")]);
    folder
}

#[test]
fn a_lookup_and_a_read_give_the_copy_that_the_game_reads() {
    let folder = game();
    let vfs = mount(&folder, &[]).unwrap();
    // SAFETY: See the top of the file.
    let file =
        call(|out| unsafe { hapi_lookup(Some(&vfs), c"UNITS\\A.fbi".as_ptr(), out) }).unwrap();
    assert_eq!((file.size, string(file.source).as_str()), (6, "mod.ufo"));
    assert_eq!(read(&vfs, c"units/a.fbi").unwrap(), b"modded");
    assert_eq!(read(&vfs, c"units/old/x.fbi").unwrap(), b"");
    assert_eq!(
        read(&mount(&folder, &[c"without=mod.ufo"]).unwrap(), c"units/a.fbi").unwrap(),
        b"base"
    );

    // SAFETY: See the top of the file.
    let text =
        call(|out| unsafe { hapi_read_text(Some(&vfs), c"units/z.fbi".as_ptr(), out) }).unwrap();
    assert_eq!((string(text.data.cast()).as_str(), take(text).len()), ("café", 5));
}

#[test]
fn a_list_is_in_the_games_order() {
    let vfs = mount(game(), &[]).unwrap();
    for (recursive, expected) in [(false, "a.fbi z.fbi"), (true, "a.fbi z.fbi old/x.fbi")] {
        // SAFETY: See the top of the file.
        let paths: Vec<String> = unsafe {
            let mut list =
                call(|out| hapi_list(Some(&vfs), c"units".as_ptr(), recursive, out)).unwrap();
            let entries = slice::from_raw_parts(list.entries, list.len);
            let paths = entries.iter().map(|entry| string(entry.path)).collect();
            hapi_list_free(Some(&mut list));
            paths
        };
        assert_eq!(paths.join(" ").replace("units/", ""), expected);
    }
}

#[test]
fn threads_share_a_mount_and_a_reader_which_outlives_it() {
    let bytes: Vec<u8> = (0..200_000_u32).map(|at| (at % 251) as u8).collect();
    let folder = TestFolder::new();
    let vfs = mount(folder.archive("a.ufo", &[("big", &bytes)]), &[]).unwrap();
    thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| assert_eq!(read(&vfs, c"big").unwrap(), bytes)));
    });
    // SAFETY: See the top of the file.
    let reader = call(|out| unsafe { hapi_open(Some(&vfs), c"big".as_ptr(), out) }).unwrap();
    hapi_vfs_free(Some(vfs));

    let read = |offset: Option<u64>| {
        let (reader, mut buffer) = (reader.as_deref(), vec![0_u8; 70_000]);
        let (start, len) = (buffer.as_mut_ptr().cast(), buffer.len());
        // SAFETY: The buffer has room for `len` bytes.
        let filled = call(|out| unsafe {
            match offset {
                Some(offset) => hapi_reader_read_at(reader, offset, start, len, out),
                None => hapi_reader_read(reader, start, len, out),
            }
        });
        buffer[..filled.unwrap()].to_vec()
    };
    assert_eq!([read(None), read(None), read(None), read(None)].concat(), bytes);
    thread::scope(|scope| {
        for offset in [0, 1, 65_535, 130_000] {
            let (read, bytes) = (&read, &bytes);
            scope.spawn(move || assert_eq!(read(Some(offset)), bytes[offset as usize..][..70_000]));
        }
    });
    assert_eq!(read(Some(u64::MAX)), b"");
}

#[test]
fn each_report_is_json() {
    let vfs = mount(demo(), &[]).unwrap();
    for (name, arguments, key) in [
        (c"archives", &[][..], "mount_order"),
        (c"stats", &[], "by_type"),
        (c"conflicts", &[], "conflicts"),
        (c"check", &[], "findings"),
        (c"definitions", &[], "units"),
        (c"which", &[c"units/armcom.fbi"], "layers"),
        (c"ls", &[c""], "entries"),
        (c"find", &[c"*.tnt"], "hits"),
        (c"needs", &[c"unit", c"armcom"], "needs"),
        (c"used-by", &[c"weapon", c"DEMO_CANNON"], "used_by"),
        (c"used-by", &[c"file", c"objects3d/armcom.3do"], "used_by"),
        (c"grep", &[c"weapon1", c"*"], "files"),
        (c"fix", &[], "renumbered"),
    ] {
        assert!(report(&vfs, name, arguments).unwrap()[key][0].is_object(), "{name:?}");
    }
    assert_eq!(report(&vfs, c"manifest", &[]).unwrap()["format"], "kbot-manifest");
    assert_eq!(code(report(&vfs, c"grep", &[c"", c"*"])), HapiCode::InvalidArgument);
    assert!(report(&vfs, c"witch", &[]).unwrap_err().1.contains("one of archives, stats"));
    assert_eq!(code(report(&vfs, c"needs", &[c"unit", c"nobody"])), HapiCode::NotFound);
    assert!(report(&vfs, c"which", &[]).unwrap_err().1.contains("[PATH]"));
}

#[test]
fn each_kind_of_failure_has_its_code() {
    let folder = game();
    let mut damaged = V1::of([Item::lz77("bad", "some text")]).bytes();
    let chunk = damaged.windows(4).position(|bytes| bytes == b"SQSH").unwrap();
    damaged[chunk + 20] ^= 1;
    let vfs = mount(folder.file("bad.ufo", damaged), &[c"limit=member-size=10"]).unwrap();
    assert_eq!(read(&vfs, c"no"), Err((HapiCode::NotFound, "no: no such file in the game".into())));
    assert_eq!(code(read(&vfs, c"units")), HapiCode::IsAFolder);
    assert_eq!(code(read(&vfs, c"bad")), HapiCode::Damaged);
    assert_eq!(code(mount(folder.join("nowhere"), &[])), HapiCode::Io);
    assert_eq!(code(mount(&folder, &[c"limit=entries=5"])), HapiCode::Limit);
    let kingdoms = mount(&folder, &[c"game=takingdoms", c"order=Newest"]).unwrap();
    assert_eq!(code(report(&kingdoms, c"definitions", &[])), HapiCode::NoReport);

    assert_eq!(call(|out| hapi_is_stale(Some(&vfs), out)), Ok(false));
    folder.archive("mod.ufo", &[("units/a.fbi", "modded again")]);
    assert_eq!(call(|out| hapi_is_stale(Some(&vfs), out)), Ok(true));
    assert_eq!(code(read(&vfs, c"units/a.fbi")), HapiCode::Changed);
}

#[test]
fn a_bad_argument_is_an_error() {
    let folder = game();
    let vfs = mount(&folder, &[]).unwrap();
    for option in [c"game", c"game=chess", c"colour=red", c"limit=depth=x", c"language=a/b"] {
        assert_eq!(code(mount(&folder, &[option])), HapiCode::InvalidArgument, "{option:?}");
    }
    assert_eq!(code(read(&vfs, c"caf\xE9")), HapiCode::InvalidArgument);
    // SAFETY: Every function takes NULL.
    let messages = unsafe {
        [
            call(|out| hapi_lookup(None, c"a".as_ptr(), out)).unwrap_err().1,
            call(|out| hapi_lookup(Some(&vfs), ptr::null(), out)).unwrap_err().1,
            call::<HapiFile>(|_| hapi_lookup(Some(&vfs), c"a".as_ptr(), None)).unwrap_err().1,
            call(|out| hapi_reader_read(None, ptr::null_mut(), 1, out)).unwrap_err().1,
        ]
    };
    assert_eq!(messages, ["vfs", "path", "out", "buffer"].map(|name| format!("`{name}` is NULL")));
}

#[test]
fn a_folder_with_no_game_has_no_report_that_would_read_as_an_answer() {
    let folder = TestFolder::new();
    let vfs = mount(folder.file("notes.txt", "notes"), &[c"limit=Depth=9"]).unwrap();
    for (name, arguments) in [
        (c"definitions", &[][..]),
        (c"used-by", &[c"File", c"notes.txt"]),
        (c"grep", &[c"weapon1", c"*"]),
    ] {
        assert_eq!(code(report(&vfs, name, arguments)), HapiCode::NoReport, "{name:?}");
    }
}
