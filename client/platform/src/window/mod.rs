//! A window that shows a buffer of pixels.
//!
//! minifb opens it, draws it and reads text. It has no mouse-look and no full screen, and it
//! loses short clicks, so a `System` for each operating system supplies those.

mod event;
#[cfg(target_os = "linux")]
mod input_method;
#[cfg(target_os = "macos")]
mod macos_delegate;
#[cfg(target_os = "linux")]
mod shared_memory;
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(any(windows, test))]
mod windows_input;
#[cfg(target_os = "linux")]
mod x11_drop;
#[cfg(target_os = "linux")]
mod x11_motion;

use cub3d_input::{Key, WindowEvent};
use event::WindowEvents;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use system::System;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("cannot open a window: {0}")]
    Open(String),
    #[error("cannot draw the window: {0}")]
    Draw(String),
}

pub struct Window {
    // First, so that it lets go of the pointer before the window is destroyed.
    system: System,
    window: minifb::Window,
    events: Rc<RefCell<WindowEvents>>,
    captured: bool,
    fullscreen: bool,
    frame_size: (usize, usize),
    /// After `window`, which on Windows repaints from these until it is destroyed.
    pixels: Vec<u32>,
    /// Takes the place of `pixels`, unless the display is on another machine.
    #[cfg(target_os = "linux")]
    shared: Option<shared_memory::SharedMemory>,
}

impl Window {
    /// Opens a resizable window. Call it from the main thread.
    pub fn open(title: &str, width: usize, height: usize) -> Result<Window, WindowError> {
        if cfg!(target_os = "linux")
            && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty())
        {
            return Err(WindowError::NoDisplay);
        }
        #[cfg(target_os = "linux")]
        input_method::choose();
        #[cfg(target_os = "macos")]
        macos_delegate::Delegate::shared();
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..minifb::WindowOptions::default()
        };
        let mut window =
            minifb::Window::new(title, width, height, options).map_err(|error| match error {
                minifb::Error::WindowCreate(cause) => WindowError::Open(cause),
                error => WindowError::Open(error.to_string()),
            })?;
        // minifb would sleep after reading input, which ages it by up to a frame.
        window.set_target_fps(0);
        let events = Rc::new(RefCell::new(WindowEvents::default()));
        window.set_input_callback(Box::new(Typing(events.clone())));
        let system =
            System::attach(&window).map_err(|error| WindowError::Open(error.to_string()))?;
        Ok(Window {
            #[cfg(target_os = "linux")]
            shared: shared_memory::SharedMemory::for_window(system.window()).ok(),
            system,
            window,
            events,
            captured: false,
            fullscreen: false,
            frame_size: (0, 0),
            pixels: Vec::new(),
        })
    }

    /// False once the player has closed the window, or quit by the system's own menu.
    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.events.borrow().is_quitting
    }

    /// A square of RGBA bytes. Windows and macOS take the icon from the program's files instead.
    #[cfg(target_os = "linux")]
    pub fn set_icon(&mut self, side: u32, pixels: &[u8]) {
        if let Err(error) = self.system.set_icon(side, pixels) {
            tracing::debug!("the window has no icon: {error}");
        }
    }

    /// A file that `poll` has seen dropped on the window, or on a Mac's icon of the program.
    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.events.borrow_mut().dropped.take()
    }

    pub fn has_dropped_file(&self) -> bool {
        self.events.borrow().dropped.is_some()
    }

    pub fn has_focus(&self) -> bool {
        self.events.borrow().has_focus()
    }

    /// Minimised, or wholly covered where the system tells. Nobody would see a frame.
    pub fn is_hidden(&self) -> bool {
        self.system.is_hidden()
    }

    /// Width and height in pixels, each at least 1.
    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.window.get_size();
        (width.max(1), height.max(1))
    }

    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(&title.replace(char::is_control, " "));
    }

    /// The events since the last call. Losing focus releases every button and the pointer.
    pub fn poll(&mut self) -> Vec<WindowEvent> {
        self.window.update();
        let mut events = self.events.borrow_mut();
        let focused = self.system.poll(&mut self.window, &mut events);
        events.set_focus(focused);
        let ready = events.take();
        drop(events);
        if ready.contains(&WindowEvent::FocusLost) {
            self.capture_pointer(false);
        }
        ready
    }

    /// Rows of `0x00RRGGBB` to draw over, for a frame of the window's `size`.
    pub fn pixels(&mut self) -> &mut [u32] {
        self.frame_size = self.size();
        #[cfg(target_os = "linux")]
        {
            if let Some(Err(error)) = self.shared.as_mut().map(|it| it.reclaim(self.frame_size)) {
                tracing::debug!("frames go to the display by its socket: {error}");
                self.shared = None;
            }
            if let Some(shared) = &mut self.shared {
                return shared.pixels();
            }
        }
        self.pixels.resize(self.frame_size.0 * self.frame_size.1, 0);
        &mut self.pixels
    }

    pub fn present(&mut self) -> Result<(), WindowError> {
        #[cfg(target_os = "linux")]
        if let Some(shared) = &self.shared {
            return shared.show().map_err(|error| WindowError::Draw(error.to_string()));
        }
        let (width, height) = self.frame_size;
        let shown = self.window.update_with_buffer(&self.pixels, width, height);
        #[cfg(target_os = "macos")]
        self.system.read_wheel(&self.window, &mut self.events.borrow_mut());
        shown.map_err(|error| WindowError::Draw(error.to_string()))
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.system.set_fullscreen(fullscreen);
        }
    }

    /// A captured pointer is hidden, stays in the window and reports `WindowEvent::Motion`.
    pub fn capture_pointer(&mut self, captured: bool) {
        // Only on a change: hiding the cursor twice needs showing it twice on Windows.
        if std::mem::replace(&mut self.captured, captured) != captured {
            self.window.set_cursor_visibility(!captured);
            self.system.capture_pointer(captured);
        }
    }

    /// Where the free pointer is, in pixels from the top left, if it is over the window.
    pub fn pointer(&self) -> Option<(f32, f32)> {
        self.window.get_mouse_pos(minifb::MouseMode::Discard).filter(|_| !self.captured)
    }

    /// What the player's keyboard prints on a key: `Key::W` is "Z" on a French one.
    pub fn key_name(&self, key: Key) -> String {
        // Every layout shows the digit somewhere on a key of the top row.
        let varies = matches!(key.us_name().as_bytes(), [symbol] if !symbol.is_ascii_digit());
        key_name(key, varies.then(|| self.system.symbol(key)).flatten())
    }
}

