//! Phases, large bodies, and enemies that grow with the party.

use crate::scenario::*;

const BOSS: &str = "e_PHASES 3, e_MAX_HEALTH 270, e_OPTIMAL_PROXIMITY 5, e_0_INVENTORY K,
    e_1_INVENTORY G, e_2_INVENTORY H, e_3_INVENTORY J, H_LIKE G, H_DAMAGE 0, J_LIKE G, J_DAMAGE 0";

fn shoot(game: &mut Scenario, times: u32) {
    for _ in 0..times {
        game.press(P1, FIRE);
        game.hold(P1, STAND, 12);
    }
}

#[test]
fn each_phase_brings_a_weapon_and_ends_with_the_signal() {
    let keys =
        format!("{BOSS}, e_SIGNAL phase, news_TYPE RELAY, news_ON_SIGNAL phase, news_MESSAGE !");
    let mut game = Scenario::new(&keys, "e0000W");
    let mut phases = Vec::new();
    for _ in 0..3 {
        game.run(900);
        let used = ['G', 'H', 'J'].into_iter().filter(|it| !game.uses_of(*it).is_empty());
        phases.push((used.collect::<String>(), game.monster().boss_health, game.messages().len()));
        shoot(&mut game, 3);
    }
    assert_eq!(phases, [("G".into(), 255, 0), ("GH".into(), 170, 1), ("GHJ".into(), 85, 2)]);
    assert_eq!((game.living(), game.messages().len()), (0, 3));
}

#[test]
fn one_blow_that_ends_every_phase_sends_for_each() {
    let keys =
        format!("{BOSS}, P_DAMAGE 999, e_SIGNAL phase, D_ON_SIGNAL phase, D_ON_SIGNAL_COUNT 3");
    let mut game = Scenario::new(&keys, "e0000WD0");
    shoot(&mut game, 1);
    assert!(game.is_on(7, 1));
}

#[test]
fn healing_brings_no_phase_back() {
    let mut game =
        Scenario::new(&format!("{BOSS}, K_DAMAGE -20, K_RANGE 9, K_USE_DELAY 0.2"), "e0000W");
    shoot(&mut game, 4);
    game.hold(P1, Input { select: Some(1), ..FIRE }, 120);
    assert_eq!(game.monster().boss_health, (170 * 255_u32).div_ceil(270) as u8);
}

#[test]
fn a_radius_widens_a_body_to_shots_and_keeps_others_off() {
    for (radius, is_hit, gap) in [(0.25, false, 0.345), (1.0, true, 1.095)] {
        let keys = format!("t_RADIUS {radius}, t_BLAST_DAMAGE 0");
        let mut game = Scenario::new(&keys, "000000 t0000W 000000");
        game.put(P1, 6.5, 3.3, 180.0);
        game.press(P1, FIRE);
        assert_eq!(!when!(game, EventKind::Hurt(_)).is_empty(), is_hit);
        game.put(P1, 6.5, 2.5, 180.0);
        game.hold(P1, WALK, 120);
        assert_near(game.range(), gap + 0.035, 0.04);
    }
}

#[test]
fn each_further_player_in_a_campaign_adds_health_spawns_and_ammunition() {
    let keys = "t_HEALTH_PER_PLAYER 50, t_SIGNAL won, u_LIKE ammo,
        s_TYPE SPAWNER, s_SPAWNS u, s_ON_SIGNAL won, s_SPAWNS_PER_PLAYER 2, s_SPAWN_LIMIT 9";
    let figures = |mode, rows| {
        let mut game = Scenario::in_mode(mode, keys, rows);
        game.hold(P1, FIRE, 600);
        let (shots, brought) = (when!(game, EventKind::Hit { .. }).len(), game.drops().len());
        game.put(P1, 3.5, 1.5, 0.0);
        game.press(P1, STAND);
        (shots, brought, game.seat(P1).hands.ammo / brought as u32)
    };
    assert_eq!(figures(COOP, "t0s0W00"), (4, 1, 12));
    assert_eq!(figures(COOP, "t0s0WEE"), (7, 5, 18));
    assert_eq!(figures(DEATHMATCH, "t0s0WEE"), (4, 1, 12));
}
