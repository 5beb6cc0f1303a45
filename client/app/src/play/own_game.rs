//! Starting, changing, saving and loading a game of our own.

use super::Play;
use crate::app::AppContext;
use crate::connection::{Destination, GameSetup, ServerKind};
use crate::menu::Page;
use crate::shell::{AppRequest, Dropped};
use crate::stored::{SaveName, Sought};
use crate::{IS_IN_BROWSER, words};
use cub3d_render::palette;

impl Play {
    pub(super) fn connect(&mut self, destination: Destination, cx: &mut AppContext) {
        if let Destination::Host(setup) = &destination {
            let map = words::map(&self.catalog.maps[setup.map].0);
            let what = if setup.save.is_some() { "the saved game" } else { &map };
            self.menu.tell(format!("Loading {what}…"));
            if self.servers.hosted().is_some_and(|hosted| hosted.lets_in_as(setup)) {
                return cx.shell.request(AppRequest::ChangeGame(setup.clone()));
            }
        }
        self.connecting_from = self.menu.page();
        self.servers.connect(destination, self.seats.user_infos(&cx.settings), &mut cx.shell);
    }

    pub(super) fn save(&mut self, name: SaveName, cx: &mut AppContext) {
        match self.servers.current().kind {
            ServerKind::Remote => self.report("Only the host can save this game"),
            _ => cx.shell.request(AppRequest::Save(name)),
        }
    }

    /// Those who could join before still can, and nobody else.
    pub(super) fn load(&mut self, save: String, cx: &mut AppContext) {
        let setup = self.servers.hosted().cloned().unwrap_or_default();
        self.connect(Destination::Host(GameSetup { save: Some(save), ..setup }), cx);
    }

    pub(super) fn delete(&mut self, save: String, cx: &mut AppContext) {
        self.menu.tell("Deleted.".into());
        cx.shell.request(AppRequest::DeleteSave(save));
        cx.shell.request(AppRequest::ListSaves);
    }

    pub(super) fn note_saved(&mut self, cx: &mut AppContext) {
        if self.menu.page() == Some(Page::Save) {
            self.close_menu(cx);
        }
        self.feed.say("Game saved", palette::ACCENT);
        cx.shell.request(AppRequest::ListSaves);
    }

    /// One key is too little to leave somebody else's game by.
    pub(super) fn quick_load(&mut self, cx: &mut AppContext) {
        match self.saves.iter().find(|it| it.name == SaveName::Quick) {
            _ if self.servers.current().kind == ServerKind::Remote => {
                self.report("Only the host can load a game here")
            }
            Some(quick) => self.load(quick.id.clone(), cx),
            None => self.report("There is no quick save yet"),
        }
    }

    /// Tells of a failure where the player is looking.
    pub(super) fn report(&mut self, reason: &str) {
        match self.menu.page() {
            Some(_) => self.menu.warn(words::sentence(reason)),
            None => self.feed.say(words::sentence(reason), palette::WARNING),
        }
    }

    /// A browser has a dialog of its own for choosing a file.
    pub(super) fn seek(&mut self, sought: Sought, cx: &mut AppContext) {
        if !IS_IN_BROWSER {
            self.menu.seek(sought);
        }
        cx.shell.request(AppRequest::Open(sought, None));
    }

    pub(super) fn open_dropped(&mut self, dropped: Dropped, cx: &mut AppContext) {
        if self.menu.page().is_none() {
            self.open_menu(0, None, cx);
        }
        match dropped {
            Dropped::Map(place) => self.open_map(place, cx),
            Dropped::Several(maps, places) => self.menu.offer_maps(maps, places),
            Dropped::Replay(replay) => self.replay = Some(replay),
            Dropped::Unreadable(fault) => self.menu.warn(format!("Nothing was opened: {fault}.")),
        }
    }

    /// Alone, the player is taken to the map. A game with others does not end unless they choose.
    pub(super) fn open_map(&mut self, place: usize, cx: &mut AppContext) {
        let setup = GameSetup { is_open: false, ..self.menu.offer_map(place) };
        if matches!(self.servers.current().kind, ServerKind::Home | ServerKind::Private) {
            self.connect(Destination::Host(setup), cx);
        }
    }
}
