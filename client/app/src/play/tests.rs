//! The real app as a player works it, from key presses to what its servers and its shell see.

mod company;
mod looking;
mod map;
mod resolution;
mod sharing;

use super::*;
use crate::connection::ListedGame;
use crate::tests::shell::{ROOM, TestShell};
use crate::{App, Demo, Dropped, OfferedMap, scene};
use cub3d_core::{Login, Session};
use cub3d_input::{Button, Key, MouseButton, PadButton, PadEvent, PadStyle, WindowEvent};
use cub3d_render::Subject;
use cub3d_sim::TICK;

impl TestShell {
    fn in_hub() -> TestShell {
        let mut shell = TestShell::start(ROOM, 1, None);
        shell.reach("hub.cub");
        shell
    }

    fn play(&self) -> &Play {
        self.app.parts().0
    }

    fn session(&self) -> &Session {
        self.play().servers.session()
    }

    fn notice(&self) -> &str {
        self.play().menu.notice_text()
    }

    /// Until the map is shown.
    #[track_caller]
    fn reach(&mut self, map: &str) {
        self.until(|it| {
            let level = it.session().game().map(Game::level).filter(|level| level.name == map);
            level.is_some_and(|level| it.app.parts().1.media.art_of(level).is_some())
        });
    }

    #[track_caller]
    fn select(&mut self, label: &str) -> &mut TestShell {
        if self.play().menu.page().is_none() {
            self.tap(Key::Escape);
        }
        let labels = self.play().menu.labels();
        assert!(labels.contains(&label), "no {label} in {labels:?}");
        while self.play().menu.selected() != label {
            self.tap(Key::Down);
        }
        self
    }

    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut TestShell {
        self.select(label).tap(Key::Enter);
        self
    }

    fn join_den(&mut self, password: &str) {
        self.choose("Join a game").write("den:1#key");
        self.select("Password").write(password);
        self.tap(Key::Enter);
    }
}

#[test]
fn a_key_moves_the_player_and_the_menu_pauses_and_frees_the_pointer() {
    let mut shell = TestShell::in_hub();
    assert_eq!((shell.seen.title.as_str(), shell.seen.is_captured), ("cub3d - hub.cub", false));
    shell.click(Button::Mouse(MouseButton::Left));
    assert!(shell.seen.is_captured);
    shell.frame([AppEvent::Window(WindowEvent::Pressed(Button::Key(Key::W)))]);
    shell.until(|it| (2.5..4.5).contains(&it.session().game().unwrap().eye(0).unwrap().x));
    shell.tap(Key::Escape);
    shell.until(|it| it.session().is_paused() && !it.seen.is_captured);
    shell.tap(Key::Escape);
    shell.until(|it| !it.session().is_paused() && it.seen.is_captured);
    shell.frame([AppEvent::Window(WindowEvent::FocusLost)]);
    assert!(!shell.seen.is_captured);
    assert!(shell.choose("Quit").seen.has_quit);
}

#[test]
fn fingers_walk_and_scroll_and_only_a_tap_on_a_field_asks_for_the_keyboard() {
    use crate::input::{Action, TouchEvent};
    let mut shell = TestShell::in_hub();
    shell.frame([AppEvent::Touch(TouchEvent::Walk { right: 0.0, up: 1.0 })]);
    shell.until(|it| it.session().game().unwrap().eye(0).unwrap().x > 2.5);
    shell.frame([AppEvent::Touch(TouchEvent::Pressed(Action::Menu))]);
    shell.choose("Settings").frame([]);
    assert_eq!((shell.play().menu.selected(), shell.seen.input_mode), ("Name", InputMode::Menu));
    shell.frame([AppEvent::Touch(TouchEvent::Scroll(2))]);
    assert_eq!(shell.play().menu.selected(), "Sensitivity");
    shell.frame([AppEvent::Touch(TouchEvent::Scroll(-9))]);
    let name = shell.play().menu.place_of_row(0);
    shell.frame([AppEvent::Pointer(name)]);
    shell.click(Button::Mouse(MouseButton::Left));
    assert_eq!(shell.seen.input_mode, InputMode::Typing);
}

