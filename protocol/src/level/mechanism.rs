//! What a client needs of a map's logic, to draw it and to predict its own players: mechanisms,
//! teleporters and floor that hurts. The signals are in `wiring`, which it is not sent.

use super::{Kind, KindId, Level, Movement, Sound, Sprite, Wall};
use cub3d_sim::{Angle, Cell, DoorTiming, Order, Shift, Terrain, Ticks};
use serde::{Deserialize, Serialize};

/// What a kind does by itself, or when it is worked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Workings {
    pub mechanism: Option<Mechanism>,
    /// The health that a floor takes in a second.
    pub damage: u32,
    pub on_sound: Sound,
    pub off_sound: Sound,
    /// Plays once on whoever a teleporter or a spawner brings.
    pub flash: Sprite,
}

/// A kind whose cells are each on or off, and keep that as a door keeps being open or shut.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mechanism {
    pub timing: DoorTiming,
    pub starts_on: bool,
    /// The most cells that a wall which slides goes.
    pub slide: u8,
    /// Working it counts as finding a secret.
    pub secret: bool,
    /// What working it by hand does at once to the cells of other kinds, less the secret ones.
    pub orders: Vec<(KindId, Order)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Teleport {
    pub from: Cell,
    pub to: Cell,
    /// With none, a body faces as it did.
    pub yaw: Option<Angle>,
}

impl Kind {
    pub fn mechanism(&self) -> Option<&Mechanism> {
        self.workings.mechanism.as_ref()
    }

    pub fn movement(&self) -> Option<Movement> {
        self.wall()?.movement
    }

    pub fn is_secret(&self) -> bool {
        self.door().is_some_and(|it| it.secret) || self.mechanism().is_some_and(|it| it.secret)
    }

    /// The sound of opening or of coming on, or else that of being shut or off again.
    pub fn sound_of_turning(&self, on: bool) -> &Sound {
        match (self.door(), on) {
            (Some(door), true) => &door.open_sound,
            (Some(door), false) => &door.close_sound,
            (None, true) => &self.workings.on_sound,
            (None, false) => &self.workings.off_sound,
        }
    }
}

impl Level {
    /// The teleporter in this cell, while it works.
    #[inline]
    pub fn teleport_at(&self, cell: Cell, terrain: Terrain) -> Option<Teleport> {
        let place = self.teleports.binary_search_by_key(&cell, |it| it.from).ok()?;
        terrain.is_on(cell).then(|| self.teleports[place])
    }

    /// The health that this cell takes in a second, as it is now.
    pub fn damage_at(&self, cell: Cell, terrain: Terrain) -> u32 {
        Some(self.kind_at(cell).workings.damage)
            .filter(|it| *it > 0 && terrain.is_on(cell))
            .unwrap_or(0)
    }

    pub fn has_damaging_floor(&self) -> bool {
        self.kinds.iter().any(|kind| kind.workings.damage > 0)
    }

    /// Whether a body can be left in this cell: it neither hurts nor sends anybody away, ever.
    pub fn is_restful(&self, cell: Cell) -> bool {
        self.kind_at(cell).workings.damage == 0
            && self.teleports.binary_search_by_key(&cell, |it| it.from).is_err()
    }

    /// The cells of mechanisms, in reading order.
    pub fn mechanisms(&self) -> impl Iterator<Item = (Cell, &Mechanism)> {
        let has_any = self.kinds.iter().any(|kind| kind.mechanism().is_some());
        let (cells, width) = (if has_any { &self.cells[..] } else { &[] }, i32::from(self.width));
        (0..).zip(cells).filter_map(move |(index, id)| {
            let mechanism = self.kind(*id).mechanism()?;
            Some((Cell::new(index % width, index / width), mechanism))
        })
    }

    /// How the wall in this cell moves, if it does.
    pub(super) fn shift(&self, cell: Cell, mechanism: &Mechanism) -> Option<Shift> {
        let wall = self.kind_at(cell).wall()?;
        Some(match wall.movement? {
            Movement::Slides => {
                Shift { slide: mechanism.slide, low_from: wall.is_low().then_some(Ticks(0)) }
            }
            Movement::Sinks => {
                let height = wall.height.unwrap_or(self.area_at(cell).ceiling_height);
                let share = (1.0 - Wall::EYE_LEVEL / height).max(0.0);
                let low_from = (mechanism.timing.travel.0 as f32 * share) as u32;
                Shift { slide: 0, low_from: Some(Ticks(low_from + u32::from(!wall.is_low()))) }
            }
        })
    }
}
