//! A snapshot's datagram. What is read has been checked against the level, and can be trusted to
//! index it.

use super::fields::{read_seat_row, seat_row, write_seat_row};
use super::{BASELINE_BITS, Baseline, Change, Context, Delta, Snapshot, count_before};
use crate::bits::{BitReader, BitWriter, Sink, Word, narrow};
use crate::limits::{MAX_DATAGRAM_BYTES, MAX_KNOWN_ENTITIES, MAX_SEND_INTERVAL, SEND_INTERVAL};
use crate::wire::require;
use crate::{Epoch, Malformed};
use cub3d_sim::{Tick, Ticks};

/// The width of the gaps between indices takes this many bits.
const GAP_WIDTH_BITS: u32 = 3;

impl Delta {
    /// The caller must see that it fits a datagram.
    pub fn encode(&self, epoch: Epoch, baseline: Option<&Baseline>) -> Vec<u8> {
        let mut out = BitWriter::new();
        out.bits(epoch.0.into(), 8);
        let nothing = Baseline::default();
        let base = baseline.unwrap_or(&nothing);
        if out.flag(baseline.is_some()) {
            out.bits(base.tick.0, BASELINE_BITS);
        }
        let age = (self.tick - base.tick).0;
        out.unsigned(age, 3);
        out.difference(self.confirmed, base.confirmed.wrapping_add(age), 0);
        out.unsigned(self.queued, 1);
        out.unsigned(self.owed.0, 0);
        out.unsigned(self.slack.0, 0);
        for (seat, old) in self.seats.iter().zip(&base.seats) {
            if out.flag(seat.is_some()) {
                write_seat_row(&seat_row(seat.as_ref()), &seat_row(old.as_ref()), &mut out);
            }
        }
        self.write_changes(&mut out);
        self.write_events(&mut out);
        out.finish()
    }

    fn write_changes(&self, out: &mut BitWriter) {
        out.flag(self.is_complete);
        out.unsigned(self.changes.len() as u32, 3);
        let Some(last) = self.changes.last() else { return };
        let usual_gap = usize::from(last.index()) / self.changes.len();
        let gap_width = (usual_gap / 2).max(1).ilog2().min((1 << GAP_WIDTH_BITS) - 1);
        out.bits(gap_width, GAP_WIDTH_BITS);
        let has_waited = |it: &Change| matches!(it, Change::Sampled { has_waited: true, .. });
        let tells_of_waiting = out.flag(self.changes.iter().any(has_waited));
        let mut next_index = 0;
        for change in &self.changes {
            let index = u32::from(change.index());
            out.unsigned(index - next_index, gap_width);
            let mut word = Word::default();
            change.write(tells_of_waiting, &mut word);
            if !out.write_word(word) {
                change.write(tells_of_waiting, out);
            }
            next_index = index + 1;
        }
    }

    /// Also gives its baseline's tick. It gives none for a useless datagram: one from another level,
    /// no newer than `held`, or against a baseline that is not among `received`.
    pub fn decode<'a>(
        bytes: &[u8],
        context: &Context,
        held: &Snapshot,
        mut received: impl Iterator<Item = &'a Baseline>,
    ) -> Result<Option<(Delta, Tick)>, Malformed> {
        require(bytes.len() <= MAX_DATAGRAM_BYTES, "it is too long")?;
        let mut from = BitReader::new(bytes);
        if from.bits(8)? != context.epoch.0.into() {
            return Ok(None);
        }
        let nothing = Baseline::default();
        let mut base = &nothing;
        if from.flag()? {
            let name = from.bits(BASELINE_BITS)?;
            match received.find(|it| it.tick.0 % (1 << BASELINE_BITS) == name) {
                Some(named) => base = named,
                None => return Ok(None),
            }
        }
        let age = from.unsigned(3)?;
        let mut delta = Delta {
            tick: Tick(narrow(u64::from(base.tick.0) + u64::from(age))?),
            confirmed: from.difference(base.confirmed.wrapping_add(age), 0)?,
            queued: from.unsigned(1)?,
            owed: Ticks(from.unsigned(0)?),
            slack: Ticks(from.unsigned(0)?),
            ..Delta::default()
        };
        if delta.tick <= held.tick {
            return Ok(None);
        }
        require(delta.slack.0 <= MAX_SEND_INTERVAL.0 - SEND_INTERVAL.0, "its pace is too slow")?;
        for (seat, old) in delta.seats.iter_mut().zip(&base.seats) {
            if from.flag()? {
                *seat = Some(context.seat(read_seat_row(seat_row(old.as_ref()), &mut from)?)?);
            }
        }
        delta.read_changes(held, context, &mut from)?;
        delta.read_events(held, context, &mut from)?;
        from.finish()?;
        Ok(Some((delta, base.tick)))
    }

    fn read_changes(
        &mut self,
        held: &Snapshot,
        context: &Context,
        from: &mut BitReader,
    ) -> Result<(), Malformed> {
        self.is_complete = from.flag()?;
        let count = from.unsigned(3)? as usize;
        if count == 0 {
            return Ok(());
        }
        let (gap_width, tells_of_waiting) = (from.bits(GAP_WIDTH_BITS)?, from.flag()?);
        self.changes.reserve(count.min(MAX_DATAGRAM_BYTES));
        let (mut next_index, mut unmet, mut total) = (0, &held.entities[..], held.entities.len());
        for _ in 0..count {
            let index: u16 = narrow(next_index + u64::from(from.unsigned(gap_width)?))?;
            unmet = &unmet[count_before(unmet, index)..];
            let old = unmet.first().filter(|it| it.id.index == index);
            let change = Change::read((index, self.tick), tells_of_waiting, (old, context), from)?;
            total += usize::from(old.is_none() && change != Change::Left(index));
            self.changes.push(change);
            next_index = u64::from(index) + 1;
        }
        require(total <= MAX_KNOWN_ENTITIES, "it has too many entities")
    }
}
