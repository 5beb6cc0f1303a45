//! An instance as it is saved, and its way back to the last save when a lone player has died.

use super::instance::{Instance, Seat};
use crate::outbox::PeerId;
use crate::roster::Roster;
use crate::saves::Belongings;
use cub3d_world::{SavedWorld, World};

impl Seat {
    fn belongings(&self, world: &World) -> Belongings {
        let (carried, body) = match world.seat(self.player) {
            Some(now) => (world.carried(self.player), Some(now.body).filter(|_| !now.is_dead())),
            None => (self.carried.clone(), self.stood.filter(|_| self.resumes)),
        };
        Belongings { brought: self.brought.clone(), carried, body }
    }

    /// One who came after the last save has what they came with.
    fn last_saved(&self) -> Belongings {
        let on_arrival = || Belongings { carried: self.brought.clone(), ..Default::default() };
        self.checkpoint.clone().unwrap_or_else(|| on_arrival().moved_on())
    }

    fn restore(&mut self, saved: Belongings) {
        self.checkpoint = Some(saved.clone());
        Belongings { brought: self.brought, carried: self.carried, body: self.stood } = saved;
        self.resumes = self.stood.is_some();
    }
}

impl Instance {
    /// A world that is about to go back to its last save is not worth another.
    pub fn is_lost(&self) -> bool {
        self.has_failed() || self.world.is_lone_player_dead()
    }

    pub fn has_something_to_do(&self) -> bool {
        self.world.summary().is_some()
    }

    pub fn saved_world(&self) -> Option<SavedWorld> {
        if self.is_lost() { self.checkpoint.clone() } else { Some(self.world.save()) }
    }

    pub fn saved_seat(&self, peer: PeerId, seat: u8) -> Option<Belongings> {
        let seat = self.parties.get(&peer)?.seats[usize::from(seat)].as_ref()?;
        Some(if self.is_lost() { seat.last_saved() } else { seat.belongings(&self.world) })
    }

    /// For a seat that has no body.
    pub fn restore_seat(&mut self, peer: PeerId, seat: u8, saved: Belongings) {
        let seat = self.parties.get_mut(&peer).and_then(|it| it.seats[usize::from(seat)].as_mut());
        if let Some(seat) = seat {
            seat.restore(saved);
        }
    }

    /// For an instance that has no bodies. False if the save does not fit its level.
    pub fn load(&mut self, saved: &SavedWorld) -> bool {
        let fits = self.with_world(|world| world.load(saved)) == Some(true);
        self.checkpoint = fits.then(|| saved.clone());
        fits
    }

    /// Makes this moment the last save.
    pub fn mark_checkpoint(&mut self) {
        if !self.is_lost() {
            self.checkpoint = Some(self.world.save());
            for seat in self.parties.values_mut().flat_map(|it| it.seats.iter_mut().flatten()) {
                seat.checkpoint = Some(seat.belongings(&self.world));
            }
        }
    }

    pub fn return_to_checkpoint(&mut self, roster: &Roster) {
        self.peers().into_iter().for_each(|peer| self.despawn(peer));
        self.seats().for_each(|seat| seat.restore(seat.last_saved()));
        if !self.checkpoint.take().is_some_and(|saved| self.load(&saved)) {
            self.with_world(World::restart);
        }
        self.peers().into_iter().for_each(|peer| self.spawn(peer, roster));
    }

    pub fn go_on_after_death(&mut self, roster: &Roster) {
        self.return_to_checkpoint(roster);
        self.with_world(World::rally_lone_player);
    }

    /// Everybody keeps what they came in with.
    pub fn restart_level(&mut self, roster: &Roster) {
        self.checkpoint = None;
        self.seats().for_each(|seat| seat.checkpoint = None);
        self.return_to_checkpoint(roster);
    }

    fn seats(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.parties.values_mut().flat_map(|party| party.seats.iter_mut().flatten())
    }
}
