//! Each builder's list of the units that it may build. `[CANBUILD]` starts the list and download
//! entries add to it. It puts no button on the screen.

use foldhash::{HashMap, HashSet};
use hapi_vfs::Profile;

use crate::model::{Value, short_name, values};
use crate::{Code, Definitions, Finding, Name, Text};

/// How many units the stock game's list has room for.
const CAPACITY: usize = 30;

pub(super) fn check(game: &Definitions) -> Vec<Finding> {
    let is_stock = game.vfs().rules().profile == Profile::default();
    let lists = game.loaded.tables.side_data.as_ref().and_then(|file| file.child("CANBUILD"));
    let (mut findings, mut lengths, mut unknown) =
        (Vec::new(), HashMap::default(), HashSet::default());

    for list in lists.iter().flat_map(Text::children) {
        let builder = Name(list.section().name().into_owned());
        if !game.has_unit(&builder) || lengths.contains_key(&builder) {
            continue;
        }
        let (keys, mut known) = (values(list.section()), Vec::new());
        // The game counts up from 1, and stops at the first gap.
        for value in (1..).map_while(|number| keys.get(&Name(format!("canbuild{number}")))) {
            let Value::Field(field) = *value else { break };
            let (unit, place) = (short_name(field), list.place_of(Some(field)));
            if game.has_unit(&unit) {
                known.push(place);
            } else if !unit.as_str().is_empty() && unknown.insert(unit.clone()) {
                let message = format!("the game loads no unit named {unit}");
                findings.push(
                    Finding::at(Code::BuildListUnknownUnit, place, message).unless_base_supplies(),
                );
            }
        }
        if let Some(&first) = known.get(CAPACITY).filter(|_| is_stock) {
            let message = format!(
                "{builder} lists {} units, and the game has room for {CAPACITY}; the rest overwrite other memory",
                known.len()
            );
            findings.push(Finding::at(Code::BuildListOverflow, first, message));
        }
        lengths.insert(builder, known.len());
    }

    for entry in game
        .downloads()
        .iter()
        .filter(|entry| is_stock && game.has_unit(&entry.builder) && game.has_unit(&entry.unit))
    {
        let length = lengths.entry(entry.builder.clone()).or_default();
        *length += 1;
        if *length == CAPACITY + 1 {
            let message = format!(
                "{}'s list is full at {CAPACITY} units, so {} and later entries keep their buttons but are not on it",
                entry.builder, entry.unit
            );
            findings.push(Finding::at(Code::BuildListFull, entry.text.place(), message));
        }
    }
    findings
}
