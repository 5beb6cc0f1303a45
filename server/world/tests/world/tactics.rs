//! What sets one enemy apart from another: its tactic, its stance, its call and its species.

use crate::scenario::*;

/// A room 13 by 9, with the enemy in the middle of its west wall and the player `east` cells off.
fn room(keys: &str, east: usize) -> Scenario {
    let open = format!("{} ", floor(13)).repeat(4);
    Scenario::new(keys, &format!("{open} e{}W{} {open}", floor(east - 1), floor(12 - east)))
}

fn is_winding_up(game: &Scenario) -> bool {
    matches!(game.monster().activity, Activity::WindingUp(_))
}

fn y(game: &Scenario) -> f64 {
    game.monster().body.position.y.cells()
}

const SIDESTEP: Input = Input { strafe: Input::FULL, ..STAND };

#[test]
fn a_wind_up_is_told_of_and_its_last_third_of_a_second_can_be_stepped_out_of() {
    let health_after = |stands: u32, steps: u32| {
        let mut game = room("G_WIND_UP 1, G_DAMAGE 10, G_USE_DELAY 5, e_TACTIC SNIPE", 8);
        assert!(game.run_until(600, is_winding_up));
        game.hold(P1, STAND, stands);
        game.hold(P1, SIDESTEP, steps);
        game.hold(P1, STAND, 70 - stands - steps);
        assert_eq!(game.uses_of('G'), [when!(game, EventKind::WoundUp(_))[0] + 60]);
        game.health(P1)
    };
    assert_eq!([health_after(0, 0), health_after(0, 30), health_after(40, 15)], [90, 90, 100]);
}

#[test]
fn a_hit_of_its_flinch_damage_spoils_a_wind_up() {
    let shots = |least: u32| {
        let mut game = room(&format!("G_WIND_UP 1, e_FLINCH_DAMAGE {least}"), 8);
        assert!(game.run_until(600, is_winding_up));
        game.press(P1, FIRE);
        game.run(62);
        game.uses_of('G').len()
    };
    assert_eq!([shots(30), shots(31)], [0, 1]);
}

#[test]
fn a_charge_hits_one_who_stands_and_ends_dazed_at_the_wall_behind_one_who_steps_aside() {
    let charged = |input| {
        let keys = "e_TACTIC CHARGE, G_WIND_UP 0.5, G_RANGE 1, G_DAMAGE 20, G_USE_DELAY 5";
        let mut game = Scenario::new(keys, "00000000 e00000W0 00000000");
        assert!(game.run_until(600, is_winding_up));
        game.run(30);
        game.hold(P1, input, 60);
        (game.health(P1), game.monster().activity == Activity::Hit)
    };
    assert_eq!([charged(STAND), charged(SIDESTEP)], [(80, false), (100, true)]);
}

#[test]
fn a_flanker_swings_wide_of_one_who_faces_it_and_runs_straight_at_a_back() {
    let widest = |degrees| {
        let mut game = room("e_TACTIC FLANK, G_RANGE 1", 9);
        game.put(P1, 10.5, 5.5, degrees);
        let mut widest: f64 = 0.0;
        while game.range() > 1.5 {
            assert!(game.now() < 1_200);
            game.run(1);
            widest = widest.max((y(&game) - 5.5).abs());
        }
        widest
    };
    assert!(widest(180.0) > 2.5 && widest(0.0) < 0.1);
}

#[test]
fn a_skirmisher_keeps_moving_where_a_hunter_stands() {
    let steps = |tactic| {
        let mut game = room(&format!("e_TACTIC {tactic}, e_OPTIMAL_PROXIMITY 5, G_USE_DELAY 3"), 5);
        (0..600)
            .filter(|_| game.run_until(1, |it| it.monster().activity == Activity::Walking))
            .count()
    };
    assert!(steps("SKIRMISH") > 400 && steps("HUNT") < 60);
}

#[test]
fn a_sniper_comes_no_nearer_and_holds_its_post_when_it_hears_somebody() {
    let mut game = room("e_TACTIC SNIPE, G_RANGE 20", 11);
    assert!(!game.run_until(600, |it| it.range() < 10.0) && game.health(P1) < 100);
    let mut game = Scenario::new("e_TACTIC SNIPE", "e01W 0000");
    game.hold(P1, FIRE, 120);
    assert_eq!(game.monster().body.position, Cell::new(1, 1).centre());
}

