//! The kind of entity that a symbol stands for.

use super::atmosphere::lamp;
use super::character::controller;
use super::{Builder, Keys, facing};
use crate::Code;
use crate::kit::KIT;
use crate::legend::{Meaning, Origin};
use crate::text::Type;
use cub3d_protocol::level::{Controller, DropKind, Face, Form, Kind, KindId, Look, Pose, Sound};

const MAX_KINDS: usize = 1 << u8::BITS;
const DEFAULT_MAX_HEALTH: u32 = 100;

/// One symbol can stand for several kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Plain,
    /// A door that is turned to fit, or a prop that does not face east.
    Turned(Face),
    /// An undeclared door beside the void.
    WalledUp,
    /// The character that a spawn's AI drives.
    Driven,
}

/// The void, or floor.
pub fn empty(symbol: char, form: Form) -> Kind {
    let hard = form == Form::Void;
    let collision_sound = Sound::default();
    let (targetable, max_health) = (false, DEFAULT_MAX_HEALTH);
    Kind { symbol, hard, targetable, max_health, collision_sound, lamp: None, glows: false, form }
}

impl<'a> Builder<'a> {
    pub(super) fn kind(&mut self, symbol: char, variant: Variant) -> KindId {
        let known = &self.kind_ids[symbol as usize];
        if let Some((_, id)) = known.iter().find(|(known, _)| *known == variant) {
            return *id;
        }
        let kind = self.legend.meaning(symbol).and_then(|it| self.describe(symbol, it, variant));
        if kind.is_some() && self.kinds.len() == MAX_KINDS && !self.report.has(Code::Limit) {
            let help =
                format!("the limit is {MAX_KINDS}, counting each way that a prop or a door faces");
            self.report.at(None, Code::Limit, "the grid has too many kinds of thing", help);
        }
        let id = kind.filter(|_| self.kinds.len() < MAX_KINDS).map_or(KindId::FLOOR, |kind| {
            self.kinds.push(kind);
            KindId((self.kinds.len() - 1) as u8)
        });
        if let Form::Elevator(_) = self.kinds[usize::from(id.0)].form {
            let path = self.legend.definitions.get(Some(symbol), "MAP_PATH");
            self.exits.extend(path.map(|path| (id, path.span.clone())));
        }
        self.kind_ids[symbol as usize].push((variant, id));
        id
    }

    /// None for floor that gives no light.
    fn describe(&mut self, symbol: char, meaning: Meaning, variant: Variant) -> Option<Kind> {
        let keys = self.keys(symbol, meaning);
        let mut hard = keys.flag("HARD").unwrap_or(true);
        let mut targetable = keys.flag("TARGETABLE").unwrap_or(meaning.is == Type::Elevator);
        let form = match (meaning.is, variant) {
            (Type::Elevator, _) if keys.get("MAP_PATH").is_some() => {
                Form::Elevator(self.wall(&keys, symbol))
            }
            (Type::Wall | Type::Elevator, _) => {
                targetable = keys.is("TARGETABLE");
                Form::Wall(self.wall(&keys, symbol))
            }
            (Type::Door, Variant::WalledUp) => {
                (hard, targetable) = (true, false);
                Form::Wall(self.shut_door(&keys))
            }
            (Type::Door, _) => {
                hard = true;
                let guessed = if let Variant::Turned(face) = variant { Some(face) } else { None };
                Form::Door(self.door(&keys, guessed))
            }
            (Type::Billboard, Variant::Turned(face)) => {
                let look = self.prop(&keys, symbol, meaning.origin);
                Form::Billboard(Look { still: facing::turned(&look.still, face), ..look })
            }
            (Type::Billboard, _) => Form::Billboard(self.prop(&keys, symbol, meaning.origin)),
            (Type::Drop, _) => {
                hard = false;
                Form::Drop(self.drop(&keys, symbol))
            }
            (Type::Character | Type::Player, _) => {
                targetable |= meaning.is == Type::Player;
                let is_spawn = meaning.is == Type::Player && variant != Variant::Driven;
                let driver = if is_spawn { Controller::Player } else { controller(&keys) };
                Form::Character(Box::new(self.character(&keys, symbol, driver)))
            }
            (Type::Air | Type::Area, _) => {
                return Some(Kind { lamp: Some(lamp(&keys)?), ..empty(symbol, Form::Floor) });
            }
            (Type::Item | Type::Collectible | Type::Weapon | Type::Key, _) => return None,
        };
        if !targetable {
            self.warn_untargetable(&keys, symbol, &form);
        }
        let max_health = keys.positive("MAX_HEALTH").map_or(DEFAULT_MAX_HEALTH, |it| it as u32);
        let collision_sound = self.sound(&keys, "COLLISION_SOUND");
        let (lamp, glows) = (lamp(&keys), keys.is("GLOW"));
        Some(Kind { symbol, hard, targetable, max_health, collision_sound, lamp, glows, form })
    }

    fn keys(&self, symbol: char, meaning: Meaning) -> Keys<'a> {
        if meaning.is == Type::Player {
            return self.player_keys(symbol);
        }
        let stand_in = match meaning.origin {
            Origin::Kit(stand_in) => Some(KIT.table(Some(stand_in))),
            _ => None,
        };
        let own = self.legend.definitions.table(Some(symbol));
        let mut keys = Keys::new(std::iter::once(own).chain(stand_in));
        keys.own_look = keys.has_own_pose("STILL_");
        keys
    }

    fn prop(&mut self, keys: &Keys, symbol: char, origin: Origin) -> Look {
        if origin != Origin::OldProp {
            let still = self.still_pose(keys);
            return self.look(keys, symbol, still);
        }
        let picture = self.sprite(&Keys::new([self.legend.definitions.table(None)]), "S");
        let look = self.look(keys, symbol, picture.map(|picture| Pose { views: vec![picture] }));
        Look { height: look.height.or(Some(1.0)), ..look }
    }

    fn drop(&mut self, keys: &Keys, symbol: char) -> DropKind {
        let item = keys.get("ITEM").and_then(|entry| self.item_named_by(entry));
        let still = match item {
            Some(item) => Some(Pose { views: vec![self.items[usize::from(item.0)].icon.clone()] }),
            None => self.still_pose(keys),
        };
        let mut look = self.look(keys, symbol, still);
        look.height = look.height.or(item.and_then(|item| self.items[usize::from(item.0)].height));
        let is_key = item.is_some_and(|item| self.items[usize::from(item.0)].is_key());
        DropKind {
            look,
            item,
            auto_pickup: keys.is("AUTO_PICKUP") || is_key,
            auto_use: keys.is("AUTO_USE"),
            auto_select: keys.is("AUTO_SELECT"),
            only_when_needed: keys.is("ONLY_WHEN_NEEDED"),
        }
    }

    /// A map that says `TARGETABLE FALSE` means it.
    fn warn_untargetable(&mut self, keys: &Keys, symbol: char, form: &Form) {
        let what = match form {
            Form::Door(_) => "open the door",
            Form::Character(it) if it.controller == Controller::Enemy => "shoot the enemy",
            _ => return,
        };
        if let Some(declaration) = keys.get("TYPE").filter(|_| keys.flag("TARGETABLE").is_none()) {
            let help = format!("add `{symbol}_TARGETABLE TRUE`, or FALSE if that is meant");
            let message = format!("nobody can {what} `{symbol}`");
            self.warn_once(declaration, Code::Untargetable, &message, &help);
        }
    }
}
