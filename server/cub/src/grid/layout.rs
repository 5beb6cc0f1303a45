//! Puts the rows' characters into cells, and finds the void around them.

use super::plan::{FloorPlan, Role};
use super::symbols::give_roles;
use crate::legend::Legend;
use crate::text::{Alphabet, Rows, Spacing, is_space};
use crate::{Code, LoadReport, Rules};
use cub3d_protocol::limits::{MAX_GRID_CELLS, MAX_GRID_SIDE};

/// How editors show a tab, and how programs expand one, the commonest first.
const TAB_HABITS: &[Spacing] =
    &[Spacing::TabStops(4), Spacing::TabStops(8), Spacing::TabStops(2), Spacing::Tabs(4)];

/// Symbols that are yet to be guessed at are `Unknown`. None if there is no grid fit to look at.
pub fn lay_out(rows: &mut Rows, legend: &Legend, report: &mut LoadReport) -> Option<FloorPlan> {
    // The rows are then only a piece of the grid, and would seem full of faults.
    if report.diagnostics.iter().any(|found| found.code.is_misplaced_grid()) {
        return None;
    }
    let has_cr_endings = rows.document.line(0).trim_end().contains('\r');
    // Where any symbol will do, the whole file could pass for one row.
    if rows.lines.is_empty()
        || (has_cr_endings && rows.lines == (0..1) && legend.alphabet == Alphabet::Guessed)
    {
        let (message, help) = match has_cr_endings {
            true => ("the map's lines end in CR alone", "save it with LF or CRLF line endings"),
            false => ("the map has no grid", "end the file with rows such as 111, 1N1 and 111"),
        };
        report.at(None, Code::NoGrid, message, help);
        return None;
    }
    let Some(plan) = place(rows, legend, report.rules) else {
        let message = format!("the grid is too large, at {} by {}", rows.width(), rows.lines.len());
        let help = format!("the limit is {MAX_GRID_CELLS} cells, and {MAX_GRID_SIDE} on a side");
        report.at(&rows.span(0, 0), Code::Limit, message, help);
        return None;
    };
    let habits = match legend.alphabet {
        Alphabet::Bonus => &[],
        _ if plan.width > 1 && rows.are_spread_out() => &[Spacing::Separated, Spacing::Packed][..],
        _ if (0..plan.height).any(|y| rows.row(y).contains('\t')) => TAB_HABITS,
        _ => &[],
    };
    // Commas are symbols yet to be judged, which would seem to close any grid.
    let is_spread_out = habits.contains(&Spacing::Separated);
    if habits.is_empty() || (!is_spread_out && is_closed(&plan)) {
        return Some(plan);
    }
    // The habit that the author had is the one that leaves the fewest holes.
    let mut fewest = if is_spread_out { usize::MAX } else { plan.exposed_floor() };
    let mut best = plan;
    for &spacing in habits {
        if let Some(plan) = place(&Rows { spacing, ..rows.clone() }, legend, report.rules)
            && plan.exposed_floor() < fewest
        {
            (fewest, best, rows.spacing) = (plan.exposed_floor(), plan, spacing);
        }
    }
    Some(best)
}

/// None if the grid is too large.
fn place(rows: &Rows, legend: &Legend, rules: Rules) -> Option<FloorPlan> {
    let (width, height) = (rows.width(), rows.lines.len());
    if width.max(height) > MAX_GRID_SIDE || width * height > MAX_GRID_CELLS {
        return None;
    }
    let mut symbols = vec![b' '; width * height];
    for y in 0..height {
        for (x, symbol) in rows.cells(y).filter(|(_, symbol)| !is_space(*symbol)) {
            symbols[y * width + x] = FloorPlan::byte_of(symbol);
        }
    }
    let roles = vec![Role::Floor; symbols.len()];
    let (first_line, teleports) = (rows.lines.start, Default::default());
    let mut plan = FloorPlan { width, height, first_line, symbols, roles, teleports };
    plan.mark_void(|_| true);
    give_roles(&mut plan, legend, rules);
    Some(plan)
}

fn is_closed(plan: &FloorPlan) -> bool {
    let mut flood = plan.flood();
    let mut walked = flood.spread(plan.cells_with(Role::Spawn), |it| plan.role(it).is_open());
    walked.try_fold(false, |_, cell| (!plan.touches_void(cell)).then_some(true)) == Some(true)
}
