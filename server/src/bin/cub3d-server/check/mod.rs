//! `cub3d-server check`: judges maps with the loader that hosting uses.

mod output;

use cub3d_cli::note;
use cub3d_cub::{Files, LoadReport, Options, Rules, Source, load, load_grid, printable};
use cub3d_server::{ChoiceError, Disk, Listing, MapFlags, Stamps, choose_map};
use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(200);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";
const EXAMPLES: &str = "\
Examples:
  cub3d-server check level.cub
  cub3d-server check --strict --no-assets maps/
  cub3d-server check project.zip
  cub3d-server check --watch --png plan.png level.cub
  printf '111\\n1N1\\n111\\n' | cub3d-server check --grid -";

/// Validate maps, and show what is wrong with them
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders, zips, or - for standard input
    #[arg(value_name = "MAP", required_unless_present = "kit")]
    maps: Vec<PathBuf>,
    /// List the kit's names, which any map can use, as in `X_LIKE gunner`
    #[arg(long, conflicts_with_all = ["maps", "watch", "png", "grid"])]
    kit: bool,
    #[command(flatten)]
    map_flags: MapFlags,
    /// Open no picture or sound
    #[arg(long)]
    no_assets: bool,
    /// The input is a grid with no header; judge it by the strict rules
    #[arg(long)]
    grid: bool,
    /// Show the verdict and the grid again on each save
    #[arg(long)]
    watch: bool,
    /// Draw the map from above, with its faults marked
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args) -> ExitCode {
    if let Some(misuse) = args.misuse() {
        note!("error: {misuse}");
        return ExitCode::from(2);
    }
    if args.png.is_some() && Listing::is_at(&args.maps[0]) {
        match choose_map(Some(&args.maps[0]), &args.options()) {
            Ok(map) => args.maps = Vec::from_iter(map.path().map(Into::into)),
            Err(error) => {
                note!("error: {error}");
                let is_misuse = matches!(error, ChoiceError::Several(_));
                return if is_misuse { ExitCode::from(2) } else { ExitCode::FAILURE };
            }
        }
    }
    let outcome = match args.watch {
        _ if args.kit => output::write_kit(&mut io::stdout().lock(), args.json).map(|()| true),
        true => watch(&args),
        false => check(&args, &mut io::stdout().lock()).map(|(all_valid, _)| all_valid),
    };
    match outcome {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        // The reader has seen enough, as `head` does.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(error) => note!("error: {}", printable(&error.to_string())),
    }
    ExitCode::FAILURE
}

impl Args {
    fn misuse(&self) -> Option<&'static str> {
        let piped = self.maps.iter().filter(|path| is_standard_input(path)).count();
        if piped > 1 {
            Some("standard input can be read only once")
        } else if piped == 1 && self.watch {
            Some("--watch needs files; it cannot watch standard input")
        } else if self.png.is_some() && self.maps.len() > 1 {
            Some("--png draws one map; name one file")
        } else {
            None
        }
    }

    fn options(&self) -> Options {
        let mut options = self.map_flags.options();
        (options.skip_assets, options.is_private) = (self.no_assets, true);
        if self.grid && options.rules == Rules::Default {
            options.rules = Rules::Strict;
        }
        options
    }
}

