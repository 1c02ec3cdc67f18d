//! What a caller asked to mount. The builder writes it, and the scan and the rules read it.

use std::path::PathBuf;
use std::sync::Arc;

use hapi_archive::{Archive, Game, GamePath, OpenOptions};

use crate::{Language, Order, Profile};

#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    /// `None` for a mount with no disk.
    pub(crate) game_folder: Option<PathBuf>,
    pub(crate) parents: Vec<PathBuf>,
    pub(crate) discs: Vec<PathBuf>,
    pub(crate) added: Vec<Added>,
    /// Whether an added folder takes what its links lead to outside it.
    pub(crate) follows_links: bool,
    /// From the top of a game folder or disc, as the caller spelled them.
    pub(crate) removed: Vec<PathBuf>,
    pub(crate) allows_absent: bool,
    pub(crate) ignored: Vec<PathBuf>,
    pub(crate) options: OpenOptions,
    pub(crate) game: Option<Game>,
    pub(crate) profile: Option<Profile>,
    pub(crate) order: Option<Order>,
    pub(crate) language: Language,
    pub(crate) first_scan: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Added {
    Host(PathBuf),
    Memory(GamePath, Arc<Archive>),
}
