//! Units that the game drops or misreads.

use hapi_vfs::Profile;

use super::archives::loose;
use crate::clash_advice::with_lift;
use crate::model::{LONGEST_BUILDING_NAME, Rejection, Unit, UnitFile, short_name, unit_path};
use crate::words::{count, excerpt};
use crate::{Code, Definition, Definitions, Finding, Kind, Subject, Text};

pub(super) fn check(game: &Definitions) -> Vec<Finding> {
    let (scan, mut findings, mut has_ended) = (&game.loaded.units, Vec::new(), false);
    for (index, file) in scan.files.iter().enumerate() {
        match file {
            UnitFile::Unit(unit) => {
                let faults =
                    unit.rejections.iter().map(|&rejection| rejected(game, unit, rejection));
                findings.extend(faults.map(|finding| finding.about(subject(unit))));
            }
            UnitFile::NoUnitInfo(file) => {
                // Only the first such file loses the later units.
                let later = &scan.files[index + 1..];
                let lost = later.iter().take(if has_ended { 0 } else { usize::MAX });
                let subjects = lost.filter_map(UnitFile::unit).map(subject).collect();
                findings.push(Finding { subjects, ..ends_scan(file, later.len()) });
                has_ended = true;
            }
        }
    }
    for (givers, read_again) in scan.accepted() {
        findings.extend(givers.iter().filter_map(|giver| misnamed(game, giver, read_again)));
    }
    findings.extend(game.units.iter().filter_map(unplaceable));
    findings.extend(too_many(game));
    findings
}

fn subject(unit: &Unit) -> Subject {
    Subject::defined(Kind::Units, unit.name.as_str())
}

fn rejected(game: &Definitions, unit: &Unit, rejection: Rejection) -> Finding {
    let (major, minor) =
        game.vfs().rules().profile.max_version.unwrap_or(Profile::STOCK_MAX_VERSION);
    let key = if rejection == Rejection::Copyright { "Copyright" } else { "Version" };
    let field = unit.text.section().field(key);
    let found = field.map(|field| excerpt(&field.value())).unwrap_or_default();
    let at = |code, message: String| Finding::at(code, unit.text.place_of(field), message);
    match rejection {
        Rejection::Loose => {
            loose(Code::UnitLoose, game.vfs(), unit.text.file(), "the game drops a loose unit file")
        }
        Rejection::Copyright if field.is_none() => {
            at(Code::UnitCopyright, "it has no Copyright, so the game drops it".into())
        }
        Rejection::Copyright => {
            at(Code::UnitCopyright, format!("its Copyright is `{found}`, so the game drops it"))
        }
        Rejection::Version => at(
            Code::UnitVersion,
            format!("its Version is {found}, above {major}.{minor}, so the game drops it"),
        ),
        Rejection::VersionInDoubt => at(
            Code::UnitVersion,
            format!("its Version is {found}, above the stock game's {major}.{minor}"),
        )
        .in_doubt(),
    }
}

fn ends_scan(file: &Text, later_files: usize) -> Finding {
    let mut finding = lacks_section(Code::UnitNoUnitinfo, file, "UNITINFO");
    finding.message += "; the scan for units ends here";
    if later_files > 0 {
        finding.message += &format!(", with {} unread", count(later_files, "later file"));
    }
    finding
}

/// A finding on a whole file that lacks a section, which names the flaw that hides it if one does.
pub(super) fn lacks_section(code: Code, file: &Text, section: &str) -> Finding {
    match file.document().flaws().iter().find(|flaw| flaw.is_structural) {
        _ if file.file().size() == 0 => Finding::at(code, file.file(), "it is empty"),
        Some(flaw) => Finding::of_flaw(
            code,
            file.file(),
            flaw,
            format!("{}, which hides [{section}]", flaw.kind),
        ),
        None => Finding::at(code, file.file(), format!("it has no [{section}]")),
    }
}

fn misnamed(game: &Definitions, unit: &Unit, read_again: Option<&Text>) -> Option<Finding> {
    let name = &unit.name;
    let name_in =
        |text: &Text| text.section().field("UnitName").map(short_name).unwrap_or_default();
    let (code, message) = match read_again {
        Some(read) if *read == unit.text => return None,
        Some(read) if name_in(read) == *name => (
            Code::UnitDuplicateName,
            format!("its UnitName is {name}, so the game makes it a copy of {}", read.place()),
        ),
        Some(read) => (
            Code::UnitNameMismatch,
            format!(
                "its UnitName is {name}, so the game reads {} from {} instead",
                name_in(read),
                read.place()
            ),
        ),
        None if name.as_str().is_empty() => {
            (Code::UnitNameMismatch, "it has no UnitName, so the unit has no stats".into())
        }
        None => (
            Code::UnitNameMismatch,
            format!(
                "its UnitName is {name}, and with no {} the unit has no stats",
                unit_path(game.vfs(), name)
            ),
        ),
    };
    let finding =
        Finding::at(code, unit.text.place_of(unit.text.section().field("UnitName")), message);
    let Some(read) = read_again else { return Some(finding) };
    let finding = finding.against(read.place());
    if code != Code::UnitDuplicateName || read.file().source().id() == finding.origin.id {
        return Some(finding);
    }
    Some(with_lift(
        finding,
        game.vfs(),
        name.as_str(),
        unit.text.file(),
        "If both units are wanted",
    ))
}

fn unplaceable(unit: &Definition) -> Option<Finding> {
    let is_building = unit.text.int("BMcode") == 0;
    (unit.name.chars().count() > LONGEST_BUILDING_NAME && is_building).then(|| {
        let message = format!(
            "{} has over {LONGEST_BUILDING_NAME} letters, so the building cannot be placed",
            unit.name
        );
        Finding::at(Code::UnitNameTooLong, unit.text.place_of(unit.field("UnitName")), message)
    })
}

fn too_many(game: &Definitions) -> Option<Finding> {
    let (profile, units) = (&game.vfs().rules().profile, game.loaded.units.places_taken());
    let max = profile.max_units.unwrap_or(Profile::STOCK_MAX_UNITS);
    let finding = |build: &str| {
        let message = format!("there are {units} units, and {build} has room for {max}");
        Finding::in_game(
            Code::UnitLimit,
            game.vfs(),
            profile.folders.units.as_str().into(),
            message,
        )
    };
    (units > max as usize).then(|| match profile.max_units {
        Some(_) => finding("the game"),
        None => finding("the stock game").in_doubt(),
    })
}
