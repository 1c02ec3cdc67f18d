//! A key for each source and skipped archive, by which addresses name it.
//!
//! The key is its name, so a bookmark outlives a change to the mount order. Discs and parents can
//! repeat a name, and the repeats become `name/2`, `name/3` and so on. Keys ignore ASCII case.

use std::collections::HashMap;
use std::sync::Arc;

use hapi_archive::{Archive, Tree};
use hapi_vfs::{Origin, Skipped, Source, Vfs};
use maud::{Markup, html};

use crate::failure::{Failure, Result};
use crate::html::visible;
use crate::routes::{self, Route};

#[derive(Debug)]
pub struct Catalog {
    vfs: Arc<Vfs>,
    /// Positions among the sources, followed by the skipped archives, by lower-cased key.
    positions: HashMap<String, usize>,
    keys: HashMap<String, String>,
}

/// Something that can hold files.
#[derive(Clone, Copy)]
pub enum Holder<'a> {
    Mounted(&'a Source),
    Skipped(&'a Skipped),
}

impl Catalog {
    pub fn new(vfs: Arc<Vfs>) -> Catalog {
        let mounted = vfs.sources().iter().map(|source| (source.name(), source.origin()));
        let skipped =
            vfs.skipped().iter().map(|file| (file.relative_path().as_str(), file.origin()));
        let (mut positions, mut keys, mut uses) = (HashMap::new(), HashMap::new(), HashMap::new());
        for (position, (name, origin)) in mounted.chain(skipped).enumerate() {
            // A form cannot carry control characters.
            let name = visible(name).replace(['\n', '\t'], " ");
            let uses = uses.entry(name.to_ascii_lowercase());
            let key = match *uses.and_modify(|uses| *uses += 1).or_insert(1) {
                1 => name,
                repeat => format!("{name}/{repeat}"),
            };
            positions.insert(key.to_ascii_lowercase(), position);
            keys.entry(origin.source_path).or_insert(key);
        }
        Catalog { vfs, positions, keys }
    }

    pub fn get(&self, key: &str) -> Result<Holder<'_>> {
        let missing = || Failure::not_found(format_args!("The game folder has no archive {key}."));
        let position = *self.positions.get(&key.to_ascii_lowercase()).ok_or_else(missing)?;
        Ok(match position.checked_sub(self.vfs.sources().len()) {
            None => Holder::Mounted(&self.vfs.sources()[position]),
            Some(position) => Holder::Skipped(&self.vfs.skipped()[position]),
        })
    }

    /// The key of what a report says is at `host_path`.
    pub fn key(&self, host_path: &str) -> Option<&str> {
        self.keys.get(host_path).map(String::as_str)
    }

    /// The source's name, leading to its page if it has one.
    pub fn link(&self, origin: &Origin) -> Markup {
        self.link_as(&origin.source, &origin.source_path)
    }

    pub fn link_as(&self, name: &str, host_path: &str) -> Markup {
        let href = self.key(host_path).map(|key| routes::Archive::named(key).href());
        html! { a.source href=[href] { (name) } }
    }
}

impl<'a> Holder<'a> {
    pub fn origin(self) -> Origin {
        match self {
            Holder::Mounted(source) => source.origin(),
            Holder::Skipped(skipped) => skipped.origin(),
        }
    }

    pub fn tree(self) -> Option<&'a Tree> {
        match self {
            Holder::Mounted(source) => Some(source.tree()),
            Holder::Skipped(skipped) => skipped.tree(),
        }
    }

    pub fn archive(self) -> Option<&'a Archive> {
        match self {
            Holder::Mounted(source) => source.archive(),
            Holder::Skipped(skipped) => skipped.archive(),
        }
    }
}
