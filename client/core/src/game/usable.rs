//! What lies in a seat's reach, for prompts and for bots.

use super::Game;
use cub3d_protocol::level::Form;
use cub3d_sim::ItemId;

/// What the action key would work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Usable {
    Door {
        open: bool,
    },
    /// A door that needs this key.
    Locked(ItemId),
    Elevator,
    TeamMate,
}

impl Game {
    pub fn usable(&self, seat: u8) -> Option<Usable> {
        let (state, terrain) = (self.seat(seat).filter(|state| !state.is_dead())?, self.terrain());
        if state.can_revive {
            return Some(Usable::TeamMate);
        }
        if let Some(key) = self.prediction.lock_in_reach(state, &self.venue) {
            return Some(Usable::Locked(key));
        }
        if let Some((id, door)) = self.prediction.door_in_reach(state, &self.venue) {
            let open = door.is_clear(terrain.grid.door_timing(id), terrain.tick);
            return Some(Usable::Door { open });
        }
        let kind = self.venue.level.kind_at(terrain.cell_in_reach(state.body)?);
        (kind.targetable && matches!(kind.form, Form::Elevator(_))).then_some(Usable::Elevator)
    }

    /// Whether the action key would open a secret door, which no prompt should give away.
    pub fn faces_secret(&self, seat: u8) -> bool {
        let cell = self.seat(seat).and_then(|state| self.terrain().cell_in_reach(state.body));
        let is_secret =
            cell.and_then(|it| self.level().kind_at(it).door()).is_some_and(|it| it.secret);
        is_secret && self.usable(seat) == Some(Usable::Door { open: false })
    }
}
