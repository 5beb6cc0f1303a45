//! The menu, with no window and no network: gestures go in, and orders come out.
//!
//! A page is a function that lists its rows on a `Form`. The form hands the gesture to the
//! selected row as it is listed, so each row's look and its effect are written in one place.

mod controls;
mod cursor;
mod form;
mod gesture;
mod host;
mod join;
mod line;
mod main_page;
mod options;
mod situation;
#[cfg(test)]
mod tests;

pub use gesture::{Gesture, Gestures};
pub use host::Plan;
pub use line::Caret;
pub use situation::{Nearby, Other, Situation, Venue};

use crate::settings::Settings;
use cub3d_hud::{Hud, MenuLayout, MenuPage, MenuRow, MenuValue, Notice};
use cub3d_platform::{PadButton, PadStyle};
use cub3d_protocol::Request;
use cub3d_render::{Canvas, Rgba, palette};
use cub3d_transport::ServerAddress;
use cursor::{Cursor, Focus};
use form::{Form, Outcome};

/// What the menu wants done.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Resume,
    Host(Plan),
    Join {
        address: ServerAddress,
        password: String,
    },
    /// To a hub of one's own.
    GoHome,
    Ask(Request),
    AddPlayer,
    RemovePlayer(u8),
    Copy(String),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Host,
    Invite,
    Join,
    Friends,
    Watch,
    Options,
    Controls,
}

#[derive(Default)]
pub struct Menu {
    /// The pages that lead to the open one, which is last.
    trail: Vec<(Page, Cursor)>,
    /// The seat whose own settings are shown.
    seat: u8,
    notice: Option<(String, Rgba)>,
    plan: Plan,
    draft: join::Draft,
    device: controls::Device,
    title: &'static str,
    rows: Vec<MenuRow>,
    layout: MenuLayout,
}

impl Menu {
    pub fn new(plan: Plan) -> Menu {
        Menu { plan, ..Menu::default() }
    }

    pub fn open(&mut self, seat: u8) {
        self.close();
        self.seat = seat;
        self.enter(Page::Main);
    }

    pub fn enter(&mut self, page: Page) {
        self.trail.push((page, Cursor::default()));
        self.notice = None;
        self.rows.clear();
    }

    pub fn close(&mut self) {
        self.trail.clear();
    }

    pub fn page(&self) -> Option<Page> {
        self.trail.last().map(|(page, _)| *page)
    }

    /// It stays until the page is left.
    pub fn tell(&mut self, text: impl Into<String>, colour: Rgba) {
        self.notice = Some((text.into(), colour));
    }

    /// The next press is to be bound, and is no ordinary gesture.
    pub fn is_listening(&self) -> bool {
        self.trail.last().is_some_and(|(_, cursor)| cursor.focus == Focus::Listening)
    }

    /// Call it once a frame with no gesture too, so that the rows follow the situation.
    pub fn update(
        &mut self,
        gesture: Option<Gesture>,
        settings: &mut Settings,
        situation: &Situation,
    ) -> Option<Order> {
        let (page, cursor) = self.trail.last_mut()?;
        let gesture = gesture.and_then(|it| cursor.steer(it, &self.rows, &self.layout));
        let mut form = Form::new(cursor, gesture);
        self.title = match page {
            Page::Main => main_page::main(&mut form, situation, self.seat),
            Page::Friends => main_page::friends(&mut form, situation),
            Page::Watch => main_page::watch(&mut form, situation),
            Page::Host => host::host(&mut form, &mut self.plan, situation),
            Page::Invite => host::invite(&mut form, situation),
            Page::Join => join::page(&mut form, &mut self.draft, settings, situation),
            Page::Options => options::page(&mut form, settings, &mut self.seat, situation),
            Page::Controls => {
                controls::page(&mut form, &mut settings.bindings, &mut self.device, situation)
            }
        };
        let outcome;
        (self.rows, outcome) = form.finish();
        match outcome? {
            Outcome::Order(order) => return Some(order),
            Outcome::Warn(text) => self.tell(text, palette::WARNING),
            Outcome::Enter(page) => self.enter(page),
            Outcome::Back if self.trail.len() == 1 => return Some(Order::Resume),
            Outcome::Back => (_, self.notice) = (self.trail.pop(), None),
        }
        self.update(None, settings, situation)
    }

    /// The hints name the buttons of `pad`, or with none the keys.
    pub fn draw(&mut self, hud: &mut Hud, canvas: &mut Canvas, pad: Option<PadStyle>) {
        let Some((_, cursor)) = self.trail.last() else { return };
        let name = |key, button| pad.map_or(key, |style| style.name(button));
        let (accept, back) = (name("Enter", PadButton::South), name("Esc", PadButton::East));
        let back = (back, if self.trail.len() == 1 { "Resume" } else { "Back" });
        let paste = (name("Ctrl+V", PadButton::North), "Paste");
        let keys = match (cursor.focus, self.rows.get(cursor.row).map(|row| &row.value)) {
            (Focus::Listening, _) => vec![(name("Esc", PadButton::Start), "Cancel")],
            (Focus::Spelling, _) => {
                vec![("↑↓", "Letter"), ("→", "Add"), ("←", "Erase"), (accept, "Done")]
            }
            (_, Some(MenuValue::Choice(..) | MenuValue::Gauge(..))) => {
                vec![("← →", "Change"), back]
            }
            (_, Some(MenuValue::TextField(_))) if pad.is_some() => {
                vec![(accept, "Spell"), paste, back]
            }
            (_, Some(MenuValue::TextField(_))) => vec![paste, back],
            _ => vec![("↑↓", "Move"), (accept, "Choose"), back],
        };
        let notice = self.notice.as_ref().map(|(text, colour)| Notice {
            speaker: None,
            text,
            colour: *colour,
        });
        let (title, rows, selected) = (self.title, &self.rows, cursor.row);
        let page = MenuPage { title, notice, rows, selected, keys: &keys };
        hud.draw_menu(canvas, &page, &mut self.layout);
    }
}
