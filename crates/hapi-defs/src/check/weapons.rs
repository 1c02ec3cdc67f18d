//! Weapons that the game ignores or loses.

use foldhash::{HashMap, HashSet};
use hapi_vfs::{Depth, File, Group, Profile, SourceId};

use super::archives::loose;
use crate::clash_advice::{for_clash, with_lift};
use crate::folders::data_path;
use crate::model::{Fate, LONGEST_NAME, Weapon, first_places, have_same_fields, listed};
use crate::reference::{UNIT_WEAPONS, WEAPON_SOUNDS};
use crate::words::excerpt;
use crate::{Code, Definition, Definitions, Finding, Kind, Name, Remedy, Subject};

/// The stock weapon that stands in slot 0 for no weapon.
const NO_WEAPON: &str = "NOWEAPON";
/// The game's one table of sounds holds those of weapons and those of `allsound.tdf`.
const MAX_SOUNDS: usize = 255;

pub(super) fn check(game: &Definitions) -> Vec<Finding> {
    let (weapons, mut findings) = (&game.loaded.weapons, loose_files(game));
    let (free_id, users) = (game.free_weapon_ids().next(), users(game));
    for (weapon, fate) in weapons.iter() {
        let fate = match fate {
            Fate::Lost(keeper) => Some(clash(weapon, &weapons.all[keeper], free_id)),
            Fate::Redefined(other) => Some(redefined(game, weapon, &weapons.all[other], &users)),
            Fate::InForce => never_fires(weapon),
            Fate::NoSlot => None,
        };
        let faults = [bad_id(weapon, &game.vfs().rules().profile), fate, long_name(weapon)];
        for mut finding in faults.into_iter().flatten() {
            if let (Code::WeaponNoId | Code::WeaponIdZero, Some(id)) = (finding.code, free_id) {
                finding.remedy = Remedy::new(format!("Give it a free ID, such as {id}."));
            }
            findings.push(finding.about(subject(weapon)));
        }
    }
    findings.extend(too_many_sounds(game));
    findings
}

fn subject(weapon: &Weapon) -> Subject {
    Subject::defined(Kind::Weapons, weapon.name.as_str())
}

fn name(weapon: &Weapon) -> String {
    excerpt(weapon.name.as_str())
}

fn at_id(code: Code, weapon: &Weapon, message: String) -> Finding {
    Finding::at(code, weapon.text.place_of(weapon.id_field()), message)
}

fn loose_files(game: &Definitions) -> Vec<Finding> {
    let mut by_file = HashMap::<File<'_>, Vec<Subject>>::default();
    for weapon in &game.loaded.weapons.loose {
        by_file.entry(weapon.text.file()).or_default().push(subject(weapon));
    }
    let vfs = game.vfs();
    let mut files = listed(vfs, &vfs.rules().profile.folders.weapons, Depth::TopLevel, "tdf");
    files.extend(game.loaded.weapons.loose.iter().map(|weapon| weapon.text.file()));
    let files = first_places(files).into_iter().filter(|file| file.source().is_loose());
    let findings = files.filter_map(|file| {
        let subjects = by_file.remove(&file).unwrap_or_default();
        let hides_a_copy = file.overridden().any(|copy| !copy.source().is_loose());
        let finding = loose(Code::WeaponLoose, vfs, file, "the game ignores a loose weapon file");
        (hides_a_copy || !subjects.is_empty()).then_some(Finding { subjects, ..finding })
    });
    findings.collect()
}

fn clash(lost: &Weapon, keeper: &Weapon, free_id: Option<u32>) -> Finding {
    let (id, there) = (lost.id.unwrap_or_default(), keeper.text.place());
    let message =
        format!("{} loses ID {id} to {}, loaded later from {there}", name(lost), name(keeper));
    let remedy = match free_id {
        Some(id) => for_clash([lost, keeper].map(|weapon| (&weapon.name, &weapon.text)), "ID", id),
        None => Remedy::new(
            "Every ID is taken. Remove some weapons, or use a patch with room for more.",
        ),
    };
    at_id(Code::WeaponIdClash, lost, message).against(there).with_remedy(remedy)
}

