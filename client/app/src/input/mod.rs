//! Keys, mouse and gamepads, shared out among the seats.
//!
//! The first seat has the keyboard and mouse, and may take a pad too. Each other seat has a pad or
//! the arrows' share of the keyboard, and until it has one it takes the first to be touched.

mod bindings;
mod pitch;

use cub3d_input::{PadButton, PadEvent, PadId, Stick, WindowEvent};
use cub3d_sim::{Angle, Hands, Input, TURN_DEGREES_PER_SECOND};
use std::time::Duration;

#[cfg(test)]
mod tests;

pub use bindings::{Action, BindingTable, Bindings, Control};
use pitch::Pitch;

/// What a finger did on the controls that a shell shows. They are the first seat's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchEvent {
    /// From now on prompts name these controls, until a key is pressed.
    Shown,
    Pressed(Action),
    Released(Action),
    /// Moves a menu's list up by so many rows.
    Scroll(isize),
    /// Within the unit circle.
    Walk {
        right: f64,
        up: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputRequest {
    /// An action that is no part of a tick's input, from the view with this number.
    Shortcut(usize, Control, Action),
    /// Start on a pad that has no seat.
    SeatFor(PadId),
}

pub(crate) struct SeatInputs {
    pub bindings: Bindings,
    /// Whether the first seat was last played by touch.
    pub is_touched: bool,
    /// Never empty.
    seats: Vec<SeatInput>,
}

impl SeatInputs {
    pub fn new(seats: usize) -> SeatInputs {
        let seats = (0..seats.max(1)).map(|_| SeatInput::new(None, false)).collect();
        SeatInputs { bindings: Bindings::default(), is_touched: false, seats }
    }

    pub fn seats(&self) -> &[SeatInput] {
        &self.seats
    }

    pub fn seats_mut(&mut self) -> &mut [SeatInput] {
        &mut self.seats
    }

    /// With no pad, the seat gets the arrows if they are free.
    pub fn add_seat(&mut self, pad: Option<PadId>) {
        let arrows = pad.is_none() && !self.is_keyboard_shared();
        self.seats.push(SeatInput::new(pad, arrows));
    }

    /// The first seat stays.
    pub fn remove_seat(&mut self, number: usize) {
        if (1..self.seats.len()).contains(&number) {
            self.seats.remove(number);
        }
    }

    /// Whether the seat has neither keys nor a pad yet.
    pub fn is_vacant(&self, number: usize) -> bool {
        number > 0 && self.seats[number].pad.is_none() && !self.seats[number].arrows
    }

    /// The seat that a pad plays.
    pub fn seat_of(&self, pad: PadId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.pad == Some(pad))
    }

    pub fn is_keyboard_shared(&self) -> bool {
        self.seats.iter().any(|seat| seat.arrows)
    }

    /// How to take a vacant seat.
    pub fn vacancy_hint(&self) -> &'static str {
        if self.is_keyboard_shared() {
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
        let touch = (number == 0 && self.is_touched).then_some(Control::Touch(action));
        pad.or(touch).or(keys.controls_of(action).next().filter(|_| has_keys).map(Control::Button))
    }

    /// What a control does for the first seat, or on a pad for any.
    pub fn action_of(&self, control: Control) -> Option<Action> {
        match control {
            Control::Button(button) => self.bindings.keyboard.action_of(button),
            Control::Pad(_, button) => self.bindings.pad.action_of(button),
            Control::Touch(action) => Some(action),
        }
    }

    pub fn window_event(&mut self, event: WindowEvent) -> Option<InputRequest> {
        match event {
            WindowEvent::Pressed(button) => {
                self.is_touched = false;
                let is_shared = self.is_keyboard_shared();
                let first = self.bindings.keyboard.action_of(button);
                let (seat, action) = match self.bindings.arrows.action_of(button) {
                    Some(action) if is_shared || first.is_none() => (self.seat_of_arrows(), action),
                    _ => (0, first?),
                };
                return self.press(seat, Control::Button(button), action);
            }
            WindowEvent::Released(button) => self.release(Control::Button(button)),
            WindowEvent::Motion { right, down } => {
                let seat = &mut self.seats[0];
                seat.turn_degrees += right * DEGREES_PER_PIXEL * seat.sensitivity;
                seat.pitch.raise(-down * DEGREES_PER_PIXEL * seat.sensitivity);
            }
            WindowEvent::Wheel(notches) => self.seats[0].turn_wheel(notches),
            WindowEvent::FocusLost => self.release_all(),
            WindowEvent::Repeated(_) | WindowEvent::Text(_) | WindowEvent::Paste => {}
        }
        None
    }

    pub fn pad_event(&mut self, pad: PadId, event: PadEvent) -> Option<InputRequest> {
        let Some(number) = self.seat_of(pad) else {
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
            PadEvent::Moved { stick, right, up } => {
                seat.sticks[stick as usize] = (right.into(), up.into())
            }
            PadEvent::Unplugged => seat.release_pad(),
        }
        None
    }

    pub fn touch_event(&mut self, event: TouchEvent) -> Option<InputRequest> {
        self.is_touched = true;
        match event {
            TouchEvent::Shown | TouchEvent::Scroll(_) => {}
            TouchEvent::Pressed(action) => return self.press(0, Control::Touch(action), action),
            TouchEvent::Released(action) => self.release(Control::Touch(action)),
            TouchEvent::Walk { right, up } => {
                self.seats[0].sticks[Stick::Left as usize] = (right, up)
            }
        }
        None
    }

    /// Call once for each frame, after its events.
    pub fn advance(&mut self, time: Duration) {
        self.seats.iter_mut().for_each(|seat| seat.advance(time));
    }

    /// Forgets what no tick has taken, as while a map loads. Held keys stay held.
    pub fn discard_pending(&mut self) {
        self.seats
            .iter_mut()
            .for_each(|seat| (seat.pressed, seat.turn_degrees) = (Vec::new(), 0.0));
    }

    pub fn release_all(&mut self) {
        self.seats.iter_mut().for_each(SeatInput::release_all);
    }

    fn press(&mut self, seat: usize, control: Control, action: Action) -> Option<InputRequest> {
        if matches!(action, Action::Chat | Action::TeamChat) {
            // Whoever types stands still, and the keyboard is no longer anybody's to play with.
            self.seats[seat].release_pad();
            for seat in &mut self.seats {
                seat.release(|held| matches!(held, Control::Button(_)));
            }
        }
        use Action::*;
        let (Forward | Back | StrafeLeft | StrafeRight | TurnLeft | TurnRight | Sprint | Trigger
        | Use | Drop | NextItem | PreviousItem | Slot(_) | Scores | LargeMap) = action
        else {
            return Some(InputRequest::Shortcut(seat, control, action));
        };
        self.seats[seat].held.push((control, action));
        self.seats[seat].pressed.push(action);
        None
    }

    /// Releases a control for every seat, since the arrows may have changed hands while it was held.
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
    fn place(&mut self, pad: PadId, button: PadButton) -> Option<InputRequest> {
        let number = match self.first_vacant() {
            Some(number) => number,
            None if button == PadButton::Start => return Some(InputRequest::SeatFor(pad)),
            None => {
                let abandoned = self.seats.iter().position(|seat| seat.unplugged);
                abandoned.or(self.seats[0].pad.is_none().then_some(0))?
            }
        };
        (self.seats[number].pad, self.seats[number].unplugged) = (Some(pad), false);
        None
    }
}

