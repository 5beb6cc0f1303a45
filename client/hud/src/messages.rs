//! Words for the player: chat, headlines, and screens with nothing else on them.

use crate::scores::ColouredName;
use crate::text::{Align, TextStyle};
use crate::ui::{Hud, NAME_WIDTH, SOLID_PANEL, Ui};
use cub3d_render::{Canvas, Rect, Rgba, palette};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const SPACE: Rgba = Rgba(6, 10, 18, 255);
const SHADE: Rgba = Rgba(0, 0, 0, 110);
/// Where the notices end and the chat entry starts, in units above the lower edge.
const NOTICES_FLOOR: i32 = 94;
/// The notices' width in units: during play, and while they are what is being read.
const NOTICES_WIDTHS: [i32; 2] = [270, 480];
const STARS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notice<'a> {
    pub speaker: Option<ColouredName<'a>>,
    pub text: &'a str,
    /// The colour's opacity fades the whole notice.
    pub colour: Rgba,
}

/// A level's title, or news of the round. Either part may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headline<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub opacity: f64,
}

/// A line that is being typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextField {
    pub before_caret: String,
    pub after_caret: String,
    /// Shown while there is no text.
    pub example: String,
}

impl TextField {
    /// What does not fit slides out to the left, so that the caret stays in sight.
    pub(crate) fn draw(&self, ui: &mut Ui, frame: Rect, has_caret: bool) {
        let (style, pen) = (ui.style(8, palette::TEXT), ui.px(1));
        let room = frame.centred(frame.width - ui.px(8), frame.height);
        let (canvas, typeface) = (&mut ui.canvas.view(room), &mut *ui.typeface);
        // One line, so that letters join and run right to left across the caret.
        let text = &format!("{}{}", self.before_caret, self.after_caret);
        let caret = typeface.caret(text, style.size, self.before_caret.len());
        let x = if has_caret { (room.width - pen - caret).min(0) } else { 0 };
        let y = (room.height - style.size) / 2;
        typeface.draw(canvas, (x, y), text, style);
        if text.is_empty() {
            let faint = TextStyle { colour: palette::DIM.faded(0.6), ..style };
            typeface.draw(canvas, (3 * pen, y), &self.example, faint);
        }
        if has_caret {
            let bar = Rect::new(x + caret, y - 2 * pen, pen, style.size + 4 * pen);
            canvas.fill(bar, palette::ACCENT);
        }
    }
}

