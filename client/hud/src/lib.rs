//! All that is drawn over the world.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod cards;
mod company;
mod debug;
mod held_item;
mod menu;
mod menu_row;
mod messages;
mod minimap;
mod overlay;
mod scoreboard;
mod sheet;
mod signals;
mod state;
mod status_bar;
mod text;

pub use cards::{Headline, TallyCard};
pub use company::{ColouredName, KillLine, NameTag, Standing};
pub use debug::{DebugOverlay, NetSample};
pub use menu::{MenuLayout, MenuPage};
pub use menu_row::{MenuRow, MenuValue, TextField};
pub use messages::Notice;
pub use scoreboard::{ScoreRow, Scoreboard};
pub use state::{Blow, HudLayers, HudState};

use crate::text::MapFont;
use crate::text::Typeface;
use cub3d_protocol::level::{Font, Level};
use cub3d_render::Art;
use cub3d_render::Camera;
use cub3d_render::Canvas;
use cub3d_render::Rect;
use cub3d_render::Rgba;
use cub3d_render::Scene;
use minimap::Minimap;
use sheet::Sheet;

/// One serves any number of views and levels. It holds only buffers.
#[derive(Default)]
pub struct Hud {
    typeface: Typeface,
    line: String,
    minimap: Minimap,
}

/// What every part of a player's HUD reads.
struct Seat<'a> {
    level: &'a Level,
    art: &'a Art,
    scene: &'a Scene,
    camera: &'a Camera,
    state: &'a HudState<'a>,
}

impl<'a> Seat<'a> {
    fn font(&self, font: &'a Option<Font>) -> Option<MapFont<'a>> {
        font.as_ref().map(|font| MapFont { font, art: self.art })
    }

    fn status_font(&self) -> Option<MapFont<'a>> {
        self.font(&self.level.hud.status_font)
    }
}

impl Hud {
    /// Draws one player's HUD over their view.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        level: &Level,
        art: &Art,
        scene: &Scene,
        camera: &Camera,
        state: &HudState,
    ) {
        let layers = state.layers;
        if !layers.shown {
            return;
        }
        let seat = &Seat { level, art, scene, camera, state };
        let sheet = &mut Sheet::new(canvas, &mut self.typeface, &mut self.line);
        let has_bar = layers.status && !level.hud.status_pictures.is_empty();
        let floor = if has_bar { status_bar::place(sheet).y } else { sheet.bounds.height };

        signals::flashes(sheet, state);
        if !state.is_dead() {
            held_item::draw(sheet, seat, floor);
            signals::crosshair(sheet, state);
            signals::blows(sheet, state, camera.yaw_degrees);
        }
        if has_bar {
            status_bar::draw(sheet, seat);
        } else if layers.status {
            overlay::draw(sheet, seat);
        }
        if layers.minimap || state.large_map {
            self.minimap.draw(sheet, seat);
        }
        if state.is_dead() {
            signals::death_notice(sheet, state.death_notice);
        } else if let Some(prompt) = state.prompt.filter(|_| layers.prompt) {
            signals::prompt(sheet, seat.font(&level.hud.prompt_font), prompt);
        }
        if layers.debug {
            state.debug.draw(sheet, seat.font(&level.hud.debug_font));
        }
    }

    /// Chat and news, oldest first, low on the left of a view or of the whole window.
    pub fn draw_notices<'a>(
        &mut self,
        canvas: &mut Canvas,
        notices: impl DoubleEndedIterator<Item = Notice<'a>>,
    ) {
        messages::notices(&mut self.sheet(canvas), notices);
    }

    /// The line of chat that is being typed, just below the notices.
    pub fn draw_chat_entry(&mut self, canvas: &mut Canvas, entry: &TextField) {
        messages::chat_entry(&mut self.sheet(canvas), entry);
    }

    pub fn draw_name_tags<'a>(
        &mut self,
        canvas: &mut Canvas,
        camera: &Camera,
        tags: impl Iterator<Item = NameTag<'a>>,
    ) {
        let sheet = &mut self.sheet(canvas);
        tags.for_each(|tag| tag.draw(sheet, camera));
    }

    /// Oldest first.
    pub fn draw_kill_feed<'a>(
        &mut self,
        canvas: &mut Canvas,
        kills: impl Iterator<Item = KillLine<'a>>,
    ) {
        company::kill_feed(&mut self.sheet(canvas), kills);
    }

    pub fn draw_standing(&mut self, canvas: &mut Canvas, standing: &Standing) {
        standing.draw(&mut self.sheet(canvas));
    }

    pub fn draw_headline(&mut self, canvas: &mut Canvas, headline: &Headline) {
        headline.draw(&mut self.sheet(canvas));
    }

    pub fn draw_tally(&mut self, canvas: &mut Canvas, tally: &TallyCard) {
        tally.draw(&mut self.sheet(canvas));
    }

    /// A strip along the bottom of a view that has no status of its own.
    pub fn draw_caption(&mut self, canvas: &mut Canvas, title: &str, hint: &str) {
        messages::caption(&mut self.sheet(canvas), title, hint);
    }

    pub fn draw_menu(&mut self, canvas: &mut Canvas, page: &MenuPage, layout: &mut MenuLayout) {
        page.draw(&mut self.sheet(canvas).enlarged(), layout);
    }

    pub fn draw_scoreboard(&mut self, canvas: &mut Canvas, scoreboard: &Scoreboard) {
        scoreboard.draw(&mut self.sheet(canvas));
    }

    /// Fills the canvas with a title, some text, and perhaps a bar filled from 0 to 1.
    pub fn draw_message(
        &mut self,
        canvas: &mut Canvas,
        title: &str,
        text: &str,
        progress: Option<f64>,
    ) {
        messages::screen(&mut self.sheet(canvas), title, text, progress);
    }

    /// A few words in a panel over the middle of a view, while the game goes on behind.
    pub fn draw_banner(&mut self, canvas: &mut Canvas, title: &str, hint: &str) {
        messages::banner(&mut self.sheet(canvas), title, hint);
    }

    /// Lines between a view, which lies at `place` in the window, and those above and to its left.
    pub fn draw_dividers(&mut self, canvas: &mut Canvas, place: Rect) {
        let (thickness, bounds) = (self.sheet(canvas).px(2), canvas.bounds());
        let black = Rgba(0, 0, 0, 255);
        canvas.fill(Rect { width: thickness.min(place.x), ..bounds }, black);
        canvas.fill(Rect { height: thickness.min(place.y), ..bounds }, black);
    }

    fn sheet<'a>(&'a mut self, canvas: &'a mut Canvas) -> Sheet<'a> {
        Sheet::new(canvas, &mut self.typeface, &mut self.line)
    }
}
