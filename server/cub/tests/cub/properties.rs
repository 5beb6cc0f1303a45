//! What holds for every map, tried on generated ones.

use crate::support::*;
use cub3d_cub::{Role, Rules};
use cub3d_sim::Cell;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const SIDE: usize = 17;
const STEPS: [(isize, isize); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

type Grid = Vec<Vec<char>>;

fn beside((x, y): (usize, usize)) -> [(usize, usize); 4] {
    STEPS.map(|(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
}

fn at(grid: &Grid, (x, y): (usize, usize)) -> char {
    grid.get(y).and_then(|row| row.get(x)).copied().unwrap_or(' ')
}

fn is_floor(grid: &Grid, place: (usize, usize)) -> bool {
    "0N".contains(at(grid, place))
}

fn places() -> impl Iterator<Item = (usize, usize)> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

/// A cave dug by a random walk, with one layer of wall round it, whose `corners` may be left out.
fn closed_grid(corners: bool) -> impl Strategy<Value = Grid> {
    prop::collection::vec(0..4_usize, 0..150).prop_map(move |walk| {
        let mut grid = vec![vec![' '; SIDE]; SIDE];
        let (mut x, mut y) = (SIDE / 2, SIDE / 2);
        for step in walk {
            let next = beside((x, y))[step];
            (x, y) = (next.0.clamp(1, SIDE - 2), next.1.clamp(1, SIDE - 2));
            grid[y][x] = '0';
        }
        grid[SIDE / 2][SIDE / 2] = 'N';
        for (x, y) in places() {
            let [north, south, ..] = beside((x, y));
            let diagonals = [north, south].map(|it| beside(it).into_iter().skip(2));
            let mut near =
                diagonals.into_iter().flatten().filter(|_| corners).chain(beside((x, y)));
            if grid[y][x] == ' ' && near.any(|it| is_floor(&grid, it)) {
                grid[y][x] = '1';
            }
        }
        grid.retain(|row| row.contains(&'1'));
        grid
    })
}

fn text(grid: &Grid) -> String {
    let rows = grid.iter().map(|row| String::from_iter(row).trim_end().to_owned());
    CLASSIC.to_owned() + &rows.collect::<Vec<_>>().join("\n")
}

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_closed_map_passes(grid in any::<bool>().prop_flat_map(closed_grid)) {
        for rules in [Rules::Default, Rules::Strict, Rules::StrictBonus] {
            prop_assert_eq!(faults(&judge(&text(&grid), rules)), "");
        }
    }

    /// Without corners, a wall turned to floor can look the same as a wall turned to void one
    /// cell further out, so there the leak may be reported at that cell.
    #[test]
    fn a_missing_wall_is_found_at_its_cell(
        (corners, mut grid) in any::<bool>().prop_flat_map(|it| (Just(it), closed_grid(it))),
        pick: Index,
    ) {
        let plan = judge(&text(&grid), Rules::Default).plan.unwrap();
        let is_void = |(x, y)| plan.role(Cell::new(x as i32, y as i32)) == Role::Void;
        let is_outer = |wall: &_| {
            at(&grid, *wall) == '1'
                && beside(*wall).into_iter().any(is_void)
                && beside(*wall).into_iter().any(|it| is_floor(&grid, it))
        };
        let (x, y) = *pick.get(&places().filter(is_outer).collect::<Vec<_>>());
        grid[y][x] = '0';
        for rules in [Rules::Default, Rules::Strict] {
            let report = judge(&text(&grid), rules);
            let outside = beside((x, y)).into_iter().filter(|it| !corners && is_void(*it));
            let leak = |(x, y): (usize, usize)| format!("leak@{}:{}", y.wrapping_add(7), x.wrapping_add(1));
            prop_assert!(outside.chain([(x, y)]).any(|it| faults(&report) == leak(it)), "{}", report);
        }
    }

    #[test]
    fn whatever_passes_strict_passes_by_default(
        mut grid in closed_grid(true),
        changes in prop::collection::vec(any::<(Index, Index)>(), 1..4),
        symbol in select(&['0', '1', ' ', '\t', 'S', 'D', 'd', 'A', '*', '2', '#', 'X']),
    ) {
        for (row, column) in changes {
            row.get_mut(&mut grid)[column.index(SIDE)] = symbol;
        }
        let passes = |rules| judge(&text(&grid), rules).is_valid();
        prop_assert!(!passes(Rules::Strict) || passes(Rules::StrictBonus));
        prop_assert!(!passes(Rules::StrictBonus) || passes(Rules::Default));
    }

    #[test]
    fn no_guess_opens_a_closed_map(
        mut grid in closed_grid(true),
        changes in prop::collection::vec((any::<(Index, Index)>(), select(&['D', 'X', '2', '.', '#'])), 0..200),
    ) {
        for ((row, column), symbol) in changes {
            let cell = &mut row.get_mut(&mut grid)[column.index(SIDE)];
            if "01".contains(*cell) {
                *cell = symbol;
            }
        }
        let report = judge(&text(&grid), Rules::Default);
        prop_assert!(report.is_valid(), "{}\n{}", text(&grid), report);
    }

    #[test]
    fn a_line_of_any_width_and_script_is_shown_with_its_place(
        runs in prop::collection::vec((select(&[
            " ", "\t", "\u{3000}", "a", "界", "🙂", "\u{301}", "\u{200d}", "\x1b", "\u{202e}", ":",
        ]), 0..200_usize), 0..8),
    ) {
        let line: String = runs.iter().map(|(text, count)| text.repeat(*count)).collect();
        let report = classic(&format!("HIT_SOUND {line}:lost.wav\n{line}AMMO x{line}\n\n{ROOM}"));
        let shown = report.to_string();
        let is_unsafe = |c: char| c == '\u{202e}' || (c.is_control() && c != '\n');
        prop_assert!(!shown.contains(is_unsafe));
        prop_assert!(!report.diagnostics.is_empty());
        for diagnostic in &report.diagnostics {
            prop_assert!(shown.contains(&format!("--> {}\n", diagnostic.place())), "{}", shown);
        }
    }

    #[test]
    fn any_jumble_gets_a_verdict(
        words in prop::collection::vec(select(&[
            "\n", "\n", " ", "\r", "1", "111", "N", "0", "#", "é", "x_", "TYPE ", "DOOR", "DROP ",
            "x", "F ", "1,2,3", "NO ", "a.b", ":", "USING_", "_8_SPRITE ", "INCLUDE ", "\t",
            "LIKE ", "gunner", "_", "S ", "W2 ", "a.png", ",", "2", "e", "D",
        ]), 0..40),
    ) {
        let report = judge(&words.concat(), Rules::Default);
        prop_assert_eq!(report.map.is_some(), !report.to_string().contains("error["));
    }
}
