//! A list of things that show for a few seconds.

use std::collections::VecDeque;
use std::time::Duration;

const FADE_SECONDS: f64 = 0.6;

/// The newest `MOST`, each with its seconds left.
pub struct Fading<T, const MOST: usize>(pub VecDeque<(T, f64)>);

impl<T, const MOST: usize> Default for Fading<T, MOST> {
    fn default() -> Self {
        Fading(VecDeque::new())
    }
}

impl<T, const MOST: usize> Fading<T, MOST> {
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
}
