//! Lists the built-in files. Hashing them at run time would take a good part of the game's start.

use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, error::Error, fs};

const FOLDERS: [&str; 4] = ["assets/art", "assets/kit", "assets/sound", "maps"];

fn main() -> Result<(), Box<dyn Error>> {
    let top = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let is_for_browser = env::var("TARGET")? == "wasm32-unknown-unknown";
    FOLDERS.iter().for_each(|folder| println!("cargo::rerun-if-changed=../{folder}"));
    let (mut paths, mut files) = (FOLDERS.map(String::from).to_vec(), BTreeMap::new());
    while let Some(path) = paths.pop() {
        if top.join(&path).is_dir() {
            for entry in fs::read_dir(top.join(&path))? {
                paths.push(format!("{path}/{}", entry?.file_name().display()));
            }
        } else {
            files.insert(path.clone(), fs::read(top.join(path))?);
        }
    }
    let mut table = String::new();
    for (path, bytes) in &files {
        let (digest, size) = (<[u8; 32]>::from(Sha256::digest(bytes)), bytes.len());
        let content = match is_for_browser && !path.ends_with(".cub") {
            true => "None".to_owned(),
            false => format!(
                "Some(include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../\", {path:?})))"
            ),
        };
        writeln!(table, "File::new({path:?}, {digest:?}, {size}, {content}),")?;
    }
    let table = format!("static TABLE: [File; {}] = [{table}];", files.len());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), table)?)
}
