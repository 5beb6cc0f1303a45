//! Light and fog. Both reach a picture as a [`Shade`]: a gain and a haze for each colour.
//!
//! Lamps' light is worked out once (`bake`), on a grid finer than the map's, and again near a cell
//! that changes. A floor, its ceiling and all that stands between share a sample.

mod bake;
mod overlay;

pub use bake::Obstacles;
pub use overlay::Overlay;

use crate::lanes::{LANES, Lanes};
use crate::layout::Layout;
use crate::texture::{fade, pixel};
use cub3d_protocol::level::{Fog, Lamp, Level, Rgb};
use cub3d_sim::Cell;

/// The gain that leaves a colour as it is. The greatest nearly doubles it.
pub const UNIT_GAIN: u32 = 128;

/// Gains for blue, red and green in 16 bits each, which leaves room to mix all three in one
/// multiplication.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gains(u64);

impl Gains {
    const BYTES: u64 = 0x00FF_00FF_00FF;

    fn new([red, green, blue]: [u8; 3]) -> Gains {
        Gains(u64::from(blue) | u64::from(red) << 16 | u64::from(green) << 32)
    }

    /// Red, green and blue.
    fn bytes(self) -> [u8; 3] {
        [16, 32, 0].map(|shift| (self.0 >> shift) as u8)
    }

    /// Darkness does not dim what `glows`.
    #[inline(always)]
    pub fn glowing(self, glows: bool) -> Gains {
        if glows { Gains::new(self.bytes().map(|gain| gain.max(UNIT_GAIN as u8))) } else { self }
    }

    #[inline]
    fn shade(self, fog: FogAmount, glows: bool) -> Shade {
        let gains = fog.dim(self.glowing(glows));
        // The top byte keeps a texel's transparency.
        Shade { gain: UNIT_GAIN << 24 | gains.blue_and_red() | gains.green() << 8, haze: fog.haze }
    }

    /// Goes `share` 256ths of the way to `other`.
    #[inline(always)]
    fn mix(self, other: Gains, share: u64) -> Gains {
        Gains((self.0 * (256 - share) + other.0 * share + 0x0080_0080_0080) >> 8 & Gains::BYTES)
    }

