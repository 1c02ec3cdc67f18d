//! One function for each page, from a snapshot and a route to markup.

mod archive;
mod file;
mod files;
mod home;
mod stack;

pub use archive::archive;
pub use file::file;
pub use files::files;
pub use home::home;
