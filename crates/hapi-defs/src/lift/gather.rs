//! Following what the lifted things need, as far as the target cannot supply it.

use std::collections::VecDeque;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, GamePath, Progress};
use indexmap::{IndexMap, IndexSet};

use super::cargo::{Cargo, TextPiece};
use super::room::Room;
use super::roots::Donor;
use super::{Carried, Lack, LeftBehind, Omission};
use crate::folders::{FEATURES, MAPS};
use crate::model::{data_file, have_same_fields, unit_path};
use crate::naming::free_unit_name;
use crate::rewrite::Edits;
use crate::shareable::Shareable;
use crate::{
    Category, Definition, Definitions, Error, Kind, Name, Reference, Resolution, Result, Severity,
    Subject, Text,
};

/// The one unit that gets another name.
#[derive(Clone, Copy)]
pub(super) struct Renaming<'a> {
    pub(super) old: &'a str,
    pub(super) new: &'a str,
}

/// A lift as it is being put together.
pub(super) struct Gathering<'a> {
    pub(super) donor: Donor<'a>,
    /// With no target, an empty game stands in.
    pub(super) target: &'a Definitions,
    pub(super) renaming: Option<Renaming<'a>>,
    /// What new files that have no name of their own are named after.
    pub(super) stem: &'a str,
    pub(super) room: Room<'a>,
    pub(super) cargo: Cargo<'a>,
    pub(super) carried: Vec<Carried>,
    pub(super) lacking: IndexMap<Subject, Lack, RandomState>,
    pub(super) left_behind: IndexSet<LeftBehind, RandomState>,
    /// For each thing that is taken, the name to refer to it by, if that is not its own.
    pub(super) taken: HashMap<Subject, Option<String>>,
    /// The new file for the entries that are cut from each file of sprites, or from all textures.
    pub(super) cuts: HashMap<Option<File<'a>>, GamePath>,
    shareable: Shareable,
    pending: VecDeque<Holder<'a>>,
}

/// Something that is taken, and is yet to be asked for its references.
struct Holder<'a> {
    subject: Subject,
    resolution: Resolution<'a>,
    /// Its index among the cargo's texts, if it is one.
    piece: Option<usize>,
}

