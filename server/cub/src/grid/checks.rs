//! Checks where players start, and that they cannot walk from there into the void.

use super::leak::{Walk, blank_row_through, missing_wall, with_void_held_back};
use super::plan::{FloorPlan, Role};
use crate::legend::Legend;
use crate::text::Rows;
use crate::{Code, Diagnostic, LoadReport};
use cub3d_protocol::limits::MAX_ENTITIES;
use cub3d_sim::{Cell, EIGHT_WAYS, Flood};
use std::collections::BTreeSet;

const SKETCH_ROWS: usize = 15;
/// A grid with no outer wall could otherwise leak in a million places.
const MAX_LEAKS: usize = 10;
const MAX_TRAIL_CELLS: usize = 100_000;

pub struct Checker<'a> {
    pub plan: &'a FloorPlan,
    pub rows: &'a Rows,
    pub legend: &'a Legend<'a>,
    pub report: &'a mut LoadReport,
}

impl Checker<'_> {
    pub fn check(&mut self) {
        self.check_counts();
        if self.report.has(Code::NoSpawn) {
            return;
        }
        let walk = Walk::over(self.plan);
        let mut nearest = walk.edges.iter().take(MAX_LEAKS);
        if let Some(y) = nearest.find_map(|edge| blank_row_through(self.plan, self.rows, *edge)) {
            let message = "this blank line is inside the grid";
            self.report.at(&self.rows.span(0, y), Code::BlankInGrid, message, "delete it");
            return;
        }
        let is_strict = self.report.rules.is_strict();
        let may_be_elsewhere = !(is_strict || walk.edges.is_empty());
        match may_be_elsewhere.then(|| with_void_held_back(self.plan, &walk)).flatten() {
            Some(plan) => self.report_leaks(&plan, &Walk::over(&plan)),
            None => self.report_leaks(self.plan, &walk),
        }
        if is_strict {
            let (plan, known) =
                (strict_plan(self.plan, self.legend), BTreeSet::from_iter(walk.edges));
            let mut walk = Walk::over(&plan);
            walk.edges.retain(|edge| !known.contains(edge));
            self.report_leaks(&plan, &walk);
            self.check_pockets(&plan, walk.flood);
        }
    }

    fn check_counts(&mut self) {
        let count = |role| self.plan.roles.iter().filter(|other| **other == role).count();
        let spawns = count(Role::Spawn);
        if spawns == 0 {
            let help = "put N, S, E or W on the floor, for a player facing that way";
            self.report.at(&self.rows.span(0, 0), Code::NoSpawn, "the grid has no spawn", help);
        } else if spawns > 1 && self.report.rules.is_strict() {
            let extra = self.plan.cells_with(Role::Spawn).skip(1).collect();
            let message = format!("the grid has {spawns} spawns, and the strict rules want one");
            let help = "turn those marked X into floor";
            self.mark(extra, &[], Code::ManySpawns, &message, help);
        }
        let entities = spawns + count(Role::Door) + count(Role::Character) + count(Role::Drop);
        if entities > MAX_ENTITIES {
            let message = format!("the grid has {entities} doors, spawns, characters and drops");
            let help = format!("the limit is {MAX_ENTITIES}");
            self.report.at(&self.rows.span(0, 0), Code::Limit, message, help);
        }
    }

    fn report_leaks(&mut self, plan: &FloorPlan, Walk { flood, edges }: &Walk) {
        // Edges that touch, even at a corner, are one gap.
        let all = BTreeSet::from_iter(edges.iter().copied());
        let is_gap = |cell| all.contains(&cell);
        let mut joined =
            Flood::new(Cell::default(), plan.width as i32, plan.height as i32, EIGHT_WAYS);
        let gaps = edges.iter().filter(|edge| joined.spread([**edge], is_gap).count() > 0);
        let shown = self.report.diagnostics.iter().filter(|it| it.code == Code::Leak).count();
        for &edge in gaps.take(MAX_LEAKS - shown) {
            let gap = missing_wall(plan, flood, edge);
            let trail: Vec<Cell> = flood.path_back(edge).take(MAX_TRAIL_CELLS).collect();
            let help = match (self.plan.role(gap), plan.role(gap)) == (Role::Floor, Role::Void) {
                true => "under the strict rules a space is void; put 0 or 1 at X",
                false => "put a wall at X; the dots lead there from a spawn",
            };
            let message = "the map is not closed: a player can walk into the void here";
            self.mark(vec![gap], &trail, Code::Leak, message, help);
        }
    }

    fn check_pockets(&mut self, plan: &FloorPlan, mut flood: Flood) {
        if self.report.has(Code::UnknownSymbol) {
            return;
        }
        for start in (0..plan.roles.len()).filter(|at| plan.roles[*at].is_open()) {
            let pocket = flood.spread([plan.cell(start)], |it| plan.role(it).is_open());
            let pocket: Vec<Cell> = pocket.collect();
            let message = match pocket.len() {
                0 => continue,
                1 => "no player can reach this cell".to_owned(),
                size => format!("no player can reach these {size} cells"),
            };
            let help = "open a way to the floor marked X, or fill it with walls";
            self.mark(pocket, &[], Code::Pocket, &message, help);
        }
    }

    fn mark(&mut self, cells: Vec<Cell>, trail: &[Cell], code: Code, message: &str, help: &str) {
        if let Some(it) = mark((self.plan, self.rows), self.report, cells, code, message, help)
            && !trail.is_empty()
        {
            (it.sketch, it.trail) =
                (self.plan.sketch(&it.cells, trail, SKETCH_ROWS), trail.to_vec());
        }
    }
}

/// Reports a fault at the first of `cells`, with a sketch of them all.
pub fn mark<'a>(
    (plan, rows): (&FloorPlan, &Rows),
    report: &'a mut LoadReport,
    cells: Vec<Cell>,
    code: Code,
    message: &str,
    help: &str,
) -> Option<&'a mut Diagnostic> {
    let (x, y) = (cells[0].x as usize, cells[0].y as usize);
    let span = report.has_room_for(code).then(|| rows.span(x, y));
    let diagnostic = report.at(span.as_ref(), code, message, help)?;
    // The cell may lie past the end of a short row.
    let column = rows.offset(x, y) + 1;
    diagnostic.position.iter_mut().for_each(|position| position.column = column);
    (diagnostic.sketch, diagnostic.cells) = (plan.sketch(&cells, &[], SKETCH_ROWS), cells);
    Some(diagnostic)
}

/// Under the strict rules every space is void, the bonus doors are doors even in the outer wall,
/// and `d` is a wall.
fn strict_plan(plan: &FloorPlan, legend: &Legend) -> FloorPlan {
    let mut plan = plan.clone();
    for (symbol, role) in plan.symbols.iter().zip(&mut plan.roles) {
        let is_undeclared = || !legend.definitions.declares(char::from(*symbol).into());
        match symbol {
            _ if *role == Role::Unknown => {}
            b' ' => *role = Role::Void,
            b'A' | b'D' if is_undeclared() => *role = Role::Door,
            b'd' if is_undeclared() => *role = Role::Wall,
            _ => {}
        }
    }
    plan
}
