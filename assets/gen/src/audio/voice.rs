//! One oscillator, through a filter and an envelope. Every sound is a few of these.

use crate::studio::noise::random;
use crate::studio::{Number, ramp, sin};

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Saw,
    /// Partials out of tune with each other, as in struck metal.
    Bell,
    Noise,
}

/// A frequency at a voice's start and at its end.
type Glide = (f64, f64);

#[derive(Clone, Copy)]
pub struct Voice {
    wave: Wave,
    pitch: Glide,
    pub start: f64,
    pub seconds: f64,
    /// With none, it is struck and dies away.
    swell_seconds: Option<f64>,
    gain: f64,
    filter: Option<(Pass, Glide)>,
    /// A wobble's rate in hertz, and its depth.
    flutter: (f64, f64),
    drive: f64,
}

#[derive(Clone, Copy)]
enum Pass {
    Low,
    Band,
}

pub fn tone(wave: Wave, from_hz: impl Number, to_hz: impl Number, seconds: f64) -> Voice {
    Voice {
        wave,
        pitch: (from_hz.into(), to_hz.into()),
        start: 0.0,
        seconds,
        swell_seconds: None,
        gain: 1.0,
        filter: None,
        flutter: (0.0, 0.0),
        drive: 0.0,
    }
}

pub fn noise(seconds: f64) -> Voice {
    tone(Wave::Noise, 1, 1, seconds)
}

impl Voice {
    pub fn at(self, start: f64) -> Voice {
        Voice { start, ..self }
    }

    pub fn gain(self, gain: f64) -> Voice {
        Voice { gain, ..self }
    }

    pub fn swell(self, seconds: f64) -> Voice {
        Voice { swell_seconds: Some(seconds), ..self }
    }

    pub fn low(self, from_hz: impl Number, to_hz: impl Number) -> Voice {
        Voice { filter: Some((Pass::Low, (from_hz.into(), to_hz.into()))), ..self }
    }

    pub fn band(self, from_hz: impl Number, to_hz: impl Number) -> Voice {
        Voice { filter: Some((Pass::Band, (from_hz.into(), to_hz.into()))), ..self }
    }

    pub fn flutter(self, hz: impl Number, depth: f64) -> Voice {
        Voice { flutter: (hz.into(), depth), ..self }
    }

    pub fn drive(self, drive: impl Number) -> Voice {
        Voice { drive: drive.into(), ..self }
    }

    /// It starts and ends in silence, so it cannot click.
    pub fn samples(self, rate: f64, seed: i32) -> impl Iterator<Item = f64> {
        let (mut turns, mut filter) = (0.0, Filter::default());
        (0..(self.seconds * rate) as i32).map(move |index| {
            let time = f64::from(index) / rate;
            let progress = time / self.seconds;
            let glide = |(from, to): Glide| from * libm::pow(to / from, progress) / rate;
            let wobble = sin(360.0 * time * self.flutter.0) * self.flutter.1;
            let step = glide(self.pitch) * (1.0 + wobble * 0.25);
            turns += step;
            let partial = |ratio: f64| sin(360.0 * turns * ratio);
            let mut sample = match self.wave {
                Wave::Sine => partial(1.0),
                Wave::Saw => saw(turns.fract(), step),
                Wave::Bell => {
                    let overtones = partial(2.76) + partial(4.07) * 0.6;
                    (partial(1.0) + overtones * (1.0 - progress) * 0.6) * 0.6
                }
                Wave::Noise => random(seed, index) * 2.0 - 1.0,
            };
            if let Some((pass, cutoff)) = self.filter {
                sample = filter.next(sample, pass, glide(cutoff));
            }
            if self.drive > 0.0 {
                sample = libm::tanh(sample * self.drive);
            }
            let envelope = match self.swell_seconds {
                Some(swell) => ramp(0.0, swell, time) * ramp(self.seconds, swell, time),
                None => {
                    ramp(0.0, 0.002, time) * libm::exp(-4.0 * progress) * ramp(1.0, 0.7, progress)
                }
            };
            sample * envelope * self.gain * (1.0 + wobble)
        })
    }
}

/// A ramp whose drop is spread over a sample each way, which keeps it from aliasing.
fn saw(phase: f64, step: f64) -> f64 {
    let nearness = |distance: f64| (1.0 - distance / step).max(0.0);
    let (after, before) = (nearness(phase), nearness(1.0 - phase));
    2.0 * phase - 1.0 + after * after - before * before
}

/// A two-pole state-variable filter, which stays stable while its cutoff moves.
#[derive(Default)]
struct Filter {
    band: f64,
    low: f64,
}

impl Filter {
    /// `cutoff` is a share of the sample rate.
    fn next(&mut self, input: f64, pass: Pass, cutoff: f64) -> f64 {
        let damping = if matches!(pass, Pass::Low) { 1.1 } else { 0.35 };
        let g = libm::tan(std::f64::consts::PI * cutoff.min(0.45));
        let band = (self.band + g * (input - self.low)) / (1.0 + g * (g + damping));
        let low = self.low + g * band;
        (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
        if matches!(pass, Pass::Low) { low } else { band * 0.7 }
    }
}
