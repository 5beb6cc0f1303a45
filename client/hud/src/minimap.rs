//! The level from above, north up: small in a corner, or filling the view.

use crate::state::{HudContext, HudState};
use crate::ui::Ui;
use cub3d_protocol::level::{Controller, Form, KindId};
use cub3d_render::{Canvas, Change, Mask, Posture, Rect, Rgba, Subject, palette};
use cub3d_sim::{Cell, HITBOX, Point};
use std::collections::BTreeMap;

const FLOOR: Rgba = Rgba(24, 62, 88, 225);
/// The void, and what has not been seen.
const UNSEEN: Rgba = Rgba(5, 10, 18, 200);
const WALL: Rgba = Rgba(120, 176, 200, 255);
/// The large map draws a wall as this, with a line of `WALL` where it has a face.
const ROCK: Rgba = Rgba(11, 22, 34, 235);
const SEAM: Rgba = Rgba(120, 176, 200, 28);
const RAILING: Rgba = Rgba(0x9A, 0x80, 0x58, 255);
const DOOR: Rgba = Rgba(150, 140, 255, 255);
const ELEVATOR: Rgba = Rgba(90, 235, 150, 255);
const PLAYER: Rgba = Rgba(0xFF, 0, 0, 255);
const LOCKED: Rgba = palette::WARNING;
const ENEMY: Rgba = Rgba(255, 120, 90, 255);
const PICKUP: Rgba = palette::TEXT;
const OTHER: Rgba = Rgba(70, 112, 138, 255);
const LEGEND: [(Rgba, &str); 5] = [
    (DOOR, "Door"),
    (LOCKED, "Needs a key"),
    (ELEVATOR, "Elevator"),
    (PICKUP, "Item"),
    (ENEMY, "Enemy"),
];
/// The map's distance in pixels from the view's corner.
const MARGIN: i32 = 10;
/// At the default zoom the small map shows a fifth of the level, but no fewer and no more rows
/// of cells than these, so that it is of use in a tiny level and in a huge one.
const ROWS_SHOWN: (f64, f64) = (12.0, 48.0);
/// With cells smaller than this many pixels, props would hide the walls.
const SMALLEST_CELL_WITH_PROPS: f64 = 4.0;
/// With smaller cells, there is no room for a wall's outline, so it is filled.
const SMALLEST_OUTLINED_CELL: f64 = 6.0;

/// Where the level falls on the map's pixels.
struct MapTransform {
    /// The place in the level at the upper left corner.
    origin: [f64; 2],
    cell_pixels: f64,
}

impl MapTransform {
    fn new(view: &HudContext, size: Rect) -> MapTransform {
        let pixels = [size.width, size.height].map(f64::from);
        let cells = [view.level.width, view.level.height].map(f64::from);
        let whole_level = (pixels[0] / cells[0]).min(pixels[1] / cells[1]);
        let unzoomed = if view.state.large_map {
            whole_level
        } else {
            let rows = pixels[1] / (whole_level * HudState::DEFAULT_MAP_ZOOM);
            pixels[1] / rows.clamp(ROWS_SHOWN.0, ROWS_SHOWN.1)
        };
        let zoom = (view.state.map_zoom / HudState::DEFAULT_MAP_ZOOM).clamp(1e-3, 1e3);
        let cell_pixels = unzoomed * zoom;
        let origin = [0, 1].map(|axis| {
            let shown = pixels[axis] / cell_pixels;
            let centred = [view.camera.x, view.camera.y][axis] - shown / 2.0;
            // The large map keeps as much of the level in sight as it can.
            let spare = cells[axis] - shown;
            match view.state.large_map {
                true if spare > 0.0 => centred.clamp(0.0, spare),
                true => spare / 2.0,
                false => centred,
            }
        });
        MapTransform { origin, cell_pixels }
    }

