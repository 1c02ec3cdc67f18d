//! One function for each page, from a snapshot and a route to markup.

mod archive;
mod banner;
mod definitions;
mod exhibits;
mod export;
mod file;
mod files;
mod findings;
mod home;
mod members;
mod pictures;
mod places;
mod problems;
mod search;
mod stack;
mod welcome;

pub use archive::archive;
pub use banner::banner;
pub use definitions::definitions;
pub use export::export;
pub use file::file;
pub use home::home;
pub use problems::problems;
pub use welcome::welcome;

use crate::failure::Result;
use crate::html::Page;
use crate::routes::Files;
use crate::snapshot::Snapshot;

pub fn files(snapshot: &Snapshot, route: &Files) -> Result<Page> {
    let page = if route.q.trim().is_empty() { files::folder } else { search::search };
    page(snapshot, route)
}
