//! Fits a snapshot into one datagram, leaving out the changes that matter least, and reads it back.
//! What is read has been checked against the level, and can be trusted to index it.

use super::changes::{Change, advance};
use super::events::MAX_EVENT_BITS;
use super::fields::{SEAT, seat_row};
use super::{BASELINE_BITS, Context, Snapshot};
use crate::bits::{BitCount, BitReader, BitWriter, Sink, Word, narrow};
use crate::limits::{MAX_DATAGRAM_BYTES, MAX_KNOWN_ENTITIES, MAX_SNAPSHOT_EVENTS};
use crate::wire::require;
use crate::{Entity, Epoch, Malformed};
use cub3d_sim::{Cell, Grid, Tick, Ticks};

/// Doors this near a seat, in cells, are what its prediction needs.
const NEARBY_DOOR_CELLS: i64 = 4;
/// Room for the flag and the two counts around the changes.
const FRAMING_BITS: usize = 48;

impl Snapshot {
    /// Returns the datagram, and cuts `self` down to what a client will make of it. Its samples
    /// must be of its own tick.
    pub fn encode(&mut self, epoch: Epoch, baseline: Option<&Snapshot>, grid: &Grid) -> Vec<u8> {
        let mut out = BitWriter::new();
        out.bits(epoch.0.into(), 8);
        let nothing = Snapshot::default();
        let base = baseline.unwrap_or(&nothing);
        if out.flag(baseline.is_some()) {
            out.bits(base.tick.0, BASELINE_BITS);
        }
        let age = (self.tick - base.tick).0;
        out.unsigned(age, 3);
        out.difference(self.confirmed, base.confirmed.wrapping_add(age), 0);
        out.unsigned(self.queued, 1);
        out.unsigned(self.owed.0, 0);
        for (seat, old) in self.seats.iter().zip(&base.seats) {
            if out.flag(seat.is_some()) {
                SEAT.write(&seat_row(seat.as_ref()), &seat_row(old.as_ref()), &mut out);
            }
        }

        self.events.truncate(MAX_SNAPSHOT_EVENTS);
        let reserved = out.len() + self.events.len() * MAX_EVENT_BITS + FRAMING_BITS;
        let room = (MAX_DATAGRAM_BYTES * 8).saturating_sub(reserved);
        let mut changes = Change::between(&base.entities, &self.entities);
        let complete = self.entities.len() <= MAX_KNOWN_ENTITIES
            && out.write_within(room, |out| write_changes(&changes, true, out));
        if !complete {
            changes.sort_by_cached_key(|change| self.urgency(change, grid));
            keep_what_fits(&mut changes, room, MAX_KNOWN_ENTITIES - base.entities.len());
            changes.sort_by_key(|change| change.sample().id.index);
            write_changes(&changes, false, &mut out);
            self.entities = Change::apply(&changes, &base.entities, None);
        }

        self.write_events(&mut out);
        out.finish()
    }

    /// Least first. Waiting a tick counts as much as being a cell nearer, so nothing starves.
    fn urgency(&self, change: &Change, grid: &Grid) -> (u8, i64) {
        let sample = change.sample();
        let place = sample.position(grid).cell();
        let eyes = self.seats.iter().flatten().map(|seat| seat.body.position.cell());
        let steps = |eye: Cell| eye.x.abs_diff(place.x).max(eye.y.abs_diff(place.y));
        let cells = eyes.map(steps).min().map_or(0, i64::from);
        match change {
            _ if matches!(sample.entity, Entity::Door(_)) && cells <= NEARBY_DOOR_CELLS => {
                (0, cells)
            }
            Change::Left(_) => (1, cells),
            Change::Entered(_) => (2, cells),
            Change::Changed { old, .. } => (3, cells - i64::from((self.tick - old.tick).0)),
        }
    }

    /// Gives none for a useless snapshot: from another level, or against a baseline that is not
    /// among `received`, which runs from newest to oldest.
    pub fn decode<'a>(
        bytes: &[u8],
        context: &Context,
        mut received: impl Iterator<Item = &'a Snapshot>,
    ) -> Result<Option<Snapshot>, Malformed> {
        require(bytes.len() <= MAX_DATAGRAM_BYTES, "it is too long")?;
        let mut from = BitReader::new(bytes);
        if from.bits(8)? != context.epoch.0.into() {
            return Ok(None);
        }
        if !from.flag()? {
            return Snapshot::read(&Snapshot::default(), context, from).map(Some);
        }
        let name = from.bits(BASELINE_BITS)?;
        let baseline = received.find(|snapshot| snapshot.tick.0 % (1 << BASELINE_BITS) == name);
        baseline.map(|baseline| Snapshot::read(baseline, context, from)).transpose()
    }

    fn read(
        base: &Snapshot,
        context: &Context,
        mut from: BitReader,
    ) -> Result<Snapshot, Malformed> {
        let age = from.unsigned(3)?;
        let mut snapshot = Snapshot {
            tick: Tick(narrow(u64::from(base.tick.0) + u64::from(age))?),
            confirmed: from.difference(base.confirmed.wrapping_add(age), 0)?,
            queued: from.unsigned(1)?,
            owed: Ticks(from.unsigned(0)?),
            ..Snapshot::default()
        };
        for (seat, old) in snapshot.seats.iter_mut().zip(&base.seats) {
            if from.flag()? {
                let mut row = seat_row(old.as_ref());
                SEAT.read(&mut row, &mut from)?;
                *seat = Some(context.seat(row)?);
            }
        }

        let complete = from.flag()?;
        let (mut unmet, mut next_index) = (base.entities.as_slice(), 0);
        let mut changes = Vec::with_capacity(unmet.len());
        for _ in 0..from.unsigned(3)? {
            let index: u16 = narrow(next_index + u64::from(from.unsigned(0)?))?;
            let (_, old) = advance(&mut unmet, index);
            changes.push(Change::read((index, old), snapshot.tick, context, &mut from)?);
            next_index = u64::from(index) + 1;
        }
        snapshot.entities =
            Change::apply(&changes, &base.entities, complete.then_some(snapshot.tick));
        require(snapshot.entities.len() <= MAX_KNOWN_ENTITIES, "it has too many entities")?;

        snapshot.read_events(context, &mut from)?;
        from.finish()?;
        Ok(snapshot)
    }
}

fn keep_what_fits(changes: &mut Vec<Change>, mut room: usize, mut vacancies: usize) {
    changes.retain(|change| {
        // The gap before a change is not known yet, but is never more than its index.
        let cost = BitCount::of(|count| change.write(change.sample().id.index.into(), count));
        let places = usize::from(matches!(change, Change::Entered(_)));
        let fits = cost <= room && places <= vacancies;
        if fits {
            room -= cost;
            vacancies -= places;
        }
        fits
    });
}

fn write_changes(changes: &[Change], complete: bool, out: &mut BitWriter) {
    out.flag(complete);
    out.unsigned(changes.len() as u32, 3);
    let mut next_index = 0;
    for change in changes {
        let index = u32::from(change.sample().id.index);
        let mut word = Word::default();
        change.write(index - next_index, &mut word);
        if !out.write_word(word) {
            change.write(index - next_index, out);
        }
        next_index = index + 1;
    }
}
