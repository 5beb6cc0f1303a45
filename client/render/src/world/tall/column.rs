//! One column's ray through a relief.

use super::TallStrip;
use super::faces::{Piece, lag};
use super::runs::Span;
use crate::light::Shade;
use crate::relief::{Cover, Height, Lintel, Plot, Relief};
use crate::scene::ViewContext;
use crate::stage::Slider;
use crate::world::backdrop::Plane;
use crate::world::ray::{Crossing, MAX_DEPTH, MAX_LAYERS, MIN_DEPTH, Ray, WallHit};
use crate::world::sightlines::{Sightlines, Veil};
use cub3d_protocol::level::{Form, KindId};
use cub3d_sim::Cell;
use std::ops::Range;

/// The pixels that a wall's height spans at some depth, in 2²⁰ths. A `Height` times this is in 2³²nds.
#[derive(Clone, Copy)]
struct Scale(i64);

impl Scale {
    /// Any row is within a wall here.
    const AT_THE_EYE: Scale = Scale(1 << 47);
    const AT_THE_HORIZON: Scale = Scale(0);
}

/// The rows of a column that nothing has filled, from the top down. Over a roof there can be more
/// than one run of them.
#[derive(Default)]
struct Gaps(Vec<Range<u32>>);

impl Gaps {
    /// Takes out the first of `rows` that are unfilled, as far as they run.
    #[inline(always)]
    fn take(&mut self, rows: &Range<u32>) -> Option<Range<u32>> {
        let (index, part) = self.find(rows)?;
        let gap = &mut self.0[index];
        match (gap.start == part.start, gap.end == part.end) {
            (true, true) => _ = self.0.remove(index),
            (true, false) => gap.start = part.end,
            (false, true) => gap.end = part.start,
            (false, false) => {
                let below = part.end..std::mem::replace(&mut gap.end, part.start);
                self.0.insert(index + 1, below);
            }
        }
        Some(part)
    }

    #[inline(always)]
    fn find(&self, rows: &Range<u32>) -> Option<(usize, Range<u32>)> {
        let parts = self.0.iter().map(|gap| gap.start.max(rows.start)..gap.end.min(rows.end));
        parts.enumerate().find(|(_, part)| !part.is_empty())
    }

    /// The row after the last that is unfilled.
    #[inline(always)]
    fn end(&self) -> u32 {
        self.0.last().map_or(0, |gap| gap.end)
    }
}

/// Where a ray meets something upright.
#[derive(Clone, Copy)]
struct Front {
    at: Crossing,
    scale: Scale,
    /// What the ray is under as it arrives.
    cover: Cover,
}

pub struct Caster<'a> {
    view: &'a ViewContext<'a>,
    relief: &'a Relief,
    sliders: &'a [Slider],
    strip: &'a mut TallStrip,
    lines: &'a mut Sightlines,
    per_focal: f64,
    height: u32,
    /// In 2³²nds of a row, and moved so that rounding down finds the first row whose middle is below.
    horizon: i64,

    // These are of the column that is being cast.
    column: usize,
    gaps: Gaps,
    /// The sliding walls that are still ahead, the furthest first, each with the ray's exit.
    ahead: Vec<(Crossing, f64, Height)>,
    cover: Cover,
    /// The scale as far as which the cover has been given its rows.
    covered: Scale,
    /// The last area under the sky that the ray crossed. Its light falls on what shows over a roof.
    outdoors: u8,
    layers: usize,
    /// The see-through wall whose top the last layer holds, and the depth that it has reached.
    last_top: (KindId, f64),
    sprite_depth: f64,
}

impl<'a> Caster<'a> {
    pub fn new(
        view: &'a ViewContext<'a>,
        relief: &'a Relief,
        sliders: &'a [Slider],
        strip: &'a mut TallStrip,
        lines: &'a mut Sightlines,
    ) -> Self {
        Caster {
            view,
            relief,
            sliders,
            strip,
            lines,
            per_focal: view.projection.focal.recip(),
            height: view.projection.height as u32,
            horizon: ((view.projection.horizon() + 0.5) * 2f64.powi(32)) as i64 - 1,
            column: 0,
            gaps: Gaps::default(),
            ahead: Vec::new(),
            cover: Plot::VOID.cover,
            covered: Scale::AT_THE_EYE,
            outdoors: 0,
            layers: 0,
            last_top: (KindId::VOID, 0.0),
            sprite_depth: MAX_DEPTH,
        }
    }

    pub fn cast(&mut self, column: usize, ray: &mut Ray) {
        let first_span = self.strip.sheets[0].spans.len();
        self.start(column, ray);
        let depth = self.follow(ray).min(self.sprite_depth);
        self.lines.end_column(depth, ray.point_at(depth));

        if !self.gaps.0.is_empty() {
            self.take_ceiling(Scale::AT_THE_HORIZON);
            self.blank(0..self.height, Plane::Sky);
        }
        self.strip.sheets[0].spans[first_span..].sort_unstable_by_key(|span| span.first);
    }

