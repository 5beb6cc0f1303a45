//! One player's HUD: the order of its parts, the flashes, and what shows round the crosshair.

use crate::state::{DebugOverlay, HudContext, HudState, NetSample, fading};
use crate::text::Align;
use crate::ui::{Hud, MapFont, Ui};
use crate::{crosshair, held, minimap, status};
use cub3d_protocol::level::{Level, Power};
use cub3d_render::{Art, Camera, Canvas, Rect, Rgba, Scene, palette};

const FLASH_SECONDS: f64 = 0.5;
const HURT_FLASH: Rgba = Rgba(255, 0, 0, 75);
const FAINTEST_FLASH: f64 = 0.3;
const PICKUP_FLASH: Rgba = Rgba(255, 255, 255, 75);
/// What closes in on the dead from the view's edges, with flashes and without.
const DEAD_RIM: Rgba = Rgba(70, 0, 6, 235);
const DEAD_SHADE: Rgba = Rgba(0, 0, 0, 235);
const DYING_SECONDS: f64 = 0.7;
const BLOW_SECONDS: f64 = 1.5;
/// A full bar of the net graph stands for this delay, or more.
const GRAPH_RANGE_MS: f32 = 120.0;

impl Hud {
    /// Draws one player's HUD over their view.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        level: &Level,
        art: &Art,
        scene: &Scene,
        camera: &Camera,
        state: &HudState,
    ) {
        let layers = state.layers;
        if !layers.shown {
            return;
        }
        let view = &HudContext { level, art, scene, camera, state };
        let ui = &mut self.ui(canvas);
        let has_bar = layers.status && !level.hud.status_pictures.is_empty();
        let floor = if has_bar { status::bar_place(ui).y } else { ui.bounds.height };

        flashes(ui, state);
        if !state.is_dead() && !state.large_map {
            held::draw(ui, view, floor);
            crosshair::draw(ui, state);
            blows(ui, state, camera.yaw_degrees);
            state.power.into_iter().for_each(|it| power(ui, it, floor));
        }
        if has_bar {
            status::bar(ui, view);
        } else if layers.status && !state.large_map {
            status::panels(ui, view);
        }
        if layers.minimap || state.large_map {
            minimap::draw(ui, view);
        }
        if state.is_dead() {
            death_notice(ui, state.death_notice);
        } else if let Some(text) = state.prompt.filter(|_| layers.prompt && !state.large_map) {
            prompt(ui, view.font(&level.hud.prompt_font), text);
        }
        if layers.debug {
            debug_overlay(ui, &state.debug, view.font(&level.hud.debug_font));
        }
    }

    /// Draws lines between a view, which lies at `place` in the window, and those above and left.
    pub fn draw_dividers(&mut self, canvas: &mut Canvas, place: Rect) {
        let (thickness, bounds) = (self.ui(canvas).px(2), canvas.bounds());
        let black = Rgba(0, 0, 0, 255);
        canvas.fill(Rect { width: thickness.min(place.x), ..bounds }, black);
        canvas.fill(Rect { height: thickness.min(place.y), ..bounds }, black);
    }
}

fn flashes(ui: &mut Ui, state: &HudState) {
    let Ui { canvas, bounds, .. } = ui;
    if state.is_dead() {
        let reach = 0.85 * (1.0 - fading(state.since_hurt, DYING_SECONDS).powi(2));
        vignette(canvas, if state.flashes { DEAD_RIM } else { DEAD_SHADE }, reach);
    }
    if state.flashes {
        // A swarm's stings would otherwise keep the view red.
        let weight = (state.recent_harm / HudState::HEAVY_HARM).clamp(FAINTEST_FLASH, 1.0);
        canvas.fill(*bounds, HURT_FLASH.faded(weight * fading(state.since_hurt, FLASH_SECONDS)));
        canvas.fill(*bounds, PICKUP_FLASH.faded(fading(state.since_pickup, FLASH_SECONDS)));
    }
}

/// A frame in the power's colour, and what is left of it above the status.
fn power(ui: &mut Ui, (power, seconds): (Power, u8), floor: i32) {
    let (colour, bounds) = (Rgba::from(power.colour()), ui.bounds);
    for ring in 0..4 {
        let opacity = 0.3 / f64::from(1 + ring);
        ui.canvas.outline(bounds.inset(ring * ui.px(3)), ui.px(3), colour.faded(opacity));
    }
    let name = ["OVERDRIVE", "SHIELD", "LEECH"][power as usize];
    let style = ui.style(10, colour.legible()).shadowed();
    ui.text((ui.px(14), floor - ui.px(88)), format_args!("{name} {seconds}"), style);
}

