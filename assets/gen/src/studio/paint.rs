//! The station's palette, and what each surface looks like before it is lit.

use super::noise::{blobs, clouds};
use super::{Vec3, ramp, v};

pub const STEEL: Paint = Paint::metal(0x76818E);
pub const SLATE: Paint = Paint::metal(0x4C5868);
pub const IRON: Paint = Paint::metal(0x30353E);
pub const CHROME: Paint = Paint::metal(0xA4AEB8).glossy(1.0);
pub const BRASS: Paint = Paint::metal(0xD0A040).glossy(1.0);
pub const COPPER: Paint = Paint::metal(0x9C5E3A).glossy(0.7);
pub const IVORY: Paint = Paint::metal(0xC4C2B4).glossy(0.2);
pub const ORANGE: Paint = Paint::metal(0xD06E22);
pub const TEAL: Paint = Paint::metal(0x2E7078);
pub const OLIVE: Paint = Paint::metal(0x626C40);
pub const CRIMSON: Paint = Paint::metal(0xA02A24);
pub const HAZARD: Paint = Paint::new(0xDCA824, Finish::Stripes, 0.2);
pub const RUBBER: Paint = Paint::new(0x24262C, Finish::Plain, 0.15);
pub const SHADOW: Paint = Paint::new(0x0C0E12, Finish::Plain, 0.0);
pub const SUIT: Paint = Paint::new(0x484C54, Finish::Ribs, 0.15);
pub const FLESH: Paint = Paint::new(0x9A3E40, Finish::Flesh, 0.7);
pub const CHITIN: Paint = Paint::new(0x4A3040, Finish::Flesh, 0.9);
pub const BONE: Paint = Paint::new(0xD8CCA8, Finish::Plain, 0.4);
pub const LEAF: Paint = Paint::new(0x4C9440, Finish::Flesh, 0.2);
pub const GLASS: Paint = Paint::new(0x80C0D4, Finish::Glass, 0.0);
/// The game turns this into each player's own colour.
pub const TEAM: Paint = Paint::new(0xD8D8D8, Finish::Team, 0.5);

pub const CYAN: Paint = Paint::lamp(0x50DCF0);
pub const AMBER: Paint = Paint::lamp(0xFFB040);
pub const RED: Paint = Paint::lamp(0xFF4030);
pub const GREEN: Paint = Paint::lamp(0x88F048);
pub const BLUE: Paint = Paint::lamp(0x4888FF);
pub const WHITE: Paint = Paint::lamp(0xF0F4E8);
pub const FIRE: Paint = Paint::new(0xFF8020, Finish::Flame, 0.0);
pub const PLASMA: Paint = Paint::new(0x60F030, Finish::Flame, 0.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Plain,
    /// Stained, streaked and chipped.
    Worn,
    Stripes,
    Ribs,
    Flesh,
    Team,
    Glass,
    Lamp,
    /// A lamp that is white at its heart and thin at its rim.
    Flame,
}

#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// In linear light.
    pub colour: Vec3,
    pub finish: Finish,
    pub gloss: f64,
}

/// `0xRRGGBB` in linear light, taking a screen's gamma as 2.
pub const fn colour(hex: u32) -> Vec3 {
    const fn linear(byte: u32) -> f64 {
        ((byte & 255) * (byte & 255)) as f64 / 65_025.0
    }
    Vec3 { x: linear(hex >> 16), y: linear(hex >> 8), z: linear(hex) }
}

impl Paint {
    const fn new(hex: u32, finish: Finish, gloss: f64) -> Paint {
        Paint { colour: colour(hex), finish, gloss }
    }

    const fn metal(hex: u32) -> Paint {
        Paint::new(hex, Finish::Worn, 0.4)
    }

    const fn lamp(hex: u32) -> Paint {
        Paint::new(hex, Finish::Lamp, 0.0)
    }

    const fn glossy(self, gloss: f64) -> Paint {
        Paint { gloss, ..self }
    }

    /// The same paint, darker or brighter.
    pub fn times(self, brightness: f64) -> Paint {
        Paint { colour: self.colour * brightness, ..self }
    }

    pub(super) fn shines(&self) -> bool {
        matches!(self.finish, Finish::Lamp | Finish::Flame)
    }

    /// The colour and the normal at point `p` of a part. `seed` sets it apart from its twins.
    pub(super) fn surface(&self, p: Vec3, seed: Vec3, normal: Vec3, edge: f64) -> (Vec3, Vec3) {
        match self.finish {
            Finish::Worn => (weathered(self.colour, p + seed, edge), normal),
            Finish::Stripes => {
                let dark = (p.x + p.y + p.z).rem_euclid(16.0) < 8.0;
                (weathered(if dark { RUBBER.colour } else { self.colour }, p + seed, edge), normal)
            }
            Finish::Ribs => {
                let slope = p.y.rem_euclid(2.6) / 1.3 - 1.0;
                (self.colour * (1.1 - 0.6 * slope * slope), normal + (0, slope * 0.4, 0))
            }
            Finish::Flesh => {
                let lump = |shift: Vec3| blobs(p + seed + shift, Vec3::all(32.0)) - 0.5;
                let bump = v(lump(v(0, 0, 0)), lump(v(9, 31, 5)), lump(v(51, 3, 22)));
                let vein = ramp(0.06, 0.0, (clouds(p + seed, 16.0, 2) - 0.5).abs());
                (self.colour * (1.1 + bump.y * 0.7 - 0.5 * vein), normal + bump * 0.55)
            }
            Finish::Team => {
                (self.colour * (0.65 + 0.4 * clouds(p + seed, 16.0, 2) + 0.2 * edge), normal)
            }
            Finish::Plain | Finish::Glass | Finish::Lamp | Finish::Flame => (self.colour, normal),
        }
    }
}

fn weathered(paint: Vec3, p: Vec3, edge: f64) -> Vec3 {
    let (stain, grain) = (clouds(p, 4.0, 4), blobs(p, Vec3::all(128.0)));
    let streak = blobs(p, v(64, 2, 16));
    let grime = ramp(0.48, 0.78, stain * 0.75 + streak * 0.25);
    let dirty = paint.mix(paint * v(0.5, 0.41, 0.32), grime) * (0.8 + 0.2 * grain + 0.2 * streak);
    let chipped = ramp(0.84, 0.95, blobs(p, Vec3::all(64.0)) * (0.55 + stain * 0.5) + edge * 0.36);
    dirty.mix(paint * 0.7 + CHROME.colour * 0.3, chipped * 0.8) * (1.0 + 0.25 * edge)
}
