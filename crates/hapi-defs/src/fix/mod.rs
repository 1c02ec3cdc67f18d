//! One archive that gives clashing weapons IDs of their own, and clashing units buttons.

mod buttons;
mod contents;
mod draft;
pub(crate) mod earlier;
mod name;
mod order;
mod proof;
mod report;
mod save;
mod seal;
mod weapons;

use std::fs;
use std::path::PathBuf;

use hapi_vfs::{File, GamePath, Progress, Vfs};

pub(crate) use self::contents::OWN_FILES;
pub(crate) use self::draft::outdated_files;
use self::draft::{Basis, Draft};
use self::earlier::Earlier;
pub use self::report::{
    ClashingButton, ClashingWeapon, MovedButton, Obstacle, Renumbered, Unfixed,
};
pub use self::save::EarlierFix;
use crate::presence::ensure_game;
use crate::trial::{ensure_slots_known, mount_with};
use crate::{Definitions, Result};

/// An archive that resolves clashes of weapon IDs and of buttons, planned and proven but not yet
/// written.
///
/// ```no_run
/// use hapi_defs::{Fix, vfs::Vfs};
///
/// let vfs = Vfs::mount("C:/Games/TA")?;
/// let fix = Fix::plan(&vfs, None, &())?;
/// fix.save(vfs.root().join(&fix.name), &())?;
/// # Ok::<(), hapi_defs::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Fix {
    /// The file name that it needs in the game folder.
    pub name: String,
    /// The weapons that it gives new IDs.
    pub renumbered: Vec<Renumbered>,
    /// The units that it gives new buttons.
    pub buttons: Vec<MovedButton>,
    /// The files that it overrides. Some may be unchanged, and there only to keep the load order.
    pub files: Vec<GamePath>,
    /// The weapons that stay lost.
    pub unfixed: Vec<Unfixed>,
    /// The buttons that stay lost, since their builder has none free.
    pub unfixed_buttons: Vec<ClashingButton>,
    /// The fixes that the game folder has now. This one is planned as if they were gone.
    pub replaces: Vec<EarlierFix>,
    /// Whether the game folder already is as this would leave it.
    pub is_current: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    archive: Vec<u8>,
    #[cfg_attr(feature = "serde", serde(skip))]
    game_folder: PathBuf,
}

impl Fix {
    /// Plans the archive from the game without its earlier fixes, keeping the IDs and buttons that
    /// they gave. It then mounts the archive from memory, and checks that it brings back what was
    /// lost and changes nothing else.
    ///
    /// With no `name`, it keeps one that the user gave an earlier fix, or else picks one that comes
    /// before every `.ufo`.
    pub fn plan(vfs: &Vfs, name: Option<&str>, progress: &dyn Progress) -> Result<Fix> {
        let installed = Definitions::load(vfs, progress)?;
        ensure_game(vfs)?;
        let mut earlier = earlier::find(&installed);
        let ids: Vec<_> = earlier.iter().map(|fix| fix.source.id()).collect();
        let basis = Basis::of(&installed, &ids, |vfs| Definitions::load(vfs, progress))?;
        earlier.retain(|fix| basis.earlier.iter().any(|source| source.id() == fix.source.id()));
        let (game, earlier) = (&*basis.game, &earlier[..]);
        ensure_slots_known(game)?;
        let Draft { name, weapons, buttons, contents } = basis.draft(name)?;

        let files = contents.files(game.vfs())?;
        let (is_empty, archive) = (files.is_empty(), contents::pack(files)?);
        let after = match is_empty {
            true => game,
            false => &Definitions::load(&mount_with(game.vfs(), &name, &archive)?.0, progress)?,
        };
        proof::ensure_harmless(game, after, &weapons)?;
        let renumbered = |planned: &weapons::Move<'_>| {
            Some(Renumbered { weapon: ClashingWeapon::of(planned.weapon), new_id: planned.new_id? })
        };
        let moved = |planned: &buttons::Move<'_>| {
            Some(MovedButton { button: planned.into(), new_slot: planned.new_slot? })
        };
        let replaced = |fix: &Earlier<'_>| EarlierFix::new(fix.source.path(), fix.is_disposable);
        Ok(Fix {
            renumbered: weapons.iter().filter_map(renumbered).collect(),
            buttons: buttons.iter().filter_map(moved).collect(),
            files: contents.copies.iter().map(File::path).collect(),
            unfixed: proof::lost_weapons(game, after, &weapons)?,
            unfixed_buttons: proof::lost_buttons(game, after)?,
            replaces: earlier.iter().map(replaced).collect(),
            is_current: match earlier {
                [Earlier { source, .. }] => {
                    source.name() == name && fs::read(source.path()).is_ok_and(|old| old == archive)
                }
                _ => earlier.is_empty() && is_empty,
            },
            name,
            archive,
            game_folder: vfs.root().to_owned(),
        })
    }

    /// Whether there is nothing for it to do, and so no archive to write.
    pub fn is_empty(&self) -> bool {
        self.renumbered.is_empty() && self.buttons.is_empty()
    }

    /// Whether it leaves no weapon and no button lost.
    pub fn is_complete(&self) -> bool {
        self.unfixed.is_empty() && self.unfixed_buttons.is_empty()
    }
}
