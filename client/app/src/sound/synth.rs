//! One note of a score: oscillators, through a filter and an envelope.

use cub3d_assets::{Instrument, Wave};

pub(super) const RATE: f32 = super::SAMPLE_RATE.get() as f32;
/// Pitch, cutoff and loudness are worked out once for this many frames.
pub(super) const BLOCK: usize = 48;
const BLOCK_MS: f32 = 1000.0 * BLOCK as f32 / RATE;
/// A note that has faded to this is over.
const INAUDIBLE: f32 = 0.002;
/// The peak of a note at volume 100.
const FULL_VOLUME: f32 = 0.45;
const VIBRATO_HERTZ: f32 = 5.2;
/// A vibrato sets in over this time, as a singer's does.
const VIBRATO_ONSET_MS: f32 = 500.0;
const DROP_MS: f32 = 90.0;
/// The highest frequency of a wave or a filter, as a share of the rate.
const HIGHEST: f32 = 0.43;

pub(super) struct Tone {
    pub instrument: Instrument,
    pitch: f32,
    accent: f32,
    held_ms: f32,
    age_ms: f32,
    /// Each of these three falls from 1 toward 0.
    decaying: f32,
    releasing: f32,
    dropping: f32,
    /// What each of them keeps over a block.
    kept: [f32; 3],
    /// The gain at the end of the last block.
    gain: f32,
    oscillators: [Oscillator; 2],
}

impl Tone {
    pub fn new(instrument: Instrument, pitch: u8, accent: f32, held_ms: f32, seed: u32) -> Tone {
        let kept =
            [instrument.decay, instrument.release, DROP_MS].map(|ms| 0.01f32.powf(BLOCK_MS / ms));
        // Out of phase, so that a detuned pair is wide from the start.
        let oscillators = [0, 1].map(|side| Oscillator {
            phase: side as f32 * 0.25,
            noise: seed.wrapping_add(side << 20).wrapping_mul(0x9E37_79B9),
            ..Oscillator::default()
        });
        Tone {
            instrument,
            pitch: pitch.into(),
            accent,
            held_ms,
            age_ms: 0.0,
            decaying: 1.0,
            releasing: 1.0,
            dropping: 1.0,
            kept,
            gain: 0.0,
            oscillators,
        }
    }

    /// The next block, for each ear, and whether there are more. A tone starts and ends in silence
    /// and its gain never jumps, so it cannot click.
    pub fn play(&mut self, volume: f32) -> ([[f32; BLOCK]; 2], bool) {
        let it = self.instrument;
        let bend = it.drop * self.dropping
            + it.vibrato / 100.0
                * (self.age_ms / VIBRATO_ONSET_MS).min(1.0)
                * sine(self.age_ms / 1000.0 * VIBRATO_HERTZ);
        let step = 440.0 / RATE * 2f32.powf((self.pitch + bend - 69.0) / 12.0);
        let sweep = it.sweep * self.decaying * self.accent;
        let cutoff = if it.wave == Wave::Noise { step } else { (it.cutoff + sweep) / RATE };

        let envelope = self.advance();
        let gains = [self.gain, envelope * self.accent * volume * it.volume / 100.0 * FULL_VOLUME];
        self.gain = gains[1];
        let brightness = self.decaying * self.accent;
        let mut run = |side: usize, cents: f32| {
            let step = (step * (1.0 + cents / 1731.0)).min(HIGHEST);
            self.oscillators[side].run(it.wave, step, cutoff.min(HIGHEST), brightness)
        };
        let mut ears = match it.detune > 0.0 {
            true => [run(0, -it.detune), run(1, it.detune)],
            false => [run(0, 0.0); 2],
        };
        let [left_gain, right_gain] = [-it.pan, it.pan].map(|pan| (1.0 + pan / 100.0).sqrt());
        let ([left, right], slope) = (&mut ears, (gains[1] - gains[0]) / BLOCK as f32);
        for at in 0..BLOCK {
            // Each ear has some of the other's oscillator, so that the two beat.
            let (gain, shared) = (gains[0] + slope * at as f32, (left[at] + right[at]) * 0.25);
            left[at] = (left[at] * 0.5 + shared) * gain * left_gain;
            right[at] = (right[at] * 0.5 + shared) * gain * right_gain;
        }
        (ears, envelope > 0.0)
    }

