//! A client's inputs, spent no faster than time passes, however fast they come.
//!
//! A missing one is never invented. Its tick is owed instead, and made up when it comes, so a
//! late datagram does not leave the queue longer ever after.

use cub3d_protocol::InputFrame;
use cub3d_protocol::limits::{MAX_OWED, MAX_REWIND, MAX_UNCONFIRMED_INPUTS};
use cub3d_sim::{Tick, Ticks};
use std::collections::VecDeque;

/// A longer queue of stale inputs is what an outage leaves behind.
const MAX_BACKLOG: usize = 8;

#[derive(Default)]
pub struct InputQueue {
    /// How many frames came before the waiting ones.
    pub confirmed: u32,
    pub owed: Ticks,
    waiting: VecDeque<InputFrame>,
    fewest_waiting: Option<u32>,
}

impl InputQueue {
    /// `frames` follow the first `skipped`. What does not fit will be sent again.
    pub fn receive(&mut self, skipped: u32, frames: &[InputFrame]) {
        let Some(repeats) = (self.confirmed + self.waiting.len() as u32).checked_sub(skipped)
        else {
            return;
        };
        let room = MAX_UNCONFIRMED_INPUTS - self.waiting.len();
        self.waiting.extend(frames.iter().skip(repeats as usize).take(room));
    }

    /// This tick's frame, and one that is owed if it can be spared.
    pub fn take(&mut self, now: Tick) -> impl Iterator<Item = InputFrame> + use<> {
        self.skip_backlog(now);
        let waiting = self.waiting.len() as u32;
        self.fewest_waiting =
            Some(self.fewest_waiting.map_or(waiting, |fewest| fewest.min(waiting)));
        let makes_up = self.owed > Ticks(0) && waiting > 2;
        if makes_up {
            self.owed.0 -= 1;
        } else if waiting == 0 && self.confirmed > 0 {
            self.owed = Ticks(self.owed.0 + 1).min(MAX_OWED);
        }
        self.pop().into_iter().chain(makes_up.then(|| self.pop()).flatten())
    }

    /// The fewest that were waiting at any tick since the last call.
    pub fn report_depth(&mut self) -> u32 {
        self.fewest_waiting.take().unwrap_or(0)
    }

    /// Playing a backlog out would keep the player that far behind. Its steps are given up, and
    /// its turns are kept, so that the view does not swing back.
    fn skip_backlog(&mut self, now: Tick) {
        while self.waiting.len() > MAX_BACKLOG
            && now - self.waiting[0].tick > MAX_REWIND
            && let Some(stale) = self.pop()
        {
            for (next, stale) in self.waiting[0].seats.iter_mut().zip(stale.seats) {
                if let Some((next, stale)) = next.as_mut().zip(stale) {
                    (next.turn, next.select) =
                        (stale.turn + next.turn, next.select.or(stale.select));
                }
            }
        }
    }

    fn pop(&mut self) -> Option<InputFrame> {
        self.waiting.pop_front().inspect(|_| self.confirmed += 1)
    }
}