#[test]
fn hosting_shows_an_address_and_only_a_new_way_in_needs_a_new_server() {
    let mut shell = TestShell::in_hub();
    shell.choose("Host a game").select("Mode").tap(Key::Right);
    shell.choose("Start the game").reach("pit.cub");
    assert_eq!(shell.session().game().unwrap().mode().name, "deathmatch");
    assert_eq!(shell.seen.setup.as_ref().map(|setup| (setup.map, setup.mode)), Some((2, 1)));
    shell.choose("ours:1").until(|it| it.notice().starts_with("Copied"));
    assert_eq!(shell.seen.clipboard, "ours:1#key");

    shell.tap(Key::Escape);
    shell.choose("Change the game").select("Map").tap(Key::Left);
    shell.choose("Start the game").until(|it| it.play().menu.page().is_none());
    assert_eq!(shell.seen.setup.as_ref().map(|setup| setup.map), Some(1));

    shell.choose("Change the game").select("Password").write("new");
    shell.choose("Start the game").reach("docks.cub");
    let moves =
        "start Hosted, leave Home, change, start Home, leave Hosted, start Hosted, leave Home";
    assert_eq!(shell.seen.moves.join(", "), moves);
    shell.tap(Key::Escape);
    shell.choose("Stop hosting").reach("hub.cub");
    assert_eq!(shell.play().menu.page(), Some(Page::Title));
}

#[test]
fn the_title_screen_stands_over_a_live_hub_and_continues_the_latest_save() {
    let mut shell = TestShell::in_hub();
    shell.choose("Title screen").reach("hub.cub");
    let rows = ["New game", "Play with friends", "Open a map", "Replays", "Settings", "Quit"];
    assert_eq!(shell.play().menu.labels(), rows);
    let start = shell.session().game().unwrap().latest().tick;
    shell.until(|it| it.session().game().unwrap().latest().tick.0 > start.0 + 60);

    shell.choose("New game").choose("Start the game").until(|it| it.play().menu.page().is_none());
    assert!(shell.seen.setup.as_ref().is_some_and(|it| !it.is_open && it.save.is_none()));
    for name in ["Old", "New"] {
        shell.choose("Save the game").write(name);
        shell.tap(Key::Enter);
        shell.until(|it| it.play().menu.page().is_none());
    }
    shell.choose("Title screen").reach("hub.cub");
    shell.choose("Continue").until(|it| it.play().menu.page().is_none());
    assert_eq!(shell.seen.setup.as_ref().unwrap().save.as_ref(), Some(&shell.seen.saves[0].id));

    shell.choose("Load a game").choose("Delete a save").choose("Old: ");
    assert_eq!(shell.seen.saves.len(), 2);
    shell.tap(Key::Enter);
    assert_eq!(shell.seen.saves.len(), 1);
}

#[test]
fn the_quick_keys_save_and_load_and_never_take_a_guest_out_of_a_game() {
    let tap = |shell: &mut TestShell, action| {
        shell.frame([AppEvent::Touch(crate::input::TouchEvent::Pressed(action))]);
        (0..3).for_each(|_| drop(shell.frame([])));
    };
    let keys = [crate::input::Action::QuickSave, crate::input::Action::QuickLoad];
    let mut alone = TestShell::in_hub();
    keys.into_iter().for_each(|action| tap(&mut alone, action));
    assert_eq!(alone.seen.setup.unwrap().save.as_deref(), Some("Quick"));

    let mut guest = TestShell::start(ROOM, 1, Some("pw"));
    guest.answers.push(AppEvent::Saves(alone.seen.saves));
    guest.reach("den.cub");
    keys.into_iter().for_each(|action| tap(&mut guest, action));
    assert!(guest.seen.saves.is_empty() && guest.seen.moves.is_empty());
}

#[test]
fn a_dropped_map_is_played_alone_at_once_but_ends_no_game_with_friends() {
    let dropped =
        || [AppEvent::MapsAdded(vec!["dropped.cub".into()]), AppEvent::Dropped(Dropped::Map(3))];
    let mut shell = TestShell::in_hub();
    shell.frame(dropped());
    shell.reach("dropped.cub");
    assert_eq!(
        (shell.seen.moves.join(", "), shell.play().menu.page()),
        ("start Private, leave Home".into(), None)
    );

    let mut shell = TestShell::start(ROOM, 1, Some("pw"));
    shell.reach("den.cub");
    shell.frame(dropped());
    shell.until(|it| it.play().menu.page() == Some(Page::Host));
    assert_eq!((shell.seen.moves.len(), shell.den.names().len()), (0, 1));
    shell.choose("Start the game").reach("dropped.cub");
}

