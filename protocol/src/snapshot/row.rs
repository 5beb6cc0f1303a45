//! Seats, entities and events as plain lists of numbers, for replays.
//!
//! These are the rows that snapshots code. Old replays must still open, so a row may only ever
//! gain fields at its end, which read as 0 where they are missing.

use super::Context;
use super::changes::CLASS_COUNT;
use super::events::{event_kind, parts};
use super::fields::{entity_row, seat_row};
use crate::bits::narrow;
use crate::wire::require;
use crate::{Entity, EntityId, Event, Malformed, SeatState};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row(Vec<u32>);

impl Row {
    pub fn of_seat(seat: &SeatState) -> Row {
        Row(seat_row(Some(seat)).into())
    }

    pub fn seat(&self, context: &Context) -> Result<SeatState, Malformed> {
        context.seat(self.fields_from(0))
    }

    pub fn of_entity(id: EntityId, entity: Entity) -> Row {
        let (class, row) = entity_row(&entity);
        Row([id.generation.into(), class as u32].into_iter().chain(row).collect())
    }

    pub fn entity(&self, index: u16, context: &Context) -> Result<(EntityId, Entity), Malformed> {
        let [generation, class] = self.fields_from(0);
        require((class as usize) < CLASS_COUNT, "there is no such class")?;
        let id = EntityId { index, generation: narrow(generation)? };
        Ok((id, context.entity(id, class as usize, self.fields_from(2))?))
    }

    pub fn of_event(Event { what, source, position }: Event) -> Row {
        let (tag, subject) = parts(what);
        let place = [tag, subject.into(), position.x.0 as u32, position.y.0 as u32];
        let source = source.map(|id| [u32::from(id.index) + 1, id.generation.into()]);
        Row([&place[..], &source.unwrap_or_default()].concat())
    }

    pub fn event(&self, context: &Context) -> Result<Event, Malformed> {
        let [tag, subject, x, y, index, generation] = self.fields_from(0);
        let (index, generation) =
            (index.checked_sub(1).map(narrow).transpose()?, narrow(generation)?);
        Ok(Event {
            what: event_kind(tag, subject, context)?,
            source: index.map(|index| EntityId { index, generation }),
            position: context.point(x, y, 0)?,
        })
    }

    fn fields_from<const N: usize>(&self, first: usize) -> [u32; N] {
        std::array::from_fn(|field| self.0.get(first + field).copied().unwrap_or(0))
    }
}
