//! Keys by position: `Key::W` is where a US keyboard has its W, whatever is printed on it.

macro_rules! keys {
    ($($key:ident $code:literal $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $($key,)*
        }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$key,)*];

            /// What a US keyboard prints on it. `Window::key_name` knows the player's own layout.
            pub fn us_name(self) -> &'static str {
                match self {
                    $(Key::$key => $name,)*
                }
            }

            /// Linux's number for it, which for a key that types is the PC's scan code too.
            #[cfg(not(target_os = "macos"))]
            pub(super) fn scan_code(self) -> u8 {
                match self {
                    $(Key::$key => $code,)*
                }
            }

            #[cfg(not(target_os = "linux"))]
            pub(super) fn from_minifb(key: minifb::Key) -> Option<Key> {
                match key {
                    $(minifb::Key::$key => Some(Key::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    Escape 1 "Esc", F1 59 "F1", F2 60 "F2", F3 61 "F3", F4 62 "F4", F5 63 "F5", F6 64 "F6",
    F7 65 "F7", F8 66 "F8", F9 67 "F9", F10 68 "F10", F11 87 "F11", F12 88 "F12",

    Backquote 41 "`", Key1 2 "1", Key2 3 "2", Key3 4 "3", Key4 5 "4", Key5 6 "5", Key6 7 "6",
    Key7 8 "7", Key8 9 "8", Key9 10 "9", Key0 11 "0", Minus 12 "-", Equal 13 "=",
    Backspace 14 "Backspace",

    Tab 15 "Tab", Q 16 "Q", W 17 "W", E 18 "E", R 19 "R", T 20 "T", Y 21 "Y", U 22 "U", I 23 "I",
    O 24 "O", P 25 "P", LeftBracket 26 "[", RightBracket 27 "]", Backslash 43 "\\",

    CapsLock 58 "Caps Lock", A 30 "A", S 31 "S", D 32 "D", F 33 "F", G 34 "G", H 35 "H", J 36 "J",
    K 37 "K", L 38 "L", Semicolon 39 ";", Apostrophe 40 "'", Enter 28 "Enter",

    LeftShift 42 "Left Shift", Z 44 "Z", X 45 "X", C 46 "C", V 47 "V", B 48 "B", N 49 "N", M 50 "M",
    Comma 51 ",", Period 52 ".", Slash 53 "/", RightShift 54 "Right Shift",

    LeftCtrl 29 "Left Ctrl", LeftAlt 56 "Left Alt", Space 57 "Space", RightAlt 100 "Right Alt",
    RightCtrl 97 "Right Ctrl",

    Insert 110 "Insert", Delete 111 "Delete", Home 102 "Home", End 107 "End", PageUp 104 "Page Up",
    PageDown 109 "Page Down", Up 103 "Up", Left 105 "Left", Down 108 "Down", Right 106 "Right",

    NumPad0 82 "Num 0", NumPad1 79 "Num 1", NumPad2 80 "Num 2", NumPad3 81 "Num 3",
    NumPad4 75 "Num 4", NumPad5 76 "Num 5", NumPad6 77 "Num 6", NumPad7 71 "Num 7",
    NumPad8 72 "Num 8", NumPad9 73 "Num 9", NumPadDot 83 "Num .", NumPadSlash 98 "Num /",
    NumPadAsterisk 55 "Num *", NumPadMinus 74 "Num -", NumPadPlus 78 "Num +",
    NumPadEnter 96 "Num Enter",
}

impl Key {
    /// Whether layouts differ in what they print on it. Its digit serves for a key of the top row,
    /// since every layout shows that somewhere on the key.
    pub(super) fn follows_layout(self) -> bool {
        matches!(self.us_name().as_bytes(), [symbol] if !symbol.is_ascii_digit())
    }

    /// Its name, on a layout where it types `symbol`. A keyboard for another script bears the
    /// Latin letters too, and those are the ones that the game can draw.
    pub(super) fn name(self, symbol: Option<char>) -> String {
        match symbol {
            Some(latin @ ('!'..='~' | 'À'..='ž')) => latin.to_uppercase().collect(),
            _ => self.us_name().to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_in_latin_letters() {
        let symbols = [Some('z'), Some('é'), Some('ц'), Some('\0'), None];
        assert_eq!(symbols.map(|symbol| Key::W.name(symbol)), ["Z", "É", "W", "W", "W"]);
    }
}
