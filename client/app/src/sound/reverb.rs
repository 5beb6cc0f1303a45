//! Echo, from a feedback delay network: eight delays, each of which feeds all the others.

/// In samples. They share no factor, so that their echoes never line up into a tone.
const DELAYS: [usize; 8] = [887, 1153, 1399, 1663, 1951, 2267, 2591, 2971];
const DIFFUSERS: [usize; 2] = [131, 347];
const RATE: f32 = super::SAMPLE_RATE.get() as f32;
/// The share of the treble that survives each trip.
const BRIGHTNESS: f32 = 0.55;
/// Keeps a dying echo out of the subnormal numbers, which are slow on some processors.
const FLOOR: f32 = 1e-18;
/// The share of the way to a new room that is gone in one sample. A jump would click.
const GLIDE: f32 = 4.0 / RATE;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// How long an echo takes to fall by 60 dB.
    pub seconds: f32,
    /// How loud it is, from 0 to 1.
    pub level: f32,
}

pub(super) struct Delay {
    samples: Box<[f32]>,
    at: usize,
}

impl Delay {
    pub fn new(length: usize) -> Delay {
        Delay { samples: vec![0.0; length].into(), at: 0 }
    }

    pub fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    pub fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample + FLOOR;
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}

pub(super) struct Reverb {
    diffusers: [Delay; 2],
    delays: [Delay; 8],
    dulled: [f32; 8],
    /// What each delay keeps on a trip, and then the level: as they are, and as they are to become.
    gains: [f32; 9],
    wanted: [f32; 9],
}

impl Reverb {
    pub fn new() -> Reverb {
        let (diffusers, delays) = (DIFFUSERS.map(Delay::new), DELAYS.map(Delay::new));
        Reverb { diffusers, delays, dulled: [0.0; 8], gains: [FLOOR; 9], wanted: [FLOOR; 9] }
    }

    pub fn enter(&mut self, room: Room) {
        for (wanted, delay) in self.wanted.iter_mut().zip(DELAYS) {
            *wanted = 0.001f32.powf(delay as f32 / (room.seconds.max(0.1) * RATE));
        }
        self.wanted[8] = room.level.max(FLOOR);
    }

    /// Takes a sample, and gives the echo in each ear.
    pub fn echo(&mut self, mut sample: f32) -> [f32; 2] {
        // All-pass filters smear a bang, which would otherwise come back as eight ticks.
        for diffuser in &mut self.diffusers {
            let fed = sample + 0.6 * diffuser.oldest();
            sample = diffuser.oldest() - 0.6 * fed;
            diffuser.push(fed);
        }
        for (gain, wanted) in self.gains.iter_mut().zip(&self.wanted) {
            *gain += (wanted - *gain) * GLIDE;
        }
        let mut sum = 0.0;
        for line in 0..8 {
            self.dulled[line] += (self.delays[line].oldest() - self.dulled[line]) * BRIGHTNESS;
            sum += self.dulled[line];
        }
        // A Householder reflection mixes the delays, and adds no energy.
        for line in 0..8 {
            let sign = if line % 3 == 0 { -1.0 } else { 1.0 };
            self.delays[line]
                .push((self.dulled[line] - sum / 4.0) * self.gains[line] + sample * sign);
        }
        let ([a, b, c, d, e, f, g, h], level) = (self.dulled, self.gains[8] / 2.0);
        [(a - c + e - g) * level, (b - d + f - h) * level]
    }
}
