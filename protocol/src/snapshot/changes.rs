//! What a snapshot says of one entity.
//!
//! Each entity is brought up to date by itself, so that in a crowd the far ones can wait. The server
//! cannot know which of its recent samples a client holds, so a change is made to fit them all: it has
//! each field that has changed since the last one that was acked. Of a place it has only the low
//! bits, enough to tell it from anywhere that the entity has been since.

use super::fields::{EntityRow, entity_row};
use super::{Context, Sample};
use crate::bits::{BitReader, Sink};
use crate::wire::require;
use crate::{EntityId, Malformed};
use cub3d_sim::Tick;

/// The fewest and the most low bits that stand for a coordinate.
const LEAST_PLACE_BITS: u32 = 6;
const MOST_PLACE_BITS: u32 = 12;

/// A row starts with a place, and the fields from this one on seldom change.
const PLACE: u8 = 0b11;
const FIRST_QUIET_FIELD: usize = 4;

#[derive(Clone, Copy)]
enum Coding {
    Bits(u32),
    Number(u32),
}

/// The fields of each class's row: a door, a character, a drop and a projectile.
const CLASSES: [&[Coding]; 4] = {
    use Coding::{Bits, Number};
    [
        &[Number(12), Number(3), Bits(1), Bits(2)],
        &[Number(12), Number(12), Bits(8), Number(2), Number(3), Number(6), Number(0)],
        &[Number(12), Number(12), Number(3), Number(3)],
        &[Number(12), Number(12), Bits(8), Number(3), Bits(1)],
    ]
};
const DOOR: usize = 0;
const CHARACTER: usize = 1;
pub(super) const CLASS_COUNT: usize = CLASSES.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// This index is out of view. The client may know that already.
    Left(u16),
    Sampled {
        sample: Sample,
        /// With none, the whole sample is sent.
        part: Option<Part>,
        /// Earlier changes were left out, so it did not stand still until the last snapshot.
        has_waited: bool,
    },
}

/// How much of a sample is sent to a client that has an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// A bit for each field of the row.
    fields: u8,
    place_bits: u8,
}

/// One of a `Record`'s samples. The default comes before all of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version {
    pub tick: Tick,
    travelled: u32,
}

/// An entity's newest sample, and when each part of it changed. One serves all clients.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub sample: Sample,
    /// When it last changed at all.
    pub changed: Tick,
    /// A client that has only an earlier sample must be sent the whole.
    pub renewed: Tick,
    fields_changed: [Tick; 7],
    /// It wraps. No coordinate has changed by more between two versions than this has.
    travelled: u32,
}

impl Record {
    pub fn new(sample: Sample) -> Record {
        let tick = sample.tick;
        Record { sample, changed: tick, renewed: tick, fields_changed: [tick; _], travelled: 0 }
    }

    pub fn update(&mut self, new: Sample) {
        let old = std::mem::replace(&mut self.sample, new);
        if (old.id, old.entity) == (new.id, new.entity) {
            return;
        }
        let ((_, was), (class, row)) = (entity_row(&old.entity), entity_row(&new.entity));
        // A door has no place.
        if !old.is_same_as(&new) || class == DOOR {
            return *self = Record::new(new);
        }
        self.changed = new.tick;
        for field in (0..row.len()).filter(|field| row[*field] != was[*field]) {
            self.fields_changed[field] = new.tick;
        }
        let stride = row[0].abs_diff(was[0]).max(row[1].abs_diff(was[1]));
        self.travelled = self.travelled.wrapping_add(stride);
    }

    pub fn version(&self) -> Version {
        Version { tick: self.sample.tick, travelled: self.travelled }
    }

    /// What brings up to date a client that has this version, or any later one.
    pub fn change_since(&self, acked: Version, has_waited: bool) -> Change {
        let travelled = self.travelled.wrapping_sub(acked.travelled);
        let place_bits = (u32::BITS + 1 - travelled.leading_zeros()).max(LEAST_PLACE_BITS);
        let part = (acked.tick >= self.renewed && place_bits <= MOST_PLACE_BITS).then(|| {
            let changed = self.fields_changed.iter().map(|tick| u8::from(*tick > acked.tick));
            let fields = changed.rfold(0, |fields, bit| fields << 1 | bit);
            Part { fields, place_bits: place_bits as u8 }
        });
        Change::Sampled { sample: self.sample, part, has_waited }
    }
}

impl Change {
    pub fn index(&self) -> u16 {
        match self {
            Change::Left(index) => *index,
            Change::Sampled { sample, .. } => sample.id.index,
        }
    }

