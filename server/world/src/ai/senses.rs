//! What an enemy knows of players. It knows nothing of one that it neither sees nor hears.

use super::enemy::Mood;
use super::{Brain, Thought};
use crate::character::Character;
use cub3d_protocol::EntityId;
use cub3d_sim::{Angle, Fixed, Point, Tick, Ticks};

const VIEW_CONE: Angle = Angle::from_degrees(120.0);

/// How far sounds carry, through walls too.
const SPRINT_EARSHOT: Fixed = Fixed::from_cells(5.0);
const ITEM_EARSHOT: Fixed = Fixed::from_cells(10.0);

/// How often an enemy that has nobody in sight looks for somebody.
const LOOK_INTERVAL: Ticks = Ticks::from_millis(100);

pub enum Contact {
    Seen(EntityId, Point),
    Heard(Point),
}

impl Thought<'_> {
    pub(super) fn sense(&self, brain: &Brain) -> Option<Contact> {
        let (things, now) = (&self.world.things, self.world.now);
        let locate = |id| Some(self.turn_to(id, things.active(id)?.body.position));
        let attacker =
            brain.grudge.filter(|(_, until)| now < *until).and_then(|(id, _)| locate(id));
        if let Some(Contact::Seen(..)) = attacker {
            return attacker;
        }
        if let Mood::Fighting { target, .. } = brain.mood
            && let Some(seen @ Contact::Seen(..)) = locate(target)
        {
            return Some(seen);
        }
        if attacker.is_some() || !self.world.is_turn_of(self.index, LOOK_INTERVAL) {
            return attacker;
        }
        self.players_near()
            .filter_map(|(index, player)| {
                let (at, is_heard) = (player.body.position, self.hears(player));
                if !is_heard && !self.me.body.has_in_cone(VIEW_CONE, at) {
                    return None;
                }
                let contact = self.turn_to(things.id(index), at);
                let is_unseen = matches!(contact, Contact::Heard(_));
                (is_heard || !is_unseen).then(|| ((is_unseen, self.distance_to(at)), contact))
            })
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, contact)| contact)
    }

    /// What it would make of a player by looking that way.
    fn turn_to(&self, player: EntityId, at: Point) -> Contact {
        match self.world.terrain(self.world.now).has_line_of_sight(self.me.body.position, at) {
            true => Contact::Seen(player, at),
            false => Contact::Heard(at),
        }
    }

    fn hears(&self, character: &Character) -> bool {
        let carries = |made: Option<Tick>, earshot| {
            made.is_some_and(|made| self.world.now - made < LOOK_INTERVAL)
                && self.distance_to(character.body.position) <= earshot
        };
        character.player().is_some_and(|player| {
            carries(player.last_sprint, SPRINT_EARSHOT) || carries(player.last_use, ITEM_EARSHOT)
        })
    }
}