impl<'a> Gathering<'a> {
    pub(super) fn new(
        donor: Donor<'a>,
        target: &'a Definitions,
        renaming: Option<Renaming<'a>>,
        stem: &'a str,
        shareable: Shareable,
    ) -> Gathering<'a> {
        Gathering {
            donor,
            target,
            renaming,
            stem,
            room: Room::new(target),
            cargo: Cargo::default(),
            carried: Vec::new(),
            lacking: IndexMap::default(),
            left_behind: IndexSet::default(),
            taken: HashMap::default(),
            cuts: HashMap::default(),
            shareable,
            pending: VecDeque::new(),
        }
    }

    pub(super) fn has_target(&self) -> bool {
        !self.target.vfs().sources().is_empty()
    }

    /// Takes what was asked for, but for what the target has. If that leaves nothing, it fails over
    /// the first that was refused.
    pub(super) fn take_roots(&mut self, roots: &[&'a Definition]) -> Result<()> {
        let (vfs, mut refusal) = (self.target.vfs(), None);
        for &root in roots {
            let (subject, text) = (Subject::from(root), self.donor.text_of(root));
            if !self.ours(&subject, &Resolution::Missing)?.is_resolved() {
                refusal.get_or_insert(Error::DotFile(root.file.clone()));
                continue;
            }
            let new_name = self.renaming.map(|unit| unit.new.to_owned());
            let name = new_name.clone().unwrap_or_else(|| root.name.clone());
            let has_file = match root.kind {
                Kind::Units => data_file(vfs, &unit_path(vfs, &Name(name.clone()))).is_some(),
                Kind::Maps => vfs.exists(GamePath::new(MAPS).join(root.file.file_name())),
                Kind::Features | Kind::Weapons => false,
            };
            match self.target.get(root.kind, &name) {
                Some(other)
                    if new_name.is_none() && self.is_same(&subject, text, &other.text)? =>
                {
                    self.leave(&subject, Omission::AlreadyThere);
                }
                _ if root.kind == Kind::Weapons => _ = self.take_weapon(&subject, text),
                None if !has_file => self.take_section(&subject, text, new_name),
                _ => {
                    self.leave(&subject, Omission::NameTaken);
                    let can_rename =
                        root.kind == Kind::Units && roots.len() == 1 && new_name.is_none();
                    let free_name = can_rename.then(|| free_unit_name(vfs, &name));
                    refusal.get_or_insert(Error::AlreadyThere { kind: root.kind, name, free_name });
                }
            }
        }
        refusal.filter(|_| self.carried.is_empty()).map_or(Ok(()), Err)
    }

    /// Whether the target has the same definition, and the same of all that it names.
    fn is_same(&self, subject: &Subject, ours: &'a Text, theirs: &Text) -> Result<bool> {
        let mut is_same = have_same_fields(ours.section(), theirs.section(), &["ID"]);
        for Reference { to, resolution, .. } in
            self.donor.game.references_of(subject, &Resolution::Section(ours))?
        {
            let there = to.moved(to.file_stem().unwrap_or_default(), self.room.profile());
            let ours = self.donor.choose(&to, &resolution);
            is_same =
                is_same && (!ours.is_resolved() || ours.is_like(&self.target.resolve(&there)?));
        }
        Ok(is_same)
    }

    /// Each weapon keeps its ID if that is free.
    pub(super) fn give_ids(&mut self) -> Result<()> {
        let pieces = self.carried.iter_mut().zip(&mut self.cargo.texts);
        let mut weapons: Vec<_> =
            pieces.filter(|(carried, _)| carried.kind == Category::Weapon).collect();
        let (taken, mut kept) = (&self.target.loaded.weapons, HashSet::default());
        weapons.retain(|(_, piece)| {
            let id = piece.text.section().field("ID").and_then(|id| u32::try_from(id.int()).ok());
            !id.is_some_and(|id| {
                id == 0 || taken.is_free(id, self.room.profile()) && kept.insert(id)
            })
        });
        let mut free = self.target.free_weapon_ids().filter(|id| !kept.contains(id));
        for (carried, TextPiece { text, edits, .. }) in weapons {
            let id = free.next().ok_or_else(|| Error::NoFreeId(carried.name.clone()))?;
            let closing_brace = text.section().range().end - 1;
            match text.section().field("ID") {
                Some(field) => edits.replace(field.value_range(), id),
                None => edits.replace(closing_brace..closing_brace, format_args!("\tID={id};\r\n")),
            }
            carried.new_id = Some(id);
        }
        Ok(())
    }

    /// Follows the references of all that is taken, to their end.
    pub(super) fn follow(&mut self, progress: &dyn Progress) -> Result<()> {
        while let Some(Holder { subject, resolution, piece }) = self.pending.pop_front() {
            progress.proceed()?;
            let take_edits = |index: usize| std::mem::take(&mut self.cargo.texts[index].edits);
            let mut edits = piece.map(take_edits).unwrap_or_default();
            for reference in self.donor.game.references_of(&subject, &resolution)? {
                self.meet(&reference, resolution.text(), &mut edits)?;
            }
            if let Some(index) = piece {
                self.cargo.texts[index].edits = edits;
            }
        }
        Ok(())
    }

    /// Makes a definition a file of its own.
    pub(super) fn take_section(
        &mut self,
        subject: &Subject,
        text: &'a Text,
        new_name: Option<String>,
    ) {
        let (profile, mut edits) = (self.room.profile(), Edits::default());
        let name = new_name.as_deref().unwrap_or(subject.name());
        let path = match subject.category {
            Category::Unit => unit_path(self.target.vfs(), &Name(name.to_owned())),
            Category::Map => GamePath::new(MAPS).join(text.file().name()),
            Category::Weapon => self.room.take_path(&profile.folders.weapons, name, "tdf"),
            _ => self.room.take_path(&format!("{FEATURES}/lifted"), name, "tdf"),
        };
        let is_whole_file = matches!(subject.category, Category::Unit | Category::Map);
        let unit_name = text.section().field("UnitName").filter(|_| is_whole_file);
        if let Some(name) = &new_name {
            edits.replace(
                unit_name.map_or(text.section().name_range(), |field| field.value_range()),
                name,
            );
        }
        self.taken.insert(subject.clone(), new_name.clone());
        let (kind, name) = (subject.category, subject.name().to_owned());
        self.carried.push(Carried { kind, name, new_name, new_id: None });
        self.enter(subject, Resolution::Section(text), Some(self.cargo.texts.len()));
        self.cargo.texts.push(TextPiece { path, text, is_whole_file, edits });
    }

    pub(super) fn take_file(&mut self, path: GamePath, file: File<'a>) {
        if self.room.reserve(&path) {
            self.cargo.files.push((path, file));
        }
    }

    pub(super) fn enter(
        &mut self,
        subject: &Subject,
        resolution: Resolution<'a>,
        piece: Option<usize>,
    ) {
        self.pending.push_back(Holder { subject: subject.clone(), resolution, piece });
    }

    /// What the source has for `subject`, unless that may not be handed on.
    pub(super) fn ours(&self, subject: &Subject, found: &Resolution<'a>) -> Result<Resolution<'a>> {
        let chosen = self.donor.choose(subject, found);
        let is_shareable = chosen.file().map_or(Ok(true), |file| self.shareable.takes(file))?;
        Ok(if is_shareable { chosen } else { Resolution::Missing })
    }

    /// Whether the target has something that it keeps, even if the favoured add-on is removed.
    pub(super) fn is_supplied(&self, theirs: &Resolution<'_>) -> bool {
        let favourite = self.donor.favourite.map(|source| Name(source.name()));
        theirs.is_resolved() && theirs.file().map(|file| Name(file.source().name())) != favourite
    }

    pub(super) fn leave(&mut self, subject: &Subject, reason: Omission) {
        self.left_behind.insert(LeftBehind {
            kind: subject.category,
            name: subject.to_string(),
            reason,
        });
    }

    /// Records a need that neither game meets. `there` is what the target is going to look for.
    pub(super) fn lack(&mut self, reference: &Reference<'_>, there: Subject) {
        let Reference { from, to, .. } = reference;
        let severity = reference.severity().unwrap_or(Severity::Note);
        let (kind, name, needed_by) = (to.category, to.to_string(), from.to_string());
        let lack = Lack { kind, name, needed_by, severity, subject: there };
        let known = self.lacking.entry(to.clone()).or_insert_with(|| lack.clone());
        if severity < known.severity {
            *known = lack;
        }
    }
}
