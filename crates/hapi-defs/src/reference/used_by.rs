//! What refers to one definition or file.

use hapi_vfs::{Depth, File, GamePath, Progress};
use rayon::prelude::*;

use super::mentions::{Mention, Search};
use super::table::{COMPARED, LINKS};
use super::{Defect, Resolution};
use crate::model::{data_file, first_places, listed, translated};
use crate::{Category, Definitions, Kind, Location, Name, Place, Result, Subject};

/// All that refers directly to one thing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct UsedBy {
    /// The thing's name or path.
    pub name: String,
    /// Whether the game has it. A name can be in use and lead to nothing.
    pub resolved: bool,
    /// Sorted by kind and name.
    pub used_by: Vec<User>,
    /// The maps and models that cannot be read, and so may refer to it as well.
    pub unreadable: Vec<Location>,
}

/// One reference to a thing, or one button of a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct User {
    /// What makes the reference. A builder is a unit.
    pub kind: Category,
    /// Its name or its path.
    pub name: String,
    /// Where it does so, unless the name is built into the executable.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub location: Option<Location>,
    /// The key that holds the name, if one does.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub key: Option<String>,
    /// For a builder, the number of the page that has the button.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub page: Option<usize>,
}

impl Definitions {
    /// What refers to the definition of that name, with the builders that have a button for it.
    /// It fails if there is no such definition and nothing refers to one.
    pub fn used_by(&self, kind: Kind, name: &str, progress: &dyn Progress) -> Result<UsedBy> {
        let defined = self.require(kind, name);
        let subject = Subject::defined(kind, defined.as_ref().map_or(name, |found| &found.name));
        let is_wanted = |to| to == subject.category;
        let mut users = self.users(is_wanted, |to| Ok(*to == subject), progress)?;
        if kind == Kind::Units {
            users.extend(self.builders(|unit| *unit == Name(subject.name())));
        }
        let resolved = match defined {
            Err(error) if users.is_empty() => return Err(error),
            defined => defined.is_ok(),
        };
        self.report(subject.name().to_owned(), resolved, users, is_wanted)
    }

    /// What refers to the file at `path`, or to anything in it. It fails if there is no such file
    /// and nothing refers to one.
    pub fn used_by_file(&self, path: &GamePath, progress: &dyn Progress) -> Result<UsedBy> {
        let (vfs, top) = (self.vfs(), Name(path.names().next().unwrap_or_default()));
        let file = vfs.file(path);
        let is_in_folder = |category: Category| {
            let folder = category.folder(&vfs.rules().profile);
            top == Name(folder) || top == Name(translated(vfs, folder))
        };
        let is_it =
            |found: Option<File<'_>>| found.is_some() && found == file.as_ref().ok().copied();
        let leads_here = |to: &Subject| match &to.path {
            Some(named) => Ok(named == path || is_it(data_file(vfs, named))),
            None => Ok(is_it(self.resolve(to)?.file())),
        };
        let mut users = self.users(is_in_folder, leads_here, progress)?;
        if is_in_folder(Category::Unit) {
            let file_of = |unit: &Name| Some(self.get(Kind::Units, unit.as_str())?.text.file());
            users.extend(self.builders(|unit| is_it(file_of(unit))));
        }
        match file {
            Err(error) if users.is_empty() => Err(error.into()),
            Err(_) => self.report(path.to_string(), false, users, is_in_folder),
            Ok(file) => self.report(file.path().to_string(), true, users, is_in_folder),
        }
    }

