//! Walls and doors: the things that fill a cell.

use super::{Builder, Keys, facing};
use crate::Code;
use crate::kit::{self, KIT};
use crate::text::FACES;
use cub3d_protocol::level::{DoorKind, Face, Sprite, Transparency, Wall};
use cub3d_sim::{DoorTiming, Ticks};

const DEFAULT_TRAVEL_SECONDS: f64 = 1.0;

impl Builder<'_> {
    pub(super) fn wall(&mut self, keys: &Keys, symbol: char) -> Wall {
        let unprefixed = Keys::new([self.legend.definitions.table(None)]);
        let face = |face: &'static str| {
            // A lone face serves for all four, except on `1`, which has the unprefixed keys.
            let choices =
                || std::iter::once(face).chain(FACES.into_iter().filter(|_| symbol != '1'));
            let own = keys.layers().find_map(|layer| {
                choices().find(|name| layer.get(*name).is_some()).map(|name| (layer, name))
            });
            let (keys, name) = own.unwrap_or((unprefixed.clone(), face));
            self.sprite(&keys, name).unwrap_or_else(|| self.lost_face(face))
        };
        Wall { faces: FACES.map(face), transparency: transparency(keys) }
    }

    /// A guessed door that would open on the void.
    pub(super) fn shut_door(&mut self, keys: &Keys) -> Wall {
        let leaf = self.leaf(keys, true);
        Wall { faces: std::array::from_fn(|_| leaf.clone()), transparency: Transparency::default() }
    }

    /// `fitted` is the direction of a door for which the map does not give one.
    pub(super) fn door(&mut self, keys: &Keys, fitted: Option<Face>) -> DoorKind {
        let word = keys.word("DIRECTION");
        DoorKind {
            direction: fitted.or(word.and_then(facing::named)).unwrap_or(Face::North),
            leaf: self.leaf(keys, fitted.is_some() && word != Some("AUTO")),
            key: keys.get("KEY").and_then(|entry| self.key_named_by(entry)),
            secret: keys.is("SECRET"),
            sides: self.sprite(keys, "SIDES_SPRITE"),
            transparency: transparency(keys),
            timing: self.timing(keys),
            open_sound: self.sound(keys, "OPEN_SOUND"),
            close_sound: self.sound(keys, "CLOSE_SOUND"),
        }
    }

    fn leaf(&mut self, keys: &Keys, is_guessed: bool) -> Sprite {
        let header = Keys::new(is_guessed.then(|| self.legend.definitions.table(None)));
        let leaf = self.sprite(&header, "DO").or_else(|| self.sprite(keys, "DOOR_SPRITE"));
        let kit_door = Keys::new([KIT.table(Some(kit::DOOR))]);
        let leaf = leaf.or_else(|| self.sprite(&kit_door, "DOOR_SPRITE"));
        let leaf = leaf.unwrap_or_else(|| self.placeholder());
        leaf.frames.first().copied().map(Sprite::still).unwrap_or_default()
    }

    fn timing(&mut self, keys: &Keys) -> DoorTiming {
        let travel = keys.number("ANIMATION_DELAY").unwrap_or(DEFAULT_TRAVEL_SECONDS);
        let auto_close = keys.positive("AUTO_CLOSE_DELAY").zip(keys.get("AUTO_CLOSE_DELAY"));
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
        self.sprite(&Keys::new([KIT.table(None)]), face).unwrap_or_else(|| self.placeholder())
    }
}

fn transparency(keys: &Keys) -> Transparency {
    Transparency {
        where_clear: keys.is("TRANSPARENT"),
        always: keys.is("ULTRA_MEGA_TRANSPARENT"),
        hides_sprites: keys.is("NO_TRANSPARENCY_FOR_BILL"),
    }
}
