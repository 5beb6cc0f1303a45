//! A load, as the page is told of it. `page/room/types.js` has the same shapes.

use super::{Project, pictures};
use cub3d_cub::{Code, Diagnostic, Draft, FloorPlan, LoadReport, Role, Severity};
use cub3d_sim::Cell;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// How far from a leak the camera stands to show it, if there is room.
const STEPS_BACK: i32 = 3;

/// The loader's own help lists the places on a disk that it tried.
const MISSING_FILE_HELP: &str = "drop the file on this page, or the project's whole folder or zip";

/// A later one is drawn over an earlier.
#[derive(Clone, Copy)]
enum Mark {
    Trail = 1,
    Warning,
    Error,
}

pub fn counts(report: &LoadReport) -> Value {
    json!({ "errors": report.count(Severity::Error), "warnings": report.count(Severity::Warning) })
}

pub fn describe(
    project: &Project,
    report: &LoadReport,
    draft: Option<&Draft>,
    counts: Vec<Value>,
) -> Value {
    let mut includes = Vec::from_iter(report.includes.iter().filter_map(|it| project.name_of(it)));
    includes.sort();
    includes.dedup();
    json!({
        "counts": counts,
        "diagnostics": Vec::from_iter(report.diagnostics.iter().map(|it| diagnostic(it, report))),
        "includes": includes,
        "grid": report.plan.as_ref().zip(draft).map(|(plan, draft)| grid(plan, draft)),
    })
}

fn diagnostic(found: &Diagnostic, report: &LoadReport) -> Value {
    let pair = |cell: &Cell| [cell.x, cell.y];
    let place = found.position.as_ref();
    let viewpoint = report.plan.as_ref().and_then(|plan| viewpoint(found, plan));
    json!({
        "severity": found.severity.to_string(),
        "code": found.code.name(),
        "file": found.file,
        "place": place.map(|at| json!({ "line": at.line, "column": at.column, "length": at.length })),
        "message": found.message,
        "help": if found.code == Code::MissingFile { MISSING_FILE_HELP } else { &found.help },
        "cell": found.cells.first().map(pair),
        "viewpoint": viewpoint.as_ref().map(pair),
        "needsWall": found.code == Code::Leak,
    })
}

/// A cell that squarely faces a leak, on the side that players come from.
fn viewpoint(found: &Diagnostic, plan: &FloorPlan) -> Option<Cell> {
    let gap = *found.cells.first()?;
    let inside = *found.trail.iter().find(|cell| **cell != gap)?;
    let back = |steps| gap.offset(steps * (inside.x - gap.x), steps * (inside.y - gap.y));
    let is_free = |cell: &Cell| matches!(plan.role(*cell), Role::Floor | Role::Spawn);
    Some((2..=STEPS_BACK).map(back).take_while(is_free).last().unwrap_or(inside))
}

fn grid(plan: &FloorPlan, draft: &Draft) -> Value {
    let mut roles = [None; 128];
    plan.cells()
        .for_each(|cell| _ = roles[plan.symbol(cell) as usize].get_or_insert(plan.role(cell)));
    let entry = |symbol: char| {
        let role = roles[symbol as usize]?;
        let level = draft.map.as_ref().map(|map| &map.level);
        let picture = level.and_then(|it| Some(it.files[pictures::front_of(it, symbol)?].hash));
        let picture = picture.map(|hash| hash.to_string());
        Some(json!({ "symbol": symbol, "role": role_number(role), "picture": picture }))
    };
    let spellings = draft
        .spellings
        .iter()
        .map(|(name, it)| (name, json!({ "symbol": it.symbol, "declaration": it.declaration })));
    json!({
        "width": plan.width,
        "height": plan.height,
        "legend": Vec::from_iter(('!'..='~').filter_map(entry)),
        "spellings": BTreeMap::from_iter(spellings),
    })
}

/// Empty if there is no grid.
pub fn cells(report: &LoadReport) -> Vec<u8> {
    let Some(plan) = &report.plan else { return Vec::new() };
    let mut marks = vec![0; plan.width * plan.height];
    for found in &report.diagnostics {
        let fault = if found.severity == Severity::Error { Mark::Error } else { Mark::Warning };
        for (cells, mark) in [(&found.trail, Mark::Trail), (&found.cells, fault)] {
            for index in cells.iter().filter_map(|cell| plan.index(*cell)) {
                marks[index] = marks[index].max(mark as u8);
            }
        }
    }
    let symbols = plan.cells().map(|cell| plan.symbol(cell) as u8);
    symbols.chain(plan.cells().map(|cell| role_number(plan.role(cell)))).chain(marks).collect()
}

/// Its place in the page's `ROLES`.
fn role_number(role: Role) -> u8 {
    match role {
        Role::Void => 0,
        Role::Floor => 1,
        Role::Wall | Role::Curtain | Role::Railing => 2,
        Role::Door | Role::MovingWall => 3,
        Role::Elevator | Role::SoftElevator => 4,
        Role::Spawn => 5,
        Role::Prop => 6,
        Role::Drop => 7,
        Role::Character => 8,
        Role::Unknown => 9,
    }
}
