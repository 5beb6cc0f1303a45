//! The kind of entity that a symbol stands for: a wall, a door, a prop, a drop or a character.

use super::{Builder, DEFAULT_MAX_HEALTH, Keys, Variant, empty, face_named, turned};
use crate::Code;
use crate::kit::{KIT, KIT_DOOR};
use crate::legend::{Basis, Meaning};
use crate::text::{FACES, Id, Key, TEAMS, Type};
use cub3d_protocol::level::{
    CharacterKind, Controller, DoorKind, DropKind, Face, Form, ItemEffect, Kind, KindId, Look,
    Pose, Sprite, Transparency, Wall, Workings,
};
use cub3d_sim::{BODY_RADIUS, DoorTiming, Fixed, ItemId, Ticks};

const MAX_KINDS: usize = 1 << u8::BITS;
const DEFAULT_TRAVEL_SECONDS: f64 = 1.0;
const DEFAULT_FOV_DEGREES: f64 = 66.0;

impl<'a> Builder<'a> {
    pub(super) fn kind(&mut self, id: Id, variant: Variant) -> KindId {
        let known = &self.kind_ids[id.initial() as usize];
        if let Some((.., kind)) = known.iter().find(|known| (known.0, known.1) == (id, variant)) {
            return *kind;
        }
        let made = self.legend.meaning_of(id).and_then(|meaning| {
            let kind = self.describe(id, meaning, variant)?;
            let kind = self.add_kind(kind)?;
            self.origins.push((id, meaning.is, kind));
            self.give_workings(kind, (id, meaning.is));
            Some(kind)
        });
        let kind = made.unwrap_or(KindId::FLOOR);
        if let Form::Elevator(_) = self.kinds[usize::from(kind.0)].form {
            let path = self.legend.keys(id).get("MAP_PATH");
            self.exits.extend(path.map(|path| (kind, path.span.clone())));
        }
        self.kind_ids[id.initial() as usize].push((id, variant, kind));
        kind
    }

    /// None if there are too many.
    pub(super) fn add_kind(&mut self, kind: Kind) -> Option<KindId> {
        if self.kinds.len() < MAX_KINDS {
            self.kinds.push(kind);
            return Some(KindId((self.kinds.len() - 1) as u8));
        }
        if !self.report.has(Code::Limit) {
            let help =
                format!("the limit is {MAX_KINDS}, counting each way that a prop or a door faces");
            self.report.at(None, Code::Limit, "the grid has too many kinds of thing", help);
        }
        None
    }

