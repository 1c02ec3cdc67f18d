//! A fix as it is worked out, before it is packed and proven.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, GamePath, Progress, Source, SourceId, Variation, Vfs};

use super::contents::Contents;
use super::earlier::{Given, has_default_name};
use super::name::Ranked;
use super::{buttons, weapons};
use crate::{Definitions, Error, Result};

/// What a fix is planned from.
pub(super) struct Basis<'a> {
    /// The game without the fixes of its own folder.
    pub(super) game: Cow<'a, Definitions>,
    /// Those of them that are installed there.
    pub(super) earlier: Vec<&'a Source>,
    given: Given,
}

pub(super) struct Draft<'a> {
    pub(super) name: String,
    pub(super) weapons: Vec<weapons::Move<'a>>,
    pub(super) buttons: Vec<buttons::Move<'a>>,
    pub(super) contents: Contents<'a>,
}

impl<'a> Basis<'a> {
    /// `fixes` are all that `installed` has. The game without them is loaded by `load`.
    pub(super) fn of(
        installed: &'a Definitions,
        fixes: &[SourceId],
        load: impl FnOnce(&Vfs) -> Result<Definitions>,
    ) -> Result<Basis<'a>> {
        let fixes = fixes.iter().filter_map(|&id| installed.vfs().source(id));
        let mut earlier: Vec<&Source> = fixes.filter(|fix| fix.layer() == 0).collect();
        let ids: Vec<_> = earlier.iter().map(|fix| fix.id()).collect();
        let mut game = Cow::Borrowed(installed);
        if !ids.is_empty() {
            let unfixed = ids.iter().copied().fold(installed.vfs().vary(), Variation::without);
            game = Cow::Owned(load(&unfixed.mount()?)?);
        }
        earlier.retain(|fix| !fix.is_added());
        Ok(Basis { game, earlier, given: Given::by(installed, &ids) })
    }

    pub(super) fn draft(&self, name: Option<&str>) -> Result<Draft<'_>> {
        let (game, vfs, mut contents) = (&*self.game, self.game.vfs(), Contents::default());
        let default = Ranked::ahead_of_addons(vfs)?;
        let renamed = self.earlier.iter().find(|fix| !has_default_name(fix));
        let wanted = name.or(renamed.map(|fix| fix.name()));
        let wanted = wanted.map_or(Ok(default.clone()), |name| Ranked::new(vfs, name))?;

        let in_reach = |file: File<'_>| file.source().priority() >= wanted.rank.min(default.rank);
        let weapons = weapons::plan(game, &self.given.ids, in_reach, &mut contents);
        let buttons = buttons::plan(game, &self.given.slots, in_reach, &mut contents);
        let name = match contents.copies.iter().find(|copy| copy.source().priority() < wanted.rank)
        {
            None => wanted.name,
            Some(_) if name.is_none() => default.name,
            Some(file) => {
                let (name, rival) = (wanted.name, file.source().name().to_owned());
                return Err(Error::NameLoses { name, rival, suggestion: default.name });
            }
        };
        Ok(Draft { name, weapons, buttons, contents })
    }
}

/// The files of the game folder's fixes that a new fix would change or leave out.
pub(crate) fn outdated_files(
    installed: &Definitions,
    fixes: &[SourceId],
    progress: &dyn Progress,
) -> Result<HashSet<GamePath>> {
    let basis = Basis::of(installed, fixes, |vfs| Definitions::load_without_maps(vfs, progress))?;
    let wanted = HashMap::from_iter(basis.draft(None)?.contents.files(basis.game.vfs())?);
    let held = basis.earlier.iter().flat_map(|fix| installed.vfs().files_of(fix));
    let is_outdated = |file: &File<'_>| file.read().ok().as_ref() != wanted.get(&file.path());
    Ok(held.filter(is_outdated).map(|file| file.path()).collect())
}
