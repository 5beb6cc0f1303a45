//! A plain renderer, which the tuned one must agree with.
//!
//! It lists every surface of a map, and for each pixel sorts those that its ray meets. It knows
//! only maps whose walls each touch a room, and whose pictures are 2 by 2.

use cub3d_protocol::level::{Form, Kind, Level};
use cub3d_render::{Camera, Change, Scene};
use cub3d_sim::Cell;

/// Red, green and blue from 0 to 255, already multiplied by the last, which is opacity from 0 to 1.
pub type Colour = [f64; 4];
pub type Picture = [[Colour; 2]; 2];

pub struct Pictures<'a> {
    pub of_kind: &'a dyn Fn(&Kind) -> Picture,
    /// The floor and the ceiling of the area with this number.
    pub of_area: &'a dyn Fn(u8) -> [Picture; 2],
    pub sky: Colour,
}

/// It is seen only from the side on which `left` is to the left.
struct Upright {
    left: [f64; 2],
    right: [f64; 2],
    heights: [f64; 2],
    /// How far the picture has moved to the right, and down.
    shift: [f64; 2],
    picture: Picture,
}

/// A level square.
struct Flat {
    corner: [f64; 2],
    height: f64,
    picture: Picture,
}

#[derive(Clone, Copy)]
struct Cover {
    ceiling: f64,
    area: u8,
    is_roofed: bool,
}

pub struct Model<'a> {
    level: &'a Level,
    pictures: Pictures<'a>,
    uprights: Vec<Upright>,
    flats: Vec<Flat>,
    /// Each prop's place, height and picture.
    props: Vec<([f64; 2], f64, Picture)>,
}

fn corner(cell: Cell) -> [f64; 2] {
    [cell.x.into(), cell.y.into()]
}

/// The left and right ends of a square's sides, in the order of `Cell::neighbours`.
fn sides([x, y]: [f64; 2]) -> [[[f64; 2]; 2]; 4] {
    let [nw, ne, sw, se] = [[x, y], [x + 1.0, y], [x, y + 1.0], [x + 1.0, y + 1.0]];
    [[se, ne], [sw, se], [nw, sw], [ne, nw]]
}

fn is_room(kind: &Kind) -> bool {
    matches!(kind.form, Form::Floor | Form::Billboard(_))
        || kind.wall().is_some_and(|it| it.is_low())
}

fn is_masonry(kind: &Kind) -> bool {
    kind.wall().is_some_and(|it| !it.is_low() && it.movement.is_none() && !it.transparency.always)
}

fn is_opening(kind: &Kind) -> bool {
    kind.door().is_some() || kind.wall().is_some_and(|it| it.height.is_none() && !is_masonry(kind))
}

