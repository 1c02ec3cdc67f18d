//! Numbers and text as people read them.

use hapi_context::is_unprintable;
pub use indicatif::BinaryBytes as Size;

/// `text` with a symbol for each character that a browser would drop, or let reorder the rest.
pub fn visible(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let symbol = |character| match character {
        '\n' | '\t' => Some(character),
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character)),
        _ => Some(character).filter(|&other| !is_unprintable(other)),
    };
    text.chars().map(|character| symbol(character).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
