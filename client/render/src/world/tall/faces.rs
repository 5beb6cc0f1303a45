//! The upright parts of a view, laid out eight columns at a time.

use super::gaps::Rows;
use super::octet::Octet;
use super::{BAND_ROWS, Sheet, TallStrip};
use crate::canvas::{Canvas, LOOK_AHEAD_PIXELS};
use crate::lanes::{Kernel, LANES, Lanes, repaint_first};
use crate::light::Shade;
use crate::scene::ViewContext;
use crate::texture::Mip;
use std::array;
use std::ops::Range;

/// Some rows of eight columns that show a picture, once in each storey.
pub struct Piece<'a> {
    /// A bit for each column that has any rows.
    pub lanes: u8,
    pub rows: Rows,
    pub mip: &'a Mip,
    /// The place on the picture, from 0 at its left up to 1.
    pub across: Octet,
    /// How far down the picture the first row is, and each row goes. A whole picture is 1.
    pub down: Octet,
    pub step: Octet,
    pub shades: Shade<[u32; LANES]>,
}

/// The most by which a row can show its picture too high up, as a share of that picture.
pub fn lag(mip: &Mip) -> f64 {
    f64::from(2 + (BAND_ROWS as u32 >> mip.height.ilog2())) / 65_536.0
}

/// Eight columns, each from one piece or none.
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

impl Group {
    #[inline(always)]
    fn of(Piece { rows, mip, across, down, step, shades, .. }: &Piece) -> Group {
        let (width, height) = (mip.width as f32, mip.height as f32);
        let column = (*across * width - 0.5).max(0.0).min(width - 1.0).whole();
        let speed = (*step * (height * 65_536.0) - 0.5).max(0.0).min(65_535.0).whole();
        let (first, down, step) = (rows.first.whole(), down.fraction(), step.fraction());
        Group {
            first,
            end: rows.end.whole(),
            top_texel: array::from_fn(|lane| mip.start + column[lane]),
            width: [mip.width; LANES],
            height: [mip.height; LANES],
            down: array::from_fn(|it| down[it].wrapping_sub(step[it].wrapping_mul(first[it]))),
            step,
            speed,
            gain: shades.gain,
            haze: shades.haze,
        }
    }

    /// Takes the columns that have a bit in `lanes` from another.
    fn merge(&mut self, other: &Group, lanes: u8) {
        let masks: [u32; LANES] = array::from_fn(|it| if lanes & 1 << it == 0 { 0 } else { !0 });
        let merge = |ours: &mut [u32; LANES], theirs: &[u32; LANES]| {
            *ours = array::from_fn(|it| ours[it] | theirs[it] & masks[it]);
        };
        merge(&mut self.first, &other.first);
        merge(&mut self.end, &other.end);
        merge(&mut self.top_texel, &other.top_texel);
        merge(&mut self.width, &other.width);
        merge(&mut self.height, &other.height);
        merge(&mut self.down, &other.down);
        merge(&mut self.step, &other.step);
        merge(&mut self.speed, &other.speed);
        merge(&mut self.gain, &other.gain);
        merge(&mut self.haze, &other.haze);
    }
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

impl Extent {
    #[inline(always)]
    fn of(x: u32, taken: u8, group: &Group) -> Extent {
        let (mut any, mut all, mut fastest) = (Range { start: u32::MAX, end: 0 }, 0..u32::MAX, 0);
        for lane in (0..LANES).filter(|lane| taken & 1 << lane != 0) {
            let (first, end) = (group.first[lane], group.end[lane]);
            any = any.start.min(first)..any.end.max(end);
            all = all.start.max(first)..all.end.min(end);
            fastest = group.speed[lane].max(fastest);
        }
        Extent { x, taken, any, all, fastest }
    }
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

    /// The piece's columns start at `x`, which must never go back.
    #[inline]
    pub fn add(&mut self, x: usize, piece: Piece) {
        let (x, lanes, group) = (x as u32, piece.lanes, Group::of(&piece));
        if lanes == u8::MAX {
            self.extents.push(Extent::of(x, u8::MAX, &group));
            return self.groups.push(group);
        }
        // The parts of a packet that was split are drawn together again, where their rows overlap.
        let extent @ Extent { any: Range { start, end }, .. } = Extent::of(x, lanes, &group);
        let beside = self.extents.iter().enumerate().rev().take_while(|(_, it)| it.x == x);
        let overlap = |it: &Extent| it.any.end.min(end).saturating_sub(it.any.start.max(start));
        let free = beside.filter(|(_, it)| it.taken & lanes == 0 && overlap(it) > 0);
        let index = free.max_by_key(|(_, it)| overlap(it)).map(|it| it.0).unwrap_or_else(|| {
            self.extents.push(extent);
            self.groups.push(Group::default());
            self.groups.len() - 1
        });
        self.groups[index].merge(&group, lanes);
        self.extents[index] = Extent::of(x, self.extents[index].taken | lanes, &self.groups[index]);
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
