//! Numbers and text as people read them.

pub use indicatif::BinaryBytes as Size;
use indicatif::HumanCount;
use maud::{Markup, html};

/// `1,024`.
pub fn number(value: usize) -> String {
    HumanCount(value as u64).to_string()
}

/// `1 file`, `1,024 files`.
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

/// A report's sentence, with what it puts between backticks set as code.
pub fn prose(text: &str) -> Markup {
    html! {
        @if text.matches('`').count().is_multiple_of(2) {
            @for (index, part) in text.split('`').enumerate() {
                @if index % 2 == 1 { code { (part) } } @else { (part) }
            }
        } @else { (text) }
    }
}

/// `text` with a symbol for each character that a browser would drop, or let reorder the rest.
pub fn visible(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let symbol = |character| match character {
        '\n' | '\t' => Some(character),
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character)),
        '\u{7F}'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(character),
    };
    text.chars().map(|character| symbol(character).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
