//! macOS: Core Graphics holds the pointer still and counts clicks, and AppKit does the rest.

#![allow(unsafe_code)]

use super::event::WindowEvents;
use super::macos_delegate::Delegate;
use cub3d_input::{Button, Key, MouseButton, WindowEvent};
use objc2::rc::Retained;
use objc2_app_kit::NSWindow;

#[repr(C)]
struct CGPoint {
    x: f64,
    y: f64,
}

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGAssociateMouseAndMouseCursorPosition(connected: u32) -> i32;
    safe fn CGWarpMouseCursorPosition(place: CGPoint) -> i32;
    safe fn CGGetLastMouseDelta(right: &mut i32, down: &mut i32);
    safe fn CGEventSourceCounterForEventType(source: i32, event_type: u32) -> u32;
}

/// Each with minifb's name for it and Core Graphics' type for its press.
const BUTTONS: [(MouseButton, minifb::MouseButton, u32); 3] = [
    (MouseButton::Left, minifb::MouseButton::Left, 1),
    (MouseButton::Right, minifb::MouseButton::Right, 3),
    (MouseButton::Middle, minifb::MouseButton::Middle, 25),
];
const THIS_SESSION: i32 = 0;

pub(super) struct System {
    window: Retained<NSWindow>,
    delegate: Retained<Delegate>,
    captured: bool,
    /// The pointer is still to be moved into the window, so that clicks land there.
    to_centre: bool,
    down: [bool; 3],
    presses: [u32; 3],
}

impl System {
    pub fn attach(window: &minifb::Window) -> Result<System, &'static str> {
        // SAFETY: minifb's handle is a live `NSWindow`.
        let window = unsafe { Retained::retain(window.get_window_handle().cast::<NSWindow>()) };
        let window = window.ok_or("it is not an AppKit window")?;
        let delegate = Delegate::shared().ok_or("this is not the main thread")?;
        delegate.take_drops_on(&window);
        let (captured, to_centre, down, presses) = Default::default();
        Ok(System { window, delegate, captured, to_centre, down, presses })
    }

    pub fn is_hidden(&self) -> bool {
        self.window.isMiniaturized()
    }

    /// Returns whether the window has focus.
    pub fn poll(&mut self, window: &mut minifb::Window, events: &mut WindowEvents) -> bool {
        if std::mem::take(&mut self.to_centre) {
            let ((left, top), (width, height)) = (window.get_position(), window.get_size());
            let (x, y) = (left as f64 + width as f64 / 2.0, top as f64 + height as f64 / 2.0);
            CGWarpMouseCursorPosition(CGPoint { x, y });
        }
        let (mut right, mut down) = (0, 0);
        CGGetLastMouseDelta(&mut right, &mut down);
        if self.captured && (right, down) != (0, 0) {
            events.push(WindowEvent::Motion { right: right.into(), down: down.into() });
        }
        self.read_buttons(window, events);
        self.read_wheel(window, events);
        self.delegate.report(events);
        // minifb's own answer stays the same when the focus goes.
        self.window.isKeyWindow()
    }

    fn read_buttons(&mut self, window: &minifb::Window, events: &mut WindowEvents) {
        for (index, (button, polled, press)) in BUTTONS.into_iter().enumerate() {
            let (button, down) = (Button::Mouse(button), window.get_mouse_down(polled));
            let presses = CGEventSourceCounterForEventType(THIS_SESSION, press);
            if down != self.down[index] {
                events.push(WindowEvent::button(button, down));
            } else if self.captured && !down && presses != self.presses[index] {
                // The whole click fell between two frames.
                events.push(WindowEvent::Pressed(button));
                events.push(WindowEvent::Released(button));
            }
            (self.down[index], self.presses[index]) = (down, presses);
        }
    }

    /// minifb forgets the wheel on each update, and presenting a frame is one.
    pub fn read_wheel(&self, window: &minifb::Window, events: &mut WindowEvents) {
        if let Some((_, turned)) = window.get_scroll_wheel().filter(|(_, turned)| *turned != 0.0) {
            events.push(WindowEvent::Wheel(turned.signum() as i32));
        }
    }

    pub fn capture_pointer(&mut self, captured: bool) {
        (self.captured, self.to_centre) = (captured, captured);
        CGAssociateMouseAndMouseCursorPosition(u32::from(!captured));
    }

    pub fn set_fullscreen(&mut self, _: bool) {
        self.window.toggleFullScreen(None);
    }

    /// Keys keep their US names here.
    pub fn symbol(&self, _: Key) -> Option<char> {
        None
    }
}

impl Drop for System {
    fn drop(&mut self) {
        self.capture_pointer(false);
    }
}
