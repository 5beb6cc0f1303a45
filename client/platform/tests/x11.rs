//! The real window, on an X server of each test's own, with input from the XTEST extension.
#![cfg(target_os = "linux")]

use cub3d_input::{Button, Key, MouseButton, WindowEvent};
use cub3d_platform::Window;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use x11rb::protocol::xproto::{self, ConnectionExt as _};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

const INSIDE: &str = "CUB3D_TEST_HAS_DISPLAY";
/// X's codes for keys.
const ESCAPE: u8 = 9;
const TWO: u8 = 11;
const U: u8 = 30;
const CONTROL: u8 = 37;
const S: u8 = 39;
const SHIFT: u8 = 50;
const SPACE: u8 = 65;
const ACCENT: u8 = 48;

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
        self.server
            .xtest_fake_input(kind, detail, 0, x11rb::NONE, x, y, 0)
            .unwrap()
            .check()
            .unwrap();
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
        let root = x11rb::connection::Connection::setup(&server).roots[0].root;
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
