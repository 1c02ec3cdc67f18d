//! The `KIND` operand.

use clap::ValueEnum;
use hapi_defs::Kind;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum KindName {
    #[value(alias = "unit")]
    Units,
    #[value(alias = "weapon")]
    Weapons,
    #[value(alias = "feature")]
    Features,
    #[value(alias = "map")]
    Maps,
}

impl From<KindName> for Kind {
    fn from(name: KindName) -> Kind {
        match name {
            KindName::Units => Kind::Units,
            KindName::Weapons => Kind::Weapons,
            KindName::Features => Kind::Features,
            KindName::Maps => Kind::Maps,
        }
    }
}
