//! Routes a campaign into a saved game, and a saved game back into worlds and seats.

use super::Host;
use super::bots::has_a_person;
use crate::commands::{Answer, Asker};
use crate::maps::{HostedMap, MapName};
use crate::outbox::PeerId;
use crate::rotation::Change;
use crate::saves::{Absentee, Campaign, Kept, Member, OpenedSave, Place, SaveRequest, SavedGame};
use crate::settings::Settings;
use crate::worlds::Instance;
use cub3d_cub::Source;
use cub3d_protocol::UserInfo;
use std::sync::Arc;

const MAP_HAS_CHANGED: &str =
    "This map has changed since the save, so it starts afresh. You keep what you carried";

impl Host {
    /// From now on campaigns save themselves, by `poll_save`, and those who leave one get their
    /// things back. No stored game should have this number, or one soon after it.
    pub fn keep_campaigns(&mut self, which: Kept, first_playthrough: u32) {
        self.saves.only =
            (which == Kept::ThisOne).then(|| self.worlds.first_map().map.source.clone());
        self.saves.next_playthrough = Some(first_playthrough);
        self.saves.start_playthrough();
    }

    /// The game as it stands. From now on, it is also where a lone player's death leads.
    pub fn save(&mut self) -> Result<SavedGame, String> {
        if !self.keeps_campaign() {
            return Err(match &self.saves.only {
                _ if !self.settings.ruleset.is_campaign => "only a campaign can be saved".into(),
                Some(map) => format!("only the campaign of {} is kept here", map.file_name()),
                None => "this server keeps no campaign; start it with --save FILE".into(),
            });
        }
        let owner = self.connections.people().find(|peer| self.is_owner(*peer));
        if owner.is_some_and(|owner| self.worlds.of(owner).is_lost()) {
            return Err("you cannot save while you are dead".into());
        }
        self.worlds.instances_mut().iter_mut().for_each(Instance::mark_checkpoint);
        Ok(self.describe_campaign().game)
    }

    /// Has the campaign save itself now, as it must before its host is stopped.
    pub fn autosave(&mut self) {
        self.saves.campaign.is_save_due = false;
        if let Some(OpenedSave { game, .. }) = self.campaign_to_keep() {
            self.saves.requests.push_back(SaveRequest { game, asker: Asker::Nobody });
        }
    }

    pub fn poll_save(&mut self) -> Option<SaveRequest> {
        self.saves.requests.pop_front()
    }

    pub fn save_stored(
        &mut self,
        SaveRequest { asker, .. }: SaveRequest,
        stored: Result<(), String>,
    ) {
        match (asker, stored) {
            (Asker::Console(ticket), stored) => {
                self.outcomes.push_back((ticket, stored.map(|()| "saved the campaign".into())))
            }
            (Asker::Chat(peer), Ok(())) => self.reply(peer, "saved the campaign"),
            (_, Ok(())) => {}
            (_, Err(cause)) => {
                for peer in self.connections.people().collect::<Vec<_>>() {
                    // The cause has the host's paths.
                    let cause = if self.is_owner(peer) { &cause } else { "tell the host" };
                    self.outbox.notify(peer, &format!("The game was not saved: {cause}"));
                }
            }
        }
    }

    /// Goes on from a save, by the rules of `game`, with everybody who is here.
    pub fn load(&mut self, save: OpenedSave, game: &Settings) -> Result<(), String> {
        let change = Change::Game { rules: game.rules(), bots: game.bots };
        self.open_round(Some(save.first.clone()), change)?;
        self.first_map_name = MapName::Listed(save.first.map.source.clone());
        let resumed = self.resume(save);
        self.announce_arrivals();
        resumed
    }

    /// For a host that has just started in the save's first map.
    pub fn resume(&mut self, OpenedSave { game, maps, .. }: OpenedSave) -> Result<(), String> {
        let mut is_whole = Vec::new();
        for (Place { layout, world, .. }, map) in game.places.iter().zip(&maps) {
            let instance = self.worlds.instance_for(map.clone(), &self.settings)?;
            let fits = *layout == map.layout && world.iter().all(|it| instance.load(it));
            if !fits {
                tracing::warn!("{} has changed since the save, and starts afresh", map.name());
            }
            is_whole.push(fits);
        }
        // A save that has come from another machine is for its new owner to play.
        let first_key = game.members.first().map(|it| it.key);
        let heir = self.settings.owner.filter(|key| game.members.iter().all(|it| it.key != *key));
        let front = game.members.first().map(|it| maps[it.place].clone());
        let mut campaign = Campaign::default();
        (campaign.playthrough, campaign.has_begun) = (game.playthrough, true);
        for Member { key, seat, name, place, belongings } in game.members.into_iter().rev() {
            campaign.remember(Absentee {
                key: heir.filter(|_| Some(key) == first_key).unwrap_or(key),
                seat,
                name,
                map: maps[place].map.source.clone(),
                belongings: if is_whole[place] { belongings } else { belongings.moved_on() },
                has_lost_place: !is_whole[place],
            });
        }
        self.saves.campaign = campaign;
        for peer in self.worlds.parties().map(|(peer, _)| peer).collect::<Vec<_>>() {
            let seats: Vec<_> = self.named_seats(peer).collect();
            let map = seats.iter().find_map(|(seat, name)| self.saved_map(peer, *seat, name));
            if let Some(map) = map.or(front.clone()) {
                self.worlds.travel(&[peer], map, &self.settings)?;
            }
            seats.iter().for_each(|(seat, _)| self.return_belongings(peer, *seat));
        }
        Ok(())
    }

