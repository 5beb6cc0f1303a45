//! Reads a grid. It is laid out first, so that its undeclared symbols can be judged by where they
//! stand. Then each symbol gets its role, and the layout is checked.

mod checks;
mod layout;
mod leak;
mod plan;
mod repair;
mod symbols;
mod teleports;

use crate::LoadReport;
use crate::legend::Legend;
use crate::text::Rows;

pub use checks::mark;
pub use layout::lay_out;
pub use plan::{FloorPlan, Role, neighbours};

/// `legend` has all its guesses by now.
pub fn judge(plan: &mut FloorPlan, rows: &Rows, legend: &Legend, report: &mut LoadReport) {
    symbols::report_each(plan, rows, legend, report);
    symbols::give_roles(plan, legend, report.rules);
    repair::repair(plan, legend);
    teleports::link(plan, rows, legend, report);
    checks::Checker { plan, rows, legend, report }.check();
}
