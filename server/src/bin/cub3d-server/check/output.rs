//! What `check` gives: text for people, JSON for scripts, and a picture.

use cub3d_cub::{Diagnostic, LoadReport, Role, Severity, Source, kit_names};
use cub3d_sim::Cell;
use image::{Rgb, RgbImage};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// About a screenful.
const GRID_ROWS: usize = 40;
/// Cells shrink to keep the longer side near this many pixels.
const PICTURE_SIDE: usize = 1200;
const MAX_CELL_PIXELS: usize = 32;
const VOID: Rgb<u8> = Rgb([18, 20, 26]);
const FLOOR: Rgb<u8> = Rgb([226, 224, 216]);
const FAULT: Rgb<u8> = Rgb([230, 30, 40]);
const TRAIL: Rgb<u8> = Rgb([250, 150, 20]);

pub fn write_text(out: &mut impl Write, report: &LoadReport, with_grid: bool) -> io::Result<()> {
    write!(out, "{report}")?;
    if let Some(plan) = report.plan.as_ref().filter(|_| with_grid) {
        let (faults, trails) = report.marks();
        writeln!(out, "{}\n", plan.sketch(&faults, &trails, GRID_ROWS).join("\n"))?;
    }
    let mut facts = vec![if report.is_valid() { "valid" } else { "invalid" }.to_owned()];
    facts.extend(report.plan.as_ref().map(|plan| format!("{} by {}", plan.width, plan.height)));
    for severity in [Severity::Error, Severity::Warning] {
        if let count @ 1.. = report.count(severity) {
            facts.push(counted(count, &severity.to_string()));
        }
    }
    writeln!(out, "{}: {}", report.file, facts.join(", "))
}

pub fn write_summary(out: &mut impl Write, maps: usize, valid: usize) -> io::Result<()> {
    writeln!(out, "\n{}: {valid} valid, {} invalid", counted(maps, "map"), maps - valid)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Serialize)]
struct JsonVerdict<'a> {
    file: String,
    valid: bool,
    width: Option<usize>,
    height: Option<usize>,
    assumed: &'a BTreeMap<char, &'static str>,
    diagnostics: Vec<JsonDiagnostic<'a>>,
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    severity: String,
    code: &'static str,
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
    help: &'a str,
    /// The map, or the included file that `line` counts in.
    file: &'a str,
}

/// One object on one line.
pub fn write_json(out: &mut impl Write, source: &Source, report: &LoadReport) -> io::Result<()> {
    let verdict = JsonVerdict {
        file: source.path().map_or_else(|| source.to_string(), |path| path.display().to_string()),
        valid: report.is_valid(),
        width: report.plan.as_ref().map(|plan| plan.width),
        height: report.plan.as_ref().map(|plan| plan.height),
        assumed: &report.assumed,
        diagnostics: report.diagnostics.iter().map(to_json).collect(),
    };
    writeln!(out, "{}", serde_json::to_string(&verdict)?)
}

fn to_json(diagnostic: &Diagnostic) -> JsonDiagnostic<'_> {
    JsonDiagnostic {
        severity: diagnostic.severity.to_string(),
        code: diagnostic.code.name(),
        line: diagnostic.position.as_ref().map(|position| position.line),
        column: diagnostic.position.as_ref().map(|position| position.column),
        message: &diagnostic.message,
        help: &diagnostic.help,
        file: &diagnostic.file,
    }
}

/// One name on each line.
pub fn write_kit(out: &mut impl Write, as_json: bool) -> io::Result<()> {
    kit_names().iter().try_for_each(|it| match as_json {
        true => {
            let line =
                json!({ "name": it.name, "type": it.type_name, "description": it.description });
            writeln!(out, "{line}")
        }
        false => writeln!(out, "{:15} {:12} {}", it.name, it.type_name, it.description),
    })
}

#[derive(Clone, Copy)]
enum PlanMark {
    Block,
    Disc,
    Dot,
}

/// The map from above, with faults in red and the way to each leak in orange. None with no grid.
pub fn draw(report: &LoadReport) -> Option<RgbImage> {
    let plan = report.plan.as_ref()?;
    let scale = (PICTURE_SIDE / plan.width.max(plan.height)).clamp(1, MAX_CELL_PIXELS) as u32;
    // A border of one cell shows the void all round.
    let side = |cells: usize| (cells as u32 + 2) * scale;
    let mut image = RgbImage::from_pixel(side(plan.width), side(plan.height), VOID);
    let mut paint = |cell, marker, colour| paint(&mut image, scale, cell, marker, colour);
    for y in 0..plan.height as i32 {
        for cell in (0..plan.width as i32).map(|x| Cell::new(x, y)) {
            if let Some((marker, colour)) = style(plan.role(cell)) {
                paint(cell, PlanMark::Block, FLOOR);
                paint(cell, marker, colour);
            }
        }
    }
    let (faults, trails) = report.marks();
    trails.into_iter().for_each(|cell| paint(cell, PlanMark::Dot, TRAIL));
    faults.into_iter().for_each(|cell| paint(cell, PlanMark::Block, FAULT));
    Some(image)
}

fn style(role: Role) -> Option<(PlanMark, Rgb<u8>)> {
    Some(match role {
        Role::Void => return None,
        Role::Floor => (PlanMark::Block, FLOOR),
        Role::Wall => (PlanMark::Block, Rgb([84, 92, 110])),
        Role::Curtain | Role::Railing => (PlanMark::Block, Rgb([160, 168, 186])),
        Role::Door | Role::MovingWall => (PlanMark::Block, Rgb([160, 110, 60])),
        Role::Elevator | Role::SoftElevator => (PlanMark::Block, Rgb([30, 170, 190])),
        Role::Spawn => (PlanMark::Disc, Rgb([30, 160, 70])),
        Role::Character => (PlanMark::Disc, Rgb([140, 60, 180])),
        Role::Prop => (PlanMark::Dot, Rgb([120, 120, 120])),
        Role::Drop => (PlanMark::Dot, Rgb([40, 100, 230])),
        Role::Unknown => (PlanMark::Block, FAULT),
    })
}

/// `scale` is the pixels along a cell's side.
fn paint(image: &mut RgbImage, scale: u32, cell: Cell, marker: PlanMark, colour: Rgb<u8>) {
    // Where there is room, a block stops a pixel short, so that cells can be counted.
    let filled = if scale >= 8 { scale - 1 } else { scale };
    let radius = match marker {
        PlanMark::Block => f32::INFINITY,
        PlanMark::Disc => 0.4 * scale as f32,
        PlanMark::Dot => (0.2 * scale as f32).max(0.75),
    };
    let offset = |pixel: u32| pixel as f32 + 0.5 - filled as f32 / 2.0;
    let (left, top) = ((cell.x as u32 + 1) * scale, (cell.y as u32 + 1) * scale);
    for (x, y) in (0..filled).flat_map(|y| (0..filled).map(move |x| (x, y))) {
        if offset(x).hypot(offset(y)) <= radius {
            image.put_pixel(left + x, top + y, colour);
        }
    }
}