    #[inline(always)]
    pub fn blue_and_red(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn green(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// The light that falls on what a viewer holds. The default leaves a picture as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Light {
    gains: Option<Gains>,
}

impl Light {
    pub(crate) fn at(place: [f64; 2], lighting: Option<&Lighting>) -> Light {
        Light { gains: lighting.map(|it| it.gains(it.locate(place))) }
    }

    /// Darkness does not dim what `glows`.
    pub fn glowing(self, glows: bool) -> Light {
        Light { gains: self.gains.map(|gains| gains.glowing(glows)) }
    }

    pub(crate) fn shade(self) -> Option<Shade> {
        Some(self.gains?.shade(FogAmount::default(), false))
    }
}

/// What a texel is multiplied by, and what is then added.
#[derive(Clone, Copy)]
pub struct Shade<T = u32> {
    pub gain: T,
    pub haze: T,
}

impl Shade {
    /// Leaves a texel as it is.
    pub const NONE: Shade = Shade { gain: UNIT_GAIN * 0x0101_0101, haze: 0 };

    /// The shades that are so many 256ths of the way to `other`.
    #[inline(always)]
    pub fn fade_to(self, other: Shade, shares: [u32; LANES]) -> Shade<[u32; LANES]> {
        // Two bytes at a time, each in 16 bits of its own.
        let shares: [u16; 2 * LANES] = bytemuck::cast(shares.map(|share| share | share << 16));
        let mix = |from: u32, to: u32| {
            let [from, to]: [[u16; 2 * LANES]; 2] = bytemuck::cast([[from; LANES], [to; LANES]]);
            let mixed: [u16; 2 * LANES] = std::array::from_fn(|it| {
                let byte = |from: u16, to: u16| from * (256 - shares[it]) + to * shares[it] + 128;
                byte(from[it] & 0xFF, to[it] & 0xFF) >> 8
                    | byte(from[it] >> 8, to[it] >> 8) & 0xFF00
            });
            bytemuck::cast(mixed)
        };
        Shade { gain: mix(self.gain, other.gain), haze: mix(self.haze, other.haze) }
    }

    #[inline(always)]
    pub fn splat<L: Lanes>(self) -> Shade<L> {
        Shade { gain: L::splat(self.gain), haze: L::splat(self.haze) }
    }
}

impl<L: Lanes> Shade<L> {
    #[inline(always)]
    pub fn on_opaque(self, texels: L) -> L {
        texels.amplify(self.gain).add_bytes(self.haze)
    }

    /// What shows through the texels has its own haze already.
    #[inline(always)]
    pub fn on_see_through(self, texels: L) -> L {
        let haze = self.haze.fade(L::splat(255).sub(texels.shr(24)));
        Shade { haze, ..self }.on_opaque(texels)
    }
}

/// The fog in front of something.
#[derive(Clone, Copy, Default)]
pub struct FogAmount {
    /// The fog's thickness, in 256ths.
    thickness: u32,
    pub haze: u32,
}

impl FogAmount {
    #[inline(always)]
    pub fn dim(self, gains: Gains) -> Gains {
        gains.mix(Gains(0), self.thickness.into())
    }
}

#[derive(Clone)]
pub struct Lighting {
    /// The light in reading order, with a margin that serves for all that lies further out.
    /// Each is the bits of its `Gains`.
    samples: Vec<u64>,
    /// The samples' columns and rows, at least 2 by 2.
    size: [usize; 2],
    /// Samples along the side of a cell.
    per_cell: f64,
    fog: Option<Fog>,
    /// The lamps that flicker or pulse. The samples have them at their brightest.
    wavering: Vec<(Cell, Lamp)>,
}

impl Lighting {
    /// None for a level whose pictures show as they are.
    pub fn of(level: &Level) -> Option<Lighting> {
        let fog = level.atmosphere.fog;
        if level.atmosphere.is_lit() {
            return Some(Lighting {
                fog,
                ..bake::bake(Obstacles { layout: Layout::of(level), clear: &[] })
            });
        }
        let samples = vec![Gains::new([UNIT_GAIN as u8; 3]).0; 4];
        let wavering = Vec::new();
        fog.is_some().then_some(Lighting { samples, size: [2, 2], per_cell: 1.0, fog, wavering })
    }

    /// How far in front of a wall its light is sampled, in cells.
    pub fn clearance(&self) -> f64 {
        0.5 / self.per_cell
    }

    /// A place in the world, in 65,536ths of a sample.
    #[inline(always)]
    pub fn locate(&self, place: [f64; 2]) -> [i64; 2] {
        let locate = |cells: f64| self.span(cells + bake::MARGIN_CELLS as f64) - 0x8000;
        [locate(place[0]), locate(place[1])]
    }

    /// A length in 65,536ths of a sample. The limit is far past any map, and keeps sums from overflowing.
    #[inline(always)]
    pub fn span(&self, cells: f64) -> i64 {
        (cells.clamp(-1e6, 1e6) * self.per_cell * 65_536.0) as i64
    }

    /// Mixes the four samples around a place that `locate` gave.
    #[inline(always)]
    pub fn gains(&self, [x, y]: [i64; 2]) -> Gains {
        let [width, height] = self.size;
        let within =
            |at: i64, count: usize| (at >> 8).max(0).min((count as i64 - 1) * 256 - 1) as u64;
        let (x, y) = (within(x, width), within(y, height));
        let near = &self.samples[(y >> 8) as usize * width + (x >> 8) as usize..][..width + 2];
        let along = |left: usize| Gains(near[left]).mix(Gains(near[left + 1]), x & 255);
        along(0).mix(along(width), y & 255)
    }

    #[inline(always)]
    pub fn fog_at(&self, depth: f64) -> FogAmount {
        let Some(fog) = self.fog else { return FogAmount::default() };
        let far = (depth / f64::from(fog.distance)).clamp(0.0, 1.0);
        // Eased, so that neither end of it shows as a line.
        let thickness = (far * far * (3.0 - 2.0 * far) * 256.0 + 0.5) as u32;
        FogAmount { thickness, haze: fade(pixel(fog.colour), thickness - thickness / 129) }
    }

    #[inline(always)]
    pub fn shade(&self, place: [f64; 2], depth: f64, glows: bool) -> Shade {
        self.gains(self.locate(place)).shade(self.fog_at(depth), glows)
    }

    /// The shade of what no lamp reaches.
    pub fn ambient_shade(&self, Rgb(red, green, blue): Rgb, depth: f64, glows: bool) -> Shade {
        Gains::new([red, green, blue].map(|part| part.div_ceil(2))).shade(self.fog_at(depth), glows)
    }
}
