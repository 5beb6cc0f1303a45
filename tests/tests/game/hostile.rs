use crate::ROOM;
use crate::bad_link::rewriting;
use cub3d_core::{AssetCache, Login, Phase, Session};
use cub3d_protocol::level::FileId;
use cub3d_protocol::limits::{MAX_CLIENT_MESSAGE_BYTES, MAX_OWED, MAX_UNCONFIRMED_INPUTS};
use cub3d_protocol::*;
use cub3d_sim::{Angle, Gait, Input, Tick};
use cub3d_tests::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn reliable(message: ClientMessage) -> Packet {
    Packet::Reliable(message.encode())
}

#[test]
fn a_bad_message_ends_that_connection_only() {
    let mut arena = Plan::new(ROOM).quic();
    let ann = arena.join("Ann");
    let fetch = |files: &[u16]| {
        reliable(ClientMessage::Fetch {
            epoch: Epoch(1),
            wanted: Wanted::Files(files.iter().copied().map(FileId).collect()),
        })
    };
    for (packet, copies, cause) in [
        (Packet::Reliable(vec![0xFF; 9]), 1, "malformed message"),
        (Packet::Datagram(vec![0xFF; 9]), 20, "malformed message"),
        (Packet::Reliable(vec![0; MAX_CLIENT_MESSAGE_BYTES + 1]), 1, "oversized message"),
        (fetch(&[4_000]), 1, "outside the level"),
        (fetch(&[0, 0]), 1, "twice"),
        (reliable(ClientMessage::ChunkTaken), 1, "out of turn"),
        (reliable(ClientMessage::RemoveSeat(200)), 1, "no such seat"),
        (reliable(ClientMessage::Request(Request::Restart)), 500, "too many messages"),
    ] {
        let (mut link, mut session) =
            (arena.bare_link(), Session::new(Login::named("Eve"), AssetCache::levels_only()));
        std::iter::from_fn(|| session.poll_send()).for_each(|packet| link.send(packet));
        arena.until("Eve has joined", |arena| arena.names(ann).len() == 2);
        (0..copies).for_each(|_| link.send(packet.clone()));
        let reason = arena.until_hung_up(&mut link).text;
        assert!(reason.contains(cause), "{reason}");
        arena.until("Eve is gone", |arena| arena.names(ann) == ["Ann"]);
    }
    arena.act(ann, WALK, 15);
    assert!((arena.me(ann).body.position.x.cells() - 2.5).abs() < 0.001);
}

#[test]
fn no_inputs_at_any_rate_beat_a_sprint_or_a_wall() {
    for seed in 0..10 {
        let mut arena = Plan::new(ROOM).simulated(seed);
        let (eve, mut rng) = (arena.join("Eve"), Pcg32::seed_from_u64(seed));
        let mut cheat = rewriting(move |inputs| {
            // Fresh frames, many more than time allows, with any ticks and in bursts.
            let input = Input {
                strafe: rng.random::<i8>(),
                turn: Angle(rng.random_range(0..2_000)),
                ..SPRINT
            };
            let frame = InputFrame {
                tick: Tick(rng.random_range(0..2_000_u32)),
                view_tick: Tick(rng.random::<u32>()),
                seats: [Some(input); 4],
            };
            inputs.frames =
                vec![
                    frame;
                    if rng.random_range(0..4_u32) == 0 { MAX_UNCONFIRMED_INPUTS } else { 0 }
                ];
            inputs.skipped += rng.random_range(0..50_u32);
        });
        arena.tamper(eve, move |packet| (0..5).flat_map(|_| cheat(packet.clone())).collect());
        let (id, mut was, mut travelled) = (arena.id(eve), arena.me(eve).body.position, 0.0);
        let mut saved: f64 = 0.0;
        for _ in 0..1_200 {
            arena.run(1);
            let now = arena.in_world(eve, move |world| world.seat(id).unwrap().body.position);
            // Ticks spent standing may be made up, and no others.
            saved = saved.min(f64::from(MAX_OWED.0)) + 1.0
                - was.distance(now).cells() / Gait::PLAYER.sprint.cells();
            assert!(saved >= 0.0, "seed {seed}");
            assert!(
                (1.23..8.77).contains(&now.x.cells()) && (1.23..4.77).contains(&now.y.cells()),
                "seed {seed}"
            );
            travelled += std::mem::replace(&mut was, now).distance(now).cells();
        }
        assert!(travelled > 50.0, "seed {seed}: the cheat moved only {travelled} cells");
    }
}

