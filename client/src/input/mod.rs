//! Keys, mouse and gamepads, shared out among the seats.
//!
//! The first seat has the keyboard and mouse, and may take a pad too. Each other seat has a pad or
//! the arrows' share of the keyboard, and until it has one it takes the first to be touched.

mod action;
mod bindings;
mod seat;
mod spelling;
#[cfg(test)]
mod tests;

pub use action::{Action, Command, HudChange};
pub use bindings::{Bindings, Table};

use cub3d_platform::{Button, Event, PadButton, PadEvent, PadId};
use seat::Seat;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Button(Button),
    Pad(PadId, PadButton),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// From the seat with this number.
    Command(usize, Command),
    /// Start on a pad that has no seat.
    SeatFor(PadId),
}

pub struct Controls {
    pub bindings: Bindings,
    /// Never empty.
    seats: Vec<Seat>,
}

impl Controls {
    pub fn new(seats: usize) -> Controls {
        Controls {
            bindings: Bindings::default(),
            seats: (0..seats.max(1)).map(|_| Seat::default()).collect(),
        }
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seats_mut(&mut self) -> &mut [Seat] {
        &mut self.seats
    }

    /// With no pad, it gets the arrows if they are free.
    pub fn add_seat(&mut self, pad: Option<PadId>) {
        let mut seat = Seat::default();
        seat.pad = pad;
        seat.arrows = pad.is_none() && !self.seats.iter().any(|seat| seat.arrows);
        self.seats.push(seat);
    }

    /// The first seat stays.
    pub fn remove_seat(&mut self, number: usize) {
        if (1..self.seats.len()).contains(&number) {
            self.seats.remove(number);
        }
    }

    /// Nothing drives it yet.
    pub fn is_vacant(&self, number: usize) -> bool {
        number > 0 && self.seats[number].pad.is_none() && !self.seats[number].arrows
    }

    /// How to take a vacant seat.
    pub fn invitation(&self) -> &'static str {
        if self.seats.iter().any(|seat| seat.arrows) {
            "Press a button on a gamepad"
        } else {
            "Press a button on a gamepad, or an arrow key"
        }
    }

    /// What a seat's player would press to do this, for a prompt.
    pub fn control_for(&self, number: usize, action: Action) -> Option<Control> {
        let seat = &self.seats[number];
        let pad = seat.pad.filter(|_| !seat.unplugged).and_then(|pad| {
            self.bindings.pad.controls_of(action).next().map(|button| Control::Pad(pad, button))
        });
        let keys = if seat.arrows { &self.bindings.arrows } else { &self.bindings.keyboard };
        let has_keys = number == 0 || seat.arrows;
        pad.or(keys.controls_of(action).next().filter(|_| has_keys).map(Control::Button))
    }

    /// What a control does for the first seat, or on a pad for any.
    pub fn action_of(&self, control: Control) -> Option<Action> {
        match control {
            Control::Button(button) => self.bindings.keyboard.action_of(button),
            Control::Pad(_, button) => self.bindings.pad.action_of(button),
        }
    }

    pub fn window_event(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::Pressed(button) => {
                let is_shared = self.seats.iter().any(|seat| seat.arrows);
                let first = self.bindings.keyboard.action_of(button);
                let (seat, action) = match self.bindings.arrows.action_of(button) {
                    Some(action) if is_shared || first.is_none() => (self.seat_of_arrows(), action),
                    _ => (0, first?),
                };
                return self.press(seat, Control::Button(button), action);
            }
            Event::Released(button) => self.release(Control::Button(button)),
            Event::Motion { right, .. } => self.seats[0].move_mouse(right),
            Event::Wheel(notches) => self.seats[0].turn_wheel(notches),
            Event::FocusLost => self.release_all(),
            Event::Repeated(_) | Event::Text(_) | Event::Paste => {}
        }
        None
    }

    pub fn pad_event(&mut self, pad: PadId, event: PadEvent) -> Option<Request> {
        let Some(number) = self.seats.iter().position(|seat| seat.pad == Some(pad)) else {
            let PadEvent::Pressed(button) = event else { return None };
            return self.place(pad, button);
        };
        let seat = &mut self.seats[number];
        seat.unplugged = event == PadEvent::Unplugged;
        match event {
            PadEvent::Pressed(button) => {
                let action = self.bindings.pad.action_of(button)?;
                return self.press(number, Control::Pad(pad, button), action);
            }
            PadEvent::Released(button) => self.release(Control::Pad(pad, button)),
            PadEvent::Moved { stick, right, up } => seat.tilt(stick, right, up),
            PadEvent::Unplugged => seat.release_pad(),
        }
        None
    }

    /// Call once for each frame, after its events.
    pub fn pass(&mut self, time: Duration) {
        self.seats.iter_mut().for_each(|seat| seat.pass(time));
    }

    /// Forgets what no tick has taken, as while a map loads. Held keys stay held.
    pub fn discard_pending(&mut self) {
        self.seats.iter_mut().for_each(Seat::discard_pending);
    }

    pub fn release_all(&mut self) {
        for seat in &mut self.seats {
            seat.release(|_| true);
            seat.release_pad();
        }
    }

    fn press(&mut self, seat: usize, control: Control, action: Action) -> Option<Request> {
        if action == Action::Do(Command::Chat) {
            // Whoever types stands still, and the keyboard is no longer anybody's to play with.
            self.seats[seat].release_pad();
            for seat in &mut self.seats {
                seat.release(|held| matches!(held, Control::Button(_)));
            }
        }
        if let Action::Do(command) = action {
            return Some(Request::Command(seat, command));
        }
        self.seats[seat].press(control, action);
        None
    }

    /// From every seat, since the arrows may have changed hands while it was held.
    fn release(&mut self, control: Control) {
        self.seats.iter_mut().for_each(|seat| seat.release(|held| held == control));
    }

    fn first_vacant(&self) -> Option<usize> {
        (0..self.seats.len()).find(|number| self.is_vacant(*number))
    }

    fn seat_of_arrows(&mut self) -> usize {
        let owner = self.seats.iter().position(|seat| seat.arrows);
        let Some(number) = owner.or(self.first_vacant()) else { return 0 };
        self.seats[number].arrows = true;
        number
    }

    /// Finds a seat for a pad that has none. Start asks for a new one, and any other button
    /// stands in for a pad that is missing, or joins the keyboard.
    fn place(&mut self, pad: PadId, button: PadButton) -> Option<Request> {
        let number = match self.first_vacant() {
            Some(number) => number,
            None if button == PadButton::Start => return Some(Request::SeatFor(pad)),
            None => {
                let abandoned = self.seats.iter().position(|seat| seat.unplugged);
                abandoned.or(self.seats[0].pad.is_none().then_some(0))?
            }
        };
        (self.seats[number].pad, self.seats[number].unplugged) = (Some(pad), false);
        None
    }
}
