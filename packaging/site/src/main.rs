//! Lays out the static site. `packaging/build-web` runs it, from the top folder.
//!
//! Whatever can change has its hash in its path, so a browser may keep it for good, and never
//! mixes two releases. The large files are gzipped here and unpacked by the page, since not every
//! static host compresses. What the first frame waits for has a smaller twin in Brotli, `NAME.br`,
//! which `cub3d-server` sends in its place.

mod bundles;

use anyhow::{Context, bail};
use brotli::enc::BrotliEncoderParams;
use cub3d_assets::Picture;
use cub3d_assets::builtin::{self, FILES};
use cub3d_protocol::Hash;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

const PAGES: &str = "client/web/page";
/// Where a page's source has the files under `app/`, and where it has their preloads.
const APP: &str = "\"app/";
const PRELOADS: &str = "<!-- preloads -->";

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
    let module = add_packed(&mut files, &fs::read(bindings.join("cub3d_web_bg.wasm"))?, quality)?;
    let mut art = Vec::new();
    for bundle in bundles::all()? {
        let contents = bundle.files.iter().flat_map(|place| FILES[*place].content());
        let twin = quality.filter(|_| !bundle.is_sound && bundle.maps.contains(&"hub.cub"));
        let mut entry = add_packed(&mut files, &contents.collect::<Vec<_>>().concat(), twin)?;
        (entry["files"], entry["maps"]) = (json!(bundle.files), json!(bundle.maps));
        (entry["isSound"], entry["isCommon"]) = (json!(bundle.is_sound), json!(bundle.is_common()));
        art.push(entry);
    }
    let palette = add_packed(&mut files, &kit_thumbnails()?, None)?;
    let manifest = json!({ "module": module, "bundles": art, "palette": palette });

    let (pages, mut app): (Files, Files) = read_below(Path::new(PAGES), "")?
        .into_iter()
        .partition(|(name, _)| name.ends_with(".html"));
    app.retain(|name, _| !name.ends_with(".d.ts"));
    app.insert("cub3d_web.js".into(), fs::read(bindings.join("cub3d_web.js"))?);
    app.insert("manifest.js".into(), format!("export default {manifest};\n").into());
    let folder = format!("app/{:.16}/", Hash::of_value(&app).to_string());
    for (name, html) in pages {
        let html = String::from_utf8(html)?;
        let preloads = preloads(&html, &app, &module)?;
        let html = html.replace(PRELOADS, &preloads).replace(APP, &format!("\"{folder}"));
        files.insert(name, html.into());
    }
    for (name, bytes) in app {
        add_twin(&mut files, &format!("{folder}{name}"), &bytes, quality)?;
        files.insert(format!("{folder}{name}"), bytes);
    }
    files.insert("icon.png".into(), fs::read("assets/icon/64.png")?);
    // A server that hands out the site answers this with its own address.
    files.insert("server.txt".into(), Vec::new());

    for (name, bytes) in files {
        let path = site.join(name);
        fs::create_dir_all(path.parent().unwrap_or(site))?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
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
fn add_packed(files: &mut Files, bytes: &[u8], twin: Option<i32>) -> anyhow::Result<Value> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes)?;
    let packed = packer.finish()?;
    let url = format!("art/{}", Hash::of(&packed));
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

/// Links to all that a page's script imports, which would otherwise cost a round trip for each
/// level of imports, and to the module.
fn preloads(html: &str, app: &Files, module: &Value) -> anyhow::Result<String> {
    let quoted = |text: &'_ str, start: &'static str| -> Vec<String> {
        text.split(start).skip(1).filter_map(|it| Some(it.split_once('"')?.0.into())).collect()
    };
    let mut scripts = quoted(html, "src=\"app/");
    let mut next = 0;
    while let Some(script) = scripts.get(next).cloned() {
        let source = app.get(&script).with_context(|| format!("there is no {script}"))?;
        let folder = script.rfind('/').map_or("", |slash| &script[..=slash]);
        for import in quoted(str::from_utf8(source)?, " from \".") {
            let name = import.strip_prefix("./").map(str::to_owned);
            let name = name.unwrap_or_else(|| format!("{folder}{}", &import[1..]));
            scripts.extend((!scripts.contains(&name)).then_some(name));
        }
        next += 1;
    }
    let links = scripts.iter().map(|it| format!("<link rel=\"modulepreload\" href={APP}{it}\">\n"));
    let module =
        format!("<link rel=\"preload\" as=\"fetch\" crossorigin href={}>\n", module["url"]);
    // It goes first, or it would wait until the scripts had left it one of six connections.
    Ok([module].into_iter().chain(links).collect())
}