#[test]
fn a_dropped_zip_offers_its_maps_or_says_why_it_cannot() {
    let mut shell = TestShell::in_hub();
    shell.frame([AppEvent::Dropped(Dropped::Unreadable("a.zip is no zip".into()))]);
    assert_eq!(shell.notice(), "Nothing was opened: a.zip is no zip.");

    let maps =
        [("pit.cub", Ok((3, 3))), ("dropped.cub", Ok((3, 3))), ("leaky.cub", Err("".into()))];
    let offer = |(name, verdict): (&str, _)| OfferedMap {
        name: name.into(),
        folder: String::new(),
        verdict,
    };
    let several = Dropped::Several(maps.map(offer).into(), vec![2, 3]);
    shell.frame([AppEvent::MapsAdded(vec!["dropped.cub".into()]), AppEvent::Dropped(several)]);
    assert_eq!(shell.choose("leaky.cub").notice(), "leaky.cub cannot be played.");
    assert!(shell.seen.moves.is_empty());
    shell.choose("dropped.cub").reach("dropped.cub");
    assert_eq!(shell.play().menu.page(), None);
}

#[test]
fn leaving_the_page_gives_up_a_server_that_is_still_loading() {
    let mut shell = TestShell::in_hub();
    shell.is_slow = true;
    assert_eq!(shell.choose("Host a game").choose("Start the game").notice(), "Loading Hub…");
    shell.tap(Key::Escape);
    assert_eq!(shell.seen.moves, ["cancel"]);
}

#[test]
fn the_game_goes_on_until_a_server_has_let_us_in() {
    let mut shell = TestShell::in_hub();
    shell.join_den("wrong");
    shell.until(|it| it.notice().contains("password"));
    assert_eq!((shell.own.names().len(), shell.seen.is_searching), (1, true));
    shell.seen.clipboard = "pw".into();
    shell.click(Button::Mouse(MouseButton::Right));
    shell.tap(Key::Enter);
    shell.reach("den.cub");
    assert_eq!([shell.own.names().len(), shell.den.names().len()], [0, 1]);
    assert_eq!((shell.play().menu.page(), shell.seen.is_searching), (None, false));

    let [AppRequest::SaveSettings(saved), AppRequest::Close(_)] = &shell.app.finish(None)[..]
    else {
        panic!("the app ends by saving and saying goodbye");
    };
    assert_eq!(saved.recent_servers, ["den:1"]);
}

#[test]
fn the_join_page_explains_a_bad_address_and_lists_every_lan_game_but_ours() {
    let mut shell = TestShell::in_hub();
    shell.choose("Host a game").choose("Start the game");
    shell.until(|it| it.play().menu.page() == Some(Page::Invite));
    shell.tap(Key::Escape);
    shell.choose("Join a game").choose("Address").until(|it| it.notice() == "That is no address.");
    let game = |name: &str| ListedGame {
        address: format!("{name}:1"),
        name: name.into(),
        map: "duel.cub".into(),
        mode: "tag".into(),
        ..ListedGame::default()
    };
    shell.frame([AppEvent::LanGames(Ok(vec![game("ours"), game("den")]))]);
    assert!(shell.play().menu.labels().ends_with(&[
        "On your network",
        "den",
        "Duel · tag",
        "Back"
    ]));
}

#[test]
fn the_join_code_is_copied_and_our_own_game_is_not_on_the_public_list() {
    let mut shell = TestShell::in_hub();
    shell.choose("Host a game").select("Meeting point").write("meet");
    shell.choose("Start the game").until(|it| it.play().menu.page() == Some(Page::Invite));
    assert_eq!(shell.seen.setup.as_ref().unwrap().meeting_point, "meet");
    shell.choose("OURS@meet:1").until(|it| it.seen.clipboard == "OURS@meet:1");
    shell.tap(Key::Escape);
    shell.choose("Join a game").until(|it| it.seen.listed_at.as_deref() == Some("meet"));
    let game = |name: &str| ListedGame {
        address: format!("{name}@meet:1"),
        name: name.into(),
        ..ListedGame::default()
    };
    shell.frame([AppEvent::PublicGames(Ok(vec![game("OURS"), game("DEN")]))]);
    assert!(!shell.play().menu.labels().contains(&"OURS"));
    shell.select("Password").write("pw");
    shell.choose("DEN").reach("den.cub");
    assert_eq!(shell.seen.listed_at, None);
}

#[test]
fn a_meeting_point_is_asked_once_it_is_entered_and_not_as_it_is_typed() {
    let mut shell = TestShell::in_hub();
    shell.choose("Join a game").select("Meeting point").write("meet");
    shell.frame([]);
    assert_eq!(shell.seen.listed_at, None);
    shell.tap(Key::Enter);
    assert_eq!(shell.seen.listed_at.as_deref(), Some("meet"));
}

