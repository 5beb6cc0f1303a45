//! Cells that bring in characters or drops.

use crate::World;
use crate::ai::flood_from;
use crate::players::is_enemy;
use crate::state::{Brood, Character, Driver, Drop, Memory, Provenance, Thing};
use cub3d_protocol::level::{Job, KindId, Placement, Spawner};
use cub3d_protocol::limits::MAX_SPAWNED;
use cub3d_protocol::{EntityId, EventKind};
use cub3d_sim::Ticks;

/// Of one cell's dead, the newest so many stay.
const MAX_CORPSES: usize = 8;
/// A character comes in the first of this many nearest cells that nobody stands in.
const NEARBY_CELLS: usize = 9;
/// How long a spawner that is at its limit, or has no room, waits at least.
const RETRY: Ticks = Ticks::from_millis(250);

impl World {
    pub(crate) fn spawner_of(&self, brood: &Brood) -> (&Spawner, Placement) {
        match &self.wiring.parts[brood.part].job {
            Job::Spawner(spawner) => (spawner, spawner.places[brood.place]),
            _ => unreachable!("only a spawner has a brood"),
        }
    }

    /// Starts the part's count afresh, or stops it. Does nothing to a part that is no spawner.
    pub(crate) fn turn_spawner(&mut self, part: usize, is_on: bool) {
        let Job::Spawner(spawner) = &self.wiring.parts[part].job else { return };
        let more = spawner.per_player * self.further_players();
        for brood in self.state.logic.broods.iter_mut().filter(|it| it.part == part) {
            brood.left = if is_on { spawner.count.map_or(u32::MAX, |it| it + more) } else { 0 };
        }
    }

    pub(crate) fn will_spawn_any_of(&self, kinds: &[KindId]) -> bool {
        let mut running = self.state.logic.broods.iter().filter(|brood| brood.left > 0);
        running.any(|brood| kinds.contains(&self.spawner_of(brood).1.kind))
    }

    pub(crate) fn run_spawners(&mut self) {
        for brood in 0..self.state.logic.broods.len() {
            let it = &self.state.logic.broods[brood];
            if it.left > 0 && self.state.now >= it.next {
                let interval = self.spawner_of(it).0.interval;
                self.clear_away(brood);
                let wait = self.spawn(brood).map_or(interval.max(RETRY), |()| interval);
                self.state.logic.broods[brood].next = self.state.now + wait;
            }
        }
    }

    /// What a spawner that a signal starts brings is an ambush, and comes for the players.
    pub(crate) fn hatch(&self, brood: &Brood, at: Placement) -> Character {
        let is_raider = !self.wiring.parts[brood.part].starts_on;
        let driver = Driver::Monster(Memory { is_raider, ..Memory::facing(at.yaw) });
        Character::new(&self.level, at, driver, self.state.now)
    }

    /// None if it must wait.
    fn spawn(&mut self, brood: usize) -> Option<()> {
        let broods = &self.state.logic.broods;
        let (spawner, at) = self.spawner_of(&broods[brood]);
        let count = |it: &Brood| it.members.iter().filter(|id| self.is_in_play(**id)).count();
        if count(&broods[brood]) >= spawner.limit
            || broods.iter().map(count).sum::<usize>() >= MAX_SPAWNED
        {
            return None;
        }
        let is_character = self.level.kind(at.kind).character().is_some();
        let thing = if is_character {
            let mut flood = flood_from(at.cell);
            let near = std::iter::from_fn(|| flood.next(|from, to| self.can_step(from, to)));
            let cell = near.take(NEARBY_CELLS).find(|cell| self.is_free(*cell))?;
            Thing::Character(self.hatch(&broods[brood], Placement { cell, ..at }).into())
        } else {
            Thing::Drop(Drop { origin: Provenance::Loot, ..Drop::placed(&self.level, at) })
        };
        let index = self.state.things.insert(thing)?;
        let brood = &mut self.state.logic.broods[brood];
        brood.left -= u32::from(brood.left < u32::MAX);
        brood.members.push(self.state.things.id(index));
        let kind = self.wiring.parts[brood.part].kinds[0];
        self.state.progress.monsters.of += u32::from(is_enemy(&self.level, at.kind));
        self.report(index, EventKind::Emerged(kind));
        if is_character {
            self.rouse(index);
        }
        Some(())
    }

    /// Forgets the drops that have been taken, and removes the oldest corpses.
    fn clear_away(&mut self, brood: usize) {
        let mut members = std::mem::take(&mut self.state.logic.broods[brood].members);
        members.retain(|id| self.entity(*id).is_some());
        let corpses: Vec<_> = members.iter().copied().filter(|id| !self.is_in_play(*id)).collect();
        for corpse in corpses.iter().rev().skip(MAX_CORPSES) {
            members.retain(|id| id != corpse);
            self.state.awake.remove(&corpse.index);
            self.state.things.remove(corpse.index);
        }
        self.state.logic.broods[brood].members = members;
    }

    /// Whether a character still lives, or a drop still lies.
    fn is_in_play(&self, id: EntityId) -> bool {
        let things = &self.state.things;
        let is_lying =
            things.id(id.index) == id && matches!(things.get(id.index), Some(Thing::Drop(_)));
        is_lying || things.active(id).is_some()
    }
}
