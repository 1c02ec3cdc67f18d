use std::path::Path;
use std::sync::Arc;

use hapi_archive::{Access, Archive, Game, GamePath, Limits};

use crate::recipe::{Added, Recipe};
use crate::scan::scan;
use crate::{Language, Order, Profile, Result, Vfs, detect};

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
    recipe: Recipe,
}

impl Vfs {
    /// Mounts a game folder, working out the game and the profile from what is in it.
    ///
    /// # Errors
    ///
    /// As for [`Builder::mount`].
    pub fn mount(game_folder: impl AsRef<Path>) -> Result<Vfs> {
        Vfs::builder(game_folder).mount()
    }

    /// Starts a mount with further layers or other rules.
    pub fn builder(game_folder: impl AsRef<Path>) -> Builder {
        let game_folder = Some(game_folder.as_ref().to_owned());
        Builder { recipe: Recipe { game_folder, ..Recipe::default() } }
    }

    /// Starts a mount with no game folder, which reads no disk unless it is given a path.
    ///
    /// ```
    /// # let bytes = std::fs::read(hapi_testkit::demo().join("rev31.gp3"))?;
    /// use hapi_vfs::{Archive, Vfs};
    ///
    /// let vfs = Vfs::in_memory().with_archive("rev31.gp3", Archive::from_bytes(bytes)?).mount()?;
    /// assert!(vfs.is_file("units/armcom.fbi"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn in_memory() -> Builder {
        Builder { recipe: Recipe::default() }
    }

    /// A builder that scans the same folders again. It knows nothing of [`vary`](Self::vary).
    pub fn to_builder(&self) -> Builder {
        Builder { recipe: self.recipe().clone() }
    }
}

impl Builder {
    /// Sets the game. By default it is Kingdoms if version 2 archives outnumber version 1.
    pub fn game(mut self, game: Game) -> Builder {
        self.recipe.game = Some(game);
        self
    }

    /// Sets the profile. By default it is the one mod whose first archive and folders are present,
    /// or else 3.1c.
    pub fn profile(mut self, profile: Profile) -> Builder {
        self.recipe.profile = Some(profile);
        self
    }

    /// Sets the order for Kingdoms. By default it is the overlay order, unless the stored dates
    /// contradict it.
    pub fn order(mut self, order: Order) -> Builder {
        self.recipe.order = Some(order);
        self
    }

    /// Sets the language whose folders the loaders try first. By default it is English.
    pub fn language(mut self, language: Language) -> Builder {
        self.recipe.language = language;
        self
    }

    /// Leaves out the `.hpi` files past the tenth, as the game's first scan does.
    pub fn first_scan(mut self, first_scan: bool) -> Builder {
        self.recipe.first_scan = first_scan;
        self
    }

    /// Adds a disc: a folder whose top-level `.hpi` files mount after the first ten.
    pub fn disc(mut self, folder: impl AsRef<Path>) -> Builder {
        self.recipe.discs.push(folder.as_ref().to_owned());
        self
    }

    /// Mounts another game folder whole, below the game folder and any earlier parent.
    pub fn parent(mut self, game_folder: impl AsRef<Path>) -> Builder {
        self.recipe.parents.push(game_folder.as_ref().to_owned());
        self
    }

    /// Mounts as if this archive were copied into the game folder, over any of the same name. One
    /// whose name differs only by case stays beside it if the disk tells case apart.
    ///
    /// A folder counts as [packed](hapi_archive::WorkFolder) into a `.ufo` of its name. A `.zip`
    /// stands for the archives inside it, which are held in memory.
    pub fn with(mut self, archive_or_folder: impl AsRef<Path>) -> Builder {
        self.recipe.added.push(Added::Host(archive_or_folder.as_ref().to_owned()));
        self
    }

    /// Lets a folder given to [`with`](Self::with) take what its links lead to outside it. By default
    /// those are [problems](Vfs::problems), since packing would refuse them.
    pub fn follow_links(mut self, follow_links: bool) -> Builder {
        self.recipe.follows_links = follow_links;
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
        self.recipe.added.push(Added::Memory(GamePath::new(file_name), archive.into()));
        self
    }

    /// Mounts as if the archive of this name were gone. The mount fails if there is none.
    pub fn without(mut self, file_name: impl AsRef<Path>) -> Builder {
        self.recipe.removed.push(file_name.as_ref().to_owned());
        self
    }

    /// Lets the mount go on when a name given to [`without`](Self::without) is not there.
    /// [`Vfs::absent`] then lists it.
    pub fn allow_absent(mut self, allow: bool) -> Builder {
        self.recipe.allows_absent = allow;
        self
    }

    /// Whether it mounts the folder as it is, with nothing added or left out.
    pub fn is_as_installed(&self) -> bool {
        self.recipe.added.is_empty() && self.recipe.removed.is_empty()
    }

    /// Passes over a host file or folder inside the game folder, such as the target of a flatten.
    pub fn ignore(mut self, host_path: impl AsRef<Path>) -> Builder {
        self.recipe.ignored.push(host_path.as_ref().to_owned());
        self
    }

    /// Sets how archives are read. The default is safe while other programs change them.
    pub fn access(mut self, access: Access) -> Builder {
        self.recipe.options.access = access;
        self
    }

    /// Sets what archives and jobs may ask for.
    pub fn limits(mut self, limits: Limits) -> Builder {
        self.recipe.options.limits = limits;
        self
    }

    /// Scans the folders and reads each archive's directory, on all cores.
    ///
    /// # Errors
    ///
    /// It fails if something that the caller named is not there, or if the whole game is past
    /// [`Limit::Entries`](crate::Limit). A bad archive is only [`skipped`](Vfs::skipped).
    pub fn mount(&self) -> Result<Vfs> {
        let mut inventory = scan(&self.recipe)?;
        inventory.open()?;
        let rules = detect::rules(&self.recipe, &inventory);
        tracing::debug!(?rules, "mounting");
        Vfs::new(self.recipe.clone(), inventory, rules)
    }
}
