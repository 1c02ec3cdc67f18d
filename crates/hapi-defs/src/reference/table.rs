//! Every kind of reference that the game's loaders follow. A new rule is a new row.

use super::mentions::{self, Find};
use crate::Category::{self, *};
use crate::Code::{self, *};
use crate::{Severity, Stops};

/// One kind of reference.
#[derive(Debug)]
pub(crate) struct Link {
    pub(crate) from: Category,
    pub(crate) names: Names,
    pub(crate) to: Category,
    pub(crate) failure: Failure,
}

/// Where the names of a [`Link`] come from.
#[derive(Debug)]
pub(crate) enum Names {
    /// The value of each of these keys, even an empty one.
    Present(&'static [&'static str]),
    /// The value of each of these keys, unless it is empty.
    Filled(&'static [&'static str]),
    /// The same, unless the value is this word.
    Unless(&'static [&'static str], &'static str),
    /// The value of the first of these keys that is present, cut as a unit's name is.
    FirstOf(&'static [&'static str]),
    /// The keys of a file of sprites and of an entry in it. Both have to be present.
    Pair(&'static str, &'static str),
    /// Names that are built into the executable.
    Fixed(&'static [&'static str]),
    /// Names that take more to find.
    Found(Find),
}

/// What comes of a reference that leads to nothing usable.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Failure {
    /// The game stops.
    Stop(Code, Stops),
    /// The game goes on, with this result.
    Lose(Code, &'static str),
    /// Nothing is known to come of it, so what it names is needed only if it exists.
    Harmless,
}

impl Failure {
    pub(crate) fn severity(self) -> Option<Severity> {
        match self {
            Stop(code, _) | Lose(code, _) => Some(code.severity()),
            Harmless => None,
        }
    }
}

use Failure::{Harmless, Lose, Stop};
use Names::{Filled, FirstOf, Fixed, Found, Pair, Present, Unless};
use Stops::{EveryBattle, LavaBattles, NonLavaBattles, Start, ThisUnit};

const fn link(from: Category, names: Names, to: Category, failure: Failure) -> Link {
    Link { from, names, to, failure }
}

const SILENT: Failure = Lose(SoundMissing, "nothing is heard");
const NO_PICTURE: Failure = Lose(UnitMissingPicture, "the unit has no picture there");

#[rustfmt::skip]
pub(crate) static LINKS: &[Link] = &[
    link(Game, Fixed(&["sidedata"]), Table, Stop(GamedataMissing, Start)),
    link(Game, Fixed(&["moveinfo"]), Table, Stop(GamedataMissing, EveryBattle)),
    link(Game, Fixed(&["comix", "smlfont"]), Font, Stop(GameFileMissing, Start)),
    link(Game, Fixed(&["fx", "igtitles", "vismasks", "fog", "cursors"]), Sprites, Stop(GameFileMissing, EveryBattle)),
    link(Game, Found(mentions::built_in_effects), Art, Stop(GameFileMissing, EveryBattle)),
    link(Game, Found(mentions::sides), Side, Harmless),
    link(Game, Found(mentions::interface_sounds), Sound, Harmless),
    link(Game, Found(mentions::default_meteor_weapon), Weapon, Harmless),

    link(Side, Present(&["font"]), Font, Stop(GameFileMissing, Start)),
    link(Side, Present(&["intgaf"]), Sprites, Stop(GameFileMissing, EveryBattle)),
    link(Side, Present(&["commander"]), Unit, Stop(SideMissingCommander, Stops::ThisSide)),

    link(Unit, FirstOf(&["Objectname", "UnitName"]), Model, Stop(UnitMissingModel, EveryBattle)),
    link(Unit, FirstOf(&["UnitName"]), Script, Stop(UnitMissingScript, ThisUnit)),
    link(Unit, Present(&["Corpse"]), Feature, Stop(UnitMissingCorpse, EveryBattle)),
    link(Unit, Filled(&["Weapon1", "Weapon2", "Weapon3"]), Weapon, Lose(UnitMissingWeapon, "the unit goes without it")),
    link(Unit, Filled(&["ExplodeAs", "SelfDestructAs"]), Weapon, Lose(UnitMissingExplosion, "the unit dies without that blast")),
    link(Unit, Filled(&["MovementClass"]), MovementClass, Lose(UnitMissingMovementClass, "the unit moves by its own keys")),
    link(Unit, Unless(&["SoundCategory"], "NONE"), SoundCategory, SILENT),
    link(Unit, FirstOf(&["UnitName"]), Picture, NO_PICTURE),
    link(Unit, Found(mentions::download_picture), Art, NO_PICTURE),
    link(Unit, Found(mentions::own_pages), Page, Harmless),
    link(Unit, Found(mentions::own_pages), Sprites, Harmless),

    link(Weapon, Filled(&["model"]), Model, Stop(WeaponMissingModel, EveryBattle)),
    link(Weapon, Pair("explosiongaf", "explosionart"), Art, Stop(WeaponMissingArt, EveryBattle)),
    link(Weapon, Pair("waterexplosiongaf", "waterexplosionart"), Art, Stop(WeaponMissingArt, NonLavaBattles)),
    link(Weapon, Pair("lavaexplosiongaf", "lavaexplosionart"), Art, Stop(WeaponMissingArt, LavaBattles)),
    link(Weapon, Filled(WEAPON_SOUNDS), Sound, SILENT),

    link(Feature, Present(&["featuredead", "featurereclamate", "featureburnt"]), Feature, Stop(FeatureMissingRemains, EveryBattle)),
    link(Feature, Present(&["object"]), Model, Stop(FeatureMissingModel, EveryBattle)),
    link(Feature, Found(mentions::feature_sprite), Art, Lose(FeatureMissingArt, "the feature is placed, but invisible")),
    link(Feature, Filled(&["burnweapon"]), Weapon, Harmless),

    link(Map, Found(mentions::terrain), Terrain, Stop(MapMissingTerrain, EveryBattle)),
    link(Map, Found(mentions::terrain_features), Feature, Stop(MapMissingFeature, EveryBattle)),
    link(Map, Found(mentions::schema_features), Feature, Stop(MapMissingFeature, EveryBattle)),
    link(Map, Found(mentions::meteor_weapons), Weapon, Harmless),
    link(Map, Found(mentions::ai_profiles), AiProfile, Harmless),

    link(Model, Found(mentions::textures), Texture, Lose(ModelMissingTexture, "those faces are drawn in one flat colour")),
    link(SoundCategory, Found(mentions::category_sounds), Sound, SILENT),
];

/// Names that the game only compares with those that it has. It loads nothing for them, so they
/// are a use of a thing and never a need for it.
pub(super) static COMPARED: &[Link] =
    &[link(Weapon, Found(mentions::damaged_units), Unit, Harmless)];

pub(super) fn links_from(category: Category) -> impl Iterator<Item = &'static Link> {
    LINKS.iter().filter(move |link| link.from == category)
}

impl Category {
    /// The folder of each thing that can be referred to, with repeats.
    pub(crate) fn folders(profile: &hapi_vfs::Profile) -> impl Iterator<Item = &str> {
        LINKS.iter().map(|link| link.to.folder(profile))
    }
}

pub(crate) const WEAPON_SOUNDS: &[&str] = &["soundstart", "soundhit", "soundwater"];
pub(crate) const UNIT_WEAPONS: [&str; 5] =
    ["Weapon1", "Weapon2", "Weapon3", "ExplodeAs", "SelfDestructAs"];
