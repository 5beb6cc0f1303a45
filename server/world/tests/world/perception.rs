use crate::scenario::*;
use cub3d_protocol::snapshot::Sample;
use cub3d_sim::{Tile, cells_along};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn perceived(game: &mut Scenario, players: &[PlayerId]) -> Vec<EntityId> {
    let (samples, now) = (game.world.perceive(players), game.world.now());
    assert!(samples.is_sorted_by(|a, b| a.id.index < b.id.index));
    for sample in &samples {
        assert_eq!(*sample, Sample::new(sample.id, game.world.entity(sample.id).unwrap(), now));
    }
    samples.into_iter().map(|sample| sample.id).collect()
}

fn sees(game: &mut Scenario, viewer: PlayerId, other: PlayerId) -> bool {
    perceived(game, &[viewer]).contains(&game.seat(other).entity)
}

fn rivals(keys: &str, rows: &str) -> Scenario {
    Scenario::in_mode(DEATHMATCH, keys, rows)
}

#[test]
fn one_interest_tells_each_player_only_their_own() {
    let mut game = rivals("", "E00W1E00W");
    let alone = [P1, P3, P2].map(|player| game.world.perceive(&[player]));
    assert_ne!(alone[0], alone[1]);
    let interest = game.world.interest(&[P1, P2, P3], None);
    let samples =
        |player| Vec::from_iter(interest.find(&[player]).iter().flat_map(|it| interest.sample(it)));
    assert_eq!([P1, P3, P2].map(samples), alone);
}

#[test]
fn of_too_many_players_the_nearest_are_kept_and_the_people_on_ones_side() {
    let mut game = Scenario::in_mode(TEAMS, "", "E0E0E0");
    [(P1, 1.5), (P2, 3.5), (P3, 6.5)].into_iter().for_each(|(id, x)| game.put(id, x, 1.5, 0.0));
    for (is_bot, kept) in [(true, P2), (false, P3)] {
        game.world.set_bot(P3, is_bot);
        let mut expected = [P1, kept].map(|player| game.seat(player).entity.index);
        expected.sort_unstable();
        let interest = game.world.interest(&[P1], None);
        let mut found = interest.find(&[P1]);
        interest.keep_nearest_players(&mut found, P1, 1);
        assert_eq!(Vec::from_iter(found.iter()), expected);
    }
}

#[test]
fn what_is_behind_glass_or_behind_the_player_is_perceived() {
    assert!(sees(&mut rivals("", "W000g000W"), P1, P2));
    assert!(sees(&mut rivals("D_TRANSPARENT TRUE", "E000D000W"), P1, P2));
    assert!(!sees(&mut rivals("x_TYPE WALL, x_HARD FALSE", "E000x000W"), P1, P2));
}

#[test]
fn sight_reaches_as_far_as_the_view_is_drawn() {
    let at = |cells: usize| sees(&mut rivals("", &format!("E{}W", floor(cells - 1))), P1, P2);
    assert!(at(150) && !at(160));
}

#[test]
fn nothing_in_a_sealed_room_next_door_is_perceived() {
    let drop = "u_TYPE DROP, u_ITEM K";
    for rows in ["E1Wtu", "E1 1W", "00E11 111Wt 11tu0", "0E0 111 uWt"] {
        let mut game = rivals(drop, rows);
        assert_eq!(perceived(&mut game, &[P1]), [game.seat(P1).entity], "{rows}");
    }
}

#[test]
fn a_door_hides_from_when_it_is_fully_shut_until_it_starts_to_open() {
    let mut game = rivals("D_AUTO_CLOSE_DELAY 2000", "EDW");
    assert!(!sees(&mut game, P1, P2));
    game.press(P2, ACTION);
    for _ in 0..180 {
        assert!(sees(&mut game, P1, P2));
        game.run(1);
    }
    assert!(game.gap() == 0 && !sees(&mut game, P1, P2));
    game.press(P2, ACTION);
    assert!(sees(&mut game, P1, P2));
    game.world.restart();
    assert!(!sees(&mut game, P1, P2));
}

#[test]
fn doors_in_sight_or_within_four_cells_are_perceived() {
    let mut game = rivals("", "DD01E0000000D0D");
    let doors = [DoorId(0), DoorId(1), DoorId(2)].map(EntityId::from);
    assert_eq!(perceived(&mut game, &[P1])[..3], doors);
    game.put(P1, 6.5, 1.5, 0.0);
    assert_eq!(perceived(&mut game, &[P1]), [doors[1], doors[2], game.seat(P1).entity]);
}

#[test]
fn team_mates_are_always_perceived_unless_absent() {
    let mut game = Scenario::in_mode(TEAMS, "", "E1E1E");
    assert!(sees(&mut game, P1, P3) && !sees(&mut game, P1, P2));
    game.world.set_absent(P3, true);
    assert!(!sees(&mut game, P1, P3));
}

#[test]
fn the_seats_of_one_connection_perceive_together() {
    let mut game = rivals("", "Et1Et1Et");
    assert_eq!(perceived(&mut game, &[P1]).len(), 2);
    assert_eq!(perceived(&mut game, &[P1, P3, PlayerId(99)]).len(), 4);
}

