//! The upright parts of a view, laid out eight columns at a time.

use super::{BAND_ROWS, Sheet, TallStrip};
use crate::canvas::{Canvas, LOOK_AHEAD_PIXELS};
use crate::lanes::{Kernel, LANES, Lanes, repaint_first};
use crate::light::Shade;
use crate::scene::ViewContext;
use crate::texture::Mip;
use std::ops::Range;

/// Some rows of one column that show a picture, once in each storey.
pub struct Piece<'a> {
    pub rows: Range<u32>,
    pub mip: &'a Mip,
    /// The place on the picture, from 0 at its left up to 1.
    pub across: f64,
    /// How far down the picture the first row is, and each row goes. A whole picture is 1.
    pub down: f64,
    pub step: f64,
    pub shade: Shade,
}

/// The most by which a row can show its picture too high up, as a share of that picture.
pub fn lag(mip: &Mip) -> f64 {
    f64::from(2 + (BAND_ROWS as u32 >> mip.height.ilog2())) / 65_536.0
}

/// At most one piece in each of eight columns.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Group {
    first: [u32; LANES],
    end: [u32; LANES],
    /// The index of the texel at the top of the picture's column, and the picture's size.
    top_texel: [u32; LANES],
    width: [u32; LANES],
    height: [u32; LANES],
    /// How far down the picture the view's first row would be, and each row goes. Both are
    /// fractions in 32 bits, so overflowing is what repeats the picture.
    down: [u32; LANES],
    step: [u32; LANES],
    /// The same step in 65,536ths of a texel, up to a whole one.
    speed: [u32; LANES],
    gain: [u32; LANES],
    haze: [u32; LANES],
}

/// Where a group is. These are kept apart, since every band reads them all.
struct Extent {
    x: u32,
    /// A bit for each column that has a piece.
    taken: u8,
    /// The rows of any of its pieces, and of all of them.
    any: Range<u32>,
    all: Range<u32>,
    /// The greatest of their speeds.
    fastest: u32,
}

#[derive(Default)]
pub struct Faces {
    extents: Vec<Extent>,
    groups: Vec<Group>,
}

impl Faces {
    pub fn clear(&mut self) {
        self.extents.clear();
        self.groups.clear();
    }

    /// Columns must come from left to right.
    #[inline]
    pub fn add(&mut self, column: usize, piece: Piece) {
        let Piece { rows, mip, across, down, step, shade } = piece;
        let (x, lane) = ((column / LANES * LANES) as u32, column % LANES);
        let beside = self.extents.iter().enumerate().rev().take_while(|(_, it)| it.x == x);
        let fits = |it: &Extent| {
            it.taken >> lane == 0 && it.any.start <= rows.end && rows.start <= it.any.end
        };
        // The earliest, so that columns which meet the same walls pair them in the same order.
        let found = beside.filter(|(_, it)| fits(it)).map(|(index, _)| index).last();
        let index = found.unwrap_or_else(|| {
            self.extents.push(Extent {
                x,
                taken: 0,
                any: rows.clone(),
                all: rows.clone(),
                fastest: 0,
            });
            self.groups.push(Group::default());
            self.groups.len() - 1
        });
        let (Extent { taken, any, all, fastest, .. }, group) =
            (&mut self.extents[index], &mut self.groups[index]);
        *taken |= 1 << lane;
        *any = any.start.min(rows.start)..any.end.max(rows.end);
        *all = all.start.max(rows.start)..all.end.min(rows.end);
        let [down, step] = [down, step].map(|it| (it * (1u64 << 32) as f64) as i64 as u32);
        let speed = ((u64::from(step) * u64::from(mip.height)) >> 16).min(0xFFFF) as u32;
        (group.speed[lane], *fastest) = (speed, speed.max(*fastest));
        (group.first[lane], group.end[lane]) = (rows.start, rows.end);
        group.top_texel[lane] = mip.start + mip.column(across);
        (group.width[lane], group.height[lane]) = (mip.width, mip.height);
        group.down[lane] = down.wrapping_sub(step.wrapping_mul(rows.start));
        (group.step[lane], group.gain[lane], group.haze[lane]) = (step, shade.gain, shade.haze);
    }
}

/// Draws the faces of some strips on a band that starts at the view's row `top`.
pub struct Painter<'a, 'b, const OPAQUE: bool> {
    pub strips: &'a [TallStrip],
    pub sheet: usize,
    pub view: &'a ViewContext<'a>,
    pub band: &'a mut Canvas<'b>,
    pub top: usize,
}

