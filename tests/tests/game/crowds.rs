//! More players than a client can be told of at once, and more work than one thread should do.

use crate::interruptions::sabotage;
use cub3d_core::{AssetCache, Game, Interpolated, Login, News, Stats};
use cub3d_cub::Source;
use cub3d_host::LOAD_INTERVAL;
use cub3d_protocol::limits::MAX_BYTES_A_SECOND;
use cub3d_protocol::{Entity, PlayerId};
use cub3d_server::Config;
use cub3d_sim::{Angle, Body, Cell, Input, Point, TICKS_PER_SECOND};
use cub3d_tests::crowd::{Crowd, wire_bytes};
use cub3d_tests::*;
use cub3d_transport::Faults;
use std::collections::BTreeMap;

const CIRCLE: Input = Input { turn: Angle::from_degrees(3.0), ..WALK };

/// A field where nobody can die, and in its south half so many who walk in circles.
fn field(walkers: usize, link: Faults) -> (Arena, Vec<PlayerId>) {
    let (wall, row) = ("1".repeat(62), format!("1{}1\n", "0".repeat(60)));
    let map = format!(
        "INCLUDE assets/kit/kit.cub\nMAX_HEALTH 1000000\nAMMO 9999\nP_USE_DELAY 0.1
        P_SINGLE_USE FALSE\n\n{wall}\n{}1{}1\n{wall}",
        row.repeat(44),
        "E".repeat(60),
    );
    let plan = Plan::new(&map).with(|it| (it.ruleset, it.max_players) = (DEATHMATCH, 256));
    let mut arena = plan.link(link).simulated(1);
    let join = |_| arena.connect(Login::named("Walker"), AssetCache::levels_only());
    let walkers: Vec<_> = (0..walkers).map(join).collect();
    let ids = (0..).zip(walkers).map(|(number, walker)| {
        arena.until_playing(walker);
        let (id, cell) = (arena.id(walker), Cell::new(2 + number % 19 * 3, 16 + number / 19 * 4));
        let body = Body { position: cell.centre(), yaw: Angle::EAST };
        assert!(arena.in_world(walker, move |world| world.place(id, body)));
        arena.hold(walker, CIRCLE);
        id
    });
    let ids = ids.collect();
    (arena, ids)
}

/// How many ticks older than the newest snapshot the viewer's sample of that player is.
fn age(arena: &Arena, viewer: Player, of: PlayerId) -> u32 {
    let (id, snapshot) = (arena.interpolated(viewer, of).unwrap().id, arena.game(viewer).latest());
    (snapshot.tick - snapshot.sample(id.index).unwrap().tick).0
}

fn strafe(mut ticks: u32) -> impl FnMut(&Game, u8) -> Input {
    move |_, _| {
        ticks += 1;
        Input {
            strafe: if (ticks / 40).is_multiple_of(2) { Input::FULL } else { -Input::FULL },
            ..IDLE
        }
    }
}

fn drawn(game: &Game, player: PlayerId) -> Interpolated {
    let is_them =
        |it: &Interpolated| matches!(it.entity, Entity::Character(it) if it.player == Some(player));
    game.interpolated_entities().find(is_them).unwrap()
}

fn turn_to(game: &Game, player: PlayerId) -> Angle {
    let me = game.seat(0).unwrap().body;
    me.position.bearing(drawn(game, player).position()) - me.yaw
}

