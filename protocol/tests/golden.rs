//! The bytes of each kind of message. They change only with the protocol's number, and are the same
//! on every platform.

use cub3d_protocol::level::{FileId, KindId, Rgb};
use cub3d_protocol::snapshot::{Change, Delta, NumberedEvent, Record, Sample, Version};
use cub3d_protocol::*;
use cub3d_sim::*;

const PLAYER: PlayerId = PlayerId(300);
const PLACE: Point = Point::from_cells(1.5, 2.25);
const EPOCH: Epoch = Epoch(7);

fn from_clients() -> Vec<ClientMessage> {
    let info = UserInfo { seat: 1, name: "Zoë".into(), colour: Some(Rgb(1, 2, 3)) };
    let messages = [
        ClientMessage::Join {
            password: "x".into(),
            seats: vec![info.clone()],
            resumes: Some(PLAYER),
        },
        ClientMessage::AddSeat(info.clone()),
        ClientMessage::RemoveSeat(2),
        ClientMessage::Fetch { epoch: EPOCH, wanted: Wanted::Level },
        ClientMessage::Fetch { epoch: EPOCH, wanted: Wanted::Files(vec![FileId(1), FileId(999)]) },
        ClientMessage::ChunkTaken,
        ClientMessage::Ready(EPOCH),
        ClientMessage::Restyle(info),
        ClientMessage::Say { seat: 3, text: "hi".into() },
        ClientMessage::SayToTeam { seat: 3, text: "hi".into() },
        ClientMessage::CallVote { seat: 3, motion: Motion::Map("duel".into()) },
    ];
    let requests = [
        Request::Restart,
        Request::GoToFirstMap,
        Request::GoToPlayer(PLAYER),
        Request::Cheat { seat: 1, cheat: Cheat::Ghost },
        Request::Pause(true),
        Request::Watch(PLAYER),
        Request::Play,
        Request::Vote(true),
        Request::ChooseNextMap(2),
        Request::JoinTeam { seat: 2, team: 1 },
        Request::Mark { seat: 2, at: PLACE },
        Request::PlayAsBot,
        Request::KeepWeapon(true),
    ];
    messages.into_iter().chain(requests.map(ClientMessage::Request)).collect()
}

fn from_servers() -> Vec<ServerMessage> {
    let (name, map) = (|| "Zoë".to_owned(), || "a.cub".to_owned());
    let mode =
        Mode { name: "m".into(), sides: Sides::Teams, has_frag_limit: true, ..Mode::default() };
    let profile = Profile {
        name: name(),
        colour: Rgb(1, 2, 3),
        team: Some(1),
        map: map(),
        watching: Some(PLAYER),
        is_bot: true,
    };
    let (count, winner) = (Count { found: 1, of: 2 }, Some(Winner::Team(1)));
    vec![
        ServerMessage::Seated { seat: 1, player: PLAYER },
        ServerMessage::SeatRefused { seat: 1, reason: "full".into() },
        ServerMessage::Level(LevelOffer {
            epoch: EPOCH,
            name: map(),
            mode,
            hash: Hash::of(b""),
            size: 70_000,
        }),
        ServerMessage::Chunk(vec![1, 255]),
        ServerMessage::Profile(PLAYER, profile),
        ServerMessage::Tallies(vec![(
            PLAYER,
            Tally { kills: 1, deaths: 2, score: 300, ping_ms: 4 },
        )]),
        ServerMessage::Left(PLAYER),
        ServerMessage::Notice("hi".into()),
        ServerMessage::Chat { from: Some(PLAYER), text: "hi".into() },
        ServerMessage::Kills(vec![Kill {
            killer: None,
            culprit: Some(name()),
            weapon: Some(name()),
            victim: PLAYER,
        }]),
        ServerMessage::Round(Round {
            frag_limit: Some(20),
            seconds_left: None,
            team_kills: [3, 4],
            winner,
            capture_limit: Some(3),
            captures: [1, 2],
            best_score: 900,
            objective: Objective::Flags(
                [FlagState::Carried(PLAYER), FlagState::Dropped(PLACE)]
                    .map(|state| Flag { base: PLACE, state }),
            ),
        }),
        ServerMessage::Exit(Summary {
            map: map(),
            seconds: 9,
            monsters: count,
            treasure: count,
            secrets: count,
            par_seconds: Some(300),
            best: Some(cub3d_protocol::Best { seconds: 8, monsters: 3, treasure: 2, secrets: 1 }),
        }),
        ServerMessage::Paused(true),
        ServerMessage::TeamChat { from: PLAYER, text: "hi".into() },
        ServerMessage::Reply("hi".into()),
        ServerMessage::Marker { from: PLAYER, at: PLACE },
        ServerMessage::Agenda(Agenda {
            maps: vec![map()],
            modes: vec![("m".into(), "M".into())],
            restart: true,
            kick: false,
        }),
        ServerMessage::Vote(Some(Vote {
            caller: PLAYER,
            motion: Motion::Kick(PLAYER),
            yes: 1,
            no: 2,
            needed: 3,
            seconds_left: 20,
            is_awaited: true,
        })),
        ServerMessage::NextMaps(vec![NextMap { name: map(), mode: "M".into(), votes: 2 }]),
        ServerMessage::MapMessage("hi".into()),
    ]
}

