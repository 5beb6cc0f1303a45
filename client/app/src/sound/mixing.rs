//! What runs on the sound thread: each clip that plays, the room's echo, and the limiter over all.

use super::reverb::{Reverb, Room};
use cub3d_assets::Clip;
use rodio::mixer::MixerSource;
use rodio::{ChannelCount, SampleRate, Source};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

/// The form of the mix.
pub const CHANNELS: ChannelCount = rodio::nz!(2);
pub const SAMPLE_RATE: SampleRate = rodio::nz!(48_000);
/// The most that a gain moves in one sample: all the way in 5 ms. A jump would click.
const GAIN_STEP: f32 = 200.0 / SAMPLE_RATE.get() as f32;
/// The same for a voice's clarity: all the way in 50 ms.
const CLARITY_STEP: f32 = GAIN_STEP / 10.0;
/// An echo never quite ends. Below this, which no speaker can play, it is cut off.
const SILENCE: f32 = 1e-9;

/// A number that the game sets and the sound thread follows.
#[derive(Default)]
struct Knob(AtomicU32);

impl Knob {
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

/// How a voice reaches the ears.
#[derive(Clone, Copy)]
pub(super) struct Heard {
    pub gains: [f32; 2],
    /// The share of each sample that passes the low-pass filters. At 1 they do nothing.
    pub clarity: f32,
}

#[derive(Default)]
struct Shared {
    gains: [Knob; 2],
    clarity: Knob,
    stopped: AtomicBool,
}

/// The game thread's hold on a voice. Dropping the handle stops the voice.
pub(super) struct VoiceHandle(Arc<Shared>);

impl VoiceHandle {
    pub fn set(&self, heard: Heard) {
        self.0.gains.iter().zip(heard.gains).for_each(|(knob, gain)| knob.set(gain));
        self.0.clarity.set(heard.clarity);
    }

    /// The mixer drops a voice that has ended.
    pub fn is_playing(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl Drop for VoiceHandle {
    fn drop(&mut self) {
        self.0.gains.iter().for_each(|knob| knob.set(0.0));
        self.0.stopped.store(true, Relaxed);
    }
}

/// A left and a right sample at a time.
pub(super) type Frames = Box<dyn Iterator<Item = [f32; 2]> + Send>;

/// A clip, at the mix's rate.
pub(super) struct Playhead {
    clip: Arc<Clip>,
    looped: bool,
    /// In the clip's frames.
    position: f64,
}

impl Playhead {
    pub fn new(clip: Arc<Clip>, looped: bool) -> Playhead {
        Playhead { clip, looped, position: 0.0 }
    }

    fn frame(&self, number: usize) -> [f32; 2] {
        let channels = usize::from(self.clip.channels);
        let frame = &self.clip.samples[number * channels..][..channels];
        [0, 1.min(channels - 1)].map(|at| f32::from(frame[at]) / Clip::FULL_SCALE)
    }
}

impl Iterator for Playhead {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        let frames = self.clip.samples.len() / usize::from(self.clip.channels);
        if self.looped && self.position >= frames as f64 {
            self.position %= frames as f64;
        }
        let (number, blend) = (self.position as usize, self.position.fract() as f32);
        if number >= frames {
            return None;
        }
        let following =
            if self.looped { (number + 1) % frames } else { (number + 1).min(frames - 1) };
        let (from, to) = (self.frame(number), self.frame(following));
        self.position += f64::from(self.clip.sample_rate) / f64::from(SAMPLE_RATE.get());
        Some([0, 1].map(|ear| from[ear] + (to[ear] - from[ear]) * blend))
    }
}

/// One sound being played, as the ears get it.
pub(super) struct Voice {
    frames: Frames,
    /// Mixes the sound's own left and right and may muffle them, as a sound from one place needs.
    is_placed: bool,
    heard: Heard,
    low_passed: [f32; 2],
    shared: Arc<Shared>,
}

impl Voice {
    pub fn new(frames: Frames, is_placed: bool, heard: Heard) -> (Voice, VoiceHandle) {
        let handle = VoiceHandle(Arc::default());
        handle.set(heard);
        (Voice { frames, is_placed, heard, low_passed: [0.0; 2], shared: handle.0.clone() }, handle)
    }
}

impl Iterator for Voice {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        let Heard { gains, clarity } = &mut self.heard;
        if *gains == [0.0; 2] && self.shared.stopped.load(Relaxed) {
            return None;
        }
        let follow = |value: &mut f32, knob: &Knob, step: f32| {
            *value = knob.get().clamp(*value - step, *value + step);
            *value
        };
        let mut frame = self.frames.next()?;
        if self.is_placed {
            let clarity = follow(clarity, &self.shared.clarity, CLARITY_STEP);
            // The nudge keeps the filters out of the subnormal numbers, which can be slow.
            let mut sample = frame[0].midpoint(frame[1]) + 1e-18;
            for filtered in &mut self.low_passed {
                sample = sample * clarity + *filtered * (1.0 - clarity);
                *filtered = sample;
            }
            frame = [sample; 2];
        }
        Some(
            [0, 1].map(|ear| {
                frame[ear] * follow(&mut gains[ear], &self.shared.gains[ear], GAIN_STEP)
            }),
        )
    }
}

/// The game thread's hold on the echo.
#[derive(Clone, Default)]
pub(super) struct RoomHandle(Arc<[Knob; 2]>);

impl RoomHandle {
    pub fn set(&self, room: Room) {
        self.0[0].set(room.seconds);
        self.0[1].set(room.level);
    }