#[test]
fn the_near_and_the_shooting_are_in_every_snapshot_and_the_far_move_smoothly() {
    let (mut arena, walkers) = field(130, SLOW_LINK);
    let [ann, near, sniper] = ["Ann", "Near", "Sniper"].map(|name| arena.join(name));
    arena.place(ann, 10.5, 4.5, Angle::SOUTH);
    arena.place(near, 7.5, 1.5, Angle::EAST);
    arena.place(sniper, 55.5, 4.5, Angle::WEST);
    arena.hold(near, CIRCLE);
    arena.drive(sniper, strafe(20));
    arena.run(180);
    let (ann_id, mut step) = (arena.id(ann), strafe(20));
    let mut idle_age = 0;
    for _ in 0..80 {
        arena.run(1);
        idle_age = idle_age.max(age(&arena, ann, arena.id(sniper)));
    }
    assert!(idle_age > 10, "the sniper was never kept waiting: {idle_age}");
    arena.drive(sniper, move |game, seat| Input {
        turn: turn_to(game, ann_id),
        trigger: true,
        ..step(game, seat)
    });
    arena.until("Ann is hit", |arena| arena.me(ann).health < 1_000_000);

    let places = |arena: &Arena| -> Vec<Point> {
        walkers.iter().map(|it| arena.interpolated(ann, *it).unwrap().position()).collect()
    };
    let (mut before, mut steps) = (places(&arena), Vec::new());
    for _ in 0..300 {
        arena.run(1);
        assert_eq!(age(&arena, ann, arena.id(near)), 0);
        assert_eq!(age(&arena, ann, arena.id(sniper)), 0);
        let now = places(&arena);
        steps.extend(before.iter().zip(&now).map(|(from, to)| from.distance(*to).cells()));
        before = now;
    }
    let stride = 4.0 / f64::from(TICKS_PER_SECOND);
    let longest = steps.iter().copied().fold(0.0, f64::max) / stride;
    let halted = steps.iter().filter(|step| **step < stride / 4.0).count() * 100 / steps.len();
    println!("the longest step is {longest:.1} strides, and {halted}% of them are halts");
    assert!(longest < 3.0 && halted < 5, "{longest} strides, {halted}% halts");
}

/// Ann faces the target for the tick of each shot, and otherwise looks `aside` from it.
fn share_hit(walkers: usize, link: Faults, distance: f64, aside: Angle) -> (f64, u32) {
    let (mut arena, _) = field(walkers, link);
    let (ann, target) = (arena.join("Ann"), arena.join("Target"));
    arena.place(ann, 10.5, 4.5, Angle::EAST);
    arena.place(target, 10.5 + distance, 4.5, Angle::WEST);
    arena.drive(target, strafe(20));
    let (id, mut ticks, mut oldest) = (arena.id(target), 0, 0);
    arena.drive(ann, move |game, _| {
        ticks += 1;
        let trigger = ticks > 200 && ticks % 7 == 0;
        Input { turn: turn_to(game, id) + if trigger { Angle(0) } else { aside }, trigger, ..IDLE }
    });
    arena.until("enough shots are fired", |arena| {
        let shots = arena.session(ann).stats().shots;
        oldest = if shots > 0 { oldest.max(age(arena, ann, id)) } else { 0 };
        shots >= 100
    });
    arena.act(ann, IDLE, 60);
    let Stats { hits, shots, .. } = arena.session(ann).stats();
    println!("{hits} hits in {shots} shots, at samples up to {oldest} ticks old");
    (hits as f64 / shots as f64, oldest)
}

#[test]
fn a_far_one_in_the_crosshair_is_fresh_and_is_hit_where_it_is_drawn() {
    let (share, oldest) = share_hit(100, BAD_LINK, 40.0, Angle(0));
    assert!(share >= 0.98 && oldest <= 2, "{share}, {oldest}");
}

#[test]
fn a_far_one_that_waits_for_its_turns_is_hit_where_it_is_drawn_by_a_flick() {
    let (share, oldest) = share_hit(130, Faults::default(), 30.0, Angle::NORTH);
    assert!(share >= 0.95 && oldest >= 4, "{share}, {oldest}");
}

fn config(ruleset: Ruleset) -> Config {
    let mut config = Config::default();
    (config.game.ruleset, config.game.max_players) = (ruleset, 256);
    (config.game.frag_limit, config.game.seed) = (Some(0), 1);
    config
}

