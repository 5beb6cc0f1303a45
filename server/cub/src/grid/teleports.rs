//! Finds where each teleporter leads.

use super::checks::mark;
use super::plan::{FloorPlan, Role};
use crate::legend::Legend;
use crate::text::{Id, Rows, Type};
use crate::{Code, LoadReport};
use cub3d_protocol::limits::MAX_MECHANISMS;
use cub3d_sim::Cell;

/// A teleporter leads to the next patch of its `TO` after itself, and from the last to the first.
/// So two of one symbol lead to each other.
pub fn link(plan: &mut FloorPlan, rows: &Rows, legend: &Legend, report: &mut LoadReport) {
    let is_teleporter = plan.table(|symbol| legend.is(symbol, Type::Teleporter));
    let count = plan.symbols.iter().filter(|it| is_teleporter[usize::from(**it)]).count();
    if count > MAX_MECHANISMS {
        let message = format!("{count} cells of the grid are teleporters");
        report.at(None, Code::Limit, message, format!("the limit is {MAX_MECHANISMS}"));
        return;
    }
    for symbol in ('!'..='~').filter(|symbol| is_teleporter[*symbol as usize]) {
        let to = legend.keys(symbol).id("TO").unwrap_or(Id::Symbol(symbol));
        let patches = to.symbol().map(|to| plan.patches(to)).unwrap_or_default();
        let mut ends: Vec<Cell> = patches.iter().map(|patch| patch[0]).collect();
        ends.retain(|end| {
            matches!(plan.role(*end), Role::Floor | Role::Spawn | Role::Drop | Role::Character)
        });
        for patch in plan.patches(symbol) {
            let next = ends.get(ends.partition_point(|end| *end <= patch[0])).or(ends.first());
            if let Some(&end) = next.filter(|end| **end != patch[0]) {
                plan.teleports.extend(patch.into_iter().map(|cell| (cell, end)));
                continue;
            }
            let help = match to == Id::Symbol(symbol) {
                true => format!(
                    "put a second `{symbol}` in the grid, or name its end with `{symbol}_TO`"
                ),
                false => {
                    format!("`{symbol}_TO` must name a symbol of the grid that can be stood on")
                }
            };
            let message = format!("the teleporter `{symbol}` leads nowhere");
            mark((plan, rows), report, patch, Code::NoTeleportEnd, &message, &help);
        }
    }
}
