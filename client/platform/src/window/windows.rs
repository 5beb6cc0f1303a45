//! Windows: a window procedure in front of minifb's, which sees every click and raw mouse motion.

#![allow(unsafe_code)]

use super::event::WindowEvents;
use cub3d_input::{Button, Key, MouseButton, WindowEvent};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::cell::{Cell, RefCell};
use std::error::Error;
use std::{io, mem, ptr};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi;
use windows_sys::Win32::UI::Input::{self as raw_input, KeyboardAndMouse as keyboard};
use windows_sys::Win32::UI::WindowsAndMessaging as win;

/// The USB names for a mouse.
const DESKTOP_PAGE: u16 = 1;
const MOUSE_USAGE: u16 = 2;
const WHEEL_NOTCH: i32 = 120;

thread_local! {
    static MINIFB_PROCEDURE: Cell<win::WNDPROC> = const { Cell::new(None) };
    static SEEN: RefCell<Vec<WindowEvent>> = const { RefCell::new(Vec::new()) };
    /// Smooth wheels report parts of a notch.
    static WHEEL: Cell<i32> = const { Cell::new(0) };
}

pub(super) struct System {
    window: HWND,
    captured: bool,
    /// The style and place to return to from full screen.
    windowed: (i32, RECT),
}

impl System {
    pub fn attach(window: &minifb::Window) -> Result<System, Box<dyn Error>> {
        let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw())
        else {
            return Err("it is not a Win32 window".into());
        };
        let window = handle.hwnd.get() as HWND;
        let mouse = raw_input::RAWINPUTDEVICE {
            usUsagePage: DESKTOP_PAGE,
            usUsage: MOUSE_USAGE,
            dwFlags: 0,
            hwndTarget: window,
        };
        // SAFETY: the window is alive and this thread's, and what it had there is a procedure.
        unsafe {
            if raw_input::RegisterRawInputDevices(&mouse, 1, size_of_val(&mouse) as u32) == 0 {
                return Err(io::Error::last_os_error().into());
            }
            let ours = procedure as *const () as isize;
            let theirs = win::SetWindowLongPtrW(window, win::GWLP_WNDPROC, ours);
            MINIFB_PROCEDURE.set(mem::transmute::<isize, win::WNDPROC>(theirs));
        }
        Ok(System { window, captured: false, windowed: Default::default() })
    }

    pub fn is_hidden(&self) -> bool {
        // SAFETY: the window is alive.
        unsafe { win::IsIconic(self.window) != 0 }
    }

    /// Returns whether the window has focus.
    pub fn poll(&mut self, _: &mut minifb::Window, events: &mut WindowEvents) -> bool {
        for event in SEEN.take() {
            if self.captured || !matches!(event, WindowEvent::Motion { .. }) {
                events.push(event);
            }
        }
        // SAFETY: it takes no arguments.
        let focused = unsafe { win::GetForegroundWindow() } == self.window;
        if self.captured && focused {
            self.pin_pointer();
        }
        focused
    }

    /// Done on every frame, since the window may have moved.
    fn pin_pointer(&self) {
        let mut inside = RECT::default();
        // SAFETY: the window is alive, and each pointer is to a local.
        unsafe {
            win::GetClientRect(self.window, &mut inside);
            let mut centre = POINT { x: inside.right / 2, y: inside.bottom / 2 };
            Gdi::ClientToScreen(self.window, &mut centre);
            let POINT { x, y } = centre;
            win::ClipCursor(&RECT { left: x, top: y, right: x + 1, bottom: y + 1 });
        }
    }

    pub fn capture_pointer(&mut self, captured: bool) {
        self.captured = captured;
        if !captured {
            // SAFETY: null stands for the whole screen.
            unsafe { win::ClipCursor(ptr::null()) };
        }
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        // SAFETY: the window is alive, and each pointer is to a value of the size stated.
        unsafe {
            let (style, place) = if fullscreen {
                self.windowed.0 = win::GetWindowLongW(self.window, win::GWL_STYLE);
                win::GetWindowRect(self.window, &mut self.windowed.1);
                let monitor = Gdi::MonitorFromWindow(self.window, Gdi::MONITOR_DEFAULTTONEAREST);
                let size = size_of::<Gdi::MONITORINFO>() as u32;
                let mut info = Gdi::MONITORINFO { cbSize: size, ..Default::default() };
                Gdi::GetMonitorInfoW(monitor, &mut info);
                (self.windowed.0 & !(win::WS_OVERLAPPEDWINDOW as i32), info.rcMonitor)
            } else {
                self.windowed
            };
            let RECT { left, top, right, bottom } = place;
            let (width, height, flags) = (right - left, bottom - top, win::SWP_FRAMECHANGED);
            win::SetWindowLongW(self.window, win::GWL_STYLE, style);
            win::SetWindowPos(self.window, ptr::null_mut(), left, top, width, height, flags);
        }
    }

    /// What a key types with no modifier.
    pub fn symbol(&self, key: Key) -> Option<char> {
        // SAFETY: it takes only numbers.
        let symbol = unsafe {
            let code = keyboard::MapVirtualKeyW(key.scan_code().into(), keyboard::MAPVK_VSC_TO_VK);
            keyboard::MapVirtualKeyW(code, keyboard::MAPVK_VK_TO_CHAR)
        };
        // The top bit marks a dead key.
        char::from_u32(symbol & 0xFFFF)
    }
}

