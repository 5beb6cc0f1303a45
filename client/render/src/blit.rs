//! A picture scaled onto a rectangle and blended in: a sprite, an icon, a weapon in hand.

use crate::Art;
use crate::canvas::{Canvas, Rect};
use crate::lanes::{Kernel, LANES, Lanes, load_at};
use crate::light::{Light, Shade};
use crate::texture::{CLEAR, Mip, Texture, pixel};
use cub3d_protocol::level::Rgb;
use std::ops::Range;

/// The fraction bits of a position within a row of texels.
const FRACTION: u32 = 18;
/// A row on the horizon lies right between two of a sprite's. By this much it counts as in the lower,
/// or the last bit of a sine would choose, and differently from one system to the next.
const NUDGE: f64 = 1e-6;

/// A rectangle that need not fall on whole pixels.
#[derive(Clone, Copy, Debug)]
pub struct FloatRect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl From<Rect> for FloatRect {
    fn from(Rect { x, y, width, height }: Rect) -> FloatRect {
        FloatRect { left: x.into(), top: y.into(), width: width.into(), height: height.into() }
    }
}

impl FloatRect {
    /// The largest area of that width over height that fits in this one, centred.
    pub fn fit(&self, aspect: f64) -> FloatRect {
        let width = self.width.min(self.height * aspect);
        let height = width / aspect;
        let left = self.left + (self.width - width) / 2.0;
        FloatRect { left, top: self.top + (self.height - height) / 2.0, width, height }
    }

    pub(crate) fn columns(&self, within: &Range<usize>) -> Range<usize> {
        pixels_between(self.left, self.left + self.width, within)
    }

    pub(crate) fn rows(&self, within: &Range<usize>) -> Range<usize> {
        pixels_between(self.top, self.top + self.height, within)
    }
}

/// The pixels whose middles lie between two edges.
#[inline(always)]
fn pixels_between(start: f64, end: f64, within: &Range<usize>) -> Range<usize> {
    let first_past = |edge: f64| (edge - 0.5).ceil() as u32 as usize;
    first_past(start).max(within.start)..first_past(end).min(within.end)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    None,
    /// This colour replaces pure magenta, at the same brightness.
    Magenta(u32),
    /// The picture gives only its shape, as a glyph does.
    Solid(u32),
}

impl Tint {
    pub fn of_player(colour: Option<Rgb>) -> Tint {
        colour.map_or(Tint::None, |colour| Tint::Magenta(pixel(colour)))
    }
}

impl Canvas<'_> {
    /// Draws a picture over `area`.
    pub fn picture(
        &mut self,
        art: &Art,
        texture: &Texture,
        area: FloatRect,
        tint: Tint,
        light: Light,
    ) {
        let (texels, shade, columns) =
            (art.texels_of(texture), light.shade(), area.columns(&(0..self.width)));
        Blit { texels, texture, area, tint, shade, columns, top: 0, clip: None }.draw(self);
    }

    /// Draws the part of a picture that is not clear, as large as fits in `within`.
    pub fn icon(&mut self, art: &Art, icon: &Texture, within: Rect) {
        let content = FloatRect::from(icon.content);
        let fitted = FloatRect::from(within).fit(content.width / content.height);
        let scale = fitted.width / content.width;
        let area = FloatRect {
            left: fitted.left - content.left * scale,
            top: fitted.top - content.top * scale,
            width: f64::from(icon.full().width) * scale,
            height: f64::from(icon.full().height) * scale,
        };
        self.picture(art, icon, area, Tint::None, Light::default());
    }
}

impl Kernel for (&mut Canvas<'_>, &Blit<'_>) {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.1.paint::<L>(self.0);
    }
}

pub struct Blit<'a> {
    pub texels: &'a [u32],
    pub texture: &'a Texture,
    pub area: FloatRect,
    pub tint: Tint,
    pub shade: Option<Shade>,
    /// Only these are drawn.
    pub columns: Range<usize>,
    /// The area's row that is the canvas's first.
    pub top: usize,
    /// For each of `columns` and a group more, the first row that shows, and the first that does not.
    pub clip: Option<[&'a [u32]; 2]>,
}