/// For each add-on and weapon, the first unit of that add-on that has the weapon.
type Users<'a> = HashMap<(SourceId, Name), &'a Definition>;

fn users(game: &Definitions) -> Users<'_> {
    let in_addons =
        game.units.iter().filter(|unit| unit.text.file().source().group() == Group::Ufo);
    let uses = in_addons.rev().flat_map(|unit| {
        let weapons = unit.section().fields_named(UNIT_WEAPONS).into_iter().flatten();
        weapons.map(move |weapon| ((unit.origin.id, Name(weapon.value().into_owned())), unit))
    });
    uses.collect()
}

fn redefined(game: &Definitions, weapon: &Weapon, other: &Weapon, users: &Users<'_>) -> Finding {
    let why = match other.slot() {
        Some(slot) if other.slot() != weapon.slot() => format!("has ID {slot}"),
        _ => "loads later".into(),
    };
    let message =
        format!("{} gives way to the one in {}, which {why}", name(weapon), other.text.place());
    let finding = Finding::at(Code::WeaponRedefined, weapon.text.place(), message)
        .against(other.text.place());
    let user = users.get(&(finding.origin.id, weapon.name.clone())).filter(|_| {
        other.text.file().source().id() != finding.origin.id
            && !have_same_fields(weapon.text.section(), other.text.section(), &["ID"])
    });
    let Some(unit) = user else { return finding };
    let when = format!("To give {} its own weapon", unit.name);
    with_lift(finding, game.vfs(), &unit.name, unit.text.file(), &when)
}

fn never_fires(weapon: &Weapon) -> Option<Finding> {
    (weapon.id == Some(0) && weapon.name != Name(NO_WEAPON)).then(|| {
        at_id(
            Code::WeaponIdZero,
            weapon,
            format!("{} has ID 0, which stands for no weapon", name(weapon)),
        )
    })
}

fn bad_id(weapon: &Weapon, profile: &Profile) -> Option<Finding> {
    let Some(id) = weapon.id else {
        let message = format!("{} has no ID, so no unit can use it", name(weapon));
        return Some(Finding::at(Code::WeaponNoId, weapon.text.place(), message));
    };
    let max = profile.max_weapon_id.unwrap_or(Profile::STOCK_MAX_WEAPON_ID);
    let finding = |problem: String| {
        at_id(Code::WeaponIdRange, weapon, format!("{} has ID {id}, {problem}", name(weapon)))
    };
    match weapon.slot() {
        Some(slot) if slot <= max => None,
        Some(_) if profile.max_weapon_id.is_none() => {
            Some(finding(format!("past the stock game's {max}")).in_doubt())
        }
        _ => Some(finding(format!("outside 0 to {max}, which corrupts the game's memory"))),
    }
}

fn long_name(weapon: &Weapon) -> Option<Finding> {
    (weapon.name.as_str().chars().count() > LONGEST_NAME).then(|| {
        let message =
            format!("{} has over {LONGEST_NAME} letters, so no unit may find it", name(weapon));
        Finding::at(Code::WeaponNameTooLong, weapon.text.place(), message)
    })
}

/// The finding is at the first sound that does not fit.
fn too_many_sounds(game: &Definitions) -> Option<Finding> {
    let interface = game.loaded.tables.interface_sounds();
    let of_weapons = game.loaded.weapons.all.iter().flat_map(|Weapon { text, .. }| {
        WEAPON_SOUNDS
            .iter()
            .filter_map(|key| text.section().field(key))
            .map(move |field| (text, field))
    });
    let mut seen = HashSet::default();
    let mut distinct = interface.chain(of_weapons).filter(|(_, field)| {
        !field.bytes().is_empty() && seen.insert(data_path("", &field.value(), ""))
    });
    let (text, first) = distinct.nth(MAX_SOUNDS)?;
    let message = format!(
        "the weapons and allsound.tdf name {} sounds, and the game has room for {MAX_SOUNDS}; from this one on, another is played",
        MAX_SOUNDS + 1 + distinct.count()
    );
    Some(Finding::at(Code::SoundLimit, text.place_of(Some(first)), message))
}
