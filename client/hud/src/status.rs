//! Health, ammunition and inventory: in the game's own panels, or on a map's status bar.

use crate::state::{HudContext, HudState, fading};
use crate::text::{Align, TextStyle, glyph};
use crate::ui::{NAME_WIDTH, Ui};
use cub3d_protocol::level::{self, Sprite};
use cub3d_render::{Light, Rect, Rgba, Tint, palette};
use cub3d_sim::{Handling, SLOTS};

// The panels' measures, in layout units.
const MARGIN: i32 = 10;
const PADDING: i32 = 8;
const SLOT: i32 = 18;
const SLOT_GAP: i32 = 2;
const GAUGE: i32 = 6;

const ARMOR_COLOUR: Rgba = Rgba(128, 168, 255, 255);
const FULL_ARMOR: f64 = 200.0;
const CAPTION_SECONDS: f64 = 2.5;
const MAX_AMMO_SHOWN: u32 = 999;
const MAX_SEGMENTS: i32 = 30;
const BAR_ASPECT: i32 = 8;
const WHITE: Rgba = Rgba(255, 255, 255, 255);

/// The game's own status display: two small panels in the lower corners.
pub fn panels(ui: &mut Ui, view: &HudContext) {
    let floor = ui.bounds.height - ui.px(MARGIN);
    vitals(ui, view, floor);
    let slots = slots(ui, view, floor);
    let height = ui.px(28);
    let counters = Rect { y: slots.y - ui.px(SLOT_GAP) - height, height, ..slots };
    ammo_and_score(ui, view, counters);
    let counters =
        Rect { y: counters.y - ui.px(GAUGE) * i32::from(view.handling().magazine > 0), ..counters };
    // A narrow view has no room for keys between the panels.
    let above = Rect { x: slots.right(), y: counters.y - ui.px(SLOT + SLOT_GAP), ..slots };
    let has_keys_above = ui.is_narrow() && view.state.keys.iter().next().is_some();
    keys(ui, view, if has_keys_above { above } else { slots });
    caption(ui, view, if has_keys_above { above.y } else { counters.y });
}

/// What a map's own status bar has no place for, drawn above it.
fn above_bar(ui: &mut Ui, view: &HudContext, bar_top: i32) {
    let floor = bar_top - ui.px(4);
    let slots = slots(ui, view, floor);
    keys(ui, view, slots);
    let gauge = ui.px(GAUGE) * i32::from(view.handling().magazine > 0);
    magazine(ui, view, Rect { y: slots.y - gauge, height: gauge, ..slots });
    caption(ui, view, slots.y - gauge);
    let style = ui.style(10, ARMOR_COLOUR).shadowed();
    let mut top = floor;
    if view.state.armor > 0 {
        top -= style.line_height();
        let text = format_args!("{} {}", glyph::ARMOR, view.state.armor);
        ui.text((ui.px(MARGIN), top), text, style);
    }
    name(ui, view, top);
}

fn vitals(ui: &mut Ui, view: &HudContext, floor: i32) {
    let state = view.state;
    let panel = Rect::new(ui.px(MARGIN), floor - ui.px(48), ui.px(148), ui.px(48));
    let inner = panel.inset(ui.px(PADDING));
    ui.canvas.panel(panel, ui.px(6), palette::PANEL);
    name(ui, view, panel.y);

    let share = f64::from(state.health) / f64::from(state.max_health.max(1));
    let colour = match share {
        ..=0.25 => palette::DANGER,
        ..=0.5 => palette::WARNING,
        _ => palette::ACCENT,
    };
    let figure = ui.style(18, if share > 0.5 { palette::TEXT } else { colour });
    let (baseline, symbol) = (inner.y + figure.size, ui.style(12, colour));
    ui.text((inner.x, baseline - ui.px(15)), glyph::HEALTH, symbol);
    ui.text_in(view.status_font(), (inner.x + ui.px(18), inner.y), state.health.min(9999), figure);
    let gauge = Rect { y: baseline + ui.px(5), height: ui.px(5), ..inner };
    ui.gauge(gauge, 10, share, colour);

    let colour = if state.armor > 0 { ARMOR_COLOUR } else { palette::DIM.faded(0.6) };
    let style = ui.style(11, colour).aligned(Align::Right);
    let text = format_args!("{} {}", glyph::ARMOR, state.armor.min(999));
    ui.text((inner.right(), baseline - style.size), text, style);
    let gauge = Rect { y: gauge.bottom() + ui.px(2), height: ui.px(2), ..gauge };
    ui.gauge(gauge, 2, f64::from(state.armor) / FULL_ARMOR, ARMOR_COLOUR);
}

