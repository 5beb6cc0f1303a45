//! Survival.

use crate::scenario::*;
use cub3d_protocol::{Objective, Wave};

const MINUTE: u32 = 60 * 60;
/// One shot kills anything, and there is always another.
const ARMED: &str = "P_DAMAGE 9999, AMMO 9999";

fn wave(game: &Scenario) -> Wave {
    let Objective::Wave(wave) = game.world.objective() else { panic!("there are no waves") };
    wave
}

fn is_break(game: &Scenario) -> bool {
    wave(game).starts_in_seconds.is_some()
}

fn living(game: &Scenario) -> Vec<Point> {
    let living = game.monsters().into_iter().filter(|it| it.activity != Activity::Dead);
    living.map(|it| it.body.position).collect()
}

/// P1 stands at the west end of a corridor, and shoots all that comes. Gives the wave's size.
fn hold_out(game: &mut Scenario) -> u32 {
    assert!(game.run_until(MINUTE, |game| !is_break(game)));
    let size = wave(game).monsters_left;
    for _ in 0..MINUTE {
        game.press(P1, FIRE);
        if is_break(game) {
            return size;
        }
    }
    panic!("{:?} never ended", wave(game));
}

#[test]
fn waves_grow_with_their_number_and_with_the_players_and_give_score() {
    for (spawns, sizes) in [("E00", [4, 6, 8]), ("EEE", [8, 12, 16])] {
        let mut game = Scenario::in_mode(SURVIVAL, ARMED, &format!("{spawns}{}", floor(20)));
        assert_eq!(sizes.map(|_| hold_out(&mut game)), sizes);
        let Wave { number, starts_in_seconds, score, .. } = wave(&game);
        assert_eq!((number, starts_in_seconds), (4, Some(12)));
        assert!(game.seat(P1).score >= 180 && score == game.seat(P1).score + 600, "{score}");
    }
}

#[test]
fn monsters_arrive_far_off_and_out_of_sight_and_come_looking() {
    let rows = "E000000000000000 0111111111111111 0000000000000000 1111111111111111";
    let mut game = Scenario::in_mode(SURVIVAL, "", rows);
    assert!(game.run_until(MINUTE, |game| !living(game).is_empty()));
    assert!(living(&game).iter().all(|it| it.cell().y == 3 && it.cell().x >= 9));
    assert!(game.run_until(10 * 60, |game| game.health(P1) < 100));
}

#[test]
fn the_dead_wait_for_the_break_and_come_back_with_it() {
    let keys = format!("{ARMED}, FRIENDLY_FIRE TRUE");
    let mut game = Scenario::in_mode(SURVIVAL, &keys, &format!("EW{}", floor(20)));
    assert!(game.run_until(MINUTE, |game| !is_break(game)));
    game.press(P1, FIRE);
    game.hold(P2, FIRE, 130);
    assert!(game.seat(P2).is_dead() && !game.seat(P2).can_respawn);
    hold_out(&mut game);
    assert_eq!(game.health(P2), 100);
}

#[test]
fn each_break_lays_out_supplies_in_place_of_the_last() {
    let mut game = Scenario::in_mode(SURVIVAL, ARMED, &format!("E{}", floor(20)));
    let supplies = |game: &Scenario| {
        let near = game.drops().into_iter().filter(|it| it.position.cell().x <= 6);
        let name = |it: Pickup| game.world.level().item(it.item.unwrap()).name.clone().unwrap();
        let mut names: Vec<_> = near.map(name).collect();
        names.sort();
        names.join(", ")
    };
    game.run(1);
    let first = "Ammunition, Ammunition, Armour, Medkit, Medkit, Scatter gun";
    assert_eq!(supplies(&game), first);
    hold_out(&mut game);
    assert_eq!(supplies(&game), first);
}

#[test]
fn those_who_do_nothing_are_overrun_once_in_any_room_and_a_restart_starts_again() {
    for rows in ["E", "E0", "E00 000 00W", "E0D000000000000000", "E0g000"] {
        let mut game = Scenario::in_mode(SURVIVAL, "", rows);
        game.run(2 * MINUTE);
        let ends = game.outcomes.iter().filter(|it| **it == Outcome::Overrun);
        assert_eq!(ends.count(), 1, "{rows}");
        game.world.restart();
        assert!(is_break(&game) && wave(&game).number == 1 && game.monsters().is_empty());
    }
}

#[test]
fn a_wave_that_nobody_fights_is_followed_by_the_next() {
    let mut game = Scenario::in_mode(SURVIVAL, "", "E000");
    game.world.cheat(P1, Cheat::Invincible);
    game.run(MINUTE);
    assert_eq!((wave(&game).number, wave(&game).monsters_left), (2, 10));
}

#[test]
fn monsters_that_cannot_reach_anybody_arrive_anew_where_they_can() {
    let mut game = Scenario::in_mode(SURVIVAL, "", &format!("E{0}1{0}", floor(12)));
    assert!(game.run_until(MINUTE, |game| !living(game).is_empty()));
    game.put(P1, 26.5, 1.5, 0.0);
    game.world.cheat(P1, Cheat::Invincible);
    game.run(25 * 60);
    assert!(living(&game).iter().all(|it| it.cell().x > 14), "{:?}", living(&game));
    assert_eq!(wave(&game).monsters_left, 4);
}

#[test]
fn waves_wait_for_the_absent_and_start_again_for_a_newcomer_to_an_empty_map() {
    let mut game = Scenario::in_mode(SURVIVAL, ARMED, &format!("E{}", floor(20)));
    hold_out(&mut game);
    game.world.set_absent(P1, true);
    game.run(MINUTE);
    assert!(is_break(&game) && wave(&game).number == 2);
    game.world.leave(P1);
    game.world.join(P2, None, None);
    assert_eq!((wave(&game).number, wave(&game).score), (1, 0));
}
