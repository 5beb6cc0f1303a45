//! Teams, votes, muting and flags, on a real host with a friend on another screen.

use super::*;
use crate::flags;
use crate::input::{Action, TouchEvent};
use crate::scores::Scores;
use crate::tests::shell::TestServer;
use cub3d_core::Client;
use cub3d_host::Settings;
use cub3d_protocol::level::Rgb;
use cub3d_protocol::{Motion, PlayerId, Request};

/// Our screen, and Ada's, which joined `den:1` first.
pub struct Evening {
    pub shell: TestShell,
    ada: Client,
}

impl Evening {
    pub fn start(map: &str, players: u8, settings: Settings) -> Evening {
        let mut shell = TestShell::start(ROOM, players, None);
        shell.reach("hub.cub");
        shell.den = TestServer::start("den.cub", map, settings);
        let mut ada = shell.den.client(Login::named("Ada"));
        ada.advance(TICK, |_, _| Input::default());
        shell.join_den("");
        shell.reach("den.cub");
        let mut evening = Evening { shell, ada };
        evening.until(|it| it.ada.session().game().is_some());
        evening
    }

    fn of(mode: &str) -> Evening {
        Evening::start(ROOM, 1, playing(mode))
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Evening) -> bool) {
        for _ in 0..2000 {
            self.ada.advance(TICK, |_, _| Input::default());
            self.shell.frame([]);
            if is_done(self) {
                return;
            }
        }
        panic!("it never happened; the chat holds {:?}", self.lines());
    }

    #[track_caller]
    fn until_told(&mut self, text: &str) {
        self.until(|it| it.lines().iter().any(|line| line.contains(text)));
    }

    fn lines(&self) -> Vec<&str> {
        self.shell.play().feed.notices(true).iter().map(|it| it.text).collect()
    }

    fn chat(&mut self, key: Key, text: &str) {
        self.shell.tap(key);
        self.shell.write(text);
        self.shell.tap(Key::Enter);
    }

    fn me(&self) -> PlayerId {
        self.shell.session().player_in(0).unwrap()
    }
}

fn playing(mode: &str) -> Settings {
    Settings { ruleset: mode.parse().unwrap(), ..Settings::default() }
}

#[test]
fn a_team_is_chosen_in_the_menu_by_the_name_and_colour_that_this_screen_gives_it() {
    let mut evening = Evening::start(ROOM, 2, playing("teams"));
    let shell = &mut evening.shell;
    shell.choose("Settings").choose("HUD and colours").choose("Colour-blind teams");
    (0..3).for_each(|_| shell.tap(Key::Escape));
    assert_eq!(shell.choose("Team").play().menu.labels()[1..3], ["Join Blue", "Stay with Yellow"]);
    shell.choose("For").choose("Join Yellow");
    evening.until_told("Player 2 moves to the Yellow team");
    evening.until(|it| {
        let (session, teams) = (it.shell.session(), it.shell.app.parts().1.settings.teams());
        let figures = scene::scene(session, session.game().unwrap(), teams).figures.into_iter();
        let yellow = Some(Rgb(255, 225, 40));
        figures
            .filter(
                |it| matches!(it.subject, Subject::Character { colour, .. } if colour == yellow),
            )
            .count()
            == 2
    });
}

#[test]
fn team_chat_by_key_or_menu_reaches_no_rival() {
    let mut evening = Evening::of("teams");
    evening.chat(Key::U, "left");
    evening.shell.choose("Team").select("Team chat").write("right");
    evening.shell.choose("Send");
    evening.chat(Key::T, "all");
    evening.until_told("all");
    assert!(evening.lines().ends_with(&["(team) left", "(team) right", "all"]));
    evening.ada.advance(TICK, |_, _| Input::default());
    let news = std::iter::from_fn(|| evening.ada.session_mut().poll_news());
    let chat = news.filter(|it| matches!(it, News::Chat { .. } | News::TeamChat { .. }));
    assert_eq!(chat.count(), 1);
}

#[test]
fn a_marker_is_on_the_wall_under_the_crosshair_for_one_team_and_for_a_while() {
    let mut evening = Evening::start("1111111\n1E00001\n1E00001\n1111111", 1, playing("coop"));
    let markers = |it: &Evening, team| Vec::from_iter(it.shell.play().feed.markers(Some(team)));
    evening.shell.frame([AppEvent::Touch(TouchEvent::Pressed(Action::Mark))]);
    evening.until(|it| !markers(it, 0).is_empty());
    let (marker, eye) = (&markers(&evening, 0)[0], evening.shell.session().game().unwrap().eye(0));
    assert_eq!((marker.x.round(), marker.y), (6.0, eye.unwrap().y));
    assert_eq!((marker.label.as_deref(), markers(&evening, 1).len()), (Some("Player"), 0));
    evening.until(|it| markers(it, 0).is_empty());
}

