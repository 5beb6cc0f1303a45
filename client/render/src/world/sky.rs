//! A picture that reaches from the top of the view to the horizon, and goes round the compass
//! the whole number of times that stretches it least.

use super::View;
use crate::camera::Projection;
use crate::lanes::{LANES, Lanes, load_at, repaint};
use crate::texture::Mip;
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::OnceLock;

pub struct Sky<'a> {
    texels: &'a [u32],
    mip: &'a Mip,
    pub opaque: bool,
    projection: Projection,
    repeats: f64,
    columns: OnceLock<Vec<Group>>,
}

/// The picture's columns for eight of the view's.
struct Group {
    columns: [u32; LANES],
    least: u32,
    greatest: u32,
}

impl<'a> Sky<'a> {
    pub fn of(view: &View<'a>) -> Option<Sky<'a>> {
        let texture = view.art.frame(view.level.sky.as_ref()?, view.seconds)?;
        let Projection { focal, height, .. } = view.projection;
        let (round, high) = (TAU * focal, height as f64 / 2.0);
        let repeats = (round / (high * texture.aspect())).round().max(1.0);
        Some(Sky {
            texels: &view.art.texels,
            mip: texture.mip(repeats / (round * high)),
            opaque: texture.opaque,
            projection: view.projection,
            repeats,
            columns: OnceLock::new(),
        })
    }

    /// The picture's column for each of the view's, and for a group more. Indoors, nobody asks.
    fn columns(&self) -> &[Group] {
        self.columns.get_or_init(|| {
            let Projection { forward: [x, y], width, .. } = self.projection;
            let yaw = y.atan2(x);
            let column = |column| {
                let turns = (yaw + self.projection.slope(column).atan()) / TAU * self.repeats;
                self.mip.column(turns - turns.floor())
            };
            let group = |group| {
                let columns: [u32; LANES] =
                    std::array::from_fn(|lane| column(group * LANES + lane));
                let least = columns.into_iter().fold(u32::MAX, u32::min);
                Group { columns, least, greatest: columns.into_iter().fold(0, u32::max) }
            };
            (0..=width.div_ceil(LANES)).map(group).collect()
        })
    }
}

/// One of the picture's rows, stretched across the view. It serves several of the view's.
#[derive(Default)]
pub struct SkyRow {
    /// The picture's row that each group holds.
    rows: Vec<usize>,
    texels: Vec<[u32; LANES]>,
}

impl SkyRow {
    /// Lays the sky over some columns of the view's row `y`, which is above the horizon.
    #[inline(always)]
    pub fn draw<L: Lanes>(&mut self, sky: &Sky, y: usize, columns: Range<usize>, row: &mut [u32]) {
        let wanted = (2 * y + 1) * sky.mip.height as usize / sky.projection.height;
        let (width, all) = (sky.mip.width as usize, sky.columns());
        let picture = &sky.texels[sky.mip.start as usize + wanted * width..];
        self.rows.resize(all.len(), usize::MAX);
        self.texels.resize(all.len(), [0; LANES]);
        let groups = all.iter().enumerate().take(columns.end.div_ceil(LANES));
        for (index, group) in groups.skip(columns.start / LANES) {
            if std::mem::replace(&mut self.rows[index], wanted) != wanted {
                let Group { columns, least, greatest } = group;
                // The row above is wanted next.
                L::prefetch(picture.as_ptr().wrapping_add(*least as usize).wrapping_sub(width));
                let texels = L::load(columns).gather_between(*least, *greatest, picture);
                texels.store(&mut self.texels[index]);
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
