//! Checks that players can get to every elevator, by playing the map through on paper: each key
//! that can be reached is taken, each signal that can be sent is sent, and nothing shuts again.

use crate::grid::{mark, neighbours};
use crate::kit::KIT;
use crate::text::{Id, Rows};
use crate::{Code, FloorPlan, LoadReport, Map, Role};
use cub3d_protocol::level::{Form, Job, Kind, KindId, Movement};
use cub3d_sim::{Cell, Flood, Grid, ItemId, KeyRing, Order, Tile};
use std::collections::{BTreeMap, BTreeSet};

/// As many signals as anything can wait for.
const ENDLESS: u32 = u8::MAX as u32;

/// What players are given for nothing, each with all before it. The first with which an exit is
/// reached tells what is wrong.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Given {
    Nothing,
    Keys,
    Signals,
    AllDoors,
}

pub fn check(
    map: &Map,
    (plan, rows): (&FloorPlan, &Rows),
    item_ids: &BTreeMap<Id, ItemId>,
    report: &mut LoadReport,
) {
    let faults = [Code::NoSpawn, Code::BlankInGrid, Code::Leak, Code::Limit];
    if map.exits.is_empty() || faults.into_iter().any(|code| report.has(code)) {
        return;
    }
    let (level, grid) = (&map.level, map.level.grid());
    // To reach one cell is enough: the others with its symbol may be the elevator's walls.
    let mut exits: BTreeMap<KindId, Vec<Cell>> = BTreeMap::new();
    for cell in plan.cells_with(Role::Elevator).chain(plan.cells_with(Role::SoftElevator)) {
        if matches!(level.kind_at(cell).form, Form::Elevator(_)) {
            exits.entry(level.kind_id_at(cell)).or_default().push(cell);
        }
    }
    let mut stopped_at: Vec<Cell> = Vec::new();
    for given in [Given::Nothing, Given::Keys, Given::Signals, Given::AllDoors] {
        if exits.is_empty() {
            return;
        }
        let (player, flood) = Playthrough::play(map, plan, &grid, given);
        let is_reached = |cell: &Cell| neighbours(*cell).iter().any(|it| flood.has_reached(*it));
        let reached =
            exits.extract_if(.., |id, cells| player.works(*id) && cells.iter().any(is_reached));
        for (_, cells) in reached.collect::<Vec<_>>() {
            let is_cause = |cell: &Cell| match given {
                Given::Keys => level.missing_key(*cell, KeyRing::default()).is_some(),
                Given::Signals => level.kind_at(*cell).mechanism().is_some(),
                Given::Nothing | Given::AllDoors => true,
            };
            let mut causes: Vec<Cell> = stopped_at.iter().copied().filter(is_cause).collect();
            let Some((why, help)) = explain(given, &causes, map, item_ids) else { continue };
            causes.extend(causes.is_empty().then_some(cells[0]));
            let message = format!("the elevator `{}` {why}", plan.symbol(cells[0]));
            mark((plan, rows), report, causes, Code::UnreachableExit, &message, &help);
        }
        stopped_at = player.waiting.into_values().flatten().collect();
        stopped_at.sort();
        stopped_at.dedup();
    }
    for cells in exits.into_values() {
        let message = format!("no player can reach the elevator `{}`", plan.symbol(cells[0]));
        let help = "open a way to it from a spawn";
        mark((plan, rows), report, vec![cells[0]], Code::UnreachableExit, &message, help);
    }
}

/// The fault and its remedy, for an exit that is reached only with what is `given`.
fn explain(
    given: Given,
    causes: &[Cell],
    map: &Map,
    item_ids: &BTreeMap<Id, ItemId>,
) -> Option<(&'static str, String)> {
    Some(match given {
        Given::Nothing => return None,
        Given::Keys => {
            let needed = causes.iter().filter_map(|cell| map.level.kind_at(*cell).door()?.key);
            let needed = needed.fold(KeyRing::default(), KeyRing::with);
            let keys = item_ids.iter().filter(|(_, item)| needed.has(**item));
            let keys = Vec::from_iter(keys.map(|(id, _)| format!("`{}`", KIT.as_written(*id))));
            let help = format!(
                "put a drop that holds {} on this side of the doors marked X",
                keys.join(" or ")
            );
            ("is behind a door whose key no player can reach", help)
        }
        Given::Signals => (
            "depends on a signal that players cannot send, or not often enough",
            "put what sends it on this side of the cells marked X".into(),
        ),
        Given::AllDoors => (
            "is behind a door that nothing opens",
            "set TARGETABLE TRUE for one of the doors marked X".into(),
        ),
    })
}

