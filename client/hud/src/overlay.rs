//! The game's own status display: two small panels in the lower corners.

use super::Seat;
use super::held_item::draw_icon;
use super::sheet::Sheet;
use super::state::fading;
use crate::text::{Align, strokes};
use cub3d_render::{Rect, Rgba, palette};
use cub3d_sim::SLOTS;

// In the sheet's units.
const MARGIN: i32 = 10;
const PADDING: i32 = 8;
const SLOT: i32 = 18;
const SLOT_GAP: i32 = 2;

const ARMOR_COLOUR: Rgba = Rgba(128, 168, 255, 255);
const FULL_ARMOR: f64 = 200.0;
const CAPTION_SECONDS: f64 = 2.5;
pub const MAX_AMMO_SHOWN: u32 = 999;

pub fn draw(sheet: &mut Sheet, seat: &Seat) {
    let floor = sheet.bounds.height - sheet.px(MARGIN);
    vitals(sheet, seat, floor);
    let slots = slots(sheet, seat, floor);
    keys(sheet, seat, slots);
    let height = sheet.px(28);
    let counters = Rect { y: slots.y - sheet.px(SLOT_GAP) - height, height, ..slots };
    ammo_and_score(sheet, seat, counters);
    caption(sheet, seat, counters.y);
}

/// What a map's own status bar has no place for, drawn above it.
pub fn draw_above_bar(sheet: &mut Sheet, seat: &Seat, bar_top: i32) {
    let floor = bar_top - sheet.px(4);
    let slots = slots(sheet, seat, floor);
    keys(sheet, seat, slots);
    caption(sheet, seat, slots.y);
    let style = sheet.style(10, ARMOR_COLOUR).shadowed();
    let mut top = floor;
    if seat.state.armor > 0 {
        top -= style.line_height();
        let text = format_args!("{} {}", strokes::ARMOR, seat.state.armor);
        sheet.text((sheet.px(MARGIN), top), text, style);
    }
    name(sheet, seat, top);
}

fn vitals(sheet: &mut Sheet, seat: &Seat, floor: i32) {
    let state = seat.state;
    let panel = Rect::new(sheet.px(MARGIN), floor - sheet.px(48), sheet.px(148), sheet.px(48));
    let inner = panel.inset(sheet.px(PADDING));
    sheet.panel(panel);
    name(sheet, seat, panel.y);

    let share = f64::from(state.health) / f64::from(state.max_health.max(1));
    let colour = match share {
        ..=0.25 => palette::DANGER,
        ..=0.5 => palette::WARNING,
        _ => palette::ACCENT,
    };
    let figure = sheet.style(18, if share > 0.5 { palette::TEXT } else { colour });
    let (baseline, symbol) = (inner.y + figure.size, sheet.style(12, colour));
    sheet.text((inner.x, baseline - sheet.px(15)), strokes::HEALTH, symbol);
    sheet.text_in(
        seat.status_font(),
        (inner.x + sheet.px(18), inner.y),
        state.health.min(9999),
        figure,
    );
    let gauge = Rect { y: baseline + sheet.px(5), height: sheet.px(5), ..inner };
    sheet.gauge(gauge, 10, share, colour);

    let colour = if state.armor > 0 { ARMOR_COLOUR } else { palette::DIM.faded(0.6) };
    let style = sheet.style(11, colour).aligned(Align::Right);
    let text = format_args!("{} {}", strokes::ARMOR, state.armor.min(999));
    sheet.text((inner.right(), baseline - style.size), text, style);
    let gauge = Rect { y: gauge.bottom() + sheet.px(2), height: sheet.px(2), ..gauge };
    sheet.gauge(gauge, 2, f64::from(state.armor) / FULL_ARMOR, ARMOR_COLOUR);
}

fn name(sheet: &mut Sheet, seat: &Seat, floor: i32) {
    let Some(name) = seat.state.name else { return };
    let style = sheet.style(8, palette::TEXT).shadowed();
    let badge = Rect::new(sheet.px(MARGIN), floor - style.line_height(), style.size, style.size);
    sheet.canvas.fill(badge, seat.state.colour.map_or(palette::ACCENT, Rgba::from));
    sheet.text((badge.right() + sheet.px(4), badge.y), name, style);
}

