//! Keeping the rest of the host out of an archive that is made to be handed on.

use std::fs;
use std::path::Path;

use crate::{Error, ErrorKind, FolderItem, Result};

impl FolderItem {
    /// Fails if it is a link or a junction to something outside `root`, the top of its scan.
    ///
    /// A downloaded folder can hold a link to any of the user's files, so whatever packs a folder
    /// should call this from the filter of [`Folder::scan`](crate::Folder::scan).
    pub fn ensure_inside(&self, root: &Path) -> Result<()> {
        let link = self.host_path();
        if self.is_link
            && let Ok(target) = fs::canonicalize(link)
            && !fs::canonicalize(root).is_ok_and(|root| target.starts_with(root))
        {
            return Err(Error::at(link)(ErrorKind::LinkLeadsOutside(target)));
        }
        Ok(())
    }
}
