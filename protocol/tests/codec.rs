//! Whatever is encoded comes back the same, and no bytes at all make a decoder panic.

use cub3d_protocol::level::{Form, KindId, Level};
use cub3d_protocol::limits::{MAX_DATAGRAM_BYTES, MAX_INPUT_BYTES, MAX_UNCONFIRMED_INPUTS};
use cub3d_protocol::snapshot::{Context, Sample, Snapshot};
use cub3d_protocol::*;
use cub3d_sim::{Angle, Body, Fixed, Input, Point, SLOTS, Tick};
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

const SIDE: i32 = 64;
const EPOCH: Epoch = Epoch(7);

static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let wall = "1".repeat(SIDE as usize) + "\n";
    let row = format!("1N{}1\n", "0".repeat(SIDE as usize - 3));
    let text = [wall.as_str(), &row.repeat(SIDE as usize - 2), &wall].concat();
    let source = cub3d_cub::Source::Text { name: "hall.cub".into(), text };
    cub3d_cub::load(&source, &cub3d_cub::Options::default()).map.unwrap().level
});

fn decode(bytes: &[u8], baseline: Option<&Snapshot>) -> Result<Option<Snapshot>, Malformed> {
    let context = Context { epoch: EPOCH, level: &LEVEL, grid: &LEVEL.grid() };
    Snapshot::decode(bytes, &context, baseline.into_iter())
}

prop_compose! {
    fn input()(
        [forward, strafe] in [-Input::FULL..=Input::FULL, -Input::FULL..=Input::FULL],
        turn: u16,
        [sprint, trigger, action, drop] in any::<[bool; 4]>(),
        select in option::of(0..SLOTS as u8),
    ) -> Input {
        Input { forward, strafe, turn: Angle(turn), sprint, trigger, action, drop, select }
    }
}

prop_compose! {
    fn frame()(ticks: [u32; 2], seats in prop::array::uniform4(option::of(input()))) -> InputFrame {
        InputFrame { tick: Tick(ticks[0] >> 1), view_tick: Tick(ticks[1] >> 1), seats }
    }
}

prop_compose! {
    fn character()(
        [x, y] in [0..SIDE << 16, 0..SIDE << 16],
        yaw: u16,
        activity in prop::sample::select(&[Activity::Still, Activity::Walking, Activity::Dead][..]),
        player in option::of((0..1024_u16).prop_map(PlayerId)),
    ) -> Entity {
        let kind = LEVEL.kinds.iter().position(|it| matches!(it.form, Form::Character(_))).unwrap();
        let body = Body { position: Point { x: Fixed(x), y: Fixed(y) }, yaw: Angle(yaw) };
        let (kind, protected, boss_health) = (KindId(kind as u8), yaw % 2 == 0, (yaw >> 8) as u8);
        let power = cub3d_protocol::level::Power::ALL.get(usize::from(yaw % 5)).copied();
        Entity::Character(Figure { kind, body, activity, player, protected, power, boss_health })
    }
}

/// Up to three datagrams' worth.
fn crowd() -> impl Strategy<Value = Vec<(EntityId, Entity)>> {
    btree_map(0..400_u16, (0..2_u8, character()), 0..300).prop_map(|crowd| {
        let identified = |(index, (generation, it))| (EntityId { index, generation }, it);
        crowd.into_iter().map(identified).collect()
    })
}

fn snapshot(crowd: &[(EntityId, Entity)], tick: Tick) -> Snapshot {
    let entities = crowd.iter().map(|&(id, entity)| Sample::new(id, entity, tick)).collect();
    Snapshot { tick, entities, ..Snapshot::default() }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn inputs_come_back_as_far_as_they_fit(
        frames in vec(frame(), 0..=MAX_UNCONFIRMED_INPUTS),
        newest in 0..u32::MAX >> 1,
        earlier: u16,
        skipped: u32,
    ) {
        let ack = Ack { newest: Tick(newest), earlier };
        let mut inputs = Inputs { epoch: EPOCH, ack, skipped, frames };
        let bytes = inputs.encode();
        let decoded = Inputs::decode(&bytes)?;
        prop_assert!(decoded.frames.len() == inputs.frames.len() || bytes.len() > MAX_INPUT_BYTES - 100);
        inputs.frames.truncate(decoded.frames.len());
        prop_assert_eq!(decoded, inputs);
    }

    #[test]
    fn both_sides_agree_on_each_delta_and_a_crowd_gets_through_in_the_end(
        crowds in vec(crowd(), 1..4),
    ) {
        let (grid, last) = (LEVEL.grid(), crowds.last().unwrap());
        let mut baseline: Option<Snapshot> = None;
        for (turn, crowd) in (1..).zip(crowds.iter().chain([last; 5])) {
            let mut sent = snapshot(crowd, Tick(2 * turn));
            let bytes = sent.encode(EPOCH, baseline.as_ref(), &grid);
            prop_assert!(bytes.len() <= MAX_DATAGRAM_BYTES);
            baseline = decode(&bytes, baseline.as_ref())?;
            prop_assert_eq!(baseline.as_ref(), Some(&sent));
        }
        let received = baseline.unwrap();
        prop_assert_eq!(&received, &snapshot(last, received.tick));
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_stays_inside_the_level(
        crowd in crowd(),
        flips in vec(any::<prop::sample::Index>(), 1..4),
    ) {
        let grid = LEVEL.grid();
        let mut bytes = snapshot(&crowd, Tick(2)).encode(EPOCH, None, &grid);
        for bit in flips.iter().map(|flip| flip.index(bytes.len() * 8)).collect::<Vec<_>>() {
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
        for sample in decode(&bytes, None).ok().flatten().iter().flat_map(|it| &it.entities) {
            if let Entity::Character(figure) = sample.entity {
                prop_assert!(LEVEL.kind(figure.kind).character().is_some());
                prop_assert!(grid.index(figure.body.position.cell()).is_some());
            }
        }
    }

    #[test]
    fn a_message_that_is_cut_short_or_padded_is_refused(text in "[a-zé]{1,200}", cut: prop::sample::Index) {
        let message = ClientMessage::Say { seat: 3, text };
        let bytes = message.encode();
        prop_assert_eq!(ClientMessage::decode(&bytes), Ok(message));
        prop_assert!(ClientMessage::decode(&bytes[..cut.index(bytes.len())]).is_err());
        prop_assert!(ClientMessage::decode(&[&bytes[..], &[0]].concat()).is_err());
    }

    #[test]
    fn text_from_the_other_side_is_short_and_steers_no_terminal(text in "(?s).{0,400}") {
        let decoded = ServerMessage::decode(&ServerMessage::Notice(text).encode())?;
        let ServerMessage::Notice(text) = decoded else { unreachable!() };
        prop_assert!(text.chars().count() <= limits::MAX_NOTICE_CHARS);
        prop_assert!(!text.contains(char::is_control));
    }
}

#[test]
fn a_level_comes_back_the_same() {
    assert_eq!(Level::decode(&LEVEL.encode()).as_ref(), Ok(&*LEVEL));
}
