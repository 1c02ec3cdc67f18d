//! What a user types into a search box.

use hapi_vfs::{GamePath, Pattern};

use crate::failure::{Failure, Result};

pub enum Search {
    /// Any part of a path, in lower case.
    Part(String),
    Glob(Pattern),
}

impl Search {
    /// Text with `*` or `?` is a glob, as for `kbot mount find`. No text matches everything.
    pub fn new(text: &str) -> Result<Search> {
        let text = text.trim();
        if text.contains(['*', '?']) {
            let unusable = |error| Failure::bad_data("This search cannot be used", error);
            text.parse().map(Search::Glob).map_err(unusable)
        } else {
            Ok(Search::Part(GamePath::new(text).as_str().to_lowercase()))
        }
    }

    pub fn matches(&self, path: &GamePath) -> bool {
        match self {
            Search::Part(part) => part.is_empty() || path.as_str().to_lowercase().contains(part),
            Search::Glob(pattern) => pattern.matches(path),
        }
    }
}
