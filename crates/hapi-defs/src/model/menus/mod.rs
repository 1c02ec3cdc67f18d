//! Build menus: each builder's own pages, with the download entries laid over them.

mod load;
mod pages;
mod room;

use std::fmt;

use hapi_vfs::FileId;

pub(crate) use self::load::Menus;
pub use self::pages::Area;
pub(crate) use self::pages::page_path;
pub(crate) use self::room::Loss;
use super::{Definitions, Text};
use crate::{Kind, Name, Place};

/// Where a download entry puts its unit. It displays as those two fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slot {
    /// Its `MENU`, which is one more than the number of the page.
    pub menu: u8,
    /// Its `BUTTON`, from 0.
    pub button: u8,
}

impl Slot {
    /// The values of `MENU` that lead to a page of buttons.
    pub const MENUS: std::ops::RangeInclusive<u8> = 2..=8;
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MENU={}, BUTTON={}", self.menu, self.button)
    }
}

/// One section of a download file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Download {
    /// Its `UNITMENU`.
    pub builder: Name,
    /// Its `UNITNAME`.
    pub unit: Name,
    /// Its `MENU` and `BUTTON`.
    pub slot: Slot,
    /// The section.
    pub text: Text,
    pub(crate) landing: Landing,
}

/// Where a download entry ends up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    /// It has no `MENU`, so only the computer player uses it.
    Unshown,
    /// Its `MENU` is no page of buttons.
    PastPages,
    /// Its page has only this many buttons.
    PastButtons(usize),
    /// On a button, which a later entry may still take from it.
    Button,
}

/// All that one builder offers a player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Menu {
    /// The builder's name.
    pub builder: Name,
    /// From page 1 on.
    pub pages: Vec<Page>,
    /// How many buttons a page has that the builder has no file for.
    spare_capacity: usize,
}

/// One page of a [`Menu`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// From 1.
    pub number: usize,
    /// The builder's own `.gui` file for it, if it has one.
    pub own_file: Option<FileId>,
    /// The buttons that download entries can land on, in order, then any other gadgets with units.
    pub buttons: Vec<Button>,
}

/// One button of a [`Page`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Button {
    /// What a download entry says to land on it, if one can.
    pub slot: Option<Slot>,
    /// Where it is, unless the page's layout is missing.
    pub area: Option<Area>,
    /// Every unit that is put on it, in order. The last one keeps it.
    pub claims: Vec<Claim>,
}

/// A unit that a page or a download entry puts on a button.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// The unit's name. A download entry takes its button even if there is no such unit.
    pub unit: Name,
    /// The download entry, or the gadget's `[COMMON]`.
    pub text: Text,
    /// Whether it is a download entry.
    pub is_download: bool,
}

impl Button {
    /// What a player gets by pressing it.
    pub fn holder(&self) -> Option<&Claim> {
        self.claims.last()
    }

    /// The other units that were put on it, and lose it.
    pub fn losers(&self) -> impl Iterator<Item = &Claim> {
        let holder = self.holder().map(|claim| &claim.unit);
        self.claims.iter().filter(move |claim| Some(&claim.unit) != holder)
    }
}

impl Claim {
    /// The line that says which button it takes.
    pub fn place(&self) -> Place<'_> {
        let key = if self.is_download { "BUTTON" } else { "name" };
        self.text.place_of(self.text.section().field(key))
    }
}

impl Menu {
    /// Every button of every page.
    pub fn buttons(&self) -> impl Iterator<Item = (&Page, &Button)> {
        self.pages.iter().flat_map(|page| page.buttons.iter().map(move |button| (page, button)))
    }

    /// The units that keep a button, once for each button.
    pub fn offered(&self) -> impl Iterator<Item = &Claim> {
        self.buttons().filter_map(|(_, button)| button.holder())
    }

    /// The slots that nothing claims, in order, on the pages that it has and then on new ones.
    pub fn free_slots(&self) -> impl Iterator<Item = Slot> {
        let unclaimed = self.buttons().filter(|(_, button)| button.claims.is_empty());
        let new_pages = Slot::MENUS.filter(|&menu| usize::from(menu) > self.pages.len() + 1);
        unclaimed.filter_map(|(_, button)| button.slot).chain(new_pages.flat_map(|menu| {
            (0..=u8::MAX).take(self.spare_capacity).map(move |button| Slot { menu, button })
        }))
    }
}

impl Definitions {
    /// The menu of each unit in force that has pages, in name order.
    pub fn menus(&self) -> impl Iterator<Item = &Menu> {
        let all = self.loaded.menus.by_builder.values();
        all.filter(|menu| self.get(Kind::Units, menu.builder.as_str()).is_some())
    }

    /// The menu of one builder, if it is in force and has pages.
    pub fn menu(&self, builder: &str) -> Option<&Menu> {
        self.get(Kind::Units, builder)?;
        self.loaded.menus.by_builder.get(&Name(builder))
    }

    /// Every download entry, in listing order.
    pub fn downloads(&self) -> &[Download] {
        &self.loaded.menus.downloads
    }
}
