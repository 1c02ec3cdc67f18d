use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapi_archive::{Access, Archive, Game, GamePath, Limits, OpenOptions};

use crate::inventory::{Candidate, Inventory};
use crate::plan::is_top_level;
use crate::rules::{detect_game, detect_profile};
use crate::{Basis, Order, Profile, Result, Rules, Vfs};

/// What to mount, and by which rules. Nothing on disk is read until [`mount`](Self::mount), and
/// nothing on disk is ever changed.
///
/// ```no_run
/// use hapi_vfs::Vfs;
///
/// let vfs = Vfs::builder("C:/Games/TA-mod")
///     .parent("C:/Games/TA")
///     .with("C:/Work/my-units")
///     .without("old-units.ufo")
///     .mount()?;
/// # Ok::<(), hapi_vfs::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    /// The game folder, then its parents.
    pub(crate) roots: Vec<PathBuf>,
    pub(crate) discs: Vec<PathBuf>,
    pub(crate) added: Vec<Addition>,
    pub(crate) removed: Vec<GamePath>,
    pub(crate) ignored: Vec<PathBuf>,
    pub(crate) options: OpenOptions,
    game: Option<Game>,
    pub(crate) profile: Option<Profile>,
    order: Order,
    first_scan: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Addition {
    Host(PathBuf),
    Memory(GamePath, Arc<Archive>),
}

impl Builder {
    pub(crate) fn new(game_folder: &Path) -> Builder {
        Builder {
            roots: vec![game_folder.to_owned()],
            discs: Vec::new(),
            added: Vec::new(),
            removed: Vec::new(),
            ignored: Vec::new(),
            options: OpenOptions::default(),
            game: None,
            profile: None,
            order: Order::default(),
            first_scan: false,
        }
    }

    /// Sets the game. By default it is Kingdoms if version 2 archives outnumber version 1.
    pub fn game(mut self, game: Game) -> Builder {
        self.game = Some(game);
        self
    }

    /// Sets the profile. By default it is the one mod whose first archive is present, or else 3.1c.
    pub fn profile(mut self, profile: Profile) -> Builder {
        self.profile = Some(profile);
        self
    }

    /// Sets the order for Kingdoms.
    pub fn order(mut self, order: Order) -> Builder {
        self.order = order;
        self
    }

    /// Leaves out the `.hpi` files past the tenth, as the game's first scan does.
    pub fn first_scan(mut self, first_scan: bool) -> Builder {
        self.first_scan = first_scan;
        self
    }

    /// Adds a disc: a folder whose top-level `.hpi` files mount after the first ten.
    pub fn disc(mut self, folder: impl AsRef<Path>) -> Builder {
        self.discs.push(folder.as_ref().to_owned());
        self
    }

    /// Mounts another game folder whole, below the game folder and any earlier parent.
    pub fn parent(mut self, game_folder: impl AsRef<Path>) -> Builder {
        self.roots.push(game_folder.as_ref().to_owned());
        self
    }

    /// Mounts as if this archive were in the game folder, in place of any of the same name.
    /// A folder counts as packed into a `.ufo` of its name, without its dot-files.
    pub fn with(mut self, archive_or_folder: impl AsRef<Path>) -> Builder {
        self.added.push(Addition::Host(archive_or_folder.as_ref().to_owned()));
        self
    }

    /// Like [`with`](Self::with), for an archive that is already open or in memory.
    ///
    /// ```
    /// # let game_folder = hapi_testkit::demo();
    /// use hapi_vfs::archive::{WriteOptions, Writer};
    /// use hapi_vfs::{Archive, Vfs};
    ///
    /// let mut writer = Writer::new();
    /// writer.add_bytes("units/ARMLARK.fbi", "[UNITINFO] {}")?;
    /// let archive = Archive::from_bytes(writer.to_vec(&WriteOptions::default())?)?;
    ///
    /// let vfs = Vfs::builder(game_folder).with_archive("AAA.ufo", archive).mount()?;
    /// assert_eq!(vfs.file("units/armlark.fbi")?.source().name(), "AAA.ufo");
    /// # Ok::<(), hapi_vfs::Error>(())
    /// ```
    pub fn with_archive(mut self, file_name: &str, archive: impl Into<Arc<Archive>>) -> Builder {
        self.added.push(Addition::Memory(GamePath::new(file_name), archive.into()));
        self
    }

    /// Mounts as if the archive of this name were gone. The mount fails if there is none.
    pub fn without(mut self, file_name: &str) -> Builder {
        self.removed.push(GamePath::new(file_name));
        self
    }

    /// Undoes [`without`](Self::without) for one name.
    pub fn restore(mut self, file_name: &GamePath) -> Builder {
        self.removed.retain(|removed| removed != file_name);
        self
    }

    /// Whether it mounts the folder as it is, with nothing added or left out.
    pub fn is_as_installed(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }

    /// Forgets everything given to [`with`](Self::with) and [`with_archive`](Self::with_archive).
    pub fn clear_additions(mut self) -> Builder {
        self.added.clear();
        self
    }

    /// Passes over a host file or folder inside the game folder, such as the target of a flatten.
    pub fn ignore(mut self, host_path: impl AsRef<Path>) -> Builder {
        self.ignored.push(host_path.as_ref().to_owned());
        self
    }

    /// Sets how archives are read. The default is safe while other programs change them.
    pub fn access(mut self, access: Access) -> Builder {
        self.options.access = access;
        self
    }

    /// Sets what archives and jobs may ask for.
    pub fn limits(mut self, limits: Limits) -> Builder {
        self.options.limits = limits;
        self
    }

    /// Scans the folders and reads each archive's directory, on all cores.
    ///
    /// # Errors
    ///
    /// It fails if something that the caller named is not there, or if the whole game is past
    /// [`Limit::Entries`](crate::Limit). A bad archive is only [`skipped`](Vfs::skipped).
    pub fn mount(&self) -> Result<Vfs> {
        let inventory = Inventory::scan(self)?;
        let mut top_level = inventory.open_candidates()?;
        top_level.retain(|candidate| is_top_level(&candidate.path));
        let rules = self.rules(&top_level);
        tracing::debug!(?rules, "mounting");
        Vfs::new(self.clone(), Arc::new(inventory), rules)
    }

    fn rules(&self, candidates: &[&Candidate]) -> Rules {
        let (game, game_basis) = match self.game {
            Some(game) => (game, Basis::Chosen),
            None => detect_game(
                candidates.iter().filter_map(|candidate| Some(candidate.archive()?.version())),
            ),
        };
        let (profile, profile_basis) = match &self.profile {
            Some(profile) => (profile.clone(), Basis::Chosen),
            None => detect_profile(
                &candidates.iter().map(|candidate| &candidate.path).collect::<Vec<_>>(),
            ),
        };
        Rules {
            game,
            game_basis,
            profile,
            profile_basis,
            order: self.order,
            first_scan: self.first_scan,
        }
    }
}
