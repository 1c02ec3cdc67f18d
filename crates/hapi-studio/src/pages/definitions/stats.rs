//! The fields that are worth a label, and that a gallery can be sorted by.

use hapi_defs::tdf::Field;
use hapi_defs::{Definition, Kind};

/// A label, and a key, which may follow a subsection and a dot.
#[derive(Clone, Copy, PartialEq, Eq)]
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

    fn field(self, definition: &Definition) -> Option<Field<'_>> {
        match self.1.split_once('.') {
            Some((section, key)) => definition.section().section(section)?.field(key),
            None => definition.field(self.1),
        }
    }

    /// As it is written, without the lines that a missing semicolon makes it swallow.
    fn text(self, definition: &Definition) -> Option<String> {
        self.field(definition)?.value().lines().next().map(String::from)
    }

    /// What it sorts by. That is the number that the game reads, but a map's size of `8 x 12` goes
    /// by its area, and its players of `2, 4` by the last.
    pub fn magnitude(self, definition: &Definition) -> Option<f64> {
        if definition.kind != Kind::Maps {
            return self.field(definition).map(|field| field.float());
        }
        let text = self.text(definition)?;
        let factors = text.rsplit(',').next()?.split(['x', 'X']);
        factors.map(|factor| factor.trim().parse::<f64>().ok()).product()
    }
}

/// Up to `most` labelled figures, leaving out those that are 0. The one that is sorted by is first.
pub fn summary(
    definition: &Definition,
    first: Option<Stat>,
    most: usize,
) -> Vec<(&'static str, String)> {
    let usual = Stat::all(definition.kind).iter().take(most).copied();
    let others =
        usual.filter(|stat| first != Some(*stat) && stat.magnitude(definition) != Some(0.0));
    let stats = first.into_iter().chain(others);
    stats.filter_map(|stat| Some((stat.0, stat.text(definition)?))).take(most).collect()
}
