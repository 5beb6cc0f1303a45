//! Capturing the flag. Blue's is at (1, 1) and red's at (9, 1). P1 and P3 are blue, and P2 is red.

use crate::scenario::*;
use cub3d_protocol::FlagState::{self, Carried, Dropped, Home};
use cub3d_protocol::Objective;

const KEYS: &str = "b_LIKE blue-flag, r_LIKE red-flag, P_DAMAGE 100";

fn game() -> Scenario {
    Scenario::in_mode(CTF, KEYS, "b0000000r 0E00000W0 E00000000")
}

fn flags(game: &Scenario) -> [FlagState; 2] {
    let Objective::Flags(flags) = game.world.objective() else { panic!("there are no flags") };
    flags.map(|flag| flag.state)
}

fn visit(game: &mut Scenario, player: PlayerId, x: f64) {
    game.put(player, x, 1.5, 0.0);
    game.run(1);
}

/// P1 has carried red's flag to the middle.
fn under_way() -> Scenario {
    let mut game = game();
    [9.5, 5.2].into_iter().for_each(|x| visit(&mut game, P1, x));
    assert_eq!((flags(&game), game.drops().len()), ([Home, Carried(P1)], 1));
    game
}

const IN_THE_MIDDLE: FlagState = Dropped(Point::from_cells(5.5, 1.5));

#[test]
fn a_rivals_flag_that_is_brought_home_is_captured() {
    let mut game = under_way();
    visit(&mut game, P1, 1.5);
    assert_eq!(game.outcomes, [Outcome::Captured { player: P1, team: 0 }]);
    assert_eq!((flags(&game), game.drops().len(), game.seat(P1).score), ([Home; 2], 2, 100));
}

#[test]
fn a_capture_waits_until_ones_own_flag_is_home() {
    let mut game = under_way();
    [1.5, 7.5].into_iter().for_each(|x| visit(&mut game, P2, x));
    visit(&mut game, P1, 1.5);
    assert_eq!((flags(&game), &game.outcomes[..]), ([Carried(P2), Carried(P1)], &[][..]));
    game.world.leave(P2);
    game.run(1);
    assert_eq!(game.outcomes, []);
    visit(&mut game, P3, 7.5);
    assert_eq!(game.outcomes, [Outcome::Captured { player: P1, team: 0 }]);
}

#[test]
fn a_flag_falls_where_its_carrier_dies_leaves_is_absent_or_changes_teams() {
    let ends: [fn(&mut Scenario); 4] = [
        |game| {
            game.put(P2, 3.5, 1.5, 0.0);
            game.press(P2, FIRE);
        },
        |game| drop(game.world.leave(P1)),
        |game| game.world.set_absent(P1, true),
        |game| game.world.set_team(P1, 1),
    ];
    for end in ends {
        let mut game = under_way();
        end(&mut game);
        game.run(1);
        assert_eq!((flags(&game), game.drops().len()), ([Home, IN_THE_MIDDLE], 2));
    }
}

#[test]
fn a_dropped_flag_is_taken_on_by_a_rival_and_goes_home_at_a_touch_or_after_20_seconds() {
    let dropped = || {
        let mut game = under_way();
        game.world.leave(P1);
        game.run(1);
        game
    };
    for (player, state) in [(P3, Carried(P3)), (P2, Home)] {
        let mut game = dropped();
        visit(&mut game, player, 5.5);
        assert_eq!(flags(&game)[1], state);
    }
    let mut game = dropped();
    game.run(20 * 60 - 1);
    assert_eq!(flags(&game)[1], IN_THE_MIDDLE);
    game.run(1);
    assert_eq!(flags(&game)[1], Home);
}

#[test]
fn a_restart_sends_both_flags_home() {
    let mut game = under_way();
    game.world.restart();
    assert_eq!((flags(&game), game.drops().len()), ([Home; 2], 2));
}

#[test]
fn a_change_of_team_is_a_new_life_on_the_other_side_and_no_death() {
    let mut game = game();
    game.world.set_team(P1, 1);
    game.run(1);
    assert!(game.x(P1) > 5.5 && game.outcomes.is_empty());
    visit(&mut game, P1, 1.5);
    assert_eq!(flags(&game), [Carried(P1), Home]);
}

#[test]
fn other_modes_show_no_flags_and_a_level_without_its_kit_plays_on() {
    assert_eq!(Scenario::in_mode(TEAMS, KEYS, "bEr").drops(), []);
    for ruleset in [CTF, SURVIVAL] {
        let mut game = Scenario::of(Setup { ruleset, ..setup(TEAMS, "", &walled("E0W")) });
        game.run(2_000);
        assert_eq!(game.world.objective(), Objective::None);
    }
}

#[test]
fn the_dead_wait_longer_while_nobody_captures() {
    let wait_of_a_kill = |game: &mut Scenario| {
        game.put(P1, 2.5, 2.5, 0.0);
        game.put(P2, 4.5, 2.5, 0.0);
        game.hold(P1, STAND, 15);
        game.press(P1, FIRE);
        let died = game.now();
        assert!(game.run_until(1_000, |game| game.seat(P2).can_respawn));
        let waited = game.now() - died;
        game.press(P2, FIRE);
        waited
    };
    let mut game = game();
    game.run(3_000);
    assert_eq!(wait_of_a_kill(&mut game), 120);
    game.run(9_000);
    assert_eq!(wait_of_a_kill(&mut game), 720);
    [9.5, 1.5].into_iter().for_each(|x| visit(&mut game, P1, x));
    game.run(600);
    assert_eq!(wait_of_a_kill(&mut game), 120);
}
