//! Items, collectibles and weapons, with their shots and blasts.

use super::{Builder, Keys};
use crate::Code;
use crate::kit::KIT;
use crate::limits::MAX_ITEMS;
use crate::text::{Definition, Id, POWERS, SLOT_KEYS, Type};
use cub3d_protocol::Goal;
use cub3d_protocol::level::{
    Blast, Item, ItemEffect, Power, Rgb, Shot, Stock, Tracer, TracerStyle,
};
use cub3d_sim::{Angle, Fixed, Handling, ItemId, Pattern, STOCKS, Ticks};
use std::slice;

/// A weapon that reaches no further than this many cells is held like a knife.
const MELEE_RANGE: f64 = 2.0;
const KIT_GUN: char = 'P';
const KIT_MELEE: char = 'K';
pub(super) const KIT_LONG_GUNS: [char; 2] = ['G', 'U'];
/// These take two stocks between them.
const KIT_HEAVY_GUNS: [&str; 3] = ["launcher", "railgun", "arc-gun"];
const MAX_AMOUNT: f64 = u32::MAX as f64;
const DEFAULT_BLAST_CELLS: f64 = 2.5;
const DEFAULT_RELOAD: Ticks = Ticks::from_millis(1_000);
const DEFAULT_POWER_TIME: Ticks = Ticks::from_millis(20_000);

