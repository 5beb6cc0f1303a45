//! Random faults, joins, leaves, rides and overloads, in every mode and on one to three threads.
//! Afterwards every client must agree with the server.
//!
//! `CUB3D_CHAOS_RUNS=1000` runs more than the quick share.

use cub3d_core::{AssetCache, Login, Phase};
use cub3d_host::Elevators;
use cub3d_protocol::limits::MAX_SEND_INTERVAL;
use cub3d_protocol::{Request, UserInfo};
use cub3d_sim::{Input, Tick};
use cub3d_tests::*;
use cub3d_transport::Faults;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn floor(destination: &str) -> String {
    format!(
        "INCLUDE assets/kit/kit.cub
        L_MAP_PATH {destination}

        1LL111111111
        LE00100e0@01
        L000d00000b1
        1E00g00a0001
        11D1111D1111
        1*00%0000$01
        111LLL111111"
    )
}

const MODES: [Ruleset; 5] = [COOP, DEATHMATCH, TEAMS, CTF, SURVIVAL];

fn plan(number: u64, rng: &mut Pcg32) -> Plan {
    Plan::new(&floor("second.cub")).map("second.cub", &floor("first.cub")).link(BAD_LINK).with(
        |it| {
            it.ruleset = MODES[number as usize % MODES.len()];
            it.elevators =
                if rng.random::<bool>() { Elevators::Rider } else { Elevators::Everyone };
        },
    )
}

/// Returns those who have not left.
fn stir(arena: &mut Arena, rng: &mut Pcg32, can_cut: bool) -> Vec<Player> {
    let mut players: Vec<Player> = Vec::new();
    for _ in 0..40 {
        let info = UserInfo { seat: rng.random_range(1..4), name: "Seat".into(), colour: None };
        match (players.choose(rng).copied(), rng.random_range(0..13_u32)) {
            (None, _) | (_, 0 | 1) => {
                players.push(arena.connect(Login::named("Bot"), AssetCache::levels_only()));
                arena.automate(players[players.len() - 1]);
            }
            (Some(player), 2) if players.len() > 1 => {
                arena.session_mut(player).leave();
                arena.set_faults(player, BAD_LINK);
                players.retain(|other| *other != player);
            }
            (Some(player), 3) if can_cut => arena.cut(player),
            (Some(player), 4) if arena.session(player).game().is_some() => {
                // An outage lasts a few moves at most, so no link times out.
                arena.set_faults(player, OUTAGE);
                arena.run(rng.random_range(0..120_u32));
                arena.set_faults(player, BAD_LINK);
            }
            (Some(player), 5) => {
                let (latency_ms, jitter_ms, loss_percent) = (
                    rng.random_range(0..400_u32),
                    rng.random_range(0..80_u32),
                    rng.random::<f64>() * 15.0,
                );
                arena.set_faults(
                    player,
                    Faults { latency_ms, jitter_ms, loss_percent, duplicate_percent: 10.0 },
                );
            }
            (Some(player), 6) => arena.session_mut(player).add_seat(info),
            (Some(player), 7) => arena.session_mut(player).remove_seat(info.seat),
            (Some(player), 8) => arena.session_mut(player).request(Request::GoToFirstMap),
            (Some(player), 9) => arena.automate(player),
            (_, 10) => {
                arena.with_host(|host| [1.0; 2].into_iter().for_each(|it| host.report_load(it)))
            }
            (Some(player), _) => {
                let (mut wander, mut rng) =
                    (crate::moving::wander(rng.random::<u64>()), Pcg32::from_rng(rng));
                arena.drive(player, move |game, seat| Input {
                    action: rng.random_range(0..15_u32) == 0,
                    trigger: rng.random::<bool>(),
                    drop: rng.random_range(0..200_u32) == 0,
                    ..wander(game, seat)
                });
            }
        }
        arena.run(rng.random_range(0..30_u32));
    }
    players
}

/// Monsters never rest, so the client's snapshot is held against the server's world at that tick.
fn agrees(arena: &mut Arena, player: Player) -> bool {
    let ids = [0, 1, 2, 3].map(|seat| arena.session(player).player_in(seat));
    let truth = arena.with_host(move |host| {
        let ours: Vec<_> = ids.into_iter().flatten().collect();
        host.with_world_of(ids[0]?, |world| {
            let (seats, mut entities) = (ids.map(|id| world.seat(id?)), world.perceive(&ours));
            entities.retain(|it| ours.len() > 1 || Some(it.id) != seats[0].map(|seat| seat.entity));
            seats[0].map(|_| (world.level().name.clone(), world.now(), seats, entities))
        })?
    });
    let Some((map, tick, seats, entities)) = truth else { return false };
    let newest = |arena: &Arena| {
        arena
            .session(player)
            .game()
            .filter(|game| game.level().name == map)
            .map_or(Tick(u32::MAX), |game| game.latest().tick)
    };
    arena.until("the client has reached that tick", |arena| newest(arena) >= tick);
    if newest(arena) != tick {
        return false;
    }
    let snapshot = arena.game(player).latest();
    assert_eq!((snapshot.seats, &snapshot.entities), (seats, &entities));
    true
}

/// Returns how many ended in the second map.
fn run(mut arena: Arena, rng: &mut Pcg32, can_cut: bool) -> usize {
    let players = stir(&mut arena, rng, can_cut);
    for &player in &players {
        arena.hold(player, IDLE);
        arena.set_faults(player, Faults::default());
    }
    arena.run(120);
    for &player in &players {
        arena.until_playing(player);
        // A tick with no snapshot for this client proves nothing, so the next try is at another.
        let mut tries = 0;
        arena.until("a snapshot has been compared", |arena| {
            tries += 1;
            arena.run(tries % MAX_SEND_INTERVAL.0);
            agrees(arena, player)
        });
        arena.until("its scoreboard is the same as the first player's", |arena| {
            arena.session(player).players() == arena.session(players[0]).players()
        });
        assert!(matches!(arena.session(player).phase(), Phase::Playing(_)));
    }
    players.iter().filter(|player| arena.game(**player).level().name == "second.cub").count()
}

#[test]
fn every_client_ends_in_agreement_with_the_server() {
    let runs = std::env::var("CUB3D_CHAOS_RUNS").map_or(25, |runs| runs.parse().unwrap());
    let riders = (0..runs).map(|seed| {
        println!("seed {seed}");
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut arena = plan(seed, &mut rng).simulated(seed);
        arena.spread_over(1 + seed as usize % 3);
        run(arena, &mut rng, true)
    });
    assert!(riders.sum::<usize>() > 0, "nobody rode an elevator");
}

#[test]
fn every_client_ends_in_agreement_with_the_server_over_quic() {
    let mut rng = Pcg32::seed_from_u64(1);
    run(plan(0, &mut rng).quic(), &mut rng, false);
}
