//! A body with health and hands, whoever drives it.

use super::Carried;
use cub3d_protocol::level::{self, KindId, Level, Placement};
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_protocol::{Activity, EntityId, Figure, PlayerId};
use cub3d_sim::{Angle, Body, Cell, Drift, Hands, ItemId, Noise, Point, Tick, Ticks, is_default};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// How long a hit shows, and how long until the same attacker can land another.
pub const HIT_DELAY: Ticks = Ticks::from_millis(100);

pub const MAX_ARMOR: u32 = 200;
const MAX_SCORE: i64 = 99_999;

/// The walking pose outlasts a step, so that a late input does not make it flicker.
const STRIDE: Ticks = Ticks::from_millis(100);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    pub kind: KindId,
    pub driver: Driver,
    pub body: Body,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: Drift,
    pub hands: Hands,
    pub health: u32,
    pub armor: u32,
    /// When it last came to life or died.
    pub since: Tick,
    /// The last move was blocked.
    pub blocked: bool,
    /// Who has shot it lately and when, oldest first.
    pub hits: Vec<(EntityId, Tick, u32)>,
    /// How many inputs it has acted on. Each of `hits` has its attacker's count.
    pub inputs: u32,
    /// The item that it shows in use, and until when.
    pub using: Option<(ItemId, Tick)>,
    /// Nothing hurts it before then.
    pub protected_until: Tick,
    pub last_hurt: Option<Tick>,
    pub noise: Noise,
    walking_until: Tick,
    /// Each tick of the last `MAX_REWIND` in which it moved, and where from.
    trail: VecDeque<(Tick, Point)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    Player(PlayerState),
    Monster(Memory),
}

/// What a player keeps from one life to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerState {
    pub id: PlayerId,
    pub team: Option<u8>,
    pub absent: bool,
    pub is_bot: bool,
    pub keeps_weapon: bool,
    /// What it came into an arena with, and will leave with.
    pub brought: Option<Carried>,
    pub score: u32,
    pub invincible: bool,
    pub ghost: bool,
    pub cheated: bool,
    pub last_sprint: Option<Tick>,
    pub last_use: Option<Tick>,
    /// What it let go of and has not yet stepped away from.
    pub underfoot: Vec<EntityId>,
}

impl PlayerState {
    pub fn new(id: PlayerId, team: Option<u8>) -> PlayerState {
        PlayerState {
            id,
            team,
            absent: false,
            is_bot: false,
            keeps_weapon: false,
            brought: None,
            score: 0,
            invincible: false,
            ghost: false,
            cheated: false,
            last_sprint: None,
            last_use: None,
            underfoot: Vec::new(),
        }
    }

    pub fn add_score(&mut self, points: i64) {
        self.score = i64::from(self.score).saturating_add(points).clamp(0, MAX_SCORE) as u32;
    }
}

impl Character {
    pub fn new(level: &Level, at: Placement, driver: Driver, now: Tick) -> Character {
        let traits = traits(level, at.kind);
        let mut hands = Hands { slots: traits.inventory, ammo: traits.ammo, ..Hands::default() };
        // `AMMO` is for the usual stock. A weapon that takes another comes as if it were found.
        let items = traits.inventory.iter().filter_map(|id| level.items.get(usize::from((*id)?.0)));
        for item in items.filter(|item| item.handling.stock > 0) {
            level.add_ammo(&mut hands, item.handling.stock, item.rounds_when_found().into());
        }
        Character {
            kind: at.kind,
            driver,
            body: Body { position: at.cell.centre(), yaw: at.yaw },
            drift: Drift::default(),
            hands,
            health: level.kind(at.kind).max_health,
            armor: 0,
            since: now,
            blocked: false,
            hits: Vec::new(),
            inputs: 0,
            using: None,
            protected_until: now,
            last_hurt: None,
            noise: Noise::default(),
            walking_until: now,
            trail: VecDeque::new(),
        }
    }

    pub fn monster(level: &Level, at: Placement, now: Tick) -> Character {
        Character::new(level, at, Driver::Monster(Memory::facing(at.yaw)), now)
    }

    pub fn player(&self) -> Option<&PlayerState> {
        match &self.driver {
            Driver::Player(player) => Some(player),
            Driver::Monster(_) => None,
        }
    }

