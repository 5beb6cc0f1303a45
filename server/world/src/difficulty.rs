//! How hard monsters make a game of co-op, by its setting and by how many play. Between players,
//! every setting is the same.

use crate::World;
use cub3d_sim::Ticks;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// All that a difficulty changes.
pub(crate) struct Tuning {
    /// The share of the damage that monsters and blasts do to players.
    pub damage_percent: u32,
    /// The time from a monster's first sight of a player to its first shot.
    pub reaction: Ticks,
    /// The chance of an attack in each tick that a monster's weapon is ready.
    pub attack_percent: u32,
    /// The chance that an attack is aimed wide.
    pub miss_percent: u32,
    /// The share of the ammunition that pickups give.
    pub ammo_percent: u32,
}

impl Difficulty {
    const NAMES: [(Difficulty, &str); 3] =
        [(Difficulty::Easy, "easy"), (Difficulty::Normal, "normal"), (Difficulty::Hard, "hard")];

    pub(crate) fn tuning(self) -> Tuning {
        let (damage_percent, reaction_ms, attack_percent, miss_percent, ammo_percent) = match self {
            Difficulty::Easy => (40, 900, 3, 30, 200),
            Difficulty::Normal => (100, 500, 5, 0, 100),
            Difficulty::Hard => (150, 250, 10, 0, 100),
        };
        let reaction = Ticks::from_millis(reaction_ms);
        Tuning { damage_percent, reaction, attack_percent, miss_percent, ammo_percent }
    }
}

/// A campaign grows no harder for more players than this.
const LARGEST_PARTY: usize = 8;
/// What each further player adds to the ammunition in a pickup, which only one of them gets.
const AMMO_PERCENT_PER_PLAYER: u32 = 25;

impl World {
    /// The players after the first, in a campaign.
    pub(crate) fn further_players(&self) -> u32 {
        let party = self.present_players().take(LARGEST_PARTY);
        if self.ruleset.is_campaign { party.skip(1).count() as u32 } else { 0 }
    }

    /// What a pickup that holds this much ammunition gives.
    pub(crate) fn ammo_gift(&self, amount: u32) -> u32 {
        let shared = percent_of(amount, 100 + AMMO_PERCENT_PER_PLAYER * self.further_players());
        percent_of(shared, self.tuning.ammo_percent)
    }
}

/// Rounds up, so that a little never becomes nothing.
pub(crate) fn percent_of(amount: u32, percent: u32) -> u32 {
    u32::try_from((u64::from(amount) * u64::from(percent)).div_ceil(100)).unwrap_or(u32::MAX)
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Difficulty::NAMES[*self as usize].1)
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Difficulty, Self::Err> {
        let known = Difficulty::NAMES.iter().find(|(_, name)| *name == text);
        known.map(|(difficulty, _)| *difficulty).ok_or("the difficulties are easy, normal and hard")
    }
}
