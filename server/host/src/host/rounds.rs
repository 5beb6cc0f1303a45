//! Routes the end of one round and the start of the next, whoever asks for it.

use super::Host;
use super::bots::has_a_person;
use crate::commands::{Answer, Asker};
use crate::maps::{self, HostedMap, MapName, default_map};
use crate::results::{BestScores, RoundResult};
use crate::rotation::{Change, RotationEntry};
use crate::settings::{Settings, VoteKind};
use crate::votes::Candidate;
use crate::worlds::Instance;
use cub3d_cub::Source;
use cub3d_protocol::limits::MAX_NEXT_MAPS;
use cub3d_protocol::{Best, Goal, Objective, Summary};
use cub3d_world::Ruleset;
use std::sync::Arc;

const NOT_CHANGED: &str = "The map was not changed";

impl Host {
    /// Changes to the map, mode, difficulty, limits and bots that the owner's menu has chosen,
    /// and keeps the guests. If the map fails, nothing changes, and the owner is told why.
    pub fn start_game(&mut self, map: MapName, game: &Settings) {
        let owner = self.connections.people().find(|peer| self.is_owner(*peer));
        let change = Change::Game { rules: game.rules(), bots: game.bots };
        let asker = owner.map_or(Asker::Nobody, Asker::Menu);
        self.maps.request_round(map, game.ruleset.goal, change, asker);
    }

    /// The round that has just been played to its end.
    pub fn poll_result(&mut self) -> Option<RoundResult> {
        self.result.take()
    }

    /// Call it before anybody joins.
    pub fn set_best_scores(&mut self, stored: BestScores) {
        self.best_scores = stored;
        self.clear_scores();
    }

    /// What is new, to be merged with those that are stored.
    pub fn poll_best_scores(&mut self) -> Option<BestScores> {
        self.new_best_scores.take()
    }

    fn note_best(&mut self, news: &BestScores) {
        self.best_scores.merge(news);
        self.new_best_scores.get_or_insert_default().merge(news);
    }

    /// Returns the best before this run. A map with no par, such as the hub, is no race.
    pub(super) fn note_run(&mut self, map: &Source, run: &Summary, counts: bool) -> Option<Best> {
        let (difficulty, map) = (self.settings.difficulty.to_string(), map.to_string());
        let earlier =
            self.best_scores.campaign.get(&difficulty).and_then(|it| it.get(&map)).copied();
        if counts && run.par_seconds.is_some() {
            let campaign = [(difficulty, [(map, Best::of(run))].into())].into();
            self.note_best(&BestScores { campaign, ..BestScores::default() });
        }
        earlier
    }

    /// The result of a round stays up until the next map has loaded.
    pub(super) fn run_clock(&mut self) {
        if self.roster.count() == 0 {
            return if self.referee.is_over() { self.restart_round() } else { self.clear_scores() };
        }
        let is_next_due = self.referee.tick(&self.roster);
        if self.referee.is_over() && self.offer.is_empty() {
            self.show_result();
        }
        // A map that somebody has asked for comes before the rotation's.
        if is_next_due
            && !self.maps.awaits_a_round()
            && let Some(next) = self.offer.winner()
            && self.start_candidate(next, Asker::Nobody).is_err()
        {
            self.restart_round();
        }
    }

    fn show_result(&mut self) {
        self.result = Some(RoundResult {
            map: self.worlds.first_map().name().to_owned(),
            mode: self.settings.ruleset.mode(),
            seconds: self.referee.seconds_played(),
            round: self.referee.round(),
            players: self.roster.players().map(|(id, it, tally)| (id, it.clone(), tally)).collect(),
        });
        let choices = if self.settings.allows(VoteKind::Map) { MAX_NEXT_MAPS } else { 1 };
        self.offer.set(self.candidates().into_iter().take(choices).collect());
    }

