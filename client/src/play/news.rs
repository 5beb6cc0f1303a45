//! Lines of news that show for a few seconds and fade.

use cub3d_render::{Notice, Rgba};
use std::collections::VecDeque;
use std::time::Instant;

const SHOWN_SECONDS: f64 = 5.0;
const FADE_SECONDS: f64 = 0.6;
const MOST_LINES: usize = 6;

#[derive(Default)]
pub struct News {
    lines: VecDeque<(String, Rgba, Instant)>,
}

impl News {
    /// Saying the same again only renews it.
    pub fn add(&mut self, text: impl Into<String>, colour: Rgba, now: Instant) {
        let text = text.into();
        self.retract(&text);
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((text, colour, now));
    }

    pub fn retract(&mut self, text: &str) {
        self.lines.retain(|(said, ..)| said != text);
    }

    /// Oldest first.
    pub fn shown(&self, now: Instant) -> impl DoubleEndedIterator<Item = Notice<'_>> {
        self.lines.iter().filter_map(move |(text, colour, since)| {
            let left = SHOWN_SECONDS - (now - *since).as_secs_f64();
            (left > 0.0)
                .then(|| Notice { text, colour: colour.faded((left / FADE_SECONDS).min(1.0)) })
        })
    }
}