/// Tints the edges, fading out over `reach` of the way to the middle, where the killer is seen.
fn vignette(canvas: &mut Canvas, colour: Rgba, reach: f64) {
    let bounds = canvas.bounds();
    let tint = |pixel: i32, side: i32| {
        let inward = 1.0 - (f64::from(2 * pixel + 1) / f64::from(side) - 1.0).abs();
        colour.faded((1.0 - inward / reach).max(0.0).powi(2))
    };
    canvas.stripes(|x| tint(x as i32, bounds.width).texel());
    for y in 0..bounds.height {
        canvas.fill(Rect { y, height: 1, ..bounds }, tint(y, bounds.height));
    }
}

/// For each blow, an arrowhead on a ring round the crosshair, where up is ahead.
fn blows(ui: &mut Ui, state: &HudState, yaw_degrees: f64) {
    for blow in state.blows.iter().flatten() {
        let opacity = 2.0 * fading(Some(blow.seconds_ago), BLOW_SECONDS);
        let (sin, cos) = (blow.from_degrees - yaw_degrees).to_radians().sin_cos();
        let ((x, y), unit) = (ui.centre_line(0.5), f64::from(ui.px(100)) / 100.0);
        let point = |(aside, out): (f64, f64)| {
            let (right, down) = (aside * cos + out * sin, aside * sin - out * cos);
            [f64::from(x) + right * unit, f64::from(y) + down * unit]
        };
        for (rim, colour) in [(1.5, Rgba(0, 0, 0, 150)), (0.0, palette::DANGER)] {
            for side in [-1.0, 1.0] {
                let wing =
                    [(0.0, 78.0 + rim), (side * (26.0 + 3.0 * rim), 58.0 - rim), (0.0, 66.0 - rim)];
                ui.canvas.triangle(wing.map(point), colour.faded(opacity));
            }
        }
    }
}

fn prompt(ui: &mut Ui, font: Option<MapFont>, text: &str) {
    let style = ui.style(9, palette::TEXT).aligned(Align::Centre);
    let (x, y) = ui.centre_line(0.7);
    let width = ui.width_in(font, text, style.size).min(ui.bounds.width);
    let frame = Rect::new(x, y, 0, 0).centred(width + ui.px(24), style.size + ui.px(14));
    ui.canvas.fill(frame, palette::PANEL);
    ui.canvas.outline(frame, ui.px(1), palette::ACCENT.faded(0.7));
    ui.text_in(font, (x, y - style.size / 2), text, style);
}

fn death_notice(ui: &mut Ui, text: &str) {
    let (x, y) = ui.centre_line(0.24);
    let title = ui.style(22, palette::TEXT).aligned(Align::Centre);
    let banner = Rect::new(0, y - ui.px(8), ui.bounds.width, title.size + ui.px(16));
    let middle = f64::from(x).max(1.0);
    ui.canvas.view(banner).stripes(|column| {
        palette::PANEL.faded(1.6 - 2.0 * (column as f64 / middle - 1.0).abs()).texel()
    });
    ui.text((x, y), "YOU DIED", title);
    let style = ui.style(10, palette::TEXT).aligned(Align::Centre).shadowed();
    ui.paragraph((x, banner.bottom() + ui.px(12)), ui.across(480, 10), text, style);
}

fn debug_overlay(ui: &mut Ui, debug: &DebugOverlay, font: Option<MapFont>) {
    if debug.lines.is_empty() && debug.graph.is_empty() {
        return;
    }
    let (style, padding, bar) = (ui.style(7, palette::TEXT), ui.px(5), ui.px(2));
    let graph_height = if debug.graph.is_empty() { 0 } else { ui.px(26) };
    let graph_width = bar * DebugOverlay::GRAPH_SAMPLES as i32;
    let widths = debug.lines.iter().map(|line| ui.width_in(font, line, style.size));
    let width = widths.fold(graph_width, i32::max).min(ui.bounds.width);
    let text_height = style.line_height() * debug.lines.len() as i32;
    let inner = Rect::new(2 * padding, 2 * padding, width, text_height + graph_height);
    ui.canvas.fill(inner.inset(-padding), palette::PANEL);
    for (row, line) in (0..).zip(debug.lines) {
        ui.text_in(font, (inner.x, inner.y + row * style.line_height()), line, style);
    }

    let samples = &debug.graph[debug.graph.len().saturating_sub(DebugOverlay::GRAPH_SAMPLES)..];
    for (index, sample) in (0..).zip(samples) {
        let share = (sample.delay_ms / GRAPH_RANGE_MS).min(1.0);
        let (share, colour) = match sample {
            NetSample { lost: true, .. } => (1.0, palette::DANGER),
            NetSample { corrected: true, .. } => (share, palette::WARNING),
            _ => (share, palette::ACCENT),
        };
        let height = ((share * graph_height as f32) as i32).max(bar);
        let (x, y) = (inner.x + index * bar, inner.bottom() - height);
        ui.canvas.fill(Rect::new(x, y, (bar - 1).max(1), height), colour);
    }
}
