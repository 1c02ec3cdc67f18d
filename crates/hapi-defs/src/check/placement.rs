//! Mods that were packed or unzipped at the wrong level, so that no loader comes upon them.

use hapi_archive::Extension;
use hapi_vfs::{File, GamePath, Group, Profile, Source, Vfs};

use crate::words::count;
use crate::{Code, Finding};

pub(super) fn check(vfs: &Vfs) -> impl Iterator<Item = Finding> {
    vfs.sources()
        .iter()
        .filter(|source| !has_placed_units(source, &vfs.rules().profile))
        .filter_map(|source| stray_units(vfs, source).or_else(|| nested_archive(vfs, source)))
}

/// Under a mod's profile the base game's units go unlisted, and that is as the mod means it.
fn has_placed_units(source: &Source, profile: &Profile) -> bool {
    let stock = (!source.is_added()).then(|| Profile::default().folders.units);
    let folders = stock.iter().chain([&profile.folders.units]);
    let mut entries =
        folders.filter_map(|folder| source.tree().get(folder)).flat_map(|folder| folder.children());
    entries.any(|entry| entry.is_file() && is_unit(entry))
}

fn stray_units(vfs: &Vfs, source: &Source) -> Option<Finding> {
    let units = &vfs.rules().profile.folders.units;
    let translations = format!("{units}-").to_ascii_lowercase();
    let is_translation = |path: &GamePath| {
        path.names().count() == 2 && path.as_str().to_ascii_lowercase().starts_with(&translations)
    };
    let mut strays =
        vfs.files_of(source).filter(|file| is_unit(file.entry()) && !is_translation(&file.path()));
    let first = strays.next()?;
    let message = format!(
        "the game lists only {units}/*.fbi, so it finds none of the units here ({})",
        count(1 + strays.count(), "file")
    );
    Some(Finding::in_file(Code::MisplacedFiles, first, message).with_remedy(remedy(first, units)))
}

fn remedy(stray: File<'_>, units: &str) -> String {
    let folder = stray.path().parent().unwrap_or_default();
    let is_named = |name: &str| folder.file_name().eq_ignore_ascii_case(name);
    let owner = Profile::built_in().find(|profile| is_named(&profile.folders.units));
    match (folder.parent().filter(|top| !top.as_str().is_empty()), owner) {
        (Some(top), owner) if owner.is_some() || is_named(units) => format!(
            "Pack the folder {top} itself with `kbot hpi pack`, so that {} is at the top of the archive.",
            folder.file_name()
        ),
        (None, Some(Profile { name, .. })) => format!(
            "It is made for the {name} executable. To see what that loads, use --profile {name}."
        ),
        _ => format!(
            "Put the .fbi files directly in a folder named {units}, and pack the folder that holds that one."
        ),
    }
}

/// Only in an add-on: what a disc or the base game carries is not the user's to repack.
fn nested_archive(vfs: &Vfs, source: &Source) -> Option<Finding> {
    if source.group() != Group::Ufo && !source.is_added() {
        return None;
    }
    let is_archive = |file: &File<'_>| Extension::of(&file.name().into()).is_some();
    let nested = vfs.files_of(source).find(is_archive)?;
    let message = "the game does not open an archive that is inside another";
    let finding = Finding::in_file(Code::MisplacedFiles, nested, message);
    Some(finding.with_remedy(match source.archive() {
        Some(_) => "Extract it, and put it in the game folder itself.",
        None => "It is packed already. Give --with this file, and not the folder that holds it.",
    }))
}

fn is_unit(file: hapi_archive::Entry<'_>) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fbi"))
}
