//! Gives the Windows program its icon, its manifest and its name.

const ICON: &str = "../assets/icon/cub3d.ico";
const MANIFEST: &str = "../packaging/windows/cub3d.manifest";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed={MANIFEST}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new().set_icon(ICON).set_manifest_file(MANIFEST).compile()
}
