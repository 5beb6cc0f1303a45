//! Each answer of a `Ruleset` that no shipped mode gives.

use crate::scenario::*;

#[test]
fn a_mode_sets_who_hurts_whom_and_how_much() {
    let health_after_a_shot = |ruleset| {
        let mut game = Scenario::in_mode(ruleset, "FRIENDLY_FIRE FALSE", "E0W");
        game.press(P1, FIRE);
        game.health(P2)
    };
    assert_eq!(health_after_a_shot(COOP), 100);
    assert_eq!(health_after_a_shot(Ruleset { friendly_fire: Some(true), ..COOP }), 70);
    assert_eq!(health_after_a_shot(Ruleset { player_damage_percent: 300, ..DEATHMATCH }), 10);
}
