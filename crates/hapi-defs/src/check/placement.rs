//! Mods that were packed or unzipped at the wrong level, so that no loader comes upon them.

use hapi_archive::Extension;
use hapi_vfs::{File, GamePath, Group, Profile, Source, Vfs};

use crate::folders::{MAPS, is_in_any_language};
use crate::model::has_extension;
use crate::words::count;
use crate::{Action, Code, Finding, Name, Remedy};

/// A sort of file that a loader lists in one folder only.
struct Listed<'a> {
    folder: &'a str,
    extension: &'static str,
    noun: &'static str,
}

pub(super) fn check(vfs: &Vfs) -> impl Iterator<Item = Finding> {
    vfs.sources().iter().filter_map(|source| {
        let profile = &vfs.rules().profile;
        let units = Listed { folder: &profile.folders.units, extension: "fbi", noun: "units" };
        let maps = Listed { folder: MAPS, extension: "ota", noun: "maps" };
        if has_placed_units(source, profile) {
            return strays(vfs, source, &maps);
        }
        strays(vfs, source, &units)
            .or_else(|| strays(vfs, source, &maps))
            .or_else(|| nested_archive(vfs, source))
    })
}

/// A mod's profile leaves the base game's `units` unlisted on purpose, so that folder counts too.
fn has_placed_units(source: &Source, profile: &Profile) -> bool {
    let stock = (!source.is_added()).then(|| Profile::default().folders.units);
    let folders = stock.iter().chain([&profile.folders.units]);
    let mut entries =
        folders.filter_map(|folder| source.tree().get(folder)).flat_map(|folder| folder.children());
    entries.any(|entry| entry.is_file() && entry.path().has_extension("fbi"))
}

fn strays(vfs: &Vfs, source: &Source, listed: &Listed<'_>) -> Option<Finding> {
    let Listed { folder, extension, noun } = *listed;
    let is_placed = |path: &GamePath| {
        path.names().count() == 2 && path.names().take(1).any(|top| is_in_any_language(top, folder))
    };
    let mut strays = vfs
        .files_of(source)
        .filter(|&file| has_extension(file, extension) && !is_placed(&file.path()));
    let first = strays.next()?;
    let message = format!(
        "the game lists only {folder}/*.{extension}, so it does not find the {noun} here ({})",
        count(1 + strays.count(), "file")
    );
    Some(Finding::at(Code::MisplacedFiles, first, message).with_remedy(remedy(first, listed)))
}

fn remedy(stray: File<'_>, &Listed { folder: proper, noun, .. }: &Listed<'_>) -> Remedy {
    let folder = stray.path().parent().unwrap_or_default();
    let is_named = |name: &str| Name(folder.file_name()) == Name(name);
    let owner =
        Profile::built_in().find(|profile| is_named(&profile.folders.units) && proper != MAPS);
    match (folder.parent().filter(|top| !top.as_str().is_empty()), owner) {
        (Some(top), owner) if owner.is_some() || is_named(proper) => Remedy::new(format!(
            "Pack the folder {top} itself, so that {} is at the top of the archive.",
            folder.file_name()
        )),
        (None, Some(Profile { name, .. })) => Remedy::by(
            format!(
                "It is made for the {name} executable. To see what that loads, use its profile."
            ),
            hapi_vfs::Action::UseProfile { profile: name },
        ),
        _ => Remedy::new(format!(
            "Put the {noun} directly in a folder named {proper}, and pack the folder that holds that one."
        )),
    }
}

/// Only in an add-on: what a disc or the base game carries is not the user's to repack.
fn nested_archive(vfs: &Vfs, source: &Source) -> Option<Finding> {
    if source.group() != Group::Ufo && !source.is_added() {
        return None;
    }
    let is_archive = |file: &File<'_>| Extension::of(&file.name().into()).is_some();
    let nested = vfs.files_of(source).find(is_archive)?;
    let remedy = match (source.archive(), nested.entry().host_path()) {
        (None, Some(addition)) => Remedy::by(
            "It is packed already, so check this file and not the folder that holds it.",
            Action::CheckWithGame { addition: addition.to_owned() },
        ),
        _ => Remedy::new("Extract it, and put it in the game folder itself."),
    };
    let message = "the game does not open an archive that is inside another";
    Some(Finding::at(Code::MisplacedFiles, nested, message).with_remedy(remedy))
}
