//! Names that lead to nothing usable. One cause is one finding, however many refer to it.

use std::collections::BTreeSet;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, FileId, Progress};
use indexmap::IndexMap;
use rayon::prelude::*;

use super::outcome::Outcome;
use crate::model::texture_files;
use crate::reference::{Failure, Reached, Step, Walk};
use crate::words::{excerpt, list};
use crate::{
    Absent, Category, Code, Defect, Definition, Definitions, Finding, Location, Place, Remedy,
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

/// All that the game loads whatever the map is.
pub(super) fn of_every_battle<'a>(
    game: &'a Definitions,
    progress: &dyn Progress,
) -> Result<Walk<'a>> {
    let (categories, mut walk) =
        ([Category::Unit, Category::Weapon, Category::Game], Walk::new(game));
    walk.follow(categories.into_iter().flat_map(|category| game.holders(category)), progress)?;
    Ok(walk)
}

/// Takes the `walk` [of every battle](of_every_battle) on to `maps`, and reports what fails.
pub(super) fn check<'a>(
    game: &'a Definitions,
    mut walk: Walk<'a>,
    maps: &'a [Definition],
    outcome: &mut Outcome,
    progress: &dyn Progress,
) -> Result<()> {
    walk.follow(maps.iter().map(|map| (map.into(), Resolution::Section(&map.text))), progress)?;

    let parsed = walk.reached.iter().filter(|reached| {
        matches!(reached.subject.category, Category::Art | Category::Sprites | Category::Model)
    });
    outcome.decoded.extend(parsed.filter_map(|reached| Some(reached.resolution.file()?.id())));

    let mut faults = faults(game, &walk)?;
    credit_lost(&mut faults, &mut outcome.findings);
    outcome.findings.par_extend(faults.par_iter().map(Fault::finding));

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

/// All that fails for one cause.
struct Fault<'a, 'w> {
    game: &'a Definitions,
    walk: &'w Walk<'a>,
    cause: Cause<'a>,
    /// Never empty, and each has a step.
    failed: Vec<&'w Reached<'a>>,
}

fn faults<'a, 'w>(game: &'a Definitions, walk: &'w Walk<'a>) -> Result<Vec<Fault<'a, 'w>>> {
    let mut by_cause = IndexMap::<_, Vec<_>, RandomState>::default();
    for reached in &walk.reached {
        if let Some(cause) = cause(game, reached)? {
            by_cause.entry(cause).or_default().push(reached);
        }
    }
    Ok(by_cause.into_iter().map(|(cause, failed)| Fault { game, walk, cause, failed }).collect())
}

fn cause<'a>(game: &Definitions, reached: &Reached<'a>) -> Result<Option<Cause<'a>>> {
    let Reached { subject, resolution, steps } = reached;
    let is_on_map =
        |step: &Step<'_>| (step.link.from, step.link.to) == (Category::Map, Category::Feature);
    Ok(Some(match *resolution {
        Resolution::Section(_) | Resolution::File(_) => return Ok(None),
        _ if steps.is_empty() => return Ok(None),
        _ if steps.iter().all(is_on_map) => {
            Cause::FeaturePack(steps.iter().map(|step| step.root).collect())
        }
        Resolution::Missing | Resolution::Unusable(_, Defect::Empty) => {
            Cause::Lacking(subject.clone().whole())
        }
        Resolution::Unusable(file, Defect::Damaged(_)) => Cause::Damaged(file.id()),
        Resolution::Unusable(winner, Defect::NoEntry) => match winner.overridden().next() {
            Some(hidden) if game.inspect(hidden, subject)?.is_resolved() => {
                Cause::Hides { winner, hidden }
            }
            _ => Cause::Lacking(subject.clone()),
        },
    }))
}

/// A weapon or a unit that is installed and not loaded has a finding already. That one gains the
/// places that miss it, and says if the game stops over it.
fn credit_lost(faults: &mut Vec<Fault<'_, '_>>, findings: &mut [Finding]) {
    use Code::*;
    let is_loss = |finding: &Finding| {
        matches!(finding.code, WeaponIdClash | WeaponLoose | WeaponNoId | WeaponIdRange)
            || matches!(finding.code, UnitLoose | UnitCopyright | UnitVersion | UnitNoUnitinfo)
    };
    let mut by_subject = HashMap::default();
    for (index, finding) in findings.iter().enumerate().filter(|(_, finding)| is_loss(finding)) {
        by_subject.extend(finding.subjects.iter().map(|lost| (lost.clone(), index)));
    }
    faults.retain(|fault| {
        let Cause::Lacking(subject) = &fault.cause else { return true };
        let Some(finding) = by_subject.get(subject).map(|&index| &mut findings[index]) else {
            return true;
        };
        finding.also.extend(fault.steps().filter_map(|step| step.place).map(Location::from));
        if let Some(stops) = fault.stops().filter(|_| finding.stops.is_none()) {
            let chain = fault.walk.chain(subject, &fault.failed[0].steps[0]);
            *finding = Finding { chain, ..finding.clone().stopping(stops) };
        }
        false
    });
}

