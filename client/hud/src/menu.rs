//! A page of the menu: a console that stands at the left of the window, over the dimmed game.

use crate::messages::{Notice, TextField};
use crate::text::{Align, TextStyle};
use crate::ui::{Hud, SOLID_PANEL, Ui};
use cub3d_protocol::level::Rgb;
use cub3d_render::{Canvas, Rect, Rgba, palette};
use std::ops::Range;

const SHADE: Rgba = Rgba(2, 6, 12, 130);

// The menu's measures, in layout units.
const WIDTH: i32 = 372;
const MARGIN: i32 = 8;
const PADDING: i32 = 18;
const HEADER: i32 = 46;
const FOOTER: i32 = 50;
const NOTICE_PADDING: i32 = 6;
const ROW: i32 = 19;
const ROW_FOR_FINGERS: i32 = 34;
/// Where a row's value starts, and where a gauge ends, in percent of its width.
const VALUE_START: i32 = 42;
const GAUGE_END: i32 = 84;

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
    /// Makes the rows taller, and the menu as wide as an upright phone.
    pub is_for_fingers: bool,
    first_shown: usize,
    places: Vec<Rect>,
}

impl MenuLayout {
    pub fn row_at(&self, (x, y): (i32, i32)) -> Option<usize> {
        let holds = |it: &Rect| (it.x..it.right()).contains(&x) && (it.y..it.bottom()).contains(&y);
        Some(self.first_shown + self.places.iter().position(holds)?)
    }

    /// How far along a row's gauge `x` is: below 0 before it, and above 1 after it.
    pub fn along_gauge(&self, x: i32) -> f64 {
        let gauge = gauge_place(self.places.first().copied().unwrap_or_default());
        f64::from(x - gauge.x) / f64::from(gauge.width.max(1))
    }

    /// Moves the list up by so many rows, and returns those that are then in view.
    pub fn scroll_by(&mut self, rows: isize, count: usize) -> Range<usize> {
        let last_start = count.saturating_sub(self.places.len());
        self.first_shown = self.first_shown.saturating_add_signed(rows).min(last_start);
        self.first_shown..self.first_shown + self.places.len()
    }

    /// Scrolls as little as shows the selected row.
    fn scroll(&mut self, page: &MenuPage, room: usize) {
        let is_first = page.rows.iter().take(page.selected).all(|row| !row.can_be_selected());
        let latest = if is_first { 0 } else { page.selected };
        let first = self.first_shown.min(latest).min(page.rows.len().saturating_sub(room));
        self.first_shown = first.max((page.selected + 1).saturating_sub(room));
    }
}

impl Hud {
    pub fn draw_menu(&mut self, canvas: &mut Canvas, page: &MenuPage, layout: &mut MenuLayout) {
        let ui = self.ui(canvas);
        let (ui, row) = match layout.is_for_fingers {
            true => (&mut ui.filled_by(WIDTH + 2 * MARGIN), ROW_FOR_FINGERS),
            false => (&mut ui.enlarged(), ROW),
        };
        let (row_height, padding, cut) = (ui.px(row), ui.px(PADDING), ui.px(14));
        let width = ui.px(WIDTH) - 2 * padding;
        let (header, footer) = (ui.px(HEADER) + page.notice_height(ui, width), ui.px(FOOTER));
        let spare = ui.bounds.height - 2 * ui.px(MARGIN) - header - footer - padding / 3;
        let room = (spare / row_height).max(1) as usize;
        let height = header + page.rows.len().min(room) as i32 * row_height + padding / 3 + footer;
        let centred = ui.bounds.centred(width, height);
        let inner = Rect { x: centred.x.min(3 * padding), ..centred };
        let console = inner.centred(width + 2 * padding, height);
        ui.canvas.fill(ui.bounds, SHADE);
        ui.canvas.panel(console.inset(-ui.px(1)), cut, palette::ACCENT.faded(0.35));
        ui.canvas.panel(console, cut, SOLID_PANEL);
        page.header(ui, Rect { height: header, ..inner });

        let (top, floor) = (inner.y + header, inner.bottom() - footer);
        layout.scroll(page, room);
        layout.places.clear();
        for (index, row) in page.rows.iter().enumerate().skip(layout.first_shown).take(room) {
            let y = top + layout.places.len() as i32 * row_height;
            let place = Rect { y, height: row_height, ..inner };
            row.draw(ui, place, index == page.selected);
            layout.places.push(place);
        }
        if page.rows.len() > room {
            let down = |rows: usize| (rows * room) as i32 * row_height / page.rows.len() as i32;
            let track = Rect::new(inner.right() + ui.px(7), top, ui.px(3), down(page.rows.len()));
            ui.canvas.fill(track, palette::ACCENT.faded(0.15));
            let thumb = Rect { y: top + down(layout.first_shown), height: down(room), ..track };
            ui.canvas.fill(thumb, palette::ACCENT);
        }
        page.footer(ui, Rect { y: floor, height: inner.bottom() - floor, ..inner });
    }
}

