//! The selected row of a page, and the gestures that move it.

use super::{Caret, Gesture};
use cub3d_hud::{MenuLayout, MenuRow, MenuValue};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Browsing,
    /// The row's text is being spelled with a gamepad.
    Spelling,
    /// The row waits for a key to bind.
    Listening,
}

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

    /// The first of these that can be selected.
    pub fn select(&mut self, rows: &[MenuRow], wanted: impl IntoIterator<Item = usize>) {
        let mut wanted = wanted.into_iter();
        let found = wanted.find(|row| rows.get(*row).is_some_and(MenuRow::can_be_selected));
        if let Some(row) = found.filter(|row| *row != self.row) {
            *self = Cursor { row, ..Cursor::default() };
        }
    }
}
