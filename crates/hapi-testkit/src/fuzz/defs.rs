use hapi_archive::decode_text;
use hapi_defs::tdf::{Document, MAX_FLAWS, Section};

use super::Outcomes;

/// A TDF file. Whatever is listed has to be found by its name, on a line of the file.
pub fn tdf(text: &[u8]) -> Outcomes {
    let document = Document::parse_partly(text);
    assert_eq!(Document::parse(text).err().as_ref(), document.error());
    let last_line = memchr::memchr_iter(b'\n', text).count() as u32 + 1;
    assert_lookups_agree(document.root(), text, last_line);

    let (flaws, error) = (document.flaws(), document.error());
    assert!(flaws.len() <= MAX_FLAWS && flaws.is_sorted_by_key(|flaw| flaw.line));
    let mut lines = flaws.iter().map(|flaw| flaw.line).chain(error.map(|error| error.line));
    assert!(lines.all(|line| (1..=last_line).contains(&line)));
    [match (error, flaws) {
        (Some(_), _) => "syntax error",
        (None, []) => "sound",
        (None, _) => "flaw",
    }]
    .into()
}

fn assert_lookups_agree(section: Section<'_>, text: &[u8], last_line: u32) {
    let lines = section.line()..=last_line;
    for field in section.fields() {
        assert!(lines.contains(&field.line()));
        assert!(!field.bytes().contains(&b';') && !field.float().is_nan(), "{field:?}");
        // `fix` overwrites this range of the original file.
        let digits = &text[field.int_range()];
        assert!(field.bytes().starts_with(digits), "{field:?}");
        if let Ok(number) = decode_text(digits).parse::<i32>() {
            assert_eq!(field.int(), number);
        }
    }
    // One lookup of each kind, since a lookup for each item would take quadratic time.
    if let Some(last) = section.fields().last() {
        let found = section.field(&last.key().to_ascii_uppercase());
        assert_eq!(found.map(|field| field.int_range()), Some(last.int_range()));
    }
    if let Some(first) = section.sections().next() {
        let found = section.section(&first.name().to_ascii_lowercase());
        assert_eq!(found.map(|found| found.name()), Some(first.name()));
    }
    for child in section.sections() {
        assert!(lines.contains(&child.line()));
        assert_lookups_agree(child, text, last_line);
    }
}
