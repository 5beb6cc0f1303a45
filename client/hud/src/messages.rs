//! Words for the player: passing notices, and screens with nothing else on them.

use super::sheet::{SOLID_PANEL, Sheet};
use crate::text::Align;
use crate::{ColouredName, TextField};
use cub3d_render::{Rect, Rgba, palette};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const SPACE: Rgba = Rgba(6, 10, 18, 255);
const SHADE: Rgba = Rgba(0, 0, 0, 110);
/// In units above the lower edge: where the notices end, and the chat entry starts.
const NOTICES_FLOOR: i32 = 94;
const STARS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notice<'a> {
    pub speaker: Option<ColouredName<'a>>,
    pub text: &'a str,
    /// Fade it to make the notice go gently.
    pub colour: Rgba,
}

/// The newest is lowest. Those that would climb too high are left out.
pub fn notices<'a>(sheet: &mut Sheet, notices: impl DoubleEndedIterator<Item = Notice<'a>>) {
    let (left, width, margin) = (sheet.px(10), sheet.px(270), sheet.px(3));
    let (ceiling, mut y) =
        (sheet.down_the_middle(0.26).1, sheet.bounds.height - sheet.px(NOTICES_FLOOR));
    for notice in notices.rev() {
        let (style, opacity) = (sheet.style(8, notice.colour), f64::from(notice.colour.3) / 255.0);
        let indent =
            notice.speaker.map_or(0, |it| sheet.typeface.width(it.text, style.size) + 2 * margin);
        // Only the first line shares its width with the speaker.
        let (first, rest) = sheet.typeface.wrap(notice.text, style.size, width - indent);
        let height = style.line_height() + sheet.paragraph_height(width, rest, style);
        y -= height;
        if y < ceiling {
            break;
        }
        let used = (indent + sheet.typeface.width(notice.text, style.size)).min(width);
        let backing = Rect::new(left, y - margin, used + 2 * margin, height);
        sheet.canvas.fill(backing, palette::PANEL.faded(opacity));
        if let Some(ColouredName { text, colour }) = notice.speaker {
            sheet.text((left + margin, y), text, sheet.style(8, colour.legible().faded(opacity)));
        }
        sheet.text((left + margin + indent, y), first, style);
        sheet.paragraph((left + margin, y + style.line_height()), width, rest, style);
    }
}

pub fn chat_entry(sheet: &mut Sheet, entry: &TextField) {
    let frame = Rect::new(
        sheet.px(10),
        sheet.bounds.height - sheet.px(NOTICES_FLOOR),
        sheet.px(276),
        sheet.px(18),
    );
    sheet.canvas.fill(frame, SOLID_PANEL);
    sheet.canvas.outline(frame, sheet.px(1), palette::ACCENT);
    let (label, gap) = (sheet.style(8, palette::ACCENT), sheet.px(5));
    let indent = gap + sheet.text((frame.x + gap, frame.centred(0, label.size).y), "Say", label);
    entry.draw(sheet, Rect { x: frame.x + indent, width: frame.width - indent, ..frame }, true);
}

pub fn caption(sheet: &mut Sheet, title: &str, hint: &str) {
    let (middle, height) = (sheet.bounds.width / 2, sheet.px(44));
    let strip = Rect { y: sheet.bounds.height - height, height, ..sheet.bounds };
    sheet.canvas.fill(strip, palette::PANEL);
    for (text, down, units, colour) in [(title, 9, 11, palette::TEXT), (hint, 28, 8, palette::DIM)]
    {
        let style = sheet.style(units, colour).aligned(Align::Centre);
        sheet.text((middle, strip.y + sheet.px(down)), text, style);
    }
}

pub fn screen(sheet: &mut Sheet, title: &str, text: &str, progress: Option<f64>) {
    starfield(sheet);
    let ((x, y), width) = (sheet.down_the_middle(0.36), sheet.px(520));
    let style = sheet.style(22, palette::TEXT).aligned(Align::Centre);
    let y = sheet.paragraph((x, y), width, title, style);
    let line = |width: i32, height: i32| Rect::new(x - width / 2, y, width, height);
    match progress {
        Some(share) => sheet.gauge(line(sheet.px(300), sheet.px(7)), 30, share, palette::ACCENT),
        None => sheet.canvas.fill(line(sheet.px(60), sheet.px(1)), palette::ACCENT),
    }
    let style = sheet.style(9, palette::DIM).aligned(Align::Centre);
    sheet.paragraph((x, y + sheet.px(20)), width, text, style);
}

pub fn banner(sheet: &mut Sheet, title: &str, hint: &str) {
    let large = sheet.style(16, palette::TEXT).aligned(Align::Centre);
    let small = sheet.style(9, palette::DIM).aligned(Align::Centre);
    let width = sheet.typeface.width(title, large.size).max(sheet.typeface.width(hint, small.size));
    let (bounds, padding) = (sheet.bounds, sheet.px(18));
    let inner = bounds.centred(width, large.line_height() + small.size);
    sheet.canvas.fill(bounds, SHADE);
    sheet.canvas.panel(inner.inset(-padding), padding / 2, SOLID_PANEL);
    sheet.text((bounds.width / 2, inner.y), title, large);
    sheet.text((bounds.width / 2, inner.bottom() - small.size), hint, small);
}

fn starfield(sheet: &mut Sheet) {
    let (bounds, side) = (sheet.bounds, sheet.px(1));
    sheet.canvas.fill(bounds, SPACE);
    let mut random = Pcg32::seed_from_u64(0);
    for _ in 0..STARS {
        let [x, y] =
            [bounds.width, bounds.height].map(|n| (random.random::<f64>() * f64::from(n)) as i32);
        sheet
            .canvas
            .fill(Rect::new(x, y, side, side), palette::DIM.faded(random.random::<f64>() * 0.5));
    }
}
