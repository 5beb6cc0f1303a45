//! Words for the player: passing notices, and screens with nothing else on them.

use super::sheet::{SOLID_PANEL, Sheet};
use crate::{Align, Rect, Rgba, palette};

const SPACE: Rgba = Rgba(6, 10, 18, 255);
const SHADE: Rgba = Rgba(0, 0, 0, 110);
const STARS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notice<'a> {
    pub text: &'a str,
    /// Fade it to make the notice go gently.
    pub colour: Rgba,
}

/// The newest is lowest. Those that would climb too high are left out.
pub fn notices<'a>(sheet: &mut Sheet, notices: impl DoubleEndedIterator<Item = Notice<'a>>) {
    let (left, width) = (sheet.px(10), sheet.px(270));
    let (ceiling, mut y) = (sheet.down_the_middle(0.25).1, sheet.down_the_middle(0.72).1);
    for notice in notices.rev() {
        let style = sheet.style(8, notice.colour);
        let height = sheet.paragraph_height(width, notice.text, style);
        y -= height;
        if y < ceiling {
            break;
        }
        let (margin, used) =
            (sheet.px(3), sheet.typeface.width(notice.text, style.size).min(width));
        let backing = Rect::new(left, y - margin, used + 2 * margin, height);
        sheet.canvas.fill(backing, palette::PANEL.faded(f64::from(notice.colour.3) / 255.0));
        sheet.paragraph((left + margin, y), width, notice.text, style);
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
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..STARS {
        let [x, y] = [bounds.width, bounds.height].map(|n| (random.f64() * f64::from(n)) as i32);
        sheet.canvas.fill(Rect::new(x, y, side, side), palette::DIM.faded(random.f64() * 0.5));
    }
}
