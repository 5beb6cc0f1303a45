//! Verdicts for people.

use cub3d_cub::{LoadReport, Severity};
use std::io::{self, Write};

/// About a screenful.
const GRID_ROWS: usize = 40;

pub fn write(
    out: &mut impl Write,
    name: &str,
    report: &LoadReport,
    with_grid: bool,
) -> io::Result<()> {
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
    writeln!(out, "{name}: {}", facts.join(", "))
}

pub fn write_summary(out: &mut impl Write, maps: usize, valid: usize) -> io::Result<()> {
    writeln!(out, "\n{}: {valid} valid, {} invalid", counted(maps, "map"), maps - valid)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
