//! Routes votes: what may be proposed, and what follows when one passes.

use super::Host;
use crate::bans::{Ban, Penalty, Target};
use crate::commands::{self, Asker};
use crate::connections::Origin;
use crate::maps::{self, MapName};
use crate::outbox::PeerId;
use crate::rotation::Change;
use crate::settings::VoteKind;
use crate::votes::Proposal;
use cub3d_cub::Source;
use cub3d_protocol::limits::CHUNK_BYTES;
use cub3d_protocol::{Agenda, Hash, Motion, PlayerId};
use cub3d_world::modes;
use std::collections::HashSet;
use std::time::Duration;

/// How long a player who is voted out stays out.
const KICK_MINUTES: u64 = 10;
/// The names that one line of a reply lists.
const NAMES_A_LINE: usize = 6;

impl Host {
    /// The rotation's maps, the arenas and then the other built-in ones. Of those that share a name, the first.
    fn maps_to_vote_on(&self) -> Vec<Source> {
        let listed = self.settings.rotation.iter().map(|entry| entry.map.clone());
        let mut names = HashSet::new();
        listed
            .chain(maps::arenas(self.settings.ruleset.goal))
            .chain(maps::built_in())
            .filter(|map| names.insert(map.file_name()))
            .collect()
    }

    /// It lists as many maps as fit one message. The rest can still be voted on by name.
    pub(super) fn agenda(&self) -> Agenda {
        let allows = |kind| self.settings.allows(kind);
        let mut bytes = 0;
        let maps = self.maps_to_vote_on().into_iter().map(|map| map.file_name()).take_while(|it| {
            bytes += it.len() + 3;
            allows(VoteKind::Map) && bytes < CHUNK_BYTES
        });
        let modes = modes::ALL.iter().filter(|_| allows(VoteKind::Mode));
        Agenda {
            maps: maps.collect(),
            modes: modes.map(|it| (it.name.to_owned(), it.title.to_owned())).collect(),
            restart: allows(VoteKind::Restart),
            kick: allows(VoteKind::Kick),
        }
    }

    /// Carries out what follows `/vote`. Either answer is for the player to read.
    pub(super) fn obey_vote(
        &mut self,
        peer: PeerId,
        player: PlayerId,
        words: &str,
    ) -> Result<String, String> {
        let (verb, name) = commands::split(words);
        let motion = match (verb.as_str(), name) {
            ("yes" | "no", "") => {
                self.cast_ballot(peer, verb == "yes")?;
                return Ok(String::new());
            }
            ("map", "") if self.settings.allows(VoteKind::Map) => {
                let maps = self.agenda().maps;
                let names: Vec<_> = maps.iter().map(|name| stem(name)).collect();
                let lines: Vec<_> = names.chunks(NAMES_A_LINE).map(|it| it.join(", ")).collect();
                return Ok(format!("The maps are {}", lines.join(",\n")));
            }
            ("map", name) => Motion::Map(name.to_owned()),
            ("mode", name) => Motion::Mode(name.to_owned()),
            ("restart", "") => Motion::Restart,
            ("kick", name) if !name.is_empty() => {
                let unknown = || format!("There is no player \"{name}\"");
                Motion::Kick(self.roster.find(name).ok_or_else(unknown)?)
            }
            _ => {
                let help = self.vote_help().map(str::to_owned).reduce(|all, it| all + "\n" + &it);
                return help.ok_or("The host has switched votes off".into());
            }
        };
        self.call_vote(peer, player, motion).map(|()| String::new())
    }

    /// An error is the reason for a refusal.
    pub(super) fn call_vote(
        &mut self,
        peer: PeerId,
        player: PlayerId,
        motion: Motion,
    ) -> Result<(), String> {
        let Some(key) = self.connections.key(peer) else { return Ok(()) };
        self.check_voice(peer)?;
        let proposal = self.look_up(motion, peer)?;
        if self.is_a_restart(&proposal) && !self.settings.allows(VoteKind::Restart) {
            return Err("That is being played, and the host allows no vote to restart".into());
        } else if self.maps.awaits_a_round() {
            return Err("Wait until the next map has loaded".into());
        }
        let (wording, warning) = (self.wording(&proposal), self.warning(&proposal));
        self.votes.open(proposal, (peer, player, key), self.connections.people(), self.now)?;
        let name = &self.roster.profile(player).name;
        tracing::info!(player = name, motion = wording, "called a vote");
        warning.into_iter().for_each(|warning| self.outbox.notify_all(warning));
        self.tend_vote();
        Ok(())
    }

