//! The upright parts of a view, laid out eight columns at a time.

use crate::Canvas;
use crate::lanes::{Kernel, LANES, Lanes};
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
            self.extents.push(Extent { x, taken: 0, any: rows.clone(), all: rows.clone() });
            self.groups.push(Group::default());
            self.groups.len() - 1
        });
        let (Extent { taken, any, all, .. }, group) =
            (&mut self.extents[index], &mut self.groups[index]);
        *taken |= 1 << lane;
        *any = any.start.min(rows.start)..any.end.max(rows.end);
        *all = all.start.max(rows.start)..all.end.min(rows.end);
        let [down, step] = [down, step].map(|it| (it * (1u64 << 32) as f64) as i64 as u32);
        (group.first[lane], group.end[lane]) = (rows.start, rows.end);
        group.top_texel[lane] = mip.start + mip.column(across);
        (group.width[lane], group.height[lane]) = (mip.width, mip.height);
        group.down[lane] = down.wrapping_sub(step.wrapping_mul(rows.start));
        (group.step[lane], group.gain[lane], group.haze[lane]) = (step, shade.gain, shade.haze);
    }

    /// Draws on a band that starts at the view's row `top`.
    pub fn draw(&self, view: &ViewContext, band: &mut Canvas, top: usize, is_solid: bool) {
        let (faces, top) = (self, top as u32);
        match is_solid {
            true => view.instructions.run(Painter::<true> { faces, view, band, top }),
            false => view.instructions.run(Painter::<false> { faces, view, band, top }),
        }
    }
}

struct Painter<'a, 'b, const OPAQUE: bool> {
    faces: &'a Faces,
    view: &'a ViewContext<'a>,
    band: &'a mut Canvas<'b>,
    top: u32,
}

impl<const OPAQUE: bool> Kernel for Painter<'_, '_, OPAQUE> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Painter { faces, view, band, top } = self;
        let bottom = top + band.height as u32;
        for (Extent { x, taken, any, all }, group) in faces.extents.iter().zip(&faces.groups) {
            let rows = any.start.max(top)..any.end.min(bottom);
            if rows.is_empty() {
                continue;
            }
            let mut sampler = Sampler::<L, OPAQUE>::new(group, rows.start, view);
            let mut column = band.down_from(*x as usize, (rows.start - top) as usize);
            if *taken == u8::MAX && all.start <= rows.start && rows.end <= all.end {
                for _ in rows {
                    let texels = sampler.next();
                    column.repaint_next(
                        #[inline(always)]
                        |behind| if OPAQUE { texels } else { texels.over(behind) },
                    );
                }
                continue;
            }
            let (first, end) = (L::load(&group.first), L::load(&group.end));
            for row in rows {
                let (texels, covered) = (sampler.next(), L::splat(row).is_between(first, end));
                column.repaint_next(
                    #[inline(always)]
                    |behind| {
                        covered.select(if OPAQUE { texels } else { texels.over(behind) }, behind)
                    },
                );
            }
        }
    }
}

/// The lit texels of a group, row after row.
struct Sampler<'a, L, const OPAQUE: bool> {
    group: &'a Group,
    all_texels: &'a [u32],
    shade: Option<Shade<L>>,
    down: L,
    /// The picture's rows that `texels` are from.
    shown: L,
    texels: L,
}

impl<'a, L: Lanes, const OPAQUE: bool> Sampler<'a, L, OPAQUE> {
    #[inline(always)]
    fn new(group: &'a Group, row: u32, view: &ViewContext<'a>) -> Self {
        let shade = Shade { gain: L::load(&group.gain), haze: L::load(&group.haze) };
        Sampler {
            group,
            all_texels: &view.art.texels,
            shade: view.lighting.is_some().then_some(shade),
            down: L::load(&group.step).mul(L::splat(row)).add(L::load(&group.down)),
            shown: L::splat(u32::MAX),
            texels: L::splat(0),
        }
    }

    #[inline(always)]
    fn next(&mut self) -> L {
        let Group { top_texel, width, height, step, .. } = self.group;
        let rows = self.down.shr(16).mul(L::load(height)).shr(16);
        self.down = self.down.add(L::load(step));
        if L::splat(0).less_than(rows.sub(self.shown).and(L::splat(0xFFFF))).bits() != 0 {
            self.shown = rows;
            let texels = rows.mul(L::load(width)).add(L::load(top_texel)).gather(self.all_texels);
            self.texels = match (self.shade, OPAQUE) {
                (None, _) => texels,
                (Some(shade), true) => shade.on_opaque(texels),
                (Some(shade), false) => shade.on_see_through(texels),
            };
        }
        self.texels
    }
}
