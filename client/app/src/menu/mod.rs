//! The menu: gestures go in, and actions come out.
//!
//! A page is a function that lists its rows on a `PageBuilder`. The builder hands the gesture to
//! the selected row as it is listed, so each row's look and its effect are written in one place.

mod builder;
mod chooser;
mod company_pages;
mod file_page;
mod game_pages;
mod gesture;
mod host_page;
mod join_page;
mod save_pages;
mod settings_pages;
#[cfg(test)]
mod tests;
mod title_page;

pub use builder::{MenuAction, Page};
pub use chooser::{MapChooser, OfferedMap};
pub use game_pages::MenuContext;
pub use gesture::{Caret, Gesture, Gestures};

use crate::connection::{GameSetup, JoinTarget, ListedGame};
use crate::settings::UserSettings;
use crate::stored::{Folder, Sought};
use builder::{Cursor, Focus, PageBuilder, PageResult};
use cub3d_hud::{Hud, MenuLayout, MenuPage, MenuRow, MenuValue, Notice};
use cub3d_input::{PadButton, PadStyle};
use cub3d_render::{Canvas, Rgba, palette};

const PASTE_KEYS: &str = if cfg!(target_os = "macos") { "Cmd+V" } else { "Ctrl+V" };

#[derive(Default)]
pub struct Menu {
    /// The pages that lead to the open one, which is last.
    stack: Vec<(Page, Cursor)>,
    /// The seat whose own settings are shown.
    seat: u8,
    notice: Option<(String, Rgba)>,
    setup: GameSetup,
    target: JoinTarget,
    lists: join_page::GameLists,
    binding_set: settings_pages::BindingSet,
    /// The maps of a dropped zip or folder, and the playable ones' places in the `Catalog`.
    offered: (Vec<OfferedMap>, Vec<usize>),
    files: file_page::FileSearch,
    save_name: String,
    /// The save that has been chosen once to be deleted.
    doomed: Option<String>,
    title: &'static str,
    rows: Vec<MenuRow>,
    layout: MenuLayout,
    /// Whether the selected row was clicked or tapped, and did not merely come to be selected.
    is_row_clicked: bool,
    /// A line of team chat.
    draft: String,
    /// The keys that move, change and choose, while the arrows and Enter are a second player's.
    own_keys: Option<[String; 3]>,
}

impl Menu {
    /// `setup` is what the Host page starts with.
    pub fn new(setup: GameSetup) -> Menu {
        Menu { setup, ..Menu::default() }
    }

    pub fn list_lan_games(&mut self, games: Vec<ListedGame>) {
        self.lists.nearby = games;
    }

    pub fn list_public_games(&mut self, games: Result<Vec<ListedGame>, String>) {
        self.lists.public = Some(games);
    }

    /// The meeting point whose games the open page shows.
    pub fn listed_at(&self) -> Option<&str> {
        let asked = self.lists.listed_at.as_deref();
        asked.filter(|it| !it.is_empty() && self.page() == Some(Page::Join))
    }

    pub fn offer_maps(&mut self, maps: Vec<OfferedMap>, places: Vec<usize>) {
        self.offered = (maps, places);
        self.enter(Page::Maps);
    }

    /// Opens the Host page at this map, and returns what the page would start.
    pub fn offer_map(&mut self, place: usize) -> GameSetup {
        (self.setup.map, self.setup.save) = (place, None);
        self.enter(Page::Host);
        self.setup.clone()
    }

    pub fn seek(&mut self, sought: Sought) {
        self.files = file_page::FileSearch { sought, folder: Folder::default() };
        self.enter(Page::Files);
    }

    pub fn show_folder(&mut self, folder: Folder) {
        self.files.folder = folder;
        if self.stack.pop_if(|(page, _)| *page == Page::Files).is_some() {
            self.enter(Page::Files);
        }
    }

    pub fn open_title(&mut self) {
        self.open(0);
        self.stack[0].0 = Page::Title;
    }

    /// Whether the open page is the title screen, or was reached from it.
    pub fn is_at_title(&self) -> bool {
        matches!(self.stack.first(), Some((Page::Title, _)))
    }

    pub fn open(&mut self, seat: u8) {
        self.close();
        self.seat = seat;
        self.enter(Page::Main);
    }

    pub fn enter(&mut self, page: Page) {
        self.stack.push((page, Cursor::default()));
        (self.notice, self.doomed, self.is_row_clicked) = (None, None, false);
        self.rows.clear();
        self.lists = Default::default();
    }

    pub fn close(&mut self) {
        self.stack.clear();
    }

    pub fn page(&self) -> Option<Page> {
        self.stack.last().map(|(page, _)| *page)
    }

    /// The notice stays until the page is left.
    pub fn tell(&mut self, text: String) {
        self.notice = Some((text, palette::ACCENT));
    }

    pub fn warn(&mut self, text: String) {
        self.notice = Some((text, palette::WARNING));
    }

    /// Whether the next press is to be bound, and so is no ordinary gesture.
    pub fn is_listening(&self) -> bool {
        self.stack.last().is_some_and(|(_, cursor)| cursor.focus == Focus::Listening)
    }

    /// A phone's keyboard covers the page, and a shared one is being played on, so those wait until
    /// a field is clicked.
    pub fn is_typing(&self) -> bool {
        let selected = self.stack.last().and_then(|(_, cursor)| self.rows.get(cursor.row));
        selected.is_some_and(|row| matches!(row.value, MenuValue::TextField(_)))
            && (self.is_row_clicked || !(self.layout.is_for_fingers || self.own_keys.is_some()))
    }

