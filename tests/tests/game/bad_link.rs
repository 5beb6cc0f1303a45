use crate::ROOM;
use crate::moving::wander;
use cub3d_core::{Game, Stats};
use cub3d_protocol::{Entity, EventKind, Inputs, Packet};
use cub3d_sim::{Angle, Input, Tick};
use cub3d_tests::*;

/// Two who cannot die face each other across six cells, with a gun that repeats.
const RANGE: &str = "
    INCLUDE assets/kit/kit.cub
    MAX_HEALTH 1000000
    AMMO 9999
    P_USE_DELAY 0.1
    P_SINGLE_USE FALSE

    111111111
    100000001
    100000001
    100000001
    1E00000W1
    100000001
    100000001
    100000001
    111111111";

fn share_corrected(mut arena: Arena, seconds: u32) -> f64 {
    let ann = arena.join("Ann");
    arena.drive(ann, wander(7));
    arena.until("the time is up", |arena| arena.game(ann).latest().tick.0 > seconds * 60);
    let Stats { corrections, snapshots, lost_snapshots, .. } = arena.session(ann).stats();
    assert!(lost_snapshots > 0, "the link was not bad");
    println!("{corrections} corrections in {snapshots} snapshots");
    corrections as f64 / snapshots as f64
}

#[test]
fn a_player_walking_alone_is_hardly_ever_corrected() {
    for seed in 0..5 {
        let share = share_corrected(Plan::new(ROOM).link(BAD_LINK).simulated(seed), 60);
        assert!(share < 0.01, "seed {seed}: {share}");
    }
}

#[test]
fn a_player_walking_alone_is_hardly_ever_corrected_over_quic() {
    let share = share_corrected(Plan::new(ROOM).link(BAD_LINK).quic(), 15);
    assert!(share < 0.01, "{share}");
}

/// Keeps the crosshair on the other player, as drawn.
fn track(game: &Game, seat: u8) -> Input {
    let me = game.seat(seat).unwrap().body;
    let target =
        game.interpolated_entities().find(|seen| matches!(seen.entity, Entity::Character(_)));
    target.map_or(IDLE, |target| Input {
        turn: me.position.bearing(target.position()) - me.yaw,
        ..FIRE
    })
}

fn range() -> Plan {
    Plan::new(RANGE).with(|it| it.ruleset = DEATHMATCH).link(BAD_LINK)
}

fn share_hit(mut arena: Arena, shots: u64, prepare: impl FnOnce(&mut Arena, Player)) -> f64 {
    let (shooter, target) = (arena.join("Shooter"), arena.join("Target"));
    prepare(&mut arena, shooter);
    let mut ticks = 20;
    arena.drive(target, move |_, _| {
        ticks += 1;
        Input { strafe: if ticks / 40 % 2 == 0 { Input::FULL } else { -Input::FULL }, ..IDLE }
    });
    arena.run(180);
    arena.drive(shooter, track);
    arena.until("enough shots are fired", |arena| arena.session(shooter).stats().shots >= shots);
    arena.act(shooter, IDLE, 60);
    let Stats { hits, shots, .. } = arena.session(shooter).stats();
    hits as f64 / shots as f64
}

#[test]
fn a_shot_at_a_strafing_target_as_drawn_hits() {
    for seed in 0..5 {
        let share = share_hit(range().simulated(seed), 500, |_, _| {});
        println!("seed {seed}: {share}");
        assert!(share >= 0.98, "seed {seed}: {share}");
    }
}

#[test]
fn a_shot_at_a_strafing_target_as_drawn_hits_over_quic() {
    let share = share_hit(range().quic(), 200, |_, _| {});
    println!("hit over QUIC: {share}");
    assert!(share >= 0.98, "{share}");
}

pub fn rewriting(mut change: impl FnMut(&mut Inputs)) -> impl FnMut(Packet) -> Vec<Packet> {
    move |packet| {
        let Packet::Datagram(bytes) = packet else { return vec![packet] };
        let mut inputs = Inputs::decode(&bytes).unwrap();
        change(&mut inputs);
        vec![Packet::Datagram(inputs.encode())]
    }
}

/// A view tick that is not in the past asks for no compensation.
#[test]
fn without_compensation_the_same_shots_miss() {
    let share = share_hit(range().simulated(0), 500, |arena, shooter| {
        arena.tamper(
            shooter,
            rewriting(|inputs| {
                inputs.frames.iter_mut().for_each(|it| it.view_tick = Tick(1 << 30))
            }),
        );
    });
    println!("hit without compensation: {share}");
    assert!(share < 0.5, "{share}");
}

