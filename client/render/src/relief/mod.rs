//! How high everything is, cell by cell. Only a level with heights or moving walls has a relief.
//!
//! A cell can hold a wall that stands on the floor, a lintel, and a roof. Where two cells' ceilings
//! differ and either is roofed, a thin wall joins the two, so no gap ever shows. `survey` works all
//! of that out from the little that a map says.

mod survey;

use cub3d_protocol::level::{Form, KindId, Level};

/// In 4,096ths of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Height(pub u16);

impl Height {
    pub const FLOOR: Height = Height(0);
    pub const EYE: Height = Height(2048);
    pub const STOREY: Height = Height(4096);

    /// Rounds down, so what the rules call lower than the eye or a storey is that here too.
    pub fn of(walls: f32) -> Height {
        Height((walls * f32::from(Height::STOREY.0)) as u16)
    }

    #[inline(always)]
    pub fn walls(self) -> f64 {
        f64::from(self.0) / f64::from(Height::STOREY.0)
    }
}

/// What is overhead.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub struct Cover {
    /// With no roof, how high the walls round the area are.
    pub ceiling: Height,
    pub area: u8,
    pub is_roofed: bool,
}

impl PartialEq for Cover {
    /// In one comparison, since a ray makes it in every cell.
    #[inline(always)]
    fn eq(&self, other: &Cover) -> bool {
        let bits = |it: &Cover| {
            u32::from(it.ceiling.0) | u32::from(it.area) << 16 | u32::from(it.is_roofed) << 24
        };
        bits(self) == bits(other)
    }
}

/// All that stands in one cell.
#[derive(Clone, Copy)]
pub struct Plot {
    pub cover: Cover,
    /// The top of its wall or its door.
    pub top: Height,
    /// How much of that wall has gone into the floor.
    pub sunk: Height,
    pub lintel: Lintel,
}

/// The wall above a door or a window. With no thickness it is only a ceiling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lintel {
    /// At floor level if there is no lintel.
    pub under: Height,
    pub over: Height,
    pub wall: KindId,
}

impl Lintel {
    const NONE: Lintel = Lintel { under: Height::FLOOR, over: Height::FLOOR, wall: KindId::VOID };
}

impl Plot {
    pub const VOID: Plot = Plot {
        cover: Cover { ceiling: Height::STOREY, area: 0, is_roofed: false },
        top: Height::EYE,
        sunk: Height::FLOOR,
        lintel: Lintel::NONE,
    };

    /// Whether a ray that comes from under `cover` meets nothing here, unless it is a standing wall.
    #[inline(always)]
    pub fn is_clear_above(&self, cover: Cover) -> bool {
        let is_open = !(self.cover.is_roofed | cover.is_roofed);
        (self.lintel.under == Height::FLOOR) & ((self.cover == cover) | is_open)
    }

    pub fn summit(&self) -> Height {
        self.top.max(self.lintel.over).max(self.cover.ceiling)
    }
}

#[derive(Clone)]
pub struct Relief {
    /// In reading order.
    pub plots: Vec<Plot>,
    /// Each area's commonest wall, which is what shows above a lower ceiling beside it.
    pub facades: Vec<KindId>,
    pub summit: Height,
    /// The same, or the top of a taller sprite.
    pub sprite_summit: Height,
    /// All is one storey high, so the relief is needed only while a wall moves.
    pub is_flat: bool,
}

impl Relief {
    pub fn of(level: &Level) -> Option<Relief> {
        let walls = || level.kinds.iter().filter_map(|kind| kind.wall());
        let is_flat = walls().all(|wall| wall.height.is_none_or(|it| it == 1.0))
            && level.atmosphere.areas.iter().all(|area| area.ceiling_height == 1.0);
        if is_flat && walls().all(|wall| wall.movement.is_none()) {
            return None;
        }
        let (plots, facades) = survey::survey(level);
        let summit = plots.iter().map(Plot::summit).max()?;
        let looks = level.kinds.iter().filter_map(|kind| match &kind.form {
            Form::Billboard(look) => Some(look),
            Form::Character(character) => Some(&character.look),
            _ => None,
        });
        let tops =
            looks.filter_map(|it| it.height.map(|h| if it.stands { h } else { 0.5 + h / 2.0 }));
        let sprite_summit = tops.map(Height::of).fold(summit, Height::max);
        Some(Relief { plots, facades, summit, sprite_summit, is_flat })
    }
}
