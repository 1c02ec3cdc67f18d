//! One section of a file, and how the game finds names in it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::document::{Body, Document, Item, Span};
use super::field::Field;
use crate::text::decode_text;

/// Leads back to a [`Section`] of one [`Document`], for a holder that cannot borrow from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SectionId(u32);

impl Document<'_> {
    /// The nameless section that is the whole file.
    pub fn root(&self) -> Section<'_> {
        Section { document: self, name: Span::default(), first: 0, end: self.items.len() }
    }

    /// The section that has this [`Section::id`]. An id from another document gives the root.
    pub fn section(&self, SectionId(first): SectionId) -> Section<'_> {
        let item = first.checked_sub(1).and_then(|index| self.items.get(index as usize));
        match item {
            Some(&Item { name, body: Body::Section { next_item, .. } }) => {
                Section { document: self, name, first: first as usize, end: next_item as usize }
            }
            _ => self.root(),
        }
    }
}

/// A `[name] { ... }`. Lookups ignore ASCII case, and take time in proportion to its items.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    document: &'a Document<'a>,
    name: Span,
    first: usize,
    end: usize,
}

impl<'a> Section<'a> {
    /// Its name, trimmed.
    pub fn name(&self) -> Cow<'a, str> {
        decode_text(self.document.bytes(self.name))
    }

    /// The line of its name, from 1.
    pub fn line(&self) -> u32 {
        self.document.line_at(self.name.range().start)
    }

    /// What [`Document::section`] needs to find it again.
    pub fn id(&self) -> SectionId {
        SectionId(self.first as u32)
    }

    /// The bytes of the file from its `[` to its `}`, inclusive.
    pub fn range(&self) -> Range<usize> {
        let text = &self.document.text;
        match self.first.checked_sub(1).map(|index| self.document.items[index].body) {
            Some(Body::Section { end, .. }) => {
                memchr::memrchr(b'[', &text[..self.name.range().start]).unwrap_or(0)..end as usize
            }
            _ => 0..text.len(),
        }
    }

    /// The bytes of the file that spell its name.
    pub fn name_range(&self) -> Range<usize> {
        self.name.range()
    }

    /// Its text after its `{`, with spaces for its comments.
    pub fn body(&self) -> &'a [u8] {
        let text = &self.document.text[self.name.range().end..self.range().end];
        &text[memchr::memchr(b'{', text).filter(|_| self.first > 0).map_or(0, |brace| brace + 1)..]
    }

    /// Its own sections in file order, repeated names included.
    pub fn sections(&self) -> impl Iterator<Item = Section<'a>> + use<'a> {
        let document = self.document;
        self.items().filter_map(move |(index, Item { name, body })| match body {
            Body::Section { next_item, .. } => {
                Some(Section { document, name, first: index + 1, end: next_item as usize })
            }
            Body::Value(_) => None,
        })
    }

    /// Its own fields in file order, repeated keys included.
    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let document = self.document;
        self.items().filter_map(move |(_, item)| match item.body {
            Body::Value(value) => Some(Field { document, key: item.name, value }),
            Body::Section { .. } => None,
        })
    }

    /// The section that the game finds: the first of that name.
    pub fn section(&self, name: &str) -> Option<Section<'a>> {
        self.sections().find(|section| self.document.spells(section.name, name))
    }

    /// The field that the game finds: the last with that key.
    pub fn field(&self, key: &str) -> Option<Field<'a>> {
        let [field] = self.fields_named([key]);
        field
    }

    /// [`field`](Self::field) for several keys, in one pass.
    pub fn fields_named<const N: usize>(&self, keys: [&str; N]) -> [Option<Field<'a>>; N] {
        let mut found = [None; N];
        // One byte of the file is one character, and nearly every key fails on its length.
        let lengths = keys.map(|key| key.chars().count());
        for field in self.fields() {
            for ((slot, key), len) in found.iter_mut().zip(keys).zip(lengths) {
                if field.key.range().len() == len && self.document.spells(field.key, key) {
                    *slot = Some(field);
                }
            }
        }
        found
    }

    fn items(&self) -> impl Iterator<Item = (usize, Item)> + use<'a> {
        let (items, mut next) = (&self.document.items[..self.end], self.first);
        std::iter::from_fn(move || {
            let (index, item) = (next, *items.get(next)?);
            next = match item.body {
                Body::Value(_) => index + 1,
                Body::Section { next_item, .. } => next_item as usize,
            };
            Some((index, item))
        })
    }
}

impl fmt::Debug for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] ", self.name())?;
        f.debug_set().entries(self.fields()).entries(self.sections()).finish()
    }
}
