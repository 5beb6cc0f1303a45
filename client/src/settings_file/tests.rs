//! From the file to the settings, and back.

use super::*;
use cub3d_app::input::{Action, Bindings};
use cub3d_app::settings::{Colour, PlayerName, PlayerSettings, WindowSize, Within};
use cub3d_cli::DataDir;
use cub3d_input::{Button, Key, MouseButton, PadButton};
use cub3d_protocol::level::Rgb;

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

    fn open(
        &self,
        flags: impl FnOnce(&mut UserSettings),
    ) -> (SettingsFile, UserSettings, Option<String>) {
        SettingsFile::open(DataDir::new(Some(self.0.path())).unwrap(), flags)
    }

    fn read(&self) -> UserSettings {
        let (_, settings, fault) = self.open(|_| {});
        assert_eq!(fault, None);
        settings
    }
}

#[test]
fn what_is_saved_comes_back() {
    let home = Home::new();
    let (mut store, mut settings, _) = home.open(|_| {});
    *settings.player_mut(2) = PlayerSettings {
        look_up_and_down: false,
        invert_look: true,
        name: PlayerName("Zoë \"Ž\"".into()),
        colour: Colour(Some(Rgb(1, 2, 255))),
        sensitivity: Within::clamped(45),
        always_run: true,
    };
    (settings.window, settings.fullscreen, settings.bob) =
        (WindowSize(800, 600), Some(true), false);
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
    let (mut store, mut settings, _) =
        home.open(|it| it.player_mut(0).name = PlayerName("Bo".into()));
    assert_eq!(settings.player(0).name.0, "Bo");
    settings.player_mut(0).sensitivity = Within::clamped(50);
    store.save(&settings).unwrap();
    assert_eq!(home.text(), "version = 1\n[player1]\nname = 'Ada'\nsensitivity = 50\n");
}

#[test]
fn two_windows_keep_each_others_changes() {
    let home = Home::new();
    let [(mut one, mut first, _), (mut other, mut second, _)] = [(); 2].map(|()| home.open(|_| {}));
    (first.bob, second.flashes) = (false, false);
    first.remember_server("first".into());
    second.remember_server("second".into());
    one.save(&first).unwrap();
    other.save(&second).unwrap();
    assert_eq!((home.read().bob, home.read().flashes), (false, false));
    assert_eq!(home.read().recent_servers, ["second", "first"]);
}

#[test]
fn saving_keeps_comments_and_layout() {
    let text = "# Mine\nversion = 1\nbob   = true  # sway\nplayer2 = { name = 'Bo' }\n\
                player3.name = 'Cy'\n\n# Me\n[player1]\n  sensitivity = 50 # slow\n# End\n";
    let home = Home::with(text);
    let (mut store, mut settings, _) = home.open(|_| {});
    (settings.bob, settings.player_mut(0).sensitivity) = (false, Within::clamped(60));
    settings.player_mut(1).name.0 = "Di".into();
    settings.player_mut(2).name.0 = "Ed".into();
    store.save(&settings).unwrap();
    let changes = [("true", "false"), ("50", "60"), ("'Bo'", "\"Di\""), ("'Cy'", "\"Ed\"")];
    let expected = changes.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    assert_eq!(home.text(), expected);

    (0..4).for_each(|seat| settings.player_mut(seat).colour = Colour(Some(Rgb(1, 2, 3))));
    store.save(&settings).unwrap();
    assert_eq!(home.read(), settings);
}

#[test]
fn the_manuals_example_is_read() {
    let manual = include_str!("../../../docs/controls.md");
    let example = manual.split("```toml").nth(1).and_then(|rest| rest.split("```").next());
    assert_eq!(Home::with(example.unwrap()).read().player(0).name.0, "Zoë");
}

