//! `cub3d new` and `cub3d export`: a first map, and the built-in game, as files to build on.

use anyhow::{Context, bail, ensure};
use cub3d_assets::builtin;
use cub3d_cli::output;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

const FIRST_MAP: &str = "assets/kit/first-map.cub";

/// Write a short, commented map to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d new level.cub
  cub3d level.cub --watch")]
pub struct Args {
    /// The map to write. It must not exist yet
    #[arg(value_name = "FILE.cub")]
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> anyhow::Result<()> {
    let name = file.display();
    ensure!(
        file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cub")),
        "{name} is not a map's name; end it in .cub"
    );
    create(&file, builtin::file(FIRST_MAP).context("the first map is not built in")?)?;
    Ok(writeln!(output(), "Wrote {name}. Play it as you edit it: cub3d {name} --watch")?)
}

/// Writes a file that does not exist yet, and the folders that lead to it.
fn create(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    let failed = || format!("cannot write {}", path.display());
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(failed)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists; choose another name", path.display())
        }
        file => file.and_then(|mut file| file.write_all(content)).with_context(failed),
    }
}

/// Write out the built-in maps, art and sound
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d export my-game
  cub3d my-game/maps/hub.cub")]
pub struct ExportArgs {
    /// The folder to put maps/ and assets/ in. If any of the files is there, none is written
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn export(ExportArgs { folder }: ExportArgs) -> anyhow::Result<()> {
    let files = builtin::files();
    let mut paths = files.iter().map(|(path, _)| folder.join(path));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} already exists, so nothing was written; choose another folder", taken.display());
    }
    for (path, content) in &files {
        create(&folder.join(path), content)?;
    }
    Ok(writeln!(output(), "Wrote {} files to {}.", files.len(), folder.display())?)
}