impl<'a, 'w> Fault<'a, 'w> {
    fn subjects(&self) -> impl Iterator<Item = &'w Subject> {
        self.failed.iter().map(|failed| &failed.subject)
    }

    fn steps(&self) -> impl Iterator<Item = &'w Step<'a>> {
        self.failed.iter().flat_map(|failed| &failed.steps)
    }

    /// The finding is told from the step that matters most, and lists the places of the others.
    fn finding(&self) -> Finding {
        let all = self.failed.iter().flat_map(|&to| to.steps.iter().map(move |step| (to, step)));
        let worst = all.min_by_key(|(_, step)| (step.link.failure.severity(), self.stop_of(step)));
        let (reached, step) = worst.expect("a fault has a step");
        let (Failure::Stop(code, _) | Failure::Lose(code, _)) = step.link.failure else {
            unreachable!("a walk drops the steps that fail and do no harm")
        };

        let mut listed = HashSet::default();
        let mut finding = match (&self.cause, &reached.resolution) {
            (_, Resolution::Unusable(file, Defect::Damaged(damage))) => {
                Finding::at(Code::CorruptFile, *file, damage)
            }
            (Cause::Hides { winner, hidden }, _) => {
                let (source, entries) =
                    (hidden.source().name(), list(self.subjects().map(Subject::name)));
                let message = format!("it overrides the copy in {source}, and lacks its {entries}");
                let advice = "Give this file a name of its own, or add those entries to it.";
                Finding::at(code, *winner, message).with_remedy(Remedy::new(advice))
            }
            _ => {
                listed.extend(step.place);
                self.lack(code, reached, step)
            }
        };
        match (step.link.failure, self.stops()) {
            (_, Some(stops)) => finding = finding.stopping(stops),
            (Failure::Lose(_, result), _) if finding.code == code => {
                finding.message += &format!(", so {result}");
            }
            _ => {}
        }
        if step.link.from != Category::Game {
            finding.chain = self.walk.chain(&reached.subject, step);
        }
        if self.failed.len() > 1 || matches!(self.cause, Cause::FeaturePack(_)) {
            finding.names = self.subjects().map(ToString::to_string).collect();
        }
        let places = self.steps().filter_map(|step| step.place);
        Finding {
            also: places.filter(|&place| listed.insert(place)).map(Location::from).collect(),
            subjects: self.subjects().cloned().collect(),
            ..finding
        }
    }

    /// The finding on something that is missing, or empty, at the place that names it.
    fn lack(&self, code: Code, reached: &Reached<'_>, step: &Step<'_>) -> Finding {
        let (Reached { subject, resolution, .. }, message) = (reached, self.words(reached, step));
        let found = resolution.file().map(Place::from);
        let finding = match step.place.or(found) {
            Some(place) => Finding::at(code, place, message),
            None => {
                let path = subject.path.clone().unwrap_or_default();
                Finding::in_game(code, self.game.vfs(), path, message)
            }
        };
        Finding {
            // The base game cannot cure a file that is there, nor bring back a name that is lost.
            held_back: found.is_none() && self.absent(subject).is_none(),
            rival: step.place.and(found).map(Location::from),
            ..finding
        }
    }

    /// What the game does not find.
    fn words(&self, Reached { subject, resolution, .. }: &Reached<'_>, step: &Step<'_>) -> String {
        let (category, is_alone) = (subject.category, self.failed.len() == 1);
        match (&subject.path, resolution) {
            (Some(path), Resolution::Unusable(file, Defect::NoEntry)) => {
                let (source, entry) = (file.source().name(), excerpt(subject.name()));
                format!("{path} ({source}) has no entry named `{entry}`")
            }
            (Some(path), Resolution::Unusable(file, _)) => {
                format!("{path} is empty in {}", file.source().name())
            }
            (Some(path), _) => format!("{path} is missing"),
            (None, _) if subject.name().is_empty() && is_alone => {
                let key = step.key.as_deref().unwrap_or("a name");
                format!("`{key}` is empty, and no {category} has an empty name")
            }
            (None, _) => {
                let plural = if is_alone { "" } else { "s" };
                let removed = self.subjects().find_map(|subject| self.absent(subject));
                let removed = removed.map(|absent| format!(" ({absent})")).unwrap_or_default();
                format!("nothing defines the {category}{plural} {}{removed}", list(self.subjects()))
            }
        }
    }

    fn absent(&self, subject: &Subject) -> Option<&'a Absent> {
        self.game.absent_named(subject.category.kind()?, subject.name.as_ref()?)
    }

    /// When one step stops the game. What only a map leads to is loaded only for that map.
    fn stop_of(&self, step: &Step<'_>) -> Option<Stops> {
        let Failure::Stop(_, stops) = step.link.failure else { return None };
        Some(match self.walk.roots[step.root].category {
            Category::Map if step.parent.is_none() => Stops::ThisMap,
            Category::Map => Stops::SomeMaps,
            _ => stops,
        })
    }

    /// When all the steps together stop the game.
    fn stops(&self) -> Option<Stops> {
        let all = || self.steps().filter_map(|step| self.stop_of(step));
        let first_root = self.failed[0].steps[0].root;
        Some(match all().min()? {
            Stops::NonLavaBattles if all().any(|stops| stops == Stops::LavaBattles) => {
                Stops::EveryBattle
            }
            Stops::ThisMap if self.steps().any(|step| step.root != first_root) => Stops::SomeMaps,
            stops => stops,
        })
    }
}