impl<const OPAQUE: bool> Kernel for Painter<'_, '_, OPAQUE> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Painter { strips, sheet, view, band, top } = self;
        let (top, bottom, width) = (top as u32, (top + band.height) as u32, band.width);
        let mut lines: Vec<&mut [u32]> = band.rows().collect();
        for Sheet { faces, .. } in strips.iter().filter_map(|strip| strip.sheets().get(sheet)) {
            for (extent, group) in faces.extents.iter().zip(&faces.groups) {
                let Extent { x, taken, ref any, ref all, fastest } = *extent;
                let (first, end, x) = (any.start.max(top), any.end.min(bottom), x as usize);
                if first >= end {
                    continue;
                }
                let lines = &mut lines[(first - top) as usize..(end - top) as usize];
                let sampler = Sampler::<L, OPAQUE>::new(group, first, view);
                let is_whole = taken == u8::MAX && all.start <= first && end <= all.end;
                // A little short of a texel, since speeds are rounded down.
                let gap = (0xF800 / (fastest + 1)).max(1) as usize;
                if !OPAQUE || !is_whole || x + LANES > width {
                    let (mut row, ends) = (first, [L::load(&group.first), L::load(&group.end)]);
                    sampler.stretch(
                        lines,
                        gap,
                        #[inline(always)]
                        |line, texels| {
                            let covered = L::splat(row).is_between(ends[0], ends[1]);
                            row += 1;
                            L::prefetch(line.as_ptr().wrapping_add(x + LOOK_AHEAD_PIXELS));
                            repaint_first(
                                &mut line[x..],
                                #[inline(always)]
                                |behind| {
                                    covered.select(
                                        if OPAQUE { texels } else { texels.over(behind) },
                                        behind,
                                    )
                                },
                            );
                        },
                    );
                } else if gap > 1 {
                    sampler.stretch(
                        lines,
                        gap,
                        #[inline(always)]
                        |line, texels| store_at(line, x / LANES, texels),
                    );
                } else {
                    sampler.fetch_each(lines, x / LANES);
                }
            }
        }
    }
}

#[inline(always)]
fn store_at<L: Lanes>(line: &mut [u32], group: usize, pixels: L) {
    let group = &mut line.as_chunks_mut().0[group];
    L::prefetch(group.as_ptr().wrapping_add(LOOK_AHEAD_PIXELS));
    pixels.store(group);
}

/// The lit texels of a group, from some row down.
struct Sampler<'a, L, const OPAQUE: bool> {
    group: &'a Group,
    texels: &'a [u32],
    shade: Shade<L>,
    down: L,
}

impl<'a, L: Lanes, const OPAQUE: bool> Sampler<'a, L, OPAQUE> {
    #[inline(always)]
    fn new(group: &'a Group, row: u32, view: &ViewContext<'a>) -> Self {
        let shade = Shade { gain: L::load(&group.gain), haze: L::load(&group.haze) };
        let down = L::load(&group.step).mul(L::splat(row)).add(L::load(&group.down));
        Sampler { group, texels: &view.art.texels, shade, down }
    }

    /// Each column's texel, and how far down that texel it is, in 65,536ths.
    #[inline(always)]
    fn locate(&self, down: L) -> (L, L) {
        let Group { top_texel, width, height, .. } = self.group;
        let row = down.shr(16).mul(L::load(height));
        (row.shr(16).mul(L::load(width)).add(L::load(top_texel)), row.and(L::splat(0xFFFF)))
    }

    #[inline(always)]
    fn sample(&self, down: L) -> (L, L) {
        let (indices, within) = self.locate(down);
        let (texels, shade) = (indices.gather(self.texels), self.shade);
        (if OPAQUE { shade.on_opaque(texels) } else { shade.on_see_through(texels) }, within)
    }

    /// Takes one sample for each `gap` rows, in which no column passes a whole texel. So each pixel
    /// is the sample above it or the one below, however the wall slants.
    #[inline(always)]
    fn stretch(self, lines: &mut [&mut [u32]], gap: usize, mut put: impl FnMut(&mut [u32], L)) {
        let advance = L::load(&self.group.step).mul(L::splat(gap as u32));
        let (speed, mut down) = (L::load(&self.group.speed), self.down);
        let (mut above, mut within) = self.sample(down);
        for lines in lines.chunks_mut(gap) {
            down = down.add(advance);
            let (below, next) = self.sample(down);
            for line in lines {
                put(line, L::splat(0xFFFF).less_than(within).select(below, above));
                within = within.add(speed);
            }
            (above, within) = (below, next);
        }
    }

    /// For a wall so far away that each row has texels of its own.
    #[inline(always)]
    fn fetch_each(self, lines: &mut [&mut [u32]], group: usize) {
        let (step, mut down) = (L::load(&self.group.step), self.down);
        L::gather_each(
            lines,
            self.texels,
            #[inline(always)]
            || {
                let (indices, _) = self.locate(down);
                down = down.add(step);
                indices
            },
            #[inline(always)]
            |line, texels| store_at(line, group, self.shade.on_opaque(texels)),
        );
    }
}
