//! The copy that a file's page is about.

use hapi_archive::Entry;
use hapi_vfs::report::Which;

use crate::catalog::Holder;
use crate::failure::Result;
use crate::pages::findings::SourceFindings;
use crate::pages::pictures::{Shown, Viewer};
use crate::routes::{File, Picture, Route, View};
use crate::snapshot::Snapshot;

pub struct Subject<'a> {
    pub snapshot: &'a Snapshot,
    pub route: &'a File,
    pub holder: Holder<'a>,
    pub entry: Entry<'a>,
    pub which: Which,
    pub findings: SourceFindings<'a>,
}

impl<'a> Subject<'a> {
    pub fn new(snapshot: &'a Snapshot, route: &'a File) -> Result<Subject<'a>> {
        let entry = snapshot.copy(&route.path, &route.source)?;
        let holder = match route.source.as_str() {
            "" => Holder::Mounted(snapshot.vfs().file(&route.path)?.source()),
            key => snapshot.holder(key)?,
        };
        let which = Which::new(snapshot.vfs(), &route.path)?;
        let findings = SourceFindings::of(snapshot, holder.id());
        Ok(Subject { snapshot, route, holder, entry, which, findings })
    }

    /// The picture in one copy of it, for a tab of this page.
    pub fn shown(&self, source: &str, tab: View) -> Result<Shown> {
        let (path, source) = (self.route.path.clone(), source.to_owned());
        let href = |page| File { page, ..self.route.tab(tab) }.href(self.snapshot.scope);
        let picture = Picture { path, source, ..Picture::default() };
        Viewer::new(self.snapshot, picture, self.route.page, &href)?.show()
    }

    pub fn is_winner(&self) -> bool {
        self.which.layers.first().is_some_and(|winner| winner.origin.id == self.holder.id())
    }
}

/// The game's binary formats all have a NUL near the start, with more data after it. Text has none,
/// except where an old editor has ended or padded it with them.
pub fn is_text(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(512)];
    let Some(end) = head.iter().position(|&byte| byte == 0) else { return true };
    let is_written = |byte: &u8| !byte.is_ascii_control() || b"\t\r\n\x1A".contains(byte);
    end > 0 && head[..end].iter().all(is_written) && bytes[end..].iter().all(|&byte| byte == 0)
}
