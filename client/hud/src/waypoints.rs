//! Places that a player is pointed to, through any wall: flags, bases and team-mates' markers.

use crate::text::{Align, glyph};
use crate::ui::{Hud, NAME_WIDTH, Ui};
use cub3d_render::{Camera, Canvas, Projection, Rect, Rgba, palette};

/// A waypoint floats this many units above the horizon, clear of the crosshair.
const LIFT: i32 = 44;
/// One that is out of the view waits this many units from its edge.
const EDGE: i32 = 44;
/// Within this many cells, the player is there and needs no pointing.
const ARRIVED: f64 = 0.7;
const METRES_A_CELL: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Flag,
    Base,
    Marker,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    /// The position, in cells.
    pub x: f64,
    pub y: f64,
    pub symbol: Symbol,
    /// The colour's opacity fades the whole waypoint.
    pub colour: Rgba,
    /// With none, the waypoint is only on the map.
    pub label: Option<String>,
}

impl Waypoint {
    fn opacity(&self) -> f64 {
        f64::from(self.colour.3) / 255.0
    }

    /// Draws the symbol on a dark square.
    pub(crate) fn draw_symbol(&self, ui: &mut Ui, square: Rect) {
        let symbol = match self.symbol {
            Symbol::Flag => glyph::FLAG,
            Symbol::Base => glyph::BASE,
            Symbol::Marker => glyph::MARKER,
        };
        let mut style = ui.style(1, self.colour).aligned(Align::Centre);
        style.size = (square.height * 2 / 3).max(1);
        let at = square.centred(0, style.size);
        ui.canvas.fill(square, palette::PANEL.faded(self.opacity()));
        ui.text((at.x, at.y), symbol, style);
    }
}

impl Hud {
    /// A waypoint that is out of the view is at its edge, with an arrow for the shorter turn.
    pub fn draw_waypoints(&mut self, canvas: &mut Canvas, camera: &Camera, all: &[Waypoint]) {
        let ui = &mut self.ui(canvas);
        let Rect { width, height, .. } = ui.bounds;
        let projection = Projection::new(camera, width as usize, height as usize);
        let (reach, side) = (f64::from(width / 2 - ui.px(EDGE)).max(0.0), ui.px(16));
        // It keeps to the horizon, but for staying in the view and clear of what is at its edges.
        let top =
            (height / 2 + projection.shear).clamp(height * 3 / 10, height * 4 / 5) - ui.px(LIFT);
        let mut taken: Vec<Rect> = Vec::new();
        for (waypoint, label) in all.iter().filter_map(|it| Some((it, it.label.as_ref()?))) {
            let (depth, aside) = projection.locate(waypoint.x, waypoint.y);
            let distance = depth.hypot(aside);
            if distance < ARRIVED {
                continue;
            }
            let right = if depth > 0.0 {
                aside / depth * projection.focal
            } else {
                f64::MAX.copysign(aside)
            };
            let x = width / 2 + right.clamp(-reach, reach) as i32;
            let mut square = Rect::new(x - side / 2, top, side, side);
            // Two in one direction stand one above the other.
            while taken.iter().any(|it| it.y == square.y && (it.x - square.x).abs() < 4 * side) {
                square.y -= 2 * side;
            }
            taken.push(square);
            waypoint.draw_symbol(ui, square);
            if right.abs() > reach {
                let (way, side) = (right.signum(), f64::from(side));
                let point = |(out, down): (f64, f64)| {
                    [f64::from(x) + way * out * side, f64::from(square.y) + down * side]
                };
                ui.canvas
                    .triangle([(0.7, 0.1), (1.3, 0.5), (0.7, 0.9)].map(point), waypoint.colour);
            }
            let style = ui.style(7, palette::TEXT.faded(waypoint.opacity())).shadowed();
            let label = ui.typeface.ellipsize(label, style.size, ui.px(NAME_WIDTH / 2));
            let text = format!("{label} · {:.0} m", distance * METRES_A_CELL);
            let across = ui.width(&text, style);
            let left = (x - across / 2).min(width - across - ui.px(2)).max(ui.px(2));
            ui.text((left, square.bottom() + ui.px(3)), text, style);
        }
    }
}
