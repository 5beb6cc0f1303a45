//! The menu's place in the game: what it is told, and how what it asks for is done.

use super::App;
use crate::menu::{Gesture, Gestures, Nearby, Order, Other, Page, Situation};
use crate::words;
use cub3d_platform::PadId;
use cub3d_protocol::Request;
use cub3d_render::palette;
use cub3d_transport::{Discovery, FoundServer, discover};
use std::time::Duration;

impl App {
    pub(super) fn open_menu(&mut self, seat: u8, pad: Option<PadId>) {
        self.window.capture_pointer(false);
        self.seats.controls.release_all();
        (self.question, self.chat, self.gestures) = (None, None, Gestures::new(pad));
        self.menu.open(seat);
    }

    pub(super) fn close_menu(&mut self) {
        self.menu.close();
        if self.window.has_focus() {
            self.capture_pointer();
        }
        // Not sooner, or others would see a name letter by letter.
        for wish in self.seats.wishes() {
            self.connection.client.session_mut().restyle(wish);
        }
        self.save_settings();
    }

    /// Once a frame, whether or not it is open.
    pub(super) fn tend_menu(&mut self, elapsed: Duration) {
        let (page, connection) = (self.menu.page(), &mut self.connection);
        if connection.client.session().game().is_some() && connection.wants_pause != page.is_some()
        {
            connection.wants_pause = page.is_some();
            connection.client.session_mut().request(Request::Pause(page.is_some()));
        }
        if page != Some(Page::Join) {
            self.discovery = None;
        } else if self.discovery.is_none() {
            let search = self.discovery.insert(discover());
            if let Err(error) = search {
                self.menu.tell(format!("Cannot search your network: {error}."), palette::WARNING);
            }
        }
        if page.is_some() {
            let repeated = self.gestures.repeat(elapsed);
            self.work_menu(repeated);
        }
    }

    pub(super) fn work_menu(&mut self, gesture: Option<Gesture>) {
        let (session, window) = (self.connection.client.session(), &self.window);
        let invitations = &self.connection.invitations;
        let found = self.discovery.iter().flatten().flat_map(Discovery::servers);
        let nearby = found
            .filter(|server| invitations.iter().all(|ours| ours.address() != server.address))
            .map(|FoundServer { address, listing, ping, is_compatible, .. }| Nearby {
                address,
                listing,
                ping,
                is_compatible,
            })
            .collect();
        let situation = Situation {
            venue: self.connection.venue,
            is_campaign: session.game().is_none_or(|game| game.mode().is_campaign),
            map: session.game().map_or("", |game| &game.level().name),
            is_paused: session.is_paused(),
            is_watching: session.watching().is_some(),
            is_fullscreen: window.is_fullscreen(),
            seats: self.seats.panes.iter().map(|pane| pane.seat).collect(),
            others: super::company::watchable(session)
                .map(|(id, it)| Other { id, name: &it.name, map: &it.map })
                .collect(),
            invitations,
            nearby,
            lost: self.lost.as_ref(),
            pad: self.gestures.pad,
            name_of: &|control| words::control(control, window),
        };
        let may_change = gesture.is_some();
        if let Some(order) = self.menu.update(gesture, &mut self.settings, &situation) {
            self.carry_out(order);
        }
        if may_change {
            self.apply_settings();
        }
    }

    fn carry_out(&mut self, order: Order) {
        match order {
            Order::Host(plan) => return self.host(&plan),
            Order::Join { address, password } => return self.join(address, password),
            Order::Copy(text) => return self.copy(&text),
            Order::Quit => return self.quitting = true,
            Order::Resume => {}
            Order::GoHome => self.go_home(),
            Order::Ask(request) => self.connection.client.session_mut().request(request),
            Order::AddPlayer => self.add_seat(None),
            Order::RemovePlayer(seat) => self.remove_seat(seat),
        }
        self.close_menu();
    }

    fn copy(&mut self, text: &str) {
        match self.clipboard.copy(text) {
            Ok(()) => {
                self.menu.tell("Copied. A friend pastes it under Join a game.", palette::ACCENT)
            }
            Err(error) => self.menu.tell(words::sentence(&error.to_string()), palette::WARNING),
        }
    }

    pub(super) fn apply_settings(&mut self) {
        let settings = &self.settings;
        self.seats.adopt(settings);
        self.sounds.set_volumes(settings.effects_volume.factor(), settings.music_volume.factor());
        self.window.set_fullscreen(settings.fullscreen.unwrap_or(self.window.is_fullscreen()));
    }

    pub(super) fn save_settings(&mut self) {
        if let Err(fault) = self.store.save(&self.settings) {
            tracing::warn!("settings are not saved: {fault}");
            self.bulletins
                .say("Your settings cannot be saved; the terminal says why", palette::WARNING);
        }
    }
}
