//! The fixes that a game already has, and what they gave.

use foldhash::HashMap;
use hapi_vfs::{File, Profile, Source, SourceId};

use super::{DEFAULT_NAME, seal};
use crate::model::has_extension;
use crate::rewrite::Edits;
use crate::tdf::{self, Document};
use crate::{Definitions, Name, Slot};

/// The numbers that a fix may change in its copy of a file.
const CHANGED_KEYS: [&str; 3] = ["ID", "MENU", "BUTTON"];

/// A mounted archive that is a fix.
pub(crate) struct Earlier<'a> {
    pub(crate) source: &'a Source,
    pub(super) seal: Option<String>,
    /// Whether it is certain to hold nothing of the user's own.
    pub(super) is_disposable: bool,
}

/// Every fix in the game, in priority order.
pub(crate) fn find(game: &Definitions) -> Vec<Earlier<'_>> {
    let archives = game.vfs().sources().iter().filter(|source| source.archive().is_some());
    let sealed = |source: &Source| seal::read(source.tree());
    archives
        .filter_map(|source| match sealed(source) {
            seal @ Some(_) => Some(Earlier { source, seal, is_disposable: true }),
            None => unsealed(game, source),
        })
        .collect()
}

/// A fix with no seal holds weapon files alone. They are copies that take weapons out of the way of
/// others. If their originals have changed, it is known by its name and by the IDs that it gave.
fn unsealed<'a>(game: &'a Definitions, source: &'a Source) -> Option<Earlier<'a>> {
    let (vfs, weapons) = (game.vfs(), &game.loaded.weapons);
    let folder = Name(vfs.rules().profile.folders.weapons.as_str());
    let is_weapons = |file: File<'_>| {
        let top = file.entry().names_upward().nth(1);
        has_extension(file, "tdf") && top.is_some_and(|top| Name(top) == folder)
    };
    if vfs.files_of(source).next().is_none() || !vfs.files_of(source).all(is_weapons) {
        return None;
    }
    let left_ids = |file: File<'_>| {
        let (ours, theirs) = (Blanked::of(file)?, Blanked::of(file.overridden().next()?)?);
        let changed = theirs.numbers.into_iter().zip(ours.numbers).filter(|(old, new)| old != new);
        (ours.rest == theirs.rest).then(|| changed.map(|(old, _)| old).collect::<Vec<_>>())
    };
    let left_ids: Option<Vec<_>> = vfs.files_of(source).map(left_ids).collect();
    let has_rival =
        |id: &i32| u32::try_from(*id).is_ok_and(|id| id > 0 && weapons.slots.contains_key(&id));
    let avoids_clash = left_ids.iter().flatten().flatten().any(has_rival);
    let is_highest = |id: i32| {
        let is_free = |id| weapons.is_free(id, &vfs.rules().profile);
        u32::try_from(id).is_ok_and(|id| !(id..=Profile::STOCK_MAX_WEAPON_ID).skip(1).any(is_free))
    };
    let mut ids = vfs.files_of(source).filter_map(Blanked::of).flat_map(|file| file.numbers);
    let is_disposable = has_default_name(source) && left_ids.is_some();
    let is_fix = is_disposable || avoids_clash || has_default_name(source) && ids.any(is_highest);
    is_fix.then_some(Earlier { source, seal: None, is_disposable })
}

pub(super) fn has_default_name(source: &Source) -> bool {
    Name(source.name().trim_start_matches('!')) == Name(DEFAULT_NAME)
}

/// A file without the numbers that a fix may change, and those numbers.
pub(crate) struct Blanked {
    pub(crate) rest: Vec<u8>,
    numbers: Vec<i32>,
}

impl Blanked {
    pub(crate) fn of(file: File<'_>) -> Option<Blanked> {
        let bytes = (file.size() <= tdf::MAX_LEN as u64).then(|| file.read())?.ok()?;
        let (document, mut edits) = (Document::parse_partly(&bytes), Edits::default());
        let fields = document.root().sections().flat_map(|own| own.fields_named(CHANGED_KEYS));
        let blank = |field: tdf::Field<'_>| {
            edits.replace(field.int_range(), "");
            field.int()
        };
        let numbers = fields.flatten().map(blank).collect();
        Some(Blanked { rest: edits.apply(&bytes), numbers })
    }
}

/// The IDs and the slots in some fixes, which include those that they gave.
#[derive(Default)]
pub(super) struct Given {
    pub(super) ids: HashMap<Name, Vec<u32>>,
    /// By builder and unit.
    pub(super) slots: HashMap<(Name, Name), Vec<Slot>>,
}

impl Given {
    pub(super) fn by(game: &Definitions, fixes: &[SourceId]) -> Given {
        let is_in_fix = |file: File<'_>| fixes.contains(&file.source().id());
        let mut given = Given::default();
        for weapon in game.loaded.weapons.all.iter().filter(|own| is_in_fix(own.text.file())) {
            given.ids.entry(weapon.name.clone()).or_default().extend(weapon.slot());
        }
        for entry in game.downloads().iter().filter(|own| is_in_fix(own.text.file())) {
            let key = (entry.builder.clone(), entry.unit.clone());
            given.slots.entry(key).or_default().push(entry.slot);
        }
        given
    }
}
