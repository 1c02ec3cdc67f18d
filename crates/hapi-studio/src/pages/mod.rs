//! One function for each page, from a snapshot and a route to markup.

mod archive;
mod definitions;
mod export;
mod file;
mod files;
mod findings;
mod home;
mod problems;
mod stack;

pub use archive::archive;
pub use definitions::definitions;
pub use export::export;
pub use file::file;
pub use files::files;
pub use home::home;
pub use problems::problems;