impl<'a> Model<'a> {
    pub fn new(level: &'a Level, scene: &Scene, pictures: Pictures<'a>) -> Model<'a> {
        let (uprights, flats, props) = (Vec::new(), Vec::new(), Vec::new());
        let mut model = Model { level, pictures, uprights, flats, props };
        // Of two surfaces in one place, the first is in front.
        for cell in model.cells(0) {
            model.add_contents(cell, scene);
        }
        model.cells(0).for_each(|cell| model.add_lintel(cell));
        model.cells(1).for_each(|cell| model.add_room(cell));
        model
    }

    fn cells(&self, margin: i32) -> impl Iterator<Item = Cell> + use<> {
        let [columns, rows] =
            [self.level.width, self.level.height].map(|it| -margin..i32::from(it) + margin);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    fn own_cover(&self, cell: Cell) -> Cover {
        let (it, area) = (self.level.area_at(cell), self.level.area_id_at(cell));
        Cover { ceiling: it.ceiling_height.into(), area, is_roofed: !it.open }
    }

    fn rooms(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cover> {
        let rooms = cells.into_iter().filter(|it| is_room(self.level.kind_at(*it)));
        rooms.map(|it| self.own_cover(it)).collect()
    }

    /// The rooms beside a wall, or else those at its corners.
    fn rooms_beside(&self, cell: Cell) -> Vec<Cover> {
        let beside = Some(self.rooms(cell.neighbours())).filter(|it| !it.is_empty());
        beside.unwrap_or_else(|| self.rooms(cell.around(1)))
    }

    fn lowest_ceiling(&self, cell: Cell) -> f64 {
        self.rooms_beside(cell).iter().map(|it| it.ceiling).fold(f64::MAX, f64::min)
    }

    fn cover(&self, cell: Cell) -> Cover {
        let (kind, rooms) = (self.level.kind_at(cell), self.rooms_beside(cell));
        if kind.form == Form::Void {
            Cover { ceiling: 1.0, area: 0, is_roofed: false }
        } else if is_room(kind) {
            self.own_cover(cell)
        } else if rooms.iter().any(|it| !it.is_roofed) {
            Cover { ceiling: self.lowest_ceiling(cell), area: 0, is_roofed: false }
        } else {
            rooms.into_iter().reduce(|a, b| if b.ceiling > a.ceiling { b } else { a }).unwrap()
        }
    }

    fn top(&self, cell: Cell) -> f64 {
        let kind = self.level.kind_at(cell);
        match kind.wall().map(|wall| wall.height) {
            None => 1.0,
            Some(Some(height)) => height.into(),
            Some(None) if is_opening(kind) => self.lowest_ceiling(cell),
            Some(None) => {
                self.rooms(cell.around(1)).iter().map(|it| it.ceiling).fold(0.0, f64::max)
            }
        }
    }

    fn add_contents(&mut self, cell: Cell, scene: &Scene) {
        let (mut kind, mut corner) = (self.level.kind_at(cell), corner(cell));
        let (mut top, mut shift) = (self.top(cell), [0.0; 2]);
        match scene.changes.iter().find(|it| it.0 == cell).map(|it| it.1) {
            Some(Change::Switched) => kind = self.level.kind(kind.switched.unwrap()),
            Some(Change::Sunk(share)) => (top, shift[1]) = (top * (1.0 - share), top * share),
            Some(Change::Slid { east, south }) => corner = [corner[0] + east, corner[1] + south],
            None => {}
        }
        if let Some((_, openness)) = scene.doors.iter().find(|it| it.0 == cell) {
            shift[0] = *openness;
        }
        if kind.form == Form::Floor || top == 0.0 {
            return;
        }
        let picture = (self.pictures.of_kind)(kind);
        if let Form::Billboard(look) = &kind.form {
            return self.props.push((
                corner.map(|it| it + 0.5),
                look.height.unwrap().into(),
                picture,
            ));
        }
        for ([left, right], beside) in sides(corner).into_iter().zip(cell.neighbours()) {
            // A low wall of several cells is one long box.
            if !kind.wall().is_some_and(|it| it.is_low()) || self.level.kind_at(beside) != kind {
                self.uprights.push(Upright { left, right, heights: [0.0, top], shift, picture });
            }
        }
        if top < 0.5 {
            self.flats.push(Flat { corner, height: top, picture });
        }
    }

    fn add_lintel(&mut self, cell: Cell) {
        if !is_opening(self.level.kind_at(cell)) {
            return;
        }
        let flanks = cell.neighbours().into_iter().filter(|it| is_masonry(self.level.kind_at(*it)));
        let flanks = flanks.map(|it| (self.top(it), self.level.kind_id_at(it)));
        let lowest = flanks.filter(|it| it.0 >= 1.0).reduce(|a, b| if b < a { b } else { a });
        let (under, own) = (self.top(cell), self.own_cover(cell));
        let lintel = lowest.filter(|(over, _)| *over > under);
        if let Some((over, wall)) = lintel {
            let (heights, picture) =
                ([under, over], (self.pictures.of_kind)(self.level.kind(wall)));
            let upright =
                |[left, right]: [_; 2]| Upright { left, right, heights, shift: [0.0; 2], picture };
            self.uprights.extend(sides(corner(cell)).map(upright));
        }
        if lintel.is_some() || (own.is_roofed && under >= self.lowest_ceiling(cell)) {
            let [_, picture] = (self.pictures.of_area)(own.area);
            self.flats.push(Flat { corner: corner(cell), height: under, picture });
        }
    }

    /// Its floor, its roof, and the walls between its ceiling and its neighbours'.
    fn add_room(&mut self, cell: Cell) {
        let (cover, corner) = (self.cover(cell), corner(cell));
        let [picture, _] = (self.pictures.of_area)(self.level.area_id_at(cell));
        self.flats.push(Flat { corner, height: 0.0, picture });
        if cover.is_roofed {
            let [_, picture] = (self.pictures.of_area)(cover.area);
            self.flats.push(Flat { corner, height: cover.ceiling, picture });
        }
        for ([left, right], beside) in sides(corner).into_iter().zip(cell.neighbours()) {
            let other = self.cover(beside);
            let (low, high) =
                if other.ceiling < cover.ceiling { (other, cover) } else { (cover, other) };
            if low.ceiling < high.ceiling && (low.is_roofed || high.is_roofed) {
                let picture =
                    self.commonest_wall(if high.is_roofed { high.area } else { low.area });
                let heights = [low.ceiling, high.ceiling];
                self.uprights.push(Upright { left, right, heights, shift: [0.0; 2], picture });
            }
        }
    }

    fn commonest_wall(&self, area: u8) -> Picture {
        let count = |kind: &&Kind| {
            let cells = || self.cells(0).filter(|it| std::ptr::eq(self.level.kind_at(*it), *kind));
            let rooms = self.rooms(cells().flat_map(Cell::neighbours));
            (rooms.iter().filter(|it| it.area == area).count(), cells().count())
        };
        let walls = self.level.kinds.iter().rev().filter(|kind| is_masonry(kind));
        (self.pictures.of_kind)(walls.max_by_key(count).unwrap())
    }

    /// The colour at a place in a view of 4:3 or narrower, in pixels. None where half a picture
    /// falls within a pixel, since the tuned renderer blurs that.
    pub fn pixel(&self, camera: &Camera, size: [usize; 2], [x, y]: [f64; 2]) -> Option<Colour> {
        let focal = size[0] as f64 / 2.0 / (camera.fov_degrees / 2.0).to_radians().tan();
        let horizon =
            size[1] as f64 / 2.0 + (camera.pitch_degrees.to_radians().tan() * focal).round();
        let (aside, rise) = ((x - size[0] as f64 / 2.0) / focal, (horizon - y) / focal);
        let (sin, cos) = camera.yaw_degrees.to_radians().sin_cos();
        let way = [cos - sin * aside, sin + cos * aside];
        let from_eye = |[x, y]: [f64; 2]| [x - camera.x, y - camera.y];
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let within = |it: f64| (0.0..1.0).contains(&it);

        // Each with its depth, its picture, the place on that, and the share of it in one pixel.
        let mut hits: Vec<(f64, &Picture, [f64; 2], f64)> = Vec::new();
        for Upright { left, right, heights, shift, picture } in &self.uprights {
            let along = [right[0] - left[0], right[1] - left[1]];
            let facing = cross(way, along);
            let depth = cross(from_eye(*left), along) / facing;
            let (across, height) = (cross(from_eye(*left), way) / facing, 0.5 + rise * depth);
            let is_met =
                within(across) && across >= shift[0] && heights[0] < height && height <= heights[1];
            if facing > 0.0 && is_met {
                let place = [across - shift[0], (-height - shift[1]).rem_euclid(1.0)];
                hits.push((depth, picture, place, (depth / focal).powi(2) / facing));
            }
        }
        for Flat { corner, height, picture } in &self.flats {
            let (depth, corner) = ((height - 0.5) / rise, from_eye(*corner));
            let place = [way[0] * depth - corner[0], way[1] * depth - corner[1]];
            if within(place[0]) && within(place[1]) {
                hits.push((depth, picture, place, (depth / focal).powi(2) / rise.abs()));
            }
        }
        for (place, size, picture) in &self.props {
            let [east, south] = from_eye(*place);
            let (depth, right) = (east * cos + south * sin, south * cos - east * sin);
            let place = [(aside * depth - right) / size + 0.5, 1.0 - (0.5 + rise * depth) / size];
            if depth >= 0.05 && within(place[0]) && within(place[1]) {
                hits.push((depth, picture, place, (depth / focal / size).powi(2)));
            }
        }
        hits.retain(|hit| hit.0 > 0.0);
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut seen = [0.0; 4];
        for (depth, picture, [across, down], share) in hits {
            if seen[3] < 1.0 && share > 0.45 {
                return None;
            }
            let texel = picture[usize::from(down >= 0.5)][usize::from(across >= 0.5)];
            seen = behind(seen, self.fogged(texel, depth));
        }
        Some(behind(seen, self.pictures.sky))
    }

    fn fogged(&self, texel: Colour, depth: f64) -> Colour {
        let Some(fog) = self.level.atmosphere.fog else { return texel };
        let far = (depth / f64::from(fog.distance)).min(1.0);
        let thickness = far * far * (3.0 - 2.0 * far);
        let haze = [fog.colour.0.into(), fog.colour.1.into(), fog.colour.2.into(), 1.0];
        std::array::from_fn(|it| texel[it] + (haze[it] * texel[3] - texel[it]) * thickness)
    }
}

fn behind(near: Colour, far: Colour) -> Colour {
    std::array::from_fn(|part| near[part] + far[part] * (1.0 - near[3]))
}
