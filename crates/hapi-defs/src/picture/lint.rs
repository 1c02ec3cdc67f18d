//! The check's findings on one map, and advice on it.

use hapi_archive::{Archive, Method, WriteOptions, Writer, encode_text};
use hapi_formats::tnt::{Terrain, TerrainError};
use hapi_vfs::GamePath;

use super::advice::Advice;
use super::fault::Fault;
use super::input::Input;
use super::map::Map;
use super::remark::{Level, Remark};
use crate::folders::MAPS;
use crate::words::count;
use crate::{Check, Code, Definitions, Error, Finding, Kind, Remedy, Result, Selection};

/// A map from elsewhere is checked by mounting a copy of it. The copy's name starts with this, so
/// that it cannot be mixed up with an installed map of the same name.
const GUEST: &str = "~guest~";

/// All that there is to say about one map.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Lint {
    /// The map's file name without its extension.
    pub map: String,
    /// How many findings are errors.
    pub errors: usize,
    /// How many are warnings.
    pub warnings: usize,
    /// How many are advice.
    pub advice: usize,
    /// The worst first, and then by code.
    pub findings: Vec<Remark>,
    /// What could not be checked, and why.
    pub unchecked: Vec<String>,
}

impl Map<'_> {
    /// Checks it against `game`, whether or not it is installed there.
    pub fn lint(&self, game: &Definitions) -> Result<Lint> {
        let terrain = match self.read(Terrain::read) {
            Err(error @ Error::Picture { fault: Fault::Terrain(TerrainError::Kingdoms), .. }) => {
                return Err(error);
            }
            terrain => terrain,
        };
        let (mut findings, held_back) = self.check(game)?;

        let (mut advice, settings) = (Advice::default(), self.read_settings()?);
        if held_back > 0 {
            let held = count(held_back, "finding");
            advice
                .unchecked
                .push(format!("what the base game might supply, which holds back {held}"));
        }
        let schemas = settings.schemas();
        // What follows a syntax error is missing only because of that.
        if let (Some(file), Some(header), None) =
            (&self.settings, settings.header(), settings.fault())
        {
            advice.on_header(file, header, &schemas);
        }
        match terrain {
            Ok(terrain) => {
                advice.on_starts(self, game, terrain.layout(), &schemas)?;
                advice.on_terrain(&self.terrain, &terrain);
            }
            Err(error) => {
                advice
                    .unchecked
                    .push("the starts and tiles, since the terrain cannot be read".into());
                let path = self.terrain.to_string();
                if !findings.iter().any(|it| it.code == Code::CorruptFile.name() && it.path == path)
                {
                    findings.push(corrupt(path, error));
                }
            }
        }
        findings.extend(advice.remarks);
        findings.sort_by_key(|remark| (remark.severity, remark.code));

        let tally = |level| findings.iter().filter(|remark| remark.severity == level).count();
        let [errors, warnings, pieces] = [Level::Error, Level::Warning, Level::Advice].map(tally);
        let (map, unchecked) = (self.terrain.stem(), advice.unchecked);
        Ok(Lint { map, errors, warnings, advice: pieces, findings, unchecked })
    }

    /// The check's findings on it, and how many more are held back.
    fn check(&self, game: &Definitions) -> Result<(Vec<Remark>, usize)> {
        let name = self.terrain.stem();
        if self.is_installed(game) {
            return findings_on(game, &name);
        }
        let name = format!("{GUEST}{}", if encode_text(&name).is_some() { &name } else { "map" });
        let files = [(Some(&self.terrain), "tnt"), (self.settings.as_ref(), "ota")];
        let files = files
            .into_iter()
            .filter_map(|(file, extension)| Some((file?, map_path(&name, extension))));
        let mut writer = Writer::new();
        for (file, path) in files.clone() {
            writer.add_bytes(&path, file.read()?)?;
        }
        let stored = WriteOptions { method: Method::Stored, ..WriteOptions::default() };
        let archive = Archive::from_bytes(writer.to_vec(&stored)?)?;
        let vfs = game.vfs().vary().with_archive(&format!("{GUEST}.ufo"), archive).mount()?;

        let (mut findings, held_back) = findings_on(&Definitions::load(&vfs, &())?, &name)?;
        for remark in &mut findings {
            remark.message = remark.message.replace(GUEST, "");
            if let Some((file, _)) = files.clone().find(|(_, path)| path.as_str() == remark.path) {
                remark.path = file.to_string();
            }
        }
        Ok((findings, held_back))
    }

    /// Whether its files are those that the game opens for a map of its name.
    fn is_installed(&self, game: &Definitions) -> bool {
        let is_in_force = |file: Option<&Input<'_>>, extension| {
            let in_force = game.vfs().get(map_path(&self.terrain.stem(), extension));
            match file {
                Some(Input::Game(file)) => in_force.is_some_and(|it| it.id() == file.id()),
                Some(_) => false,
                None => in_force.is_none(),
            }
        };
        is_in_force(Some(&self.terrain), "tnt") && is_in_force(self.settings.as_ref(), "ota")
    }
}

fn map_path(name: &str, extension: &str) -> GamePath {
    GamePath::new(format!("{MAPS}/{name}.{extension}"))
}

fn findings_on(game: &Definitions, name: &str) -> Result<(Vec<Remark>, usize)> {
    let map = game.get(Kind::Maps, name);
    let check = Check::of_rules(game, map.map(std::slice::from_ref).unwrap_or_default(), &())?;
    let needs = map.map(|map| game.needs(map, &())).transpose()?;
    let is_needed = needs.as_ref().map(|needs| needs.concerns());
    let own_files = ["tnt", "ota"].map(|extension| map_path(name, extension));
    let is_relevant = |finding: &&Finding| {
        // Which of two installed features wins is a fact about the install, and not about a map.
        finding.code != Code::FeatureDuplicate
            && (own_files.contains(&finding.path)
                || is_needed.as_ref().is_some_and(|test| test(finding)))
    };
    let all = check.select(&Selection { held_back: true, ..Selection::default() });
    // No base game would supply the other half of somebody's map.
    let is_held =
        |finding: &&Finding| finding.held_back && finding.code != Code::MapMissingSettings;
    let (held, listed): (Vec<_>, Vec<_>) = all.into_iter().filter(is_relevant).partition(is_held);
    Ok((listed.into_iter().map(Remark::from).collect(), held.len()))
}

/// For damage in a part of the terrain that the check's rules do not read.
fn corrupt(path: String, error: Error) -> Remark {
    let code = Code::CorruptFile;
    let message = match error {
        Error::Picture { fault, .. } => fault.to_string(),
        error => error.to_string(),
    };
    let (title, remedy) = (code.title(), Remedy::new(code.remedy()));
    Remark { code: code.name(), title, severity: Level::Error, path, line: None, message, remedy }
}
