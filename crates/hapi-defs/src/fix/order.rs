//! What the plans for weapons and for buttons have in common.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use hapi_vfs::File;

/// An ID or a slot for each item of `earlier`: the first that it had and no other keeps, or else the
/// next that is left of `free`.
pub(super) fn assign<T: Copy + Eq + Hash>(
    earlier: impl Iterator<Item = impl Iterator<Item = T>>,
    mut free: impl Iterator<Item = T>,
) -> Vec<Option<T>> {
    let mut taken = HashSet::default();
    let kept: Vec<_> = earlier.map(|mut had| had.find(|&old| taken.insert(old))).collect();
    kept.into_iter().map(|old| old.or_else(|| free.find(|new| !taken.contains(new)))).collect()
}

/// The files that the fix has to hold, in load order, given every section with the slot that it is
/// to fill, and the files that are `changed`.
///
/// An override is listed in its new archive's place, so its sections load earlier than they did.
/// Whatever they used to load after, in the same slot, has to come along to stay ahead of them.
pub(super) fn files_to_hold<'a, Slot: Eq + Hash>(
    sections: impl Iterator<Item = (File<'a>, Option<Slot>)>,
    changed: impl Iterator<Item = File<'a>>,
    in_reach: impl Fn(File<'_>) -> bool,
) -> Vec<File<'a>> {
    let (mut in_load_order, mut previous_in_slot) = (Vec::new(), HashMap::default());
    let mut follows = HashMap::<File<'_>, Vec<File<'a>>>::default();
    for (file, slot) in sections {
        in_load_order.push(file);
        if let Some(previous) = slot.and_then(|slot| previous_in_slot.insert(slot, file)) {
            follows.entry(file).or_default().push(previous);
        }
    }
    let (mut pending, mut held) = (Vec::from_iter(changed), HashSet::default());
    while let Some(file) = pending.pop() {
        if in_reach(file) && held.insert(file) {
            pending.extend(follows.remove(&file).unwrap_or_default());
        }
    }
    in_load_order.retain(|file| held.remove(file));
    in_load_order
}