impl Blit<'_> {
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.instructions.run((canvas, self));
    }

    #[inline(always)]
    fn paint<L: Lanes>(&self, canvas: &mut Canvas) {
        let Blit { area, top, ref columns, .. } = *self;
        let mip = self.texture.mip(1.0 / (area.width * area.height));
        let across = f64::from(mip.width) / area.width;
        let down = f64::from(mip.height) / area.height;
        let texel_width = area.width / f64::from(mip.width);
        let fixed = |texels: f64| (texels * f64::from(1 << FRACTION)) as u32;
        let step = fixed(across);
        let row_at =
            |y: usize| (((y as f64 + 0.5 + NUDGE - area.top) * down) as u32).min(mip.height - 1);
        let mut rest = area.rows(&(top..top + canvas.height));
        // Each row of texels is sampled once, for all the rows of pixels that show it.
        while let Some(first) = rest.next() {
            let row = row_at(first);
            rest.start = rest.clone().find(|y| row_at(*y) != row).unwrap_or(rest.end);
            let edge = |texel: u16| area.left + f64::from(texel) * texel_width;
            let visible = &mip.visible[row as usize];
            let span = pixels_between(edge(visible.start), edge(visible.end), columns);
            let mut position = fixed((span.start as f64 + 0.5 - area.left) * across);
            let mut x = span.start;
            while x < span.end {
                let mut texels: L =
                    self.sample(mip, TexelRun { row: row * mip.width, position, step });
                if span.end - x < LANES {
                    let within = L::ramp(0, 1).less_than(L::splat((span.end - x) as u32));
                    texels = within.select(texels, L::splat(CLEAR));
                }
                self.blend_down(texels, canvas, x, first - top..rest.start - top);
                position = position.wrapping_add(step.wrapping_mul(LANES as u32));
                x += LANES;
            }
        }
    }

    #[inline(always)]
    fn sample<L: Lanes>(&self, mip: &Mip, reach: TexelRun) -> L {
        let texels: L = reach.read(&self.texels[mip.start as usize..]);
        match (self.tint, mip.magenta_start) {
            (Tint::Magenta(colour), Some(start)) => {
                // Lanes past the end of a row may read beyond the plane, and `fade` takes a byte.
                let magenta = reach.read::<L>(&self.texels[start as usize..]).and(L::splat(0xFF));
                texels.sub(magenta.mul(L::splat(0x0001_0001))).add(L::splat(colour).fade(magenta))
            }
            (Tint::Solid(colour), _) => {
                let alpha = L::splat(255).sub(texels.shr(24));
                L::splat(colour).fade(alpha).add(texels.and(L::splat(CLEAR)))
            }
            _ => texels,
        }
    }

    /// Blends the same eight texels onto some rows, from the column `x`.
    #[inline(always)]
    fn blend_down<L: Lanes>(&self, texels: L, canvas: &mut Canvas, x: usize, rows: Range<usize>) {
        let transparency = texels.shr(24);
        if !transparency.less_than(L::splat(255)).any() {
            return;
        }
        let is_opaque = !L::splat(0).less_than(transparency).any();
        let texels = match self.shade {
            Some(shade) if is_opaque => shade.splat().on_opaque(texels),
            Some(shade) => shade.splat().on_see_through(texels),
            None => texels,
        };
        let mut column = canvas.down_from(x, rows.start);
        if let Some([firsts, ends]) = self.clip {
            let at = x - self.columns.start;
            let (first, end) = (load_at::<L>(firsts, at), load_at::<L>(ends, at));
            for row in rows {
                let shows = L::splat((self.top + row) as u32).is_between(first, end);
                column.repaint_next(
                    #[inline(always)]
                    |behind| shows.select(texels.over(behind), behind),
                );
            }
            return;
        }
        for _ in rows {
            column.repaint_next(
                #[inline(always)]
                |behind| if is_opaque { texels } else { texels.over(behind) },
            );
        }
    }
}

/// Where eight pixels side by side fall on a picture.
#[derive(Clone, Copy)]
struct TexelRun {
    /// The index of the row's first texel.
    row: u32,
    position: u32,
    step: u32,
}

impl TexelRun {
    #[inline(always)]
    fn read<L: Lanes>(self, plane: &[u32]) -> L {
        let TexelRun { row, position, step } = self;
        let index = |lane: u32| row + (position.wrapping_add(step.wrapping_mul(lane)) >> FRACTION);
        let indices = L::ramp(position, step).shr(FRACTION).add(L::splat(row));
        indices.gather_between(index(0), index(LANES as u32 - 1), plane)
    }
}
