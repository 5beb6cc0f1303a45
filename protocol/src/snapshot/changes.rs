//! The difference between two lists of entities.

use super::fields::{CHARACTER, ENTITY, EntityRow, entity_row};
use super::{Context, Sample};
use crate::bits::{BitReader, Sink};
use crate::{Entity, EntityId, Malformed};
use cub3d_sim::Tick;
use std::borrow::Borrow;

/// The server only points to its new samples, of which it codes a million a second.
#[derive(Clone, Copy)]
pub(super) enum Change<'a, New = &'a Sample> {
    /// Into view, or into an index that another had.
    Entered(New),
    Changed {
        old: &'a Sample,
        new: New,
    },
    Left(&'a Sample),
}

impl<New: Borrow<Sample>> Change<'_, New> {
    /// `old` with the changes made. It is the next baseline, on both sides.
    /// If no change was left out, what they omit is known to hold at `complete_at`.
    pub fn apply(changes: &[Self], mut old: &[Sample], complete_at: Option<Tick>) -> Vec<Sample> {
        let mut samples = Vec::with_capacity(old.len().max(changes.len()) + 8);
        let carried =
            |sample: &Sample| Sample { tick: complete_at.unwrap_or(sample.tick), ..*sample };
        for change in changes {
            let (before, _) = advance(&mut old, change.sample().id.index);
            samples.extend(before.iter().map(carried));
            if !matches!(change, Change::Left(_)) {
                samples.push(*change.sample());
            }
        }
        samples.extend(old.iter().map(carried));
        samples
    }

    pub fn sample(&self) -> &Sample {
        match self {
            Change::Entered(new) | Change::Changed { new, .. } => new.borrow(),
            Change::Left(old) => old,
        }
    }
}

impl<'a> Change<'a> {
    /// The changes between two lists, all in order of index.
    pub fn between(mut old: &'a [Sample], new: &'a [Sample]) -> Vec<Change<'a>> {
        let mut changes = Vec::with_capacity(new.len() + old.len() / 4);
        let identity = |sample: &Sample| (sample.id, std::mem::discriminant(&sample.entity));
        for new in new {
            let (gone, old) = advance(&mut old, new.id.index);
            changes.extend(gone.iter().map(Change::Left));
            match old.filter(|old| identity(old) == identity(new)) {
                Some(old) if old.entity == new.entity => {}
                Some(old) => changes.push(Change::Changed { old, new }),
                None => changes.push(Change::Entered(new)),
            }
        }
        changes.extend(old.iter().map(Change::Left));
        changes
    }

    /// `gap` is how many indices were skipped since the change before.
    #[inline(always)]
    pub fn write(&self, gap: u32, out: &mut impl Sink) {
        out.unsigned(gap, 0);
        match *self {
            Change::Changed { old, new } => {
                out.flag(true);
                let ((class, row), (_, base)) = (entity_row(&new.entity), entity_row(&old.entity));
                match new.entity {
                    // Most changes are these, and naming their layout has it compiled in.
                    Entity::Character(_) => CHARACTER.write(&row, &base, out),
                    _ => ENTITY[class].write(&row, &base, out),
                }
            }
            Change::Entered(new) => {
                let (class, row) = entity_row(&new.entity);
                out.flag(false);
                out.flag(true);
                out.bits(new.id.generation.into(), 8);
                out.bits(class as u32, 2);
                ENTITY[class].write(&row, &EntityRow::default(), out);
            }
            Change::Left(_) => out.bits(0, 2),
        }
    }
}

impl<'a> Change<'a, Sample> {
    /// `old` is what the baseline has at `index`.
    pub fn read(
        (index, old): (u16, Option<&'a Sample>),
        tick: Tick,
        context: &Context,
        from: &mut BitReader,
    ) -> Result<Self, Malformed> {
        let old = old.ok_or(Malformed("it changes an entity that was never sent"));
        let read_sample = |id, class: usize, mut row: EntityRow, from: &mut BitReader| {
            ENTITY[class].read(&mut row, from)?;
            Ok(Sample { id, entity: context.entity(id, class, row)?, tick })
        };
        if from.flag()? {
            let old = old?;
            let (class, row) = entity_row(&old.entity);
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

/// Takes from the front of a sorted list those before `index`, and the one that has it.
#[inline]
pub(super) fn advance<'a>(
    samples: &mut &'a [Sample],
    index: u16,
) -> (&'a [Sample], Option<&'a Sample>) {
    let (before, rest) =
        samples.split_at(samples.iter().take_while(|it| it.id.index < index).count());
    let found = rest.first().filter(|it| it.id.index == index);
    *samples = &rest[usize::from(found.is_some())..];
    (before, found)
}
