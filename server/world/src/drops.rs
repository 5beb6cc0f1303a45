//! Items on the floor: how they get there, and who picks them up.

use crate::World;
use crate::players::is_treasure;
use crate::state::{Character, Class, Drop, Index, MAX_ARMOR, Provenance, Thing, traits};
use cub3d_protocol::level::{DropKind, Form, ItemEffect, KindId, Level, Placement};
use cub3d_protocol::{EntityId, EventKind, Pickup};
use cub3d_sim::{BODY_SPACING, Fixed, ItemId, Point, Ticks};

/// An item that is let go of lands at the first of these distances that has room.
const THROWS: [Fixed; 2] = [Fixed::ONE, Fixed::from_cells(0.5)];

/// Players and spawners have endless lives and so endless items. Past this many, the oldest vanishes.
const MAX_LITTER: usize = 256;

impl Drop {
    pub fn placed(level: &Level, placement: Placement) -> Drop {
        let pickup = pickup_of_kind(level, placement.kind, placement.cell.centre());
        Drop { pickup, origin: Provenance::Map }
    }
}

impl World {
    pub(crate) fn collect_drops(&mut self, index: Index) {
        let near =
            self.state.things.near_of(Class::Drop, self.state.things.position(index), BODY_SPACING);
        let mut touched: Vec<EntityId> = near.map(|drop| self.state.things.id(drop)).collect();
        let Some(player) = self.state.things.character_mut(index).player_mut() else { return };
        player.underfoot.retain(|id| touched.contains(id));
        touched.retain(|id| !player.underfoot.contains(id));
        for id in touched {
            // The last one may have been poison.
            if self.character(index).is_alive()
                && let Some(&Thing::Drop(drop)) = self.state.things.get(id.index)
                && self.collect(index, drop)
            {
                self.state.things.remove(id.index);
                self.state.supply.litter.retain(|litter| *litter != id.index);
                if let Some(kind) = drop.pickup.kind {
                    self.signal_from(kind, Some(index), self.state.now);
                }
                let placed = drop.pickup.kind.filter(|_| drop.origin == Provenance::Map);
                if placed.is_some_and(|kind| is_treasure(&self.level, kind)) {
                    self.state.progress.treasure.found += 1;
                }
                if matches!(drop.origin, Provenance::Map | Provenance::Restock)
                    && let Some(usual) = self.ruleset.restock_delay
                {
                    self.restock_later(drop, usual);
                }
            }
        }
    }

    fn restock_later(&mut self, drop: Drop, usual: Ticks) {
        let own = drop.pickup.kind.and_then(|kind| drop_kind(&self.level, kind).restock_delay);
        let (due, returning) =
            (self.state.now + own.unwrap_or(usual), &mut self.state.supply.returning);
        let place = returning.partition_point(|(other, _)| *other <= due);
        returning.insert(place, (due, Drop { origin: Provenance::Restock, ..drop }));
    }

    pub(crate) fn return_drops(&mut self) {
        while let Some((_, drop)) =
            self.state.supply.returning.pop_front_if(|(due, _)| *due <= self.state.now)
        {
            self.state.things.insert(Thing::Drop(drop));
        }
    }

    pub(crate) fn throw(&mut self, index: Index, item: ItemId) {
        let body = self.character(index).body;
        let terrain = self.terrain(self.state.now);
        let position = (THROWS.into_iter().map(|throw| body.position.toward(body.yaw, throw)))
            .find(|to| self.has_room_at(*to) && terrain.has_line_of_sight(body.position, *to))
            .unwrap_or(body.position);
        let dropped = self.lay(index, loose(item, position), Provenance::LetGo);
        if let Some(player) = self.state.things.character_mut(index).player_mut() {
            player.underfoot.extend(dropped);
        }
    }

    pub(crate) fn leave_loot(&mut self, index: Index) {
        let character = self.state.things.character_mut(index);
        let (traits, position) = (traits(&self.level, character.kind), character.body.position);
        let loot: Vec<Pickup> = match traits.drop {
            _ if !traits.drop_items => return,
            Some(kind) => vec![pickup_of_kind(&self.level, kind, position)],
            None => {
                let items = std::mem::take(&mut character.hands.slots).into_iter().flatten();
                items.map(|item| loose(item, position)).collect()
            }
        };
        for pickup in loot {
            match pickup.item.filter(|item| self.level.item(*item).is_key()) {
                None => drop(self.lay(index, pickup, Provenance::Loot)),
                Some(key) if self.state.keys.has(key) => {}
                // A key that cannot lie within a player's reach is handed over.
                Some(key) => {
                    if !self.has_room_at(position)
                        || self.lay(index, pickup, Provenance::Loot).is_none()
                    {
                        self.grant_key(key);
                    }
                }
            }
        }
    }

