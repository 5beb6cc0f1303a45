use crate::scenario::*;

/// `s` is a switch that sends `go`.
fn wired(keys: &str, rows: &str) -> Scenario {
    Scenario::new(&format!("s_TYPE SWITCH, s_SIGNAL go, {keys}"), rows)
}

#[test]
fn a_switch_opens_its_door_in_the_same_tick_and_stays_thrown() {
    let mut game = wired("D_ON_SIGNAL go, D_TARGETABLE FALSE", "sW0D0");
    game.press(P1, ACTION);
    assert_eq!([game.is_on(1, 1), game.is_on(4, 1)], [true; 2]);
    game.hold(P1, ACTION, 601);
    assert_eq!([game.is_on(1, 1), game.is_on(4, 1)], [true; 2]);
}

#[test]
fn a_door_of_the_kit_that_hears_a_signal_leaves_everything_to_that() {
    let mut game = wired("X_LIKE door, X_ON_SIGNAL go", "sEX0");
    game.press(P1, ACTION);
    assert!(!game.is_on(3, 1));
    game.put(P1, 2.5, 1.5, 180.0);
    game.press(P1, ACTION);
    game.run(1_000);
    assert!(game.is_on(3, 1));
}

#[test]
fn a_switch_springs_back_and_can_then_be_thrown_again() {
    let sounds = "s_ON_SOUND assets/sound/switch-on.wav, s_OFF_SOUND assets/sound/switch-off.wav";
    let mut game = wired(&format!("s_RESET_DELAY 1, {sounds}"), "sW");
    game.hold(P1, ACTION, 61);
    game.run(9);
    game.press(P1, ACTION);
    assert_eq!(when!(game, EventKind::DoorOpening(_)), [1, 71]);
    assert_eq!(when!(game, EventKind::DoorShut(_)), [62]);
}

#[test]
fn one_signal_under_both_keys_reverses_a_lamp_each_time() {
    let mut game = wired("s_ONCE FALSE, c_ON_SIGNAL go, c_OFF_SIGNAL go, c_STARTS_ON TRUE", "sW0c");
    let states = [(); 3].map(|()| {
        game.press(P1, ACTION);
        game.is_on(4, 1)
    });
    assert_eq!(states, [false, true, false]);
}

#[test]
fn a_listener_can_wait_count_and_heed_only_once() {
    let opens_at = |keys: &str| {
        let keys = format!(
            "s_ONCE FALSE, D_ON_SIGNAL go, D_ANIMATION_DELAY 0.1, D_AUTO_CLOSE_DELAY 100, {keys}"
        );
        let mut game = wired(&keys, "sW0D0");
        for _ in 0..4 {
            game.press(P1, ACTION);
            game.run(99);
        }
        when!(game, EventKind::DoorOpening(_))
    };
    assert_eq!(opens_at(""), [1, 101, 201, 301]);
    assert_eq!(opens_at("D_ON_SIGNAL_DELAY 0.5"), [31, 131, 231, 331]);
    assert_eq!(opens_at("D_ON_SIGNAL_COUNT 2"), [101, 301]);
    assert_eq!(opens_at("D_ON_SIGNAL_COUNT 2, D_ON_SIGNAL_ONCE TRUE"), [101]);
}

#[test]
fn a_door_that_is_told_to_shut_starts_open_and_waits_for_whoever_is_in_it() {
    let mut game = wired("D_OFF_SIGNAL go", "sW0D0E");
    game.put(P2, 4.5, 1.5, 0.0);
    game.press(P1, ACTION);
    assert!(!game.run_until(200, |game| !game.is_on(4, 1)));
    game.put(P2, 6.5, 1.5, 0.0);
    game.run(100);
    assert_eq!((game.is_on(4, 1), when!(game, EventKind::DoorShut(_)).len()), (false, 1));
}

#[test]
fn a_wall_that_sinks_lets_shots_over_it_at_half_way_and_bodies_once_it_is_down() {
    let keys =
        "w_TYPE WALL, w_ON_SIGNAL go, w_ANIMATION_DELAY 2, FRIENDLY_FIRE TRUE, P_USE_DELAY 0";
    let mut game = wired(keys, "sWEw0W");
    game.press(P1, ACTION);
    game.hold(P2, WALK, 58);
    game.press(P2, FIRE);
    assert_eq!(game.health(P3), 100);
    game.run(2);
    game.press(P2, FIRE);
    assert_eq!(game.health(P3), 70);
    game.hold(P2, WALK, 57);
    assert!(game.x(P2) < 3.77);
    game.hold(P2, WALK, 5);
    assert!(game.x(P2) > 3.77);
}

#[test]
fn a_wall_with_another_look_changes_to_that_and_does_not_sink() {
    let mut game = wired("w_TYPE WALL, w_ON_SIGNAL go, w_ON_SPRITE NULL", "sWEw0");
    game.press(P1, ACTION);
    game.hold(P2, WALK, 200);
    assert!(game.is_on(4, 1) && game.x(P2) < 3.77);
}

#[test]
fn an_elevator_is_locked_until_its_signal() {
    let mut game = wired("L_TYPE ELEVATOR, L_MAP_PATH maps/hub.cub, L_ON_SIGNAL go", "sWEL");
    game.press(P2, ACTION);
    game.press(P1, ACTION);
    assert_eq!(game.outcomes, []);
    game.press(P2, ACTION);
    assert!(matches!(game.outcomes[..], [Outcome::Rode { player: P2, .. }]));
}