impl Builder<'_> {
    /// The item that a slot or a drop holds.
    pub(super) fn item_named_by(&mut self, entry: &Definition) -> Option<ItemId> {
        let symbol = entry.value.id()?;
        let item = self.item(symbol);
        if !self.legend.type_of(symbol).is_some_and(Type::is_item) {
            let message = format!("`{symbol}` is not an item, so this line is ignored");
            let help = format!("declare `{symbol}` as an ITEM, a COLLECTIBLE, a WEAPON or a KEY");
            self.warn_once(entry, Code::BadReference, &message, &help);
        }
        item
    }

    /// A key in a slot would open nothing.
    pub(super) fn slot_named_by(&mut self, entry: &Definition) -> Option<ItemId> {
        let item = self.item_named_by(entry)?;
        if self.items[usize::from(item.0)].is_key() {
            let message = "a key takes no slot, so this line is ignored";
            let help = "put it in a drop, and name that with DROP";
            self.warn_once(entry, Code::BadReference, message, help);
            return None;
        }
        Some(item)
    }

    pub(super) fn key_named_by(&mut self, entry: &Definition) -> Option<ItemId> {
        let symbol = entry.value.id()?;
        if self.legend.type_of(symbol) != Some(Type::Key) {
            let message = format!("`{symbol}` is not a key, so this door is not locked");
            let help = format!("add `{symbol}_TYPE KEY`");
            self.warn_once(entry, Code::BadReference, &message, &help);
            return None;
        }
        self.item_named_by(entry)
    }

    /// Even an item that nothing here holds may be carried in through an elevator. So a level has
    /// all that its map declares, and the kit's guns if the map takes anything from the kit by name,
    /// as waves do.
    pub(super) fn declare_items(&mut self) {
        let legend = self.legend;
        legend.definitions.declared().for_each(|id| _ = self.item(id));
        let is_from_kit = |id| legend.lineage(id).any(|model| KIT.definitions.declares(model));
        if legend.options.goal == Goal::Waves || legend.definitions.declared().any(is_from_kit) {
            KIT_LONG_GUNS.into_iter().for_each(|gun| _ = self.item(Id::Kit(gun)));
        }
        let has_guns = self.item_ids.contains_key(&legend.referent(Id::Kit(KIT_LONG_GUNS[0])));
        // A map that is near a limit with its own items goes without.
        if has_guns && self.items.len() <= MAX_ITEMS / 2 && self.stocks.len() + 2 <= STOCKS {
            let own_stocks = self.stocks.clone();
            KIT_HEAVY_GUNS.into_iter().for_each(|gun| _ = self.item(Id::named(gun)));
            // The map's own "cells" keep the map's limit.
            self.stocks[..own_stocks.len()].clone_from_slice(&own_stocks);
        }
    }

    pub(super) fn item(&mut self, id: Id) -> Option<ItemId> {
        let is = self.legend.type_of(id).filter(|is| is.is_item())?;
        let id = self.legend.original(id, is);
        if let Some(known) = self.item_ids.get(&id) {
            return Some(*known);
        }
        if self.items.len() == MAX_ITEMS {
            if !self.report.has(Code::Limit) {
                let help = format!("the limit is {MAX_ITEMS}");
                self.report.at(None, Code::Limit, "the map has too many kinds of item", help);
            }
            return None;
        }
        let mut item = self.describe_item(&self.legend.keys(id), id, is);
        // Riders carry items by symbol, so two must not share one. No map can declare this one.
        if self.items.iter().any(|other| other.symbol == item.symbol) {
            item.symbol = full_width(id.initial()).into();
        }
        let number = ItemId(self.items.len() as u8);
        self.items.push(item);
        self.item_ids.insert(id, number);
        Some(number)
    }

    fn describe_item(&mut self, keys: &Keys, id: Id, is: Type) -> Item {
        let amount = |name| keys.number(name).unwrap_or(0.0).clamp(-MAX_AMOUNT, MAX_AMOUNT) as i64;
        let effect = match is {
            Type::Collectible => ItemEffect::Collectible {
                health: amount("HEALTH"),
                ammo: amount("AMMO"),
                armor: amount("ARMOR"),
                score: amount("SCORE"),
            },
            Type::Weapon => ItemEffect::Weapon {
                damage: keys.number("DAMAGE").unwrap_or(0.0) as i32,
                range: keys.positive("RANGE").map(Fixed::from_cells),
            },
            Type::Key => ItemEffect::Key,
            _ => ItemEffect::None,
        };
        let ammo_usage = keys.positive("AMMO_USAGE").filter(|_| is == Type::Weapon);
        let reload = keys.seconds("RELOAD");
        let magazine = keys.number("MAGAZINE").or(reload.map(|_| 1.0));
        let handling = Handling {
            delay: Ticks::from_seconds(keys.number("USE_DELAY").unwrap_or(0.0)),
            single_use: keys.is("SINGLE_USE"),
            ammo_usage: ammo_usage.unwrap_or(0.0) as u32,
            consumed: is == Type::Collectible,
            stock: self.stock(keys),
            magazine: magazine.filter(|_| is == Type::Weapon).unwrap_or(0.0) as u8,
            reload: magazine.map_or(Ticks(0), |_| reload.unwrap_or(DEFAULT_RELOAD)),
            recoil: keys.cells("RECOIL").unwrap_or_default(),
        };
        let stand_in = stand_in(keys, effect);
        // A picture that is named and cannot be had is borrowed from the stand-in.
        let [icon_keys, screen_keys] = ["ICON_SPRITE", "SCREEN_SPRITE"].map(|name| {
            let is_lost = keys.get(name).is_some() && self.sprite(keys, name).is_none();
            if is_lost { &stand_in } else { keys }
        });
        let icon = self.sprite(icon_keys, "ICON_SPRITE").unwrap_or_else(|| self.placeholder());
        Item {
            symbol: id.to_string(),
            name: keys.text("NAME"),
            description: keys.text("DESCRIPTION"),
            height: self.height(icon_keys, id, "ICON_SPRITE".into(), slice::from_ref(&icon)),
            icon,
            icon_in_use: self.sprite(keys, "ICON_USE_SPRITE"),
            screen: self.sprite(screen_keys, "SCREEN_SPRITE"),
            screen_in_use: self.sprite(screen_keys, "SCREEN_USE_SPRITE"),
            handling,
            slot: keys.choice("SLOT", &SLOT_KEYS).filter(|_| is == Type::Weapon),
            use_sound: self.sound(keys, "USE_SOUND"),
            refused_sound: self.sound(keys, "CANT_USE_SOUND"),
            get_sound: self.sound(keys, "GET_SOUND"),
            effect,
            shot: self.shot(keys),
            pickup_ammo: keys.number("PICKUP_AMMO").map(|it| it as u32),
            reload_sound: self.sound(keys, "RELOAD_SOUND"),
            wind_up: keys.seconds("WIND_UP").unwrap_or_default(),
            wind_up_sound: self.sound(keys, "WIND_UP_SOUND"),
            power: keys.choice("POWER", &POWERS).filter(|_| is == Type::Collectible).map(|power| {
                let time = keys.seconds("POWER_TIME").unwrap_or(DEFAULT_POWER_TIME);
                (Power::ALL[usize::from(power)], time)
            }),
        }
    }

    /// The item's stock, whose limit is the highest that any of its items gives.
    fn stock(&mut self, keys: &Keys) -> u8 {
        let name = keys.name("AMMO_TYPE").unwrap_or_default();
        let place = self.stocks.iter().position(|it| it.name == name).unwrap_or(self.stocks.len());
        if place == STOCKS {
            let help = format!("the limit is {STOCKS}, with the usual one");
            let span = keys.get("AMMO_TYPE").map(|it| &it.span);
            self.report.at(span, Code::Limit, "the map has too many kinds of ammunition", help);
            return 0;
        }
        if place == self.stocks.len() {
            self.stocks.push(Stock { name: name.to_owned(), limit: None });
        }
        let limit = &mut self.stocks[place].limit;
        *limit = keys.positive("MAX_AMMO").map(|it| it as u32).max(*limit);
        place as u8
    }

    fn shot(&mut self, keys: &Keys) -> Shot {
        let speed = keys.speed("PROJECTILE_SPEED");
        let projectile = self.sprite(keys, "PROJECTILE_SPRITE");
        let projectile = projectile.or_else(|| speed.map(|_| self.placeholder()));
        Shot {
            pattern: Pattern {
                pellets: keys.number("PELLETS").unwrap_or(1.0) as u8,
                spread: Angle::from_degrees(keys.number("SPREAD").unwrap_or(0.0)).0,
            },
            speed,
            projectile: projectile.unwrap_or_default(),
            impact: self.sprite(keys, "IMPACT_SPRITE").unwrap_or_default(),
            impact_sound: self.sound(keys, "IMPACT_SOUND"),
            mark: self.sprite(keys, "MARK_SPRITE").unwrap_or_default(),
            light: keys.lamp(),
            blast: self.blast(keys),
            pierce: keys.number("PIERCE").unwrap_or(0.0) as u8,
            knockback: keys.cells("KNOCKBACK").unwrap_or_default(),
            kick_degrees: keys.number("KICK").unwrap_or(0.0) as f32,
            chain: keys.number("CHAIN").unwrap_or(0.0) as u8,
            tracer: tracer(keys),
            trail: self.sprite(keys, "TRAIL_SPRITE").unwrap_or_default(),
        }
    }

    pub(super) fn blast(&mut self, keys: &Keys) -> Option<Blast> {
        let push = keys.cells("BLAST_PUSH");
        Some(Blast {
            damage: keys.number("BLAST_DAMAGE").or(push.map(|_| 0.0))?.max(0.0) as u32,
            radius: Fixed::from_cells(keys.number("BLAST_RADIUS").unwrap_or(DEFAULT_BLAST_CELLS)),
            sprite: self.sprite(keys, "BLAST_SPRITE").unwrap_or_default(),
            light: keys.colour("BLAST_LIGHT"),
            push: push.unwrap_or_default(),
        })
    }
}

