//! Parsed text that the model keeps, and places in it.

use std::fmt;
use std::sync::Arc;

use hapi_vfs::{File, FileId, Vfs};

use crate::Place;
use crate::tdf::{Document, Field, Section, SectionId};

/// A section of a parsed file, or the whole file. Clones share the file.
#[derive(Clone)]
pub struct Text {
    file: Arc<TextFile>,
    section: SectionId,
}

struct TextFile {
    vfs: Vfs,
    id: FileId,
    document: Document<'static>,
}

impl Text {
    pub(super) fn new(vfs: &Vfs, id: FileId, document: Document<'static>) -> Text {
        let section = document.root().id();
        Text { file: Arc::new(TextFile { vfs: vfs.clone(), id, document }), section }
    }

    /// Its fields and subsections.
    pub fn section(&self) -> Section<'_> {
        self.file.document.section(self.section)
    }

    /// The whole file, parsed.
    pub fn document(&self) -> &Document<'static> {
        &self.file.document
    }

    /// The copy of the file that it was read from.
    pub fn file(&self) -> File<'_> {
        self.file.vfs.by_id(self.file.id)
    }

    /// The line of its name.
    pub fn place(&self) -> Place<'_> {
        Place::at(self.file(), self.section().line())
    }

    /// The line of one of its fields or, if it lacks that field, of its name.
    pub fn place_of(&self, field: Option<Field<'_>>) -> Place<'_> {
        field.map_or_else(|| self.place(), |field| Place::at(self.file(), field.line()))
    }

    /// A field's value as a whole number. The game takes a missing field for 0.
    pub fn int(&self, key: &str) -> i32 {
        self.section().field(key).map_or(0, |field| field.int())
    }

    /// Its own sections, in file order.
    pub(crate) fn children(&self) -> impl Iterator<Item = Text> {
        self.section().sections().map(|section| self.with(section))
    }

    /// Its first section of that name.
    pub(crate) fn child(&self, name: &str) -> Option<Text> {
        self.section().section(name).map(|section| self.with(section))
    }

    fn with(&self, section: Section<'_>) -> Text {
        Text { file: Arc::clone(&self.file), section: section.id() }
    }
}

impl PartialEq for Text {
    /// Whether both are the same section of the same copy.
    fn eq(&self, other: &Text) -> bool {
        (self.file.id, self.section) == (other.file.id, other.section)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] in {}", self.section().name(), self.place())
    }
}
