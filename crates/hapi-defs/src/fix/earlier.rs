//! The fixes that a game already has, and what they gave.

use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, Source, SourceId};

use super::name::DEFAULT_NAME;
use super::seal;
use crate::model::has_extension;
use crate::rewrite::Edits;
use crate::tdf::{self, Document};
use crate::{Definitions, Name, Slot};

/// The numbers that a fix may change in its copy of a file.
const CHANGED_KEYS: [&str; 3] = ["ID", "MENU", "BUTTON"];

/// A mounted archive that is a fix.
pub(crate) struct Earlier<'a> {
    pub(crate) source: &'a Source,
    /// Whether it is certain to hold nothing of the user's own.
    pub(super) is_disposable: bool,
}

/// Every fix in the game, in priority order.
pub(crate) fn find<'a>(game: &'a Definitions) -> Vec<Earlier<'a>> {
    let archives = game.vfs().sources().iter().filter(|source| source.archive().is_some());
    let sealed = |source: &'a Source| {
        seal::fits(source.tree()).then_some(Earlier { source, is_disposable: true })
    };
    archives.filter_map(|source| sealed(source).or_else(|| unsealed(game, source))).collect()
}

/// A fix without a seal is known by what it does. It holds weapon files alone, and has moved a
/// weapon to an ID that a fix would give. Under any name but the default one, each of its files also
/// has to override another, and the ID that the weapon left has to be a rival's.
fn unsealed<'a>(game: &'a Definitions, source: &'a Source) -> Option<Earlier<'a>> {
    let (vfs, weapons, profile) = (game.vfs(), &game.loaded.weapons, &game.vfs().rules().profile);
    let folder = Name(profile.folders.weapons.as_str());
    let is_weapons = |file: File<'_>| {
        let parent = file.entry().names_upward().nth(1);
        has_extension(file, "tdf") && parent.is_some_and(|parent| Name(parent) == folder)
    };
    if !vfs.files_of(source).all(is_weapons) {
        return None;
    }
    let with_original =
        |file| Some((Blanked::of(file)?, file.overridden().next().and_then(Blanked::of)));
    let files: Vec<_> = vfs.files_of(source).map(with_original).collect::<Option<_>>()?;
    let (mut given, mut left) = (HashSet::default(), Vec::new());
    for (copy, original) in &files {
        let old_ids =
            original.iter().flat_map(|original| &original.numbers).collect::<HashSet<_>>();
        let new_ids = HashSet::from_iter(&copy.numbers);
        given.extend(new_ids.difference(&old_ids).flat_map(|&&id| u32::try_from(id)));
        left.extend(old_ids.difference(&new_ids).flat_map(|&&id| u32::try_from(id)));
    }
    let gave_as_fix = weapons.ids_before_free(profile).any(|id| given.contains(&id));
    let ended_clash = files.iter().all(|(_, original)| original.is_some())
        && left.iter().any(|id| *id > 0 && weapons.slots.contains_key(id));
    let is_mere_copy = |(copy, original): &(Blanked, Option<Blanked>)| {
        original.as_ref().is_some_and(|original| original.rest == copy.rest)
    };
    let is_disposable =
        has_default_name(source) && !files.is_empty() && files.iter().all(is_mere_copy);
    let is_fix = is_disposable || gave_as_fix && (has_default_name(source) || ended_clash);
    is_fix.then_some(Earlier { source, is_disposable })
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
        let fields =
            document.root().sections().flat_map(|section| section.fields_named(CHANGED_KEYS));
        let blank = |field: tdf::Field<'_>| {
            edits.replace(field.int_range(), "");
            field.int()
        };
        let numbers = fields.flatten().map(blank).collect();
        Some(Blanked { rest: edits.apply(&bytes), numbers })
    }
}

/// Every ID and slot that the earlier fixes hold. A new fix gives the same ones where it can.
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
        for weapon in game.loaded.weapons.all.iter().filter(|weapon| is_in_fix(weapon.text.file()))
        {
            given.ids.entry(weapon.name.clone()).or_default().extend(weapon.slot());
        }
        for entry in game.downloads().iter().filter(|entry| is_in_fix(entry.text.file())) {
            let key = (entry.builder.clone(), entry.unit.clone());
            given.slots.entry(key).or_default().push(entry.slot);
        }
        // Sorted, they go to the same entries each time, even if a unit has several on one builder.
        given.slots.values_mut().for_each(|slots| slots.sort_unstable());
        given
    }
}
