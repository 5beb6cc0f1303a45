//! One tick of every world, with its snapshots.
//!
//! An instance's tick touches nothing outside it, and a snapshot changes only its own viewer. So both
//! are spread over the workers, and what comes of them is the same for any number of threads.

use super::Worlds;
use super::instance::{Instance, Party, guarded};
use super::scene::{SILENCE, SILENT_SEND_INTERVAL};
use super::viewer::{Conditions, Perception, Viewer};
use crate::outbox::PeerId;
use cub3d_protocol::limits::{MAX_SEATS, SEND_INTERVAL};
use cub3d_protocol::{InputFrame, PlayerId};
use cub3d_sim::{Input, Ticks};
use cub3d_world::{Command, Indices, Outcome, Workers, spread};
use std::cmp::Reverse;

/// How many snapshots a thread takes at a time.
const GRAIN: usize = 8;

pub struct TickPlan<'a> {
    pub is_truce: bool,
    pub silence_of: &'a (dyn Fn(PeerId) -> Ticks + Sync),
    pub conditions: Conditions,
    pub workers: Option<&'a dyn Workers>,
}

/// What came of one instance's tick.
pub struct TickReport {
    pub snapshots: Vec<(PeerId, Vec<u8>)>,
    pub scores: Vec<(PlayerId, u32)>,
    pub outcomes: Vec<Outcome>,
}

/// A snapshot in the making.
struct Draft<'a> {
    peer: PeerId,
    viewer: &'a mut Viewer,
    seated: [Option<PlayerId>; MAX_SEATS],
    eyes: Vec<PlayerId>,
    perception: Perception,
    datagram: Vec<u8>,
}

impl Worlds {
    /// Each report comes with its instance's place, in order.
    pub fn tick(&mut self, plan: &TickPlan) -> Vec<(usize, TickReport)> {
        let instances = self.instances.iter_mut().enumerate();
        let mut jobs: Vec<_> = instances.map(|(place, it)| (place, it, None)).collect();
        // The fullest starts first, so that the others' threads can help it when they are done.
        jobs.sort_by_key(|(_, instance, _)| Reverse(instance.parties.len()));
        spread(plan.workers, &mut jobs, 1, &|(_, instance, report)| *report = instance.tick(plan));
        jobs.sort_by_key(|(place, ..)| *place);
        jobs.into_iter().filter_map(|(place, _, report)| Some((place, report?))).collect()
    }
}

impl Instance {
    /// A world that nobody is looking at stands still, and gives none.
    fn tick(&mut self, plan: &TickPlan) -> Option<TickReport> {
        self.parties.values().find(|party| party.viewer.is_some())?;
        let (commands, mut has_failed) = (self.take_commands(plan.is_truce), self.has_failed);
        let report = guarded(&mut has_failed, || {
            self.world.tick(&commands);
            TickReport {
                snapshots: self.take_snapshots(plan),
                scores: self.world.scores().collect(),
                outcomes: self.world.outcomes().to_vec(),
            }
        });
        self.has_failed = has_failed;
        report
    }

    fn take_commands(&mut self, is_truce: bool) -> Vec<Command> {
        let (next, mut commands) = (self.world.now() + Ticks(1), Vec::new());
        for Party { viewer, seats: seated, .. } in self.parties.values_mut() {
            let frames = viewer.iter_mut().flat_map(|viewer| viewer.take_inputs(next));
            for InputFrame { tick, view_tick, seats } in frames {
                commands.extend(seated.iter().zip(seats).filter_map(|(seat, input)| {
                    let input = Input { trigger: input?.trigger && !is_truce, ..input? };
                    Some(Command { player: seat.as_ref()?.player, input, tick, view_tick })
                }));
            }
        }
        commands
    }

    fn take_snapshots(&mut self, plan: &TickPlan) -> Vec<(PeerId, Vec<u8>)> {
        let (now, workers) = (self.world.now(), plan.workers);
        self.scene.hear(self.world.events(), now);
        let drafts = self.parties.iter_mut().filter_map(|(&peer, party)| {
            let interval = match (plan.silence_of)(peer) > SILENCE {
                true => SILENT_SEND_INTERVAL.0,
                false => SEND_INTERVAL.0 + plan.conditions.slack.0,
            };
            // Clients take turns, so that every tick does an equal share of the work.
            (u64::from(now.0) + peer.0).is_multiple_of(interval.into()).then_some(())?;
            let seated = party.seated();
            let eyes = party.watching().map_or(party.players().collect(), |it| vec![it]);
            let (perception, datagram) = Default::default();
            Some(Draft { peer, viewer: party.viewer.as_mut()?, seated, eyes, perception, datagram })
        });
        let mut drafts: Vec<_> = drafts.collect();
        if drafts.is_empty() {
            return Vec::new();
        }
        let eyes: Vec<_> = drafts.iter().flat_map(|it| &it.eyes).copied().collect();
        let interest = self.world.interest(&eyes, workers);
        spread(workers, &mut drafts, GRAIN, &|it| {
            it.perception = it.viewer.perceive(it.seated, &it.eyes, &interest);
        });
        let mut seen = Indices::default();
        drafts.iter().for_each(|it| seen.add_all(&it.perception.seen));
        self.scene.sample(&seen, &interest);
        let scene = &self.scene;
        spread(workers, &mut drafts, GRAIN, &|it| {
            let perception = std::mem::take(&mut it.perception);
            it.datagram = it.viewer.snapshot(perception, (scene, &interest), plan.conditions);
        });
        drafts.into_iter().map(|it| (it.peer, it.datagram)).collect()
    }
}