#[test]
fn joining_by_code_tells_the_route_and_leaves_the_meeting_point_as_it_was() {
    let mut shell = TestShell::in_hub();
    shell.choose("Join a game").write("DEN@meet:1");
    shell.select("Meeting point").write("mine");
    shell.select("Password").write("pw");
    shell.tap(Key::Enter);
    shell.reach("den.cub");
    let notices = shell.play().feed.notices(false);
    assert!(notices.iter().any(|it| it.text == "Connected directly to the host"));
    let settings = &shell.app.parts().1.settings;
    assert_eq!([&settings.meeting_point, &settings.recent_servers[0]], ["mine", "DEN@meet:1"]);
}

#[test]
fn a_lost_server_leaves_us_at_the_title_screen_with_the_reason_and_a_way_back() {
    let mut shell = TestShell::in_hub();
    shell.join_den("pw");
    shell.reach("den.cub");
    shell.den.lock().host.command("kick Player").unwrap();
    shell.reach("hub.cub");
    assert!(shell.notice().starts_with("Disconnected. "), "{}", shell.notice());
    assert_eq!(shell.play().menu.labels()[..2], ["Join again", "New game"]);
    shell.choose("Join again").reach("den.cub");
    shell.choose("Leave this server").reach("hub.cub");
    shell.tap(Key::Escape);
    assert!(!shell.play().menu.labels().contains(&"Join again"));
    assert_eq!((shell.den.names().len(), shell.seen.failure), (0, None));
}

#[test]
fn a_first_server_that_never_lets_us_in_fails_the_program_after_a_while_or_at_esc() {
    for presses_esc in [false, true] {
        let mut shell = TestShell::start(ROOM, 1, Some("wrong"));
        shell.until(|it| it.seen.failure.as_ref().is_some_and(|it| it.contains("password")));
        shell.tap(Key::Space);
        assert!(!shell.seen.has_quit);
        if presses_esc {
            shell.tap(Key::Escape);
            assert!(shell.seen.has_quit);
        }
        shell.until(|it| it.seen.has_quit);
    }
}

#[test]
fn settings_take_effect_at_once_and_are_saved_and_sent_when_the_menu_closes() {
    let mut shell = TestShell::in_hub();
    shell.choose("Settings").write("Zoë");
    shell.select("Full screen").tap(Key::Right);
    shell.choose("Controls").choose("Chat").tap(Key::Y);
    assert!(shell.seen.is_fullscreen && shell.seen.saved.is_none());
    assert_eq!(shell.own.names(), ["Player"]);
    (0..3).for_each(|_| shell.tap(Key::Escape));
    shell.until(|it| it.own.names() == ["Zoë"]);
    assert_eq!(shell.seen.saved.as_ref().unwrap().name(0), "Zoë");
    let opens_chat = [Key::T, Key::Y].map(|key| {
        shell.tap(key);
        shell.play().chat.is_some()
    });
    assert_eq!(opens_chat, [false, true]);
}

#[test]
fn players_are_added_by_the_menu_or_a_pad_and_one_leaves_only_when_asked() {
    let mut shell = TestShell::in_hub();
    shell.choose("Add a player");
    let pad = PadId { number: 0, style: PadStyle::Xbox };
    shell.frame([AppEvent::Pad(pad, PadEvent::Pressed(PadButton::Start))]);
    shell.until(|it| it.own.names() == ["Player", "Player 2", "Player 3"]);
    let seats_after = [Key::Escape, Key::Enter].map(|answer| {
        shell.tap(Key::O);
        shell.tap(answer);
        shell.play().seats.huds.len()
    });
    assert_eq!(seats_after, [3, 2]);
    shell.until(|it| it.own.names() == ["Player", "Player 2"]);
}

#[test]
fn a_font_is_sought_only_for_characters_that_no_font_has() {
    let mut shell = TestShell::in_hub();
    shell.tap(Key::T);
    shell.write("Zoë Ёж Ψ");
    assert_eq!(shell.seen.fonts_for, "");
    shell.write("ש");
    shell.frame([]);
    assert_eq!(shell.seen.fonts_for, "ש");
    shell.frame([AppEvent::Font(dejavu::sans::regular().to_vec(), 0)]);
    shell.write("לום中");
    assert_eq!(shell.seen.fonts_for, "ש中");
}

