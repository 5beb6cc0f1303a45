//! The maps in a folder or a zip, and the one that a pack starts in.

use crate::limits::{MAX_MANIFEST_BYTES, MAX_ZIP_TEXT_BYTES};
use crate::source::decode;
use crate::{
    Files, Options, PACK_MANIFEST, Rules, Severity, Source, folded, includes, is_map_name, load,
    printable,
};
use std::collections::HashSet;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

const MANIFEST_VERSION: u32 = 1;
/// Projects keep maps that their own parser must refuse under such names. Many of them load here.
const TEST_WORDS: [&str; 10] =
    ["bad", "broken", "err", "error", "fail", "incorrect", "invalid", "ko", "missing", "wrong"];

/// What a folder or a zip holds. Each path starts as that one was spelt.
#[derive(Default)]
pub struct Collection {
    path: PathBuf,
    /// In the order of their paths.
    cub_files: Vec<PathBuf>,
    manifests: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct JudgedMap {
    /// What names it on a command line.
    pub path: PathBuf,
    /// Its width and height, or its first error.
    pub verdict: Result<(usize, usize), String>,
}

/// The content of `PACK_MANIFEST`.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Manifest {
    /// From the pack's top, with `/` between folders.
    pub map: String,
}

impl Manifest {
    pub fn text(&self) -> String {
        let table = toml::to_string(self).expect("a manifest is a table");
        format!("version = {MANIFEST_VERSION}\n{table}")
    }

    fn parse(text: &str) -> Result<Manifest, String> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            #[serde(default)]
            version: u32,
        }
        let located = |error: toml::de::Error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|byte| *byte == b'\n').count();
            format!("line {line}: {}", error.message())
        };
        match toml::from_str::<Versioned>(text).map_err(located)?.version {
            ..=MANIFEST_VERSION => toml::from_str(text).map_err(located),
            version => Err(format!("it is of version {version}, from a newer cub3d")),
        }
    }
}

impl Collection {
    /// An empty one, for the folder or the zip at `path`.
    pub fn new(path: &Path) -> Collection {
        Collection { path: path.to_owned(), ..Collection::default() }
    }

    /// Call for each file, in the order of the paths.
    pub fn note(&mut self, file: PathBuf) {
        if is_map_name(&file) {
            self.cub_files.push(file);
        } else if file.ends_with(PACK_MANIFEST) {
            self.manifests.push(file);
        }
    }

    pub fn retain_maps(&mut self, is_kept: impl Fn(&Path) -> bool) {
        self.cub_files.retain(|file| is_kept(file));
    }

    pub fn require_maps(&self, most: usize) -> io::Result<()> {
        match self.cub_files.len() {
            0 => Err(self.fault("holds no .cub file")),
            count if count <= most => Ok(()),
            _ => Err(self.fault(format!("holds over {most} .cub files; name one of them"))),
        }
    }

    /// The map that its manifest names, if this is one pack, perhaps unpacked or zipped again.
    pub fn start(&self, files: &dyn Files) -> io::Result<Option<&Path>> {
        let [manifest] = &self.manifests[..] else { return Ok(None) };
        let top = manifest.parent().unwrap_or(manifest);
        if !self.cub_files.iter().all(|file| file.starts_with(top)) {
            return Ok(None);
        }
        let text = files.read(manifest, MAX_MANIFEST_BYTES).map_err(|it| unopened(manifest, it))?;
        let Manifest { map } =
            Manifest::parse(&decode(&text)).map_err(|it| unopened(manifest, it))?;
        // An archiver on macOS takes the accents in a name apart.
        let spelling = |path: &Path| PathBuf::from(folded(&path.to_string_lossy()));
        let (exact, files) = (top.join(&map), || self.cub_files.iter());
        let alike = spelling(&exact);
        let start =
            files().find(|it| **it == exact).or_else(|| files().find(|it| spelling(it) == alike));
        let lacking =
            || self.fault(format!("lacks the map {map:?} that its {PACK_MANIFEST} names"));
        Ok(Some(start.ok_or_else(lacking)?))
    }

    /// Its `.cub` files, but for each that has no grid and is included by one that has.
    pub fn maps(&self, options: &Options) -> io::Result<Vec<PathBuf>> {
        let unpacked = || options.files.unpacked_bytes(&self.path);
        let before = unpacked();
        let (mut have_grids, mut included) = (Vec::new(), HashSet::new());
        for file in &self.cub_files {
            let includes = includes(&Source::File(file.clone()), options);
            have_grids.push(includes.is_some());
            included.extend(includes.into_iter().flatten());
            if unpacked() > before + MAX_ZIP_TEXT_BYTES {
                let mib = MAX_ZIP_TEXT_BYTES >> 20;
                return Err(self.fault(format!("holds over {mib} MiB of maps; name one of them")));
            }
        }
        let is_included = |file: &Path| included.contains(&Source::named(file, options.files));
        let files = self.cub_files.iter().zip(have_grids);
        let maps = files.filter(|(file, has_grid)| *has_grid || !is_included(file));
        Ok(maps.map(|(file, _)| file.clone()).collect())
    }

    /// Loads some of its maps, and puts first those that somebody is likeliest to want.
    pub fn rank(&self, maps: Vec<PathBuf>, options: &Options) -> Vec<JudgedMap> {
        // Only the strict rules refuse a map for a missing picture.
        let options = Options { skip_assets: options.rules == Rules::Default, ..options.clone() };
        let mut maps: Vec<_> = maps.into_iter().map(|map| judge(map, &options)).collect();
        let is_test = |map: &Path| is_named_as_a_test(map.strip_prefix(&self.path).unwrap_or(map));
        maps.sort_by_cached_key(|map| (map.verdict.is_err(), is_test(&map.path)));
        maps
    }

    /// An error whose subject is the folder or the zip.
    pub fn fault(&self, predicate: impl Display) -> io::Error {
        io::Error::other(printable(&format!("{} {predicate}", self.path.display())))
    }
}

pub fn unopened(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(printable(&format!("cannot open {}: {cause}", path.display())))
}

fn judge(path: PathBuf, options: &Options) -> JudgedMap {
    let report = load(&Source::File(path.clone()), options);
    let error = report.diagnostics.iter().find(|found| found.severity == Severity::Error);
    let size = report.plan.as_ref().map(|plan| (plan.width, plan.height)).unwrap_or_default();
    JudgedMap { path, verdict: error.map_or(Ok(size), |error| Err(error.message.clone())) }
}

fn is_named_as_a_test(path: &Path) -> bool {
    let path = path.to_string_lossy().to_lowercase();
    let mut words = path.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| TEST_WORDS.contains(&word.trim_end_matches('s')))
}