    fn cell(&self, axis: usize, pixel: i32) -> i32 {
        (self.origin[axis] + (f64::from(pixel) + 0.5) / self.cell_pixels).floor() as i32
    }

    /// The pixels that `cell` gives to a cell.
    fn area(&self, cell: Cell) -> Rect {
        let edge = |axis: usize, cell: i32| {
            ((f64::from(cell) - self.origin[axis]) * self.cell_pixels - 0.5).ceil() as i32
        };
        let (x, y) = (edge(0, cell.x), edge(1, cell.y));
        Rect::new(x, y, edge(0, cell.x + 1) - x, edge(1, cell.y + 1) - y)
    }

    /// A square of `side` pixels round a place in the level.
    fn square(&self, place: [f64; 2], side: i32) -> Rect {
        let [x, y] = [0, 1].map(|axis| {
            ((place[axis] - self.origin[axis]) * self.cell_pixels - f64::from(side) / 2.0) as i32
        });
        Rect::new(x, y, side, side)
    }
}

pub fn draw(ui: &mut Ui, view: &HudContext) {
    let Rect { width, height, .. } = ui.bounds;
    let place = if view.state.large_map {
        frame(ui, view)
    } else {
        // A quarter each way, unless that would be a sliver.
        let (across, down) = (width.min(2 * height) / 4, height.min(width) / 4);
        let top = if ui.is_upright() { ui.ceiling() } else { MARGIN };
        Rect::new(width - across - MARGIN, top, across, down)
    };
    let (border, smallest_mark, arrow_side) = (ui.px(1), ui.px(3), ui.px(13));
    let canvas = &mut ui.canvas.view(place);
    if canvas.bounds().width == 0 {
        return;
    }
    let transform = MapTransform::new(view, canvas.bounds());
    let known = &Known::of(view);
    let is_outlined = view.state.large_map && transform.cell_pixels >= SMALLEST_OUTLINED_CELL;
    cells(canvas, known, &transform, if is_outlined { ROCK } else { WALL });
    if is_outlined {
        outlines(canvas, known, &transform, border);
    }
    let mark = ((HITBOX.cells() * transform.cell_pixels) as i32).max(smallest_mark);
    if transform.cell_pixels >= SMALLEST_CELL_WITH_PROPS {
        props(canvas, known, &transform, mark);
    }
    for (index, figure) in view.scene.figures.iter().enumerate() {
        let is_effect = matches!(figure.subject, Subject::Effect { .. } | Subject::Carried { .. });
        let cell = Point::from_cells(figure.x, figure.y).cell();
        let is_hidden = view.scene.chart.is_some() && known.at(cell) == KindId::VOID;
        if Some(index) != view.camera.own_figure && !is_effect && !is_hidden {
            let square = transform.square([figure.x, figure.y], mark);
            canvas.fill(square, mark_colour(view, figure.subject));
        }
    }
    if !view.state.large_map {
        canvas.outline(canvas.bounds(), border, OTHER);
    }
    waypoints(ui, view, &transform, place);
    let square = transform.square([view.camera.x, view.camera.y], arrow_side);
    arrow(&mut ui.canvas.view(place), square, view.camera.yaw_degrees);
}

/// Draws the large map's title and legend, and returns the room between them.
fn frame(ui: &mut Ui, view: &HudContext) -> Rect {
    let (whole, bar, gap) = (ui.bounds.inset(MARGIN), ui.px(20), ui.px(7));
    let [top, bottom] = [whole.y, whole.bottom() - bar].map(|y| Rect { y, height: bar, ..whole });
    [top, bottom].into_iter().for_each(|it| ui.canvas.fill(it, Rgba(ROCK.0, ROCK.1, ROCK.2, 255)));
    let (title, label) = (ui.style(11, palette::ACCENT), ui.style(8, palette::DIM));
    let name = view.level.title.as_ref().unwrap_or(&view.level.name);
    ui.fitted((top.x + gap, top.y + (bar - title.size) / 2), top.width - 2 * gap, name, title);
    let mut x = bottom.x + gap;
    for (colour, word) in LEGEND {
        let end = x + 2 * gap + ui.width(word, label);
        if end > bottom.right() {
            break;
        }
        ui.canvas.fill(Rect::new(x, bottom.y + (bar - gap) / 2, gap, gap), colour);
        ui.text((x + 3 * gap / 2, bottom.y + (bar - label.size) / 2), word, label);
        x = end + gap;
    }
    Rect { y: top.bottom(), height: whole.height - 2 * bar, ..whole }
}

