//! Flat drawing on a canvas: what the HUD and menus are made of.

use crate::lanes::{Kernel, LANES, Lanes, load_at, repaint};
use crate::texture::{pixel, texel};
use crate::{Canvas, Rect};
use cub3d_protocol::level::Rgb;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba(pub u8, pub u8, pub u8, pub u8);

/// The colours of the game's own screens.
pub mod palette {
    use super::Rgba;

    pub const TEXT: Rgba = Rgba(232, 244, 250, 255);
    pub const DIM: Rgba = Rgba(142, 166, 182, 255);
    pub const ACCENT: Rgba = Rgba(84, 220, 240, 255);
    pub const WARNING: Rgba = Rgba(255, 184, 64, 255);
    pub const DANGER: Rgba = Rgba(255, 76, 64, 255);
    pub const PANEL: Rgba = Rgba(7, 13, 21, 176);
}

impl From<Rgb> for Rgba {
    fn from(Rgb(red, green, blue): Rgb) -> Rgba {
        Rgba(red, green, blue, 255)
    }
}

impl Rgba {
    /// This colour with its opacity multiplied by `share`, from 0 to 1.
    pub fn faded(self, share: f64) -> Rgba {
        Rgba(self.0, self.1, self.2, (f64::from(self.3) * share.min(1.0)).round() as u8)
    }

    /// Lightened, so that text in a player's colour can be read on a panel, however dark it is.
    pub fn legible(self) -> Rgba {
        let lift = |part: u8| part + (255 - part) / 3;
        Rgba(lift(self.0), lift(self.1), lift(self.2), self.3)
    }

    pub fn pixel(self) -> u32 {
        pixel(Rgb(self.0, self.1, self.2))
    }

    pub fn texel(self) -> u32 {
        texel(self.pixel(), self.3)
    }
}

/// A shape, such as a glyph, as the share of each pixel that it covers.
pub struct Mask {
    /// Relative to the mask's origin. The width is a multiple of `LANES`.
    bounds: Rect,
    /// From 0 to 255 for each pixel, and a spare group so that a row can be read from any column.
    coverage: Vec<u32>,
}

impl Mask {
    /// `alpha` has a byte for each pixel of `bounds`, in reading order.
    pub fn new(bounds: Rect, alpha: &[u8]) -> Mask {
        let stride = (bounds.width as usize).next_multiple_of(LANES);
        let mut coverage = Vec::new();
        for row in alpha.chunks(bounds.width.max(1) as usize) {
            coverage.extend(row.iter().copied().map(u32::from));
            coverage.resize(coverage.len() + stride - row.len(), 0);
        }
        coverage.extend([0; LANES]);
        Mask { bounds: Rect { width: stride as i32, ..bounds }, coverage }
    }

    pub fn pixel_count(&self) -> usize {
        self.coverage.len()
    }
}

