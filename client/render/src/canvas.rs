//! Rectangles of a frame buffer.

use crate::lanes::{Column, Instructions};
use std::ops::Range;

/// A rectangle in pixels, which may reach outside whatever it is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// Smaller by `margin` on every side.
    pub fn inset(self, margin: i32) -> Rect {
        let (x, y) = (self.x + margin, self.y + margin);
        Rect::new(x, y, self.width - 2 * margin, self.height - 2 * margin)
    }

    /// A rectangle of that size with the same centre.
    pub fn centred(self, width: i32, height: i32) -> Rect {
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Rect::new(x, y, width, height)
    }
}

/// A rectangle of `0x00RRGGBB` pixels within a frame buffer.
pub struct Canvas<'a> {
    /// The frame buffer from the rectangle's first pixel to its last.
    pub(crate) pixels: &'a mut [u32],
    /// The distance from one row to the next.
    pub(crate) stride: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) instructions: Instructions,
}

impl<'a> Canvas<'a> {
    /// A whole frame, in reading order.
    ///
    /// # Panics
    /// If `pixels` holds fewer than `width × height`.
    pub fn new(pixels: &'a mut [u32], width: usize, height: usize) -> Canvas<'a> {
        let pixels = &mut pixels[..width * height];
        Canvas { pixels, stride: width, width, height, instructions: Instructions::Fastest }
    }

    /// This canvas, drawn on as by an x86-64 with no AVX2. The pixels come out the same.
    pub fn portable(self) -> Canvas<'a> {
        Canvas { instructions: Instructions::Portable, ..self }
    }

    /// The canvas's size, at 0, 0.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The part of this canvas that lies within `rect`.
    pub fn view(&mut self, rect: Rect) -> Canvas<'_> {
        let columns = clip(rect.x, rect.right(), self.width);
        let rows = clip(rect.y, rect.bottom(), self.height);
        if columns.is_empty() || rows.is_empty() {
            return Canvas::new(&mut [], 0, 0);
        }
        let first = rows.start * self.stride + columns.start;
        let pixels = &mut self.pixels[first..(rows.end - 1) * self.stride + columns.end];
        let (width, height) = (columns.len(), rows.len());
        Canvas { pixels, stride: self.stride, width, height, instructions: self.instructions }
    }

    /// Its first `rows`, and the others.
    pub(crate) fn split(self, rows: usize) -> [Canvas<'a>; 2] {
        let Canvas { pixels, stride, width, height, instructions } = self;
        let rows = rows.min(height);
        let (upper, lower) = pixels.split_at_mut((rows * stride).min(pixels.len()));
        let part = |(pixels, height)| Canvas { pixels, stride, width, height, instructions };
        [(upper, rows), (lower, height - rows)].map(part)
    }

    /// Cuts it into bands of so many `rows`, from the top down or else from the bottom up.
    pub(crate) fn bands(self, rows: usize, downward: bool) -> impl Iterator<Item = Canvas<'a>> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let whole = rest.take().filter(|it| it.height > 0)?;
            let cut = if downward { rows } else { whole.height.saturating_sub(rows) };
            let [upper, lower] = whole.split(cut);
            let (band, left) = if downward { (upper, lower) } else { (lower, upper) };
            rest = Some(left);
            Some(band)
        })
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.stride..][..self.width]
    }

    /// Eight pixels from `x` in the row `y`, or as many as it has left, and then those below.
    #[inline(always)]
    pub(crate) fn down_from(&mut self, x: usize, y: usize) -> Column<'_> {
        Column::new(self.pixels, y * self.stride + x, self.stride as isize, self.width - x)
    }

    /// Eight pixels from `x` in the row `y`, and then those above.
    #[inline(always)]
    pub(crate) fn up_from(&mut self, x: usize, y: usize) -> Column<'_> {
        Column::new(self.pixels, y * self.stride + x, -(self.stride as isize), self.width - x)
    }
}

fn clip(start: i32, end: i32, length: usize) -> Range<usize> {
    start.max(0) as usize..(end.max(0) as usize).min(length)
}

/// Shares a window among one to four views, in reading order. Two stand side by side; of three,
/// the last has the whole lower half.
pub fn split_screen(window: Rect, views: usize) -> impl Iterator<Item = Rect> {
    let upper = if views > 2 { window.height / 2 } else { window.height };
    (0..views.min(4)).map(move |view| {
        let (y, height) = if view < 2 { (0, upper) } else { (upper, window.height - upper) };
        let (x, width) = match view % 2 {
            0 if view + 1 == views => (0, window.width),
            0 => (0, window.width / 2),
            _ => (window.width / 2, window.width - window.width / 2),
        };
        Rect::new(window.x + x, window.y + y, width, height)
    })
}
