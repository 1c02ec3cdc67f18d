//! Download entries that go astray, and units that a player has no button for.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::clash_advice::for_clash;
use crate::model::{Landing, Loss};
use crate::presence::has_base_game;
use crate::rewrite::ENTRIES_PER_DOWNLOAD;
use crate::words::{count, list};
use crate::{
    Claim, Code, Definitions, Download, Finding, Kind, Menu, Name, Remedy, Slot, Subject, Text,
};

pub(super) fn check(game: &Definitions) -> Vec<Finding> {
    let mut findings: Vec<Finding> = game.loaded.menus.files.iter().filter_map(bad_file).collect();
    let mut of_units = unknown_names(game);
    of_units.extend(game.downloads().iter().filter_map(|entry| off_page(game, entry)));
    of_units.extend(losses(game).into_values().map(|losses| lost_button(&losses)));
    let explained = of_units.iter().filter(|finding| finding.code != Code::MenuUnknownUnit);
    let unlisted = without_button(game, &explained.flat_map(|finding| &finding.subjects).collect());
    // Most builders and their pages are the base game's.
    findings.extend(of_units.into_iter().chain(unlisted).map(Finding::unless_base_supplies));
    findings
}

fn subject(unit: &Name) -> Subject {
    Subject::defined(Kind::Units, unit.as_str())
}

fn bad_file(file: &Text) -> Option<Finding> {
    if file.file().size() == 0 {
        let message = "it is empty, which is harmless on Windows, and is reported to stop the game under Wine";
        return Some(Finding::at(Code::DownloadEmpty, file.file(), message));
    }
    let first = file.children().nth(ENTRIES_PER_DOWNLOAD)?;
    let message = format!(
        "it has {} sections and the game has room for {ENTRIES_PER_DOWNLOAD}; the rest overwrite other memory",
        file.section().sections().count()
    );
    Some(Finding::at(Code::DownloadOverflow, first.place(), message))
}

/// One finding for each name. A unit that is installed and dropped has a finding of its own.
fn unknown_names(game: &Definitions) -> Vec<Finding> {
    let is_installed = |name: &Name| {
        game.has_unit(name)
            || game.absent_named(Kind::Units, name).is_some_and(|absent| absent.by.is_none())
    };
    let mut by_name = IndexMap::<_, Finding, RandomState>::default();
    for Download { builder, unit, text, .. } in game.downloads() {
        let (key, name, message) = match is_installed(builder) {
            false => (
                "UNITMENU",
                builder,
                format!("no builder is named {builder}, so the game passes over the entry"),
            ),
            true if is_installed(unit) => continue,
            true => (
                "UNITNAME",
                unit,
                format!("no unit is named {unit}, yet the entry takes its button"),
            ),
        };
        let place = text.place_of(text.section().field(key));
        by_name
            .entry((key, name))
            .and_modify(|finding| finding.also.push(place.into()))
            .or_insert_with(|| Finding::at(Code::MenuUnknownUnit, place, message))
            .subjects
            .push(subject(unit));
    }
    by_name.into_values().collect()
}

fn off_page(game: &Definitions, entry: &Download) -> Option<Finding> {
    let Download { builder, unit, slot: Slot { menu, button }, text, .. } = entry;
    let (key, fault) = match entry.landing {
        Landing::Unshown | Landing::Button => return None,
        Landing::PastPages => ("MENU", format!("MENU={menu} is no page of buttons")),
        Landing::PastButtons(buttons) => (
            "BUTTON",
            format!("BUTTON={button} is past the {} of that page", count(buttons, "button")),
        ),
    };
    (game.has_unit(builder) && game.has_unit(unit)).then(|| {
        let message = format!("{fault}, so this gives {unit} no button on {builder}");
        Finding::at(Code::ButtonOffPage, text.place_of(text.section().field(key)), message)
            .about(subject(unit))
    })
}

/// The lost buttons by who loses them to whom. Two add-ons that clash do so on several builders.
fn losses(game: &Definitions) -> IndexMap<(&Name, &Name, bool), Vec<Loss<'_>>, RandomState> {
    let (mut losses, has_base_game) =
        (IndexMap::<_, Vec<_>, _>::default(), has_base_game(game.vfs()));
    let menus = game.loaded.menus.by_builder.values();
    for menu in menus.filter(|menu| !has_base_game || game.has_unit(&menu.builder)) {
        for loss in game.losses(menu) {
            let Loss { loser, holder, .. } = loss;
            losses.entry((&loser.unit, &holder.unit, loser.is_download)).or_default().push(loss);
        }
    }
    losses
}

fn lost_button(losses: &[Loss<'_>]) -> Finding {
    let Loss { menu, slot, loser, holder, .. } = losses[0];
    let mut builders: Vec<&Name> = losses.iter().map(|loss| &loss.menu.builder).collect();
    builders.dedup();
    let (builders, (lost, keeper)) = (list(builders), (&loser.unit, &holder.unit));
    let finding = if loser.is_download {
        let message = format!(
            "{lost} loses its only button on {builders} ({slot}) to {keeper}, listed later in {}",
            holder.place()
        );
        let also = losses[1..].iter().map(|loss| loss.loser.place().into()).collect();
        let remedy = clash_remedy(menu, loser, holder);
        Finding {
            also,
            ..Finding::at(Code::ButtonClash, loser.place(), message)
                .against(holder.place())
                .with_remedy(remedy)
        }
    } else {
        let message = format!("{keeper} takes the button of {lost} on {builders}");
        let also = losses[1..].iter().map(|loss| loss.holder.place().into()).collect();
        Finding {
            also,
            ..Finding::at(Code::ButtonReplaced, holder.place(), message).against(loser.place())
        }
    };
    finding.about(subject(lost))
}

fn clash_remedy(menu: &Menu, loser: &Claim, holder: &Claim) -> Remedy {
    let (builder, rivals) =
        (&menu.builder, [loser, holder].map(|claim| (&claim.unit, &claim.text)));
    match menu.free_slots().next() {
        Some(free) => for_clash(rivals, "button", format_args!("{free} on {builder}")),
        None => Remedy::new(format!("{builder} has no free button. Remove some units.")),
    }
}

fn without_button(game: &Definitions, explained: &HashSet<&Subject>) -> Vec<Finding> {
    // Without its sides the game has no menus at all, which is a finding already.
    if game.loaded.tables.side_data.is_none() && has_base_game(game.vfs()) {
        return Vec::new();
    }
    let offered = game.menus().flat_map(Menu::offered).map(|claim| claim.unit.clone());
    let sides = game.loaded.tables.sides.values();
    let commanders = sides
        .filter_map(|side| Some(Name(side.section().field("commander")?.value().into_owned())));
    // A builder that is dropped has a finding of its own.
    let of_dropped = game.loaded.menus.of_dropped_builders.iter().cloned();
    let has_one: HashSet<Name> = offered.chain(commanders).chain(of_dropped).collect();
    let left_out = game.units.iter().filter(|unit| {
        !has_one.contains(&Name(unit.name.clone()))
            && unit.text.int("Commander") & 1 == 0
            && !explained.contains(&Subject::from(*unit))
    });
    let finding = |unit: &crate::Definition| {
        Finding::at(
            Code::UnitNotInMenu,
            unit.text.file(),
            format!("no builder has a button for {}", unit.name),
        )
    };
    left_out.map(finding).collect()
}
