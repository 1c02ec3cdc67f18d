//! What to do about an archive that is not mounted.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use crate::layout::check_storable;
use crate::{Action, Archive, Entry, Error, Foreign, GamePath, Limits, Refusal, Remedy, verify};

impl Refusal {
    /// What to do about it.
    ///
    /// A repair or a conversion comes with an action only if the archive is a `file` on the host
    /// for which it would succeed. Finding that out decodes the archive.
    pub fn remedy(&self, file: Option<&Path>) -> Remedy {
        Remedy::new(match *self {
            Refusal::NotAnArchive(Foreign::Packed(_)) => {
                "Unpack it, and put the archives it holds in the game folder."
            }
            Refusal::NotAnArchive(Foreign::SavedGame) => {
                "Give it back its .sav name, in the savegame folder."
            }
            Refusal::NotAnArchive(_) | Refusal::UnknownVersion(_) | Refusal::CutShort => {
                "Download or copy it again."
            }
            Refusal::KingdomsArchive => return conversion(file),
            Refusal::TrailerAbsent | Refusal::BytesAfterTrailer(_) => return repair(file),
            Refusal::PastLimit { limit, max, found } => return limit.remedy(max, found),
            Refusal::BadDirectory(_) => {
                "Remove it, since the game may crash on it, and download it again."
            }
            Refusal::OpenFailed(_) => {
                "Check that it is a file you may read, and that no other program has locked it."
            }
        })
    }
}

fn repair(file: Option<&Path>) -> Remedy {
    const ADVICE: &str = "Repair it.";
    let Some(file) = file.filter(|file| file.is_file()) else { return Remedy::new(ADVICE) };
    match obstacle(file) {
        Some(cause) => Remedy::new(format!("Download it again. It cannot be repaired: {cause}.")),
        None if is_read_only(file) || is_in_read_only_folder(file) => {
            Remedy::new("It or its folder is read-only. Make that writable, and then repair it.")
        }
        None => Remedy::by(ADVICE, Action::Repair { archive: file.to_owned() }),
    }
}

fn conversion(file: Option<&Path>) -> Remedy {
    const ADVICE: &str = "Move it to Kingdoms or, if it is meant for TA, convert it.";
    let file = file.filter(|file| file.is_file() && !is_in_read_only_folder(file));
    let Some(file) = file else { return Remedy::new(ADVICE) };
    match obstacle(file) {
        Some(cause) => {
            Remedy::new(format!("Move it to Kingdoms. It cannot be converted: {cause}."))
        }
        None => Remedy::by(
            ADVICE,
            Action::Convert { archive: file.to_owned(), target: free_name(file) },
        ),
    }
}

/// Why the archive cannot be written anew, if there is a reason.
fn obstacle(file: &Path) -> Option<String> {
    let check = || -> crate::Result<()> {
        let archive = Archive::open(file)?;
        for path in archive.tree().entries().map(|entry| entry.path()) {
            check_storable(&path).map_err(|fault| Error::from(fault).in_member(path))?;
        }
        let mut seen = HashSet::default();
        let files: Vec<Entry<'_>> =
            archive.tree().files().filter(|file| seen.insert(file.extent())).collect();
        let damaged = verify(&files, &Limits::default(), &())?.damaged;
        damaged.into_iter().next().map_or(Ok(()), |(_, error)| Err(error))
    };
    let error = check().err()?;
    Some(match error.member() {
        Some(member) => format!("{member}: {}", error.kind()),
        None => error.kind().to_string(),
    })
}

fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
}

/// Windows ignores the read-only mark on a folder.
fn is_in_read_only_folder(file: &Path) -> bool {
    cfg!(unix) && is_read_only(&file.with_file_name("."))
}

/// A name beside `archive` that nothing has, in any letter case. It ends in `.ufo`, since another
/// `.hpi` could push one of the game's own past the tenth slot.
fn free_name(archive: &Path) -> PathBuf {
    let listing = fs::read_dir(archive.with_file_name(".")).into_iter().flatten().flatten();
    let taken: HashSet<GamePath> =
        listing.map(|item| GamePath::from_file_name(&item.path())).collect();
    let mut name = archive.with_extension("ufo");
    for number in 2.. {
        if !taken.contains(&GamePath::from_file_name(&name)) {
            break;
        }
        let mut numbered = archive.file_stem().unwrap_or_default().to_owned();
        numbered.push(format!("-{number}.ufo"));
        name.set_file_name(numbered);
    }
    name
}
