//! The menu as a player works it: gestures in, orders and settings out.

use super::Gesture::*;
use super::*;
use crate::input::{Action, Bindings, Control};
use cub3d_platform::{Button, Key, MouseButton, PadEvent, PadId, Stick};
use cub3d_protocol::PlayerId;
use cub3d_transport::Listing;
use std::time::Duration;

const PAD: PadId = PadId { number: 0, style: PadStyle::Xbox };

struct Desk {
    menu: Menu,
    settings: Settings,
    situation: Situation<'static>,
}

impl Desk {
    fn new(change: impl FnOnce(&mut Situation)) -> Desk {
        let mut situation = Situation {
            venue: Venue::Home,
            is_campaign: true,
            map: "hub.cub",
            is_paused: true,
            is_watching: false,
            is_fullscreen: false,
            seats: vec![0],
            others: Vec::new(),
            invitations: &[],
            nearby: Vec::new(),
            lost: None,
            pad: None,
            name_of: &|control| format!("{control:?}"),
        };
        change(&mut situation);
        let mut desk = Desk { menu: Menu::default(), settings: Settings::default(), situation };
        desk.menu.open(0);
        desk.menu.update(None, &mut desk.settings, &desk.situation);
        desk
    }

    /// Returns the last gesture's order.
    fn make(&mut self, gestures: impl IntoIterator<Item = Gesture>) -> Option<Order> {
        let Desk { menu, settings, situation } = self;
        gestures.into_iter().fold(None, |_, it| menu.update(Some(it), settings, situation))
    }

    fn labels(&self) -> Vec<&str> {
        self.menu.rows.iter().map(|row| row.label.as_str()).collect()
    }

    fn selected(&self) -> &str {
        self.labels()[self.menu.trail.last().unwrap().1.row]
    }

    #[track_caller]
    fn at(&mut self, label: &str) -> &mut Desk {
        assert!(self.labels().contains(&label), "no {label} in {:?}", self.labels());
        while self.selected() != label {
            self.make([Down]);
        }
        self
    }

    #[track_caller]
    fn choose(&mut self, label: &str) -> Option<Order> {
        self.at(label).make([Accept])
    }

    /// The y of a row, on a window of 640 by 360.
    fn find(&mut self, label: &str) -> i32 {
        let pixels = &mut vec![0; 640 * 360];
        self.menu.draw(&mut Hud::default(), &mut Canvas::new(pixels, 640, 360), None);
        let row = self.labels().iter().position(|it| *it == label);
        (0..360).find(|y| self.menu.layout.row_at((100, *y)) == row).expect("the row is shown")
    }
}

fn key(key: Key) -> Gesture {
    Bind(Control::Button(Button::Key(key)))
}

#[test]
fn the_first_page_offers_what_makes_sense() {
    let alone = ["Resume", "Host a game", "Join a game", "Add a player", "Settings", "Quit"];
    assert_eq!(Desk::new(|_| {}).labels(), alone);
    let mut visitor = Desk::new(|it| {
        (it.venue, it.map, it.seats) = (Venue::Visited, "docks.cub", vec![0, 1, 2, 3]);
        it.others.push(Other { id: PlayerId(7), name: "Ada", map: "hub.cub" });
    });
    assert!(!visitor.labels().contains(&"Add a player"));
    assert_eq!(visitor.choose("Remove player 4"), Some(Order::RemovePlayer(3)));
    assert_eq!(visitor.choose("Return to the hub"), Some(Order::Ask(Request::GoToFirstMap)));
    assert_eq!(visitor.choose("Leave this server"), Some(Order::GoHome));
    visitor.choose("Go to a friend");
    assert_eq!(visitor.choose("Ada"), Some(Order::Ask(Request::GoToPlayer(PlayerId(7)))));
    visitor.make([Back]);
    visitor.choose("Spectate");
    assert_eq!(visitor.choose("Ada"), Some(Order::Ask(Request::Watch(PlayerId(7)))));
}

#[test]
fn the_cursor_wraps_and_back_retraces_its_steps() {
    let mut desk = Desk::new(|_| {});
    assert_eq!(desk.make([Up, Accept]), Some(Order::Quit));
    assert_eq!(desk.make([Up, Accept, Back]), None);
    assert_eq!(desk.selected(), "Settings");
    assert_eq!(desk.make([Back]), Some(Order::Resume));
    assert_eq!(desk.make([Accept, Close]), Some(Order::Resume));
}

