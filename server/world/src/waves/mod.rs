//! Waves of monsters and the breaks between them, until nobody stands.

mod arrivals;
mod muster;
mod supplies;

use crate::state::{Contest, Driver, Index, Mood, Phase, Waves};
use crate::{Outcome, World};
use cub3d_protocol::{PlayerId, Wave};
use cub3d_sim::{TICKS_PER_SECOND, Tick, Ticks};

const BREAK: Ticks = Ticks::from_millis(12_000);
/// After this long with no kill, the next wave comes on top of this one, and with no break.
const PATIENCE: Ticks = Ticks::from_millis(45_000);
/// A monster that has found nobody for this long is withdrawn, and arrives anew.
const LOST_AFTER: Ticks = Ticks::from_millis(20_000);
const CORPSE_TIME: Ticks = Ticks::from_millis(10_000);
/// Each wave hits harder than the last by this share of the first's damage.
const FURY_PERCENT: u32 = 15;
/// A wave that is cleared gives this, times its number.
const WAVE_POINTS: u32 = 100;
/// A kill gives a point for this much of the monster's health.
const HEALTH_IN_A_POINT: u32 = 5;

impl Waves {
    pub fn standing(&self, now: Tick) -> Wave {
        let wait = match self.phase {
            Phase::Waiting => Some(BREAK),
            Phase::Break { until } => Some(until - now),
            Phase::Fight { .. } | Phase::Overrun => None,
        };
        Wave {
            number: self.number.max(1),
            monsters_left: (self.to_come.len() + self.raiders.len()) as u32,
            starts_in_seconds: wait.map(|wait| wait.0.div_ceil(TICKS_PER_SECOND)),
            score: self.score,
        }
    }
}

impl World {
    pub(crate) fn run_waves(&mut self) {
        let (Contest::Waves(waves), Some(kit)) = (&mut self.state.contest, self.level.waves) else {
            return;
        };
        let (mut waves, now) = (std::mem::take(waves), self.state.now);
        while let Some((_, corpse)) = waves.corpses.pop_front_if(|(due, _)| *due <= now) {
            self.state.things.remove(corpse);
        }
        let players = self.present_players().count() as u32;
        let is_cleared = waves.raiders.is_empty() && waves.to_come.is_empty();
        match waves.phase {
            _ if players == 0 => {}
            Phase::Break { until } if now < until => {}
            Phase::Break { .. } => {
                self.raise_the_dead();
                muster::call_up(&mut waves, kit, players, &mut self.state.random);
                waves.phase = Phase::Fight { since: now };
            }
            Phase::Fight { .. } if !self.present_players().any(|it| it.is_alive()) => {
                waves.phase = Phase::Overrun;
                self.outcomes.push(Outcome::Overrun);
            }
            Phase::Waiting | Phase::Fight { .. } if is_cleared => {
                waves.score = waves.score.saturating_add(WAVE_POINTS * waves.number);
                (waves.number, waves.phase) =
                    (waves.number + 1, Phase::Break { until: now + BREAK });
                self.raise_the_dead();
                self.resupply(&mut waves, kit, players);
            }
            Phase::Fight { since } if now - since >= PATIENCE => {
                (waves.number, waves.phase) = (waves.number + 1, Phase::Fight { since: now });
                muster::call_up(&mut waves, kit, players, &mut self.state.random);
            }
            Phase::Fight { .. } => {
                self.withdraw_the_lost(&mut waves);
                self.send_in(&mut waves, players);
            }
            Phase::Waiting | Phase::Overrun => {}
        }
        self.state.contest = Contest::Waves(waves);
    }

    /// Whether the dead must wait for a team-mate, or for the break.
    pub(crate) fn is_besieged(&self) -> bool {
        self.waves().is_some_and(|it| matches!(it.phase, Phase::Fight { .. } | Phase::Overrun))
    }

    /// What the wave adds to the damage that monsters do.
    pub(crate) fn fury_percent(&self) -> u32 {
        self.waves().map_or(0, |waves| FURY_PERCENT * waves.number.saturating_sub(1))
    }

    /// Call this for each character that dies.
    pub(crate) fn count_raider(&mut self, victim: Index, killer: Option<PlayerId>) {
        let points = self.level.kind(self.character(victim).kind).max_health / HEALTH_IN_A_POINT;
        let Contest::Waves(waves) = &mut self.state.contest else { return };
        let Some(place) = waves.raiders.iter().position(|it| it.index == victim) else { return };
        waves.raiders.remove(place);
        waves.corpses.push_back((self.state.now + CORPSE_TIME, victim));
        if let Phase::Fight { since } = &mut waves.phase {
            (*since, waves.score) = (self.state.now, waves.score.saturating_add(points));
            killer.into_iter().for_each(|killer| self.add_score(killer, points.into()));
        }
    }

    fn waves(&self) -> Option<&Waves> {
        if let Contest::Waves(waves) = &self.state.contest { Some(waves) } else { None }
    }

    fn raise_the_dead(&mut self) {
        let players = self.state.players.values().copied();
        let dead: Vec<Index> = players.filter(|it| !self.character(*it).is_alive()).collect();
        dead.into_iter().for_each(|index| self.respawn(index));
    }

    fn withdraw_the_lost(&mut self, waves: &mut Waves) {
        let now = self.state.now;
        waves.raiders.retain_mut(|raider| {
            let it = self.character(raider.index);
            if matches!(&it.driver, Driver::Monster(it) if matches!(it.mood, Mood::Fighting { .. }))
            {
                raider.last_fought = now;
            }
            if now - raider.last_fought < LOST_AFTER || self.is_in_sight(it.body.position) {
                return true;
            }
            waves.to_come.push_front(it.kind);
            self.state.awake.remove(&raider.index);
            self.state.things.remove(raider.index);
            false
        });
    }
}
