//! Numbers and text as people read them.

pub use indicatif::BinaryBytes as Size;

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
