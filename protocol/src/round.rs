//! The mode, how a round stands, and how a level went.

use crate::limits::MAX_NOTICE_CHARS;
use crate::{PlayerId, plain_text};
use cub3d_sim::Point;
use serde::{Deserialize, Serialize};

/// What a client needs to know of a game mode. The rules themselves stay on the server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mode {
    /// The name that is typed after `--mode`.
    pub name: String,
    pub title: String,
    /// One line for the menu.
    pub summary: String,
    pub sides: Sides,
    #[serde(default)]
    pub goal: Goal,
    /// Players go through maps against monsters, at a difficulty. They rank by score and not by
    /// kills, and may go to a friend or back to the first map.
    pub is_campaign: bool,
    pub has_frag_limit: bool,
    /// A spectator may follow a player who is no team-mate.
    pub watches_rivals: bool,
    pub revives: bool,
}

/// Who is on whose side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sides {
    /// Everyone is on team 0.
    #[default]
    Together,
    /// Nobody has a team.
    Alone,
    /// Teams 0 and 1, in blue and red.
    Teams,
}

/// What a round is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    #[default]
    Kills,
    /// Bringing the other team's flag home.
    Captures,
    /// Outlasting waves of monsters.
    Waves,
}

impl Mode {
    pub fn make_plain(&mut self) {
        for text in [&mut self.name, &mut self.title, &mut self.summary] {
            *text = plain_text(text, MAX_NOTICE_CHARS);
        }
    }
}

/// One round spans all of a server's maps. In co-op it has no end, unless the host gives it one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    /// The kills that win it, for a player or for a team.
    pub frag_limit: Option<u32>,
    /// Until it ends, or once it has a winner, until the next begins.
    pub seconds_left: Option<u32>,
    /// Counted for `Sides::Teams` only.
    pub team_kills: [u32; 2],
    /// Set while the result is shown, and no trigger works.
    pub winner: Option<Winner>,
    pub capture_limit: Option<u32>,
    pub captures: [u32; 2],
    /// The best `Wave::score` that this map has seen before this round, or 0.
    pub best_score: u32,
    pub objective: Objective,
}

/// How the mode's `Goal` stands in the world. Everybody is told, wherever they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objective {
    #[default]
    None,
    /// Each team's own.
    Flags([Flag; 2]),
    Wave(Wave),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flag {
    pub base: Point,
    pub state: FlagState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FlagState {
    Home,
    Carried(PlayerId),
    Dropped(Point),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    /// From 1. In a break, it is that of the wave to come.
    pub number: u32,
    /// With those that have yet to arrive.
    pub monsters_left: u32,
    /// Set during the break before the wave.
    pub starts_in_seconds: Option<u32>,
    /// All the players' together.
    pub score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Winner {
    Player(PlayerId),
    Team(u8),
    /// A draw, or a co-op game whose time is up.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kill {
    pub killer: Option<PlayerId>,
    /// What the map calls the monster or the prop that did it, where no other player did.
    pub culprit: Option<String>,
    /// What the map calls the weapon that did it.
    pub weapon: Option<String>,
    pub victim: PlayerId,
}

/// What had been done in a level when somebody left it by an elevator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The map's title, or else its file's name.
    pub map: String,
    pub seconds: u32,
    pub monsters: Count,
    pub treasure: Count,
    pub secrets: Count,
    pub par_seconds: Option<u32>,
    /// The best that the host had seen before, at this difficulty.
    pub best: Option<Best>,
}

/// The best of each figure of a level, which need not come from one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub seconds: u32,
    pub monsters: u32,
    pub treasure: u32,
    pub secrets: u32,
}

impl Best {
    pub fn of(run: &Summary) -> Best {
        let [monsters, treasure, secrets] =
            [run.monsters, run.treasure, run.secrets].map(|count| count.found);
        Best { seconds: run.seconds, monsters, treasure, secrets }
    }

    pub fn and(self, other: Best) -> Best {
        Best {
            seconds: self.seconds.min(other.seconds),
            monsters: self.monsters.max(other.monsters),
            treasure: self.treasure.max(other.treasure),
            secrets: self.secrets.max(other.secrets),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub found: u32,
    pub of: u32,
}
