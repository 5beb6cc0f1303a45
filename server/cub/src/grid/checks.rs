//! Checks where players start and where they can walk from there: never into the void, and to
//! every elevator, with the keys that they can find on the way.

use super::leak::{Walk, blank_row_through, missing_wall, with_void_held_back};
use super::plan::{FloorPlan, Role, neighbours};
use crate::kit::KIT;
use crate::legend::Legend;
use crate::text::{Id, Rows, Type};
use crate::{Code, LoadReport};
use cub3d_protocol::limits::MAX_ENTITIES;
use cub3d_sim::{Cell, EIGHT_WAYS, Flood};
use std::collections::BTreeSet;

const SKETCH_ROWS: usize = 15;
/// A grid with no outer wall could otherwise leak in a million places.
const MAX_LEAKS: usize = 10;
const MAX_TRAIL_CELLS: usize = 100_000;
/// The key of a door that nothing opens. No item can have this symbol.
const NO_KEY: Id = Id::Symbol(' ');

/// For each ASCII symbol, an item.
type ItemTable = [Option<Id>; 128];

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
            None => {
                self.report_leaks(self.plan, &walk);
                self.check_exits(&walk.flood);
            }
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

    /// `unlocked` has spread through every door.
    fn check_exits(&mut self, unlocked: &Flood) {
        let (plan, code) = (self.plan, Code::UnreachableExit);
        let mut warned = BTreeSet::new();
        for cell in self.exits_missed_by(unlocked, &mut warned) {
            let message = format!("no player can reach the elevator `{}`", plan.symbol(cell));
            self.mark(vec![cell], &[], code, &message, "open a way to it from a spawn");
        }
        let stuck = plan.table(|symbol| self.is_stuck(symbol).then_some(NO_KEY));
        for locks in [stuck, plan.table(|symbol| self.key_needed_by(symbol))] {
            let Some((flood, locked)) = self.flood_with_keys(&locks, &stuck) else { continue };
            let (keys, doors): (BTreeSet<Id>, Vec<Cell>) = locked.into_iter().unzip();
            let (why, help) = if keys.contains(&NO_KEY) {
                ("that nothing opens", "set TARGETABLE TRUE for one of the doors marked X".into())
            } else {
                let names = keys.iter().map(|key| format!("`{}`", KIT.as_written(*key)));
                let keys = Vec::from_iter(names).join(" or ");
                let help =
                    format!("put a drop that holds {keys} on this side of the doors marked X");
                ("whose key no player can reach", help)
            };
            for cell in self.exits_missed_by(&flood, &mut warned) {
                let message =
                    format!("the elevator `{}` is behind a door {why}", plan.symbol(cell));
                self.mark(doors.clone(), &[], code, &message, &help);
            }
        }
    }

    /// A cell of each such elevator that is not yet in `warned`, to which it is added. To reach
    /// one cell is enough: the others with its symbol may be the elevator's walls.
    fn exits_missed_by(&self, flood: &Flood, warned: &mut BTreeSet<Cell>) -> Vec<Cell> {
        let Checker { plan, legend, .. } = self;
        let is_reached = |cell: &Cell| neighbours(*cell).iter().any(|it| flood.has_reached(*it));
        let cells = || plan.cells_with(Role::Elevator).chain(plan.cells_with(Role::SoftElevator));
        let mut seen = BTreeSet::from_iter(cells().filter(is_reached).map(|it| plan.symbol(it)));
        let is_exit = |symbol: char| legend.keys(symbol).get("MAP_PATH").is_some();
        let firsts = cells().filter(|cell| seen.insert(plan.symbol(*cell)));
        firsts.filter(|cell| is_exit(plan.symbol(*cell)) && warned.insert(*cell)).collect()
    }

    /// Also gives the locked doors that stopped the flood, each with its key. None if none did.
    fn flood_with_keys(
        &self,
        locks: &ItemTable,
        stuck: &ItemTable,
    ) -> Option<(Flood, Vec<(Id, Cell)>)> {
        let (plan, drops) = (self.plan, self.plan.table(|symbol| self.item_left_by(symbol)));
        let lock_at = |cell| locks[plan.symbol(cell) as usize];
        plan.cells_with(Role::Door).find_map(lock_at)?;

        let (mut flood, mut found, mut locked) = (plan.flood(), BTreeSet::new(), Vec::new());
        let mut starts: Vec<Cell> = plan.cells_with(Role::Spawn).collect();
        while !starts.is_empty() {
            let held = found.clone();
            let is_open = |cell| {
                plan.role(cell).is_open()
                    && stuck[plan.symbol(cell) as usize].is_none()
                    && lock_at(cell).is_none_or(|key| held.contains(&key))
            };
            for cell in flood.spread(starts, is_open) {
                found.extend(drops[plan.symbol(cell) as usize]);
                locked.extend(neighbours(cell).iter().filter_map(|it| Some((lock_at(*it)?, *it))));
            }
            let opened = locked.extract_if(.., |(key, _)| found.contains(key));
            starts = opened.map(|(_, door)| door).filter(|it| !flood.has_reached(*it)).collect();
        }
        (!locked.is_empty()).then_some((flood, locked))
    }

    /// Whether the symbol is a door that the action key does not work.
    fn is_stuck(&self, symbol: char) -> bool {
        self.legend.is(symbol, Type::Door) && !self.legend.keys(symbol).is("TARGETABLE")
    }

    fn key_needed_by(&self, symbol: char) -> Option<Id> {
        let key = self.legend.keys(symbol).id("KEY")?;
        let is_key = self.legend.type_of(key) == Some(Type::Key);
        (is_key && self.legend.is(symbol, Type::Door)).then(|| self.legend.original(key, Type::Key))
    }

    /// What a drop holds, or what a character leaves when it is killed.
    fn item_left_by(&self, symbol: char) -> Option<Id> {
        let (legend, keys) = (self.legend, self.legend.keys(symbol));
        let drop = match legend.meaning(symbol)?.is {
            Type::Drop => symbol.into(),
            Type::Character if keys.is("DROP_ITEMS") && keys.is("TARGETABLE") => keys.id("DROP")?,
            _ => return None,
        };
        Some(legend.original(legend.keys(drop).id("ITEM").unwrap_or(drop), Type::Key))
    }

    /// Reports a fault at the first of `cells`, with a sketch of them all.
    fn mark(&mut self, cells: Vec<Cell>, trail: &[Cell], code: Code, message: &str, help: &str) {
        let (x, y) = (cells[0].x as usize, cells[0].y as usize);
        let span = self.report.has_room_for(code).then(|| self.rows.span(x, y));
        if let Some(diagnostic) = self.report.at(span.as_ref(), code, message, help) {
            // The cell may lie past the end of a short row.
            let column = self.rows.offset(x, y) + 1;
            diagnostic.position.iter_mut().for_each(|position| position.column = column);
            diagnostic.sketch = self.plan.sketch(&cells, trail, SKETCH_ROWS);
            (diagnostic.cells, diagnostic.trail) = (cells, trail.to_vec());
        }
    }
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