impl MenuPage<'_> {
    /// The notice's height, with the gap below it.
    fn notice_height(&self, ui: &mut Ui, width: i32) -> i32 {
        let (style, padding) = (ui.style(8, palette::TEXT), ui.px(NOTICE_PADDING));
        let mut height = |text| ui.paragraph_height(width - 2 * padding, text, style);
        self.notice.map_or(0, |notice| height(notice.text) + 2 * padding)
    }

    fn header(&self, ui: &mut Ui, inner: Rect) {
        let (title, y) = (ui.style(16, palette::TEXT), inner.y + ui.px(14));
        let width =
            ui.fitted((inner.x, y), inner.width, &self.title.to_uppercase(), title) + ui.px(14);
        let band = Rect::new(inner.x + width, y, inner.width - width, title.size);
        hazard_stripes(ui, band.centred(band.width, ui.px(8)));
        let rule = Rect { y: inner.y + ui.px(HEADER - 7), height: ui.px(1), ..inner };
        ui.canvas.fill(rule, palette::ACCENT);

        let Some(Notice { text, colour, .. }) = self.notice else { return };
        let (top, padding) = (inner.y + ui.px(HEADER), ui.px(NOTICE_PADDING));
        let backing = Rect { y: top, height: inner.bottom() - padding - top, ..inner };
        ui.canvas.fill(backing, colour.faded(0.12));
        let room = backing.inset(padding);
        ui.paragraph((room.x, room.y), room.width, text, ui.style(8, colour));
    }

    fn footer(&self, ui: &mut Ui, place: Rect) {
        let rule = Rect { y: place.y + ui.px(1), height: ui.px(1), ..place };
        ui.canvas.fill(rule, palette::ACCENT.faded(0.3));
        let help = self.rows.get(self.selected).map_or("", |row| &row.help);
        ui.paragraph((place.x, place.y + ui.px(7)), place.width, help, ui.style(7, palette::DIM));

        let (key_style, action_style) = (ui.style(7, palette::ACCENT), ui.style(7, palette::DIM));
        let (mut right, y) = (place.right(), place.bottom() - ui.px(15));
        for (key, action) in self.keys.iter().rev() {
            right -= ui.text((right, y), action, action_style.aligned(Align::Right)) + ui.px(7);
            let width = ui.text((right, y), key, key_style.aligned(Align::Right));
            let cap = Rect::new(right - width, y, width - ui.px(1), key_style.size);
            ui.canvas.outline(cap.inset(-ui.px(3)), ui.px(1), palette::ACCENT.faded(0.4));
            right -= width + ui.px(14);
        }
    }
}

/// Draws slanted stripes that fade to the left.
fn hazard_stripes(ui: &mut Ui, band: Rect) {
    let pitch = 2 * band.height.max(1);
    for x in (band.x..band.right() - pitch).rev().step_by(pitch as usize) {
        let colour = palette::WARNING.faded(f64::from(x + pitch - band.x) / f64::from(band.width));
        for row in 0..band.height {
            ui.canvas.fill(Rect::new(x + band.height - row, band.y + row, band.height, 1), colour);
        }
    }
}

