//! Events on the wire. One from a source that the client knows borrows that source's position;
//! any other gives away only a block of cells.

use super::{Change, Context, Delta, EVENT_NUMBERS, NumberedEvent, Snapshot};
use crate::bits::{BitReader, Sink, narrow};
use crate::limits::MAX_SNAPSHOT_EVENTS;
use crate::wire::require;
use crate::{EntityId, Event, EventKind, Malformed};
use cub3d_sim::{Angle, Point, Ticks};

/// Blocks are four cells a side.
const BLOCK_SHIFT: u32 = 18;
/// The way that a hit came from is sent in 32nds of a turn.
const BEARING_SHIFT: u32 = 11;
const NUMBER_BITS: u32 = EVENT_NUMBERS.ilog2();

impl Delta {
    pub(super) fn write_events(&self, out: &mut impl Sink) {
        out.unsigned(self.events.len() as u32, 0);
        let mut previous: Option<u16> = None;
        for &NumberedEvent { number, tick, event } in &self.events {
            match previous.replace(number) {
                None => out.bits(number.into(), NUMBER_BITS),
                Some(last) => {
                    out.unsigned((number.wrapping_sub(last + 1) % EVENT_NUMBERS).into(), 0)
                }
            }
            out.unsigned((self.tick - tick).0, 1);
            let (tag, subject) = parts(event.what);
            out.unsigned(tag, 1);
            out.unsigned(subject.into(), 1);
            out.flag(event.source.is_some());
            match event.source {
                Some(id) => out.unsigned(id.index.into(), 4),
                None => {
                    for length in [event.position.x, event.position.y] {
                        out.unsigned(length.0 as u32 >> BLOCK_SHIFT, 3);
                    }
                }
            }
        }
    }

    pub(super) fn read_events(
        &mut self,
        held: &Snapshot,
        context: &Context,
        from: &mut BitReader,
    ) -> Result<(), Malformed> {
        let count = from.unsigned(0)?;
        require(count as usize <= MAX_SNAPSHOT_EVENTS, "it has too many events")?;
        for _ in 0..count {
            let number = match self.events.last() {
                None => from.bits(NUMBER_BITS)? as u16,
                Some(last) => {
                    (last.number + 1).wrapping_add(from.unsigned(0)? as u16) % EVENT_NUMBERS
                }
            };
            let tick = self.tick - Ticks(from.unsigned(1)?);
            let what = event_kind(from.unsigned(1)?, from.unsigned(1)?, context)?;
            let (source, position) = if from.flag()? {
                let source = self.locate(narrow(from.unsigned(4)?)?, held, context);
                let (id, position) = source.ok_or(Malformed("an event has no source"))?;
                (Some(id), position)
            } else {
                let corner = context.point(from.unsigned(3)?, from.unsigned(3)?, BLOCK_SHIFT)?;
                let half = Point::from_cells(2.0, 2.0);
                (None, Point { x: corner.x + half.x, y: corner.y + half.y })
            };
            let event = Event { what, source, position };
            self.events.push(NumberedEvent { number, tick, event });
        }
        Ok(())
    }

    fn locate(&self, index: u16, held: &Snapshot, context: &Context) -> Option<(EntityId, Point)> {
        if let Some(seat) = self.seats.iter().flatten().find(|seat| seat.entity.index == index) {
            return Some((seat.entity, seat.body.position));
        }
        let sample = match self.change(index) {
            Some(Change::Sampled { sample, .. }) => sample,
            Some(Change::Left(_)) => return None,
            None => held.sample(index)?,
        };
        Some((sample.id, sample.position(context.grid)))
    }
}

/// The commonest have the lowest tags, which are the shortest.
pub(super) fn parts(what: EventKind) -> (u32, u8) {
    match what {
        EventKind::Used(item) => (0, item.0),
        EventKind::Hurt(kind) => (1, kind.0),
        EventKind::Bumped(kind) => (2, kind.0),
        EventKind::Died(kind) => (3, kind.0),
        EventKind::Hit { killed } => (4, killed.into()),
        EventKind::Refused(item) => (5, item.0),
        EventKind::Stored(item) => (6, item.0),
        EventKind::Consumed(item) => (7, item.0),
        EventKind::DoorOpening(kind) => (8, kind.0),
        EventKind::DoorShut(kind) => (9, kind.0),
        EventKind::Struck { from } => {
            (10, ((from + Angle(1 << (BEARING_SHIFT - 1))).0 >> BEARING_SHIFT) as u8)
        }
        EventKind::Stepped(kind) => (11, kind.0),
        EventKind::Landed(item) => (12, item.0),
        EventKind::Spawned(kind) => (13, kind.0),
        EventKind::Locked(item) => (14, item.0),
        EventKind::FoundSecret => (15, 0),
        EventKind::Teleported(kind) => (16, kind.0),
        EventKind::Emerged(kind) => (17, kind.0),
        EventKind::Sounded(kind) => (18, kind.0),
        EventKind::Announced(kind) => (19, kind.0),
        EventKind::Reloading(item) => (20, item.0),
        EventKind::WoundUp(item) => (21, item.0),
        EventKind::Touched(item) => (22, item.0),
    }
}

pub(super) fn event_kind(
    tag: u32,
    subject: u32,
    context: &Context,
) -> Result<EventKind, Malformed> {
    let kind = || context.kind(subject, |_| true);
    Ok(match tag {
        0 => EventKind::Used(context.item(subject)?),
        1 => EventKind::Hurt(context.character_kind(subject)?),
        2 => EventKind::Bumped(context.character_kind(subject)?),
        3 => EventKind::Died(context.character_kind(subject)?),
        4 => EventKind::Hit { killed: subject != 0 },
        5 => EventKind::Refused(context.item(subject)?),
        6 => EventKind::Stored(context.item(subject)?),
        7 => EventKind::Consumed(context.item(subject)?),
        8 => EventKind::DoorOpening(kind()?),
        9 => EventKind::DoorShut(kind()?),
        10 => EventKind::Struck { from: Angle(narrow(u64::from(subject) << BEARING_SHIFT)?) },
        11 => EventKind::Stepped(context.character_kind(subject)?),
        12 => EventKind::Landed(context.item(subject)?),
        13 => EventKind::Spawned(context.character_kind(subject)?),
        14 => EventKind::Locked(context.item(subject)?),
        15 => EventKind::FoundSecret,
        16 => EventKind::Teleported(kind()?),
        17 => EventKind::Emerged(kind()?),
        18 => EventKind::Sounded(kind()?),
        19 => EventKind::Announced(kind()?),
        20 => EventKind::Reloading(context.item(subject)?),
        21 => EventKind::WoundUp(context.item(subject)?),
        22 => EventKind::Touched(context.item(subject)?),
        _ => return Err(Malformed("there is no such event")),
    })
}