    /// The rotation, from its next entry on. With none, this map and then the arenas.
    fn candidates(&self) -> Vec<Candidate> {
        let entries = &self.settings.rotation;
        let candidate = |place, entry: RotationEntry| {
            let mode = self.rotation.after(Change::Entry(entry.rules), None, entries).ruleset();
            Candidate { entry, place, mode: mode.title }
        };
        if !entries.is_empty() {
            let coming = self.rotation.coming(entries);
            return coming.map(|(place, entry)| candidate(Some(place), entry.clone())).collect();
        }
        let this = &self.worlds.first_map().map.source;
        let arenas = maps::arenas(self.settings.ruleset.goal).filter(|arena| {
            arena.file_name() != this.file_name() && !self.settings.ruleset.is_campaign
        });
        [this.clone()].into_iter().chain(arenas).map(|map| candidate(None, map.into())).collect()
    }

    pub(super) fn skip_to_next_map(&mut self, asker: Asker) -> Result<Answer, String> {
        let next = self.candidates().into_iter().find(|it| it.place.is_some());
        self.start_candidate(next.ok_or("there is no rotation; \"map\" names a map")?, asker)
    }

    fn start_candidate(&mut self, next: Candidate, asker: Asker) -> Result<Answer, String> {
        next.place.into_iter().for_each(|place| self.rotation.pass(place));
        let RotationEntry { map, rules } = next.entry;
        let other = Some(map).filter(|map| *map != self.worlds.first_map().map.source);
        self.start_round(other.map(MapName::Listed), Change::Entry(rules), asker)
    }

    pub(super) fn change_mode(&mut self, ruleset: Ruleset, asker: Asker) -> Result<Answer, String> {
        self.start_round(self.map_for(&ruleset, asker), Change::Mode(ruleset), asker)
    }

    /// Another map, if this one is no place for the mode: a match leaves the hub, and those who
    /// vote for a campaign want more of it than an arena.
    pub(super) fn map_for(&self, ruleset: &Ruleset, asker: Asker) -> Option<MapName> {
        let this = &self.worlds.first_map().map.source;
        let is_misplaced = match ruleset.is_campaign {
            true => {
                asker == Asker::Voters && maps::arenas(ruleset.goal).any(|arena| arena == *this)
            }
            false => *this == Source::hub(),
        };
        is_misplaced.then(|| MapName::Listed(default_map(ruleset)))
    }

    /// With no map named the first map stays, though for another goal it has to be loaded again.
    pub(super) fn start_round(
        &mut self,
        map: Option<MapName>,
        change: Change,
        asker: Asker,
    ) -> Result<Answer, String> {
        let listed = if let Some(MapName::Listed(map)) = &map { Some(map) } else { None };
        let goal = self.rotation.after(change, listed, &self.settings.rotation).ruleset().goal;
        if map.is_none() && goal == self.settings.ruleset.goal {
            return self.open_round(None, change).map(Answer::Done);
        }
        let map = map.unwrap_or(self.first_map_name.clone());
        let name = match &map {
            MapName::Typed(name) => name.clone(),
            MapName::Listed(map) => map.file_name(),
            MapName::Exit(_) => self.worlds.first_map().name().to_owned(),
        };
        self.maps.request_round(map, goal, change, asker);
        Ok(Answer::Begun(format!("loading {name}")))
    }

    /// `map` is what came of loading `name` for `goal`.
    pub(super) fn change_map(
        &mut self,
        (name, goal): (MapName, Goal),
        map: Result<Arc<HostedMap>, String>,
        change: Change,
        asker: Asker,
    ) {
        self.maps.finish_round();
        let source = map.as_ref().ok().map(|map| map.map.source.clone());
        let needed =
            self.rotation.after(change, source.as_ref(), &self.settings.rotation).ruleset();
        let name = match (name, source) {
            (MapName::Typed(_), Some(source)) => MapName::Listed(source),
            (name, _) => name,
        };
        // A typed name may turn out to be in the rotation, or the mode may have changed meanwhile.
        if map.is_ok() && needed.goal != goal {
            return self.maps.request_round(name, needed.goal, change, asker);
        }
        let outcome = map.and_then(|map| self.open_round(Some(map), change));
        match &outcome {
            Ok(_) => self.first_map_name = name,
            Err(cause) => tracing::warn!("{NOT_CHANGED}: {cause}"),
        }
        if outcome.is_err() && self.referee.is_over() {
            self.restart_round();
        }
        match (asker, outcome) {
            (Asker::Console(ticket), outcome) => self.outcomes.push_back((ticket, outcome)),
            (Asker::Chat(peer), Ok(reply)) => self.reply(peer, &reply),
            (Asker::Chat(peer) | Asker::Menu(peer), Err(cause)) => {
                self.tell_failure(peer, NOT_CHANGED, &cause)
            }
            (Asker::Voters, Err(cause)) => {
                let people: Vec<_> = self.connections.people().collect();
                people.into_iter().for_each(|peer| self.tell_failure(peer, NOT_CHANGED, &cause));
            }
            _ => {}
        }
    }

