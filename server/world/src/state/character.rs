//! A body with health and hands, whoever drives it.

use super::{Carried, Deed, Memory};
use cub3d_protocol::level::{self, KindId, Level, Placement, Power};
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_protocol::{Activity, EntityId, Figure, PlayerId};
use cub3d_sim::{Body, Drift, Hands, ItemId, Noise, Point, Tick, Ticks, is_default};
use serde::{Deserialize, Serialize};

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
    /// What a pickup has lent it, and until when.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lent: Option<(Power, Tick)>,
    walking_until: Tick,
    /// Each tick, of the last `MAX_REWIND` at least, in which it moved, and where from.
    trail: Vec<(Tick, Point)>,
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
            lent: None,
            walking_until: now,
            trail: Vec::new(),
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

    pub fn memory_mut(&mut self) -> Option<&mut Memory> {
        match &mut self.driver {
            Driver::Monster(memory) => Some(memory),
            Driver::Player(_) => None,
        }
    }

    pub fn deed(&self) -> Option<Deed> {
        match &self.driver {
            Driver::Monster(memory) => memory.deed.map(|(deed, _)| deed),
            Driver::Player(_) => None,
        }
    }

    pub fn power(&self, now: Tick) -> Option<Power> {
        self.lent.filter(|(_, until)| now < *until).map(|(power, _)| power)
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
        let (before, phase) = (self.health, self.phases_over(level));
        self.health = self.health.saturating_add(amount).min(level.kind(self.kind).max_health);
        // A boss's phase, once over, stays over.
        if self.phases_over(level) < phase {
            self.health = before;
        }
    }

    pub fn phases_over(&self, level: &Level) -> u8 {
        traits(level, self.kind).temper.phases_over(self.health, level.kind(self.kind).max_health)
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
            // Not at each step, since reading the trail's far end misses the cache.
            if self.trail.len() >= 2 * MAX_REWIND.0 as usize {
                self.trail.retain(|(tick, _)| now - *tick <= MAX_REWIND);
            }
            self.trail.push((now, self.body.position));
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

    pub fn figure(&self, level: &Level, now: Tick) -> Figure {
        let is_boss = traits(level, self.kind).temper.is_boss();
        let weapon = |slot: u8| self.hands.slots[usize::from(slot)];
        let committed = match self.deed() {
            Some(Deed::WindingUp(slot)) => weapon(slot).map(Activity::WindingUp),
            Some(Deed::Charging(slot)) => weapon(slot).map(Activity::Using),
            Some(Deed::Reeling) => Some(Activity::Hit),
            None => None,
        };
        let activity = match (committed, self.using) {
            _ if !self.is_alive() => Activity::Dead,
            (Some(activity), _) => activity,
            // A boss is hit so often that nothing else would show.
            _ if !is_boss && self.was_hurt_within(HIT_DELAY, now) => Activity::Hit,
            (_, Some((item, until))) if now < until => Activity::Using(item),
            _ if now < self.walking_until => Activity::Walking,
            _ => Activity::Still,
        };
        let share = || {
            let whole = level.kind(self.kind).max_health;
            (u64::from(self.health.min(whole)) * 255).div_ceil(whole.into()) as u8
        };
        Figure {
            kind: self.kind,
            body: self.body,
            activity,
            player: self.player_id(),
            protected: self.is_protected(now),
            power: self.power(now),
            boss_health: if is_boss { share() } else { 0 },
        }
    }
}

/// What the map says of a kind of character.
pub fn traits(level: &Level, kind: KindId) -> &level::CharacterKind {
    level.kind(kind).character().expect("the kind is a character's")
}
