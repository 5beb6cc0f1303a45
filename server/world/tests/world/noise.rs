use crate::scenario::*;

#[test]
fn a_foot_comes_down_every_cell_and_a_half_if_the_map_has_a_sound_for_it() {
    let steps = |keys, input| {
        let mut game = Scenario::new(keys, "E00000");
        game.hold(P1, input, 200);
        when!(game, EventKind::Stepped(_))
    };
    let shod = "STEP_SOUND assets/sound/step-1.wav";
    assert_eq!((steps(shod, WALK), steps(shod, SPRINT)), (vec![23, 46, 68], vec![16, 31, 46]));
    assert_eq!((steps(shod, STAND), steps("", WALK)), (vec![], vec![]));
}

#[test]
fn a_trigger_with_no_delay_works_in_every_tick_and_is_heard_every_100_ms() {
    let mut game = Scenario::new("P_USE_DELAY 0, AMMO 15", "E0");
    game.hold(P1, FIRE, 30);
    assert_eq!(game.uses_of('P'), [1, 7, 13]);
    assert_eq!(when!(game, EventKind::Refused(_)), [16, 22, 28]);
}
