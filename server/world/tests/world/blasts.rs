use crate::scenario::*;

const BARREL: &str =
    "a_TYPE CHARACTER, a_TARGETABLE TRUE, a_MAX_HEALTH 20, a_BLAST_DAMAGE 120, a_BLAST_RADIUS 3";

fn shot(mode: Ruleset, keys: &str, rows: &str) -> Scenario {
    let mut game = Scenario::in_mode(mode, &format!("{BARREL}, {keys}"), rows);
    game.press(P1, FIRE);
    game.run(60);
    game
}

#[test]
fn a_blast_weakens_with_distance_and_spares_not_even_the_shooter() {
    let game = shot(DEATHMATCH, "", "E0aW0W");
    assert_eq!([P1, P2, P3].map(|it| game.health(it)), [60, 20, 100]);
    assert_eq!(game.ticks_of(|it| it == EventKind::Struck { from: Angle::WEST }), [10]);
}

#[test]
fn walls_glass_and_shut_doors_stop_it_and_props_do_not() {
    let healths =
        ["1", "g", "D", "c"].map(|it| shot(DEATHMATCH, "", &format!("E000a{it}W")).health(P2));
    assert_eq!(healths, [100, 100, 100, 60]);
}

#[test]
fn a_chain_goes_off_link_by_link_and_its_kill_is_the_shooters() {
    let game = shot(DEATHMATCH, "MAX_HEALTH 50", "E000a0a0aW");
    assert_eq!(when!(game, EventKind::Died(_)), [1, 10, 19, 28]);
    assert_eq!(
        game.outcomes,
        [Outcome::Killed {
            killer: Some(P1),
            by: game.monster().kind,
            weapon: Some(game.item('P')),
            victim: Some(P2)
        }]
    );
    assert_eq!(when!(game, EventKind::Hit { .. }), [28]);
}

#[test]
fn it_spares_team_mates_as_shots_do() {
    let healths = ["", "FRIENDLY_FIRE TRUE"].map(|keys| shot(COOP, keys, "E000aW").health(P2));
    assert_eq!(healths, [100, 20]);
}

#[test]
fn a_near_miss_is_not_turned_toward_a_barrel() {
    for (symbol, expected) in [('t', 1), ('a', 0)] {
        let mut game =
            Scenario::new(&format!("{BARREL}, t_MAX_HEALTH 20"), &format!("E000{symbol}"));
        game.put(P1, 1.5, 1.5, 8.0);
        game.press(P1, FIRE);
        assert_eq!(when!(game, EventKind::Died(_)).len(), expected);
    }
}

#[test]
fn a_monster_that_shoots_a_barrel_hurts_its_own_kind_and_starts_no_feud() {
    let mut game =
        Scenario::new(&format!("{BARREL}, G_DAMAGE 20, e_OPTIMAL_PROXIMITY 5"), "e0a00W");
    assert!(game.run_until(600, |game| !when!(game, EventKind::Hurt(_)).is_empty()));
    assert_eq!(game.health(P1), 100);
    assert!(game.run_until(120, |game| game.health(P1) < 100));
}

#[test]
fn barrels_come_back_after_30_seconds_except_in_co_op() {
    for (mode, expected) in [(COOP, Activity::Dead), (TEAMS, Activity::Still)] {
        let mut game = shot(mode, "", "E000a");
        game.run(1_739);
        assert_eq!(game.monster().activity, Activity::Dead);
        game.run(1);
        assert_eq!(game.monster().activity, expected);
    }
}