impl Hud {
    /// Draws chat and news, given oldest first, low on the left. The oldest give way if need be.
    pub fn draw_notices<'a>(
        &mut self,
        canvas: &mut Canvas,
        notices: impl DoubleEndedIterator<Item = Notice<'a>>,
        is_wide: bool,
    ) {
        let ui = &mut self.ui(canvas);
        let (left, margin) = (ui.px(10), ui.px(3));
        let width = ui.across(NOTICES_WIDTHS[usize::from(is_wide)], 13);
        let (ceiling, mut y) = (ui.centre_line(0.26).1, ui.bounds.height - ui.px(NOTICES_FLOOR));
        let room = ui.px(NAME_WIDTH);
        for notice in notices.rev() {
            let (style, opacity) = (ui.style(8, notice.colour), f64::from(notice.colour.3) / 255.0);
            let indent =
                notice.speaker.map_or(0, |it| ui.width(it.text, style).min(room) + 2 * margin);
            // Only the first line shares its width with the speaker.
            let (first, rest) = ui.typeface.wrap(notice.text, style.size, width - indent);
            let height = style.line_height() + ui.paragraph_height(width, rest, style);
            y -= height;
            if y < ceiling {
                break;
            }
            let used = (indent + ui.width(notice.text, style)).min(width);
            let backing = Rect::new(left, y - margin, used + 2 * margin, height);
            ui.canvas.fill(backing, palette::PANEL.faded(opacity));
            if let Some(ColouredName { text, colour }) = notice.speaker {
                let style = ui.style(8, colour.legible().faded(opacity));
                ui.fitted((left + margin, y), room, text, style);
            }
            ui.text((left + margin + indent, y), first, style);
            ui.paragraph((left + margin, y + style.line_height()), width, rest, style);
        }
    }

    /// Draws the line of chat that is being typed, just below the notices.
    pub fn draw_chat_entry(&mut self, canvas: &mut Canvas, label: &str, field: &TextField) {
        let ui = &mut self.ui(canvas);
        let top = ui.bounds.height - ui.px(NOTICES_FLOOR);
        let frame = Rect::new(ui.px(10), top, ui.across(NOTICES_WIDTHS[1] + 6, 10), ui.px(18));
        ui.canvas.fill(frame, SOLID_PANEL);
        ui.canvas.outline(frame, ui.px(1), palette::ACCENT);
        let (style, gap) = (ui.style(8, palette::ACCENT), ui.px(5));
        let indent = gap + ui.text((frame.x + gap, frame.centred(0, style.size).y), label, style);
        field.draw(ui, Rect { x: frame.x + indent, width: frame.width - indent, ..frame }, true);
    }

    /// Returns the row below it.
    pub fn draw_headline(&mut self, canvas: &mut Canvas, headline: &Headline) -> i32 {
        let ui = &mut self.ui(canvas);
        let large = ui.style(16, palette::TEXT.faded(headline.opacity)).aligned(Align::Centre);
        let small = ui.style(9, palette::WARNING.faded(headline.opacity)).aligned(Align::Centre);
        let ((x, top), padding) = (headline_place(ui), ui.px(9));
        let parts = [(headline.title, large), (headline.text, small)];
        let widths = parts.map(|(text, style)| ui.width(text, style));
        // Lines of about one length read better than a long one and a stray word.
        let (most, slack) = (ui.across(380, 40).max(1), ui.px(40));
        let evened = widths.map(|it| if it > most { it / (it / most + 1) + slack } else { it });
        let width = evened[0].max(evened[1]);
        let height: i32 =
            parts.map(|(text, style)| ui.paragraph_height(width, text, style)).iter().sum();
        let last = if headline.text.is_empty() { large } else { small };
        let inner = Rect::new(x - width / 2, top, width, height - last.line_height() + last.size);
        let plate = inner.centred(width + 4 * padding, inner.height + 2 * padding);
        ui.canvas.panel(plate, padding, palette::PANEL.faded(headline.opacity));
        parts.iter().fold(top, |y, (text, style)| ui.paragraph((x, y), width, text, *style));
        plate.y + plate.height
    }

    /// Draws a line of news in a headline's place.
    pub fn draw_announcement(&mut self, canvas: &mut Canvas, text: &str, colour: Rgba) {
        let ui = &mut self.ui(canvas);
        plated(ui, headline_place(ui), text, ui.style(12, colour));
    }

    /// Draws what the player must do next, between the crosshair and the prompt.
    pub fn draw_errand(&mut self, canvas: &mut Canvas, text: &str) {
        let ui = &mut self.ui(canvas);
        plated(ui, ui.centre_line(0.62), text, ui.style(9, palette::WARNING));
    }

    /// Draws a strip along the bottom of a view that has no status of its own.
    pub fn draw_caption(&mut self, canvas: &mut Canvas, title: &str, hint: &str) {
        let ui = &mut self.ui(canvas);
        let (middle, height) = (ui.bounds.width / 2, ui.px(44));
        let strip = Rect { y: ui.bounds.height - height, height, ..ui.bounds };
        ui.canvas.fill(strip, palette::PANEL);
        for (text, down, units, colour) in
            [(title, 9, 11, palette::TEXT), (hint, 28, 8, palette::DIM)]
        {
            let style = ui.style(units, colour).aligned(Align::Centre);
            ui.fitted((middle, strip.y + ui.px(down)), strip.width, text, style);
        }
    }

    /// Fills the canvas with stars, for a menu that has no game behind it.
    pub fn draw_stars(&mut self, canvas: &mut Canvas) {
        starfield(&mut self.ui(canvas));
    }

    /// Fills the canvas with a title, some text, and perhaps a bar filled from 0 to 1.
    pub fn draw_message(
        &mut self,
        canvas: &mut Canvas,
        title: &str,
        text: &str,
        progress: Option<f64>,
    ) {
        let ui = &mut self.ui(canvas);
        starfield(ui);
        let ((x, y), width) = (ui.centre_line(0.36), ui.across(520, 10));
        let style = ui.style(22, palette::TEXT).aligned(Align::Centre);
        let y = ui.paragraph((x, y), width, title, style);
        let line = |width: i32, height: i32| Rect::new(x - width / 2, y, width, height);
        match progress {
            Some(share) => ui.gauge(line(ui.px(300), ui.px(7)), 30, share, palette::ACCENT),
            None => ui.canvas.fill(line(ui.px(60), ui.px(1)), palette::ACCENT),
        }
        let style = ui.style(9, palette::DIM).aligned(Align::Centre);
        ui.paragraph((x, y + ui.px(20)), width, text, style);
    }

    /// Draws a few words in a panel over the middle of a view, while the game goes on behind.
    pub fn draw_banner(&mut self, canvas: &mut Canvas, title: &str, hint: &str) {
        let ui = &mut self.ui(canvas);
        let large = ui.style(16, palette::TEXT).aligned(Align::Centre);
        let small = ui.style(9, palette::DIM).aligned(Align::Centre);
        let width = ui.width(title, large).max(ui.width(hint, small));
        let (bounds, padding) = (ui.bounds, ui.px(18));
        let inner = bounds.centred(width, large.line_height() + small.size);
        ui.canvas.fill(bounds, SHADE);
        ui.canvas.panel(inner.inset(-padding), padding / 2, SOLID_PANEL);
        ui.text((bounds.width / 2, inner.y), title, large);
        ui.text((bounds.width / 2, inner.bottom() - small.size), hint, small);
    }
}

/// Below the round's standing, and on an upright phone below the minimap too.
fn headline_place(ui: &Ui) -> (i32, i32) {
    let (x, y) = ui.centre_line(0.19);
    (x, y.max(ui.px(if ui.is_upright() { 230 } else { 74 })))
}

/// Draws centred text on a plate that fades with it.
fn plated(ui: &mut Ui, (x, y): (i32, i32), text: &str, style: TextStyle) {
    let (style, room, padding) = (style.aligned(Align::Centre), ui.across(520, 16), ui.px(6));
    let width = ui.width(text, style).min(room);
    let height = ui.paragraph_height(room, text, style) - style.line_height() + style.size;
    let plate = Rect::new(x - width / 2, y, width, height).inset(-padding);
    ui.canvas.panel(plate, padding, palette::PANEL.faded(f64::from(style.colour.3) / 255.0));
    ui.paragraph((x, y), room, text, style);
}

fn starfield(ui: &mut Ui) {
    let (bounds, side) = (ui.bounds, ui.px(1));
    ui.canvas.fill(bounds, SPACE);
    let mut random = Pcg32::seed_from_u64(0);
    for _ in 0..STARS {
        let [x, y] =
            [bounds.width, bounds.height].map(|n| (random.random::<f64>() * f64::from(n)) as i32);
        ui.canvas
            .fill(Rect::new(x, y, side, side), palette::DIM.faded(random.random::<f64>() * 0.5));
    }
}
