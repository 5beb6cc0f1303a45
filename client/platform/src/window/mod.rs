//! A window that shows a buffer of pixels.
//!
//! minifb opens it, draws it and reads text. It has no mouse-look and no full screen, and it
//! loses short clicks, so a `System` for each operating system supplies those.

mod event;
mod frame;
#[cfg(target_os = "linux")]
mod input_method;
mod key;
#[cfg(target_os = "linux")]
mod shared_memory;
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(target_os = "linux")]
mod x11_motion;

pub use event::{Button, Event, MouseButton};
pub use frame::Frame;
pub use key::Key;

use event::Events;
use std::cell::RefCell;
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
    events: Rc<RefCell<Events>>,
    captured: bool,
    fullscreen: bool,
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
        let events = Rc::new(RefCell::new(Events::default()));
        window.set_input_callback(Box::new(Typing(events.clone())));
        let system =
            System::attach(&window).map_err(|error| WindowError::Open(error.to_string()))?;
        Ok(Window { system, window, events, captured: false, fullscreen: false })
    }

    /// False once the player has closed it.
    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn has_focus(&self) -> bool {
        self.events.borrow().has_focus()
    }

    /// As of the last `poll`.
    pub fn is_held(&self, button: Button) -> bool {
        self.events.borrow().is_held(button)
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

    /// All that happened since the last call. Losing focus releases every button and the pointer.
    pub fn poll(&mut self) -> Vec<Event> {
        self.window.update();
        let mut events = self.events.borrow_mut();
        let focused = self.system.poll(&mut self.window, &mut events);
        events.set_focus(focused);
        let ready = events.take();
        drop(events);
        if ready.contains(&Event::FocusLost) {
            self.capture_pointer(false);
        }
        ready
    }

    pub fn present(&mut self, frame: &Frame) -> Result<(), WindowError> {
        let shown = frame.show(&mut self.window);
        #[cfg(target_os = "macos")]
        self.system.read_wheel(&self.window, &mut self.events.borrow_mut());
        shown.map_err(WindowError::Draw)
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.system.set_fullscreen(fullscreen);
        }
    }

    pub fn pointer_is_captured(&self) -> bool {
        self.captured
    }

    /// A captured pointer is hidden, stays in the window and reports `Event::Motion`.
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
        let symbol = key.follows_layout().then(|| self.system.symbol(key)).flatten();
        key.name(symbol)
    }
}

struct Typing(Rc<RefCell<Events>>);

impl minifb::InputCallback for Typing {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.0.borrow_mut().push(Event::Text(character));
        }
    }

    // On X11, minifb names keys by layout and not by position.
    #[cfg(not(target_os = "linux"))]
    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = Key::from_minifb(key) {
            self.0.borrow_mut().push(Event::button(Button::Key(key), down));
        }
    }
}
