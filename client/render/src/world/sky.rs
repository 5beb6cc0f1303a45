//! The sky, which turns with the view and is never any nearer.
//!
//! Its picture ends at the top of a level view. Whoever looks higher sees the calmest patch of the
//! picture's top, mirrored over and over, so that stars go on and no planet shows twice.

use crate::lanes::{LANES, Lanes, load_at, repaint};
use crate::scene::{Projection, ViewContext};
use crate::texture::{Mip, Texture};
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::OnceLock;

/// The patch is one of this many across the picture, an even number, and one of this many down.
const PATCHES: [u32; 2] = [10, 3];
/// The picture fades into the patch within this share of its height.
const FADING_SHARE: f64 = 0.1;

/// A picture that reaches from the top of a level view to the horizon, and goes round the compass
/// the whole number of times that stretches it least.
pub struct Sky<'a> {
    texels: &'a [u32],
    texture: &'a Texture,
    mip: &'a Mip,
    pub opaque: bool,
    projection: Projection,
    bearings: &'a [f64],
    repeats: f64,
    /// Of the picture and of the patch. Each is worked out on first use, since indoors none is needed.
    columns: [OnceLock<Vec<SkyColumns>>; 2],
}

/// How far right of the line of sight each column looks, in radians, and those of a group more.
/// They are kept from frame to frame, since only the view's width and its lens change them.
#[derive(Default)]
pub struct Bearings {
    lens: (usize, f64),
    radians: Vec<f64>,
}

impl Bearings {
    fn of(&mut self, projection: &Projection) -> &[f64] {
        let lens = (projection.width, projection.focal);
        if std::mem::replace(&mut self.lens, lens) != lens {
            let columns = 0..projection.width.next_multiple_of(LANES) + LANES;
            self.radians = columns.map(|column| projection.slope(column).atan()).collect();
        }
        &self.radians
    }
}

/// The picture's columns for eight of the view's.
struct SkyColumns {
    columns: [u32; LANES],
    least: u32,
    greatest: u32,
}

impl SkyColumns {
    #[inline(always)]
    fn read<L: Lanes>(&self, sky: &Sky, row: usize, downward: bool) -> L {
        let width = sky.mip.width as usize;
        let picture = &sky.texels[sky.mip.start as usize + row * width..];
        let to_next_row = if downward { width } else { width.wrapping_neg() };
        L::prefetch(picture.as_ptr().wrapping_add(self.least as usize).wrapping_add(to_next_row));
        L::load(&self.columns).gather_between(self.least, self.greatest, picture)
    }
}

