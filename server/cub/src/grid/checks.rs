//! Checks where players start and where they can walk from there: never into the void, and to
//! every elevator, with the keys that they can find on the way.

use super::plan::{FloorPlan, Role, neighbours};
use crate::legend::{Basis, Legend, Meaning};
use crate::text::{Rows, Type, Value};
use crate::{Code, LoadReport};
use cub3d_protocol::limits::MAX_ENTITIES;
use cub3d_sim::{Cell, EIGHT_WAYS, Flood};
use std::collections::BTreeSet;

const SKETCH_ROWS: usize = 15;
/// A grid with no outer wall could otherwise leak in a million places.
const MAX_LEAKS: usize = 10;
const MAX_TRAIL_CELLS: usize = 100_000;
/// The key of a door that nothing opens. No item can have this symbol.
const NO_KEY: char = ' ';

/// For each ASCII symbol, an item's symbol.
type ItemTable = [Option<char>; 128];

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
        let (flood, edges) = self.check_leaks(self.plan, &BTreeSet::new());
        self.check_exits(&flood);
        if self.report.rules.is_strict() {
            let plan = strict_plan(self.plan, self.legend);
            let (flood, _) = self.check_leaks(&plan, &BTreeSet::from_iter(edges));
            self.check_pockets(&plan, flood);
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

    /// Floods from the spawns, and gives the edges: the cells where the flood touches the void,
    /// nearest first. Those that are `known` are left out.
    fn check_leaks(&mut self, plan: &FloorPlan, known: &BTreeSet<Cell>) -> (Flood, Vec<Cell>) {
        let is_edge = |cell| plan.touches_void(cell) && !known.contains(&cell);
        let mut flood = plan.flood();
        let cells = flood.spread(plan.cells_with(Role::Spawn), |cell| plan.role(cell).is_open());
        let edges: Vec<Cell> = cells.filter(|cell| is_edge(*cell)).collect();
        // Edges that touch, even at a corner, are one gap.
        let is_gap = |cell| flood.has_reached(cell) && is_edge(cell);
        let mut joined =
            Flood::new(Cell::default(), plan.width as i32, plan.height as i32, EIGHT_WAYS);
        let gaps = edges.iter().filter(|edge| joined.spread([**edge], is_gap).count() > 0);
        let shown = self.report.diagnostics.iter().filter(|it| it.code == Code::Leak).count();
        for &edge in gaps.take(MAX_LEAKS - shown) {
            let gap = missing_wall(plan, &flood, edge);
            let trail: Vec<Cell> = flood.path_back(edge).take(MAX_TRAIL_CELLS).collect();
            let help = match self.plan.role(gap) != plan.role(gap) && plan.symbol(gap) == ' ' {
                true => "under the strict rules a space is void; put 0 or 1 at X",
                false => "put a wall at X; the dots lead there from a spawn",
            };
            let message = "the map is not closed: a player can walk into the void here";
            self.mark(vec![gap], &trail, Code::Leak, message, help);
        }
        (flood, edges)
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
        let stuck = item_table(|symbol| self.is_stuck(symbol).then_some(NO_KEY));
        for locks in [stuck, item_table(|symbol| self.key_needed_by(symbol))] {
            let Some((flood, locked)) = self.flood_with_keys(&locks, &stuck) else { continue };
            let (keys, doors): (BTreeSet<char>, Vec<Cell>) = locked.into_iter().unzip();
            let (why, help) = if keys.contains(&NO_KEY) {
                ("that nothing opens", "set TARGETABLE TRUE for one of the doors marked X".into())
            } else {
                let keys = Vec::from_iter(keys.iter().map(|key| format!("`{key}`"))).join(" or ");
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
        let is_exit = |symbol| legend.definitions.get(Some(symbol), "MAP_PATH").is_some();
        let firsts = cells().filter(|cell| seen.insert(plan.symbol(*cell)));
        firsts.filter(|cell| is_exit(plan.symbol(*cell)) && warned.insert(*cell)).collect()
    }

    /// Also gives the locked doors that stopped the flood, each with its key. None if none did.
    fn flood_with_keys(
        &self,
        locks: &ItemTable,
        stuck: &ItemTable,
    ) -> Option<(Flood, Vec<(char, Cell)>)> {
        let (plan, drops) = (self.plan, item_table(|symbol| self.item_left_by(symbol)));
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
        self.legend.meaning(symbol).is_some_and(|Meaning { is, basis }| {
            let flag = self.legend.value(symbol, "TARGETABLE").and_then(Value::flag);
            is == Type::Door && !flag.unwrap_or(basis != Basis::Declared)
        })
    }

    fn key_needed_by(&self, symbol: char) -> Option<char> {
        let key = self.legend.value(symbol, "KEY")?.id()?;
        let is_key = self.legend.definitions.type_of(key) == Some(Type::Key);
        (is_key && self.legend.is(symbol, Type::Door)).then_some(key)
    }

    /// What a drop holds, or what a character leaves when it is killed.
    fn item_left_by(&self, symbol: char) -> Option<char> {
        let is = |flag| self.legend.value(symbol, flag) == Some(Value::Flag(true));
        let drop = match self.legend.definitions.type_of(symbol)? {
            Type::Drop => symbol,
            Type::Character if is("DROP_ITEMS") && is("TARGETABLE") => {
                self.legend.value(symbol, "DROP")?.id()?
            }
            _ => return None,
        };
        self.legend.value(drop, "ITEM")?.id()
    }

    /// Reports a fault at the first of `cells`, with a sketch of them all.
    fn mark(&mut self, cells: Vec<Cell>, trail: &[Cell], code: Code, message: &str, help: &str) {
        let (x, y) = (cells[0].x as usize, cells[0].y as usize);
        let span = self.report.has_room_for(code).then(|| self.rows.span(x, y));
        if let Some(diagnostic) = self.report.at(span.as_ref(), code, message, help) {
            // The cell may lie past the end of a short row.
            diagnostic.position.iter_mut().for_each(|position| position.column = x + 1);
            diagnostic.sketch = self.plan.sketch(&cells, trail, SKETCH_ROWS);
            (diagnostic.cells, diagnostic.trail) = (cells, trail.to_vec());
        }
    }
}

fn item_table(look_up: impl Fn(char) -> Option<char>) -> ItemTable {
    std::array::from_fn(|symbol| look_up(char::from(symbol as u8)))
}

/// Either the floor at the edge should be a wall, or the void beside it should. It is the void
/// if that lies in the line of the wall, or if other floor touches it too.
fn missing_wall(plan: &FloorPlan, flood: &Flood, edge: Cell) -> Cell {
    let sides = neighbours(edge);
    let voids: Vec<usize> = (0..4).filter(|side| plan.role(sides[*side]) == Role::Void).collect();
    let [side] = voids[..] else { return edge };
    let is_flanked = |cell| {
        let flanks = if side < 2 { 2..4 } else { 0..2 };
        neighbours(cell)[flanks].iter().all(|flank| plan.role(*flank).encloses())
    };
    let void = sides[side];
    let is_shared = neighbours(void).iter().filter(|it| flood.has_reached(**it)).count() > 1;
    let is_in_line = is_flanked(void) && !is_flanked(edge);
    let fits_better = is_shared || is_in_line || plan.role(edge) == Role::Spawn;
    if plan.index(void).is_some() && fits_better { void } else { edge }
}

/// Under the strict rules every space is void, the bonus doors are doors even in the outer wall,
/// and `d` is a wall.
fn strict_plan(plan: &FloorPlan, legend: &Legend) -> FloorPlan {
    let mut plan = plan.clone();
    for (symbol, role) in plan.symbols.iter().zip(&mut plan.roles) {
        let is_undeclared = || legend.definitions.type_of(char::from(*symbol)).is_none();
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
