//! Where each team's flag stands and its lives start, in a map that says all, some or none of that.

use crate::World;
use crate::walk::Walk;
use cub3d_protocol::level::{Controller, KindId, Placement};
use cub3d_sim::{Cell, Tile};
use std::collections::{BTreeMap, BTreeSet};

/// Flags are put no further apart than this many steps, however large the map.
const MAX_STEPS: u32 = 80;
/// A flag is put this near the spawns of its team, if the map gives it any.
const HOME_STEPS: u32 = 6;
/// How many of the map's spawns are tried, for the one with the most ground around it.
const MAX_TRIED_SPAWNS: usize = 8;
/// Ground of fewer cells is a closet, whose way out may be a secret door.
const CLOSET_CELLS: usize = 24;
const SPAWNS_IN_A_BASE: usize = 12;

pub struct Base {
    pub flag: KindId,
    pub cell: Cell,
    /// At least one.
    pub spawns: Vec<Placement>,
}

/// The map as a player who has every key walks it.
struct Survey<'a> {
    world: &'a World,
    /// Characters that stand still, such as barrels.
    obstacles: BTreeSet<Cell>,
    knows_secrets: bool,
}

impl World {
    /// None if the level was not loaded for flags.
    pub(crate) fn lay_out_bases(&self) -> Option<[Base; 2]> {
        let flags = [self.level.flag(0)?, self.level.flag(1)?];
        let placed =
            flags.map(|flag| self.placements.iter().find(|it| it.kind == flag).map(|it| it.cell));
        let survey = Survey::of(self);
        let cells = survey.sites(placed);
        let spawns = survey.spawns(cells, !placed.contains(&None));
        Some([0, 1].map(|team| {
            let own = self.spawns_marked(Some(team as u8));
            let spawns = if own.is_empty() { spawns[team].clone() } else { own };
            Base { flag: flags[team], cell: cells[team], spawns }
        }))
    }
}

impl Survey<'_> {
    fn of(world: &World) -> Survey<'_> {
        let is_obstacle = |it: &&Placement| {
            let kind = world.level.kind(it.kind);
            kind.hard && kind.character().is_some_and(|it| it.controller == Controller::None)
        };
        let obstacles = world.placements.iter().filter(is_obstacle).map(|it| it.cell).collect();
        let survey = Survey { world, obstacles, knows_secrets: false };
        Survey { knows_secrets: survey.widest_ground().count() < CLOSET_CELLS, ..survey }
    }

    fn walk(&self, start: Cell, max_steps: u32) -> Walk {
        let World { grid, level, .. } = self.world;
        let terrain = self.world.terrain(self.world.state.now);
        Walk::new(grid, [start], max_steps, |_, to| match terrain.tile(to) {
            Tile::Floor | Tile::Curtain => {
                !self.obstacles.contains(&to) && self.world.landing(to) == to
            }
            Tile::Door if terrain.is_on(to) => true,
            Tile::Door => {
                let kind = level.kind_at(to);
                kind.targetable && kind.door().is_some_and(|it| self.knows_secrets || !it.secret)
            }
            Tile::Prop | Tile::Railing | Tile::Solid | Tile::Shifting => false,
        })
    }

    fn widest_ground(&self) -> Walk {
        let spawns = self.world.spawns.iter().take(MAX_TRIED_SPAWNS).rev();
        let walks = spawns.map(|spawn| self.walk(spawn.cell, MAX_STEPS));
        walks.max_by_key(Walk::count).expect("a map has a spawn")
    }

    /// Each flag that the map leaves out goes as far from the other as its team's ground allows.
    fn sites(&self, placed: [Option<Cell>; 2]) -> [Cell; 2] {
        let homes = [0, 1].map(|team| Some(self.world.spawns_marked(Some(team)).first()?.cell));
        let away_from = |other: Cell, home: Option<Cell>| match home {
            None => self.furthest(self.walk(other, MAX_STEPS).cells()),
            Some(home) => {
                let (walk, near) = (self.walk(other, u32::MAX), self.walk(home, HOME_STEPS));
                self.furthest(near.cells().map(|(it, _)| (it, walk.steps_to(it).unwrap_or(1))))
            }
        };
        // A team that the map says something of is settled first.
        let anchors = [0, 1].map(|team| placed[team].or(homes[team]));
        let (first, second) =
            if anchors[0].is_none() && anchors[1].is_some() { (1, 0) } else { (0, 1) };
        let mut sites = [Cell::default(); 2];
        sites[first] = placed[first].unwrap_or_else(|| match (homes[first], anchors[second]) {
            (Some(home), other) => other.map_or(home, |other| away_from(other, Some(home))),
            (None, _) => self.furthest(self.widest_ground().cells()),
        });
        sites[second] = placed[second].unwrap_or_else(|| away_from(sites[first], homes[second]));
        sites
    }

    /// Room around a cell makes up for some distance, since a dead end is too easy to hold.
    fn furthest(&self, cells: impl Iterator<Item = (Cell, u32)>) -> Cell {
        let is_floor = |cell: &Cell| self.world.is_ground(*cell);
        let worth = |&(cell, steps): &(Cell, u32)| {
            (is_floor(&cell), steps * (20 + cell.around(1).filter(is_floor).count() as u32))
        };
        cells.max_by_key(worth).expect("a walk has its start").0
    }

    /// For a team with no spawns of its own. A map that placed both flags has its spawns shared out
    /// between them, if that gives each some.
    fn spawns(&self, flags: [Cell; 2], is_maps_own: bool) -> [Vec<Placement>; 2] {
        let walks = flags.map(|flag| self.walk(flag, u32::MAX));
        let steps = |team: usize, cell| walks[team].steps_to(cell).unwrap_or(u32::MAX);
        let unmarked = self.world.spawns_marked(None);
        let shares = [0, 1].map(|team| {
            let is_nearer = |it: &Placement| steps(team, it.cell) < steps(1 - team, it.cell);
            unmarked.iter().copied().filter(is_nearer).collect::<Vec<_>>()
        });
        if is_maps_own && shares.iter().all(|share| !share.is_empty()) {
            return shares;
        }

        // Each of one team's spawns has a twin that is as far from each flag.
        let mut twins: BTreeMap<(u32, u32), [Vec<Cell>; 2]> = BTreeMap::new();
        for team in [0, 1] {
            for (cell, own) in walks[team].cells() {
                if own < steps(1 - team, cell) && self.world.is_ground(cell) {
                    twins.entry((own, steps(1 - team, cell))).or_default()[team].push(cell);
                }
            }
        }
        let best = steps(0, flags[1]).min(MAX_STEPS) / 4;
        let mut twins = Vec::from_iter(twins);
        twins.sort_by_key(|((own, _), _)| own.abs_diff(best));
        let pairs = twins.iter().flat_map(|(_, [blue, red])| blue.iter().zip(red));
        let mut pairs: Vec<_> = pairs.map(|(a, b)| [*a, *b]).take(SPAWNS_IN_A_BASE).collect();
        if pairs.is_empty() {
            pairs.push(flags);
        }
        let kind = unmarked.first().unwrap_or(&self.world.spawns[0]).kind;
        [0, 1].map(|team| {
            let facing_the_other_flag = |cell: Cell| {
                let ahead = cell.neighbours().into_iter().min_by_key(|it| steps(1 - team, *it));
                let yaw = cell.centre().bearing(ahead.unwrap_or(cell).centre());
                Placement { kind, cell, yaw }
            };
            pairs.iter().map(|pair| facing_the_other_flag(pair[team])).collect()
        })
    }
}
