//! Pictures as the kernels sample them: in reading order, each with its mip levels, and all in
//! one array, so that one gather can serve columns that show different walls.
//!
//! A texel is `0xTTRRGGBB`. The colour is already multiplied by alpha, and `TT` is 255 less
//! alpha, so an opaque texel is a finished pixel and blending takes one multiplication.

use crate::Rect;
use crate::lanes::{Lanes, Pair};
use cub3d_assets::Picture;
use cub3d_protocol::level::Rgb;
use std::ops::Range;

pub const CLEAR: u32 = 0xFF00_0000;
/// The scale of a picture whose map gives it no height.
const PIXELS_PER_WALL: f64 = 128.0;
/// A texel's blue and red; shifted by 8, its green and transparency.
const ALTERNATE_BYTES: u32 = 0x00FF_00FF;

pub struct Texture {
    /// The mip levels, from the largest that is kept down to one texel.
    mips: Vec<Mip>,
    /// The size in the picture's file, which gives a sprite its size and shape in the world.
    pub(crate) source_size: [u32; 2],
    /// Empty unless a wall or a door shows it.
    pub(crate) folded: PairStarts,
    pub(crate) opaque: bool,
    /// Some of it is wholly clear.
    pub(crate) has_holes: bool,
    /// The box round the texels that are not clear.
    pub(crate) content: Rect,
    /// The texels of one that was decoded late, and so is not in the shared array.
    pub(crate) own_texels: Option<Vec<u32>>,
}

pub struct Mip {
    /// The index of the level's first texel.
    pub start: u32,
    pub width: u32,
    pub height: u32,
    /// The start of a plane of the same size that says how much of each texel is pure magenta.
    /// The plane is averaged like the texels, so a player's colour survives at any distance.
    pub magenta_start: Option<u32>,
    /// The part of each row that is not clear. Sprites are mostly padding.
    pub visible: Vec<Range<u16>>,
}

impl Mip {
    fn content(&self) -> Rect {
        let rows = (0..).zip(&self.visible).filter(|(_, part)| !part.is_empty());
        let boxes = rows.map(|(y, part)| (part.start.into(), y, part.end.into(), y + 1));
        let (left, top, right, bottom) = boxes
            .reduce(|all: (i32, i32, i32, i32), row| {
                (all.0.min(row.0), all.1, all.2.max(row.2), row.3)
            })
            .unwrap_or((0, 0, 1, 1));
        Rect::new(left, top, right - left, bottom - top)
    }

    /// This level's part of all the texels.
    #[inline(always)]
    pub fn texels<'a>(&self, all: &'a [u32]) -> &'a [u32] {
        &all[self.start as usize..][..(self.width * self.height) as usize]
    }

    /// The column at `across`, from 0 at the left up to 1.
    pub fn column(&self, across: f64) -> u32 {
        ((across * f64::from(self.width)) as u32).min(self.width - 1)
    }
}

/// Where a place in a cell falls on a picture whose sides are powers of two.
#[derive(Clone, Copy, PartialEq)]
pub struct Tiling {
    to_column: u32,
    to_row: u32,
    columns: u32,
    rows: u32,
}

impl Tiling {
    #[inline(always)]
    pub fn of(width: u32, height: u32) -> Tiling {
        let [to_column, to_row] = [width, width * height].map(|size| (32 - size.ilog2()) % 32);
        Tiling { to_column, to_row, columns: width - 1, rows: (height - 1) * width }
    }

    /// The top bits of a place are the index.
    #[inline(always)]
    pub fn index<L: Lanes>(self, x: L, y: L) -> L {
        self.row(y).add(x.shr(self.to_column).and(L::splat(self.columns)))
    }

    /// The index of the row's first texel.
    #[inline(always)]
    pub fn row<L: Lanes>(self, y: L) -> L {
        y.shr(self.to_row).and(L::splat(self.rows))
    }
}

impl Texture {
    /// Its height as a sprite whose map gives it none.
    pub fn walls_tall(&self) -> f64 {
        f64::from(self.source_size[1]) / PIXELS_PER_WALL
    }

    /// Appends the picture's mip levels to `texels`, less the `skipped` largest. If it is `tinted`,
    /// a player's colour can replace its magenta.
    // A browser optimises a function for its next call, and its caller is called only once.
    #[inline(never)]
    pub(crate) fn new(
        picture: Picture,
        skipped: u32,
        tinted: bool,
        texels: &mut Vec<u32>,
    ) -> Texture {
        let Picture { mut width, mut height, mut pixels } = picture;
        let source_size = [width, height];
        let mut magenta: Option<Vec<u32>> = (tinted
            && pixels.iter().any(|pixel| magenta_in(*pixel) > 0))
        .then(|| pixels.iter().map(|pixel| magenta_in(*pixel)).collect());
        pixels.iter_mut().for_each(|pixel| *pixel = texel(*pixel, (*pixel >> 24) as u8));
        let opaque = pixels.iter().all(|texel| texel >> 24 == 0);
        let has_holes = !opaque && pixels.contains(&CLEAR);

        let mut append = |plane: &[u32]| {
            texels.extend_from_slice(plane);
            (texels.len() - plane.len()) as u32
        };
        let mut mips = Vec::new();
        let mut halvings = 0;
        loop {
            if halvings >= skipped || pixels.len() == 1 {
                mips.push(Mip {
                    start: append(&pixels),
                    width,
                    height,
                    magenta_start: magenta.as_deref().map(&mut append),
                    visible: pixels.chunks(width as usize).map(visible_part).collect(),
                });
            }
            if pixels.len() == 1 {
                let content = mips[0].content();
                return Texture {
                    mips,
                    source_size,
                    folded: Vec::new(),
                    opaque,
                    has_holes,
                    content,
                    own_texels: None,
                };
            }
            halvings += 1;
            pixels = halve(&pixels, width as usize);
            magenta = magenta.map(|plane| halve(&plane, width as usize));
            (width, height) = (width.div_ceil(2), height.div_ceil(2));
        }
    }

