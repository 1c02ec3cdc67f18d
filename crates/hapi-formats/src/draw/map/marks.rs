//! What a preview shows that the game does not: numbered starts, and features that have no art.

use crate::Palette;
use crate::draw::{Rect, Sprite};
use crate::tnt::CELL_SIDE;

const OUTLINE_COLOUR: [u8; 3] = [255, 0, 255];
const THINNEST_OUTLINE: u32 = 2;
/// The most cells along a side of an outline, however large the footprint.
const LONGEST_OUTLINE: u32 = 64;
const MARKER_FACE: [u8; 3] = [255, 255, 255];
const MARKER_INK: [u8; 3] = [0, 0, 0];

/// The digits, five pixels wide and seven high. Each byte is a row.
const DIGITS: [[u8; 7]; 10] = [
    [0x0E, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0E],
    [0x04, 0x0C, 0x04, 0x04, 0x04, 0x04, 0x0E],
    [0x0E, 0x11, 0x01, 0x02, 0x04, 0x08, 0x1F],
    [0x1E, 0x01, 0x01, 0x0E, 0x01, 0x01, 0x1E],
    [0x02, 0x06, 0x0A, 0x12, 0x1F, 0x02, 0x02],
    [0x1F, 0x10, 0x1E, 0x01, 0x01, 0x11, 0x0E],
    [0x06, 0x08, 0x10, 0x1E, 0x11, 0x11, 0x0E],
    [0x1F, 0x01, 0x02, 0x04, 0x08, 0x08, 0x08],
    [0x0E, 0x11, 0x11, 0x0E, 0x11, 0x11, 0x0E],
    [0x0E, 0x11, 0x11, 0x0F, 0x01, 0x02, 0x0C],
];
/// The width of a digit with the gap after it.
const DIGIT_PITCH: i32 = 6;
const MARKER_RADIUS: i32 = 9;

/// The edge of a footprint of at least one cell, around its middle. It is thick enough to be seen
/// when the picture is made `reduction` times smaller.
pub(super) fn outline((across, down): (u32, u32), reduction: u32, palette: &Palette) -> Sprite {
    let colour = palette.nearest(OUTLINE_COLOUR);
    let [width, height] = [across, down].map(|cells| cells.clamp(1, LONGEST_OUTLINE) * CELL_SIDE);
    let corner = [across, down].map(|cells| -((cells.min(LONGEST_OUTLINE) * CELL_SIDE / 2) as i32));
    let area = Rect::of_size((width, height)).moved(corner);
    Sprite::from_fn(area, |x, y| {
        let margins = [x - area.x, y - area.y, area.right() - 1 - x, area.bottom() - 1 - y];
        margins
            .iter()
            .any(|&margin| margin < reduction.max(THINNEST_OUTLINE) as i32)
            .then_some(colour)
    })
}

/// A disc with a number of one or two digits on it, `zoom` times its least size.
pub(super) fn start_marker(number: u32, zoom: i32, palette: &Palette) -> Sprite {
    let [face, ink] = [MARKER_FACE, MARKER_INK].map(|colour| palette.nearest(colour));
    let digits = number.to_string().into_bytes();
    let corner = [1 - DIGIT_PITCH * digits.len() as i32, -7].map(|side| side * zoom / 2);
    let is_on_a_digit = |x: i32, y: i32| {
        let [x, y] =
            [x - corner[0], y - corner[1]].map(|at| usize::try_from(at.div_euclid(zoom)).ok());
        let (digit, column) = (digits.get(x? / DIGIT_PITCH as usize)?, x? % DIGIT_PITCH as usize);
        Some(DIGITS[usize::from(digit - b'0')].get(y?)? << column & 0x10 != 0)
    };
    let radius = MARKER_RADIUS * zoom;
    Sprite::from_fn(Rect::between([-radius; 2], [radius + 1; 2]), |x, y| {
        let is_within = |radius: i32| x * x + y * y <= radius * radius + radius;
        let is_face = is_within(radius - zoom) && is_on_a_digit(x, y) != Some(true);
        is_within(radius).then_some(if is_face { face } else { ink })
    })
}
