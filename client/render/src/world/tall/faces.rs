//! The upright parts of a view, laid out eight columns at a time.

use crate::canvas::{Canvas, Column};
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
            let column = band.down_from(*x as usize, (rows.start - top) as usize);
            let is_whole = *taken == u8::MAX && all.start <= rows.start && rows.end <= all.end;
            match (is_whole && OPAQUE, view.lighting.is_some()) {
                (true, true) => group.paint::<L, OPAQUE, true>(view, rows, column, Some(true)),
                (true, false) => group.paint::<L, OPAQUE, true>(view, rows, column, Some(false)),
                (false, _) => group.paint::<L, OPAQUE, false>(view, rows, column, None),
            }
        }
    }
}

impl Group {
    /// It is `WHOLE` if every column has a piece in all of `rows`.
    #[inline(always)]
    fn paint<L: Lanes, const OPAQUE: bool, const WHOLE: bool>(
        &self,
        view: &ViewContext,
        rows: Range<u32>,
        mut column: Column,
        is_lit: Option<bool>,
    ) {
        let is_lit = is_lit.unwrap_or(view.lighting.is_some());
        let (step, top_texel) = (L::load(&self.step), L::load(&self.top_texel));
        let (width, height) = (L::load(&self.width), L::load(&self.height));
        let (first, end) = (L::load(&self.first), L::load(&self.end));
        let shade = Shade { gain: L::load(&self.gain), haze: L::load(&self.haze) };
        let mut down = step.mul(L::splat(rows.start)).add(L::load(&self.down));
        L::gather_each(
            rows.len(),
            &view.art.texels,
            #[inline(always)]
            || {
                let row = down.shr(16).mul(height).shr(16);
                down = down.add(step);
                row.mul(width).add(top_texel)
            },
            #[inline(always)]
            |row, texels| {
                let texels = match (is_lit, OPAQUE) {
                    (false, _) => texels,
                    (true, true) => shade.on_opaque(texels),
                    (true, false) => shade.on_see_through(texels),
                };
                let covered = L::splat(rows.start + row as u32).is_between(first, end);
                column.repaint_next(
                    #[inline(always)]
                    |behind| {
                        let wall = if OPAQUE { texels } else { texels.over(behind) };
                        if WHOLE { wall } else { covered.select(wall, behind) }
                    },
                );
            },
        );
    }
}
