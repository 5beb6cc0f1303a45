//! What a row shows where it crosses no wall: a floor, a ceiling, the sky or a low wall's top.

use super::floor_line::{FloorLine, Places};
use super::sky::{Sky, SkyRow};
use crate::lanes::{Kernel, LANES, Lanes, Pair, inlined, load_at, repaint, repaint_both};
use crate::light::{Shade, UNIT_GAIN};
use crate::relief::Height;
use crate::scene::ViewContext;
use crate::texture::{CLEAR, Mip, Texture, Tiling, pixel};
use cub3d_protocol::level::{Face, KindId, Surface};
use std::ops::Range;

/// Something level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Floor,
    /// Each area's ceiling or sky, one storey up.
    Overhead,
    Sky,
    Ceiling {
        height: Height,
        area: u8,
    },
    /// `shift` is how far the wall has slid from the grid, in 65,536ths of a cell.
    Top {
        height: Height,
        wall: KindId,
        shift: [u16; 2],
    },
}

pub struct Backdrop<'a> {
    view: &'a ViewContext<'a>,
    sky: Option<&'a Sky<'a>>,
    sky_row: SkyRow,
    /// The light on each column, and a group to spare.
    gains: Vec<[u32; LANES]>,
    /// The lit texels that a run crosses. Empty if each pixel is to be lit on its own.
    crossed: Vec<u32>,
}

impl<'a> Backdrop<'a> {
    pub fn new(view: &'a ViewContext<'a>, sky: Option<&'a Sky<'a>>) -> Self {
        let gains = vec![[0; LANES]; view.projection.width.div_ceil(LANES) + 1];
        Backdrop { view, sky, sky_row: SkyRow::default(), gains, crossed: Vec::new() }
    }

    /// Lets `draw` light an enlarged picture texel by texel. That is quicker, but a row would then
    /// not quite match one that `draw_mirrored` drew.
    pub fn stretching(mut self) -> Self {
        // The texels of a narrow view, in whole groups and with two to spare, outnumber its pixels.
        self.gains.extend([[0; LANES]; 3]);
        Backdrop { crossed: vec![0; self.gains.len() * LANES], ..self }
    }

    /// Draws some columns of the view's row `y`.
    #[inline(never)]
    pub fn draw(&mut self, plane: Plane, y: usize, columns: Range<usize>, row: &mut [u32]) {
        self.view.instructions.run(PlaneRun { backdrop: self, plane, y, columns, row });
    }

    /// Draws the floor in one row, and what is overhead in its mirror image.
    #[inline(always)]
    pub fn draw_mirrored<L: Lanes>(
        &mut self,
        below_horizon: u32,
        runs: &[Range<usize>],
        rows: Pair<&mut [u32]>,
    ) {
        let ViewContext { level, lighting, projection, .. } = self.view;
        let ([above, below], line) = (rows, FloorLine::new(projection, below_horizon, 1.0));
        for mut rest in runs.iter().cloned() {
            let mut haze = None;
            if let Some(lighting) = lighting {
                haze = Some(line.light::<L>(lighting, &rest, false, &mut self.gains));
            }
            while !rest.is_empty() {
                let (id, end) = line.area_run(level, rest.clone());
                let columns = std::mem::replace(&mut rest.start, end)..end;
                let area = &level.atmosphere.areas[usize::from(id)];
                let sky = self.sky.filter(|_| area.open);
                let run = AreaRun {
                    line: &line,
                    first: columns.start,
                    rows: [&mut above[columns.clone()], &mut below[columns.clone()]],
                    stride: self.view.stride,
                    light: haze.map(|haze| (&self.gains.as_flattened()[columns.start..], haze)),
                    is_ceiling_hidden: sky.is_some_and(|sky| sky.opaque),
                };
                run.draw::<L>(self.view, id, [area.ceiling, area.floor]);
                if let Some(sky) = sky {
                    self.sky_row.draw::<L>(sky, below_horizon, false, columns, above);
                }
            }
        }
    }
}

/// Some columns that lie in one area.
struct AreaRun<'a> {
    line: &'a FloorLine,
    first: usize,
    rows: Pair<&'a mut [u32]>,
    stride: usize,
    /// Each column's gain, and the haze.
    light: Option<(&'a [u32], u32)>,
    is_ceiling_hidden: bool,
}

