//! The search of a mount for faults.

mod addons;
mod archives;
mod build_lists;
mod buttons;
mod damage;
mod gapless;
mod maps;
pub(crate) mod novelty;
mod outcome;
mod placement;
mod references;
mod rules;
mod selection;
mod stale_fix;
mod tables;
mod terrain;
mod units;
mod weapons;

use foldhash::HashSet;
use hapi_vfs::report::Preflight;
use hapi_vfs::{Basis, File, Game, OrderInForce, Progress, Vfs};

use self::outcome::Outcome;
use self::rules::{Scope, is_held_fault};
pub use self::selection::{FailOn, Selection};
use self::terrain::Reading;
use crate::presence::ensure_game;
use crate::{Code, Definition, Definitions, Finding, Result, Severity};

/// The findings on a mount.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Check {
    /// The game whose rules apply. For Kingdoms, only archives are checked.
    pub game: Game,
    /// The profile's name, for Total Annihilation.
    pub profile: Option<String>,
    /// Why that profile.
    pub profile_basis: Option<Basis>,
    /// How copies were picked, for Kingdoms.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub order: Option<OrderInForce>,
    /// What the game would load, for Total Annihilation.
    pub loaded: Option<Loaded>,
    /// How many findings are errors.
    pub errors: usize,
    /// How many are warnings.
    pub warnings: usize,
    /// How many notes there are besides. A [`Selection`] lists them.
    pub notes: usize,
    /// How many errors and warnings are held back, because the missing base game might cure them.
    /// A [`Selection`] lists them.
    pub held_back: usize,
    /// In a preflight, how many of the errors the additions bring about.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub new_errors: Option<usize>,
    /// And how many of the warnings.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub new_warnings: Option<usize>,
    /// Errors first, then by code.
    pub findings: Vec<Finding>,
    /// What the mount's additions change, if it has any. Findings then say if they are `new`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub preflight: Option<Preflight>,
    /// The notes, and what is held back.
    #[cfg_attr(feature = "serde", serde(skip))]
    unlisted: Vec<Finding>,
}

/// How many of each thing are in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Loaded {
    /// Units.
    pub units: usize,
    /// Weapons.
    pub weapons: usize,
    /// Features.
    pub features: usize,
    /// Maps and missions.
    pub maps: usize,
}

impl Check {
    /// Runs the loaders and decodes every archived file that the game can read, on all cores.
    /// It fails with [`Error::NoGame`](crate::Error::NoGame) if there is nothing to check.
    pub fn run(vfs: &Vfs, progress: &dyn Progress) -> Result<Check> {
        Check::whole(vfs, load(vfs, progress)?.as_ref(), progress)
    }

    /// Like [`run`](Self::run), for a game that is loaded already.
    pub fn of(game: &Definitions, progress: &dyn Progress) -> Result<Check> {
        Check::whole(game.vfs(), Some(game), progress)
    }

    /// Applies every rule, but opens no map other than `maps`, decodes only the files that the
    /// rules look into, and makes no preflight.
    pub fn of_rules(
        game: &Definitions,
        maps: &[Definition],
        progress: &dyn Progress,
    ) -> Result<Check> {
        let findings = rules::apply(game.vfs(), Some((game, maps)), progress)?;
        Ok(Check::new(game.vfs(), Some(game), findings, None))
    }

    fn whole(vfs: &Vfs, game: Option<&Definitions>, progress: &dyn Progress) -> Result<Check> {
        ensure_game(vfs)?;
        let (assets, others) = damage::left_to_decode(vfs, game)?;
        let rules = rules::start(vfs, with_all_maps(game), Reading::Whole, progress)?;
        let (outcome, damaged) =
            rayon::join(|| rules.finish(progress), || damage::check(vfs, &others, progress));
        let (Outcome { mut findings, decoded }, mut damaged) = (outcome?, damaged?);
        let unreached: Vec<File<'_>> =
            assets.into_iter().filter(|file| !decoded.contains(&file.id())).collect();
        damaged.extend(damage::check(vfs, &unreached, progress)?);

        if let Some(baseline) = Preflight::baseline(vfs)? {
            let game_before = load(&baseline, progress)?;
            let before = rules::apply(&baseline, with_all_maps(game_before.as_ref()), progress)?;
            novelty::mark(&mut findings, &mut damaged, vfs, &before);
        }
        findings.extend(damaged);
        Ok(Check::new(vfs, game, findings, Preflight::of(vfs, progress)?))
    }

    fn new(
        vfs: &Vfs,
        game: Option<&Definitions>,
        findings: Vec<Finding>,
        preflight: Option<Preflight>,
    ) -> Check {
        let is_listed =
            |finding: &Finding| !finding.held_back && finding.severity != Severity::Note;
        let (findings, unlisted): (Vec<_>, Vec<_>) =
            tidy(findings).into_iter().partition(is_listed);
        let tally = |severity| findings.iter().filter(move |finding| finding.severity == severity);
        let tally_new = |severity| {
            preflight
                .is_some()
                .then(|| tally(severity).filter(|finding| finding.new == Some(true)).count())
        };
        Check {
            game: vfs.rules().game,
            profile: game.map(|_| vfs.rules().profile.name.clone()),
            profile_basis: game.map(|_| vfs.rules().profile_basis.clone()),
            order: vfs.order(),
            loaded: game.map(|game| Loaded {
                units: game.units.len(),
                weapons: game.weapons.len(),
                features: game.features.len(),
                maps: game.maps.len(),
            }),
            errors: tally(Severity::Error).count(),
            warnings: tally(Severity::Warning).count(),
            notes: unlisted.iter().filter(|finding| !finding.held_back).count(),
            held_back: unlisted.iter().filter(|finding| is_held_fault(finding)).count(),
            new_errors: tally_new(Severity::Error),
            new_warnings: tally_new(Severity::Warning),
            findings,
            preflight,
            unlisted,
        }
    }

    /// The runs of findings that share a severity and a code.
    pub fn groups(&self) -> impl Iterator<Item = &[Finding]> {
        self.findings.chunk_by(|a, b| rank(a) == rank(b))
    }
}

/// The loaded game, unless it is Kingdoms.
fn load(vfs: &Vfs, progress: &dyn Progress) -> Result<Option<Definitions>> {
    (vfs.rules().game == Game::TotalAnnihilation)
        .then(|| Definitions::load(vfs, progress))
        .transpose()
}

fn with_all_maps(game: Option<&Definitions>) -> Scope<'_> {
    game.map(|game| (game, &game.maps[..]))
}

fn rank(finding: &Finding) -> (bool, Severity, Code) {
    (finding.held_back, finding.severity, finding.code)
}

/// Sorts, and keeps the first finding on each cause. A file can be listed twice, or be found
/// damaged by a rule and again when it is decoded, and a flaw can be the cause of an error.
fn tidy(mut findings: Vec<Finding>) -> Vec<Finding> {
    let mut seen = HashSet::default();
    findings.retain(|finding| {
        let (code, message) = match finding.code {
            Code::CorruptFile => (finding.code, None),
            Code::UnitNoUnitinfo | Code::MapNoHeader if finding.line.is_some() => {
                seen.insert((
                    Code::TdfSwallowedText,
                    finding.origin.id,
                    finding.path.clone(),
                    finding.line,
                    None,
                ));
                (finding.code, None)
            }
            Code::TdfSwallowedText => (finding.code, None),
            code => (code, Some(finding.message.clone())),
        };
        seen.insert((code, finding.origin.id, finding.path.clone(), finding.line, message))
    });
    findings.sort_by_cached_key(rank);
    findings
}
