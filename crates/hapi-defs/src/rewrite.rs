//! Changing some values in a text file, while every other byte stays as it is.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use hapi_archive::encode_text;

use crate::{Name, Slot};

/// How many entries the game has room for in one download file.
pub(crate) const ENTRIES_PER_DOWNLOAD: usize = 5;

/// Replacements in one file, none of which overlap.
#[derive(Debug, Default)]
pub(crate) struct Edits {
    /// By the start of what is replaced: its end, and the text to put there.
    by_start: BTreeMap<usize, (usize, String)>,
}

impl Edits {
    pub(crate) fn replace(&mut self, range: Range<usize>, text: impl Display) {
        self.by_start.insert(range.start, (range.end, text.to_string()));
    }

    pub(crate) fn apply(&self, original: &[u8]) -> Vec<u8> {
        self.apply_within(original, 0..original.len())
    }

    /// Only that part of the file.
    pub(crate) fn apply_within(&self, original: &[u8], part: Range<usize>) -> Vec<u8> {
        // A loose file may have shrunk since it was parsed. The result is proven before it is used.
        let piece = |range: Range<usize>| original.get(range).unwrap_or_default();
        let (mut edited, mut copied) = (Vec::new(), part.start);
        for (&start, (end, text)) in self.by_start.range(part.clone()) {
            edited.extend(piece(copied..start));
            edited.extend(encoded(text));
            copied = *end;
        }
        edited.extend(piece(copied..part.end));
        edited
    }
}

/// A download entry that is yet to be written.
pub(crate) struct NewEntry<'a> {
    pub(crate) builder: &'a Name,
    pub(crate) unit: &'a Name,
    pub(crate) slot: Slot,
}

/// The contents of as many download files as `entries` need.
pub(crate) fn download_files(entries: &[NewEntry<'_>]) -> Vec<Vec<u8>> {
    let section = |(number, NewEntry { builder, unit, slot }): (usize, &NewEntry<'_>)| {
        let fields = [
            format!("UNITMENU={builder}"),
            format!("MENU={}", slot.menu),
            format!("BUTTON={}", slot.button),
            format!("UNITNAME={unit}"),
        ];
        format!("[MENUENTRY{number}]\r\n{{\r\n\t{};\r\n}}\r\n", fields.join(";\r\n\t"))
    };
    let file = |entries| encoded(&(1..).zip(entries).map(section).collect::<String>());
    entries.chunks(ENTRIES_PER_DOWNLOAD).map(file).collect()
}

/// All text that gets here was read from the game's files, or is ASCII.
fn encoded(text: &str) -> Vec<u8> {
    encode_text(text).unwrap_or_default().into_owned()
}