impl AreaRun<'_> {
    #[inline(always)]
    fn draw<L: Lanes>(self, view: &ViewContext, area: u8, surfaces: Pair<Surface>) {
        let (art, footprint) = (view.art, self.line.footprint);
        if let Some((texture, starts)) = art.floor_and_ceiling(area) {
            let level = texture.mip_level(footprint);
            let Mip { width, height, .. } = texture.mips()[level];
            let (tiling, pairs) = (Tiling::of(width, height), &art.pairs[starts[level] as usize..]);
            return self.fill(
                #[inline(always)]
                |x: L, y| tiling.index(x, y).gather_pairs(pairs),
            );
        }
        let [ceiling, floor] = surfaces.map(|surface| Paint::of(surface, view, footprint));
        match (ceiling, floor) {
            (Paint::Flat(ceiling), Paint::Flat(floor)) => self.fill(
                #[inline(always)]
                |_: L, _| [L::splat(ceiling), L::splat(floor)],
            ),
            _ => self.fill(
                #[inline(always)]
                |x: L, y| [ceiling.sample(x, y), floor.sample(x, y)],
            ),
        }
    }

    /// `sample` is given each pixel's place in its cell.
    #[inline(always)]
    fn fill<L: Lanes>(self, sample: impl Fn(L, L) -> Pair<L>) {
        let mut places = self.line.places::<L>(self.first, [0; 2]);
        let mut paint = inlined(
            #[inline(always)]
            |group: usize| {
                let (x, y) = places.next();
                let [above, below] = sample(x, y);
                let Some((gains, haze)) = self.light else { return [above, below] };
                let shade =
                    Shade { gain: load_at::<L>(gains, group * LANES), haze: L::splat(haze) };
                [shade.on_opaque(above), shade.on_opaque(below)]
            },
        );
        if !self.is_ceiling_hidden {
            return repaint_both(self.rows, self.stride, paint);
        }
        let [_, below] = self.rows;
        let next_row = below.as_ptr().wrapping_add(self.stride);
        repaint(
            below,
            #[inline(always)]
            |group, _| {
                L::prefetch(next_row.wrapping_add(group * LANES));
                paint(group)[1]
            },
        );
    }
}

/// Some columns of one row that show one plane.
struct PlaneRun<'a, 'b> {
    backdrop: &'a mut Backdrop<'b>,
    plane: Plane,
    y: usize,
    columns: Range<usize>,
    row: &'a mut [u32],
}

impl Kernel for PlaneRun<'_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let PlaneRun { backdrop, plane, y, columns: mut rest, row } = self;
        let Backdrop { view, sky, sky_row, gains, crossed } = backdrop;
        let ViewContext { level, art, lighting, projection, .. } = view;
        let from_horizon = projection.below_horizon(y).unsigned_abs();
        if let Some(sky) = sky.filter(|sky| plane == Plane::Sky && sky.opaque) {
            return sky_row.draw::<L>(sky, from_horizon, true, rest, row);
        }
        let from_eye = match plane {
            Plane::Ceiling { height, .. } | Plane::Top { height, .. } => 2.0 * height.walls() - 1.0,
            _ => 1.0,
        };
        let line = FloorLine::new(projection, from_horizon, from_eye.abs());
        let glows = matches!(plane, Plane::Top { wall, .. } if level.kind(wall).glows);
        let (all, mut haze) = (rest.clone(), None);
        while !rest.is_empty() {
            let (area, end) = match plane {
                Plane::Ceiling { area, .. } => (area, rest.end),
                Plane::Top { .. } => (0, rest.end),
                _ => line.area_run(level, rest.clone()),
            };
            let columns = std::mem::replace(&mut rest.start, end)..end;
            let area = &level.atmosphere.areas[usize::from(area)];
            let sky =
                sky.filter(|_| plane == Plane::Sky || (plane == Plane::Overhead && area.open));
            let (paint, shift) = match plane {
                Plane::Floor => (Paint::of(area.floor, view, line.footprint), [0; 2]),
                Plane::Top { wall, shift, .. } => {
                    let paint = view.top_of(wall).map_or(Paint::Flat(0), |texture| {
                        let mip = texture.mip(line.footprint);
                        let paint = if texture.opaque { Paint::Tiled } else { Paint::SeeThrough };
                        paint(mip, mip.texels(&art.texels))
                    });
                    (paint, shift)
                }
                _ => (Paint::of(area.ceiling, view, line.footprint), [0; 2]),
            };
            if !sky.is_some_and(|sky| sky.opaque) {
                let by_texel = match paint {
                    Paint::Tiled(mip, _) if shift == [0; 2] && !crossed.is_empty() => {
                        line.by_texel(mip, lighting.is_some())
                    }
                    _ => None,
                };
                // Either the row is sampled pixel by pixel, or its texels are, and then stretched.
                let row = &mut row[columns.clone()];
                let (line, samples, target, stride) = match &by_texel {
                    Some((line, stretch)) => {
                        let ordinals = stretch.ordinals(&columns);
                        (line, ordinals.clone(), &mut crossed[..ordinals.len()], 0)
                    }
                    None => (&line, columns.clone(), &mut *row, view.stride),
                };
                // The light on pixels is found once for all the areas.
                if let Some(lighting) = lighting.filter(|_| haze.is_none() || by_texel.is_some()) {
                    let lit = if by_texel.is_some() { &samples } else { &all };
                    haze = Some(line.light::<L>(lighting, lit, glows, gains));
                }
                let light = haze.map(|haze| (&gains.as_flattened()[samples.start..], haze));
                paint.fill(target, stride, line.places::<L>(samples.start, shift), light);
                if let Some((_, stretch)) = &by_texel {
                    let texels = &crossed[..samples.len() + 2 * LANES];
                    stretch.fill::<L>(row, columns.start, view.stride, texels);
                    haze = None;
                }
            }
            if let Some(sky) = sky {
                sky_row.draw::<L>(sky, from_horizon, true, columns, row);
            }
        }
    }
}

