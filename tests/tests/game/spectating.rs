//! Watching must give a player nothing that playing would not.

use cub3d_host::Elevators;
use cub3d_protocol::Request;
use cub3d_sim::Angle;
use cub3d_tests::*;

const REFUSAL: &str = "You cannot watch while you are dead, or have just been hurt";

/// Ann has shot Bob once, away from any spawn.
fn after_a_hit(mode: Ruleset) -> (Arena, Player, Player) {
    let mut arena = Plan::new(crate::ROOM).with(|it| it.ruleset = mode).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.place(ann, 3.5, 2.5, Angle::EAST);
    arena.place(bob, 5.5, 2.5, Angle::NORTH);
    // Ann shoots at where she sees him, which is a little in the past.
    arena.run(30);
    arena.act(ann, FIRE, 1);
    arena.until("Bob is hurt", |arena| arena.me(bob).health < 100);
    (arena, ann, bob)
}

fn ask_to_watch(arena: &mut Arena, spectator: Player, followed: Player) {
    let followed = arena.id(followed);
    arena.session_mut(spectator).request(Request::Watch(followed));
}

fn watch_when_calm(arena: &mut Arena, spectator: Player, followed: Player) {
    arena.run(300);
    ask_to_watch(arena, spectator, followed);
    arena.until("the body has gone", |arena| arena.game(spectator).latest().seats[0].is_none());
}

fn play(arena: &mut Arena, player: Player) {
    arena.session_mut(player).request(Request::Play);
    arena.until("the body is back", |arena| arena.game(player).latest().seats[0].is_some());
}

#[test]
fn among_rivals_watching_is_no_escape_from_a_fight() {
    for mode in [DEATHMATCH, TEAMS] {
        let (mut arena, ann, bob) = after_a_hit(mode);
        // In teams, the fourth to join is on Bob's side.
        let [_, mate] = ["Cy", "Di"].map(|name| arena.join(name));
        ask_to_watch(&mut arena, bob, mate);
        assert_eq!(arena.until_notified(bob), REFUSAL);

        let (stood, health) = (arena.me(bob).body, arena.me(bob).health);
        watch_when_calm(&mut arena, bob, mate);
        play(&mut arena, bob);
        assert_eq!((arena.me(bob).body, arena.me(bob).health), (stood, health));
        arena.run(30);
        arena.act(ann, FIRE, 1);
        arena.run(10);
        assert!(arena.me(bob).health < health, "he came back protected");
    }
}

#[test]
fn among_rivals_watching_is_no_way_back_to_life() {
    let (mut arena, ann, bob) = after_a_hit(DEATHMATCH);
    arena.until("Bob is dead", |arena| {
        arena.run(60);
        arena.act(ann, FIRE, 1);
        arena.me(bob).health == 0
    });
    arena.run(600);
    ask_to_watch(&mut arena, bob, ann);
    assert_eq!(arena.until_notified(bob), REFUSAL);
}

#[test]
fn a_spectator_carries_nothing_into_the_next_round() {
    let (mut arena, ann, bob) = after_a_hit(DEATHMATCH);
    let stood = arena.me(bob).body;
    watch_when_calm(&mut arena, bob, ann);
    arena.command("restart").unwrap();
    play(&mut arena, bob);
    assert_eq!(arena.me(bob).health, 100);
    assert_ne!(arena.me(bob).body.position, stood.position);
}

#[test]
fn a_spectators_place_does_not_follow_them_to_another_map() {
    let hall = "v_TYPE ELEVATOR\nv_MAP_PATH second.cub\n\n1111111\n1E0000v\n1E00001\n1111111";
    let plan = Plan::new(hall).map("second.cub", crate::ROOM);
    let mut arena =
        plan.with(|it| (it.ruleset, it.elevators) = (DEATHMATCH, Elevators::Everyone)).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.place(bob, 3.5, 2.5, Angle::NORTH);
    let stood = arena.me(bob).body;
    watch_when_calm(&mut arena, bob, ann);
    arena.place(ann, 5.5, 1.5, Angle::EAST);
    arena.act(ann, USE, 1);
    arena.until_in(bob, "second.cub");
    play(&mut arena, bob);
    assert_ne!(arena.me(bob).body.position, stood.position);
}

#[test]
fn in_teams_only_a_team_mate_is_watched() {
    let mut arena = Plan::new(crate::ROOM).with(|it| it.ruleset = TEAMS).simulated(1);
    let [ann, bob, mate] = ["Ann", "Bob", "Cy"].map(|name| arena.join(name));
    ask_to_watch(&mut arena, ann, bob);
    assert_eq!(arena.until_notified(ann), "You can watch only a team-mate who is playing");
    watch_when_calm(&mut arena, ann, mate);
    arena.session_mut(mate).leave();
    arena.until("she plays again, and is not moved on to Bob", |arena| {
        arena.session(ann).watching().is_none()
    });
}