#[test]
fn nobody_in_a_brawl_is_sent_more_than_the_limit_with_the_scores() {
    const SECONDS: usize = 6;
    let map = Source::Text { name: "hall.cub".into(), text: hall_of_pillars(33) };
    let (mut crowd, mut sent, mut ticks) =
        (Crowd::new(&map, &config(DEATHMATCH), 160, 1), BTreeMap::new(), 0);
    let watch = |packets: &Vec<_>| {
        ticks += 1;
        let mut packets = if ticks > 240 { packets.clone() } else { Vec::new() };
        packets.sort_by_key(|(peer, _)| *peer);
        for own in packets.chunk_by(|one, other| one.0 == other.0) {
            *sent.entry(own[0].0).or_insert(0) += wire_bytes(own);
        }
    };
    crowd.record(240 + SECONDS as u32 * TICKS_PER_SECOND, |_, _| {}, watch);
    let most = sent.values().max().unwrap() / SECONDS;
    let deaths: u32 = crowd.host.status().players.iter().map(|it| it.tally.deaths).sum();
    println!("at most {most} bytes a second, with {deaths} deaths");
    assert!((7_000..=MAX_BYTES_A_SECOND as usize).contains(&most) && deaths > 100);
}

#[test]
#[cfg(target_os = "linux")]
fn the_limit_holds_for_real_packets_among_hundreds_of_monsters() {
    let mut arena = Plan::new(&crate::perception::swarm()).link(SLOW_LINK).behind(&Uplink::fast());
    let ann = arena.join("Ann");
    arena.drive(ann, crate::moving::wander(1));
    arena.run(120);
    let before = arena.proxy(ann).state().traffic.down;
    arena.run(5 * TICKS_PER_SECOND);
    let rate = (arena.proxy(ann).state().traffic.down - before) / 5;
    println!("{rate} bytes a second");
    assert!((7_000..=MAX_BYTES_A_SECOND.into()).contains(&rate));
}

#[test]
fn in_a_crowd_ones_own_score_comes_at_once_and_all_come_in_the_end() {
    let plan = Plan::new(&hall_of_pillars(21)).with(|it| it.ruleset = DEATHMATCH);
    let mut arena = plan.simulated(1);
    let (bots, mut deaths) = (arena.bots(60), vec![0; 60]);
    arena.run(600);
    let hush = bots.iter().map(|bot| {
        arena.hold(*bot, IDLE);
        arena.id(*bot)
    });
    let ids: Vec<_> = hush.collect();
    arena.run(20);
    let status = arena.with_host(|host| host.status());
    let truth: BTreeMap<_, _> = status.players.iter().map(|it| (it.id, it.tally)).collect();
    for ((&bot, id), deaths) in bots.iter().zip(&ids).zip(&mut deaths) {
        assert_eq!(arena.session(bot).players()[id].tally, truth[id]);
        while let Some(news) = arena.session_mut(bot).poll_news() {
            *deaths += u32::from(matches!(news, News::Kill { victim, .. } if victim.player == *id));
        }
        assert_eq!(*deaths, truth[id].deaths, "a player was not told of their own death");
    }
    assert!(deaths.iter().sum::<u32>() > 60);
    arena.until("everybody's scores have come", |arena| {
        arena.session(bots[0]).players().iter().all(|(id, it)| it.tally == truth[id])
    });
}

#[test]
fn an_overloaded_server_sends_less_and_says_so_and_the_game_keeps_its_speed() {
    let mut arena = Plan::new(crate::ROOM).link(SLOW_LINK).simulated(1);
    let ann = arena.join("Ann");
    arena.drive(ann, crate::moving::wander(1));
    // The machine has time for so many snapshots a second. It gives the last rate.
    let run = |arena: &mut Arena, capacity: f64, seconds: u32| {
        let mut last = 0.0;
        for _ in 0..seconds * TICKS_PER_SECOND / LOAD_INTERVAL.0 {
            let before = arena.session(ann).stats().snapshots;
            arena.run(LOAD_INTERVAL.0);
            let rate = (arena.session(ann).stats().snapshots - before) as f64;
            let rate = rate / LOAD_INTERVAL.seconds();
            arena.with_host(move |host| host.report_load(rate / capacity));
            last = rate;
        }
        last
    };
    let status = |arena: &mut Arena| arena.with_host(|host| host.status());
    assert_eq!(run(&mut arena, 35.0, 5), 30.0);
    assert!(!status(&mut arena).is_overloaded);

    for (capacity, rate) in [(25.0, 20), (19.0, 15), (5.0, 10)] {
        run(&mut arena, capacity, 4);
        let confirmed = arena.game(ann).latest().confirmed;
        let measured = run(&mut arena, capacity, 10);
        assert!((measured - f64::from(rate)).abs() <= 1.0, "{measured} for {rate}");
        let said = format!("overloaded, so sending {rate} snapshots a second");
        assert!(arena.command("status").unwrap().contains(&said));
        assert_eq!(status(&mut arena).snapshots_a_second, rate);
        assert!((arena.game(ann).latest().confirmed - confirmed).abs_diff(600) <= 12);
    }

    assert_eq!(run(&mut arena, 60.0, 20), 30.0);
    assert!(!arena.command("status").unwrap().contains("overloaded"));
    let Stats { corrections, lost_snapshots, .. } = arena.session(ann).stats();
    assert_eq!((corrections, lost_snapshots), (0, 0));
}

