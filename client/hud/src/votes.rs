//! What is being voted on: an open vote, and the maps that the result screen offers.

use crate::text::Align;
use crate::ui::{Hud, SOLID_PANEL, Ui};
use cub3d_render::{Canvas, Rect, palette};

// The measures, in layout units.
const CARD_WIDTH: i32 = 176;
const PADDING: i32 = 7;
const OFFER_HEIGHT: i32 = 42;
const OFFERS_HEADER: i32 = 26;
/// What the offers add to the scoreboard's height.
pub const OFFERS_HEIGHT: i32 = OFFERS_HEADER + OFFER_HEIGHT;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct VoteCard {
    /// Who asks.
    pub heading: String,
    pub clock: String,
    pub question: String,
    pub count: String,
    /// How to vote. Empty once the ballot is cast.
    pub hint: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapOffer {
    pub name: String,
    pub mode: String,
    pub votes: String,
    /// This screen has voted for it.
    pub is_chosen: bool,
}

impl Hud {
    /// Draws the card at the right, below the minimap.
    pub fn draw_vote(&mut self, canvas: &mut Canvas, card: &VoteCard) {
        let ui = &mut self.ui(canvas);
        let (width, padding) = (ui.px(CARD_WIDTH), ui.px(PADDING));
        let lines = [
            (&card.question, ui.style(9, palette::TEXT)),
            (&card.count, ui.style(7, palette::DIM)),
            (&card.hint, ui.style(8, palette::ACCENT)),
        ];
        let heading = ui.style(7, palette::WARNING);
        let heights = lines.map(|(text, style)| ui.paragraph_height(width, text, style));
        let height = heading.line_height() + heights.iter().sum::<i32>();
        let x = ui.bounds.width - width - padding - ui.px(10);
        let inner = Rect::new(
            x,
            ui.centre_line(if ui.is_upright() { 0.54 } else { 0.3 }).1 + padding,
            width,
            height,
        );
        ui.canvas.panel(inner.inset(-padding), padding, SOLID_PANEL);
        let used = ui.text((inner.right(), inner.y), &card.clock, heading.aligned(Align::Right));
        ui.fitted((x, inner.y), width - used - padding, &card.heading, heading);
        let top = inner.y + heading.line_height() + ui.px(3);
        lines.iter().fold(top, |y, (text, style)| ui.paragraph((x, y), width, text, *style));
    }
}

/// Draws the maps side by side, each with its number, below a line that says how to choose.
pub fn offers(ui: &mut Ui, place: Rect, offers: &[MapOffer], hint: &str) {
    let (gap, y) = (ui.px(4), place.y + ui.px(OFFERS_HEADER - 13));
    let used = ui.text((place.x, y), "NEXT MAP", ui.style(7, palette::WARNING));
    let style = ui.style(7, palette::ACCENT).aligned(Align::Right);
    ui.fitted((place.right(), y), place.width - used - gap, hint, style);
    let pitch = (place.width + gap) / offers.len().max(1) as i32;
    for (index, offer) in (0..).zip(offers) {
        let top = place.y + ui.px(OFFERS_HEADER);
        let card = Rect::new(place.x + index * pitch, top, pitch - gap, ui.px(OFFER_HEIGHT));
        ui.canvas.fill(card, palette::ACCENT.faded(if offer.is_chosen { 0.25 } else { 0.07 }));
        if offer.is_chosen {
            ui.canvas.outline(card, ui.px(1), palette::ACCENT);
        }
        let (inner, name) = (card.inset(gap + ui.px(1)), format!("{} {}", index + 1, offer.name));
        let lines = [
            (&name, 8, palette::TEXT),
            (&offer.mode, 7, palette::DIM),
            (&offer.votes, 7, palette::WARNING),
        ];
        lines.iter().fold(inner.y, |y, (text, size, colour)| {
            ui.fitted((inner.x, y), inner.width, text, ui.style(*size, *colour));
            y + ui.px(size + 5)
        });
    }
}
