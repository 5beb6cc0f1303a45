//! A picture that reaches from the top of the view to the horizon, and goes round the compass
//! the whole number of times that stretches it least.

use super::View;
use crate::camera::Projection;
use crate::lanes::{LANES, Lanes, load_at, repaint};
use crate::texture::Mip;
use std::f64::consts::TAU;
use std::ops::Range;

pub struct Sky<'a> {
    texels: &'a [u32],
    mip: &'a Mip,
    pub opaque: bool,
    view_height: usize,
    /// The picture's column for each of the view's, and for a group more.
    columns: Vec<u32>,
}

impl<'a> Sky<'a> {
    pub fn of(view: &View<'a>) -> Option<Sky<'a>> {
        let texture = view.art.frame(view.level.sky.as_ref()?, view.seconds)?;
        let Projection { focal, width, height, forward, .. } = view.projection;
        let (round, high) = (TAU * focal, height as f64 / 2.0);
        let repeats = (round / (high * texture.aspect())).round().max(1.0);
        let (mip, yaw) = (texture.mip(repeats / (round * high)), forward[1].atan2(forward[0]));
        let column = |column| {
            let turns = (yaw + view.projection.slope(column).atan()) / TAU * repeats;
            mip.column(turns - turns.floor())
        };
        let columns = (0..width + LANES).map(column).collect();
        let (texels, opaque) = (&view.art.texels, texture.opaque);
        Some(Sky { texels, mip, opaque, view_height: height, columns })
    }
}

/// One of the picture's rows, stretched across the view. It serves several of the view's.
#[derive(Default)]
pub struct SkyRow {
    row: Option<usize>,
    texels: Vec<u32>,
}

impl SkyRow {
    /// Lays the sky over some columns of the view's row `y`, which is above the horizon.
    #[inline(always)]
    pub fn draw<L: Lanes>(&mut self, sky: &Sky, y: usize, columns: Range<usize>, row: &mut [u32]) {
        let wanted = (2 * y + 1) * sky.mip.height as usize / sky.view_height;
        if self.row.replace(wanted) != Some(wanted) {
            let start = L::splat(sky.mip.start + wanted as u32 * sky.mip.width);
            self.texels.clone_from(&sky.columns);
            repaint(
                &mut self.texels,
                #[inline(always)]
                |_, columns: L| columns.add(start).gather(sky.texels),
            );
        }
        let (texels, row) = (&self.texels[columns.start..], &mut row[columns]);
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