#[test]
fn the_worlds_and_every_byte_sent_are_the_same_for_any_number_of_threads() {
    const BOTS: usize = 60;
    let folder = tempfile::tempdir().unwrap();
    let hall = hall_of_pillars(17).replacen("\n10E", "\nL0E", 1).replace("000001\n", "0e0001\n");
    let path = folder.path().canonicalize().unwrap().join("first.cub");
    let text = format!("INCLUDE assets/kit/kit.cub\nL_MAP_PATH second.cub\n\n{hall}");
    std::fs::write(&path, text).unwrap();
    let map = Source::File(path);
    std::fs::write(folder.path().join("second.cub"), hall_of_pillars(17)).unwrap();
    let crowd = |threads| Crowd::new(&map, &config(COOP), BOTS, threads);
    let hashes = |crowd: &mut Crowd| -> Vec<_> {
        let hash = |id| crowd.host.with_world_of(PlayerId(id), |world| world.state().hash());
        (0..BOTS as u16).map(hash).collect()
    };

    let (mut alone, mut sent) = (crowd(1), Vec::new());
    let exit = |bot: usize| Some(Cell::new(0, 2)).filter(|_| bot.is_multiple_of(2));
    let recording =
        alone.record(600, |bot, brain| brain.head_for(exit(bot)), |it| sent.push(it.clone()));
    assert_eq!(alone.host.status().worlds, ["first.cub", "second.cub"]);
    for threads in [2, 5] {
        let mut spread = crowd(threads);
        for (tick, (received, sent)) in recording.iter().zip(&sent).enumerate() {
            assert!(spread.tick(received.clone()) == *sent, "tick {tick} on {threads} threads");
        }
        assert_eq!(hashes(&mut spread), hashes(&mut alone));
    }
}

#[test]
fn a_panic_in_one_worlds_tick_on_another_thread_disturbs_nobody_else() {
    let first = "INCLUDE assets/kit/kit.cub\nL_MAP_PATH second.cub\n\n11111\n1E001\n1E0EL\n11111";
    let mut arena = Plan::new(first).map("second.cub", crate::ROOM).simulated(1);
    arena.spread_over(3);
    let [ann, bob, eve] = ["Ann", "Bob", "Eve"].map(|name| arena.join(name));
    arena.place(eve, 3.5, 2.5, Angle::EAST);
    arena.hold(eve, USE);
    arena.until_in(eve, "second.cub");
    arena.hold(eve, FIRE);
    let (level, before) = (arena.game(ann).level().clone(), arena.session(bob).stats());
    sabotage(&mut arena, &[eve]);
    assert!(arena.until_notified(eve).starts_with("second.cub has ended"));
    arena.until_in(eve, "first.cub");
    assert!(std::sync::Arc::ptr_eq(arena.game(ann).level(), &level));
    let after = arena.session(bob).stats();
    assert!(after.snapshots > before.snapshots && after.lost_snapshots == 0);
}

#[test]
fn the_servers_own_bots_play_the_same_on_threads() {
    let kills = [1, 3].map(|threads| {
        let plan = Plan::new(&hall_of_pillars(25));
        let mut arena = plan.with(|it| (it.ruleset, it.bots) = (DEATHMATCH, 50)).simulated(1);
        arena.spread_over(threads);
        arena.run(480);
        let players = arena.with_host(|host| host.status().players);
        Vec::from_iter(players.iter().map(|it| it.tally.kills))
    });
    assert!(kills[0] == kills[1] && kills[0].iter().sum::<u32>() > 20, "{kills:?}");
}
