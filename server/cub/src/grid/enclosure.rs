//! Where players can walk from their spawns, and whether that is anywhere it should not be.

use super::flood::Flood;
use super::plan::{FloorPlan, Role, neighbours};
use super::{Survey, strict};
use crate::{Code, LoadReport};
use cub3d_sim::Cell;
use std::collections::BTreeSet;

/// A grid with no outer wall could otherwise leak in a million places.
const MAX_LEAKS: usize = 10;
const MAX_TRAIL_CELLS: usize = 100_000;

/// Turns the whitespace that is joined to the outside into void.
pub fn mark_void(plan: &mut FloorPlan) {
    let (width, height) = (plan.width as i32, plan.height as i32);
    let ends = (0..height).flat_map(|y| [Cell::new(0, y), Cell::new(width - 1, y)]);
    let edge = (0..width).flat_map(|x| [Cell::new(x, 0), Cell::new(x, height - 1)]).chain(ends);
    let mut roles = plan.roles.clone();
    let is_space = |index| plan.symbols[index] == b' ';
    let mark = |cell: Cell| roles[(cell.y * width + cell.x) as usize] = Role::Void;
    Flood::new(plan).spread(edge, is_space, mark);
    plan.roles = roles;
}

impl Survey<'_> {
    pub(super) fn check_enclosure(&self, report: &mut LoadReport) {
        let (flood, brinks) = flood_from_spawns(self.plan);
        let known: BTreeSet<Cell> = brinks.iter().copied().collect();
        self.report_leaks(self.plan, &flood, brinks, report);
        self.check_exits(&flood, report);
        if report.rules.is_strict() {
            let plan = strict::reread(self.plan, self.legend);
            let (flood, mut brinks) = flood_from_spawns(&plan);
            brinks.retain(|brink| !known.contains(brink));
            self.report_leaks(&plan, &flood, brinks, report);
            self.check_pockets(&plan, flood, report);
        }
    }

    fn report_leaks(
        &self,
        plan: &FloorPlan,
        flood: &Flood,
        brinks: Vec<Cell>,
        report: &mut LoadReport,
    ) {
        // Brinks that touch, even at a corner, are one gap.
        let mut unreported: BTreeSet<Cell> = brinks.iter().copied().collect();
        let gaps = brinks.into_iter().filter(|brink| remove_joined(&mut unreported, *brink));
        let shown = report.diagnostics.iter().filter(|found| found.code == Code::Leak).count();
        for brink in gaps.take(MAX_LEAKS - shown) {
            let gap = missing_wall(plan, flood, brink);
            let trail: Vec<Cell> = flood.trail(brink).take(MAX_TRAIL_CELLS).collect();
            let help = match self.plan.role(gap) != plan.role(gap) && plan.symbol(gap) == ' ' {
                true => "under the strict rules a space is void; put 0 or 1 at X",
                false => "put a wall at X; the dots lead there from a spawn",
            };
            let message = "the map is not closed: a player can walk into the void here";
            self.mark(vec![gap], trail, Code::Leak, message, help, report);
        }
    }

    fn check_pockets(&self, plan: &FloorPlan, mut flood: Flood, report: &mut LoadReport) {
        if report.has(Code::UnknownSymbol) {
            return;
        }
        let open = |index: usize| is_open(plan.roles[index]);
        for start in (0..plan.roles.len()).filter(|at| open(*at)).map(|at| plan.cell(at)) {
            let mut pocket = Vec::new();
            flood.spread([start], open, |cell| pocket.push(cell));
            if !pocket.is_empty() {
                let message = match pocket.len() {
                    1 => "no player can reach this cell".to_owned(),
                    size => format!("no player can reach these {size} cells"),
                };
                let help = "open a way to the floor marked X, or fill it with walls";
                self.mark(pocket, Vec::new(), Code::Pocket, &message, help, report);
            }
        }
    }
}

/// Also gives the brinks: the cells where the flood touches the void, nearest first.
fn flood_from_spawns(plan: &FloorPlan) -> (Flood<'_>, Vec<Cell>) {
    let (mut flood, mut brinks) = (Flood::new(plan), Vec::new());
    let visit = |cell| {
        if neighbours(cell).into_iter().any(|next| plan.role(next) == Role::Void) {
            brinks.push(cell);
        }
    };
    flood.spread(plan.cells_with(Role::Spawn), |index| is_open(plan.roles[index]), visit);
    (flood, brinks)
}

pub fn is_open(role: Role) -> bool {
    role != Role::Void && !role.encloses()
}

/// Removes `start` and all that is joined to it. False if it had gone already.
fn remove_joined(cells: &mut BTreeSet<Cell>, start: Cell) -> bool {
    let found = cells.remove(&start);
    let mut pending = Vec::from_iter(found.then_some(start));
    while let Some(Cell { x, y }) = pending.pop() {
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| Cell::new(x + dx, y + dy)));
        pending.extend(around.filter(|cell| cells.remove(cell)));
    }
    found
}

/// Either the floor at the brink should be a wall, or the void beside it should. It is the void
/// if that lies in the line of the wall, or if other floor touches it too.
fn missing_wall(plan: &FloorPlan, flood: &Flood, brink: Cell) -> Cell {
    let sides = neighbours(brink);
    let voids: Vec<usize> = (0..4).filter(|side| plan.role(sides[*side]) == Role::Void).collect();
    let [side] = voids[..] else { return brink };
    let is_flanked = |cell| {
        let flanks = if side < 2 { 2..4 } else { 0..2 };
        neighbours(cell)[flanks].iter().all(|flank| plan.role(*flank).encloses())
    };
    let void = sides[side];
    let is_shared = neighbours(void).into_iter().filter(|cell| flood.reached(*cell)).count() > 1;
    let is_in_line = is_flanked(void) && !is_flanked(brink);
    let fits_better = is_shared || is_in_line || plan.role(brink) == Role::Spawn;
    if plan.index(void).is_some() && fits_better { void } else { brink }
}