    /// The envelope at the end of the next block, which is 0 only when the note is over.
    fn advance(&mut self) -> f32 {
        let Instrument { attack, sustain, .. } = self.instrument;
        // It stops short of the subnormal numbers, which are slow on some processors.
        let fall = |value: &mut f32, kept: f32| *value = (*value * kept).max(1e-6);
        if self.age_ms >= attack {
            fall(&mut self.decaying, self.kept[0]);
        }
        if self.age_ms >= self.held_ms {
            fall(&mut self.releasing, self.kept[1]);
        }
        fall(&mut self.dropping, self.kept[2]);
        self.age_ms += BLOCK_MS;
        let left = (self.decaying + (1.0 - self.decaying) * sustain / 100.0) * self.releasing;
        if left < INAUDIBLE { 0.0 } else { left * (self.age_ms / attack).min(1.0) }
    }
}

#[derive(Clone, Copy, Default)]
struct Oscillator {
    /// In turns, from 0 to 2, since a bell's overtone takes two to come round.
    phase: f32,
    noise: u32,
    /// A two-pole state-variable filter, which stays stable while its cutoff moves.
    band: f32,
    low: f32,
}

impl Oscillator {
    /// `step` and `cutoff` are shares of the rate.
    fn run(&mut self, wave: Wave, step: f32, cutoff: f32, brightness: f32) -> [f32; BLOCK] {
        let Oscillator { phase, mut noise, mut band, mut low } = *self;
        let tangent = sine(cutoff / 2.0) / sine(cutoff / 2.0 + 0.25);
        let (scale, per_step) = (1.0 / (1.0 + tangent * (tangent + 1.0)), 1.0 / step);
        let mut samples = [0.0; BLOCK];
        for (at, sample) in samples.iter_mut().enumerate() {
            let phase = phase + step * at as f32;
            let raw = match wave {
                Wave::Sine => sine(phase),
                Wave::Saw => saw(phase, per_step),
                Wave::Square => (saw(phase, per_step) - saw(phase + 0.5, per_step)) * 0.7,
                // One sine bends another's phase, and less so as the note decays.
                Wave::Keys => sine(phase + 1.0 + sine(phase) * (0.08 + 0.3 * brightness)),
                Wave::Bell => sine(phase + 1.0 + sine(phase * 3.5) * 0.3 * brightness),
                Wave::Noise => {
                    noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    noise as i32 as f32 / (1 << 30) as f32
                }
            };
            let new_band = (band + tangent * (raw - low)) * scale;
            let new_low = low + tangent * new_band;
            (band, low) = (2.0 * new_band - band, 2.0 * new_low - low);
            *sample = if matches!(wave, Wave::Noise) { new_band } else { new_low };
        }
        let phase = 2.0 * fraction((phase + step * BLOCK as f32) / 2.0);
        *self = Oscillator { phase, noise, band, low };
        samples
    }
}

/// Of a number that is not negative. `fract` would be a call into the C library.
fn fraction(turns: f32) -> f32 {
    turns - turns as i32 as f32
}

/// Two parabolas, which are within a thousandth of the sine.
fn sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * fraction(turns);
    let rough = 4.0 * x * (1.0 - x.abs());
    rough * (0.775 + 0.225 * rough.abs())
}

/// A ramp whose drop is spread over a sample each way, which keeps it from aliasing.
fn saw(turns: f32, samples_per_turn: f32) -> f32 {
    let phase = fraction(turns);
    let after = (1.0 - phase * samples_per_turn).max(0.0);
    let before = (1.0 - (1.0 - phase) * samples_per_turn).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}
