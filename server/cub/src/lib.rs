//! Turns `.cub` text into a validated level. Hosting, checking and elevators all come through here.
//!
//! A load has three stages: `text` reads the header into definitions and finds the rows, `grid`
//! judges the rows, and `build` resolves what they use into a level. Before the rows are judged,
//! `dialect` guesses at what the map leaves undeclared. No stage stops at a fault, so one run
//! reports all that is wrong with a map. All but the built-in files come through `Files`.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod archive;
mod build;
mod collection;
mod diagnostic;
mod dialect;
mod draft;
mod gather;
mod grid;
mod keys;
mod kit;
mod legend;
pub mod limits;
mod memory;
mod options;
mod project;
mod report;
mod search;
mod source;
mod text;

pub use archive::{Archive, PACK_MANIFEST, is_macos_metadata, is_zip_name, write_zip};
pub use build::AssetCache;
pub use collection::{Collection, JudgedMap, unopened};
pub use diagnostic::{Code, Diagnostic, Position, Severity};
pub use draft::{Draft, Spelling};
pub use gather::{Gathered, Tour, gather, write_pack};
pub use grid::{FloorPlan, Role};
pub use kit::{KitName, kit_names};
pub use memory::MemoryFiles;
pub use options::{Options, Rules, UnknownAs};
pub use project::Project;
pub use report::{Exit, LoadReport, Map};
pub use search::folded;
pub use source::{FileType, Files, Source, decode, is_map_name, printable};

use cub3d_protocol::level::Level;
use legend::Legend;
use text::{Alphabet, MapText, TextKind};

pub fn load(source: &Source, options: &Options) -> LoadReport {
    load_as(TextKind::Map, source, options, None)
}

/// Also gives what an editor needs, if the grid can be read.
pub fn load_draft(source: &Source, options: &Options) -> (LoadReport, Option<Draft>) {
    let mut draft = None;
    (load_as(TextKind::Map, source, options, Some(&mut draft)), draft)
}

/// Loads a grid that has no header, in the kit's colours.
pub fn load_grid(source: &Source, options: &Options) -> LoadReport {
    load_as(TextKind::BareGrid, source, options, None)
}

/// Loads a map written inline in a test, less its common indentation, under the default rules.
pub fn load_text(text: &str) -> Result<Map, String> {
    let lines = || text.lines().skip_while(|line| line.trim().is_empty());
    let written = lines().filter(|line| !line.trim().is_empty());
    let indent = written.map(|line| line.len() - line.trim_start_matches(' ').len()).min();
    let lines = lines().map(|line| line.get(indent.unwrap_or(0)..).unwrap_or(""));
    let text = lines.collect::<Vec<_>>().join("\n");
    let mut report = load(&Source::Text { name: "inline.cub".into(), text }, &Options::default());
    report.map.take().ok_or_else(|| report.to_string())
}

/// The files that a map includes, however deep. None if it has no grid, and so is no map.
pub fn includes(source: &Source, options: &Options) -> Option<Vec<Source>> {
    let mut report = LoadReport::new(source, options);
    let text = text::read(TextKind::Map, source, options.project_of(source), &mut report)?;
    text.has_grid.then_some(report.includes)
}

/// The level is judged as each client will judge it, so a valid map can always be joined.
fn check_joinable(level: &Level, report: &mut LoadReport) {
    if report.is_valid()
        && let Err(fault) = Level::decode(&level.encode())
    {
        let message = format!("players' games would refuse this level: {}", fault.0);
        report.at(None, Code::Limit, message, "make it smaller, or its values less extreme");
    }
}

fn load_as(
    kind: TextKind,
    source: &Source,
    options: &Options,
    draft: Option<&mut Option<Draft>>,
) -> LoadReport {
    let mut report = LoadReport::new(source, options);
    let project = options.project.clone().unwrap_or_else(|| options.project_of(source));
    if let Some(text) = text::read(kind, source, project, &mut report) {
        let MapText { definitions, mut rows, alphabet, foreign, names, .. } = text;
        let mut legend = Legend::new(definitions, alphabet, options);
        let mut plan = grid::lay_out(&mut rows, &legend, &mut report);
        if alphabet == Alphabet::Guessed {
            dialect::guess(plan.as_ref(), foreign, &names, &mut legend, &mut report);
        }
        legend.check_keys(&names, &mut report);
        if let Some(plan) = &mut plan {
            grid::judge(plan, &rows, &legend, &mut report);
        }
        // With no grid, the file is empty or misread, and its keys are beside the point.
        if kind == TextKind::Map && !report.has(Code::NoGrid) {
            legend.require_classic_keys(plan.as_ref(), &mut report);
        }
        if let Some(plan) = &plan {
            let map = build::build(&rows, plan, &legend, &mut report);
            check_joinable(&map.level, &mut report);
            report.exits = map.exits.iter().map(|(_, path)| path.clone()).collect();
            if let Some(draft) = draft {
                *draft = Some(Draft::new(&rows, plan, &legend, &map, &report));
            }
            report.map = report.is_valid().then_some(map);
        }
        report.plan = plan;
    }
    report.sort();
    report
}
