//! What stands between the eye and a sprite, in each column of a strip.

use crate::scene::Projection;
use std::ops::Range;

/// Something that a sprite further away is seen past.
#[derive(Clone, Copy)]
pub enum Veil {
    /// A see-through wall.
    Layer,
    /// It hides the rows before this one.
    Above(u32),
    /// It hides this row and those after it.
    Below(u32),
    /// A low wall that reaches as far as `exit`, and hides what stands in it below its top. That is
    /// `drop` pixels below the horizon at a depth of 1.
    Top { exit: f32, drop: f32 },
}

#[derive(Default)]
pub struct Sightlines {
    /// For each column, the depth past which no sprite shows, and where its veils end.
    ends: Vec<(f32, u32)>,
    veils: Vec<(f32, Veil)>,
    horizon: f32,
    /// The least and the greatest x and y at which a sprite could show.
    pub reach: [[f64; 2]; 2],
}

impl Sightlines {
    pub fn clear(&mut self, projection: &Projection) {
        self.ends.clear();
        self.veils.clear();
        (self.horizon, self.reach) = (projection.horizon() as f32, [projection.eye; 2]);
    }

    #[inline]
    pub fn add(&mut self, depth: f64, veil: Veil) {
        self.veils.push((depth as f32, veil));
    }

    /// No sprite shows past `depth`, where the column's ray is at `x` and `y`.
    #[inline]
    pub fn end_column(&mut self, depth: f64, [x, y]: [f64; 2]) {
        self.ends.push((depth as f32, self.veils.len() as u32));
        let [least, greatest] = self.reach;
        self.reach = [[least[0].min(x), least[1].min(y)], [greatest[0].max(x), greatest[1].max(y)]];
    }

    /// How many see-through walls stand before `depth`, and the rows that nothing hides.
    #[inline]
    pub fn at(&self, column: usize, depth: f32) -> Option<(usize, Range<usize>)> {
        let (_, end) = Some(self.ends[column]).filter(|(last, _)| depth < *last)?;
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before].1);
        let (mut layers, mut rows) = (0, 0..usize::MAX);
        for (_, veil) in self.veils[start as usize..end as usize].iter().filter(|it| it.0 < depth) {
            match *veil {
                Veil::Layer => layers += 1,
                Veil::Above(row) => rows.start = rows.start.max(row as usize),
                Veil::Below(row) => rows.end = rows.end.min(row as usize),
                Veil::Top { exit, drop } => {
                    let row = (self.horizon + drop / depth.min(exit) + 0.5) as usize;
                    rows.end = rows.end.min(row);
                }
            }
        }
        Some((layers, rows))
    }
}
