//! Gamepads, which may come and go at any time.

#[cfg(target_os = "linux")]
mod layout;
mod roster;
#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod system;

use roster::Roster;

/// The same for a pad that is unplugged and comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PadId {
    pub number: usize,
    pub style: PadStyle,
}

/// Whose names its buttons bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadStyle {
    Xbox,
    PlayStation,
    Nintendo,
}

/// By position: `South` is the lowest of the four under the right thumb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Back,
    Start,
    Guide,
    Up,
    Down,
    Left,
    Right,
}

impl PadButton {
    pub const ALL: [PadButton; 17] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::LeftBumper,
        Self::RightBumper,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::LeftStick,
        Self::RightStick,
        Self::Back,
        Self::Start,
        Self::Guide,
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Pressed(PadButton),
    Released(PadButton),
    /// Within the unit circle, rising from 0 at the edge of the dead zone.
    Moved {
        stick: Stick,
        right: f32,
        up: f32,
    },
    /// Its buttons and sticks are at rest from now on.
    Unplugged,
}

impl PadStyle {
    /// What is printed on a button.
    pub fn name(self, button: PadButton) -> &'static str {
        let names = match button {
            PadButton::South => ["A", "Cross", "B"],
            PadButton::East => ["B", "Circle", "A"],
            PadButton::West => ["X", "Square", "Y"],
            PadButton::North => ["Y", "Triangle", "X"],
            PadButton::LeftBumper => ["LB", "L1", "L"],
            PadButton::RightBumper => ["RB", "R1", "R"],
            PadButton::LeftTrigger => ["LT", "L2", "ZL"],
            PadButton::RightTrigger => ["RT", "R2", "ZR"],
            PadButton::LeftStick => ["Left Stick", "L3", "Left Stick"],
            PadButton::RightStick => ["Right Stick", "R3", "Right Stick"],
            PadButton::Back => ["Back", "Share", "Minus"],
            PadButton::Start => ["Start", "Options", "Plus"],
            PadButton::Guide => ["Guide", "PS", "Home"],
            PadButton::Up => ["D-pad Up"; 3],
            PadButton::Down => ["D-pad Down"; 3],
            PadButton::Left => ["D-pad Left"; 3],
            PadButton::Right => ["D-pad Right"; 3],
        };
        names[self as usize]
    }
}

/// Every pad on this machine.
pub struct Gamepads {
    system: system::System,
    roster: Roster,
}

impl Gamepads {
    /// Starts looking for pads, and keeps looking.
    pub fn watch() -> Gamepads {
        Gamepads { system: system::System::watch(), roster: Roster::default() }
    }

    /// All that happened since the last call.
    pub fn poll(&mut self) -> Vec<(PadId, PadEvent)> {
        let reports = self.system.poll();
        reports.into_iter().filter_map(|(link, report)| self.roster.take(link, report)).collect()
    }
}
