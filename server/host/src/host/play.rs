//! Routes what comes of the worlds: kills, captures, rides, and spectators who follow a player.

use super::Host;
use super::bots::has_a_person;
use crate::maps::{HostedMap, MapName};
use crate::outbox::PeerId;
use crate::settings::Elevators;
use crate::worlds::{Conditions, TickPlan, TickReport};
use cub3d_cub::Source;
use cub3d_protocol::limits::MAX_NAME_CHARS;
use cub3d_protocol::{
    DisconnectReason, Goal, Packet, PlayerId, ServerMessage, Summary, plain_text,
};
use cub3d_replay::Remark;
use cub3d_world::{Outcome, World};
use std::sync::Arc;

const NEEDS_A_FOLDER: &str = "This map's art is left out, since it lies among your other files and \
    others can join. Give the map and its art a folder of their own.";

const DAMAGING_FLOOR: &str = "Hazard";
const RIDES_TOGETHER: &str =
    "In this mode nobody rides alone. To take everybody to another map, call a vote";

impl Host {
    /// One tick of every instance.
    pub(super) fn play(&mut self) {
        let (slack, broadcast_bytes) = (self.load.slack(), self.outbox.meter_broadcasts());
        let (now, connections) = (self.now, &self.connections);
        let reports = self.worlds.tick(&TickPlan {
            is_truce: self.referee.is_over(),
            silence_of: &|peer| now - connections.last_heard(peer),
            conditions: Conditions { slack, broadcast_bytes },
            workers: self.workers.as_deref(),
        });
        reports.into_iter().for_each(|(place, report)| self.follow_up(place, report));
    }

    fn follow_up(&mut self, place: usize, TickReport { snapshots, scores, outcomes }: TickReport) {
        let map = self.worlds.instances()[place].map().clone();
        snapshots.into_iter().for_each(|(peer, it)| self.outbox.send(peer, Packet::Datagram(it)));
        scores
            .into_iter()
            .for_each(|(player, score)| self.roster.score(player, |it| it.score = score));
        self.follow_objective(place);
        if self.settings.records {
            self.record(place);
        }
        for outcome in outcomes {
            match outcome {
                Outcome::Rode { player, elevator } => {
                    if let Some(((rider, _), exit)) =
                        self.worlds.party_of(player).zip(map.map.exit(elevator))
                    {
                        let (from, goal) = (map.map.source.clone(), self.settings.ruleset.goal);
                        match self.may_ride(rider) {
                            true => self.maps.request_ride(rider, from, exit, goal, self.now),
                            false if self.maps.refuse_ride(rider, self.now) => {
                                self.outbox.notify(rider, RIDES_TOGETHER)
                            }
                            false => {}
                        }
                    }
                }
                Outcome::Killed { killer, victim, by, weapon } => {
                    let by = map.level.kind(by).character();
                    let culprit = by.map_or(Some(DAMAGING_FLOOR), |it| it.name.as_deref());
                    // The gun that set a barrel off is no part of a death that is laid to the barrel.
                    let is_mishap = killer == victim && by.is_some_and(|it| it.is_explosive_prop());
                    let weapon = weapon.filter(|_| !is_mishap);
                    let weapon = weapon.and_then(|weapon| map.level.item(weapon).name.as_deref());
                    let names = [culprit, weapon].map(|it| Some(plain_text(it?, MAX_NAME_CHARS)));
                    if let Some(kill) =
                        self.referee.count_kill((killer, victim), names.into(), &mut self.roster)
                    {
                        self.record_remark(&Remark::Kill(kill));
                    }
                }
                Outcome::Captured { team, .. } => self.referee.count_capture(team, &self.roster),
                Outcome::Overrun => self.referee.count_overrun(&self.roster),
                Outcome::Message { to, part } => {
                    let text = map.map.wiring.parts[part].message.clone().unwrap_or_default();
                    self.show_message(place, to, text);
                }
                Outcome::Checkpoint => self.pass_checkpoint(place),
                Outcome::Lost => self.worlds.instances_mut()[place].go_on_after_death(&self.roster),
            }
        }
    }

    /// A line of the map's, for one of its players or for everybody in it.
    fn show_message(&mut self, place: usize, to: Option<PlayerId>, text: String) {
        let instance = &mut self.worlds.instances_mut()[place];
        let message = ServerMessage::MapMessage(text.clone());
        for (peer, party) in instance.parties() {
            let is_for_it = |player| party.has(player) || party.watching() == Some(player);
            if !party.is_absent() && to.is_none_or(is_for_it) {
                self.outbox.tell(peer, &message);
            }
        }
        instance.record_remark(&Remark::MapMessage { to, text });
    }