    /// About how many bits it takes, without its index.
    pub fn bits(&self) -> usize {
        match *self {
            Change::Left(_) => 2,
            Change::Sampled { part: None, .. } => 72,
            Change::Sampled { part: Some(Part { fields, place_bits }), .. } => {
                let has = |mask: u8| usize::from(fields & mask != 0);
                let place = 2 + 2 * usize::from(place_bits);
                6 + has(PLACE) * place + has(0b100) * 8 + has(0b1000) * 4 + has(0xF0) * 6
            }
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, tells_of_waiting: bool, out: &mut impl Sink) {
        let Change::Sampled { sample, part, has_waited } = self else { return out.bits(0, 2) };
        match (entity_row(&sample.entity), *part) {
            // Most changes are these, and naming their class has it compiled in.
            ((CHARACTER, row), Some(part)) => write_part(CLASSES[CHARACTER], &row, part, out),
            ((class, row), Some(part)) => write_part(CLASSES[class], &row, part, out),
            ((class, row), None) => {
                out.bits(0b10, 2);
                out.bits(sample.id.generation.into(), 8);
                out.bits(class as u32, 2);
                CLASSES[class].iter().zip(row).for_each(|(it, value)| it.write(value, out));
            }
        }
        out.bits((*has_waited).into(), tells_of_waiting.into());
    }

    /// `held` is what the client has at the index. The change comes back as a whole sample.
    pub(super) fn read(
        (index, tick): (u16, Tick),
        tells_of_waiting: bool,
        (held, context): (Option<&Sample>, &Context),
        from: &mut BitReader,
    ) -> Result<Change, Malformed> {
        let (id, class, row) = if from.flag()? {
            let old = held.ok_or(Malformed("it changes an entity that was never sent"))?;
            let (class, mut row) = entity_row(&old.entity);
            read_part(CLASSES[class], &mut row, from)?;
            (old.id, class, row)
        } else if from.flag()? {
            let id = EntityId { index, generation: from.bits(8)? as u8 };
            let (class, mut row) = (from.bits(2)? as usize, EntityRow::default());
            for (coding, value) in CLASSES[class].iter().zip(&mut row) {
                *value = coding.read(from)?;
            }
            (id, class, row)
        } else {
            return Ok(Change::Left(index));
        };
        let sample = Sample { id, entity: context.entity(id, class, row)?, tick };
        Ok(Change::Sampled { sample, part: None, has_waited: tells_of_waiting && from.flag()? })
    }
}

#[inline(always)]
fn write_part(codings: &[Coding], row: &EntityRow, part: Part, out: &mut impl Sink) {
    out.flag(true);
    if out.flag(part.fields & PLACE != 0) {
        out.unsigned(u32::from(part.place_bits) - LEAST_PLACE_BITS, 0);
        row[..2].iter().for_each(|length| out.bits(*length, part.place_bits.into()));
    }
    for field in 2..codings.len() {
        if field == FIRST_QUIET_FIELD && !out.flag(part.fields >> field != 0) {
            break;
        }
        if out.flag(part.fields >> field & 1 != 0) {
            codings[field].write(row[field], out);
        }
    }
}

fn read_part(
    fields: &[Coding],
    row: &mut EntityRow,
    from: &mut BitReader,
) -> Result<(), Malformed> {
    if from.flag()? {
        let width = from.unsigned(0)?.saturating_add(LEAST_PLACE_BITS);
        require(width <= MOST_PLACE_BITS, "a place has too many bits")?;
        for length in &mut row[..2] {
            // It is the nearest that ends in these bits.
            let spare = u32::BITS - width;
            let step = (from.bits(width)?.wrapping_sub(*length) << spare) as i32 >> spare;
            *length = length.wrapping_add_signed(step);
        }
    }
    for (field, (coding, value)) in fields.iter().zip(row).enumerate().skip(2) {
        if field == FIRST_QUIET_FIELD && !from.flag()? {
            break;
        }
        if from.flag()? {
            *value = coding.read(from)?;
        }
    }
    Ok(())
}

impl Coding {
    #[inline(always)]
    fn write(self, value: u32, out: &mut impl Sink) {
        match self {
            Coding::Bits(width) => out.bits(value, width),
            Coding::Number(width) => out.unsigned(value, width),
        }
    }

    fn read(self, from: &mut BitReader) -> Result<u32, Malformed> {
        match self {
            Coding::Bits(width) => from.bits(width),
            Coding::Number(width) => from.unsigned(width),
        }
    }
}
