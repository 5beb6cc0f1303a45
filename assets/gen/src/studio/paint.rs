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
pub const ORANGE: Paint = Paint::metal(0xC06C2C);
pub const TEAL: Paint = Paint::metal(0x2E7078);
pub const OLIVE: Paint = Paint::metal(0x626C40);
pub const CRIMSON: Paint = Paint::metal(0x922E28);
pub const HAZARD: Paint = Paint::new(0xD0A030, Finish::Stripes, 0.2);
pub const RUBBER: Paint = Paint::new(0x24262C, Finish::Plain, 0.15);
pub const SHADOW: Paint = Paint::new(0x0C0E12, Finish::Plain, 0.0);
pub const SUIT: Paint = Paint::new(0x484C54, Finish::Ribs, 0.15);
pub const FLESH: Paint = Paint::new(0x94443E, Finish::Flesh, 0.5);
pub const CHITIN: Paint = Paint::new(0x4A3040, Finish::Flesh, 0.9);
pub const BONE: Paint = Paint::new(0xD8CCA8, Finish::Plain, 0.4);
pub const LEAF: Paint = Paint::new(0x5C9440, Finish::Flesh, 0.2);
pub const GLASS: Paint = Paint::new(0x80C0D4, Finish::Glass, 0.0);
pub const SHADE: Paint = Paint::new(0x000000, Finish::Veil, 0.0);
/// The game turns this into each player's own colour.
pub const TEAM: Paint = Paint::new(0xD0D0D0, Finish::Team, 0.5);

pub const CYAN: Paint = Paint::lamp(0x50DCF0);
pub const AMBER: Paint = Paint::lamp(0xFFB040);
pub const RED: Paint = Paint::lamp(0xFF4030);
pub const GREEN: Paint = Paint::lamp(0x88F048);
pub const BLUE: Paint = Paint::lamp(0x4888FF);
pub const WHITE: Paint = Paint::lamp(0xF0F4E8);
pub const FIRE: Paint = Paint::new(0xFFA030, Finish::Flame { age: 0.0 }, 0.0);
pub const PLASMA: Paint = Paint::new(0x70F040, Finish::Flame { age: 0.0 }, 0.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Plain,
    /// Stained, streaked and chipped.
    Worn,
    Stone,
    Stripes,
    Ribs,
    Flesh,
    Team,
    Glass,
    /// A shadow or a pool of light on the floor.
    Veil,
    Lamp,
    /// Makes a ball a `Flame`.
    Flame {
        age: f64,
    },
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

    pub const fn metal(hex: u32) -> Paint {
        Paint::new(hex, Finish::Worn, 0.4)
    }

    pub const fn plain(hex: u32) -> Paint {
        Paint::new(hex, Finish::Plain, 0.3)
    }

    pub const fn stone(hex: u32) -> Paint {
        Paint::new(hex, Finish::Stone, 0.1)
    }

    pub const fn living(hex: u32) -> Paint {
        Paint::new(hex, Finish::Flesh, 0.5)
    }

    pub const fn lamp(hex: u32) -> Paint {
        Paint::new(hex, Finish::Lamp, 0.0)
    }

    const fn glossy(self, gloss: f64) -> Paint {
        Paint { gloss, ..self }
    }

    /// The same flame, later in its life.
    pub fn aged(self, age: f64) -> Paint {
        Paint { finish: Finish::Flame { age }, ..self }
    }

    /// The same paint, darker or brighter.
    pub fn times(self, brightness: f64) -> Paint {
        Paint { colour: self.colour * brightness, ..self }
    }

    /// The colour and the normal at point `p` of a part. `seed` sets it apart from its twins.
    pub(super) fn surface(&self, p: Vec3, seed: Vec3, normal: Vec3, edge: f64) -> (Vec3, Vec3) {
        match self.finish {
            Finish::Worn => {
                let dent = blobs(p + seed, Vec3::all(8.0)) - 0.5;
                (weathered(self.colour, p + seed, edge), normal + v(-0.1, 0.14, 0) * dent)
            }
            Finish::Stripes => {
                let dark = (p.x + p.y + p.z).rem_euclid(16.0) < 8.0;
                (weathered(if dark { RUBBER.colour } else { self.colour }, p + seed, edge), normal)
            }
            Finish::Stone => (self.colour * (0.7 + 0.6 * clouds(p + seed, 16.0, 4)), normal),
            Finish::Ribs => {
                let slope = p.y.rem_euclid(2.6) / 1.3 - 1.0;
                (self.colour * (1.1 - 0.6 * slope * slope), normal + (0, slope * 0.4, 0))
            }
            Finish::Flesh => {
                let lump = |shift: Vec3| blobs(p + seed + shift, Vec3::all(32.0)) - 0.5;
                let bump = v(lump(v(0, 0, 0)), lump(v(9, 31, 5)), lump(v(51, 3, 22)));
                let vein = ramp(0.06, 0.0, (clouds(p + seed, 16.0, 2) - 0.5).abs());
                let bruise = ramp(0.4, 0.75, blobs(p + seed, Vec3::all(16.0)));
                let skin = self.colour.mix(self.colour * v(0.4, 0.5, 0.6), bruise);
                (skin * (1.15 + bump.y * 0.7 - 0.55 * vein), normal + bump * 0.8)
            }
            Finish::Team => {
                (self.colour * (0.65 + 0.4 * clouds(p + seed, 16.0, 2) + 0.2 * edge), normal)
            }
            _ => (self.colour, normal),
        }
    }
}

fn weathered(paint: Vec3, p: Vec3, edge: f64) -> Vec3 {
    let (stain, grain) = (clouds(p, 4.0, 4), blobs(p, Vec3::all(128.0)));
    let streak = blobs(p, v(64, 2, 16));
    let grime = ramp(0.44, 0.74, stain * 0.85 + streak * 0.15);
    let dirty =
        paint.mix(paint * v(0.52, 0.45, 0.37), grime) * (0.78 + 0.3 * grain + 0.14 * streak);
    // Where a chip has taken the paint off, its rim is dark and its middle is bare metal.
    let damage = blobs(p, v(32, 64, 32)) * (0.5 + stain * 0.6) + grain * 0.08 + edge * 0.3;
    let chipped = dirty * (1.0 - 0.45 * ramp(0.78, 0.84, damage));
    chipped.mix(paint * 0.6 + CHROME.colour * 0.35, ramp(0.86, 0.92, damage)) * (1.0 + 0.4 * edge)
}
