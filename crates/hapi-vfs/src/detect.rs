//! Works out the rules that the caller left open, from what is in the folder.

use hapi_archive::{Game, Version};

use crate::candidate::Candidate;
use crate::inventory::Inventory;
use crate::recipe::Recipe;
use crate::{Basis, Profile, Rules};

/// The rules for a mount. Kingdoms' order, unless chosen, is settled later by the stored dates.
pub(crate) fn rules(recipe: &Recipe, inventory: &Inventory) -> Rules {
    let top_level: Vec<&Candidate> = inventory.top_level().collect();
    let (game, game_basis) =
        recipe.game.map_or_else(|| game(&top_level), |chosen| (chosen, Basis::Chosen));
    let (profile, profile_basis) = match &recipe.profile {
        Some(chosen) => (chosen.clone(), Basis::Chosen),
        None => profile(&top_level, inventory),
    };
    Rules {
        game,
        game_basis,
        profile,
        profile_basis,
        order: recipe.order.unwrap_or_default(),
        order_basis: recipe.order.map_or(Basis::Default, |_| Basis::Chosen),
        language: recipe.language.clone(),
        first_scan: recipe.first_scan,
    }
}

fn game(archives: &[&Candidate]) -> (Game, Basis) {
    let versions = archives.iter().filter_map(|candidate| Some(candidate.archive()?.version()));
    let lead_of_version_2: isize =
        versions.map(|version| if version == Version::V2 { 1 } else { -1 }).sum();
    if lead_of_version_2 > 0 {
        (Game::Kingdoms, Basis::MostlyVersion2)
    } else {
        (Game::TotalAnnihilation, Basis::Default)
    }
}

fn profile(archives: &[&Candidate], inventory: &Inventory) -> (Profile, Basis) {
    let stock = Profile::default();
    let of_mods = archives.iter().map(|candidate| &candidate.path).filter(|name| {
        !stock.starts_with(name) && Profile::built_in().any(|profile| profile.starts_with(name))
    });
    let (mut present, mut without_folders) = (Vec::new(), None);
    for name in of_mods {
        match Profile::owner_of(name, |folder| inventory.has_folder(folder)) {
            Some(profile) if present.contains(&profile) => {}
            Some(profile) => present.push(profile),
            None => without_folders = Some(name.to_string()),
        }
    }
    match present.as_slice() {
        [] => (stock, without_folders.map_or(Basis::Default, Basis::FoldersMissing)),
        [only] => (only.clone(), Basis::FirstArchive(only.first_archive.clone())),
        _ => {
            let several = Profile::built_in().filter(|profile| present.contains(profile));
            (stock, Basis::SeveralMods(several.map(|profile| profile.name).collect()))
        }
    }
}
