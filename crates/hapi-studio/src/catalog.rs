//! A key for each source and skipped archive, by which addresses name it.
//!
//! The key is its name, in any letter case. Where that is not enough, because two archives share it
//! or an address cannot carry it, a tag made from the host path follows: `name/1f0c9a2e`. Neither
//! depends on the mount order or on the other archives, so a bookmark outlives a remount.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{self, Path};

use hapi_archive::{Archive, Name, Tree};
use hapi_vfs::{Origin, Skipped, Source, SourceId, Vfs};

use crate::html::visible;

#[derive(Debug)]
pub struct Catalog {
    /// By every key that is accepted. A bare name that is shared leads to the first in mount order.
    ids: HashMap<Name, SourceId>,
    /// The key that links use.
    keys: HashMap<SourceId, String>,
}

/// Something that can hold files.
#[derive(Clone, Copy)]
pub enum Holder<'a> {
    Mounted(&'a Source),
    Skipped(&'a Skipped),
}

impl Catalog {
    pub fn new(vfs: &Vfs) -> Catalog {
        // A form cannot carry control characters.
        let typable = |holder: Holder<'_>| visible(holder.name()).replace(['\n', '\t'], " ");
        let mut uses = HashMap::<Name, usize>::new();
        Holder::all(vfs).for_each(|holder| *uses.entry(Name(typable(holder))).or_default() += 1);

        let (mut ids, mut keys) = (HashMap::new(), HashMap::new());
        for holder in Holder::all(vfs) {
            let name = typable(holder);
            let tagged = format!("{name}/{:08x}", tag(holder.host_path()));
            let is_whole = name == holder.name() && holder.host_path().to_str().is_some();
            let is_enough = is_whole && uses[&Name(name.clone())] == 1;
            keys.insert(holder.id(), if is_enough { name.clone() } else { tagged.clone() });
            for key in [name, tagged] {
                ids.entry(Name(key)).or_insert(holder.id());
            }
        }
        Catalog { ids, keys }
    }

    pub fn id(&self, key: &str) -> Option<SourceId> {
        self.ids.get(&Name(key.to_owned())).copied()
    }

    /// The key of one of this mount's sources.
    pub fn key(&self, id: SourceId) -> &str {
        &self.keys[&id]
    }
}

fn tag(host_path: &Path) -> u32 {
    let mut hasher = DefaultHasher::new();
    let path = path::absolute(host_path).unwrap_or_else(|_| host_path.to_owned());
    hasher.write(path.as_os_str().as_encoded_bytes());
    hasher.finish() as u32
}

impl<'a> Holder<'a> {
    /// The sources in mount order, then the skipped archives.
    pub fn all(vfs: &'a Vfs) -> impl Iterator<Item = Holder<'a>> {
        vfs.sources().iter().map(Holder::Mounted).chain(vfs.skipped().iter().map(Holder::Skipped))
    }

    pub fn of(vfs: &'a Vfs, id: SourceId) -> Option<Holder<'a>> {
        vfs.source(id).map(Holder::Mounted).or_else(|| vfs.skipped_archive(id).map(Holder::Skipped))
    }

    pub fn id(self) -> SourceId {
        match self {
            Holder::Mounted(source) => source.id(),
            Holder::Skipped(skipped) => skipped.id(),
        }
    }

    /// Its file name, after its subfolder if it is in one.
    pub fn name(self) -> &'a str {
        match self {
            Holder::Mounted(source) => source.name(),
            Holder::Skipped(skipped) => skipped.relative_path().as_str(),
        }
    }

    pub fn host_path(self) -> &'a Path {
        match self {
            Holder::Mounted(source) => source.path(),
            Holder::Skipped(skipped) => skipped.path(),
        }
    }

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
