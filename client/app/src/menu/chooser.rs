//! The page that asks which of a zip's or a folder's maps to play.

use super::builder::{Cursor, PageBuilder, PageResult};
use super::gesture::{Gesture, Gestures};
use crate::app::{App, AppContext, Graphics, Screen};
use crate::shell::{AppEvent, AppRequest};
use crate::words;
use cub3d_hud::{MenuLayout, MenuPage, MenuRow, Notice};
use cub3d_input::{PadButton, PadEvent};
use cub3d_render::{Canvas, palette};
use std::time::Duration;

pub(super) const TITLE: &str = "Choose a map";

pub struct OfferedMap {
    pub name: String,
    pub folder: String,
    /// Its width and height, or why it cannot be played.
    pub verdict: Result<(usize, usize), String>,
}

/// Returns the map that was chosen, if it can be played. Those that can come first.
pub(super) fn maps(page: &mut PageBuilder, maps: &[OfferedMap]) -> Option<usize> {
    let (playable, mut chosen) = (maps.iter().filter(|map| map.verdict.is_ok()).count(), None);
    for (index, OfferedMap { name, folder, verdict }) in maps.iter().enumerate() {
        if index == playable {
            page.heading(&format!("Cannot be played: {}", maps.len() - playable));
        }
        match verdict {
            _ if !page.button(name, folder) => {}
            Ok(_) => chosen = Some(index),
            Err(_) => page.result = Some(PageResult::Warn(format!("{name} cannot be played."))),
        }
        page.help(match verdict {
            Ok((width, height)) => format!("{name}: {width} by {height} cells."),
            Err(fault) => words::sentence(fault),
        });
    }
    chosen
}

/// The page alone, before there is a game.
#[derive(Default)]
pub struct MapChooser {
    maps: Vec<OfferedMap>,
    chosen: Option<usize>,
    /// Why the last map that was picked cannot be played.
    refusal: Option<String>,
    gestures: Gestures,
    cursor: Cursor,
    rows: Vec<MenuRow>,
    layout: MenuLayout,
}

impl MapChooser {
    pub fn new(maps: Vec<OfferedMap>) -> MapChooser {
        let mut chooser = MapChooser { maps, ..MapChooser::default() };
        chooser.list(None);
        chooser
    }

    /// Lists the rows, and gives the gesture to the selected one.
    fn list(&mut self, gesture: Option<Gesture>) -> Option<PageResult> {
        let mut page = PageBuilder::new(&mut self.cursor, gesture);
        self.chosen = self.chosen.or(maps(&mut page, &self.maps));
        let result;
        (self.rows, result) = page.finish();
        result
    }

    fn gesture(&mut self, gesture: Option<Gesture>, cx: &mut AppContext) {
        let every_row = 0..self.rows.len();
        match gesture.and_then(|it| self.cursor.steer(it, &self.rows, &self.layout)) {
            None => {}
            Some(Gesture::Home) => self.cursor.select(&self.rows, every_row),
            Some(Gesture::End) => self.cursor.select(&self.rows, every_row.rev()),
            gesture => match self.list(gesture) {
                Some(PageResult::Back) => cx.shell.request(AppRequest::Quit),
                Some(PageResult::Warn(text)) => self.refusal = Some(text),
                _ => {}
            },
        }
    }
}

impl App<MapChooser> {
    /// The chosen map's place among those that were offered.
    pub fn chosen(&self) -> Option<usize> {
        self.parts().0.chosen
    }
}

impl Screen for MapChooser {
    fn handle(&mut self, event: AppEvent, cx: &mut AppContext) {
        let gesture = match event {
            AppEvent::Window(event) => self.gestures.window(event),
            AppEvent::Pointer(pointer) => self.gestures.point(pointer),
            // A pad is read whichever window has the focus.
            AppEvent::Pad(_, PadEvent::Pressed(_) | PadEvent::Moved { .. })
                if !cx.shell.has_focus() =>
            {
                None
            }
            AppEvent::Pad(pad, event) => self.gestures.gamepad(pad, event),
            _ => None,
        };
        self.gesture(gesture, cx);
    }

    fn advance(&mut self, elapsed: Duration, cx: &mut AppContext) {
        let repeated = self.gestures.repeat(elapsed);
        self.gesture(repeated, cx);
    }

    fn draw(&mut self, canvas: &mut Canvas, Graphics { hud, .. }: &mut Graphics, _: &AppContext) {
        let name = |key, button| self.gestures.pad.map_or(key, |pad| pad.style.name(button));
        let (accept, back) = (name("Enter", PadButton::South), name("Esc", PadButton::East));
        let keys = &[("↑↓", "Move"), (accept, "Play"), (back, "Quit")];
        let colour = palette::WARNING;
        let notice = self.refusal.as_deref().map(|text| Notice { speaker: None, text, colour });
        let (rows, selected) = (&self.rows, self.cursor.row);
        hud.draw_stars(canvas);
        let page = MenuPage { title: TITLE, notice, rows, selected, keys };
        hud.draw_menu(canvas, &page, &mut self.layout);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_input::{Button, Key, WindowEvent};

    /// The map that these keys choose, and whether they quit.
    fn press(keys: &[Key]) -> (Option<usize>, bool) {
        let maps = [Ok((3, 3)), Ok((4, 4)), Err("it leaks".to_owned())];
        let offer = |verdict| OfferedMap { name: "a.cub".into(), folder: "maps".into(), verdict };
        let chooser = MapChooser::new(maps.map(offer).into());
        let (mut app, _) = App::new(chooser, Default::default(), Graphics::default(), 0);
        let events =
            keys.iter().map(|key| AppEvent::Window(WindowEvent::Pressed(Button::Key(*key))));
        let requests = app.frame(events.collect(), Duration::ZERO, None);
        (app.chosen(), requests.iter().any(|it| matches!(it, AppRequest::Quit)))
    }

    #[test]
    fn only_a_map_that_can_be_played_is_chosen() {
        assert_eq!(press(&[Key::Enter]), (Some(0), false));
        assert_eq!(press(&[Key::Down, Key::Enter]), (Some(1), false));
        assert_eq!(press(&[Key::End, Key::Enter]), (None, false));
        assert_eq!(press(&[Key::End, Key::Enter, Key::Up, Key::Enter]), (Some(1), false));
        assert_eq!(press(&[Key::Down, Key::Escape]), (None, true));
    }
}
