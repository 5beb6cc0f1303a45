//! The three ways back for a dead player: revival, respawning and a restart.

use crate::World;
use crate::character::Character;
use crate::things::{Class, Index};
use cub3d_protocol::{Happening, Mode};
use cub3d_sim::{Fixed, Ticks};

const RESET_DELAY: Ticks = Ticks::from_millis(2_000);
const REVIVE_REACH: Fixed = Fixed::from_cells(1.2);

impl World {
    /// Whether a lone player in co-op has lain dead long enough for the map to restart.
    pub(crate) fn is_lost(&self) -> bool {
        self.lone_player().is_some_and(|player| self.has_lain_dead(player))
    }

    pub(crate) fn can_respawn(&self, index: Index) -> bool {
        self.has_lain_dead(self.things.character(index)) && self.lone_player().is_none()
    }

    pub(crate) fn respawn(&mut self, index: Index) {
        let Some(player) = self.things.character(index).player().cloned() else { return };
        let mut reborn = self.new_life(player);
        reborn.hands.trigger_spent = true;
        self.things.relocate(index, |character| *character = reborn);
        self.things.renew(index);
        self.report(index, Happening::Spawned(self.things.character(index).kind));
        self.rouse_monsters_near(index);
    }

    /// The one whom this character's action key would revive.
    pub(crate) fn fallen_mate_near(&self, index: Index) -> Option<Index> {
        let helper = self.things.character(index);
        if self.mode != Mode::Coop || !helper.is_alive() {
            return None;
        }
        let (from, terrain) = (helper.body.position, self.terrain(self.now));
        (self.things.near_of(Class::Player, from, REVIVE_REACH))
            .map(|index| (index, self.things.character(index)))
            .filter(|(_, mate)| !mate.is_alive() && mate.is_team_mate_of(helper))
            .filter(|(_, mate)| terrain.has_line_of_sight(from, mate.body.position))
            .map(|(index, mate)| (from.distance(mate.body.position), index))
            .filter(|(distance, _)| *distance <= REVIVE_REACH)
            .min()
            .map(|(_, index)| index)
    }

    pub(crate) fn revive(&mut self, index: Index) {
        let character = self.things.character_mut(index);
        character.health = self.level.kind(character.kind).max_health.div_ceil(2);
        character.since = self.now;
        self.watch_doors_near(index);
        self.report(index, Happening::Spawned(self.things.character(index).kind));
    }

    fn has_lain_dead(&self, character: &Character) -> bool {
        !character.is_alive() && !character.is_absent() && self.now - character.since >= RESET_DELAY
    }

    fn lone_player(&self) -> Option<&Character> {
        let mut present = self.present_players();
        present.next().filter(|_| self.mode == Mode::Coop && present.next().is_none())
    }
}
