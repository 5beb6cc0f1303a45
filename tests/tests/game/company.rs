use crate::ROOM;
use cub3d_core::News;
use cub3d_protocol::level::Rgb;
use cub3d_protocol::{ClientMessage, Packet, Request, UserInfo};
use cub3d_sim::Angle;
use cub3d_tests::*;

pub fn until_chat(arena: &mut Arena, player: Player) -> (Option<String>, String) {
    arena.until_news(player, |news| match news {
        News::Chat { from, text } => Some((from.map(|it| it.name), text)),
        _ => None,
    })
}

#[test]
fn chat_keeps_its_accents_and_loses_its_escapes() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, bob) = (arena.join("Zoë"), arena.join("Bob"));
    arena.session_mut(ann).say(0, "ça va ?");
    assert_eq!(until_chat(&mut arena, bob), (Some("Zoë".into()), "ça va ?".into()));

    let raw = ClientMessage::Say { seat: 0, text: format!("a\u{1b}[2J\n{}", "b".repeat(500)) };
    arena.tamper(ann, move |packet| match packet {
        Packet::Reliable(_) => vec![Packet::Reliable(raw.encode())],
        packet => vec![packet],
    });
    arena.session_mut(ann).say(0, "-");
    assert_eq!(until_chat(&mut arena, bob).1, format!("a [2J {}", "b".repeat(194)));
}

#[test]
fn a_flood_of_chat_is_cut_to_five_lines_and_then_one_a_second() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    for burst in ["a", "b"] {
        (0..8).for_each(|line| arena.session_mut(ann).say(0, &format!("{burst}{line}")));
        arena.run(61);
    }
    let heard: Vec<_> = (0..6).map(|_| until_chat(&mut arena, bob).1).collect();
    assert_eq!(heard, ["a0", "a1", "a2", "a3", "a4", "b0"]);
    assert_eq!(arena.session_mut(bob).poll_news(), None);
    assert!(arena.until_notified(ann).contains("one line a second"));
}

#[test]
fn a_new_name_and_colour_reach_everyone_but_a_team_keeps_its_colour() {
    for (mode, is_granted) in [(DEATHMATCH, true), (TEAMS, false)] {
        let mut arena = Plan::new(ROOM).with(|it| it.ruleset = mode).simulated(1);
        let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
        let info = UserInfo { seat: 0, name: "Bob".into(), colour: Some(Rgb(1, 2, 3)) };
        arena.session_mut(ann).restyle(info);
        arena.until("Bob is told", |arena| arena.names(bob) == ["Bob 2", "Bob"]);
        let colour = arena.session(bob).players()[&arena.id(ann)].profile.colour;
        assert_eq!(colour == Rgb(1, 2, 3), is_granted);
    }
}

#[test]
fn a_lone_player_can_pause_until_company_comes() {
    let mut arena = Plan::new(ROOM).link(SLOW_LINK).simulated(1);
    let ann = arena.join("Ann");
    arena.hold(ann, cub3d_sim::Input { turn: Angle(300), ..WALK });
    arena.session_mut(ann).request(Request::Pause(true));
    arena.until("it is paused", |arena| arena.session(ann).is_paused());
    let paused_at = arena.in_world(ann, |world| world.now());
    arena.run(600);
    assert_eq!(arena.in_world(ann, |world| world.now()), paused_at);
    arena.session_mut(ann).request(Request::Pause(false));
    arena.until("it goes on", |arena| arena.game(ann).latest().tick.0 > paused_at.0 + 60);
    assert_eq!(arena.session(ann).stats().corrections, 0);

    arena.session_mut(ann).request(Request::Pause(true));
    arena.until("it is paused", |arena| arena.session(ann).is_paused());
    let bob = arena.join("Bob");
    arena.session_mut(ann).request(Request::Pause(true));
    arena.run(60);
    assert!(!arena.session(ann).is_paused() && !arena.session(bob).is_paused());
}

#[test]
fn a_spectator_has_no_body_follows_a_ride_and_plays_when_left_alone() {
    let hall = "v_TYPE ELEVATOR\nv_MAP_PATH second.cub\n\n111111\n1E0E0v\n111111";
    let mut arena = Plan::new(hall).map("second.cub", ROOM).link(BAD_LINK).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    let (anns, bobs) = (arena.id(ann), arena.id(bob));
    arena.session_mut(ann).request(Request::Watch(bobs));
    arena.until("Ann watches Bob, who no longer sees her", |arena| {
        arena.session(ann).watching() == Some(bobs)
            && arena.game(ann).seat(0).is_none()
            && arena.interpolated(ann, bobs).is_some()
            && arena.interpolated(bob, anns).is_none()
    });
    arena.session_mut(bob).request(Request::Watch(anns));
    assert_eq!(arena.until_notified(bob), "That player cannot be watched now");

    arena.place(bob, 4.5, 1.5, Angle::EAST);
    arena.act(bob, USE, 1);
    arena.until_in(ann, "second.cub");
    arena.until("Ann sees Bob there", |arena| arena.interpolated(ann, bobs).is_some());
    assert_eq!(arena.game(ann).seat(0), None);
    arena.session_mut(bob).leave();
    arena.until("Ann has a body", |arena| arena.game(ann).seat(0).is_some());
}

#[test]
fn a_spectator_is_told_no_more_than_the_watched_player() {
    let cells = "1111111\n1E01W01\n1111111";
    let mut arena = Plan::new(cells).with(|it| it.ruleset = DEATHMATCH).simulated(1);
    let (ann, bob, eve) = (arena.join("Ann"), arena.join("Bob"), arena.join("Eve"));
    let (anns, bobs) = (arena.id(ann), arena.id(bob));
    arena.session_mut(eve).request(Request::Watch(anns));
    arena.run(60);
    assert!(arena.interpolated(eve, anns).is_some() && arena.interpolated(eve, bobs).is_none());
    arena.session_mut(eve).request(Request::Play);
    arena.until("Eve plays", |arena| arena.game(eve).seat(0).is_some());
}

#[test]
fn an_exit_brings_a_tally_of_the_level() {
    let vault = "INCLUDE assets/kit/kit.cub\nTITLE Vault\nv_TYPE ELEVATOR\nv_MAP_PATH second.cub\n
        1111111\n1$E$00v\n1111111";
    let mut arena = Plan::new(vault).map("second.cub", ROOM).simulated(1);
    let ann = arena.join("Ann");
    arena.act(ann, WALK, 130);
    arena.act(ann, USE, 1);
    let tally = arena.until_news(ann, |news| match news {
        News::Exit(tally) => Some(tally),
        _ => None,
    });
    assert_eq!((tally.map.as_str(), tally.seconds), ("Vault", 2));
    assert_eq!((tally.treasure.found, tally.treasure.of, tally.monsters.of), (1, 2, 0));
}

#[test]
fn the_news_of_a_death_names_the_monster() {
    let mut arena = Plan::new("INCLUDE assets/kit/kit.cub\n\n11111\n1E0b1\n11111").simulated(1);
    let ann = arena.join("Ann");
    arena.act(ann, FIRE, 1);
    let cause = arena.until_news(ann, |news| match news {
        News::Kill { killer, culprit, .. } => Some((killer, culprit)),
        _ => None,
    });
    assert_eq!(cause, (None, Some("Biter".into())));
}