#[test]
fn a_flood_of_datagrams_ends_the_flooder() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, eve) = (arena.join("Ann"), arena.join("Eve"));
    arena.tamper(eve, |packet| vec![packet; 100]);
    assert_eq!(arena.until_ended(eve), "too many messages, too fast");
    assert_eq!(arena.session(ann).stats().lost_snapshots, 0);
}

#[test]
fn a_client_that_stalls_costs_the_others_nothing() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, frozen) = (arena.join("Ann"), arena.join("Frozen"));
    let (loading, mute) = (
        arena.connect(Login::named("Slow"), AssetCache::in_memory()),
        arena.connect(Login::named("Mute"), AssetCache::in_memory()),
    );
    arena.tamper(mute, |_| Vec::new());
    arena.until("one is downloading", |arena| {
        matches!(arena.session(loading).phase(), Phase::Loading { .. })
    });
    [frozen, loading].into_iter().for_each(|player| arena.set_clock_rate(player, 0.0));
    assert_eq!(arena.until_ended(mute), "joining took too long");
    let stats = arena.session(ann).stats();
    assert!(stats.snapshots > 300 && stats.lost_snapshots == 0, "{stats:?}");
}

#[test]
fn lying_about_latency_reaches_no_further_back_than_a_quarter_second() {
    for (wait, hits) in [(0, 1), (20, 0)] {
        let mut arena = Plan::new("11111111\n1E0000W1\n11111101\n11111101\n11111111")
            .with(|it| it.ruleset = DEATHMATCH)
            .simulated(1);
        let (eve, bob) = (arena.join("Eve"), arena.join("Bob"));
        arena.place(eve, 1.5, 1.5, Angle::EAST);
        arena.place(bob, 6.5, 1.5, Angle::WEST);
        arena.run(180);
        arena.tamper(
            eve,
            rewriting(|inputs| {
                inputs.frames.iter_mut().for_each(|frame| frame.view_tick = Tick(0))
            }),
        );
        arena.act(bob, Input { strafe: -Input::FULL, sprint: true, ..IDLE }, 6);
        arena.run(wait);
        arena.act(eve, FIRE, 1);
        assert_eq!(arena.session(eve).stats().hits, hits, "after {wait} ticks in cover");
    }
}

#[test]
fn vanished_players_cannot_keep_a_server_full() {
    let mut arena = Plan::new(ROOM).with(|it| it.max_players = 1).simulated(1);
    let eve = arena.join("Eve");
    arena.set_faults(eve, OUTAGE);
    arena.cut(eve);
    let ann = arena.join("Ann");
    assert_eq!(arena.names(ann), ["Ann"]);
}

#[test]
fn a_server_that_sends_what_was_not_promised_is_left() {
    let offer = LevelOffer {
        epoch: Epoch(1),
        name: "a.cub".into(),
        mode: COOP.mode(),
        hash: Hash::of(b"junk"),
        size: 4,
    };
    let (level, chunk) =
        (ServerMessage::Level(offer.clone()), |bytes: &[u8]| ServerMessage::Chunk(bytes.into()));
    for (messages, cause) in [
        (vec![chunk(b"junk")], "nothing was asked for"),
        (vec![level.clone(), chunk(b"else")], "not the one that was promised"),
        (vec![level.clone(), chunk(b"junk and more")], "not the one that was promised"),
        (vec![level.clone(), chunk(b"junk")], "does not decode"),
        (vec![ServerMessage::Level(LevelOffer { size: u32::MAX, ..offer })], "too large"),
        (vec![ServerMessage::Seated { seat: 4, player: PlayerId(0) }], "no such seat"),
    ] {
        let mut session = Session::new(Login::named("Ann"), AssetCache::in_memory());
        session.receive(Packet::Reliable(Hello::ours().encode()));
        messages.iter().for_each(|message| session.receive(Packet::Reliable(message.encode())));
        assert!(
            matches!(session.phase(), Phase::Ended(reason) if reason.text.contains(cause)),
            "{cause}"
        );
    }
}
