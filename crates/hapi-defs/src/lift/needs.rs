//! What to do about one need: use the target's, take it along, or take it under another name.

use hapi_vfs::File;

use super::Omission;
use super::cargo::Sprite;
use super::gather::{Gathering, Renaming};
use super::room::{variants, with_prefix};
use crate::model::{TEAM_COLOURS, TEXTURES, data_file, have_same_fields};
use crate::rewrite::Edits;
use crate::{Category, Kind, Name, Reference, Resolution, Result, Subject, Text};

/// What the game reads from a movement class or, for a unit that has none, from the unit.
const MOVEMENT_KEYS: [&str; 8] = [
    "FootprintX",
    "FootprintZ",
    "MaxWaterDepth",
    "MinWaterDepth",
    "MaxSlope",
    "BadSlope",
    "MaxWaterSlope",
    "BadWaterSlope",
];

/// One reference, with what each game has for it.
struct Need<'a, 'r> {
    reference: &'r Reference<'a>,
    /// The section that makes the reference.
    holder: Option<&'a Text>,
    /// What the target looks for.
    there: Subject,
    ours: Resolution<'a>,
    theirs: Resolution<'a>,
}

impl<'a> Gathering<'a> {
    /// Sees to it that `reference` leads somewhere in the target, with `edits` to its holder.
    pub(super) fn meet(
        &mut self,
        reference: &Reference<'a>,
        holder: Option<&'a Text>,
        edits: &mut Edits,
    ) -> Result<()> {
        let Reference { from, to, field, .. } = reference;
        if (from.category, to.category) == (Category::Unit, Category::Art) {
            // Whether a unit needs this picture depends on the buttons that it gets.
            return Ok(());
        }
        let stem = to.file_stem().unwrap_or_default();
        let implied = self.renaming.filter(|_| is_named_after_unit(reference)).map(|unit| {
            with_prefix(stem, unit.old, unit.new).unwrap_or_else(|| unit.new.to_owned())
        });
        let there = to.moved(implied.as_deref().unwrap_or(stem), self.room.profile());
        let (ours, theirs) = (self.ours(to, &reference.resolution)?, self.target.resolve(&there)?);
        let need = Need { reference, holder, there, ours, theirs };

        let new_name = match self.taken.get(to).filter(|_| implied.is_none()) {
            _ if !need.ours.is_resolved() => {
                if !need.theirs.is_resolved() {
                    self.lack(reference, need.there);
                }
                None
            }
            // Art is looked at each time, since each feature has its own shadows in that file.
            _ if to.category == Category::Art => self.meet_art(&need)?,
            Some(new_name) => new_name.clone(),
            None => self.meet_first(&need, edits)?,
        };
        if let Some((field, name)) = field.zip(new_name) {
            edits.replace(field.value_range(), name);
        }
        Ok(())
    }

    /// Gives the name to use instead, if there is one.
    fn meet_first(&mut self, need: &Need<'a, '_>, edits: &mut Edits) -> Result<Option<String>> {
        let (Reference { from, to, .. }, ours) = (need.reference, &need.ours);
        let own_name = self.own_name(need);
        let is_supplied = self.is_supplied(&need.theirs);
        match (to.category, ours) {
            (Category::Weapon, Resolution::Section(text))
                if from.category == Category::Unit || !is_supplied =>
            {
                return Ok(self.take_weapon(to, text));
            }
            _ if is_supplied && own_name.is_none() => {
                let affects_play = matches!(
                    to.category,
                    Category::Model
                        | Category::Script
                        | Category::Feature
                        | Category::MovementClass
                );
                if affects_play && !need.is_same() {
                    self.leave(&need.there, Omission::Differs);
                }
            }
            (Category::MovementClass, Resolution::Section(class)) if self.has_target() => {
                inline_movement(need, class, edits);
                self.leave(to, Omission::Inlined);
            }
            (Category::MovementClass | Category::SoundCategory, _) => {
                self.leave(to, Omission::InSharedTable);
                if !self.has_target() {
                    self.taken.insert(to.clone(), None);
                    self.enter(to, ours.clone(), None);
                }
            }
            (Category::Texture, Resolution::File(file)) => self.take_texture(to, *file),
            (_, Resolution::Section(text)) => {
                let is_free = |name: &String| self.target.get(Kind::Features, name).is_none();
                let new_name = own_name.and_then(|name| variants(&name).find(is_free));
                self.take_section(to, text, new_name.clone());
                return Ok(new_name);
            }
            (_, Resolution::File(file)) => {
                return Ok(self.take_asset(need, *file, own_name.as_deref()));
            }
            (_, Resolution::Unusable(..) | Resolution::Missing) => {}
        }
        Ok(None)
    }

