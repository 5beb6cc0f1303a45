//! One tick of one room: inputs go in, and events, scores and snapshots come out.

use super::guest::{Guest, Stay};
use super::room::RoomId;
use super::{Host, PeerId};
use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_protocol::{InputFrame, Packet};
use cub3d_sim::{Input, Ticks};
use cub3d_world::{Command, Outcome};
use std::collections::BTreeMap;

/// A client that has been silent this long gets fewer snapshots, until it is heard again.
const SILENCE: Ticks = Ticks::from_millis(1_000);
const SILENT_SEND_INTERVAL: Ticks = Ticks(10);

fn playing_in(
    guests: &mut BTreeMap<PeerId, Guest>,
    room: RoomId,
) -> impl Iterator<Item = (&PeerId, &mut Guest)> {
    guests.iter_mut().filter(move |(_, guest)| {
        guest.party.room == room && matches!(guest.stay, Stay::Playing(_))
    })
}

impl Host {
    /// A world that nobody is looking at stands still.
    pub(super) fn play(&mut self, room: RoomId) {
        if playing_in(&mut self.guests, room).next().is_none() {
            return;
        }
        let commands = self.take_commands(room);
        self.rooms[room].world.tick(&commands);
        self.report(room);
        self.record(room);
        for outcome in self.rooms[room].world.outcomes().to_vec() {
            match outcome {
                Outcome::Rode { player, elevator } => self.ride(room, player, elevator),
                Outcome::Killed { killer, victim, by } => {
                    let culprit = self.rooms[room].world.level().kind(by).character();
                    self.count_kill(killer, victim, culprit.and_then(|it| it.name.clone()));
                }
            }
        }
    }

    fn take_commands(&mut self, room: RoomId) -> Vec<Command> {
        let next = self.rooms[room].world.now() + Ticks(1);
        let (mut commands, is_truce) = (Vec::new(), self.referee.is_over());
        for (_, Guest { party, stay, .. }) in playing_in(&mut self.guests, room) {
            let Stay::Playing(feed) = stay else { continue };
            for InputFrame { tick, view_tick, seats } in feed.inputs.take(next) {
                commands.extend(party.seats.iter().zip(seats).filter_map(|(seat, input)| {
                    let input = Input { trigger: input?.trigger && !is_truce, ..input? };
                    Some(Command { player: seat.as_ref()?.player, input, tick, view_tick })
                }));
            }
        }
        commands
    }

    fn report(&mut self, room: RoomId) {
        let mut lookout = self.rooms[room].world.lookout();
        let (mut ears, mut bodies) = (Vec::new(), Vec::new());
        for (&peer, Guest { party, stay, epoch, last_heard, .. }) in
            playing_in(&mut self.guests, room)
        {
            let Stay::Playing(feed) = stay else { continue };
            let world = lookout.world();
            ears.clear();
            bodies.clear();
            for (player, seat) in
                party.eyes().filter_map(|player| Some((player, world.seat(player)?)))
            {
                self.roster.score(player, |tally| tally.score = seat.score);
                ears.push(seat.body.position);
                bodies.push(Some(seat.entity));
            }
            for &event in world.events() {
                feed.events.offer(event, world.now(), bodies.contains(&event.source), &ears);
            }
            let interval =
                if self.now - *last_heard > SILENCE { SILENT_SEND_INTERVAL } else { SEND_INTERVAL };
            // Clients take turns, so that every tick does an equal share of the work.
            if (u64::from(world.now().0) + peer.0).is_multiple_of(interval.0.into()) {
                self.post.send(peer, Packet::Datagram(feed.snapshot(party, *epoch, &mut lookout)));
            }
        }
    }
}
