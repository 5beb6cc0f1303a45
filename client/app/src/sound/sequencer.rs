//! Plays a score: starts each note on time, and puts the sum in a hall.

use super::reverb::{Delay, Reverb, Room};
use super::synth::{BLOCK, RATE, Tone};
use cub3d_assets::{Mood, Score};
use std::sync::Arc;

/// Past this many at once, a new note is not played.
pub(super) const MAX_TONES: usize = 48;
const HALL: Room = Room { seconds: 2.6, level: 0.55 };
/// An echo goes from ear to ear, a dotted eighth apart, and keeps this share each time.
const REPEAT_STEPS: f64 = 3.0;
const REPEAT_SHARE: f32 = 0.4;
/// How long a score that does not loop rings on after its last note.
const TAIL_BLOCKS: usize = 6 * RATE as usize / BLOCK;

pub(super) struct Sequencer {
    score: Arc<Score>,
    looped: bool,
    /// In steps.
    position: f64,
    next_note: usize,
    pub tones: Vec<Tone>,
    repeats: [Delay; 2],
    hall: Reverb,
    tail_left: usize,
    block: [[f32; 2]; BLOCK],
    played: usize,
}

impl Sequencer {
    pub fn new(score: Arc<Score>, looped: bool) -> Sequencer {
        let repeat = (REPEAT_STEPS * score.step_seconds() * f64::from(RATE)) as usize;
        let mut hall = Reverb::new();
        hall.enter(HALL);
        Sequencer {
            score,
            looped,
            position: 0.0,
            next_note: 0,
            tones: Vec::with_capacity(MAX_TONES),
            repeats: [repeat; 2].map(Delay::new),
            hall,
            tail_left: TAIL_BLOCKS,
            block: [[0.0; 2]; BLOCK],
            played: BLOCK,
        }
    }

    /// `heat` is from 0 in a calm to 1 in a fight.
    pub fn next(&mut self, heat: f32) -> Option<[f32; 2]> {
        if self.played == BLOCK {
            if self.position > self.score.steps.into() && self.tones.is_empty() {
                self.tail_left = self.tail_left.checked_sub(1)?;
            }
            self.start_notes(heat);
            self.mix(heat);
            self.played = 0;
        }
        self.played += 1;
        Some(self.block[self.played - 1])
    }

    fn start_notes(&mut self, heat: f32) {
        let (score, seconds) = (&*self.score, self.score.step_seconds());
        let is_due = |start: u16| f64::from(start) <= self.position;
        while let Some(note) = score.notes.get(self.next_note).filter(|it| is_due(it.start)) {
            self.next_note += 1;
            let instrument = score.instruments[usize::from(note.instrument)];
            if self.tones.len() < MAX_TONES && presence(instrument.mood, heat) > 0.0 {
                // As a player would, it leans on the beat.
                let accent = [1.0, 0.7, 0.85, 0.7][usize::from(note.start % 4)];
                let held_ms = f32::from(note.steps) * seconds as f32 * 1000.0;
                let seed = self.next_note as u32;
                self.tones.push(Tone::new(instrument, note.pitch, accent, held_ms, seed));
            }
        }
        self.position += BLOCK as f64 / f64::from(RATE) / seconds;
        // The last notes and their echo ring on into the first, so there is no seam.
        if self.looped && self.position >= score.steps.into() {
            (self.position, self.next_note) = (self.position - f64::from(score.steps), 0);
        }
    }

    fn mix(&mut self, heat: f32) {
        let (mut dry, mut sent) = ([[0.0; 2]; BLOCK], [0.0; BLOCK]);
        self.tones.retain_mut(|tone| {
            let ([left, right], goes_on) = tone.play(presence(tone.instrument.mood, heat));
            let echo = tone.instrument.echo / 200.0;
            for at in 0..BLOCK {
                dry[at] = [dry[at][0] + left[at], dry[at][1] + right[at]];
                sent[at] += (left[at] + right[at]) * echo;
            }
            goes_on
        });
        for at in 0..BLOCK {
            let (left, right) = (self.repeats[0].oldest(), self.repeats[1].oldest());
            self.repeats[0].push((sent[at] + right) * REPEAT_SHARE);
            self.repeats[1].push(left * REPEAT_SHARE.sqrt());
            let hall = self.hall.echo(sent[at]);
            self.block[at] = [dry[at][0] + left + hall[0], dry[at][1] + right + hall[1]];
        }
    }
}

/// How much of something is heard, from 0 to 1.
pub(super) fn presence(mood: Mood, heat: f32) -> f32 {
    match mood {
        Mood::Always => 1.0,
        Mood::Calm => 1.0 - heat,
        Mood::Fight => heat,
    }
}
