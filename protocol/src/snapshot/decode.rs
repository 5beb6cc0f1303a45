//! Reads a snapshot. What comes out has been checked against the level, and can be trusted to
//! index it.

use super::changes::{Change, advance};
use super::fields::{SEAT, seat_row};
use super::{BASELINE_BITS, Snapshot};
use crate::bits::{BitReader, narrow};
use crate::level::Level;
use crate::limits::{MAX_DATAGRAM_BYTES, MAX_KNOWN_ENTITIES};
use crate::wire::require;
use crate::{Epoch, Malformed};
use cub3d_sim::{Grid, Tick, Ticks};

/// The level that a client is in.
pub struct Context<'a> {
    pub epoch: Epoch,
    pub level: &'a Level,
    pub grid: &'a Grid,
}

impl Snapshot {
    /// None for one that is of no use: from another level, or against a baseline that is not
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
