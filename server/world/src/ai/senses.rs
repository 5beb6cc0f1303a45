//! What an enemy knows of players. Unless it is one of a wave, it knows nothing of one that it
//! neither sees nor hears, and is not called to.

use super::Thought;
use crate::state::{Character, Memory, Mood};
use cub3d_protocol::EntityId;
use cub3d_protocol::level::Stance;
use cub3d_sim::{Angle, Fixed, Point, Tick, Ticks};

const VIEW_CONE: Angle = Angle::from_degrees(120.0);
/// One that lies in wait sees all round for at least this far.
const AMBUSH_SIGHT: Fixed = Fixed::from_cells(6.0);

/// How far sounds carry, through walls too.
const SPRINT_EARSHOT: Fixed = Fixed::from_cells(5.0);
const ITEM_EARSHOT: Fixed = Fixed::from_cells(10.0);

/// How often an enemy that has nobody in sight looks for somebody.
pub const LOOK_INTERVAL: Ticks = Ticks::from_millis(100);

pub enum Contact {
    Seen(EntityId, Point),
    Heard(Point),
}

impl Thought<'_> {
    pub(super) fn sense(&self, memory: &Memory) -> Option<Contact> {
        let (things, now) = (&self.world.state.things, self.world.state.now);
        let locate = |id| Some(self.turn_to(id, things.active(id)?.body.position));
        let attacker =
            memory.grudge.filter(|(_, until)| now < *until).and_then(|(id, _)| locate(id));
        if let Some(Contact::Seen(..)) = attacker {
            return attacker;
        }
        if let Mood::Fighting { target, .. } = memory.mood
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
                if !is_heard && !self.has_in_view(at) {
                    return None;
                }
                let contact = self.turn_to(things.id(index), at);
                let is_unseen = matches!(contact, Contact::Heard(_));
                (is_heard || !is_unseen).then(|| ((is_unseen, self.distance_to(at)), contact))
            })
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, contact)| contact)
    }

    fn has_in_view(&self, at: Point) -> bool {
        let (is_ambush, sight) = (self.temper.stance == Stance::Ambush, self.temper.sight);
        let is_ahead = || self.face(at).turn.at_most(Angle::SOUTH) == self.face(at).turn;
        self.me.body.has_in_cone(VIEW_CONE, at)
            || (is_ambush && self.distance_to(at) <= sight.max(AMBUSH_SIGHT))
            || (self.distance_to(at) < sight && is_ahead())
    }

    /// What it would make of a player by looking that way.
    fn turn_to(&self, player: EntityId, at: Point) -> Contact {
        match self.world.terrain(self.world.state.now).has_line_of_sight(self.me.body.position, at)
        {
            true => Contact::Seen(player, at),
            false => Contact::Heard(at),
        }
    }

    fn hears(&self, character: &Character) -> bool {
        let carries = |made: Option<Tick>, earshot| {
            made.is_some_and(|made| self.world.state.now - made < LOOK_INTERVAL)
                && self.distance_to(character.body.position) <= earshot
        };
        character.player().filter(|_| self.temper.stance != Stance::Ambush).is_some_and(|player| {
            carries(player.last_sprint, SPRINT_EARSHOT) || carries(player.last_use, ITEM_EARSHOT)
        })
    }
}
