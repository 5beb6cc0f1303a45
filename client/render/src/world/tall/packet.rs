//! Walks the rays of up to eight neighbouring columns together, as one packet.
//!
//! If its first and last ray stop at the same face, so does every ray between them, since no cell
//! is narrow enough to hide there. So only those two walk the grid. Where they part, the packet
//! is split, and each part goes on alone.

use super::TallStrip;
use super::fan::{AT_THE_EYE, Fan};
use super::gaps::Gaps;
use super::octet::Octet;
use super::runs::Span;
use crate::lanes::LANES;
use crate::relief::{Cover, Height, Plot, Relief};
use crate::scene::ViewContext;
use crate::stage::Slider;
use crate::world::ray::{Crossing, MAX_DEPTH, MAX_LAYERS, Ray};
use crate::world::sightlines::{Sightlines, Veil};
use cub3d_protocol::level::KindId;
use cub3d_sim::Cell;
use std::ops::Range;

/// No two places in one cell differ by this much in depth.
const CELL_DEPTH: f64 = 1.5;

/// Some rays that have met the same faces so far.
#[derive(Clone, Default)]
pub struct Packet {
    /// Which of the fan's rays they are.
    lanes: Range<usize>,
    /// The last cell at which they stopped.
    cell: Cell,
    pub gaps: Gaps,
    pub cover: Cover,
    /// The scale as far as which the cover has been given its rows.
    pub covered: Octet,
    /// The last area under the sky that they crossed. Its light falls on what shows over a roof.
    pub outdoors: u8,
    pub layers: usize,
    /// The see-through wall whose top they have just crossed, and whether that has a layer yet.
    pub last_top: Option<(KindId, Cell)>,
    pub top_has_layer: bool,
    /// The scale past which no sprite shows, once that is known.
    pub sprite_scale: Option<Octet>,
}

/// What a packet can still see. Over a wall that is above the eye, it sees ever less.
#[derive(Clone, Copy)]
struct Outlook {
    /// How much its lowest line of sight climbs in each cell of depth, in walls.
    climb: f64,
    /// Until something has hidden all sprites, what would do so counts even where it does not show.
    sees_sprites: bool,
    /// The depth past which nothing can show.
    end: f64,
}

impl Outlook {
    /// Whether every ray passes over a cell's wall, which one of them reaches at this depth.
    #[inline(always)]
    fn overlooks(self, kind: KindId, top: Height, depth: f64) -> bool {
        let hides_sprites = self.sees_sprites && (top >= Height::STOREY || kind == KindId::VOID);
        top.walls() < 0.5 + self.climb * (depth - CELL_DEPTH) && !hides_sprites
    }
}

pub struct Caster<'a> {
    pub view: &'a ViewContext<'a>,
    pub relief: &'a Relief,
    pub strip: &'a mut TallStrip,
    pub fan: Fan,
    pub packet: Packet,
    /// The sliding walls that are still ahead, the furthest first, each with the depth of its exit.
    pub ahead: Vec<(Crossing, f64, Height)>,
    /// What the packet has met: spans with their sheets, and veils with their depths.
    pub spans: Vec<(usize, Span)>,
    pub veils: Vec<(Octet, [Veil; LANES])>,
    /// The parts that were split off to its right, the nearest last, each with the number of spans
    /// and of veils that it shares.
    waiting: Vec<(Packet, usize, usize)>,
}