fn name(ui: &mut Ui, view: &HudContext, floor: i32) {
    let Some(name) = view.state.name else { return };
    let style = ui.style(8, palette::TEXT).shadowed();
    let badge = Rect::new(ui.px(MARGIN), floor - style.line_height(), style.size, style.size);
    ui.canvas.fill(badge, view.state.colour.map_or(palette::ACCENT, Rgba::from));
    ui.fitted((badge.right() + ui.px(4), badge.y), ui.px(NAME_WIDTH), name, style);
}

/// Draws the inventory's slots, and returns their place.
fn slots(ui: &mut Ui, view: &HudContext, floor: i32) -> Rect {
    let (side, gap) = (ui.px(SLOT), ui.px(SLOT_GAP));
    let width = (side + gap) * SLOTS as i32 - gap;
    let row = Rect::new(ui.bounds.width - ui.px(MARGIN) - width, floor - side, width, side);
    let hands = &view.state.hands;
    for (index, item) in (0..).zip(hands.slots) {
        let slot = Rect { x: row.x + index * (side + gap), width: side, ..row };
        let selected = index == i32::from(hands.selected);
        ui.canvas.fill(slot, palette::PANEL.faded(if item.is_some() { 1.0 } else { 0.6 }));
        let icon = if selected {
            ui.canvas.fill(slot, palette::ACCENT.faded(0.25));
            ui.canvas.outline(slot, ui.px(1), palette::ACCENT);
            view.held_icon()
        } else {
            item.and_then(|item| view.art.frame(&view.level.item(item).icon, view.scene.seconds))
        };
        if let Some(icon) = icon {
            ui.canvas.icon(view.art, icon, slot.inset(ui.px(2)));
            let style = ui.style(5, palette::TEXT).shadowed();
            ui.text((slot.x + ui.px(2), slot.y + ui.px(2)), index + 1, style);
            item.into_iter()
                .for_each(|item| stock_level(ui, view, slot, view.level.item(item).handling));
        } else {
            let style = ui.style(7, palette::DIM.faded(0.7)).aligned(Align::Centre);
            let middle = slot.centred(0, style.size);
            ui.text((middle.x, middle.y), index + 1, style);
        }
    }
    row
}

/// A line along the foot of a weapon's slot shows how full its stock is, if that has a limit.
fn stock_level(ui: &mut Ui, view: &HudContext, slot: Rect, handling: Handling) {
    let limit = view.level.stock_limit(handling.stock);
    if handling.ammo_usage > 0 && limit < u32::MAX {
        let share = f64::from(view.state.hands.stock(handling.stock)) / f64::from(limit.max(1));
        let width = (f64::from(slot.width) * share.min(1.0)).ceil() as i32;
        ui.canvas
            .fill(Rect::new(slot.x, slot.bottom() - ui.px(2), width, ui.px(2)), palette::WARNING);
    }
}

/// Draws the keys, to the left of the slots.
fn keys(ui: &mut Ui, view: &HudContext, slots: Rect) {
    let step = slots.height + ui.px(SLOT_GAP);
    for (place, key) in (1..).zip(view.state.keys.iter()) {
        let square = Rect { x: slots.x - place * step - ui.px(4), width: slots.height, ..slots };
        if let Some(icon) = view.art.frame(&view.level.item(key).icon, view.scene.seconds) {
            ui.canvas.fill(square, palette::PANEL);
            ui.canvas.icon(view.art, icon, square.inset(ui.px(1)));
        }
    }
}

fn ammo_and_score(ui: &mut Ui, view: &HudContext, panel: Rect) {
    ui.canvas.fill(panel, palette::PANEL);
    let (left, right) = (panel.x + ui.px(PADDING), panel.right() - ui.px(PADDING));
    let top = |size: i32| panel.centred(0, size).y;

    let (label, figure) = (ui.style(7, palette::DIM), ui.style(9, palette::TEXT));
    let label_width = ui.text((left, top(label.size)), "SCORE ", label);
    ui.text_in(
        view.status_font(),
        (left + label_width, top(figure.size)),
        view.state.score,
        figure,
    );

    let (hands, handling) = (view.state.hands, view.handling());
    let ammo = hands.stock(handling.stock);
    let colour = match handling.ammo_usage {
        0 => palette::DIM,
        needed if ammo < needed => palette::DANGER,
        _ => palette::TEXT,
    };
    let symbol = ui.style(12, palette::WARNING).aligned(Align::Right);
    let width = ui.px(3)
        + match view.stock_icon() {
            Some(icon) => {
                let side = ui.px(SLOT);
                ui.canvas.icon(view.art, icon, Rect::new(right - side, top(side), side, side));
                side
            }
            None => ui.text((right, top(symbol.size)), glyph::AMMO, symbol),
        };
    let figure = ui.style(18, colour).aligned(Align::Right);
    ui.text_in(
        view.status_font(),
        (right - width, top(figure.size)),
        ammo.min(MAX_AMMO_SHOWN),
        figure,
    );
    magazine(ui, view, Rect { y: panel.y - ui.px(GAUGE), height: ui.px(GAUGE), ..panel });
}

