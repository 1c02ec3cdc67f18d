//! What to do about one need: use the target's, take it along, or take it under another name.

use hapi_vfs::File;

use super::Omission;
use super::cargo::Sprite;
use super::gather::{Gathering, Renaming};
use crate::folders::TEXTURES;
use crate::model::{TEAM_COLOURS, data_file, have_same_fields};
use crate::naming::{variants, with_prefix};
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
struct Demand<'a, 'r> {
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
        let need = Demand { reference, holder, there, ours, theirs };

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

    /// Meets the first reference to something. Gives the name to use instead, if there is one.
    fn meet_first(&mut self, need: &Demand<'a, '_>, edits: &mut Edits) -> Result<Option<String>> {
        let (Reference { from, to, .. }, ours) = (need.reference, &need.ours);
        let personal_name = self.personal_name(need);
        let is_supplied = self.is_supplied(&need.theirs);
        match (to.category, ours) {
            (Category::Weapon, Resolution::Section(text))
                if from.category == Category::Unit || !is_supplied =>
            {
                return Ok(self.take_weapon(to, text));
            }
            _ if is_supplied && personal_name.is_none() => {
                let affects_play = matches!(
                    to.category,
                    Category::Model
                        | Category::Script
                        | Category::Feature
                        | Category::MovementClass
                        | Category::Terrain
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
                let new_name = personal_name.and_then(|name| variants(&name).find(is_free));
                self.take_section(to, text, new_name.clone());
                return Ok(new_name);
            }
            (_, Resolution::File(file)) => {
                return Ok(self.take_asset(need, *file, personal_name.as_deref()));
            }
            (_, Resolution::Unusable(..) | Resolution::Missing) => {}
        }
        Ok(None)
    }

    /// The new name of a model or a wreck that belongs to the renamed unit.
    fn personal_name(&self, need: &Demand<'_, '_>) -> Option<String> {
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

    /// Takes a weapon, unless the target has one that differs only in its ID. Gives the name to use
    /// instead, if there is one.
    pub(super) fn take_weapon(&mut self, subject: &Subject, text: &'a Text) -> Option<String> {
        // Slot 0 stands for no weapon, whatever each game calls it.
        let is_no_weapon = text.section().field("ID").is_some_and(|id| id.int() == 0);
        let theirs = self.target.weapons.first().filter(|weapon| weapon.id == Some(0));
        if let Some(theirs) = theirs.filter(|_| is_no_weapon) {
            return (Name(&theirs.name) != Name(subject.name())).then(|| theirs.name.clone());
        }
        for (attempt, name) in variants(subject.name()).enumerate() {
            let new_name = (attempt > 0).then(|| name.clone());
            if self.target.get(Kind::Weapons, &name).is_some_and(|other| {
                self.is_supplied(&Resolution::Section(&other.text))
                    && have_same_fields(other.section(), text.section(), &["ID"])
            }) {
                self.taken.insert(subject.clone(), new_name.clone());
                return new_name;
            }
            let is_anothers = attempt > 0 && self.donor.game.get(Kind::Weapons, &name).is_some();
            if !is_anothers && self.room.take_weapon_name(&name) {
                self.take_section(subject, text, new_name.clone());
                return new_name;
            }
        }
        unreachable!("the variants of a name never end")
    }

    /// Takes a whole file. Gives the name to use instead, if there is one.
    fn take_asset(
        &mut self,
        need: &Demand<'a, '_>,
        file: File<'a>,
        personal_name: Option<&str>,
    ) -> Option<String> {
        let (Reference { to, field, .. }, usual) = (need.reference, need.there.path.clone()?);
        let is_in_the_way = need.theirs.file().is_some() && !need.is_same();
        let can_rename = field.is_some() && !is_named_after_unit(need.reference);
        let new_name = if personal_name.is_some() || is_in_the_way && can_rename {
            let name = personal_name.or(to.file_stem())?;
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
    fn meet_art(&mut self, need: &Demand<'a, '_>) -> Result<Option<String>> {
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

impl Demand<'_, '_> {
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
fn inline_movement(need: &Demand<'_, '_>, class: &Text, edits: &mut Edits) {
    let is_replaced = |key: &str| {
        MOVEMENT_KEYS.iter().chain(&["MovementClass"]).any(|replaced| Name(replaced) == Name(key))
    };
    let fields = need.holder.into_iter().flat_map(|unit| unit.section().fields());
    fields
        .filter(|field| is_replaced(&field.key()))
        .for_each(|field| edits.replace(field.range(), ""));
    let values = class.section().fields_named(MOVEMENT_KEYS).into_iter().flatten();
    let values: Vec<_> =
        values.map(|field| format!("{}={};", field.key(), field.value())).collect();
    if let Some(field) = need.reference.field {
        edits.replace(field.range(), values.join("\r\n\t"));
    }
}
