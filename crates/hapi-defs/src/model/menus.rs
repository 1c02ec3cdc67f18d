//! Build menus: each builder's own pages, with the download entries laid over them.

use std::fmt;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, FileId, Vfs};
use indexmap::IndexMap;

use super::pages::{self, Area, FIRST_BUTTON, Layout, own_pages, page_path};
use super::reader::TextReader;
use super::{
    Definition, Definitions, Place, Tables, Text, UnitScan, filled_file, first_places, short_name,
};
use crate::{Name, Result, Stops};

/// What the game's own pages have room for. It stands in where a page's layout is missing.
const STOCK_BUTTONS: usize = 6;
/// The pages that a side opens, after its `nameprefix`. The last is that of download entries.
const SIDE_PAGES: [&str; 3] = ["MAIN2", "GEN", "DL"];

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

#[derive(Debug)]
pub(crate) struct Menus {
    /// The whole of each download file, in listing order.
    pub(crate) files: Vec<Text>,
    pub(crate) downloads: Vec<Download>,
    /// Also for the builders that download entries name, and that the game does not have.
    pub(crate) by_builder: IndexMap<Name, Menu, RandomState>,
    /// The units that some download entry names.
    pub(crate) downloaded: HashSet<Name>,
    /// The units that would have a button if the game did not drop their builder.
    pub(crate) of_dropped_builders: HashSet<Name>,
    /// By a side's `nameprefix`, how many buttons its page of download entries has.
    spare_capacities: HashMap<String, usize>,
}

impl Menus {
    pub(super) fn load(
        vfs: &Vfs,
        download_files: &[File<'_>],
        units: &[Definition],
        scan: &UnitScan,
        tables: &Tables,
        reader: &mut TextReader<'_>,
    ) -> Result<Menus> {
        let files = reader.read(download_files, Stops::EveryBattle, Some)?;
        reader.count_records(files.iter().map(|file| file.section().sections().count()).sum())?;
        let mut downloads: Vec<Download> =
            files.iter().flat_map(Text::children).filter_map(Download::new).collect();
        let units: HashMap<Name, &Text> =
            units.iter().map(|unit| (Name(unit.name.clone()), &unit.text)).collect();

        let page_files = page_files(vfs, &units, &downloads);
        let side_page = |prefix: &str, suffix| filled_file(vfs, &page_path(vfs, prefix, suffix));
        let prefixes = tables.sides.values().filter_map(|side| side.section().field("nameprefix"));
        let prefixes: Vec<String> = prefixes.map(|prefix| prefix.value().into_owned()).collect();
        let side_files =
            prefixes.iter().flat_map(|prefix| SIDE_PAGES.map(|suffix| side_page(prefix, suffix)));
        let opened = page_files.values().flatten().copied().chain(side_files).flatten().collect();
        let layouts: HashMap<FileId, Layout> = reader
            .read(&first_places(opened), Stops::ThisPage, |file| {
                Some((file.file().id(), Layout::new(file)))
            })?
            .into_iter()
            .collect();

        let layout = |file: Option<File<'_>>| layouts.get(&file?.id());
        let spare_page = |prefix: &str| layout(side_page(prefix, "DL"));
        let spare_capacities = prefixes
            .iter()
            .filter_map(|prefix| Some((prefix.clone(), spare_page(prefix)?.capacity())))
            .collect();
        let mut by_builder = IndexMap::default();
        for (builder, own_files) in page_files {
            let prefix = tables.name_prefix(units.get(&builder).copied());
            let spare = prefix.and_then(|prefix| spare_page(&prefix));
            let pages = (1..).zip(own_files).map(|(number, file)| {
                let page = Page::new(number, layout(file), spare, |name| units.contains_key(name));
                reader.count_records(1 + page.buttons.len()).map(|()| page)
            });
            let (pages, spare_capacity) =
                (pages.collect::<Result<_>>()?, spare.map_or(STOCK_BUTTONS, Layout::capacity));
            by_builder.insert(builder.clone(), Menu { builder, pages, spare_capacity });
        }
        downloads.iter_mut().for_each(|entry| entry.landing = entry.land(&mut by_builder));
        let downloaded = downloads.iter().map(|entry| entry.unit.clone()).collect();
        let of_dropped_builders = of_dropped_builders(vfs, scan, &downloads, reader)?;
        Ok(Menus {
            files,
            downloads,
            by_builder,
            downloaded,
            of_dropped_builders,
            spare_capacities,
        })
    }

    /// The menu of a builder that has no page yet.
    pub(super) fn blank(&self, builder: &Definition, tables: &Tables) -> Menu {
        let prefix = tables.name_prefix(Some(&builder.text));
        let capacity = prefix.and_then(|prefix| self.spare_capacities.get(&prefix).copied());
        let spare_capacity = capacity.unwrap_or(STOCK_BUTTONS);
        Menu { builder: Name(builder.name.clone()), pages: Vec::new(), spare_capacity }
    }
}

fn of_dropped_builders(
    vfs: &Vfs,
    scan: &UnitScan,
    downloads: &[Download],
    reader: &mut TextReader<'_>,
) -> Result<HashSet<Name>> {
    let dropped: HashSet<&Name> = scan.dropped().map(|unit| &unit.name).collect();
    let files: Vec<_> = dropped.iter().flat_map(|name| own_pages(vfs, name.as_str())).collect();
    let on_pages = reader.read_unopened(&files, |file| {
        Layout::new(file).gadgets.iter().flatten().filter_map(pages::unit_name).collect()
    })?;
    let entries = downloads.iter().filter(|entry| dropped.contains(&entry.builder));
    Ok(entries.map(|entry| entry.unit.clone()).chain(on_pages).collect())
}

/// For each builder in name order, its own file for each of its pages. Download entries can add
/// pages past those that the game finds by counting.
fn page_files<'a>(
    vfs: &'a Vfs,
    units: &HashMap<Name, &Text>,
    downloads: &[Download],
) -> IndexMap<Name, Vec<Option<File<'a>>>, RandomState> {
    let mut by_builder = IndexMap::<Name, Vec<_>, _>::default();
    for name in units.keys() {
        if let pages @ [_, ..] = &own_pages(vfs, name.as_str())[..] {
            by_builder.insert(name.clone(), pages.iter().copied().map(Some).collect());
        }
    }
    for entry in downloads.iter().filter(|entry| Slot::MENUS.contains(&entry.slot.menu)) {
        let builder = units.get_key_value(&entry.builder).map_or(&entry.builder, |(name, _)| name);
        let pages = by_builder.entry(builder.clone()).or_default();
        for number in pages.len() + 1..entry.slot.menu.into() {
            let file = filled_file(vfs, &page_path(vfs, builder.as_str(), number));
            // The game opens no page of a builder that it does not have.
            pages.push(file.filter(|_| units.contains_key(builder)));
        }
    }
    by_builder.sort_unstable_keys();
    by_builder
}

