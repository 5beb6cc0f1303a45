use crate::scenario::*;

/// `k` holds the key `R`, which opens `D`.
const LOCK: &str = "R_TYPE KEY, D_KEY R, k_TYPE DROP, k_ITEM R";

fn has_key(game: &Scenario, player: PlayerId) -> bool {
    game.seat(player).keys.has(game.item('R'))
}

#[test]
fn a_locked_door_names_its_key_and_opens_once_that_is_found() {
    let mut game = Scenario::new(LOCK, "kED0");
    game.press(P1, ACTION);
    assert_eq!(game.ticks_of(|it| it == EventKind::Locked(game.item('R'))), [1]);
    assert!(!game.door().opening);
    game.put(P1, 1.5, 1.5, 0.0);
    game.press(P1, STAND);
    game.press(P1, ACTION);
    assert!(game.door().opening && game.drops().is_empty());
    assert_eq!(game.inventory(P1), "PK");
}

#[test]
fn another_key_does_not_open_it() {
    let mut game = Scenario::new(&format!("{LOCK}, B_TYPE KEY, b_TYPE DROP, b_ITEM B"), "EbD0");
    game.hold(P1, WALK, 20);
    game.press(P1, ACTION);
    assert!(game.seat(P1).keys.has(game.item('B')) && !game.door().opening);
}

#[test]
fn a_key_outlasts_its_finder_and_serves_the_dead_and_the_late() {
    let mut game = Scenario::new(&format!("{LOCK}, FRIENDLY_FIRE TRUE, P_DAMAGE 100"), "Ek0W0D0");
    game.hold(P1, WALK, 15);
    assert_eq!(when!(game, EventKind::Stored(_)).len(), 2, "both are told");
    game.press(P1, FIRE);
    assert!(game.seat(P2).is_dead() && game.world.join(P3, None, None));
    game.world.leave(P1);
    game.hold(P2, FIRE, 125);
    assert!(!game.seat(P2).is_dead() && has_key(&game, P2) && has_key(&game, P3));
}

#[test]
fn a_key_stays_behind_in_its_map_and_a_restart_puts_it_back() {
    let [mut game, mut next] = [0, 1].map(|_| Scenario::new(LOCK, "EkD0"));
    game.hold(P1, WALK, 15);
    let carried = game.world.leave(P1);
    assert!(next.world.join(P2, None, carried.as_ref()) && !has_key(&next, P2));
    assert!(game.world.join(P1, None, None) && has_key(&game, P1));
    game.world.restart();
    assert!(!has_key(&game, P1) && game.drops().len() == 1);
}

#[test]
fn a_monster_can_hold_the_key_and_one_that_would_fall_out_of_reach_is_handed_over() {
    let boss = format!("{LOCK}, P_DAMAGE 100, t_DROP_ITEMS TRUE, t_DROP k");
    let mut game = Scenario::new(&boss, "E0tD0");
    game.press(P1, FIRE);
    assert!(!has_key(&game, P1));
    game.hold(P1, WALK, 30);
    assert!(has_key(&game, P1));

    let wraith = format!("{boss}, t_HARD FALSE, t_CONTROLLER AI_DUMB");
    let mut game = Scenario::new(&wraith, "E000c0tD0");
    assert!(game.run_until(100, |game| game.monster().body.position.x.cells() < 5.55));
    game.press(P1, FIRE);
    assert!(has_key(&game, P1) && game.drops().is_empty());
}

#[test]
fn neither_monsters_nor_new_players_get_through_a_locked_door() {
    let mut game = Scenario::new(LOCK, "ED0e");
    game.hold(P1, Input { select: Some(1), ..FIRE }, 600);
    assert!(game.world.join(P2, None, None));
    assert_eq!((game.door(), game.x(P2)), (Door::default(), 1.5));
}

#[test]
fn outside_co_op_everybody_has_every_key() {
    let mut game = Scenario::in_mode(DEATHMATCH, LOCK, "ED0k");
    game.press(P1, ACTION);
    assert!(game.door().opening && game.drops().is_empty());
}