    fn get(&self) -> Room {
        Room { seconds: self.0[0].get(), level: self.0[1].get() }
    }
}

/// The sum of what sounds in the room, with its echo, and of what does not, such as music.
pub(super) struct Mix {
    in_room: MixerSource,
    direct: MixerSource,
    handle: RoomHandle,
    room: Room,
    reverb: Reverb,
}

impl Mix {
    pub fn new(in_room: MixerSource, direct: MixerSource, handle: RoomHandle) -> Mix {
        Mix { in_room, direct, handle, room: Room::default(), reverb: Reverb::new() }
    }

    fn block(&mut self) -> Block {
        let room = self.handle.get();
        if std::mem::replace(&mut self.room, room) != room {
            self.reverb.enter(room);
        }
        // An idle mixer yields nothing, and resumes later.
        let next = |mixer: &mut MixerSource| [(); 2].map(|()| mixer.next().unwrap_or(0.0));
        std::array::from_fn(|_| {
            let (placed, direct) = (next(&mut self.in_room), next(&mut self.direct));
            let echo = self.reverb.echo(placed[0].midpoint(placed[1]));
            let sum = [0, 1].map(|ear| placed[ear] + echo[ear] + direct[ear]);
            sum.map(|sample| if sample.abs() < SILENCE { 0.0 } else { sample })
        })
    }
}

/// How far the limiter looks ahead, in frames: 1.3 ms.
const BLOCK: usize = 64;
type Block = [[f32; 2]; BLOCK];
/// The share of the lost volume that returns with each block: most of it in a quarter of a second.
const RECOVERY: f32 = 4.0 * BLOCK as f32 / SAMPLE_RATE.get() as f32;

/// Turns the mix down just before it would clip, so that no crest is flattened, and slowly back up.
/// Both ears share one gain, so that a loud moment moves no sound sideways.
pub(super) struct Limiter {
    mix: Mix,
    playing: Block,
    played: usize,
    /// None until the first frame is asked for.
    coming: Option<Block>,
    /// The gain at the start of the playing block, and at its end.
    gains: [f32; 2],
}

impl Limiter {
    pub fn new(mix: Mix) -> Limiter {
        Limiter { mix, playing: [[0.0; 2]; BLOCK], played: BLOCK, coming: None, gains: [1.0; 2] }
    }

    fn advance(&mut self) {
        let headroom = |block: &Block| {
            1.0 / block.as_flattened().iter().fold(1.0, |peak, sample| sample.abs().max(peak))
        };
        self.playing = self.coming.unwrap_or_else(|| self.mix.block());
        let (now, next) = (headroom(&self.playing), headroom(self.coming.insert(self.mix.block())));
        let start = self.gains[1].min(now);
        self.gains = [start, (start + (1.0 - start) * RECOVERY).min(now).min(next)];
        self.played = 0;
    }
}

impl Iterator for Limiter {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        if self.played == BLOCK {
            self.advance();
        }
        let ([start, end], frame) = (self.gains, self.playing[self.played]);
        let gain = start + (end - start) * self.played as f32 / BLOCK as f32;
        self.played += 1;
        Some(frame.map(|sample| sample * gain))
    }
}

/// Pairs of samples as rodio wants them: one sample at a time.
pub(super) struct Stereo<F> {
    frames: F,
    right: Option<f32>,
}

impl<F> Stereo<F> {
    pub fn new(frames: F) -> Stereo<F> {
        Stereo { frames, right: None }
    }
}

impl<F: Iterator<Item = [f32; 2]>> Iterator for Stereo<F> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let [left, right] = self.frames.next()?;
            self.right = Some(right);
            Some(left)
        })
    }
}

impl<F: Iterator<Item = [f32; 2]>> Source for Stereo<F> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
