//! The folders of an extraction on the host: those that exist, and those being staged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use super::existing::{Occupants, inspect, obstruction};
use super::file::{self, Outcome};
use super::options::ExtractOptions;
use crate::host::replace;
use crate::host::staging::{self, StagingArea};
use crate::read::parallel::Task;
use crate::tree::content::Content;
use crate::tree::name_tree::{NameTree, NodeId};
use crate::{Error, ErrorKind, Result};

/// What became of each file. One whose folder could not be made has no outcome.
pub(super) type Outcomes = BTreeMap<NodeId, Result<Outcome>>;

pub(super) struct Target<'a> {
    root: &'a Path,
    plan: &'a NameTree<Content<'a>>,
    options: &'a ExtractOptions,
    /// A folder that could not be made is absent, as is everything below it.
    folders: BTreeMap<NodeId, HostFolder>,
    /// One for each filesystem in the target, since a rename cannot cross between them.
    areas: Vec<StagingArea>,
    /// Set by a failure that every further file would only repeat.
    fatal: OnceLock<io::ErrorKind>,
}

struct HostFolder {
    path: PathBuf,
    /// Where the folder is until it is published, if it is new.
    staged: Option<PathBuf>,
    existing: Occupants,
    /// Which of the staging areas is on its filesystem.
    area: usize,
}

