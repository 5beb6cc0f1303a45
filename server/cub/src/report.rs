//! What a load gives: the map if it is valid, and all that was found out on the way.

use crate::diagnostic::quote;
use crate::limits::{MAX_DIAGNOSTICS_PER_CODE, MAX_TEXT_BYTES};
use crate::text::Span;
use crate::{
    Code, Diagnostic, FloorPlan, Options, Position, Project, Rules, Severity, Source, printable,
};
use cub3d_protocol::level::{KindId, Level, Placement, Wiring};
use cub3d_sim::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// A valid map: the level that clients get, and what only the server needs.
#[derive(Clone, Debug)]
pub struct Map {
    pub source: Source,
    /// The map goes without files because it lies in a shared folder.
    pub lacks_a_folder: bool,
    pub level: Level,
    /// In reading order. Each one's kind is a character.
    pub spawns: Vec<Placement>,
    /// Characters and drops, in reading order.
    pub placements: Vec<Placement>,
    pub wiring: Wiring,
    /// The contents of `level.files`.
    pub files: Vec<Arc<[u8]>>,
    /// Each elevator's `MAP_PATH`.
    pub(crate) exits: Vec<(KindId, Span)>,
}

/// An elevator's `MAP_PATH`.
#[derive(Clone, Debug)]
pub struct Exit(Span);

impl Map {
    pub fn exit(&self, elevator: KindId) -> Option<Exit> {
        self.exits.iter().find(|(kind, _)| *kind == elevator).map(|(_, path)| Exit(path.clone()))
    }

    /// The project that its elevators stay in, if it has any.
    pub fn project(&self) -> Option<&Project> {
        self.exits.first().map(|(_, path)| &path.document.search.project)
    }
}

impl Exit {
    /// The map that the elevator leads to, as the files stand now.
    pub fn destination(&self) -> Result<Source, String> {
        let found = self.0.document.search.afresh().file(self.0.text(), &mut Vec::new());
        found.ok_or_else(|| format!("the map {} is missing", printable(self.0.text())))
    }

    /// The project that the destination is loaded in.
    pub fn project(&self) -> &Project {
        &self.0.document.search.project
    }
}

#[derive(Debug, Default)]
pub struct LoadReport {
    /// The map's name, from the working directory if it lies below that.
    pub file: String,
    /// None if there is any error.
    pub map: Option<Map>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// The grid from above, if there is one, valid or not.
    pub plan: Option<FloorPlan>,
    /// What each undeclared symbol of the grid is taken for, such as `prop`.
    pub assumed: BTreeMap<char, &'static str>,
    /// Every path that was read or sought. A change to any may change the outcome.
    pub inputs: Vec<PathBuf>,
    /// The files that the map includes, however deep.
    pub includes: Vec<Source>,
    /// The `MAP_PATH` of each elevator that has not been followed, in an invalid map too.
    pub(crate) exits: Vec<Span>,
    pub(crate) rules: Rules,
    /// Includes the diagnostics that were too many to keep.
    counts: BTreeMap<Code, usize>,
}

impl LoadReport {
    pub(crate) fn new(source: &Source, options: &Options) -> LoadReport {
        LoadReport {
            rules: options.rules,
            file: source.short_name(options.files),
            ..LoadReport::default()
        }
    }

