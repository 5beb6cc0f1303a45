//! The menu as a player works it: gestures in, actions and settings out.

use super::Gesture::*;
use super::*;
use crate::connection::{Destination, ServerKind};
use crate::input::{Action, Bindings, Control};
use crate::tests::{catalog, usual_setup};
use cub3d_input::{Button, Key, MouseButton, PadEvent, PadId, Stick};
use cub3d_protocol::{PlayerId, Profile, Request};
use std::time::Duration;

const PAD: PadId = PadId { number: 0, style: PadStyle::Xbox };

impl Menu {
    pub fn labels(&self) -> Vec<&str> {
        self.rows.iter().map(|row| row.label.as_str()).collect()
    }

    pub fn selected(&self) -> &str {
        self.labels()[self.stack.last().unwrap().1.row]
    }

    pub fn place_of_row(&self, row: usize) -> (i32, i32) {
        let mut column = (0..).map(|y| (50, y)).take(1_000);
        column.find(|at| self.layout.row_at(*at) == Some(row)).expect("the row is shown")
    }

    pub fn notice_text(&self) -> &str {
        self.notice.as_ref().map_or("", |(text, _)| text)
    }
}

struct Desk {
    menu: Menu,
    settings: UserSettings,
    context: MenuContext<'static>,
}

impl Desk {
    fn new(change: impl FnOnce(&mut MenuContext)) -> Desk {
        let mut context = MenuContext {
            server_kind: ServerKind::Home,
            is_campaign: true,
            map: "hub.cub",
            is_paused: true,
            is_watching: false,
            session: None,
            seats: vec![0],
            others: Vec::new(),
            hosted: None,
            saves: &[],
            audience: Box::leak(Box::default()),
            route: None,
            lost: None,
            catalog: Box::leak(Box::new(catalog())),
            pad: None,
            shell: Box::leak(Box::default()),
        };
        change(&mut context);
        let mut desk =
            Desk { menu: Menu::new(usual_setup()), settings: UserSettings::default(), context };
        desk.menu.open(0);
        desk.update(None);
        desk
    }

    /// Returns the last gesture's action.
    fn make(&mut self, gestures: impl IntoIterator<Item = Gesture>) -> Option<MenuAction> {
        gestures.into_iter().fold(None, |_, it| self.update(Some(it)))
    }

    fn update(&mut self, gesture: Option<Gesture>) -> Option<MenuAction> {
        self.menu.update(gesture, &mut self.settings, &self.context)
    }

    #[track_caller]
    fn at(&mut self, label: &str) -> &mut Desk {
        assert!(self.menu.labels().contains(&label), "no {label} in {:?}", self.menu.labels());
        while self.menu.selected() != label {
            self.make([Down]);
        }
        self
    }

    #[track_caller]
    fn choose(&mut self, label: &str) -> Option<MenuAction> {
        self.at(label).make([Accept])
    }

    /// The y of a row, on a window of 640 by 360.
    fn find(&mut self, label: &str) -> i32 {
        let pixels = &mut vec![0; 640 * 360];
        self.menu.draw(&mut Hud::default(), &mut Canvas::new(pixels, 640, 360), None);
        let row = self.menu.labels().iter().position(|it| *it == label);
        (0..360).find(|y| self.menu.layout.row_at((100, *y)) == row).expect("the row is shown")
    }
}

fn join(address: &str, password: &str) -> Option<MenuAction> {
    let target = JoinTarget { address: address.into(), password: password.into() };
    Some(MenuAction::Connect(Destination::Join(target)))
}

fn key(key: Key) -> Gesture {
    Bind(Control::Button(Button::Key(key)))
}

#[test]
fn the_first_page_offers_what_makes_sense() {
    let alone = [
        "Resume",
        "Save the game",
        "Host a game",
        "Join a game",
        "Add a player",
        "Title screen",
        "Settings",
        "Quit",
    ];
    assert_eq!(Desk::new(|_| {}).menu.labels(), alone);
    let mut visitor = Desk::new(|it| {
        (it.server_kind, it.map, it.seats) = (ServerKind::Remote, "docks.cub", vec![0, 1, 2, 3]);
        let (name, map, colour) = ("Ada".into(), "hub.cub".into(), Default::default());
        let ada = Profile { name, map, colour, team: None, watching: None, is_bot: false };
        it.others.push((PlayerId(7), Box::leak(Box::new(ada))));
    });
    assert!(!visitor.menu.labels().contains(&"Add a player"));
    assert_eq!(visitor.choose("Remove player 4"), Some(MenuAction::RemovePlayer(3)));
    assert_eq!(visitor.choose("Return to the hub"), Some(MenuAction::Send(Request::GoToFirstMap)));
    assert_eq!(visitor.choose("Leave this server"), Some(MenuAction::GoToHub));
    visitor.choose("Go to a friend");
    assert_eq!(visitor.choose("Ada"), Some(MenuAction::Send(Request::GoToPlayer(PlayerId(7)))));
    visitor.make([Back]);
    visitor.choose("Spectate");
    assert_eq!(visitor.choose("Ada"), Some(MenuAction::Send(Request::Watch(PlayerId(7)))));
}

