//! A table of players over the middle of the view.

use super::sheet::{SOLID_PANEL, Sheet};
use crate::text::{Align, TextStyle};
use cub3d_protocol::level::Rgb;
use cub3d_render::{Rect, palette};

// In the sheet's units.
const WIDTH: i32 = 440;
const PADDING: i32 = 14;
const ROW: i32 = 16;
const HEADER: i32 = 44;
const WIDEST_COLUMN: i32 = 130;

#[derive(Clone, Copy, Debug)]
pub struct Scoreboard<'a> {
    pub title: &'a str,
    /// Beside the title.
    pub note: &'a str,
    /// The first column holds names and takes the spare width. The rest are set to the right.
    pub headings: &'a [&'a str],
    /// Best first. When not all fit, highlighted rows keep a place.
    pub rows: &'a [ScoreRow],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreRow {
    /// One for each heading.
    pub cells: Vec<String>,
    pub colour: Option<Rgb>,
    /// For the players on this screen.
    pub highlighted: bool,
}

impl Scoreboard<'_> {
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let (padding, row_height, header) = (sheet.px(PADDING), sheet.px(ROW), sheet.px(HEADER));
        let room = ((sheet.bounds.height - 4 * padding - header) / row_height).max(1) as usize;
        let height = header + row_height * self.rows.len().min(room) as i32;
        let inner = sheet.bounds.centred(sheet.px(WIDTH), height);
        sheet.canvas.panel(inner.inset(-padding), padding, SOLID_PANEL);
        let note = sheet.style(8, palette::WARNING).aligned(Align::Right);
        let used = sheet.text((inner.right(), inner.y + sheet.px(3)), self.note, note);
        let title = sheet.style(13, palette::TEXT);
        sheet.fitted((inner.x, inner.y), inner.width - used - padding, self.title, title);
        if self.rows.len() > room {
            let style = sheet.style(7, palette::DIM).aligned(Align::Centre);
            let count = format_args!("{room} of {}", self.rows.len());
            sheet.text((sheet.bounds.width / 2, inner.bottom() + sheet.px(3)), count, style);
        }

        let first = Rect { y: inner.y + header, height: row_height, ..inner };
        let rule = Rect { y: first.y - sheet.px(2), height: sheet.px(1), ..inner };
        sheet.canvas.fill(rule, palette::ACCENT);
        let place = |index: i32| Rect { y: first.y + index * row_height, ..first };
        for (index, row) in (0..).zip(self.shown(room)) {
            let stripe = if row.highlighted { 0.22 } else { f64::from(index % 2) * 0.05 };
            sheet.canvas.fill(place(index), palette::ACCENT.faded(stripe));
            if let Some(colour) = row.colour {
                sheet.canvas.fill(Rect { width: sheet.px(3), ..place(index) }, colour.into());
            }
        }

        let (heading, body) = (sheet.style(7, palette::DIM), sheet.style(8, palette::TEXT));
        let (left, mut right) = (inner.x + sheet.px(8), inner.right() - sheet.px(4));
        for (column, name) in self.headings.iter().enumerate().rev() {
            let cells =
                self.shown(room).map(|row| row.cells.get(column).map_or("", String::as_str));
            let widths = cells.clone().chain([*name]).map(|c| sheet.typeface.width(c, body.size));
            let widest = widths.max().unwrap_or(0).min(sheet.px(WIDEST_COLUMN));
            let (x, width, align) = match column {
                0 => (left, right - left, Align::Left),
                _ => (right, widest, Align::Right),
            };
            let mut write = |index: i32, text: &str, style: TextStyle| {
                let y = place(index).centred(0, style.size).y;
                sheet.fitted((x, y), width, text, style.aligned(align));
            };
            write(-1, name, heading);
            (0..).zip(cells).for_each(|(index, cell)| write(index, cell, body));
            right -= widest + padding;
        }
    }

    /// The highlighted rows, and as many of the best others as there is room for.
    fn shown(&self, room: usize) -> impl Iterator<Item = &ScoreRow> + Clone {
        let mut spare = room.saturating_sub(self.rows.iter().filter(|row| row.highlighted).count());
        let has_place = move |row: &&ScoreRow| {
            let has_place = row.highlighted || spare > 0;
            spare = spare.saturating_sub(usize::from(!row.highlighted));
            has_place
        };
        self.rows.iter().filter(has_place).take(room)
    }
}
