//! The kinds of row that pages are made of, and the cursor that moves among them.

use super::company_pages::CompanyPage;
use super::gesture::{Caret, Gesture, spell};
use crate::connection::Destination;
use crate::input::Control;
use crate::settings::Within;
use crate::stored::{SaveName, Sought};
use cub3d_hud::{MenuLayout, MenuRow, MenuValue};
use cub3d_protocol::level::Rgb;
use cub3d_protocol::{Motion, Request};
use std::path::PathBuf;

/// A choice's text is centred this far along, and a click to the left of that steps back.
const MIDDLE_OF_A_CHOICE: f64 = 0.5;

/// What the menu wants done.
#[derive(Clone, Debug, PartialEq)]
pub enum MenuAction {
    Resume,
    Connect(Destination),
    /// By its place in the `Catalog`.
    OpenMap(usize),
    Save(SaveName),
    Load(String),
    Delete(String),
    Seek(Sought),
    /// A file, or a folder to look in.
    Open(Sought, PathBuf),
    /// Leaves this server for the title screen, over a hub of one's own.
    GoToHub,
    Send(Request),
    /// These two name the seat that speaks.
    CallVote(u8, Motion),
    SayToTeam(u8, String),
    SetIgnored(String, bool),
    AddPlayer,
    RemovePlayer(u8),
    Copy(String),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Together,
    Save,
    Load,
    Delete,
    Files,
    Main,
    Host,
    Invite,
    Join,
    Friends,
    Watch,
    Company(CompanyPage),
    Maps,
    Options,
    Hud,
    Controls,
}

pub enum PageResult {
    Action(MenuAction),
    Enter(Page),
    /// Enters the Host page, for friends or not, and perhaps at a saved game.
    SetUp {
        is_open: bool,
        save: Option<String>,
    },
    Back,
    Warn(String),
}

/// What a row of bindings was given.
pub enum Rebinding {
    Pressed(Control),
    Cleared,
}

pub struct PageBuilder<'a> {
    cursor: &'a mut Cursor,
    gesture: Option<Gesture>,
    rows: Vec<MenuRow>,
    pub result: Option<PageResult>,
}

impl<'a> PageBuilder<'a> {
    pub fn new(cursor: &'a mut Cursor, gesture: Option<Gesture>) -> PageBuilder<'a> {
        let result = match gesture {
            _ if cursor.focus != Focus::Browsing => None,
            Some(Gesture::Back) => Some(PageResult::Back),
            Some(Gesture::Close) => Some(PageResult::Action(MenuAction::Resume)),
            _ => None,
        };
        PageBuilder { cursor, gesture, rows: Vec::new(), result }
    }

    pub fn finish(self) -> (Vec<MenuRow>, Option<PageResult>) {
        self.cursor.settle(&self.rows);
        (self.rows, self.result)
    }

    pub fn select(&mut self, row: usize) {
        self.cursor.select(&self.rows, [row]);
    }

    pub fn heading(&mut self, label: &str) {
        self.add(label, MenuValue::Heading);
    }

    pub fn note(&mut self, text: &str) {
        self.add(text, MenuValue::Remark);
    }

    /// Explains the row that was listed last.
    pub fn help(&mut self, text: impl Into<String>) {
        self.rows.last_mut().expect("a row comes before its help").help = text.into();
    }

    /// Returns whether the button was chosen.
    pub fn button(&mut self, label: &str, detail: &str) -> bool {
        let chosen = self.gesture().is_some_and(|gesture| chooses(&gesture));
        self.add(label, MenuValue::Text(detail.to_owned()));
        chosen
    }

    /// The button that the page is there for.
    pub fn main_button(&mut self, label: &str) -> bool {
        let chosen = self.gesture().is_some_and(|gesture| chooses(&gesture));
        self.add(label, MenuValue::Goal);
        chosen
    }

    pub fn action(&mut self, label: &str, detail: &str, action: MenuAction) {
        if self.button(label, detail) {
            self.act(action);
        }
    }

    pub fn act(&mut self, action: MenuAction) {
        self.result = Some(PageResult::Action(action));
    }

    pub fn link(&mut self, label: &str, page: Page) {
        if self.button(label, ">") {
            self.result = Some(PageResult::Enter(page));
        }
    }

    /// A link to the Host page.
    pub fn set_up(&mut self, label: &str, is_open: bool, save: Option<&String>) {
        if self.button(label, ">") {
            self.result = Some(PageResult::SetUp { is_open, save: save.cloned() });
        }
    }

    pub fn back(&mut self) {
        if self.button("Back", "") {
            self.result = Some(PageResult::Back);
        }
    }

    /// `value` need not be among the options, as when it comes from a file.
    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[T],
        name: impl Fn(&T) -> String,
    ) {
        let step = match self.gesture() {
            Some(Gesture::Left) => Some(options.len() - 1),
            Some(Gesture::Touch { along: 0.0..MIDDLE_OF_A_CHOICE, is_click: true }) => {
                Some(options.len() - 1)
            }
            Some(gesture) if gesture == Gesture::Right || chooses(&gesture) => Some(1),
            _ => None,
        };
        if let Some(step) = step {
            let next = options.iter().position(|it| it == value).map_or(0, |place| place + step);
            *value = options[next % options.len()].clone();
        }
        self.add(label, MenuValue::Choice(name(value), None));
    }

