//! What to do about an archive that is not mounted, given what else is in its folder.

use std::sync::OnceLock;

use hapi_archive::{GamePath, Name, Refusal};

use crate::candidate::{Candidate, Place};
use crate::inventory::Inventory;
use crate::{Action, Profile, Remedy, SkipReason};

#[derive(Debug)]
pub(crate) enum Advice {
    Known(Remedy),
    /// Advising a repair means decoding the archive, so a mount leaves that until it is asked.
    ForRefusal(Refusal, OnceLock<Remedy>),
}

impl Advice {
    pub(crate) fn remedy(&self, candidate: &Candidate) -> &Remedy {
        match self {
            Advice::Known(remedy) => remedy,
            Advice::ForRefusal(refusal, remedy) => {
                remedy.get_or_init(|| refusal.remedy(candidate.host_file()).widen())
            }
        }
    }
}

pub(crate) fn advise(reason: &SkipReason, candidate: &Candidate, inventory: &Inventory) -> Advice {
    let is_installed = |name: &GamePath| {
        inventory.candidates().any(|own| own.place == Place::GameFolder && own.path == *name)
    };
    let advice = match reason {
        _ if reason.is_empty_file() => {
            "Leave it if a mod ships it empty, to switch off an archive of that name. Otherwise \
             download or copy it again."
        }
        SkipReason::Refused(refusal) | SkipReason::PastLimit(refusal) => {
            return Advice::ForRefusal(refusal.clone(), OnceLock::new());
        }
        SkipReason::Revision { .. } => {
            return Advice::Known(for_other_gp3(&candidate.path, inventory));
        }
        SkipReason::Subdirectory => "To have it mounted, move it to the game folder itself.",
        SkipReason::MountLimit => "If it is a mod, rename it to .ufo, which has no limit.",
        SkipReason::Extension => {
            "Rename it to .ufo or, if it is a Kingdoms map pack, put it in that game's Maps folder."
        }
        SkipReason::Misnamed { intended } if is_installed(intended) => &format!(
            "There is a {intended} already. To have this one mounted, put it in that one's place."
        ),
        SkipReason::Misnamed { intended } => &format!(
            "To have it mounted, rename it to {intended}. Windows may be hiding its extension."
        ),
        SkipReason::Packed { .. } => "Unpack it, and put the archives it holds in the game folder.",
    };
    Advice::Known(Remedy::new(advice.to_owned()))
}

/// A mod's first archive stops working if it is renamed, so only an official patch is told to.
fn for_other_gp3(name: &GamePath, inventory: &Inventory) -> Remedy {
    let is_official = Name(name.file_stem())
        .strip_prefix("rev")
        .is_some_and(|number| number.parse::<u32>().is_ok());
    match Profile::owner_of(name, |folder| inventory.has_folder(folder)) {
        Some(Profile { name, .. }) => Remedy::by(
            format!(
                "It belongs to the {name} executable. To see what that loads, use its profile."
            ),
            Action::UseProfile { profile: name },
        ),
        None if is_official => {
            Remedy::new("Remove it if it is an old patch. To have it mounted, rename it to .ccx.")
        }
        None => Remedy::new(
            "If it came with a mod's own executable, leave it as it is: that executable mounts it, \
             and a profile file can describe it. Only otherwise, rename it to .ccx.",
        ),
    }
}
