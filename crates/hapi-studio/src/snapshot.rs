//! The game at one moment, as the pages need it. Each report is made at most once.

use std::borrow::Borrow;
use std::hash::{BuildHasher, RandomState};

use hapi_archive::Entry;
use hapi_context::{Advisor, Cached};
use hapi_defs::picture::{Lint, Pictures};
use hapi_defs::{Check, Definition, Definitions};
use hapi_vfs::report::Stats;
use hapi_vfs::{GamePath, Origin, Source, SourceId, Vfs};
use maud::{Markup, html};

use crate::catalog::{Catalog, Holder};
use crate::failure::{Failure, Result};
use crate::packed::Packed;
use crate::routes::{self, Route, Scope};

#[derive(Debug)]
pub struct Snapshot {
    /// A random number, so that no other snapshot has it, even in another run.
    pub id: u64,
    pub scope: Scope,
    pub catalog: Catalog,
    pub advisor: Advisor,
    game: hapi_context::Snapshot,
    paths: Cached<Vec<GamePath>>,
    packed: Cached<Packed>,
}

impl Borrow<hapi_context::Snapshot> for Snapshot {
    fn borrow(&self) -> &hapi_context::Snapshot {
        &self.game
    }
}

impl Snapshot {
    pub fn new(vfs: Vfs, scope: Scope, advisor: Advisor) -> Snapshot {
        Snapshot {
            id: RandomState::new().hash_one(()),
            scope,
            catalog: Catalog::new(&vfs),
            advisor,
            game: vfs.into(),
            paths: Cached::default(),
            packed: Cached::default(),
        }
    }

    /// Makes every report, so that no page has to wait for one.
    pub fn prepare(&self) {
        _ = (self.stats(), self.paths(), self.check());
    }

    pub fn vfs(&self) -> &Vfs {
        self.game.vfs()
    }

    pub fn stats(&self) -> &Stats {
        self.game.stats()
    }

    /// The path of every file in the game, sorted.
    pub fn paths(&self) -> &[GamePath] {
        self.paths.get_or_make(|| {
            let mut paths: Vec<GamePath> = self.vfs().files().map(|file| file.path()).collect();
            paths.sort_unstable();
            paths
        })
    }

    pub fn check(&self) -> Result<&Check> {
        self.game.check(&()).map_err(|error| Failure::caused("The check could not finish", &error))
    }

    pub fn check_if_done(&self) -> Option<&Check> {
        self.game.check_if_done()
    }

    pub fn definitions(&self) -> hapi_defs::Result<&Definitions> {
        self.game.definitions(&())
    }

    pub fn require_definitions(&self) -> hapi_defs::Result<&Definitions> {
        self.game.require_definitions(&())
    }

    pub fn pictures(&self) -> &Pictures {
        self.game.pictures()
    }

    pub fn lint(&self, definition: &Definition) -> Result<Option<&Lint>> {
        Ok(self.game.lint(definition)?)
    }

    /// The archive of the one `workspace`.
    pub fn packed(&self, workspace: &Source) -> Result<&Packed> {
        self.packed.get_or_try(|| Packed::new(self.vfs(), workspace))
    }

    /// The source or skipped archive that an address names.
    pub fn holder(&self, key: &str) -> Result<Holder<'_>> {
        let holder = self.catalog.id(key).and_then(|id| Holder::of(self.vfs(), id));
        holder.ok_or_else(|| {
            Failure::not_found(format_args!("The game folder has no archive {key}."))
        })
    }

    /// The copy of `path` in the source with this key or, if the key is empty, the winner.
    pub fn copy(&self, path: &str, key: &str) -> Result<Entry<'_>> {
        if key.is_empty() {
            return Ok(self.vfs().file(path)?.entry());
        }
        let unreadable = || Failure::not_found(format_args!("{key} cannot be read as an archive."));
        Ok(self.holder(key)?.tree().ok_or_else(unreadable)?.file(path)?)
    }

    /// The source's name, leading to its page.
    pub fn link(&self, origin: &Origin) -> Markup {
        self.link_as(&origin.source, origin.id)
    }

    pub fn link_as(&self, name: &str, id: SourceId) -> Markup {
        let route = routes::Archive::named(self.catalog.key(id));
        html! { a.source href=(route.href(self.scope)) { (name) } }
    }
}
