//! `include_dir!` cannot tell Cargo which folders it read.

fn main() {
    for folder in ["art", "kit", "sound", "../maps"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
