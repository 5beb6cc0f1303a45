//! Where each press goes: to whatever is open over the game, and failing that to a seat.

use super::question::{Question, Step};
use super::{App, words};
use crate::input::{self, Command, Control};
use cub3d_platform::{Button, Event, MouseButton, PadEvent, PadId};
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{Cheat, Request};
use cub3d_render::palette;

const SENSITIVITY_STEP: f64 = 1.15;

impl App {
    pub(super) fn read_devices(&mut self) {
        for event in self.window.poll() {
            if !matches!(event, Event::Pressed(button) if self.intercept(Control::Button(button))) {
                let request = self.seats.controls.window_event(event);
                self.grant(request, None);
            }
        }
        // A pad is read whichever window has the focus, and a press is not meant for them all.
        let focused = self.window.has_focus();
        for (pad, event) in self.pads.poll() {
            let is_taken = match event {
                PadEvent::Pressed(button) => !focused || self.intercept(Control::Pad(pad, button)),
                PadEvent::Moved { .. } => !focused,
                PadEvent::Released(_) | PadEvent::Unplugged => false,
            };
            if !is_taken {
                let request = self.seats.controls.pad_event(pad, event);
                self.grant(request, Some(pad));
            }
        }
    }

    /// Whether something other than the seats took this press.
    fn intercept(&mut self, pressed: Control) -> bool {
        if self.failure.is_some() {
            self.quitting |= Question::closes_a_message(pressed);
            return true;
        }
        if let Some(question) = self.question
            && let Some(yes) = question.answer(pressed)
        {
            self.question = None;
            self.settle(question, yes);
            return true;
        }
        let click = pressed == Control::Button(Button::Mouse(MouseButton::Left));
        let captures = click && !self.window.pointer_is_captured();
        if captures {
            self.wishes.capture_pointer(true, &mut self.window);
            self.news.retract(words::POINTER_HINT);
        }
        captures
    }

    /// `pad` is the one that asked, if one did.
    fn grant(&mut self, request: Option<input::Request>, pad: Option<PadId>) {
        match request {
            Some(input::Request::Command(view, command)) => self.obey(command, view, pad),
            Some(input::Request::SeatFor(pad)) => self.add_seat(Some(pad)),
            None => {}
        }
    }

    fn obey(&mut self, command: Command, view: usize, pad: Option<PadId>) {
        let seat = self.seats.panes[view].seat;
        let session = self.connection.client.session_mut();
        let mut cheat = |cheat| session.request(Request::Cheat { seat, cheat });
        match command {
            Command::Menu if view > 0 => self.ask(Step::Leave, seat, pad),
            Command::Menu => self.ask(Step::Quit, seat, pad),
            Command::FirstMap => self.ask(Step::FirstMap, seat, pad),
            Command::Restart => self.ask(Step::Restart, seat, pad),
            Command::Join => self.add_seat(None),
            Command::Leave => {
                if let [_, .., last] = &self.seats.panes[..] {
                    self.ask(Step::Leave, last.seat, pad);
                }
            }
            Command::Fullscreen => self.wishes.toggle_fullscreen(&mut self.window),
            Command::Invincibility => cheat(Cheat::Invincible),
            Command::Noclip => cheat(Cheat::Ghost),
            Command::MoreSensitive => self.scale_sensitivity(view, SENSITIVITY_STEP),
            Command::LessSensitive => self.scale_sensitivity(view, 1.0 / SENSITIVITY_STEP),
            Command::Hud(change) => {
                if let Some(game) = session.game() {
                    self.seats.panes[view].adjust(change, game.level());
                }
            }
        }
    }

    fn ask(&mut self, step: Step, seat: u8, pad: Option<PadId>) {
        let freed_pointer =
            step == Step::Quit && pad.is_none() && self.window.pointer_is_captured();
        if freed_pointer {
            self.wishes.capture_pointer(false, &mut self.window);
        }
        self.question = Some(Question { step, seat, pad, freed_pointer });
    }

    fn settle(&mut self, question: Question, yes: bool) {
        let session = self.connection.client.session_mut();
        match question.step {
            _ if !yes && question.freed_pointer => self.window.capture_pointer(true),
            _ if !yes => {}
            Step::Quit => self.quitting = true,
            Step::FirstMap => session.request(Request::GoToFirstMap),
            Step::Restart => session.request(Request::Restart),
            Step::Leave => {
                if self.seats.remove(question.seat) {
                    session.remove_seat(question.seat);
                }
            }
        }
    }

    fn add_seat(&mut self, pad: Option<PadId>) {
        match self.seats.add(pad) {
            Some(wish) => self.connection.client.session_mut().add_seat(wish),
            None => {
                let text = format!("A screen holds {MAX_SEATS} players at most");
                self.news.add(text, palette::WARNING);
            }
        }
    }

    fn scale_sensitivity(&mut self, view: usize, factor: f64) {
        let percent = 100.0 * self.seats.controls.seats_mut()[view].scale_sensitivity(factor);
        let name = self.seats.name(self.seats.panes[view].seat);
        self.news.add(format!("{name} turns at {percent:.0}%"), palette::TEXT);
    }
}
