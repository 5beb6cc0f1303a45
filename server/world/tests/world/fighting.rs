//! An enemy with a player in sight.

use crate::scenario::*;

fn with_seed(seed: u64, keys: &str, rows: &str) -> Scenario {
    Scenario::of(Setup { seed, ..setup(COOP, keys, &walled(rows)) })
}

#[test]
fn an_enemy_cries_on_sight_and_shoots_no_sooner_than_500_ms_later() {
    let keys = "Y_TYPE ITEM, Y_USE_DELAY 0.1, e_0_INVENTORY Y, e_1_INVENTORY G";
    let reaction = |seed| {
        let mut game = with_seed(seed, keys, "e0W");
        game.run(400);
        let cries = game.uses_of('Y');
        assert!(cries.len() == 1 && cries[0] <= 6, "{cries:?}");
        game.uses_of('G')[0] - cries[0]
    };
    assert_eq!((0..60).map(reaction).min(), Some(30));
}

#[test]
fn a_ready_enemy_attacks_with_a_5_percent_chance_in_each_tick() {
    let mut game = Scenario::new("MAX_HEALTH 9000", "e0W");
    game.run(50_000);
    let shots = game.uses_of('G');
    let waits: Vec<u32> = shots.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(waits.iter().min(), Some(&31));
    assert_near(f64::from(waits.iter().sum::<u32>()) / waits.len() as f64, 30.0 + 20.0, 2.0);
    assert_eq!(game.health(P1), 9000 - shots.len() as u32);
}

#[test]
fn an_enemy_spends_ammunition() {
    let mut game = Scenario::new("G_AMMO_USAGE 1, e_AMMO 3", "e0W");
    game.run(1_000);
    assert_eq!(game.health(P1), 97);
}

#[test]
fn an_enemy_sprints_up_to_a_cell_and_a_half_beyond_its_proximity() {
    let mut game = Scenario::new("e_OPTIMAL_PROXIMITY 3", "e000000000W");
    game.run(10);
    let before = game.range();
    game.run(15);
    assert_near(before - game.range(), 1.0, 0.001);
    game.run(600);
    assert_near(game.range(), 4.47, 0.04);
}

#[test]
fn an_enemy_walks_back_to_a_cell_and_a_half_within_its_proximity() {
    let mut game = Scenario::new("e_OPTIMAL_PROXIMITY 5", "00000eW");
    game.run(10);
    let before = game.range();
    game.run(15);
    assert_near(game.range() - before, 4.0 / 1.5 / 4.0, 0.001);
    game.run(600);
    assert_near(game.range(), 3.53, 0.03);
}

#[test]
fn an_enemy_with_a_short_weapon_comes_within_its_range_before_it_attacks() {
    let mut game = Scenario::new("e_OPTIMAL_PROXIMITY 5, G_RANGE 0.8", "e000000000W");
    assert!(game.run_until(600, |game| !game.uses_of('G').is_empty()));
    assert!(game.range() <= 0.8 && game.health(P1) == 99);
}

#[test]
fn an_enemy_that_stands_its_ground_sidesteps_every_2500_ms() {
    let mut game = Scenario::new("e_OPTIMAL_PROXIMITY 2, G_USE_DELAY 0, G_DAMAGE 0", "000 e0W 000");
    let mut steps = Vec::new();
    for _ in 0..3_000 {
        let before = game.monster().body.position;
        game.run(1);
        steps.extend((game.monster().body.position != before).then_some(game.now()));
    }
    // An attack can put one off by a tick.
    assert_eq!(steps.windows(2).map(|pair| pair[1] - pair[0]).min(), Some(150));
    assert_eq!(steps.len(), 19);
}

#[test]
fn enemies_neither_hurt_nor_hide_players_from_each_other() {
    let mut game = Scenario::new("e_OPTIMAL_PROXIMITY 3", "e0t0W");
    game.run(300);
    assert!(game.health(P1) < 100);
    assert_eq!(when!(game, EventKind::Hurt(_)).len() as u32, 100 - game.health(P1));
}

#[test]
fn an_enemy_turns_on_whoever_hits_it() {
    let rows = format!("E{}e0W", floor(15));
    let mut game = Scenario::new("e_OPTIMAL_PROXIMITY 2", &rows);
    game.run(20);
    assert_eq!(game.monster().body.yaw, Angle::EAST);
    game.press(P1, FIRE);
    assert_eq!(game.monster().body.yaw, Angle::WEST);
}

#[test]
fn an_enemy_leaves_the_dead_and_the_absent_alone() {
    let mut game = Scenario::in_mode(DEATHMATCH, "G_DAMAGE 100", "e0WW");
    game.world.set_absent(P2, true);
    game.run(1_000);
    assert_eq!((game.uses_of('G').len(), game.health(P1), game.health(P2)), (1, 0, 100));
}

#[test]
fn an_enemy_sprints_at_its_own_speed() {
    let mut game = Scenario::new("e_SPEED 5.2", "e000000000W");
    game.run(10);
    let before = game.range();
    game.run(15);
    assert_near(before - game.range(), 5.2 / 4.0, 0.001);
}