#[test]
fn a_billboard_a_drop_a_door_and_a_push_wall_each_send_a_signal() {
    let senders = [
        ("x_TYPE BILLBOARD, x_TARGETABLE TRUE", ACTION),
        ("x_LIKE medkit, x_ONLY_WHEN_NEEDED FALSE", WALK),
        ("x_LIKE door", ACTION),
        ("x_TYPE PUSHWALL", ACTION),
    ];
    for (keys, input) in senders {
        let mut game = Scenario::new(&format!("{keys}, x_SIGNAL go, c_ON_SIGNAL go"), "cEx00");
        assert!(!game.run_until(5, |game| game.is_on(1, 1)), "{keys}");
        game.hold(P1, input, 15);
        assert!(game.is_on(1, 1), "{keys}");
    }
}

#[test]
fn a_key_that_sends_a_signal_lies_there_even_where_everybody_has_it() {
    let keys = "k_LIKE red-key, R_LIKE red-door, k_SIGNAL go, c_ON_SIGNAL go";
    let mut game = Scenario::in_mode(DEATHMATCH, keys, "cEkR");
    game.hold(P1, WALK, 15);
    assert!(game.is_on(1, 1));
}

#[test]
fn a_kind_of_character_signals_when_its_last_one_dies() {
    let keys =
        "guard_LIKE t, guard_SIGNAL go, A_LIKE guard, B_LIKE guard, c_ON_SIGNAL go, P_DAMAGE 100";
    let mut game = Scenario::new(keys, "cE0AB");
    game.hold(P1, FIRE, 5);
    assert_eq!((game.living(), game.is_on(1, 1)), (1, false));
    game.hold(P1, FIRE, 10);
    assert_eq!((game.living(), game.is_on(1, 1)), (0, true));
}

#[test]
fn a_relay_shows_a_message_makes_a_sound_and_sends_another_signal() {
    let keys = "bell_TYPE RELAY, bell_ON_SIGNAL go, bell_SIGNAL on, bell_MESSAGE Ding,
        bell_ON_SOUND assets/sound/key.wav, c_ON_SIGNAL on";
    let mut game = wired(keys, "sW0c");
    game.press(P1, ACTION);
    game.run(1);
    assert_eq!((game.messages(), when!(game, EventKind::Announced(_))), (vec![None], vec![1]));
    assert!(game.is_on(4, 1));
}

#[test]
fn what_can_be_used_again_shows_its_message_to_its_user_alone() {
    for (once, reader) in [("TRUE", None), ("FALSE", Some(P1))] {
        let mut game = wired(&format!("s_MESSAGE Hello, s_ONCE {once}"), "sWE");
        game.press(P1, ACTION);
        assert_eq!(game.messages(), [reader]);
    }
}

#[test]
fn a_loop_that_doubles_its_signals_goes_round_once_a_tick() {
    let relay = |name| format!("{name}_TYPE RELAY, {name}_ON_SIGNAL go, {name}_SIGNAL go");
    let keys = format!(
        "{}, {}, aa_MESSAGE Again, c_ON_SIGNAL go, c_OFF_SIGNAL go",
        relay("aa"),
        relay("bb")
    );
    let mut game = wired(&keys, "sW0c");
    game.press(P1, ACTION);
    let states = [(); 600].map(|()| {
        game.run(1);
        game.is_on(4, 1)
    });
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(game.messages().len(), 21);
}

#[test]
fn a_save_holds_what_is_thrown_counted_and_waited_for_and_a_restart_forgets_it() {
    let keys = "D_ON_SIGNAL go, D_ON_SIGNAL_DELAY 2, c_ON_SIGNAL go, c_ON_SIGNAL_COUNT 2,
        x_TYPE BILLBOARD, x_OFF_SIGNAL go";
    let fresh = || wired(keys, "sW0Es1Dcx");
    let states = |game: &Scenario| [1, 7, 8, 9].map(|x| game.is_on(x, 1));
    let mut game = fresh();
    game.press(P1, ACTION);
    game.run(60);

    let mut loaded = game.reloaded_in(fresh());
    loaded.run(59);
    assert_eq!(states(&loaded), [true, false, false, false]);
    loaded.run(1);
    loaded.put(P2, 4.5, 1.5, 0.0);
    loaded.press(P2, ACTION);
    assert_eq!(states(&loaded), [true, true, true, false]);

    game.world.restart();
    game.run(200);
    game.put(P2, 4.5, 1.5, 0.0);
    assert_eq!(states(&game), [false, false, false, true]);
    game.press(P2, ACTION);
    assert!(!game.is_on(8, 1));
}

#[test]
fn a_player_is_told_of_a_mechanism_out_of_sight_once_it_has_changed() {
    let mut game = wired("c_ON_SIGNAL go", &format!("sW1{}c", floor(9)));
    let told = |game: &mut Scenario| game.world.perceive(&[P1]).iter().any(|it| it.id.index == 1);
    assert!(!told(&mut game));
    game.press(P1, ACTION);
    assert!(told(&mut game));
}

#[test]
fn what_is_behind_a_wall_is_told_of_only_once_that_moves() {
    for keys in ["w_TYPE WALL, w_TARGETABLE TRUE, w_ON_SIGNAL go", "w_TYPE PUSHWALL"] {
        let mut game = wired(keys, "sEw000t");
        let sees_it = |game: &mut Scenario| {
            let seen = game.world.perceive(&[P1]);
            seen.iter().any(|it| matches!(it.entity, Entity::Character(it) if it.player.is_none()))
        };
        assert!(!sees_it(&mut game), "{keys}");
        game.press(P1, ACTION);
        assert!(sees_it(&mut game), "{keys}");
    }
}
