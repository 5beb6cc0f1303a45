//! Which key or button does what. It is plain data, so a player's own table can replace it.

use super::spelling::Spelled;
use super::{Action, Command, HudChange};
use cub3d_platform::{Button, Key, MouseButton, PadButton};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Spelled", into = "Spelled")]
pub struct Bindings {
    /// The first seat's.
    pub keyboard: Table<Button>,
    /// A second player's share of the keyboard. With no such player, the first seat's too,
    /// where `keyboard` has no use for a key.
    pub arrows: Table<Button>,
    pub pad: Table<PadButton>,
}

/// No control is in it twice. Where an action has several, prompts name the first.
#[derive(Clone, Debug)]
pub struct Table<C>(Vec<(C, Action)>);

impl Default for Bindings {
    fn default() -> Bindings {
        let keys = |table: &'static [(Key, Action)]| {
            table.iter().map(|(key, action)| (Button::Key(*key), *action))
        };
        let mouse = MOUSE.iter().map(|(button, action)| (Button::Mouse(*button), *action));
        Bindings {
            keyboard: Table(keys(KEYBOARD).chain(mouse).collect()),
            arrows: Table(keys(ARROWS).collect()),
            pad: Table(PAD.to_vec()),
        }
    }
}

impl<C: Copy + PartialEq> Table<C> {
    pub fn action_of(&self, control: C) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == control).map(|(_, action)| *action)
    }

    pub fn controls_of(&self, action: Action) -> impl Iterator<Item = C> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|(control, _)| *control)
    }

    pub fn release(&mut self, control: C) {
        self.0.retain(|(bound, _)| *bound != control);
    }

    /// Gives an action just these controls, taking them from whatever had them.
    pub fn set(&mut self, action: Action, controls: &[C]) {
        self.0.retain(|(control, bound)| *bound != action && !controls.contains(control));
        self.0.extend(controls.iter().map(|control| (*control, action)));
    }
}

/// The order of different actions means nothing.
impl<C: Copy + PartialEq> PartialEq for Table<C> {
    fn eq(&self, other: &Table<C>) -> bool {
        let mut actions = self.0.iter().chain(&other.0).map(|(_, action)| *action);
        actions.all(|action| self.controls_of(action).eq(other.controls_of(action)))
    }
}

const KEYBOARD: &[(Key, Action)] = &[
    (Key::W, Action::Forward),
    (Key::S, Action::Back),
    (Key::A, Action::StrafeLeft),
    (Key::D, Action::StrafeRight),
    (Key::Z, Action::TurnLeft),
    (Key::C, Action::TurnRight),
    (Key::LeftShift, Action::Sprint),
    (Key::Space, Action::Trigger),
    (Key::E, Action::Use),
    (Key::Q, Action::Drop),
    (Key::R, Action::NextItem),
    (Key::Key1, Action::Slot(0)),
    (Key::Key2, Action::Slot(1)),
    (Key::Key3, Action::Slot(2)),
    (Key::Key4, Action::Slot(3)),
    (Key::Key5, Action::Slot(4)),
    (Key::Key6, Action::Slot(5)),
    (Key::Key7, Action::Slot(6)),
    (Key::Key8, Action::Slot(7)),
    (Key::Key9, Action::Slot(8)),
    (Key::Tab, Action::Scores),
    (Key::M, Action::LargeMap),
    (Key::Escape, Action::Do(Command::Menu)),
    (Key::T, Action::Do(Command::Chat)),
    (Key::Enter, Action::Do(Command::Chat)),
    (Key::P, Action::Do(Command::Join)),
    (Key::O, Action::Do(Command::Leave)),
    (Key::H, Action::Do(Command::FirstMap)),
    (Key::Equal, Action::Do(Command::Hud(HudChange::ZoomIn))),
    (Key::Minus, Action::Do(Command::Hud(HudChange::ZoomOut))),
    (Key::Key0, Action::Do(Command::Hud(HudChange::ZoomReset))),
    (Key::RightBracket, Action::Do(Command::MoreSensitive)),
    (Key::LeftBracket, Action::Do(Command::LessSensitive)),
    (Key::F2, Action::Do(Command::Hud(HudChange::ToggleStatus))),
    (Key::F3, Action::Do(Command::Hud(HudChange::ToggleDebug))),
    (Key::F4, Action::Do(Command::Hud(HudChange::ToggleMinimap))),
    (Key::F5, Action::Do(Command::Hud(HudChange::TogglePrompt))),
    (Key::F6, Action::Do(Command::Hud(HudChange::ToggleHud))),
    (Key::F9, Action::Do(Command::Restart)),
    (Key::F11, Action::Do(Command::Fullscreen)),
    (Key::F1, Action::Do(Command::Fullscreen)),
];

const MOUSE: &[(MouseButton, Action)] =
    &[(MouseButton::Left, Action::Trigger), (MouseButton::Right, Action::Use)];

const ARROWS: &[(Key, Action)] = &[
    (Key::Up, Action::Forward),
    (Key::Down, Action::Back),
    (Key::Left, Action::TurnLeft),
    (Key::Right, Action::TurnRight),
    (Key::Comma, Action::StrafeLeft),
    (Key::Period, Action::StrafeRight),
    (Key::RightShift, Action::Sprint),
    (Key::RightCtrl, Action::Trigger),
    // Many laptops have no right Ctrl.
    (Key::RightAlt, Action::Trigger),
    (Key::Enter, Action::Use),
    (Key::Backspace, Action::Drop),
    (Key::Slash, Action::NextItem),
    (Key::Apostrophe, Action::Scores),
    (Key::Semicolon, Action::LargeMap),
    (Key::End, Action::Do(Command::Hud(HudChange::ToggleMinimap))),
    (Key::PageUp, Action::Do(Command::MoreSensitive)),
    (Key::PageDown, Action::Do(Command::LessSensitive)),
];

const PAD: &[(PadButton, Action)] = &[
    (PadButton::LeftStick, Action::Sprint),
    (PadButton::LeftTrigger, Action::Sprint),
    (PadButton::RightTrigger, Action::Trigger),
    (PadButton::West, Action::Use),
    (PadButton::South, Action::Use),
    (PadButton::East, Action::Drop),
    (PadButton::North, Action::NextItem),
    (PadButton::RightBumper, Action::NextItem),
    (PadButton::LeftBumper, Action::PreviousItem),
    (PadButton::Back, Action::LargeMap),
    (PadButton::Down, Action::Scores),
    (PadButton::Up, Action::Do(Command::Hud(HudChange::ToggleMinimap))),
    (PadButton::Right, Action::Do(Command::MoreSensitive)),
    (PadButton::Left, Action::Do(Command::LessSensitive)),
    (PadButton::Start, Action::Do(Command::Menu)),
    (PadButton::Guide, Action::Do(Command::FirstMap)),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_control_is_bound_twice_and_every_action_but_the_menu_has_a_name() {
        fn check<C: Copy + PartialEq>(table: Table<C>) {
            for (control, action) in &table.0 {
                assert_eq!(table.action_of(*control), Some(*action));
                let is_named = Action::NAMED.iter().any(|(named, _)| named == action);
                assert_eq!(is_named, *action != Action::Do(Command::Menu), "{action:?}");
            }
        }
        let Bindings { keyboard, arrows, pad } = Bindings::default();
        check(keyboard);
        check(arrows);
        check(pad);
    }
}
