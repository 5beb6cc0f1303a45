//! Linux: a second connection to the X server, listening to minifb's window.
//!
//! Wayland desktops run this through XWayland, which turns a confined, hidden pointer into a lock.

use super::event::WindowEvents;
use super::x11_drop::DropTarget;
use super::x11_motion::Motion;
use cub3d_input::{Button, Key, MouseButton, WindowEvent};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::collections::HashMap;
use std::error::Error;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    self, AtomEnum, ConnectionExt as _, EventMask, GrabMode, GrabStatus, NotifyMode, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

/// An X key code is Linux's plus this.
const KEY_CODE_OFFSET: u8 = 8;
const KEYBOARD: xkb::ID = xkb::ID::USE_CORE_KBD;
/// The instance and the class, by which a desktop finds the window's entry.
const CLASS: &[u8] = b"cub3d\0cub3d\0";

pub(super) type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, PartialEq)]
enum Pointer {
    Free,
    /// A grab is refused while a button is down or the window is hidden, so it is tried again.
    Wanted,
    Grabbed,
}

pub(super) struct System {
    server: RustConnection,
    root: xproto::Window,
    window: xproto::Window,
    focused: bool,
    /// Another program has grabbed the keyboard, as a desktop does while its hotkey is down.
    is_interrupted: bool,
    hidden: bool,
    pointer: Pointer,
    /// By device. A virtual machine's pointer reports places and not distances.
    reports_places: HashMap<xinput::DeviceId, bool>,
    motion: Motion,
    drop_target: DropTarget,
}

impl System {
    pub fn attach(window: &minifb::Window) -> Fallible<System> {
        let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|it| it.as_raw()) else {
            return Err("it is not an X11 window".into());
        };
        let window = handle.window as xproto::Window;
        let (server, screen) = x11rb::connect(None)?;
        let root = server.setup().roots[screen].root;

        // Without this, a held key is released before each repeat.
        let repeat = xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT;
        let none = xkb::BoolCtrl::default();
        server.xkb_use_extension(1, 0)?.reply()?;
        server.xkb_per_client_flags(KEYBOARD.into(), repeat, repeat, none, none, none)?.reply()?;

        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let showing = EventMask::STRUCTURE_NOTIFY | EventMask::VISIBILITY_CHANGE;
        let attributes = xproto::ChangeWindowAttributesAux::new().event_mask(keys | showing);
        server.change_window_attributes(window, &attributes)?;

        // Only one client may ask for plain clicks, and minifb has, but XInput's come first.
        server.xinput_xi_query_version(2, 2)?.reply()?;
        let clicks = XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE;
        let pointing = clicks | XIEventMask::MOTION;
        for (target, mask) in [(window, pointing), (root, XIEventMask::RAW_MOTION)] {
            let deviceid = xinput::Device::ALL_MASTER.into();
            let masks = [xinput::EventMask { deviceid, mask: vec![mask] }];
            server.xinput_xi_select_events(target, &masks)?.check()?;
        }