    pub fn is_valid(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    pub fn count(&self, severity: Severity) -> usize {
        let counts = self.counts.iter().filter(|(code, _)| code.severity(self.rules) == severity);
        counts.map(|(_, count)| count).sum()
    }

    /// The first error on one line, as `file:line:column: cause`.
    pub fn summary(&self) -> String {
        match self.diagnostics.iter().find(|found| found.severity == Severity::Error) {
            Some(error) => format!("{}: {}", error.place(), error.message),
            None => format!("{}: valid", self.file),
        }
    }

    /// The cells that are at fault, and those on the way to a leak.
    pub fn marks(&self) -> (Vec<Cell>, Vec<Cell>) {
        let faults = self.diagnostics.iter().flat_map(|found| &found.cells);
        let trails = self.diagnostics.iter().flat_map(|found| &found.trail);
        (faults.copied().collect(), trails.copied().collect())
    }

    /// Warns of each elevator whose map is missing, or is not valid in the eyes of `judge`.
    pub fn follow_elevators(
        &mut self,
        mut judge: impl FnMut(&Source, &Project) -> Result<(), String>,
    ) {
        for exit in std::mem::take(&mut self.exits) {
            let (path, search) = (exit.text(), &exit.document.search);
            let elevator = format!("this elevator leads to {}", quote(path));
            match self.find(path, &exit).map(|map| judge(&map, &search.project)) {
                None => {
                    let message = format!("{elevator}, which is missing");
                    self.at(&exit, Code::MissingMap, message, search.describe(path));
                }
                Some(Err(why)) => {
                    self.at(&exit, Code::InvalidMap, format!("{elevator}, which is invalid"), why);
                }
                Some(Ok(())) => {}
            }
        }
        self.sort();
    }

    /// The file that `path`, written at `at`, stands for.
    pub(crate) fn find(&mut self, path: &str, at: &Span) -> Option<Source> {
        let (search, files) = (&at.document.search, at.document.search.project.files);
        let file = search.file(path, &mut self.inputs)?;
        if let Some(builtin) = search.builtin(path).filter(|builtin| *builtin != file)
            && let Ok(original) = builtin.read(MAX_TEXT_BYTES, files)
            && !file.read(original.len(), files).is_ok_and(|bytes| bytes == original)
        {
            let name = file.short_name(files);
            let message =
                format!("{name} stands in for the built-in {builtin}, and differs from it");
            let help = "if that is not meant, delete or rename the project's file";
            self.at(at, Code::ReplacedFile, message, help);
        }
        Some(file)
    }

    pub(crate) fn has(&self, code: Code) -> bool {
        self.counts.contains_key(&code)
    }

    /// Whether another diagnostic of this code would be kept, and so is worth any trouble.
    pub(crate) fn has_room_for(&self, code: Code) -> bool {
        self.counts.get(&code).is_none_or(|count| *count < MAX_DIAGNOSTICS_PER_CODE)
    }

    /// Records a fault, at a place in the text or of the map as a whole.
    pub(crate) fn at<'a>(
        &mut self,
        span: impl Into<Option<&'a Span>>,
        code: Code,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Option<&mut Diagnostic> {
        let kept = self.has_room_for(code);
        *self.counts.entry(code).or_default() += 1;
        if !kept {
            return None;
        }
        let span = span.into();
        self.diagnostics.push(Diagnostic {
            severity: code.severity(self.rules),
            code,
            file: span.map_or(&self.file, |span| &span.document.name).clone(),
            position: span.map(Position::of),
            message: printable(message.as_ref()),
            help: printable(help.as_ref()),
            cells: Vec::new(),
            trail: Vec::new(),
            sketch: Vec::new(),
        });
        self.diagnostics.last_mut()
    }

    pub(crate) fn sort(&mut self) {
        self.diagnostics.sort_by_cached_key(|found| {
            let included = (found.file != self.file).then(|| found.file.clone());
            (!found.code.is_misplaced_grid(), included, found.position.clone())
        });
        self.inputs.sort();
        self.inputs.dedup();
    }
}

impl fmt::Display for LoadReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Testers of the strict rules look for this word, alone on the first line.
        if self.rules.is_strict() && !self.is_valid() {
            writeln!(f, "Error")?;
        }
        for diagnostic in &self.diagnostics {
            writeln!(f, "{diagnostic}")?;
        }
        for (code, count) in &self.counts {
            if let Some(more @ 1..) = count.checked_sub(MAX_DIAGNOSTICS_PER_CODE) {
                writeln!(f, "{}[{code}]: and {more} more\n", code.severity(self.rules))?;
            }
        }
        Ok(())
    }
}