fn tracer(keys: &Keys) -> Option<Tracer> {
    let style = match keys.word("TRACER_STYLE") {
        Some("BEAM") => TracerStyle::Beam,
        Some("ARC") => TracerStyle::Arc,
        _ => TracerStyle::Streak,
    };
    let colour = keys.colour("TRACER").filter(|it| *it != Rgb::BLACK)?;
    Some(Tracer { colour, style })
}

/// The kit's item that is most like this one, to lend it pictures.
fn stand_in(keys: &Keys, effect: ItemEffect) -> Keys<'static> {
    let held_by = |drop| Keys::new([KIT.table(drop)]).id("ITEM").map(Id::initial);
    let symbol = match effect {
        ItemEffect::Weapon { .. } if keys.positive("RANGE").is_some_and(|it| it <= MELEE_RANGE) => {
            Some(KIT_MELEE)
        }
        ItemEffect::Weapon { .. } => Some(KIT_GUN),
        ItemEffect::Collectible { health: ..=-1 | 1.., .. } => held_by('*'),
        ItemEffect::Collectible { ammo: ..=-1 | 1.., .. } => held_by('@'),
        ItemEffect::Collectible { armor: ..=-1 | 1.., .. } => held_by(')'),
        ItemEffect::Collectible { .. } => held_by('/'),
        ItemEffect::None | ItemEffect::Key => None,
    };
    Keys::new(symbol.map(|symbol| KIT.table(symbol)))
}

/// The twin that Unicode has for each visible ASCII character.
fn full_width(symbol: char) -> char {
    char::from_u32(u32::from(symbol) - u32::from('!') + u32::from('！')).unwrap_or(symbol)
}