        // With no window manager, keys follow the pointer and no event says so.
        let focus = server.get_input_focus()?.reply()?.focus;
        let focused = focus == window || focus == u32::from(xproto::InputFocus::POINTER_ROOT);
        server.change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            CLASS,
        )?;
        Ok(System {
            drop_target: DropTarget::new(&server, window)?,
            server,
            root,
            window,
            focused,
            is_interrupted: false,
            hidden: false,
            pointer: Pointer::Free,
            reports_places: HashMap::new(),
            motion: Motion::default(),
        })
    }

    pub fn window(&self) -> xproto::Window {
        self.window
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    /// Returns whether the window has focus.
    pub fn poll(&mut self, _: &mut minifb::Window, events: &mut WindowEvents) -> bool {
        let mut grabbed =
            self.pointer == Pointer::Wanted && self.has_input() && self.grab().unwrap_or(false);
        while self.read_next(events) {}
        if self.is_interrupted {
            self.release_lifted_keys(events);
            // A screen lock or a window switcher wants the pointer too. It is taken back after.
            if std::mem::take(&mut grabbed) || self.pointer == Pointer::Grabbed {
                self.ungrab();
                self.pointer = Pointer::Wanted;
                events.release(|button| matches!(button, Button::Mouse(_)));
            }
        }
        if self.motion.is_waiting() {
            // Once the server has answered, what it sent with the raw event is here.
            _ = self.server.sync();
            if !self.read_next(events) {
                events.extend(self.motion.did_not_arrive());
            }
        }
        // Only now, as what was read may be from before the grab.
        if grabbed {
            self.pointer = Pointer::Grabbed;
            self.locate();
        }
        self.focused
    }

    fn has_input(&self) -> bool {
        self.focused && !self.is_interrupted
    }

    /// For keys whose release went to the program that had the keyboard.
    fn release_lifted_keys(&self, events: &mut WindowEvents) {
        let Some(down) = self.server.query_keymap().ok().and_then(|it| it.reply().ok()) else {
            return;
        };
        let is_up = |code: u8| down.keys[usize::from(code / 8)] & (1 << (code % 8)) == 0;
        events.release(
            |it| matches!(it, Button::Key(key) if is_up(key.scan_code() + KEY_CODE_OFFSET)),
        );
    }

    /// False if no event has come.
    fn read_next(&mut self, events: &mut WindowEvents) -> bool {
        let Ok(Some(event)) = self.server.poll_for_event() else { return false };
        if !matches!(event, XEvent::MotionNotify(_) | XEvent::XinputMotion(_)) {
            events.extend(self.motion.did_not_arrive());
        }
        if matches!(&event, XEvent::FocusIn(focus) if focus.mode == NotifyMode::UNGRAB) {
            self.release_lifted_keys(events);
        }
        // The other program may have gone in the middle of a drop.
        if let Ok(Some(file)) = self.drop_target.handle(&self.server, &event) {
            events.dropped = Some(file);
        }
        events.extend(self.translate(event));
        true
    }

    fn translate(&mut self, event: XEvent) -> Option<WindowEvent> {
        match event {
            XEvent::KeyPress(event) => key(event.detail, true),
            XEvent::KeyRelease(event) => key(event.detail, false),
            XEvent::ButtonPress(event) => click(event.detail.into(), true),
            XEvent::ButtonRelease(event) => click(event.detail.into(), false),
            XEvent::XinputButtonPress(event) => click(event.detail, true),
            XEvent::XinputButtonRelease(event) => click(event.detail, false),
            XEvent::XinputRawMotion(event) if self.pointer != Pointer::Free && self.has_input() => {
                let says_places = self.is_absolute(event.sourceid);
                self.motion.raw(&event, says_places)
            }
            XEvent::MotionNotify(event) => self.motion.arrived([event.root_x, event.root_y]),
            XEvent::XinputMotion(event) => {
                self.motion.arrived([event.root_x, event.root_y].map(|fixed| (fixed >> 16) as i16))
            }
            XEvent::ConfigureNotify(_) if self.pointer == Pointer::Grabbed => {
                self.locate();
                None
            }
            XEvent::UnmapNotify(_) => {
                self.hidden = true;
                None
            }
            // It also follows being mapped again.
            XEvent::VisibilityNotify(event) => {
                self.hidden = event.state == xproto::Visibility::FULLY_OBSCURED;
                None
            }
            XEvent::FocusIn(event) | XEvent::FocusOut(event) if event.mode == NotifyMode::GRAB => {
                self.is_interrupted = true;
                None
            }
            XEvent::FocusIn(event) => {
                (self.focused, self.is_interrupted) =
                    (true, event.mode == NotifyMode::WHILE_GRABBED);
                None
            }
            XEvent::FocusOut(event) if event.mode == NotifyMode::UNGRAB => None,
            XEvent::FocusOut(_) => {
                self.focused = false;
                Some(WindowEvent::FocusLost)
            }
            _ => None,
        }
    }

    fn is_absolute(&mut self, device: xinput::DeviceId) -> bool {
        *self.reports_places.entry(device).or_insert_with(|| {
            let reply =
                self.server.xinput_xi_query_device(device).ok().and_then(|it| it.reply().ok());
            let classes = reply.iter().flat_map(|reply| &reply.infos).flat_map(|it| &it.classes);
            let mut axes = classes.filter_map(|class| class.data.as_valuator());
            axes.any(|axis| axis.number == 0 && axis.mode == xinput::ValuatorMode::ABSOLUTE)
        })
    }

    fn grab(&self) -> Fallible<bool> {
        let mask = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        let (window, mode) = (self.window, GrabMode::ASYNC);
        let grab = self.server.grab_pointer(
            false,
            window,
            mask,
            mode,
            mode,
            window,
            NONE,
            CURRENT_TIME,
        )?;
        Ok(grab.reply()?.status == GrabStatus::SUCCESS)
    }

    /// Finds the pointer, and the window that holds it.
    fn locate(&mut self) {
        let pointer = self.server.query_pointer(self.window).ok().and_then(|it| it.reply().ok());
        self.motion.last_place = pointer.map(|it| [it.root_x, it.root_y]);
        self.motion.fence = None;
        if let (Pointer::Grabbed, Some(at)) = (self.pointer, pointer)
            && let Some(size) =
                self.server.get_geometry(self.window).ok().and_then(|it| it.reply().ok())
        {
            let [left, top] = [at.root_x - at.win_x, at.root_y - at.win_y];
            let last = |first: i16, length: u16| first.saturating_add_unsigned(length - 1);
            self.motion.fence =
                Some([[left, top], [last(left, size.width), last(top, size.height)]]);
        }
    }

    pub fn capture_pointer(&mut self, captured: bool) {
        self.pointer = if captured { Pointer::Wanted } else { Pointer::Free };
        self.motion = Motion::default();
        self.locate();
        if !captured {
            self.ungrab();
        }
    }

    fn ungrab(&self) {
        // A server that is gone holds no grab.
        _ = self.server.ungrab_pointer(CURRENT_TIME).map(|request| request.check());
    }

    pub fn set_icon(&self, side: u32, pixels: &[u8]) -> Fallible<()> {
        let argb = pixels.as_chunks().0.iter().map(|it| u32::from_be_bytes(*it).rotate_right(8));
        let icon: Vec<u32> = [side, side].into_iter().chain(argb).collect();
        let (name, kind) = (self.atom("_NET_WM_ICON")?, AtomEnum::CARDINAL);
        Ok(self
            .server
            .change_property32(PropMode::REPLACE, self.window, name, kind, &icon)?
            .check()?)
    }

    fn atom(&self, name: &str) -> Fallible<xproto::Atom> {
        Ok(self.server.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if let Err(error) = self.ask_for_fullscreen(fullscreen) {
            tracing::warn!("cannot change to or from full screen: {error}");
        }
    }

    fn ask_for_fullscreen(&self, fullscreen: bool) -> Fallible<()> {
        let change = [u32::from(fullscreen), self.atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
        let message =
            xproto::ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, change);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.server.send_event(false, self.root, to_manager, message)?.check()?)
    }

    /// What a key types on the first layout, with no modifier.
    pub fn symbol(&self, key: Key) -> Option<char> {
        let request =
            self.server.get_keyboard_mapping(key.scan_code() + KEY_CODE_OFFSET, 1).ok()?;
        xkeysym::Keysym::new(*request.reply().ok()?.keysyms.first()?).key_char()
    }
}

fn key(code: u8, down: bool) -> Option<WindowEvent> {
    let key = Key::ALL.iter().find(|key| key.scan_code() + KEY_CODE_OFFSET == code)?;
    Some(WindowEvent::button(Button::Key(*key), down))
}

fn click(number: u32, down: bool) -> Option<WindowEvent> {
    let button = match number {
        1 => MouseButton::Left,
        2 => MouseButton::Middle,
        3 => MouseButton::Right,
        4 if down => return Some(WindowEvent::Wheel(1)),
        5 if down => return Some(WindowEvent::Wheel(-1)),
        8 => MouseButton::Back,
        9 => MouseButton::Forward,
        _ => return None,
    };
    Some(WindowEvent::button(Button::Mouse(button), down))
}
