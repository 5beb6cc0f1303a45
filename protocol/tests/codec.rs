//! Whatever is encoded comes back the same, and no bytes at all make a decoder panic.

use cub3d_protocol::level::{Form, KindId, Level};
use cub3d_protocol::limits::{MAX_INPUT_BYTES, MAX_UNCONFIRMED_INPUTS};
use cub3d_protocol::snapshot::{Change, Context, Delta, Record, Sample, Snapshot, Version};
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

/// What a client that has `held` makes of a datagram.
fn decode(bytes: &[u8], held: &Snapshot) -> Result<Snapshot, Malformed> {
    let context = Context { epoch: EPOCH, level: &LEVEL, grid: &LEVEL.grid() };
    let mut snapshot = held.clone();
    if let Some((delta, _)) = Delta::decode(bytes, &context, held, std::iter::empty())? {
        snapshot.apply(delta, |_, _| {});
    }
    Ok(snapshot)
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

/// As many as fit a datagram.
fn crowd() -> impl Strategy<Value = Vec<Sample>> {
    btree_map(0..400_u16, (0..2_u8, character()), 0..80).prop_map(|crowd| {
        let sample =
            |(index, (generation, it))| Sample::new(EntityId { index, generation }, it, Tick(2));
        crowd.into_iter().map(sample).collect()
    })
}

fn encode(tick: Tick, changes: impl IntoIterator<Item = Change>) -> Vec<u8> {
    Delta { tick, changes: changes.into_iter().collect(), ..Delta::default() }.encode(EPOCH, None)
}

fn whole(sample: &Sample) -> Change {
    Record::new(*sample).change_since(Version::default(), sample.id.generation == 1)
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
    fn a_crowd_comes_into_view_as_it_is_and_leaves(crowd in crowd()) {
        let held = decode(&encode(Tick(2), crowd.iter().map(whole)), &Snapshot::default())?;
        prop_assert_eq!(&held.entities, &crowd);
        let left = (0..400).map(Change::Left);
        prop_assert_eq!(decode(&encode(Tick(4), left), &held)?.entities, []);
    }

    /// Each step is another figure, how far it gets toward that one's place, and its snapshot's fate.
    #[test]
    fn a_change_fits_whichever_sample_since_the_acked_one_a_client_has(
        first in character(),
        steps in vec((character(), 0..12_u32, any::<[bool; 4]>()), 1..40),
    ) {
        let id = EntityId { index: 9, generation: 0 };
        let mut record = Record::new(Sample::new(id, first, Tick(1)));
        let (mut held, mut acked) = (Snapshot::default(), Version::default());
        for (tick, (other, shift, [is_another, is_still, arrives, is_acked])) in (2..).zip(steps) {
            let (Entity::Character(old), Entity::Character(other)) = (record.sample.entity, other) else {
                unreachable!()
            };
            let toward = |from: Fixed, to: Fixed| Fixed(from.0 + ((to.0 - from.0) >> shift));
            let (from, to) = (old.body.position, other.body.position);
            let mut figure = if is_another { other } else { old };
            figure.body.position =
                if is_still { from } else { Point { x: toward(from.x, to.x), y: toward(from.y, to.y) } };
            record.update(Sample::new(id, Entity::Character(figure), Tick(tick)));
            if arrives {
                held = decode(&encode(Tick(tick), [record.change_since(acked, false)]), &held)?;
                prop_assert_eq!(&held.entities, &[record.sample]);
                acked = if is_acked { record.version() } else { acked };
            }
        }
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_stays_inside_the_level(
        crowd in crowd(),
        flips in vec(any::<prop::sample::Index>(), 1..4),
    ) {
        let grid = LEVEL.grid();
        let mut bytes = encode(Tick(2), crowd.iter().map(whole));
        for bit in flips.iter().map(|flip| flip.index(bytes.len() * 8)).collect::<Vec<_>>() {
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
        for sample in decode(&bytes, &Snapshot::default()).iter().flat_map(|it| &it.entities) {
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