    /// None for plain floor.
    fn describe(&mut self, symbol: Id, meaning: Meaning, variant: Variant) -> Option<Kind> {
        let keys = match (meaning.is, variant) {
            (Type::Player, _) => self.player_keys(symbol),
            (Type::Wall, Variant::Turned(_)) => Keys::new([KIT.table(KIT_DOOR)]),
            _ => self.legend.keys(symbol),
        };
        let mut hard = keys.flag("HARD").unwrap_or(true);
        let mut targetable = keys.flag("TARGETABLE").unwrap_or(meaning.is == Type::Elevator);
        let form = match (meaning.is, variant) {
            (Type::Elevator, _) if keys.get("MAP_PATH").is_some() => {
                Form::Elevator(self.wall(&keys, symbol))
            }
            // A door that is cut in a guessed wall.
            (Type::Wall, Variant::Turned(face)) => {
                let Wall { faces, .. } = self.wall(&self.legend.keys(symbol), symbol);
                let leaf = first_frame(&faces[face as usize]);
                Form::Door(DoorKind { leaf, sides: None, ..self.door(&keys, symbol, Some(face)) })
            }
            (Type::Wall | Type::Elevator | Type::Switch | Type::PushWall, _) => {
                let is_worked = matches!(meaning.is, Type::Switch | Type::PushWall);
                let movement = keys.movement(meaning.is);
                targetable = keys.flag("TARGETABLE").unwrap_or(is_worked);
                Form::Wall(Wall { movement, ..self.wall(&keys, symbol) })
            }
            (Type::Door, Variant::WalledUp) => {
                (hard, targetable) = (true, false);
                Form::Wall(self.shut_door(&keys, symbol))
            }
            (Type::Door, _) => {
                hard = true;
                // The kit's doors open by hand, which one that waits for a signal is not meant to.
                targetable &= !leaves_to_signals(&keys, "TARGETABLE") || keys.get("KEY").is_some();
                let guessed = if let Variant::Turned(face) = variant { Some(face) } else { None };
                Form::Door(self.door(&keys, symbol, guessed))
            }
            (Type::Billboard, Variant::Turned(face)) => {
                let look = self.prop(&keys, symbol, meaning.basis);
                Form::Billboard(Look { still: turned(&look.still, face), ..look })
            }
            (Type::Billboard, _) => Form::Billboard(self.prop(&keys, symbol, meaning.basis)),
            (Type::Drop, _) => {
                hard = false;
                Form::Drop(self.drop(&keys, symbol))
            }
            (Type::Flag, _) => {
                hard = false;
                Form::Drop(self.flag(&keys, symbol))
            }
            (Type::Character | Type::Player, _) => {
                targetable |= meaning.is == Type::Player;
                let is_spawn = meaning.is == Type::Player && variant != Variant::Driven;
                let driver = if is_spawn { Controller::Player } else { keys.controller() };
                Form::Character(Box::new(self.character(&keys, symbol, driver)))
            }
            (Type::Trigger | Type::Teleporter | Type::Spawner | Type::Relay, _) => {
                return Some(Kind { lamp: keys.lamp(), ..empty(symbol.initial(), Form::Floor) });
            }
            (Type::Air | Type::Area, _) => {
                let (lamp, is_checkpoint) = (keys.lamp(), keys.is("CHECKPOINT"));
                let floor = Kind { lamp, is_checkpoint, ..empty(symbol.initial(), Form::Floor) };
                let works =
                    meaning.is == Type::Air && (keys.hears() || keys.positive("DAMAGE").is_some());
                return (lamp.is_some() || is_checkpoint || works).then_some(floor);
            }
            (Type::Item | Type::Collectible | Type::Weapon | Type::Key, _) => return None,
        };
        if !targetable {
            self.warn_untargetable(&keys, symbol, &form);
        }
        let max_health = keys.positive("MAX_HEALTH").map_or(DEFAULT_MAX_HEALTH, |it| it as u32);
        let collision_sound = self.sound(&keys, "COLLISION_SOUND");
        let is_bare_item = self.legend.type_of(symbol).is_some_and(Type::is_item);
        let team = match (meaning.is, variant) {
            (_, Variant::Flag(team)) => Some(team),
            (Type::Player, Variant::Plain) => self.legend.keys(symbol).choice("TEAM", &TEAMS),
            _ => None,
        };
        Some(Kind {
            symbol: symbol.initial(),
            hard,
            targetable,
            max_health,
            collision_sound,
            lamp: keys.lamp(),
            glows: keys.flag("GLOW").unwrap_or(is_bare_item || meaning.is == Type::Flag),
            team,
            is_checkpoint: meaning.is == Type::Door && keys.is("CHECKPOINT"),
            switched: None,
            workings: Workings::default(),
            form,
        })
    }

    /// The keys that give a thing its look, and its still pose. If its own pictures are lost, it
    /// looks like what it is `LIKE`.
    pub(super) fn looks(&mut self, keys: &Keys<'a>) -> (Keys<'a>, Option<Pose>) {
        let (own, inherited) = keys.split_at_own_look();
        match (self.still_pose(&own), inherited) {
            (None, Some(inherited)) => match self.looks(&inherited) {
                (_, None) => (own, None),
                borrowed => borrowed,
            },
            (still, _) => (own, still),
        }
    }

    fn prop(&mut self, keys: &Keys<'a>, symbol: Id, basis: Basis) -> Look {
        if basis != Basis::BonusProp {
            let (looks, still) = self.looks(keys);
            return self.look(&looks, symbol, still);
        }
        let picture = self.sprite(&Keys::new([self.legend.definitions.table(None)]), "S");
        let look = self.look(keys, symbol, picture.map(|picture| Pose { views: vec![picture] }));
        Look { height: look.height.or(Some(1.0)), ..look }
    }

