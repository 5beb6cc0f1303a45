//! `cub3d-server check`: judges maps with the loader that hosting uses.

mod json;
mod picture;
mod targets;
mod text;
mod watch;

use cub3d_cub::{LoadReport, Options, Rules, Source, load, load_grid};
use cub3d_server::{Disk, MapFlags};
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use targets::Targets;

const EXAMPLES: &str = "\
Examples:
  cub3d-server check level.cub
  cub3d-server check --strict --no-assets maps/
  cub3d-server check --watch --png plan.png level.cub
  printf '111\\n1N1\\n111\\n' | cub3d-server check --grid -";

/// Validate maps, and show what is wrong with them
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders, or - for standard input
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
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

pub fn run(args: Args) -> ExitCode {
    if let Some(misuse) = args.misuse() {
        cub3d_cli::note!("error: {misuse}");
        return ExitCode::from(2);
    }
    let outcome = match args.watch {
        true => watch::run(&args),
        false => check(&args, &mut io::stdout().lock()).map(|pass| pass.all_valid),
    };
    match outcome {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        // The reader has seen enough, as `head` does.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(error) => cub3d_cli::note!("error: {}", cub3d_cub::printable(&error.to_string())),
    }
    ExitCode::FAILURE
}

impl Args {
    fn misuse(&self) -> Option<&'static str> {
        let piped = self.maps.iter().filter(|path| targets::is_standard_input(path)).count();
        if piped > 1 {
            Some("standard input can be read only once")
        } else if piped == 1 && self.watch {
            Some("--watch needs files; it cannot watch standard input")
        } else if self.png.is_some() && (self.maps.len() > 1 || self.maps[0].is_dir()) {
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

/// One look at every map named.
struct Pass {
    all_valid: bool,
    /// The paths that it depended on.
    inputs: Vec<PathBuf>,
}

fn check(args: &Args, out: &mut impl Write) -> io::Result<Pass> {
    let options = args.options();
    let Targets { maps, folders } = Targets::find(&args.maps, &options)?;
    let mut elevators = Destinations::new(&maps, &options);
    let (mut inputs, mut valid) = (folders.clone(), 0);
    for source in &maps {
        let mut report = if args.grid { load_grid } else { load }(source, &options);
        elevators.follow(&mut report);
        valid += usize::from(report.is_valid());
        inputs.extend_from_slice(&report.inputs);
        if let Some(path) = &args.png {
            save_picture(&report, path, source, &options)?;
        }
        match args.json {
            true => json::write(out, source, &report)?,
            false => text::write(out, &report.file, &report, args.watch)?,
        }
    }
    while let Some(mut report) = elevators.reached.pop() {
        elevators.follow(&mut report);
        inputs.extend_from_slice(&report.inputs);
        if !args.json {
            text::write(out, &format!("{} (by elevator)", report.file), &report, false)?;
        }
    }
    if !args.json && (maps.len() > 1 || !folders.is_empty()) {
        text::write_summary(out, maps.len(), valid)?;
    }
    Ok(Pass { all_valid: valid == maps.len(), inputs })
}

fn save_picture(
    report: &LoadReport,
    path: &Path,
    map: &Source,
    options: &Options,
) -> io::Result<()> {
    let Some(picture) = picture::draw(report) else {
        cub3d_cli::note!("{} is not drawn, since the grid could not be read", path.display());
        return Ok(());
    };
    cub3d_server::save_png(&picture, path, map, options)
}

/// Loads each map that an elevator leads to, once.
struct Destinations<'a> {
    options: &'a Options,
    /// The maps that are checked in any case.
    named: Vec<Source>,
    verdicts: HashMap<Source, Result<(), String>>,
    /// The others, until they are shown.
    reached: Vec<LoadReport>,
}

impl<'a> Destinations<'a> {
    fn new(named: &[Source], options: &'a Options) -> Destinations<'a> {
        let named = named.iter().map(|map| map.canonical(&Disk)).collect();
        Destinations { options, named, verdicts: HashMap::new(), reached: Vec::new() }
    }

    fn follow(&mut self, report: &mut LoadReport) {
        report.follow_elevators(|source, project| {
            let judge = || {
                let mut options = self.options.clone();
                options.project = Some(project.clone());
                let mut report = load(source, &options);
                let verdict = if report.is_valid() { Ok(()) } else { Err(report.summary()) };
                // The built-in maps are no concern of the map maker's.
                if matches!(source, Source::File(_)) && !self.named.contains(source) {
                    // A checked map's art need not wait in memory.
                    report.map.iter_mut().for_each(|map| map.files.clear());
                    self.reached.push(report);
                }
                verdict
            };
            self.verdicts.entry(source.clone()).or_insert_with(judge).clone()
        });
    }
}
