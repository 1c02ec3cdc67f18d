//! One archive that gives clashing weapons IDs of their own, and clashing units buttons.

mod buttons;
pub(crate) mod earlier;
mod name;
mod order;
mod proof;
mod report;
mod save;
mod seal;
mod weapons;

use std::path::PathBuf;

use foldhash::HashMap;
use hapi_archive::{WriteOptions, Writer};
use hapi_vfs::{File, GamePath, Progress, Variation, Vfs};

use self::earlier::{Earlier, Given, has_default_name};
use self::name::Ranked;
pub use self::report::{
    ClashingButton, ClashingWeapon, MovedButton, Obstacle, Renumbered, Unfixed,
};
pub use self::save::EarlierFix;
use crate::presence::ensure_game;
use crate::rewrite::{Edits, NewEntry, download_files};
use crate::trial::mount_with;
use crate::{Definitions, Error, Result, Text};

const DEFAULT_NAME: &str = "0-weapon-ids.ufo";
/// How the names start of the download files that are a fix's own, and no copies.
pub(crate) const OWN_FILES: &str = "kbot-fix";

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

/// What goes into the archive.
#[derive(Default)]
struct Contents<'a> {
    /// The files that it overrides, in load order.
    copies: Vec<File<'a>>,
    edits: HashMap<File<'a>, Edits>,
    entries: Vec<NewEntry<'a>>,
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
        earlier.retain(|fix| fix.source.layer() == 0);
        if earlier.is_empty() {
            return Fix::plan_for(&installed, name, &[], &Given::default(), progress);
        }
        let ids: Vec<_> = earlier.iter().map(|fix| fix.source.id()).collect();
        let unfixed = ids.iter().copied().fold(vfs.vary(), Variation::without).mount()?;
        let game = Definitions::load(&unfixed, progress)?;
        earlier.retain(|fix| !fix.source.is_added());
        Fix::plan_for(&game, name, &earlier, &Given::by(&installed, &ids), progress)
    }

    /// Whether there is nothing for it to do, and so no archive to write.
    pub fn is_empty(&self) -> bool {
        self.renumbered.is_empty() && self.buttons.is_empty()
    }

    /// Whether it leaves no weapon and no button lost.
    pub fn is_complete(&self) -> bool {
        self.unfixed.is_empty() && self.unfixed_buttons.is_empty()
    }

    fn plan_for(
        game: &Definitions,
        name: Option<&str>,
        earlier: &[Earlier<'_>],
        given: &Given,
        progress: &dyn Progress,
    ) -> Result<Fix> {
        let (vfs, mut contents) = (game.vfs(), Contents::default());
        let default = Ranked::ahead_of_addons(vfs)?;
        let renamed = earlier.iter().map(|fix| fix.source).find(|fix| !has_default_name(fix));
        let wanted = name.or(renamed.map(|fix| fix.name()));
        let wanted = wanted.map_or(Ok(default.clone()), |name| Ranked::new(vfs, name))?;

        let in_reach = |file: File<'_>| file.source().priority() >= wanted.rank.min(default.rank);
        let weapons = weapons::plan(game, &given.ids, in_reach, &mut contents);
        let buttons = buttons::plan(game, &given.slots, in_reach, &mut contents);
        let name = match contents.copies.iter().find(|own| own.source().priority() < wanted.rank) {
            None => wanted.name,
            Some(_) if name.is_none() => default.name,
            Some(file) => {
                let (name, rival) = (wanted.name, file.source().name().to_owned());
                return Err(Error::NameLoses { name, rival, suggestion: default.name });
            }
        };

        let (archive, seal) = contents.pack(vfs)?;
        let is_empty = contents.copies.is_empty() && contents.entries.is_empty();
        let after = match is_empty {
            true => game,
            false => &Definitions::load(&mount_with(vfs, &name, &archive)?.0, progress)?,
        };
        proof::ensure_harmless(game, after, &weapons)?;
        let renumbered = |own: &weapons::Move<'_>| {
            Some(Renumbered { weapon: ClashingWeapon::of(own.weapon), new_id: own.new_id? })
        };
        let moved = |own: &buttons::Move<'_>| {
            Some(MovedButton { button: own.into(), new_slot: own.new_slot? })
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
                [only] => only.source.name() == name && only.seal == Some(seal),
                _ => earlier.is_empty() && is_empty,
            },
            name,
            archive,
            game_folder: vfs.root().to_owned(),
        })
    }
}

impl<'a> Contents<'a> {
    /// Changes the digits of a field, in the copy of its file.
    fn set(&mut self, section: &'a Text, key: &str, number: u32) {
        if let Some(field) = section.section().field(key) {
            self.edits.entry(section.file()).or_default().replace(field.int_range(), number);
        }
    }

    /// The archive, and its seal.
    fn pack(&self, vfs: &Vfs) -> Result<(Vec<u8>, String)> {
        let mut files = Vec::new();
        for file in &self.copies {
            let original = file.read()?;
            let edited = self.edits.get(file).map(|edits| edits.apply(&original));
            files.push((file.path(), edited.unwrap_or(original)));
        }
        let folder = &vfs.rules().profile.folders.download;
        let paths = (1..).map(|number| GamePath::new(format!("{folder}/{OWN_FILES}{number}.tdf")));
        files.extend(paths.filter(|path| !vfs.exists(path)).zip(download_files(&self.entries)));

        let (seal, mut writer) = (seal::of(&files), Writer::new());
        writer.add_bytes(seal::PATH, seal.as_bytes())?;
        files.into_iter().try_for_each(|(path, bytes)| writer.add_bytes(path, bytes))?;
        Ok((writer.to_vec(&WriteOptions::default())?, seal))
    }
}
