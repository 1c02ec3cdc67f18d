//! Paths in a work folder that no archive can hold.

use hapi_archive::{Entry, Error, Filter, WriteOptions, Writer};
use hapi_vfs::{Source, Vfs};

use crate::{Code, Finding};

pub(super) fn check(vfs: &Vfs) -> impl Iterator<Item = Finding> {
    let is_work_folder = |source: &&Source| source.is_added() && source.archive().is_none();
    vfs.sources().iter().filter(is_work_folder).flat_map(|source| {
        let finding = |error| Finding::in_folder(Code::PathUnpackable, source, error);
        source.problems().iter().chain(&refusals(source)).map(finding).collect::<Vec<_>>()
    })
}

/// A folder's bad name comes up again for all that it holds, as the same error.
fn refusals(source: &Source) -> Vec<Error> {
    let tree = source.tree();
    if source.problems().is_empty()
        && let Err(error) = Writer::new().merge(&[tree], &Filter::default())
    {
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
