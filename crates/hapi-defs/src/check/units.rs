//! Units that the game drops, misreads or stops at.

use foldhash::HashMap;
use hapi_vfs::{File, Profile, Vfs};

use super::{about_game, hidden_copy, missing};
use crate::load::{Fate, Rejection, Unit, UnitFile, Units, Weapons};
use crate::name::Name;
use crate::tdf::Flaw;
use crate::words::count;
use crate::{Code, Finding};

/// For each weapon that is installed but not loaded, the code of the finding that says why.
type Absences<'a> = HashMap<&'a Name, Code>;

pub(super) fn check(vfs: &Vfs, units: &Units<'_>, weapons: &Weapons<'_>) -> Vec<Finding> {
    let profile = &vfs.rules().profile;
    let mut findings = Vec::new();
    for (index, file) in units.files.iter().enumerate() {
        match file {
            UnitFile::Unit(unit) => findings.extend(rejections(unit, profile)),
            UnitFile::NoUnitInfo(file, cause) => {
                findings.push(ends_scan(*file, cause.as_ref(), units.files.len() - index - 1));
            }
        }
    }
    let absences = absences(weapons);
    for (unit, givers) in units.in_force() {
        findings.extend(givers.iter().filter_map(|giver| misnamed(giver, units, profile)));
        findings.extend(missing_files(vfs, unit));
        findings.extend(missing_weapons(unit, weapons, &absences));
    }
    findings.extend(too_many(vfs, units.places_taken()));
    findings
}

fn rejections(unit: &Unit<'_>, profile: &Profile) -> impl Iterator<Item = Finding> {
    let (major, minor) = profile.max_version.unwrap_or(Profile::STOCK_MAX_VERSION);
    unit.rejections.iter().map(move |(rejection, line)| {
        let at = |code, message: String| Finding::at(code, unit.place.on(*line), message);
        match rejection {
            Rejection::Loose => {
                let message =
                    format!("the game drops a loose unit file{}", hidden_copy(unit.place.file));
                Finding::in_file(Code::UnitLoose, unit.place.file, message)
            }
            Rejection::Copyright(None) => {
                at(Code::UnitCopyright, "it has no Copyright, so the game drops it".into())
            }
            Rejection::Copyright(Some(found)) => {
                at(Code::UnitCopyright, format!("its Copyright is `{found}`, so the game drops it"))
            }
            Rejection::Version(found) => at(
                Code::UnitVersion,
                format!("its Version is {found}, above {major}.{minor}, so the game drops it"),
            ),
            Rejection::VersionInDoubt(found) => {
                let message =
                    format!("its Version is {found}, above the stock game's {major}.{minor}");
                at(Code::UnitVersion, message).in_doubt()
            }
        }
    })
}

fn ends_scan(file: File<'_>, cause: Option<&Flaw>, later_files: usize) -> Finding {
    let fault = match cause {
        _ if file.size() == 0 => "it is empty".into(),
        Some(flaw) => format!("{}, which hides [UNITINFO]", flaw.kind),
        None => "it has no [UNITINFO]".into(),
    };
    let mut message = format!("{fault}; the scan for units ends here");
    if later_files > 0 {
        message += &format!(", with {} unread", count(later_files, "later file"));
    }
    let finding = Finding::in_file(Code::UnitNoUnitinfo, file, message);
    match cause {
        Some(flaw) => Finding { line: Some(flaw.line), ..finding.with_remedy(flaw.kind.remedy()) },
        None => finding,
    }
}

fn misnamed(unit: &Unit<'_>, units: &Units<'_>, profile: &Profile) -> Option<Finding> {
    let name = &unit.name;
    let (code, message) = match units.in_file_named(name) {
        Some(read) if read.place == unit.place => return None,
        Some(read) if read.name == *name => (
            Code::UnitDuplicateName,
            format!("its UnitName is {name}, so the game makes it a copy of {}", read.place),
        ),
        Some(read) => (
            Code::UnitNameMismatch,
            format!(
                "its UnitName is {name}, so the game reads {} from {} instead",
                read.name, read.place
            ),
        ),
        None if name.is_empty() => {
            (Code::UnitNameMismatch, "it has no UnitName, so the unit has no stats".into())
        }
        None => (
            Code::UnitNameMismatch,
            format!(
                "its UnitName is {name}, and with no {}/{name}.fbi the unit has no stats",
                profile.folders.units
            ),
        ),
    };
    Some(Finding::at(code, unit.place.on(unit.name_line), message))
}

fn missing_files(vfs: &Vfs, unit: &Unit<'_>) -> impl Iterator<Item = Finding> {
    let (model, model_line) = &unit.model;
    let no_model = missing(vfs, "objects3d", model, "3do").map(|path| {
        let message = format!("it needs {path}; the game stops without it");
        Finding::at(Code::UnitMissingModel, unit.place.on(*model_line), message)
    });
    let no_script = missing(vfs, "scripts", &unit.name, "cob").map(|path| {
        Finding::in_file(Code::UnitMissingScript, unit.place.file, format!("it needs {path}"))
    });
    no_model.into_iter().chain(no_script)
}

fn absences<'w>(weapons: &'w Weapons<'_>) -> Absences<'w> {
    let loose = weapons.loose.iter().map(|weapon| (&weapon.name, Code::WeaponLoose));
    let archived = weapons.iter().filter_map(|(weapon, fate)| match fate {
        Fate::Lost(_) => Some((&weapon.name, Code::WeaponIdClash)),
        Fate::NoSlot if weapon.id.is_some() => Some((&weapon.name, Code::WeaponIdRange)),
        Fate::NoSlot => Some((&weapon.name, Code::WeaponNoId)),
        Fate::InForce | Fate::Redefined(_) => None,
    });
    loose.chain(archived).collect()
}

fn missing_weapons(
    unit: &Unit<'_>,
    weapons: &Weapons<'_>,
    absences: &Absences<'_>,
) -> Vec<Finding> {
    let is_first_use = |index: usize, name: &Name| {
        unit.weapons[..index].iter().all(|(earlier, _)| earlier != name)
    };
    let uses = unit.weapons.iter().enumerate();
    let unknown =
        uses.filter(|(index, (name, _))| weapons.get(name).is_none() && is_first_use(*index, name));
    let finding = |(_, (name, line)): (usize, &(Name, u32))| {
        let at =
            |message: String| Finding::at(Code::UnitMissingWeapon, unit.place.on(*line), message);
        match absences.get(name) {
            Some(code) => at(format!(
                "{name} is installed but not loaded ({code}), so the unit goes without it"
            ))
            .with_remedy(format!("Mend the {code} finding on that weapon.")),
            None => at(format!("no weapon is named {name}, so the unit goes without it")),
        }
    };
    unknown.map(finding).collect()
}

fn too_many(vfs: &Vfs, units: usize) -> Option<Finding> {
    let profile = &vfs.rules().profile;
    let max = profile.max_units.unwrap_or(Profile::STOCK_MAX_UNITS);
    let finding = |game: &str| {
        let message = format!("there are {units} units, and {game} has room for {max}");
        about_game(vfs, Code::UnitLimit, profile.folders.units.as_str().into(), message)
    };
    (units > max as usize).then(|| match profile.max_units {
        Some(_) => finding("the game"),
        None => finding("the stock game").in_doubt(),
    })
}
