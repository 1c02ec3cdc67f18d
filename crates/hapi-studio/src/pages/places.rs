//! Links to a line of one copy of a file.

use hapi_defs::Location;
use hapi_vfs::{GamePath, Origin};
use maud::{Markup, html};

use crate::html::path_label;
use crate::routes::{self, File, Route};
use crate::snapshot::Snapshot;

pub fn location_link(snapshot: &Snapshot, at: &Location) -> Markup {
    line_link(snapshot, &at.file, &at.origin, at.line)
}

/// `path:line`, leading to that line of that copy. A path that names an archive leads to the
/// archive, and a file that is missing leads nowhere.
pub fn line_link(
    snapshot: &Snapshot,
    path: &GamePath,
    origin: &Origin,
    line: Option<u32>,
) -> Markup {
    let key = snapshot.catalog.key(origin.id);
    let href = if snapshot.copy(path.as_str(), key).is_ok() {
        let anchor = line.map(|line| format!("#L{line}")).unwrap_or_default();
        let line = line.map(|line| line as usize);
        Some(File { line, ..File::copy(path, key) }.href(snapshot.scope) + &anchor)
    } else {
        (path.file_name() == origin.source)
            .then(|| routes::Archive::named(key).href(snapshot.scope))
    };
    html! {
        a.place href=[href] { (path_label(path)) @if let Some(line) = line { span.faint { ":" (line) } } }
    }
}
