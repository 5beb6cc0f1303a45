//! Chat and news as lines of text: the newest for a while, and all of them while chat is open.

use super::LETTERS_A_SECOND;
use super::fading::Fading;
use cub3d_core::Nametag;
use cub3d_render::{Rgba, palette};
use std::time::Duration;

const LINES_KEPT: usize = 256;
/// During play, unless more than these are one reply.
pub const LINES_SHOWN: usize = 8;
/// The least and the most that a reply stays, in seconds.
const REPLY_SECONDS: (f64, f64) = (12.0, 40.0);
/// Lines that come further apart than this answer different commands.
const REPLY_GAP: Duration = Duration::from_millis(500);

pub struct Line {
    pub speaker: Option<Nametag>,
    pub text: String,
    pub colour: Rgba,
}

#[derive(Default)]
pub struct Lines {
    all: Fading<Line, LINES_KEPT>,
    /// How many of the newest lines are one reply, and the time since its last.
    reply: (usize, Duration),
    /// The lines of a reply that is still shown, with all that have come after it.
    since_reply: usize,
    /// How many of the newest lines the history has been scrolled past.
    scrolled: usize,
}

impl Lines {
    pub fn add(&mut self, line: Line, seconds: f64) {
        self.all.add(line, seconds);
        self.reply.0 = 0;
        self.since_reply += usize::from(self.since_reply > 0);
        // What is being read stays in its place.
        self.scroll(isize::from(self.scrolled > 0));
    }

    /// All of a reply stays for as long as it takes to read.
    pub fn add_reply(&mut self, text: String) {
        let count = if self.reply.1 < REPLY_GAP { self.reply.0 + 1 } else { 1 };
        self.add(Line { speaker: None, text, colour: palette::TEXT }, 0.0);
        (self.reply, self.since_reply) = ((count, Duration::ZERO), count);
        let reply = self.all.0.iter().rev().take(count);
        let letters: usize = reply.map(|(line, _)| line.text.chars().count()).sum();
        let seconds = (letters as f64 / LETTERS_A_SECOND).clamp(REPLY_SECONDS.0, REPLY_SECONDS.1);
        self.all.0.iter_mut().rev().take(count).for_each(|(_, left)| *left = seconds);
    }

    pub fn retract(&mut self, text: &str) {
        self.all.retract(|line| line.speaker.is_none() && line.text == text);
    }

    pub fn age(&mut self, time: Duration) {
        self.all.age(time);
        self.reply.1 += time;
        let first = self.all.0.iter().rev().take(self.since_reply).next_back();
        if first.is_none_or(|(_, seconds)| *seconds <= 0.0) {
            self.since_reply = 0;
        }
    }

    /// How many lines are shown for a reply's sake.
    pub fn reply_length(&self) -> usize {
        self.since_reply
    }

    /// Moves the history back by so many lines.
    pub fn scroll(&mut self, back: isize) {
        let oldest = self.all.0.len().saturating_sub(1);
        self.scrolled = self.scrolled.saturating_add_signed(back).min(oldest);
    }

    pub fn scrolled(&self) -> usize {
        self.scrolled
    }

    /// Oldest first, each with its opacity.
    pub fn recent(&self) -> Vec<(&Line, f64)> {
        let mut lines: Vec<_> =
            self.all.shown().rev().take(self.since_reply.max(LINES_SHOWN)).collect();
        lines.reverse();
        lines
    }

    /// Oldest first, as far as it has been scrolled.
    pub fn history(&self) -> Vec<(&Line, f64)> {
        let end = self.all.0.len().saturating_sub(self.scrolled);
        self.all.0.range(..end).map(|(line, _)| (line, 1.0)).collect()
    }
}
