//! The host's files and folders: reading them, scanning them, and writing them safely.

pub(crate) mod extract;
pub(crate) mod folder;
pub(crate) mod replace;
pub(crate) mod save;
mod staging;
pub(crate) mod work_folder;
