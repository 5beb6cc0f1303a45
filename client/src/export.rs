//! `cub3d export`: the built-in maps, art and sound, as files to build on.

use crate::new::create;
use anyhow::bail;
use cub3d_assets::builtin;
use cub3d_cli::output;
use std::io::Write;
use std::path::PathBuf;

/// Write out the built-in maps, art and sound
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d export my-game
  cub3d my-game/maps/hub.cub")]
pub struct Args {
    /// The folder to put maps/ and assets/ in. If any of the files is there, none is written
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> anyhow::Result<()> {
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
