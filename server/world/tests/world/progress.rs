use crate::scenario::*;

const KEYS: &str = "
    $_TYPE DROP, $_ITEM C, $_AUTO_USE TRUE, C_TYPE COLLECTIBLE, C_SCORE 5, P_DAMAGE 100,
    h_TYPE DROP, h_ITEM H, h_AUTO_USE TRUE, H_TYPE COLLECTIBLE, H_HEALTH 5,
    e_DROP_ITEMS TRUE, e_DROP $, D_SECRET TRUE";

fn counts(game: &Scenario) -> [(u32, u32); 3] {
    let progress = game.world.progress();
    [progress.monsters, progress.treasure, progress.secrets].map(|it| (it.found, it.of))
}

#[test]
fn enemies_the_maps_treasure_and_secrets_are_counted_until_a_restart() {
    let mut game = Scenario::new(KEYS, "E$hte0D1e$D");
    assert_eq!(counts(&game), [(0, 2), (0, 2), (0, 2)]);
    game.hold(P1, FIRE, 20);
    game.hold(P1, WALK, 100);
    game.hold(P1, ACTION, 3);
    assert_eq!((game.seat(P1).score, game.world.progress().played), (10, Ticks(123)));
    assert_eq!(counts(&game), [(1, 2), (1, 2), (1, 2)]);
    assert_eq!(when!(game, EventKind::FoundSecret), [121]);
    game.world.restart();
    assert_eq!(counts(&game), [(0, 2), (0, 2), (0, 2)]);
    assert_eq!(game.world.progress().played, Ticks(0));
}

#[test]
fn treasure_that_has_come_back_is_not_counted_again() {
    let mut game = Scenario::in_mode(DEATHMATCH, KEYS, "E$1$");
    game.hold(P1, WALK, 15);
    game.hold(P1, STAND, 2_000);
    assert_eq!((game.seat(P1).score, counts(&game)[1]), (10, (1, 2)));
}

#[test]
fn a_key_and_a_line_of_checkpoints_each_save_a_campaign_once() {
    for (mode, saves) in [(COOP, 2), (DEATHMATCH, 0)] {
        let mut game = Scenario::in_mode(mode, "x_LIKE checkpoint, k_LIKE red-key", "E0xx0kk0");
        game.hold(P1, WALK, 120);
        game.hold(P1, Input { forward: -Input::FULL, ..STAND }, 120);
        assert_eq!(game.outcomes, vec![Outcome::Checkpoint; saves]);
    }
}

#[test]
fn a_bot_walks_over_treasure_and_keys_while_a_person_is_in_the_map() {
    let keys = "x_LIKE treasure, k_LIKE red-key, a_LIKE ammo";
    for (is_alone, left) in [(false, 2), (true, 0)] {
        let mut game = Scenario::new(keys, "Exka00W");
        game.world.set_bot(P1, true);
        game.world.set_absent(P2, is_alone);
        game.hold(P1, WALK, 60);
        assert_eq!(game.drops().len(), left);
    }
}
