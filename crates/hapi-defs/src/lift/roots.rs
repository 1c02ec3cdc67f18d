//! What was asked for, as the source defines it.

use foldhash::HashSet;
use hapi_vfs::{Group, Pattern, Progress, Source, Variation};

use crate::trial::archive_named;
use crate::{
    Definition, Definitions, Error, Kind, Name, Reason, Resolution, Result, Subject, Text,
};

/// The game to lift from.
pub(super) struct Donor<'a> {
    pub(super) game: &'a Definitions,
    /// The add-on whose definitions count, even where they lose.
    pub(super) favourite: Option<&'a Source>,
}

/// The game without the add-ons that override files of `archive`.
pub(super) fn without_rivals(
    game: &Definitions,
    archive: &str,
    progress: &dyn Progress,
) -> Result<Definitions> {
    let vfs = game.vfs();
    let addon =
        archive_named(vfs, archive).ok_or_else(|| Error::NoSuchSource(archive.to_owned()))?;
    // The game reads nothing at the top, where any two add-ons may have a readme.
    let paths = vfs.files_of(addon).map(|file| file.path()).filter(|path| path.names().count() > 1);
    let holders = paths.flat_map(|path| vfs.copies(path)).map(|copy| copy.source());
    let rivals = holders.filter(|by| by.group() == Group::Ufo && by.priority() < addon.priority());
    let rivals: HashSet<_> = rivals.map(Source::id).collect();
    Definitions::load(&rivals.into_iter().fold(vfs.vary(), Variation::without).mount()?, progress)
}

impl<'a> Donor<'a> {
    /// Each of `names` is a name, a title or a pattern.
    pub(super) fn select(&self, kind: Kind, names: &[&str]) -> Result<Vec<&'a Definition>> {
        let (mut selected, mut seen) = (Vec::new(), HashSet::default());
        for name in names {
            let is_pattern = name.contains(['*', '?']) && self.game.get(kind, name).is_none();
            let pattern = name.parse::<Pattern>().ok().filter(|_| is_pattern);
            let found = match pattern {
                None => match (self.game.require(kind, name)?, self.favourite) {
                    (found, Some(addon)) if self.favoured(found).is_none() => {
                        let (archive, name) = (addon.name().to_owned(), found.name.clone());
                        return Err(Error::NotInArchive { archive, kind, name });
                    }
                    (found, _) => vec![found],
                },
                Some(pattern) => {
                    // `find` also gives the weapon that took the ID of one that matches.
                    let mut found = self.game.find(kind, &pattern);
                    found.retain(|found| {
                        found
                            .title
                            .iter()
                            .chain([&found.name])
                            .any(|name| pattern.matches_text(name))
                    });
                    found
                        .retain(|found| self.favourite.is_none() || self.favoured(found).is_some());
                    if found.is_empty() {
                        return Err(self.game.not_found(kind, &pattern));
                    }
                    found
                }
            };
            selected.extend(found.into_iter().filter(|found| seen.insert(&found.name)));
        }
        Ok(selected)
    }

    pub(super) fn text_of(&self, definition: &'a Definition) -> &'a Text {
        self.favoured(definition).unwrap_or(&definition.text)
    }

    /// What to take for `subject`, given what the game `found`.
    pub(super) fn choose(&self, subject: &Subject, found: &Resolution<'a>) -> Resolution<'a> {
        let Some(kind) = subject.category.kind() else { return found.clone() };
        let in_force = self.game.get(kind, subject.name()).map(|defined| self.text_of(defined));
        // A weapon that only lacks an ID of its own is sound, and is given a free one.
        let lost = || {
            let lost = &self.game.absent_named(kind, subject.name.as_ref()?)?.lost;
            matches!(lost.reason, Reason::SameId | Reason::NoSlot).then_some(&lost.text)
        };
        in_force.or_else(lost).map_or(Resolution::Missing, Resolution::Section)
    }

    fn favoured(&self, definition: &'a Definition) -> Option<&'a Text> {
        let favourite = self.favourite?.id();
        let displaced = definition.displaced.iter();
        let namesakes = displaced.filter(|lost| Name(&lost.name) == Name(&definition.name));
        let mut texts = std::iter::once(&definition.text).chain(namesakes.map(|lost| &lost.text));
        texts.find(|text| text.file().source().id() == favourite)
    }
}
