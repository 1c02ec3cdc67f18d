//! Names that lead to nothing usable. One cause is one finding, however many refer to it.

use std::collections::BTreeSet;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hapi_vfs::{File, FileId, Progress};
use indexmap::{IndexMap, IndexSet};

use super::Outcome;
use crate::model::texture_files;
use crate::reference::{Failure, Step, Walk};
use crate::words::list;
use crate::{
    Category, Code, Defect, Definition, Definitions, Finding, Kind, Place, Reference, Remedy,
    Resolution, Result, Stops, Subject,
};

/// What has to change for a failed reference to work.
#[derive(PartialEq, Eq, Hash)]
enum Cause<'a> {
    /// The game finds nothing for it, or an empty file.
    Lacking(Subject),
    /// Features that are missing from the same maps, which one feature pack is likely to supply.
    /// The maps are given by their indexes among the roots.
    FeaturePack(BTreeSet<usize>),
    Damaged(FileId),
    /// A file of sprites lacks entries that the copy it overrides has.
    Hides {
        winner: File<'a>,
        hidden: File<'a>,
    },
}

type ByCause<'a, 'w> = IndexMap<Cause<'a>, Vec<&'w Step<'a>>, RandomState>;

pub(super) fn check(
    game: &Definitions,
    maps: &[Definition],
    outcome: &mut Outcome,
    progress: &dyn Progress,
) -> Result<()> {
    // Every battle loads every archived weapon, even one that loses its ID.
    let weapons = game.loaded.weapons.all.iter();
    let weapons = weapons.map(|weapon| {
        (Subject::defined(Kind::Weapons, weapon.name.as_str()), Resolution::Section(&weapon.text))
    });
    let in_every_battle = game.holders(Category::Unit).into_iter().chain(weapons);
    let mut walk = Walk::new(game);
    walk.follow(in_every_battle.chain(game.holders(Category::Game)), progress)?;
    walk.follow(maps.iter().map(|map| (map.into(), Resolution::Section(&map.text))), progress)?;

    let parsed = walk.steps.iter().map(|step| &step.reference).filter(|reference| {
        matches!(reference.to.category, Category::Art | Category::Sprites | Category::Model)
    });
    outcome.decoded.extend(parsed.filter_map(|reference| Some(reference.resolution.file()?.id())));

    let mut causes = by_cause(game, &walk)?;
    credit_lost(&walk, &mut causes, &mut outcome.findings);
    let findings = causes.iter().map(|(cause, steps)| finding(game, &walk, cause, steps));
    outcome.findings.extend(findings);

    // The game loads every file of textures, whether or not a model uses it.
    let sprites = Subject::new(Category::Sprites, "", &game.vfs().rules().profile);
    for file in texture_files(game.vfs()) {
        outcome.decoded.insert(file.id());
        if let Resolution::Unusable(_, Defect::Damaged(damage)) = game.inspect(file, &sprites)? {
            outcome.findings.push(Finding::at(Code::CorruptFile, file, damage));
        }
    }
    Ok(())
}

fn by_cause<'a, 'w>(game: &'a Definitions, walk: &'w Walk<'a>) -> Result<ByCause<'a, 'w>> {
    let mut causes = ByCause::default();
    for step in &walk.steps {
        let Reference { to, resolution, .. } = &step.reference;
        let cause = match *resolution {
            Resolution::Section(_) | Resolution::File(_) => continue,
            Resolution::Missing | Resolution::Unusable(_, Defect::Empty) => {
                Cause::Lacking(to.clone().whole())
            }
            Resolution::Unusable(file, Defect::Damaged(_)) => Cause::Damaged(file.id()),
            Resolution::Unusable(winner, Defect::NoEntry) => match winner.overridden().next() {
                Some(hidden) if game.inspect(hidden, to)?.is_resolved() => {
                    Cause::Hides { winner, hidden }
                }
                _ => Cause::Lacking(to.clone()),
            },
        };
        causes.entry(cause).or_default().push(step);
    }

    let mut merged = ByCause::default();
    for (cause, steps) in causes {
        let is_on_map = |step: &&Step<'_>| {
            (step.reference.from.category, step.reference.to.category)
                == (Category::Map, Category::Feature)
        };
        let cause = match steps.iter().all(is_on_map) {
            true => Cause::FeaturePack(steps.iter().map(|step| step.root).collect()),
            false => cause,
        };
        merged.entry(cause).or_default().extend(steps);
    }
    Ok(merged)
}

/// A weapon or a unit that is installed and not loaded has a finding already. That one gains the
/// places that miss it, and says if the game stops over it.
fn credit_lost(walk: &Walk<'_>, causes: &mut ByCause<'_, '_>, findings: &mut [Finding]) {
    use Code::*;
    let is_loss = |finding: &Finding| {
        matches!(finding.code, WeaponIdClash | WeaponLoose | WeaponNoId | WeaponIdRange)
            || matches!(finding.code, UnitLoose | UnitCopyright | UnitVersion | UnitNoUnitinfo)
    };
    let mut by_subject = HashMap::default();
    for (index, finding) in findings.iter().enumerate().filter(|(_, own)| is_loss(own)) {
        by_subject.extend(finding.subjects.iter().map(|lost| (lost.clone(), index)));
    }
    causes.retain(|cause, steps| {
        let Cause::Lacking(subject) = cause else { return true };
        let Some(finding) = by_subject.get(subject).map(|&index| &mut findings[index]) else {
            return true;
        };
        finding.also.extend(steps.iter().filter_map(|step| step.reference.place).map(Into::into));
        if let Some(stops) = overall_stop(walk, steps).filter(|_| finding.stops.is_none()) {
            let chain = walk.chain(steps[0]);
            *finding = Finding { chain, ..finding.clone().stopping(stops) };
        }
        false
    });
}