    pub fn suit_fingers(&mut self, on: bool) {
        self.layout.is_for_fingers = on;
    }

    pub fn set_own_keys(&mut self, names: Option<[String; 3]>) {
        self.own_keys = names;
    }

    /// The selection stays among the rows in view, or it would pull the list back.
    pub fn scroll(&mut self, rows: isize) {
        let Some((_, cursor)) = self.stack.last_mut() else { return };
        let mut shown: Vec<_> = self.layout.scroll_by(rows, self.rows.len()).collect();
        shown.sort_by_key(|row| row.abs_diff(cursor.row));
        cursor.select(&self.rows, shown);
        self.is_row_clicked = false;
    }

    /// Call once a frame with no gesture too, so that the rows follow the game.
    pub fn update(
        &mut self,
        gesture: Option<Gesture>,
        settings: &mut UserSettings,
        context: &MenuContext,
    ) -> Option<MenuAction> {
        let (open, cursor) = self.stack.last_mut()?;
        let is_click = matches!(gesture, Some(Gesture::Click(_)));
        let gesture = gesture.and_then(|it| cursor.steer(it, &self.rows, &self.layout));
        if is_click {
            self.is_row_clicked = gesture.is_some();
        }
        let mut builder = PageBuilder::new(cursor, gesture);
        let page = &mut builder;
        self.title = match open {
            Page::Title => title_page::title(page, context),
            Page::Together => title_page::together(page, context),
            Page::Save => save_pages::save(page, &mut self.save_name, context),
            Page::Load => save_pages::load(page, context),
            Page::Delete => save_pages::delete(page, &mut self.doomed, context),
            Page::Files => file_page::files(page, &mut self.files),
            Page::Main => game_pages::main(page, context, self.seat),
            Page::Friends => game_pages::friends(page, context),
            Page::Watch => game_pages::watch(page, context),
            Page::Company(which) => {
                let state = (&mut self.seat, &mut self.draft);
                company_pages::show(page, *which, state, settings, context)
            }
            Page::Maps => {
                let (maps, places) = &self.offered;
                if let Some(chosen) = chooser::maps(page, maps) {
                    page.act(MenuAction::OpenMap(places[chosen]));
                }
                chooser::TITLE
            }
            Page::Host => {
                host_page::host(page, &mut self.setup, &mut settings.meeting_point, context)
            }
            Page::Invite => game_pages::invite(page, context),
            Page::Join if crate::IS_IN_BROWSER => join_page::join_by_link(page, &mut self.target),
            Page::Join => {
                join_page::join(page, &mut self.target, settings, &mut self.lists, context)
            }
            Page::Options => settings_pages::settings(page, settings, &mut self.seat, context),
            Page::Hud => settings_pages::hud(page, settings),
            Page::Controls => settings_pages::controls(
                page,
                &mut settings.bindings,
                &mut self.binding_set,
                context,
            ),
        };
        let result;
        (self.rows, result) = builder.finish();
        match result? {
            PageResult::Action(action) => return Some(action),
            PageResult::Warn(text) => self.warn(text),
            PageResult::Enter(page) => self.enter(page),
            PageResult::SetUp { is_open, save } => {
                (self.setup.is_open, self.setup.save) = (is_open, save);
                self.enter(Page::Host);
            }
            PageResult::Back if self.stack.len() == 1 => return Some(MenuAction::Resume),
            PageResult::Back => (_, self.notice) = (self.stack.pop(), None),
        }
        self.update(None, settings, context)
    }

    /// The hints name the buttons of `pad`, or with none the keys.
    pub fn draw(&mut self, hud: &mut Hud, canvas: &mut Canvas, pad: Option<PadStyle>) {
        let Some((_, cursor)) = self.stack.last() else { return };
        let name = |key, button| pad.map_or(key, |style| style.name(button));
        let own = self.own_keys.as_ref().filter(|_| pad.is_none() && !self.is_typing());
        let [moves, changes, enter] =
            own.map_or(["↑↓", "← →", "Enter"], |it| it.each_ref().map(String::as_str));
        let (accept, back) = (name(enter, PadButton::South), name("Esc", PadButton::East));
        let back = match self.stack[..] {
            [(Page::Title, _)] => (back, "Explore the hub"),
            [_] => (back, "Resume"),
            _ => (back, "Back"),
        };
        let paste = (name(PASTE_KEYS, PadButton::North), "Paste");
        let keys = match (cursor.focus, self.rows.get(cursor.row).map(|row| &row.value)) {
            _ if self.layout.is_for_fingers => Vec::new(),
            (Focus::Listening, _) => vec![(name("Esc", PadButton::Start), "Cancel")],
            (Focus::Spelling, _) => {
                vec![("↑↓", "Letter"), ("→", "Add"), ("←", "Erase"), (accept, "Done")]
            }
            (_, Some(MenuValue::Choice(..) | MenuValue::Gauge(..))) => {
                vec![(changes, "Change"), back]
            }
            (_, Some(MenuValue::TextField(_))) if pad.is_some() => {
                vec![(accept, "Spell"), paste, back]
            }
            (_, Some(MenuValue::TextField(_))) if own.is_some() => {
                vec![(moves, "Move"), ("Click", "Type"), back]
            }
            (_, Some(MenuValue::TextField(_))) => vec![paste, back],
            _ => vec![(moves, "Move"), (accept, "Choose"), back],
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