#[test]
fn a_vote_is_called_from_the_menu_and_answered_by_a_key_or_a_row() {
    let mut evening = Evening::of("deathmatch");
    evening.shell.choose("Vote").choose("Change the mode").choose("Teams");
    evening.until(|it| it.ada.session().polls().vote.is_some());
    let card = crate::votes::card(evening.shell.session(), || "How".into()).unwrap();
    assert_eq!([&card.question, &card.hint], ["Change the mode to Teams?", ""]);

    let answers: [fn(&mut TestShell); 2] = [|it| it.tap(Key::X), |it| _ = it.choose("Vote no")];
    for answer in answers {
        let mut evening = Evening::of("deathmatch");
        evening.ada.session_mut().call_vote(0, Motion::Restart);
        evening.until(|it| it.shell.session().polls().vote.is_some());
        answer(&mut evening.shell);
        evening.until(|it| {
            it.shell.session().polls().vote.as_ref().is_none_or(|it| it.seconds_left < 25)
        });
        assert_eq!(evening.shell.session().polls().vote, None);
    }
}

#[test]
fn a_muted_player_is_not_heard_under_a_new_name_until_they_are_unmuted() {
    let mut evening = Evening::of("coop");
    evening.chat(Key::T, "/ignore bo");
    evening.chat(Key::U, " /IGNORE  ad ");
    evening.until_told("Nobody on another screen is called bo");
    evening.until_told("Ada is muted");
    let ada = evening.ada.session_mut();
    ada.restyle(Login::named("Eve").seats.remove(0));
    ada.say(0, "psst");
    ada.request(Request::Mark { seat: 0, at: cub3d_sim::Point::from_cells(2.0, 2.0) });
    evening.until(|it| it.shell.session().ignored().contains("Eve"));
    evening.shell.choose("Mute a player").choose("Eve");
    evening.ada.session_mut().say(0, "hello");
    evening.until_told("hello");
    assert!(!evening.lines().contains(&"psst"));
    assert_eq!(evening.shell.play().feed.markers(Some(0)).count(), 0);
}

#[test]
fn a_maps_line_for_a_lone_player_is_not_shown_in_company() {
    let map = format!("MESSAGE Fight\nLONE_MESSAGE Nobody\n{ROOM}");
    let lines = [1, 2].map(|players| {
        let mut shell = TestShell::start(&map, players, None);
        shell.reach("hub.cub");
        shell.play().feed.headline(scene::is_alone(shell.session())).unwrap().text.to_owned()
    });
    assert_eq!(lines, ["Nobody", "Fight"]);
}

#[test]
fn a_carrier_is_told_so_and_pointed_home() {
    let kinds = ["b", "r"]
        .into_iter()
        .zip(["BLUE", "RED"])
        .map(|(symbol, team)| format!("{symbol}_TYPE FLAG\n{symbol}_TEAM {team}\n"));
    let map = kinds.collect::<String>()
        + "E_TEAM RED\nW_TEAM BLUE\n111111111\n1r0E0b001\n1111111W1\n111111111";
    let mut evening = Evening::start(&map, 1, playing("ctf"));
    let shown = |it: &Evening| {
        let (session, teams) = (it.shell.session(), Default::default());
        let signs = flags::waypoints(session, it.me(), teams).into_iter();
        let signs = signs.filter_map(|sign| Some(format!("{} at {}", sign.label?, sign.x)));
        let standing = Scores::new(session, session.game().unwrap(), teams).standing(it.me());
        let badges = standing.unwrap().flags.into_iter().flatten().map(|badge| badge.text);
        signs.chain(badges).collect::<Vec<_>>()
    };
    evening.until(|it| shown(it) == ["Take at 5.5", "Home", "Home"]);
    evening.shell.frame([AppEvent::Touch(TouchEvent::Walk { right: 0.0, up: 1.0 })]);
    evening.until(|it| flags::errand(it.shell.session(), it.me()).is_some());
    assert_eq!(shown(&evening), ["Base at 1.5", "You have it", "Home"]);
}
