//! Which key or button does what. It is plain data, so a player's own table can replace it.

use cub3d_platform::{Button, Key, MouseButton, PadButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    StrafeLeft,
    StrafeRight,
    TurnLeft,
    TurnRight,
    Sprint,
    Trigger,
    Use,
    Drop,
    NextItem,
    PreviousItem,
    /// Counting from 0.
    Slot(u8),
    Scores,
    LargeMap,
    Do(Command),
}

/// Happens once for each press, and is the frame loop's to carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Menu,
    Fullscreen,
    Join,
    Leave,
    FirstMap,
    Restart,
    Invincibility,
    Noclip,
    Hud(HudChange),
    MoreSensitive,
    LessSensitive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HudChange {
    ToggleMinimap,
    ToggleStatus,
    TogglePrompt,
    ToggleHud,
    ToggleDebug,
    ZoomIn,
    ZoomOut,
    ZoomReset,
}

/// Where an action has several controls, prompts name the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    /// The first seat's.
    pub keyboard: Vec<(Button, Action)>,
    /// A second player's share of the keyboard. With no such player, the first seat's too.
    pub arrows: Vec<(Button, Action)>,
    pub pad: Vec<(PadButton, Action)>,
}

impl Default for Bindings {
    fn default() -> Bindings {
        let keys = |table: &'static [(Key, Action)]| {
            table.iter().map(|(key, action)| (Button::Key(*key), *action))
        };
        let mouse = MOUSE.iter().map(|(button, action)| (Button::Mouse(*button), *action));
        Bindings {
            keyboard: keys(KEYBOARD).chain(mouse).collect(),
            arrows: keys(ARROWS).collect(),
            pad: PAD.to_vec(),
        }
    }
}

pub(super) fn action_of<C: PartialEq>(table: &[(C, Action)], control: C) -> Option<Action> {
    table.iter().find(|(bound, _)| *bound == control).map(|(_, action)| *action)
}

pub(super) fn control_of<C: Copy>(table: &[(C, Action)], action: Action) -> Option<C> {
    table.iter().find(|(_, bound)| *bound == action).map(|(control, _)| *control)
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
    (Key::P, Action::Do(Command::Join)),
    (Key::O, Action::Do(Command::Leave)),
    (Key::H, Action::Do(Command::FirstMap)),
    (Key::I, Action::Do(Command::Invincibility)),
    (Key::B, Action::Do(Command::Noclip)),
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