impl<'a> Caster<'a> {
    pub fn new(view: &'a ViewContext<'a>, relief: &'a Relief, strip: &'a mut TallStrip) -> Self {
        Caster {
            view,
            relief,
            strip,
            fan: Fan::new(&view.projection, 0),
            packet: Packet::default(),
            ahead: Vec::new(),
            spans: Vec::new(),
            veils: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Casts at most eight columns.
    pub fn cast(&mut self, columns: Range<usize>, sliders: &[Slider], lines: &mut Sightlines) {
        self.fan = Fan::new(&self.view.projection, columns.start);
        // A sliding wall is off the grid, so a ray that may meet one goes alone.
        let meets = |lane, it: &Slider| self.ray(lane).meet(it.corner, it.kind).is_some();
        let are_alone = sliders.iter().any(|it| (0..columns.len()).any(|lane| meets(lane, it)));
        let (size, sliders) = if are_alone { (1, sliders) } else { (columns.len(), &[][..]) };
        for first in (0..columns.len()).step_by(size) {
            self.start(first..first + size, sliders);
            loop {
                self.follow();
                self.finish(lines);
                let Some((next, spans, veils)) = self.waiting.pop() else { break };
                self.packet = next;
                self.spans.truncate(spans);
                self.veils.truncate(veils);
            }
        }
    }

    #[inline(always)]
    fn ray(&self, lane: usize) -> Ray {
        Ray::new(&self.view.projection, self.fan.first_column + lane)
    }

    /// A ray that has come as far as the packet has.
    #[inline(always)]
    fn resume(&self, lane: usize) -> Ray {
        self.ray(lane).resumed_in(self.packet.cell)
    }

    /// The depth at which the first ray leaves the packet's cell.
    pub fn exit_depth(&self) -> f64 {
        self.resume(self.packet.lanes.start).exit()
    }

    fn start(&mut self, lanes: Range<usize>, sliders: &[Slider]) {
        self.ahead.clear();
        self.spans.clear();
        self.veils.clear();
        for &Slider { corner, kind, top } in sliders {
            if let Some((at, exit)) = self.ray(lanes.start).meet(corner, kind) {
                let place = self.ahead.partition_point(|(other, ..)| other.depth > at.depth);
                self.ahead.insert(place, (at, exit, top));
            }
        }
        let [x, y] = self.view.projection.eye_cell;
        let (cell, cover) = (Cell::new(x, y), self.plot(Cell::new(x, y)).cover);
        let mut gaps = std::mem::take(&mut self.packet.gaps);
        gaps.open(self.fan.all_rows());
        if lanes.len() < LANES {
            gaps.keep(&lanes);
        }
        let (covered, outdoors) = (AT_THE_EYE, cover.area);
        self.packet = Packet { lanes, cell, gaps, cover, covered, outdoors, ..Packet::default() };
        self.stand_in(cell);
    }

    fn follow(&mut self) {
        let lanes = &self.packet.lanes;
        let (mut first, mut last) = (self.resume(lanes.start), self.resume(lanes.end - 1));
        loop {
            let outlook = self.outlook();
            let next = self.next_stop(&mut first, outlook);
            if self.packet.lanes.len() > 1 && !self.stops_alike(&mut last, outlook, &next) {
                self.split(outlook, &next);
                if let Some(at) = &next {
                    last = self.ray(self.packet.lanes.end - 1).resumed_in(at.cell);
                }
            }
            let depth = next.as_ref().map_or(MAX_DEPTH, |at| at.depth);
            while let Some(slider) = self.ahead.pop_if(|(it, ..)| it.depth < depth) {
                self.slider(slider);
            }
            let Some(at) = next else { return };
            // The rays may have passed from one open area to another without stopping.
            let before = self.plot(at.previous_cell());
            self.packet.cover = before.cover;
            if !before.cover.is_roofed && before.top == Height::FLOOR {
                self.packet.outdoors = before.cover.area;
            }
            let front = self.front(at);
            self.packet.cell = at.cell;
            self.enter(&front);
            let sees_sprites = self.packet.sprite_scale.is_none();
            let summit = if sees_sprites { self.relief.sprite_summit } else { self.relief.summit };
            let is_over = !self.packet.gaps.reach(self.fan.row(summit, front.scale));
            let is_outside = self.view.level.index(at.cell).is_none();
            if is_over || is_outside || self.packet.layers >= MAX_LAYERS {
                self.packet.sprite_scale.get_or_insert(front.scale);
                return;
            }
        }
    }

    /// None while the floor may still show.
    #[inline(always)]
    fn outlook(&self) -> Option<Outlook> {
        let projection = &self.view.projection;
        let drop = f64::from(self.packet.gaps.end()) - projection.horizon();
        (drop <= 0.0).then(|| {
            let climb = drop.abs() / projection.focal;
            let sees_sprites = self.packet.sprite_scale.is_none();
            let over_all = (self.relief.summit.walls() - 0.5) / climb + CELL_DEPTH;
            let end = if sees_sprites { MAX_DEPTH } else { over_all.min(MAX_DEPTH) };
            Outlook { climb, sees_sprites, end }
        })
    }

    /// Walks a ray on to the next cell that may show.
    #[inline(always)]
    fn next_stop(&self, ray: &mut Ray, outlook: Option<Outlook>) -> Option<Crossing> {
        let (level, cells, cover) = (self.view.level, self.view.layout.cells, self.packet.cover);
        let plots = &self.relief.plots[..];
        ray.next_stop_before(outlook.map_or(MAX_DEPTH, |it| it.end), |cell, depth| {
            let Some(index) = level.index(cell) else { return Some(KindId::VOID) };
            let plot = &plots[index];
            let is_hidden = |it: Outlook| it.overlooks(cells[index], plot.top, depth);
            let passes = plot.is_clear_above(cover)
                && (plot.top == Height::FLOOR || outlook.is_some_and(is_hidden));
            (!passes).then(|| cells[index])
        })
    }

    /// Walks a ray on, and tells whether it and all before it meet what the first did.
    #[inline(always)]
    fn stops_alike(
        &self,
        ray: &mut Ray,
        outlook: Option<Outlook>,
        first: &Option<Crossing>,
    ) -> bool {
        match (&self.next_stop(ray, outlook), first) {
            (Some(a), Some(b)) if (a.cell, a.face) == (b.cell, b.face) => {
                let is_door = self.view.level.kind(a.kind).door().is_some();
                let openness = if is_door { self.view.openness(a.cell) } else { 0.0 };
                (a.across < openness) == (b.across < openness)
            }
            // In a small view, rays that meet nothing can end more than a cell apart.
            (None, None) => {
                let depth = outlook.map_or(MAX_DEPTH, |it| it.end);
                depth * (LANES - 1) as f64 <= self.view.projection.focal
            }
            _ => false,
        }
    }

    /// Leaves for later the rays that do not stop where the first does, as the last did not.
    #[inline(never)]
    fn split(&mut self, outlook: Option<Outlook>, first: &Option<Crossing>) {
        let (mut alike, mut unlike) = (self.packet.lanes.start, self.packet.lanes.end - 1);
        while alike + 1 < unlike {
            let middle = alike.midpoint(unlike);
            match self.stops_alike(&mut self.resume(middle), outlook, first) {
                true => alike = middle,
                false => unlike = middle,
            }
        }
        let (mut right, left) = (self.packet.clone(), &mut self.packet);
        (left.lanes.end, right.lanes.start) = (unlike, unlike);
        left.gaps.keep(&left.lanes);
        right.gaps.keep(&right.lanes);
        self.waiting.push((right, self.spans.len(), self.veils.len()));
    }

    /// Hands over what the packet met, which must be done from left to right.
    fn finish(&mut self, lines: &mut Sightlines) {
        self.fill_the_rest();
        let Packet { lanes, sprite_scale, .. } = &self.packet;
        let depths = sprite_scale.map_or((MAX_DEPTH as f32).into(), |it| self.fan.depth(it));
        for lane in lanes.clone() {
            self.veils.iter().for_each(|(at, veil)| lines.add(at.0[lane].into(), veil[lane]));
            let depth = depths.0[lane].into();
            lines.end_column(depth, self.fan.point(lane, depth));
        }
        let columns = self.fan.first_column + lanes.start..self.fan.first_column + lanes.end;
        for (sheet, span) in &self.spans {
            self.strip.sheet(*sheet).planes.add(&columns, span);
        }
    }

    #[inline(always)]
    pub fn plot(&self, cell: Cell) -> &'a Plot {
        self.view.level.index(cell).map_or(&Plot::VOID, |index| &self.relief.plots[index])
    }
}
