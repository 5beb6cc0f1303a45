//! Reads a grid: its size, and the role of each symbol. `checks` then judges its layout.

mod checks;
mod plan;

use crate::legend::{Basis, Legend, Meaning};
use crate::text::{Rows, Span, Type, Value, is_space};
use crate::{Code, LoadReport, Rules};
use cub3d_protocol::limits::{MAX_GRID_CELLS, MAX_GRID_SIDE};
use cub3d_sim::Cell;

pub use plan::{FloorPlan, Role, neighbours};

/// None if there is no grid fit to look at.
pub fn read(rows: &Rows, legend: &Legend, report: &mut LoadReport) -> Option<FloorPlan> {
    // The rows are then only a piece of the grid, and would seem full of faults.
    if report.diagnostics.iter().any(|found| found.code.is_misplaced_grid()) {
        return None;
    }
    let width = measure(rows, report)?;
    let mut plan = read_symbols(rows, width, legend, report);
    mark_void(&mut plan);
    wall_up_outer_doors(&mut plan, legend);
    checks::Checker { plan: &plan, rows, legend, report }.check();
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
            && plan.touches_void(plan.cell(index))
            && legend.definitions.type_of(plan.symbols[index].into()).is_none()
        {
            plan.roles[index] = Role::Wall;
        }
    }
}

/// Turns the whitespace that is joined to the outside into void.
fn mark_void(plan: &mut FloorPlan) {
    let (width, height) = (plan.width as i32, plan.height as i32);
    let ends = (0..height).flat_map(|y| [Cell::new(0, y), Cell::new(width - 1, y)]);
    let border = (0..width).flat_map(|x| [Cell::new(x, 0), Cell::new(x, height - 1)]).chain(ends);
    let index = |cell: Cell| (cell.y * width + cell.x) as usize;
    for cell in plan.flood().spread(border, |cell| plan.symbols[index(cell)] == b' ') {
        plan.roles[index(cell)] = Role::Void;
    }
}

/// Gives each symbol its role, and reports those that the map does not declare.
fn read_symbols(rows: &Rows, width: usize, legend: &Legend, report: &mut LoadReport) -> FloorPlan {
    let height = rows.lines.len();
    let mut plan = FloorPlan {
        width,
        height,
        first_line: rows.lines.start,
        symbols: vec![b' '; width * height],
        roles: vec![Role::Floor; width * height],
    };
    let mut known = [None; 128];
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let byte = if symbol.is_ascii() { symbol as u8 } else { FloorPlan::FOREIGN };
            let role = *known[usize::from(byte)].get_or_insert_with(|| {
                let may_be_note = y == 0 || y == height - 1;
                let (span, cell) = (rows.span(x, y), Cell::new(x as i32, y as i32));
                FirstUse { symbol, span, cell, may_be_note }.judge(legend, report)
            });
            if !is_space(symbol) {
                plan.symbols[y * width + x] = byte;
                plan.roles[y * width + x] = role;
            }
        }
    }
    plan
}

/// A symbol is reported once, where it first appears.
struct FirstUse {
    symbol: char,
    span: Span,
    cell: Cell,
    may_be_note: bool,
}

impl FirstUse {
    fn judge(&self, legend: &Legend, report: &mut LoadReport) -> Role {
        let symbol = self.symbol;
        let meaning = legend.meaning(if is_space(symbol) { ' ' } else { symbol });
        let Some(meaning) = meaning.filter(|it| is_allowed(report.rules, symbol, *it)) else {
            // With a `TYPE` that is wrong, the map has been told already.
            if meaning.is_some() || legend.definitions.get(Some(symbol), "TYPE").is_none() {
                self.report_unknown(report);
            }
            return Role::Unknown;
        };
        if report.rules == Rules::Default {
            self.report_assumption(meaning, report);
        }
        let is_hard = legend.value(symbol, "HARD") != Some(Value::Flag(false));
        match meaning.is {
            Type::Air | Type::Area => Role::Floor,
            Type::Wall if is_hard => Role::Wall,
            Type::Wall => Role::Curtain,
            Type::Door => Role::Door,
            Type::Elevator if is_hard => Role::Elevator,
            Type::Elevator => Role::SoftElevator,
            Type::Billboard => Role::Prop,
            Type::Drop => Role::Drop,
            Type::Character => Role::Character,
            Type::Player => Role::Spawn,
            Type::Item | Type::Collectible | Type::Weapon | Type::Key => {
                let message = format!("`{symbol}` is an item, which cannot go in the grid");
                let help =
                    format!("place a drop that holds it: `x_TYPE DROP` and `x_ITEM {symbol}`");
                self.refuse(&message, &help, report);
                Role::Unknown
            }
        }
    }

    fn report_unknown(&self, report: &mut LoadReport) {
        let (symbol, name) = (self.symbol, self.name());
        let mut help = match report.rules {
            Rules::Strict => "the strict rules take only 0, 1, N, S, E, W and space".to_owned(),
            _ if !symbol.is_ascii_graphic() => "retype it as a plain ASCII character".to_owned(),
            Rules::StrictBonus => format!("declare it, as in `{symbol}_TYPE WALL`"),
            Rules::Default => format!(
                "declare it, as in `{symbol}_TYPE WALL`, or pass --unknown-as floor or wall"
            ),
        };
        if self.may_be_note {
            help += "; if this line is a note, it belongs above the grid with # before it";
        }
        self.refuse(&format!("unknown symbol {name} in the grid"), &help, report);
    }

    fn report_assumption(&self, meaning: Meaning, report: &mut LoadReport) {
        let taken_for = match (meaning.basis, meaning.is, self.symbol) {
            (Basis::BuiltIn | Basis::Declared, ..) => return,
            (Basis::LegacyProp, ..) => "a prop with the `S` picture",
            (_, Type::Air, _) => "floor",
            (_, Type::Door, _) => "a door",
            (_, Type::Drop, '*') => "a health pickup",
            (_, Type::Drop, '@') => "an ammunition pickup",
            (_, Type::Drop, ')') => "an armour pickup",
            (_, Type::Drop, _) => "a score pickup",
            _ => "a wall",
        };
        let message = format!("{} is not declared, and is taken for {taken_for}", self.name());
        let help =
            format!("to make it something else, add a line that starts `{}_TYPE`", self.symbol);
        report.at(&self.span, Code::AssumedSymbol, message, help);
    }

    fn refuse(&self, message: &str, help: &str, report: &mut LoadReport) {
        if let Some(diagnostic) = report.at(&self.span, Code::UnknownSymbol, message, help) {
            diagnostic.cells.push(self.cell);
        }
    }

    fn name(&self) -> String {
        match self.symbol {
            '\t' => "(a tab)".to_owned(),
            symbol if symbol.is_ascii_graphic() => format!("`{symbol}`"),
            symbol => format!("U+{:04X}", u32::from(symbol)),
        }
    }
}

fn is_allowed(rules: Rules, symbol: char, meaning: Meaning) -> bool {
    match rules {
        Rules::Default => true,
        _ if symbol.is_whitespace() => symbol == ' ',
        Rules::Strict => meaning.basis == Basis::BuiltIn,
        Rules::StrictBonus => meaning.basis != Basis::Flag,
    }
}
