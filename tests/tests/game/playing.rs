use cub3d_core::Usable;
use cub3d_protocol::{Activity, Cheat, Entity, EventKind, Request, Tally};
use cub3d_sim::{Angle, Cell};
use cub3d_tests::*;

/// A door, and behind it a guard who does not fight back and leaves 100 points.
const GUARDED: &str = "
    INCLUDE assets/kit/kit.cub
    A_TYPE DOOR
    A_DIRECTION WEST
    A_DOOR_SPRITE assets/art/walls/vent.bmp
    A_TARGETABLE TRUE
    M_TYPE CHARACTER
    M_STILL_SPRITE assets/art/walls/vent.bmp
    M_TARGETABLE TRUE
    M_MAX_HEALTH 1
    M_DROP_ITEMS TRUE
    M_DROP /

    11111111
    1E0A0M01
    1E011111
    11111111";

fn is_open(arena: &Arena, player: Player) -> bool {
    arena.game(player).openings().map(|it| (it.cell, it.openness)).eq([(Cell::new(3, 1), 1.0)])
}

/// Whether the player knows of a corpse, and of a drop.
fn remains(arena: &Arena, player: Player) -> (bool, bool) {
    let entities = || arena.game(player).interpolated_entities().map(|seen| seen.entity);
    (
        entities().any(|it| matches!(it, Entity::Character(it) if it.activity == Activity::Dead)),
        entities().any(|it| matches!(it, Entity::Drop(_))),
    )
}

#[test]
fn one_player_opens_a_door_and_another_sees_it_open() {
    let mut arena = Plan::new(GUARDED).quic();
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    assert_eq!(arena.game(ann).usable(0), Some(Usable::Door { open: false }));
    arena.act(ann, USE, 1);
    arena.until("both see it open", |arena| is_open(arena, ann) && is_open(arena, bob));
    for player in [ann, bob] {
        let heard = arena
            .cues(player)
            .into_iter()
            .filter(|cue| matches!(cue.what, EventKind::DoorOpening(_)));
        assert_eq!(heard.count(), 1);
    }
}

#[test]
fn a_kill_leaves_its_drop_and_a_late_joiner_sees_the_world_as_it_is() {
    let mut arena = Plan::new(GUARDED).quic();
    let ann = arena.join("Ann");
    arena.act(ann, USE, 1);
    arena.until("the door is open", |arena| is_open(arena, ann));
    assert_eq!(remains(&arena, ann), (false, false));
    arena.act(ann, FIRE, 1);
    arena.until("Ann sees the remains", |arena| remains(arena, ann) == (true, true));

    let bob = arena.join("Bob");
    arena.place(bob, 2.5, 1.5, Angle::EAST);
    arena.until("Bob sees them too", |arena| {
        remains(arena, bob) == (true, true) && is_open(arena, bob)
    });
    arena.act(bob, WALK, 50);
    assert_eq!(arena.me(bob).score, 100);
    arena.until("the scoreboard shows both", |arena| {
        let tallies = arena.session(ann).players().values().map(|player| player.tally);
        tallies
            .map(|Tally { kills, deaths, score, .. }| [kills, deaths, score])
            .eq([[1, 0, 0], [0, 0, 100]])
    });
    assert_eq!(remains(&arena, ann), (true, false));
}

#[test]
fn a_deathmatch_counts_kills_and_the_dead_come_back() {
    let mut arena = Plan::new("111111\n1E00W1\n111111").with(|it| it.ruleset = DEATHMATCH).quic();
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    let mut trigger = false;
    arena.drive(ann, move |_, _| {
        trigger = !trigger;
        cub3d_sim::Input { trigger, ..IDLE }
    });
    arena.until("Bob is dead", |arena| arena.me(bob).is_dead());
    arena.hold(ann, IDLE);
    arena.hold(bob, FIRE);
    arena.until("Bob is back", |arena| arena.me(bob).health == 100);
    let tallies: Vec<_> =
        arena.session(bob).players().values().map(|it| (it.tally.kills, it.tally.deaths)).collect();
    assert_eq!(tallies, [(1, 0), (0, 1)]);
}

#[test]
fn only_the_owner_may_cheat_and_only_when_alone() {
    let key = cub3d_transport::Identity::throwaway();
    let mut arena =
        Plan::new(crate::ROOM).with(|it| it.owner = Some(key.fingerprint())).simulated(1);
    let cheat = Request::Cheat { seat: 0, cheat: Cheat::Ghost };
    let bob = arena.join("Bob");
    let ann = arena.connect_as(
        key,
        cub3d_core::Login::named("Ann"),
        cub3d_core::AssetCache::levels_only(),
    );
    for player in [bob, arena.until_playing(ann)] {
        arena.session_mut(player).request(cheat);
        assert!(arena.until_notified(player).contains("alone on their own server"));
    }
    arena.session_mut(bob).leave();
    arena.until("Ann is alone", |arena| arena.names(ann) == ["Ann"]);
    arena.session_mut(ann).request(cheat);
    assert_eq!(arena.until_notified(ann), "Passing through walls is on");
    arena.until("Ann is a ghost", |arena| arena.me(ann).ghost);
    for said in ["Invincibility is on", "Invincibility is off"] {
        arena.session_mut(ann).request(Request::Cheat { seat: 0, cheat: Cheat::Invincible });
        assert_eq!(arena.until_notified(ann), said);
    }
}