/// One that lies beyond the map's edge waits there.
fn waypoints(ui: &mut Ui, view: &HudContext, transform: &MapTransform, map: Rect) {
    let side = ui.px(if view.state.large_map { 16 } else { 11 });
    for waypoint in view.state.waypoints {
        let square = transform.square([waypoint.x, waypoint.y], side);
        let x = map.x + square.x.min(map.width - side).max(0);
        let y = map.y + square.y.min(map.height - side).max(0);
        waypoint.draw_symbol(ui, Rect { x, y, ..square });
    }
}

fn cell_colour(form: &Form) -> Rgba {
    match form {
        Form::Void => UNSEEN,
        Form::Wall(wall) if wall.is_low() => RAILING,
        Form::Wall(_) => WALL,
        Form::Door(door) if door.secret => WALL,
        Form::Door(door) if door.key.is_some() => LOCKED,
        Form::Door(_) => DOOR,
        Form::Elevator(_) => ELEVATOR,
        _ => FLOOR,
    }
}

/// Draws the faces of walls, and the seams between the floor's cells.
fn outlines(canvas: &mut Canvas, known: &Known, transform: &MapTransform, line: i32) {
    let (level, Rect { width, height, .. }) = (known.view.level, canvas.bounds());
    let colour = |cell| cell_colour(&level.kind(known.at(cell)).form);
    for y in transform.cell(1, 0)..=transform.cell(1, height) {
        for x in transform.cell(0, 0)..=transform.cell(0, width) {
            let cell = Cell::new(x, y);
            if [WALL, UNSEEN].contains(&colour(cell)) {
                continue;
            }
            let area = transform.area(cell);
            canvas.fill(Rect { width: 1, ..area }, SEAM);
            canvas.fill(Rect { height: 1, ..area }, SEAM);
            let faces = [
                (cell.offset(-1, 0), Rect { width: line, ..area }),
                (cell.offset(0, -1), Rect { height: line, ..area }),
                (cell.offset(1, 0), Rect { x: area.right() - line, width: line, ..area }),
                (cell.offset(0, 1), Rect { y: area.bottom() - line, height: line, ..area }),
            ];
            let walled = faces.into_iter().filter(|(beside, _)| colour(*beside) == WALL);
            walled.for_each(|(_, face)| canvas.fill(face, WALL));
        }
    }
}

fn cells(canvas: &mut Canvas, known: &Known, transform: &MapTransform, wall: Rgba) {
    let mut colours = [0; 256];
    for (texel, kind) in colours.iter_mut().zip(&known.view.level.kinds) {
        let colour = cell_colour(&kind.form);
        *texel = if colour == WALL { wall } else { colour }.texel();
    }
    let bounds = canvas.bounds();
    let columns: Vec<i32> = (0..bounds.width).map(|x| transform.cell(0, x)).collect();
    let (mut y, mut texels) = (0, Vec::new());
    while y < bounds.height {
        let row = transform.cell(1, y);
        let height =
            1 + (y + 1..bounds.height).take_while(|y| transform.cell(1, *y) == row).count();
        texels.clear();
        for run in columns.chunk_by(i32::eq) {
            let texel = colours[usize::from(known.at(Cell::new(run[0], row)).0)];
            texels.resize(texels.len() + run.len(), texel);
        }
        let stripes = &mut canvas.view(Rect { y, height: height as i32, ..bounds });
        stripes.stripes(|x| texels.get(x).copied().unwrap_or(0));
        y += height as i32;
    }
}

