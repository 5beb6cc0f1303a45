//! Rewrites `assets/art`, `assets/icon` and `assets/sound`, or with an argument such as `art/boss`
//! only the files whose paths start with that.

#![allow(clippy::print_stdout, reason = "a tool for developers")]

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let prefix = std::env::args().nth(1).unwrap_or_default();
    let files = cub3d_gen::generate(&prefix);
    for folder in cub3d_gen::FOLDERS.map(|folder| assets.join(folder)) {
        if prefix.is_empty() && folder.exists() {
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
