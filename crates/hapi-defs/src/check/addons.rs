//! Add-ons that lose their files to another: an old version that hides its update, or two mods
//! that chose the same name.

use std::collections::BTreeMap;
use std::iter::once;

use hapi_archive::Limit;
use hapi_vfs::{File, Game, Group, Progress, Source, SourceId, Vfs};
use rayon::prelude::*;

use crate::clash_advice::with_lift;
use crate::model::{has_extension, unit_path};
use crate::words::count;
use crate::{Code, Finding, Name, Remedy, Result};

/// The files that make up a unit, a weapon, a feature or a map, the most telling first. Any two
/// add-ons may well have a `readme.txt` or a stock sound in common.
const CONTENT: [&str; 8] = ["fbi", "ota", "tdf", "tnt", "cob", "3do", "gaf", "gui"];

pub(super) fn check(
    vfs: &Vfs,
    fixes: &[SourceId],
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let is_fix = |source: &Source| fixes.contains(&source.id());
    let is_addon =
        |file: &File<'_>| file.source().group() == Group::Ufo && file.source().layer() == 0;
    let addons =
        vfs.sources().iter().filter(|source| source.group() == Group::Ufo || source.is_added());
    let rivals: Vec<(File<'_>, File<'_>, usize)> = addons
        .filter(|_| vfs.rules().game == Game::TotalAnnihilation)
        .flat_map(|source| vfs.files_of(source))
        .filter(|file| !file.is_winner())
        .filter_map(|loser| {
            let kind = CONTENT.iter().position(|extension| has_extension(loser, extension))?;
            // A fix holds a copy of whichever file would win without it.
            let first = vfs.get(loser.path())?;
            let winner =
                once(first).chain(first.overridden()).find(|copy| !is_fix(copy.source()))?;
            let matters = loser.source().is_added() || is_addon(&winner) && is_addon(&loser);
            (matters && winner != loser && !is_fix(loser.source())).then_some((winner, loser, kind))
        })
        .collect();
    vfs.limits().check(Limit::TotalSize, rivals.iter().map(|(_, loser, _)| loser.size()).sum())?;
    let differs = |(winner, loser, _): &(File<'_>, File<'_>, _)| {
        progress.proceed()?;
        Ok(!winner.entry().has_same_bytes(&loser.entry()).unwrap_or(false))
    };
    let differing: Vec<bool> = rivals.par_iter().map(differs).collect::<Result<_>>()?;

    let mut by_pair = BTreeMap::<_, Vec<_>>::new();
    for (&(winner, loser, kind), _) in rivals.iter().zip(differing).filter(|(_, differs)| *differs)
    {
        by_pair
            .entry((loser.source().id(), winner.source().id()))
            .or_default()
            .push((kind, winner, loser));
    }
    Ok(by_pair.into_values().map(|lost| finding(vfs, lost)).collect())
}

/// One finding for all that one add-on loses to one other, placed at a unit's file if it can be.
fn finding(vfs: &Vfs, mut lost: Vec<(usize, File<'_>, File<'_>)>) -> Finding {
    lost.sort_by_cached_key(|(kind, _, loser)| (*kind, loser.path()));
    let (_, winner, loser) = lost[0];
    let mut message = format!("the game reads a different copy from {}", winner.source().name());
    if lost.len() > 1 {
        message += &format!(", as it does of {}", count(lost.len() - 1, "other file"));
    }
    message += &format!(": {}", winner.why_it_beats(&loser));
    let names = lost.iter().map(|(_, _, loser)| loser.path().to_string()).collect();
    let finding = Finding {
        names,
        ..Finding::at(Code::AddonOverridden, loser, message).against(winner.into())
    };
    // A unit's script, weapons and entries are usually in files that have its name.
    let unit = lost.iter().find_map(|(_, _, file)| {
        let name = Name(file.path().file_stem().to_owned());
        let mut copies = vfs.copies(unit_path(vfs, &name)).into_iter();
        Some((name, copies.find(|copy| copy.source().id() == loser.source().id())?))
    });
    match (winner.source().group(), unit) {
        (Group::Ufo, Some((unit, file))) => {
            let when = "If they are two versions of one mod, remove the one that you do not want. If they are two mods";
            with_lift(finding, vfs, unit.as_str(), file, when)
        }
        (Group::Ufo, None) => finding,
        (Group::Loose, _) => {
            finding.with_remedy(Remedy::new("Move the loose copies out of the game folder."))
        }
        _ => finding.with_remedy(Remedy::new(
            "Give these files other names, or put them in that archive itself.",
        )),
    }
}
