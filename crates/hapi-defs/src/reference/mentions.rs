//! Finding the names that a section or a file gives, by the rows of the table.

use std::borrow::Cow;

use hapi_formats::ota::{self, Schema};
use hapi_formats::tnt;
use hapi_vfs::{File, Profile};

use super::Resolution;
use super::table::{Link, Names};
use crate::model::{data_file, short_name};
use crate::tdf::Field;
use crate::{Category, Definitions, Name, Place, Result, Subject, Text};

/// The entries of `anims/fx.gaf` that the executable asks for by name.
const BUILT_IN_EFFECTS: [&str; 9] = [
    "alfboom1",
    "h2oboom2",
    "lavasplash",
    "explosion",
    "explode2",
    "explode3",
    "explode4",
    "explode5",
    "nuke1",
];

/// A name as it is given, before it is looked up.
pub(crate) struct Mention<'a> {
    pub(super) link: &'static Link,
    pub(super) key: Option<Cow<'a, str>>,
    pub(super) field: Option<Field<'a>>,
    pub(super) place: Option<Place<'a>>,
    pub(super) to: Subject,
}

pub(crate) type Find = for<'a> fn(&Search<'a, '_>) -> Result<Vec<Mention<'a>>>;

/// One row of the table, applied to one holder of references.
pub(crate) struct Search<'a, 's> {
    pub(super) game: &'a Definitions,
    pub(super) holder: &'s Resolution<'a>,
    pub(super) link: &'static Link,
}

impl<'a> Search<'a, '_> {
    pub(super) fn run(&self) -> Result<Vec<Mention<'a>>> {
        let fields = |keys: &'static [&str]| keys.iter().filter_map(|key| self.field(key));
        Ok(match self.link.names {
            Names::Present(keys) => fields(keys).map(|field| self.by(field)).collect(),
            Names::Filled(keys) => {
                fields(keys).filter(is_filled).map(|field| self.by(field)).collect()
            }
            Names::Unless(keys, word) => {
                let is_name =
                    |field: &Field<'_>| is_filled(field) && Name(field.value()) != Name(word);
                fields(keys).filter(is_name).map(|field| self.by(field)).collect()
            }
            Names::FirstOf(keys) => {
                let short = |field| Mention {
                    to: self.subject(short_name(field).as_str()),
                    ..self.by(field)
                };
                fields(keys).take(1).map(short).collect()
            }
            Names::Pair(file, entry) => self.pair(file, entry).into_iter().collect(),
            Names::Fixed(names) => {
                names.iter().map(|name| self.implied(self.subject(name))).collect()
            }
            Names::Found(find) => find(self)?,
        })
    }

    fn text(&self) -> Option<&'a Text> {
        self.holder.text()
    }

    fn field(&self, key: &str) -> Option<Field<'a>> {
        self.text()?.section().field(key)
    }

    fn profile(&self) -> &'a Profile {
        &self.game.vfs().rules().profile
    }

    fn subject(&self, name: &str) -> Subject {
        Subject::new(self.link.to, name, self.profile())
    }

    /// The mention that a field makes by its value.
    fn by(&self, field: Field<'a>) -> Mention<'a> {
        let place = self.text().map(|text| text.place_of(Some(field)));
        Mention {
            link: self.link,
            key: Some(field.key()),
            field: Some(field),
            place,
            to: self.subject(&field.value()),
        }
    }

    /// The same for a field of `table`, which the game reads of its own accord.
    fn by_table(&self, table: &'a Text, field: Field<'a>) -> Mention<'a> {
        Mention { place: Some(table.place_of(Some(field))), ..self.by(field) }
    }

    /// A mention that no line makes.
    fn implied(&self, to: Subject) -> Mention<'a> {
        let place = self.holder.file().map(Place::from);
        Mention { link: self.link, key: None, field: None, place, to }
    }

    fn pair(&self, file: &str, entry: &str) -> Option<Mention<'a>> {
        let (file, entry) = (self.field(file)?, self.field(entry)?);
        let to = Subject::art(&file.value(), &entry.value(), self.profile());
        // If the whole file is missing, the line to change is the one that names the file.
        let has_file =
            to.path.as_ref().is_some_and(|path| data_file(self.game.vfs(), path).is_some());
        Some(Mention { to, field: Some(file), ..self.by(if has_file { entry } else { file }) })
    }

    fn schemas(&self) -> Vec<Schema<'a>> {
        self.text().map(|header| ota::schemas(header.section())).unwrap_or_default()
    }

    /// The mentions that every schema of a map makes with `key`.
    fn by_schemas(&self, key: &str) -> Vec<Mention<'a>> {
        let fields = self.schemas().into_iter().filter_map(|schema| schema.section.field(key));
        fields.filter(is_filled).map(|field| self.by(field)).collect()
    }

    fn terrain_subject(&self) -> Option<Subject> {
        Some(Subject::new(Category::Terrain, self.holder.file()?.name(), self.profile()))
    }

    fn terrain_file(&self) -> Option<File<'a>> {
        data_file(self.game.vfs(), &self.terrain_subject()?.path?)
    }
}