    /// Every new round that has other rules or another map starts here. An error changes nothing.
    pub(super) fn open_round(
        &mut self,
        map: Option<Arc<HostedMap>>,
        change: Change,
    ) -> Result<String, String> {
        let source = map.as_ref().map(|map| &map.map.source);
        let rotation = self.rotation.after(change, source, &self.settings.rotation);
        let mut settings = self.settings.clone().with_rules(rotation.rules());
        if let Change::Game { bots, .. } = change {
            settings.bots = bots;
        }
        let (mode, is_chosen) = (settings.ruleset.name, matches!(change, Change::Mode(_)));
        let keeps_worlds =
            map.is_none() && !is_chosen && rotation.rules().builds_as(self.settings.rules());
        if keeps_worlds {
            (self.settings, self.rotation) = (settings, rotation);
            self.restart_round();
            return Ok("restarted the round".to_owned());
        }
        let map = map.unwrap_or(self.worlds.first_map().clone());
        let left = self.campaign_to_keep();
        self.worlds.start_over(map.clone(), &settings)?;
        (self.settings, self.rotation) = (settings, rotation);
        self.roster.regroup(self.settings.ruleset.sides);
        self.clear_scores();
        self.change_campaign(left, change);
        tracing::info!(map = map.name(), mode, "changed the map");
        Ok(match is_chosen {
            true => format!("the mode is now {mode}, on {}", map.name()),
            false => format!("the map is now {}, in {mode}", map.name()),
        })
    }

    /// In a campaign that is kept, only the levels that people are in start again.
    pub(super) fn restart_round(&mut self) {
        if self.keeps_campaign() {
            let played = self.worlds.instances().iter().filter(|it| has_a_person(it, None));
            let maps: Vec<_> = played.map(|it| it.map().map.source.clone()).collect();
            maps.iter().for_each(|map| self.restart_level(map));
        } else {
            self.worlds.instances_mut().iter_mut().for_each(Instance::restart_round);
        }
        self.clear_scores();
    }

    pub(super) fn clear_scores(&mut self) {
        self.roster.clear_scores();
        self.offer.set(Vec::new());
        let best = (self.settings.ruleset.goal == Goal::Waves).then(|| {
            self.best_scores.survival.get(&self.worlds.first_map().map.source.to_string())
        });
        self.referee.start_round(&self.settings, best.flatten().copied().unwrap_or(0));
    }

    /// Keeps the round up with a world. A best score is one that people made, with no cheat.
    pub(super) fn follow_objective(&mut self, place: usize) {
        let instance = &mut self.worlds.instances_mut()[place];
        let Some(objective) = instance.with_world(|world| world.objective()) else { return };
        let earlier = self.referee.round().objective;
        self.referee.set_objective(objective);
        let Objective::Wave(wave) = objective else { return };
        let has_scored = !matches!(earlier, Objective::Wave(it) if it.score == wave.score);
        if has_scored
            && !self.referee.is_over()
            && self.connections.people().next().is_some()
            && instance.with_world(|world| world.has_cheats()) == Some(false)
        {
            let map = instance.map().map.source.to_string();
            if wave.score > self.best_scores.survival.get(&map).copied().unwrap_or(0) {
                let survival = [(map, wave.score)].into();
                self.note_best(&BestScores { survival, ..BestScores::default() });
            }
        }
    }
}