#[test]
fn a_shot_is_felt_at_once_and_heard_once_by_everyone() {
    let mut arena = range().simulated(3);
    let (shooter, target) = (arena.join("Shooter"), arena.join("Target"));
    arena.place(target, 7.5, 4.5, Angle::WEST);
    arena.run(180);
    arena.hold(shooter, FIRE);
    arena.run(2);
    assert_eq!(
        (arena.game(shooter).seat(0).unwrap().hands.ammo, arena.me(shooter).hands.ammo),
        (9998, 9999)
    );
    let (mut own, mut heard, mut markers) = (0, 0, 0);
    for second in 0..32 {
        arena.hold(shooter, if second < 30 { FIRE } else { IDLE });
        arena.run(60);
        let count = |cues: &[cub3d_core::Cue], is: fn(EventKind) -> bool| {
            cues.iter().filter(|cue| is(cue.what)).count()
        };
        let (ours, theirs) = (arena.cues(shooter), arena.cues(target));
        own += count(&ours, |it| matches!(it, EventKind::Used(_)));
        markers += count(&ours, |it| matches!(it, EventKind::Hit { .. }));
        heard += count(&theirs, |it| matches!(it, EventKind::Used(_)));
        assert_eq!(count(&theirs, |it| matches!(it, EventKind::Hit { .. })), 0);
    }
    let fired = (9999 - arena.me(shooter).hands.ammo) as usize;
    assert!(fired > 290);
    assert_eq!([own, heard, markers], [fired; 3]);
}

#[test]
fn the_servers_queue_stays_short_through_jitter_and_drift() {
    for rate in [0.98, 1.0, 1.02] {
        let mut arena = Plan::new(ROOM).link(BAD_LINK).simulated(1);
        let ann = arena.join("Ann");
        arena.set_clock_rate(ann, rate);
        arena.run(600);
        let depths = (0..3_600).map(|_| {
            arena.run(1);
            f64::from(arena.game(ann).latest().queued)
        });
        let mean = depths.sum::<f64>() / 3_600.0;
        assert!((1.0..=2.0).contains(&mean), "at {rate} times the server's speed: {mean}");
    }
}

#[test]
fn the_drawing_delay_follows_the_link() {
    let mut arena = Plan::new(ROOM).link(SLOW_LINK).simulated(1);
    let ann = arena.join("Ann");
    let delays_ms = [SLOW_LINK, cub3d_transport::Faults { jitter_ms: 60, ..BAD_LINK }, SLOW_LINK]
        .map(|link| {
            arena.set_faults(ann, link);
            arena.run(600);
            arena.game(ann).delay().as_millis()
        });
    assert!(matches!(delays_ms, [33..40, 60..120, 33..40]), "{delays_ms:?}");
}

#[test]
fn sixteen_bots_in_a_fight_cost_under_four_kilobytes_a_second_each_way() {
    let map = format!("INCLUDE assets/kit/kit.cub\nAMMO 9999\n{}", hall_of_pillars(33));
    for link in [cub3d_transport::Faults::default(), BAD_LINK] {
        let mut arena = Plan::new(&map).with(|it| it.ruleset = DEATHMATCH).link(link).quic();
        let bots = arena.bots(16);
        arena.run(120);
        let read = |arena: &mut Arena| -> Vec<_> {
            bots.iter()
                .map(|bot| {
                    let traffic = arena.proxy(*bot).state().traffic;
                    (traffic, arena.session(*bot).stats(), arena.game(*bot).latest().tick)
                })
                .collect()
        };
        let before = read(&mut arena);
        arena.until("ten seconds have passed", |arena| {
            (arena.game(bots[0]).latest().tick - before[0].2).0 >= 600
        });
        let mut kills = 0;
        for ((traffic, stats, tick), (traffic_then, stats_then, then)) in
            read(&mut arena).into_iter().zip(before)
        {
            let rate = |now: u64, before: u64| (now - before) as f64 / (tick - then).seconds();
            let (up, down) =
                (rate(traffic.up, traffic_then.up), rate(traffic.down, traffic_then.down));
            let sent = rate(
                stats.snapshots + stats.lost_snapshots,
                stats_then.snapshots + stats_then.lost_snapshots,
            );
            println!("{link:?}: {up:.0} B/s up, {down:.0} B/s down, {sent:.1} snapshots a second");
            assert!(
                up <= 4_000.0 && down <= 4_000.0 && (sent - 30.0).abs() < 1e-9,
                "{up} up, {down} down, {sent} snapshots"
            );
            kills += stats.kills;
        }
        assert!(kills >= 8, "it was no fight: {kills} kills");
    }
}

/// Whether one can ride with a snapshot depends on when the inputs come, between two snapshots.
#[test]
#[cfg(target_os = "linux")]
fn acknowledgements_take_no_packets_of_their_own() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    for latency_ms in (0..34).step_by(3) {
        let link = cub3d_transport::Faults { latency_ms, ..Default::default() };
        let mut arena = Plan::new(ROOM).link(link).behind(&Uplink::fast());
        let ann = arena.join("Ann");
        arena.run(120);
        let packets = std::sync::Arc::new(AtomicU32::new(0));
        let count = packets.clone();
        arena.proxy(ann).state().queue = Some(Box::new(move |_| {
            count.fetch_add(1, Relaxed);
            Some(std::time::Duration::ZERO)
        }));
        arena.run(600);
        let packets = packets.load(Relaxed);
        assert!((300..320).contains(&packets), "at {latency_ms} ms, {packets} for 300 snapshots");
    }
}