    pub fn player_mut(&mut self) -> Option<&mut PlayerState> {
        match &mut self.driver {
            Driver::Player(player) => Some(player),
            Driver::Monster(_) => None,
        }
    }

    pub fn player_id(&self) -> Option<PlayerId> {
        self.player().map(|player| player.id)
    }

    pub fn team(&self) -> Option<u8> {
        self.player()?.team
    }

    pub fn is_team_mate_of(&self, other: &Character) -> bool {
        self.team().is_some() && self.team() == other.team()
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn is_absent(&self) -> bool {
        self.player().is_some_and(|player| player.absent)
    }

    pub fn is_active(&self) -> bool {
        self.is_alive() && !self.is_absent()
    }

    pub fn is_ghost(&self) -> bool {
        self.player().is_some_and(|player| player.ghost)
    }

    pub fn is_invincible(&self) -> bool {
        self.player().is_some_and(|player| player.invincible)
    }

    pub fn is_protected(&self, now: Tick) -> bool {
        now < self.protected_until
    }

    pub fn was_hurt_within(&self, span: Ticks, now: Tick) -> bool {
        self.last_hurt.is_some_and(|hurt| now - hurt < span)
    }

    pub fn heal(&mut self, level: &Level, amount: u32) {
        self.health = self.health.saturating_add(amount).min(level.kind(self.kind).max_health);
    }

    /// Leaves a player with no score, cheats or life, ready for a fresh start.
    pub fn forget_progress(&mut self) {
        self.health = 0;
        if let Some(player) = self.player_mut() {
            let PlayerState { id, team, absent, is_bot, keeps_weapon, .. } = *player;
            let (brought, fresh) = (player.brought.take(), PlayerState::new(id, team));
            *player = PlayerState { absent, is_bot, keeps_weapon, brought, ..fresh };
        }
    }

    pub fn walk_to(&mut self, body: Body, now: Tick) {
        self.walking_until = now;
        if body.position != self.body.position {
            self.walking_until = now + STRIDE;
            while self.trail.pop_front_if(|(tick, _)| now - *tick > MAX_REWIND).is_some() {}
            self.trail.push_back((now, self.body.position));
        }
        self.body = body;
    }

    pub fn jump_to(&mut self, body: Body) {
        self.trail.clear();
        self.body = body;
    }

    /// Where it stood at the end of a recent tick, if it was alive by then.
    pub fn position_at(&self, tick: Tick) -> Option<Point> {
        let next_move = self.trail.iter().find(|(moved, _)| *moved > tick);
        (self.since <= tick).then(|| next_move.map_or(self.body.position, |(_, from)| *from))
    }

    pub fn figure(&self, now: Tick) -> Figure {
        let activity = match self.using {
            _ if !self.is_alive() => Activity::Dead,
            _ if self.was_hurt_within(HIT_DELAY, now) => Activity::Hit,
            Some((item, until)) if now < until => Activity::Using(item),
            _ if now < self.walking_until => Activity::Walking,
            _ => Activity::Still,
        };
        let (player, protected) = (self.player_id(), self.is_protected(now));
        Figure { kind: self.kind, body: self.body, activity, player, protected }
    }
}

/// What the map says of a kind of character.
pub fn traits(level: &Level, kind: KindId) -> &level::CharacterKind {
    level.kind(kind).character().expect("the kind is a character's")
}

/// What a monster remembers from one tick to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    pub awake_until: Tick,
    pub mood: Mood,
    /// It is one of a wave, and always knows where the nearest player is.
    pub is_raider: bool,
    /// The monster's last attacker, and until when.
    pub grudge: Option<(EntityId, Tick)>,
    /// The way that it faced when it last had something to do.
    pub heading: Angle,
    pub has_cried: bool,
    pub last_sidestep: Tick,
    pub route: Navigation,
}

impl Memory {
    pub fn facing(heading: Angle) -> Memory {
        Memory { heading, ..Memory::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Navigation {
    /// What the path was found for.
    pub goal: Option<Cell>,
    /// Last step first. It ends as near to the goal as one can get.
    pub path: Vec<Cell>,
    pub next_plan: Tick,
    /// The side that it is stepping to, and until when.
    pub dodge: (i8, Tick),
}
