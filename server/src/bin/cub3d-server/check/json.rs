//! Verdicts for scripts: one object on one line for each map.

use cub3d_cub::{Diagnostic, LoadReport, Source};
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
struct Verdict<'a> {
    file: String,
    valid: bool,
    width: Option<usize>,
    height: Option<usize>,
    diagnostics: Vec<Fault<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    severity: String,
    code: &'static str,
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
    help: &'a str,
    /// The map, or the included file that `line` counts in.
    file: &'a str,
}

pub fn write(out: &mut impl Write, source: &Source, report: &LoadReport) -> io::Result<()> {
    let verdict = Verdict {
        file: match source {
            Source::File(path) => path.display().to_string(),
            other => other.to_string(),
        },
        valid: report.is_valid(),
        width: report.plan.as_ref().map(|plan| plan.width),
        height: report.plan.as_ref().map(|plan| plan.height),
        diagnostics: report.diagnostics.iter().map(fault).collect(),
    };
    writeln!(out, "{}", serde_json::to_string(&verdict)?)
}

fn fault(diagnostic: &Diagnostic) -> Fault<'_> {
    Fault {
        severity: diagnostic.severity.to_string(),
        code: diagnostic.code.name(),
        line: diagnostic.position.as_ref().map(|position| position.line),
        column: diagnostic.position.as_ref().map(|position| position.column),
        message: &diagnostic.message,
        help: &diagnostic.help,
        file: &diagnostic.file,
    }
}
