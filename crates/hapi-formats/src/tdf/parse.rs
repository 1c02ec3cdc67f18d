//! The game's second pass, which looks at one byte to tell what comes next.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr;

use super::comments;
use super::document::{Body, Document, Item, Span};
use super::fault::{
    Flaw, FlawKind, MAX_DEPTH, MAX_FLAWS, MAX_LEN, MAX_SECTIONS, SyntaxError, SyntaxErrorKind,
};
use crate::text::{decode_text, excerpt};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
/// What DOS editors put at the end of a file.
const END_OF_FILE_MARK: u8 = 0x1A;

impl Document<'static> {
    /// Like [`parse_partly`](Self::parse_partly), for a document that is to be kept.
    pub fn from_vec(mut bytes: Vec<u8>) -> Document<'static> {
        let Document { text, mut items, flaws, error, line_ends } = parse(&bytes);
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
        parse(bytes)
    }
}

fn parse(bytes: &[u8]) -> Document<'_> {
    if bytes.len() > MAX_LEN {
        let error = SyntaxError { line: 1, kind: SyntaxErrorKind::TooLong, cause: None };
        return Document { error: Some(error), ..Document::default() };
    }
    let (visible, past_nul) = bytes.split_at(memchr(0, bytes).unwrap_or(bytes.len()));
    let (text, runaway_comment) = comments::blank(visible);
    let mut document = Document { text, ..Document::default() };

    let mut parser = Parser {
        document: &document,
        text: &document.text,
        items: Vec::with_capacity(visible.len() / 16),
        open: Vec::new(),
        sections: 0,
        flaws: Vec::new(),
    };
    let is_cut_short = past_nul.iter().any(|&byte| is_text(byte));
    if matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) || is_cut_short && visible.len() < 2 {
        parser.note(0, FlawKind::Utf16, None);
    } else if is_cut_short {
        parser.note(visible.len(), FlawKind::Nul, None);
    }
    if let Some((offset, kind)) = runaway_comment {
        parser.note(offset, kind, None);
    }
    let stop = parser.run().err();
    while parser.close_section(visible.len()) {}

    let Parser { items, mut flaws, .. } = parser;
    flaws.sort_by_key(|flaw| flaw.line);
    document.error = stop.map(|(offset, kind)| SyntaxError {
        line: document.line_at(offset),
        cause: flaws.iter().find(|flaw| flaw.is_structural && !kind.is_limit()).cloned(),
        kind,
    });
    Document { items, flaws, ..document }
}

/// Where the parser stopped, and why.
type Stop = (usize, SyntaxErrorKind);

struct Parser<'a> {
    document: &'a Document<'a>,
    text: &'a [u8],
    items: Vec<Item>,
    /// The indexes of the sections that have not ended, outermost first.
    open: Vec<usize>,
    sections: usize,
    flaws: Vec<Flaw>,
}