/// Whether every map is valid, and the paths that the verdicts depend on.
fn check(args: &Args, out: &mut impl Write) -> io::Result<(bool, Vec<PathBuf>)> {
    let options = args.options();
    let Targets { maps, folders } = Targets::find(&args.maps, &options)?;
    let named = maps.iter().map(|map| map.canonical(&Disk)).collect();
    let mut elevators =
        Destinations { options: &options, named, verdicts: HashMap::new(), reached: Vec::new() };
    let (mut inputs, mut valid) = (folders.clone(), 0);
    for source in &maps {
        let mut report = if args.grid { load_grid } else { load }(source, &options);
        elevators.follow(&mut report);
        valid += usize::from(report.is_valid());
        inputs.extend_from_slice(&report.inputs);
        if let Some(path) = &args.png {
            match output::draw(&report) {
                Some(picture) => cub3d_server::save_png(&picture, path, source, &options)?,
                None => note!("{} is not drawn, since the grid could not be read", path.display()),
            }
        }
        match args.json {
            true => output::write_json(out, source, &report)?,
            false => output::write_text(out, &report, args.watch)?,
        }
    }
    while let Some(mut report) = elevators.reached.pop() {
        elevators.follow(&mut report);
        inputs.extend_from_slice(&report.inputs);
        if !args.json {
            report.file += " (by elevator)";
            output::write_text(out, &report, false)?;
        }
    }
    if !args.json && (maps.len() > 1 || !folders.is_empty()) {
        output::write_summary(out, maps.len(), valid)?;
    }
    Ok((valid == maps.len(), inputs))
}

/// Loads each map that an elevator leads to, once.
struct Destinations<'a> {
    options: &'a Options,
    /// The maps that are checked in any case.
    named: Vec<Source>,
    verdicts: HashMap<Source, Result<(), String>>,
    /// The reports of the other maps, until they are shown.
    reached: Vec<LoadReport>,
}

impl Destinations<'_> {
    fn follow(&mut self, report: &mut LoadReport) {
        report.follow_elevators(|source, project| {
            let judge = || {
                let options = Options { project: Some(project.clone()), ..self.options.clone() };
                let mut report = load(source, &options);
                let verdict = if report.is_valid() { Ok(()) } else { Err(report.summary()) };
                // The built-in maps are no concern of the map maker's.
                if matches!(source, Source::File(_)) && !self.named.contains(source) {
                    // The map's art need not wait in memory.
                    report.map.iter_mut().for_each(|map| map.files.clear());
                    self.reached.push(report);
                }
                verdict
            };
            self.verdicts.entry(source.clone()).or_insert_with(judge).clone()
        });
    }
}

/// The maps that a command line names, directly or by their folder or zip.
#[derive(Default)]
struct Targets {
    maps: Vec<Source>,
    /// Every folder or zip that was looked in.
    folders: Vec<PathBuf>,
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Targets {
    fn find(paths: &[PathBuf], options: &Options) -> io::Result<Targets> {
        let mut targets = Targets::default();
        for path in paths {
            if is_standard_input(path) {
                targets.maps.push(read_standard_input()?);
            } else if Listing::is_at(path) {
                let Listing { collection, searched } = Listing::find(path)?;
                targets.maps.extend(collection.maps(options)?.into_iter().map(Source::File));
                targets.folders.extend(searched);
            } else if Disk.file_type(path).is_some() {
                // Spelt as it was typed, so that a script can match the answers to its questions.
                targets.maps.push(Source::File(path.clone()));
            } else {
                targets.maps.push(Source::named(path, &Disk));
            }
        }
        Ok(targets)
    }
}

fn read_standard_input() -> io::Result<Source> {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl+Z and Enter" } else { "Ctrl+D" };
        note!("Type the rows, then {end} on a line of its own.");
    }
    Source::from_reader("-", io::stdin().lock())
}

/// Checks again whenever a file that the last check depended on changes. Returns only if the output
/// fails.
fn watch(args: &Args) -> io::Result<bool> {
    let mut inputs = args.maps.clone();
    loop {
        // Stamped before the check, so that a save in the middle of it is not missed.
        let stamps = Stamps::of(&inputs);
        let mut page = Vec::new();
        match check(args, &mut page) {
            // The check read files that were not stamped, so go round again.
            Ok((_, read)) if read != inputs => {
                inputs = read;
                continue;
            }
            Ok(_) => {}
            Err(error) => note!("error: {}", printable(&error.to_string())),
        }
        let mut out = io::stdout();
        if out.is_terminal() && !args.json {
            write!(out, "{CLEAR_SCREEN}")?;
        }
        out.write_all(&page)?;
        note!("Watching for changes. Ctrl+C stops.");
        while !stamps.are_stale() {
            thread::sleep(POLL);
        }
    }
}