    /// The server's own bots never stop, so recording them alone would fill any disk. A player
    /// who has lost the connection comes back to the same replay.
    fn record(&mut self, place: usize) {
        let is_anybody_awaited = self.worlds.longest_absent().is_some();
        let instance = &mut self.worlds.instances_mut()[place];
        if self.connections.people().next().is_some() {
            self.recorded.extend(instance.record(&self.roster, self.referee.round()));
        } else if !is_anybody_awaited {
            instance.end_replay();
        }
    }

    pub(super) fn record_remark(&mut self, remark: &Remark) {
        self.worlds.instances_mut().iter_mut().for_each(|instance| instance.record_remark(remark));
    }

    /// Outside a campaign a ride takes everybody, so it is for a person whose only company is
    /// bots, unless the host has said otherwise.
    fn may_ride(&self, rider: PeerId) -> bool {
        let is_alone =
            || self.worlds.parties().all(|(peer, party)| (peer == rider) != party.is_bot());
        self.settings.ruleset.is_campaign
            || self.settings.elevators == Elevators::Everyone
            || is_alone()
    }

    /// Moves the rider, if they are still connected and still where they pressed. `map` is what
    /// came of loading `name` for `goal`.
    pub(super) fn finish_ride(
        &mut self,
        rider: PeerId,
        from: &Source,
        (name, goal): (MapName, Goal),
        map: Result<Arc<HostedMap>, String>,
    ) {
        self.maps.finish_ride(rider, map.is_err(), self.now);
        let Some(here) = self.worlds.showing(from).filter(|it| it.peers().contains(&rider)) else {
            return;
        };
        let is_current = goal == self.settings.ruleset.goal && self.may_ride(rider);
        if self.connections.key(rider).is_none() || !is_current {
            return;
        }
        // Bots ride along with the last person to leave.
        let is_last_person = has_a_person(here, None) && !has_a_person(here, Some(rider));
        let riders = here.parties().filter(|(peer, party)| {
            *peer == rider
                || self.settings.elevators == Elevators::Everyone
                || (is_last_person && party.is_bot())
        });
        let riders: Vec<_> = riders.map(|(peer, _)| peer).collect();
        let is_by_people = has_a_person(here, None);
        let run = |world: &mut World| Some((world.summary()?, world.has_cheats()));
        let summary = self.worlds.of(rider).with_world(run).flatten();
        let moved = map.and_then(|map| match self.settings.ruleset.is_campaign {
            true => self
                .worlds
                .travel(&riders, map, &self.settings)
                .map(|()| self.note_ride(rider, from)),
            false => self.move_the_match(map).map(|()| self.first_map_name = name),
        });
        match (moved, summary) {
            (Err(cause), _) => self.tell_failure(rider, "The elevator is out of order", &cause),
            (Ok(()), Some((summary, has_cheats))) => {
                let best = self.note_run(from, &summary, is_by_people && !has_cheats);
                let message = ServerMessage::Exit(Summary { best, ..summary });
                riders.into_iter().for_each(|peer| self.outbox.tell(peer, &message));
            }
            (Ok(()), None) => {}
        }
    }

    /// Kills and captures count on in the next map. Waves are one map's, so they start again.
    fn move_the_match(&mut self, map: Arc<HostedMap>) -> Result<(), String> {
        match self.settings.ruleset.goal {
            Goal::Waves => {
                self.worlds.start_over(map, &self.settings).map(|()| self.clear_scores())
            }
            Goal::Kills | Goal::Captures => self.worlds.move_on(map, &self.settings),
        }
    }