#[test]
fn one_who_is_well_round_a_corner_is_not_perceived() {
    let rows = format!("E0000000 {} 1111111N", "11111110 ".repeat(3));
    assert!(!sees(&mut rivals("", &rows), P1, P2));
}

fn has_clear_view(world: &World, from: Point, to: Point) -> bool {
    let is_clear = |cell| world.grid().tile(cell) == Tile::Floor;
    cells_along(from, to).all(is_clear)
}

/// Walls at random inside a glass border, with a dummy that is no obstacle in every other cell.
fn rubble(random: &mut Pcg32, side: usize) -> Scenario {
    let percent = random.random_range(5..45_u32);
    let mut cell = |x: usize, y: usize| match (x, y) {
        _ if x.min(y) == 0 || x.max(y) == side - 1 => 'g',
        _ if (x, y) == (side / 2, side / 2) => 'E',
        _ if random.random_range(0..100_u32) < percent => '1',
        _ => 't',
    };
    let rows: Vec<String> = (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect();
    Scenario::of(setup(DEATHMATCH, "t_HARD FALSE", &rows.join(" ")))
}

/// A client draws a snapshot up to a third of a second of its own sprinting later.
#[test]
fn whatever_comes_into_view_within_20_ticks_of_sprinting_is_already_perceived() {
    let mut random = Pcg32::seed_from_u64(1);
    for map in 0..30 {
        let mut game = rubble(&mut random, 24);
        let dummies: Vec<_> =
            game.world.entities().map(|(id, _)| id).zip(game.monsters()).collect();
        let mut known = std::collections::VecDeque::new();
        for _ in 0..200 {
            let turn = if random.random_range(0..12_u32) == 0 {
                Angle(random.random::<u16>())
            } else {
                Angle(0)
            };
            game.press(P1, Input { turn, ..SPRINT });
            known.push_back(perceived(&mut game, &[P1]));
            let Some(old) = (known.len() > 20).then(|| known.pop_front().unwrap()) else {
                continue;
            };
            let eye = game.seat(P1).body.position;
            for (id, dummy) in dummies.iter().filter(|(id, _)| old.binary_search(id).is_err()) {
                // Any part of it, wherever it could run before a later snapshot.
                let from = dummy.body.position;
                let part = from
                    .toward(Angle(random.random::<u16>()), Fixed(random.random_range(0..1 << 16)));
                let is_drawn = has_clear_view(&game.world, from, part)
                    && has_clear_view(&game.world, eye, part);
                assert!(!is_drawn, "{id:?} popped in on map {map}, tick {}", game.now());
            }
        }
    }
}

#[test]
fn nothing_is_perceived_that_walls_seal_off() {
    let mut random = Pcg32::seed_from_u64(2);
    let mut sealed_off = 0;
    for map in 0..100 {
        let mut game = rubble(&mut random, 16);
        let mut joined = vec![game.seat(P1).body.position.cell()];
        let mut visited = 0;
        while let Some(cell) = joined.get(visited).copied() {
            visited += 1;
            for next in cell.neighbours() {
                if matches!(game.world.level().kind_at(next).symbol, '0' | 'g')
                    && !joined.contains(&next)
                {
                    joined.push(next);
                }
            }
        }
        let known = perceived(&mut game, &[P1]);
        for ((id, _), dummy) in game.world.entities().zip(game.monsters()) {
            if !joined.contains(&dummy.body.position.cell()) {
                sealed_off += 1;
                assert!(!known.contains(&id), "{dummy:?} is given away on map {map}");
            }
        }
    }
    assert!(sealed_off > 100);
}

/// The opposite bound: walls must hide, even where there is a way round them.
#[test]
fn all_that_is_perceived_is_within_a_step_of_sight_from_within_two_steps() {
    let mut random = Pcg32::seed_from_u64(3);
    let mut hidden = 0;
    for map in 0..40 {
        let mut game = rubble(&mut random, 24);
        let known = perceived(&mut game, &[P1]);
        let eye = game.seat(P1).body.position.cell();
        for ((id, _), dummy) in game.world.entities().zip(game.monsters()) {
            if !known.contains(&id) {
                hidden += 1;
                continue;
            }
            let mut somewhere = |cell: Cell, radius: i32| {
                let mut along = |it: i32| {
                    Fixed(random.random_range((it - radius) << 16..(it + radius + 1) << 16))
                };
                Point { x: along(cell.x), y: along(cell.y) }
            };
            let is_in_sight = (0..2_000_000).any(|_| {
                let (from, to) = (somewhere(eye, 2), somewhere(dummy.body.position.cell(), 1));
                cells_along(from, to).all(|cell| game.world.level().kind_at(cell).symbol != '1')
            });
            assert!(is_in_sight, "{dummy:?} is given away on map {map}");
        }
    }
    assert!(hidden > 1_000);
}

/// Each view of this field takes over 8 kB, so the walk overfills the cache.
#[test]
fn perception_outlasts_a_full_cache() {
    let rows = vec![floor(180); 180].join(" ").replacen("000", "E0E", 1);
    let mut game = rivals("", &rows);
    for place in 0..2_500 {
        game.put(P1, f64::from(place % 50) + 60.5, f64::from(place / 50) + 60.5, 0.0);
        game.run(1);
        assert!(sees(&mut game, P1, P2) && sees(&mut game, P2, P1));
    }
}
