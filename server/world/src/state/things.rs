//! Every entity, found by its index or by where it is.

use super::character::Character;
use crate::blocks::Blocks;
use cub3d_protocol::level::KindId;
use cub3d_protocol::limits::{MAX_ENTITIES, MAX_PLAYERS};
use cub3d_protocol::{EntityId, Pickup, PlayerId, Projectile};
use cub3d_sim::{Fixed, ItemId, Point, Tick, is_default};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;

/// The part of an `EntityId` that outlasts a respawn.
pub type Index = u16;

/// Past this many, only players are added. It leaves the fullest map room for shots and loot.
const MAX_THINGS: usize = Index::MAX as usize - MAX_PLAYERS;
const _: () = assert!(MAX_ENTITIES + MAX_PLAYERS < MAX_THINGS);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thing {
    /// Only a door's place: prediction needs the states of doors side by side, in `Doors`.
    Door(Point),
    Character(Box<Character>),
    Drop(Drop),
    Projectile(Box<Flight>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drop {
    pub pickup: Pickup,
    pub origin: Provenance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provenance {
    Map,
    /// The map's own, come back.
    Restock,
    Loot,
    /// A player dropped it, so its ammunition has been taken already.
    LetGo,
    /// It was laid out for a wave, and is cleared away after it.
    Supplies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flight {
    pub projectile: Projectile,
    pub by: Blame,
    pub damage: i32,
    pub range_left: Fixed,
    pub last_moved: Tick,
    /// How many bodies it has passed into.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierced: u8,
}

/// Who is behind some damage. A projectile or a blast can outlast that character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blame {
    pub entity: EntityId,
    pub player: Option<PlayerId>,
    pub team: Option<u8>,
    /// The attacker's, or that of what it blew up, or of the floor that hurt it.
    pub kind: KindId,
    /// What was fired, even if a blast that it set off did the rest.
    pub weapon: Option<ItemId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    Door,
    Player,
    Monster,
    Drop,
    Projectile,
}

/// Enough of a thing to rule it out of a search without fetching it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub index: Index,
    pub class: Class,
    pub position: Point,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Slot {
    generation: u8,
    thing: Option<Thing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Things {
    slots: Vec<Slot>,
    /// The lowest is used first, since low indices are the cheapest to send.
    free: BTreeSet<Index>,
    blocks: Blocks,
    /// The markers in each block. An absent player has none, so no search finds one.
    markers: Vec<Vec<Marker>>,
}

impl Things {
    pub fn new(blocks: Blocks) -> Things {
        let markers = vec![Vec::new(); blocks.count()];
        Things { slots: Vec::new(), free: BTreeSet::new(), blocks, markers }
    }

    /// Gives none if the world is full.
    pub fn insert(&mut self, thing: Thing) -> Option<Index> {
        let is_player = matches!(&thing, Thing::Character(it) if it.player().is_some());
        if !is_player && self.slots.len() - self.free.len() >= MAX_THINGS {
            return None;
        }
        if self.free.is_empty() && self.slots.len() < Index::MAX.into() {
            self.free.insert(self.slots.len() as Index);
            self.slots.push(Slot::default());
        }
        let index = self.free.pop_first()?;
        self.slots[usize::from(index)].thing = Some(thing);
        self.mark(index);
        Some(index)
    }

    pub fn remove(&mut self, index: Index) -> Option<Thing> {
        self.unmark(index);
        self.renew(index);
        self.free.insert(index);
        self.slots[usize::from(index)].thing.take()
    }

    /// Starts the index's next generation.
    pub fn renew(&mut self, index: Index) {
        let generation = &mut self.slots[usize::from(index)].generation;
        *generation = generation.wrapping_add(1);
    }

    pub fn indices(&self) -> Range<Index> {
        0..self.slots.len() as Index
    }

    pub fn id(&self, index: Index) -> EntityId {
        EntityId { index, generation: self.slots[usize::from(index)].generation }
    }

    pub fn get(&self, index: Index) -> Option<&Thing> {
        self.slots.get(usize::from(index))?.thing.as_ref()
    }

    pub fn position(&self, index: Index) -> Point {
        match self.get(index).expect("the index is in use") {
            Thing::Door(position) => *position,
            Thing::Character(character) => character.body.position,
            Thing::Drop(drop) => drop.pickup.position,
            Thing::Projectile(flight) => flight.projectile.body.position,
        }
    }

    pub fn character(&self, index: Index) -> &Character {
        match self.get(index) {
            Some(Thing::Character(character)) => character,
            _ => unreachable!("the index is a character's"),
        }
    }

    /// A character's place and absence must be changed by `relocate`, not through this.
    pub fn character_mut(&mut self, index: Index) -> &mut Character {
        match &mut self.slots[usize::from(index)].thing {
            Some(Thing::Character(character)) => character,
            _ => unreachable!("the index is a character's"),
        }
    }

    /// The character, if that life of it goes on and it is not absent.
    pub fn active(&self, id: EntityId) -> Option<&Character> {
        match self.get(id.index)? {
            Thing::Character(it) if self.id(id.index) == id && it.is_active() => Some(it),
            _ => None,
        }
    }

    pub fn relocate(&mut self, index: Index, change: impl FnOnce(&mut Character)) {
        self.unmark(index);
        change(self.character_mut(index));
        self.mark(index);
    }

    pub fn move_projectile(&mut self, index: Index, moved: Flight) {
        self.unmark(index);
        if let Some(Thing::Projectile(flight)) = &mut self.slots[usize::from(index)].thing {
            **flight = moved;
        }
        self.mark(index);
    }

    pub fn move_drop(&mut self, index: Index, to: Point) {
        self.unmark(index);
        if let Some(Thing::Drop(drop)) = &mut self.slots[usize::from(index)].thing {
            drop.pickup.position = to;
        }
        self.mark(index);
    }

    pub fn in_block(&self, block: usize) -> &[Marker] {
        &self.markers[block]
    }

    /// All that is within `reach` on both axes.
    pub fn near(&self, centre: Point, reach: Fixed) -> impl Iterator<Item = &Marker> {
        let markers = self.blocks.around(centre, reach).flat_map(|block| self.in_block(block));
        // As `is_within`, but with no branch: in a crowd this is most of a tick.
        let is_in = move |at: Fixed, middle: Fixed| {
            at.0.wrapping_sub(middle.0).wrapping_add(reach.0) as u32 <= (reach.0 as u32) << 1
        };
        markers.filter(move |it| is_in(it.position.x, centre.x) & is_in(it.position.y, centre.y))
    }

    /// The same as `near`, for one class.
    pub fn near_of(
        &self,
        class: Class,
        centre: Point,
        reach: Fixed,
    ) -> impl Iterator<Item = Index> {
        self.near(centre, reach).filter(move |it| it.class == class).map(|it| it.index)
    }

    pub fn living_near(
        &self,
        centre: Point,
        reach: Fixed,
    ) -> impl Iterator<Item = (Index, &Character)> {
        self.living(self.near(centre, reach))
    }

    pub fn living<'a>(
        &'a self,
        markers: impl Iterator<Item = &'a Marker>,
    ) -> impl Iterator<Item = (Index, &'a Character)> {
        markers
            .filter(|marker| matches!(marker.class, Class::Player | Class::Monster))
            .map(|marker| (marker.index, self.character(marker.index)))
            .filter(|(_, character)| character.is_alive())
    }

    fn mark(&mut self, index: Index) {
        let class = match self.get(index).expect("the index is in use") {
            Thing::Door(_) => Class::Door,
            Thing::Drop(_) => Class::Drop,
            Thing::Projectile(_) => Class::Projectile,
            Thing::Character(character) if character.is_absent() => return,
            Thing::Character(character) if character.player().is_some() => Class::Player,
            Thing::Character(_) => Class::Monster,
        };
        let position = self.position(index);
        self.markers[self.blocks.of(position.cell())].push(Marker { index, class, position });
    }

    fn unmark(&mut self, index: Index) {
        let block = self.blocks.of(self.position(index).cell());
        let markers = &mut self.markers[block];
        if let Some(place) = markers.iter().position(|marker| marker.index == index) {
            markers.remove(place);
        }
    }
}
