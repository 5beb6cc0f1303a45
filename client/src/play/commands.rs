//! What the keys that do not move a player do.

use super::App;
use super::chat::Chat;
use super::question::{Question, Step};
use crate::input::{self, Action, Command, Control};
use crate::settings::Within;
use crate::words;
use cub3d_platform::PadId;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{Cheat, Request};
use cub3d_render::palette;

/// In percent.
const SENSITIVITY_STEP: i64 = 10;

impl App {
    /// `pad` is the one that asked, if one did.
    pub(super) fn grant(&mut self, request: Option<input::Request>, pad: Option<PadId>) {
        match request {
            Some(input::Request::Command(view, command)) => self.obey(command, view, pad),
            Some(input::Request::SeatFor(pad)) => self.add_seat(Some(pad)),
            None => {}
        }
    }

    fn obey(&mut self, command: Command, view: usize, pad: Option<PadId>) {
        let seat = self.seats.panes[view].seat;
        let session = self.connection.client.session_mut();
        let is_playing = session.game().is_some();
        let mut cheat = |cheat| session.request(Request::Cheat { seat, cheat });
        let mut ask = |step, seat| self.question = Some(Question { step, seat, pad });
        match command {
            Command::Menu => self.open_menu(seat, pad),
            Command::Chat if is_playing => self.open_chat(view),
            Command::Chat => {}
            Command::FirstMap => ask(Step::FirstMap, seat),
            Command::Restart => ask(Step::Restart, seat),
            Command::Join => self.add_seat(None),
            Command::Leave => {
                if let [_, .., last] = &self.seats.panes[..] {
                    ask(Step::Leave, last.seat);
                }
            }
            Command::Fullscreen => {
                self.settings.fullscreen = Some(!self.window.is_fullscreen());
                self.apply_settings();
            }
            Command::Invincibility => cheat(Cheat::Invincible),
            Command::Noclip => cheat(Cheat::Ghost),
            Command::MoreSensitive => self.change_sensitivity(seat, SENSITIVITY_STEP),
            Command::LessSensitive => self.change_sensitivity(seat, -SENSITIVITY_STEP),
            Command::Hud(change) => {
                if let Some(game) = session.game() {
                    self.seats.panes[view].adjust(change, game.level());
                }
            }
        }
    }

    pub(super) fn take_step(&mut self, question: Question) {
        let session = self.connection.client.session_mut();
        match question.step {
            Step::FirstMap => session.request(Request::GoToFirstMap),
            Step::Restart => session.request(Request::Restart),
            Step::Leave => self.remove_seat(question.seat),
        }
    }

    pub(super) fn add_seat(&mut self, pad: Option<PadId>) {
        let Some(wish) = self.seats.add(pad) else {
            let text = format!("A screen holds {MAX_SEATS} players at most");
            return self.bulletins.say(text, palette::WARNING);
        };
        self.connection.client.session_mut().add_seat(wish);
        self.apply_settings();
    }

    pub(super) fn remove_seat(&mut self, seat: u8) {
        if self.seats.remove(seat) {
            self.connection.client.session_mut().remove_seat(seat);
        }
    }

    fn open_chat(&mut self, view: usize) {
        let mut keys = self.settings.bindings.keyboard.controls_of(Action::Do(Command::Chat));
        let opener = keys.find(|key| self.window.is_held(*key));
        let opener = opener.map(|key| (key, words::control(Control::Button(key), &self.window)));
        self.chat = Some(Chat::open(self.seats.panes[view].seat, opener));
    }

    fn change_sensitivity(&mut self, seat: u8, percent: i64) {
        let sensitivity = &mut self.settings.player_mut(seat).sensitivity;
        *sensitivity = Within::clamped(i64::from(sensitivity.get()) + percent);
        let text = format!("{} turns at {}%", self.seats.name(seat), sensitivity.get());
        self.bulletins.say(text, palette::TEXT);
        self.apply_settings();
    }
}
