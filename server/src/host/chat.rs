//! What players say. A line that starts with a slash is a command.

use super::{Host, PeerId};
use cub3d_protocol::{Hash, PlayerId, ServerMessage};
use cub3d_replay::Remark;
use cub3d_sim::{Tick, Ticks};

/// A connection may say this many lines at once, and then one in each interval.
const BURST_LINES: u32 = 5;
const LINE_INTERVAL: Ticks = Ticks::from_millis(1_000);
/// Each line is a message, and the whole list of bans would overflow the asker's outbox.
const MAX_REPLY_LINES: usize = 100;

/// When all that a connection has said so far will have been paid for.
#[derive(Default)]
pub struct ChatLimit(Tick);

impl ChatLimit {
    fn allows_line(&mut self, now: Tick) -> bool {
        let allowed = (self.0 - now).0 <= (BURST_LINES - 1) * LINE_INTERVAL.0;
        if allowed {
            self.0 = self.0.max(now) + LINE_INTERVAL;
        }
        allowed
    }
}

impl Host {
    pub(super) fn hear_chat(&mut self, peer: PeerId, seat: u8, text: String) {
        let (now, guest) = (self.now, self.guest(peer));
        let Some(player) = guest.party.seats[usize::from(seat)].as_ref().map(|it| it.player) else {
            return;
        };
        let key = guest.party.key;
        if !guest.chat_limit.allows_line(now) {
            return self.post.notify(peer, "That was not sent: one line a second, please");
        }
        let name = &self.roster.profile(player).name;
        match text.strip_prefix('/') {
            Some(line) if self.is_administrator(key) => {
                tracing::info!(player = name, line, "gave a command");
                let (Ok(reply) | Err(reply)) = self.obey(line, Some(peer));
                self.reply_in_chat(peer, &reply);
            }
            Some(_) => self.post.notify(peer, "Commands are for the server's administrators"),
            None if text.is_empty() => {}
            None => {
                tracing::info!(player = name, text, "said");
                self.publish_chat(Some(player), text);
            }
        }
    }

    /// None is the console.
    pub(super) fn publish_chat(&mut self, from: Option<PlayerId>, text: String) {
        self.record_remark(&Remark::Chat { from, text: text.clone() });
        self.tell_everyone(&ServerMessage::Chat { from, text });
    }

    fn reply_in_chat(&mut self, peer: PeerId, reply: &str) {
        let mut lines = reply.lines();
        lines.by_ref().take(MAX_REPLY_LINES).for_each(|line| self.post.notify(peer, line));
        let left_out = lines.count();
        if left_out > 0 {
            self.post.notify(peer, &format!("and {left_out} more; the console shows them all"));
        }
    }

    fn is_administrator(&self, key: Hash) -> bool {
        self.settings.owner == Some(key) || self.settings.admins.contains(&key)
    }
}