    pub(super) fn save_for(&mut self, asker: Asker) -> Result<Answer, String> {
        let game = self.save()?;
        self.saves.requests.push_back(SaveRequest { game, asker });
        Ok(Answer::Begun("saving the campaign".into()))
    }

    pub(super) fn keeps_campaign(&self) -> bool {
        self.saves.next_playthrough.is_some()
            && self.settings.ruleset.is_campaign
            && self.saves.only.iter().all(|map| *map == self.worlds.first_map().map.source)
    }

    /// None while a save would only hide a better one, as in a hub where nothing has happened.
    pub(super) fn campaign_to_keep(&mut self) -> Option<OpenedSave> {
        self.note_beginning();
        (self.keeps_campaign() && self.saves.campaign.has_begun).then(|| self.describe_campaign())
    }

    fn note_beginning(&mut self) {
        let first = &self.worlds.first_map().map.source;
        self.saves.campaign.has_begun |= self.saves.only.is_some();
        self.saves.campaign.has_begun |= self.worlds.instances().iter().any(|instance| {
            let HostedMap { map, .. } = &**instance.map();
            // The hub has a secret, but it is also what the title screen stands in.
            let is_a_level =
                map.source != *first || (*first != Source::hub() && instance.has_something_to_do());
            is_a_level && !map.level.is_arena && instance.parties().any(|(_, it)| !it.is_bot())
        });
    }

    /// Another map or mode has taken the place of the campaign that was `left`, if there was one.
    pub(super) fn change_campaign(&mut self, left: Option<OpenedSave>, change: Change) {
        let request = |it: &OpenedSave| SaveRequest { game: it.game.clone(), asker: Asker::Nobody };
        self.saves.requests.extend(left.as_ref().map(request));
        self.saves.campaign = Campaign::default();
        self.saves.start_playthrough();
        let (first, is_kept) = (self.worlds.first_map().clone(), self.keeps_campaign());
        let is_here = |it: &OpenedSave| it.first.map.source == first.map.source;
        if matches!(change, Change::Game { .. }) {
            self.saves.shelved = None;
        } else if let Some(same) = left.clone().filter(|it| is_kept && is_here(it)) {
            // To ask for a campaign's first map is to go back there, and not to lose everything.
            let everyone: Vec<_> = self.worlds.parties().map(|(peer, _)| peer).collect();
            _ = self
                .resume(same)
                .and_then(|()| self.worlds.travel(&everyone, first, &self.settings));
        } else if let Some(shelved) = self.saves.shelved.take_if(|it| is_kept && is_here(it)) {
            self.outbox.notify_all("The campaign goes on where it was left");
            _ = self.resume(shelved);
        } else {
            self.saves.shelved = self.saves.shelved.take().or(left);
        }
    }

    /// A new party starts where it left the campaign.
    pub(super) fn go_to_saved_map(&mut self, peer: PeerId, seats: &[UserInfo]) {
        if let Some(map) = seats.iter().find_map(|it| self.saved_map(peer, it.seat, &it.name)) {
            _ = self.worlds.travel(&[peer], map, &self.settings);
        }
    }

    /// For a seat that has yet to have a body.
    pub(super) fn return_belongings(&mut self, peer: PeerId, seat: u8) {
        let Some((party, player)) = self.worlds.party(peer).zip(self.player_in(peer, seat)) else {
            return;
        };
        let name = &self.roster.profile(player).name;
        let Some(absentee) = self.saves.campaign.welcome(party.key(), seat, name) else { return };
        let (instance, belongings) = (self.worlds.of(peer), absentee.belongings);
        let is_there = instance.map().map.source == absentee.map;
        instance.restore_seat(
            peer,
            seat,
            if is_there { belongings } else { belongings.moved_on() },
        );
        if is_there && absentee.has_lost_place {
            self.outbox.notify(peer, MAP_HAS_CHANGED);
        }
    }

