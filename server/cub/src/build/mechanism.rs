//! What a kind does: whether it is a mechanism, how that is timed, and what it is like while on.

use super::{Builder, Keys};
use crate::FloorPlan;
use crate::text::{Id, KeySpec, Type};
use cub3d_protocol::level::{Form, Kind, KindId, Mechanism, Movement, Pose, Teleport, Workings};
use cub3d_sim::{DoorTiming, Ticks};

const DEFAULT_SINK: Ticks = Ticks::from_millis(1_000);
/// For each cell.
const DEFAULT_SLIDE: Ticks = Ticks::from_millis(600);
const DEFAULT_SLIDE_CELLS: f64 = 2.0;
/// A billboard that is `TARGETABLE` can be used if it has any of these.
const EFFECTS: [&str; 5] = ["SIGNAL", "MESSAGE", "ON_SPRITE", "ON_LIGHT", "ON_SOUND"];

/// Whether the key means anything for the type. A map is told of one that does not.
pub fn takes(is: Type, key: &str) -> bool {
    KeySpec::named(key).is_some_and(|spec| spec.applies_to(is))
}

/// What can only be turned off starts on.
pub fn starts_on(keys: &Keys) -> bool {
    keys.flag("STARTS_ON").unwrap_or(keys.name("ON_SIGNAL").is_none())
}

/// Whether a player can set it off more than once.
pub fn repeats(keys: &Keys) -> bool {
    !keys.flag("ONCE").unwrap_or(keys.positive("RESET_DELAY").is_none())
}

impl Builder<'_> {
    pub(super) fn give_workings(&mut self, id: KindId, (owner, is): (Id, Type)) {
        if !takes(is, "ON_SOUND") && is != Type::Door {
            return;
        }
        let (keys, place) = (self.legend.keys(owner), usize::from(id.0));
        let damage = keys.positive("DAMAGE").filter(|_| is == Type::Air);
        self.kinds[place].workings = Workings {
            mechanism: mechanism(&self.kinds[place], is, &keys),
            damage: damage.unwrap_or(0.0) as u32,
            on_sound: self.sound(&keys, "ON_SOUND"),
            off_sound: self.sound(&keys, "OFF_SOUND"),
            flash: self.sprite(&keys, "FLASH_SPRITE").unwrap_or_default(),
        };
        if self.kinds[place].mechanism().is_some() && self.kinds[place].movement().is_none() {
            self.give_second_look(place, &keys);
        }
    }

    /// A lamp that a signal works, and that has no other colour to change to, is dark while off.
    fn give_second_look(&mut self, place: usize, keys: &Keys) {
        let mut on = self.kinds[place].clone();
        if keys.get("ON_LIGHT").is_some() {
            on.lamp = keys.lamp_of("ON_LIGHT");
        } else if keys.hears() && on.lamp.is_some() && on.door().is_none() {
            (self.kinds[place].lamp, self.kinds[place].glows) = (None, false);
        }
        match (self.sprite(keys, "ON_SPRITE"), &mut on.form) {
            (Some(sprite), Form::Wall(wall) | Form::Elevator(wall)) => wall.faces.fill(sprite),
            (Some(sprite), Form::Billboard(look)) => look.still = Pose { views: vec![sprite] },
            _ => {}
        }
        if on != self.kinds[place] {
            self.kinds[place].switched =
                self.add_kind(Kind { workings: Workings::default(), ..on });
        }
    }

    pub(super) fn teleports(&self, plan: &FloorPlan) -> Vec<Teleport> {
        let teleport = |(&from, &to)| Teleport { from, to, yaw: self.yaw_at(plan, to) };
        plan.teleports.iter().map(teleport).collect()
    }
}

fn mechanism(kind: &Kind, is: Type, keys: &Keys) -> Option<Mechanism> {
    let hears = keys.hears() && takes(is, "OFF_SIGNAL");
    let is_mechanism = match is {
        Type::Switch | Type::PushWall => true,
        Type::Billboard if kind.targetable => {
            hears || EFFECTS.iter().any(|it| keys.get(*it).is_some())
        }
        // Clients need to know of these only for their light.
        Type::Trigger | Type::Spawner => hears && kind.lamp.or(keys.lamp_of("ON_LIGHT")).is_some(),
        _ => hears,
    };
    if !is_mechanism {
        return None;
    }
    let (pace, slides) = (keys.seconds("ANIMATION_DELAY"), is == Type::PushWall);
    let slide = if slides { keys.number("SLIDE").unwrap_or(DEFAULT_SLIDE_CELLS) as u8 } else { 0 };
    let travel = match kind.movement() {
        Some(Movement::Sinks) => pace.unwrap_or(DEFAULT_SINK),
        Some(Movement::Slides) => {
            Ticks(pace.unwrap_or(DEFAULT_SLIDE).0.saturating_mul(slide.into()))
        }
        None => Ticks(0),
    };
    let auto_close = keys.positive("RESET_DELAY").filter(|_| takes(is, "RESET_DELAY"));
    let timing = DoorTiming {
        travel: travel.max(Ticks(1)),
        auto_close: auto_close.map(|it| Ticks::from_seconds(it).max(Ticks(1))),
        closeable: !slides && (hears || repeats(keys) || auto_close.is_some()),
    };
    Some(Mechanism {
        timing: kind.door().map_or(timing, |door| door.timing),
        starts_on: hears && starts_on(keys),
        slide,
        secret: slides && keys.is("SECRET"),
        orders: Vec::new(),
    })
}