/// A keyboard for another script bears the Latin letters too, and its key is named by those.
fn key_name(key: Key, symbol: Option<char>) -> String {
    match symbol {
        Some(latin @ ('!'..='~' | 'À'..='ž')) => latin.to_uppercase().collect(),
        _ => key.us_name().to_owned(),
    }
}

struct Typing(Rc<RefCell<WindowEvents>>);

impl minifb::InputCallback for Typing {
    fn add_char(&mut self, code: u32) {
        self.0.borrow_mut().type_code(code);
    }

    // On X11, minifb names keys by layout and not by position.
    #[cfg(not(target_os = "linux"))]
    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        macro_rules! translate {
            ($($key:ident $code:literal $name:literal,)*) => {
                match key {
                    $(minifb::Key::$key => cub3d_input::Button::Key(Key::$key),)*
                    _ => return,
                }
            };
        }
        let command_keys = [minifb::Key::LeftSuper, minifb::Key::RightSuper];
        if let Some(side) = command_keys.iter().position(|it| *it == key) {
            self.0.borrow_mut().command_keys[side] = down;
        }
        let button = cub3d_input::with_keys!(translate);
        self.0.borrow_mut().push(WindowEvent::button(button, down));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_in_latin_letters() {
        let symbols = [Some('z'), Some('é'), Some('ц'), Some('\0'), None];
        assert_eq!(symbols.map(|symbol| key_name(Key::W, symbol)), ["Z", "É", "W", "W", "W"]);
    }
}
