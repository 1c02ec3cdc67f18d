//! The remedies for add-ons that get in each other's way.

use std::fmt::Display;

use hapi_vfs::{File, Group, Vfs};

use crate::model::{data_file, have_same_fields, unit_path};
use crate::naming::{copy_names, free_unit_name};
use crate::reference::UNIT_WEAPONS;
use crate::tdf::{self, Document};
use crate::words::excerpt;
use crate::{Action, Finding, Name, Remedy, Text};

/// For two `rivals` that want one ID or one button, as `thing` says. If one is only being tried in
/// the game, it is better changed than fixed.
pub(crate) fn for_clash(rivals: [(&Name, &Text); 2], thing: &str, free: impl Display) -> Remedy {
    let Some((name, text)) = rivals.into_iter().find(|(_, text)| text.file().source().is_added())
    else {
        return Remedy::by(
            format!("Give them free {thing}s in an archive of their own."),
            Action::Fix,
        );
    };
    let change = format!("{} a free {thing}, such as {free}", excerpt(name.as_str()));
    Remedy::new(match text.file().source().archive() {
        None => format!("Give {change}."),
        Some(_) => format!(
            "If the mod is yours, give {change}. Otherwise make a fix once it is installed."
        ),
    })
}

/// Advises lifting `unit` out of the add-on that holds `unit_file`, if that is one of the game
/// folder. `when` starts the sentence.
pub(crate) fn with_lift(
    finding: Finding,
    vfs: &Vfs,
    unit: &str,
    unit_file: File<'_>,
    when: &str,
) -> Finding {
    let addon = unit_file.source();
    if addon.group() != Group::Ufo || addon.layer() != 0 || addon.is_added() {
        return finding;
    }
    let new_name = free_unit_name(vfs, unit);
    let mut taken = copy_names(vfs, unit).take_while(|name| name.as_str() != new_name);
    let from = addon.name().to_owned();
    let remove = format!("remove {from}, unless you want more from it");
    let remedy = match taken.find(|name| is_copy(vfs, name, unit_file) == Some(true)) {
        Some(copy) => Remedy::new(format!(
            "{copy} has the values of this {unit}. If it is your copy of it, {remove}."
        )),
        None => {
            let target = vfs.root().join(format!("{new_name}.ufo"));
            Remedy::by(
                format!("{when}, lift this unit under another name. Then {remove}."),
                Action::Lift { unit: unit.to_owned(), new_name, from, target },
            )
        }
    };
    finding.with_remedy(remedy)
}

/// Whether the unit `name` differs from the one in `original` only in what a lift may rename.
fn is_copy(vfs: &Vfs, name: &Name, original: File<'_>) -> Option<bool> {
    let parse = |file: File<'_>| {
        (file.size() <= tdf::MAX_LEN as u64).then(|| file.read())?.ok().map(Document::from_vec)
    };
    let (copy, original) = (parse(data_file(vfs, &unit_path(vfs, name))?)?, parse(original)?);
    let [copy, original] = [&copy, &original].map(|file| file.root().section("UNITINFO"));
    let renamed = [&["UnitName", "Objectname", "Corpse"], &UNIT_WEAPONS[..]].concat();
    Some(have_same_fields(copy?, original?, &renamed))
}