    fn look_up(&self, motion: Motion, caller: PeerId) -> Result<Proposal, String> {
        let kind = match motion {
            Motion::Map(_) => VoteKind::Map,
            Motion::Mode(_) => VoteKind::Mode,
            Motion::Restart => VoteKind::Restart,
            Motion::Kick(_) => VoteKind::Kick,
        };
        if !self.settings.allows(kind) {
            return Err("The host has switched that vote off".into());
        }
        Ok(match motion {
            Motion::Map(name) => {
                let maps = self.maps_to_vote_on();
                let loosely = |name: &str| stem(name.trim_start_matches("maps/")).to_lowercase();
                let map = (maps.iter().find(|map| map.file_name() == name))
                    .or_else(|| maps.iter().find(|it| loosely(&it.file_name()) == loosely(&name)));
                let unknown = "A vote cannot pick that map; /vote map lists those that it can";
                Proposal::Map(map.ok_or(unknown)?.clone())
            }
            Motion::Mode(name) => Proposal::Mode(
                name.to_lowercase().parse().map_err(|modes| format!("Name a mode: {modes}"))?,
            ),
            Motion::Restart => Proposal::Restart,
            Motion::Kick(player) => {
                let (peer, party) = self.worlds.party_of(player).ok_or("That player has left")?;
                if peer == caller {
                    return Err("You cannot vote yourself out".into());
                } else if self.settings.is_admin(party.key()) {
                    return Err("The owner and the administrators cannot be voted out".into());
                } else if self.connections.origin(peer) == Some(Origin::Bot) {
                    return Err("The server's own bots cannot be voted out".into());
                }
                let name = self.roster.profile(player).name.clone();
                Proposal::Kick { player, peer, key: party.key(), name }
            }
        })
    }

    fn is_a_restart(&self, proposal: &Proposal) -> bool {
        match proposal {
            Proposal::Map(map) => *map == self.worlds.first_map().map.source,
            Proposal::Mode(ruleset) => ruleset.name == self.settings.ruleset.name,
            Proposal::Restart => true,
            Proposal::Kick { .. } => false,
        }
    }

    /// It is written to follow "a vote to".
    fn wording(&self, proposal: &Proposal) -> String {
        match proposal {
            Proposal::Map(map) => {
                let mode = self.rotation.after(Change::Map, Some(map), &self.settings.rotation);
                format!("play {} in {}", mode.ruleset().title, stem(&map.file_name()))
            }
            Proposal::Mode(ruleset) => format!("play {}", ruleset.title),
            Proposal::Restart => "restart".to_owned(),
            Proposal::Kick { name, .. } => format!("kick {name} for {KICK_MINUTES} minutes"),
        }
    }

    /// What a campaign stands to lose, once somebody has left the hub.
    fn warning(&self, proposal: &Proposal) -> Option<&'static str> {
        let mut occupied =
            self.worlds.instances().iter().filter(|it| it.parties().next().is_some());
        let has_begun = occupied.any(|it| it.map().map.source != Source::hub());
        let warning = match proposal {
            Proposal::Kick { .. } => return None,
            Proposal::Restart if self.keeps_campaign() => {
                "A restart undoes the level, and takes away what you have found in it"
            }
            Proposal::Restart => "A restart undoes the level, and takes away all that you carry",
            _ if self.keeps_campaign() => {
                "The campaign is saved. It goes on when you vote for its first map in co-op"
            }
            _ => "This takes everybody out of the campaign's level, without what they carry",
        };
        (self.settings.ruleset.is_campaign && has_begun).then_some(warning)
    }

    pub(super) fn cast_ballot(&mut self, peer: PeerId, answer: bool) -> Result<(), &'static str> {
        self.votes.cast(peer, answer)?;
        self.settle_vote();
        Ok(())
    }

    pub(super) fn tend_vote(&mut self) {
        self.settle_vote();
        self.votes.publish(self.connections.people(), self.now, &mut self.outbox);
    }

    fn settle_vote(&mut self) {
        let is_here = |peer| self.connections.key(peer).is_some();
        let Some((poll, has_passed)) = self.votes.close(is_here, self.now) else { return };
        let (wording, (yes, no, needed)) = (self.wording(&poll.proposal), poll.count());
        tracing::info!(motion = wording, yes, no, needed, has_passed, "a vote ended");
        self.outbox.notify_all(&match has_passed {
            true => format!("The vote to {wording} passed"),
            false => format!("The vote to {wording} failed, with {yes} of the {needed} needed"),
        });
        if has_passed && let Err(cause) = self.enact(poll.proposal) {
            tracing::warn!("a vote could not be carried out: {cause}");
            self.outbox.notify_all("The vote could not be carried out");
        }
    }

    fn enact(&mut self, proposal: Proposal) -> Result<(), String> {
        let begun = match proposal {
            Proposal::Map(map) => {
                self.start_round(Some(MapName::Listed(map)), Change::Map, Asker::Voters)
            }
            Proposal::Mode(ruleset) => self.change_mode(ruleset, Asker::Voters),
            Proposal::Restart => self.start_round(None, Change::Nothing, Asker::Voters),
            Proposal::Kick { key, name, .. } => return self.vote_out(key, name),
        };
        begun.map(drop)
    }

    /// While the vote was open they may have been made an administrator, or banned for longer.
    fn vote_out(&mut self, key: Hash, name: String) -> Result<(), String> {
        if self.settings.is_admin(key) {
            return Err(format!("{name} is an administrator"));
        }
        if self.bans.against(Penalty::Ban, key, None).is_none() {
            let until = Some(self.bans.end_after(Duration::from_secs(60 * KICK_MINUTES)));
            let (target, reason) = (Target::Key(key), "kicked by a vote".to_owned());
            self.impose(Ban { penalty: Penalty::Ban, target, name, reason, until }, None)?;
        }
        Ok(())
    }
}

fn stem(file_name: &str) -> &str {
    file_name.strip_suffix(".cub").unwrap_or(file_name)
}
