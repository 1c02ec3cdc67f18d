//! The fields that are worth a label, and that a gallery can be sorted by.

use std::borrow::Cow;

use hapi_defs::{Definition, Definitions, Kind};

/// A label, and the keys that [`Definitions::value`] takes.
#[derive(Clone, Copy)]
pub struct Stat(pub &'static str, pub &'static str);

const UNITS: &[Stat] = &[
    Stat("Metal", "buildcostmetal"),
    Stat("Energy", "buildcostenergy"),
    Stat("Health", "maxdamage"),
    Stat("Build time", "buildtime"),
    Stat("Speed", "maxvelocity"),
    Stat("Sight", "sightdistance"),
    Stat("Radar", "radardistance"),
    Stat("Build power", "workertime"),
    Stat("Energy made", "energymake"),
    Stat("Energy used", "energyuse"),
    Stat("Metal made", "metalmake"),
];
const WEAPONS: &[Stat] = &[
    Stat("Damage", "damage.default"),
    Stat("Range", "range"),
    Stat("Reload", "reloadtime"),
    Stat("Blast", "areaofeffect"),
    Stat("Velocity", "weaponvelocity"),
    Stat("Energy a shot", "energypershot"),
];
const FEATURES: &[Stat] = &[
    Stat("Metal", "metal"),
    Stat("Energy", "energy"),
    Stat("Health", "damage"),
    Stat("Height", "height"),
];
const MAPS: &[Stat] = &[
    Stat("Size", "size"),
    Stat("Players", "numplayers"),
    Stat("Wind", "maxwindspeed"),
    Stat("Tide", "tidalstrength"),
    Stat("Gravity", "gravity"),
];

impl Stat {
    /// The most telling first.
    pub fn all(kind: Kind) -> &'static [Stat] {
        match kind {
            Kind::Units => UNITS,
            Kind::Weapons => WEAPONS,
            Kind::Features => FEATURES,
            Kind::Maps => MAPS,
        }
    }

    /// As it is written.
    pub fn of<'a>(self, game: &'a Definitions, definition: &'a Definition) -> Option<Cow<'a, str>> {
        game.value(definition, self.1).filter(|value| !value.is_empty())
    }

    /// What it sorts by: the area of a size such as `8 x 12`, and the last of a list such as `2, 4`.
    pub fn magnitude(self, game: &Definitions, definition: &Definition) -> Option<f64> {
        let value = self.of(game, definition)?;
        let factors = value.rsplit(',').next()?.split(['x', 'X']);
        factors.map(|factor| factor.trim().parse::<f64>().ok()).product()
    }
}

/// A few figures in a line, leaving out those that are 0. The one that is sorted by comes first.
pub fn summary(
    game: &Definitions,
    definition: &Definition,
    first: Option<Stat>,
    most: usize,
) -> Vec<(&'static str, String)> {
    let usual = Stat::all(definition.kind).iter().take(most).copied();
    let others = usual.filter(|stat| first.is_none_or(|first| first.1 != stat.1));
    let stats = first
        .into_iter()
        .chain(others.filter(|stat| stat.magnitude(game, definition) != Some(0.0)));
    stats
        .filter_map(|stat| Some((stat.0, stat.of(game, definition)?.into_owned())))
        .take(most)
        .collect()
}