#[test]
fn a_cheat_has_a_key_only_if_the_player_gave_it_one() {
    use Action::{Invincibility, Noclip};
    let Bindings { keyboard, arrows, pad } =
        Home::with("version = 1\n[bindings.keyboard]\npass_through_walls = ['K']").read().bindings;
    let keys = [Invincibility, Noclip].map(|cheat| {
        assert_eq!(arrows.controls_of(cheat).count() + pad.controls_of(cheat).count(), 0);
        keyboard.controls_of(cheat).collect::<Vec<_>>()
    });
    assert_eq!(keys, [vec![], vec![Button::Key(Key::K)]]);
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
fn a_bad_value_is_named_costs_only_itself_and_outlasts_a_save() {
    for (line, cause) in [
        ("bob = ", "bob, on line 2"),
        ("bob = False", "bob, on line 2"),
        ("player2.name = Bo", "player2.name, on line 2"),
        ("player2.name = \"Bo", "player2.name, on line 2"),
        ("bobb = true", "bobb: there is no such setting"),
        ("music_volume = 101", "music_volume: 101 is not from 0 to 100"),
        ("window = 'big'", "window: write it as 1280x720"),
        ("player2 = 5", "player2: invalid type"),
        ("player2.colour = 'mauve'", "player2.colour"),
        ("bindings.keyboard.fly = []", "no action is called \"fly\""),
        ("bindings.gamepad.fire = ['W']", "no button is called \"W\""),
        ("bindings.keyboard.fire = ['Esc']", "opens the menu"),
    ] {
        let home = Home::with(&format!("version = 1\n{line}\n[player1]\nname = 'Ada'\n"));
        let (mut store, mut settings, fault) = home.open(|_| {});
        assert!(fault.as_ref().is_some_and(|it| it.contains(cause)), "{line}: {fault:?}");
        let mut named = UserSettings::default();
        named.player_mut(0).name = PlayerName("Ada".into());
        assert_eq!(settings, named);
        settings.flashes = false;
        store.save(&settings).unwrap();
        let expected = format!("version = 1\n{line}\nflashes = false\n[player1]\nname = 'Ada'\n");
        assert_eq!(home.text(), expected);
    }
}

#[test]
fn a_bad_value_that_is_set_anew_is_kept_as_a_comment() {
    let home = Home::with("recent_servers = ['a', 5]\nplayer1 = 'Ada'\n");
    let (mut store, mut settings, _) = home.open(|_| {});
    settings.remember_server("b".into());
    settings.player_mut(0).name.0 = "Bo".into();
    store.save(&settings).unwrap();
    assert_eq!(home.read(), settings);
    assert!(home.text().ends_with("# player1 = 'Ada'\n# recent_servers = ['a', 5]\n"));
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    for (text, cause) in [
        ("version = 1\n[player2\nname = 'Bo'", "line 2"),
        ("version = 2\nbob = false", "newer cub3d"),
    ] {
        let home = Home::with(text);
        let (mut store, mut settings, fault) = home.open(|_| {});
        assert!(fault.as_ref().is_some_and(|it| it.contains(cause)), "{text}: {fault:?}");
        assert_eq!(settings, UserSettings::default());
        settings.flashes = false;
        assert!(store.save(&settings).is_err());
        assert_eq!(home.text(), text);
    }
}

#[test]
fn the_last_four_servers_are_remembered_once_each() {
    let mut settings = UserSettings::default();
    "abcdeec".chars().for_each(|address| settings.remember_server(address.into()));
    assert_eq!(settings.recent_servers, ["c", "e", "d", "b"]);
}

#[test]
fn a_window_too_wide_for_the_file_is_not_remembered() {
    let mut settings = UserSettings::default();
    settings.remember_window((800, 600));
    settings.remember_window((11_520, 2_160));
    assert_eq!(settings.window, WindowSize(800, 600));
}

#[test]
fn the_settings_of_format_1_open_whole() {
    let read = Home::with(include_str!("../../../tests/kept/1/settings.toml")).read();
    let mut stored = UserSettings::default();
    (stored.field_of_view, stored.frame_cap) = (Within::clamped(80), Within::clamped(60));
    (stored.effects_volume, stored.music_volume) = (Within::clamped(70), Within::clamped(40));
    (stored.window, stored.bob) = (WindowSize(800, 500), false);
    stored.recent_servers.push("192.0.2.7:4242".into());
    let fire = [Button::Key(Key::LeftCtrl), Button::Mouse(MouseButton::Left)];
    stored.bindings.keyboard.set(Action::Trigger, &fire);
    *stored.player_mut(0) = PlayerSettings {
        look_up_and_down: true,
        invert_look: false,
        name: PlayerName("Zoë".into()),
        colour: Colour(Some(Rgb(0x3C, 0x8C, 0xFF))),
        sensitivity: Within::clamped(150),
        always_run: false,
    };
    assert_eq!(read, stored);
}