impl Parser<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        let mut at = 0;
        loop {
            at = self.skip_space(at);
            at = match self.text.get(at) {
                Some(b'[') => self.open_section(at)?,
                Some(b'}') if self.close_section(at + 1) => at + 1,
                Some(b'}') => {
                    let ignored =
                        self.text[at..].iter().position(|byte| matches!(byte, b'[' | b'='));
                    if ignored.is_some() {
                        self.note(at, FlawKind::ExtraBrace, Some(at + 1..self.text.len()));
                    }
                    return Ok(());
                }
                Some(_) => self.field(at)?,
                None => {
                    let Some(&index) = self.open.last() else { return Ok(()) };
                    let name = self.items[index].name.range();
                    return Err((name.start, SyntaxErrorKind::NoClosingBrace(self.quote(name))));
                }
            };
        }
    }

    /// Returns the offset after the section's `{`.
    fn open_section(&mut self, start: usize) -> Result<usize, Stop> {
        let Some(close) = self.find(b']', start) else {
            return Err((
                start,
                SyntaxErrorKind::NoBracket(self.quote(start + 1..self.text.len())),
            ));
        };
        let (name, brace) = (self.trim(start + 1..close), self.skip_space(close + 1));
        if self.text.get(brace) != Some(&b'{') {
            return Err((start, SyntaxErrorKind::NoOpeningBrace(self.quote(name.range()))));
        }
        if self.open.len() == MAX_DEPTH {
            return Err((start, SyntaxErrorKind::TooDeep));
        }
        if self.sections == MAX_SECTIONS {
            return Err((start, SyntaxErrorKind::TooManySections));
        }
        self.sections += 1;
        self.open.push(self.items.len());
        self.items.push(Item { name, body: Body::Section { next_item: 0, end: 0 } });
        Ok(brace + 1)
    }

    /// Ends the innermost section at the offset `end`, if there is one.
    fn close_section(&mut self, end: usize) -> bool {
        let body = Body::Section { next_item: self.items.len() as u32, end: end as u32 };
        self.open.pop().map(|index| self.items[index].body = body).is_some()
    }

    /// Returns the offset after the field's `;`.
    fn field(&mut self, start: usize) -> Result<usize, Stop> {
        let equals = match self.next_mark(start) {
            (equals, Some(b'=')) if start > 0 || !self.text.starts_with(BYTE_ORDER_MARK) => equals,
            _ => self.odd_key(start)?,
        };
        let name = self.trim(start..equals);
        let semicolon = match self.next_mark(equals + 1) {
            (semicolon, Some(b';')) => semicolon,
            _ => self.odd_value(name, equals + 1)?,
        };
        self.items.push(Item { name, body: Body::Value(self.trim(equals + 1..semicolon)) });
        Ok(semicolon + 1)
    }

    /// Finds the `=` of a key that has punctuation or a line end in it.
    #[cold]
    fn odd_key(&mut self, start: usize) -> Result<usize, Stop> {
        let equals = self.find(b'=', start);
        let key = self.trim(start..equals.unwrap_or(self.text.len())).range();
        let stray_end = self.next_mark(start + 1).0.min(key.end);
        let before = self.text[..start].iter().rfind(|&&byte| !is_space(byte));
        let cause = match &self.text[key.clone()] {
            text if start == 0 && text.starts_with(BYTE_ORDER_MARK) => {
                Some((FlawKind::ByteOrderMark, BYTE_ORDER_MARK.len()))
            }
            [b';', ..] if before == Some(&b'}') => Some((FlawKind::SemicolonAfterBrace, start + 1)),
            [b';', ..] => Some((FlawKind::ExtraSemicolon, start + 1)),
            _ if equals.is_some() && stray_end < key.end => {
                let rest = stray_end + usize::from(self.text[stray_end] == b';');
                Some((FlawKind::StrayText(self.quote(start..rest)), rest))
            }
            _ => None,
        };
        if let Some((kind, rest)) = cause {
            self.note(start, kind, equals.map(|_| rest..key.end));
        }
        equals.ok_or_else(|| (start, SyntaxErrorKind::NoEquals(self.quote(key))))
    }

    /// Finds the `;` of a value that has punctuation or a line end in it.
    #[cold]
    fn odd_value(&mut self, key: Span, start: usize) -> Result<usize, Stop> {
        let key = key.range();
        let Some(semicolon) = self.find(b';', start) else {
            return Err((key.start, SyntaxErrorKind::NoSemicolon(self.quote(key))));
        };
        let value = &self.text[start..semicolon];
        // Prose may span lines, or hold an `=`. Both together are another field.
        if let Some(meant) = value.iter().position(|byte| matches!(byte, b'\n' | b'\r' | b'}'))
            && value[meant..].iter().any(|byte| matches!(byte, b'=' | b'}'))
            && (value[meant] != b'}' || value[meant..].contains(&b'='))
        {
            let kind = FlawKind::MissingSemicolon(self.quote(key.clone()));
            self.note(key.start, kind, Some(start + meant..semicolon));
        }
        Ok(semicolon)
    }

    fn note(&mut self, offset: usize, kind: FlawKind, swallowed: Option<Range<usize>>) {
        if self.flaws.len() < MAX_FLAWS {
            let is_structural = swallowed.clone().is_none_or(|range| {
                self.text[range].iter().any(|byte| matches!(byte, b'[' | b'{' | b'}'))
            });
            let swallowed =
                swallowed.map(|range| self.quote(range)).filter(|text| !text.is_empty());
            self.flaws.push(Flaw {
                line: self.document.line_at(offset),
                kind,
                swallowed,
                is_structural,
            });
        }
    }

    /// The next byte that no plain key or value holds, and its offset.
    #[inline]
    fn next_mark(&self, from: usize) -> (usize, Option<u8>) {
        let is_mark = |byte: &u8| matches!(byte, b'=' | b';' | b'\n' | b'\r' | b'[' | b'}');
        let found = self.text[from..].iter().position(is_mark).map(|found| from + found);
        (found.unwrap_or(self.text.len()), found.map(|offset| self.text[offset]))
    }

    fn find(&self, byte: u8, from: usize) -> Option<usize> {
        memchr(byte, &self.text[from..]).map(|found| from + found)
    }

    #[inline]
    fn skip_space(&self, from: usize) -> usize {
        from + self.text[from..].iter().take_while(|&&byte| is_space(byte)).count()
    }

    #[inline]
    fn trim(&self, range: Range<usize>) -> Span {
        let start = self.skip_space(range.start).min(range.end);
        let spaces = self.text[start..range.end].iter().rev().take_while(|&&byte| is_space(byte));
        Span { start: start as u32, end: (range.end - spaces.count()) as u32 }
    }

    fn quote(&self, range: Range<usize>) -> String {
        excerpt(&decode_text(&self.text[range]))
    }
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

fn is_text(byte: u8) -> bool {
    !is_space(byte) && !matches!(byte, 0 | END_OF_FILE_MARK)
}
