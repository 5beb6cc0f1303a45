use crate::scenario::*;
use Difficulty::{Easy, Hard, Normal};

fn on(difficulty: Difficulty, mode: Ruleset, keys: &str, rows: &str) -> Scenario {
    Scenario::of(Setup { difficulty, ..setup(mode, keys, &walled(rows)) })
}

#[test]
fn a_difficulty_is_read_as_it_is_written() {
    for difficulty in [Easy, Normal, Hard] {
        assert_eq!(difficulty.to_string().parse(), Ok(difficulty));
    }
    assert_eq!(Difficulty::default().to_string(), "normal");
    assert!("brutal".parse::<Difficulty>().unwrap_err().contains("easy, normal and hard"));
}

#[test]
fn it_scales_what_monsters_do_to_players_in_co_op_alone() {
    let first_wound = |difficulty, mode| {
        let mut game = on(difficulty, mode, "G_DAMAGE 20", "e00W");
        assert!(game.run_until(2_000, |game| game.health(P1) < 100));
        100 - game.health(P1)
    };
    assert_eq!([Easy, Normal, Hard].map(|it| first_wound(it, COOP)), [8, 20, 30]);
    assert_eq!([Easy, Hard].map(|it| first_wound(it, DEATHMATCH)), [20, 20]);

    let mut game = on(Easy, COOP, "FRIENDLY_FIRE TRUE", "E0W");
    game.press(P1, FIRE);
    assert_eq!(game.health(P2), 70);
}

#[test]
fn harder_monsters_attack_more_often_and_only_easy_ones_miss() {
    let [easy, normal, hard] = [Easy, Normal, Hard].map(|difficulty| {
        let mut game = on(difficulty, COOP, "MAX_HEALTH 9000, e_OPTIMAL_PROXIMITY 3", "e00W");
        game.run(30_000);
        (game.uses_of('G').len() as f64, when!(game, EventKind::Hurt(_)).len() as f64)
    });
    assert!(easy.0 < 0.9 * normal.0 && normal.0 < 0.9 * hard.0, "{easy:?} {normal:?} {hard:?}");
    assert_near(easy.1 / easy.0, 0.7, 0.06);
    assert_eq!((normal.1, hard.1), (normal.0, hard.0));
}

#[test]
fn harder_monsters_react_sooner() {
    let keys = "Y_TYPE ITEM, Y_USE_DELAY 0.1, e_0_INVENTORY Y, e_1_INVENTORY G";
    let reaction = |difficulty, seed| {
        let setup = Setup { difficulty, seed, ..setup(COOP, keys, &walled("e0W")) };
        let mut game = Scenario::of(setup);
        assert!(game.run_until(1_000, |game| !game.uses_of('G').is_empty()));
        game.now() - game.uses_of('Y')[0]
    };
    let quickest = |difficulty| (0..150).map(|seed| reaction(difficulty, seed)).min().unwrap();
    assert_eq!([Easy, Hard].map(quickest), [54, 15]);
}

#[test]
fn on_easy_pickups_hold_twice_the_ammunition() {
    let keys = "a_TYPE DROP, a_ITEM A, a_AUTO_USE TRUE, A_TYPE COLLECTIBLE, A_AMMO 5, \
        p_TYPE DROP, p_ITEM P, p_AUTO_PICKUP TRUE";
    let ammo = [Easy, Normal].map(|difficulty| {
        let mut game = on(difficulty, COOP, keys, "Eap");
        game.hold(P1, WALK, 40);
        game.seat(P1).hands.ammo
    });
    assert_eq!(ammo, [50, 35]);
}