/// What is loaded, with a segment for each use if they are few. A reload fills it.
fn magazine(ui: &mut Ui, view: &HudContext, place: Rect) {
    let handling = view.handling();
    let Some(loaded) = view.state.hands.loaded(handling) else { return };
    let (share, colour) = match view.reloaded() {
        Some(share) => (share, palette::DIM),
        None => (f64::from(loaded) / f64::from(handling.magazine), palette::WARNING),
    };
    ui.canvas.fill(place, palette::PANEL);
    ui.gauge(place.inset(ui.px(1)), i32::from(handling.magazine).min(MAX_SEGMENTS), share, colour);
}

/// The held item's name and description, for a moment after it is taken in hand.
fn caption(ui: &mut Ui, view: &HudContext, floor: i32) {
    // The caption stays solid for most of its time.
    let opacity = fading(view.state.since_switch, CAPTION_SECONDS) * 5.0;
    let Some(item) = view.held().filter(|_| opacity > 0.0) else { return };
    let (right, width) = (ui.bounds.width - ui.px(MARGIN), ui.px(260));
    let mut y = floor - ui.px(2);
    for (text, units, colour) in
        [(&item.description, 7, palette::TEXT), (&item.name, 10, palette::ACCENT)]
    {
        let Some(text) = text else { continue };
        let style = ui.style(units, colour.faded(opacity)).aligned(Align::Right).shadowed();
        y -= ui.paragraph_height(width, text, style);
        ui.paragraph((right, y), width, text, style);
    }
}

/// The bar lies along the bottom. In a very wide view it stops growing at a quarter of the height.
pub fn bar_place(ui: &Ui) -> Rect {
    let width = ui.bounds.width.min(ui.bounds.height * BAR_ASPECT / 4);
    let bar = ui.bounds.centred(width, width / BAR_ASPECT);
    Rect { y: ui.bounds.height - bar.height, ..bar }
}

/// A map's own status bar: one of its pictures, with figures at fixed places.
pub fn bar(ui: &mut Ui, view: &HudContext) {
    let (bar, state) = (bar_place(ui), view.state);
    if let Some(texture) = view.art.frame(bar_picture(&view.level.hud, state), view.scene.seconds) {
        ui.canvas.picture(view.art, texture, bar.into(), Tint::None, Light::default());
    }
    let across = |percent: i32| bar.width * percent / 100;
    let at = |percent: i32| (bar.x + across(percent), bar.y + bar.height / 2);
    let (font, style) = (view.status_font(), TextStyle::new(across(4), WHITE));
    // The game's own figures are wider than the places that bars leave for them.
    let style = if font.is_some() { style } else { TextStyle::new(across(3), WHITE) };
    ui.text_in(font, at(19), state.score, style);
    ui.text_in(font, at(55), format_args!("{}%", state.health), style);
    ui.text_in(font, at(67), state.hands.stock(view.handling().stock).min(MAX_AMMO_SHOWN), style);
    if let Some(icon) = view.held_icon() {
        let (x, y) = at(87);
        ui.canvas.icon(view.art, icon, Rect::new(x, y, 0, 0).centred(across(15), bar.height / 2));
    }
    above_bar(ui, view, bar.y);
}

/// There must be at least one numbered picture.
fn bar_picture<'a>(hud: &'a level::HudOptions, state: &HudState) -> &'a Sprite {
    let dead = hud.dead_picture.as_ref().filter(|_| state.is_dead());
    let cheat = hud.cheat_picture.as_ref().filter(|_| state.cheated);
    dead.or(cheat).unwrap_or_else(|| {
        let count = hud.status_pictures.len() as u64;
        let steps = count * u64::from(state.health) / u64::from(state.max_health.max(1));
        &hud.status_pictures[(count - steps.clamp(1, count)) as usize]
    })
}