    /// Call before a seat, or with none a whole party, is taken out of its world.
    pub(super) fn keep_belongings(&mut self, peer: PeerId, only: Option<u8>) {
        let Some(party) = self.worlds.party(peer).filter(|it| !it.is_bot()) else { return };
        let (key, true) = (party.key(), self.keeps_campaign()) else { return };
        self.note_beginning();
        let seats = self.named_seats(peer).filter(|(seat, _)| only.is_none_or(|it| it == *seat));
        let (seats, instance) = (seats.collect::<Vec<_>>(), self.worlds.of(peer));
        if instance.is_lost() {
            instance.return_to_checkpoint(&self.roster);
        } else if only.is_none() && !has_a_person(instance, Some(peer)) {
            instance.mark_checkpoint();
        }
        for (seat, name) in seats {
            let (map, has_lost_place) = (instance.map().map.source.clone(), false);
            let belongings = instance.saved_seat(peer, seat).unwrap_or_default();
            self.saves.campaign.remember(Absentee {
                key,
                seat,
                name,
                map,
                belongings,
                has_lost_place,
            });
        }
        self.saves.campaign.is_save_due = true;
    }

    /// Those who are away keep up with the last to ride on, unless that leads out of the campaign.
    pub(super) fn note_ride(&mut self, rider: PeerId, from: &Source) {
        let to = self.worlds.of(rider).map().clone();
        if !self.worlds.showing(from).is_some_and(|it| has_a_person(it, None))
            && !self.worlds.party(rider).is_some_and(|it| it.is_bot())
            && !to.level.is_arena
            && to.map.source != self.worlds.first_map().map.source
        {
            self.saves.campaign.move_on(from, &to.map.source);
        }
        self.saves.campaign.is_save_due = true;
    }

    /// The owner's autosave stays as it was, so that a slip loses no level.
    pub(super) fn return_to_first_map(&mut self, peer: PeerId) -> Result<(), &'static str> {
        let left = self.campaign_to_keep().filter(|_| self.is_owner(peer));
        self.go_to(peer, self.worlds.first_map().clone())?;
        if let Some(OpenedSave { game, .. }) = left {
            self.saves.requests.push_back(SaveRequest { game, asker: Asker::Nobody });
            self.saves.start_playthrough();
        }
        Ok(())
    }

    pub(super) fn pass_checkpoint(&mut self, place: usize) {
        self.worlds.instances_mut()[place].mark_checkpoint();
        self.saves.campaign.is_save_due = true;
    }

    /// Nobody may come back to a place that now lies behind a locked door.
    pub(super) fn restart_level(&mut self, map: &Source) {
        self.saves.campaign.move_on(map, map);
        let mut instances = self.worlds.instances_mut().iter_mut();
        if let Some(instance) = instances.find(|it| it.map().map.source == *map) {
            instance.restart_level(&self.roster);
        }
    }

    fn named_seats(&self, peer: PeerId) -> impl Iterator<Item = (u8, String)> {
        let seated = self.worlds.party(peer).map(|it| it.seated()).unwrap_or_default();
        (0..)
            .zip(seated)
            .filter_map(|(seat, it)| Some((seat, self.roster.profile(it?).name.clone())))
    }

    fn saved_map(&self, peer: PeerId, seat: u8, name: &str) -> Option<Arc<HostedMap>> {
        let map = self.saves.campaign.map_of(self.worlds.party(peer)?.key(), seat, name)?;
        Some(self.worlds.showing(map)?.map().clone())
    }

    fn describe_campaign(&self) -> OpenedSave {
        let (first, campaign) = (self.worlds.first_map().clone(), &self.saves.campaign);
        let (mut worlds, mut members) = (Vec::<(Arc<HostedMap>, _)>::new(), Vec::new());
        for instance in self.worlds.instances() {
            let (place, before) = (worlds.len(), members.len());
            for (peer, party) in instance.parties().filter(|(_, party)| !party.is_bot()) {
                members.extend(self.named_seats(peer).map(|(seat, name)| {
                    let belongings = instance.saved_seat(peer, seat).unwrap_or_default();
                    Member { key: party.key(), seat, name, place, belongings }
                }));
            }
            if members.len() > before || campaign.is_waited_in(&instance.map().map.source) {
                worlds.push((instance.map().clone(), instance.saved_world()));
            }
        }
        for Absentee { key, seat, name, map, belongings, .. } in campaign.away().rev() {
            let place_of = |map: &Source| worlds.iter().position(|(it, _)| it.map.source == *map);
            // Their world may have failed, or been closed to make room.
            let (place, belongings) = match place_of(map) {
                Some(place) => (Some(place), belongings.clone()),
                None => (place_of(&first.map.source), belongings.clone().moved_on()),
            };
            let place = place.unwrap_or_else(|| {
                worlds.push((first.clone(), None));
                worlds.len() - 1
            });
            members.push(Member { key: *key, seat: *seat, name: name.clone(), place, belongings });
        }
        members.sort_by_key(|it| Some(it.key) != self.settings.owner);
        OpenedSave::new(campaign.playthrough, &self.settings, first, worlds, members)
    }
}
