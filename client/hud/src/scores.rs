//! Players and how they stand: name tags, the kill feed and the scores.

use crate::text::{Align, TextStyle, glyph};
use crate::ui::{Hud, NAME_WIDTH, SOLID_PANEL, Ui};
use crate::votes::{self, MapOffer, OFFERS_HEIGHT};
use cub3d_protocol::level::Rgb;
use cub3d_render::{Camera, Canvas, Projection, Rect, Rgba, palette};

/// A name floats this many walls above the eye.
const TAG_HEIGHT: f64 = 0.3;
const NEAREST_TAG: f64 = 0.3;

// The scoreboard's measures, in layout units.
const WIDTH: i32 = 440;
const PADDING: i32 = 14;
const ROW: i32 = 16;
const HEADER: i32 = 44;
const WIDEST_COLUMN: i32 = 130;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColouredName<'a> {
    pub text: &'a str,
    pub colour: Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NameTag<'a> {
    pub name: ColouredName<'a>,
    /// The player's position, in cells.
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KillLine<'a> {
    pub killer: Option<ColouredName<'a>>,
    pub weapon: Option<&'a str>,
    pub victim: ColouredName<'a>,
    /// The killer or the victim plays on this screen.
    pub highlighted: bool,
    pub opacity: f64,
}

/// The last level's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TallyCard<'a> {
    pub title: &'a str,
    pub time: &'a str,
    /// How the time compares, and whether that is good news.
    pub verdict: (&'a str, bool),
    /// What was counted, how many were found, and how many there were.
    pub counts: &'a [(&'a str, u32, u32)],
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Scoreboard<'a> {
    pub title: &'a str,
    /// Text beside the title.
    pub note: &'a str,
    /// A line below the title, or nothing.
    pub summary: &'a str,
    /// The first column holds names and takes the spare width. The rest are set to the right.
    pub headings: &'a [&'a str],
    /// Best first. When not all fit, highlighted rows keep a place.
    pub rows: &'a [ScoreRow],
    pub next_maps: &'a [MapOffer],
    /// How to choose among them.
    pub hint: &'a str,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreRow {
    /// One cell for each heading.
    pub cells: Vec<String>,
    pub colour: Option<Rgb>,
    /// The row's player plays on this screen.
    pub highlighted: bool,
}

impl Scoreboard<'_> {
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