impl<'a> Sky<'a> {
    pub fn of(view: &ViewContext<'a>, bearings: &'a mut Bearings) -> Option<Sky<'a>> {
        let texture = view.art.frame(view.level.sky.as_ref()?, view.seconds)?;
        let Projection { focal, height, .. } = view.projection;
        let (round, high) = (TAU * focal, height as f64 / 2.0);
        let repeats = (round / (high * texture.aspect())).round().max(1.0);
        Some(Sky {
            texels: &view.art.texels,
            texture,
            mip: texture.mip(repeats / (round * high)),
            opaque: texture.opaque,
            projection: view.projection,
            bearings: bearings.of(&view.projection),
            repeats,
            columns: Default::default(),
        })
    }

    /// The picture's column for each of the view's, and for a group more.
    fn columns(&self, of_patch: bool) -> &[SkyColumns] {
        self.columns[usize::from(of_patch)].get_or_init(|| {
            let Projection { forward: [x, y], width, .. } = self.projection;
            let (yaw, patches) = (y.atan2(x), f64::from(PATCHES[0]));
            let patch = of_patch.then(|| f64::from(self.calmest_patch()));
            let column = |column: usize| {
                // A whole turn is added, so that truncating rounds down.
                let turns = ((yaw + self.bearings[column]) / TAU + 1.0) * self.repeats;
                let across = turns - turns as i64 as f64;
                let within = |patch| (patch + (across * patches % 2.0 - 1.0).abs()) / patches;
                self.mip.column(patch.map_or(across, within))
            };
            let group = |group| {
                let columns: [u32; LANES] =
                    std::array::from_fn(|lane| column(group * LANES + lane));
                let least = columns.into_iter().fold(u32::MAX, u32::min);
                SkyColumns { columns, least, greatest: columns.into_iter().fold(0, u32::max) }
            };
            (0..=width.div_ceil(LANES)).map(group).collect()
        })
    }

    /// The one whose brightness varies least, in a small copy of the picture.
    fn calmest_patch(&self) -> u32 {
        let small = self.texture.mip(1.0 / 1024.0);
        let rows = || {
            let rows = small.texels(self.texels).chunks(small.width as usize);
            rows.take(small.height.div_ceil(PATCHES[1]) as usize)
        };
        let contrast = |patch: &u32| {
            let [start, end] = [0, 1].map(|it| ((patch + it) * small.width / PATCHES[0]) as usize);
            let brightness = |texel: &u32| texel.to_le_bytes().into_iter().map(u32::from).sum();
            let all = || rows().flat_map(|row| &row[start..end]).map(brightness);
            all().max().zip(all().min()).map_or(u32::MAX, |(most, least): (u32, u32)| most - least)
        };
        (0..PATCHES[0]).min_by_key(contrast).unwrap_or(0)
    }
}

/// One of the picture's rows, stretched across the view, and kept for the rows that repeat it.
#[derive(Default)]
pub struct SkyRow {
    /// The picture's row that each group holds. Those above its top are negative.
    rows: Vec<i64>,
    texels: Vec<[u32; LANES]>,
}

impl SkyRow {
    /// Lays the sky over some columns of a row that is so many half pixels above the horizon.
    /// The next row is the one above it, unless they go `downward`.
    #[inline(always)]
    pub fn draw<L: Lanes>(
        &mut self,
        sky: &Sky,
        above: u32,
        downward: bool,
        columns: Range<usize>,
        row: &mut [u32],
    ) {
        let (view_rows, rows) = (sky.projection.height as i64, i64::from(sky.mip.height));
        let wanted = ((view_rows - i64::from(above)) * rows).div_euclid(view_rows);
        let all = sky.columns(false);
        self.rows.resize(all.len(), i64::MAX);
        self.texels.resize(all.len(), [0; LANES]);
        let groups = columns.start / LANES..columns.end.div_ceil(LANES);
        if wanted >= 0 {
            for index in groups {
                if std::mem::replace(&mut self.rows[index], wanted) != wanted {
                    all[index]
                        .read::<L>(sky, wanted as usize, downward)
                        .store(&mut self.texels[index]);
                }
            }
        } else {
            let (beyond, high) = (!wanted as usize, sky.mip.height.div_ceil(PATCHES[1]) as usize);
            let mirrored = (beyond % (2 * high)).min(2 * high - 1 - beyond % (2 * high));
            let faded = (-wanted as f64 / (rows as f64 * FADING_SHARE) * 255.0) as u8;
            let patch = sky.columns(true);
            for index in groups {
                if std::mem::replace(&mut self.rows[index], wanted) != wanted {
                    let mut texels: L = patch[index].read(sky, mirrored, downward);
                    if faded < u8::MAX {
                        let own = all[index]
                            .read::<L>(sky, mirrored, downward)
                            .fade(L::splat((!faded).into()));
                        texels = texels.fade(L::splat(faded.into())).add_bytes(own);
                    }
                    texels.store(&mut self.texels[index]);
                }
            }
        }
        let (texels, row) = (&self.texels.as_flattened()[columns.start..], &mut row[columns]);
        if sky.opaque {
            return row.copy_from_slice(&texels[..row.len()]);
        }
        repaint(
            row,
            #[inline(always)]
            |group, ceiling| load_at::<L>(texels, group * LANES).over(ceiling),
        );
    }
}