    /// An item that is placed as it is gets the drop that the kit would give it.
    fn drop(&mut self, keys: &Keys<'a>, symbol: Id) -> DropKind {
        let bare = self.item(symbol);
        let item = bare.or_else(|| self.item_named_by(keys.get("ITEM")?));
        let (looks, still) = match item {
            Some(item) => {
                let icon = self.items[usize::from(item.0)].icon.clone();
                (keys.split_at_own_look().0, Some(Pose { views: vec![icon] }))
            }
            None => self.looks(keys),
        };
        let mut look = self.look(&looks, symbol, still);
        let held = item.map(|item| &self.items[usize::from(item.0)]);
        look.height = look.height.or(held.and_then(|item| item.height));
        let effect = held.filter(|_| bare.is_some()).map(|item| item.effect);
        let is_used = matches!(effect, Some(ItemEffect::Collectible { .. }));
        let heals = matches!(
            effect,
            Some(ItemEffect::Collectible { ammo: 0, score: 0, health: 0.., armor: 0.. })
        );
        let flag = |name, default| keys.flag(name).unwrap_or(default);
        DropKind {
            look,
            item,
            auto_pickup: flag("AUTO_PICKUP", effect.is_some() && !is_used)
                || held.is_some_and(|item| item.is_key()),
            auto_use: flag("AUTO_USE", is_used),
            auto_select: flag("AUTO_SELECT", matches!(effect, Some(ItemEffect::Weapon { .. }))),
            only_when_needed: flag("ONLY_WHEN_NEEDED", heals),
            restock_delay: keys.seconds("RESTOCK_DELAY"),
        }
    }

    /// A map that says `TARGETABLE FALSE` means it.
    fn warn_untargetable(&mut self, keys: &Keys, symbol: Id, form: &Form) {
        let what = match form {
            Form::Door(_) if !keys.hears() => "open the door",
            Form::Character(it) if it.controller == Controller::Enemy => "shoot the enemy",
            _ => return,
        };
        if let Some(declaration) = keys.get("TYPE").filter(|_| keys.flag("TARGETABLE").is_none()) {
            let help = format!("add `{symbol}_TARGETABLE TRUE`, or FALSE if that is meant");
            let message = format!("nobody can {what} `{symbol}`");
            self.warn_once(declaration, Code::Untargetable, &message, &help);
        }
    }

