//! Paths in a work folder that no archive can hold.

use hapi_archive::{Entry, Error, Filter, WriteOptions, Writer};
use hapi_vfs::{GamePath, Source, Vfs};

use crate::{Code, Finding};

pub(super) fn check(vfs: &Vfs) -> impl Iterator<Item = Finding> {
    let is_work_folder = |source: &&Source| source.is_added() && source.archive().is_none();
    vfs.sources().iter().filter(is_work_folder).flat_map(|source| {
        refusals(source).into_iter().map(|error| {
            let on_host = error.file().and_then(|file| file.strip_prefix(source.path()).ok());
            let path = on_host.map(|path| GamePath::new(path.to_string_lossy()));
            let path = path.or_else(|| error.member().cloned()).unwrap_or_default();
            Finding::new(Code::PathUnpackable, path, source.origin(), error.kind().to_string())
        })
    })
}

/// A folder's bad name comes up again for all that it holds, as the same error.
fn refusals(source: &Source) -> Vec<Error> {
    let tree = source.tree();
    if let Err(error) = Writer::new().merge(&[tree], &Filter::default()) {
        return vec![error];
    }
    if refusal(tree.entries()).is_none() {
        return Vec::new();
    }
    tree.entries().filter_map(|entry| refusal([entry])).collect()
}

/// The writer's first objection to these paths. They go in as empty folders, so nothing is read.
fn refusal<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> Option<Error> {
    let mut writer = Writer::new();
    let added = entries.into_iter().try_for_each(|entry| writer.add_dir(entry.path()));
    added.and_then(|()| writer.to_vec(&WriteOptions::default())).err()
}
