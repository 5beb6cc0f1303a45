//! From the file to the settings, and back.

use super::*;
use crate::input::Action;
use cub3d_platform::{Button, Key, MouseButton, PadButton};
use cub3d_protocol::level::Rgb;
use cub3d_transport::DataDir;

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn with(text: &str) -> Home {
        let home = Home::new();
        std::fs::write(home.0.path().join("settings.toml"), text).unwrap();
        home
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.0.path().join("settings.toml")).unwrap()
    }

    fn open(&self, flags: impl FnOnce(&mut Settings)) -> (Store, Settings, Option<String>) {
        let (store, settings, fault) =
            Store::open(DataDir::new(Some(self.0.path())).unwrap(), flags);
        (store, settings, fault.map(|fault| fault.to_string()))
    }

    fn read(&self) -> Settings {
        let (_, settings, fault) = self.open(|_| {});
        assert_eq!(fault, None);
        settings
    }
}

#[test]
fn what_is_saved_comes_back() {
    let home = Home::new();
    let (mut store, mut settings, _) = home.open(|_| {});
    *settings.player_mut(2) = Player {
        name: Name("Zoë \"Ž\"".into()),
        colour: Colour(Some(Rgb(1, 2, 255))),
        sensitivity: Within::clamped(45),
    };
    (settings.window, settings.fullscreen, settings.bob) = (Size(800, 600), Some(true), false);
    settings.recent_servers.push("example.org:4242".into());
    settings.bindings.keyboard.set(Action::Use, &[Button::Key(Key::Q)]);
    settings.bindings.arrows.set(Action::Back, &[Button::Mouse(MouseButton::Back)]);
    settings.bindings.pad.set(Action::Slot(8), &[PadButton::South]);
    store.save(&settings).unwrap();
    assert_eq!(home.read(), settings);
}

#[test]
fn a_flag_wins_and_is_not_saved() {
    let home = Home::with("version = 1\n[player1]\nname = 'Ada'");
    let (mut store, mut settings, _) = home.open(|it| it.player_mut(0).name = Name("Bo".into()));
    assert_eq!(settings.player(0).name.0, "Bo");
    settings.player_mut(0).sensitivity = Within::clamped(50);
    store.save(&settings).unwrap();
    assert_eq!(home.text(), "version = 1\n\n[player1]\nname = \"Ada\"\nsensitivity = 50\n");
}

#[test]
fn two_windows_keep_each_others_changes() {
    let home = Home::new();
    let [(mut one, mut first, _), (mut other, mut second, _)] = [(); 2].map(|()| home.open(|_| {}));
    (first.bob, second.flashes) = (false, false);
    one.save(&first).unwrap();
    other.save(&second).unwrap();
    assert_eq!((home.read().bob, home.read().flashes), (false, false));
}

#[test]
fn the_manuals_example_is_read() {
    let manual = include_str!("../../../docs/controls.md");
    let example = manual.split("```toml").nth(1).and_then(|rest| rest.split("```").next());
    assert_eq!(Home::with(example.unwrap()).read().player(0).name.0, "Zoë");
}

#[test]
fn a_file_as_notepad_saves_it_is_read() {
    let home = Home::with("\u{feff}version = 1\r\n[bindings.keyboard]\r\nuse = ['q']\r\n");
    let keyboard = home.read().bindings.keyboard;
    assert_eq!(keyboard.action_of(Button::Key(Key::Q)), Some(Action::Use));
    assert_eq!(keyboard.action_of(Button::Key(Key::E)), None);
    assert_eq!(keyboard.action_of(Button::Key(Key::W)), Some(Action::Forward));
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    for (text, cause) in [
        ("version = 1\nbob = ", "line 2"),
        ("version = 2", "newer cub3d"),
        ("version = 1\nbobb = true", "unknown field `bobb`"),
        ("version = 1\nmusic_volume = 101", "101 is not from 0 to 100"),
        ("version = 1\nwindow = 'big'", "1280x720"),
        ("version = 1\nplayer2.colour = 'mauve'", "player2.colour"),
        ("version = 1\nbindings.keyboard.fly = []", "no action is called \"fly\""),
        ("version = 1\nbindings.gamepad.fire = ['W']", "no button is called \"W\""),
        ("version = 1\nbindings.keyboard.fire = ['Esc']", "opens the menu"),
    ] {
        let home = Home::with(text);
        let (mut store, mut settings, fault) = home.open(|_| {});
        assert!(fault.as_ref().is_some_and(|it| it.contains(cause)), "{text}: {fault:?}");
        assert_eq!(settings, Settings::default());
        settings.flashes = false;
        assert!(store.save(&settings).is_err());
        assert_eq!(home.text(), text);
    }
}

#[test]
fn the_last_four_servers_are_remembered_once_each() {
    let mut settings = Settings::default();
    "abcdeec".chars().for_each(|address| settings.remember_server(address.into()));
    assert_eq!(settings.recent_servers, ["c", "e", "d", "b"]);
}

#[test]
fn a_window_too_wide_for_the_file_is_not_remembered() {
    let mut settings = Settings::default();
    settings.remember_window((800, 600));
    settings.remember_window((11_520, 2_160));
    assert_eq!(settings.window, Size(800, 600));
}
