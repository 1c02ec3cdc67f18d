//! What a fix does, and what it cannot.

use std::fmt;

use hapi_vfs::{GamePath, Origin};

use super::buttons;
use crate::model::Weapon;
use crate::{Location, Slot};

/// A weapon as it is installed.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ClashingWeapon {
    /// Its name.
    pub name: String,
    /// Its ID.
    pub id: u32,
    /// Its file.
    pub file: GamePath,
    /// That file's source.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub origin: Origin,
}

/// A weapon that a [`Fix`](super::Fix) moves to a free ID.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Renumbered {
    /// The weapon.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub weapon: ClashingWeapon,
    /// Its new ID.
    pub new_id: u32,
}

/// A weapon that a [`Fix`](super::Fix) cannot bring back.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Unfixed {
    /// The weapon.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub weapon: ClashingWeapon,
    /// Why not.
    pub reason: Obstacle,
}

/// Why a weapon stays lost. It displays as the cause and what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Obstacle {
    /// It and a rival come from archives that the fix cannot override.
    OutOfReach,
    /// Every ID is taken.
    NoFreeId,
}

/// A button that a unit has to share, as it is installed.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ClashingButton {
    /// The unit.
    pub unit: String,
    /// The builder.
    pub builder: String,
    /// The button.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub slot: Slot,
    /// The download entry or the page that puts the unit there.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub location: Location,
}

/// A unit that a [`Fix`](super::Fix) gives a free button.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MovedButton {
    /// The button that it had to share.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub button: ClashingButton,
    /// Its new one.
    pub new_slot: Slot,
}

impl ClashingWeapon {
    pub(super) fn of(weapon: &Weapon) -> ClashingWeapon {
        ClashingWeapon {
            name: weapon.name.as_str().to_owned(),
            id: weapon.slot().unwrap_or_default(),
            file: weapon.text.file().path(),
            origin: weapon.text.file().source().origin(),
        }
    }
}

impl From<&buttons::Move<'_>> for ClashingButton {
    fn from(buttons::Move { builder, claim, slot, .. }: &buttons::Move<'_>) -> ClashingButton {
        ClashingButton {
            unit: claim.unit.to_string(),
            builder: builder.to_string(),
            slot: *slot,
            location: claim.place().into(),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Obstacle::OutOfReach => {
                "The new archive cannot override these or their rivals: a .ufo loses to every .ccx and .gp3. Remove one of the two archives, or change the ID inside it."
            }
            Obstacle::NoFreeId => "Every weapon ID is taken. Remove some weapons, or use a patch with room for more.",
        })
    }
}
