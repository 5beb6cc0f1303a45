//! The real window, on an X server of each test's own, with input from the XTEST extension.
#![cfg(target_os = "linux")]

use cub3d_input::{Button, Key, MouseButton, WindowEvent};
use cub3d_platform::Window;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, AtomEnum, ConnectionExt as _, EventMask, GrabMode, GrabStatus,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};
use xkeysym::Keysym;

const INSIDE: &str = "CUB3D_TEST_HAS_DISPLAY";
/// X's codes for keys.
const ESCAPE: u8 = 9;
const TWO: u8 = 11;
const W: u8 = 25;
const U: u8 = 30;
const CONTROL: u8 = 37;
const S: u8 = 39;
const SHIFT: u8 = 50;
const SPACE: u8 = 65;
const ACCENT: u8 = 48;
const VOLUME_UP: u8 = 123;

/// Ends with the test.
struct Daemon(Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = Command::new("kill").arg(self.0.id().to_string()).status();
        _ = self.0.wait();
    }
}

/// Xlib reads the environment, so the test runs again in a process of its own, once for each value
/// of `XMODIFIERS`.
fn on_own_display(modifiers: &[&str], test: fn()) {
    if std::env::var_os(INSIDE).is_some() {
        return test();
    }
    for modifiers in modifiers {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
        let mut xvfb = Daemon(xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = tempfile::tempdir().unwrap();
        let run = Command::new(std::env::current_exe().unwrap())
            .args(["--ignored", "--exact", std::thread::current().name().unwrap()])
            .envs([(INSIDE, "1"), ("DISPLAY", &format!(":{number}")), ("XMODIFIERS", modifiers)])
            .envs([("HOME", home.path()), ("XDG_RUNTIME_DIR", home.path())])
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&run.stdout);
        assert!(
            run.status.success() && said.contains("1 passed"),
            "{modifiers}: {}\n{said}",
            run.status
        );
    }
}

fn until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(30), "never: {what}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// A window of 400 by 300 in the middle of the screen, with the pointer at its own middle.
struct Desk {
    window: Window,
    server: RustConnection,
}

impl Desk {
    fn new() -> Desk {
        let window = Window::open("test", 400, 300).unwrap();
        let mut desk = Desk { window, server: x11rb::connect(None).unwrap().0 };
        desk.move_to(640, 360);
        desk.events();
        desk
    }

    fn fake(&self, kind: u8, detail: u8, x: i16, y: i16) {
        self.server.xtest_fake_input(kind, detail, 0, NONE, x, y, 0).unwrap().check().unwrap();
    }

    fn move_to(&self, x: i16, y: i16) {
        self.fake(xproto::MOTION_NOTIFY_EVENT, 0, x, y);
    }

    fn move_by(&self, x: i16, y: i16) {
        self.fake(xproto::MOTION_NOTIFY_EVENT, 1, x, y);
    }

    fn tap(&self, key: u8) {
        self.fake(xproto::KEY_PRESS_EVENT, key, 0, 0);
        self.fake(xproto::KEY_RELEASE_EVENT, key, 0, 0);
    }

    /// All since the last call. A key that is tapped now marks their end.
    fn events(&mut self) -> Vec<WindowEvent> {
        self.tap(ESCAPE);
        let mut events = Vec::new();
        until("the mark comes", || {
            events.extend(self.window.poll());
            events.contains(&WindowEvent::Released(Button::Key(Key::Escape)))
        });
        events
    }

    fn capture(&mut self) {
        self.window.capture_pointer(true);
        self.events();
    }

    fn motions(&mut self) -> Vec<[i16; 2]> {
        let motion = |event| match event {
            WindowEvent::Motion { right, down } => Some([right as i16, down as i16]),
            _ => None,
        };
        self.events().into_iter().filter_map(motion).collect()
    }

    fn root(&self) -> xproto::Window {
        self.server.setup().roots[0].root
    }

    /// X's number for the window.
    fn id(&self) -> xproto::Window {
        self.server.query_pointer(self.root()).unwrap().reply().unwrap().child
    }

