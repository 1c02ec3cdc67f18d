//! Which files of a game may go into something that is made to be handed on.

use hapi_archive::{WorkFolder, WorkOptions};
use hapi_vfs::{File, SourceId, Vfs};

use crate::Result;

/// The loose files of a mount as they would be packed: without dot-files, or links that leak.
pub(crate) struct Shareable(Vec<(SourceId, WorkFolder)>);

impl Shareable {
    pub(crate) fn of(vfs: &Vfs, follow_links: bool) -> Result<Shareable> {
        let options = WorkOptions { follow_links, limits: *vfs.limits(), ..WorkOptions::default() };
        let loose = vfs.sources().iter().filter(|source| source.is_loose());
        let filled = loose.filter(|source| vfs.files_of(source).next().is_some());
        let folders = filled.map(|source| Ok((source.id(), options.open(source.path())?)));
        Ok(Shareable(folders.collect::<Result<_>>()?))
    }

    /// Whether `file` goes in. It fails for one behind a link that may not be followed.
    pub(crate) fn takes(&self, file: File<'_>) -> Result<bool> {
        let folder = self.0.iter().find(|(id, _)| *id == file.source().id());
        let Some((_, folder)) = folder else { return Ok(true) };
        if folder.tree().get(file.path()).is_some() {
            return Ok(true);
        }
        let is_above = |problem: &&hapi_archive::Error| {
            let paths = file.entry().host_path().zip(problem.file());
            paths.is_some_and(|(path, refused)| path.starts_with(refused))
        };
        folder.problems().iter().find(is_above).map_or(Ok(false), |leak| Err(leak.clone().into()))
    }
}