impl Download {
    fn new(text: Text) -> Option<Download> {
        let [builder, unit] = text.section().fields_named(["UNITMENU", "UNITNAME"]);
        Some(Download {
            builder: short_name(builder?),
            unit: unit.map(short_name).unwrap_or_default(),
            // The game keeps only the low byte of each.
            slot: Slot { menu: text.int("MENU") as u8, button: text.int("BUTTON") as u8 },
            landing: Landing::Unshown,
            text,
        })
    }

    fn land(&self, menus: &mut IndexMap<Name, Menu, RandomState>) -> Landing {
        match self.slot.menu {
            0 => return Landing::Unshown,
            menu if !Slot::MENUS.contains(&menu) => return Landing::PastPages,
            _ => {}
        }
        let page = &mut menus[&self.builder].pages[usize::from(self.slot.menu) - 2];
        match page.buttons.get_mut(usize::from(self.slot.button)).filter(|own| own.slot.is_some()) {
            Some(button) => {
                let (unit, text) = (self.unit.clone(), self.text.clone());
                button.claims.push(Claim { unit, text, is_download: true });
                Landing::Button
            }
            None => Landing::PastButtons(page.buttons.iter().flat_map(|own| own.slot).count()),
        }
    }
}

impl Page {
    fn new(
        number: usize,
        own: Option<&Layout>,
        spare: Option<&Layout>,
        is_unit: impl Fn(&Name) -> bool,
    ) -> Page {
        let layout = own.or(spare);
        let capacity = layout.map_or(STOCK_BUTTONS, Layout::capacity);
        let gadgets = layout.map_or(&[][..], |layout| &layout.gadgets);
        let button = |index: usize, slot| {
            let gadget = gadgets.get(index).and_then(Option::as_ref);
            let claim = gadget.and_then(|text| {
                let unit = pages::unit_name(text).filter(&is_unit)?;
                Some(Claim { unit, text: text.clone(), is_download: false })
            });
            Button { slot, area: gadget.map(pages::area), claims: claim.into_iter().collect() }
        };
        let slot = |button: usize| {
            let menu = u8::try_from(number + 1).ok().filter(|menu| Slot::MENUS.contains(menu));
            Some(Slot { menu: menu?, button: button.try_into().ok()? })
        };
        let slots = (0..capacity).map(|index| button(FIRST_BUTTON + index, slot(index)));
        let others = (1..FIRST_BUTTON).chain(FIRST_BUTTON + capacity..gadgets.len());
        let others = others.map(|index| button(index, None)).filter(|own| !own.claims.is_empty());
        let own_file = own.map(|layout| layout.file.file().id());
        Page { number, own_file, buttons: slots.chain(others).collect() }
    }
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
        all.filter(|menu| self.get(super::Kind::Units, menu.builder.as_str()).is_some())
    }

    /// The menu of one builder, if it is in force and has pages.
    pub fn menu(&self, builder: &str) -> Option<&Menu> {
        self.get(super::Kind::Units, builder)?;
        self.loaded.menus.by_builder.get(&Name(builder))
    }

    /// Every download entry, in listing order.
    pub fn downloads(&self) -> &[Download] {
        &self.loaded.menus.downloads
    }
}