struct Playthrough<'a> {
    map: &'a Map,
    grid: &'a Grid,
    given: Given,
    keys: KeyRing,
    /// For each of the wiring's parts.
    parts: Vec<PartTally>,
    /// Each kind's place among the parts.
    part_of: Vec<Option<usize>>,
    /// How often each signal can have been sent.
    sent: BTreeMap<&'a str, u32>,
    /// The switches that have been counted.
    thrown: BTreeSet<Cell>,
    /// The doors, walls and teleporters that have been come to and not yet passed, by kind.
    waiting: BTreeMap<KindId, Vec<Cell>>,
}

#[derive(Clone, Copy, Default)]
struct PartTally {
    /// How often it can have been ordered on.
    orders: u32,
    /// How often a trigger can be set off once it is armed.
    steps: u32,
}

impl<'a> Playthrough<'a> {
    /// Each cell is visited once. What has opened is looked for only when no cell is left.
    fn play(
        map: &'a Map,
        plan: &FloorPlan,
        grid: &'a Grid,
        given: Given,
    ) -> (Playthrough<'a>, Flood) {
        let kinds = (0..=u8::MAX).map(KindId).take(map.level.kinds.len());
        let mut player = Playthrough {
            map,
            grid,
            given,
            keys: KeyRing(if given >= Given::Keys { u128::MAX } else { 0 }),
            parts: vec![PartTally::default(); map.wiring.parts.len()],
            part_of: kinds.map(|kind| map.wiring.part_of(kind)).collect(),
            sent: BTreeMap::new(),
            thrown: BTreeSet::new(),
            waiting: BTreeMap::new(),
        };
        let placed: BTreeMap<Cell, KindId> =
            map.placements.iter().map(|it| (it.cell, it.kind)).collect();
        let mut flood = plan.flood();
        let mut starts: Vec<Cell> = map.spawns.iter().map(|it| it.cell).collect();
        while !starts.is_empty() {
            starts.iter().for_each(|start| flood.start_at(*start));
            while let Some(cell) = flood.next(|from, to| player.can_step(from, to)) {
                if matches!(plan.role(cell), Role::Drop | Role::Character) {
                    placed.get(&cell).into_iter().for_each(|kind| player.take(*kind, 1));
                }
                if plan.teleports.contains_key(&cell) {
                    player.waiting.entry(map.level.kind_id_at(cell)).or_default().push(cell);
                }
                player.visit(cell, &flood);
            }
            while player.pass_signals_on() {}
            let opened: Vec<KindId> =
                player.waiting.keys().copied().filter(|it| player.works(*it)).collect();
            let cells = opened.iter().filter_map(|kind| player.waiting.remove(kind)).flatten();
            starts = cells.map(|cell| plan.teleports.get(&cell).copied().unwrap_or(cell)).collect();
        }
        (player, flood)
    }

    fn can_step(&self, from: Cell, to: Cell) -> bool {
        let id = self.map.level.kind_id_at(to);
        match self.grid.tile(to) {
            Tile::Floor | Tile::Prop | Tile::Curtain => true,
            Tile::Railing | Tile::Solid => false,
            Tile::Shifting if self.grid.gate_at(to).is_none() => true,
            Tile::Shifting if self.map.level.kind(id).movement() == Some(Movement::Slides) => {
                self.grid.push(from, to).is_some() && self.works(id)
            }
            Tile::Door | Tile::Shifting => self.works(id),
        }
    }

