//! What one player has pressed and moved since the last tick.
//!
//! Frames and ticks keep different time. So presses wait here until a tick takes them, and turning
//! adds up here, where the camera can show it at once.

use super::bindings::{Action, Control};
use cub3d_input::{PadId, Stick};
use cub3d_sim::{Angle, Hands, Input, TURN_DEGREES_PER_SECOND};
use std::time::Duration;

const DEGREES_PER_PIXEL: f64 = 1.0 / 3.0;
/// Between two steps of the wheel, so that one flick is one step.
const WHEEL_DELAY: Duration = Duration::from_millis(150);

#[derive(Debug, Default)]
pub struct SeatInput {
    pub(super) pad: Option<PadId>,
    pub(super) unplugged: bool,
    /// Whether the seat has the arrows' share of the keyboard.
    pub(super) arrows: bool,
    /// Scales all turning.
    pub sensitivity: f64,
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
    pub(super) fn new(pad: Option<PadId>, arrows: bool) -> SeatInput {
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
            sprint: self.counts(Action::Sprint),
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

    pub(super) fn discard_pending(&mut self) {
        self.pressed.clear();
        self.turn_degrees = 0.0;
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

    pub(super) fn press(&mut self, control: Control, action: Action) {
        self.held.push((control, action));
        self.pressed.push(action);
    }

    pub(super) fn release(&mut self, which: impl Fn(Control) -> bool) {
        self.held.retain(|(control, _)| !which(*control));
    }

    pub(super) fn release_pad(&mut self) {
        self.release(|control| matches!(control, Control::Pad(..)));
        self.sticks = Default::default();
    }

    pub(super) fn tilt(&mut self, stick: Stick, right: f32, up: f32) {
        self.sticks[stick as usize] = (right.into(), up.into());
    }

    pub(super) fn move_mouse(&mut self, pixels: f64) {
        self.turn_degrees += pixels * DEGREES_PER_PIXEL * self.sensitivity;
    }

    pub(super) fn turn_wheel(&mut self, notches: i32) {
        if self.wheel_rest.is_zero() {
            self.pressed.push(if notches > 0 { Action::NextItem } else { Action::PreviousItem });
            self.wheel_rest = WHEEL_DELAY;
        }
    }

    /// Turns by keys and stick for one frame.
    pub(super) fn advance(&mut self, time: Duration) {
        let keys = if self.counts(Action::TurnLeft) {
            -1.0
        } else {
            f64::from(self.counts(Action::TurnRight))
        };
        self.pressed.retain(|action| !matches!(action, Action::TurnLeft | Action::TurnRight));
        let rate = (keys + self.sticks[Stick::Right as usize].0).clamp(-1.0, 1.0);
        self.turn_degrees += rate * TURN_DEGREES_PER_SECOND * self.sensitivity * time.as_secs_f64();
        self.wheel_rest = self.wheel_rest.saturating_sub(time);
    }
}
