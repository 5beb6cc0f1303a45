//! Things that happen to a host while it is in the middle of something else.

use crate::ROOM;
use cub3d_core::{AssetCache, Login};
use cub3d_host::Origin;
use cub3d_protocol::level::Placement;
use cub3d_protocol::{ClientMessage, Hash, Packet, Request};
use cub3d_tests::*;
use cub3d_transport::Identity;
use cub3d_world::{Setup, World};
use std::sync::Arc;

#[test]
fn a_paused_player_enters_a_new_level_and_is_paused_there() {
    let mut arena = Plan::new(ROOM).map("second.cub", ROOM).link(BAD_LINK).simulated(1);
    let ann = arena.join("Ann");
    arena.session_mut(ann).request(Request::Pause(true));
    arena.until("it is paused", |arena| arena.session(ann).is_paused());
    arena.command(&format!("map {}", arena.folder().join("second.cub").display())).unwrap();
    arena.until_in(ann, "second.cub");
    arena.until("it is paused again", |arena| arena.session(ann).is_paused());
}

#[test]
fn a_ban_reaches_a_connection_that_waits_to_be_let_in() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let eve = arena.join("Eve");
    // The second waits while the server finds out whether the first has crashed.
    arena.set_clock_rate(eve, 0.0);
    let again =
        arena.connect_as(arena.identity(eve), Login::named("Eve"), AssetCache::levels_only());
    arena.run(20);
    arena.command("ban Eve").unwrap();
    assert_eq!(arena.until_ended(again), "you are banned from this server");
}

#[test]
fn a_command_given_on_joining_may_dismiss_the_next_in_the_lobby() {
    let admin = Identity::throwaway();
    let mut arena = Plan::new(ROOM).with(|it| it.admins = vec![admin.fingerprint()]).simulated(1);
    let ann = arena.connect_as(admin, Login::named("Ann"), AssetCache::levels_only());
    arena.with_host(|host| host.connect(Hash::of(b"bot"), Origin::Bot));
    arena.tamper(ann, |packet| match &packet {
        Packet::Reliable(bytes)
            if matches!(ClientMessage::decode(bytes), Ok(ClientMessage::Join { .. })) =>
        {
            let command = ClientMessage::Say { seat: 0, text: "/bots 0".into() };
            vec![packet, Packet::Reliable(command.encode())]
        }
        _ => vec![packet],
    });
    arena.until_playing(ann);
    assert_eq!(arena.with_host(|host| host.status().refusals), 1);
}

/// The rules will panic on looking up an item in these players' hands, as when they leave.
pub fn sabotage(arena: &mut Arena, players: &[Player]) {
    let ids: Vec<_> = players.iter().map(|player| arena.id(*player)).collect();
    let state = arena.me(players[0]);
    arena.in_world(players[0], move |world| {
        let mut level = (**world.level()).clone();
        level.items.clear();
        let cell = state.body.position.cell();
        *world = World::new(Setup {
            level: Arc::new(level),
            spawns: vec![Placement { kind: state.kind, cell, yaw: state.body.yaw }],
            placements: Vec::new(),
            wiring: Default::default(),
            ruleset: COOP,
            difficulty: Default::default(),
            seed: 0,
        });
        ids.into_iter().for_each(|id| assert!(world.join(id, None, None)));
    });
}

#[test]
fn a_panic_as_a_player_leaves_ends_the_world_and_leaves_no_trace_of_them() {
    for is_kicked in [true, false] {
        let mut arena = Plan::new(ROOM).simulated(1);
        let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
        sabotage(&mut arena, &[ann, bob]);
        match is_kicked {
            true => assert_eq!(arena.command("kick Bob").unwrap(), "kicked Bob"),
            false => arena.session_mut(bob).leave(),
        }
        assert!(arena.until_notified(ann).starts_with("first.cub has ended"));
        arena.until("Bob has gone", |arena| arena.names(ann) == ["Ann"]);
        arena.until_playing(ann);
    }
}
