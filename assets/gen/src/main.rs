//! Rewrites `assets/art`, `assets/icon` and `assets/sound`.

#![allow(clippy::print_stdout, reason = "a tool for developers")]

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = cub3d_gen::generate();
    for folder in cub3d_gen::FOLDERS.map(|folder| assets.join(folder)) {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
    }
    for (path, bytes) in &files {
        let path = assets.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&assets))?;
        fs::write(path, bytes)?;
    }
    println!("{} files, {} KiB", files.len(), files.values().map(Vec::len).sum::<usize>() / 1024);
    Ok(())
}