    fn atom(&self, name: &str) -> xproto::Atom {
        self.server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn focus(&self, window: xproto::Window) {
        let request = self.server.set_input_focus(xproto::InputFocus::NONE, window, CURRENT_TIME);
        request.unwrap().check().unwrap();
    }

    /// Whether another program could grab it.
    fn pointer_is_free(&self) -> bool {
        let (mask, mode) = (EventMask::NO_EVENT, GrabMode::ASYNC);
        let grab = self.server.grab_pointer(
            false,
            self.root(),
            mask,
            mode,
            mode,
            NONE,
            NONE,
            CURRENT_TIME,
        );
        let status = grab.unwrap().reply().unwrap().status;
        self.server.ungrab_pointer(CURRENT_TIME).unwrap().check().unwrap();
        status == GrabStatus::SUCCESS
    }

    /// The next event for the test's own connection, while the window runs.
    fn answer(&mut self) -> Event {
        let mut answer = None;
        until("the window answers", || {
            self.window.poll();
            // Every client is told when the keyboard changes, as it does for the first faked key.
            let next = self.server.poll_for_event().unwrap();
            answer = next.filter(|event| !matches!(event, Event::MappingNotify(_)));
            answer.is_some()
        });
        answer.unwrap()
    }

    fn first_character(&mut self) -> char {
        let mut typed = None;
        until("something is typed", || {
            typed = self.window.poll().into_iter().find_map(|event| match event {
                WindowEvent::Text(character) => Some(character),
                _ => None,
            });
            typed.is_some()
        });
        typed.unwrap()
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn dead_keys_work_with_no_input_method_and_with_one_that_is_not_running() {
    on_own_display(&["", "@im=none", "@im=ibus", "@im=fcitx"], || {
        let (server, _) = x11rb::connect(None).unwrap();
        let accent = [Keysym::dead_caron.raw()];
        server.change_keyboard_mapping(1, ACCENT, 1, &accent).unwrap().check().unwrap();
        let mut desk = Desk::new();
        desk.tap(ACCENT);
        desk.tap(S);
        assert_eq!(desk.first_character(), 'š');
    });
}

#[test]
#[ignore = "needs Xvfb and fcitx5 with its modules"]
fn a_running_input_method_does_the_typing() {
    on_own_display(&["@im=fcitx"], || {
        let (server, _) = x11rb::connect(None).unwrap();
        let mut fcitx = Command::new("fcitx5");
        fcitx.args(["--disable=all", "--enable=xcb,xim,keyboard,unicode"]).stderr(Stdio::null());
        let _fcitx = Daemon(fcitx.spawn().expect("fcitx5 is installed"));
        let name = server.intern_atom(false, b"XIM_SERVERS").unwrap().reply().unwrap().atom;
        let root = server.setup().roots[0].root;
        until("it offers itself", || {
            server.list_properties(root).unwrap().reply().unwrap().atoms.contains(&name)
        });

        let mut desk = Desk::new();
        // Ctrl+Shift+U asks it for a character by number.
        [CONTROL, SHIFT].iter().for_each(|key| desk.fake(xproto::KEY_PRESS_EVENT, *key, 0, 0));
        desk.tap(U);
        [CONTROL, SHIFT].iter().for_each(|key| desk.fake(xproto::KEY_RELEASE_EVENT, *key, 0, 0));
        [TWO, TWO, TWO, SPACE].iter().for_each(|key| desk.tap(*key));
        assert_eq!(desk.first_character(), '\u{222}');
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pointer_that_gives_places_turns_by_the_way_between_them() {
    on_own_display(&[""], || {
        let mut desk = Desk::new();
        desk.capture();
        for (x, y) in [(645, 360), (643, 363), (1200, 363), (1210, 364), (700, 364)] {
            desk.move_to(x, y);
        }
        // The window's last column is 839.
        assert_eq!(desk.motions(), [[5, 0], [-2, 3], [196, 0], [0, 1], [-139, 0]]);
        desk.move_by(7, 2);
        desk.move_to(708, 366);
        assert_eq!(desk.motions(), [[7, 2], [1, 0]], "one device can give both");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_mouse_turns_by_its_distances_even_against_each_corner() {
    on_own_display(&[""], || {
        let mut desk = Desk::new();
        desk.capture();
        for [x, y] in [[1, 1], [-1, 1], [-1, -1], [1, -1]] {
            let moves = [[3, 2], [300, 200], [300, 200], [1, 1], [9, 0], [0, 9]]
                .map(|it| [it[0] * x, it[1] * y]);
            moves.iter().for_each(|[x, y]| desk.move_by(*x, *y));
            assert_eq!(desk.motions(), moves);
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn both_kinds_turn_while_the_click_that_captured_them_is_held() {
    on_own_display(&[""], || {
        let mut desk = Desk::new();
        desk.fake(xproto::BUTTON_PRESS_EVENT, 1, 0, 0);
        assert!(desk.events().contains(&WindowEvent::Pressed(Button::Mouse(MouseButton::Left))));
        desk.capture();
        desk.move_to(644, 361);
        desk.move_by(6, 2);
        assert_eq!(desk.motions(), [[4, 1], [6, 2]]);
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_desktops_hotkey_borrows_the_pointer_and_only_another_window_takes_it_for_good() {
    on_own_display(&[""], || {
        let mut desk = Desk::new();
        let (root, any, mode) = (desk.root(), xproto::ModMask::ANY, GrabMode::ASYNC);
        desk.server.grab_key(false, root, any, VOLUME_UP, mode, mode).unwrap().check().unwrap();
        desk.focus(desk.id());
        desk.events();
        desk.capture();
        assert!(!desk.pointer_is_free());
        [W, S].iter().for_each(|key| desk.fake(xproto::KEY_PRESS_EVENT, *key, 0, 0));
        desk.events();

        desk.fake(xproto::KEY_PRESS_EVENT, VOLUME_UP, 0, 0);
        let mut events = Vec::new();
        until("the desktop can have the pointer", || {
            events.extend(desk.window.poll());
            desk.pointer_is_free()
        });
        [W, VOLUME_UP].iter().for_each(|key| desk.fake(xproto::KEY_RELEASE_EVENT, *key, 0, 0));
        events.extend([desk.events(), desk.events()].concat());
        let lifted = |key| events.contains(&WindowEvent::Released(Button::Key(key)));
        assert!(lifted(Key::W) && !lifted(Key::S) && !events.contains(&WindowEvent::FocusLost));
        desk.move_by(-7, 2);
        assert_eq!((desk.motions(), desk.pointer_is_free()), (vec![[-7, 2]], false));

        // As Alt+Tab does, while it has the keyboard.
        desk.fake(xproto::KEY_PRESS_EVENT, VOLUME_UP, 0, 0);
        desk.focus(NONE);
        until("the focus is lost", || desk.window.poll().contains(&WindowEvent::FocusLost));
        assert!(desk.pointer_is_free());
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_file_is_taken_from_a_file_manager_that_drops_it() {
    on_own_display(&[""], || {
        let mut desk = Desk::new();
        let (window, source) = (desk.id(), desk.server.generate_id().unwrap());
        let (class, plain) = (xproto::WindowClass::INPUT_ONLY, xproto::CreateWindowAux::new());
        desk.server.create_window(0, source, desk.root(), 0, 0, 1, 1, 0, class, 0, &plain).unwrap();
        desk.server.set_selection_owner(source, desk.atom("XdndSelection"), CURRENT_TIME).unwrap();
        let proxy =
            desk.server.get_property(false, window, desk.atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
        let proxy = proxy.unwrap().reply().unwrap().value32().unwrap().next().unwrap();
        let tell = |desk: &Desk, kind| {
            let message =
                xproto::ClientMessageEvent::new(32, window, desk.atom(kind), [source, 0, 0, 0, 0]);
            desk.server
                .send_event(false, proxy, EventMask::NO_EVENT, message)
                .unwrap()
                .check()
                .unwrap();
        };
        let expect_yes = |desk: &mut Desk, kind| {
            let Event::ClientMessage(answer) = desk.answer() else { panic!("no {kind}") };
            assert_eq!(
                (answer.type_, &answer.data.as_data32()[..2]),
                (desk.atom(kind), &[window, 1][..])
            );
        };

        tell(&desk, "XdndPosition");
        expect_yes(&mut desk, "XdndStatus");
        tell(&desk, "XdndDrop");
        let Event::SelectionRequest(asked) = desk.answer() else { panic!("no request") };
        let xproto::SelectionRequestEvent { time, requestor, selection, target, property, .. } =
            asked;
        assert_eq!(target, desk.atom("text/uri-list"));
        let (replace, list) = (xproto::PropMode::REPLACE, b"file:///my%20maps/a.zip\r\n");
        desk.server.change_property8(replace, requestor, property, target, list).unwrap();
        let (response_type, sequence) = (xproto::SELECTION_NOTIFY_EVENT, 0);
        let given = xproto::SelectionNotifyEvent {
            response_type,
            sequence,
            time,
            requestor,
            selection,
            target,
            property,
        };
        desk.server
            .send_event(false, requestor, EventMask::NO_EVENT, given)
            .unwrap()
            .check()
            .unwrap();
        expect_yes(&mut desk, "XdndFinished");
        assert_eq!(desk.window.take_dropped_file(), Some("/my maps/a.zip".into()));
    });
}
