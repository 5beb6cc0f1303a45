//! What is shown for a few seconds as a level begins, while the player walks on.

use super::sheet::{SOLID_PANEL, Sheet};
use crate::text::Align;
use cub3d_render::{Rect, palette};

/// Either part may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headline<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TallyCard<'a> {
    pub title: &'a str,
    pub time: &'a str,
    /// What was counted, how many were found, and how many there were.
    pub counts: &'a [(&'a str, u32, u32)],
    pub opacity: f64,
}

impl Headline<'_> {
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let large = sheet.style(16, palette::TEXT.faded(self.opacity)).aligned(Align::Centre);
        let small = sheet.style(9, palette::WARNING.faded(self.opacity)).aligned(Align::Centre);
        let ((x, top), padding) = (sheet.down_the_middle(0.19), sheet.px(9));
        let parts = [(self.title, large), (self.text, small)];
        let widths = parts.map(|(text, style)| sheet.typeface.width(text, style.size));
        // Lines of about one length read better than a long one and a stray word.
        let (most, slack) = (sheet.px(380), sheet.px(40));
        let evened = widths.map(|it| if it > most { it / (it / most + 1) + slack } else { it });
        let width = evened[0].max(evened[1]);
        let height: i32 =
            parts.map(|(text, style)| sheet.paragraph_height(width, text, style)).iter().sum();
        let last = if self.text.is_empty() { large } else { small };
        let inner = Rect::new(x - width / 2, top, width, height - last.line_height() + last.size);
        let plate = inner.centred(width + 4 * padding, inner.height + 2 * padding);
        sheet.canvas.panel(plate, padding, palette::PANEL.faded(self.opacity));
        parts.iter().fold(top, |y, (text, style)| sheet.paragraph((x, y), width, text, *style));
    }
}

impl TallyCard<'_> {
    /// At the right, clear of the crosshair, the headline and the ammunition.
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let (row, padding, width) = (sheet.px(20), sheet.px(12), sheet.px(190));
        let height = sheet.px(40) + row * self.counts.len() as i32;
        let x = sheet.bounds.width - width - padding - sheet.px(10);
        let inner = Rect::new(x, sheet.down_the_middle(0.42).1, width, height);
        let ink = |sheet: &Sheet, size, colour: cub3d_render::Rgba| {
            sheet.style(size, colour.faded(self.opacity))
        };
        sheet.canvas.panel(inner.inset(-padding), padding, SOLID_PANEL.faded(self.opacity));
        sheet.text((x, inner.y), "LAST LEVEL", ink(sheet, 8, palette::WARNING));
        let top = inner.y + sheet.px(15);
        let time = ink(sheet, 10, palette::ACCENT).aligned(Align::Right);
        let room = width - padding - sheet.text((inner.right(), top), self.time, time);
        sheet.fitted((x, top), room, self.title, ink(sheet, 10, palette::TEXT));
        for (index, &(label, found, of)) in (0..).zip(self.counts) {
            let y = top + sheet.px(24) + index * row;
            let colour = if found >= of { palette::WARNING } else { palette::ACCENT };
            sheet.text((x, y), label, ink(sheet, 8, palette::DIM));
            let figures = ink(sheet, 8, colour).aligned(Align::Right);
            sheet.text((inner.right(), y), format_args!("{found} / {of}"), figures);
            let gauge = Rect::new(x, y + sheet.px(11), width, sheet.px(3));
            let share = f64::from(found) / f64::from(of.max(1));
            sheet.gauge(gauge, 20, share, colour.faded(self.opacity));
        }
    }
}
