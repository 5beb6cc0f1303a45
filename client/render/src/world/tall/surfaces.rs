//! Gives a packet's rows to the surfaces of each cell that it stops at.

use super::fan::{AT_THE_EYE, AT_THE_HORIZON};
use super::front::{Facing, Front};
use super::gaps::Rows;
use super::octet::Octet;
use super::packet::Caster;
use super::runs::Span;
use crate::lanes::LANES;
use crate::relief::{Cover, Height, Lintel, Plot};
use crate::world::backdrop::Plane;
use crate::world::ray::{Crossing, WallHit};
use crate::world::sightlines::Veil;
use cub3d_protocol::level::{Form, KindId};
use cub3d_sim::Cell;
use std::ops::Range;

impl Caster<'_> {
    /// Nothing upright is drawn of the cell that the eye is in.
    pub fn stand_in(&mut self, cell: Cell) {
        let plot = self.plot(cell);
        if plot.top != Height::FLOOR && plot.top < Height::EYE {
            let wall = self.view.layout.kind_id_at(cell);
            self.top(wall, plot.top, [AT_THE_EYE, self.fan.exit(cell)], [0; 2], false);
            self.cross_top(wall, cell);
        }
        if plot.lintel.under != Height::FLOOR {
            self.underside(cell, plot.lintel.under, AT_THE_EYE);
        }
    }

    #[inline(always)]
    pub fn front(&self, at: Crossing) -> Front {
        Front { at, scale: self.fan.entry(&at), cover: self.packet.cover }
    }

    #[inline(always)]
    pub fn enter(&mut self, front: &Front) {
        let (Front { at, scale, cover }, plot) = (front, self.plot(front.at.cell));
        if plot.top >= Height::EYE || plot.cover != *cover || plot.lintel.under != Height::FLOOR {
            self.take_ceiling(*scale);
        }
        self.packet.cover = plot.cover;
        if at.kind == KindId::VOID {
            self.packet.sprite_scale.get_or_insert(*scale);
            let top = if cover.is_roofed { Height::STOREY } else { Height::EYE };
            self.wall(front, &WallHit::VOID, top, Height::FLOOR);
        } else if plot.top != Height::FLOOR {
            // A railing of several cells is one long box.
            let goes_on = self.packet.last_top == Some((at.kind, at.previous_cell()));
            if !goes_on {
                self.standing_wall(front, plot);
            }
            if self.packet.gaps.are_closed() {
                return;
            }
            if plot.top < Height::EYE {
                self.top(at.kind, plot.top, [*scale, self.fan.exit(at.cell)], [0; 2], goes_on);
                self.cross_top(at.kind, at.cell);
            }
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
        if under != Height::FLOOR {
            self.underside(at.cell, under, *scale);
        }
    }

    #[inline(always)]
    fn standing_wall(&mut self, front: &Front, plot: &Plot) {
        let (view, at) = (self.view, &front.at);
        // Within a railing, and behind what is nearer, most faces are hidden.
        if plot.top < Height::EYE && !self.packet.gaps.reach(self.fan.row(plot.top, front.scale)) {
            return;
        }
        let hit = view.hit_at(at);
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

    /// The packet must be of one ray.
    pub fn slider(&mut self, (at, exit, top): (Crossing, f64, Height)) {
        let Some(wall) = self.view.level.kind(at.kind).wall() else { return };
        let front = self.front(at);
        self.take_ceiling(front.scale);
        self.wall(&front, &self.view.hit_on(wall, &at), top, Height::FLOOR);
        if top < Height::EYE {
            let shift = at.corner.map(|place| (place * 65_536.0) as i64 as u16);
            self.top(at.kind, top, [front.scale, self.fan.scale_at(exit)], shift, false);
        }
    }

    /// A face that stands on the floor. From a storey high it hides every sprite behind it, however
    /// tall, since the server says nothing of who is there.
    fn wall(&mut self, front: &Front, hit: &WallHit, top: Height, sunk: Height) {
        if hit.ends_ray {
            let first = self.fan.row(Height::FLOOR, front.scale);
            self.plane(Rows { first, ..self.fan.all_rows() }, Plane::Floor);
        }
        self.face(front, hit, Height::FLOOR..top, sunk, front.at.kind);
        if hit.ends_ray || hit.hides_sprites {
            if top >= Height::STOREY {
                self.packet.sprite_scale.get_or_insert(front.scale);
            } else {
                self.veil(front.scale, self.fan.row(top, front.scale).whole().map(Veil::Below));
            }
        }
    }

    /// A face that hangs above the floor.
    fn masonry(&mut self, front: &Front, kind: KindId, heights: Range<Height>) {
        let wall = self.view.level.kind(kind).wall();
        let hit = wall.map_or(WallHit::VOID, |wall| self.view.hit_on(wall, &front.at));
        self.veil(front.scale, self.fan.row(heights.start, front.scale).whole().map(Veil::Above));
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
        let all = self.fan.upright(&heights, front.scale);
        if let Some(texture) = hit.texture {
            let mut sheet = texture.opaque.then_some(0);
            for gap in self.packet.gaps.indices() {
                let Some(rows) = self.show(gap, &all, texture.opaque) else { continue };
                let sheet = *sheet.get_or_insert_with(|| self.add_layer(front.scale));
                let facing = Facing {
                    view: self.view,
                    fan: &self.fan,
                    front,
                    texture,
                    slid: (front.at.across - hit.across) as f32,
                    sunk,
                    top: heights.end,
                    glows: self.view.level.kind(kind).glows,
                    wall_before: self.plot(front.at.previous_cell()).top,
                    outdoors: self.packet.outdoors,
                };
                self.strip.sheets[sheet].faces.add(self.fan.first_column, facing.piece(rows));
            }
        }
        if hit.ends_ray && !hit.texture.is_some_and(|texture| texture.opaque) {
            self.blank(all, front.cover.plane());
        }
    }

    /// The part of `rows` that shows through a gap. What is opaque fills that.
    #[inline(always)]
    fn show(&mut self, gap: usize, rows: &Rows, opaque: bool) -> Option<Rows> {
        if opaque { self.packet.gaps.take(gap, rows) } else { self.packet.gaps.find(gap, rows) }
    }

    /// Returns the layer's sheet.
    fn add_layer(&mut self, scale: Octet) -> usize {
        self.packet.layers += 1;
        self.packet.last_top = None;
        self.veil(scale, [Veil::Layer; LANES]);
        self.strip.sheet(self.packet.layers);
        self.packet.layers
    }

    #[inline(always)]
    fn veil(&mut self, scale: Octet, veils: [Veil; LANES]) {
        self.veils.push((self.fan.depth(scale), veils));
    }

    /// The top of a wall that is below the eye, between two scales. One that is see-through shares
    /// a layer with the top that it `goes_on` from.
    fn top(
        &mut self,
        wall: KindId,
        height: Height,
        [entry, exit]: [Octet; 2],
        shift: [u16; 2],
        goes_on: bool,
    ) {
        let Some(texture) = self.view.top_of(wall) else { return };
        let (all, plane) =
            (self.fan.level(height, exit, entry), Plane::Top { height, wall, shift });
        if texture.opaque {
            let drop = ((0.5 - height.walls()) * self.view.projection.focal) as f32;
            self.veil(entry, self.fan.depth(exit).0.map(|exit| Veil::Top { exit, drop }));
            return self.plane(all, plane);
        }
        self.packet.top_has_layer &= goes_on;
        for gap in self.packet.gaps.indices() {
            let Some(rows) = self.packet.gaps.find(gap, &all) else { continue };
            if !std::mem::replace(&mut self.packet.top_has_layer, true) {
                self.add_layer(entry);
            }
            self.span(self.packet.layers, rows, plane);
        }
    }

    /// An opaque top hides the faces within its railing, and a see-through one has to be remembered.
    #[inline(always)]
    fn cross_top(&mut self, wall: KindId, cell: Cell) {
        let is_see_through = self.view.top_of(wall).is_some_and(|texture| !texture.opaque);
        self.packet.last_top = is_see_through.then_some((wall, cell));
    }

    /// The ceiling of a doorway, from where the rays have this `scale` until they leave the cell.
    fn underside(&mut self, cell: Cell, height: Height, scale: Octet) {
        let plane = Plane::Ceiling { height, area: self.view.level.area_id_at(cell) };
        // A wall that is sliding out of the doorway hides the rest of it.
        while let Some(&slider @ (at, ..)) = self.ahead.last()
            && at.depth < self.exit_depth()
        {
            self.ahead.pop();
            self.plane(self.fan.level(height, scale, self.fan.entry(&at)), plane);
            self.slider(slider);
        }
        let exit = self.fan.exit(cell);
        let rows = self.fan.level(height, scale, exit);
        self.veil(exit, rows.end.whole().map(Veil::Above));
        self.plane(rows, plane);
    }

    /// Gives the cover its rows, as far as where the rays have this scale.
    #[inline(always)]
    fn take_ceiling(&mut self, scale: Octet) {
        let (cover, since) =
            (self.packet.cover, std::mem::replace(&mut self.packet.covered, scale));
        if cover.is_roofed {
            self.plane(self.fan.level(cover.ceiling, since, scale), cover.plane());
        }
    }

    /// For rays that will meet nothing more.
    pub fn fill_the_rest(&mut self) {
        if !self.packet.gaps.are_closed() {
            self.take_ceiling(AT_THE_HORIZON);
            self.blank(self.fan.all_rows(), Plane::Sky);
        }
    }

    /// Fills rows as if the floor and what is `overhead` went on for ever.
    fn blank(&mut self, rows: Rows, overhead: Plane) {
        let horizon = self.fan.row(Height::EYE, AT_THE_HORIZON);
        self.plane(Rows { end: rows.end.min(horizon), ..rows }, overhead);
        self.plane(Rows { first: rows.first.max(horizon), ..rows }, Plane::Floor);
    }

    fn plane(&mut self, all: Rows, plane: Plane) {
        for gap in self.packet.gaps.indices() {
            if let Some(rows) = self.packet.gaps.take(gap, &all) {
                self.span(0, rows, plane);
            }
        }
    }

    #[inline(always)]
    fn span(&mut self, sheet: usize, rows: Rows, plane: Plane) {
        let (first, end, spans) = (rows.first.whole(), rows.end.whole(), &mut self.spans);
        match spans.last_mut().filter(|(its, span)| (*its, span.plane) == (sheet, plane)) {
            Some((_, span)) if span.first == end => span.first = first,
            Some((_, span)) if span.end == first => span.end = end,
            _ => spans.push((sheet, Span { first, end, plane })),
        }
    }
}

impl Cover {
    fn plane(self) -> Plane {
        let Cover { ceiling: height, area, is_roofed } = self;
        if is_roofed { Plane::Ceiling { height, area } } else { Plane::Sky }
    }
}
