//! Weapons that the game ignores, loses or stops at.

use foldhash::HashSet;
use hapi_vfs::{File, Profile, Vfs};

use super::{hidden_copy, missing};
use crate::load::{Fate, Id, Weapon, Weapons};
use crate::{Code, Finding};

pub(super) fn check(vfs: &Vfs, files: &[File<'_>], weapons: &Weapons<'_>) -> Vec<Finding> {
    let mut findings = loose(files, weapons);
    for (weapon, fate) in weapons.iter() {
        findings.extend(missing_model(vfs, weapon));
        let Some(id) = &weapon.id else {
            let message = format!("{} has no ID, so no unit can use it", weapon.name);
            findings.push(Finding::at(Code::WeaponNoId, weapon.place, message));
            continue;
        };
        findings.extend(out_of_range(weapon, id, &vfs.rules().profile));
        let (name, place) = (&weapon.name, weapon.place.on(id.line));
        match fate {
            Fate::Lost(keeper) => {
                let Weapon { name: rival, place: there, .. } = &weapons.all[keeper];
                let message =
                    format!("{name} loses ID {} to {rival}, loaded later from {there}", id.value);
                findings.push(Finding::at(Code::WeaponIdClash, place, message));
            }
            Fate::Redefined(other) => {
                let other = &weapons.all[other];
                let why = match other.slot() {
                    Some(slot) if other.slot() != weapon.slot() => format!("has ID {slot}"),
                    _ => "loads later".into(),
                };
                let message =
                    format!("{name} gives way to the one in {}, which {why}", other.place);
                findings.push(Finding::at(Code::WeaponRedefined, weapon.place, message));
            }
            _ => {}
        }
    }
    findings
}

fn loose(files: &[File<'_>], weapons: &Weapons<'_>) -> Vec<Finding> {
    let with_weapons: HashSet<File<'_>> =
        weapons.loose.iter().map(|weapon| weapon.place.file).collect();
    let finding = |&file: &File<'_>| {
        let hidden = hidden_copy(file);
        let loses_something = with_weapons.contains(&file) || !hidden.is_empty();
        let message = format!("the game ignores a loose weapon file{hidden}");
        loses_something.then(|| Finding::in_file(Code::WeaponLoose, file, message))
    };
    files.iter().filter(|file| file.source().is_loose()).filter_map(finding).collect()
}

fn out_of_range(weapon: &Weapon<'_>, id: &Id, profile: &Profile) -> Option<Finding> {
    let max = profile.max_weapon_id.unwrap_or(Profile::STOCK_MAX_WEAPON_ID);
    let finding = |problem: String| {
        let message = format!("{} has ID {}, {problem}", weapon.name, id.value);
        Finding::at(Code::WeaponIdRange, weapon.place.on(id.line), message)
    };
    match weapon.slot() {
        Some(slot) if slot <= max => None,
        Some(_) if profile.max_weapon_id.is_none() => {
            Some(finding(format!("past the stock game's {max}")).in_doubt())
        }
        _ => Some(finding(format!("outside 0 to {max}, which corrupts the game's memory"))),
    }
}

/// The game loads the model of every section, even one that it then loses.
fn missing_model(vfs: &Vfs, weapon: &Weapon<'_>) -> Option<Finding> {
    let (model, line) = weapon.model.as_ref()?;
    let path = missing(vfs, "objects3d", model, "3do")?;
    let message = format!("{} needs {path}; the game stops without it", weapon.name);
    Some(Finding::at(Code::WeaponMissingModel, weapon.place.on(*line), message))
}