const DEGREES_PER_PIXEL: f64 = 1.0 / 3.0;
/// Between two steps of the wheel, so that one flick is one step.
const WHEEL_DELAY: Duration = Duration::from_millis(150);

/// What one player has pressed and moved. Frames and ticks keep different time, so presses wait
/// here until a tick takes them, and turning adds up here, where the camera can show it at once.
#[derive(Debug, Default)]
pub(crate) struct SeatInput {
    pad: Option<PadId>,
    unplugged: bool,
    /// Whether the seat has the arrows' share of the keyboard.
    arrows: bool,
    /// Scales all turning.
    pub sensitivity: f64,
    pub always_runs: bool,
    pub pitch: Pitch,
    held: Vec<(Control, Action)>,
    /// Pressed since the last tick, whether or not still held.
    pressed: Vec<Action>,
    /// Right and up, for each stick.
    sticks: [(f64, f64); 2],
    turn_degrees: f64,
    wheel_rest: Duration,
    was_firing: bool,
}

impl SeatInput {
    fn new(pad: Option<PadId>, arrows: bool) -> SeatInput {
        SeatInput { pad, arrows, sensitivity: 1.0, ..SeatInput::default() }
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|(_, held)| *held == action)
    }

    /// The turn that no tick has taken yet, which the camera adds to the predicted yaw.
    pub fn turn_degrees(&self) -> f64 {
        self.turn_degrees
    }

    pub fn pad_is_unplugged(&self) -> bool {
        self.unplugged
    }

    /// One tick's input. `hands` are the player's as predicted so far.
    pub fn take_input(&mut self, hands: &Hands) -> Input {
        let turn = Angle::from_degrees(self.turn_degrees);
        // What is too small for an `Angle` waits, so that slow turning is not rounded away.
        let rest = self.turn_degrees - turn.signed_degrees();
        self.turn_degrees = rest - 360.0 * (rest / 360.0).round();

        let (right, up) = self.sticks[Stick::Left as usize];
        let mut input = Input {
            forward: Input::axis(up + self.axis(Action::Back, Action::Forward)),
            strafe: Input::axis(right + self.axis(Action::StrafeLeft, Action::StrafeRight)),
            turn,
            sprint: self.sprints(),
            trigger: self.counts(Action::Trigger),
            action: self.pressed.contains(&Action::Use),
            drop: self.pressed.contains(&Action::Drop),
            select: self.selection(*hands),
        };
        let pulled = self.pressed.contains(&Action::Trigger);
        self.pressed.clear();

        // A second pull is a pull only after a tick without one, so it waits for the next.
        if self.was_firing && pulled {
            input.trigger = false;
            self.pressed.push(Action::Trigger);
        }
        self.was_firing = input.trigger;
        input
    }

    /// For one who always runs, the key walks. A thumb pushed past the stick's rim never does.
    fn sprints(&self) -> bool {
        let is_pushed = self.held.contains(&(Control::Touch(Action::Sprint), Action::Sprint));
        is_pushed || self.counts(Action::Sprint) != self.always_runs
    }

    fn counts(&self, action: Action) -> bool {
        self.holds(action) || self.pressed.contains(&action)
    }

    fn axis(&self, less: Action, more: Action) -> f64 {
        f64::from(self.counts(more)) - f64::from(self.counts(less))
    }

    fn selection(&self, mut hands: Hands) -> Option<u8> {
        let choices = self.pressed.iter().filter_map(|action| {
            hands.selected = match action {
                Action::Slot(slot) => *slot,
                Action::NextItem => hands.next_filled(true)?,
                Action::PreviousItem => hands.next_filled(false)?,
                _ => return None,
            };
            Some(hands.selected)
        });
        choices.fold(None, |_, latest| Some(latest))
    }

    fn release(&mut self, which: impl Fn(Control) -> bool) {
        self.held.retain(|(control, _)| !which(*control));
    }

    pub fn release_all(&mut self) {
        (self.held, self.sticks) = Default::default();
    }

    fn release_pad(&mut self) {
        self.release(|control| matches!(control, Control::Pad(..)));
        self.sticks = Default::default();
    }

    fn turn_wheel(&mut self, notches: i32) {
        if self.wheel_rest.is_zero() {
            self.pressed.push(if notches > 0 { Action::NextItem } else { Action::PreviousItem });
            self.wheel_rest = WHEEL_DELAY;
        }
    }

    /// Turns by keys and stick for one frame.
    fn advance(&mut self, time: Duration) {
        let keys = if self.counts(Action::TurnLeft) {
            -1.0
        } else {
            f64::from(self.counts(Action::TurnRight))
        };
        self.pressed.retain(|action| !matches!(action, Action::TurnLeft | Action::TurnRight));
        let rate = (keys + self.sticks[Stick::Right as usize].0).clamp(-1.0, 1.0);
        self.turn_degrees += rate * TURN_DEGREES_PER_SECOND * self.sensitivity * time.as_secs_f64();
        self.pitch.advance(self.sticks[Stick::Right as usize], self.sensitivity, time);
        self.wheel_rest = self.wheel_rest.saturating_sub(time);
    }
}