    /// A choice whose value is a place in `options`.
    pub fn index_choice<T>(
        &mut self,
        label: &str,
        at: &mut usize,
        options: &[T],
        name: fn(&T) -> String,
    ) {
        self.choice(label, at, &Vec::from_iter(0..options.len()), |at| name(&options[*at]));
    }

    /// Colours the choice that was listed last.
    pub fn tint(&mut self, colour: Option<Rgb>) {
        if let Some(MenuRow { value: MenuValue::Choice(_, tint), .. }) = self.rows.last_mut() {
            *tint = colour;
        }
    }

    pub fn switch(&mut self, label: &str, value: &mut bool) {
        self.choice(label, value, &[true, false], |on| if *on { "On" } else { "Off" }.into());
    }

    pub fn gauge<const LEAST: u16, const MOST: u16>(
        &mut self,
        label: &str,
        value: &mut Within<LEAST, MOST>,
        step: i64,
        unit: &str,
    ) {
        let (now, least, span) =
            (i64::from(value.get()), f64::from(LEAST), f64::from(MOST - LEAST));
        *value = Within::clamped(match self.gesture() {
            Some(Gesture::Left) => now - step,
            Some(Gesture::Right) => now + step,
            // A click on the label only selects.
            Some(Gesture::Touch { along: ..-0.1, is_click: true }) => now,
            Some(Gesture::Touch { along, .. }) => {
                ((least + along * span) / step as f64).round() as i64 * step
            }
            _ => now,
        });
        let share = f64::from(value.get() - LEAST) / span;
        self.add(label, MenuValue::Gauge(format!("{}{unit}", value.get()), share));
    }

    /// Returns whether Enter was pressed on the field. What is pasted replaces the text.
    pub fn text_field(
        &mut self,
        label: &str,
        text: &mut String,
        max_chars: usize,
        example: &str,
    ) -> bool {
        let (gesture, cursor) = (self.gesture(), &mut *self.cursor);
        match (cursor.focus, &gesture) {
            (_, None) => {}
            (Focus::Browsing, Some(Gesture::Press)) => {
                (cursor.focus, cursor.caret) = (Focus::Spelling, Default::default());
            }
            (
                Focus::Spelling,
                Some(it @ (Gesture::Up | Gesture::Down | Gesture::Left | Gesture::Right)),
            ) => {
                spell(text, max_chars, it);
            }
            (_, Some(gesture @ Gesture::Paste(pasted))) if !pasted.is_empty() => {
                text.clear();
                // Of a long invitation, the start is what tells that it is the right one.
                cursor.caret.edit(text, max_chars, gesture);
                cursor.caret.edit(text, max_chars, &Gesture::Home);
            }
            (_, Some(gesture)) => {
                cursor.focus = Focus::Browsing;
                cursor.caret.edit(text, max_chars, gesture);
            }
        }
        let text_field = cursor.caret.text_field(text, example);
        self.add(label, MenuValue::TextField(text_field));
        gesture == Some(Gesture::Accept)
    }

