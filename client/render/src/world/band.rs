//! Fills a few rows of a view.

use super::View;
use super::backdrop::{Backdrop, Flat, Sky, Tiled};
use super::slices::Slices;
use super::strip::{Layer, Strip};
use crate::Canvas;
use crate::lanes::{Kernel, Lanes, repaint};
use crate::texture::pixel;
use cub3d_protocol::level::Surface;

pub struct Band<'a> {
    pub view: &'a View<'a>,
    pub strips: &'a [Strip],
    pub slices: &'a Slices,
    pub canvas: Canvas<'a>,
    /// The view's row that is the canvas's first.
    pub top: usize,
}

impl Kernel for Band<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let sky = Sky::of(self.view);
        for y in self.top..self.top + self.canvas.height {
            for strip in self.strips {
                self.fill_row::<L>(strip, y, sky.as_ref());
            }
        }
        let layers = self.strips.iter().map(|strip| strip.see_through.len()).max().unwrap_or(0);
        for depth in (0..=layers).rev() {
            for strip in self.strips {
                if let Some(layer) = strip.see_through.get(depth) {
                    self.blend_layer::<L>(strip, layer);
                }
            }
            self.slices.draw::<L>(depth, self.view.art, &mut self.canvas, self.top);
        }
    }
}

impl Band<'_> {
    #[inline(always)]
    fn fill_row<L: Lanes>(&mut self, strip: &Strip, y: usize, sky: Option<&Sky>) {
        let View { level, art, projection, .. } = self.view;
        let below_horizon = projection.below_horizon(y);
        let area = level.atmosphere.areas[0];
        let (surface, sky) =
            if below_horizon < 0 { (area.ceiling, sky) } else { (area.floor, None) };
        match surface {
            Surface::Colour(colour) => self.fill_under::<L>(sky, strip, y, Flat(pixel(colour))),
            Surface::Picture(file) => match art.texture(file) {
                Some(texture) => {
                    let tiled = Tiled::<L>::new(self.view, texture, strip, below_horizon);
                    self.fill_under(sky, strip, y, tiled);
                }
                None => self.fill::<L>(strip, y, Flat(0)),
            },
        }
    }

    #[inline(always)]
    fn fill_under<L: Lanes>(
        &mut self,
        sky: Option<&Sky>,
        strip: &Strip,
        y: usize,
        surface: impl Backdrop<L>,
    ) {
        match sky {
            Some(sky) => self.fill(strip, y, sky.row(self.view, strip, y, surface)),
            None => self.fill(strip, y, surface),
        }
    }

    /// Writes each pixel once, as a solid wall or as the backdrop.
    #[inline(always)]
    fn fill<L: Lanes>(&mut self, strip: &Strip, y: usize, backdrop: impl Backdrop<L>) {
        let below_horizon = self.view.projection.below_horizon(y);
        let texels = self.view.art.texels.as_slice();
        let row = &mut self.canvas.row(y - self.top)[strip.columns.clone()];
        if below_horizon.unsigned_abs() >= strip.solid.tallest {
            return repaint(
                row,
                #[inline(always)]
                |group, _| backdrop.sample(group),
            );
        }
        repaint(
            row,
            #[inline(always)]
            |group, _| {
                let spans = &strip.solid.groups[group];
                let covered: L = spans.covers(below_horizon);
                match covered.bits() {
                    0 => backdrop.sample(group),
                    u8::MAX => spans.sample(below_horizon, texels),
                    _ => {
                        covered.select(spans.sample(below_horizon, texels), backdrop.sample(group))
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn blend_layer<L: Lanes>(&mut self, strip: &Strip, layer: &Layer) {
        let texels = self.view.art.texels.as_slice();
        for y in 0..self.canvas.height {
            let below_horizon = self.view.projection.below_horizon(self.top + y);
            if below_horizon.unsigned_abs() >= layer.tallest {
                continue;
            }
            repaint(
                &mut self.canvas.row(y)[strip.columns.clone()],
                #[inline(always)]
                |group, behind| {
                    let spans = &layer.groups[group];
                    let covered: L = spans.covers(below_horizon);
                    if covered.bits() == 0 {
                        return behind;
                    }
                    covered.select(spans.sample::<L>(below_horizon, texels).over(behind), behind)
                },
            );
        }
    }
}
