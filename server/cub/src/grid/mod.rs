//! Judges a grid: its size, its symbols, its spawns and its walls.

mod enclosure;
mod exits;
mod flood;
mod plan;
mod strict;
mod symbols;

pub use flood::Flood;
pub use plan::{FloorPlan, Role, neighbours};

use crate::legend::Legend;
use crate::text::{Rows, is_space};
use crate::{Code, LoadReport};
use cub3d_protocol::limits::{MAX_ENTITIES, MAX_GRID_CELLS, MAX_GRID_SIDE};
use cub3d_sim::Cell;

const SKETCH_ROWS: usize = 15;

/// None if there is no grid fit to look at.
pub fn survey(rows: &Rows, legend: &Legend, report: &mut LoadReport) -> Option<FloorPlan> {
    // The rows are then only a piece of the grid, and would seem full of faults.
    if report.diagnostics.iter().any(|found| found.code.is_misplaced_grid()) {
        return None;
    }
    let width = measure(rows, report)?;
    let mut plan = symbols::read(rows, width, legend, report);
    enclosure::mark_void(&mut plan);
    wall_up_outer_doors(&mut plan, legend);

    let survey = Survey { plan: &plan, rows, legend };
    survey.check_population(report);
    if !report.has(Code::NoSpawn) {
        survey.check_enclosure(report);
    }
    Some(plan)
}

/// The width, less any spaces that end the rows.
fn measure(rows: &Rows, report: &mut LoadReport) -> Option<usize> {
    let height = rows.lines.len();
    let Some(width) = rows.iter().map(|row| row.trim_end_matches(is_space).chars().count()).max()
    else {
        let (message, help) = match rows.document.line(0).trim_end().contains('\r') {
            true => ("the map's lines end in CR alone", "save it with LF or CRLF line endings"),
            false => ("the map has no grid", "end the file with rows such as 111, 1N1 and 111"),
        };
        report.at(None, Code::NoGrid, message, help);
        return None;
    };
    if width.max(height) > MAX_GRID_SIDE || width * height > MAX_GRID_CELLS {
        let message = format!("the grid is too large, at {width} by {height}");
        let help = format!("the limit is {MAX_GRID_CELLS} cells, and {MAX_GRID_SIDE} on a side");
        report.at(&rows.span(0, 0), Code::Limit, message, help);
        return None;
    }
    Some(width)
}

/// A guessed door that would open on the void was meant as scenery.
fn wall_up_outer_doors(plan: &mut FloorPlan, legend: &Legend) {
    for index in 0..plan.roles.len() {
        if plan.roles[index] == Role::Door
            && neighbours(plan.cell(index)).into_iter().any(|next| plan.role(next) == Role::Void)
            && legend.definitions.type_of(plan.symbols[index].into()).is_none()
        {
            plan.roles[index] = Role::Wall;
        }
    }
}

struct Survey<'a> {
    plan: &'a FloorPlan,
    rows: &'a Rows,
    legend: &'a Legend<'a>,
}

impl Survey<'_> {
    fn check_population(&self, report: &mut LoadReport) {
        let count = |role| self.plan.roles.iter().filter(|other| **other == role).count();
        let spawns = count(Role::Spawn);
        if spawns == 0 {
            let help = "put N, S, E or W on the floor, for a player facing that way";
            report.at(&self.rows.span(0, 0), Code::NoSpawn, "the grid has no spawn", help);
        } else if spawns > 1 && report.rules.is_strict() {
            let extra = self.plan.cells_with(Role::Spawn).skip(1).collect();
            let message = format!("the grid has {spawns} spawns, and the strict rules want one");
            let help = "turn those marked X into floor";
            self.mark(extra, Vec::new(), Code::ManySpawns, &message, help, report);
        }
        let entities = spawns + count(Role::Door) + count(Role::Character) + count(Role::Drop);
        if entities > MAX_ENTITIES {
            let message = format!("the grid has {entities} doors, spawns, characters and drops");
            let help = format!("the limit is {MAX_ENTITIES}");
            report.at(&self.rows.span(0, 0), Code::Limit, message, help);
        }
    }

    /// Reports a fault at the first of `cells`, with a sketch of them all.
    fn mark(
        &self,
        cells: Vec<Cell>,
        trail: Vec<Cell>,
        code: Code,
        message: &str,
        help: &str,
        report: &mut LoadReport,
    ) {
        let Cell { x, y } = cells[0];
        let span = report.has_room_for(code).then(|| self.rows.span(x as usize, y as usize));
        if let Some(diagnostic) = report.at(span.as_ref(), code, message, help) {
            diagnostic.position.iter_mut().for_each(|position| position.move_to(x as usize + 1));
            diagnostic.sketch = self.plan.sketch(&cells, &trail, SKETCH_ROWS);
            (diagnostic.cells, diagnostic.trail) = (cells, trail);
        }
    }
}
