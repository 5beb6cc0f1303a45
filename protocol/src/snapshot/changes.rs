//! The difference between two lists of entities.

use super::fields::{ENTITY, EntityRow, entity_row};
use super::{Context, Sample};
use crate::bits::{BitReader, Sink};
use crate::{EntityId, Malformed};
use cub3d_sim::Tick;

#[derive(Clone, Copy)]
pub(super) enum Change {
    /// Into view, or into an index that another had.
    Entered(Sample),
    Changed {
        old: Sample,
        new: Sample,
    },
    Left(Sample),
}

impl Change {
    /// In order of index, as both lists are.
    pub fn between(old: &[Sample], new: &[Sample]) -> Vec<Change> {
        let mut changes = Vec::with_capacity(new.len() + old.len() / 4);
        let mut old = old.iter().copied().peekable();
        for &new in new {
            while let Some(gone) = old.next_if(|old| old.id.index < new.id.index) {
                changes.push(Change::Left(gone));
            }
            let class = |sample: Sample| std::mem::discriminant(&sample.entity);
            match old.next_if(|old| old.id.index == new.id.index) {
                Some(old) if (old.id, old.entity) == (new.id, new.entity) => {}
                Some(old) if (old.id, class(old)) == (new.id, class(new)) => {
                    changes.push(Change::Changed { old, new });
                }
                _ => changes.push(Change::Entered(new)),
            }
        }
        changes.extend(old.map(Change::Left));
        changes
    }

    /// `old` with the changes made. Both sides call this, so they agree on the next baseline.
    /// If no change was left out, what they omit is known to hold at `complete_at`.
    pub fn apply(changes: &[Change], old: &[Sample], complete_at: Option<Tick>) -> Vec<Sample> {
        let mut samples = Vec::with_capacity(old.len().max(changes.len()) + 8);
        let carried =
            |sample: &Sample| Sample { tick: complete_at.unwrap_or(sample.tick), ..*sample };
        let mut old = old.iter().map(carried).peekable();
        for change in changes {
            let index = change.sample().id.index;
            samples.extend(std::iter::from_fn(|| old.next_if(|old| old.id.index < index)));
            old.next_if(|old| old.id.index == index);
            if !matches!(change, Change::Left(_)) {
                samples.push(change.sample());
            }
        }
        samples.extend(old);
        samples
    }

    pub fn sample(&self) -> Sample {
        let (Change::Entered(sample) | Change::Changed { new: sample, .. } | Change::Left(sample)) =
            *self;
        sample
    }

    pub fn write(&self, out: &mut impl Sink) {
        let sample = self.sample();
        let (class, row) = entity_row(sample.entity);
        if let Change::Changed { old, .. } = self {
            out.flag(true);
            return ENTITY[class].write(&row, &entity_row(old.entity).1, out);
        }
        out.flag(false);
        if out.flag(matches!(self, Change::Entered(_))) {
            out.bits(sample.id.generation.into(), 8);
            out.bits(class as u32, 2);
            ENTITY[class].write(&row, &EntityRow::default(), out);
        }
    }

    /// `old` is what the baseline has at `index`.
    pub fn read(
        (index, old): (u16, Option<Sample>),
        tick: Tick,
        context: &Context,
        from: &mut BitReader,
    ) -> Result<Change, Malformed> {
        let old = old.ok_or(Malformed("it changes an entity that was never sent"));
        let read_sample = |id, class: usize, mut row: EntityRow, from: &mut BitReader| {
            ENTITY[class].read(&mut row, from)?;
            Ok(Sample { id, entity: context.entity(id, class, row)?, tick })
        };
        if from.flag()? {
            let old = old?;
            let (class, row) = entity_row(old.entity);
            Ok(Change::Changed { old, new: read_sample(old.id, class, row, from)? })
        } else if from.flag()? {
            let id = EntityId { index, generation: from.bits(8)? as u8 };
            let class = from.bits(2)? as usize;
            read_sample(id, class, EntityRow::default(), from).map(Change::Entered)
        } else {
            old.map(Change::Left)
        }
    }
}