#[test]
fn one_of_a_swarm_zigzags_in_and_darts_away_after_its_sting() {
    let mut game = room("e_TACTIC SWARM, G_RANGE 1, G_USE_DELAY 1", 9);
    assert!(game.run_until(120, |it| y(it) > 5.7) && game.run_until(120, |it| y(it) < 5.4));
    assert!(game.run_until(600, |it| it.health(P1) < 100));
    assert!(game.run_until(50, |it| it.range() > 2.0));
}

#[test]
fn a_mender_heals_a_wounded_enemy_and_never_a_player_or_another_mender() {
    let shots_to_kill = |patient: &str| {
        let keys = format!(
            "m_LIKE e, m_TACTIC MEND, m_OPTIMAL_PROXIMITY 4, m_0_INVENTORY H, H_TYPE WEAPON,
            H_DAMAGE -30, H_USE_DELAY 0.2, p_LIKE {patient}, p_SPEED 0.5"
        );
        let mut game = Scenario::new(&keys, "p000W 00000 m0000");
        let is_dead = |game: &Scenario| game.monster().activity == Activity::Dead;
        (1..=8).find(|_| {
            let bearing = game.seat(P1).body.position.bearing(game.monster().body.position);
            game.press(P1, Input { turn: bearing - game.seat(P1).body.yaw, ..FIRE });
            game.hold(P1, STAND, 60);
            is_dead(&game)
        })
    };
    assert_eq!([shots_to_kill("e"), shots_to_kill("m")], [None, Some(4)]);
}

#[test]
fn a_patrol_goes_round_its_loop_and_back_from_a_dead_end() {
    let visited = |rows| {
        let mut game = Scenario::new("e_STANCE PATROL", rows);
        let mut cells = Vec::new();
        for _ in 0..400 {
            game.run(1);
            cells.push(game.monster().body.position.cell());
        }
        cells.dedup();
        cells.iter().take(9).map(|it| format!("{}{} ", it.x, it.y)).collect::<String>()
    };
    assert_eq!(visited("e001W 01011 00011"), "11 21 31 32 33 23 13 12 11 ");
    assert_eq!(visited("e001W"), "11 21 31 21 11 21 31 21 11 ");
}

#[test]
fn an_ambusher_heeds_no_noise_and_sees_behind_it() {
    let stirs = |rows, input| {
        let mut game = Scenario::new("e_STANCE AMBUSH", rows);
        let start = game.monster().body;
        game.hold(P1, input, 60);
        game.monster().body != start
    };
    assert!(!stirs("e01W 0000", FIRE) && stirs("W000e0", STAND));
}

#[test]
fn within_its_sight_an_enemy_sees_to_its_sides() {
    let sees = |sight| {
        let mut game = Scenario::new(&format!("e_SIGHT {sight}"), "e0 00 00 0W");
        game.run(7);
        game.monster().activity == Activity::Walking
    };
    assert!(sees(4) && !sees(3));
}

#[test]
fn a_call_brings_those_in_its_radius_but_no_ambusher() {
    let comes = |keys: &str| {
        let keys = format!("o_LIKE e, o_FACING WEST, {keys}");
        let mut game = Scenario::new(&keys, "e0000000W 011111111 011111111 o11111111");
        game.run_until(30, |it| it.monsters()[1].activity == Activity::Walking)
    };
    assert!(comes("e_CALL_RADIUS 3"));
    assert!(!comes("e_CALL_RADIUS 2") && !comes("e_CALL_RADIUS 3, o_STANCE AMBUSH"));
}

#[test]
fn a_shot_that_meets_another_species_starts_a_fight_and_passes_through_its_own() {
    let deaths = |species| {
        let keys = format!(
            "e_SPECIES machine, e_OPTIMAL_PROXIMITY 8, e_MAX_HEALTH 3, o_TYPE CHARACTER, o_TARGETABLE TRUE,
            o_CONTROLLER ENEMY, o_SPECIES {species}, o_STANCE AMBUSH, o_FACING NORTH, o_0_INVENTORY G"
        );
        let mut game = Scenario::new(&keys, "e0o000000W");
        game.run(600);
        game.monsters().iter().map(|it| it.activity == Activity::Dead).collect::<Vec<_>>()
    };
    assert_eq!([deaths("hive"), deaths("machine")], [[true, false], [false, false]]);
}
