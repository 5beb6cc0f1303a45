use crate::scenario::*;

const DEADLY: &str = "FRIENDLY_FIRE TRUE, P_DAMAGE 100, G_DAMAGE 100";

/// P2 has fired once, and died on the last tick.
fn after_a_kill(mode: Ruleset) -> Scenario {
    let mut game = Scenario::in_mode(mode, DEADLY, "E00E");
    game.tick(&[(P2, FIRE), (P1, FIRE)]);
    assert_eq!(
        game.outcomes,
        [Outcome::Killed {
            killer: Some(P1),
            by: game.seat(P1).kind,
            weapon: Some(game.item('P')),
            victim: Some(P2)
        }]
    );
    game
}

#[test]
fn the_dead_do_not_move_turn_or_act() {
    let mut game = after_a_kill(DEATHMATCH);
    let corpse = game.seat(P2);
    let all = Input { turn: Angle(99), trigger: true, drop: true, select: Some(1), ..SPRINT };
    game.hold(P2, all, 100);
    assert_eq!(game.seat(P2), corpse);
}

#[test]
fn after_two_seconds_the_trigger_respawns_with_the_starting_kit() {
    for mode in [COOP, DEATHMATCH, TEAMS] {
        let mut game = after_a_kill(mode);
        let corpse = game.seat(P2);
        game.hold(P2, FIRE, 119);
        assert!(game.seat(P2).is_dead() && !game.seat(P2).can_respawn);
        game.press(P2, WALK);
        assert!(game.seat(P2).is_dead() && game.seat(P2).can_respawn);
        game.press(P2, FIRE);
        let reborn = game.seat(P2);
        assert_eq!((reborn.health, reborn.hands.ammo, reborn.can_respawn), (100, 20, false));
        assert_ne!(reborn.entity.generation, corpse.entity.generation);
        assert_eq!(game.world.entity(corpse.entity), None);
    }
}

#[test]
fn a_team_mate_within_reach_revives_at_half_health() {
    let mut game = after_a_kill(COOP);
    let corpse = game.seat(P2);
    game.put(P1, 3.29, 1.5, 0.0);
    game.press(P1, ACTION);
    assert!(!game.seat(P1).can_revive && game.seat(P2).is_dead());
    game.put(P1, 3.31, 1.5, 0.0);
    assert!(game.seat(P1).can_revive);
    game.press(P1, ACTION);
    assert_eq!(game.seat(P2), SeatState { health: 50, ..corpse });
}

#[test]
fn nobody_is_revived_outside_co_op_or_through_a_wall() {
    let mut game = Scenario::in_mode(TEAMS, DEADLY, "E0NW");
    game.put(P1, 3.9, 1.5, 0.0);
    game.press(P1, FIRE);
    assert!(game.seat(P3).is_dead() && !game.seat(P1).can_revive);

    let mut game = Scenario::new(DEADLY, "E1 W0");
    game.put(P2, 2.4, 2.3, 0.0);
    game.put(P1, 1.5, 2.3, 0.0);
    game.press(P1, FIRE);
    assert!(game.seat(P1).can_revive);
    game.put(P1, 1.7, 1.5, 0.0);
    assert!(!game.seat(P1).can_revive);
}

#[test]
fn alone_in_co_op_the_game_is_lost_two_seconds_after_death() {
    let mut game = Scenario::new(DEADLY, "e000W");
    assert!(game.run_until(300, |game| game.seat(P1).is_dead()));
    assert_eq!(
        game.outcomes,
        [Outcome::Killed {
            killer: None,
            by: game.monster().kind,
            weapon: Some(game.item('G')),
            victim: Some(P1)
        }]
    );
    game.hold(P1, FIRE, 119);
    assert!(game.seat(P1).is_dead() && !game.seat(P1).can_respawn);
    assert!(!game.outcomes.contains(&Outcome::Lost));
    game.run(1);
    assert_eq!(game.outcomes.last(), Some(&Outcome::Lost));
}

#[test]
fn an_absent_player_is_no_company() {
    let mut game = after_a_kill(COOP);
    game.world.set_absent(P1, true);
    game.run(120);
    assert_eq!(game.outcomes.last(), Some(&Outcome::Lost));
}

#[test]
fn a_restart_puts_everything_back_in_a_new_generation_and_time_goes_on() {
    let coin = "$_TYPE DROP, $_ITEM C, $_AUTO_USE TRUE, C_TYPE COLLECTIBLE, C_SCORE 5";
    let mut game = Scenario::new(&format!("{DEADLY}, {coin}"), "E$tD0");
    let (before, seat): (Vec<_>, _) = (game.world.entities().collect(), game.seat(P1));
    game.hold(P1, Input { trigger: true, ..WALK }, 20);
    game.press(P1, Input { drop: true, ..ACTION });
    game.world.cheat(P1, Cheat::Ghost);
    assert!(game.door().opening && game.seat(P1).score == 5);
    game.world.restart();

    let after: Vec<_> = game.world.entities().collect();
    assert_eq!((after.len(), after[0], game.now()), (before.len(), before[0], 21));
    for (old, new) in before.iter().zip(&after).skip(1) {
        assert!(old.0 != new.0 && old.1 == new.1, "{old:?} became {new:?}");
    }
    let now = game.seat(P1);
    assert_eq!((now.score, now.cheated, now.hands.slots), (0, false, seat.hands.slots));
}

#[test]
fn the_press_that_respawns_fires_nothing_however_long_it_lasts() {
    let mut game = after_a_kill(DEATHMATCH);
    game.hold(P2, FIRE, 150);
    let Some(Entity::Character(figure)) = game.world.entity(game.seat(P2).entity) else { panic!() };
    assert_eq!((game.health(P2), game.seat(P2).hands.ammo, figure.protected), (100, 20, true));
    game.press(P2, STAND);
    game.press(P2, FIRE);
    assert_eq!(game.seat(P2).hands.ammo, 19);
}