/// A label at the left, and a value at the right.
#[derive(Clone, Debug, PartialEq)]
pub struct MenuRow {
    pub label: String,
    pub value: MenuValue,
    /// Shown below the list while the row is selected.
    pub help: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MenuValue {
    /// The label names the rows below it, and cannot be selected.
    Heading,
    /// The label is only there to be read.
    Remark,
    /// The label is what the page is there to do.
    Goal,
    Text(String),
    /// Text that waits for an answer.
    Question(String),
    Choice(String, Option<Rgb>),
    /// Text beside a gauge that is filled from 0 to 1.
    Gauge(String, f64),
    TextField(TextField),
}

/// Where a row's gauge lies. A choice's two arrows are on either side of its end.
fn gauge_place(row: Rect) -> Rect {
    let [start, end] = [VALUE_START, GAUGE_END].map(|percent| row.width * percent / 100);
    Rect { x: row.x + start, width: end - start, ..row }
}

impl MenuRow {
    pub fn can_be_selected(&self) -> bool {
        !matches!(self.value, MenuValue::Heading | MenuValue::Remark)
    }

    fn draw(&self, ui: &mut Ui, place: Rect, selected: bool) {
        if selected {
            ui.canvas.fill(place, palette::ACCENT.faded(0.2));
            ui.canvas.fill(Rect { width: ui.px(3), ..place }, palette::ACCENT);
        }
        let (left, right) = (place.x + ui.px(10), place.right() - ui.px(8));
        let tone = if selected { palette::ACCENT } else { palette::DIM };
        let (style, gauge) = (ui.style(9, tone), gauge_place(place));
        let (y, field) = (place.centred(0, style.size).y, Rect { width: right - gauge.x, ..gauge });
        let at_the_right = |ui: &mut Ui, text: &str, colour: Rgba| {
            let style = TextStyle { colour, ..style.aligned(Align::Right) };
            right - ui.fitted((right, y), field.width, text, style)
        };
        let value_start = match &self.value {
            MenuValue::Heading => {
                let style = ui.style(7, palette::WARNING);
                ui.text((left, y + ui.px(4)), self.label.to_uppercase(), style);
                return;
            }
            MenuValue::Remark => {
                ui.fitted((left, y), right - left, &self.label, ui.style(8, palette::DIM));
                return;
            }
            MenuValue::Goal => {
                let style = TextStyle { colour: palette::WARNING, ..style };
                ui.text((left, y), format_args!("{} →", self.label), style);
                return;
            }
            MenuValue::Text(text) => at_the_right(ui, text, tone),
            MenuValue::Question(text) => at_the_right(ui, text, palette::WARNING),
            MenuValue::Choice(text, swatch) => {
                let arrow =
                    TextStyle { colour: tone.faded(if selected { 1.0 } else { 0.4 }), ..style };
                let room = field.width - 2 * ui.text((field.x, y), '<', arrow) - ui.px(8);
                ui.text((right, y), '>', arrow.aligned(Align::Right));
                let colour = swatch.map_or(tone, Rgba::from);
                let style = TextStyle { colour, ..style.aligned(Align::Centre) };
                ui.fitted((field.x + field.width / 2, y), room, text, style);
                field.x
            }
            MenuValue::Gauge(text, share) => {
                ui.gauge(gauge.centred(gauge.width, ui.px(6)), 20, *share, tone);
                at_the_right(ui, text, tone);
                field.x
            }
            MenuValue::TextField(text_field) => {
                let frame = field.centred(field.width, ui.px(16));
                ui.canvas.fill(frame, Rgba(0, 0, 0, 150));
                ui.canvas.outline(frame, ui.px(1), tone.faded(0.5));
                text_field.draw(ui, frame, selected);
                field.x
            }
        };
        let label = ui.style(9, palette::TEXT.faded(if selected { 1.0 } else { 0.85 }));
        ui.fitted((left, y), value_start - left - ui.px(6), &self.label, label);
    }
}
