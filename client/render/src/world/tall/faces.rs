//! The upright parts of a view, laid out eight columns at a time.

use super::gaps::Rows;
use super::octet::Octet;
use super::{BAND_ROWS, Sheet, TallStrip};
use crate::Canvas;
use crate::lanes::{Kernel, LANES, Lanes, inlined};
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
    /// The index of the texel at the top of the picture's column, and the picture's size in the
    /// upper halves, where `Lanes::dot` takes it.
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
            width: [mip.width << 16; LANES],
            height: [mip.height << 16; LANES],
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
        let (top, bottom) = (top as u32, (top + band.height) as u32);
        for Sheet { faces, .. } in strips.iter().filter_map(|strip| strip.sheets().get(sheet)) {
            for (extent, group) in faces.extents.iter().zip(&faces.groups) {
                let Extent { x, taken, ref any, ref all, fastest } = *extent;
                let (first, end, x) = (any.start.max(top), any.end.min(bottom), x as usize);
                if first >= end {
                    continue;
                }
                let mut column = band.down_from(x, (first - top) as usize);
                let whole = if OPAQUE && taken == u8::MAX { all.len() as u32 } else { 0 };
                let mut row = first;
                let put = inlined(
                    #[inline(always)]
                    |texels: L| {
                        if row.wrapping_sub(all.start) < whole {
                            column.repaint_next(
                                #[inline(always)]
                                |_| texels,
                            );
                        } else {
                            let covered = L::splat(row)
                                .is_between(L::load(&group.first), L::load(&group.end));
                            column.repaint_next(
                                #[inline(always)]
                                |behind| {
                                    covered.select(
                                        if OPAQUE { texels } else { texels.over(behind) },
                                        behind,
                                    )
                                },
                            );
                        }
                        row += 1;
                    },
                );
                let (sampler, rows) = (Sampler::<L, OPAQUE>::new(group, first, view), end - first);
                // A little short of a texel, since speeds are rounded down.
                match 0xF800 / (fastest + 1) {
                    0 | 1 => sampler.fetch_each(rows, put),
                    gap => sampler.stretch(rows, gap, put),
                }
            }
        }
    }
}

/// The lit texels of a group, from some row down.
struct Sampler<'a, L, const OPAQUE: bool> {
    group: &'a Group,
    texels: &'a [u32],
    shade: Shade<L>,
    /// Counted from the picture's middle, since `dot` takes signed numbers.
    down: L,
    middle: L,
}

impl<'a, L: Lanes, const OPAQUE: bool> Sampler<'a, L, OPAQUE> {
    #[inline(always)]
    fn new(group: &'a Group, row: u32, view: &ViewContext<'a>) -> Self {
        let shade = Shade { gain: L::load(&group.gain), haze: L::load(&group.haze) };
        let down = L::load(&group.step).mul(L::splat(row)).add(L::load(&group.down));
        let (down, middle) = (down.sub(L::splat(1 << 31)), L::load(&group.height).shr(1));
        Sampler { group, texels: &view.art.texels, shade, down, middle }
    }

    /// Each column's texel, and how far down that texel it is, in 65,536ths.
    #[inline(always)]
    fn locate(&self, down: L) -> (L, L) {
        let Group { top_texel, width, height, .. } = self.group;
        let row = down.dot(L::load(height)).add(self.middle);
        (row.dot(L::load(width)).add(L::load(top_texel)), row.and(L::splat(0xFFFF)))
    }

    #[inline(always)]
    fn sample(&self, down: L) -> (L, L) {
        let (indices, within) = self.locate(down);
        (self.light(indices.gather(self.texels)), within)
    }

    #[inline(always)]
    fn light(&self, texels: L) -> L {
        if OPAQUE { self.shade.on_opaque(texels) } else { self.shade.on_see_through(texels) }
    }

    /// Takes one sample for each `gap` rows, in which no column passes a whole texel. So each pixel
    /// is the sample above it or the one below, however the wall slants.
    #[inline(always)]
    fn stretch(self, mut rows: u32, gap: u32, mut put: impl FnMut(L)) {
        let advance = L::load(&self.group.step).mul(L::splat(gap));
        let (speed, mut down) = (L::load(&self.group.speed), self.down);
        let (mut above, mut within) = self.sample(down);
        while rows > 0 {
            down = down.add(advance);
            let (below, next) = self.sample(down);
            for _ in 0..gap.min(rows) {
                put(L::splat(0xFFFF).less_than(within).select(below, above));
                within = within.add(speed);
            }
            (above, within, rows) = (below, next, rows.saturating_sub(gap));
        }
    }

    /// For a wall so far away that each row has texels of its own.
    #[inline(always)]
    fn fetch_each(self, rows: u32, mut put: impl FnMut(L)) {
        let (step, mut down) = (L::load(&self.group.step), self.down);
        L::gather_each(
            &mut [(); BAND_ROWS][..rows as usize],
            self.texels,
            #[inline(always)]
            || {
                let (indices, _) = self.locate(down);
                down = down.add(step);
                indices
            },
            #[inline(always)]
            |(), texels| put(self.light(texels)),
        );
    }
}