    pub(super) fn go_to(&mut self, peer: PeerId, map: Arc<HostedMap>) -> Result<(), &'static str> {
        if self.worlds.of(peer).map().map.source == map.map.source {
            return Err("You are in that map already");
        }
        self.worlds.travel(&[peer], map, &self.settings).or(Err("That map cannot be played"))
    }

    pub(super) fn go_to_player(
        &mut self,
        peer: PeerId,
        player: PlayerId,
    ) -> Result<(), &'static str> {
        let (theirs, _) = self.worlds.party_of(player).ok_or("That player has left")?;
        let map = self.worlds.of(theirs).map().clone();
        self.go_to(peer, map)
    }

    /// Offers the level to each party that has entered a world, and tells everyone where they are.
    pub(super) fn announce_arrivals(&mut self) {
        for peer in self.worlds.take_arrivals() {
            let players = self.players(peer);
            let Some(_) = self.worlds.party(peer) else { continue };
            let map = self.worlds.of(peer).map().clone();
            for player in players {
                self.roster.change(player, &mut self.outbox, |it| it.map = map.name().to_owned());
            }
            self.connections.offer_level(
                peer,
                &map,
                self.settings.ruleset.mode(),
                &mut self.outbox,
            );
            if map.map.lacks_a_folder && self.is_owner(peer) {
                self.outbox.notify(peer, NEEDS_A_FOLDER);
            }
        }
    }

    /// A bug in one world's rules ends that world and no other. Its players go to the first map.
    pub(super) fn end_failed_worlds(&mut self) {
        let mut stranded = Vec::new();
        for instance in self.worlds.instances().iter().filter(|it| it.has_failed()) {
            let name = instance.map().name();
            tracing::error!("the world of {name} has failed; its players go to the first map");
            for peer in instance.peers() {
                self.outbox
                    .notify(peer, &format!("{name} has ended, through a fault in the server"));
                stranded.extend(self.players(peer));
            }
        }
        if let Err(fault) = self.worlds.end_failed(&self.settings) {
            self.expel(
                |party| stranded.iter().any(|it| party.has(*it)),
                DisconnectReason::accidental(fault),
            );
        }
    }

    /// A cause quotes the map's text and the host's paths, so only the owner is told it.
    pub(super) fn tell_failure(&mut self, peer: PeerId, what: &str, cause: &str) {
        let cause = if self.is_owner(peer) { cause } else { "the map cannot be played" };
        self.outbox.notify(peer, &format!("{what}: {cause}"));
    }

    pub(super) fn watch(&mut self, peer: PeerId, followed: PlayerId) -> Result<(), &'static str> {
        if !self.can_watch(peer, followed) {
            return Err(match self.settings.ruleset.watches_rivals {
                true => "That player cannot be watched now",
                false => "You can watch only a team-mate who is playing",
            });
        }
        let (mut players, instance) = (self.players(peer), self.worlds.of(peer));
        // Among rivals, watching must be no way out of a fight, to a safe spawn or to a new life.
        if let Some(calm) = self.settings.ruleset.calm_before_watching {
            let is_fighting =
                |world: &mut World| players.any(|it| world.is_dead_or_hurt_within(calm, it));
            if instance.with_world(is_fighting) == Some(true) {
                return Err("You cannot watch while you are dead, or have just been hurt");
            }
            instance.mark_places(peer);
        }
        instance.despawn(peer);
        self.set_watching(peer, Some(followed));
        _ = self.go_to_player(peer, followed);
        Ok(())
    }

    /// Spectators follow their player through elevators, and move on from one who has left.
    pub(super) fn tend_spectators(&mut self) {
        let present = self.worlds.parties().filter(|(_, party)| !party.is_absent());
        let spectators = present.filter_map(|(peer, party)| Some((peer, party.watching()?)));
        for (peer, followed) in spectators.collect::<Vec<_>>() {
            let others = self.roster.players().map(|(player, ..)| player);
            let next = [followed].into_iter().chain(others).find(|it| self.can_watch(peer, *it));
            match next == Some(followed) {
                true => _ = self.go_to_player(peer, followed),
                false => self.set_watching(peer, next),
            }
        }
    }

    fn can_watch(&self, spectator: PeerId, player: PlayerId) -> bool {
        let is_playing = self
            .worlds
            .party_of(player)
            .is_some_and(|(peer, party)| peer != spectator && party.is_playing());
        // Every seat sees the screen, so all must be on that player's side.
        let is_ours = || self.players(spectator).all(|it| self.roster.are_team_mates(it, player));
        is_playing && (self.settings.ruleset.watches_rivals || is_ours())
    }

    pub(super) fn set_watching(&mut self, peer: PeerId, followed: Option<PlayerId>) {
        for player in self.players(peer) {
            if self.roster.profile(player).watching.is_some() {
                self.teams.note_arrival(player, self.now);
            }
            self.roster.change(player, &mut self.outbox, |profile| profile.watching = followed);
        }
        self.worlds.of(peer).set_watching(peer, followed);
        self.worlds.of(peer).spawn(peer, &self.roster);
    }
}
