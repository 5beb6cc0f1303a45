//! The kinds of row that pages are made of.

use super::cursor::{Cursor, Focus};
use super::{Gesture, Order, Page, line};
use crate::input::Control;
use crate::settings::Within;
use cub3d_hud::{MenuRow, MenuValue};
use cub3d_protocol::level::Rgb;

/// A choice's text is centred this far along, and a click to the left of that steps back.
const MIDDLE_OF_A_CHOICE: f64 = 0.5;

pub enum Outcome {
    Order(Order),
    Enter(Page),
    Back,
    Warn(String),
}

/// What a row of bindings was given.
pub enum Binding {
    Pressed(Control),
    Cleared,
}

pub struct Form<'a> {
    cursor: &'a mut Cursor,
    gesture: Option<Gesture>,
    rows: Vec<MenuRow>,
    pub outcome: Option<Outcome>,
}

impl<'a> Form<'a> {
    pub fn new(cursor: &'a mut Cursor, gesture: Option<Gesture>) -> Form<'a> {
        let outcome = match gesture {
            _ if cursor.focus != Focus::Browsing => None,
            Some(Gesture::Back) => Some(Outcome::Back),
            Some(Gesture::Close) => Some(Outcome::Order(Order::Resume)),
            _ => None,
        };
        Form { cursor, gesture, rows: Vec::new(), outcome }
    }

    pub fn finish(self) -> (Vec<MenuRow>, Option<Outcome>) {
        self.cursor.settle(&self.rows);
        (self.rows, self.outcome)
    }

    pub fn select(&mut self, row: usize) {
        self.cursor.select(&self.rows, [row]);
    }

    pub fn heading(&mut self, label: &str) {
        self.add(label, MenuValue::Heading);
    }

    pub fn remark(&mut self, text: &str) {
        self.add(text, MenuValue::Remark);
    }

    /// Explains the row that was listed last.
    pub fn help(&mut self, text: impl Into<String>) {
        self.rows.last_mut().expect("a row comes before its help").help = text.into();
    }

    /// Whether it was chosen.
    pub fn button(&mut self, label: &str, detail: &str) -> bool {
        let chosen = self.gesture().is_some_and(|gesture| chooses(&gesture));
        self.add(label, MenuValue::Text(detail.to_owned()));
        chosen
    }

    /// The button that the page is there for.
    pub fn goal(&mut self, label: &str) -> bool {
        let chosen = self.gesture().is_some_and(|gesture| chooses(&gesture));
        self.add(label, MenuValue::Goal);
        chosen
    }

    pub fn order(&mut self, label: &str, detail: &str, order: Order) {
        if self.button(label, detail) {
            self.outcome = Some(Outcome::Order(order));
        }
    }

    pub fn link(&mut self, label: &str, page: Page) {
        if self.button(label, ">") {
            self.outcome = Some(Outcome::Enter(page));
        }
    }

    pub fn back(&mut self) {
        if self.button("Back", "") {
            self.outcome = Some(Outcome::Back);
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

    /// Whether Enter was pressed on it. What is pasted replaces the text.
    pub fn entry(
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
                line::spell(text, max_chars, it);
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
        let entry = cursor.caret.entry(text, example);
        self.add(label, MenuValue::TextField(entry));
        gesture == Some(Gesture::Accept)
    }

    pub fn binding(&mut self, label: &str, bound: String, question: &str) -> Option<Binding> {
        let gesture = self.gesture();
        let (focus, binding) = match (self.cursor.focus, gesture) {
            (Focus::Listening, Some(Gesture::Bind(control))) => {
                (Focus::Browsing, Some(Binding::Pressed(control)))
            }
            (Focus::Browsing, Some(Gesture::Delete | Gesture::Erase)) => {
                (Focus::Browsing, Some(Binding::Cleared))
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

    /// Of the row that is about to be listed.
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