    pub fn binding(&mut self, label: &str, bound: String, question: &str) -> Option<Rebinding> {
        let gesture = self.gesture();
        let (focus, binding) = match (self.cursor.focus, gesture) {
            (Focus::Listening, Some(Gesture::Bind(control))) => {
                (Focus::Browsing, Some(Rebinding::Pressed(control)))
            }
            (Focus::Browsing, Some(Gesture::Delete | Gesture::Erase)) => {
                (Focus::Browsing, Some(Rebinding::Cleared))
            }
            (Focus::Browsing, Some(gesture)) if chooses(&gesture) => (Focus::Listening, None),
            (focus, _) => (focus, None),
        };
        self.cursor.focus = focus;
        let value = match focus {
            Focus::Listening if self.is_selected() => MenuValue::Question(question.to_owned()),
            _ => MenuValue::Text(bound),
        };
        self.add(label, value);
        binding
    }

    /// Whether the cursor is on the row that is about to be listed.
    fn is_selected(&self) -> bool {
        self.cursor.row == self.rows.len()
    }

    fn gesture(&mut self) -> Option<Gesture> {
        if self.is_selected() { self.gesture.take() } else { None }
    }

    fn add(&mut self, label: &str, value: MenuValue) {
        self.rows.push(MenuRow { label: label.to_owned(), value, help: String::new() });
    }
}

fn chooses(gesture: &Gesture) -> bool {
    matches!(gesture, Gesture::Accept | Gesture::Press | Gesture::Touch { is_click: true, .. })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Browsing,
    /// The row's text is being spelled with a gamepad.
    Spelling,
    /// The row waits for a key to bind.
    Listening,
}

/// The selected row of a page.
#[derive(Default)]
pub struct Cursor {
    pub row: usize,
    pub focus: Focus,
    pub caret: Caret,
    /// The last click was on the row's value, so a drag is meant for that too.
    grips: bool,
}

impl Cursor {
    /// Returns what is left for the selected row to deal with.
    pub fn steer(
        &mut self,
        gesture: Gesture,
        rows: &[MenuRow],
        layout: &MenuLayout,
    ) -> Option<Gesture> {
        let touch = |x, is_click| Some(Gesture::Touch { along: layout.along_gauge(x), is_click });
        let count = rows.len();
        match gesture {
            _ if self.focus != Focus::Browsing => return Some(gesture),
            Gesture::Down => self.select(rows, (self.row + 1..count).chain(0..count)),
            Gesture::Up => self.select(rows, (0..count).chain(0..self.row).rev()),
            Gesture::Point(pointer) => self.select(rows, layout.row_at(pointer)),
            Gesture::Click(pointer) => {
                self.select(rows, layout.row_at(pointer));
                let is_on_row = layout.row_at(pointer) == Some(self.row);
                self.grips = is_on_row && layout.along_gauge(pointer.0) >= 0.0;
                return touch(pointer.0, true).filter(|_| is_on_row);
            }
            Gesture::Drag((x, _)) => return touch(x, false).filter(|_| self.grips),
            _ => return Some(gesture),
        }
        None
    }

    /// Finds a row to rest on, when the one that it was on has gone.
    pub fn settle(&mut self, rows: &[MenuRow]) {
        self.select(rows, (self.row..rows.len()).chain((0..rows.len()).rev()));
        // Only an entry ends the spelling, and another kind of row may have moved into its place.
        let is_entry =
            rows.get(self.row).is_some_and(|it| matches!(it.value, MenuValue::TextField(_)));
        if self.focus == Focus::Spelling && !is_entry {
            self.focus = Focus::Browsing;
        }
    }

    /// Selects the first of these rows that can be selected.
    pub fn select(&mut self, rows: &[MenuRow], wanted: impl IntoIterator<Item = usize>) {
        let mut wanted = wanted.into_iter();
        let found = wanted.find(|row| rows.get(*row).is_some_and(MenuRow::can_be_selected));
        if let Some(row) = found.filter(|row| *row != self.row) {
            *self = Cursor { row, ..Cursor::default() };
        }
    }
}
