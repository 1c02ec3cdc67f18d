//! Rectangles of pixels.

/// A rectangle of pixels. Y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

impl Rect {
    /// A rectangle at the origin.
    pub fn of_size((width, height): (u32, u32)) -> Rect {
        Rect { x: 0, y: 0, width, height }
    }

    /// How many pixels it holds.
    pub fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(super) fn size(self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub(super) fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    pub(super) fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    pub(super) fn between([x, y]: [i32; 2], [right, bottom]: [i32; 2]) -> Rect {
        Rect { x, y, width: right.max(x).abs_diff(x), height: bottom.max(y).abs_diff(y) }
    }

    pub(super) fn moved(self, [x, y]: [i32; 2]) -> Rect {
        Rect { x: self.x + x, y: self.y + y, ..self }
    }

    /// The least rectangle that holds every pixel of `parts`.
    pub(super) fn around(parts: impl IntoIterator<Item = Rect>) -> Rect {
        let union = |a: Rect, b: Rect| {
            let end = [a.right().max(b.right()), a.bottom().max(b.bottom())];
            Rect::between([a.x.min(b.x), a.y.min(b.y)], end)
        };
        parts.into_iter().filter(|part| part.pixels() > 0).reduce(union).unwrap_or_default()
    }

    pub(super) fn within(self, other: Rect) -> Rect {
        let end = [self.right().min(other.right()), self.bottom().min(other.bottom())];
        Rect::between([self.x.max(other.x), self.y.max(other.y)], end)
    }
}
