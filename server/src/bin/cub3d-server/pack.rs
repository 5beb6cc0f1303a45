//! `cub3d-server pack`: a map and all that it uses, as one zip.

use anyhow::{Context, bail, ensure};
use cub3d_cli::{DataDir, note, output};
use cub3d_cub::{
    FileType, Files, Gathered, Options, PACK_MANIFEST, Tour, gather, is_zip_name, printable,
    write_pack,
};
use cub3d_server::{Disk, MapFlags, choose_map};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Gather a map, its includes, its art and the maps that its elevators lead to into one zip
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cub3d-server pack castle.cub -o castle.zip
  cub3d-server pack project.zip/maps/keep.cub -o keep.zip
  cub3d castle.zip")]
pub struct Args {
    /// A .cub file, or a zip or a folder that holds one
    map: PathBuf,
    /// The file to write. It may replace only another pack
    #[arg(short, long, value_name = "FILE.zip", value_parser = zip_name)]
    output: PathBuf,
    #[command(flatten)]
    map_flags: MapFlags,
}

fn zip_name(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| is_zip_name(path)).ok_or("a pack's name ends in .zip")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // A pack goes to other people, so it gets the files that a host would send, and no more.
    let stored = DataDir::new(None).map(|data| data.folders()).unwrap_or_default();
    let options = Options { stored, ..args.map_flags.options() };
    let source = choose_map(Some(&args.map), &options)?;
    let refused = || format!("cannot pack {}", printable(&args.map.to_string_lossy()));
    let map = source.path().context("it is built in, so every player has it");
    let map = map.with_context(refused)?;
    let (tour, files) = gather(&source, &options).with_context(refused)?;
    tour.reports.iter().for_each(|report| _ = write!(std::io::stderr(), "{report}"));
    ensure!(tour.reports[0].is_valid(), "{}: it has an error", refused());
    let advice = "give it and its art a folder of their own, or name one with --root";
    ensure!(!tour.lacks_a_folder, "{}: {advice}", refused());

    let unwritable = || format!("cannot write {}", args.output.display());
    let target = replaceable(&args.output, map).with_context(unwritable)?;
    let mut faults = String::new();
    for layout in Layout::candidates(map, &files, options.root.as_deref()) {
        let draft = layout.write(map, &files, &target).with_context(unwritable)?;
        // The zip is opened as a friend will open it, with nothing beside it.
        let first = choose_map(Some(draft.path()), &options).with_context(refused)?;
        let packed = Tour::from(&first, &options);
        if packed.levels == tour.levels {
            draft.persist(&target).map_err(|it| it.error).with_context(unwritable)?;
            tour.reports.iter().filter(|it| !it.is_valid()).for_each(|report| {
                note!("warning: an elevator leads to {}, which is invalid", report.file);
            });
            let (maps, others) = (tour.levels.len(), files.len() - tour.levels.len());
            let name = args.output.display();
            return Ok(writeln!(output(), "wrote {name}: {}", contents(maps, others))?);
        }
        faults = new_faults(&tour, &packed);
    }
    let advice = "write its paths from the map's own folder";
    bail!("{}: it would not play the same from a zip; {advice}{faults}", refused())
}

fn contents(maps: usize, others: usize) -> String {
    let plural = |count| if count == 1 { "" } else { "s" };
    format!("{maps} map{} and {others} other file{}", plural(maps), plural(others))
}

/// What is wrong with the maps in a zip, and was not wrong with them before. Each starts a line.
fn new_faults(before: &Tour, packed: &Tour) -> String {
    let messages = |tour: &Tour| -> Vec<String> {
        tour.reports.iter().flat_map(|it| &it.diagnostics).map(|it| it.message.clone()).collect()
    };
    let known = messages(before);
    let new = messages(packed).into_iter().filter(|message| !known.contains(message));
    new.map(|message| format!("\n  {message}")).collect()
}

/// The file that `output` leads to, unless to replace it would lose something.
fn replaceable(output: &Path, map: &Path) -> anyhow::Result<PathBuf> {
    let Ok(old) = output.metadata() else { return Ok(std::path::absolute(output)?) };
    let is_pack = Disk.file_type(&output.join(PACK_MANIFEST)) == Some(FileType::File);
    let is_spare = old.is_file() && (is_pack || old.len() == 0);
    ensure!(is_spare, "it exists, and is not a pack; choose another name");
    let is_output = |it: &Path| same_file::is_same_file(it, output).unwrap_or(false);
    ensure!(!map.ancestors().any(is_output), "the map is in it; choose another name");
    ensure!(!old.permissions().readonly(), "it is read-only");
    Ok(output.canonicalize()?)
}

/// The folders that are laid over each other to make the zip's top. A file is named from the first
/// that holds it.
struct Layout(Vec<PathBuf>);

impl Layout {
    /// The lowest top comes first, since it gives away the fewest names of folders. A map needs a
    /// higher one if its paths name those, and a second if they start from somewhere else.
    fn candidates(map: &Path, files: &Gathered, root: Option<&Path>) -> Vec<Layout> {
        let lowest_above = |files: &[&PathBuf]| {
            let mut above = map.ancestors().skip(1);
            above.find(|top| files.iter().all(|file| file.starts_with(top))).map(Path::to_owned)
        };
        let all: Vec<_> = files.keys().collect();
        let lowest = lowest_above(&all);
        let tops = lowest.iter().flat_map(|it| it.ancestors());
        let mut layouts: Vec<_> = tops.map(|top| Layout(vec![top.to_owned()])).collect();
        let elsewhere = Disk.resolve(root.unwrap_or(Path::new(".")));
        if let Some(elsewhere) = elsewhere.filter(|it| !map.starts_with(it)) {
            let rest: Vec<_> = files.keys().filter(|it| !it.starts_with(&elsewhere)).collect();
            let overlaid = Layout([elsewhere].into_iter().chain(lowest_above(&rest)).collect());
            layouts.insert(if root.is_some() { 0 } else { layouts.len() }, overlaid);
        }
        layouts
    }

    fn name(&self, file: &Path) -> Option<String> {
        let inner = self.0.iter().find_map(|top| file.strip_prefix(top).ok())?;
        Some(inner.iter().map(|it| it.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
    }

    /// The zip, in a temporary file beside `target`.
    fn write(&self, map: &Path, files: &Gathered, target: &Path) -> anyhow::Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        // A temporary file is otherwise for its owner alone.
        #[cfg(unix)]
        builder.permissions(target.metadata().map_or_else(
            |_| std::os::unix::fs::PermissionsExt::from_mode(0o666),
            |old| old.permissions(),
        ));
        let draft = builder.suffix(".zip").tempfile_in(target.parent().unwrap_or(target))?;
        write_pack(BufWriter::new(draft.as_file()), map, files, |file| self.name(file))?;
        draft.as_file().sync_all()?;
        Ok(draft)
    }
}
