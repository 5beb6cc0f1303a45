//! Keys, buttons and their events, as plain values that a shell reads and the game acts on.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

pub mod pads;

/// Calls a macro with each key's identifier, its number on Linux, and its name on a US keyboard.
#[macro_export]
macro_rules! with_keys {
    ($callback:ident) => { $callback! {
        Escape 1 "Esc", F1 59 "F1", F2 60 "F2", F3 61 "F3", F4 62 "F4", F5 63 "F5", F6 64 "F6",
        F7 65 "F7", F8 66 "F8", F9 67 "F9", F10 68 "F10", F11 87 "F11", F12 88 "F12",

        Backquote 41 "`", Key1 2 "1", Key2 3 "2", Key3 4 "3", Key4 5 "4", Key5 6 "5", Key6 7 "6",
        Key7 8 "7", Key8 9 "8", Key9 10 "9", Key0 11 "0", Minus 12 "-", Equal 13 "=",
        Backspace 14 "Backspace",

        Tab 15 "Tab", Q 16 "Q", W 17 "W", E 18 "E", R 19 "R", T 20 "T", Y 21 "Y", U 22 "U",
        I 23 "I", O 24 "O", P 25 "P", LeftBracket 26 "[", RightBracket 27 "]", Backslash 43 "\\",

        CapsLock 58 "Caps Lock", A 30 "A", S 31 "S", D 32 "D", F 33 "F", G 34 "G", H 35 "H",
        J 36 "J", K 37 "K", L 38 "L", Semicolon 39 ";", Apostrophe 40 "'", Enter 28 "Enter",

        LeftShift 42 "Left Shift", Z 44 "Z", X 45 "X", C 46 "C", V 47 "V", B 48 "B", N 49 "N",
        M 50 "M", Comma 51 ",", Period 52 ".", Slash 53 "/", RightShift 54 "Right Shift",

        LeftCtrl 29 "Left Ctrl", LeftAlt 56 "Left Alt", Space 57 "Space", RightAlt 100 "Right Alt",
        RightCtrl 97 "Right Ctrl",

        Insert 110 "Insert", Delete 111 "Delete", Home 102 "Home", End 107 "End",
        PageUp 104 "Page Up", PageDown 109 "Page Down", Up 103 "Up", Left 105 "Left",
        Down 108 "Down", Right 106 "Right",

        NumPad0 82 "Num 0", NumPad1 79 "Num 1", NumPad2 80 "Num 2", NumPad3 81 "Num 3",
        NumPad4 75 "Num 4", NumPad5 76 "Num 5", NumPad6 77 "Num 6", NumPad7 71 "Num 7",
        NumPad8 72 "Num 8", NumPad9 73 "Num 9", NumPadDot 83 "Num .", NumPadSlash 98 "Num /",
        NumPadAsterisk 55 "Num *", NumPadMinus 74 "Num -", NumPadPlus 78 "Num +",
        NumPadEnter 96 "Num Enter",
    } };
}

macro_rules! define_keys {
    ($($key:ident $code:literal $name:literal,)*) => {
        /// By position: `Key::W` is where a US keyboard has its W, whatever is printed on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $($key,)*
        }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$key,)*];

            pub fn us_name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// Linux's number for the key, which for one that types is the PC's scan code too.
            pub fn scan_code(self) -> u8 {
                [$($code,)*][self as usize]
            }
        }
    };
}

with_keys!(define_keys);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
    Back,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Key(Key),
    Mouse(MouseButton),
}

impl MouseButton {
    pub const ALL: [MouseButton; 5] =
        [Self::Left, Self::Middle, Self::Right, Self::Back, Self::Forward];
}

impl Button {
    pub fn us_name(self) -> &'static str {
        match self {
            Button::Key(key) => key.us_name(),
            Button::Mouse(MouseButton::Left) => "Left Click",
            Button::Mouse(MouseButton::Middle) => "Middle Click",
            Button::Mouse(MouseButton::Right) => "Right Click",
            Button::Mouse(MouseButton::Back) => "Mouse Back",
            Button::Mouse(MouseButton::Forward) => "Mouse Forward",
        }
    }
}

/// What the keyboard or the mouse did. A tap shorter than a frame is still two events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowEvent {
    /// Always followed by its `Released` in the end, even if the window loses focus first.
    Pressed(Button),
    /// The system repeats a key that is held.
    Repeated(Button),
    Released(Button),
    /// As typed on the player's layout. Never a control character.
    Text(char),
    /// Ctrl+V, wherever the layout has its V.
    Paste,
    /// Of the captured pointer, in pixels, with no edge to stop at.
    Motion {
        right: f64,
        down: f64,
    },
    /// In notches; positive is away from the player.
    Wheel(i32),
    FocusLost,
}

impl WindowEvent {
    pub fn button(button: Button, down: bool) -> WindowEvent {
        if down { WindowEvent::Pressed(button) } else { WindowEvent::Released(button) }
    }
}

/// A pad keeps its id when it is unplugged and comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PadId {
    pub number: usize,
    pub style: PadStyle,
}

/// The maker whose names a pad's buttons bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadStyle {
    Xbox,
    PlayStation,
    Nintendo,
}

macro_rules! pad_buttons {
    ($($button:ident $names:expr,)*) => {
        /// By position: `South` is the lowest of the four under the right thumb.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum PadButton {
            $($button,)*
        }

        impl PadButton {
            pub const ALL: &[PadButton] = &[$(PadButton::$button,)*];
        }

        impl PadStyle {
            /// What is printed on a button.
            pub fn name(self, button: PadButton) -> &'static str {
                [$($names,)*][button as usize][self as usize]
            }
        }
    };
}

pad_buttons! {
    South ["A", "Cross", "B"],
    East ["B", "Circle", "A"],
    West ["X", "Square", "Y"],
    North ["Y", "Triangle", "X"],
    LeftBumper ["LB", "L1", "L"],
    RightBumper ["RB", "R1", "R"],
    LeftTrigger ["LT", "L2", "ZL"],
    RightTrigger ["RT", "R2", "ZR"],
    LeftStick ["Left Stick", "L3", "Left Stick"],
    RightStick ["Right Stick", "R3", "Right Stick"],
    Back ["Back", "Share", "Minus"],
    Start ["Start", "Options", "Plus"],
    Guide ["Guide", "PS", "Home"],
    Up ["D-pad Up"; 3],
    Down ["D-pad Down"; 3],
    Left ["D-pad Left"; 3],
    Right ["D-pad Right"; 3],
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
    /// The pad's buttons and sticks are at rest from now on.
    Unplugged,
}
