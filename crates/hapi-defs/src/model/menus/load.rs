//! Reading the pages and the download files, and landing each entry on its button.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hapi_vfs::{File, FileId, Vfs};
use indexmap::IndexMap;

use super::pages::{self, FIRST_BUTTON, Layout, own_pages, page_path};
use super::{Button, Claim, Download, Landing, Menu, Page, Slot};
use crate::model::reader::TextReader;
use crate::model::{Definition, Tables, Text, UnitScan, filled_file, first_places, short_name};
use crate::{Name, Result, Stops};

/// What the game's own pages have room for. It stands in where a page's layout is missing.
const STOCK_BUTTONS: usize = 6;
/// The pages that a side opens, after its `nameprefix`. The last is that of download entries.
const SIDE_PAGES: [&str; 3] = ["MAIN2", "GEN", "DL"];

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
    pub(in crate::model) fn load(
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
        match page
            .buttons
            .get_mut(usize::from(self.slot.button))
            .filter(|button| button.slot.is_some())
        {
            Some(button) => {
                let (unit, text) = (self.unit.clone(), self.text.clone());
                button.claims.push(Claim { unit, text, is_download: true });
                Landing::Button
            }
            None => {
                Landing::PastButtons(page.buttons.iter().flat_map(|button| button.slot).count())
            }
        }
    }
}

impl Page {
    /// A page that the builder has no layout for takes its side's `spare` one.
    fn new(
        number: usize,
        own_layout: Option<&Layout>,
        spare: Option<&Layout>,
        is_unit: impl Fn(&Name) -> bool,
    ) -> Page {
        let layout = own_layout.or(spare);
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
        let others =
            others.map(|index| button(index, None)).filter(|button| !button.claims.is_empty());
        let own_file = own_layout.map(|layout| layout.file.file().id());
        Page { number, own_file, buttons: slots.chain(others).collect() }
    }
}
