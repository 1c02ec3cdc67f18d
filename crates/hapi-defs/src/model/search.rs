//! Finding definitions by name, and saying what became of a name that leads nowhere.

use std::fmt;

use hapi_vfs::{GamePath, Pattern, Skipped, Source};

use super::{Definition, Definitions, Displaced, Reason};
use crate::folders::MAPS;
use crate::{Error, Kind, Location, Name, Result};

/// A definition that is installed, and whose name leads to nothing in the game.
/// It displays as where it is and what removed it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Absent {
    /// What it would define.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub kind: Kind,
    /// The definition, and the rule by which it is lost.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub lost: Displaced,
    /// The file that overrides its file, or the weapon that takes its ID.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub by: Option<Location>,
}

impl Definitions {
    /// The one that `name` leads to, in any case.
    pub fn get(&self, kind: Kind, name: &str) -> Option<&Definition> {
        self.of(kind).get(self.loaded.names[kind as usize].get_index_of(&Name(name))?)
    }

    /// The one that a user means by `name`, which may also be a title that only one has. The error
    /// says what became of the name.
    pub fn require(&self, kind: Kind, name: &str) -> Result<&Definition> {
        let has_title = |definition: &&Definition| {
            definition.title.as_deref().is_some_and(|title| Name(title) == Name(name))
        };
        let titled = || self.of(kind).iter().filter(has_title).collect::<Vec<_>>();
        self.get(kind, name).map(Ok).unwrap_or_else(|| match titled()[..] {
            [only] => Ok(only),
            [] => Err(self.no_match(kind, name, |other| Name(other) == Name(name))),
            ref several => Err(Error::SharedTitle {
                title: name.to_owned(),
                names: several.iter().map(|definition| definition.name.clone()).collect(),
            }),
        })
    }

    /// Those that [match](Definition::matches) `pattern` or, if no name does, those whose title
    /// does. So `ARM*` does not bring in every unit that is "Armored".
    pub fn find(&self, kind: Kind, pattern: &Pattern) -> Vec<&Definition> {
        let all = self.of(kind).iter();
        let by_name: Vec<_> =
            all.clone().filter(|definition| definition.matches(pattern)).collect();
        if !by_name.is_empty() {
            return by_name;
        }
        let is_match = |title: &str| pattern.matches_text(title);
        all.filter(|definition| definition.title.as_deref().is_some_and(is_match)).collect()
    }

    /// The installed definitions that no name leads to, such as those that an override removed.
    pub fn absent(&self, kind: Kind) -> impl Iterator<Item = &Absent> {
        self.loaded.absent.iter().filter(move |absent| absent.kind == kind)
    }

    /// Those of them whose name `pattern` selects.
    pub fn find_absent(&self, kind: Kind, pattern: &Pattern) -> Vec<&Absent> {
        self.absent(kind).filter(|absent| pattern.matches_text(&absent.lost.name)).collect()
    }

    /// The first absent definition of that name.
    pub(crate) fn absent_named(&self, kind: Kind, name: &Name) -> Option<&Absent> {
        Some(&self.loaded.absent[*self.loaded.absent_by_name.get(&(kind, name.clone()))?])
    }

    /// The error for a `pattern` that selects nothing in force. It says where the name is instead.
    pub fn not_found(&self, kind: Kind, pattern: &Pattern) -> Error {
        self.no_match(kind, pattern.as_str(), |name| pattern.matches_text(name))
    }

    fn no_match(&self, kind: Kind, typed: &str, is_match: impl Fn(&str) -> bool) -> Error {
        let absent = self.absent(kind).find(|absent| is_match(&absent.lost.name));
        let unmounted = || {
            let (archive, file) = self.unmounted(kind, &is_match)?;
            let (name, reason) = (archive.relative_path(), archive.reason());
            Some(format!("{file} is in {name}, which is not mounted: {reason}"))
        };
        let whereabouts = absent.map(Absent::to_string).or_else(unmounted);
        let is_unpacked = absent.is_some_and(|absent| absent.lost.reason == Reason::Loose)
            && self.vfs().sources().iter().all(Source::is_loose);
        let work_folder = is_unpacked.then(|| self.vfs().root().to_owned());
        Error::NotDefined { kind, name: typed.to_owned(), whereabouts, work_folder }
    }

    /// The first archive that is not mounted and has a file for such a unit or map, and that file.
    fn unmounted(
        &self,
        kind: Kind,
        is_match: impl Fn(&str) -> bool,
    ) -> Option<(&Skipped, GamePath)> {
        let (folder, extension) = match kind {
            Kind::Units => (self.vfs().rules().profile.folders.units.as_str(), "fbi"),
            Kind::Maps => (MAPS, "ota"),
            Kind::Features | Kind::Weapons => return None,
        };
        self.vfs().skipped().iter().find_map(|archive| {
            let mut paths = archive.tree()?.get(folder)?.children().map(|entry| entry.path());
            let file =
                paths.find(|path| path.has_extension(extension) && is_match(path.file_stem()));
            Some((archive, file?))
        })
    }
}

impl fmt::Display for Absent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Displaced { name, text, reason, .. } = &self.lost;
        write!(f, "{} is in {}, but ", crate::words::excerpt(name), text.place())?;
        match (reason, &self.by) {
            (Reason::FileOverridden, Some(by)) => {
                write!(f, "{} overrides that file with one that lacks it", by.origin.source)
            }
            (Reason::SameId, Some(by)) => write!(f, "the weapon at {by} takes its ID"),
            _ => reason.fmt(f),
        }
    }
}