    pub(crate) fn full(&self) -> &Mip {
        &self.mips[0]
    }

    pub(crate) fn mips(&self) -> &[Mip] {
        &self.mips
    }

    /// Width over height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.source_size[0]) / f64::from(self.source_size[1])
    }

    /// The level to sample where one pixel covers `share` of the picture's area.
    pub(crate) fn mip(&self, share: f64) -> &Mip {
        &self.mips[self.mip_level(share)]
    }

    pub(crate) fn mip_level(&self, share: f64) -> usize {
        let texels_per_pixel = share * f64::from(self.full().width * self.full().height);
        let level = (texels_per_pixel as u32).max(1).ilog2() as usize / 2;
        level.min(self.mips.len() - 1)
    }
}

pub fn pixel(Rgb(red, green, blue): Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

pub fn texel(pixel: u32, alpha: u8) -> u32 {
    fade(pixel & !CLEAR, alpha.into()) | u32::from(!alpha) << 24
}

/// Each byte times `amount` in 255ths, rounded.
#[inline(always)]
pub fn fade(bytes: u32, amount: u32) -> u32 {
    let scale = |pair: u32| {
        let product = (pair & ALTERNATE_BYTES) * amount + 0x0080_0080;
        (product + (product >> 8 & ALTERNATE_BYTES)) >> 8 & ALTERNATE_BYTES
    };
    scale(bytes) | scale(bytes >> 8) << 8
}

fn magenta_in(pixel: u32) -> u32 {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    if green == 0 && red == blue { fade(red.into(), alpha.into()) } else { 0 }
}

fn visible_part(row: &[u32]) -> Range<u16> {
    let end = row.iter().rposition(|texel| *texel != CLEAR).map_or(0, |last| last + 1);
    let start = row[..end].iter().position(|texel| *texel != CLEAR).unwrap_or(0);
    start as u16..end as u16
}

/// Averages blocks of four. Rounding down keeps every colour within its alpha, so that
/// blending cannot overflow.
fn halve(plane: &[u32], width: usize) -> Vec<u32> {
    let pairs = |length: usize| {
        let half = length.div_ceil(2);
        (0..half).map(move |n| n * length / half).map(move |n| (n, (n + 1).min(length - 1)))
    };
    let columns: Vec<(usize, usize)> = pairs(width).collect();
    let mut halved = Vec::with_capacity(plane.len() / 4);
    for (upper, lower) in pairs(plane.len() / width) {
        let (upper, lower) = (&plane[upper * width..], &plane[lower * width..]);
        halved.extend(columns.iter().map(|&(left, right)| {
            let block = [upper[left], upper[right], lower[left], lower[right]];
            let sum = |shift| block.iter().map(|t| t >> shift & ALTERNATE_BYTES).sum::<u32>();
            (sum(0) >> 2 & ALTERNATE_BYTES) | (sum(8) >> 2 & ALTERNATE_BYTES) << 8
        }));
    }
    halved
}

// Texels stored two by two, for the rows that mirror each other about the horizon.
//
// The eye is half a wall up, so those two rows meet the same walls, and a floor and a ceiling
// at the same place. Fetching texels is the dearest step of a frame, and a pair costs little
// more to fetch than one texel does.

/// Where each mip level's pairs start.
pub type PairStarts = Vec<u32>;

/// Appends the lower half of a wall's picture, each texel with its mirror image in the upper.
/// The starts are those of a whole picture, whose upper rows are never asked for.
pub fn fold(wall: &Texture, texels: &[u32], pairs: &mut Vec<Pair>) -> PairStarts {
    let starts = wall.mips().iter().map(|mip| {
        let start = (pairs.len() as u32).wrapping_sub(mip.height / 2 * mip.width);
        let rows = || mip.texels(texels).chunks(mip.width as usize);
        for (above, below) in rows().rev().zip(rows()).skip(mip.height as usize / 2) {
            pairs.extend(above.iter().zip(below).map(|(above, below)| [*above, *below]));
        }
        start
    });
    starts.collect()
}

/// Appends a ceiling and a floor of one size. Nothing lies behind them, so clear texels are black.
pub fn zip([ceiling, floor]: Pair<&Texture>, texels: &[u32], pairs: &mut Vec<Pair>) -> PairStarts {
    let starts = ceiling.mips().iter().zip(floor.mips()).map(|(above, below)| {
        let start = pairs.len() as u32;
        let both = above.texels(texels).iter().zip(below.texels(texels));
        pairs.extend(both.map(|(above, below)| [above & !CLEAR, below & !CLEAR]));
        start
    });
    starts.collect()
}
