//! An `ENEMY` fights whom it sees, searches where it last saw or heard somebody, and else idles.

use super::senses::Contact;
use super::{Brain, Thought};
use cub3d_protocol::EntityId;
use cub3d_sim::{Angle, Input, Point, TICKS_PER_SECOND, Tick, Ticks};

const SEARCH_TIME: Ticks = Ticks::from_millis(10_000);

/// The chance in each idle tick of a glance to the other side.
const GLANCE_PERCENT: u32 = 1;
const GLANCE: Angle = Angle::from_degrees(90.0);
const IDLE_TURN: Angle = Angle::from_degrees(120.0 / TICKS_PER_SECOND as f64);

#[derive(Clone, Copy)]
pub enum Mood {
    /// `glance` is from the brain's heading.
    Idle {
        glance: Angle,
    },
    Fighting {
        target: EntityId,
        seen_at: Point,
        since: Tick,
    },
    Searching {
        goal: Point,
        until: Tick,
    },
}

impl Default for Mood {
    fn default() -> Mood {
        Mood::Idle { glance: Angle(0) }
    }
}

impl Thought<'_> {
    pub(super) fn hunt(&mut self, brain: &mut Brain) -> Input {
        brain.mood = self.next_mood(brain);
        let input = match brain.mood {
            Mood::Idle { glance } => return self.idle(brain, glance),
            Mood::Fighting { seen_at, since, .. } => self.fight(brain, seen_at, since),
            Mood::Searching { goal, .. } => {
                self.walk_toward(&mut brain.route, goal).unwrap_or_else(|| {
                    brain.mood = Mood::default();
                    Input::default()
                })
            }
        };
        brain.heading = self.me.body.yaw + input.turn;
        input
    }

    fn next_mood(&self, brain: &Brain) -> Mood {
        let now = self.world.now;
        let search = |goal| Mood::Searching { goal, until: now + SEARCH_TIME };
        match (self.sense(brain), brain.mood) {
            (Some(Contact::Seen(target, seen_at)), Mood::Fighting { since, .. }) => {
                Mood::Fighting { target, seen_at, since }
            }
            (Some(Contact::Seen(target, seen_at)), _) => {
                Mood::Fighting { target, seen_at, since: now }
            }
            (Some(Contact::Heard(noise)), _) => search(noise),
            (None, Mood::Fighting { target, seen_at, .. }) => {
                self.world.things.active(target).map_or(Mood::default(), |_| search(seen_at))
            }
            (None, Mood::Searching { until, .. }) if now >= until => Mood::default(),
            (None, mood) => mood,
        }
    }

    fn idle(&mut self, brain: &mut Brain, glance: Angle) -> Input {
        let turn = brain.heading + glance - self.me.body.yaw;
        if turn == Angle(0) && self.chance(GLANCE_PERCENT) {
            let glance = if glance == GLANCE { Angle(0) - GLANCE } else { GLANCE };
            brain.mood = Mood::Idle { glance };
        }
        // From one side to the other it looks by way of its heading, not over its shoulder.
        let turn = if turn == Angle::WEST { glance } else { turn };
        Input { turn: turn.at_most(IDLE_TURN), ..Input::default() }
    }
}