impl Hud {
    pub fn draw_name_tags<'a>(
        &mut self,
        canvas: &mut Canvas,
        camera: &Camera,
        tags: impl Iterator<Item = NameTag<'a>>,
    ) {
        let ui = &mut self.ui(canvas);
        let Rect { width, height, .. } = ui.bounds;
        let projection = Projection::new(camera, width as usize, height as usize);
        for tag in tags {
            let (depth, aside) = projection.locate(tag.x, tag.y);
            if depth < NEAREST_TAG || (aside / depth * projection.focal).abs() > f64::from(width) {
                continue;
            }
            let pixels = |cells: f64| (cells / depth * projection.focal) as i32;
            let style = ui.style(8, palette::TEXT).aligned(Align::Centre);
            let horizon = height / 2 + projection.shear;
            let (x, y) = (width / 2 + pixels(aside), horizon - pixels(TAG_HEIGHT) - ui.px(16));
            let room = ui.px(NAME_WIDTH);
            let across = ui.width(tag.name.text, style).min(room) + ui.px(8);
            let plate = Rect::new(x - across / 2, y.max(0), across, ui.px(14));
            ui.canvas.fill(plate, palette::PANEL);
            ui.canvas.fill(Rect { y: plate.bottom(), height: ui.px(2), ..plate }, tag.name.colour);
            ui.fitted((x, plate.y + ui.px(3)), room, tag.name.text, style);
        }
    }

    /// Draws kills, oldest first, down from the upper left corner and clear of the round's clock.
    pub fn draw_kill_feed<'a>(
        &mut self,
        canvas: &mut Canvas,
        kills: impl Iterator<Item = KillLine<'a>>,
    ) {
        let ui = &mut self.ui(canvas);
        let (size, gap, widest) = (ui.px(8), ui.px(5), ui.px(78));
        let mut row = Rect::new(ui.px(10), ui.ceiling(), 0, ui.px(16));
        let gun = &glyph::KILL.to_string();
        for kill in kills {
            let mark = if kill.killer.is_some() { gun } else { "×" };
            let mark = ColouredName { text: kill.weapon.unwrap_or(mark), colour: palette::TEXT };
            let parts = [kill.killer, Some(mark), Some(kill.victim)];
            let parts = parts.iter().flatten();
            let widths = parts.clone().map(|it| ui.typeface.width(it.text, size).min(widest) + gap);
            row.width = widths.sum::<i32>() + gap;
            ui.canvas.fill(row, palette::PANEL.faded(kill.opacity));
            if kill.highlighted {
                ui.canvas.outline(row, ui.px(1), palette::TEXT.faded(0.7 * kill.opacity));
            }
            let (mut x, y) = (row.x + gap, row.centred(0, size).y);
            for part in parts {
                let style = ui.style(8, part.colour.legible().faded(kill.opacity));
                x += ui.fitted((x, y), widest, part.text, style) + gap;
            }
            row.y += row.height + ui.px(2);
        }
    }

    /// Draws the tally at the right, clear of the crosshair, the headline and the prompt.
    pub fn draw_tally(&mut self, canvas: &mut Canvas, tally: &TallyCard, below: i32) {
        let ui = &mut self.ui(canvas);
        let (row, padding, width) = (ui.px(20), ui.px(12), ui.px(190));
        let (verdict, is_good) = tally.verdict;
        let header = ui.px(if verdict.is_empty() { 24 } else { 38 });
        let height = ui.px(16) + header + row * tally.counts.len() as i32;
        let x = ui.bounds.width - width - padding - ui.px(10);
        let lowest = ui.centre_line(0.7).1 - 2 * padding - height;
        let y = ui.centre_line(0.42).1.min(lowest).max(below + padding + ui.px(4));
        let inner = Rect::new(x, y, width, height);
        let ink = |ui: &Ui, size, colour: Rgba| ui.style(size, colour.faded(tally.opacity));
        ui.canvas.panel(inner.inset(-padding), padding, SOLID_PANEL.faded(tally.opacity));
        ui.text((x, inner.y), "LAST LEVEL", ink(ui, 8, palette::WARNING));
        let top = inner.y + ui.px(15);
        let time = ink(ui, 10, palette::ACCENT).aligned(Align::Right);
        let room = width - padding - ui.text((inner.right(), top), tally.time, time);
        ui.fitted((x, top), room, tally.title, ink(ui, 10, palette::TEXT));
        let style = ink(ui, 8, if is_good { palette::WARNING } else { palette::DIM });
        ui.fitted((x, top + ui.px(18)), width, verdict, style);
        for (index, &(label, found, of)) in (0..).zip(tally.counts) {
            let y = top + header + index * row;
            let colour = if found >= of { palette::WARNING } else { palette::ACCENT };
            ui.text((x, y), label, ink(ui, 8, palette::DIM));
            let figures = ink(ui, 8, colour).aligned(Align::Right);
            ui.text((inner.right(), y), format_args!("{found} / {of}"), figures);
            let gauge = Rect::new(x, y + ui.px(11), width, ui.px(3));
            let share = f64::from(found) / f64::from(of.max(1));
            ui.gauge(gauge, 20, share, colour.faded(tally.opacity));
        }
    }

    pub fn draw_scoreboard(&mut self, canvas: &mut Canvas, board: &Scoreboard) {
        let ui = &mut self.ui(canvas);
        let (padding, row_height) = (ui.px(PADDING), ui.px(ROW));
        let header = ui.px(if board.summary.is_empty() { HEADER } else { HEADER + ROW });
        let footer = if board.next_maps.is_empty() { 0 } else { ui.px(OFFERS_HEIGHT) };
        let room =
            ((ui.bounds.height - 4 * padding - header - footer) / row_height).max(1) as usize;
        let height = header + row_height * board.rows.len().min(room) as i32 + footer;
        let inner = ui.bounds.centred(ui.across(WIDTH, PADDING + 2), height);
        ui.canvas.panel(inner.inset(-padding), padding, SOLID_PANEL);
        let note = ui.style(8, palette::WARNING).aligned(Align::Right);
        let used = ui.text((inner.right(), inner.y + ui.px(3)), board.note, note);
        let title = ui.style(13, palette::TEXT);
        ui.fitted((inner.x, inner.y), inner.width - used - padding, board.title, title);
        let summary = ui.style(8, palette::ACCENT);
        ui.fitted((inner.x, inner.y + ui.px(22)), inner.width, board.summary, summary);
        let below = Rect { y: inner.bottom() - footer, height: footer, ..inner };
        if footer > 0 {
            votes::offers(ui, below, board.next_maps, board.hint);
        }
        if board.rows.len() > room {
            let style = ui.style(7, palette::DIM).aligned(Align::Centre);
            let count = format_args!("{room} of {}", board.rows.len());
            ui.text((ui.bounds.width / 2, below.y + ui.px(3)), count, style);
        }

        let first = Rect { y: inner.y + header, height: row_height, ..inner };
        let rule = Rect { y: first.y - ui.px(2), height: ui.px(1), ..inner };
        ui.canvas.fill(rule, palette::ACCENT);
        let place = |index: i32| Rect { y: first.y + index * row_height, ..first };
        for (index, row) in (0..).zip(board.shown(room)) {
            let stripe = if row.highlighted { 0.22 } else { f64::from(index % 2) * 0.05 };
            ui.canvas.fill(place(index), palette::ACCENT.faded(stripe));
            if let Some(colour) = row.colour {
                ui.canvas.fill(Rect { width: ui.px(3), ..place(index) }, colour.into());
            }
        }

        let (heading, body) = (ui.style(7, palette::DIM), ui.style(8, palette::TEXT));
        let (left, mut right) = (inner.x + ui.px(8), inner.right() - ui.px(4));
        for (column, name) in board.headings.iter().enumerate().rev() {
            let cells =
                board.shown(room).map(|row| row.cells.get(column).map_or("", String::as_str));
            let widths = cells.clone().chain([*name]).map(|c| ui.width(c, body));
            let widest = widths.max().unwrap_or(0).min(ui.px(WIDEST_COLUMN));
            let (x, width, align) = match column {
                0 => (left, right - left, Align::Left),
                _ => (right, widest, Align::Right),
            };
            let mut write = |index: i32, text: &str, style: TextStyle| {
                let y = place(index).centred(0, style.size).y;
                ui.fitted((x, y), width, text, style.aligned(align));
            };
            write(-1, name, heading);
            (0..).zip(cells).for_each(|(index, cell)| write(index, cell, body));
            right -= widest + padding;
        }
    }
}