#[test]
fn hosting_passes_each_choice_to_the_server() {
    let mut desk = Desk::new(|_| {});
    desk.choose("Host a game");
    desk.at("Difficulty").make([Left]);
    desk.at("Mode").make([Left]);
    desk.at("Map").make([Right]);
    desk.at("Kills to win").make([Right]);
    desk.at("Bots").make([Left, Right, Right, Right]);
    desk.at("Bot skill").make([Right]);
    desk.at("Password").make("clé".chars().map(Type));
    let Some(Order::Host(plan)) = desk.choose("Start the game") else { panic!("no order") };
    let mut server = cub3d_server::Config::default();
    plan.apply_to(&mut server);
    assert_eq!(
        (server.game.ruleset.name, server.game.frag_limit, server.game.bots),
        ("teams", Some(30), 3)
    );
    assert_eq!((server.skill, server.game.password.as_str()), (cub3d_bot::Skill::Hard, "clé"));
    assert_eq!(server.game.difficulty, cub3d_world::Difficulty::Easy);
    assert_ne!(plan.map, Plan::default().map);
}

#[test]
fn the_map_follows_the_mode_until_one_is_picked() {
    let mut desk = Desk::new(|_| {});
    desk.choose("Host a game");
    let mut map_after = |row: &str, gesture| {
        desk.at(row).make([gesture]);
        desk.menu.rows[1].help.clone()
    };
    assert_eq!(map_after("Mode", Right), "An arena for eight.");
    assert_eq!(map_after("Mode", Left), "Where the game starts.");
    let picked = map_after("Map", Right);
    assert_eq!(map_after("Mode", Right), picked);
}

#[test]
fn an_address_is_typed_pasted_or_recalled_and_a_bad_one_is_explained() {
    let join =
        |text: &str| Some(Order::Join { address: text.parse().unwrap(), password: "".into() });
    let mut desk = Desk::new(|_| {});
    desk.settings.remember_server("old.example:7".into());
    desk.choose("Join a game");
    assert_eq!(desk.make("a:b".chars().map(Type).chain([Accept])), None);
    assert!(desk.menu.notice.as_ref().unwrap().0.contains("not a port"));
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
    assert_eq!(desk.selected(), "Settings");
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
    assert_eq!(desk.selected(), "Colour");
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
        gestures.gamepad(PAD, PadEvent::Moved { stick: Stick::Left, right: 0.0, up }, String::new)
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
    gestures.gamepad(PAD, PadEvent::Moved { stick: Stick::Left, right: 0.0, up: 1.0 }, String::new);
    gestures.window(cub3d_platform::Event::FocusLost, String::new);
    assert_eq!(gestures.repeat(Duration::from_secs(1)), None);
}

#[test]
fn a_seat_that_goes_while_a_name_is_spelled_does_not_trap_the_cursor() {
    let mut desk = Desk::new(|it| it.seats = vec![0, 1]);
    desk.choose("Settings");
    desk.at("Name").make([Press]);
    desk.situation.seats.pop();
    desk.menu.update(None, &mut desk.settings, &desk.situation);
    desk.make([Back]);
    assert_eq!(desk.menu.page(), Some(Page::Main));
}

#[test]
fn a_nearby_game_with_a_password_asks_for_it_before_joining() {
    let address = "192.0.2.7:4242";
    let choose = |has_password| {
        let listing = Listing { name: "Den".into(), has_password, ..Listing::default() };
        let (address, ping) = (address.parse().unwrap(), Duration::ZERO);
        let mut desk =
            Desk::new(|it| it.nearby.push(Nearby { address, listing, ping, is_compatible: true }));
        desk.choose("Join a game");
        (desk.choose("Den"), desk)
    };
    let join = |password: &str| {
        Some(Order::Join { address: address.parse().unwrap(), password: password.into() })
    };
    assert_eq!(choose(false).0, join(""));
    let (order, mut desk) = choose(true);
    assert_eq!((order, desk.selected()), (None, "Password"));
    assert!(desk.menu.notice.as_ref().unwrap().0.contains("has a password"));
    assert_eq!(desk.make([Type('x'), Accept]), join("x"));
}
