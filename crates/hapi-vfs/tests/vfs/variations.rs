//! Other games from one snapshot, and the baseline that additions are judged against.

use hapi_vfs::Archive;
use hapi_vfs::report::Preflight;

use super::*;

fn in_memory(text: &str) -> Archive {
    Archive::from_bytes(signed(text)).unwrap()
}

fn preflight(vfs: &Vfs) -> Preflight {
    Preflight::of(vfs, &()).unwrap().unwrap()
}

#[test]
fn a_variation_needs_nothing_from_the_disk() {
    let folder = game(&["a.ufo", "b.ufo", "c.ufo", "old/d.ufo"]);
    let vfs = mount(&folder);
    drop(folder);
    let varied = (vfs.vary().without(vfs.sources()[0].id()).without(vfs.sources()[1].id()))
        .without(vfs.skipped()[0].id())
        .with_archive("C.ufo", in_memory("new"));
    let varied = varied.mount().unwrap();
    assert_eq!((source_names(&varied), skip_codes(&varied)), (vec!["b.ufo", "C.ufo"], vec![]));
    assert_eq!(source_names(&vfs), ["disk", "a.ufo", "b.ufo", "c.ufo"]);
}

#[test]
fn a_mount_needs_no_disk() {
    let builder = Vfs::in_memory().with_archive("a.hpi", in_memory("base"));
    let vfs = builder.with_archive("z.ufo", in_memory("mod")).mount().unwrap();
    assert_eq!(texts(&vfs, SHARED), ["mod", "base"]);
    assert!(!vfs.is_stale());
}

#[test]
fn the_baseline_lacks_the_installed_copy_of_an_addition_in_any_case() {
    let folder = game(&["a.ufo", "mod.ufo"]);
    assert!(Preflight::baseline(&mount(&folder)).unwrap().is_none());
    for name in ["mod.ufo", "MOD.ufo"] {
        let vfs = Vfs::builder(&folder).with_archive(name, in_memory("new")).mount().unwrap();
        assert_eq!(source_names(&Preflight::baseline(&vfs).unwrap().unwrap()), ["disk", "a.ufo"]);
    }
}

#[test]
fn the_prediction_is_what_copying_the_file_gives_on_this_disk() {
    for name in ["mod.ufo", "MOD.ufo", "mod.uFo", "other.ufo"] {
        let (folder, downloads) = (game(&["Mod.ufo", "z.ufo"]), game(&[name]));
        let predicted = Vfs::builder(&folder).with(downloads.join(name)).mount().unwrap();
        let (addition, order) =
            (preflight(&predicted).additions.remove(0), texts(&predicted, SHARED));

        std::fs::copy(downloads.join(name), folder.join(name)).unwrap();
        assert_eq!(order, texts(&mount(&folder), SHARED));
        assert_eq!(addition.replaces, order.len() == 2);
        assert_eq!(addition.stays_beside.is_some(), order.len() == 3 && name != "other.ufo");
    }
}

#[test]
fn an_hpi_that_replaces_its_namesake_pushes_nothing_out() {
    let folder = game(&["z.hpi"]);
    for slot in 0..10 {
        folder.file(format!("m{slot}.hpi"), v1([]));
    }
    for (name, pushed) in [("m0.hpi", vec![]), ("a.hpi", vec!["m9.hpi"])] {
        let vfs = Vfs::builder(&folder).with_archive(name, in_memory("")).mount().unwrap();
        let origins = preflight(&vfs).pushed_past_slot_ten;
        assert_eq!(origins.iter().map(|origin| &origin.source).collect::<Vec<_>>(), pushed);
    }
}
