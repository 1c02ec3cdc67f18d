//! What refers to what, and where each name leads.

mod mentions;
mod needs;
mod table;
mod used_by;
mod value;
mod walk;

use std::borrow::Cow;

use hapi_vfs::File;

use self::mentions::{Mention, Search};
pub use self::needs::{Need, Needs};
use self::table::links_from;
pub(crate) use self::table::{Failure, UNIT_WEAPONS, WEAPON_SOUNDS};
pub use self::used_by::{UsedBy, User};
pub(crate) use self::walk::{Reached, Step, Walk};
use crate::model::{data_file, have_same_fields};
use crate::tdf::Field;
use crate::{Category, Definition, Definitions, Place, Result, Severity, Subject, Text};

/// One name that the game follows, with where it leads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reference<'a> {
    /// Who makes it.
    pub from: Subject,
    /// The key whose value is the name, unless the name is implied or in a binary file.
    pub key: Option<Cow<'a, str>>,
    /// Where it is made, unless the name is built into the executable.
    pub place: Option<Place<'a>>,
    /// What it names.
    pub to: Subject,
    /// What the game finds for it.
    pub resolution: Resolution<'a>,
    /// The field to change to make it lead elsewhere. For art, that is the one that names the file.
    pub(crate) field: Option<Field<'a>>,
    pub(crate) failure: Failure,
}

/// What the game finds for a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Resolution<'a> {
    /// A definition, or a section of a table.
    Section(&'a Text),
    /// A file, or the file that holds the art or the texture.
    File(File<'a>),
    /// A file that is of no use.
    Unusable(File<'a>, Defect),
    /// Nothing.
    Missing,
}

/// Why a file that the game finds is of no use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    /// It has no bytes.
    Empty,
    /// It lacks the entry.
    NoEntry,
    /// It cannot be decoded or parsed, for this reason.
    Damaged(String),
}

impl Reference<'_> {
    /// How much it would matter if it failed. `None` if nothing is known to come of that.
    pub fn severity(&self) -> Option<Severity> {
        self.failure.severity()
    }
}

impl<'a> Resolution<'a> {
    /// Whether the game gets what it asked for.
    pub fn is_resolved(&self) -> bool {
        matches!(self, Resolution::Section(_) | Resolution::File(_))
    }

    /// The file that the game finds, usable or not.
    pub fn file(&self) -> Option<File<'a>> {
        match *self {
            Resolution::Section(text) => Some(text.file()),
            Resolution::File(file) | Resolution::Unusable(file, _) => Some(file),
            Resolution::Missing => None,
        }
    }

    /// Whether both are sections with the same values but for their IDs, or files with the same bytes.
    pub(crate) fn is_like(&self, other: &Resolution<'_>) -> bool {
        match (self.text().zip(other.text()), self.file().zip(other.file())) {
            (Some((a, b)), _) => have_same_fields(a.section(), b.section(), &["ID"]),
            (None, Some((a, b))) => a.entry().has_same_bytes(&b.entry()).unwrap_or(false),
            (None, None) => false,
        }
    }

    /// The section that the game finds.
    pub fn text(&self) -> Option<&'a Text> {
        if let Resolution::Section(text) = self { Some(text) } else { None }
    }
}

impl Definitions {
    /// The names that a definition gives directly. [`needs`](Self::needs) follows them to the end.
    ///
    /// ```
    /// # let vfs = hapi_vfs::Vfs::mount(hapi_testkit::demo())?;
    /// # let game = hapi_defs::Definitions::load(&vfs, &())?;
    /// let commander = game.get(hapi_defs::Kind::Units, "armcom").unwrap();
    /// for reference in game.references(commander)? {
    ///     println!("{}: {:?}", reference.to, reference.resolution.file());
    /// }
    /// # Ok::<(), hapi_defs::Error>(())
    /// ```
    pub fn references<'a>(&'a self, definition: &'a Definition) -> Result<Vec<Reference<'a>>> {
        self.references_of(&definition.into(), &Resolution::Section(&definition.text))
    }

    /// The names that `from` gives, where `holder` is what the game has for it.
    pub fn references_of<'a>(
        &'a self,
        from: &Subject,
        holder: &Resolution<'a>,
    ) -> Result<Vec<Reference<'a>>> {
        let mut references = Vec::new();
        for Mention { link, key, field, place, to } in self.mentions_of(from.category, holder)? {
            let (resolution, failure) = (self.resolve(&to)?, link.failure);
            if resolution.is_resolved() || !matches!(failure, Failure::Harmless) {
                let from = from.clone();
                references.push(Reference { from, key, field, place, to, resolution, failure });
            }
        }
        Ok(references)
    }

    /// The same names, before they are looked up.
    fn mentions_of<'a>(
        &'a self,
        category: Category,
        holder: &Resolution<'a>,
    ) -> Result<Vec<Mention<'a>>> {
        let mut mentions = Vec::new();
        for link in links_from(category) {
            mentions.append(&mut Search { game: self, holder, link }.run()?);
        }
        Ok(mentions)
    }

    /// What the game finds for `subject`. A model, sprites or terrain are parsed the first time.
    pub fn resolve(&self, subject: &Subject) -> Result<Resolution<'_>> {
        if let Some(path) = &subject.path {
            return data_file(self.vfs(), path)
                .map_or(Ok(Resolution::Missing), |file| self.inspect(file, subject));
        }
        Ok(match (subject.category, &subject.name) {
            (Category::Texture, Some(name)) => self
                .loaded
                .assets
                .texture(self.vfs(), name)?
                .map_or(Resolution::Missing, Resolution::File),
            _ => self.section_of(subject).map_or(Resolution::Missing, Resolution::Section),
        })
    }

    /// The terrain of a map, whether or not the game has it.
    pub fn terrain_of(&self, map: &Definition) -> Subject {
        Subject::new(Category::Terrain, map.file.file_name(), &self.vfs().rules().profile)
    }

    /// What the game would make of `file` if it opened it for `subject`.
    pub(crate) fn inspect<'a>(&self, file: File<'a>, subject: &Subject) -> Result<Resolution<'a>> {
        let assets = &self.loaded.assets;
        let contents = match subject.category {
            _ if file.size() == 0 => return Ok(Resolution::Unusable(file, Defect::Empty)),
            Category::Art | Category::Sprites => assets.sprites(file)?,
            Category::Model => assets.model(file)?,
            Category::Terrain => assets.terrain(file)?,
            _ => return Ok(Resolution::File(file)),
        };
        let damage = match (&*contents, &subject.name) {
            (Err(damage), _) => Some(damage),
            (Ok(entries), None) => entries.values().flatten().next(),
            (Ok(entries), Some(name)) => match entries.get(name) {
                Some(damage) => damage.as_ref(),
                None => return Ok(Resolution::Unusable(file, Defect::NoEntry)),
            },
        };
        Ok(damage.map_or(Resolution::File(file), |damage| {
            Resolution::Unusable(file, Defect::Damaged(damage.clone()))
        }))
    }

    fn section_of(&self, subject: &Subject) -> Option<&Text> {
        let (tables, name) = (&self.loaded.tables, subject.name.as_ref()?);
        match subject.category {
            Category::Side => tables.sides.get(name),
            Category::MovementClass => tables.movement_classes.get(name),
            Category::SoundCategory => tables.sound_categories.get(name),
            category => Some(&self.get(category.kind()?, name.as_str())?.text),
        }
    }
}
