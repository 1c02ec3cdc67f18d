//! The text format of `.tdf`, `.fbi` and `.ota` files, read exactly as the game reads it.
//!
//! ```
//! use hapi_formats::tdf::Document;
//!
//! let document = Document::parse(b"[UNITINFO] { Name=Peewee; MaxDamage=250; }")?;
//! let unit = document.root().section("unitinfo").unwrap();
//! assert_eq!(unit.field("NAME").unwrap().value(), "Peewee");
//! assert_eq!(unit.field("maxdamage").unwrap().int(), 250);
//! # Ok::<(), hapi_formats::tdf::SyntaxError>(())
//! ```
//!
//! The game's parser accepts much that its author did not mean, such as a field with no semicolon,
//! which swallows the next. So does this one, and lists each case in [`Document::flaws`].

mod comments;
mod fault;
mod number;
mod parse;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use crate::text::decode_text;

pub use self::fault::{Flaw, FlawKind, SyntaxError, SyntaxErrorKind};

/// The most bytes in one file.
pub const MAX_LEN: usize = 8 << 20;
/// How deep sections nest.
pub const MAX_DEPTH: usize = 64;
/// The most sections in one file.
pub const MAX_SECTIONS: usize = 100_000;
/// How many of a file's flaws are kept.
pub const MAX_FLAWS: usize = 20;

/// A parsed file.
#[derive(Clone, Debug, Default)]
pub struct Document<'a> {
    /// The file up to its first NUL, with spaces for its comments.
    text: Cow<'a, [u8]>,
    /// In file order, so that a section's contents follow it.
    items: Vec<Item>,
    flaws: Vec<Flaw>,
    error: Option<SyntaxError>,
    line_ends: OnceLock<Vec<u32>>,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    name: Span,
    body: Body,
}

#[derive(Clone, Copy, Debug)]
enum Body {
    Value(Span),
    Section {
        /// The index of the first item that is not in it.
        next_item: u32,
        /// The offset after its `}`.
        end: u32,
    },
}

#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Leads back to a [`Section`] of one [`Document`], for a holder that cannot borrow from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SectionId(u32);

impl Document<'static> {
    /// Like [`parse_partly`](Self::parse_partly), for a document that is to be kept.
    pub fn from_vec(mut bytes: Vec<u8>) -> Document<'static> {
        let Document { text, mut items, flaws, error, line_ends } = parse::parse(&bytes);
        items.shrink_to_fit();
        let len = text.len();
        if let Cow::Owned(without_comments) = text {
            bytes = without_comments;
        }
        bytes.truncate(len);
        Document { text: bytes.into(), items, flaws, error, line_ends }
    }
}

impl<'a> Document<'a> {
    /// Parses a file, and fails where the game would end with an error.
    pub fn parse(bytes: &'a [u8]) -> Result<Document<'a>, SyntaxError> {
        let mut document = Document::parse_partly(bytes);
        document.error.take().map_or(Ok(document), Err)
    }

    /// Parses as much of a file as comes before its [`error`](Self::error), if it has one.
    pub fn parse_partly(bytes: &'a [u8]) -> Document<'a> {
        parse::parse(bytes)
    }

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

    /// How many fields and sections it has, at any depth.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The first [`MAX_FLAWS`] places where the game swallows text without a word, in file order.
    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// What stopped [`parse_partly`](Self::parse_partly).
    pub fn error(&self) -> Option<&SyntaxError> {
        self.error.as_ref()
    }

    fn line_at(&self, offset: usize) -> u32 {
        let find_ends = || memchr::memchr_iter(b'\n', &self.text).map(|end| end as u32).collect();
        let ends = self.line_ends.get_or_init(find_ends);
        ends.partition_point(|&end| (end as usize) < offset) as u32 + 1
    }

    fn bytes(&self, span: Span) -> &[u8] {
        &self.text[span.range()]
    }

    fn spells(&self, span: Span, name: &str) -> bool {
        if name.is_ascii() {
            self.bytes(span).eq_ignore_ascii_case(name.as_bytes())
        } else {
            decode_text(self.bytes(span)).eq_ignore_ascii_case(name)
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

/// A `key=value;`.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    document: &'a Document<'a>,
    key: Span,
    value: Span,
}

impl<'a> Field<'a> {
    /// Its key, trimmed.
    pub fn key(&self) -> Cow<'a, str> {
        decode_text(self.document.bytes(self.key))
    }

    /// Its value, trimmed.
    pub fn value(&self) -> Cow<'a, str> {
        decode_text(self.bytes())
    }

    /// Its value as the file spells it.
    pub fn bytes(&self) -> &'a [u8] {
        self.document.bytes(self.value)
    }

    /// The line of its key, from 1.
    pub fn line(&self) -> u32 {
        self.document.line_at(self.key.range().start)
    }

    /// Its value as C's `atoi` reads it: the digits at its start, or else 0.
    pub fn int(&self) -> i32 {
        number::int(self.bytes())
    }

    /// Its value as C's `atof` reads it: the number at its start, or else 0.
    pub fn float(&self) -> f64 {
        number::float(self.bytes())
    }

    /// The bytes of the file from its key to its `;`, inclusive.
    pub fn range(&self) -> Range<usize> {
        let after_value = self.value.range().end;
        let semicolon = memchr::memchr(b';', &self.document.text[after_value..]);
        self.key.range().start..semicolon.map_or(after_value, |offset| after_value + offset + 1)
    }

    /// The bytes of the file that spell its value.
    pub fn value_range(&self) -> Range<usize> {
        self.value.range()
    }

    /// The bytes of the file that [`int`](Self::int) reads.
    pub fn int_range(&self) -> Range<usize> {
        let start = self.value.range().start;
        start..start + number::int_len(self.bytes())
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}={:?}", self.key(), self.value())
    }
}
