//! Bots play a level or a match, and what came of it is counted. Tests and the benchmark of the
//! game's balance share this.

use crate::{Arena, IDLE, Player};
use cub3d_bot::{Brain, Skill};
use cub3d_core::{News, Usable};
use cub3d_cub::Source;
use cub3d_protocol::{SeatState, Summary};
use cub3d_server::Disk;
use cub3d_sim::{Cell, TICKS_PER_SECOND};
use std::collections::BTreeMap;

/// The levels, in their order. The hub leads to the first, and the last to the ending.
pub const LEVELS: [&str; 8] = [
    "docks.cub",
    "transit.cub",
    "gardens.cub",
    "forge.cub",
    "labs.cub",
    "array.cub",
    "reactor.cub",
    "hive.cub",
];
pub const ARENAS: [&str; 3] = ["duel.cub", "foundry.cub", "concourse.cub"];

/// In ticks, for one level or one round.
pub const PATIENCE: u32 = 15 * 60 * TICKS_PER_SECOND;

pub fn built_in(name: &str) -> Source {
    Source::Builtin(format!("maps/{name}"))
}

/// The first elevator that leads to the map with this file name, or with none to any.
#[track_caller]
pub fn elevator(from: &Source, to: Option<&str>) -> Cell {
    let mut report = cub3d_cub::load(from, &Disk::options());
    let map = report.map.take().unwrap_or_else(|| panic!("{report}"));
    let leads_there = |kind: &_| {
        let there = |to| Some(map.exit(*kind)?.destination().ok()?.file_name() == to);
        to.map_or(map.exit(*kind).is_some(), |to| there(to) == Some(true))
    };
    let index = map.level.cells.iter().position(leads_there).expect("an elevator leads there");
    let width = i32::from(map.level.width);
    Cell::new(index as i32 % width, index as i32 / width)
}

/// How a level went for one bot.
#[derive(Clone, Debug)]
pub struct Run {
    pub is_finished: bool,
    /// With the time that was lost by dying.
    pub ticks: u32,
    pub deaths: Vec<Cell>,
    pub lowest_health: u32,
    /// The health and armour that it lost.
    pub harm: u32,
    /// As it last was in the level.
    pub last: SeatState,
    /// Each stock by its name, which is empty for the usual one.
    pub ammo: BTreeMap<String, u32>,
    pub summary: Option<Summary>,
}

impl Run {
    fn follow(&mut self, now: SeatState) {
        let was = std::mem::replace(&mut self.last, now);
        self.ticks += 1;
        self.lowest_health = self.lowest_health.min(now.health);
        if was.entity == now.entity {
            self.harm +=
                was.health.saturating_sub(now.health) + was.armor.saturating_sub(now.armor);
        }
        self.deaths.extend((now.is_dead() && !was.is_dead()).then_some(now.body.position.cell()));
    }
}

impl Arena {
    /// Each bot fights its way to the elevator and rides it, or runs out of patience.
    pub fn play_level(&mut self, bots: &[Player], exit: Cell, seed: u64) -> Vec<Run> {
        let level = self.game(bots[0]).level().clone();
        let mut runs = Vec::new();
        for (number, &bot) in (0..).zip(bots) {
            let mut brain = Brain::new(Skill::Normal, seed << 8 | number);
            brain.head_for(Some(exit));
            self.drive(bot, move |game, seat| brain.think(game, seat));
            let (last, (deaths, ammo)) = (self.me(bot), Default::default());
            let (is_finished, lowest_health, summary) = (false, last.health, None);
            runs.push(Run {
                is_finished,
                ticks: 0,
                deaths,
                lowest_health,
                harm: 0,
                last,
                ammo,
                summary,
            });
        }
        let mut have_left = vec![false; bots.len()];
        for _ in 0..PATIENCE {
            self.run(1);
            for ((&bot, run), has_left) in bots.iter().zip(&mut runs).zip(&mut have_left) {
                while let Some(news) = self.session_mut(bot).poll_news() {
                    if let News::Exit(summary) = news {
                        run.summary = Some(summary);
                    }
                }
                match self.session(bot).game() {
                    Some(game) if game.level().name != level.name => {
                        (run.is_finished, *has_left) = (true, true);
                        self.hold(bot, IDLE);
                    }
                    Some(game) if !run.is_finished => {
                        game.seat(0).into_iter().for_each(|seat| run.follow(*seat));
                        run.is_finished = game.usable(0) == Some(Usable::Elevator)
                            && game.cell_in_reach(0) == Some(exit);
                    }
                    _ => {}
                }
            }
            if have_left.iter().all(|has_left| *has_left) {
                break;
            }
        }
        for (run, has_left) in runs.iter_mut().zip(have_left) {
            let stocks = (0..).zip(&level.stocks);
            run.ammo = stocks.map(|(id, it)| (it.name.clone(), run.last.hands.stock(id))).collect();
            run.is_finished = has_left;
        }
        runs
    }

    /// Lets the players fight for so long, and adds each kill of one by another to its weapon's name.
    pub fn count_kills(&mut self, witness: Player, ticks: u32, kills: &mut BTreeMap<String, u32>) {
        for _ in 0..ticks {
            self.run(1);
            while let Some(news) = self.session_mut(witness).poll_news() {
                if let News::Kill { killer: Some(killer), weapon: Some(weapon), victim, .. } = news
                    && killer.player != victim.player
                {
                    *kills.entry(weapon).or_default() += 1;
                }
            }
        }
    }
}