impl<'a> ViewContext<'a> {
    /// A wall's top has the picture of its north face.
    pub fn top_of(&self, wall: KindId) -> Option<&'a Texture> {
        self.art.frame(&self.level.kind(wall).wall()?.faces[Face::North as usize], self.seconds)
    }
}

/// What covers a plane that is not paired with another.
#[derive(Clone, Copy)]
enum Paint<'a> {
    Flat(u32),
    /// Nothing lies behind it, so its clear texels are black.
    Tiled(&'a Mip, &'a [u32]),
    SeeThrough(&'a Mip, &'a [u32]),
}

impl<'a> Paint<'a> {
    #[inline(always)]
    fn of(surface: Surface, view: &ViewContext<'a>, footprint: f64) -> Paint<'a> {
        match surface {
            Surface::Colour(colour) => Paint::Flat(pixel(colour)),
            Surface::Picture(file) => view.art.texture(file).map_or(Paint::Flat(0), |texture| {
                let mip = texture.mip(footprint);
                Paint::Tiled(mip, mip.texels(&view.art.texels))
            }),
        }
    }

    #[inline(always)]
    fn sample<L: Lanes>(self, x: L, y: L) -> L {
        match self {
            Paint::Flat(pixel) => L::splat(pixel),
            Paint::Tiled(mip, texels) | Paint::SeeThrough(mip, texels) => {
                let (width, height) = (L::splat(mip.width), L::splat(mip.height));
                let (column, row) = (x.shr(16).mul(width).shr(16), y.shr(16).mul(height).shr(16));
                let kept = if matches!(self, Paint::Tiled(..)) { !CLEAR } else { u32::MAX };
                row.mul(width).add(column).gather(texels).and(L::splat(kept))
            }
        }
    }

    /// `light` is each column's gain, and the haze.
    #[inline(always)]
    fn fill<L: Lanes>(
        self,
        row: &mut [u32],
        stride: usize,
        mut places: Places<L>,
        light: Option<(&[u32], u32)>,
    ) {
        let next_row = row.as_ptr().wrapping_add(stride);
        // The usual picture has a quick way with whole groups, and leaves only the row's ragged end.
        let mut done = 0;
        if let Paint::Tiled(mip, texels) = self
            && texels.len().is_power_of_two()
        {
            let (tiling, groups) = (Tiling::of(mip.width, mip.height), row.as_chunks_mut().0);
            done = groups.len();
            let next = inlined(
                #[inline(always)]
                || {
                    let (x, y) = places.next();
                    tiling.index(x, y)
                },
            );
            let store = inlined(
                #[inline(always)]
                |group: &mut [u32; LANES], pixels: L| {
                    L::prefetch(group.as_ptr().wrapping_add(stride));
                    pixels.store(group);
                },
            );
            match light {
                None => L::gather_each(
                    groups,
                    texels,
                    next,
                    #[inline(always)]
                    |group, texels| store(group, texels.and(L::splat(!CLEAR))),
                ),
                Some((gains, haze)) => {
                    let (mut gains, haze) = (gains.as_chunks().0.iter(), L::splat(haze));
                    L::gather_each(
                        groups,
                        texels,
                        next,
                        #[inline(always)]
                        |group, texels| {
                            // The gain's top byte is 0, which makes any texel opaque.
                            let gain = L::load(gains.next().expect("each group has its gain"));
                            store(group, Shade { gain, haze }.on_opaque(texels));
                        },
                    );
                }
            }
        }
        let is_see_through = matches!(self, Paint::SeeThrough(..));
        repaint(
            &mut row[done * LANES..],
            #[inline(always)]
            |group, behind| {
                let (column, (x, y)) = ((done + group) * LANES, places.next());
                L::prefetch(next_row.wrapping_add(column));
                let mut texels = self.sample(x, y);
                if let Some((gains, haze)) = light {
                    // This top byte keeps a texel's transparency.
                    let gain = load_at::<L>(gains, column).add(L::splat(UNIT_GAIN << 24));
                    let shade = Shade { gain, haze: L::splat(haze) };
                    texels = if is_see_through {
                        shade.on_see_through(texels)
                    } else {
                        shade.on_opaque(texels)
                    };
                }
                if is_see_through { texels.over(behind) } else { texels }
            },
        );
    }
}