impl Drop for System {
    fn drop(&mut self) {
        self.capture_pointer(false);
    }
}

unsafe extern "system" fn procedure(window: HWND, message: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    let click = |button, down| Some(WindowEvent::button(Button::Mouse(button), down));
    let high_word = (w >> 16) as i16;
    let side_button = if high_word == 1 { MouseButton::Back } else { MouseButton::Forward };
    let event = match message {
        win::WM_LBUTTONDOWN => click(MouseButton::Left, true),
        win::WM_LBUTTONUP => click(MouseButton::Left, false),
        win::WM_MBUTTONDOWN => click(MouseButton::Middle, true),
        win::WM_MBUTTONUP => click(MouseButton::Middle, false),
        win::WM_RBUTTONDOWN => click(MouseButton::Right, true),
        win::WM_RBUTTONUP => click(MouseButton::Right, false),
        win::WM_XBUTTONDOWN => click(side_button, true),
        win::WM_XBUTTONUP => click(side_button, false),
        win::WM_MOUSEWHEEL => {
            let turned = WHEEL.get() + i32::from(high_word);
            WHEEL.set(turned % WHEEL_NOTCH);
            (turned.abs() >= WHEEL_NOTCH).then_some(WindowEvent::Wheel(turned / WHEEL_NOTCH))
        }
        win::WM_INPUT => motion(l),
        win::WM_KILLFOCUS => Some(WindowEvent::FocusLost),
        _ => None,
    };
    SEEN.with_borrow_mut(|seen| seen.extend(event));
    // SAFETY: this passes the system's own arguments to the procedure that they were meant for.
    unsafe { win::CallWindowProcW(MINIFB_PROCEDURE.get(), window, message, w, l) }
}

fn motion(handle: LPARAM) -> Option<WindowEvent> {
    let mut input = raw_input::RAWINPUT::default();
    let (mut size, header) = (size_of_val(&input) as u32, size_of_val(&input.header) as u32);
    // SAFETY: the buffer has the size stated, and any bytes are a valid `RAWMOUSE`.
    let mouse = unsafe {
        raw_input::GetRawInputData(
            handle as _,
            raw_input::RID_INPUT,
            (&raw mut input).cast(),
            &mut size,
            header,
        );
        input.data.mouse
    };
    let relative = mouse.usFlags & raw_input::MOUSE_MOVE_ABSOLUTE == 0;
    relative
        .then_some(WindowEvent::Motion { right: mouse.lLastX.into(), down: mouse.lLastY.into() })
}
