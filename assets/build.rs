//! Hashes the art and the sound, which would otherwise take a good part of the game's start.

use sha2::{Digest, Sha256};
use std::fmt::Write;
use std::path::Path;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` cannot tell Cargo which folders it read.
    for folder in ["art", "kit", "sound", "../maps"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let (mut paths, mut table) = (vec!["art".to_owned(), "sound".to_owned()], String::new());
    while let Some(path) = paths.pop() {
        if Path::new(&path).is_dir() {
            for entry in fs::read_dir(&path)? {
                paths.push(format!("{path}/{}", entry?.file_name().display()));
            }
        } else {
            let digest: [u8; 32] = Sha256::digest(fs::read(&path)?).into();
            writeln!(table, "({:?}, {digest:?}),", format!("assets/{path}"))?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("media.rs"), format!("&[{table}]"))?)
}
