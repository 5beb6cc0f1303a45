//! Many bots, each on a connection of its own, on one thread.

use crate::Args;
use anyhow::bail;
use cub3d_bot::Brain;
use cub3d_cli::{Frames, output};
use cub3d_core::{Client, Phase};
use cub3d_protocol::Route;
use cub3d_transport::{CROWD_CONNECTIONS, SharedSocket};
use serde::Serialize;
use std::io::Write;
use std::time::Duration;

/// How many may be on their way in at once.
const MAX_JOINING: usize = 8;
/// In a crowd this many share a socket, which reads their packets in one call.
const BOTS_A_SOCKET: usize = 32;

struct Bot {
    client: Client,
    brain: Brain,
    joined: bool,
    dropped: bool,
    /// The time since it was last advanced.
    elapsed: Duration,
}

#[derive(Default, Serialize)]
struct SwarmTotals {
    joined: u64,
    dropped: u64,
    relayed: u64,
    snapshots: u64,
    corrections: u64,
    shots: u64,
    hits: u64,
    kills: u64,
}

impl Bot {
    fn advance(&mut self) {
        let elapsed = std::mem::take(&mut self.elapsed);
        self.client.session_mut().focus_on(self.brain.foe());
        self.brain.confer(self.client.session_mut(), 0);
        self.client.advance(elapsed, |game, seat| self.brain.think(game, seat));
        match self.client.session().phase() {
            Phase::Playing(_) => self.joined = true,
            Phase::Reconnecting(cause) | Phase::Ended(cause) if self.joined && !self.dropped => {
                tracing::warn!("a bot was dropped: {cause}");
                self.dropped = true;
            }
            _ => {}
        }
    }

    fn ending(&self) -> Option<&str> {
        let Phase::Ended(reason) = self.client.session().phase() else { return None };
        Some(&reason.text)
    }
}

pub async fn run(args: &Args) -> anyhow::Result<()> {
    let mut bots: Vec<Bot> = Vec::new();
    let (mut frames, mut played) = (Frames::new(), None);
    let is_crowd = usize::from(args.count) >= CROWD_CONNECTIONS;
    let (mut socket, mut frame) = (SharedSocket::default(), 0);
    let mut interrupted = std::pin::pin!(cub3d_cli::interruption()?);
    while args.seconds.zip(played).is_none_or(|(seconds, played)| played < seconds) {
        let elapsed = tokio::select! {
            elapsed = frames.next() => elapsed,
            _ = &mut interrupted => break,
        };
        frame += 1;
        for (number, bot) in bots.iter_mut().enumerate() {
            bot.elapsed += elapsed;
            // A crowd does not fit the caches, so each bot runs a whole datagram's ticks at once.
            if !is_crowd || (frame + number) % 2 == 0 {
                bot.advance();
            }
        }
        let joining = bots.iter().filter(|bot| !bot.joined && bot.ending().is_none()).count();
        // Where one has been refused, so would the rest be.
        let refused = bots.iter().any(|bot| !bot.joined && bot.ending().is_some());
        if bots.len() < args.count.into() && !refused {
            if joining < MAX_JOINING {
                let brain = Brain::new(args.skill, rand::random());
                if bots.len().is_multiple_of(BOTS_A_SOCKET) {
                    socket = SharedSocket::default();
                }
                let client = args.connect(is_crowd.then(|| socket.clone()))?;
                bots.push(Bot {
                    client,
                    brain,
                    joined: false,
                    dropped: false,
                    elapsed: Duration::ZERO,
                });
            }
        } else if bots.iter().all(|bot| bot.ending().is_some()) {
            break;
        } else if joining == 0 {
            played = Some(played.map_or(Duration::ZERO, |played| played + elapsed));
        }
    }

    let (totals, failure) =
        (SwarmTotals::of(&bots), bots.iter().find_map(Bot::ending).map(str::to_owned));
    let parting = bots.iter_mut().map(|bot| bot.client.leave()).max();
    tokio::time::sleep(parting.unwrap_or_default()).await;
    if args.json {
        writeln!(output(), "{}", serde_json::to_string(&totals)?)?;
    } else if totals.joined > 0 {
        let SwarmTotals { joined, dropped, snapshots, corrections, shots, hits, kills, .. } =
            totals;
        writeln!(
            output(),
            "{joined} joined, {dropped} dropped; {snapshots} snapshots, {corrections} corrections; \
             {shots} shots, {hits} hits, {kills} kills"
        )?;
    }
    match failure {
        Some(reason) => bail!(reason),
        None => Ok(()),
    }
}

impl SwarmTotals {
    fn of(bots: &[Bot]) -> SwarmTotals {
        let mut totals = SwarmTotals::default();
        for bot in bots {
            let stats = bot.client.session().stats();
            totals.joined += u64::from(bot.joined);
            totals.dropped += u64::from(bot.dropped);
            totals.relayed += u64::from(bot.joined && bot.client.route() == Route::Relayed);
            totals.snapshots += stats.snapshots;
            totals.corrections += stats.corrections;
            totals.shots += stats.shots;
            totals.hits += stats.hits;
            totals.kills += stats.kills;
        }
        totals
    }
}
