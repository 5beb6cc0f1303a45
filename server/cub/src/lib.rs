//! Turns `.cub` text into a validated level. Hosting, checking and elevators all come through here.
//!
//! A load has three stages: `text` reads the header into definitions and finds the rows, `grid`
//! judges the rows, and `build` resolves what they use into a level. No stage stops at a fault,
//! so one run reports all that is wrong with a map.

mod build;
mod code;
mod diagnostic;
mod grid;
mod kit;
mod legend;
pub mod limits;
mod map;
mod options;
mod report;
mod search;
mod source;
mod stamps;
mod text;

pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Position, printable};
pub use grid::{Plan, Role};
pub use map::Map;
pub use options::{MapFlags, Options, Rules, UnknownAs};
pub use report::Report;
pub use source::Source;
pub use stamps::Stamps;

use legend::Legend;
use text::Layout;

pub fn load(source: &Source, options: &Options) -> Report {
    load_as(Layout::Map, source, options)
}

/// Loads a grid that has no header, in the kit's colours.
pub fn load_grid(source: &Source, options: &Options) -> Report {
    load_as(Layout::BareGrid, source, options)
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

fn load_as(layout: Layout, source: &Source, options: &Options) -> Report {
    let mut report = Report::new(source, options.rules);
    if let Some(text) = text::read(layout, source, options, &mut report) {
        let legend = Legend::new(&text.definitions, options);
        legend.review(&mut report);
        let plan = grid::survey(&text.rows, &legend, &mut report);
        // With no grid, the file is empty or misread, and its keys are beside the point.
        if layout == Layout::Map && !report.has(Code::NoGrid) {
            legend.require_classic_keys(plan.as_ref(), &mut report);
        }
        if let Some(plan) = &plan {
            let map = build::build(source, plan, &legend, options, &mut report);
            report.exits = map.exits.iter().map(|(_, path)| path.clone()).collect();
            report.map = report.is_valid().then_some(map);
        }
        report.plan = plan;
    }
    report.sort();
    report
}
