use crate::scenario::*;

/// A tenth of a cell in each tick.
const BOLT: &str = "P_PROJECTILE_SPEED 6";

fn fired(keys: &str, rows: &str) -> Scenario {
    let mut game = Scenario::in_mode(DEATHMATCH, &format!("{BOLT}, {keys}"), rows);
    game.press(P1, FIRE);
    game
}

fn projectiles(entities: impl IntoIterator<Item = (EntityId, Entity)>) -> Vec<f64> {
    let x = |(_, entity)| match entity {
        Entity::Projectile(it) => Some(it.body.position.x.cells()),
        _ => None,
    };
    entities.into_iter().filter_map(x).collect()
}

#[test]
fn a_projectile_takes_time_to_arrive_hits_once_and_is_gone() {
    let mut game = fired("", "E0000W");
    game.run(70);
    assert_eq!((when!(game, EventKind::Landed(_)), game.health(P2)), (vec![48], 70));
    assert_eq!(game.ticks_of(|it| it == EventKind::Struck { from: Angle::WEST }), [48]);
    assert_eq!(when!(game, EventKind::Hit { .. }), [48]);
    assert!(projectiles(game.world.entities()).is_empty());
}

#[test]
fn a_step_aside_dodges_it_and_it_ends_at_the_wall() {
    let mut game = fired("", "E0000W0 0000000");
    game.run(38);
    game.hold(P2, Input { strafe: -Input::FULL, ..STAND }, 5);
    assert!(game.run_until(60, |game| !when!(game, EventKind::Landed(_)).is_empty()));
    assert_eq!(game.health(P2), 100);
    assert_near(projectiles(game.world.entities())[0], 7.98, 0.021);
}

#[test]
fn shut_doors_glass_and_its_range_stop_even_the_fastest() {
    let health = |keys, rows| {
        let mut game =
            Scenario::in_mode(DEATHMATCH, &format!("P_PROJECTILE_SPEED 30, {keys}"), rows);
        game.press(P1, FIRE);
        game.run(60);
        game.health(P2)
    };
    assert_eq!([health("", "E0DW"), health("", "E0gW"), health("P_RANGE 2.5", "E00W")], [100; 3]);
    assert_eq!(health("P_RANGE 3", "E0cW"), 70);
}

#[test]
fn it_outlasts_its_shooter_but_not_a_restart() {
    let mut game = fired("P_DAMAGE 100", "E0000W");
    let by = game.seat(P1).kind;
    game.world.leave(P1);
    game.run(60);
    assert_eq!(
        game.outcomes,
        [Outcome::Killed { killer: Some(P1), by, weapon: Some(game.item('P')), victim: Some(P2) }]
    );

    let mut game = fired("", "E0000W");
    game.world.restart();
    game.run(60);
    assert_eq!(when!(game, EventKind::Landed(_)), NEVER);
}

#[test]
fn a_monsters_passes_through_other_monsters() {
    let mut game = Scenario::new("G_PROJECTILE_SPEED 6, e_OPTIMAL_PROXIMITY 3", "e0t0W");
    game.run(300);
    assert!(game.health(P1) < 100);
    assert_eq!(when!(game, EventKind::Hurt(_)).len() as u32, 100 - game.health(P1));
}

#[test]
fn only_one_who_could_see_it_is_told_of_it() {
    let mut game = fired("", "E0000W1W");
    let counts = [P2, P3].map(|player| {
        let perceived = game.world.perceive(&[player]);
        projectiles(perceived.into_iter().map(|sample| (sample.id, sample.entity))).len()
    });
    assert_eq!(counts, [1, 0]);
}

#[test]
fn a_world_holds_a_limited_number() {
    let keys = "P_PROJECTILE_SPEED 1, P_PELLETS 32, P_USE_DELAY 0, AMMO 999";
    let mut game = Scenario::new(keys, "E0000");
    game.hold(P1, FIRE, 60);
    assert_eq!(projectiles(game.world.entities()).len(), cub3d_protocol::limits::MAX_PROJECTILES);
}