    /// Whether a door or a wall of this kind can be opened, or an elevator or a teleporter used.
    fn works(&self, id: KindId) -> bool {
        let kind = self.map.level.kind(id);
        let is_gate = kind.door().is_some() || kind.movement().is_some();
        let is_unlocked = kind.door().and_then(|it| it.key).is_none_or(|key| self.keys.has(key));
        let is_on = kind.mechanism().map_or(!is_gate, |it| {
            it.starts_on
                || self.part_of[usize::from(id.0)].is_some_and(|part| self.has_come_on(part))
        });
        is_on || self.given == Given::AllDoors || (is_gate && kind.targetable && is_unlocked)
    }

    fn has_come_on(&self, part: usize) -> bool {
        let mut hearings = self.map.wiring.parts[part].hears.iter();
        self.parts[part].orders > 0
            || (self.given >= Given::Signals && hearings.any(|it| it.order != Order::Off))
    }

    fn visit(&mut self, cell: Cell, flood: &Flood) {
        let Map { level, wiring, .. } = self.map;
        if let Some(trigger) = wiring.triggers.get(&cell).filter(|it| it.first == cell) {
            self.parts[trigger.part].steps += self.uses(trigger.part);
        }
        if self.grid.gate_at(cell).is_some() && level.kind_at(cell).targetable {
            self.work(level.kind_id_at(cell));
        }
        for next in neighbours(cell) {
            let id = level.kind_id_at(next);
            if id == KindId::FLOOR {
                continue;
            }
            if self.grid.gate_at(next).is_some() {
                if !flood.has_reached(next) && level.kind(id).movement() != Some(Movement::Slides) {
                    self.waiting.entry(id).or_default().push(next);
                }
            } else if is_switch(level.kind(id)) && self.thrown.insert(next) {
                self.work(id);
            }
        }
    }

    fn uses(&self, part: usize) -> u32 {
        if self.map.wiring.parts[part].repeats { ENDLESS } else { 1 }
    }

    fn work(&mut self, kind: KindId) {
        if let Some(part) = self.part_of[usize::from(kind.0)] {
            self.send(part, self.uses(part));
        }
    }

    /// Picks up a drop, or kills a character. To reach one is taken to be enough to kill its kind.
    fn take(&mut self, id: KindId, times: u32) {
        let kind = self.map.level.kind(id);
        match &kind.form {
            Form::Drop(drop) => self.keys = drop.item.into_iter().fold(self.keys, KeyRing::with),
            Form::Character(it) if kind.targetable => {
                it.drop
                    .filter(|_| it.drop_items)
                    .into_iter()
                    .for_each(|drop| self.take(drop, times));
            }
            _ => return,
        }
        // A boss sends at the end of each phase.
        let phases = kind.character().map_or(1, |it| it.temper.phases.max(1));
        let times = times.saturating_mul(phases.into());
        self.part_of[usize::from(id.0)].into_iter().for_each(|part| self.send(part, times));
    }

    fn send(&mut self, part: usize, times: u32) {
        if let Some(signal) = &self.map.wiring.parts[part].sends {
            let sent = self.sent.entry(signal).or_default();
            *sent = sent.saturating_add(times);
        }
    }

    /// Whether anything more has acted. Each part acts at most `ENDLESS` times, so loops end.
    fn pass_signals_on(&mut self) -> bool {
        let mut has_acted = false;
        for (index, part) in self.map.wiring.parts.iter().enumerate() {
            let orders = part.hears.iter().filter(|it| it.order != Order::Off).map(|it| {
                let sent = self.sent.get(it.signal.as_str()).map_or(0, |sent| sent / it.count);
                sent.min(if it.once { 1 } else { ENDLESS })
            });
            let orders = orders.max().unwrap_or(0).max(part.starts_on.into());
            let more = orders - std::mem::replace(&mut self.parts[index].orders, orders);
            let times = match &part.job {
                Job::Trigger { .. } if orders > 0 => std::mem::take(&mut self.parts[index].steps),
                _ => more,
            };
            if times == 0 {
                continue;
            }
            has_acted = true;
            self.send(index, times);
            if let Job::Spawner(spawner) = &part.job {
                let times = spawner.count.unwrap_or(ENDLESS);
                spawner.places.iter().for_each(|place| self.take(place.kind, times));
            }
        }
        has_acted
    }
}

fn is_switch(kind: &Kind) -> bool {
    kind.targetable && kind.mechanism().is_some() && !matches!(kind.form, Form::Elevator(_))
}
