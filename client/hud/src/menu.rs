//! A page of the menu: a console that stands at the left of the window, over the dimmed game.

use super::menu_row::{self, MenuRow};
use super::sheet::{SOLID_PANEL, Sheet};
use crate::Notice;
use crate::text::Align;
use cub3d_render::{Rect, Rgba, palette};

const SHADE: Rgba = Rgba(2, 6, 12, 130);

// In the sheet's units.
const WIDTH: i32 = 372;
const MARGIN: i32 = 8;
const PADDING: i32 = 18;
const HEADER: i32 = 46;
const FOOTER: i32 = 50;
const NOTICE_PADDING: i32 = 6;
const ROW: i32 = 19;

#[derive(Clone, Copy, Debug)]
pub struct MenuPage<'a> {
    pub title: &'a str,
    /// What has just happened, or gone wrong.
    pub notice: Option<Notice<'a>>,
    pub rows: &'a [MenuRow],
    pub selected: usize,
    /// Keys, each with what it does here.
    pub keys: &'a [(&'a str, &'a str)],
}

/// Where a page's rows were drawn. Keep it between frames, and the list keeps its place.
#[derive(Clone, Debug, Default)]
pub struct MenuLayout {
    first_shown: usize,
    places: Vec<Rect>,
}

impl MenuLayout {
    pub fn row_at(&self, (x, y): (i32, i32)) -> Option<usize> {
        let holds = |it: &Rect| (it.x..it.right()).contains(&x) && (it.y..it.bottom()).contains(&y);
        Some(self.first_shown + self.places.iter().position(holds)?)
    }

    /// How far along a row's gauge this is: below 0 before it, and above 1 after it.
    pub fn along_gauge(&self, x: i32) -> f64 {
        let gauge = menu_row::gauge_place(self.places.first().copied().unwrap_or_default());
        f64::from(x - gauge.x) / f64::from(gauge.width.max(1))
    }

    /// As little as shows the selected row.
    fn scroll(&mut self, page: &MenuPage, room: usize) {
        let is_first = page.rows.iter().take(page.selected).all(|row| !row.can_be_selected());
        let latest = if is_first { 0 } else { page.selected };
        let first = self.first_shown.min(latest).min(page.rows.len().saturating_sub(room));
        self.first_shown = first.max((page.selected + 1).saturating_sub(room));
    }
}

impl MenuPage<'_> {
    pub(super) fn draw(&self, sheet: &mut Sheet, layout: &mut MenuLayout) {
        let (row_height, padding, cut) = (sheet.px(ROW), sheet.px(PADDING), sheet.px(14));
        let width = sheet.px(WIDTH) - 2 * padding;
        let (header, footer) =
            (sheet.px(HEADER) + self.notice_height(sheet, width), sheet.px(FOOTER));
        let spare = sheet.bounds.height - 2 * sheet.px(MARGIN) - header - footer - padding / 3;
        let room = (spare / row_height).max(1) as usize;
        let height = header + self.rows.len().min(room) as i32 * row_height + padding / 3 + footer;
        let inner = Rect { x: 3 * padding, ..sheet.bounds.centred(width, height) };
        let console = inner.centred(width + 2 * padding, height);
        sheet.canvas.fill(sheet.bounds, SHADE);
        sheet.canvas.panel(console.inset(-sheet.px(1)), cut, palette::ACCENT.faded(0.35));
        sheet.canvas.panel(console, cut, SOLID_PANEL);
        self.header(sheet, Rect { height: header, ..inner });

        let (top, floor) = (inner.y + header, inner.bottom() - footer);
        layout.scroll(self, room);
        layout.places.clear();
        for (index, row) in self.rows.iter().enumerate().skip(layout.first_shown).take(room) {
            let y = top + layout.places.len() as i32 * row_height;
            let place = Rect { y, height: row_height, ..inner };
            row.draw(sheet, place, index == self.selected);
            layout.places.push(place);
        }
        if self.rows.len() > room {
            let down = |rows: usize| (rows * room) as i32 * row_height / self.rows.len() as i32;
            let track =
                Rect::new(inner.right() + sheet.px(7), top, sheet.px(3), down(self.rows.len()));
            sheet.canvas.fill(track, palette::ACCENT.faded(0.15));
            let thumb = Rect { y: top + down(layout.first_shown), height: down(room), ..track };
            sheet.canvas.fill(thumb, palette::ACCENT);
        }
        self.footer(sheet, Rect { y: floor, height: inner.bottom() - floor, ..inner });
    }

    /// With the gap below it.
    fn notice_height(&self, sheet: &mut Sheet, width: i32) -> i32 {
        let (style, padding) = (sheet.style(8, palette::TEXT), sheet.px(NOTICE_PADDING));
        let mut height = |text| sheet.paragraph_height(width - 2 * padding, text, style);
        self.notice.map_or(0, |notice| height(notice.text) + 2 * padding)
    }

    fn header(&self, sheet: &mut Sheet, inner: Rect) {
        let (title, y) = (sheet.style(16, palette::TEXT), inner.y + sheet.px(14));
        let width = sheet.text((inner.x, y), self.title.to_uppercase(), title) + sheet.px(14);
        let band = Rect::new(inner.x + width, y, inner.width - width, title.size);
        hazard_stripes(sheet, band.centred(band.width, sheet.px(8)));
        let rule = Rect { y: inner.y + sheet.px(HEADER - 7), height: sheet.px(1), ..inner };
        sheet.canvas.fill(rule, palette::ACCENT);

        let Some(Notice { text, colour, .. }) = self.notice else { return };
        let (top, padding) = (inner.y + sheet.px(HEADER), sheet.px(NOTICE_PADDING));
        let backing = Rect { y: top, height: inner.bottom() - padding - top, ..inner };
        sheet.canvas.fill(backing, colour.faded(0.12));
        let room = backing.inset(padding);
        sheet.paragraph((room.x, room.y), room.width, text, sheet.style(8, colour));
    }

    fn footer(&self, sheet: &mut Sheet, place: Rect) {
        let rule = Rect { y: place.y + sheet.px(1), height: sheet.px(1), ..place };
        sheet.canvas.fill(rule, palette::ACCENT.faded(0.3));
        let help = self.rows.get(self.selected).map_or("", |row| &row.help);
        sheet.paragraph(
            (place.x, place.y + sheet.px(7)),
            place.width,
            help,
            sheet.style(7, palette::DIM),
        );

        let (key_style, deed_style) =
            (sheet.style(7, palette::ACCENT), sheet.style(7, palette::DIM));
        let (mut right, y) = (place.right(), place.bottom() - sheet.px(15));
        for (key, deed) in self.keys.iter().rev() {
            right -= sheet.text((right, y), deed, deed_style.aligned(Align::Right)) + sheet.px(7);
            let width = sheet.text((right, y), key, key_style.aligned(Align::Right));
            let cap = Rect::new(right - width, y, width - sheet.px(1), key_style.size);
            sheet.canvas.outline(cap.inset(-sheet.px(3)), sheet.px(1), palette::ACCENT.faded(0.4));
            right -= width + sheet.px(14);
        }
    }
}

/// They fade to the left.
fn hazard_stripes(sheet: &mut Sheet, band: Rect) {
    let pitch = 2 * band.height.max(1);
    for x in (band.x..band.right() - pitch).rev().step_by(pitch as usize) {
        let colour = palette::WARNING.faded(f64::from(x + pitch - band.x) / f64::from(band.width));
        for row in 0..band.height {
            sheet
                .canvas
                .fill(Rect::new(x + band.height - row, band.y + row, band.height, 1), colour);
        }
    }
}
