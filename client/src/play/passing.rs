//! Things that show for a few seconds and fade.

use std::collections::VecDeque;
use std::time::Duration;

const FADE_SECONDS: f64 = 0.6;

/// It holds the newest `MOST`, each with its seconds left.
pub struct Passing<T, const MOST: usize>(VecDeque<(T, f64)>);

impl<T, const MOST: usize> Default for Passing<T, MOST> {
    fn default() -> Self {
        Passing(VecDeque::new())
    }
}

impl<T, const MOST: usize> Passing<T, MOST> {
    pub fn add(&mut self, thing: T, seconds: f64) {
        if self.0.len() == MOST {
            self.0.pop_front();
        }
        self.0.push_back((thing, seconds));
    }

    pub fn retract(&mut self, which: impl Fn(&T) -> bool) {
        self.0.retain(|(thing, _)| !which(thing));
    }

    /// Count only time on the screen, so that what came during a download is still read.
    pub fn age(&mut self, time: Duration) {
        self.0.iter_mut().for_each(|(_, seconds)| *seconds -= time.as_secs_f64());
    }

    /// Oldest first, each with its opacity.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = (&T, f64)> {
        let shown = self.0.iter().filter(|(_, seconds)| *seconds > 0.0);
        shown.map(|(thing, seconds)| (thing, (seconds / FADE_SECONDS).min(1.0)))
    }

    /// Those that have faded too.
    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(thing, _)| thing)
    }
}