impl<'a> Target<'a> {
    /// Finds or stages every folder of `plan`.
    pub(super) fn prepare(
        root: &'a Path,
        plan: &'a NameTree<Content<'a>>,
        options: &'a ExtractOptions,
        failures: &mut Vec<Error>,
    ) -> Result<Target<'a>> {
        let (folders, areas, fatal) = Default::default();
        let mut target = Target { root, plan, options, folders, areas, fatal };
        let top = target.prepare_root().map_err(Error::at(root))?;
        target.folders.insert(NodeId::ROOT, top);
        for id in plan.ids().filter(|&id| plan[id].is_folder()) {
            if target.has_folder_for(id) {
                match target.prepare_folder(id) {
                    Ok(folder) => _ = target.folders.insert(id, folder),
                    Err(error) => failures.push(Error::at(&target.final_path(id))(error)),
                }
            }
        }
        Ok(target)
    }

    /// A target that does not exist yet is built beside its place, and renamed once.
    fn prepare_root(&mut self) -> Result<HostFolder> {
        let root = self.root;
        match inspect(&root.components().collect::<PathBuf>())? {
            Some(found) if !root.is_dir() => return Err(obstruction(root, found.file_type())),
            None if root.file_name().is_some() => {
                let parent = staging::folder_of(root);
                fs::create_dir_all(parent)?;
                self.areas.push(StagingArea::new(parent));
                return self.stage_folder(root.components().collect(), self.new_staged_path(0)?, 0);
            }
            _ => fs::create_dir_all(root)?,
        }
        self.areas.push(StagingArea::new(root));
        // An empty path means the current folder, but cannot be listed.
        let listed = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        let existing = Occupants::list(&[listed.to_owned()])?;
        Ok(HostFolder { path: root.to_owned(), staged: None, existing, area: 0 })
    }

    fn prepare_folder(&mut self, id: NodeId) -> Result<HostFolder> {
        let (parent, name) = (self.folder_for(id), self.plan.name(id));
        let (found, mut area) = (parent.existing.folders(name)?, parent.area);
        let Some(path) = found.first().cloned() else {
            let staged = match &parent.staged {
                Some(staged) => staged.join(name),
                None => self.new_staged_path(area)?,
            };
            return self.stage_folder(parent.path.join(name), staged, area);
        };
        if !self.areas[area].reaches(&path) {
            area = self.areas.len();
            self.areas.push(StagingArea::new(&path));
        }
        Ok(HostFolder { path, staged: None, existing: Occupants::list(&found)?, area })
    }

    fn stage_folder(&self, path: PathBuf, staged: PathBuf, area: usize) -> Result<HostFolder> {
        fs::create_dir(&staged).map_err(|error| self.note(error.into()))?;
        Ok(HostFolder { path, staged: Some(staged), existing: Occupants::default(), area })
    }

    pub(super) fn has_folder_for(&self, id: NodeId) -> bool {
        self.folders.contains_key(&self.plan.parent(id))
    }

    fn folder_for(&self, id: NodeId) -> &HostFolder {
        &self.folders[&self.plan.parent(id)]
    }

    /// A name that the target already has keeps its spelling there.
    fn final_path(&self, id: NodeId) -> PathBuf {
        let (folder, name) = (self.folder_for(id), self.plan.name(id));
        folder.existing.served(name).map_or_else(|| folder.path.join(name), Path::to_owned)
    }

    /// Writes one file, into its staged folder or else under its final name.
    pub(super) fn write(&self, id: NodeId, task: Task<'_>) -> Result<Outcome> {
        self.ensure_writable()?;
        let written = match &self.folder_for(id).staged {
            Some(folder) => {
                let staged = folder.join(self.plan.name(id));
                file::write(task, &staged, None, self.options.verify).map(|()| Outcome::Written)
            }
            None => self.write_in_place(id, task),
        };
        written.map_err(|error| self.blame(id, error))
    }

    fn write_in_place(&self, id: NodeId, task: Task<'_>) -> Result<Outcome> {
        let path = self.final_path(id);
        let old = inspect(&path)?;
        match &old {
            None => {}
            Some(old) if old.is_file() && file::matches(task, &path)? => {
                return task.entry.ensure_unchanged().map(|()| Outcome::Unchanged);
            }
            Some(old) if old.is_file() && !self.options.overwrite => {
                return Err(ErrorKind::WouldOverwrite.into());
            }
            Some(old) if old.is_file() => replace::ensure_replaceable(&path, old)?,
            Some(old) if old.is_dir() || !self.options.overwrite => {
                return Err(obstruction(&path, old.file_type()));
            }
            // Renaming over a link replaces the link, and leaves what it points at alone.
            Some(_) => {}
        }
        let staged = self.new_staged_path(self.folder_for(id).area)?;
        file::write(task, &staged, old.as_ref().filter(|old| old.is_file()), self.options.verify)?;
        task.entry.ensure_unchanged()?;
        match old {
            Some(_) => replace::rename(&staged, &path).map(|()| Outcome::Written),
            None => self.publish_file(id, task, &staged),
        }
    }

    /// Names a new file. If another program has just made one there, the usual rules decide.
    fn publish_file(&self, id: NodeId, task: Task<'_>, staged: &Path) -> Result<Outcome> {
        let path = self.final_path(id);
        match staging::publish_new(staged, &path) {
            Ok(()) => Ok(Outcome::Written),
            Err(error) if error.is_name_taken() && inspect(&path)?.is_some() => {
                self.write_in_place(id, task.silently())
            }
            Err(error) => Err(error),
        }
    }

    /// Gives each new folder its name. It fails if the target itself cannot be made.
    pub(super) fn publish(&self, outcomes: &mut Outcomes, failures: &mut Vec<Error>) -> Result<()> {
        self.ensure_writable()?;
        if self.folders[&NodeId::ROOT].staged.is_some() {
            return self.publish_folder(NodeId::ROOT, outcomes, failures);
        }
        for (&id, folder) in &self.folders {
            if folder.staged.is_some() && self.folder_for(id).staged.is_none() {
                let published = self.publish_folder(id, outcomes, failures);
                failures.extend(published.err());
            }
        }
        Ok(())
    }

    /// Renames a folder whole or, failing that, moves what it holds. Another extraction may have made
    /// the folder meanwhile, and Windows will not rename one in which a virus scanner has a file open.
    fn publish_folder(
        &self,
        id: NodeId,
        outcomes: &mut Outcomes,
        failures: &mut Vec<Error>,
    ) -> Result<()> {
        let Some(HostFolder { path, staged: Some(staged), .. }) = self.folders.get(&id) else {
            return Ok(());
        };
        if matches!(inspect(path), Ok(None)) && replace::rename(staged, path).is_ok() {
            return Ok(());
        }
        if let Err(error) = make_folder(path) {
            self.plan.walk(id).for_each(|lost| _ = outcomes.remove(&lost));
            return Err(error);
        }
        for child in self.plan.children(id) {
            match (self.plan[child].file(), outcomes.get_mut(&child)) {
                (None, _) => {
                    let published = self.publish_folder(child, outcomes, failures);
                    failures.extend(published.err());
                }
                (Some(file), Some(outcome @ Ok(_))) => {
                    let staged = staged.join(self.plan.name(child));
                    let published = self.publish_file(child, Task::new(file), &staged);
                    *outcome = published.map_err(|error| self.blame(child, error));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn new_staged_path(&self, area: usize) -> Result<PathBuf> {
        let path = self.areas[area].new_path();
        // Without the target's own staging area, nothing at all can be written.
        Ok(path.inspect_err(|error| {
            if area == 0 {
                _ = self.fatal.set(error.kind())
            }
        })?)
    }

    /// Names the file by the path that the user knows, unless the error is about its source.
    fn blame(&self, id: NodeId, error: Error) -> Error {
        self.note(error).or_at(&self.final_path(id))
    }

    fn note(&self, error: Error) -> Error {
        if let ErrorKind::Io(cause) = error.kind()
            && matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
        {
            _ = self.fatal.set(cause.kind());
        }
        error
    }

    fn ensure_writable(&self) -> Result<()> {
        self.fatal.get().map_or(Ok(()), |&kind| Err(Error::at(self.root)(io::Error::from(kind))))
    }
}

/// Makes a folder, unless another program has just done so.
fn make_folder(path: &Path) -> Result<()> {
    let Err(error) = fs::create_dir(path) else { return Ok(()) };
    match inspect(path)? {
        Some(found) if found.is_dir() => Ok(()),
        Some(found) => Err(obstruction(path, found.file_type())),
        None => Err(Error::at(path)(error)),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Mounting takes privileges, so the top folder's staging area is put on the other filesystem.
    #[test]
    fn a_subfolder_on_another_filesystem_is_staged_on_its_own() {
        let (disk, memory) =
            (tempfile::tempdir().unwrap(), tempfile::tempdir_in("/dev/shm").unwrap());
        let (root, options) = (disk.path(), &ExtractOptions::default());
        fs::create_dir(root.join("d")).unwrap();
        let empty = NameTree::new(Content::Folder);
        let mut plan = NameTree::new(Content::Folder);
        plan.place(&"d".into(), Content::Folder, std::convert::identity).unwrap();
        let mut target = Target::prepare(root, &empty, options, &mut Vec::new()).unwrap();
        (target.plan, target.areas) = (&plan, vec![StagingArea::new(memory.path())]);

        let subfolder = target.prepare_folder(plan.ids().last().unwrap()).unwrap();
        let publish_from = |area| {
            let staged = target.new_staged_path(area).unwrap();
            fs::write(&staged, "1").and_then(|()| fs::rename(staged, root.join("d/a")))
        };
        assert_eq!(publish_from(0).unwrap_err().kind(), io::ErrorKind::CrossesDevices);
        publish_from(subfolder.area).unwrap();
    }
}
