//! One row of a menu: a label at the left, and what it holds at the right.

use super::sheet::Sheet;
use crate::text::{Align, TextStyle};
use cub3d_protocol::level::Rgb;
use cub3d_render::{Rect, Rgba, palette};

/// Where a row's value starts, and where a gauge ends, in percent of its width.
const VALUE_START: i32 = 42;
const GAUGE_END: i32 = 84;

#[derive(Clone, Debug, PartialEq)]
pub struct MenuRow {
    pub label: String,
    pub value: MenuValue,
    /// Shown below the list while the row is selected.
    pub help: String,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// It is filled from 0 to 1.
    Gauge(String, f64),
    TextField(TextField),
}

/// A line that is being typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextField {
    pub before_caret: String,
    pub after_caret: String,
    /// Shown while there is no text.
    pub example: String,
}

/// A choice's two arrows lie on either side of its end.
pub(super) fn gauge_place(row: Rect) -> Rect {
    let [start, end] = [VALUE_START, GAUGE_END].map(|percent| row.width * percent / 100);
    Rect { x: row.x + start, width: end - start, ..row }
}

impl MenuRow {
    pub fn can_be_selected(&self) -> bool {
        !matches!(self.value, MenuValue::Heading | MenuValue::Remark)
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, place: Rect, selected: bool) {
        if selected {
            sheet.canvas.fill(place, palette::ACCENT.faded(0.2));
            sheet.canvas.fill(Rect { width: sheet.px(3), ..place }, palette::ACCENT);
        }
        let (left, right) = (place.x + sheet.px(10), place.right() - sheet.px(8));
        let tone = if selected { palette::ACCENT } else { palette::DIM };
        let (style, gauge) = (sheet.style(9, tone), gauge_place(place));
        let (y, field) = (place.centred(0, style.size).y, Rect { width: right - gauge.x, ..gauge });
        let at_the_right = |sheet: &mut Sheet, text: &str, colour: Rgba| {
            let style = TextStyle { colour, ..style.aligned(Align::Right) };
            right - sheet.fitted((right, y), field.width, text, style)
        };
        let value_start = match &self.value {
            MenuValue::Heading => {
                let style = sheet.style(7, palette::WARNING);
                sheet.text((left, y + sheet.px(4)), self.label.to_uppercase(), style);
                return;
            }
            MenuValue::Remark => {
                sheet.fitted((left, y), right - left, &self.label, sheet.style(8, palette::DIM));
                return;
            }
            MenuValue::Goal => {
                let style = TextStyle { colour: palette::WARNING, ..style };
                sheet.text((left, y), format_args!("{} →", self.label), style);
                return;
            }
            MenuValue::Text(text) => at_the_right(sheet, text, tone),
            MenuValue::Question(text) => at_the_right(sheet, text, palette::WARNING),
            MenuValue::Choice(text, swatch) => {
                let arrow =
                    TextStyle { colour: tone.faded(if selected { 1.0 } else { 0.4 }), ..style };
                let room = field.width - 2 * sheet.text((field.x, y), '<', arrow) - sheet.px(8);
                sheet.text((right, y), '>', arrow.aligned(Align::Right));
                let colour = swatch.map_or(tone, Rgba::from);
                let style = TextStyle { colour, ..style.aligned(Align::Centre) };
                sheet.fitted((field.x + field.width / 2, y), room, text, style);
                field.x
            }
            MenuValue::Gauge(text, share) => {
                sheet.gauge(gauge.centred(gauge.width, sheet.px(6)), 20, *share, tone);
                at_the_right(sheet, text, tone);
                field.x
            }
            MenuValue::TextField(entry) => {
                let frame = field.centred(field.width, sheet.px(16));
                sheet.canvas.fill(frame, Rgba(0, 0, 0, 150));
                sheet.canvas.outline(frame, sheet.px(1), tone.faded(0.5));
                entry.draw(sheet, frame, selected);
                field.x
            }
        };
        let label = sheet.style(9, palette::TEXT.faded(if selected { 1.0 } else { 0.85 }));
        sheet.fitted((left, y), value_start - left - sheet.px(6), &self.label, label);
    }
}

impl TextField {
    /// What does not fit slides out to the left, so that the caret stays in sight.
    pub(super) fn draw(&self, sheet: &mut Sheet, frame: Rect, has_caret: bool) {
        let (style, pen) = (sheet.style(8, palette::TEXT), sheet.px(1));
        let room = frame.centred(frame.width - sheet.px(8), frame.height);
        let y = (room.height - style.size) / 2;
        let before = sheet.typeface.width(&self.before_caret, style.size);
        let caret = if has_caret { before.min(room.width - pen) } else { before };
        let (canvas, typeface) = (&mut sheet.canvas.view(room), &mut *sheet.typeface);
        typeface.draw(canvas, (caret - before, y), &self.before_caret, style);
        typeface.draw(canvas, (caret, y), &self.after_caret, style);
        if self.before_caret.is_empty() && self.after_caret.is_empty() {
            let faint = TextStyle { colour: palette::DIM.faded(0.6), ..style };
            typeface.draw(canvas, (3 * pen, y), &self.example, faint);
        }
        if has_caret {
            canvas.fill(Rect::new(caret, y - 2 * pen, pen, style.size + 4 * pen), palette::ACCENT);
        }
    }
}