    /// Nothing upright is drawn of the cell that the eye is in.
    fn start(&mut self, column: usize, ray: &Ray) {
        let [x, y] = self.view.projection.eye_cell;
        let (cell, plot) = (Cell::new(x, y), *self.plot(Cell::new(x, y)));
        (self.column, self.cover, self.covered) = (column, plot.cover, Scale::AT_THE_EYE);
        (self.outdoors, self.layers, self.sprite_depth) = (plot.cover.area, 0, MAX_DEPTH);
        self.last_top = (KindId::VOID, 0.0);
        self.gaps.0.clear();
        self.gaps.0.push(0..self.height);
        self.ahead.clear();
        for &Slider { corner, kind, top } in self.sliders {
            if let Some((at, exit)) = ray.meet(corner, kind) {
                let place = self.ahead.partition_point(|(other, ..)| other.depth > at.depth);
                self.ahead.insert(place, (at, exit, top));
            }
        }
        if plot.top != Height::FLOOR {
            self.top(self.view.layout.kind_id_at(cell), plot.top, [0.0, ray.exit()], [0; 2]);
        }
        self.underside(cell, plot.lintel, Scale::AT_THE_EYE, ray.exit());
    }

    /// Returns the depth at which it ended.
    fn follow(&mut self, ray: &mut Ray) -> f64 {
        let (level, cells, plots) =
            (self.view.level, self.view.layout.cells, &self.relief.plots[..]);
        loop {
            let cover = self.cover;
            let next = ray.next_stop(|cell| match level.index(cell) {
                Some(index) => (!plots[index].is_empty_under(cover)).then(|| cells[index]),
                None => Some(KindId::VOID),
            });
            let depth = next.as_ref().map_or(MAX_DEPTH, |at| at.depth);
            while let Some((at, exit, top)) = self.ahead.pop_if(|(it, ..)| it.depth < depth) {
                self.slider(at, exit, top);
            }
            let Some(at) = next else { return depth };
            let front = self.front(at);
            self.enter(&front, ray.exit());
            let is_over = self.gaps.end() <= self.row(self.relief.summit, front.scale);
            if is_over || self.layers >= MAX_LAYERS || level.index(at.cell).is_none() {
                return depth;
            }
        }
    }

