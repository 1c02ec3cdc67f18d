//! Applies every rule, in an order that keeps all cores busy.

use hapi_vfs::{Progress, Vfs};

use super::outcome::Outcome;
use super::terrain::{self, Reading};
use super::{
    addons, archives, build_lists, buttons, maps, placement, references, stale_fix, tables, units,
    weapons,
};
use crate::presence::{BASE_GAME_MARK, has_base_game};
use crate::reference::Walk;
use crate::words::count;
use crate::{Code, Definition, Definitions, Finding, Remedy, Result, Severity, fix};

/// A loaded game, if there is one, and those of its maps that are to be checked.
pub(super) type Scope<'a> = Option<(&'a Definitions, &'a [Definition])>;

/// All the rules but the last have been applied. That one runs mostly on one core, so a caller may
/// have other work for the rest.
pub(super) struct Started<'a> {
    outcome: Outcome,
    remaining: Option<(&'a Definitions, &'a [Definition], Walk<'a>)>,
}

pub(super) fn apply(vfs: &Vfs, game: Scope<'_>, progress: &dyn Progress) -> Result<Vec<Finding>> {
    Ok(start(vfs, game, Reading::Layout, progress)?.finish(progress)?.findings)
}

pub(super) fn start<'a>(
    vfs: &Vfs,
    game: Scope<'a>,
    reading: Reading,
    progress: &dyn Progress,
) -> Result<Started<'a>> {
    let mut outcome = Outcome { findings: archives::check(vfs), ..Outcome::default() };
    let findings = &mut outcome.findings;
    let fixes = game.iter().flat_map(|(game, _)| fix::earlier::find(game));
    let fixes: Vec<_> = fixes.map(|fix| fix.source.id()).collect();
    findings.extend(addons::check(vfs, &fixes, progress)?);
    // A mount with no game folder can be without any source, and then nothing is loaded.
    let Some((game, maps)) = game.filter(|_| !vfs.sources().is_empty()) else {
        return Ok(Started { outcome, remaining: None });
    };

    // Much of the other rules runs on one core, so the terrain is read meanwhile.
    let (walk, of_terrain) = rayon::join(
        || {
            findings.extend(placement::check(vfs));
            findings.extend(game.problems.iter().cloned());
            findings.extend(tables::check(game));
            findings.extend(units::check(game));
            findings.extend(weapons::check(game));
            findings.extend(stale_fix::check(game, &fixes, progress)?);
            findings.extend(buttons::check(game));
            findings.extend(build_lists::check(game));
            findings.extend(maps::check(game, maps));
            findings.extend(game.loaded.flaws.iter().cloned());
            references::of_every_battle(game, progress)
        },
        || terrain::check(game, maps, reading, progress),
    );
    outcome.add(of_terrain?);
    Ok(Started { outcome, remaining: Some((game, maps, walk?)) })
}

impl Started<'_> {
    pub(super) fn finish(self, progress: &dyn Progress) -> Result<Outcome> {
        let Started { mut outcome, remaining } = self;
        if let Some((game, maps, walk)) = remaining {
            references::check(game, walk, maps, &mut outcome, progress)?;
            hold_back(game.vfs(), &mut outcome.findings);
        }
        Ok(outcome)
    }
}

/// A mod on its own lacks all that it takes from the base game, and that is one fact.
fn hold_back(vfs: &Vfs, findings: &mut Vec<Finding>) {
    if has_base_game(vfs) {
        return findings.iter_mut().for_each(|finding| finding.held_back = false);
    }
    let held = findings.iter().filter(|finding| is_held_fault(finding)).count();
    if held > 0 {
        let message = format!(
            "this file of the base game is missing, so the check holds back {} on what the base game could supply",
            count(held, "finding")
        );
        let finding = Finding::in_game(Code::NoBaseGame, vfs, BASE_GAME_MARK.into(), message);
        findings.push(check_with_game(vfs).into_iter().fold(finding, Finding::with_remedy));
    }
}

pub(super) fn is_held_fault(finding: &Finding) -> bool {
    finding.held_back && finding.severity != Severity::Note
}

/// The advice for a mount that is one mod and nothing else.
fn check_with_game(vfs: &Vfs) -> Option<Remedy> {
    let mut archives = vfs.sources().iter().filter(|source| !source.is_loose());
    let addition = match (archives.next(), archives.next()) {
        (None, _) => vfs.root(),
        (Some(only), None) => only.path(),
        (Some(_), Some(_)) => return None,
    };
    let action = crate::Action::CheckWithGame { addition: addition.to_owned() };
    Some(Remedy::by(Code::NoBaseGame.remedy(), action))
}