    /// The new name of a model or a wreck that belongs to the renamed unit.
    fn own_name(&self, need: &Need<'_, '_>) -> Option<String> {
        let (Renaming { old, new }, Reference { from, to, .. }) = (self.renaming?, need.reference);
        let is_shared = self.is_supplied(&need.theirs)
            && need.is_same()
            && (to.category == Category::Model || need.has_one_author());
        if !matches!(to.category, Category::Model | Category::Feature)
            || is_named_after_unit(need.reference)
            || is_shared
        {
            return None;
        }
        let name = to.file_stem().unwrap_or(to.name());
        let is_its_model = (from.category, to.category) == (Category::Unit, Category::Model);
        let source = need.ours.file().map(|file| file.source().id());
        let is_of_its_addon = source == self.donor.favourite.map(|addon| addon.id());
        let has_namesake = need.theirs.is_resolved();
        let renamed = with_prefix(name, old, new);
        renamed.or_else(|| {
            (has_namesake && (is_its_model || is_of_its_addon)).then(|| name.to_owned())
        })
    }

    /// A weapon is the target's if only their IDs differ.
    pub(super) fn take_weapon(&mut self, subject: &Subject, text: &'a Text) -> Option<String> {
        let (theirs, donor) = (&self.target.loaded.weapons, self.donor.game);
        let none_there = self.target.weapons.first().filter(|weapon| weapon.id == Some(0));
        if let Some(none) =
            none_there.filter(|_| text.section().field("ID").is_some_and(|id| id.int() == 0))
        {
            return (Name(&none.name) != Name(subject.name())).then(|| none.name.clone());
        }
        for (attempt, name) in variants(subject.name()).enumerate() {
            let new_name = (attempt > 0).then(|| name.clone());
            if self.target.get(Kind::Weapons, &name).is_some_and(|other| {
                self.is_supplied(&Resolution::Section(&other.text))
                    && have_same_fields(other.section(), text.section(), "ID")
            }) {
                self.taken.insert(subject.clone(), new_name.clone());
                return new_name;
            }
            let is_taken = theirs.all.iter().any(|other| other.name == Name(&name))
                || attempt > 0 && donor.get(Kind::Weapons, &name).is_some()
                || self.carried.iter().any(|other| other.new_name.as_ref() == Some(&name));
            if !is_taken {
                self.take_section(subject, text, new_name.clone());
                return new_name;
            }
        }
        unreachable!("the variants of a name never end")
    }

    fn take_asset(
        &mut self,
        need: &Need<'a, '_>,
        file: File<'a>,
        own_name: Option<&str>,
    ) -> Option<String> {
        let (Reference { to, field, .. }, usual) = (need.reference, need.there.path.clone()?);
        let is_in_the_way = need.theirs.file().is_some() && !need.is_same();
        let can_rename = field.is_some() && !is_named_after_unit(need.reference);
        let new_name = if own_name.is_some() || is_in_the_way && can_rename {
            let name = own_name.or(to.file_stem())?;
            let path = self.room.take_path(
                to.category.folder(self.room.profile()),
                name,
                usual.extension()?,
            );
            self.cargo.files.push((path.clone(), file));
            Some(path.file_stem().to_owned())
        } else if is_in_the_way {
            self.leave(&need.there, Omission::Differs);
            return None;
        } else {
            self.take_file(usual, file);
            None
        };
        if self.renaming.is_none() || !is_named_after_unit(need.reference) {
            self.taken.insert(to.clone(), new_name.clone());
        }
        self.enter(to, Resolution::File(file), None);
        new_name
    }