fn inputs() -> Inputs {
    let input = Input {
        forward: 31,
        strafe: -5,
        turn: Angle(900),
        trigger: true,
        select: Some(2),
        ..Input::default()
    };
    let frame = |tick| InputFrame {
        tick: Tick(tick),
        view_tick: Tick(tick - 9),
        seats: [Some(input), None, None, None],
    };
    let ack = Ack { newest: Tick(500), earlier: 0b1010 };
    Inputs { epoch: EPOCH, ack, skipped: 480, frames: vec![frame(505), frame(506)] }
}

/// A seat, an entity of each class and an event.
fn snapshot(tick: u32) -> Delta {
    let (tick, id) = (Tick(tick), |index| EntityId { index, generation: 1 });
    let position = Point::from_cells(1.5 + f64::from(tick.0) / 1_000.0, 1.25);
    let (body, kind, item) = (Body { position, yaw: Angle::SOUTH }, KindId(3), ItemId(1));
    let entities = [
        Entity::Door(Door { since: Tick(90), from: Ticks(4), opening: true, way: 2 }),
        Entity::Character(Figure {
            kind,
            body,
            activity: Activity::Using(item),
            player: Some(PLAYER),
            protected: true,
            power: Some(cub3d_protocol::level::Power::Shield),
            boss_health: 200,
        }),
        Entity::Drop(Pickup { position, kind: Some(kind), item: Some(item) }),
        Entity::Projectile(Projectile { weapon: item, body, landed: false }),
    ];
    let seat = SeatState {
        entity: id(9),
        power: Some((cub3d_protocol::level::Power::Leech, 12)),
        kind,
        body,
        drift: cub3d_sim::Drift(Point::from_cells(0.25, -0.125)),
        hands: Hands {
            slots: [Some(item); SLOTS],
            other_ammo: [0, 5, 0, 0, 0, 0, 7],
            spent: [1, 0, 0, 0, 2, 0, 0, 0, 3],
            reloading: Ticks(11),
            ammo: 24,
            trigger_locked: true,
            ..Hands::default()
        },
        keys: KeyRing::default().with(ItemId(70)),
        health: 100,
        armor: 25,
        score: 300,
        can_respawn: false,
        can_revive: true,
        ghost: false,
        cheated: true,
    };
    let event = Event { what: EventKind::Used(item), source: Some(id(1)), position };
    let samples = (0..).zip(entities).map(|(index, it)| Sample::new(id(index), it, tick));
    Delta {
        tick,
        confirmed: 480,
        queued: 2,
        owed: Ticks(1),
        seats: [Some(seat), None, None, None],
        slack: Ticks(1),
        is_complete: true,
        changes: samples
            .map(|it| Record::new(it).change_since(Version::default(), false))
            .collect(),
        events: vec![NumberedEvent { number: 5, tick, event }],
    }
}

/// The same a little later, to a client that has acked the first. The door has left its view.
fn delta() -> Vec<u8> {
    let (first, mut later) = (snapshot(100), snapshot(130));
    for (old, new) in first.changes.iter().zip(&mut later.changes) {
        let (&Change::Sampled { sample: old, .. }, Change::Sampled { sample, .. }) = (old, *new)
        else {
            unreachable!()
        };
        let mut record = Record::new(old);
        let acked = record.version();
        record.update(sample);
        *new = record.change_since(acked, sample.id.index == 1);
    }
    later.changes[0] = Change::Left(0);
    later.encode(EPOCH, Some(&first.baseline()))
}

#[test]
fn each_kind_of_message_has_its_golden_bytes() {
    let hello = Hello { release: "1.2".into(), ..Hello::ours() };
    // A level is too long to list, and the hashes of its files change with the art.
    let mut level = cub3d_cub::load_text("111\n1E1\n111").unwrap().level;
    level.files.clear();
    let mut all = vec![
        ("LevelHash".to_owned(), hex::decode(Hash::of(&level.encode()).to_string()).unwrap()),
        ("Hello".to_owned(), hello.encode()),
        ("Inputs".to_owned(), inputs().encode()),
        ("Snapshot".to_owned(), snapshot(100).encode(EPOCH, None)),
        ("Delta".to_owned(), delta()),
    ];
    let variant = |text: String| text.split([' ', '(']).next().unwrap().to_owned();
    all.extend(from_clients().iter().map(|it| (variant(format!("{it:?}")), it.encode())));
    all.extend(from_servers().iter().map(|it| (variant(format!("{it:?}")), it.encode())));
    let lines: String =
        all.iter().map(|(name, bytes)| format!("{name} {}\n", hex::encode(bytes))).collect();
    assert!(lines == include_str!("golden.txt"), "the bytes are now:\n{lines}");
}
