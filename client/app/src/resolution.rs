//! Holds the frame rate by drawing the world with fewer pixels. Text and the HUD keep all of theirs.
//!
//! Frames are judged by their median over half a second, so a hitch changes nothing. The picture
//! gets coarser after a second of slow frames, and finer only once it is known to have room to
//! spare. A change that has to be undone is not tried again for twice as long as the last.

use std::time::Duration;

/// Each has about half the pixels of the one before, and stretches them in an even pattern.
const SCALES: [f64; 5] = [1.0, 2.0 / 3.0, 0.5, 1.0 / 3.0, 0.25];
/// The picture's shorter side is never given fewer pixels.
const FEWEST_LINES: f64 = 240.0;
/// A higher frame cap is not worth a coarser picture.
const HELD_RATE: u16 = 60;
const SPELL: Duration = Duration::from_millis(500);
const FEWEST_FRAMES: usize = 5;
/// Shares of a frame's period: work beyond the first is slow, and within the second has room.
const SLOW: f64 = 0.9;
const ROOMY: f64 = 0.7;
/// Unless all the steps save this share of the work, the time goes on something other than the world.
const LEAST_SAVING: f64 = 0.1;
/// In spells.
const SLOW_SPELLS: u32 = 2;
const SHORTEST_WAIT: u32 = 6;
const LONGEST_WAIT: u32 = 240;
const SOON: u32 = 60;

#[derive(Default)]
pub struct DynamicResolution {
    /// The canvas's width and height.
    size: [i32; 2],
    /// For each step down that is in force, how many times as long a frame took before it.
    steps: Vec<f64>,
    /// The work of this spell's frames, and its length so far.
    work: Vec<Duration>,
    elapsed: Duration,
    /// Some while the last spell ended in a step down.
    descent: Option<Descent>,
    /// How many spells running have been slow, and have had room for a step up.
    slow: u32,
    roomy: u32,
    /// Spells since the last step up, unless a step down has followed.
    since_rise: Option<u32>,
    /// How many steps up running have soon been undone, and how many descents were of no use.
    relapses: u32,
    failures: u32,
}

/// Steps down, one after another.
#[derive(Clone, Copy)]
struct Descent {
    /// How many steps were in force before the first, and the load then.
    first: (usize, f64),
    /// The load before the last.
    last_load: f64,
}

impl DynamicResolution {
    /// The share of the canvas's columns and rows that the world gets.
    pub fn scale(&self) -> f64 {
        SCALES[self.steps.len()]
    }

    /// Whether frames are slow, and fewer pixels in the world would not help.
    pub fn has_given_up(&self) -> bool {
        self.slow >= SLOW_SPELLS && self.descent.is_none()
    }

    /// What was learnt at another size is forgotten.
    pub fn fit(&mut self, size: [i32; 2]) {
        if self.size != size {
            *self = DynamicResolution { size, ..DynamicResolution::default() };
        }
    }

    /// Notes a frame that was drawn. A `frame_cap` of 0 is none.
    pub fn record(&mut self, work: Duration, elapsed: Duration, frame_cap: u16) {
        self.work.push(work);
        self.elapsed += elapsed;
        if self.elapsed >= SPELL && self.work.len() >= FEWEST_FRAMES {
            let rate = if frame_cap == 0 { HELD_RATE } else { frame_cap.min(HELD_RATE) };
            self.work.sort_unstable();
            self.judge(self.work[self.work.len() / 2].as_secs_f64() * f64::from(rate));
            self.work.clear();
            self.elapsed = Duration::ZERO;
        }
    }

    /// `load` is a frame's work, in periods.
    fn judge(&mut self, load: f64) {
        let (step, lines) = (self.steps.len(), f64::from(self.size[0].min(self.size[1])));
        if let Some(Descent { last_load, .. }) = self.descent {
            // No step saves more than its share of the pixels: the rest was a change of scene.
            let most = (SCALES[step - 1] / SCALES[step]).powi(2);
            self.steps[step - 1] = (last_load / load).clamp(1.0, most);
        }
        let has_room = self.steps.last().is_some_and(|dearer| load * dearer < ROOMY);
        self.slow = if load > SLOW { self.slow + 1 } else { 0 };
        self.roomy = if has_room { self.roomy + 1 } else { 0 };
        self.since_rise = self.since_rise.map(|spells| spells + 1);
        if self.since_rise == Some(SOON) {
            self.relapses = 0;
        }

        let can_fall = SCALES.get(step + 1).is_some_and(|scale| scale * lines >= FEWEST_LINES);
        let patience = if self.failures == 0 { SLOW_SPELLS } else { wait(self.failures + 1) };
        let descent = self.descent.take();
        if can_fall && self.slow >= patience {
            let is_relapse = self.since_rise.take().is_some_and(|spells| spells < SOON);
            self.relapses += u32::from(is_relapse);
            self.steps.push(1.0);
            let first = descent.map_or((step, load), |it| it.first);
            self.descent = Some(Descent { first, last_load: load });
        } else if let Some(Descent { first: (first_step, first_load), .. }) = descent {
            // One step's saving can be lost in noise, so they are judged together.
            if load > SLOW && load > first_load * (1.0 - LEAST_SAVING) {
                self.steps.truncate(first_step);
                (self.slow, self.failures) = (SLOW_SPELLS, self.failures + 1);
            } else {
                self.failures = 0;
            }
        } else if self.roomy >= wait(self.relapses) {
            self.steps.pop();
            (self.since_rise, self.roomy) = (Some(0), 0);
        }
    }
}

/// In spells, after so many tries.
fn wait(tries: u32) -> u32 {
    (SHORTEST_WAIT << tries.min(8)).min(LONGEST_WAIT)
}