    /// A whole file of textures could hide others of the target's, so they are cut out one by one.
    fn take_texture(&mut self, subject: &Subject, file: File<'a>) {
        self.taken.insert(subject.clone(), None);
        if Name(file.name()) == Name(TEAM_COLOURS) {
            return self.leave(subject, Omission::InSharedTable);
        }
        let path = self
            .cuts
            .entry(None)
            .or_insert_with(|| self.room.take_path(TEXTURES, self.stem, "gaf"));
        self.cargo.add_sprite(path.clone(), Sprite::of(file, subject.name()));
    }

    /// A file of sprites comes whole, unless the target has another of its name.
    fn meet_art(&mut self, need: &Need<'a, '_>) -> Result<Option<String>> {
        let (to, Some(file), Some(path)) = (&need.reference.to, need.ours.file(), &need.there.path)
        else {
            return Ok(None);
        };
        if self.is_supplied(&need.theirs) {
            return Ok(None);
        }
        if data_file(self.target.vfs(), path).is_none() || need.is_same() {
            self.take_file(path.clone(), file);
            return Ok(None);
        }
        let name = format!("{}_{}", path.file_stem(), self.stem);
        let folder = to.category.folder(self.room.profile());
        let path = self
            .cuts
            .entry(Some(file))
            .or_insert_with(|| self.room.take_path(folder, &name, "gaf"));
        // A feature's shadow and its ways to die are in the same file as its picture.
        let fields = need.holder.into_iter().flat_map(|text| text.section().fields());
        let others = fields.filter(|field| Name(field.key()).strip_prefix("seqname").is_some());
        for entry in others.map(|field| field.value()).chain([to.name().into()]) {
            self.cargo.add_sprite(path.clone(), Sprite::of(file, &entry));
        }
        Ok(Some(path.file_stem().to_owned()))
    }
}

impl Need<'_, '_> {
    fn is_same(&self) -> bool {
        self.ours.is_like(&self.theirs)
    }

    /// Whether both games have it from an archive of one name. Two authors' wrecks may well have the
    /// same text, and yet lead to two models.
    fn has_one_author(&self) -> bool {
        let [ours, theirs] = [&self.ours, &self.theirs]
            .map(|found| found.file().map(|file| Name(file.source().name())));
        ours == theirs
    }
}

/// Whether the game makes the path from a unit's name, so that no field can point elsewhere.
fn is_named_after_unit(Reference { from, key, .. }: &Reference<'_>) -> bool {
    from.category == Category::Unit && key.as_ref().is_none_or(|key| Name(key) == Name("UnitName"))
}

/// Puts the values of `class` in the place of a unit's `MovementClass`, and drops its own.
fn inline_movement(need: &Need<'_, '_>, class: &Text, edits: &mut Edits) {
    let is_replaced = |key: &str| {
        MOVEMENT_KEYS.iter().chain(&["MovementClass"]).any(|own| Name(own) == Name(key))
    };
    let fields = need.holder.into_iter().flat_map(|unit| unit.section().fields());
    fields
        .filter(|field| is_replaced(&field.key()))
        .for_each(|field| edits.replace(field.range(), ""));
    let values = class.section().fields_named(MOVEMENT_KEYS).into_iter().flatten();
    let values: Vec<_> =
        values.map(|field| format!("{}={};", field.key(), field.value())).collect();
    need.reference
        .field
        .iter()
        .for_each(|field| edits.replace(field.range(), values.join("\r\n\t")));
}