    #[inline(always)]
    fn plot(&self, cell: Cell) -> &'a Plot {
        self.view.level.index(cell).map_or(&Plot::VOID, |index| &self.relief.plots[index])
    }

    #[inline(always)]
    fn scale(&self, depth: f64) -> Scale {
        let scale = self.view.projection.focal * f64::from(1 << 20) / depth.max(MIN_DEPTH);
        Scale((scale as i64).min(Scale::AT_THE_EYE.0))
    }

    #[inline(always)]
    fn front(&self, at: Crossing) -> Front {
        Front { at, scale: self.scale(at.depth), cover: self.cover }
    }

    /// The first row whose middle is below a height.
    #[inline(always)]
    fn row(&self, height: Height, scale: Scale) -> u32 {
        let above_eye = i64::from(height.0) - i64::from(Height::EYE.0);
        ((self.horizon - above_eye * scale.0) >> 32).max(0).min(self.height.into()) as u32
    }

    #[inline(always)]
    fn enter(&mut self, front: &Front, exit: f64) {
        let (Front { at, scale, cover }, plot) = (front, self.plot(front.at.cell));
        if plot.top >= Height::EYE || plot.cover != *cover || plot.lintel.under != Height::FLOOR {
            self.take_ceiling(*scale);
        }
        self.cover = plot.cover;
        if at.kind == KindId::VOID {
            self.sprite_depth = self.sprite_depth.min(at.depth);
            let top = if cover.is_roofed { Height::STOREY } else { Height::EYE };
            self.wall(front, &WallHit::VOID, top, Height::FLOOR);
        } else if plot.top != Height::FLOOR {
            self.standing_wall(front, plot);
            if self.gaps.0.is_empty() {
                return;
            }
            self.top(at.kind, plot.top, [at.depth, exit], [0; 2]);
        }
        let Lintel { under, over, wall } = plot.lintel;
        if over > under {
            self.masonry(front, wall, under..over);
        }
        if plot.cover.ceiling != cover.ceiling && (plot.cover.is_roofed || cover.is_roofed) {
            let rising = plot.cover.ceiling > cover.ceiling;
            let (low, high) = if rising { (*cover, plot.cover) } else { (plot.cover, *cover) };
            // From outdoors, a house has its own walls' picture.
            let owner = if high.is_roofed { high } else { low };
            let wall = self.relief.facades[usize::from(owner.area)];
            self.masonry(front, wall, low.ceiling..high.ceiling);
        }
        self.underside(at.cell, plot.lintel, *scale, exit);
        if !plot.cover.is_roofed && plot.top == Height::FLOOR {
            self.outdoors = plot.cover.area;
        }
    }

    #[inline(always)]
    fn standing_wall(&mut self, front: &Front, plot: &Plot) {
        let (view, at) = (self.view, &front.at);
        // Within a railing, and behind what is nearer, most faces are hidden.
        if self.gaps.end() <= self.row(plot.top, front.scale) && plot.top < Height::EYE {
            return;
        }
        let hit = view.hit_at(at);
        // A railing of several cells is one long box.
        if self.last_top == (at.kind, at.depth) {
            return;
        }
        let is_framed = || matches!(view.layout.kind_at(at.previous_cell()).form, Form::Door(_));
        if plot.top > Height::STOREY
            && is_framed()
            && let Some(wall) = view.level.kind(at.kind).wall()
        {
            self.wall(front, &hit, Height::STOREY, plot.sunk);
            self.face(front, &view.hit_on(wall, at), Height::STOREY..plot.top, plot.sunk, at.kind);
        } else {
            self.wall(front, &hit, plot.top, plot.sunk);
        }
    }

    fn slider(&mut self, at: Crossing, exit: f64, top: Height) {
        let Some(wall) = self.view.level.kind(at.kind).wall() else { return };
        let front = self.front(at);
        self.take_ceiling(front.scale);
        self.wall(&front, &self.view.hit_on(wall, &at), top, Height::FLOOR);
        let shift = at.corner.map(|place| (place * 65_536.0) as i64 as u16);
        self.top(at.kind, top, [at.depth, exit], shift);
    }

    /// A face that stands on the floor. From a storey high it hides every sprite behind it, however
    /// tall, since the server says nothing of who is there.
    #[inline(always)]
    fn wall(&mut self, front: &Front, hit: &WallHit, top: Height, sunk: Height) {
        if hit.ends_ray {
            self.plane(self.row(Height::FLOOR, front.scale)..u32::MAX, Plane::Floor);
        }
        self.face(front, hit, Height::FLOOR..top, sunk, front.at.kind);
        if hit.ends_ray || hit.hides_sprites {
            if top >= Height::STOREY {
                self.sprite_depth = self.sprite_depth.min(front.at.depth);
            } else {
                self.lines.add(front.at.depth, Veil::Below(self.row(top, front.scale)));
            }
        }
    }

    /// A face that hangs above the floor.
    fn masonry(&mut self, front: &Front, kind: KindId, heights: Range<Height>) {
        let wall = self.view.level.kind(kind).wall();
        let hit = wall.map_or(WallHit::VOID, |wall| self.view.hit_on(wall, &front.at));
        self.lines.add(front.at.depth, Veil::Above(self.row(heights.start, front.scale)));
        self.face(front, &hit, heights, Height::FLOOR, kind);
    }

    fn face(
        &mut self,
        front: &Front,
        hit: &WallHit,
        heights: Range<Height>,
        sunk: Height,
        kind: KindId,
    ) {
        let (view, Front { at, scale, cover }) = (self.view, front);
        let all = self.row(heights.end, *scale)..self.row(heights.start, *scale);
        if let Some(texture) = hit.texture {
            let mut rest = all.clone();
            while let Some(rows) = match texture.opaque {
                true => self.gaps.take(&rest),
                false => self.gaps.find(&rest).map(|(_, rows)| rows),
            } {
                rest.start = rows.end;
                let mut step = at.depth.max(MIN_DEPTH) * self.per_focal;
                let mip = texture.mip(step * step * at.slant);
                let below_horizon = f64::from(rows.start) + 0.5 - view.projection.horizon();
                let mut down = below_horizon * step - 0.5;
                // Rounding must not put the first row above the wall's top, where the picture wraps.
                let highest = lag(mip) - heights.end.walls();
                if down < highest {
                    step -= (highest - down) / (rows.len() - 1).max(1) as f64;
                    down = highest;
                }
                let down = down - sunk.walls();
                let shade = self.shade(front, &rows, view.level.kind(kind).glows);
                let sheet = if texture.opaque { 0 } else { self.add_layer(at.depth) };
                let piece = Piece { rows, mip, across: hit.across, down, step, shade };
                self.strip.sheets[sheet].faces.add(self.column, piece);
            }
        }
        if hit.ends_ray && !hit.texture.is_some_and(|texture| texture.opaque) {
            self.blank(all, cover.plane());
        }
    }

    #[inline(always)]
    fn shade(&self, Front { at, scale, cover }: &Front, rows: &Range<u32>, glows: bool) -> Shade {
        let Some(lighting) = self.view.lighting else { return Shade::NONE };
        // The light in front of the face is that of a room under a roof, or of the inside of a wall.
        let is_over_roof = cover.is_roofed && rows.end <= self.row(cover.ceiling, *scale);
        let is_over_wall = || {
            let top = self.plot(at.previous_cell()).top;
            top >= Height::EYE && rows.end <= self.row(top, *scale)
        };
        if is_over_roof || is_over_wall() {
            let area = if is_over_roof { self.outdoors } else { cover.area };
            let ambient = self.view.level.atmosphere.areas[usize::from(area)].ambient;
            return lighting.ambient_shade(ambient, at.depth, glows);
        }
        lighting.shade(at.in_front(lighting.clearance()), at.depth, glows)
    }

    /// Returns the layer's sheet.
    fn add_layer(&mut self, depth: f64) -> usize {
        self.layers += 1;
        self.last_top = (KindId::VOID, 0.0);
        self.lines.add(depth, Veil::Layer);
        self.strip.sheet(self.layers);
        self.layers
    }

    /// The top of a wall that is below the eye, between two depths.
    #[inline(always)]
    fn top(&mut self, wall: KindId, height: Height, [entry, exit]: [f64; 2], shift: [u16; 2]) {
        if height >= Height::EYE {
            return;
        }
        let Some(texture) = self.view.top_of(wall) else { return };
        let near = if entry > 0.0 { self.scale(entry) } else { Scale::AT_THE_EYE };
        let rows = self.row(height, self.scale(exit))..self.row(height, near);
        let plane = Plane::Top { height, wall, shift };
        if texture.opaque {
            let drop = ((0.5 - height.walls()) * self.view.projection.focal) as f32;
            self.lines.add(entry, Veil::Top { exit: exit as f32, drop });
            return self.plane(rows, plane);
        }
        let goes_on = self.last_top == (wall, entry);
        if let Some((_, Range { start: first, end })) = self.gaps.find(&rows) {
            let (column, layers) = (self.column as u32, self.layers);
            let last = self.strip.sheets[layers].spans.last_mut();
            match last
                .filter(|it| goes_on && (it.column, it.first, it.plane) == (column, end, plane))
            {
                Some(span) => span.first = first,
                None => {
                    let sheet = self.add_layer(entry);
                    self.strip.sheets[sheet].spans.push(Span { column, first, end, plane });
                }
            }
        }
        self.last_top = (wall, exit);
    }

    /// The ceiling of a doorway, from where the ray has this `scale` until it leaves the cell.
    #[inline(always)]
    fn underside(
        &mut self,
        cell: Cell,
        Lintel { under: height, .. }: Lintel,
        scale: Scale,
        exit: f64,
    ) {
        if height == Height::FLOOR {
            return;
        }
        let plane = Plane::Ceiling { height, area: self.view.level.area_id_at(cell) };
        let first = self.row(height, scale);
        // A wall that is sliding out of the doorway hides the rest of it.
        while let Some((at, exit, top)) = self.ahead.pop_if(|(it, ..)| it.depth < exit) {
            self.plane(first..self.row(height, self.scale(at.depth)), plane);
            self.slider(at, exit, top);
        }
        let end = self.row(height, self.scale(exit));
        self.lines.add(exit, Veil::Above(end));
        self.plane(first..end, plane);
    }

    /// Gives the cover its rows, as far as where the ray has this scale.
    #[inline(always)]
    fn take_ceiling(&mut self, scale: Scale) {
        let (cover, since) = (self.cover, std::mem::replace(&mut self.covered, scale));
        if cover.is_roofed {
            self.plane(
                self.row(cover.ceiling, since)..self.row(cover.ceiling, scale),
                cover.plane(),
            );
        }
    }

    /// Fills rows as if the floor and what is `overhead` went on for ever.
    fn blank(&mut self, rows: Range<u32>, overhead: Plane) {
        let horizon = self.row(Height::EYE, Scale::AT_THE_HORIZON);
        self.plane(rows.start..rows.end.min(horizon), overhead);
        self.plane(rows.start.max(horizon)..rows.end, Plane::Floor);
    }

    #[inline(always)]
    fn plane(&mut self, rows: Range<u32>, plane: Plane) {
        while let Some(Range { start: first, end }) = self.gaps.take(&rows) {
            let (column, spans) = (self.column as u32, &mut self.strip.sheets[0].spans);
            match spans.last_mut().filter(|it| it.column == column && it.plane == plane) {
                Some(span) if span.first == end => span.first = first,
                Some(span) if span.end == first => span.end = end,
                _ => spans.push(Span { column, first, end, plane }),
            }
        }
    }
}

impl Cover {
    fn plane(self) -> Plane {
        let Cover { ceiling: height, area, is_roofed } = self;
        if is_roofed { Plane::Ceiling { height, area } } else { Plane::Sky }
    }
}