#[test]
fn the_cursor_wraps_and_back_retraces_its_steps() {
    let mut desk = Desk::new(|_| {});
    assert_eq!(desk.make([Up, Accept]), Some(MenuAction::Quit));
    assert_eq!(desk.make([Up, Accept, Back]), None);
    assert_eq!(desk.menu.selected(), "Settings");
    assert_eq!(desk.make([Back]), Some(MenuAction::Resume));
    assert_eq!(desk.make([Accept, Close]), Some(MenuAction::Resume));
}

#[test]
fn hosting_passes_each_choice_to_the_shell() {
    let mut desk = Desk::new(|_| {});
    desk.choose("Host a game");
    desk.at("Difficulty").make([Left]);
    desk.at("Mode").make([Left, Right, Right, Right]);
    desk.at("Map").make([Left]);
    desk.at("Kills to win").make([Right]);
    desk.at("Bots").make([Left, Right, Right, Right]);
    desk.at("Bot skill").make([Right]);
    desk.at("Password").make("clé".chars().map(Type));
    assert!(!desk.menu.labels().contains(&"List publicly"));
    desk.at("Meeting point").make("meet".chars().map(Type));
    desk.choose("List publicly");
    desk.choose("Open router port");
    assert_eq!(desk.settings.meeting_point, "meet");
    let expected = GameSetup {
        map: 1,
        mode: 2,
        difficulty: 0,
        bots: crate::settings::Within::clamped(3),
        skill: cub3d_bot::Skill::Hard,
        frag_limit: 30,
        is_open: true,
        password: "clé".into(),
        meeting_point: "meet".into(),
        is_public: true,
        opens_port: true,
        offers_link: false,
        records: false,
        save: None,
    };
    assert_eq!(
        desk.choose("Start the game"),
        Some(MenuAction::Connect(Destination::Host(expected)))
    );
}

#[test]
fn the_map_follows_the_mode_until_one_is_picked() {
    let mut desk = Desk::new(|_| {});
    desk.choose("Host a game");
    let mut map_after = |row: &str, gesture| {
        desk.at(row).make([gesture]);
        desk.menu.rows[2].help.clone()
    };
    assert_eq!(map_after("Mode", Right), "An arena.");
    assert_eq!(map_after("Mode", Left), "Where it starts.");
    let picked = map_after("Map", Right);
    assert_eq!(picked, "A level.");
    assert_eq!(map_after("Mode", Right), picked);
}

#[test]
fn an_address_is_typed_pasted_or_recalled() {
    let join = |address: &str| join(address, "");
    let mut desk = Desk::new(|_| {});
    desk.settings.remember_server("old.example:7".into());
    desk.choose("Join a game");
    desk.make("a:b".chars().map(Type));
    assert_eq!(desk.make([Erase, Type('9'), Accept]), join("a:9"));
    let invitation = format!("[::1]:5#{}", cub3d_protocol::Hash::of(b"key"));
    assert_eq!(desk.make([Paste(format!("{invitation}\r\n")), Accept]), join(&invitation));
    assert_eq!(desk.choose("old.example:7"), join("old.example:7"));
}

#[test]
fn the_mouse_selects_clicks_and_drags() {
    let mut desk = Desk::new(|_| {});
    let y = desk.find("Settings");
    desk.make([Point((100, y)), Point((600, 0)), Click((600, 0))]);
    assert_eq!(desk.menu.selected(), "Settings");
    desk.make([Click((100, y))]);
    let y = desk.find("Music volume");
    let mut volume = |gesture| {
        desk.make([gesture]);
        desk.settings.music_volume.get()
    };
    assert_eq!(
        [Click((70, y)), Click((265, y)), Drag((0, 0)), Drag((639, 0))].map(&mut volume),
        [100, 50, 0, 100]
    );
}