impl Canvas<'_> {
    /// Blends a colour over the part of `rect` that is on the canvas.
    pub fn fill(&mut self, rect: Rect, colour: Rgba) {
        if colour.3 > 0 {
            self.instructions.run(Fill { canvas: self.view(rect), texel: colour.texel() });
        }
    }

    /// Draws a border just inside `rect`.
    pub fn outline(&mut self, rect: Rect, thickness: i32, colour: Rgba) {
        let inner = rect.inset(thickness);
        self.fill(Rect { height: thickness, ..rect }, colour);
        self.fill(Rect { y: inner.bottom(), height: thickness, ..rect }, colour);
        self.fill(Rect { x: rect.x, width: thickness, ..inner }, colour);
        self.fill(Rect { x: inner.right(), width: thickness, ..inner }, colour);
    }

    /// Fills `rect`, less `cut` pixels off its upper right and lower left corners.
    pub fn panel(&mut self, rect: Rect, cut: i32, colour: Rgba) {
        let cut = cut.min(rect.height / 2).max(0);
        self.fill(Rect { y: rect.y + cut, height: rect.height - 2 * cut, ..rect }, colour);
        for row in 0..cut {
            let (inset, width) = (cut - row, rect.width - (cut - row));
            self.fill(Rect::new(rect.x, rect.y + row, width, 1), colour);
            self.fill(Rect::new(rect.x + inset, rect.bottom() - 1 - row, width, 1), colour);
        }
    }

    /// Fills the pixels whose middles are inside, so two that share an edge do not overlap.
    pub fn triangle(&mut self, mut corners: [[f64; 2]; 3], colour: Rgba) {
        corners.sort_by(|a, b| a[1].total_cmp(&b[1]));
        let [top, middle, bottom] = corners;
        for row in top[1].round() as i32..bottom[1].round() as i32 {
            let y = f64::from(row) + 0.5;
            let x_on = |[x0, y0]: [f64; 2], [x1, y1]: [f64; 2]| {
                (x0 + (x1 - x0) * (y - y0) / (y1 - y0)).round() as i32
            };
            let long = x_on(top, bottom);
            let short = if y <= middle[1] { x_on(top, middle) } else { x_on(middle, bottom) };
            self.fill(Rect::new(long.min(short), row, (long - short).abs(), 1), colour);
        }
    }

    /// Blends one row of texels over every row. `texel` gives each column's.
    pub fn stripes(&mut self, texel: impl FnMut(usize) -> u32) {
        let texels = &(0..self.width.next_multiple_of(LANES)).map(texel).collect::<Vec<_>>();
        self.instructions.run(Stripes { canvas: self.view(self.bounds()), texels });
    }

    /// Blends a colour through a mask whose origin is at `x`, `y`.
    pub fn mask(&mut self, (x, y): (i32, i32), mask: &Mask, colour: Rgba) {
        let (x, y) = (x.saturating_add(mask.bounds.x), y.saturating_add(mask.bounds.y));
        let cut_off = [x, y].map(|place| place.min(0).unsigned_abs() as usize);
        let (instructions, canvas) = (self.instructions, self.view(Rect { x, y, ..mask.bounds }));
        instructions.run(MaskFill { canvas, mask, cut_off, colour });
    }
}

struct Fill<'a> {
    canvas: Canvas<'a>,
    texel: u32,
}

impl Kernel for Fill<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        for y in 0..self.canvas.height {
            match self.texel >> 24 {
                0 => self.canvas.row(y).fill(self.texel),
                _ => repaint(
                    self.canvas.row(y),
                    #[inline(always)]
                    |_, behind| L::splat(self.texel).over(behind),
                ),
            }
        }
    }
}

struct Stripes<'a> {
    canvas: Canvas<'a>,
    texels: &'a [u32],
}

impl Kernel for Stripes<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        for y in 0..self.canvas.height {
            repaint(
                self.canvas.row(y),
                #[inline(always)]
                |group, behind| load_at::<L>(self.texels, group * LANES).over(behind),
            );
        }
    }
}

struct MaskFill<'a> {
    canvas: Canvas<'a>,
    mask: &'a Mask,
    /// The mask's columns and rows that lie before the canvas.
    cut_off: [usize; 2],
    colour: Rgba,
}

impl Kernel for MaskFill<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let (colour, opacity) = (L::splat(self.colour.pixel()), L::splat(self.colour.3.into()));
        for y in 0..self.canvas.height {
            let start = (y + self.cut_off[1]) * self.mask.bounds.width as usize + self.cut_off[0];
            let (coverage, _) = self.mask.coverage[start..].as_chunks();
            repaint(
                self.canvas.row(y),
                #[inline(always)]
                |group, behind: L| {
                    let alpha = L::load(&coverage[group]).fade(opacity);
                    colour.fade(alpha).add(behind.fade(L::splat(255).sub(alpha)))
                },
            );
        }
    }
}
