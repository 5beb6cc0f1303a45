//! Lays out the static site. `packaging/build-web` runs it, from the top folder.
//!
//! Whatever can change has its hash in its path, so a browser may keep it for good, and never
//! mixes two releases. The large files are gzipped here and unpacked by the page, since not every
//! static host compresses. What the first frame waits for has a smaller twin in Brotli, `NAME.br`,
//! which `cub3d-server` sends in its place.

mod bundles;

use anyhow::{Context, bail, ensure};
use brotli::enc::BrotliEncoderParams;
use cub3d_assets::Picture;
use cub3d_assets::builtin::{self, FILES};
use cub3d_protocol::Hash;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

const PAGES: &str = "client/web/page";
/// Each file under `app/`, and its source.
const ENTRIES: [(&str, &str); 5] = [
    ("main.js", "main.js"),
    ("game.css", "game.css"),
    ("room.js", "room/main.js"),
    ("worker.js", "room/worker.js"),
    ("room.css", "room/room.css"),
];
/// Where a page's source names one of those, and where it names the module.
const APP: &str = "\"app/";
const MODULE: &str = "\"module.wasm\"";

type Files = BTreeMap<String, Vec<u8>>;

fn main() -> anyhow::Result<()> {
    let [wasm, bindings, site, quality] =
        &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        bail!("usage: cub3d-site MODULE.wasm BINDINGS_DIR SITE_DIR BROTLI_QUALITY");
    };
    let quality = Some(quality.to_string_lossy().parse()?);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(bindings)?;

    let mut files = Files::new();
    let module = fs::read(bindings.join("cub3d_web_bg.wasm"))?;
    let module = add_packed(&mut files, "art/module-", &module, quality)?;
    let mut art = Vec::new();
    for bundle in bundles::all()? {
        let contents = bundle.files.iter().flat_map(|place| FILES[*place].content());
        let twin = quality.filter(|_| !bundle.is_sound && bundle.maps.contains(&"hub.cub"));
        let mut entry =
            add_packed(&mut files, "art/", &contents.collect::<Vec<_>>().concat(), twin)?;
        (entry["files"], entry["maps"]) = (json!(bundle.files), json!(bundle.maps));
        (entry["isSound"], entry["isCommon"]) = (json!(bundle.is_sound), json!(bundle.is_common()));
        art.push(entry);
    }
    let palette = add_packed(&mut files, "art/", &kit_thumbnails()?, None)?;
    let manifest = json!({ "module": module, "bundles": art, "palette": palette });

    let staged = bindings.join("page");
    let mut sources = read_below(Path::new(PAGES), "")?;
    sources.insert("cub3d_web.js".into(), fs::read(bindings.join("cub3d_web.js"))?);
    sources.insert("manifest.js".into(), format!("export default {manifest};\n").into());
    write_below(&staged, &sources)?;
    let app = bundle_scripts(&staged)?;
    let pages = sources.into_iter().filter(|(name, _)| name.ends_with(".html"));
    let folder = format!("app/{:.16}/", Hash::of_value(&app).to_string());
    for (name, html) in pages {
        let html = String::from_utf8(html)?.replace(APP, &format!("\"{folder}"));
        let html = html.replace(MODULE, &module["url"].to_string());
        files.insert(name, html.into());
    }
    for (name, bytes) in app {
        add_twin(&mut files, &format!("{folder}{name}"), &bytes, quality)?;
        files.insert(format!("{folder}{name}"), bytes);
    }
    files.insert("icon.png".into(), fs::read("assets/icon/64.png")?);
    // A server that hands out the site answers this with its own address.
    files.insert("server.txt".into(), Vec::new());
    write_below(site, &files)
}

/// Joins each of the `ENTRIES` with all that it imports. A browser takes some milliseconds to start
/// each file, even from its cache.
fn bundle_scripts(sources: &Path) -> anyhow::Result<Files> {
    let bundle = |(name, source): &(&str, &str)| {
        let mut esbuild = Command::new("esbuild");
        esbuild.args([source, "--bundle", "--format=esm", "--log-level=warning"]);
        let run = esbuild.current_dir(sources).stderr(Stdio::inherit()).output();
        let output = run.context("cannot run esbuild; install it")?;
        ensure!(output.status.success(), "esbuild refused {source}");
        Ok((name.to_string(), output.stdout))
    };
    ENTRIES.iter().map(bundle).collect()
}

/// The map room's palette would otherwise cost most of the bundles.
fn kit_thumbnails() -> anyhow::Result<Vec<u8>> {
    let mut thumbnails = Vec::new();
    for path in cub3d_cub::kit_names().iter().filter_map(|name| name.picture.as_ref()) {
        let file = builtin::file(path).with_context(|| format!("{path} is not built in"))?;
        thumbnails.extend(Picture::decode(file)?.thumbnail());
    }
    Ok(thumbnails)
}

/// Returns the file's entry in the manifest.
fn add_packed(
    files: &mut Files,
    prefix: &str,
    bytes: &[u8],
    twin: Option<i32>,
) -> anyhow::Result<Value> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes)?;
    let packed = packer.finish()?;
    let url = format!("{prefix}{}", Hash::of(&packed));
    files.insert(url.clone(), packed);
    add_twin(files, &url, bytes, twin)?;
    Ok(json!({ "url": url, "size": bytes.len() }))
}

fn add_twin(
    files: &mut Files,
    name: &str,
    mut bytes: &[u8],
    quality: Option<i32>,
) -> anyhow::Result<()> {
    if let Some(quality) = quality {
        let twin = files.entry(format!("{name}.br")).or_default();
        brotli::BrotliCompress(
            &mut bytes,
            twin,
            &BrotliEncoderParams { quality, lgwin: 23, ..Default::default() },
        )?;
    }
    Ok(())
}

fn read_below(top: &Path, folder: &str) -> anyhow::Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(top.join(folder))? {
        let name = format!("{folder}{}", entry?.file_name().display());
        match top.join(&name).is_dir() {
            true => files.extend(read_below(top, &format!("{name}/"))?),
            false => _ = files.insert(name.clone(), fs::read(top.join(name))?),
        }
    }
    Ok(files)
}

fn write_below(top: &Path, files: &Files) -> anyhow::Result<()> {
    for (name, bytes) in files {
        let path = top.join(name);
        fs::create_dir_all(path.parent().unwrap_or(top))?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
