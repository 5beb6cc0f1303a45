//! Windows: a window procedure in front of minifb's, which sees what minifb would lose.

#![allow(unsafe_code)]

use super::event::WindowEvents;
use super::windows_input::{AbsolutePointer, Keystroke};
use cub3d_input::{Button, Key, MouseButton, WindowEvent};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::cell::{Cell, RefCell};
use std::error::Error;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::{io, mem, ptr};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::Input::{self as raw_input, KeyboardAndMouse as keyboard};
use windows_sys::Win32::UI::Shell as shell;
use windows_sys::Win32::UI::WindowsAndMessaging as win;

/// The USB names for a mouse.
const DESKTOP_PAGE: u16 = 1;
const MOUSE_USAGE: u16 = 2;
const WHEEL_NOTCH: i32 = 120;
/// The number of the icon among the program's resources.
const ICON: usize = 1;

thread_local! {
    static MINIFB_PROCEDURE: Cell<win::WNDPROC> = const { Cell::new(None) };
    static SEEN: RefCell<Vec<WindowEvent>> = const { RefCell::new(Vec::new()) };
    /// Smooth wheels report parts of a notch.
    static WHEEL: Cell<i32> = const { Cell::new(0) };
    static ABSOLUTE: RefCell<AbsolutePointer> = RefCell::default();
    static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) };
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
            shell::DragAcceptFiles(window, 1);
            let icon = win::LoadIconW(GetModuleHandleW(ptr::null()), ptr::without_provenance(ICON));
            win::SendMessageW(window, win::WM_SETICON, win::ICON_BIG as WPARAM, icon as LPARAM);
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
        events.dropped = DROPPED.take().or(events.dropped.take());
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
        win::WM_LBUTTONDOWN | win::WM_LBUTTONUP => {
            let down = message == win::WM_LBUTTONDOWN;
            // Or a drag that ends outside the window would never be seen to end.
            // SAFETY: the window is alive.
            unsafe {
                if down {
                    keyboard::SetCapture(window);
                } else {
                    keyboard::ReleaseCapture();
                }
            }
            click(MouseButton::Left, down)
        }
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
        win::WM_KEYDOWN | win::WM_SYSKEYDOWN | win::WM_KEYUP | win::WM_SYSKEYUP => {
            let down = matches!(message, win::WM_KEYDOWN | win::WM_SYSKEYDOWN);
            let keystroke = Keystroke(l);
            if keystroke.is_made_up(simultaneous_keystroke) {
                return 0;
            } else if down && keystroke.is_alt_f4() {
                // SAFETY: the system's own arguments go to its own procedure, which minifb skips.
                return unsafe { win::DefWindowProcW(window, message, w, l) };
            }
            keystroke.alt_key().map(|key| WindowEvent::button(Button::Key(key), down))
        }
        win::WM_DROPFILES => {
            DROPPED.set(first_file(w as shell::HDROP));
            return 0;
        }
        // minifb would take its size for nothing, and that would be remembered on quitting.
        win::WM_SIZE if w == win::SIZE_MINIMIZED as WPARAM => return 0,
        win::WM_INPUT => motion(l),
        win::WM_KILLFOCUS => Some(WindowEvent::FocusLost),
        _ => None,
    };
    SEEN.with_borrow_mut(|seen| seen.extend(event));
    // SAFETY: this passes the system's own arguments to the procedure that they were meant for.
    unsafe { win::CallWindowProcW(MINIFB_PROCEDURE.get(), window, message, w, l) }
}

/// The next key's message, if it has the same time as the one being handled.
fn simultaneous_keystroke() -> Option<Keystroke> {
    let (mut next, any) = (win::MSG::default(), ptr::null_mut());
    // SAFETY: the pointer is to a local, and the message stays in the queue.
    unsafe {
        let now = win::GetMessageTime() as u32;
        let found =
            win::PeekMessageW(&mut next, any, win::WM_KEYFIRST, win::WM_KEYLAST, win::PM_NOREMOVE);
        (found != 0 && next.time == now).then_some(Keystroke(next.lParam))
    }
}

fn first_file(files: shell::HDROP) -> Option<PathBuf> {
    // SAFETY: the handle is the message's, and is freed once. The buffer has the size stated.
    unsafe {
        let length = shell::DragQueryFileW(files, 0, ptr::null_mut(), 0);
        let mut name = vec![0; length as usize + 1];
        shell::DragQueryFileW(files, 0, name.as_mut_ptr(), length + 1);
        shell::DragFinish(files);
        (length > 0).then(|| OsString::from_wide(&name[..length as usize]).into())
    }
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
    let (x, y) = (mouse.lLastX, mouse.lLastY);
    if mouse.usFlags & raw_input::MOUSE_MOVE_ABSOLUTE == 0 {
        return Some(WindowEvent::Motion { right: x.into(), down: y.into() });
    }
    let sides = match mouse.usFlags & raw_input::MOUSE_VIRTUAL_DESKTOP {
        0 => [win::SM_CXSCREEN, win::SM_CYSCREEN],
        _ => [win::SM_CXVIRTUALSCREEN, win::SM_CYVIRTUALSCREEN],
    };
    // SAFETY: it takes only a number.
    let screen = sides.map(|side| unsafe { win::GetSystemMetrics(side) });
    // A click alone comes with no place.
    ((x, y) != (0, 0)).then(|| ABSOLUTE.with_borrow_mut(|it| it.move_to([x, y], screen)))?
}
