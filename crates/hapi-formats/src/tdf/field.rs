//! One field of a file, and its value as text or as a number.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::document::{Document, Span};
use super::number;
use crate::text::decode_text;

/// A `key=value;`.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) key: Span,
    pub(super) value: Span,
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