/// Returns the row's place.
fn slots(sheet: &mut Sheet, seat: &Seat, floor: i32) -> Rect {
    let (side, gap) = (sheet.px(SLOT), sheet.px(SLOT_GAP));
    let width = (side + gap) * SLOTS as i32 - gap;
    let row = Rect::new(sheet.bounds.width - sheet.px(MARGIN) - width, floor - side, width, side);
    let hands = &seat.state.hands;
    for (index, item) in (0..).zip(hands.slots) {
        let slot = Rect { x: row.x + index * (side + gap), width: side, ..row };
        let selected = index == i32::from(hands.selected);
        sheet.canvas.fill(slot, palette::PANEL.faded(if item.is_some() { 1.0 } else { 0.6 }));
        let icon = if selected {
            sheet.canvas.fill(slot, palette::ACCENT.faded(0.25));
            sheet.canvas.outline(slot, sheet.px(1), palette::ACCENT);
            seat.held_icon()
        } else {
            item.and_then(|item| seat.art.frame(&seat.level.item(item).icon, seat.scene.seconds))
        };
        if let Some(icon) = icon {
            draw_icon(sheet, seat, icon, slot.inset(sheet.px(2)));
        } else {
            let style = sheet.style(7, palette::DIM.faded(0.7)).aligned(Align::Centre);
            let middle = slot.centred(0, style.size);
            sheet.text((middle.x, middle.y), index + 1, style);
        }
    }
    row
}

/// To the left of the slots.
fn keys(sheet: &mut Sheet, seat: &Seat, slots: Rect) {
    let step = slots.height + sheet.px(SLOT_GAP);
    for (place, key) in (1..).zip(seat.state.keys.iter()) {
        let square = Rect { x: slots.x - place * step - sheet.px(4), width: slots.height, ..slots };
        if let Some(icon) = seat.art.frame(&seat.level.item(key).icon, seat.scene.seconds) {
            sheet.canvas.fill(square, palette::PANEL);
            draw_icon(sheet, seat, icon, square.inset(sheet.px(1)));
        }
    }
}

fn ammo_and_score(sheet: &mut Sheet, seat: &Seat, panel: Rect) {
    sheet.canvas.fill(panel, palette::PANEL);
    let (left, right) = (panel.x + sheet.px(PADDING), panel.right() - sheet.px(PADDING));
    let top = |size: i32| panel.centred(0, size).y;

    let (label, figure) = (sheet.style(7, palette::DIM), sheet.style(9, palette::TEXT));
    let label_width = sheet.text((left, top(label.size)), "SCORE ", label);
    sheet.text_in(
        seat.status_font(),
        (left + label_width, top(figure.size)),
        seat.state.score,
        figure,
    );

    let ammo = seat.state.hands.ammo;
    let colour = match seat.held().map_or(0, |item| item.handling.ammo_usage) {
        0 => palette::DIM,
        needed if ammo < needed => palette::DANGER,
        _ => palette::TEXT,
    };
    let symbol = sheet.style(12, palette::WARNING).aligned(Align::Right);
    let width = sheet.text((right, top(symbol.size)), strokes::AMMO, symbol) + sheet.px(3);
    let figure = sheet.style(18, colour).aligned(Align::Right);
    sheet.text_in(
        seat.status_font(),
        (right - width, top(figure.size)),
        ammo.min(MAX_AMMO_SHOWN),
        figure,
    );
}

/// The held item's name and description, for a moment after it is taken in hand.
fn caption(sheet: &mut Sheet, seat: &Seat, floor: i32) {
    // It stays solid for most of its time.
    let opacity = fading(seat.state.since_switch, CAPTION_SECONDS) * 5.0;
    let Some(item) = seat.held().filter(|_| opacity > 0.0) else { return };
    let (right, width) = (sheet.bounds.width - sheet.px(MARGIN), sheet.px(260));
    let mut y = floor - sheet.px(2);
    for (text, units, colour) in
        [(&item.description, 7, palette::TEXT), (&item.name, 10, palette::ACCENT)]
    {
        let Some(text) = text else { continue };
        let style = sheet.style(units, colour.faded(opacity)).aligned(Align::Right).shadowed();
        y -= sheet.paragraph_height(width, text, style);
        sheet.paragraph((right, y), width, text, style);
    }
}