/// The cells that have been seen, with each wall that has moved where it is now.
struct Known<'a> {
    view: &'a HudContext<'a>,
    moved: BTreeMap<Cell, KindId>,
}

impl<'a> Known<'a> {
    fn of(view: &'a HudContext<'a>) -> Known<'a> {
        let mut moved = BTreeMap::new();
        let is_seen = |(cell, _): &&(Cell, Change)| charted(view, *cell) != KindId::VOID;
        for &(cell, change) in view.scene.changes.iter().filter(is_seen) {
            if let Change::Sunk(1.0..) | Change::Slid { .. } = change {
                moved.entry(cell).or_insert(KindId::FLOOR);
            }
            if let Change::Slid { east, south } = change {
                let now = cell.offset(east.round() as i32, south.round() as i32);
                moved.insert(now, view.level.kind_id_at(cell));
            }
        }
        Known { view, moved }
    }

    fn at(&self, cell: Cell) -> KindId {
        self.moved.get(&cell).copied().unwrap_or_else(|| charted(self.view, cell))
    }
}

fn charted(view: &HudContext, cell: Cell) -> KindId {
    let Some(chart) = &view.scene.chart else { return view.level.kind_id_at(cell) };
    let width = i32::from(view.level.width);
    let is_inside = (0..width).contains(&cell.x) && (0..view.level.height.into()).contains(&cell.y);
    let kind = is_inside.then(|| chart.get((cell.y * width + cell.x) as usize)).flatten();
    kind.copied().unwrap_or(KindId::VOID)
}

fn props(canvas: &mut Canvas, known: &Known, transform: &MapTransform, side: i32) {
    let Rect { width, height, .. } = canvas.bounds();
    for y in transform.cell(1, 0)..=transform.cell(1, height) {
        for x in transform.cell(0, 0)..=transform.cell(0, width) {
            if let Form::Billboard(_) = known.view.level.kind(known.at(Cell::new(x, y))).form {
                canvas
                    .fill(transform.square([x, y].map(|cell| f64::from(cell) + 0.5), side), OTHER);
            }
        }
    }
}

fn mark_colour(view: &HudContext, subject: Subject) -> Rgba {
    let Subject::Character { kind, colour, posture, .. } = subject else { return PICKUP };
    let plain = match view.level.kind(kind).character().map(|it| it.controller) {
        Some(Controller::Player) => PLAYER,
        Some(Controller::Enemy) if posture != Posture::Dead => ENEMY,
        _ => OTHER,
    };
    colour.map_or(plain, Rgba::from)
}

/// A red dart with a light rim, filling `square`.
fn arrow(canvas: &mut Canvas, square: Rect, yaw_degrees: f64) {
    let (sin, cos) = yaw_degrees.to_radians().sin_cos();
    let radius = f64::from(square.width) / 2.0;
    let pixels = (0..square.height).flat_map(|y| (0..square.width).map(move |x| [x, y]));
    let inside = pixels.map(|pixel| {
        let [east, south] = pixel.map(|pixel| f64::from(pixel) + 0.5 - radius);
        let (ahead, aside) = (east * cos + south * sin, (south * cos - east * sin).abs());
        // How many pixels inside the two long edges, and inside the notch at the back.
        (0.38 * (radius - ahead) - 0.92 * aside).min(0.87 * ahead + 0.5 * aside + 0.3 * radius)
    });
    let inside: Vec<f64> = inside.collect();
    for (rim, colour) in [(1.0, palette::TEXT), (0.0, PLAYER)] {
        let alpha: Vec<u8> = inside.iter().map(|it| ((it + rim) * 255.0 + 0.5) as u8).collect();
        canvas.mask((0, 0), &Mask::new(square, &alpha), colour);
    }
}
