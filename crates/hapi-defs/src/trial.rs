//! Trying an archive in a game before it is written.

use std::path::Path;

use foldhash::HashSet;
use hapi_archive::Archive;
use hapi_vfs::{GamePath, Source, Vfs};

use crate::{Code, Definitions, Error, Finding, Name, Result};

/// The game with one more archive, and how many of its sources come before that.
pub(crate) fn mount_with(vfs: &Vfs, name: &str, archive: &[u8]) -> Result<(Vfs, usize)> {
    let trial = vfs.vary().with_archive(name, Archive::from_bytes(archive.to_vec())?).mount()?;
    let is_ours =
        |source: &&Source| source.is_added() && source.name() == GamePath::new(name).as_str();
    let rank = trial.sources().iter().find(is_ours).map(Source::priority);
    Ok((trial, rank.ok_or_else(|| Error::NameNotMounted(name.to_owned()))?))
}

/// The archive of the game folder itself that has this name.
pub(crate) fn archive_named<'a>(vfs: &'a Vfs, name: &str) -> Option<&'a Source> {
    let is_in_folder = |source: &&Source| source.layer() == 0 && !source.is_loose();
    vfs.sources().iter().filter(is_in_folder).find(|source| Name(source.name()) == Name(name))
}

/// Each builder with each unit that it has a button for.
pub(crate) fn offers(game: &Definitions) -> impl Iterator<Item = (&Name, &Name)> {
    let all =
        game.menus().flat_map(|menu| menu.offered().map(|claim| (&menu.builder, &claim.unit)));
    all.filter(|(_, unit)| game.has_unit(unit))
}

/// Fails if a builder no longer offers a unit that it did.
pub(crate) fn ensure_buttons_stay(before: &Definitions, after: &Definitions) -> Result<()> {
    let kept: HashSet<_> = offers(after).collect();
    match offers(before).find(|offer| !kept.contains(offer)) {
        Some((builder, unit)) => {
            Err(Error::Unproven(format!("{unit} loses its button on {builder}")))
        }
        None => Ok(()),
    }
}

/// Fails if it cannot be known which IDs and buttons are taken, because a file could not be read.
pub(crate) fn ensure_slots_known(game: &Definitions) -> Result<()> {
    if let Some(problem) = game.vfs().problems().next() {
        return Err(problem.clone().into());
    }
    let folders = &game.vfs().rules().profile.folders;
    let hides_slots = |problem: &&Finding| {
        let is_in = |folder: &String| Name(problem.path.as_str()).strip_prefix(folder).is_some();
        problem.code != Code::TdfSyntax
            && [&folders.weapons, &folders.download].into_iter().any(is_in)
    };
    let unread = game.problems.iter().find(hides_slots);
    unread.map_or(Ok(()), |problem| Err(Error::Unread(Box::new(problem.clone()))))
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