    fn report(
        &self,
        name: String,
        resolved: bool,
        mut used_by: Vec<User>,
        is_wanted: impl Fn(Category) -> bool,
    ) -> Result<UsedBy> {
        used_by.sort_by(|a, b| (a.kind, Name(&a.name)).cmp(&(b.kind, Name(&b.name))));
        // The executable and a model have no lines, and can name several entries of one file.
        used_by.dedup();
        let maps = self.maps.iter().filter(|_| is_wanted(Category::Feature));
        let mut searched: Vec<Subject> = maps.map(|map| self.terrain_of(map)).collect();
        if is_wanted(Category::Texture) {
            searched.extend(self.holders(Category::Model).into_iter().map(|(model, _)| model));
        }
        let mut unreadable = Vec::new();
        for subject in searched {
            if let Resolution::Unusable(file, Defect::Damaged(_)) = self.resolve(&subject)? {
                unreadable.push(Place::from(file).into());
            }
        }
        Ok(UsedBy { name, resolved, used_by, unreadable })
    }

    /// Each reference to something of a wanted category, that `is_match` accepts.
    fn users(
        &self,
        is_wanted: impl Fn(Category) -> bool,
        is_match: impl Fn(&Subject) -> Result<bool> + Sync,
        progress: &dyn Progress,
    ) -> Result<Vec<User>> {
        let mut users = Vec::new();
        for link in LINKS.iter().chain(COMPARED).filter(|link| is_wanted(link.to)) {
            let of_holder = |(from, holder): &(Subject, Resolution<'_>)| {
                progress.proceed()?;
                let mut users = Vec::new();
                for Mention { key, place, to, .. } in (Search { game: self, holder, link }).run()? {
                    if is_match(&to)? {
                        users.push(User::new(from, place, key.map(String::from)));
                    }
                }
                Ok(users)
            };
            let found: Vec<Vec<User>> =
                self.holders(link.from).par_iter().map(of_holder).collect::<Result<_>>()?;
            users.extend(found.into_iter().flatten());
        }
        Ok(users)
    }

    /// Everything of a category that makes references, as the game has it.
    pub(crate) fn holders(&self, category: Category) -> Vec<(Subject, Resolution<'_>)> {
        let (tables, profile) = (&self.loaded.tables, &self.vfs().rules().profile);
        let subject = |name: &str| Subject::new(category, name, profile);
        let section =
            |(name, text): (&Name, _)| (subject(name.as_str()), Resolution::Section(text));
        match (category, category.kind()) {
            // Every battle loads every archived weapon, even one that loses its ID.
            (Category::Weapon, _) => {
                let weapons = self.loaded.weapons.all.iter();
                weapons.map(|weapon| section((&weapon.name, &weapon.text))).collect()
            }
            (_, Some(kind)) => {
                let all = self.of(kind).iter();
                all.map(|defined| (defined.into(), Resolution::Section(&defined.text))).collect()
            }
            (Category::Model, _) => {
                let files = listed(self.vfs(), category.folder(profile), Depth::TopLevel, "3do");
                let files = first_places(files).into_iter();
                files.map(|file| (subject(file.name()), Resolution::File(file))).collect()
            }
            (Category::Side, _) => tables.sides.iter().map(section).collect(),
            (Category::SoundCategory, _) => tables.sound_categories.iter().map(section).collect(),
            _ => vec![(Subject::GAME, Resolution::Missing)],
        }
    }

    /// Each button that is kept by a unit that `is_match` accepts.
    fn builders(&self, is_match: impl Fn(&Name) -> bool) -> Vec<User> {
        let buttons =
            self.menus().flat_map(|menu| menu.buttons().map(move |button| (menu, button)));
        let builders = buttons.filter_map(|(menu, (page, button))| {
            let claim = button.holder().filter(|claim| is_match(&claim.unit))?;
            let builder = Subject::defined(Kind::Units, menu.builder.as_str());
            Some(User { page: Some(page.number), ..User::new(&builder, Some(claim.place()), None) })
        });
        builders.collect()
    }
}

impl User {
    fn new(from: &Subject, place: Option<Place<'_>>, key: Option<String>) -> User {
        let location = place.map(Location::from);
        User { kind: from.category, name: from.to_string(), location, key, page: None }
    }
}
