//! The role of each symbol, and what a map is told of those that it does not declare.

use super::plan::{FloorPlan, Role};
use crate::kit::KIT;
use crate::legend::{Basis, Legend, Meaning};
use crate::text::{Id, Rows, Span, Type, is_space};
use crate::{Code, LoadReport, Rules};
use cub3d_protocol::level::{Controller, Wall};
use cub3d_sim::Cell;

/// Spaces keep their roles, since those depend on where they lie.
pub fn give_roles(plan: &mut FloorPlan, legend: &Legend, rules: Rules) {
    let mut known = [None; 128];
    for (&byte, role) in plan.symbols.iter().zip(&mut plan.roles).filter(|it| *it.0 != b' ') {
        *role =
            *known[usize::from(byte)].get_or_insert_with(|| role_of(byte.into(), legend, rules));
    }
}

fn role_of(symbol: char, legend: &Legend, rules: Rules) -> Role {
    let Some(meaning) = allowed_meaning(symbol, legend, rules) else { return Role::Unknown };
    let is_hard = legend.keys(symbol).flag("HARD") != Some(false);
    let is_low =
        legend.keys(symbol).number("HEIGHT").is_some_and(|it| (it as f32) < Wall::EYE_LEVEL);
    match meaning.is {
        is if legend.keys(symbol).movement(is).is_some() => Role::MovingWall,
        Type::Air | Type::Area | Type::Trigger | Type::Teleporter | Type::Spawner | Type::Relay => {
            Role::Floor
        }
        Type::Wall | Type::Switch if is_hard && is_low => Role::Railing,
        Type::Wall | Type::Switch if is_hard => Role::Wall,
        Type::Wall | Type::Switch | Type::PushWall => Role::Curtain,
        Type::Door => Role::Door,
        Type::Elevator if is_hard => Role::Elevator,
        Type::Elevator => Role::SoftElevator,
        Type::Billboard => Role::Prop,
        Type::Drop | Type::Flag => Role::Drop,
        Type::Character => Role::Character,
        Type::Player => Role::Spawn,
        Type::Item | Type::Collectible | Type::Weapon | Type::Key => Role::Unknown,
    }
}

fn allowed_meaning(symbol: char, legend: &Legend, rules: Rules) -> Option<Meaning> {
    legend.meaning(if is_space(symbol) { ' ' } else { symbol }).filter(|meaning| match rules {
        Rules::Default => true,
        _ if symbol.is_whitespace() => symbol == ' ',
        Rules::Strict => meaning.basis == Basis::BuiltIn,
        Rules::StrictBonus => meaning.basis != Basis::Flag,
    })
}

/// A symbol is reported once, where it first appears.
pub fn report_each(plan: &FloorPlan, rows: &Rows, legend: &Legend, report: &mut LoadReport) {
    let mut seen = [false; 128];
    for y in 0..plan.height {
        for (x, symbol) in rows.cells(y) {
            if !std::mem::replace(&mut seen[usize::from(FloorPlan::byte_of(symbol))], true) {
                let may_be_note = y == 0 || y == plan.height - 1;
                let (span, cell) = (rows.span(x, y), Cell::new(x as i32, y as i32));
                FirstUse { symbol, span, cell, may_be_note, legend }.report(report);
            }
        }
    }
}

struct FirstUse<'a> {
    symbol: char,
    span: Span,
    cell: Cell,
    may_be_note: bool,
    legend: &'a Legend<'a>,
}

impl FirstUse<'_> {
    fn report(&self, report: &mut LoadReport) {
        let FirstUse { symbol, legend, .. } = *self;
        match allowed_meaning(symbol, legend, report.rules) {
            Some(meaning) if meaning.is.is_item() => {
                let message = format!("`{symbol}` is an item, which cannot go in the grid");
                let help =
                    format!("place a drop that holds it: `x_TYPE DROP` and `x_ITEM {symbol}`");
                self.refuse(&message, &help, report);
            }
            Some(Meaning { basis: Basis::BuiltIn | Basis::Declared, .. }) => {}
            Some(meaning) => self.report_assumption(meaning, report),
            // With a declaration that is wrong, the map has been told already.
            None if legend.definitions.declares(symbol.into())
                && legend.meaning(symbol).is_none() => {}
            None => self.report_unknown(report),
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
        let FirstUse { symbol, legend, .. } = *self;
        let is_hostile = legend.keys(symbol).controller() == Controller::Enemy;
        let (article, class) = match meaning.is {
            Type::Air => ("", "floor"),
            Type::Door => ("a ", "door"),
            Type::Player => ("a ", "spawn"),
            Type::Drop => ("a ", "pickup"),
            Type::Character if is_hostile => ("an ", "enemy"),
            Type::Character | Type::Billboard => ("a ", "prop"),
            _ => ("a ", "wall"),
        };
        report.assumed.insert(symbol, class);
        if report.rules.is_strict() {
            return;
        }
        let help = match self.settling_name(meaning) {
            Some(name) => format!(
                "to settle it, add `{symbol}_LIKE {name}`, or another name from `check --kit`"
            ),
            None => format!("to make it something else, add a line that starts `{symbol}_TYPE`"),
        };
        let message = format!("{} is not declared, and is taken for {article}{class}", self.name());
        report.at(&self.span, Code::AssumedSymbol, message, help);
    }

    /// What the symbol would be declared to be `LIKE`, to stay as it is.
    fn settling_name(&self, meaning: Meaning) -> Option<Id> {
        match meaning.basis {
            _ if !self.symbol.is_ascii_graphic() => None,
            Basis::Guess(name) => Some(name),
            Basis::Flag => Id::parse(if meaning.is == Type::Air { "floor" } else { "wall" }),
            _ if meaning.is == Type::Door => Id::parse("door"),
            _ => KIT.name_of(self.legend.lineage(self.symbol.into()).nth(1)?.initial()),
        }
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
