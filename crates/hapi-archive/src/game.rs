use std::fmt;

/// A game that reads HAPI archives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Game {
    /// Total Annihilation 3.1c.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "totala"))]
    TotalAnnihilation,
    /// Total Annihilation: Kingdoms.
    #[cfg_attr(feature = "serde", serde(rename = "takingdoms"))]
    Kingdoms,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Game::TotalAnnihilation => "Total Annihilation",
            Game::Kingdoms => "TA: Kingdoms",
        })
    }
}
