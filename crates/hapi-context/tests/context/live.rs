use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};
use std::{ptr, thread};

use hapi_context::{Cached, Live, Snapshot};
use hapi_testkit::TestFolder;
use hapi_vfs::Vfs;
use rayon::prelude::*;

fn game() -> TestFolder {
    let folder = TestFolder::new();
    folder.archive("totala1.hpi", &[("weapons/lasers.tdf", "[LASER] { ID=7; }")]);
    folder
}

/// What each of 32 threads gets, when all ask at the same moment.
fn at_once<T: Send>(ask: impl Fn() -> T + Sync) -> Vec<T> {
    let start = Barrier::new(32);
    thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| (start.wait(), ask()).1);
        Vec::from_iter((0..32).map(spawn)).into_iter().map(|own| own.join().unwrap()).collect()
    })
}

#[test]
fn requests_at_once_after_a_change_share_one_mount_and_one_check() {
    let folder = game();
    let live: Live = Live::new(Vfs::builder(&folder));
    let before = live.current().unwrap();
    assert!(Arc::ptr_eq(&before, &live.current().unwrap()));

    folder.file("notes.txt", "new");
    let mounts = AtomicUsize::new(0);
    let snapshots = at_once(|| {
        let snapshot = live.current_with(|builder| {
            mounts.fetch_add(1, Ordering::Relaxed);
            builder.mount().map(Snapshot::from)
        });
        snapshot.unwrap()
    });
    assert_eq!(mounts.into_inner(), 1);
    assert!(snapshots.iter().all(|snapshot| snapshot.vfs().is_file("notes.txt")));
    let checks = at_once(|| snapshots[0].check(&()).unwrap());
    assert!(checks.iter().all(|check| ptr::eq(*check, snapshots[31].check_if_done().unwrap())));
}

#[test]
fn requests_at_once_share_one_plan_of_a_fix() {
    let snapshot = Snapshot::from(Vfs::mount(hapi_testkit::demo()).unwrap());
    let plans = at_once(|| snapshot.fix(&()).unwrap());
    assert!(!plans[0].is_empty() && plans.iter().all(|plan| ptr::eq(*plan, plans[0])));
}

#[test]
fn a_value_is_made_once_and_a_failure_is_not_kept() {
    let (cached, makers) = (Cached::default(), AtomicUsize::new(0));
    assert_eq!(cached.get_or_try(|| Err("cancelled")), Err("cancelled"));
    let values = at_once(|| *cached.get_or_make(|| makers.fetch_add(1, Ordering::Relaxed)));
    assert_eq!((values, makers.into_inner()), (vec![0; 32], 1));
}

#[test]
fn rayon_workers_can_ask_without_a_deadlock() {
    let folder = game();
    let live: Live = Live::new(Vfs::builder(&folder));
    let weapons = |_| live.current().unwrap().check(&()).unwrap().loaded.unwrap().weapons;
    assert_eq!((0..64).into_par_iter().map(weapons).sum::<usize>(), 64);
}
