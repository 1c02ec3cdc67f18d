//! A parsed file: its text, and a flat list of the fields and sections in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::fault::{Flaw, SyntaxError};
use crate::text::{decode_text, is_same_name};

/// A parsed file.
#[derive(Clone, Debug, Default)]
pub struct Document<'a> {
    /// The file up to its first NUL, with spaces for its comments.
    pub(super) text: Cow<'a, [u8]>,
    /// In file order, so that a section's contents follow it.
    pub(super) items: Vec<Item>,
    pub(super) flaws: Vec<Flaw>,
    pub(super) error: Option<SyntaxError>,
    pub(super) line_ends: OnceLock<Vec<u32>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) name: Span,
    pub(super) body: Body,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Body {
    Value(Span),
    Section {
        /// The index of the first item that is not in it.
        next_item: u32,
        /// The offset after its `}`.
        end: u32,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Document<'_> {
    /// How many fields and sections it has, at any depth.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The first [`MAX_FLAWS`](super::MAX_FLAWS) places where the game swallows text without a word, in file order.
    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// What stopped [`parse_partly`](Self::parse_partly).
    pub fn error(&self) -> Option<&SyntaxError> {
        self.error.as_ref()
    }

    pub(super) fn line_at(&self, offset: usize) -> u32 {
        let find_ends = || memchr::memchr_iter(b'\n', &self.text).map(|end| end as u32).collect();
        let ends = self.line_ends.get_or_init(find_ends);
        ends.partition_point(|&end| (end as usize) < offset) as u32 + 1
    }

    pub(super) fn bytes(&self, span: Span) -> &[u8] {
        &self.text[span.range()]
    }

    pub(super) fn spells(&self, span: Span, name: &str) -> bool {
        if name.is_ascii() {
            is_same_name(self.bytes(span), name)
        } else {
            is_same_name(&*decode_text(self.bytes(span)), name)
        }
    }
}