    fn wall(&mut self, keys: &Keys, symbol: Id) -> Wall {
        let unprefixed = Keys::new([self.legend.definitions.table(None)]);
        let face = |face: &'static str| {
            // A lone face serves for all four, except on `1`, which has the unprefixed keys.
            let choices =
                || std::iter::once(face).chain(FACES.into_iter().filter(|_| symbol != '1'.into()));
            let own = keys.layers().find_map(|layer| {
                choices().find(|name| layer.get(*name).is_some()).map(|name| (layer, name))
            });
            let (keys, name) = own.unwrap_or((unprefixed.clone(), face));
            self.sprite(&keys, name).unwrap_or_else(|| self.lost_face(face))
        };
        let height = keys.number("HEIGHT").map(|it| it as f32);
        Wall { faces: FACES.map(face), transparency: transparency(keys), height, movement: None }
    }

    /// A guessed door that would open on the void.
    fn shut_door(&mut self, keys: &Keys, symbol: Id) -> Wall {
        let leaf = self.leaf(keys, symbol);
        let faces = std::array::from_fn(|_| leaf.clone());
        Wall { faces, transparency: Transparency::default(), height: None, movement: None }
    }

    /// `fitted` is the direction of a door for which the map does not give one.
    fn door(&mut self, keys: &Keys, symbol: Id, fitted: Option<Face>) -> DoorKind {
        let word = keys.word("DIRECTION");
        DoorKind {
            direction: fitted.or(word.and_then(face_named)).unwrap_or(Face::North),
            leaf: self.leaf(keys, symbol),
            key: keys.get("KEY").and_then(|entry| self.key_named_by(entry)),
            secret: keys.is("SECRET"),
            sides: self.sprite(keys, "SIDES_SPRITE"),
            transparency: transparency(keys),
            timing: self.timing(keys),
            open_sound: self.sound(keys, "OPEN_SOUND"),
            close_sound: self.sound(keys, "CLOSE_SOUND"),
        }
    }

    fn leaf(&mut self, keys: &Keys, symbol: Id) -> Sprite {
        let is_plain = self.legend.is_plain_door(symbol.initial()) && !keys.has_own_picture();
        let header = Keys::new(is_plain.then(|| self.legend.definitions.table(None)));
        let leaf = self.sprite(&header, "DO").or_else(|| self.sprite(keys, "DOOR_SPRITE"));
        let leaf = leaf.or_else(|| self.sprite(&Keys::new([KIT.table(KIT_DOOR)]), "DOOR_SPRITE"));
        first_frame(&leaf.unwrap_or_else(|| self.placeholder()))
    }

    fn timing(&mut self, keys: &Keys) -> DoorTiming {
        let travel = keys.number("ANIMATION_DELAY").unwrap_or(DEFAULT_TRAVEL_SECONDS);
        let auto_close = keys.positive("AUTO_CLOSE_DELAY").zip(keys.get("AUTO_CLOSE_DELAY"));
        let auto_close = auto_close.filter(|_| !leaves_to_signals(keys, "AUTO_CLOSE_DELAY"));
        let auto_close = auto_close.map(|(delay, entry)| {
            if delay >= travel * 1000.0 {
                return delay / 1000.0;
            }
            let message =
                format!("{delay} ms is too short for the door to open, so it is read as seconds");
            let help = format!("this key is in milliseconds: write {}", delay * 1000.0);
            self.warn_once(entry, Code::DelayUnit, &message, &help);
            delay
        });
        let ticks = |seconds| Ticks::from_seconds(seconds).max(Ticks(1));
        let closeable = keys.flag("CLOSEABLE").unwrap_or(true);
        DoorTiming { travel: ticks(travel), auto_close: auto_close.map(ticks), closeable }
    }

    /// Each face has its own stand-in, so that corners still show in a map without its art.
    fn lost_face(&mut self, face: &'static str) -> Sprite {
        self.sprite(&Keys::new([KIT.defaults()]), face).unwrap_or_else(|| self.placeholder())
    }

    /// A player falls back on the keys with no prefix, and then on the kit.
    fn player_keys(&self, symbol: Id) -> Keys<'a> {
        let map = &self.legend.definitions;
        let mut keys = self.legend.keys(symbol).or([map.table(None), KIT.defaults()]);
        keys.own_look = keys.has_own_pose("");
        let is_player = |id| self.legend.meaning_of(id).is_some_and(|it| it.is == Type::Player);
        let mut players = map.0.iter().filter(|(owner, _)| owner.is_none_or(is_player));
        keys.own_arms = players.any(|(_, table)| table.keys().any(|it| it.name == "<n>_INVENTORY"));
        keys
    }

    fn character(&mut self, keys: &Keys<'a>, symbol: Id, controller: Controller) -> CharacterKind {
        let inventory = std::array::from_fn(|slot| {
            let key = Key { number: slot as u16, .."<n>_INVENTORY".into() };
            self.slot_named_by(keys.get(key)?)
        });
        // A figure whose pictures are lost borrows the kit's player, and so stays a figure.
        let kit_player = Keys::new([KIT.defaults()]);
        let is_player = self.legend.is(symbol.initial(), Type::Player);
        let found =
            if is_player { (keys.clone(), self.still_pose(keys)) } else { self.looks(keys) };
        let (looks, still) = match found {
            (_, None) if keys.has_own_pose("STILL_") => self.looks(&kit_player),
            found => found,
        };
        let looks = &looks;
        // With one picture for all its life, a dead enemy would go on standing there.
        let is_foreign = looks.get("STILL_SPRITE").is_some_and(|it| it.strip.is_some());
        let gone = is_foreign.then(|| Pose { views: vec![Sprite::default()] });
        let fov_degrees = keys.positive("FOV").unwrap_or(DEFAULT_FOV_DEGREES).clamp(1.0, 179.0);
        CharacterKind {
            name: keys.text("NAME"),
            look: self.look(looks, symbol, still),
            walking: self.pose(looks, ["WALKING_<n>_SPRITE", "WALKING_SPRITE"]),
            hit: self.pose(looks, ["HIT_<n>_SPRITE", "HIT_SPRITE"]),
            death: self.pose(looks, ["DEATH_<n>_SPRITE", "DEATH_SPRITE"]).or(gone),
            using: self.using_poses(looks),
            hit_sound: self.sound(keys, "HIT_SOUND"),
            death_sound: self.sound(keys, "DEATH_SOUND"),
            step_sound: self.sound(keys, "STEP_SOUND"),
            spawn_sound: self.sound(keys, "SPAWN_SOUND"),
            wound: self.sprite(keys, "WOUND_SPRITE").unwrap_or_default(),
            blast: self.blast(keys),
            sprint: keys.speed("SPEED"),
            controller,
            inventory,
            ammo: keys.number("AMMO").unwrap_or(0.0) as u32,
            fov_degrees: fov_degrees as f32,
            drop_items: keys.is("DROP_ITEMS"),
            drop: self.drop_kind(keys),
            optimal_proximity: Fixed::from_cells(keys.positive("OPTIMAL_PROXIMITY").unwrap_or(0.0)),
            temper: keys.temper(),
            bulk: keys.cells("RADIUS").map_or(Fixed::ZERO, |radius| radius - BODY_RADIUS),
            winding: self.pose(looks, ["WINDING_<n>_SPRITE", "WINDING_SPRITE"]),
            debris: self.sprite(keys, "DEBRIS_SPRITE").unwrap_or_default(),
        }
    }

    fn using_poses(&mut self, keys: &Keys) -> Vec<(ItemId, Pose)> {
        let items = self.item_ids.clone();
        let legend = self.legend;
        let pose = |(item, number): (Id, ItemId)| {
            // A pose can be for the item or for one that it is like, by its symbol or its name.
            let spellings = |id: Id| match id {
                Id::Kit(symbol) => [KIT.as_written(id), symbol.into(), id],
                _ => [id; 3],
            };
            let set = |item| Key { item: Some(item), .."USING_<id>_<n>_SPRITE".into() };
            let mut sets = legend.lineage(item).flat_map(spellings).map(set);
            Some((number, sets.find_map(|set| self.numbered_pose(keys, set))?))
        };
        items.into_iter().filter_map(pose).collect()
    }

    fn drop_kind(&mut self, keys: &Keys) -> Option<KindId> {
        let entry = keys.get("DROP")?;
        let symbol = self.legend.placeable(entry.value.id()?);
        if self.legend.meaning_of(symbol).is_some_and(|it| it.is == Type::Drop) {
            return Some(self.kind(symbol, Variant::Plain));
        }
        let message = format!("`{symbol}` is not a drop, so this line is ignored");
        self.warn_once(entry, Code::BadReference, &message, &format!("add `{symbol}_TYPE DROP`"));
        None
    }
}

/// Whether a door hears a signal, and has this key only from the kit.
fn leaves_to_signals(keys: &Keys, key: &'static str) -> bool {
    keys.hears() && keys.get(key).is_some_and(|it| it.is_from_kit())
}

fn first_frame(sprite: &Sprite) -> Sprite {
    sprite.frames.first().copied().map(Sprite::still).unwrap_or_default()
}

fn transparency(keys: &Keys) -> Transparency {
    Transparency {
        where_clear: keys.is("TRANSPARENT"),
        always: keys.is("ULTRA_MEGA_TRANSPARENT"),
        hides_sprites: keys.is("NO_TRANSPARENCY_FOR_BILL"),
    }
}