#[test]
fn chat_reaches_the_server_unless_it_is_cancelled_and_its_keys_do_nothing_else() {
    let mut shell = TestShell::in_hub();
    for (text, key) in [("never", Key::Escape), ("héllo", Key::Enter)] {
        shell.tap(Key::T);
        shell.write(text);
        shell.tap(Key::P);
        shell.tap(key);
    }
    let said = |it: &TestShell| {
        let lines = it.play().feed.notices(true).into_iter().filter(|line| line.speaker.is_some());
        lines.map(|line| line.text).collect::<String>()
    };
    shell.until(|it| !said(it).is_empty());
    assert_eq!((said(&shell).as_str(), shell.play().seats.huds.len()), ("héllo", 1));
}

#[test]
fn a_map_has_its_way_with_the_window_until_the_player_chooses() {
    let window = |keys: &str, presses: &[Button]| {
        let mut shell = TestShell::start(&format!("{keys}\n{ROOM}"), 1, None);
        presses.iter().for_each(|button| shell.click(*button));
        assert_eq!(shell.seen.title, "", "the map began too soon");
        shell.reach("hub.cub");
        [shell.seen.is_fullscreen, shell.seen.is_captured]
    };
    let [f11, click] = [Button::Key(Key::F11), Button::Mouse(MouseButton::Left)];
    assert_eq!(window("", &[]), [false, false]);
    assert_eq!(window("FULLSCREEN TRUE\nMOUSE TRUE", &[]), [true, true]);
    assert_eq!(window("FULLSCREEN FALSE\nMOUSE FALSE", &[f11, click]), [true, true]);
}

#[test]
fn each_seat_looks_from_its_own_figure_with_the_maps_field_of_view() {
    let mut shell = TestShell::start("W_FOV 100\n11111\n1E0W1\n11111\n", 2, None);
    shell.until(|it| it.session().game().is_some_and(|it| it.interpolated_entities().count() == 2));
    let (session, game) = (shell.session(), shell.session().game().unwrap());
    for (seat, x, fov_degrees) in [(0, 1.5, 66.0), (1, 3.5, 100.0)] {
        let camera = scene::camera(game, seat).unwrap();
        let figure =
            scene::scene(session, game, Default::default()).figures[camera.own_figure.unwrap()];
        assert_eq!((camera.x, figure.x, camera.fov_degrees), (x, x, fov_degrees));
        let own = session.players()[&session.player_in(seat).unwrap()].profile.colour;
        assert!(matches!(figure.subject, Subject::Character { colour, .. } if colour == Some(own)));
    }
}

#[test]
fn a_demos_view_is_what_its_frame_draws() {
    let server = TestShell::start(ROOM, 1, None).own;
    let demo =
        Demo::new(server.client(Login::named("Bot")), cub3d_bot::Brain::new(Default::default(), 1));
    let mut app = App::new(demo, UserSettings::default(), Graphics::default(), 1).0;
    let ([mut framed, mut later], mut events) = ([0; 2].map(|_| vec![0; 160 * 90]), Vec::new());
    for _ in 0..30 {
        server.tick();
        let canvas = &mut Canvas::new(&mut framed, 160, 90);
        for request in app.frame(std::mem::take(&mut events), TICK, Some(canvas)) {
            let AppRequest::Decode(job) = request else { panic!("a demo asks only for pictures") };
            events.push(AppEvent::Decoded(job.run(true)));
        }
    }
    app.view().unwrap().draw(&mut Canvas::new(&mut later, 160, 90), &mut Graphics::default());
    assert!(framed == later && framed.iter().any(|pixel| *pixel != framed[0]));
}

#[test]
fn the_dead_are_promised_a_revival_only_in_a_mode_that_has_one() {
    for (mode, revives) in [("coop", true), ("teams", false)] {
        let ruleset = mode.parse().unwrap();
        let settings = cub3d_host::Settings { ruleset, max_players: 4, ..Default::default() };
        let server = crate::tests::shell::TestServer::start("room.cub", ROOM, settings);
        let mut clients = ["Ann", "Bob", "Cy", "Di"].map(|name| server.client(Login::named(name)));
        for _ in 0..60 {
            server.tick();
            clients.iter_mut().for_each(|it| it.advance(TICK, |_, _| Default::default()));
        }
        let session = clients[0].session();
        assert!(session.game().is_some() && session.players().len() == 4);
        for player in session.players().values() {
            assert_eq!(scene::can_be_revived(session, &player.profile), revives, "{mode}");
        }
    }
}