    fn lay(&mut self, owner: Index, pickup: Pickup, origin: Provenance) -> Option<EntityId> {
        let index = self.state.things.insert(Thing::Drop(Drop { pickup, origin }))?;
        let is_key = pickup.item.is_some_and(|item| self.level.item(item).is_key());
        let is_endless = self.character(owner).player().is_some()
            || self.state.logic.has_spawned(self.state.things.id(owner));
        if is_endless && !is_key {
            self.state.supply.litter.push_back(index);
            if self.state.supply.litter.len() > MAX_LITTER {
                self.state.things.remove(self.state.supply.litter.pop_front()?);
            }
        }
        Some(self.state.things.id(index))
    }

    /// False if the drop stays where it is.
    fn collect(&mut self, player: Index, drop: Drop) -> bool {
        let Some(item) = drop.pickup.item else { return false };
        match drop.pickup.kind.map(|kind| drop_kind(&self.level, kind)) {
            _ if self.level.item(item).is_prize() && self.defers_to_people(player) => false,
            _ if self.level.item(item).is_key() => {
                self.grant_key(item);
                true
            }
            Some(DropKind { auto_use: true, only_when_needed: true, .. })
                if !self.needs(player, item) =>
            {
                false
            }
            Some(DropKind { auto_use: true, .. }) if self.is_surplus_ammo(player, item) => false,
            Some(DropKind { auto_use: true, .. }) => {
                self.report(player, EventKind::Consumed(item));
                self.take_effect(player, item, self.state.now);
                true
            }
            Some(DropKind { auto_pickup: false, .. }) => false,
            kind => {
                let it = self.character(player);
                let keeps =
                    it.hands.held().is_some() && it.player().is_some_and(|it| it.keeps_weapon);
                let selects = kind.is_some_and(|kind| kind.auto_select) && !keeps;
                let is_taken = self.store(player, item, drop.origin != Provenance::LetGo, selects);
                if is_taken && drop.origin == Provenance::Map {
                    self.share_weapon(item);
                }
                is_taken
            }
        }
    }

    /// A campaign's gun never comes back, so all in the map who lack it get one too.
    fn share_weapon(&mut self, item: ItemId) {
        if self.ruleset.is_campaign && self.level.item(item).is_weapon() {
            for index in self.state.players.values().copied().collect::<Vec<_>>() {
                if !self.character(index).hands.slots.contains(&Some(item)) {
                    self.store(index, item, true, false);
                }
            }
        }
    }

    /// Whether this is a bot that has a person for company in a campaign.
    fn defers_to_people(&self, player: Index) -> bool {
        let is_bot = |it: &Character| it.player().is_some_and(|player| player.is_bot);
        self.ruleset.is_campaign
            && is_bot(self.character(player))
            && !self.present_players().all(is_bot)
    }

    /// Whether the item gives ammunition alone, of which the player can hold no more.
    fn is_surplus_ammo(&self, player: Index, item: ItemId) -> bool {
        let item = self.level.item(item);
        matches!(item.effect, ItemEffect::Collectible { ammo: 1.., health: 0, armor: 0, score: 0 })
            && item.power.is_none()
            && !self.level.has_room_for_ammo(&self.character(player).hands, item.handling.stock)
    }

    fn needs(&self, player: Index, item: ItemId) -> bool {
        let player = self.character(player);
        let ItemEffect::Collectible { health, ammo: ..=0, armor, score: ..=0 } =
            self.level.item(item).effect
        else {
            return true;
        };
        let is_a_trap = health.max(armor) <= 0 && health.min(armor) < 0;
        is_a_trap
            || self.level.item(item).power.is_some()
            || (health > 0 && player.health < self.level.kind(player.kind).max_health)
            || (armor > 0 && player.armor < MAX_ARMOR)
    }

    fn store(&mut self, player: Index, id: ItemId, is_loaded: bool, selects: bool) -> bool {
        let (item, hands) = (self.level.item(id), &self.character(player).hands);
        let gives = is_loaded && self.level.has_room_for_ammo(hands, item.handling.stock);
        let ammo = if gives { self.ammo_gift(item.rounds_when_found()) } else { 0 };
        let hands = &mut self.state.things.character_mut(player).hands;
        let is_spare =
            matches!(item.effect, ItemEffect::Weapon { .. }) && hands.slots.contains(&Some(id));
        let slot = if is_spare { None } else { hands.store(id, |it| self.level.item(it).slot) };
        hands.selected = slot.filter(|_| selects).unwrap_or(hands.selected);
        let is_taken = slot.is_some() || (is_spare && ammo > 0);
        if is_taken {
            self.level.add_ammo(hands, item.handling.stock, ammo.into());
            self.report(player, EventKind::Stored(id));
        }
        is_taken
    }
}

fn loose(item: ItemId, position: Point) -> Pickup {
    Pickup { position, kind: None, item: Some(item) }
}

fn pickup_of_kind(level: &Level, kind: KindId, position: Point) -> Pickup {
    Pickup { position, kind: Some(kind), item: drop_kind(level, kind).item }
}

fn drop_kind(level: &Level, kind: KindId) -> &DropKind {
    match &level.kind(kind).form {
        Form::Drop(drop) => drop,
        _ => unreachable!("the kind is a drop's"),
    }
}
