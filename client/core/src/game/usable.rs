//! What lies in a seat's reach, for prompts and for bots.

use super::Game;
use cub3d_protocol::level::Form;
use cub3d_sim::{Fixture, ItemId};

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
        let state = self.seat(seat).filter(|state| !state.is_dead())?;
        if state.can_revive {
            return Some(Usable::TeamMate);
        }
        match self.prediction.surroundings(state, &self.loaded).fixture_in_reach(state.body)? {
            Fixture::Locked(key) => Some(Usable::Locked(key)),
            Fixture::Door(_, worked) => Some(Usable::Door { open: !worked.opening }),
            Fixture::Wall(cell) => matches!(self.level().kind_at(cell).form, Form::Elevator(_))
                .then_some(Usable::Elevator),
        }
    }

    /// Whether the action key would open a secret door, which no prompt should give away.
    pub fn faces_secret(&self, seat: u8) -> bool {
        let cell = self.seat(seat).and_then(|state| self.terrain().cell_in_reach(state.body));
        let is_secret =
            cell.and_then(|it| self.level().kind_at(it).door()).is_some_and(|it| it.secret);
        is_secret && self.usable(seat) == Some(Usable::Door { open: false })
    }
}
