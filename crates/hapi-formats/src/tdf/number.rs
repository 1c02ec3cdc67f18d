//! Numbers as the game's C runtime reads them. Whatever follows a number is ignored.

/// Overflow wraps, as it does in the game.
pub(super) fn int(text: &[u8]) -> i32 {
    let digits = text[sign_len(text)..int_len(text)].iter();
    let magnitude =
        digits.fold(0_i32, |sum, digit| sum.wrapping_mul(10).wrapping_add((digit - b'0').into()));
    if text.starts_with(b"-") { magnitude.wrapping_neg() } else { magnitude }
}

pub(super) fn float(text: &[u8]) -> f64 {
    let mut len = int_len(text);
    if text.get(len) == Some(&b'.') {
        len += 1 + digits_len(&text[len + 1..]);
    }
    if let [b'e' | b'E', exponent @ ..] = &text[len..]
        && int_len(exponent) > sign_len(exponent)
    {
        len += 1 + int_len(exponent);
    }
    str::from_utf8(&text[..len]).ok().and_then(|number| number.parse().ok()).unwrap_or(0.0)
}

/// The length of the sign and digits at the start.
pub(super) fn int_len(text: &[u8]) -> usize {
    sign_len(text) + digits_len(&text[sign_len(text)..])
}

fn sign_len(text: &[u8]) -> usize {
    matches!(text, [b'+' | b'-', ..]).into()
}

fn digits_len(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}