fn is_filled(field: &Field<'_>) -> bool {
    !field.bytes().is_empty()
}

pub(super) fn built_in_effects<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let effect = |entry| search.implied(Subject::art("fx", entry, search.profile()));
    Ok(BUILT_IN_EFFECTS.map(effect).into())
}

pub(super) fn sides<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let names = search.game.loaded.tables.sides.keys();
    Ok(names.map(|name| search.implied(search.subject(name.as_str()))).collect())
}

pub(super) fn interface_sounds<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let sounds = search.game.loaded.tables.interface_sounds().filter(|(_, field)| is_filled(field));
    Ok(sounds.map(|(table, field)| search.by_table(table, field)).collect())
}

pub(super) fn default_meteor_weapon<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let weapon =
        |table: &'a Text| Some(search.by_table(table, table.section().field("MeteorWeapon")?));
    Ok(search.game.loaded.tables.meteors.iter().filter_map(weapon).collect())
}

/// Each key of a weapon's `[DAMAGE]` but `default` is the name of a unit.
pub(super) fn damaged_units<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let damage = search.text().and_then(|weapon| weapon.section().section("DAMAGE"));
    let fields = damage.into_iter().flat_map(|damage| damage.fields());
    let mention = |field: Field<'a>| Mention {
        key: Some("DAMAGE".into()),
        to: search.subject(&field.key()),
        ..search.by(field)
    };
    Ok(fields.filter(|field| Name(field.key()) != Name("default")).map(mention).collect())
}

/// A key such as `select1text` holds what is printed, and names no sound.
pub(super) fn category_sounds<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let fields = search.text().into_iter().flat_map(|category| category.section().fields());
    let sounds =
        fields.filter(|field| is_filled(field) && Name(field.key()).strip_suffix("text").is_none());
    Ok(sounds.map(|field| search.by(field)).collect())
}

/// A builder's own page has its own pictures, so only a download entry needs this one.
pub(super) fn download_picture<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let Some(field) = search.field("UnitName") else { return Ok(Vec::new()) };
    let name = short_name(field);
    let picture =
        || Mention { to: Subject::button_picture(&name, search.profile()), ..search.by(field) };
    Ok(search.game.loaded.menus.downloaded.contains(&name).then(picture).into_iter().collect())
}

/// The pictures on a page are in a file of sprites that has the page's name.
pub(super) fn own_pages<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let menu =
        search.field("UnitName").and_then(|field| search.game.menu(short_name(field).as_str()));
    let files = menu.into_iter().flat_map(|menu| &menu.pages).filter_map(|page| page.own_file);
    Ok(files.map(|id| search.implied(search.subject(search.game.vfs().by_id(id).name()))).collect())
}

pub(super) fn feature_sprite<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let sprite = search.pair("filename", "seqname").filter(|_| search.field("object").is_none());
    Ok(sprite.into_iter().collect())
}

pub(super) fn terrain<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    Ok(search.terrain_subject().map(|to| search.implied(to)).into_iter().collect())
}

pub(super) fn terrain_features<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let Some(file) = search.terrain_file() else { return Ok(Vec::new()) };
    let contents = search.game.loaded.assets.terrain(file)?;
    let names = contents.iter().flat_map(|names| names.keys());
    let implied = names.map(|name| search.implied(search.subject(name.as_str())));
    Ok(implied.map(|mention| Mention { place: Some(file.into()), ..mention }).collect())
}

/// Each name once, since a map may place one feature thousands of times.
pub(super) fn schema_features<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let mut seen = foldhash::HashSet::default();
    let placements = search.schemas().into_iter().flat_map(|schema| schema.features());
    let fields =
        placements.map(|placement| placement.name).filter(|name| seen.insert(Name(name.value())));
    let mut mentions: Vec<_> = fields.map(|field| search.by(field)).collect();
    if !mentions.is_empty() && search.terrain_file().is_some_and(ignores_schema_features) {
        mentions.clear();
    }
    Ok(mentions)
}

fn ignores_schema_features(terrain: File<'_>) -> bool {
    matches!(terrain.open().map(tnt::ignores_ota_features), Ok(Ok(true)))
}

pub(super) fn meteor_weapons<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    Ok(search.by_schemas("MeteorWeapon"))
}

pub(super) fn ai_profiles<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    Ok(search.by_schemas("aiprofile"))
}

pub(super) fn textures<'a>(search: &Search<'a, '_>) -> Result<Vec<Mention<'a>>> {
    let Some(file) = search.holder.file() else { return Ok(Vec::new()) };
    let contents = search.game.loaded.assets.model(file)?;
    let names = contents.iter().flat_map(|names| names.keys());
    Ok(names.map(|name| search.implied(search.subject(name.as_str()))).collect())
}
