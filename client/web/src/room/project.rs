//! The files that somebody has given the page: a zip, a folder or a few loose ones.

use cub3d_assets::{Audio, Picture};
use cub3d_cub::limits::{MAX_TEXT_BYTES, MAX_ZIP_MAPS};
use cub3d_cub::{
    AssetCache, Files, JudgedMap, MemoryFiles, Options, Source, decode, folded, gather,
    is_map_name, printable, write_pack,
};
use serde_json::json;
use std::cmp::Reverse;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::wasm_bindgen;

/// A file's name is its path from the project's top.
#[wasm_bindgen]
pub struct Project {
    files: &'static MemoryFiles,
    assets: AssetCache,
    /// The map that a game starts in.
    #[wasm_bindgen(getter_with_clone)]
    pub start: String,
}

#[wasm_bindgen]
impl Project {
    #[wasm_bindgen(constructor)]
    pub fn new(title: &str, zip: Option<Vec<u8>>) -> Result<Project, String> {
        let (assets, start) = Default::default();
        let project = Project { files: Box::leak(Box::default()), assets, start };
        project.files.start(title);
        let unopened = |cause| printable(&format!("cannot open {title}: {cause}"));
        zip.map_or(Ok(()), |zip| project.files.set_zip(zip)).map_err(unopened)?;
        Ok(project)
    }

    pub fn write(&mut self, name: &str, bytes: Vec<u8>) {
        if !is_map_name(Path::new(name)) {
            self.assets = AssetCache::default();
        }
        self.files.write(name, bytes);
    }

    /// A `.cub` file as a text area holds it, with LF after each line.
    pub fn text(&self, name: &str) -> Result<String, String> {
        let bytes = self.files.read(&self.files.path(name), MAX_TEXT_BYTES).map_err(|cause| {
            let cause = match cause.kind() {
                std::io::ErrorKind::FileTooLarge => {
                    format!("a map may hold no more than {} MiB", MAX_TEXT_BYTES >> 20)
                }
                _ => cause.to_string(),
            };
            printable(&format!("cannot open {name}: {cause}"))
        })?;
        Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// JSON: each map's `name` and its first `error`, with the one to start in first.
    pub fn maps(&self) -> Result<String, String> {
        let maps = self.ranked_maps().map_err(|error| error.to_string())?;
        let maps = maps
            .into_iter()
            .map(|map| json!({ "name": self.files.name(&map.path), "error": map.verdict.err() }));
        Ok(maps.collect::<serde_json::Value>().to_string())
    }

    /// The map and all that it uses, as a zip. None if it needs no file but itself.
    pub fn pack(&self, map: &str) -> Result<Option<Vec<u8>>, String> {
        let write = || {
            let (_, files) = gather(&self.source(map), &self.options())?;
            if files.len() <= 1 {
                return Ok(None);
            }
            let mut zip = Cursor::new(Vec::new());
            write_pack(&mut zip, &self.files.path(map), &files, |file| self.files.name(file))?;
            Ok(Some(zip.into_inner()))
        };
        write().map_err(|cause: std::io::Error| printable(&format!("cannot pack {map}: {cause}")))
    }
}

impl Project {
    pub fn source(&self, name: &str) -> Source {
        Source::File(self.files.path(name))
    }

    /// None if the file is built in.
    pub fn name_of(&self, source: &Source) -> Option<String> {
        self.files.name(source.path()?)
    }

    pub fn options(&self) -> Options {
        Options { files: self.files, asset_cache: Some(self.assets.clone()), ..Options::default() }
    }

    fn ranked_maps(&self) -> std::io::Result<Vec<JudgedMap>> {
        let (collection, options) = (self.files.collection(), self.options());
        collection.require_maps(MAX_ZIP_MAPS)?;
        let start = collection.start(self.files)?;
        let mut maps = collection.rank(collection.maps(&options)?, &options);
        maps.sort_by_key(|map| Some(map.path.as_path()) != start);
        Ok(maps)
    }

    /// Adds a picture or a sound where a map has `sought` a file of its name, and returns that
    /// name. So `north.png` serves a map that says `./textures/north.png`. None for any other file.
    pub fn add_art(&mut self, name: &str, bytes: Vec<u8>, sought: &[PathBuf]) -> Option<String> {
        if Picture::measure(&bytes).is_err() && Audio::decode(&bytes).is_err() {
            return None;
        }
        let shared_parts = |place: &str| {
            let parts = place.rsplit('/').zip(name.rsplit('/'));
            parts.take_while(|(a, b)| folded(a) == folded(b)).count()
        };
        let places = sought.iter().filter_map(|path| self.files.name(path));
        let best = places
            .filter(|place| shared_parts(place) > 0)
            .max_by_key(|place| (shared_parts(place), Reverse(place.len())));
        let name = best.unwrap_or(name.to_owned());
        self.write(&name, bytes);
        Some(name)
    }
}

/// Only an empty shell stays behind for the loader's sake.
impl Drop for Project {
    fn drop(&mut self) {
        self.files.start("");
    }
}