fn finding<'a>(
    game: &'a Definitions,
    walk: &Walk<'a>,
    cause: &Cause<'a>,
    steps: &[&Step<'a>],
) -> Finding {
    let worst = steps.iter().min_by_key(|step| (step.reference.severity(), stops(walk, step)));
    let worst = worst.expect("a cause has a step");
    let Reference { to, resolution, place, failure, .. } = &worst.reference;
    let (Failure::Stop(code, _) | Failure::Lose(code, _)) = *failure else {
        unreachable!("a harmless reference is kept only if it resolves")
    };
    let subjects: IndexSet<&Subject, RandomState> =
        steps.iter().map(|step| &step.reference.to).collect();
    let mut places: IndexSet<Place<'_>, RandomState> =
        steps.iter().filter_map(|step| step.reference.place).collect();

    let mut finding = match (cause, resolution) {
        (_, Resolution::Unusable(file, Defect::Damaged(damage))) => {
            Finding::at(Code::CorruptFile, *file, damage)
        }
        (Cause::Hides { winner, hidden }, _) => {
            let (source, entries) =
                (hidden.source().name(), list(subjects.iter().map(|art| art.name())));
            Finding::at(
                code,
                *winner,
                format!("it overrides the copy in {source}, and lacks its {entries}"),
            )
            .with_remedy(Remedy::new(
                "Give this file a name of its own, or add those entries to it.",
            ))
        }
        _ => {
            let message = lack(game, &worst.reference, &subjects);
            let finding = match place.or(resolution.file().map(Place::from)) {
                Some(place) => {
                    places.shift_remove(&place);
                    Finding::at(code, place, message)
                }
                None => {
                    Finding::in_game(code, game.vfs(), to.path.clone().unwrap_or_default(), message)
                }
            };
            // The base game could not get past a file that is there, nor past what removed a name.
            let could_be_supplied =
                *resolution == Resolution::Missing && absent(game, to).is_none();
            let rival =
                resolution.file().filter(|_| place.is_some()).map(|file| Place::from(file).into());
            Finding { held_back: could_be_supplied, rival, ..finding }
        }
    };
    finding = match (*failure, overall_stop(walk, steps)) {
        (_, Some(stops)) => finding.stopping(stops),
        (Failure::Lose(_, result), _) if finding.code == code => {
            Finding { message: format!("{}, so {result}", finding.message), ..finding }
        }
        _ => finding,
    };
    let names =
        subjects.iter().filter(|_| subjects.len() > 1 || matches!(cause, Cause::FeaturePack(_)));
    Finding {
        chain: if worst.reference.from == Subject::GAME { Vec::new() } else { walk.chain(worst) },
        names: names.map(ToString::to_string).collect(),
        also: places.into_iter().map(Into::into).collect(),
        subjects: subjects.into_iter().cloned().collect(),
        ..finding
    }
}

/// What the game does not find, in words.
fn lack(
    game: &Definitions,
    reference: &Reference<'_>,
    subjects: &IndexSet<&Subject, RandomState>,
) -> String {
    let Reference { to, resolution, key, .. } = reference;
    match (&to.path, resolution) {
        (Some(path), Resolution::Unusable(file, Defect::NoEntry)) => {
            format!(
                "{path} ({}) has no entry named `{}`",
                file.source().name(),
                crate::words::excerpt(to.name())
            )
        }
        (Some(path), Resolution::Unusable(file, _)) => {
            format!("{path} is empty in {}", file.source().name())
        }
        (Some(path), _) => format!("{path} is missing"),
        (None, _) if to.name().is_empty() && subjects.len() == 1 => {
            format!(
                "`{}` is empty, and no {} has an empty name",
                key.as_deref().unwrap_or("a name"),
                to.category
            )
        }
        (None, _) => {
            let noun = if subjects.len() > 1 {
                format!("{}s", to.category)
            } else {
                to.category.to_string()
            };
            let removed = subjects.iter().find_map(|subject| absent(game, subject));
            let removed = removed.map(|absent| format!(" ({absent})")).unwrap_or_default();
            format!("nothing defines the {noun} {}{removed}", list(subjects))
        }
    }
}

fn absent<'a>(game: &'a Definitions, subject: &Subject) -> Option<&'a crate::Absent> {
    game.absent_named(subject.category.kind()?, subject.name.as_ref()?)
}

/// When one failed reference stops the game. What only a map leads to is loaded only for that map.
fn stops(walk: &Walk<'_>, step: &Step<'_>) -> Option<Stops> {
    let Failure::Stop(_, stops) = step.reference.failure else { return None };
    Some(match walk.roots[step.root].category {
        Category::Map if step.parent.is_none() => Stops::ThisMap,
        Category::Map => Stops::SomeMaps,
        _ => stops,
    })
}

fn overall_stop(walk: &Walk<'_>, steps: &[&Step<'_>]) -> Option<Stops> {
    let all = || steps.iter().filter_map(|step| stops(walk, step));
    Some(match all().min()? {
        Stops::NonLavaBattles if all().any(|stops| stops == Stops::LavaBattles) => {
            Stops::EveryBattle
        }
        Stops::ThisMap if steps.iter().any(|step| step.root != steps[0].root) => Stops::SomeMaps,
        stops => stops,
    })
}
