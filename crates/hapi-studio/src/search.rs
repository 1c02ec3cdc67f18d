//! What a user types into a search box.

use hapi_vfs::Pattern;

use crate::failure::{Failure, Result};

/// A glob or any part of a path, for [`Pattern::occurs_in`]. No text finds everything.
pub fn parse(text: &str) -> Result<Pattern> {
    text.trim().parse().map_err(|error| Failure::bad_data("This search cannot be used", error))
}

/// The same for the names of definitions: a glob as it is, and other text anywhere in a name.
pub fn for_names(text: &str) -> Result<Pattern> {
    let text = text.trim();
    if text.contains(['*', '?']) {
        parse(text)
    } else {
        parse(&format!("*{}*", text.replace('[', "[[]")))
    }
}
