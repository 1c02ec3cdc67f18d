//! The search of a mount for faults.

mod archives;
mod maps;
mod menus;
mod packing;
mod placement;
mod stale_fix;
mod units;
mod weapons;

use foldhash::HashSet;
use hapi_vfs::report::Preflight;
use hapi_vfs::{File, Game, GamePath, Origin, Progress, Source, Vfs};

pub use self::maps::MAX_MAP_FEATURES;
use crate::load::{DefinitionFiles, Features, TextReader, Units, Weapons, data_file, data_path};
use crate::name::Name;
use crate::presence::ensure_game;
use crate::words::count;
use crate::{Code, Finding, Result, Severity};

/// Only the base game has this file.
const BASE_GAME_MARK: &str = "palettes/palette.pal";

/// The findings on a mount.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Check {
    /// The game whose rules apply. For Kingdoms, only archives are checked.
    pub game: Game,
    /// The profile's name, for Total Annihilation.
    pub profile: Option<String>,
    /// Why that profile.
    pub profile_basis: Option<String>,
    /// What the game would load, for Total Annihilation.
    pub loaded: Option<Loaded>,
    /// How many findings are errors.
    pub errors: usize,
    /// How many are warnings.
    pub warnings: usize,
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
        let files = definition_files(vfs)?;
        ensure_game(vfs, files.as_ref())?;
        let entries = archives::left_to_decode(vfs, files.as_ref())?;
        let (rules, damage) = rayon::join(
            || apply_rules(vfs, files.as_ref(), progress),
            || archives::damage(vfs, &entries, progress),
        );
        let (mut findings, loaded) = rules?;
        findings.extend(damage?);
        tidy(&mut findings);

        let mut preflight = None;
        if let Some(baseline) = Preflight::baseline(vfs)? {
            mark_new(&mut findings, vfs, &findings_by_rule(&baseline, progress)?);
            preflight = Some(Preflight::new(&baseline, vfs, progress)?);
        }
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let count_new = |severity| {
            let new = findings.iter().filter(|finding| finding.new == Some(true));
            preflight.is_some().then(|| new.filter(|finding| finding.severity == severity).count())
        };
        Ok(Check {
            game: vfs.rules().game,
            profile: loaded.map(|_| vfs.rules().profile.name.clone()),
            profile_basis: loaded.map(|_| vfs.rules().profile_basis.to_string()),
            loaded,
            errors,
            warnings: findings.len() - errors,
            new_errors: count_new(Severity::Error),
            new_warnings: count_new(Severity::Warning),
            findings,
            preflight,
        })
    }

    /// The runs of findings that share a severity and a code.
    pub fn groups(&self) -> impl Iterator<Item = &[Finding]> {
        self.findings.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code))
    }
}

/// The findings of a check that decodes only what the loaders read.
fn findings_by_rule(vfs: &Vfs, progress: &dyn Progress) -> Result<Vec<Finding>> {
    Ok(apply_rules(vfs, definition_files(vfs)?.as_ref(), progress)?.0)
}

fn definition_files(vfs: &Vfs) -> Result<Option<DefinitionFiles<'_>>> {
    (vfs.rules().game == Game::TotalAnnihilation).then(|| DefinitionFiles::of(vfs)).transpose()
}

fn apply_rules<'a>(
    vfs: &'a Vfs,
    files: Option<&DefinitionFiles<'a>>,
    progress: &dyn Progress,
) -> Result<(Vec<Finding>, Option<Loaded>)> {
    let mut findings = archives::check(vfs);
    findings.extend(packing::check(vfs));
    let Some(files) = files else { return Ok((findings, None)) };

    let (profile, mut reader) = (&vfs.rules().profile, TextReader::new(progress));
    let features = Features::load(&files.features, &mut reader)?;
    let weapons = Weapons::load(&files.weapons, profile, &mut reader)?;
    let units = Units::load(&files.units, profile, &mut reader)?;
    let maps = maps::load(&files.maps, &mut reader)?;
    findings.extend(placement::check(vfs));
    findings.extend(units::check(vfs, &units, &weapons));
    findings.extend(weapons::check(vfs, &files.weapons, &weapons));
    findings.extend(stale_fix::check(&files.weapons, progress)?);
    findings.extend(maps::check(vfs, &maps, &features, progress)?);
    findings.extend(menus::check(vfs, files, &units, &mut reader)?);
    findings.append(&mut reader.findings);
    if !vfs.is_file(BASE_GAME_MARK) {
        excuse_missing_base(vfs, &mut findings);
    }
    let loaded = Loaded {
        units: units.len(),
        weapons: weapons.len(),
        features: features.in_force.len(),
        maps: maps.len(),
    };
    Ok((findings, Some(loaded)))
}

/// A mod on its own lacks all that it takes from the base game, and that is one fact.
fn excuse_missing_base(vfs: &Vfs, findings: &mut Vec<Finding>) {
    let before = findings.len();
    findings.retain(|finding| !finding.code.needs_base_game());
    if findings.len() < before {
        let message = format!(
            "this file of the base game is missing, so the check leaves out {} on what the base game could supply",
            count(before - findings.len(), "finding")
        );
        findings.push(about_game(vfs, Code::NoBaseGame, BASE_GAME_MARK.into(), message));
    }
}

/// A finding on a path that no one source answers for.
fn about_game(vfs: &Vfs, code: Code, path: GamePath, message: impl Into<String>) -> Finding {
    Finding::new(code, path, vfs.sources()[0].origin(), message)
}

/// The path that the game would open for `name`, if nothing is there.
fn missing(vfs: &Vfs, folder: &str, name: &Name, extension: &str) -> Option<GamePath> {
    let is_missing = data_file(vfs, folder, name.as_str(), extension).is_none();
    is_missing.then(|| data_path(folder, &name.to_string(), extension))
}

/// The end of a message on a loose file, if it hides an archived one.
fn hidden_copy(file: File<'_>) -> String {
    let hidden = file.overridden().find(|copy| !copy.source().is_loose());
    hidden
        .map(|copy| format!(", yet this one hides the copy in {}", copy.source().name()))
        .unwrap_or_default()
}

/// Sorts, and drops the repeats from files that are listed or decoded twice.
fn tidy(findings: &mut Vec<Finding>) {
    let mut seen = HashSet::default();
    let is_first: Vec<bool> = findings.iter().map(|finding| seen.insert(finding)).collect();
    let mut is_first = is_first.into_iter();
    findings.retain(|_| is_first.next() == Some(true));
    findings.sort_by_cached_key(|finding| (finding.severity, finding.code));
}

fn mark_new(findings: &mut [Finding], vfs: &Vfs, before: &[Finding]) {
    let identity = |finding: &Finding| {
        let Finding { code, path, origin, line, message, .. } = finding.clone();
        (code, path, origin.source_path, line, message)
    };
    let before: HashSet<_> = before.iter().map(identity).collect();
    let added = vfs.sources().iter().filter(|source| source.is_added()).map(Source::origin);
    let skipped = vfs.skipped().iter().filter(|skipped| skipped.is_added());
    let added: HashSet<Origin> = added.chain(skipped.map(|skipped| skipped.origin())).collect();
    for finding in findings {
        // The baseline is not decoded, but no addition can damage another's file.
        let is_caused = finding.code != Code::CorruptFile && !before.contains(&identity(finding));
        finding.new = Some(is_caused || added.contains(&finding.origin));
    }
}