#[test]
fn each_seat_has_its_own_name_and_a_gamepad_can_spell_it() {
    let mut desk = Desk::new(|it| it.seats = vec![0, 2]);
    desk.choose("Settings");
    desk.make([Right, Down, Press, Down, Right, Down, Back, Down]);
    assert_eq!([0, 2].map(|seat| &desk.settings.player(seat).name.0), ["", "ab"]);
    assert_eq!(desk.menu.selected(), "Colour");
}

#[test]
fn a_new_key_replaces_the_old_and_is_taken_from_whatever_had_it() {
    let mut desk = Desk::new(|_| {});
    desk.choose("Settings");
    desk.choose("Controls");
    desk.at("Fire").make([Accept, key(Key::Escape)]);
    assert_eq!((&desk.settings.bindings, desk.menu.is_listening()), (&Bindings::default(), false));
    desk.make([Accept, key(Key::Q)]);
    let keyboard = &desk.settings.bindings.keyboard;
    let fire: Vec<_> = keyboard.controls_of(Action::Trigger).collect();
    assert_eq!(fire, [Button::Key(Key::Q), Button::Mouse(MouseButton::Left)]);
    assert_eq!(keyboard.controls_of(Action::Drop).count(), 0);
    assert!(desk.menu.notice.as_ref().unwrap().0.contains("Drop"));

    desk.at("For").make([Left]);
    let press = |button| [Press, Bind(Control::Pad(PAD, button))];
    desk.at("Sprint").make([PadButton::East, PadButton::Start].into_iter().flat_map(press));
    let sprint: Vec<_> = desk.settings.bindings.pad.controls_of(Action::Sprint).collect();
    assert_eq!(sprint, [PadButton::East]);
    desk.choose("Reset all controls");
    assert_eq!(desk.settings.bindings, Bindings::default());
}

#[test]
fn a_stick_steps_once_and_then_repeats_while_it_is_held() {
    let mut gestures = Gestures::default();
    let tilt = |gestures: &mut Gestures, up| {
        gestures.gamepad(PAD, PadEvent::Moved { stick: Stick::Left, right: 0.0, up })
    };
    assert_eq!([0.2, 0.8, 0.9].map(|up| tilt(&mut gestures, up)), [None, Some(Up), None]);
    let waits = [300, 100, 50, 50].map(|ms| gestures.repeat(Duration::from_millis(ms)));
    assert_eq!(waits, [None, Some(Up), None, Some(Up)]);
    tilt(&mut gestures, 0.0);
    assert_eq!(gestures.repeat(Duration::from_secs(1)), None);
}

#[test]
fn a_stick_stops_repeating_when_the_window_loses_the_focus() {
    let mut gestures = Gestures::default();
    gestures.gamepad(PAD, PadEvent::Moved { stick: Stick::Left, right: 0.0, up: 1.0 });
    gestures.window(cub3d_input::WindowEvent::FocusLost);
    assert_eq!(gestures.repeat(Duration::from_secs(1)), None);
}

#[test]
fn a_seat_that_goes_while_a_name_is_spelled_does_not_trap_the_cursor() {
    let mut desk = Desk::new(|it| it.seats = vec![0, 1]);
    desk.choose("Settings");
    desk.at("Name").make([Press]);
    desk.context.seats.pop();
    desk.update(None);
    desk.make([Back]);
    assert_eq!(desk.menu.page(), Some(Page::Main));
}

#[test]
fn a_nearby_game_with_a_password_asks_for_it_before_joining() {
    let address = "192.0.2.7:4242";
    let choose = |has_password| {
        let den = ListedGame {
            address: address.into(),
            name: "Den".into(),
            has_password,
            is_compatible: true,
            ..ListedGame::default()
        };
        let mut desk = Desk::new(|_| {});
        desk.choose("Join a game");
        desk.menu.list_lan_games(vec![den]);
        desk.update(None);
        (desk.choose("Den"), desk)
    };
    let join = |password| join(address, password);
    assert_eq!(choose(false).0, join(""));
    let (action, mut desk) = choose(true);
    assert_eq!((action, desk.menu.selected()), (None, "Password"));
    assert!(desk.menu.notice.as_ref().unwrap().0.contains("has a password"));
    assert_eq!(desk.make([Type('x'), Accept]), join("x"));
}
