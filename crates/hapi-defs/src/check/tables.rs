//! Tables that lack a part that the game insists on.

use crate::words::list;
use crate::{Code, Definitions, Finding, Stops, Text};

/// The subsections that place a side's readouts on the screen.
#[rustfmt::skip]
const READOUTS: [&str; 30] = [
    "LOGO", "LOGO2", "NAME", "DESCRIPTION", "UNITNAME", "UNITNAME2", "DAMAGEBAR", "DAMAGEBAR2",
    "MISSIONTEXT", "TOTALUNITS", "TOTALTIME", "RELOAD1", "RELOAD2", "RELOAD3",
    "ENERGYBAR", "ENERGYNUM", "ENERGY0", "ENERGYMAX", "ENERGYPRODUCED", "ENERGYCONSUMED",
    "METALBAR", "METALNUM", "METAL0", "METALMAX", "METALPRODUCED", "METALCONSUMED",
    "UNITMETALMAKE", "UNITMETALUSE", "UNITENERGYMAKE", "UNITENERGYUSE",
];
const METEOR_FIGURES: [&str; 4] =
    ["MeteorRadius", "MeteorDensity", "MeteorDuration", "MeteorInterval"];

pub(super) fn check(game: &Definitions) -> Vec<Finding> {
    let tables = &game.loaded.tables;
    // What follows a syntax error is missing only because of that.
    let is_whole = |text: &&Text| text.document().error().is_none();
    let sides = tables.sides.values().filter(is_whole).filter_map(|side| {
        let missing = READOUTS.into_iter().filter(|name| side.section().section(name).is_none());
        lacks(
            Code::SideIncomplete,
            side,
            missing.map(|name| format!("[{name}]")).collect(),
            Stops::Start,
        )
    });
    let no_side =
        tables.side_data.iter().filter(is_whole).filter(|_| tables.sides.is_empty()).map(|file| {
            super::units::lacks_section(Code::SideMissingCommander, file, "SIDE0")
                .stopping(Stops::EveryBattle)
        });
    let no_commander = tables.sides.values().filter(is_whole).filter_map(|side| {
        let missing = side.section().field("commander").is_none().then(|| "commander".to_owned());
        lacks(Code::SideMissingCommander, side, missing.into_iter().collect(), Stops::ThisSide)
    });
    let meteors = tables.meteors.iter().filter(is_whole).filter_map(|defaults| {
        let is_zero =
            |key: &&str| defaults.section().field(key).is_none_or(|field| field.float() == 0.0);
        let weapon = Some("MeteorWeapon").filter(|key| defaults.section().field(key).is_none());
        let missing = weapon.into_iter().chain(METEOR_FIGURES.into_iter().filter(is_zero));
        lacks(
            Code::MeteorIncomplete,
            defaults,
            missing.map(str::to_owned).collect(),
            Stops::EveryBattle,
        )
    });
    sides.chain(no_side).chain(no_commander).chain(meteors).collect()
}

fn lacks(code: Code, section: &Text, names: Vec<String>, stops: Stops) -> Option<Finding> {
    let message = format!("[{}] lacks {}", section.section().name(), list(&names));
    (!names.is_empty())
        .then(|| Finding { names, ..Finding::at(code, section.place(), message).stopping(stops) })
}
